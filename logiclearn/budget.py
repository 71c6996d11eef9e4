"""Counted work. Browsers and graders have no signals or threads, so searches count their steps."""

from __future__ import annotations

from collections.abc import Callable

from logiclearn.errors import LimitError
from logiclearn.rationals import whole

DEFAULT_STEPS = 100_000_000


class Budget:
    """An allowance of steps, each about a microsecond's work, shared by all that it is passed to.

    `progress` is called with each amount spent. A search notes the bounds that it has proved, so
    they survive a `LimitError` or a Ctrl-C.
    """

    def __init__(
        self, steps: int = DEFAULT_STEPS, progress: Callable[[int], object] | None = None
    ) -> None:
        self.steps = self.left = whole(steps, "the budget")
        self.lower: int | None = None
        self.upper: int | None = None
        #: Whether a count had no route but a decision diagram, which browsers lack.
        self.needed_diagrams = False
        self._progress = progress

    @classmethod
    def of(cls, budget: BudgetLike) -> Budget:
        if isinstance(budget, Budget):
            return budget
        return cls(DEFAULT_STEPS if budget is None else budget)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitError(
                f"this needs more than the work budget of {self.steps:,} steps{self.proved()}",
                self.lower,
                self.upper,
            )
        if self._progress:
            self._progress(steps)

    def note(self, lower: int | None = None, upper: int | None = None) -> None:
        self.lower, self.upper = lower, upper

    def proved(self) -> str:
        """The bounds so far, as the end of a sentence."""
        sides = (("at least", self.lower or None), ("at most", self.upper))
        known = [f"{side} {n}" for side, n in sides if n is not None and n < 10**30]
        return f"; the answer is {' and '.join(known)}" if known else ""


BudgetLike = Budget | int | None
