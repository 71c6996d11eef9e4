"""Reading a class's answers: a row for each student and a column for each exercise."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from logiclearn.data.files import Source, decode, is_workbook, read_bytes
from logiclearn.data.records import (
    filled,
    lines_of,
    nonblank,
    sample_lines,
    separator_of,
    text_records,
    workbook_records,
)
from logiclearn.errors import DataError, listing, quote

_TITLE_LINES = 20
# Forms put the question after its id, and exports guard cells that look like formulas.
_ID_IN_HEADING = re.compile(r"\[([^\]]+)\]|^([^\s:.)]+)[:.)](?:\s|$)")
_GUARD = re.compile(r"^'(?=\s*[-+=@])")


@dataclass(frozen=True)
class Submission:
    """`answers` is None where the row's cells cannot be matched with the columns."""

    student: str
    line: int
    answers: dict[str, str] | None


def _exercise_of(heading: str, ids: dict[str, str]) -> str | None:
    text = heading.strip().strip('"').casefold()
    inner = [(first or second).strip() for first, second in _ID_IN_HEADING.findall(text)]
    return next((ids[name] for name in (text, *inner) if name in ids), None)


def _text_rows(text: str, ids: dict[str, str]) -> Iterator[tuple[int, list[str]]]:
    def matches(separator: str) -> int:
        split = (line.split(separator) for line in sample_lines(text)[:_TITLE_LINES])
        return max(
            (sum(bool(_exercise_of(c, ids)) for c in cells[1:]) for cells in split), default=0
        )

    # Answers are full of commas, bars and semicolons, so only the header can tell.
    separator = max(",;\t", key=matches)
    lines, start = list(lines_of(text)), 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:  # a stray quote must not swallow the students after it
            cells, used = lines[start].rstrip("\r\n").split(separator), 1
        if filled(cells):
            yield start + 1, cells
        start += used


def read_submissions(
    source: Source, exercise_ids: Sequence[str]
) -> tuple[list[Submission], list[str]]:
    """The rows, and what a teacher should know about the file."""
    data, ids = read_bytes(source), {name.casefold(): name for name in exercise_ids}
    rows = nonblank(workbook_records(data)) if is_workbook(data) else _text_rows(decode(data), ids)
    for _, header in islice(rows, _TITLE_LINES):
        columns = [_exercise_of(heading, ids) for heading in header[1:]]
        if any(columns):
            break
    else:
        raise DataError(
            f"no column is named after an exercise: the ids are {listing(exercise_ids)}"
        )
    for name, count in Counter(filter(None, columns)).items():
        if count > 1:
            raise DataError(f"{count} columns are named after exercise {quote(name)}")
    problems = [
        f"no column for exercise {quote(name)}" for name in exercise_ids if name not in columns
    ]
    unknown = [
        heading for heading, name in zip(header[1:], columns) if not name and heading.strip()
    ]
    problems += [f"unknown column {quote(heading)}" for heading in unknown]
    submissions = []
    seen: dict[str, int] = {}
    for line, cells in rows:
        student, *given = (_GUARD.sub("", cell) for cell in cells)
        student = student.strip()
        answers: dict[str, str] | None = {name: cell for name, cell in zip(columns, given) if name}
        if filled(cells[len(header) :]):
            problems.append(f"line {line} has more cells than the header, so it is not marked")
            answers = None
        if not student:
            problems.append(f"line {line} names no student")
        elif (first := seen.setdefault(student.casefold(), line)) != line:
            problems.append(f"repeated student {quote(student)} on lines {first} and {line}")
        submissions.append(Submission(student, line, answers))
    return submissions, problems


def read_students(source: Source) -> list[str]:
    """The first cell of each row, without repeats, under any heading such as 'student' or 'id'."""
    data = read_bytes(source)
    if is_workbook(data):
        names = [cells[0] for _, cells in nonblank(workbook_records(data))]
    else:
        text = decode(data)
        names = [
            cells[0]
            for _, cells in nonblank(text_records(text, separator_of(text).strip(" ") or ","))
        ]
    names = [name.strip() for name in names if name.strip()]
    if names and re.fullmatch(r"(?i)(student|user)?[ _]?(id|name|number|email)?s?", names[0]):
        del names[0]
    if not names:
        raise DataError("the file names no students")
    return list({name.casefold(): name for name in names}.values())
