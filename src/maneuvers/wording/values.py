"""One value of a play or a sheet, as a player reads it."""

from typing import Any

from maneuvers.formulas.types import Type
from maneuvers.ground.spelling import listed
from maneuvers.model.declarations import OFF_HAND, Field
from maneuvers.model.game import Game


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
            own = (_gear_field(game, fields[slot], each) for slot, each in value.items())
            return str(value.get("name") or f"({', '.join(own)})")
        case "list" if type.item:
            return listed(shown(game, item, type.item) for item in value) or "none"
        case "held":
            return str(value.giver or game.conditions[value.name].label)
    return str(value)


def hand_in_words(hand: str) -> str:
    return "the off hand" if hand == OFF_HAND else "the main hand"


def _gear_field(game: Game, field: Field, value: Any) -> str:
    return field.label if value is True else f"{field.label} {shown(game, value, field.type)}"
