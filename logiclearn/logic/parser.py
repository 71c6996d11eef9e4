"""From text to SymPy."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from lark import Token
from sympy import And, Equivalent, Implies, Not, Or, Symbol, Xor, false, true
from sympy.logic.boolalg import Boolean

from logiclearn.errors import DataError, quote
from logiclearn.logic.atoms import AttributeTest, literal
from logiclearn.logic.attribute import Attribute
from logiclearn.logic.names import value_text
from logiclearn.logic.space import InstanceSpace, SpaceLike
from logiclearn.logic.syntax import Node, spell, token_text

_CONNECTIVES = {"and": And, "or": Or, "xor": Xor, "implies": Implies, "iff": Equivalent}
_NO_VALUE = re.compile("[∅Øøϕφ⌀]")
_LECTURE_BIT = re.compile("l[0-9]+")


@dataclass(frozen=True)
class Parsed:
    """A formula's meaning, with what SymPy forgets: its spelling, and every atom typed."""

    expr: Boolean
    tree: Node
    atoms: tuple[Symbol, ...]


def parse(text: str, space: SpaceLike | None = None) -> Boolean:
    r"""The SymPy expression of a formula. A space checks its names, and lets it hold tuples.

    >>> parse(r"l_1 \wedge \neg l_5")
    l1 & ~l5
    """
    if not isinstance(text, str):
        raise DataError(f"parse takes text, not {type(text).__name__}")
    return read(text, None if space is None else InstanceSpace.of(space)).expr


def read(
    text: str, space: InstanceSpace | None = None, *, as_answer: bool = False, jointly: bool = False
) -> Parsed:
    """Parse, and keep the spelling.

    `as_answer` gives variables the space's names, and never assigns bits by natural order.
    `jointly` leaves names that are not the space's own to be placed with other formulas' names.
    """
    tree = spell(text)
    builder = _Builder(space)
    if space is not None:
        names = typed_names(tree)
        if not (jointly and space.positional and None in map(space.index, names)):
            builder.locate(space, names, as_answer)
    return Parsed(builder.build(tree), tree, tuple(builder.atoms))


def typed_names(tree: Node) -> dict[str, None]:
    names: dict[str, None] = {}
    pending = [tree]
    while pending:
        node = pending.pop()
        if node.kind in ("variable", "member"):
            names[token_text(node.parts[0])] = None
        elif not node.is_atom:
            pending += reversed(node.parts)
    return names


class _Builder:
    def __init__(self, space: InstanceSpace | None) -> None:
        self.space = space
        self.attributes: dict[str, Attribute] = {}
        self.atoms: dict[Symbol, None] = {}

    def locate(self, space: InstanceSpace, names: Iterable[str], as_answer: bool) -> None:
        located = space.locate(names, by_order=not as_answer)
        self.space = space if as_answer else space.named_after(located)
        self.attributes = {name: self.space.attributes[i] for name, i in located.items()}

    def build(self, node: Node) -> Boolean:
        match node.kind:
            case "variable":
                expr = self._variable(token_text(node.parts[0]))
            case "member":
                name, *values = map(token_text, node.parts)
                expr = Or(*[self._test(name, value) for value in values])
            case "cells":
                expr = self._tuple(node.parts)
            case "true":
                expr = true
            case "false":
                expr = false
            case kind:
                expr = _CONNECTIVES[kind](*[self.build(part) for part in node.parts])
        return Not(expr) if node.negations % 2 else expr

    def _typed(self, expr: Boolean) -> Boolean:
        self.atoms[expr.args[0] if expr.args else expr] = None
        return expr

    def _variable(self, name: str) -> Boolean:
        attribute = self.attributes.get(name)
        if attribute is None:
            return self._typed(Symbol(name))
        return self._typed(literal(attribute, attribute.true_code))

    def _test(self, name: str, value: str) -> Boolean:
        attribute = self.attributes.get(name)
        if attribute is None and value in ("0", "1") and _LECTURE_BIT.fullmatch(name):
            attribute = Attribute(name)
        if attribute is None:
            return self._typed(AttributeTest.of(name, value_text(value)))
        return self._typed(literal(attribute, attribute.code(value)))

    def _tuple(self, cells: list[list[Token]]) -> Boolean:
        if self.space is None:
            raise DataError("a tuple such as <Sunny, ?> needs a space, to name its attributes")
        if len(cells) == 1 and cells[0][0].type == "NO_VALUE":
            return false
        if len(cells) != len(self.space):
            raise DataError(
                f"the tuple {quote(', '.join(' '.join(cell) for cell in cells))} has "
                f"{len(cells)} places, but there are {len(self.space)} attributes"
            )
        tests = []
        for attribute, cell in zip(self.space.attributes, cells):
            value = " ".join(map(token_text, cell))
            if cell[0].type == "NO_VALUE" or (
                _NO_VALUE.fullmatch(value) and attribute.find(value) is None
            ):
                tests.append(false)
            elif value != "?":
                tests.append(self._typed(literal(attribute, attribute.code(value))))
        return And(*tests)
