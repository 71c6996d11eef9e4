import csv
import io

import openpyxl
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logiclearn as ll
from logiclearn.data import records
from logiclearn.data.files import decode

HEADER = ["Size", "Café", "Shape", "Buy"]
ROWS = [
    ["small", "crème", "round", "yes"],
    ["big", "noir", "round", "no"],
    ["small", "noir", "round", "yes"],
    ["small", "noir", "square", "no"],
]


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def read(content, **options):
    return ll.read_examples(
        io.BytesIO(content.encode() if isinstance(content, str) else content), **options
    )


def contents(examples):
    return [[*(str(v).lower() for v in x.row), "yes" if y else "no"] for x, y in examples]


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


SAVINGS = {
    "clean": joined,
    "crlf": lambda rows: joined(rows, end="\r\n"),
    "cr": lambda rows: joined(rows, end="\r"),
    "bom": lambda rows: joined(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: joined(rows, "\t").encode("utf-16"),
    "cp1252": lambda rows: joined(rows, ";").encode("cp1252"),
    "spaces": lambda rows: joined(rows, "   "),
    "padded": lambda rows: joined(rows, " , ", " \n"),
    "quoted": lambda rows: joined([[f'"{c}"' for c in row] for row in rows], ", "),
    "empty rows": lambda rows: joined(rows, end="\n\n,,,\n"),
    "trailing commas": lambda rows: joined(rows, end=",,\n"),
    "title": lambda rows: "Lab 1: shopping\n\n" + joined(rows),
    "padded title": lambda rows: "Lab 1,,,\n,,,\n" + joined(rows),
    "sep line": lambda rows: "sep=;\n" + joined(rows, ";"),
    "case": lambda rows: joined([*rows[:-2], *([c.upper() for c in row] for row in rows[-2:])]),
    "xlsx": workbook,
    "xlsx with margins": lambda rows: workbook([["Lab 1"], [], *([None, *row] for row in rows)]),
}


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_reads_the_same_however_it_is_saved(saving, header):
    examples = read(SAVINGS[saving]([HEADER] * header + ROWS))
    assert contents(examples) == ROWS
    assert examples.space.names == (tuple(HEADER[:3]) if header else ("a1", "a2", "a3"))
    assert [len(attribute.values) for attribute in examples.space.attributes] == [2, 2, 2]


@pytest.mark.parametrize(
    "pair",
    [
        "Y n",
        "+ -",
        "+ −",
        "+ –",
        "1 0",
        "TRUE false",
        "P N",
        "Positive negative",
        "1 -1",
        "1.0 0.0",
    ],
)
def test_label_words(pair):
    words = dict(zip(("yes", "no"), pair.split()))
    assert contents(read(joined([*row[:3], words[row[3]]] for row in ROWS))) == ROWS


@pytest.mark.parametrize(
    ("text", "names", "count"),
    [
        ("x1,x2,y\nbig,red,yes\nsmall,red,no\nbig,blue,yes", ("x1", "x2"), 3),
        ("Fever,Cough,Positive\nhigh,dry,+\nlow,wet,-", ("Fever", "Cough"), 2),
        ("Fever,Positive\nyes,positive\nno,negative", ("Fever",), 2),
        ("high,dry,positive\nlow,wet,negative", ("a1", "a2"), 2),
        ("Size,Y\nbig,+\nsmall,-", ("Size",), 2),
        ("p,q,f\nT,T,T\nT,F,F\nF,T,F\nF,F,F", ("p", "q"), 4),
        ("big,red,y\nsmall,red,n\nsmall,blue,y", ("a1", "a2"), 3),
        ("big,red,y\nsmall,blue,n", ("a1", "a2"), 2),
        ("big,red,Y\nsmall,red,no\nbig,blue,yes", ("a1", "a2"), 3),
        ("1.5,2,y\n3,4,n\n5,6,y", ("a1", "a2"), 3),
    ],
)
def test_a_target_named_like_a_label(text, names, count):
    examples = read(text)
    assert (examples.space.names, len(examples)) == (names, count)


@pytest.mark.parametrize("index", ["1 2 3 4", "0 1 2 3", "D1 D2 D3 D4"])
@pytest.mark.parametrize("name", ["", "Day", None])
def test_a_column_that_numbers_the_rows_is_dropped(index, name):
    rows = [[number, *row] for number, row in zip(index.split(), ROWS)]
    examples = read(joined([[name, *HEADER]] * (name is not None) + rows))
    assert contents(examples) == ROWS
    assert f"dropped {name or 'column 1'}" in str(examples.reading)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("11010 +\n10010\n01011 -\n", {}, "l1 ∧ ¬l3 ∧ l4 ∧ ¬l5"),
        ("1.00e+00 0.00e+00 1.00e+00\n0.00e+00 0.00e+00 0.00e+00\n", {}, "l1 ∧ ¬l2"),
        ("a,b,c\né,１,yes\ne\u0301\u200b,1,yes\ne,0,no\n", {}, "a = é ∧ b"),
        ("110\n100\n", {}, "l1 ∧ ¬l3"),
        ("x,label\n011,yes\n0?0,yes\n", {}, "¬l1"),
        ("0,1,1\n1,1,0\n", {}, "¬l1 ∧ l2"),
        ("x1,x2,y\n0,1,y\n1,1,n\n", {}, "¬x1 ∧ x2"),
        ("1,0,1\n1,1,1\n", {"label": False}, "l1 ∧ l3"),
        ("1,0,1\n1,1,1\n", {"label": 3}, "l1"),
        ("1,0,1\n1,1,1\n", {"space": 3}, "l1 ∧ l3"),
        ("Day,Sky,Play\nMon,a,yes\nTue,a,no\nWed,b,no\n", {}, "Day = Mon ∧ Sky = a"),
        ("Class,a,b\nyes,None,NA\nno,0,NA\n", {}, "a = None ∧ b = NA"),
        ("a,b,c\nx,?,yes\nx,,yes\ny,z,no\n", {}, "a = x"),
        ("a,b,c\n2,x,yes\n2.0,y,yes\n", {}, "a = 2"),
        ("Cost,Wait time,c\n$$$,>60,yes\n$,0-10,no\n", {}, 'Cost = "$$$" ∧ "Wait time" = ">60"'),
        ("x,u,sick\ny,u,ok\nx,v,ok\n", {"positive": "Sick"}, "a1 = x ∧ a2 = u"),
        ("n,c,a\nbo,yes,x\nal,no,y\n", {"label": "C", "ignore": [1]}, "a = x"),
        ("b,a,c\nu,x,yes\n", {"space": {"a": ["x", "y"], "b": ["u", "v"]}}, "a = x ∧ b = u"),
        ("Rainy,Cold,Y\nSunny,Warm,N\nSunny,Warm,N\n", {}, "a1 = Rainy ∧ a2 = Cold"),
        ("a;b;c\n0,5;1,5;yes\n2,5;1,5;no\n", {}, 'a = "0,5" ∧ b = "1,5"'),
    ],
)
def test_what_is_learnt(text, options, expected):
    examples = read(text, **options)
    hypothesis = ll.find_s(examples).hypothesis
    assert ll.show(hypothesis) == expected
    assert ll.parse(expected, examples.space) == hypothesis.expr


