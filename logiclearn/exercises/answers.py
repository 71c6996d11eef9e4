"""Reading what students type: formulas, sets, instances and words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from logiclearn.errors import DataError, ParseError, quote
from logiclearn.logic.names import split_index
from logiclearn.logic.parser import Parsed, read
from logiclearn.logic.space import Instance, InstanceSpace, split_cells
from logiclearn.logic.styles import STYLES
from logiclearn.logic.syntax import unwrap_latex
from logiclearn.rationals import DASHES

T = TypeVar("T")

_LEAD = re.compile(
    r"[\s$]*+(?P<name>(?i:answer|hypothesis)|[^\W\d_](?:_\{\w+\}|_\w+|[0-9₀-₉]*))['′*]?"
    r"\s*+(?:\(\w\))?\s*+(?::=|=(?![=>])|≡|:|\\equiv(?![a-z]))"
)
#: Indexed names that stand for hypotheses. Any other, such as x2, may be a bit.
_HYPOTHESIS_LETTERS = "hgsfcHGSFC"
_PIECE = re.compile(
    r""""[^"]*"|(?<![\w)}'])'[^']*'|<[-=]>|[-=]>|\\[lr]angle|\\,|\\;|.""", re.DOTALL
)
_OPENS = frozenset(["(", "[", "{", "<", "⟨", "〈", r"\langle"])
_CLOSES = frozenset([")", "]", "}", ">", "⟩", "〉", r"\rangle"])
_NOTHING = re.compile(r"(?i)\s*(none|empty|nothing|[∅Øϕ]|\\emptyset|\\varnothing)\s*")
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "+", "⊤", r"\top", "positive"), True),
    **dict.fromkeys(("no", "n", "false", "f", "0", "-", "⊥", r"\bot", "negative"), False),
}


def without_lead(text: str, space: InstanceSpace | None = None) -> str:
    """With a leading `h =` or `G =` blanked out, unless that name is in the space."""
    lead = _LEAD.match(text)
    if not lead:
        return text
    if space is not None:
        indexed = split_index(lead["name"])
        if lead["name"] in space.names or (indexed and space.index(lead["name"]) is not None):
            return text
        if space.positional and indexed and indexed[0] not in _HYPOTHESIS_LETTERS:
            return text
    return " " * lead.end() + text[lead.end() :]


def plain(text: str) -> str:
    """Without LaTeX's dollars, sizes, spacing and escaped braces."""
    text = re.sub(r"\\(left|right|quad)(?![a-z])|\\[,;! ]", " ", unwrap_latex(text))
    text = text.replace(r"\{", "{").replace(r"\}", "}").replace("\\\\", "\n").strip()
    return text.strip("$").strip() if text.startswith("$") and text.count("$") <= 4 else text


def read_formula(text: str, space: InstanceSpace) -> Parsed:
    source = without_lead(text, space)
    bare = source.strip()
    if _NOTHING.fullmatch(bare) and space.index(bare) is None:
        source = "false"
    elif "," in bare and not re.search(r"[<⟨〈\[{=∈]|\\", bare):
        source = f"<{bare.removeprefix('(').removesuffix(')')}>"  # a tuple without its brackets
    try:
        return read(source, space, as_answer=True)
    except ParseError as error:
        if len(source) != len(text):
            raise
        raise ParseError(error.reason, text, error.args[2]) from None


def split_outside_brackets(text: str, separators: str) -> list[str]:
    """Bracketed items that merely follow one another, as in <a, ?> <?, b>, are split too."""
    items: list[list[str]] = [[]]
    depth, last = 0, ""
    for piece in _PIECE.findall(text):
        if depth == 0 and (piece in separators or (piece in _OPENS and last in _CLOSES)):
            items.append([])
        if depth or piece not in separators:
            items[-1].append(piece)
        depth = max(0, depth + (piece in _OPENS) - (piece in _CLOSES))
        last = piece if piece.strip() else last
    return [item for item in ("".join(pieces).strip() for pieces in items) if item]


def read_items(text: str, space: InstanceSpace | None = None, rows: bool = False) -> list[str]:
    """The members of a set or list. With `rows`, lines and semicolons part them before commas."""
    text = plain(without_lead(text, space))
    if _NOTHING.fullmatch(text):
        return []
    wrapped = re.fullmatch(
        r"\{(.*)\}|\[(\s*(?:[\[(<⟨].*|[\s,'\"01]*[01]{2}[\s,'\"01]*)?)\]", text, re.DOTALL
    )
    if wrapped and len(split_outside_brackets(text, ",;\n")) == 1:
        text = wrapped[1] or wrapped[2] or ""
    lines = split_outside_brackets(text, ";\n")
    if rows and len(lines) > 1 and not re.search(r"[(\[<⟨]", text):
        return [line.strip(",") for line in lines]
    return split_outside_brackets(text, ",;\n")


def read_instance(text: str, space: InstanceSpace) -> Instance:
    text = plain(without_lead(text, space))
    instance = space.instance(text.removeprefix("{").removesuffix("}").strip(" '\""))
    for attribute, value in zip(space.attributes, instance.row):
        if value == "?":
            raise DataError(f"an instance needs a value for {attribute.name}")
    return instance


def read_instances(text: str, space: InstanceSpace) -> list[Instance]:
    items = read_items(text, space, rows=True)
    words = [word.strip("'\"") for item in items for word in item.split()]
    are_bits = space.is_boolean and all(re.fullmatch("[01]+", word) for word in words)
    if are_bits and (len(space) == 1 or any(len(word) > 1 for word in words)):
        items = words
    if len(items) == len(space) > 1 and all(len(split_cells(item)) == 1 for item in items):
        items = [", ".join(items)]  # the values of a single instance
    return [read_instance(item, space) for item in items]


def read_word(text: str, meanings: Mapping[str, T], expected: str) -> T:
    word = " ".join(plain(without_lead(text)).translate(DASHES).casefold().split()).strip(".!'\"")
    if word not in meanings:
        raise DataError(f"expected {expected}, but found {quote(text.strip())}")
    return meanings[word]


def set_text(members: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, members)) + "}"


def instance_text(instance: Instance) -> str:
    """As one item of a set."""
    if instance.space.positional:
        return str(instance)
    return "⟨" + ", ".join(STYLES["unicode"].value(str(value)) for value in instance.row) + "⟩"
