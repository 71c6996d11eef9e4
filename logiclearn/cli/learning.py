"""The commands that learn from a file: find-s and version-space."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import logiclearn as ll
from logiclearn.cli.command import Command, Outcome, add_reading, examples_from, reading_line

_FILE = "CSV, TSV, text, bit strings, xlsx or ARFF"


def _find_s_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help=_FILE)
    parser.add_argument("--monotone", action="store_true", help="use positive literals only")
    add_reading(parser)


def _find_s(args: Namespace) -> Outcome:
    examples = examples_from(args.file, args)
    return Outcome.of(ll.find_s(examples, args.monotone), reading_line(examples))


def _version_space_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", help=_FILE)
    add("--trace", action="store_true", help="show S and G after each example")
    add("--members", action="store_true", help="list the members")
    add("--contains", metavar="FORMULA", help="say whether this is a member")
    add("--classify", action="append", default=[], metavar="INSTANCE", help="may be repeated")
    add("--query", action="store_true", help="show the instance that best halves the space")
    add("--path", action="store_true", help="with --plot, also draw Find-S's path")
    add_reading(parser)


def _version_space(args: Namespace) -> Outcome:
    from logiclearn.report.blocks import Fact, Table

    examples = examples_from(args.file, args)
    space = ll.version_space(examples, budget=args.budget)
    ballots = {"votes": [space.classify(instance) for instance in args.classify]}
    blocks = [reading_line(examples), *(space.trace.describe() if args.trace else ())]
    blocks += space.describe()
    if args.members:
        blocks.append(Table("members", ["member"], ([h] for h in space), space.size))
    if args.contains:
        blocks.append(Fact("contains", args.contains in space, f"contains {args.contains}"))
    if args.query:
        query = space.best_query()
        ballots["query"] = [query] if query else []
        blocks += [] if query else [Fact("query", [], "best query")]
    for key, votes in ballots.items():
        if votes:
            rows = [[one.instance, one.positive, one.negative, one.label] for one in votes]
            headings = ["best query" if key == "query" else "instance", "+", "-", "class"]
            fields = ["instance", "positive", "negative", "label"]
            blocks.append(Table(key, headings, rows, len(rows), fields))
    return Outcome(blocks, space)


COMMANDS = [
    Command(
        "find-s",
        "run Find-S on a file of examples, step by step",
        "examples/lecture.txt",
        _find_s_arguments,
        _find_s,
        plots=True,
    ),
    Command(
        "version-space",
        "find S and G, count the version space, and classify by its votes",
        "examples/enjoysport.csv --trace --classify 'Sunny,Cold,Normal,Strong,Warm,Same'",
        _version_space_arguments,
        _version_space,
        plots=True,
    ),
]
