"""Tables pasted from slides and notes, rewritten line for line as plain delimited text."""

from __future__ import annotations

import re

from logiclearn.data.records import lines_of, sample_lines

# x1 = <Sunny, Warm, Normal>, +
_TUPLE = re.compile(
    r"\s*+(?:\w+\s*+[=:.]\s*+)?[<⟨〈(\[]([^<>⟨⟩〈〉()\[\]]+)[>⟩〉)\]][\s,;:]*+([^\s,;]*+)\s*"
)
_MARKDOWN_RULE = re.compile(r"(?m)^(?=[^\r\n]*\|)[ |:]*+---[-|: ]*+(?=[\r\n])")
_HEAD_CHARACTERS = 10_000


def _plain_row(line: str) -> str:
    match = _TUPLE.fullmatch(line)
    if not match:
        return line
    cells = re.split("[,;]", match[1]) if re.search("[,;]", match[1]) else match[1].split()
    return ",".join([*(cell.strip(" '") for cell in cells), *filter(None, [match[2]])]) + "\n"


def as_delimited(text: str) -> str:
    """Without the brackets round rows such as <Sunny, Warm> +, or Markdown's rule and fences."""
    if text.startswith("```"):
        text = re.sub(r"(?m)^```\w*", "", text)
    sample = sample_lines(text)
    tuples = [match for match in map(_TUPLE.fullmatch, sample) if match]
    if 2 * sum(bool(re.search(r"[,; ]", match[1])) for match in tuples) > len(sample):
        return "".join(map(_plain_row, lines_of(text)))
    rule = _MARKDOWN_RULE.search(text, 0, _HEAD_CHARACTERS)
    return text[: rule.start()] + text[rule.end() :] if rule else text
