"""The commands on sheets: check, grade, solve, generate, serve and worksheet."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import logiclearn as ll
from logiclearn.cli.command import Command, Outcome, source, text

if TYPE_CHECKING:
    from logiclearn.exercises.sheet import Sheet

MAX_REQUEST_BYTES = 1 << 24
_STYLES = {".txt": "text", ".md": "markdown", ".tex": "latex"}


def _add_sheet(parser: ArgumentParser, seeded: bool = True) -> None:
    parser.add_argument("sheet", help="a TOML file of exercises")
    if seeded:
        parser.add_argument("--seed", help="use the variant for this seed, such as a student id")


def _add_exam(parser: ArgumentParser) -> None:
    parser.add_argument("--exam", action="store_true", help="give the status alone")


def _sheet(args: Namespace) -> Sheet:
    from logiclearn.exercises.variants import vary_sheet

    sheet = ll.load_sheet(source(args.sheet))
    return sheet if args.seed is None else vary_sheet(sheet, args.seed)


def _check_arguments(parser: ArgumentParser) -> None:
    _add_sheet(parser)
    parser.add_argument("id", help="the exercise")
    parser.add_argument("answer", help="or - for standard input")
    _add_exam(parser)


def _check(args: Namespace) -> Outcome:
    feedback = _sheet(args)[args.id].check(text(args.answer), args.exam)
    status = {"correct": 0, "unreadable": 2}.get(feedback.status, 1)
    return Outcome(list(feedback.describe()), status=status)


def _grade_arguments(parser: ArgumentParser) -> None:
    _add_sheet(parser, seeded=False)
    add = parser.add_argument
    add("answers", help="CSV or xlsx: a row for each student, a column for each exercise id")
    add("-o", "--output", metavar="FILE", help="write marks and feedback here, as .csv or .json")
    add("--variants", action="store_true", help="mark each student on the variant for their id")
    _add_exam(parser)


def _grade(args: Namespace) -> Outcome | None:
    import csv
    import json

    from logiclearn.cli.output import write_output
    from logiclearn.data.files import MAX_FILE_BYTES

    suffix = Path(args.output or "").suffix.lower()
    if suffix not in ("", ".csv", ".json"):
        raise ll.DataError("marks are written as .csv or .json")
    csv.field_size_limit(MAX_FILE_BYTES)  # an overlong answer is one mark, not a broken file
    sheet = ll.load_sheet(source(args.sheet))
    grades = ll.grade(sheet, source(args.answers), exam=args.exam, variants=args.variants)
    to_file = args.output not in (None, "-")
    if suffix == ".json" or (args.json and suffix != ".csv"):
        data = {**grades.to_dict(), "students": grades.student_data()}
        content = json.dumps(data, ensure_ascii=False) + "\n"
    else:
        content = "\ufeff" * to_file + grades.to_csv()  # Excel needs the mark to read UTF-8
    write_output(args.output, content, args.sheet, args.answers)
    if to_file:
        return Outcome(list(grades.describe()))
    if not args.json:
        print(grades, file=sys.stderr)
    return None


def _solve_arguments(parser: ArgumentParser) -> None:
    _add_sheet(parser)
    add = parser.add_argument
    add("--no-solutions", dest="solutions", action="store_false", help="the questions alone")
    add("--format", choices=list(_STYLES.values()), help="default: by the output's ending, or text")
    add("-o", "--output", metavar="FILE")


def _solve(args: Namespace) -> None:
    import json

    from logiclearn.cli.output import write_output

    sheet = _sheet(args)
    if args.json:
        content = json.dumps(sheet.handout_data(args.solutions), ensure_ascii=False)
    else:
        style = args.format or _STYLES.get(Path(args.output or "").suffix.lower(), "text")
        content = sheet.handout(style, args.solutions, args.rows)
    write_output(args.output, content + "\n", args.sheet)


def _generate_arguments(parser: ArgumentParser) -> None:
    _add_sheet(parser, seeded=False)
    seeds = parser.add_mutually_exclusive_group(required=True).add_argument
    seeds("--seed", help="write one variant, for this seed")
    seeds("--students", metavar="FILE", help="write one for each line's first cell, into a folder")
    parser.add_argument("-o", "--output", metavar="PATH")


def _generate(args: Namespace) -> None:
    import json
    from urllib.parse import quote

    import tomli_w

    from logiclearn.cli.output import write_output
    from logiclearn.exercises.submissions import read_students
    from logiclearn.exercises.variants import vary_sheet

    sheet = ll.load_sheet(source(args.sheet))
    paths = {args.seed: args.output}
    if args.students:
        if not args.output:
            raise ll.DataError("--students needs a folder to write to: -o FOLDER")
        ending = ".json" if args.json else ".toml"
        students = read_students(source(args.students))
        paths = {name: Path(args.output, quote(name, safe="@") + ending) for name in students}
    for seed, path in paths.items():
        values = vary_sheet(sheet, seed).values()
        write_output(
            path, json.dumps(values) + "\n" if args.json else tomli_w.dumps(values), args.sheet
        )


def _serve_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sheet", nargs="?", help="lets requests name its exercises by id")
    _add_exam(parser)


def _serve(args: Namespace) -> None:
    from logiclearn.exercises.service import Service

    service = Service(ll.load_sheet(args.sheet) if args.sheet else None, args.exam)
    while line := sys.stdin.buffer.readline(MAX_REQUEST_BYTES):
        if len(line) == MAX_REQUEST_BYTES and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = sys.stdin.buffer.readline(MAX_REQUEST_BYTES)
            reason = f"a request may have at most {MAX_REQUEST_BYTES:,} bytes"
            print(f'{{"id": null, "error": "{reason}"}}', flush=True)
        elif line.strip():
            print(service.reply(line), flush=True)


def _worksheet_arguments(parser: ArgumentParser) -> None:
    _add_sheet(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FOLDER", required=True)
    add("--pyodide", metavar="FOLDER", help="a local Pyodide, to make the site self-contained")
    add("--parent-origin", metavar="ORIGIN", help="post the score to an embedding page there")


def _worksheet(args: Namespace) -> Outcome:
    from logiclearn.cli.output import write_output
    from logiclearn.report.blocks import Fact
    from logiclearn.worksheet.builder import site_files

    files = site_files(_sheet(args), args.pyodide and Path(args.pyodide), args.parent_origin)
    for name, content in files.items():
        write_output(Path(args.output, name), content, args.sheet)
    serve = f"python -m http.server --bind 127.0.0.1 --directory {args.output}"
    return Outcome([Fact("site", args.output, "written to"), Fact("serve", serve, "to try it")])


COMMANDS = [
    Command(
        "check",
        "check one answer to an exercise",
        "examples/sheet.toml write 'l3 ∧ l1'",
        _check_arguments,
        _check,
    ),
    Command(
        "grade",
        "mark a class's answers, and sum up its mistakes",
        "examples/sheet.toml examples/answers.csv -o marks.csv",
        _grade_arguments,
        _grade,
    ),
    Command(
        "solve",
        "write a sheet out, with or without worked solutions",
        "examples/sheet.toml -o solutions.tex",
        _solve_arguments,
        _solve,
    ),
    Command(
        "generate",
        "write seeded variants of a sheet",
        "examples/sheet.toml --seed s1024 -o s1024.toml",
        _generate_arguments,
        _generate,
    ),
    Command(
        "serve",
        "check answers given as JSON lines on standard input",
        "examples/sheet.toml < requests.jsonl",
        _serve_arguments,
        _serve,
        prints_result=False,
    ),
    Command(
        "worksheet",
        "write a static site that checks answers in the browser",
        "examples/sheet.toml -o site",
        _worksheet_arguments,
        _worksheet,
    ),
]
