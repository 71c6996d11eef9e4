import math
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import logiclearn as ll
from tests.reference import BITS, MIXED, assignments, examples_of, formulas, holds, labelled_rows


def test_published_bounds():
    assert round(ll.vc_confidence(n=100, vc=3, delta=0.05), 4) == 0.4312
    assert round(ll.vc_confidence(100, 3, 0.05, "vapnik"), 4) == 0.4470
    table = ll.srm([("small", 5, 0.10), ("large", 50, 0)], n=1000, form="vapnik")
    assert [round(row.confidence, 3) for row in table.rows] == [0.198, 0.489]
    assert table.best.name == "small"
    assert [ll.sample_size(0.1, 0.05, hypotheses=size) for size in (973, 3**10)] == [99, 140]
    sizes = [ll.sample_size(0.05, 0.03, hypotheses=m, form="hoeffding") for m in (1, 10, 100)]
    assert sizes == [840, 1301, 1761]
    assert ll.sample_size(0.1, 0.05, vc=3) == math.ceil(
        10 * (4 * math.log2(40) + 24 * math.log2(130))
    )


@given(
    st.floats(0.01, 0.9),
    st.floats(0.001, 0.9),
    st.integers(1, 50),
    st.sampled_from(["lecture", "vapnik", "blumer", "consistent", "hoeffding"]),
)
def test_solving_for_n_and_for_epsilon_agree(epsilon, delta, capacity, form):
    options = {
        "hypotheses" if form in ("consistent", "hoeffding") else "vc": capacity,
        "form": form,
    }
    n = ll.sample_size(epsilon, delta, **options)
    assert ll.bound(n, delta, **options).confidence <= epsilon
    assert n == 1 or ll.bound(n - 1, delta, **options).confidence > epsilon


def test_the_edges_of_the_vc_bound():
    assert ll.vc_confidence(10, 21) == math.inf
    assert ll.vc_confidence(100, 0) == pytest.approx(math.sqrt(math.log(20) / 100))
    table = ll.srm([("a", 10, 0.4), ("b", 54, 0), ("c", math.inf, 0)], n=10)
    assert table.best.name == "a" and table.vacuous and "Every bound is vacuous" in str(table)
    assert table.to_dict()["rows"][1]["bound"] == "inf"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ll.vc_confidence(0, 3), "N must"),
        (lambda: ll.vc_confidence(10, 3, 1), "δ must"),
        (lambda: ll.vc_confidence(10, -1), "VC dimension must"),
        (lambda: ll.bound(10, vc=3, training_error=1.5), "training error"),
        (lambda: ll.bound(10, vc=3, training_error=0.1, form="blumer"), "no training error"),
        (lambda: ll.sample_size(0, hypotheses=3), "ε must"),
        (lambda: ll.sample_size(0.1, hypotheses=3, vc=2), "not both"),
        (lambda: ll.srm([("a", 5, 0.1), ("b", 3, 0)], n=99), "never decrease"),
        (lambda: ll.srm(["conjunctions", "monotone::1"], ll.Examples(["110"])), "never decrease"),
        (lambda: ll.split(ll.Examples(["1", "0"]), 0.5, 0.5), "empty"),
        (lambda: ll.true_error("l1", "l2", 2, [0.5]), "2 bits but 1"),
    ],
)
def test_bad_values(call, words):
    with pytest.raises(ll.DataError, match=words):
        call()


chances = st.lists(st.fractions(0, 1, max_denominator=6), min_size=5, max_size=5)
literals = st.lists(
    st.sampled_from([*map(str, BITS), *(f"~{bit}" for bit in BITS)]), min_size=1, max_size=4
)
hypotheses = formulas() | literals.map(lambda parts: ll.parse(" & ".join(parts)))


@given(hypotheses, hypotheses, chances)
def test_true_error(h, target, bits):
    weights = {
        tuple(x.values()): math.prod(p if v else 1 - p for v, p in zip(x.values(), bits))
        for x in assignments(5)
    }
    differ = [tuple(x.values()) for x in assignments(5) if holds(h, x) != holds(target, x)]
    assert ll.true_error(h, target, 5) == Fraction(len(differ), 32)
    for distribution in (bits, dict(zip(map(str, BITS), bits)), weights):
        assert ll.true_error(h, target, 5, distribution) == sum(weights[x] for x in differ)


def test_true_error_far_past_a_table():
    long = " & ".join(f"l{i}" for i in range(1, 101))
    assert ll.true_error("l1", long, 100) == Fraction(1, 2) - Fraction(1, 2**100)
    assert ll.true_error("false", long, 100, 0.1) == Fraction(1, 10**100)
    assert ll.true_error("true", long.replace("&", "|"), 100, 0.1) == Fraction(9, 10) ** 100
    assert ll.true_error("A = x", "A != y", MIXED) == Fraction(1, 3)


def test_geometric_error():
    line, examples = ll.Halfspace([1, 0], -0.1), ll.Examples([(0.1, 5), (0.2, 0), (-1, 0)], "+ + -")
    error = ll.empirical_error(line, examples)
    assert (error.count, error.rate, error.rows) == (1, Fraction(1, 3), [1])
    assert ll.true_error(line, ll.Disc(1), distribution={(2, 0): 1, (-2, 0): 3}) == Fraction(3, 4)


