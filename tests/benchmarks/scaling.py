"""Every function and command on a course-sized input, and on ten and a hundred times that.

python -m tests.benchmarks.scaling [WORD ...]     (Unix: each job runs in a process of its own)
"""

import gc
import json
import os
import resource
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random

import numpy as np

import logiclearn as ll
from logiclearn.cli.main import main
from tests.benchmarks.inputs import conjunction_text, write_csv
from tests.reference import EXAMPLES, table_rows

rng = Random(1)


def chain(k):
    return " & ".join(f"(l{a} | ~l{b})" for a, b in pairwise(range(1, 10 * k + 1)))


def csv(k):
    write_csv("data.csv", 1000 * k, 8)
    return "data.csv"


def noisy(k):
    return ll.sample("l1 & ~l3", 500 * k, 10, noise=0.1)


def clean(k):
    return ll.sample("l1 & ~l3 & l4", 500 * k, 30)


def points(k, d=2):
    return [tuple(rng.randint(-999, 999) for _ in range(d)) for _ in range(6 * k)]


def labelled(k):
    return ll.Examples(points(k), [rng.random() < 0.5 for _ in range(6 * k)])


def sheet(k):
    text = (EXAMPLES / "sheet.toml").read_text(encoding="utf-8").partition("[[")
    copies = (
        "".join(text[1:]).replace('\nid = "', f'\nid = "{"x" * (n > 0)}{n or ""}') for n in range(k)
    )
    Path("sheet.toml").write_text("\n".join(copies), encoding="utf-8")
    return "sheet.toml"


def answers(k):
    """Spacing makes nearly every answer distinct, so that few are served from memory."""
    given = {}
    for name, answer, *_ in table_rows("sheet-answers.tsv"):
        given.setdefault(name, []).append(answer)
    rows = (
        [
            f"s{n}",
            *(
                " " * rng.randrange(200) + rng.choice(a) + " " * rng.randrange(200)
                for a in given.values()
            ),
        ]
        for n in range(100 * k)
    )
    Path("answers.tsv").write_text(
        "\n".join(map("\t".join, [["id", *given], *rows])), encoding="utf-8"
    )
    return "answers.tsv"


def requests(k):
    request = {"exercise": {"kind": "formula", "space": 8, "target": "l1 & l3"}}
    lines = (json.dumps({**request, "answer": conjunction_text(rng, 8, 4)}) for _ in range(20 * k))
    Path("requests").write_text("\n".join(lines))
    sys.stdin = Path("requests").open()  # noqa: SIM115
    return ["serve"]


def command(*words):
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        if main(list(map(str, words))):
            raise ll.LimitError("refused")


def everything(space):
    return space.general, space.size, space.best_query(), str(space)


