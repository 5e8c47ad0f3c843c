"""Tells when two plays that wait for a roll are bound to go on alike."""

from collections.abc import Hashable, Set
from itertools import pairwise
from typing import Any, NamedTuple

from maneuvers.formulas.slots import Part, Slot
from maneuvers.machine.world import Choices, Defense, Frame, World
from maneuvers.model.declarations import SUCCESS
from maneuvers.model.game import Game
from maneuvers.odds.flow import Slots, damage_fed_by, live_before

# What the odds read when a play is over.
REPORTED: Slots = frozenset({SUCCESS})


class Needs(NamedTuple):
    """What the rest of a play needs from a state that waits for a roll."""

    variables: list[tuple[Slot, ...]]  # for each frame, from the innermost out
    results: tuple[Slot, ...]  # of the roll
    # Each result feeds only its own kinds of damage, so how they vary together never shows.
    apart: bool


class States:
    """`on_sheets` are the traits whose damage is part of a state."""

    def __init__(self, game: Game, on_sheets: Set[str]) -> None:
        self._results = tuple(game.results.by_slot)
        self._types_on_sheets = {type for type, kind in game.damage_types.items() if kind.slot in on_sheets}
        self._numbers: dict[Hashable, int] = {}
        # Copies of a frame share its choices, so those and its actor tell which one it is.
        self._signatures: dict[tuple[Choices, str], int] = {}
        self._needs: dict[Hashable, Needs] = {}

    def key(self, world: World, rolled: tuple[Slot, ...]) -> tuple[Hashable, Needs]:
        """A key that holds only what later steps read."""
        frames = world.frame.stack()
        where = tuple(
            [(self._signatures.get((each.choices, each.actor)) or self._sign(each), each.pc) for each in frames]
        )
        needs = self._needs.get(where)
        if needs is None:
            needs = self._needs[where] = self._find_needs(frames, rolled)
        values: list[Any] = [where, world.situation, *world.sheets.values()]
        for frame, names in zip(frames, needs.variables, strict=False):
            values += (frame.target, frame.hand, frame.target_hand, *map(frame.variables.get, names))
            if frame.defenses:
                every = {**frame.defenses, frame.target: frame.defense}
                values.append(tuple([(who, _settled(defense)) for who, defense in every.items()]))
        return tuple(values), needs

    def _sign(self, frame: Frame) -> int:
        """A number for the part of a frame that never changes."""
        defense = frame.declared, _settled(frame.defense)
        who = frame.actor, frame.targets
        fixed = (frame.program, who, _decided(frame.choices), frame.modifiers, defense, frame.returns)
        number = self._numbers.setdefault(fixed, len(self._numbers) + 1)
        self._signatures[frame.choices, frame.actor] = number
        return number

    def _find_needs(self, frames: list[Frame], rolled: tuple[Slot, ...]) -> Needs:
        wanted = REPORTED
        kept: list[tuple[Slot, ...]] = []
        for child, frame in reversed(list(pairwise(frames))):
            live = live_before(frame.program, wanted)[frame.pc]
            returns = child.returns
            wanted = frozenset(slot for slot in self._results if returns and Part(returns, slot) in live)
            if child.attack:
                # A defense may still read whatever the step that started it could.
                live |= frame.program.ops[frame.pc - 1].reads
            kept.append(tuple(live))
        program, pc = frames[0].program, frames[0].pc
        live = live_before(program, wanted)[pc]
        results = tuple(name for name in rolled if name in live)
        fed = [damage_fed_by(program, pc, name, wanted) for name in results]
        types = [type for own in fed for type in own or ()]
        apart = len(fed) > 1 and None not in fed and len(set(types) - self._types_on_sheets) == len(types)
        return Needs([tuple(live.difference(rolled)), *reversed(kept)], results, apart)


def _settled(defense: Defense | None) -> Hashable:
    return defense and (defense.program, _decided(defense.choices))


def _decided(choices: Choices) -> Hashable:
    return frozenset({**choices.defaults, **choices.given}.items()), choices.hands
