import math
from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logiclearn as ll
from logiclearn.capacity import separation
from logiclearn.capacity.geometry import simplest_between
from logiclearn.capacity.naming import space_named
from logiclearn.capacity.spaces.cube_growth import growth_values

SHATTERED = {
    1: ([1, 2, 1], [1, 1]),
    2: ([1, 4, 6], [1, 3, 1]),
    3: ([1, 8, 28, 8], [1, 7, 9, 1]),
    4: ([1, 16, 120, 160, 16], [1, 15, 55, 26, 1]),
    5: ([1, 32, 496, 2080, 960, 32], [1, 31, 285, 425, 70, 1]),
}


@pytest.mark.parametrize("search", [False, True])
@pytest.mark.parametrize("m", SHATTERED)
def test_shattered_subsets(m, search):
    for space, counts in zip((ll.Conjunctions(m), ll.MonotoneConjunctions(m)), SHATTERED[m]):
        found = [ll.count_shattered(space, k, search=search) for k in range(len(counts) + 1)]
        assert found == [*counts, 0]


def test_the_closed_form_reaches_any_m_and_many_values():
    assert ll.count_shattered(ll.Conjunctions(100), 100) == 2**100
    assert ll.count_shattered(ll.MonotoneConjunctions(100), 100) == 1
    space = ll.Conjunctions({"a": [1, 2, 3], "b": [1, 2, 3], "c": [1, 2], "d": [1, 2]})
    for k in range(6):
        assert ll.count_shattered(space, k) == ll.count_shattered(space, k, search=True)


@pytest.mark.parametrize(
    ("m", "values"),
    [
        (2, [1, 2, 4, 7, 10]),
        (3, [1, 2, 4, 8, 12, 16, 20, 24, 28]),
        (4, [1, 2, 4, 8, 16, 21, 28, 35, *range(42, 83, 5)]),
    ],
)
def test_growth_of_conjunctions(m, values):
    assert list(growth_values(m)) == values
    for search in (False, True):
        table = ll.growth_table(ll.Conjunctions(m), 2**m, search=search)
        assert [row.growth for row in table.rows] == values
        assert all(row.growth <= row.sauer <= 2**row.n for row in table.rows)
        assert table.break_point == m + 1


def test_growth_over_five_bits_meets_the_general_search_at_both_ends():
    space = ll.Conjunctions(5)
    for n in (5, 30, 31, 32):
        assert growth_values(5)[n] == ll.growth(space, n, search=True)


def test_growth_formulas():
    for n in range(1, 12):
        assert ll.growth(ll.Rays(), n) == n + 1
        assert ll.growth(ll.Intervals(), n) == math.comb(n + 1, 2) + 1
        assert ll.growth(ll.Intervals(2), n) == math.comb(n + 1, 4) + math.comb(n + 1, 2) + 1
        assert ll.growth(ll.Hyperplanes(3), n) == 2 * sum(math.comb(n - 1, i) for i in range(4))


@pytest.mark.parametrize("n", [5, 6])
def test_growth_of_rectangles(n):
    space = ll.Rectangles()
    counts = (ll.count_dichotomies(space, enumerate(order)) for order in permutations(range(n)))
    assert ll.growth(space, n) == max(counts)


@pytest.mark.parametrize(
    ("points", "count"),
    [
        ([(0, 0), (0, 1), (1, 0), (1, 1)], 14),
        ([(0, 0), (3, 0), (0, 3), (1, 1)], 14),
        ([(i, 2 * i) for i in range(4)], 8),
        ([(2, 0), (1, 2), (-1, 2), (-2, 0), (-1, -2), (1, -2)], 32),
        (list(product(range(3), repeat=2)), 58),
        ([(0, 0), (0.1, 0.2), ("0,3", "0.6")], 6),
        ([(0, 0), (10**18, 10**18), (2 * 10**18, 2 * 10**18 + 1)], 8),
        ([(1, 1), (1, 1)], 2),
    ],
)
def test_lines(points, count):
    lines = ll.Hyperplanes(2)
    assert ll.count_dichotomies(lines, points) == len(ll.dichotomies(lines, points)) == count


@pytest.mark.parametrize(
    ("name", "sizes", "dimensions"),
    [
        ("conjunctions:{}", [4, 10, 28, 82], [2, 2, 3, 4]),
        ("kcnf:{}:2", [4, 16, 166, 4170], None),
        ("decision-lists:{}", [4, 14, 96, 1050], [2, 3, 4, 5]),
        ("parities:{}", [2, 4, 8, 16], [1, 2, 3, 4]),
        ("thresholds:{}", [4, 14, 104, 1882], [2, 3, 4, 5]),
    ],
)
def test_sizes_and_dimensions(name, sizes, dimensions):
    spaces = [space_named(name.format(m)) for m in range(1, 5)]
    assert [space.size for space in spaces] == sizes
    assert [ll.count_dichotomies(space, space.instances) for space in spaces] == sizes
    for search in (False, True) if dimensions else ():
        assert [ll.vc_dimension(space, search=search).value for space in spaces] == dimensions


