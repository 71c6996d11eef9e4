"""Every error that logiclearn raises on purpose."""

from __future__ import annotations

from collections.abc import Iterable


class LogicLearnError(Exception):
    """The root of all errors. The message names the cause."""


class ParseError(LogicLearnError):
    """Text that is no formula. `line` and `column` count from 1."""

    def __init__(self, reason: str, text: str = "", offset: int = 0) -> None:
        super().__init__(reason, text, offset)
        self.reason = reason
        self.line = text.count("\n", 0, offset) + 1
        start = text.rfind("\n", 0, offset) + 1
        self.column = offset - start + 1
        before = text[max(start, offset - 50) : offset]
        after = text[offset : offset + 25].partition("\n")[0]
        shown = "".join(c if c.isprintable() else " " for c in before + after)
        self.caret = f"{shown}\n{' ' * len(before)}^"

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.reason}\n{self.caret}"


class DataError(LogicLearnError):
    """An instance, file, space, sheet or argument that cannot be used."""


class LimitError(LogicLearnError):
    """A job past a limit of size, nesting or work. `lower` and `upper` are the bounds proved."""

    def __init__(self, message: str, lower: int | None = None, upper: int | None = None) -> None:
        super().__init__(message)
        self.lower = lower
        self.upper = upper


def quote(value: object, width: int = 40) -> str:
    """A user's value as it may stand in a message: short, quoted, without control characters."""
    text = "a huge number" if isinstance(value, int) and value.bit_length() > 4000 else str(value)
    return repr(text if len(text) <= width else text[:width] + "…")


def listing(values: Iterable[object], most: int = 12) -> str:
    """The first few values, for a message."""
    texts = [quote(value)[1:-1] for _, value in zip(range(most + 1), values)]
    return ", ".join([*texts[:most], "…"] if len(texts) > most else texts)


def suggestion(wrong: object, choices: Iterable[str]) -> str:
    """'did you mean …?' with the nearest choice, or else the choices."""
    from difflib import get_close_matches

    names = list(choices)
    folded = {name.casefold(): name for name in names[:1000]}
    near = get_close_matches(str(wrong)[:80].casefold(), folded, n=1)
    if near:
        return f"did you mean {quote(folded[near[0]])}?"
    return f"the choices are {listing(names, 25)}"
