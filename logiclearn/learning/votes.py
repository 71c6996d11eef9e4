"""Classifying by the votes of the consistent hypotheses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from logiclearn.budget import Budget, BudgetLike
from logiclearn.capacity.protocol import HypothesisSpace, Labelling, require_space
from logiclearn.data.examples import Examples, require_examples
from logiclearn.report.blocks import Block, Fact
from logiclearn.report.result import Result


@dataclass(frozen=True, repr=False)
class Votes(Result):
    """How many members of a version space accept an instance, and how many reject it."""

    instance: Any
    positive: int
    negative: int

    @property
    def label(self) -> str:
        """positive or negative if all members agree, and otherwise unknown."""
        if bool(self.positive) == bool(self.negative):
            return "unknown"
        return "positive" if self.positive else "negative"

    def describe(self) -> Iterator[Block]:
        yield Fact("instance", self.instance, "instance")
        yield Fact("positive", self.positive, "positive votes")
        yield Fact("negative", self.negative, "negative votes")
        yield Fact("label", self.label, "class")


def votes(
    space: HypothesisSpace, examples: Examples, instance: object, *, budget: BudgetLike = None
) -> Votes:
    """How the members of any finite H that fit the examples label an instance.

    >>> tally = votes("all-concepts:2", Examples(["11 +", "00 -"]), "10")
    >>> tally.positive, tally.negative
    (2, 2)
    """
    space, examples, budget = require_space(space), require_examples(examples), Budget.of(budget)
    point = space.point(instance)
    positives, negatives = Labelling(examples.labels.tolist()).sides(space.points(examples.rows))
    return Votes(
        point,
        space.count_consistent([*positives, point], negatives, budget),
        space.count_consistent(positives, [*negatives, point], budget),
    )
