"""A value from a play or a sheet, or a chance, as a player reads it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby, islice
from typing import Any

from maneuvers.common import limits
from maneuvers.common.spelling import listed
from maneuvers.formulas.types import Type
from maneuvers.rules.model.declarations import OFF_HAND, Field, Table
from maneuvers.rules.model.game import Game

_MOST_INNER_ROWS = 100


def shown(game: Game, value: Any, type: Type) -> str:
    if value is None:
        return "none"
    match type.kind:
        case "truth":
            return "yes" if value else "no"
        case "word":
            return game.words[type.name][value].replace("_", " ")
        case "maneuver":
            return game.rules[value].draft.name
        case "gear":
            fields = game.gear[type.name].by_slot
            own = (labelled(game, fields[slot], each) for slot, each in value.items())
            return str(value.get("name") or f"({', '.join(own)})")
        case "list" if type.item:
            return listed(shown(game, item, type.item) for item in value) or "none"
        case "held":
            return str(value.giver or game.conditions[value.name].label)
    return str(value)


def rows_of(game: Game, table: Table, most: int) -> Iterator[str]:
    """Each row with its answer. Words that share one share a row."""
    for number, row in enumerate(_rows(game, table.rows, table.takes, table.gives)):
        if number == most:
            yield "and more"
            return
        yield row


def _rows(game: Game, rows: tuple[Any, ...], takes: tuple[Type, ...], gives: Type) -> Iterator[str]:
    for answer, alike in groupby(rows, lambda row: row[2]):
        keys = listed((_row_key(game, low, high, takes[0]) for low, high, _ in alike), "or")
        if takes[1:]:
            yield f"{keys} ({'; '.join(islice(_rows(game, answer, takes[1:], gives), _MOST_INNER_ROWS))})"
        else:
            yield f"{keys} gives {shown(game, answer, gives).strip('()')}"


def _row_key(game: Game, low: Any, high: Any, type: Type) -> str:
    if low == high:
        return shown(game, low, type)
    from_lowest, to_highest = low in ("", -limits.NUMBER.most), high == limits.NUMBER.most or low == ""
    if from_lowest:
        return "any other" if to_highest else f"{high} or less"
    return f"{low} or more" if to_highest else f"{low} to {high}"


def hand_in_words(hand: str) -> str:
    return "the off hand" if hand == OFF_HAND else "the main hand"


def labelled(game: Game, field: Field, value: Any, between: str = " ") -> str:
    """A field that is on goes by its label alone."""
    return field.label if value is True else f"{field.label}{between}{shown(game, value, field.type)}"


def percent(chance: Fraction | float, decimals: int = 1) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    text = f"{float(chance):.{decimals}%}"
    least = 10**-decimals / 100
    if chance > 0 and text == f"{0:.{decimals}%}":
        return f"<{least:.{decimals}%}"
    if chance < 1 and text == f"{1:.{decimals}%}":
        return f">{1 - least:.{decimals}%}"
    return text
