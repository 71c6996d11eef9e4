"""The VC dimension, with a shattered set and the source of its upper bound."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from logiclearn.budget import Budget, BudgetLike
from logiclearn.capacity.protocol import MAX_LISTED, HypothesisSpace, held, require_space
from logiclearn.capacity.search import Matrix
from logiclearn.errors import DataError, LimitError
from logiclearn.report.blocks import Block, Fact, Table
from logiclearn.report.result import Result


@dataclass(frozen=True, repr=False, eq=False)
class VCDimension(Result):
    """`witness` shows that `value` points are shattered, and `method` why no more are."""

    space: HypothesisSpace
    value: int | float
    method: str
    _shattered: Callable[[], Iterable[Any]]

    def __eq__(self, other: object) -> bool:
        """It compares as its value does."""
        return self.value == (other.value if isinstance(other, VCDimension) else other)

    def __hash__(self) -> int:
        return hash(self.value)

    @cached_property
    def witness(self) -> list[Any]:
        """A shattered set. For an infinite dimension, one of a family without bound."""
        if MAX_LISTED < self.value < float("inf"):
            raise LimitError(f"a shattered set is listed only up to {MAX_LISTED:,} points")
        return list(self._shattered())

    @property
    def break_point(self) -> int | None:
        """The least n for which no n points are shattered."""
        return self.value + 1 if isinstance(self.value, int) else None

    def describe(self) -> Iterator[Block]:
        yield Fact("space", self.space)
        yield Fact("value", self.value, f"VC dimension of {self.space}")
        yield Fact("method", self.method, "upper bound" if self.break_point else "reason")
        total = self.value if isinstance(self.value, int) else len(self.witness)
        yield Table("witness", ["shattered set"], ([p] for p in self._shattered()), total)


def vc_dimension(
    space: HypothesisSpace,
    among: Iterable[Any] | None = None,
    *,
    search: bool = False,
    budget: BudgetLike = None,
) -> VCDimension:
    """The size of the largest shattered subset of X, or of the points `among`.

    A theorem is used where H has one, unless `search` asks for the general search.

    >>> vc_dimension("conjunctions:3").value, vc_dimension("conjunctions:3", search=True).value
    (3, 3)
    """
    space, budget = require_space(space), Budget.of(budget)
    theorem = None if search or among is not None else space.vc_theorem()
    if theorem:
        return VCDimension(space, theorem.value, theorem.name, theorem.witness)
    known = None if search else space.vc_upper_bound()
    budget.note(0, known[0] if known else None)
    try:
        if among is not None:
            points = space.points(among)
        elif space.instance_count is None:
            raise DataError(f"{space} has infinitely many instances: give points to search among")
        else:
            points = space.listed_instances()
        concepts = held(space.dichotomies(points, budget))
    except LimitError as error:
        reason = str(error).removesuffix(budget.proved())
        raise LimitError(reason + budget.proved(), budget.lower, budget.upper) from None
    budget.spend(len(concepts) * len(points) // 50)
    logarithm = len(concepts).bit_length() - 1, f"log₂|H|, with |H| = {len(concepts)}"
    upper, why = min(logarithm, known or logarithm, key=lambda bound: bound[0])
    best = Matrix(concepts, len(points)).largest_shattered(budget, upper)
    method = why if len(best) == upper else "exhaustive search"
    return VCDimension(space, len(best), method, lambda: [points[index] for index in best])
