from itertools import pairwise

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logiclearn as ll
from tests.reference import MIXED, cells_of, conjunctions, covers, examples_of, labelled_rows

LECTURE = ["11010", "10010", "10110", "10100", "00100"]


def test_the_lectures_trace():
    result = ll.find_s(ll.Examples(LECTURE))
    assert [str(step.hypothesis).replace(" ", "") for step in result.trace] == [
        "l1∧¬l1∧l2∧¬l2∧l3∧¬l3∧l4∧¬l4∧l5∧¬l5",
        "l1∧l2∧¬l3∧l4∧¬l5",
        "l1∧¬l3∧l4∧¬l5",
        "l1∧l4∧¬l5",
        "l1∧¬l5",
        "¬l5",
    ]
    assert all(after.hypothesis >= before.hypothesis for before, after in pairwise(result.trace))
    assert [step.removed for step in result.trace[2:]] == [["l2"], ["¬l3"], ["l4"], ["l1"]]
    assert result.hypothesis.constraints == {"l5": 0}


def test_faults_of_published_code():
    assert str(ll.find_s(ll.Examples(["00 -", "11 +"])).hypothesis) == "l1 ∧ l2"
    assert str(ll.find_s(ll.Examples(["01+", "11+"])).hypothesis) == "l2"
    assert ll.find_s(ll.Examples(["01 +", "10 +", "11 -"])).conflicts == [3]
    assert ll.find_s(ll.Examples([["a"]], [False])).hypothesis.is_empty
    assert not ll.find_s(ll.Examples([["a"]], [True])).hypothesis.is_empty


@given(labelled_rows({k: v for k, v in MIXED.items() if k != "D"}, unknown=True))
def test_it_is_the_most_specific_cover(rows):
    space = {k: v for k, v in MIXED.items() if k != "D"}
    result = ll.find_s(examples_of(rows, space))
    fits = [c for c in conjunctions(space) if all(covers(c, x) for x, y in rows if y)]
    best = None if None in fits else min(fits, key=lambda cells: cells.count("?"))
    assert cells_of(result.hypothesis) == best == cells_of(result.trace[-1].hypothesis)
    assert result.conflicts == [n for n, (x, y) in enumerate(rows, 1) if not y and covers(best, x)]
    assert result.consistent == (not result.conflicts)


@given(st.integers(0, 10**6), st.sampled_from([1, 7, 8, 64, 65, 130]), st.booleans())
def test_packed_arrays(seed, width, monotone):
    rng = np.random.default_rng(seed)
    bits = (rng.random((9, width)) < 0.04) ^ (rng.random(width) < 0.5)
    labels = rng.random(9) < 0.5
    labels[0] = True
    expected = {f"l{i + 1}": 1 for i in np.flatnonzero(bits[labels].all(0))}
    if not monotone:
        expected |= {f"l{i + 1}": 0 for i in np.flatnonzero(~bits[labels].any(0))}
    passing = [all(row[int(name[1:]) - 1] == v for name, v in expected.items()) for row in bits]
    texts = ["".join(map(str, row)) for row in bits.astype(int)]
    for data in (
        bits,
        np.asfortranarray(bits),
        bits.astype(int),
        bits.astype(float),
        bits.tolist(),
        texts,
    ):
        result = ll.find_s(ll.Examples(data, labels), monotone)
        assert result.hypothesis.constraints == expected
        assert result.conflicts == (np.flatnonzero(passing & ~labels) + 1).tolist()


def test_examples_keep_their_own_copy():
    bits, labels = np.ones((2, 8), bool), np.ones(2, bool)
    examples = ll.Examples(bits, labels)
    bits[:] = labels[:] = False
    assert [(str(x), y) for x, y in examples] == [("11111111", True)] * 2


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_data_frames(frame):
    columns = {"Sky": ["Sunny", "sunny ", "Rainy"], "n": [1.0, None, 2.0], "w": [True, True, False]}
    labels = ["Yes", "yes", "No"]
    whole = frame({**columns, "Play": labels})
    for examples in (
        ll.Examples(frame(columns), whole["Play"]),
        ll.Examples(whole, "play"),
        ll.Examples(frame({"class": labels, **columns})),
    ):
        assert ll.find_s(examples).hypothesis.constraints == {"Sky": "Sunny", "w": 1}
    with pytest.raises(ll.DataError, match="may be the label"):
        ll.Examples(whole)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((["101", "10"],), "row 2, '10', has 2 values"),
        ((["101"], None, 4), "3 attributes, but the space has 4"),
        ((["101"], [1, 0]), "1 instances but 2 labels"),
        (([[0, 2]], None, 2), "row 1: l2 has no value '2'"),
        ((["1", "0"], ["sick", "ok"]), "sick, ok"),
        ((["101", "102"],), "row 2"),
        (("101",), "list of instances"),
    ],
)
def test_bad_examples(arguments, words):
    with pytest.raises(ll.DataError, match=words):
        ll.Examples(*arguments)
