"""The commands on hypothesis spaces: shatter, vc and growth."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

import logiclearn as ll
from logiclearn.cli.command import Command, Outcome, add_space, count, declared_space, source

if TYPE_CHECKING:
    from logiclearn.report.blocks import Block

NAMES = (
    "conjunctions:M[:K], monotone:M[:K], disjunctions:M, kcnf:M:K, parities:M, decision-lists:M, "
    "all-concepts:M, thresholds:M, hyperplanes:D, discs[:inside|either], rays, intervals[:K], "
    "rectangles, or finite:FILE (a 0/1 matrix, or one formula a line)"
)


def named_space(name: str, attributes: ll.InstanceSpace | None) -> ll.HypothesisSpace:
    from logiclearn.capacity.naming import space_named

    if not name.lower().startswith("finite:"):
        return space_named(name, attributes)
    from logiclearn.data.points import read_concepts

    concepts: list[Any] = read_concepts(source(name.partition(":")[2]))
    is_matrix = bool(concepts) and isinstance(concepts[0], list)
    return ll.Finite.from_matrix(concepts) if is_matrix else ll.Finite(concepts, attributes)


def _add_hypotheses(parser: ArgumentParser) -> None:
    parser.add_argument("hypotheses", help=NAMES)
    parser.add_argument("--search", action="store_true", help="use no theorem or closed form")
    add_space(parser)


def _shatter_arguments(parser: ArgumentParser) -> None:
    _add_hypotheses(parser)
    add = parser.add_argument
    add("points", nargs="*", help="bit strings or coordinates, such as 101 or 0.5,2")
    add("--file", help="read the points from a file, one a row")
    question = parser.add_mutually_exclusive_group().add_argument
    question("--labels", help="find a hypothesis for one labelling, such as '+ - +'")
    question("--dichotomies", action="store_true", help="list the labellings that H gives")
    question("--count", action="store_true", help="only count those labellings")
    question("--size", type=count, metavar="K", help="count the shattered K-subsets of X")
    add("--list", action="store_true", help="with --size, list the sets too")


def _shatter(args: Namespace) -> Outcome:
    from logiclearn.capacity.protocol import Labelling
    from logiclearn.capacity.shattering import obstacle
    from logiclearn.data.points import read_points
    from logiclearn.report.blocks import Fact

    space = named_space(args.hypotheses, declared_space(args))
    file = "-" if args.points == ["-"] else args.file
    points = read_points(source(file), getattr(space, "dimension", 0)) if file else args.points
    if (args.size is None) != bool(points) or (args.file and args.points):
        raise ll.DataError("give points, or --file, or --size: just one of them")
    if args.size is not None:
        return _shattered_sets(space, args)
    if not file and len(points) == 1 and space.instances is None and hasattr(space, "dimension"):
        points = _points_in(args.points[0], space)
    if args.count:
        total = ll.count_dichotomies(space, points, budget=args.budget)
        return Outcome([Fact("count", total, f"dichotomies by {space}")])
    if args.dichotomies:
        return Outcome.of(ll.dichotomies(space, points, budget=args.budget))
    if args.labels is None:
        return Outcome.of(ll.shatters(space, points, budget=args.budget))
    labelling = Labelling.read(args.labels, len(points))
    hypothesis = space.fit(points, labelling)
    if hypothesis is not None:
        return Outcome([Fact("hypothesis", hypothesis, "hypothesis")])
    reason = obstacle(space, space.points(points), labelling)
    return Outcome([Fact("hypothesis", None), Fact("reason", reason, "no hypothesis")])


def _points_in(argument: str, space: Any) -> list[Any]:
    """One argument may be a point, as 1,2 is in the plane, or a list, as it is on a line."""
    from logiclearn.exercises.lists import read_points

    is_one = space.dimension > 1 and len(re.findall("[,;]", argument)) < space.dimension
    return [argument] if is_one else read_points(argument, space, space.dimension)


def _shattered_sets(space: ll.HypothesisSpace, args: Namespace) -> Outcome:
    from logiclearn.report.blocks import Fact, Table

    total = ll.count_shattered(space, args.size, search=args.search, budget=args.budget)
    searched = args.search or space.shattered_count_formula(args.size, args.budget) is None
    blocks: list[Block] = [
        Fact("count", total, f"sets of {args.size} shattered by {space}"),
        Fact("method", "exhaustive search" if searched else "closed form", "method"),
    ]
    if args.list:
        sets = ([list(one)] for one in ll.shattered_sets(space, args.size, budget=args.budget))
        blocks.append(Table("sets", ["shattered set"], sets, total))
    return Outcome(blocks)


def _vc_arguments(parser: ArgumentParser) -> None:
    _add_hypotheses(parser)
    parser.add_argument("--members", action="store_true", help="also count the members of H")


def _vc(args: Namespace) -> Outcome:
    from logiclearn.report.blocks import Fact

    space = named_space(args.hypotheses, declared_space(args))
    size = [Fact("size", space.count_members(args.budget), "|H|")] if args.members else []
    return Outcome.of(ll.vc_dimension(space, search=args.search, budget=args.budget), *size)


def _growth_arguments(parser: ArgumentParser) -> None:
    _add_hypotheses(parser)
    parser.add_argument("n", type=count, nargs="?", default=8, help="the most points (default 8)")


def _growth(args: Namespace) -> Outcome:
    space = named_space(args.hypotheses, declared_space(args))
    return Outcome.of(ll.growth_table(space, args.n, search=args.search, budget=args.budget))


COMMANDS = [
    Command(
        "shatter",
        "say whether points are shattered, and list dichotomies or shattered sets",
        "hyperplanes:2 0,0 0,1 1,0 1,1\nmonotone:3 011 101 110\nconjunctions:4 --size 3",
        _shatter_arguments,
        _shatter,
        plots=True,
    ),
    Command(
        "vc",
        "find a VC dimension, with a shattered set",
        "conjunctions:5",
        _vc_arguments,
        _vc,
        plots=True,
    ),
    Command(
        "growth",
        "print the growth function beside Sauer's bound",
        "intervals:2 8",
        _growth_arguments,
        _growth,
        plots=True,
    ),
]
