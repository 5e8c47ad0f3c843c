"""Copies a paused play, and tells when two are bound to go on alike."""

from collections.abc import Hashable
from typing import Any

from maneuvers.engine.state import Frame, Program, World
from maneuvers.rules.model import SUCCESS


def fork(world: World) -> World:
    made = World(world.rules, world.sheets.copy(), world.situation, world.roll)
    made.fuel, made.forecast, made.tracked, made.unwritten = world.fuel, True, world.tracked, world.unwritten
    made.frame = _copy(world.frame, made)
    return made


def _copy(frame: Frame, world: World) -> Frame:
    parent = frame.parent and _copy(frame.parent, world)
    made = Frame(world, frame.program, frame.actor, frame.targets, frame.choices, parent)
    made.pc, made.target, made.hand, made.variables = (frame.pc, frame.target, frame.hand, frame.variables.copy())
    made.modifiers, made.defense, made.returns, made.signature = (
        frame.modifiers,
        frame.defense,
        frame.returns,
        frame.signature,
    )
    made.attack = frame.attack and parent
    return made


class States:
    def __init__(self, results: tuple[str, ...]) -> None:
        self._results = results
        self._live: dict[tuple[Program, frozenset[str]], list[frozenset[str]]] = {}
        self._signatures: dict[Hashable, int] = {}
        self._kept: dict[Hashable, tuple[tuple[str, ...], ...]] = {}

    def key(self, world: World, rolled: tuple[str, ...]) -> tuple[Hashable, tuple[str, ...]]:
        """A key that holds only what later steps read, and which of the `rolled` results they read."""
        frames = []
        frame: Frame | None = world.frame
        while frame:
            frames.append(frame)
            frame = frame.parent
        frames.reverse()
        where = tuple([(each.signature or self._sign(each), each.pc) for each in frames])
        *kept, outputs = self._kept.get(where) or self._kept.setdefault(where, self._keep(frames, rolled))
        values: list[Any] = [where, world.situation, *world.sheets.values()]
        for each, names in zip(frames, kept, strict=True):
            values += (each.target, each.hand, *map(each.variables.get, names))
        return tuple(values), outputs

    def _sign(self, frame: Frame) -> int:
        """A number for the part of a frame that never changes."""
        defense = frame.defense and (frame.defense.program, frozenset(frame.defense.choices.items()))
        fixed = (
            frame.program,
            frame.actor,
            frame.targets,
            frozenset(frame.choices.items()),
            frame.modifiers,
            defense,
            frame.returns,
        )
        frame.signature = self._signatures.setdefault(fixed, len(self._signatures) + 1)
        return frame.signature

    def _keep(self, frames: list[Frame], rolled: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
        wanted, kept = frozenset({SUCCESS}), list[tuple[str, ...]]()
        for frame, child in zip(frames, [*frames[1:], None], strict=True):
            live = self._live_before(frame.program, wanted)[frame.pc]
            if child is None:
                return (*kept, tuple(live.difference(rolled)), tuple(name for name in rolled if name in live))
            wanted = frozenset(slot for slot in self._results if f"{child.returns}.{slot}" in live)
            # A defense may still read whatever the step that started it could.
            kept.append(tuple(live | frame.program.ops[frame.pc - 1].reads if child.attack else live))
        return ()

    def _live_before(self, program: Program, wanted: frozenset[str]) -> list[frozenset[str]]:
        """For each operation, the variables that it or a later one may read."""
        if (program, wanted) not in self._live:
            live: list[frozenset[str]] = [frozenset()] * len(program.ops)
            changed = True
            while changed:
                changed = False
                for index, op in reversed(list(enumerate(program.ops))):
                    after = frozenset().union(*[live[each] for each in op.next]) if op.next else wanted
                    if (before := op.reads | (after - op.writes)) != live[index]:
                        live[index], changed = before, True
            self._live[program, wanted] = live
        return self._live[program, wanted]
