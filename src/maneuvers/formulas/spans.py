"""Stretches of a formula's text, and the mistakes that are found in them."""

from typing import NamedTuple


class Span(NamedTuple):
    """Offsets into a formula's text. `end` is just past the last character."""

    start: int
    end: int


# The span of a part that nobody wrote, such as a default.
NO_SPAN = Span(0, 0)


class Mistake(NamedTuple):
    """Something wrong in a formula's text."""

    span: Span
    code: str
    message: str


class BadFormula(Exception):
    """A mistake after which the rest of the formula cannot be read."""

    def __init__(self, span: Span, message: str, code: str = "formula-syntax") -> None:
        self.mistake = Mistake(span, code, message)