def test_a_workbooks_numbers_and_booleans():
    examples = read(workbook([["a", "b", "c"], [1.0, 3, True], ["1", 3.0, True], [0, 2.5, False]]))
    assert ll.find_s(examples).hypothesis.constraints == {"a": 1, "b": "3"}


ARFF = """% a comment
@RELATION shop
@attribute 'pack size' {small, 'very big', huge}
@attribute shape {round,square}
@attribute buy {yes, no}
@data
small, round, yes % the best
'very big',?,no
"""


def test_arff_declares_its_domains():
    examples = read(ARFF)
    assert examples.space.size == 6
    assert contents(examples) == [["small", "round", "yes"], ["very big", "?", "no"]]


def test_domains_from_a_file_are_open_until_closed():
    text = joined([HEADER, *ROWS])
    examples = read(text)
    assert not ll.evaluate("Size = small", ["medium", "noir", "round"], examples.space)
    with pytest.raises(ll.DataError, match="no value 'smal'"):
        ll.evaluate("Size = smal", examples)
    with pytest.raises(ll.DataError, match="closed=True"):
        ll.count_models("Size = small", examples.space)
    assert read(text, closed=True).space.size == 8


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (joined([HEADER, *ROWS]) + "\nbig,noir,no\n", {}, "line 7: 3 values"),
        (joined([HEADER, *ROWS * 400]) + "a,b,c,d,no\n", {}, "line 1602: 5 values"),
        ("small,noir,yes\n" + joined(ROWS), {}, "line 1: 3 values"),
        ("small,noir,yes\n" + joined([HEADER, *ROWS]), {}, "line 1: 3 values"),
        (joined([HEADER, *ROWS]) + "big,noir,round,Yse\n", {}, "line 6: stray label 'Yse'"),
        ("big,noir,round,Yse\n" + joined(ROWS), {}, "line 1"),
        (joined([HEADER, *ROWS]) + "big,noir,round,\n", {}, "line 6: the label is missing"),
        (joined([HEADER, *ROWS, HEADER]), {"positive": "yes"}, "line 6: the header"),
        ('a,b\nx,yes\ny,"no\nz,no\n', {"positive": "yes"}, "line 3"),
        ("a,b\nx,sick\ny,ok\n", {}, "positive=.*sick, ok"),
        ("a,b\nx,sick\ny,ok\n", {"positive": "ill"}, "no example is labelled 'ill'"),
        ("1,0,1\n1,1,1\n", {}, "never varies"),
        ("Sky,Air,y\nsun,warm,y\nrain,cold,n\n", {}, "line 1 .* may be a header"),
        ("A,B,Y\na,1,Y\nb,2,N\n", {}, "line 1 .* may be a header"),
        ("high,N\n?,Y\n?,N\n", {}, "line 1 .* may be a header"),
        ("a,b,y\na,x,yes\nc,z,no\n", {}, "line 1 .* may be a header"),
        ("110 +\n\n10 -\n", {}, "line 3: '10' is not a string of 3 bits"),
        ("a,a,c\nx,y,yes\n", {}, "two columns"),
        (joined([HEADER, *ROWS]), {"label": "By"}, "did you mean"),
        (ARFF + "tiny,round,no\n", {}, "line 9: pack size has no value 'tiny'"),
        (ARFF.replace("{round,square}", "numeric"), {}, "only nominal"),
        (joined([HEADER]), {}, "no examples"),
        ("\n\n", {}, "no rows"),
        (b"\x00", {}, "no rows"),
        ("\u200b,\u200b\n", {}, "no rows"),
        (b"PK\x03\x04broken", {}, "workbook"),
    ],
)
def test_errors_name_the_line_and_cause(text, options, words):
    with pytest.raises(ll.DataError, match=words):
        read(text, **options)


