"""Turns the values of a play or a sheet into the plain data that a file holds."""

from collections.abc import Mapping
from typing import Any

from maneuvers.formulas.types import Type
from maneuvers.rules.model.declarations import Field, Names
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import GearDice


def plain(game: Game, value: Any, type: Type) -> Any:
    """The value as a file would hold it."""
    if value is None:
        return None
    if type.item:
        return [plain(game, item, type.item) for item in value]
    if type.kind == "gear":
        return plain_fields(game, value, game.gear[type.name])
    if isinstance(value, GearDice):
        return str(value)
    return game.words[type.name][value] if type.kind == "word" else value


def plain_fields(game: Game, values: Mapping[str, Any], fields: Names[Field]) -> dict[str, Any]:
    return {
        name: plain(game, values[field.slot], field.type)
        for name, field in fields.by_name.items()
        if values.get(field.slot) is not None
    }
