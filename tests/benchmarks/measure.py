"""Timing two sides of a job in one run."""

import gc
import time
from collections.abc import Callable
from typing import NamedTuple

from sympy.core.cache import clear_cache


class Race(NamedTuple):
    """Both sides start from the same input. `same` says whether their answers agree."""

    job: str
    against: str
    target: float
    ours: Callable
    theirs: Callable
    same: Callable = lambda ours, theirs: ours == theirs


def timed(run):
    # SymPy's cache would hand one side, or one round, the work of another.
    clear_cache()
    gc.collect()
    start = time.perf_counter()
    answer = run()
    return time.perf_counter() - start, answer


def ratio(race, rounds=7, patience=6.0):
    """Each side's best time over alternating rounds. A slow side runs fewer."""
    times, answers = ([], []), [None, None]
    for _ in range(rounds):
        for side, run in enumerate((race.ours, race.theirs)):
            if sum(times[side]) < patience:
                seconds, answers[side] = timed(run)
                times[side].append(seconds)
    if not race.same(*answers):
        raise AssertionError(f"the answers differ: {race.job}")
    return min(times[0]), min(times[1])
