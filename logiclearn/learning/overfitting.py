"""Overfitting, by the lecture's definition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from logiclearn.budget import Budget, BudgetLike
from logiclearn.capacity.protocol import HypothesisSpace
from logiclearn.capacity.spaces.conjunctions import Conjunctions
from logiclearn.data.examples import Examples, require_examples
from logiclearn.learning.distributions import is_table
from logiclearn.learning.error import empirical_error, true_error
from logiclearn.learning.least_error import space_over
from logiclearn.logic.hypothesis import is_formula
from logiclearn.logic.problem import Problem
from logiclearn.logic.verdict import Verdict
from logiclearn.report.blocks import Block, Table

_STEPS_PER_ERROR = 200


@dataclass(frozen=True, repr=False, eq=False)
class Overfitting(Verdict):
    """`witness` is an h′ with more errors on the examples and a lower true error, if any."""

    #: (name, hypothesis, errors on the examples, true error) for h and any h′.
    rows: list[tuple[str, Any, int, Fraction]]

    def describe(self) -> Iterator[Block]:
        yield from super().describe()
        headings = ["", "hypothesis", "errors on the examples", "true error"]
        fields = ["name", "hypothesis", "errors", "true_error"]
        yield Table("errors", headings, self.rows, len(self.rows), fields)


def overfits(
    hypothesis: Any,
    space: HypothesisSpace | str,
    examples: Examples,
    target: Any,
    distribution: Any = None,
    *,
    budget: BudgetLike = None,
) -> Overfitting:
    """Whether some h′ in H is worse than h on the examples, yet better in truth."""
    examples, budget = require_examples(examples), Budget.of(budget)
    space = space_over(space, examples)
    instances = space.instances if hasattr(space.instances, "attributes") else None

    def truth(one: Any) -> Fraction:
        budget.spend(_STEPS_PER_ERROR)
        return true_error(one, target, instances, distribution, budget=budget)

    own = empirical_error(hypothesis, examples)
    rows = [("h", own.hypothesis, own.count, truth(hypothesis))]
    for rival in _rivals(space, examples, target, distribution, budget) if rows[0][3] else ():
        budget.spend(_STEPS_PER_ERROR // 4 + len(examples) // 20)
        errors = empirical_error(rival, examples).count
        if errors > own.count and (risk := truth(rival)) < rows[0][3]:
            rows.append(("h′", rival, errors, risk))
            break
    witness = rows[1][1] if rows[1:] else None
    return Overfitting(witness is not None, witness, "overfits", "h′", rows)


def _rivals(
    space: HypothesisSpace, examples: Examples, target: Any, distribution: Any, budget: Budget
) -> Iterator[Any]:
    if space.instances is None and is_table(distribution, examples.space):
        # Members that agree on the examples and on the table's points have the same two errors.
        points = space.points([*examples.rows, *distribution])
        for mask in space.dichotomies(list(dict.fromkeys(points)), budget):
            budget.spend(space.cost_per_point * len(points))
            yield space.realise(list(dict.fromkeys(points)), mask)
        return
    if isinstance(space, Conjunctions) and is_formula(target):
        # The target is the likeliest rival, and a large space is too long to search for it.
        itself = Problem([target], space.space, budget).as_conjunction()
        if itself is not None and space.holds(itself):
            yield itself
    yield from space.members(budget)
