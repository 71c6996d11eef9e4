"""Reading numbers as students type them, with the precision that they claim."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from logiclearn.errors import LimitError
from logiclearn.exercises.answers import plain
from logiclearn.rationals import DASHES, rational

_MAX_BITS = 100_000
_LEAD = re.compile(r"^[^=≈≤≥]*[^\W\d][^=≈≤≥]*?(?:[<>]?=|[≈≤≥]|\\(?:approx|leq|geq))|^[=≈≤≥]")
_DECIMAL = re.compile(r"[-+]?([0-9]*)(?:[.,]([0-9]*))?(?:[eE]([-+]?[0-9]+))?\s*\\?(%?)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:(?:[, '_\xa0\u202f][0-9]{3})+|(?:\.[0-9]{3}){2,})")
_POWER = r"[0-9]{1,1000}(?:\^[0-9]{1,9})?"
_ARITHMETIC = re.compile(rf"{_POWER}(?:[-+*]{_POWER})*")
_INFINITY = re.compile(r"(?i)\+?(∞|\\infty|inf|infinity|infinite)")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


@dataclass(frozen=True)
class Number:
    """`step` is the last digit's worth, for a decimal of `significant` digits, and otherwise 0."""

    value: Fraction
    text: str
    step: Fraction = Fraction(0)
    significant: int = 0

    def rounds(self, truth: Fraction | float) -> bool:
        return 2 * abs(self.value - Fraction(truth)) <= self.step

    def matches(self, truth: Fraction | float) -> bool:
        """Exactly, or to the digits given if there are two significant ones."""
        return self.value == truth or (self.significant >= 2 and self.rounds(truth))


def _bare(text: str) -> str:
    text = plain(text).translate(DASHES).replace("{,}", ",")
    return _LEAD.sub("", text, count=1).strip() if len(text) < 2000 else text


def read_number(text: str) -> Number:
    text = _bare(text)
    value = rational(text)
    decimal = _DECIMAL.fullmatch(text)
    if not decimal:
        return Number(value, text)
    units, places, exponent, percent = (part or "" for part in decimal.groups())
    step = Fraction(10) ** (int(exponent or 0) - len(places) - 2 * len(percent))
    return Number(value, text.replace(",", "."), step, len((units + places).lstrip("0")))


def read_count(text: str) -> Fraction | float:
    """A whole number, perhaps as 5,120 or 3^4 + 1, or infinity."""
    text = _bare(text)
    if _INFINITY.fullmatch(text):
        return math.inf
    if _GROUPED.fullmatch(text):
        return rational(re.sub("[^0-9]", "", text))
    formula = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "^" + power[0].translate(_SUPERSCRIPTS), text)
    formula = re.sub(r"[×·]|\\times|\\cdot", "*", formula.replace("**", "^"))
    formula = re.sub(r" ?([-+*^]) ?", r"\1", re.sub(r"\^\{([0-9]+)\}", r"^\1", formula))
    if not _ARITHMETIC.fullmatch(formula):
        return rational(text)
    total, bits = 0, 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", formula):
        product = -1 if sign == "-" else 1
        for base, _, exponent in (factor.partition("^") for factor in term.split("*")):
            bits += int(base).bit_length() * int(exponent or 1)
            if bits > _MAX_BITS:
                raise LimitError("this number is too large")
            product *= int(base) ** int(exponent or 1)
        total += product
    return Fraction(total)
