"""Weka's ARFF files, with nominal attributes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from logiclearn.data.grid import Grid, grid_of
from logiclearn.data.records import Records, lines_of
from logiclearn.errors import DataError, quote

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I)
_CELL = re.compile(rf"\s*({_QUOTED}|[^,\t%]*)\s*?(,|\t|%.*|$)")
_START = re.compile(r"(\s*+%[^\r\n]*+)*+\s*+@(relation|attribute)\b", re.I)


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def _unquoted(text: str) -> str:
    text = text.strip()
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if re.fullmatch(_QUOTED, text) else text


def _cells(line: str) -> list[str]:
    cells = []
    for match in _CELL.finditer(line):
        cells.append(_unquoted(match[1]))
        if match[2] not in (",", "\t"):
            break
    return cells


def read_arff(text: str) -> tuple[dict[str, list[str] | None], Grid]:
    """Each attribute's declared values (None if it is not nominal), and the data."""
    stripped = enumerate(map(str.strip, lines_of(text)), 1)
    lines = ((number, line) for number, line in stripped if line and line[0] != "%")
    domains: dict[str, list[str] | None] = {}
    for number, line in lines:
        if line.lower().startswith("@data") and domains:
            return domains, grid_of(_records(lines), len(domains))
        if attribute := _ATTRIBUTE.match(line):
            name, values = _unquoted(attribute[1]), re.match(r"\{(.*)\}", attribute[2])
            if name in domains:
                raise DataError(f"line {number}: two attributes are named {quote(name)}")
            domains[name] = _cells(values[1].strip()) if values else None
        elif not line.lower().startswith("@relation"):
            raise DataError(f"line {number}: expected @attribute or @data, found {quote(line)}")
    raise DataError("the ARFF file has no @data line")


def _records(lines: Iterable[tuple[int, str]]) -> Iterator[Records]:
    numbers, cells = [], []
    for number, line in lines:
        if line[0] == "{":
            raise DataError(f"line {number}: sparse ARFF is not read; save the data in full")
        numbers.append(number)
        cells.append(_cells(line) if re.search("['\"%\t]", line) else line.split(","))
        if len(cells) == 512:
            yield Records(numbers, cells)
            numbers, cells = [], []
    yield Records(numbers, cells)
