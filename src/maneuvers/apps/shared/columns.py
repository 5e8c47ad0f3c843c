"""Lays text out for a terminal, in columns that wrap."""

import textwrap
from collections.abc import Iterable, Iterator

from maneuvers.common.spelling import one_line

_WIDEST_LABEL = 32


def label_width(labels: Iterable[str]) -> int:
    """One very long label gets a line to itself, and does not push all the rest aside."""
    return max((len(label) for label in labels if len(label) <= _WIDEST_LABEL), default=0)


def wrapped(text: str, width: int) -> list[str]:
    text, width = one_line(text), max(width, 24)
    # Most lines fit, and wrapping is slow. Ids and file names stay whole, so that they can be copied.
    return [text] if len(text) <= width else textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def beside(label: str, text: str, column: int, width: int) -> Iterator[tuple[str, str]]:
    """The left and right halves of each line, for a label with its text to the right."""
    label = one_line(label)
    if len(label) > column:
        yield label, ""
        label = ""
    for line in wrapped(text, width - column - 2):
        if label or line:
            yield label.ljust(column + 2) if line else label, line
        label = ""
