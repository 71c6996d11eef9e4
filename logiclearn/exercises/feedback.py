"""What a student is told about an answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from logiclearn.report.blocks import Block, Fact, Table, note
from logiclearn.report.result import Report, Result


@dataclass(frozen=True, repr=False)
class Feedback(Result):
    """`status` is correct, partial, incorrect or unreadable, and `score` runs from 0 to 1.

    `reading` is how the answer was read, and `mistake` a short name for what went wrong.
    """

    status: str
    score: float
    message: str
    witness: Any = None
    mistake: str | None = None
    reading: str | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"

    def read_as(self, reading: str) -> Feedback:
        shown = reading if len(reading) <= 400 else reading[:400] + "…"
        return replace(self, message=f"Read as {shown}. {self.message}", reading=shown)

    def status_only(self) -> Feedback:
        return Feedback(self.status, self.score, f"{self.status.capitalize()}.")

    def describe(self) -> Iterator[Block]:
        yield Fact("status", self.status, "status")
        yield Fact("score", self.score, "score")
        yield note(self.message)
        for key in ("message", "witness", "mistake", "reading"):
            yield Fact(key, getattr(self, key))

    def _repr_html_(self) -> str:
        row = [self.status, self.score, self.message]
        return Report([Table("feedback", ["status", "score", "feedback"], [row], 1)]).render("html")


CORRECT = Feedback("correct", 1.0, "Correct.")


def wrong(mistake: str, message: str, witness: object = None, score: float = 0) -> Feedback:
    """Incorrect or, with some score, partial."""
    if score <= 0:
        return Feedback("incorrect", 0.0, message, witness, mistake)
    return Feedback("partial", float(score), message, witness, mistake)


def unreadable(message: str, mistake: str = "unreadable") -> Feedback:
    return Feedback("unreadable", 0.0, message, None, mistake)
