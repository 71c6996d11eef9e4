"""From SymPy expressions to gates."""

from __future__ import annotations

from typing import Any

import sympy
from sympy.logic import boolalg

from logiclearn.errors import DataError, LimitError
from logiclearn.logic.atoms import AttributeTest
from logiclearn.logic.circuit import AND, ATOM, IMPLIES, ITE, NOT, OR, SAME, XOR, Gate
from logiclearn.logic.limits import MAX_DEPTH

_KINDS = {
    sympy.Symbol: ATOM,
    sympy.Dummy: ATOM,
    AttributeTest: ATOM,
    sympy.Not: NOT,
    sympy.And: AND,
    sympy.Or: OR,
    sympy.Xor: XOR,
    sympy.Implies: IMPLIES,
    sympy.Equivalent: SAME,
    sympy.ITE: ITE,
    boolalg.BooleanTrue: AND,
    boolalg.BooleanFalse: OR,
}
# SymPy rewrites these on construction, unless it is told not to evaluate.
_NEGATED = {sympy.Nand: AND, sympy.Nor: OR, boolalg.Xnor: XOR}
# A tuple or a set of values is one level as typed and up to three in SymPy.
_DEPTH_ALLOWED = MAX_DEPTH + 4


class Circuit:
    """The gates of one or more expressions. `atoms` gives each symbol's gate."""

    def __init__(self) -> None:
        self.gates: list[Gate] = []
        self.atoms: dict[sympy.Symbol, int] = {}
        # By identity: comparing equal expressions would walk them as trees.
        self._seen: dict[int, int] = {}
        self._alive: list[Any] = []

    def gate(self, kind: int, *inputs: int) -> int:
        self.gates.append((kind, inputs))
        return len(self.gates) - 1

    def add(self, expr: Any) -> int:
        self._alive.append(expr)
        return self._add(expr, _DEPTH_ALLOWED)

    def _add(self, expr: Any, room: int) -> int:
        gates, seen = self.gates, self._seen
        if id(expr) in seen:
            return seen[id(expr)]
        kind = _KINDS.get(type(expr))
        if kind == ATOM or (kind is None and isinstance(expr, sympy.Symbol)):
            index = self.atoms.setdefault(expr, len(gates))
            if index == len(gates):
                gates.append((ATOM, ()))
        elif kind is None and type(expr) not in _NEGATED:
            raise DataError(
                f"{type(expr).__name__} is not part of propositional logic: a formula is made of "
                "symbols, And, Or, Not, Xor, Nand, Nor, Implies, Equivalent and ITE"
            )
        elif not room:
            raise LimitError(f"a formula may nest operators at most {MAX_DEPTH} deep")
        else:
            args = expr.args
            inputs: list[Any] = list(map(seen.get, map(id, args)))
            if None in inputs:
                for place, known in enumerate(inputs):
                    if known is None:
                        inputs[place] = self._add(args[place], room - 1)
            if kind is None:
                kind, inputs = NOT, [self.gate(_NEGATED[type(expr)], *inputs)]
            index = len(gates)
            gates.append((kind, inputs))
        seen[id(expr)] = index
        return index
