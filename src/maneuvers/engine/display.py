"""Values, and words with blanks in them, as a player reads them."""

from collections.abc import Callable
from typing import Any

from maneuvers.engine.old_wording import show
from maneuvers.engine.state import Absent, Frame, MissingTrait
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import Type
from maneuvers.ground.errors import NoValue
from maneuvers.ground.spelling import listed
from maneuvers.model.game import Game

UNKNOWN = (Absent, MissingTrait, NoValue)


def shown(game: Game, value: Any, type: Type) -> str:
    if value is None:
        return "none"
    if type.kind == "word":
        return game.words[type.name][value].replace("_", " ")
    if type.kind == "maneuver":
        return game.rules[value].draft.name
    if type.kind == "gear":
        fields = game.gear[type.name].by_slot
        own = (
            fields[slot].label + ("" if each is True else f" {shown(game, each, fields[slot].type)}")
            for slot, each in value.items()
        )
        return str(value.get("name") or f"({', '.join(own)})")
    if type.kind == "list" and type.item:
        return listed(shown(game, item, type.item) for item in value) or "none"
    return show(value)


def value_of(frame: Frame, term: Term) -> str:
    frame.world.spend(term.size)
    try:
        return shown(frame.world.rules.game, frame.program.formulas.code(term, True)(frame), term.type)
    except UNKNOWN:
        return "?"


def filled(frame: Frame, words: Term, worked: Callable[[Frame, Term], str] = value_of) -> str:
    return "".join(worked(frame, part.args[0]) if part.op == "worked" else value_of(frame, part) for part in words.args)
