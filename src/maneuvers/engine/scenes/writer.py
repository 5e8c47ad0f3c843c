"""Writes a scene as the plain data of a scene file."""

import copy
from typing import Any

from maneuvers.engine.scenes.lineup import write_lineup
from maneuvers.engine.scenes.state import Held, SceneState
from maneuvers.rules.checking.values import plain_fields
from maneuvers.rules.model.declarations import WEAPON
from maneuvers.rules.model.game import Game
from maneuvers.rules.records.file_records import FORMAT


def write_scene(scene: SceneState) -> dict[str, Any]:
    game, notes = scene.cast.game, scene.cast.notes
    # Damage is shown even at its default, since it is what a reader looks for.
    records = {kind.slot: game.traits.by_slot[kind.slot].default for kind in game.damage_types.values()}

    def notes_of(name: str) -> dict[str, Any]:
        return {"notes": copy.deepcopy(notes[name])} if name in notes else {}

    combatants = {
        name: plain_fields(game, records | sheet.values, game.traits)
        | {"conditions": [_condition(game, held) for held in sheet.conditions]}
        | notes_of(name)
        for name, sheet in scene.sheets.items()
    }
    situation = plain_fields(game, scene.situation, game.situation)
    return {
        "format": FORMAT,
        "game": game.id,
        "actor": scene.cast.actor,
        "target": scene.cast.target,
        "combatants": combatants,
        "situation": situation,
        **notes_of(""),
        **write_lineup(scene.cast.lineup),
    }


def plain_details(game: Game, held: Held) -> dict[str, Any]:
    """What a condition remembers, and which weapon it is on if that is not the main one."""
    details = plain_fields(game, held.details, game.conditions[held.name].details)
    return details if held.weapon in ("", WEAPON) else {WEAPON: game.traits.name_of(held.weapon)} | details


def _condition(game: Game, held: Held) -> dict[str, Any]:
    condition = game.conditions[held.name]
    written: dict[str, Any] = {"name": condition.spelled}
    if held.giver:
        written["giver"] = held.giver
    written |= plain_details(game, held)
    if held.until:
        written["until"] = str(held.until)
    if held.lasts != 1 or condition.lasts != 1:
        written["lasts"] = held.lasts
    return written
