"""The growth function, and the SRM curve."""

from __future__ import annotations

import math
import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from logiclearn.capacity.growth import GrowthTable
from logiclearn.learning.selection import SRM
from logiclearn.plots.canvas import BLUE, GREEN, GREY, ORANGE, figure_of, new_axes
from logiclearn.report.escaping import printable

_NAMED_CANDIDATES = 7


def draw_growth(table: GrowthTable, ax: Axes | None) -> Figure:
    ax = new_axes(6.4, 4.2) if ax is None else ax
    n, growth, sauer, labellings, _ = zip(*table.rows)
    every = max(1, len(n) // 25)
    for values, style, colour, label, size in (
        (labellings, "^:", GREY, "2ⁿ", 5),
        (sauer, "s--", ORANGE, f"Sauer's bound, VC = {table.dimension.value}", 8),
        (growth, "o-", BLUE, "growth function", 4),
    ):
        fill = "none" if colour == ORANGE else colour
        ax.plot(
            n,
            [*map(float, values)],
            style,
            color=colour,
            label=label,
            ms=size,
            mfc=fill,
            markevery=every,
        )
    if table.break_point is not None and table.break_point <= n[-1]:
        ax.axvline(table.break_point, color=GREEN, lw=1, label=f"break point, {table.break_point}")
    ax.set_yscale("log", base=2)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="points, n", ylabel="dichotomies", title=f"Growth of {table.dimension.space}")
    ax.legend(loc="upper left")
    return figure_of(ax)


def draw_srm(table: SRM, ax: Axes | None) -> Figure:
    rows = table.rows
    named = len(rows) <= _NAMED_CANDIDATES
    ax = new_axes(max(6.4, 1.45 * len(rows) * named), 4.6) if ax is None else ax
    places = range(len(rows))
    for values, style, colour, label in (
        ([float(row.training_error) for row in rows], "v--", ORANGE, "A, training error"),
        ([row.confidence for row in rows], "^:", GREEN, "B, VC confidence"),
        ([row.bound for row in rows], "o-", BLUE, "A + B"),
    ):
        ax.plot(places, values, style, color=colour, label=label)
    if math.isfinite(table.best.bound):
        least = f"minimum, {table.best.bound:.3g}{' (vacuous)' * table.vacuous}"
        ax.plot(rows.index(table.best), table.best.bound, "*", color="black", ms=16, label=least)
    shown = places[:: 1 if named else -(-len(rows) // 10)]
    inches = ax.get_window_extent().width / figure_of(ax).dpi
    room = min(24, int(11 * inches / len(shown)))
    labels = []
    for row in (rows[place] for place in shown):
        vc = f"{'≤ ' * (not row.vc_is_exact)}{row.vc}{' (B = ∞)' * math.isinf(row.confidence)}"
        name = textwrap.fill(printable(row.name), max(room, 6), max_lines=4, placeholder="…")
        labels.append(f"{name}\nVC {vc}" if named else vc)
    ax.set_xticks(shown, labels, size=9, parse_math=False)
    ax.set(xlim=(-0.5, len(rows) - 0.5), xlabel="" if named else "VC dimension", ylabel="error")
    ax.set_ylim(bottom=0)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    return figure_of(ax)