@given(st.text("p~l1 ∧∨¬→⟨⟩∅₁é小$#", min_size=1, max_size=12))
def test_short_and_symbolic_text_is_decoded_as_written(text):
    assert {decode(text.encode(name)) for name in ("utf-8", "utf-8-sig", "utf-16")} == {text}


CELLS = [
    "a",
    "a",
    "é",
    " a ",
    '"a"',
    '"a,b"',
    '"a""b"',
    "",
    "long enough 1",
    "long enough 2",
    "x" * 70,
]


@given(
    st.lists(st.lists(st.sampled_from(CELLS), min_size=2, max_size=3), min_size=2, max_size=12),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 40),
)
def test_bulk_splitting_agrees_with_the_csv_module(rows, end, piece):
    text = joined(rows, end=end)
    expected = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "_CHUNK_CHARACTERS", piece)
        found = [pair for chunk in records.text_records(text, ",") for pair in zip(*chunk)]
    assert [line for line, _ in found] == list(range(1, len(rows) + 1))
    assert [[*map(str.strip, r)] for _, r in found] == [[*map(str.strip, r)] for r in expected]


def test_a_long_file_with_more_values_than_hash_slots():
    rows = [[f"v{i * 7919 % 30011}", "same", ("no", "yes")[i % 2]] for i in range(60_000)]
    assert contents(read(joined(rows), header=False)) == rows
    with pytest.raises(ll.DataError, match="line 50001: 2 values"):
        read(joined([*rows[:50_000], ["a", "no"], *rows]), header=False)


def test_a_missing_file(tmp_path):
    with pytest.raises(ll.DataError, match="cannot read"):
        ll.read_examples(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    "text",
    [
        "<Sunny, Warm>, +\n<Rainy, Cold>, -\n<Sunny, Cold>, +\n",
        "```csv\nSky,Air,Go\nSunny,Warm,yes\nSunny,Cold,yes\n```\n",
        "x1 = <Sunny Warm> +\nx2 = <Rainy Cold> -\nx3 = <Sunny Cold> +\n",
        "| Sky | Air | Go |\n|---|:---:|---|\n| Sunny | Warm | yes |\n| Sunny | Cold | yes |\n",
    ],
)
def test_rows_pasted_from_slides_and_notes(text):
    assert str(ll.find_s(read(text)).hypothesis) == "⟨Sunny, ?⟩"


@pytest.mark.parametrize(
    "rows",
    [
        [("110", True), ("011", False)],
        [([1, 1, 0], "yes"), ([0, 1, 1], "no")],
        ["110 1", "011 0"],
        [[1, 1, 0, "+"], [0, 1, 1, "-"]],
        list(ll.Examples(["110 +", "011 -"])),
    ],
)
def test_labels_inside_the_rows_are_no_attribute(rows):
    assert [(str(x), label) for x, label in ll.Examples(rows)] == [("110", True), ("011", False)]


def test_a_last_column_of_yes_and_no_is_asked_about():
    rows = [["Sunny", "Yes"], ["Rainy", "No"]]
    with pytest.raises(ll.DataError, match="may be the label"):
        ll.Examples(rows)
    assert len(ll.Examples(rows, True).space) == 2


def test_a_hypothesis_takes_the_frame_that_it_was_learnt_from():
    frame = pandas.DataFrame([["Sunny", "Yes"], ["Rainy", "No"]], columns=["Sky", "Go"])
    hypothesis = ll.find_s(ll.Examples(frame, "Go")).hypothesis
    assert ll.evaluate(hypothesis, frame).tolist() == [True, False]
    assert hypothesis(frame.iloc[0])
