"""The keys of a scene file that no game declares. The reader and the schemas both go by these."""

from typing import Any

from maneuvers.rules.records.rulebook import FORMAT

# Each key, with its part of a JSON Schema.
Shape = dict[str, dict[str, Any]]

_NOTES = {"description": "Anything at all. It is kept, and otherwise ignored."}

_NAMES = {"type": ["array", "string"], "items": {"type": "string"}}

PROGRESS: Shape = {
    "round": {"description": "The round that it is.", "type": "integer", "minimum": 1},
    "order": {"description": "This round's order.", **_NAMES},
    "up": {"description": "Whose turn it is. Left out, the order is about to begin.", "type": ["string", "null"]},
    "rolls_own": {"description": "The sides whose dice are rolled for them.", **_NAMES},
    "rules": {"description": "The files and folders of house rules that every command loads with it.", **_NAMES},
    "undo": {"description": "How to take back each step so far. It is safe to remove.", "type": "array"},
    "log": {"description": "What happened in the latest steps. It is safe to remove.", "type": "array"},
}
SCENE: Shape = {
    "format": {"description": "The version of the file format.", "const": FORMAT},
    "game": {"description": "Its game. Optional where the maneuver settles it.", "type": "string"},
    "actor": {"description": "Who acts. Left out: the first combatant.", "type": "string"},
    "target": {"description": "Whom they act on. Left out: the second.", "type": ["string", "null"]},
    "combatants": {"description": "Character sheets, by name.", "type": "object", "minProperties": 1},
    "situation": {"description": "Facts about the whole scene.", "type": "object"},
    "sides": {
        "description": "Who fights beside whom. Left out, each combatant is a side.",
        "type": "object",
        "additionalProperties": _NAMES,
    },
    "tactics": {"description": "What each combatant or side does in a simulated fight.", "type": "object"},
    "progress": {
        "description": "How far a fight has got.",
        "type": "object",
        "properties": PROGRESS,
        "additionalProperties": False,
    },
    "notes": _NOTES,
}
# Besides the game's traits.
SHEET: Shape = {
    "like": {"description": "Another combatant, whose sheet this one starts as.", "type": "string"},
    "conditions": {"description": "Each a name, or a mapping with `name` and its details.", "type": "array"},
    "notes": _NOTES,
}
# Besides the condition's details.
HELD_CONDITION: Shape = {
    "name": {"description": "The condition.", "type": "string"},
    "giver": {"description": "Who gave it. Left out: the opponent.", "type": "string"},
    "until": {"description": "An event that ends it, in place of its own.", "type": "string"},
    "lasts": {"description": "How many more times that event must happen.", "type": "integer", "minimum": 1},
}
