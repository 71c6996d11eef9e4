import csv
import io
import json
import os
import subprocess
import sys

import pytest

import logiclearn as ll
from logiclearn.cli.main import main
from logiclearn.exercises.service import Service
from logiclearn.exercises.variants import vary_sheet
from tests.reference import EXAMPLES
from tests.test_checking import SHEET
from tests.test_reading import workbook

SHEET_PATH = str(EXAMPLES / "sheet.toml")
ROWS = [["Student", "write", "Count"], ["s1", "l1 & l3", "160"], ["s2", "l1 | l3; x, y", "560"]]


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode()


def totals(data, **options):
    grades = ll.grade(SHEET, io.BytesIO(data), **options)
    return [(one["student"], one["total"]) for one in grades.student_data()]


@pytest.mark.parametrize(
    "data",
    [
        as_csv(ROWS),
        as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t").decode().encode("utf-16"),
        as_csv([["Quiz 1"], [], *ROWS, ["", "", ""]]),
        as_csv([["Student", "write: Write it", "How many? [count]"], *ROWS[1:]]),
        workbook([ROWS[0], ["s1", "l1 & l3", 160.0], ROWS[2]]),
    ],
)
def test_exports_give_the_same_marks(data):
    assert totals(data) == [("s1", 2), ("s2", 0)]


def test_one_bad_row_touches_no_other():
    data = b'id,write,count\ns1,"l1,160\ns2,l1&l3,160\ns3,<1,?,1>,160\ns4,l1\x00,160\ns5,l1&l3\n'
    assert totals(data) == [("s1", 1), ("s2", 2), ("s3", 0), ("s4", 1), ("s5", 1)]


def test_problems_and_commonest_mistakes():
    grades = ll.grade(SHEET, io.StringIO("id,write,wrte\na,l1,\nA,l3,\n"))
    for words in ("no column for exercise 'eval'", "unknown column 'wrte'", "repeated student 'A'"):
        assert words in str(grades)
    commonest = {"exercise": "write", "mistake": "too general", "students": 2}
    assert grades.to_dict()["mistakes"][0] == commonest


def test_each_student_on_their_own_variant():
    rows = [[s, *(e.question.solution() for e in vary_sheet(SHEET, s))] for s in ("a", "b")]
    data = as_csv([["id", *(exercise.id for exercise in SHEET)], *rows])
    assert totals(data, variants=True) == [("a", 20), ("b", 20)]
    assert all(total < 20 for _, total in totals(data))


def test_student_text_never_becomes_a_formula(tmp_path):
    answers, marks = tmp_path / "answers.csv", tmp_path / "marks.csv"
    rows = [[name, "=1+1", "l1," * 100_000] for name in ("=A1", "+1", "-1", "@x", " =2")]
    answers.write_bytes(as_csv([["id", "count", "write"], *rows]))
    assert main(["grade", SHEET_PATH, str(answers), "-o", str(marks)]) == 0
    table = list(csv.reader(io.StringIO(marks.read_text(encoding="utf-8-sig"))))
    assert len(table) == 6
    assert not any(cell.strip().startswith(tuple("=+-@")) for row in table for cell in row)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    marks = tmp_path / "marks.json"
    marks.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert main(["grade", SHEET_PATH, str(EXAMPLES / "answers.csv"), "-o", str(marks)]) == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_answers_are_never_overwritten(tmp_path):
    answers = tmp_path / "answers.csv"
    answers.write_bytes(as_csv(ROWS))
    assert main(["grade", SHEET_PATH, str(answers), "-o", str(answers)]) == 2
    assert answers.read_bytes() == as_csv(ROWS)


def test_serve_survives_any_line():
    good = json.dumps({"id": 7, "exercise": dict(SHEET["write"]), "answer": "l1"}).encode()
    bad = [
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b"9" * 5000,
        b'{"id": 1e999}',
        b"x" * 2**25,
    ]
    bad.append(b'{"id": 1, "exercise": {"kind": "nope"}, "answer": ""}')
    done = subprocess.run(
        [sys.executable, "-m", "logiclearn", "serve"],
        input=b"\n".join([*bad, good]),
        capture_output=True,
    )
    *errors, reply = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (0, b"")
    assert [set(error) for error in errors] == [{"id", "error"}] * len(bad)
    assert (reply["id"], reply["status"], reply["witness"]) == (7, "incorrect", "100")


def test_a_request_cannot_read_a_file(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    exercise = {"kind": "find-s", "data": "lecture.txt"}
    assert ll.check(exercise, "~l5")
    reply = json.loads(Service().reply(json.dumps({"exercise": exercise, "answer": "~l5"})))
    assert "beside a sheet" in reply["error"]
