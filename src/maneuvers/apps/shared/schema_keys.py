"""The parts of a schema that say which keys a file may have, and how they may be spelled."""

import re
from collections.abc import Iterable
from typing import Any

from maneuvers.rules.model.declarations import WEAPON
from maneuvers.rules.model.game import Game
from maneuvers.rules.records.file_records import SCENE, SHEET

Schema = dict[str, Any]
# YAML's `<<: *name`, which takes the keys of another mapping.
_MERGE_KEY = "^<<$"


def with_other_spellings(schema: Any) -> Any:
    """A hyphen or a space does as well as `_` in a key, and `<<` may stand among any keys.

    Patterns allow those without an editor offering each.
    """
    if isinstance(schema, list):
        return list(map(with_other_spellings, schema))
    if not isinstance(schema, dict):
        return schema
    made = {
        key: {name: with_other_spellings(each) for name, each in value.items()}
        if key in ("properties", "$defs")
        else with_other_spellings(value)
        for key, value in schema.items()
    }
    if others := {_respelled(name): each for name, each in made.get("properties", {}).items() if "_" in name}:
        made["patternProperties"] = {pattern: _without_words(each) for pattern, each in others.items()}
    if "properties" in made and "additionalProperties" in made:
        made["patternProperties"] = made.get("patternProperties", {}) | {_MERGE_KEY: {}}
    if names := made.get("propertyNames"):
        made["propertyNames"] = {"anyOf": [*names.get("anyOf", [names]), {"type": "string", "pattern": _MERGE_KEY}]}
    return made


def _respelled(name: str) -> str:
    return f"^(?!{name}$){name.replace('_', '[-_ ]')}$"


def _without_words(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if key != "description"}


def one_of_these(names: Iterable[str]) -> Schema:
    """For the names of keys, in any of their spellings."""
    every = list(dict.fromkeys(names))
    patterns = "|".join(re.escape(name).replace("_", "[-_ ]") for name in every if "_" in name)
    return (
        {"anyOf": [{"enum": every}, {"type": "string", "pattern": f"^({patterns})$"}]} if patterns else {"enum": every}
    )


def _unless_declared(*sections: str, then: Schema) -> Schema:
    """A file that declares no such names of its own, and needs no other file's, can have only the game's."""
    return {"if": {"not": {"anyOf": [{"required": [each]} for each in (*sections, "needs")]}}, "then": then}


def _under(key: str, schema: Schema) -> Schema:
    return {"properties": {key: {"description": f"See `{key}`.", **schema}}}


def _each(schema: Schema) -> Schema:
    return {"additionalProperties": schema}


def _in_every_scene(schema: Schema) -> Schema:
    """The samples, and the scenes of the file's examples and of its maneuvers'."""
    example = _under("scene", schema)
    examples = _under("examples", {"items": example, **example})
    return {"allOf": [_under("scenes", _each(schema)), examples, _under("maneuvers", _each(examples))]}


def known_keys(defs: dict[str, Schema], game: Game, maneuver_keys: Iterable[str]) -> list[Schema]:
    """So that an editor marks a misspelt key wherever the game gives the names."""

    def only(name: str, names: Iterable[str]) -> Schema:
        defs[name] = {"propertyNames": one_of_these(names)}
        return {"$ref": f"#/$defs/{name}"}

    weapon = only("WeaponKeys", (*game.gear[WEAPON], "like"))
    sheet = only("SheetKeys", (*(name for name, each in game.traits.by_name.items() if not each.derived), *SHEET))
    armed = {"allOf": [_under(hand, weapon) for hand in game.weapon_traits()]}
    settings = {
        "properties": {
            name: {"description": each.summary or each.label} for name, each in game.settings.by_name.items()
        }
    }
    new_setting = {"type": "object", "errorMessage": "The game has no such setting. A mapping declares a new one."}
    return [
        _unless_declared("keys", then=_under("maneuvers", _each(only("ManeuverKeys", maneuver_keys)))),
        _unless_declared(then=_under("settings", settings | _each(new_setting))),
        _unless_declared("gear", then=_under("weapons", _each(weapon))),
        _unless_declared("gear", then=_in_every_scene(_under("combatants", _each(armed)))),
        _unless_declared("traits", then=_in_every_scene(_under("combatants", _each(sheet)))),
        _unless_declared("situation", then=_in_every_scene(_under("situation", only("SituationKeys", game.situation)))),
        _in_every_scene(only("SceneKeys", SCENE)),
    ]
