"""Small helpers that a front end needs for names and text."""

from maneuvers.dice.typed import faces_in
from maneuvers.ground.errors import invalid
from maneuvers.ground.places import named
from maneuvers.ground.spelling import counted, fold, listed, one_line
from maneuvers.reading.nodes import Text
from maneuvers.records.base import whole

__all__ = ["counted", "faces_in", "fold", "listed", "one_line", "whole_number"]


def whole_number(text: str, where: str) -> int:
    """A number as a person types it, read just as a file's would be."""
    try:
        return whole(Text.of(text, named(where)))
    except ValueError as error:
        raise invalid(named(where), "bad-value", str(error)) from None
