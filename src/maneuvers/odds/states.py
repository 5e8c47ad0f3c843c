"""Copies a paused play, and tells when two are bound to go on alike."""

from collections.abc import Hashable, Set
from itertools import pairwise
from typing import Any, NamedTuple

from maneuvers.engine.state import Frame, World
from maneuvers.formulas.slots import Part
from maneuvers.model.declarations import SUCCESS
from maneuvers.model.game import Game
from maneuvers.odds.flow import damage_fed_by, live_before

REPORTED = frozenset({SUCCESS})


def fork(world: World, spare: World | None = None) -> World:
    """A copy to play on. `spare` is an earlier copy of this world that is finished with, and is cheaper to reset."""
    frame = world.frame
    if spare and frame.parent is None:
        own = spare.frame
        own.pc, own.target, own.hand, own.variables = frame.pc, frame.target, frame.hand, frame.variables.copy()
        spare.situation, spare.fuel, spare.dealt = world.situation, world.fuel, []
        spare.sheets.update(world.sheets)
        return spare
    made = World(world.rules, world.sheets.copy(), world.situation, world.roll)
    made.fuel, made.forecast, made.tracked, made.unwritten = world.fuel, True, world.tracked, world.unwritten
    made.rolled = True
    made.frame = _copy(world.frame, made)
    return made


def _copy(frame: Frame, world: World) -> Frame:
    parent = frame.parent and _copy(frame.parent, world)
    made = Frame(world, frame.program, frame.actor, frame.targets, frame.choices, parent)
    made.pc, made.target, made.hand, made.variables = frame.pc, frame.target, frame.hand, frame.variables.copy()
    made.modifiers, made.defense, made.returns = frame.modifiers, frame.defense, frame.returns
    made.signature, made.attack = frame.signature, frame.attack and parent
    return made


class Needs(NamedTuple):
    """What the rest of a play needs from a state that is paused at a roll."""

    variables: list[tuple[str, ...]]  # for each frame, from the innermost out
    results: tuple[str, ...]  # of the roll
    # Each result feeds only its own kinds of damage, so how they vary together never shows.
    apart: bool


class States:
    def __init__(self, game: Game, tracked: Set[str]) -> None:
        self._results = tuple(game.results.by_slot)
        self._on_sheets = {type for type, kind in game.damage_types.items() if kind.slot in tracked}
        self._signatures: dict[Hashable, int] = {}
        self._needs: dict[Hashable, Needs] = {}

    def key(self, world: World, rolled: tuple[str, ...]) -> tuple[Hashable, Needs]:
        """A key that holds only what later steps read."""
        frames = [world.frame]
        while parent := frames[-1].parent:
            frames.append(parent)
        where = tuple([(each.signature or self._sign(each), each.pc) for each in frames])
        needs = self._needs.get(where) or self._needs.setdefault(where, self._find_needs(frames, rolled))
        values: list[Any] = [where, world.situation, *world.sheets.values()]
        for each, names in zip(frames, needs.variables, strict=False):
            values += (each.target, each.hand, *map(each.variables.get, names))
        return tuple(values), needs

    def _sign(self, frame: Frame) -> int:
        """A number for the part of a frame that never changes."""
        defense = frame.defense and (frame.defense.program, frozenset(frame.defense.choices.items()))
        choices = frozenset(frame.choices.items())
        fixed = (frame.program, frame.actor, frame.targets, choices, frame.modifiers, defense, frame.returns)
        frame.signature = self._signatures.setdefault(fixed, len(self._signatures) + 1)
        return frame.signature

    def _find_needs(self, frames: list[Frame], rolled: tuple[str, ...]) -> Needs:
        wanted, kept = REPORTED, list[tuple[str, ...]]()
        for child, frame in reversed(list(pairwise(frames))):
            live = live_before(frame.program, wanted)[frame.pc]
            wanted = frozenset(slot for slot in self._results if Part(child.returns, slot) in live)
            # A defense may still read whatever the step that started it could.
            kept.append(tuple(live | frame.program.ops[frame.pc - 1].reads if child.attack else live))
        program, pc = frames[0].program, frames[0].pc
        live = live_before(program, wanted)[pc]
        results = tuple(name for name in rolled if name in live)
        fed = [damage_fed_by(program, pc, name, wanted) for name in results]
        types = [type for own in fed for type in own or ()]
        apart = len(fed) > 1 and None not in fed and len(set(types) - self._on_sheets) == len(types)
        return Needs([tuple(live.difference(rolled)), *reversed(kept)], results, apart)
