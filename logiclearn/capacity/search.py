"""Exact searches over a listed hypothesis space."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from logiclearn.budget import Budget
from logiclearn.logic.bitsets import ones, transpose


class Matrix:
    """Distinct concepts by points. `columns[p]` is the set of concepts that accept point p."""

    def __init__(self, concepts: Sequence[int], points: int) -> None:
        self.concepts = concepts
        self.columns = transpose(concepts, points)

    @cached_property
    def distinct_points(self) -> list[int]:
        """One point for each way of splitting the concepts, the most even splits first."""
        total, everything = len(self.concepts), ones(len(self.concepts))
        first = {min(c, c ^ everything): p for p, c in reversed(list(enumerate(self.columns)))}
        first.pop(0, None)
        return sorted(
            first.values(), key=lambda p: (abs(2 * self.columns[p].bit_count() - total), p)
        )

    def shattered(self, k: int, among: Iterable[int], budget: Budget) -> Iterator[tuple[int, ...]]:
        """The shattered k-subsets of some points, by branch and bound.

        The points chosen sort the concepts into cells, one for each labelling. With r points still
        to choose, a candidate must leave 2^(r-1) concepts on both sides of every cell.
        """
        total = len(self.concepts)
        if k >= total.bit_length():
            return
        if k == 0:
            yield ()
            return
        weight = 1 + total // 1500
        int_count = int.bit_count

        def extend(
            chosen: tuple[int, ...], cells: list[int], last: int, candidates: list[tuple[int, int]]
        ) -> Iterator[tuple[int, ...]]:
            needed = k - len(chosen)
            least = 1 << (needed - 1)
            parts = [cell & last for cell in cells]
            if chosen:
                parts += [cell & ~last for cell in cells]
            parts.sort(key=int_count)
            work = len(parts)
            for cell in parts:
                most = int_count(cell) - least
                work += len(candidates) + 2
                candidates = [c for c in candidates if least <= int_count(cell & c[1]) <= most]
                if len(candidates) < needed:
                    break
            budget.spend(2 + weight * work // 8)
            for place in range(len(candidates) - needed + 1):
                point, column = candidates[place]
                if needed == 1:
                    yield (*chosen, point)
                else:
                    yield from extend((*chosen, point), parts, column, candidates[place + 1 :])

        yield from extend((), [ones(total)], -1, [(p, self.columns[p]) for p in among])

    def largest_shattered(self, budget: Budget, upper: int) -> tuple[int, ...]:
        best: tuple[int, ...] = ()
        while len(best) < upper:
            budget.note(len(best), upper)
            larger = next(self.shattered(len(best) + 1, self.distinct_points, budget), None)
            if larger is None:
                break
            best = larger
        return tuple(sorted(best))

    def most_dichotomies(self, n: int, budget: Budget, upper: int) -> int:
        """The most labellings of any n points. The search stops on reaching `upper`."""
        if n >= len(self.distinct_points):
            return len(self.concepts)
        best = 0
        for points in combinations([1 << point for point in self.distinct_points], n):
            budget.spend(2 + len(self.concepts) // 16)
            found = len(set(map(sum(points).__and__, self.concepts)))
            if found > best:
                best = found
                budget.note(best, upper)
                if best == upper:
                    break
        return best
