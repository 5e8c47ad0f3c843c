"""Where in which file something was written."""

import re
from functools import cached_property
from typing import NamedTuple

LINE_BREAK = re.compile("\r\n|[\n\r]")
# Splitting by this gives lines and their ends in turn.
KEPT_LINE_BREAK = re.compile(f"({LINE_BREAK.pattern})")
_WORD = re.compile(r"\w+|.")


class Source:
    """A file's name and text. Values from Python or the command line have a name and no text."""

    def __init__(self, name: str, text: str = "", *, built_in: bool = False) -> None:
        self.name = name
        self.text = text
        self.built_in = built_in

    @cached_property
    def lines(self) -> list[str]:
        return LINE_BREAK.split(self.text)

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def place_of(self, offset: int) -> "Place":
        before = LINE_BREAK.split(self.text[:offset])
        return Place(self, len(before), len(before[-1]) + 1)


class Place(NamedTuple):
    """A stretch of a source. Lines and columns count from 1, and line 0 means that the source has no text.

    The end is just past the last character. It is 0 where only the start is known.
    """

    source: Source
    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}" if self.line else self.source.name

    def end(self) -> tuple[int, int]:
        """The line and column of its end. Where that is not known, it ends with the word that it starts at."""
        if self.end_line or not self.line:
            return self.end_line, self.end_column
        word = _WORD.match(self.source.line(self.line), self.column - 1)
        return self.line, word.end() + 1 if word else self.column


def named(name: str) -> Place:
    return Place(Source(name))


NOWHERE = named("maneuvers")
