"""Tells when two plays that wait for a roll are bound to go on alike."""

from collections.abc import Hashable, Set
from itertools import pairwise
from typing import Any

from maneuvers.analysis.odds.asked import Asked
from maneuvers.analysis.odds.flow import Slots, damage_fed_by, live_before
from maneuvers.analysis.odds.live_expressions import LiveExpressions, Summary
from maneuvers.analysis.odds.weights import Work
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.world import Choices, Defense, Frame, World
from maneuvers.formulas.slots import Part, Slot
from maneuvers.rules.model.game import Game

# Runs from one place in a play, past which it pays to work out just what the rest of it needs.
_MANY_RUNS = 400


class Needs:
    """What the rest of a play needs from a state that waits for a roll."""

    __slots__ = ("apart", "is_crowded", "results", "runs", "variables", "wanted")

    def __init__(
        self, variables: list[tuple[Slot, ...]], wanted: list[Slots], results: tuple[Slot, ...], apart: bool
    ) -> None:
        # For each frame, from the innermost out: its variables, and those that are read once it is over.
        self.variables = variables
        self.wanted = wanted
        # Of the roll. If they are `apart`, each feeds only its own kinds of damage, so they need not be crossed.
        self.results = results
        self.apart = apart
        # How many runs the states here have called for so far.
        self.runs = 0
        self.is_crowded = False

    def expect(self, runs: int) -> None:
        self.runs += runs
        self.is_crowded = self.runs > _MANY_RUNS


class States:
    """`on_sheets` are the traits whose damage is part of a state."""

    def __init__(self, game: Game, on_sheets: Set[str], asked: Asked, work: Work) -> None:
        self._results = tuple(game.results.by_slot)
        self._types_on_sheets = {type for type, kind in game.damage_types.items() if kind.slot in on_sheets}
        self._asked = asked
        self._work = work
        self._numbers: dict[Hashable, int] = {}
        # Copies of a frame share its choices, so those and its actor tell which one it is.
        self._signatures: dict[tuple[Choices, str], int] = {}
        self._needs: dict[Hashable, Needs] = {}
        self._outlooks: dict[tuple[Program, Slots, bool], LiveExpressions] = {}

    def key(self, world: World, rolled: tuple[Slot, ...]) -> tuple[Hashable, Needs]:
        """A key that holds only what later steps read."""
        frames = world.frame.stack()
        where = self._where(frames)
        needs = self._needs.get(where)
        if needs is None:
            needs = self._needs[where] = self._find_needs(frames, rolled)
        if needs.is_crowded:
            summary = self._outlook(frames[0], needs.wanted[0]).summary(frames[0].pc, frames[0].variables, set(rolled))
            self._work.spend(3 * summary.cost)
            return (self._surroundings(world, frames, needs), summary.of(frames[0].variables)), needs
        values = _besides_variables(world, where, frames)
        for frame, names in zip(frames, needs.variables, strict=False):
            values += map(frame.variables.get, names)
        return tuple(values), needs

    def after_the_roll(self, world: World, needs: Needs) -> tuple[int, Summary] | None:
        """For a crowded place, how to tell the results that go on alike from any of its states, if some may."""
        frames = world.frame.stack()
        frame = frames[0]
        summary = self._outlook(frame, needs.wanted[0]).summary(frame.pc, frame.variables, set(), set(needs.results))
        return None if summary.is_plain else (self._surroundings(world, frames, needs), summary)

    def _where(self, frames: list[Frame]) -> Hashable:
        return tuple(
            [(self._signatures.get((each.choices, each.actor)) or self._sign(each), each.pc) for each in frames]
        )

    def _surroundings(self, world: World, frames: list[Frame], needs: Needs) -> int:
        """A number for all that counts, besides the variables of the innermost frame."""
        values = _besides_variables(world, self._where(frames), frames)
        for index, (child, frame) in enumerate(pairwise(frames), 1):
            if child.attack:
                values += map(frame.variables.get, needs.variables[index])
            else:
                coming: set[Slot] = {Part(child.returns, slot) for slot in self._results if child.returns}
                summary = self._outlook(frame, needs.wanted[index]).summary(frame.pc, frame.variables, coming)
                self._work.spend(3 * summary.cost)
                values.append(summary.of(frame.variables))
        return self._numbers.setdefault(tuple(values), len(self._numbers) + 1)

    def _outlook(self, frame: Frame, wanted: Slots) -> LiveExpressions:
        key = frame.program, wanted, frame.parent is None
        if key not in self._outlooks:
            whole, asked = (self._asked.whole, self._asked.terms) if frame.parent is None else (wanted, [])
            self._outlooks[key] = LiveExpressions(frame.program, whole, asked, self._work)
        return self._outlooks[key]

    def _sign(self, frame: Frame) -> int:
        """A number for the part of a frame that never changes."""
        defense = frame.declared, _settled(frame.defense)
        who = frame.actor, frame.targets
        fixed = (frame.program, who, _decided(frame.choices), frame.modifiers, defense, frame.returns)
        number = self._numbers.setdefault(fixed, len(self._numbers) + 1)
        self._signatures[frame.choices, frame.actor] = number
        return number

    def _find_needs(self, frames: list[Frame], rolled: tuple[Slot, ...]) -> Needs:
        wanted = self._asked.wanted
        at_each_end = [wanted]
        kept: list[tuple[Slot, ...]] = []
        for child, frame in reversed(list(pairwise(frames))):
            live = live_before(frame.program, wanted)[frame.pc]
            returns = child.returns
            wanted = frozenset(slot for slot in self._results if returns and Part(returns, slot) in live)
            at_each_end.append(wanted)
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
        return Needs([tuple(live.difference(rolled)), *reversed(kept)], at_each_end[::-1], results, apart)


def _besides_variables(world: World, where: Hashable, frames: list[Frame]) -> list[Any]:
    values: list[Any] = [where, world.situation, *world.sheets.values()]
    for frame in frames:
        values += (frame.target, frame.hand, frame.target_hand)
        if frame.defenses:
            every = {**frame.defenses, frame.target: frame.defense}
            values.append(tuple([(who, _settled(defense)) for who, defense in every.items()]))
    return values


def _settled(defense: Defense | None) -> Hashable:
    return defense and (defense.program, _decided(defense.choices))


def _decided(choices: Choices) -> Hashable:
    return frozenset({**choices.defaults, **choices.given}.items()), choices.hands
