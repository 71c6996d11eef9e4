"""Yes-or-no questions over many variables: Tseitin's encoding, solved by PySAT."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import pysolvers
from pysat.solvers import Minisat22

from logiclearn.budget import Budget
from logiclearn.logic.circuit import (
    AND,
    IMPLIES,
    NOT,
    OR,
    SAME,
    XOR,
    Choices,
    Gate,
    Tests,
)

_CONFLICTS_PER_SLICE = 1000
_STEPS_PER_CONFLICT = 12
_PROPAGATIONS_PER_STEP = 4


class _Encoder:
    """Gate g is variable g + 1. A gate is defined only in the direction in which it is used."""

    def __init__(self, gates: Sequence[Gate]) -> None:
        self.gates = gates
        self.clauses: list[list[int]] = []
        self.variables = len(gates)
        self.literals: list[int] = []
        for kind, inputs in gates:
            own = len(self.literals) + 1
            self.literals.append(-self.literals[inputs[0]] if kind == NOT else own)

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def require(self, root: int) -> None:
        """Add clauses that some assignment satisfies exactly when the root can be true."""
        gates, literals, clauses = self.gates, self.literals, self.clauses
        needed: set[int] = set()
        facts, settled = [literals[root]], set()
        while facts:
            fact = facts.pop()
            if fact in settled:
                continue
            settled.add(fact)
            kind, inputs = gates[abs(fact) - 1]
            if kind in (AND, OR):
                parts = (
                    [literals[i] for i in inputs] if fact > 0 else [-literals[i] for i in inputs]
                )
                if (kind == AND) == (fact > 0):
                    facts += parts
                    continue
            else:
                parts = [fact]
            clauses.append(parts)
            needed.update(parts)
        for index in range(len(gates) - 1, -1, -1):
            if gates[index][0] > NOT:
                for literal in (index + 1, -index - 1):
                    if literal in needed:
                        for clause in self._implied_by(literal):
                            needed.update(clause)
                            clause.append(-literal)
                            clauses.append(clause)

    def _implied_by(self, literal: int) -> list[list[int]]:
        kind, inputs = self.gates[abs(literal) - 1]
        parts = [self.literals[i] for i in inputs]
        holds = literal > 0
        if kind == IMPLIES:
            kind, parts = OR, [-parts[0], parts[1]]
        if kind in (AND, OR):
            parts = parts if holds else [-part for part in parts]
            return [[part] for part in parts] if (kind == AND) == holds else [parts]
        if kind == XOR:
            clauses, parity = [], parts[0] if parts else None
            for part in parts[1:]:
                assert parity is not None
                last, parity = parity, self.fresh()
                clauses += [[-parity, last, part], [-parity, -last, -part]]
                clauses += [[parity, -last, part], [parity, last, -part]]
            if parity is None:
                return [[]] if holds else []
            return [*clauses, [parity if holds else -parity]]
        if kind == SAME:
            if holds:
                return [[-a, b] for a, b in pairwise([*parts, parts[0]])]
            return [parts, [-part for part in parts]]
        condition, then, otherwise = parts
        sign = 1 if holds else -1
        return [[-condition, sign * then], [condition, sign * otherwise]]

    def one_value_each(self, tests: Tests, choices: Choices) -> dict[tuple[int, int], int]:
        """Tie the atoms together, and give the variable of each test."""
        variables: dict[tuple[int, int], int] = {}
        for gate, test in tests.items():
            first = variables.setdefault(test, gate + 1)
            if first != gate + 1:
                self.clauses += [[first, -gate - 1], [-first, gate + 1]]
            elif test[1] not in choices[test[0]]:
                self.clauses.append([-first])
        for attribute, codes in choices.items():
            options = [variables[attribute, c] for c in codes if (attribute, c) in variables]
            if len(options) == len(codes):
                self.clauses.append(options)
            earlier = options[0] if options else 0
            for option in options[1:]:
                so_far = self.fresh()
                self.clauses += [[-earlier, -option], [-earlier, so_far], [-option, so_far]]
                earlier = so_far
        return variables


def first_model(
    gates: Sequence[Gate], root: int, tests: Tests, choices: Choices, budget: Budget
) -> dict[int, int] | None:
    encoder = _Encoder(gates)
    encoder.require(root)
    variables = encoder.one_value_each(tests, choices)
    budget.spend(len(encoder.clauses))
    with Minisat22() as solver:
        add = solver.add_clause
        for clause in encoder.clauses:
            add(clause)
        if not _solve(solver, budget):
            return None
        true = set(solver.get_model() or ())
    model = {}
    for attribute, codes in choices.items():
        held = [c for c in codes if variables.get((attribute, c)) in true]
        model[attribute] = (held or [c for c in codes if (attribute, c) not in variables])[0]
    return model


def _solve(solver: Minisat22, budget: Budget) -> bool:
    """In slices that grow, so that the budget is watched without restarting too often."""
    spent, conflicts = 0, _CONFLICTS_PER_SLICE
    while True:
        solver.conf_budget(min(conflicts, budget.left // _STEPS_PER_CONFLICT + 1))
        solver.prop_budget(budget.left * _PROPAGATIONS_PER_STEP + 1)
        try:
            answer: bool | None = solver.solve_limited()
        except pysolvers.error:  # how PySAT reports Ctrl-C
            raise KeyboardInterrupt from None
        stats = solver.accum_stats()
        total = stats["conflicts"] * _STEPS_PER_CONFLICT
        total += stats["propagations"] // _PROPAGATIONS_PER_STEP
        if answer is not None:
            budget.spend(min(total - spent, budget.left))
            return answer
        budget.spend(total - spent + 1)
        spent, conflicts = total, min(4 * conflicts, 100 * _CONFLICTS_PER_SLICE)