def test_geometric_dimensions():
    names = ["discs", "discs:either", "rays", "intervals:3", "rectangles", "hyperplanes:2"]
    assert [ll.vc_dimension(name).value for name in names] == [1, 2, 1, 6, 4, 3]
    assert ll.vc_dimension("intervals:inf").to_dict()["value"] == "inf"
    assert ll.Discs().fit([(1, 0), (2, 0)], "- +")((9, 9))
    assert not ll.Disc(4)((2, 0)) and not ll.Halfspace([1, 1], -2)((1, 1))


@pytest.mark.parametrize(
    ("name", "points", "words"),
    [
        ("hyperplanes:2", "0,0 0,1 1,0 1,1", "crosses the segment"),
        ("hyperplanes:2", "0,0 3,0 0,3 1,1", "(1, 1) lies inside the triangle"),
        ("hyperplanes:2", "0,0 2,2 1,1", "(1, 1) lies on the segment"),
        ("hyperplanes:2", "1,1 1,1", "given twice"),
        ("conjunctions:2", "01 10 11", "also accepts 11"),
    ],
)
def test_reasons(name, points, words):
    assert words in str(ll.shatters(name, points.split()).reason)


def test_witness_lines_have_small_whole_coefficients():
    for line in ll.shatters(ll.Hyperplanes(2), [(0, 0), (1, 0), (0, 1)]).witnesses.values():
        assert all(c.denominator == 1 and abs(c) <= 3 for c in (*line.weights, line.bias))


vectors = st.lists(st.tuples(*[st.integers(-3, 3)] * 3), min_size=1, max_size=7)


@given(vectors, vectors)
def test_separation_proves_either_answer(positives, negatives):
    direction, weights = separation.solve(positives, negatives)
    if direction:
        assert min(np.dot(positives, direction)) > max(np.dot(negatives, direction))
    else:
        signed = [(*p, 1) for p in positives] + [(*np.negative(p), -1) for p in negatives]
        assert min(weights.values()) > 0
        assert not sum(weight * np.array(signed[i]) for i, weight in weights.items()).any()


@given(st.lists(st.fractions(-3, 3, max_denominator=12), min_size=2, max_size=2, unique=True))
def test_simplest_fraction(ends):
    low, high = sorted(ends)
    found = simplest_between(low, high)
    assert low < found < high
    assert not any(
        low < Fraction(n, d) < high
        for d in range(1, found.denominator)
        for n in range(-3 * d, 3 * d)
    )


small = st.integers(-2, 2)
spans = st.tuples(small | st.none(), small | st.none())
shapes = [
    st.builds(ll.Halfspace, st.tuples(st.integers(-1, 1), st.integers(-1, 1)), small),
    st.builds(ll.Disc, small, st.booleans()),
    st.builds(ll.Rectangle, spans, spans),
    st.builds(ll.IntervalUnion, st.lists(spans, max_size=2)),
]


@given(st.one_of(st.tuples(shape, shape) for shape in shapes))
def test_geometric_order(pair):
    g, h = pair
    verdict = ll.more_general(g, h)
    assert bool(verdict) == (g >= h) == (h <= g)
    if verdict:
        grid = product([Fraction(n, 4) for n in range(-20, 21)], repeat=g.dimension)
        assert not any(h(point) and not g(point) for point in grid)
    else:
        assert h(verdict.witness) and not g(verdict.witness)


@given(st.integers(0, 10**6), st.sampled_from([0.2, 0.5]))
def test_dimension_of_random_matrices(seed, density):
    matrix = np.random.default_rng(seed).random((40, 8)) < density
    sizes = [
        n
        for n in range(1, 6)
        for s in combinations(range(8), n)
        if len(set(map(bytes, matrix[:, s]))) == 2**n
    ]
    dimension = ll.vc_dimension(ll.Finite.from_matrix(matrix))
    assert dimension.value == max(sizes, default=0)
    assert (
        len(set(map(bytes, matrix[:, np.array(dimension.witness, int) - 1]))) == 2**dimension.value
    )


def test_counting_follows_the_answer_and_not_the_space():
    points = np.random.default_rng(0).random((12, 200)) < 0.9
    assert ll.count_dichotomies(ll.Conjunctions(200), points, budget=20_000) == 4096
    corners = ll.vc_dimension(ll.Conjunctions(60)).witness
    assert ll.shatters(ll.Conjunctions(60), corners).witnesses[(True,) * 60].constraints == {}


def test_a_search_past_its_budget_reports_its_bounds():
    space = ll.Finite.from_matrix(np.random.default_rng(0).random((500, 32)) < 0.5)
    with pytest.raises(ll.LimitError, match="at least") as caught:
        ll.vc_dimension(space, budget=50_000)
    assert 5 <= caught.value.lower < caught.value.upper == 8


def test_the_unbiased_space_ties_on_every_unseen_instance():
    examples = ll.Examples(["110 +", "011 -"])
    for instance in ll.InstanceSpace(3):
        votes = ll.votes(ll.AllConcepts(3), examples, instance)
        expected = {"110": (64, 0), "011": (0, 64)}.get(str(instance), (32, 32))
        assert (votes.positive, votes.negative) == expected
