"""Questions on shattering and the VC dimension."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from logiclearn.budget import Budget
from logiclearn.capacity.dimension import vc_dimension
from logiclearn.capacity.protocol import Labelling
from logiclearn.capacity.shattering import shatters
from logiclearn.data.chance import Chance
from logiclearn.errors import DataError
from logiclearn.exercises import answers
from logiclearn.exercises.feedback import CORRECT, Feedback, wrong
from logiclearn.exercises.fields import Fields
from logiclearn.exercises.kinds.counts import WholeAnswer
from logiclearn.exercises.point_variants import moved_points, resized_space
from logiclearn.exercises.question import Question
from logiclearn.logic.space import Instance
from logiclearn.report.blocks import Block, Note, Table, counted, note

MAX_POINTS = 32


def _point_text(point: Any) -> str:
    return answers.instance_text(point) if isinstance(point, Instance) else str(point)


class _OnPoints(Question):
    keys = ("hypotheses", "space", "instances")

    def __init__(self, fields: Fields) -> None:
        self.hypotheses, self.points = fields.hypotheses, fields.points()
        self.verdict = shatters(self.hypotheses, self.points, budget=fields.budget)

    def data(self) -> Iterable[Block]:
        return [Table("points", ["", "point"], enumerate(self.points, 1), len(self.points))]

    def working(self) -> Iterable[Block]:
        return self.verdict.describe()

    def vary(self, chance: Chance) -> dict[str, Any]:
        return {"instances": moved_points(self.hypotheses, self.points, chance)}


class Shatters(_OnPoints):
    kind = "shatters"
    hint = "yes or no"

    def statement(self) -> Note:
        return note(f"Do {self.hypotheses} shatter these points?")

    def solution(self) -> str:
        return "yes" if self.verdict else "no"

    def read(self, text: str) -> tuple[bool, str]:
        words = {**answers.YES_OR_NO, "shattered": True, "not shattered": False}
        value = answers.read_word(text, words, self.hint)
        return value, "yes" if value else "no"

    def mark(self, answer: bool, budget: Budget) -> Feedback:
        if answer == bool(self.verdict):
            return CORRECT
        if not answer:
            return wrong("missed a hypothesis", "That needs a labelling that no hypothesis gives.")
        labelling = self.verdict.impossible
        return wrong("missed a labelling", f"Try to give them the labels {labelling}.", labelling)


class ImpossibleLabelling(_OnPoints):
    kind = "impossible-labelling"
    hint = "a label for each point in order, such as + - +"

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        if self.verdict:
            raise DataError("these points are shattered, so no labelling is impossible")

    def statement(self) -> Note:
        return note(f"Give a labelling of these points that {self.hypotheses} cannot produce.")

    def solution(self) -> str:
        return str(self.verdict.impossible)

    def read(self, text: str) -> tuple[Labelling, str]:
        bare = answers.plain(answers.without_lead(text)).strip("()[]{}<>⟨⟩ ")
        labelling = Labelling.read(bare, len(self.points))
        return labelling, str(labelling)

    def mark(self, answer: Labelling, budget: Budget) -> Feedback:
        hypothesis = self.hypotheses.fit(self.points, answer)
        if hypothesis is None:
            return CORRECT
        return wrong("labelling is possible", f"But {hypothesis} gives these labels.", hypothesis)


class ShatteredSet(Question):
    kind = "shattered-set"
    keys = ("hypotheses", "space", "size")
    hint = "a set of points"

    def __init__(self, fields: Fields) -> None:
        self._fields = fields
        self.hypotheses, self.size = fields.hypotheses, fields.count("size", 1, MAX_POINTS)
        self._dimension = vc_dimension(self.hypotheses, budget=fields.budget)
        if self._dimension.value < self.size:
            raise DataError(f"no {self.size} points are shattered: VC is {self._dimension.value}")
        self.points = self._dimension.witness[: self.size]

    def statement(self) -> Note:
        return note(f"Give a set of {counted(self.size, 'point')} that {self.hypotheses} shatter.")

    def solution(self) -> str:
        return answers.set_text(map(_point_text, self.points))

    def working(self) -> Iterable[Block]:
        return shatters(self.hypotheses, self.points).describe()

    def read(self, text: str) -> tuple[list[Any], str]:
        if self.hypotheses.instances is not None:
            items: list[Any] = answers.read_instances(text, self.hypotheses.instances)
        else:
            items = answers.read_items(text, rows=True)
            if len(self.points[0]) == 1:
                items = [word for item in items for word in item.split()]
        points = self.hypotheses.points(items)
        return points, answers.set_text(map(_point_text, points))

    def mark(self, answer: list[Any], budget: Budget) -> Feedback:
        if not len(answer) == len(set(answer)) == self.size:
            message = f"The set needs {self.size} different points, each given once."
            return wrong("wrong size", message)
        # Exact arithmetic costs about the square of the numbers' length.
        budget.spend(len(str(answer)) ** 2 * len(self.points[0]) // 500)
        verdict = shatters(self.hypotheses, answer, budget=budget)
        if verdict:
            return CORRECT
        message = f"The labelling {verdict.impossible} is impossible: {verdict.reason}."
        return wrong("not shattered", message, verdict.impossible)

    def vary(self, chance: Chance) -> dict[str, Any]:
        resized = resized_space(self._fields, chance)
        if not resized:
            return {}
        larger = Fields({**self._fields.values, **resized}, None)
        gain = vc_dimension(larger.hypotheses, budget=larger.budget).value - self._dimension.value
        return {**resized, "size": self.size + int(gain)}


class VCDimension(WholeAnswer):
    kind = "vc-dimension"
    keys = ("hypotheses", "space")

    def __init__(self, fields: Fields) -> None:
        self._fields = fields
        self.dimension = vc_dimension(fields.hypotheses, budget=fields.budget)
        self.value = self.dimension.value

    def statement(self) -> Note:
        return note(f"What is the VC dimension of {self.dimension.space}?")

    def working(self) -> Iterable[Block]:
        return self.dimension.describe()

    def mark(self, answer: Fraction | float, budget: Budget) -> Feedback:
        if answer == self.value:
            return CORRECT
        if answer > self.value:
            return wrong("too large", "No set that large gets every labelling.")
        return wrong("too small", "A larger set is shattered. One such set is enough.")

    def vary(self, chance: Chance) -> dict[str, Any]:
        return resized_space(self._fields, chance)