LISTABLE = [
    *(ll.Conjunctions(4, k) for k in (None, 0, 1, 2)),
    ll.MonotoneConjunctions(4),
    ll.Conjunctions(MIXED),
    ll.Conjunctions(MIXED, 1),
    ll.Parities(3),
    ll.Disjunctions(3),
    ll.DecisionLists(2),
    ll.Hyperplanes(2, cube=True),
    ll.Finite(["l1 | l2", "~l3", "l1 xor l2"], 3),
]


@pytest.mark.parametrize("space", LISTABLE, ids=str)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data(), unknown=st.booleans())
def test_least_error_over_finite_spaces(space, data, unknown):
    domains = {a.name: list(a.values) for a in space.instances.attributes}
    rows = data.draw(labelled_rows(domains, unknown, 16))
    best = ll.least_error(space, examples_of(rows, space.instances))
    errors = {h: [n for n, (x, y) in enumerate(rows, 1) if h(x) != y] for h in space.members()}
    assert best.count == min(map(len, errors.values()))
    assert best.rows == [n for n, (x, y) in enumerate(rows, 1) if best.hypothesis(x) != y]
    assert not isinstance(space, ll.Conjunctions) or best.hypothesis in errors


@pytest.mark.parametrize("name", ["hyperplanes:2", "discs", "discs:either", "rectangles"])
@settings(max_examples=settings().max_examples // 4)
@given(rows=labelled_rows({"x": [-1, 0, 0.5, 2], "y": [0, 1, 3]}, max_size=7))
def test_least_error_in_the_plane(name, rows):
    points, labels = zip(*rows)
    space = ll.vc_dimension(name).space
    possible = (c for c in product((False, True), repeat=len(rows)) if space.fit(points, c))
    best = ll.least_error(space, ll.Examples(points, labels))
    assert best.count == min(sum(a != b for a, b in zip(c, labels)) for c in possible)
    assert best.count == sum(best.hypothesis(x) != y for x, y in rows)


@given(labelled_rows(3), formulas(BITS[:3]), st.integers(0, 27))
def test_overfitting(rows, target, number):
    space, examples = ll.Conjunctions(3), examples_of(rows, 3)
    errors = {
        h: (sum(h(x) != y for x, y in rows), sum(h(x) != holds(target, x) for x in assignments(3)))
        for h in space.members()
    }
    h = list(errors)[number]
    rivals = [
        g for g, (seen, true) in errors.items() if seen > errors[h][0] and true < errors[h][1]
    ]
    verdict = ll.overfits(h, space, examples, target)
    assert verdict.witness in (rivals or [None])
    assert bool(verdict) == bool(rivals)


def test_overfitting_of_a_ray():
    examples, truth = ll.Examples([[1], [2], [3]], "- - +"), ll.IntervalUnion([(1.5, None)])
    h = ll.least_error("rays", examples).hypothesis
    assert ll.overfits(h, "rays", examples, truth, {1: 1, 2: 1, 3: 1}).witness(2)


@given(st.integers(0, 99), st.booleans())
def test_splits(seed, stratify):
    examples = ll.sample("l1 & l2", 50, 6, seed=seed)
    parts = ll.split(examples, 0.2, 0.3, seed=seed, stratify=stratify)
    assert [len(part) for part in parts] == [25, 10, 15]
    assert sorted(n for rows in parts.rows.values() for n in rows) == list(range(1, 51))
    assert list(parts.test) == [examples[n - 1] for n in parts.rows["test"]]
    assert parts.rows == ll.split(examples, 0.2, 0.3, seed=seed, stratify=stratify).rows
    assert parts.rows != ll.split(examples, 0.2, 0.3, seed=seed + 1, stratify=stratify).rows
    share = examples.positive_count / 50
    assert not stratify or all(abs(p.positive_count - share * len(p)) <= 1 for p in parts)


def test_samples_follow_their_distribution_and_noise():
    examples = ll.sample("l1", 4000, 2, [0.9, 0.5], noise=0.2)
    assert ll.evaluate("l1", examples).mean() == pytest.approx(0.9, abs=0.02)
    assert ll.empirical_error("l1", examples).rate == pytest.approx(0.2, abs=0.02)
    table = ll.sample("l1", 2000, 2, {"10": 3, "01": 1, "11": 0})
    assert {str(x) for x, _ in table} == {"10", "01"}
    assert table.labels.mean() == pytest.approx(0.75, abs=0.03)
    assert str(ll.validate(["l2", "l1", "true"], table).best.hypothesis) == "l1"


def test_find_s_is_probably_approximately_correct():
    target, epsilon, delta = "l1 & ~l2", 0.1, 0.05

    def successes(n):
        learnt = (ll.find_s(ll.sample(target, n, 8, seed=seed)).hypothesis for seed in range(200))
        return sum(ll.true_error(h, target, 8) <= epsilon for h in learnt) / 200

    enough = ll.sample_size(epsilon, delta, hypotheses=ll.Conjunctions(8).size)
    assert successes(enough) >= 1 - delta > successes(enough // 10)


def test_srm_fits_nested_spaces_and_says_when_vc_is_only_bounded():
    examples = ll.sample("l1 & ~l3", 1500, 30, noise=0.1)
    table = ll.srm([ll.Conjunctions(30, k) for k in (1, 2, 3)], examples)
    assert str(table.best.hypothesis) == "l1 ∧ ¬l3" and table.best is table.rows[1]
    assert not table.best.vc_is_exact and "upper bound" in str(table)
    assert table.best.bound == float(table.best.training_error) + ll.vc_confidence(
        1500, table.best.vc
    )
