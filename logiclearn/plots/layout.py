"""Placing a Hasse diagram in layers, so that no label meets another label or an edge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import mean

_GAP = 0.22


@dataclass(frozen=True)
class Layout:
    """Each node's centre and layer, bends included; each edge as the nodes that it joins."""

    x: list[float]
    layer: list[int]
    edges: list[list[int]]
    width: float


def layered(below: Sequence[Sequence[int]], widths: Sequence[float]) -> Layout:
    @cache
    def height(node: int) -> int:
        return 1 + max(map(height, below[node]), default=-1)

    layer, sizes, edges = [height(node) for node in range(len(below))], list(widths), []
    for node, lower in enumerate(below):
        for other in lower:
            # An edge across several layers gets a place of its own in each.
            crossed = range(layer[node] - 1, layer[other], -1)
            edges.append([node, *range(len(layer), len(layer) + len(crossed)), other])
            layer += crossed
            sizes += [0.0] * len(crossed)
    neighbours: list[list[int]] = [[] for _ in layer]
    for upper, lower_node in (pair for edge in edges for pair in pairwise(edge)):
        neighbours[upper].append(lower_node)
        neighbours[lower_node].append(upper)
    rows = [[n for n, at in enumerate(layer) if at == level] for level in range(max(layer) + 1)]
    width = max(sum(sizes[node] + _GAP for node in row) for row in rows)
    x = [0.0] * len(layer)

    def place(row: list[int]) -> None:
        gap, left = (width - sum(sizes[node] for node in row)) / len(row), 0.0
        for node in row:
            x[node] = left + (gap + sizes[node]) / 2
            left += gap + sizes[node]

    for row in rows:
        place(row)
    for row in [*rows[1:], *reversed(rows[:-1])] * 3:
        row.sort(key=lambda node: mean([x[near] for near in neighbours[node]] or [x[node]]))
        place(row)
    return Layout(x, layer, edges, width)
