"""Points under every labelling: a panel for each, with its hypothesis or the reason for none."""

from __future__ import annotations

import math
import textwrap
from itertools import combinations, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from logiclearn.capacity.geometry import Point
from logiclearn.capacity.protocol import HypothesisSpace, Labelling, Obstacle, Points
from logiclearn.capacity.regions import Disc, Halfspace, IntervalUnion, Rectangle, Region, Span
from logiclearn.capacity.shattering import obstacle
from logiclearn.capacity.spaces.ordered import Discs
from logiclearn.capacity.spaces.rectangles import Rectangles
from logiclearn.errors import DataError, LimitError
from logiclearn.plots.canvas import BLUE, GREY, ORANGE, figure_of, sheet_of

MAX_POINTS = 6
_PANEL, _MARGIN, _CAPTION_LINE = 1.9, 0.5, 0.135
_CAPTION_WIDTH = 36

Window = list[tuple[float, float]]


def draw_labellings(space: HypothesisSpace, points: Points, ax: Axes | None) -> Figure:
    if not points or not all(isinstance(point, Point) and len(point) <= 2 for point in points):
        raise DataError("only points on a line or in the plane can be drawn")
    if len(points) > MAX_POINTS:
        raise LimitError(f"every labelling is drawn for at most {MAX_POINTS} points")
    window = _window(space, points)
    outcomes = []
    for labelling in map(Labelling, product((False, True), repeat=len(points))):
        found = space.separate(*labelling.sides(points))
        outcomes.append((labelling, obstacle(space, points, labelling) if found is None else found))
    captions = [_caption(outcome) for _, outcome in outcomes]
    columns = min(len(outcomes), 4 if len(points) <= 4 else 8)
    panel_height = _PANEL if len(points[0]) == 2 else 0.5
    row_heights = [
        panel_height
        + 0.45
        + _CAPTION_LINE * max(c.count("\n") + 1 for c in captions[at : at + columns])
        for at in range(0, len(captions), columns)
    ]
    width, height = columns * (_PANEL + _MARGIN) + _MARGIN, sum(row_heights) + 0.75
    ax, scale = sheet_of(ax, width, height)
    possible = sum(not isinstance(outcome, Obstacle) for _, outcome in outcomes)
    title = f"{space}: {possible} of {len(outcomes)} labellings\n"
    title += "● positive, in the shaded region    ✕ negative"
    ax.text(width / 2, height - 0.3, title, size=10 * scale, ha="center", va="center")
    for index, ((labelling, outcome), caption) in enumerate(zip(outcomes, captions)):
        left = _MARGIN + index % columns * (_PANEL + _MARGIN)
        bottom = height - 0.7 - sum(row_heights[: index // columns]) - panel_height
        panel = ax.inset_axes((left, bottom, _PANEL, panel_height), transform=ax.transData)
        _draw_panel(panel, space, labelling.sides(points), outcome, window, scale)
        colour = ORANGE if isinstance(outcome, Obstacle) else "black"
        ax.text(
            left + _PANEL / 2,
            bottom - 0.24,
            caption,
            size=8 * scale,
            ha="center",
            va="top",
            color=colour,
        )
    return figure_of(ax)


def _caption(outcome: object) -> str:
    text = f"Impossible: {outcome}" if isinstance(outcome, Obstacle) else str(outcome)
    return textwrap.fill(text, _CAPTION_WIDTH, max_lines=9, placeholder=" …")


def _window(space: HypothesisSpace, points: Points) -> Window:
    """A square round the points, or for discs round the origin."""
    if max(abs(x) for point in points for x in point) > 10**12:
        raise LimitError("coordinates this large cannot be told apart in a picture")
    axes = [[float(x) for x in axis] for axis in zip(*points)]
    if isinstance(space, Discs):
        reach = 1.3 * max(map(math.hypot, *axes)) or 1
        return [(-reach, reach)] * 2
    reach = 0.85 * max(max(axis) - min(axis) for axis in axes) or 1.5
    return [(middle - reach, middle + reach) for middle in ((max(a) + min(a)) / 2 for a in axes)]


def _depth_in(span: Span, x: Any) -> Any:
    low, high = span
    return np.minimum(
        x - (-1e15 if low is None else float(low)), (1e15 if high is None else float(high)) - x
    )


def _depth(region: Region, x: Any, y: Any) -> Any:
    """Positive inside the region and zero on its boundary."""
    match region:
        case Halfspace():
            return sum(float(w) * axis for w, axis in zip(region.weights, (x, y))) + float(
                region.bias
            )
        case Disc():
            return (x * x + y * y - float(region.threshold)) * (1 if region.outside else -1)
        case Rectangle():
            return np.minimum(_depth_in(region.x, x), _depth_in(region.y, y))
        case IntervalUnion():
            return np.max([x * 0 - 1, *(_depth_in(span, x) for span in region.spans)], axis=0)
    raise DataError("only lines, discs, rectangles and intervals can be drawn")


def _plane(points: Points) -> tuple[list[float], list[float]]:
    return [float(p[0]) for p in points], [float(p[1]) if len(p) > 1 else 0 for p in points]


def _draw_panel(
    panel: Axes,
    space: HypothesisSpace,
    sides: tuple[Points, Points],
    outcome: Any,
    window: Window,
    scale: float,
) -> None:
    across, up = window[0], window[1] if len(window) > 1 else (-1, 1)
    if isinstance(outcome, Obstacle):
        for spine in panel.spines.values():
            spine.set(color=ORANGE, linewidth=2, linestyle="--")
        _draw_obstacle(panel, space, outcome)
    else:
        x, y = np.meshgrid(*(np.linspace(low, high, 240) for low, high in (across, up)))
        depth = _depth(outcome, x, y)
        if depth.max() > 0:
            panel.contourf(x, y, depth, [0, depth.max() + 1], colors=[BLUE], alpha=0.15)
        if depth.min() < 0 < depth.max():
            panel.contour(x, y, depth, [0], colors=[BLUE], linewidths=1.2)
    panel.scatter(*_plane(sides[0]), s=55 * scale**2, color=BLUE, marker="o", zorder=3)
    panel.scatter(
        *_plane(sides[1]), s=55 * scale**2, color=ORANGE, marker="x", lw=2 * scale, zorder=3
    )
    panel.set(xlim=across, ylim=up)
    panel.locator_params(nbins=4)
    panel.tick_params(labelsize=7 * scale, length=2 * scale, pad=2 * scale, colors=GREY)
    if len(window) == 1:
        panel.set_yticks([])


def _draw_obstacle(panel: Axes, space: HypothesisSpace, reason: Obstacle) -> None:
    for group, colour in ((reason.positives, BLUE), (reason.negatives, ORANGE)):
        xs, ys = _plane(group)
        lines: list[tuple[Any, Any]]
        if isinstance(space, Discs):
            turn = np.linspace(0, 2 * math.pi, 120)
            lines = [(r * np.cos(turn), r * np.sin(turn)) for r in map(math.hypot, xs, ys)]
        elif isinstance(space, Rectangles):
            left, right, low, high = min(xs), max(xs), min(ys), max(ys)
            lines = [([left, right, right, left, left], [low, low, high, high, low])]
        else:
            lines = [_plane(pair) for pair in combinations(group, 2)]
        for line in lines:
            panel.plot(*line, color=colour, lw=1, linestyle=":" if colour == ORANGE else "-")
