"""Questions on the ≥g order."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from logiclearn.budget import Budget
from logiclearn.data.chance import Chance
from logiclearn.errors import DataError
from logiclearn.exercises import answers
from logiclearn.exercises.feedback import CORRECT, Feedback, wrong
from logiclearn.exercises.fields import Fields
from logiclearn.exercises.kinds.formulas import variables_line
from logiclearn.exercises.question import Question
from logiclearn.exercises.remarks import because
from logiclearn.exercises.symmetry import Symmetry
from logiclearn.logic.order import compare
from logiclearn.logic.space import Instance
from logiclearn.report.blocks import Block, Note, note

_SPELLINGS = {
    "more general": "more general|general|less specific|more general or equal|≥|>=|>|\\geq|\\ge",
    "more specific": "more specific|specific|less general|≤|<=|<|\\leq|\\le",
    "equivalent": "equivalent|equal|same|the same|≡|=|==|\\equiv|<->|<=>|↔|⇔",
    "incomparable": "incomparable|not comparable|uncomparable|neither|none|∥|\\parallel",
}
_RELATIONS = {word: name for name, words in _SPELLINGS.items() for word in words.split("|")}
_CONVERSE = {"more general": "more specific", "more specific": "more general"}
_SIGN = re.compile(r"(≥|≤|>=|<=(?!>)|\\[gl]eq?|(?<![-=])>|<(?![-=]))(?:_?\{?g(?!\w)\}?)?")
_SENTENCE = re.compile(
    r"(?i)(?:(?:the )?(first|second|it|they)(?: one| formula)? )?(?:is |are )?(?:strictly )?(.*?)"
    r"(?: (?:than|to)(?: the)?(?: first| second| other)?)?\.?"
)


class _TwoFormulas(Question):
    keys = ("space", "first", "second")

    def __init__(self, fields: Fields) -> None:
        self.first, self.second = fields.formulas("first", "second")
        self.space = self.first.space
        self.comparison = compare(self.first, self.second, budget=fields.budget)

    def working(self) -> Iterable[Block]:
        return self.comparison.describe()

    def vary(self, chance: Chance) -> dict[str, Any]:
        symmetry = Symmetry(self.space, chance)
        return {"first": symmetry.formula(self.first), "second": symmetry.formula(self.second)}


class Compare(_TwoFormulas):
    kind = "compare"
    hint = "more general, more specific, equivalent or incomparable"

    def statement(self) -> Note:
        return note("How does ", self.first, " stand to ", self.second, f": {self.hint}?")

    def solution(self) -> str:
        return self.comparison.relation

    def read(self, text: str) -> tuple[str, str]:
        text = " ".join(answers.plain(text).split())
        sides = _SIGN.split(text)
        reverse = False
        if len(sides) == 3 and sides[0].strip() and sides[2].strip():
            typed = [answers.read_formula(side, self.space).expr for side in sides[::2]]
            if set(typed) != {self.first.expr, self.second.expr}:
                raise DataError(f"these are not the question's formulas: answer {self.hint}")
            text, reverse = sides[1], typed[0] != self.first.expr
        elif len(text) < 100 and (sentence := _SENTENCE.fullmatch(_SIGN.sub(r"\1", text))):
            text, reverse = sentence[2], (sentence[1] or "").lower() == "second"
        relation = answers.read_word(text, _RELATIONS, self.hint)
        relation = _CONVERSE.get(relation, relation) if reverse else relation
        return relation, relation

    def mark(self, answer: str, budget: Budget) -> Feedback:
        both = self.comparison
        if answer == both.relation:
            return CORRECT
        mistake = "order reversed" if _CONVERSE.get(answer) == both.relation else "wrong relation"
        for witness, one, other, denies in (
            (both.only_second, self.second, self.first, "more general"),
            (both.only_first, self.first, self.second, "more specific"),
        ):
            if witness is not None and answer in (denies, "equivalent"):
                return wrong(mistake, f"But {one} accepts {witness} and {other} does not.", witness)
        need = "each to accept" if answer == "incomparable" else "one to accept"
        return wrong(
            mistake, f"That needs {need} an instance that the other rejects: look for them."
        )

    def vary(self, chance: Chance) -> dict[str, Any]:
        return dict(zip(("first", "second"), chance.shuffled(super().vary(chance).values())))


class Counterexample(_TwoFormulas):
    kind = "counterexample"
    hint = "one instance"

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        if self.comparison.only_second is None:
            raise DataError("first ≥g second is true, so there is no counterexample")

    def statement(self) -> Note:
        return note("Give an instance showing that ", self.first, " ≥g ", self.second, " is false.")

    def data(self) -> Iterable[Block]:
        return [variables_line(self.space)]

    def solution(self) -> str:
        return answers.instance_text(self.comparison.only_second)

    def read(self, text: str) -> tuple[Instance, str]:
        instance = answers.read_instance(text, self.space)
        return instance, str(instance)

    def mark(self, answer: Instance, budget: Budget) -> Feedback:
        rule = f"A counterexample is accepted by {self.second} and rejected by {self.first}"
        if not self.second(answer):
            mistake = "order reversed" if self.first(answer) else "rejected by both"
            fault = f"{self.second} rejects this one{because(self.second, answer)}"
            return wrong(mistake, f"{rule}, but {fault}.", answer)
        if self.first(answer):
            return wrong("accepted by both", f"{rule}, but {self.first} accepts it too.", answer)
        return CORRECT
