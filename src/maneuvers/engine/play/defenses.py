"""Reads which defense each target declares."""

from collections.abc import Iterator
from typing import Any

from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.aiming import aim_at, defense_refusals, named_defense
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.reasons import Misuse, Reason
from maneuvers.engine.runtime.world import NOTHING_DECLARED, DeclaredDefenses
from maneuvers.formulas.types import MANEUVER
from maneuvers.rules.checking.values import BAD, ValueReader
from maneuvers.rules.reading.nodes import Map, Node, as_list, from_python, is_none


def defenses_named(given: Node, reader: ValueReader) -> Iterator[tuple[str, str | None]]:
    """From an id, a mapping from names to ids, or a list of those: each defender, or "" for any, and their defense."""
    for item in as_list(given):
        pairs = [(reader.combatant(who), node) for who, node in item.items()] if isinstance(item, Map) else [("", item)]
        for who, node in pairs:
            id = None if is_none(node) else reader.value(node, MANEUVER, "the defense")
            if who is not BAD and id is not BAD:
                yield who, id


def read_defenses(given: Any, reader: ValueReader, engine: Engine) -> DeclaredDefenses:
    if given is None:
        return NOTHING_DECLARED
    ids = defenses_named(from_python(given, "defense"), reader)
    programs = {who: engine.program(id) if id else None for who, id in ids}
    assumes = "" not in programs
    usual = programs.pop("", None)
    return DeclaredDefenses(usual, assumes, tuple(programs.items()))


def defenses_in(play: Play) -> dict[str, Program]:
    """By defender, for each target who has one and anyone else for whom one is named."""
    frame = play.preview()
    found = {frame.target: frame.defense.program} if frame.defense else {}
    for who in (*play.targets[1:], *dict(play.declared.named)) if play.program.takes_defense else ():
        aim_at(frame, who)
        if frame.defense:
            found[who] = frame.defense.program
    return found


def against_named_defenses(play: Play) -> list[Reason]:
    """The first target's is checked with the attack. Any other that was named must be allowed before the dice too."""
    reasons: list[Reason] = []
    for who, program in play.declared.named:
        if program is None or (who,) == play.targets[:1]:
            continue
        if not program.answers:
            frame = play.preview()
            frame.target = who
            frame.defense = named_defense(frame)
            reasons += defense_refusals(frame)
            continue
        if not play.program.takes_defense:
            return [Misuse("no defense allowed", play.program.name)]
        frame = play.preview()
        aim_at(frame, who)
        if frame.defense and play.program.defends:
            reasons += defense_refusals(frame)
    return reasons
