"""Splitting a file into records of cells, each with its line number."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

from logiclearn.data.bulk import CodedCells, split_regular
from logiclearn.data.files import cell_text, workbook_rows
from logiclearn.errors import DataError

_CHUNK_CHARACTERS = 1 << 17
_CHUNK_RECORDS = 512
_SAMPLE_LINES = 60
_LINE_END = re.compile(r"\r\n|\r|\n")


class Records(NamedTuple):
    """Some consecutive records, and the line on which each starts."""

    lines: Sequence[int]
    cells: list[list[str]] | CodedCells


def _pieces(text: str, start: int = 0) -> Iterator[str]:
    while start < len(text):
        end = _LINE_END.search(text, start + _CHUNK_CHARACTERS)
        stop = end.end() if end else len(text)
        yield text[start:stop]
        start = stop


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """Lines with their ends, a piece at a time: a whole StringIO takes four bytes a character."""
    return chain.from_iterable(io.StringIO(piece, newline="") for piece in _pieces(text, start))


def sample_lines(text: str) -> list[str]:
    return list(islice(filter(str.strip, lines_of(text)), _SAMPLE_LINES))


def separator_of(text: str) -> str:
    """The separator that splits most of the first lines into equally many cells, else a space."""
    lines = [re.sub(r'"[^"]*"', "", line) for line in sample_lines(text)]
    lines = [line for line in lines if line.strip(" \t\r\n,;|")] or lines

    def agreement(separator: str) -> int:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return max(counts.values(), default=0)

    # On a tie the first wins: commas beside semicolons are decimal commas.
    best = max("\t;,|", key=agreement)
    if best == "\t" and any("\t\t" in line for line in lines):
        aligned = len({line.count("\t") for line in lines[1:]}) > 1
        if aligned and len({len(line.split()) for line in lines}) == 1:
            return " "
    return best if lines and 2 * sum(best in line for line in lines) >= len(lines) else " "


def text_records(text: str, separator: str) -> Iterator[Records]:
    start = done = 0
    for piece in _pieces(text):
        coded = split_regular(piece, separator) if start and separator != " " else None
        if coded:
            yield Records(range(done + 1, done + 1 + len(coded.ids)), coded)
            done += len(coded.ids)
        elif piece.count('"') % 2:  # a quoted cell may go on in the next piece
            yield from _parsed(lines_of(text, start), separator, done)
            return
        else:
            done = yield from _parsed(lines_of(piece), separator, done)
        start += len(piece)


def _parsed(lines: Iterator[str], separator: str, done: int) -> Generator[Records, None, int]:
    """The records of lines that follow `done` others. Returns the number of the last line."""
    if separator == " ":
        lines = (line.strip().replace("\t", " ").replace("\xa0", " ") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    while True:
        first = done + reader.line_num + 1
        try:
            cells = list(islice(reader, _CHUNK_RECORDS))
        except csv.Error as error:
            raise DataError(
                f"line {done + reader.line_num}: {error}; check the quotes up to this line"
            ) from None
        if not cells:
            return first - 1
        if first + len(cells) == done + reader.line_num + 1:
            yield Records(range(first, first + len(cells)), cells)
        else:
            spans = (1 + len(_LINE_END.findall(" ".join(record))) for record in cells[:-1])
            yield Records(list(accumulate(spans, initial=first)), cells)


def workbook_records(data: bytes) -> Iterator[Records]:
    rows = [[cell_text(cell) for cell in row] for row in workbook_rows(data)]
    yield Records(range(1, len(rows) + 1), rows)


def filled(record: Iterable[str]) -> int:
    return sum(1 for cell in record if cell.strip())


def nonblank(records: Iterable[Records]) -> Iterator[tuple[int, list[str]]]:
    return (pair for chunk in records for pair in zip(*chunk) if filled(pair[1]))
