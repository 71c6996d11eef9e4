"""Bit-parallel truth tables: every gate is worked out for a whole block of rows at once."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Any

from logiclearn.budget import Budget
from logiclearn.logic.bitsets import ones
from logiclearn.logic.circuit import Choices, Gate, Tests, run, wires

#: Up to this many rows a table is one Python int a gate; longer ones go through NumPy in blocks.
INT_ROWS = 1 << 17
_BLOCK_ROWS = 1 << 19
_BITS_HELD = 1 << 29
_BITS_PER_STEP = 1 << 14


def row_count(choices: Choices) -> int:
    return math.prod(map(len, choices.values()))


def cost(gates: Sequence[Gate], rows: int) -> int:
    """In steps of a budget."""
    return wires(gates) * (1 + rows // (_BITS_PER_STEP if rows <= INT_ROWS else 4 * _BITS_PER_STEP))


@lru_cache(maxsize=256)
def _column(rows: int, stride: int, radix: int, digit: int) -> int:
    """The rows in which a mixed-radix counter shows `digit` at the place worth `stride`."""
    column, length = ones(stride) << (digit * stride), stride * radix
    while length < rows:
        column |= column << length
        length *= 2
    return column & ones(rows)


def _columns(tests: Tests, choices: Choices, rows: int) -> dict[int, int]:
    strides, stride = {}, rows
    for attribute, codes in choices.items():
        strides[attribute] = stride = stride // len(codes)
    columns = {}
    for gate, (attribute, code) in tests.items():
        codes = choices.get(attribute, ())
        if code in codes:
            columns[gate] = _column(rows, strides[attribute], len(codes), codes.index(code))
        else:
            columns[gate] = 0
    return columns


def whole_table(gates: Sequence[Gate], tests: Tests, choices: Choices, rows: int) -> list[int]:
    """Each gate's column as one int: bit r is its value in row r."""
    return run(gates, _columns(tests, choices, rows), ones(rows))


def fits_in_ints(gates: Sequence[Gate], rows: int) -> bool:
    return rows <= min(INT_ROWS, max(64, _BITS_HELD // (len(gates) + 1)))


def _word_blocks(
    gates: Sequence[Gate], root: int, tests: Tests, choices: Choices, budget: Budget
) -> Iterator[tuple[int, Any]]:
    """The root's column in order, as (rows, NumPy words) for each block."""
    import numpy as np

    attributes = list(choices)
    most = min(_BLOCK_ROWS, max(64, _BITS_HELD // (len(gates) + 1)))
    split, rows = len(attributes), 1
    while split and (rows == 1 or rows * len(choices[attributes[split - 1]]) <= most):
        split -= 1
        rows *= len(choices[attributes[split]])
    outer, inner = attributes[:split], {a: choices[a] for a in attributes[split:]}

    def words(column: int) -> Any:
        return np.frombuffer(column.to_bytes(8 * -(-rows // 64), "little"), "<u8")

    top, bottom = words(ones(rows)), words(0)
    atoms = {gate: words(column) for gate, column in _columns(tests, inner, rows).items()}
    fixed = [(gate, outer.index(a), code) for gate, (a, code) in tests.items() if a in outer]
    steps = wires(gates) * (1 + rows // (4 * _BITS_PER_STEP))
    for codes in product(*(choices[attribute] for attribute in outer)):
        budget.spend(steps)
        for gate, place, code in fixed:
            atoms[gate] = top if codes[place] == code else bottom
        yield rows, run(gates, atoms, top)[root]


def blocks(
    gates: Sequence[Gate], root: int, tests: Tests, choices: Choices, budget: Budget
) -> Iterator[tuple[int, int]]:
    """The root's column in order, as (rows, int) for each block."""
    rows = row_count(choices)
    if fits_in_ints(gates, rows):
        budget.spend(cost(gates, rows))
        yield rows, whole_table(gates, tests, choices, rows)[root]
        return
    for rows, words in _word_blocks(gates, root, tests, choices, budget):
        yield rows, int.from_bytes(words.tobytes(), "little") if words.any() else 0


def count(gates: Sequence[Gate], root: int, tests: Tests, choices: Choices, budget: Budget) -> int:
    if fits_in_ints(gates, row_count(choices)):
        return sum(column.bit_count() for _, column in blocks(gates, root, tests, choices, budget))
    import numpy as np

    found = _word_blocks(gates, root, tests, choices, budget)
    return sum(int(np.bitwise_count(words).sum(dtype=np.uint32)) for _, words in found)


def first_model(
    gates: Sequence[Gate], root: int, tests: Tests, choices: Choices, budget: Budget
) -> dict[int, int] | None:
    start = 0
    for rows, column in blocks(gates, root, tests, choices, budget):
        if column:
            row = start + (column & -column).bit_length() - 1
            model = {}
            for attribute in reversed(list(choices)):
                row, digit = divmod(row, len(choices[attribute]))
                model[attribute] = choices[attribute][digit]
            return model
        start += rows
    return None


def probability(
    gates: Sequence[Gate], root: int, tests: Tests, chances: Mapping[int, Fraction], budget: Budget
) -> Fraction:
    """Halve the column on each bit in turn. Equal halves are weighed once."""
    column, start = 0, 0
    for rows, block in blocks(gates, root, tests, dict.fromkeys(chances, (0, 1)), budget):
        column, start = column | block << start, start + rows
    order = list(chances.values())

    @cache
    def weigh(part: int, depth: int) -> Fraction:
        if not part or depth == len(order):
            return Fraction(part)
        budget.spend(8)
        half, chance = 1 << (len(order) - depth - 1), order[depth]
        off, on = weigh(part & ones(half), depth + 1), weigh(part >> half, depth + 1)
        return off + chance * (on - off)

    return weigh(column, 0)
