"""Marking a class."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from logiclearn.data.files import Source
from logiclearn.exercises.feedback import Feedback, unreadable
from logiclearn.exercises.sheet import Sheet
from logiclearn.exercises.submissions import read_submissions
from logiclearn.exercises.variants import vary_exercise
from logiclearn.report.blocks import Block, Fact, Table, note
from logiclearn.report.escaping import spreadsheet
from logiclearn.report.result import Result

_MISTAKES_LISTED = 15
_MISALIGNED = unreadable("This row has more cells than the header.", "row not marked")


@dataclass(frozen=True, repr=False)
class Grades(Result):
    """Each student's feedback, in the sheet's order. It prints as the class's summary."""

    sheet: Sheet
    students: list[tuple[str, list[Feedback]]]
    problems: list[str]

    def _marks(self) -> Iterator[tuple[str, list[Feedback], list[float], float]]:
        points = [float(exercise.points) for exercise in self.sheet]
        for student, feedbacks in self.students:
            marks = [feedback.score * worth for feedback, worth in zip(feedbacks, points)]
            yield student, feedbacks, [round(mark, 4) for mark in marks], round(sum(marks), 4)

    def describe(self) -> Iterator[Block]:
        totals = [total for *_, total in self._marks()]
        yield Fact("student_count", len(totals), "students")
        yield Fact("mean", sum(totals) / len(totals) if totals else None, "mean mark")
        yield Fact("out_of", float(self.sheet.points), "out of")
        yield Fact("problems", self.problems)
        yield from (note(f"warning: {problem}") for problem in self.problems)
        mistakes = Counter(
            (exercise.id, feedback.mistake)
            for _, feedbacks in self.students
            for exercise, feedback in zip(self.sheet, feedbacks)
            if feedback.mistake
        )
        rows = [[*which, count] for which, count in mistakes.most_common(_MISTAKES_LISTED)]
        headings = ["exercise", "mistake", "students"]
        yield Table("mistakes", headings, rows, len(rows), headings)

    def student_data(self) -> list[dict[str, Any]]:
        """Marks and feedback as plain data."""
        plain: dict[int, dict[str, Any]] = {}  # equal answers share one Feedback

        def entry(feedback: Feedback, mark: float) -> dict[str, Any]:
            if id(feedback) not in plain:
                plain[id(feedback)] = {"mark": mark, **feedback.to_dict()}
            return {**plain[id(feedback)], "mark": mark}

        ids = [exercise.id for exercise in self.sheet]
        return [
            {
                "student": student,
                "total": total,
                "answers": dict(zip(ids, map(entry, feedbacks, marks))),
            }
            for student, feedbacks, marks, total in self._marks()
        ]

    def to_csv(self) -> str:
        """A row for each student: the total, each mark, then each status and message."""
        ids = [exercise.id for exercise in self.sheet]
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        remarks = [f"{name} {part}" for name in ids for part in ("status", "feedback")]
        writer.writerow(map(spreadsheet, ["student", "total", *ids, *remarks]))
        for student, feedbacks, marks, total in self._marks():
            said = [cell for one in feedbacks for cell in (one.status, spreadsheet(one.message))]
            writer.writerow([spreadsheet(student), total, *marks, *said])
        return text.getvalue()


def grade(sheet: Sheet, answers: Source, *, exam: bool = False, variants: bool = False) -> Grades:
    """Mark a file of answers. With `variants`, each student's name seeds their own sheet."""
    submissions, problems = read_submissions(answers, [exercise.id for exercise in sheet])

    @lru_cache(maxsize=1 << 16)
    def mark(number: int, answer: str, seed: str | None) -> Feedback:
        exercise = sheet.exercises[number]
        return (exercise if seed is None else vary_exercise(exercise, seed)).check(answer, exam)

    students = []
    for one in submissions:
        seed = one.student if variants else None
        if one.answers is None:
            feedbacks = [_MISALIGNED] * len(sheet)
        else:
            feedbacks = [mark(n, one.answers.get(e.id, ""), seed) for n, e in enumerate(sheet)]
        students.append((one.student, feedbacks))
    return Grades(sheet, students, problems)
