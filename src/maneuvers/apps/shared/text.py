"""Small helpers that a front end needs for names and text."""

from pathlib import Path

from maneuvers.common.errors import invalid
from maneuvers.common.places import named
from maneuvers.common.spelling import closest, counted, first_few, fold, listed, one_line, quoted
from maneuvers.dice.typed_faces import faces_in
from maneuvers.rules.reading.nodes import Text
from maneuvers.rules.records.base import whole
from maneuvers.rules.writing.files import Contents, write
from maneuvers.rules.writing.marks import Form, is_unedited, marked
from maneuvers.wording.explanation import lines_of
from maneuvers.wording.value_words import percent

__all__ = [
    "Form",
    "closest",
    "counted",
    "faces_in",
    "first_few",
    "fold",
    "is_unedited",
    "lines_of",
    "listed",
    "marked",
    "one_line",
    "percent",
    "quoted",
    "whole_number",
    "write_text",
]


def whole_number(text: str, where: str) -> int:
    """A number as a person types it, read just as a file's would be."""
    try:
        return whole(Text.of(text, named(where)))
    except ValueError as error:
        raise invalid(named(where), "bad-value", str(error)) from None


def write_text(file: str, text: str) -> list[str]:
    """Write something that is made from the rules, in UTF-8. Gives a notice if a copy of the old file was kept."""
    return write(Path(file), Contents(text))
