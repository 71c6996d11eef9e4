"""One value as text or as plain data. A value may offer `to_latex()` and `to_json()`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from logiclearn.errors import LimitError
from logiclearn.rationals import digits
from logiclearn.report.blocks import Block, Fact, Table

MAX_CELLS = 2_000_000
_ITEMS_SHOWN = 40


def text_of(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return digits(value)
        case float():
            return "∞" if math.isinf(value) else f"{value:.4g}"
        case Fraction() if value.denominator > 1:
            return f"{digits(value.numerator)}/{digits(value.denominator)}"
        case list():
            more = len(value) - _ITEMS_SHOWN
            shown = ", ".join(map(text_of, value[:_ITEMS_SHOWN])) or "none"
            return f"{shown} and {more:,} more" if more > 0 else shown
    return str(value)


def data_of(value: object) -> Any:
    """Strict JSON data: infinity is "inf", and a fraction is a string such as "1/4"."""
    if hasattr(value, "to_json"):
        return data_of(value.to_json())
    match value:
        case None | bool() | int():
            return value
        case float():
            return value if math.isfinite(value) else str(value)
        case Fraction():
            return value.numerator if value.denominator == 1 else text_of(value)
        case Mapping():
            return {str(key): data_of(item) for key, item in value.items()}
        case list() | tuple():
            return [data_of(item) for item in value]
    return str(value)


def first_rows(table: Table, most: int | None) -> tuple[list[Any], int]:
    """The rows to show, and how many are left out."""
    count = table.total if most is None else min(most, table.total)
    if count * len(table.headings) > MAX_CELLS:
        raise LimitError(
            f"a table of {digits(count)} rows is too large to print: the limit is {MAX_CELLS:,} "
            "cells, so ask for its first rows (rows=, --rows)"
        )
    rows = list(islice(table.rows, count))
    return rows, table.total - len(rows)


def as_dict(blocks: Iterable[Block], most: int | None) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for block in blocks:
        if isinstance(block, Fact):
            data[block.key] = data_of(block.value)
        elif isinstance(block, Table):
            rows, omitted = first_rows(block, most)
            if block.fields:
                rows = [dict(zip(block.fields, row)) for row in rows]
            elif len(block.headings) == 1:
                rows = [row[0] for row in rows]
            data[block.key] = data_of(rows)
            if omitted:
                data[f"{block.key}_omitted"] = omitted
    return data
