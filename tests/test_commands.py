import io
import json
import shlex
import shutil
import subprocess
import sys

import pytest

import logiclearn as ll
from logiclearn.cli.main import COMMANDS, main
from tests.reference import EXAMPLES

HELP_EXAMPLES = [
    f"{c.name} {e}" for c in COMMANDS.values() if c.prints_result for e in c.example.split("\n")
]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(shlex.split(line)), *capsys.readouterr()

    return run


@pytest.mark.parametrize("line", HELP_EXAMPLES)
def test_the_examples_in_help_run_and_give_json(run, line):
    assert run(line)[::2] == (0, "")
    status, out, _ = run(f"{line.partition(' -o ')[0] if 'worksheet' not in line else line} --json")
    assert status == 0 and json.loads(out, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    ("line", "stdin", "expected"),
    [
        ("find-s -", "110 +\n100 +\n100 -", {"hypothesis": "l1 ∧ ¬l3", "conflicts": [3]}),
        ("find-s - --monotone", "110\n100", {"hypothesis": "l1"}),
        ("version-space - --closed --contains l1", "10 -", {"size": 6, "contains": False}),
        ("version-space - --space 'a=x,y,z; b=u,v'", "a,b,c\nx,u,yes", {"instances": 6}),
        ("compare l1 l2", "", {"relation": "incomparable", "only_first": "10"}),
        ("compare '<Sunny,?>' '<sunny,Warm>'", "", {"relation": "more general"}),
        ("eval q p=1,q=0", "", {"rows": [{"instance": "p=1,q=0", "value": False}]}),
        ("shatter intervals 1,2,3", "", {"impossible": [True, False, True]}),
        ("shatter intervals 1,2 --count", "", {"count": 4}),
        ("shatter hyperplanes:2 (0,0),(1,1) --count", "", {"count": 4}),
        ("shatter hyperplanes:2 0,1 --count", "", {"count": 2}),
        ("bound --epsilon 0.1 --hypotheses 3^10", "", {"n": 140}),
        ("bound --epsilon 0.1 --hypotheses conjunctions:10", "", {"hypotheses": 59050}),
        ("check examples/sheet.toml 2 no", "", {"status": "correct"}),
        ("eval 'A = x' A=y", "", {"rows": [{"instance": "A=y", "value": False}]}),
        ("table -", "~p", {"rows": [[0, True], [1, False]], "count": 1}),
        ("table 'p -> q' --form cnf", "", {"cnf": "¬p ∨ q", "as_typed": False}),
        ("table l1 --space 20000 --count", "", {"count": 2**19999}),
        ("shatter hyperplanes:2 -1,0 0,0 1,0", "", {"impossible": [True, False, True]}),
        ("shatter hyperplanes:2 --file - --count", "x;y\n0;0\n0,1;0,2\n0,3;0,6", {"count": 6}),
        ("shatter rays 1 2 --labels -+", "", {"hypothesis": "x > 1.5"}),
        ("shatter monotone:2 --size 2 --list", "", {"sets": [["01", "10"]]}),
        ("vc finite:-", "0,0\n0,1\n1,0\n1,1", {"value": 2, "witness": [1, 2]}),
        ("vc finite:- --members", "p\nq\np & q\nq & p", {"value": 1, "size": 3}),
        ("vc finite:-", "0.0e+00,1.0e+00\n1.0e+00,1.0e+00", {"value": 1}),
        ("shatter rectangles --file -", "note;y;x\na;0,500;1,250", {"points": [["5/4", "1/2"]]}),
        ("srm --n 1000 --table -", "Error,VC,Name\n0.1,5,a\n0,50,b", {"best": "a"}),
        ("growth discs 3", "", {"break_point": 2}),
        ("error --least hyperplanes:2 -", "x,y,c\n1,0,+\n2,0,-\n3,0,+", {"count": 1}),
        ("error l1 --target l2 --chances 0.1,1", "", {"true_error": "9/10"}),
        ("error l1 --target l2 --weights -", "10,1\n11,3", {"true_error": "1/4"}),
        ("error 'l1 & l2' - --target l1 --overfits conjunctions", "11 +\n10 -", {"holds": True}),
        ("bound --n 10 --vc 30", "", {"value": "inf", "vacuous": True}),
        ("srm --n 1000 --table -", "name,vc,error\na,5,0.1\nb,50,0", {"best": "a"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_results(run, line, stdin, expected):
    status, out, _ = run(f"{line} --json", stdin)
    result = json.loads(out)
    assert status == 0 and {key: result[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("table 'p &'", "column 4"),
        ("table l1 --space 24", "too large to print"),
        ("eval l1 10 --space 3", "2 bits"),
        ("find-s nowhere.csv", "cannot read"),
        ("vc conjuctions:3", "did you mean 'conjunctions'"),
        ("vc kcnf:3", "kcnf:M:K"),
        ("vc kcnf:5:2 --budget 100", "--budget raises it"),
        ("shatter discs --size 2", "no finite answer"),
        ("bound --n 0 --vc 1", "N must"),
        ("growth rays --plot x.bmp", "png"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(run, line, words):
    status, out, err = run(line)
    assert (status, out) == (2, "") and words in err


def test_exit_status_of_check(run):
    statuses = [run(f"check examples/sheet.toml write '{a}'")[0] for a in ("l1 l3", "l1", "l1 &")]
    assert statuses == [0, 1, 2]


def test_ctrl_c_reports_the_bounds_reached(run, monkeypatch):
    spend = ll.Budget.spend

    def interrupted(budget, steps):
        if budget.lower == 3:
            raise KeyboardInterrupt
        spend(budget, steps)

    monkeypatch.setattr(ll.Budget, "spend", interrupted)
    status, _, err = run("vc kcnf:4:2")
    assert status == 130 and "at least 3 and at most 12" in err


def test_variants_for_a_class(run, tmp_path):
    assert run("generate examples/sheet.toml --students - -o out", "student\ns1\n../s2\n")[0] == 0
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == ["..%2Fs2.toml", "s1.toml"]
    assert run("solve out/s1.toml")[1] == run("solve examples/sheet.toml --seed s1")[1]
    assert "Solution" not in run("solve out/s1.toml --no-solutions --format markdown")[1]


def test_a_worksheet_that_no_browser_could_solve_is_refused(run):
    sheet = """[[exercise]]\nid = "big"\nkind = "count"\nwhat = "models"\nformula = "{}"\n"""
    parity = " xor ".join(f"l{i}" for i in range(1, 41))
    status, _, err = run("worksheet - -o site", sheet.format(parity))
    assert status == 2 and "'big' has a count too large" in err
    assert run("worksheet - -o site --parent-origin '*'", sheet.format("l1"))[0] == 2


def test_student_text_cannot_drive_the_terminal(run):
    for line in ("find-s -", "table -"):
        assert "\x1b" not in "".join(run(line, "a,b\n\x1b[2Jx,yes\n")[1:])


def test_find_s_starts_without_sympy_or_lark():
    code = (
        "import sys; from logiclearn.cli.main import main; main(sys.argv[1:]);"
        "print({'sympy', 'lark'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, "find-s", EXAMPLES / "lecture.txt"]
    assert subprocess.check_output(command, encoding="utf-8").endswith(
        "¬l5\nconsistent: yes\nset()\n"
    )


@pytest.mark.parametrize("points", ['0.5,"1,000"\n2,3', "0,5;1.000\n2;3"])
def test_a_number_that_may_have_a_thousands_separator_is_refused(run, points):
    status, _, error = run("shatter rectangles --file -", points)
    assert status == 2 and "thousands separator" in error
