"""Parsing the command line, printing the result, and the exit status."""

from __future__ import annotations

import io
import os
import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence

from logiclearn.cli import capacity, exercises, formulas, generalisation, learning
from logiclearn.cli.command import Command, Outcome, count
from logiclearn.errors import LimitError, LogicLearnError

COMMANDS = {
    command.name: command
    for module in (learning, formulas, capacity, generalisation, exercises)
    for command in module.COMMANDS
}
ROWS_PRINTED = 64
ROWS_IN_JSON = 10_000
# Negative numbers and labellings such as -++ are arguments, not options.
_DASHED_ARGUMENT = re.compile(r"-[0-9.].*|(?!--$)-[-+]+")


def _overview() -> ArgumentParser:
    parser = ArgumentParser(
        prog="logiclearn",
        description="Exact symbolic logic for concept learning.",
        epilog="example:\n  logiclearn find-s examples/lecture.txt\n\n"
        "Each command has its own --help. - is standard input.\n"
        "Exit status: 0 done, 1 a checked answer is wrong, 2 bad input or a limit.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS.values():
        commands.add_parser(command.name, help=command.summary)
    return parser


def _parser(command: Command) -> ArgumentParser:
    examples = "".join(f"\n  logiclearn {command.name} {e}" for e in command.example.split("\n"))
    parser = ArgumentParser(
        prog=f"logiclearn {command.name}",
        description=command.summary,
        epilog=f"example:{examples}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.set_defaults(
        json=False, plot=None, budget=None, rows=None, whole_tables=False, path=False
    )
    command.add_arguments(parser)
    if command.prints_result:
        add = parser.add_argument_group("output").add_argument
        add("--json", action="store_true", help="print the result as JSON")
        add("--rows", type=count, metavar="N", help="print this many rows of each table")
        if command.plots:
            add("--plot", metavar="FILE", help="also draw the result, as PNG, SVG or PDF")
    if command.prints_result and command not in exercises.COMMANDS:
        parser.add_argument("--budget", type=count, metavar="STEPS", help="default 100000000")
    return parser


def _print(outcome: Outcome, args: Namespace) -> None:
    from logiclearn.report.result import Report

    report, rows = Report(outcome.blocks), args.rows
    if rows is None and not args.whole_tables:
        rows = ROWS_IN_JSON if args.json else ROWS_PRINTED
    if args.json:
        import json

        data = report.to_dict(rows)
        sys.set_int_max_str_digits(0)
        print(json.dumps(data, ensure_ascii=False, allow_nan=False))
    else:
        print(report.render("text", rows))


def _run(command: Command, args: Namespace) -> int:
    from logiclearn.cli.progress import watched_budget

    with watched_budget(args.budget) as args.budget:
        outcome = command.run(args)
        if outcome is None:
            return 0
        if args.plot:
            from logiclearn.cli.output import write_output
            from logiclearn.plots.drawing import picture_file

            ending = args.plot.rpartition(".")[2].lower()
            write_output(args.plot, picture_file(outcome.picture, ending, args.path))
        _print(outcome, args)
    sys.stdout.flush()
    return outcome.status


def _fail(message: str, status: int = 2) -> int:
    from logiclearn.report.escaping import printable

    print(f"logiclearn: {printable(message)}", file=sys.stderr)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    name, *rest = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    if name not in COMMANDS:
        _overview().parse_args([name])
    command = COMMANDS[name]
    arguments = [" " + word if _DASHED_ARGUMENT.fullmatch(word) else word for word in rest]
    args = _parser(command).parse_intermixed_args(arguments)
    try:
        return _run(command, args)
    except LimitError as error:
        return _fail(f"{error}{' (--budget raises it)' if 'work budget' in str(error) else ''}")
    except LogicLearnError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail(f"interrupted{getattr(args.budget, 'proved', str)()}", 130)
    except BrokenPipeError:
        # The reader has what it wanted. Python would report the failed flush on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
