"""What belongs at a point of a scene, be that a file or part of a rulebook."""

from collections.abc import Sequence

from maneuvers.api.assist import known_names
from maneuvers.api.assist.known_names import KnownName
from maneuvers.api.assist.shapes import keys_of
from maneuvers.common.spelling import fold
from maneuvers.rules.model.declarations import Field, Names
from maneuvers.rules.model.game import Game
from maneuvers.rules.records.file_records import (
    HELD_CONDITION,
    PROGRESS,
    SCENE,
    SHEET,
    Shape,
    TacticRecord,
    TacticsRecord,
)


def _keys(shape: Shape) -> list[KnownName]:
    return known_names.described({key: each["description"] for key, each in shape.items()})


def in_a_scene(game: Game, path: Sequence[str], people: list[KnownName], *, is_key: bool) -> list[KnownName]:
    """`path` starts at the top of the scene."""
    match list(map(fold, path)), is_key:
        case [], True:
            return _keys(SCENE)
        case ["combatants", _], True:
            return in_fields(game, game.traits, (), is_key=True) + _keys(SHEET)
        case ["combatants", _, "conditions"], True:
            return _keys(HELD_CONDITION)
        case ["combatants", _, "conditions"] | ["combatants", _, "conditions", "name"], False:
            return known_names.conditions(game)
        case ["combatants", _, "like"] | ["combatants", _, "conditions", "giver"], False:
            return people
        case ["combatants", _, *rest], _:
            return in_fields(game, game.traits, rest, is_key=is_key)
        case ["situation", *rest], _:
            return in_fields(game, game.situation, rest, is_key=is_key)
        case ["progress"], True:
            return _keys(PROGRESS)
        case ["tactics", _, *rest], True if len(rest) < 2:
            return keys_of(TacticRecord if rest else TacticsRecord)
        case ["tactics", _, kind] | ["tactics", _, kind, "maneuver"], False:
            return list(known_names.maneuvers(game, defenses=kind == "defend"))
        case ["tactics"], True:
            return people
        case ["actor" | "target"] | ["sides", _] | ["progress", "order" | "up"] | ["tactics", _, _, "target"], False:
            return people
    return []


def in_fields(game: Game, fields: Names[Field], path: Sequence[str], *, is_key: bool) -> list[KnownName]:
    """Among some declared fields, and down through any gear that they hold."""
    if not path:
        own = (name for name, field in fields.by_name.items() if not field.derived)
        return [known_names.of_field(game, name, fields.by_name[name], "key") for name in own] if is_key else []
    field = fields.get(fold(path[0]))
    if field is None:
        return []
    type = field.type.item or field.type
    if type.kind == "gear" and (is_key or path[1:]):
        return in_gear(game, field, path[1:], is_key=is_key)
    return known_names.values_of(game, type) if not is_key and not path[1:] else []


def in_gear(game: Game, holder: Field, path: Sequence[str], *, is_key: bool) -> list[KnownName]:
    type = holder.type.item or holder.type
    if list(map(fold, path)) == ["like"]:
        return known_names.values_of(game, type)
    like = [KnownName("like", "key", "Start from this piece of gear.")] if is_key and not path else []
    return in_fields(game, game.gear[type.name], path, is_key=is_key) + like
