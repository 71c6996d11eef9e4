"""Questions on one formula: write it, evaluate it, list its models."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sympy import Not

from logiclearn.budget import Budget
from logiclearn.data.chance import Chance
from logiclearn.errors import DataError
from logiclearn.exercises import answers
from logiclearn.exercises.feedback import CORRECT, Feedback, wrong
from logiclearn.exercises.fields import Fields, instance_entry
from logiclearn.exercises.question import Question
from logiclearn.exercises.remarks import against, because, mark_set
from logiclearn.exercises.symmetry import Symmetry, random_instance
from logiclearn.logic.conjunction import Conjunction
from logiclearn.logic.hypothesis import Formula
from logiclearn.logic.normal_forms import FORMS, to_cnf, to_dnf, to_nnf
from logiclearn.logic.parser import Parsed
from logiclearn.logic.space import InstanceSpace, split_cells
from logiclearn.logic.syntax import spell
from logiclearn.logic.truth_table import count_models, truth_table
from logiclearn.report.blocks import Block, Fact, Note, note

_FORM_NAMES = {
    None: "a formula",
    "conjunction": "a conjunction of literals",
    "monotone": "a conjunction of positive literals",
    "cnf": "a formula in CNF",
    "dnf": "a formula in DNF",
    "nnf": "a formula in NNF",
}
_MOST_LISTED = 12
MAX_MODELS = 512


def variables_line(space: InstanceSpace) -> Block:
    if space.is_boolean:
        return Fact("variables", list(space.names), "Bits" if space.positional else "Variables")
    return Fact("variables", str(space), "Attributes")


class WriteFormula(Question):
    kind = "formula"
    keys = ("space", "target", "form")
    hint = "a formula"
    takes_formulas = True

    def __init__(self, fields: Fields) -> None:
        (self.target,) = fields.formulas("target")
        self.space = self.target.space
        self.form = fields.choice("form", FORMS, None)
        self._typed_in_form = not self.form or FORMS[self.form](spell(fields.get("target", str)))
        self._solution: object = self.target
        if self.form in ("conjunction", "monotone") and not self._typed_in_form:
            self._solution = Conjunction.of(self.target)
        elif not self._typed_in_form:
            convert = {"cnf": to_cnf, "dnf": to_dnf, "nnf": to_nnf}[self.form]
            self._solution = Formula(convert(self.target), self.space)

    def statement(self) -> Note:
        wanted = f"Write {_FORM_NAMES[self.form]} that is"
        if not self._typed_in_form:
            return note(f"{wanted} equivalent to ", self.target, ".")
        if not self.space.is_open and self.space.size <= 1 << 16:
            for truth, word in ((True, "true"), (False, "false")):
                rows = [x for x, value in truth_table(self.target) if value == truth]
                if 0 < len(rows) <= _MOST_LISTED:
                    return note(
                        f"{wanted} {word} on just ", list(map(answers.instance_text, rows)), "."
                    )
        opposite = Formula(to_nnf(Not(self.target.expr)), self.space)
        return note(f"{wanted} true exactly where ", opposite, " is false.")

    def data(self) -> Iterable[Block]:
        return [variables_line(self.space)]

    def solution(self) -> object:
        return self._solution

    def read(self, text: str) -> tuple[Parsed, str]:
        parsed = answers.read_formula(text, self.space)
        return parsed, str(Formula(parsed.expr, self.space))

    def mark(self, answer: Parsed, budget: Budget) -> Feedback:
        feedback = against(Formula(answer.expr, self.space), self.target, budget)
        if feedback and self.form and not FORMS[self.form](answer.tree):
            message = f"It is equivalent, but as typed it is not {_FORM_NAMES[self.form]}."
            return wrong("wrong form", message, score=0.5)
        return feedback

    def vary(self, chance: Chance) -> dict[str, Any]:
        return {
            "target": Symmetry(self.space, chance, self.form == "monotone").formula(self.target)
        }


class Evaluate(Question):
    kind = "evaluate"
    keys = ("space", "formula", "instance")
    hint = "true or false"

    def __init__(self, fields: Fields) -> None:
        given, space = fields.get("instance", str | list | tuple | dict), fields.space
        if space is None and isinstance(given, str) and not given.strip("01 "):
            space = InstanceSpace.of(len(split_cells(given)))
        (self.formula,) = fields.formulas("formula", space=space)
        self.instance = self.formula.space.instance(given)
        self.value = self.formula(self.instance)

    def statement(self) -> Note:
        return note("Is ", self.formula, " true or false on ", self.instance, "?")

    def solution(self) -> str:
        return str(self.value).lower()

    def working(self) -> Iterable[Block]:
        reason = "" if self.value else because(self.formula, self.instance)
        return [note(self.formula, f" is {self.solution()} on {self.instance}{reason}.")]

    def read(self, text: str) -> tuple[bool, str]:
        value = answers.read_word(text, answers.YES_OR_NO, self.hint)
        return value, str(value).lower()

    def mark(self, answer: bool, budget: Budget) -> Feedback:
        if answer == self.value:
            return CORRECT
        reason = because(self.formula, self.instance) if answer else ""
        verb = "does not accept" if answer else "does not reject"
        return wrong("wrong value", f"The formula {verb} {self.instance}{reason}.", self.instance)

    def vary(self, chance: Chance) -> dict[str, Any]:
        space, wanted = self.formula.space, chance.happens(0.5)
        tries = [random_instance(space, chance) for _ in range(32)]
        instance = next((x for x in tries if self.formula(x) == wanted), self.instance)
        symmetry = Symmetry(space, chance)
        return {
            "formula": symmetry.formula(self.formula),
            "instance": instance_entry(symmetry.instance(instance)),
        }


class Models(Question):
    kind = "models"
    keys = ("space", "formula")
    hint = "a set of instances, such as {010, 011}"

    def __init__(self, fields: Fields) -> None:
        (self.formula,) = fields.formulas("formula")
        self.space = self.formula.space
        if count_models(self.formula, budget=fields.budget) > MAX_MODELS:
            raise DataError(f"the formula has more than {MAX_MODELS} models to list")
        fields.budget.spend(self.space.size)
        self.models = dict.fromkeys(truth_table(self.formula).models())

    def statement(self) -> Note:
        return note("List the instances that satisfy ", self.formula, ".")

    def data(self) -> Iterable[Block]:
        return [variables_line(self.space)]

    def solution(self) -> str:
        return answers.set_text(map(answers.instance_text, self.models))

    def working(self) -> Iterable[Block]:
        return truth_table(self.formula).describe()

    def read(self, text: str) -> tuple[list[Any], str]:
        given = list(dict.fromkeys(answers.read_instances(text, self.space)))
        return given, answers.set_text(map(answers.instance_text, given))

    def mark(self, answer: list[Any], budget: Budget) -> Feedback:
        strays = [instance for instance in answer if instance not in self.models]
        fault = f"{strays[0]} is no model{because(self.formula, strays[0])}" if strays else ""
        wanted = len(self.models)
        return mark_set(len(answer) - len(strays), wanted, strays, fault, self.space.size - wanted)

    def vary(self, chance: Chance) -> dict[str, Any]:
        return {"formula": Symmetry(self.space, chance).formula(self.formula)}