# What grows, then each job as a function and how to make its arguments at scale k.
JOBS = {
    "10 clauses": {
        **{
            f.__name__: (f, lambda k: [chain(k)])
            for f in (
                ll.parse,
                ll.show,
                ll.satisfiable,
                ll.count_models,
                ll.to_cnf,
                ll.to_nnf,
                ll.is_cnf,
                ll.is_dnf,
                ll.is_nnf,
            )
        },
        **{
            f.__name__: (f, lambda k: [chain(k), "l1 | ~l9"])
            for f in (ll.more_general, ll.equivalent, ll.compare, ll.true_error)
        },
        "to_dnf": (ll.to_dnf, lambda k: [f"~({chain(k)})"]),
        "evaluate": (ll.evaluate, lambda k: [chain(k), "1" * 10 * k]),
        "check": (
            ll.check,
            lambda k: [
                {"kind": "formula", "space": 10 * k, "target": "l1"},
                chain(k)[:9000].rpartition(" &")[0],
            ],
        ),
        "`compare`": (command, lambda k: ["compare", chain(k), "l1"]),
        "`eval`": (command, lambda k: ["eval", chain(k), "1" * 10 * k]),
    },
    "500 rows": {
        "truth_table": (
            lambda *a: list(ll.truth_table(*a)),
            lambda k: ["l1 xor l2", (500 * k).bit_length()],
        ),
        "`table`": (command, lambda k: ["table", "l1 xor l2", "--space", (500 * k).bit_length()]),
        "sample": (noisy, lambda k: [k]),
        "Examples": (ll.Examples, lambda k: [[f"{x} {'-+'[y]}" for x, y in noisy(k)]]),
        "find_s": (lambda e: ll.find_s(e).trace, lambda k: [clean(k)]),
        "version_space": (lambda e: everything(ll.version_space(e)), lambda k: [clean(k)]),
        "version_space, collapsed": (lambda e: ll.version_space(e).conflict, lambda k: [noisy(k)]),
        "votes": (ll.votes, lambda k: [ll.AllConcepts(10), noisy(k), "1" * 10]),
        "empirical_error": (ll.empirical_error, lambda k: [chain(1), noisy(k)]),
        "validate": (ll.validate, lambda k: [["l1", "l1 xor l2"], noisy(k)]),
        "split": (ll.split, lambda k: [noisy(k)]),
        "least_error": (ll.least_error, lambda k: ["conjunctions", noisy(k)]),
        "overfits": (ll.overfits, lambda k: ["l1", "conjunctions::2", noisy(k), "l1 & ~l3"]),
        "srm": (ll.srm, lambda k: [["conjunctions::1", "conjunctions"], noisy(k)]),
    },
    "1,000 rows": {
        "read_examples": (ll.read_examples, lambda k: [csv(k)]),
        "`find-s`": (command, lambda k: ["find-s", csv(k)]),
        "`version-space`": (command, lambda k: ["version-space", csv(k), "--trace"]),
        "`error`": (command, lambda k: ["error", "c0 = sunny", csv(k)]),
        "`srm`": (command, lambda k: ["srm", "--data", csv(k), "--test", 0.2, "conjunctions"]),
    },
    "6 points": {
        "shatters": (lambda *a: str(ll.shatters(*a)), lambda k: ["hyperplanes:2", points(k)]),
        "count_dichotomies": (ll.count_dichotomies, lambda k: ["hyperplanes:2", points(k)]),
        "dichotomies": (ll.dichotomies, lambda k: ["discs", points(k)]),
        "least_error, lines": (ll.least_error, lambda k: ["hyperplanes:2", labelled(k)]),
        "growth": (ll.growth, lambda k: ["hyperplanes:5", 6 * k]),
        "growth_table": (ll.growth_table, lambda k: ["intervals:2", 6 * k]),
        "sauer_bound": (ll.sauer_bound, lambda k: [6 * k, 3 * k]),
        "plot": (ll.plot, lambda k: [ll.growth_table("rays", 6 * k)]),
        "`shatter`": (command, lambda k: ["shatter", "rectangles", *map(str, points(k))]),
        "`growth`": (command, lambda k: ["growth", "rays", 6 * k]),
    },
    "5 bits": {
        "count_shattered": (ll.count_shattered, lambda k: [ll.Conjunctions(5 * k), 3 * k]),
        "vc_dimension": (lambda h: ll.vc_dimension(h).witness, lambda k: [ll.Conjunctions(5 * k)]),
        "`vc`": (command, lambda k: ["vc", f"conjunctions:{5 * k}"]),
    },
    "20 concepts on 12 points": {
        name: (job, lambda k: [np.random.default_rng(k).random((20 * k, 12)) < 0.5])
        for name, job in (
            ("vc_dimension, matrix", lambda m: ll.vc_dimension(ll.Finite.from_matrix(m))),
            ("shattered_sets", lambda m: list(ll.shattered_sets(ll.Finite.from_matrix(m), 3))),
        )
    },
    "VC 3": {
        "bound": (lambda vc: ll.bound(10**5, vc=vc), lambda k: [3 * k]),
        "vc_confidence": (ll.vc_confidence, lambda k: [10**5, 3 * k]),
        "sample_size": (lambda vc: ll.sample_size(0.1, vc=vc), lambda k: [3 * k]),
        "`bound`": (command, lambda k: ["bound", "--n", 10**5, "--vc", 3 * k]),
    },
    "19 exercises": {
        "load_sheet": (ll.load_sheet, lambda k: [sheet(k)]),
        "`check`": (command, lambda k: ["check", sheet(k), "write", "l1 & l3"]),
        "`solve`": (command, lambda k: ["solve", sheet(k), "--format", "latex"]),
        "`generate`": (command, lambda k: ["generate", sheet(k), "--seed", 1]),
        "`worksheet`": (command, lambda k: ["worksheet", sheet(k), "-o", "site"]),
        "`serve`": (command, requests),
    },
    "100 students": {
        "`grade`": (command, lambda k: ["grade", sheet(1), answers(k), "-o", "marks.csv"]),
    },
}
FLAT = {name: (size, *job) for size, jobs in JOBS.items() for name, job in jobs.items()}


def measure(name, k):
    _, job, arguments = FLAT[name]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        job(*arguments(1))  # imports and the grammar are start-up, which is measured apart
        given = arguments(k)
        gc.collect()  # the first full collection after a fork copies the heap
        start = time.perf_counter()
        try:
            job(*given)
        except ll.LimitError:
            return "refused"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{1000 * (time.perf_counter() - start):,.1f} ms, {peak:.0f} MB"


if __name__ == "__main__":
    print("| job | 1× is | 1× | 10× | 100× |\n|---|---|---|---|---|")
    with get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        for name, (size, *_) in FLAT.items():
            if any(word in name for word in sys.argv[1:] or [""]):
                cells = [pool.apply(measure, (name, k)) for k in (1, 10, 100)]
                print(f"| {' | '.join([name, size, *cells])} |", flush=True)
