"""Why no conjunction fits some examples."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logiclearn.data.examples import Examples
from logiclearn.errors import listing
from logiclearn.learning.find_s import example_cell, find_s
from logiclearn.logic.conjunction import Conjunction
from logiclearn.report.blocks import Block, Fact, Table, note, sign
from logiclearn.report.result import Result


@dataclass(frozen=True, repr=False)
class Conflict(Result):
    """`row` emptied the version space. No conjunction fits `rows`, yet one fits any fewer."""

    row: int
    rows: list[int]
    negative: int
    cover: Conjunction
    examples: Examples

    def describe(self) -> Iterator[Block]:
        yield Fact("row", self.row)
        yield Fact("rows", self.rows)
        yield Fact("negative", self.negative)
        positives = [row for row in self.rows if row != self.negative]
        yield note(
            f"Row {self.row} emptied the version space. A conjunction that accepts ",
            f"row{'s' * (len(positives) > 1)} {listing(positives, 100)} is at least as general as ",
            self.cover,
            f", so it accepts row {self.negative} too, which is negative.",
        )
        cells = ([n, example_cell(x), sign(y)] for n, (x, y) in zip(self.rows, self.examples))
        headings = ["row", "example", "label"]
        yield Table("examples", headings, cells, len(self.rows), headings)


def conflict_in(examples: Examples) -> Conflict:
    """For examples that no conjunction fits."""
    low, high = 1, 2
    while high < len(examples) and find_s(examples.take(slice(high))).consistent:
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (
            (middle, high) if find_s(examples.take(slice(middle))).consistent else (low, middle)
        )
    prefix = examples.take(slice(high))
    negative = find_s(prefix).conflicts[0] - 1
    passed = prefix.rows[negative].mask
    # Take positives until their generalisation covers the negative, then shed those not needed.
    masks: dict[int, int] = {}
    cover = Conjunction.most_specific(examples.space)
    while not cover.accepts(passed):
        blocking = cover.key if cover.is_empty else 1 << (cover.key & ~passed).bit_length() - 1
        row = int(np.argmax(prefix.labels & ~prefix.rows.passing(blocking)))
        masks[row] = prefix.rows[row].mask
        cover = cover.generalise(masks[row])
    for row in list(masks):
        without = Conjunction.most_specific(examples.space)
        for other in masks.keys() - {row}:
            without = without.generalise(masks[other])
        if without.accepts(passed):
            cover = without
            del masks[row]
    rows = sorted([*masks, negative])
    return Conflict(high, [row + 1 for row in rows], negative + 1, cover, examples.take(rows))
