"""Changes that a game master makes to a scene by hand. Conditions start and end just as they do in a play."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from maneuvers.api.resolving import FAULTS, explained
from maneuvers.common.errors import Report, invalid
from maneuvers.common.places import named
from maneuvers.common.spelling import quoted
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime import changes
from maneuvers.engine.runtime.world import Frame
from maneuvers.engine.scenes import lineup
from maneuvers.engine.scenes.reader import read_condition
from maneuvers.engine.scenes.state import Held, SceneState, Sheet, usual_hand
from maneuvers.formulas.types import COMBATANT, Type
from maneuvers.rules.checking.values import ValueReader
from maneuvers.rules.model.declarations import Field, Gear, Names
from maneuvers.rules.model.game import Game
from maneuvers.rules.reading.nodes import Node, Text, from_python, new_map


@contextmanager
def _changing(engine: Engine, scene: SceneState) -> Iterator[Frame]:
    try:
        yield Play(engine, scene, engine.no_steps, scene.cast.actor, ()).preview()
    except FAULTS as fault:
        raise explained(fault, engine, scene.cast, named("scene")) from None


def _read(scene: SceneState, who: str, written: Node) -> Held:
    """As in a scene file, a giver that is not named is the other of the actor and the target."""
    cast, report = scene.cast, Report()
    opponent = {cast.actor: cast.target, cast.target: cast.actor}.get(who)
    reader = ValueReader(cast.game, report, combatants=scene.sheets)
    held = read_condition(written, reader, who, opponent, usual_hand(scene.sheets[who].values))
    report.raise_errors()
    assert held is not None
    return held


def with_condition(engine: Engine, scene: SceneState, who: str, written: dict[Text, Node]) -> SceneState:
    held = _read(scene, who, new_map(named("condition"), written))
    condition = engine.game.conditions[held.name]
    if condition.pair and not held.giver:
        raise invalid(named("giver"), "missing-key", f"say which `giver` has {quoted(who)} {condition.label}")
    with _changing(engine, scene) as frame:
        changes.give(frame, who, held)
    return scene._replace(sheets=frame.sheets).with_gear_dice_noted()


def without_condition(engine: Engine, scene: SceneState, who: str, name: str, giver: str | None) -> SceneState:
    held = _read(scene, who, from_python(name, "name"))
    with _changing(engine, scene) as frame:
        changes.end(frame, who, held.name, giver if engine.game.conditions[held.name].has_giver else None)
    return scene._replace(sheets=frame.sheets)


def without_combatant(engine: Engine, scene: SceneState, gone: str) -> SceneState:
    if len(scene.sheets) == 1:
        raise invalid(
            named("combatant"), "bad-value", f"{quoted(gone)} is the last one here, and a scene needs someone"
        )
    with _changing(engine, scene) as frame:
        for who, sheet in scene.sheets.items():
            for held in sheet.conditions:
                if held.giver == gone:
                    changes.end(frame, who, held.name, gone)
    game, cast = engine.game, scene.cast
    sheets = {who: _forgetting(game, sheet, gone) for who, sheet in frame.sheets.items() if who != gone}
    # Whoever keeps a role keeps it, and the first who is free takes the one that is left empty.
    free = [who for who in sheets if who not in (cast.actor, cast.target)]
    actor, target = cast.actor, cast.target
    if actor == gone:
        actor, target = (free[0], target) if free else (next(iter(sheets)), None)
    elif target == gone:
        target = free[0] if free else None
    notes = {who: own for who, own in cast.notes.items() if who != gone}
    situation = _without_name(game, scene.situation, game.situation, gone)
    cast = cast._replace(actor=actor, target=target, notes=notes, lineup=lineup.without(cast.lineup, gone))
    return SceneState(cast, sheets, situation)


def _forgetting(game: Game, sheet: Sheet, gone: str) -> Sheet:
    conditions = tuple(
        held._replace(details=_without_name(game, held.details, game.conditions[held.name].details, gone))
        for held in sheet.conditions
    )
    return Sheet(dict(_without_name(game, sheet.values, game.traits, gone)), conditions)


def _without_name(game: Game, values: dict[str, Any], fields: Names[Field], gone: str) -> Gear:
    """The values, less any that point at a combatant who has left."""

    def kept(value: Any, type: Type) -> Any:
        if type.item:
            return tuple(item for each in value if (item := kept(each, type.item)) is not None)
        if type.kind == "gear":
            return _without_name(game, value, game.gear[type.name], gone)
        return None if type == COMBATANT and value == gone else value

    found = {slot: kept(value, fields.by_slot[slot].type) for slot, value in values.items()}
    return Gear({slot: value for slot, value in found.items() if value is not None})
