"""Seeded variants of a sheet."""

from __future__ import annotations

from logiclearn.data.chance import Chance
from logiclearn.errors import LogicLearnError
from logiclearn.exercises.checking import Exercise
from logiclearn.exercises.sheet import Sheet

_TRIES = 40


def vary_exercise(exercise: Exercise, seed: object) -> Exercise:
    """It depends on the seed and this exercise alone. If no draw will do, it stays as it is."""
    chance = Chance(f"{str(seed).strip().casefold()}/{exercise.id}")
    for _ in range(_TRIES):
        try:
            changes = exercise.question.vary(chance)
            if all(exercise.get(key) == value for key, value in changes.items()):
                return exercise
            # A teacher's prompt speaks of the original's data.
            kept = {key: value for key, value in exercise.items() if key != "prompt"}
            variant = Exercise({**kept, **changes})
        except LogicLearnError:
            continue
        if not variant.question.is_degenerate:
            return variant
    return exercise


def vary_sheet(sheet: Sheet, seed: object) -> Sheet:
    """Seeds that differ only in case or outer spaces, as typed student ids do, are one seed."""
    return Sheet(f"{sheet.title} ({seed})", [vary_exercise(exercise, seed) for exercise in sheet])
