"""Which picture a result gets."""

from __future__ import annotations

import io
import warnings
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from logiclearn.capacity.dimension import VCDimension
from logiclearn.capacity.growth import GrowthTable
from logiclearn.capacity.shattering import Dichotomies, Shattering
from logiclearn.errors import DataError, LogicLearnError
from logiclearn.learning.find_s import FindS
from logiclearn.learning.selection import SRM
from logiclearn.learning.version_space import VersionSpace
from logiclearn.logic.hasse import Order, order_of
from logiclearn.logic.order import Comparison

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")


def plot(result: Any, ax: Axes | None = None, *, path: bool = False) -> Figure:
    """Draw a result, on `ax` or on a new figure, and return the figure.

    Formulas in a list, a comparison, Find-S and a version space (with Find-S's `path` on request)
    give a Hasse diagram. Shattering, dichotomies and a VC dimension give a panel for each
    labelling. A growth table and SRM give their curves.
    """
    if find_spec("matplotlib") is None:
        raise LogicLearnError(
            'plots need matplotlib: run pip install ".[plot]" in the logiclearn folder, '
            "or pip install matplotlib"
        )
    from logiclearn.plots import curves, lattice, panels

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        match result:
            case list() | tuple():
                return lattice.draw_order(order_of(result), ax)
            case Comparison():
                return lattice.draw_order(order_of([result.first, result.second]), ax)
            case Order():
                return lattice.draw_order(result, ax)
            case FindS():
                return lattice.draw_find_s(result, ax)
            case VersionSpace():
                return lattice.draw_version_space(result, path, ax)
            case Shattering() | Dichotomies():
                return panels.draw_labellings(result.space, result.points, ax)
            case VCDimension():
                return panels.draw_labellings(result.space, result.witness, ax)
            case GrowthTable():
                return curves.draw_growth(result, ax)
            case SRM():
                return curves.draw_srm(result, ax)
    raise DataError(
        "there is no picture of this result: plot formulas in a list, Find-S, a version space, "
        "shattering, dichotomies, a VC dimension, a growth table or SRM"
    )


def picture_file(result: Any, ending: str, path: bool = False) -> bytes:
    if ending not in FORMATS:
        raise DataError(f"a picture's file name ends in .{', .'.join(FORMATS)}")
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        plot(result, path=path).savefig(file, format=ending, dpi=130)
    return file.getvalue()
