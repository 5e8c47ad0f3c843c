"""Where in which file something was written."""

import re
from functools import cached_property
from typing import NamedTuple

_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")


class Source:
    """A file's name and text. Values from Python or the command line have a name and no text."""

    def __init__(self, name: str, text: str = "", *, built_in: bool = False) -> None:
        self.name = name
        self.text = text
        self.built_in = built_in

    @cached_property
    def lines(self) -> list[str]:
        return _LINE_BREAK.split(self.text)

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def place_of(self, offset: int) -> "Place":
        before = _LINE_BREAK.split(self.text[:offset])
        return Place(self, len(before), len(before[-1]) + 1)


class Place(NamedTuple):
    """Lines and columns count from 1. Line 0 means that the source has no text."""

    source: Source
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}" if self.line else self.source.name


def named(name: str) -> Place:
    return Place(Source(name))


NOWHERE = named("maneuvers")
