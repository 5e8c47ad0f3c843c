"""Keys for the states that wait for a roll. Two states have equal keys only if the rest of the play is the same."""

from collections.abc import Hashable, Set
from itertools import pairwise
from typing import Any

from maneuvers.analysis.odds.liveness import (
    ExpressionReader,
    Fed,
    LiveExpressions,
    Slots,
    damage_fed_by,
    is_quick_to_analyse,
    live_before,
)
from maneuvers.analysis.odds.measures import AskedFormulas
from maneuvers.analysis.odds.weights import WorkBudget
from maneuvers.engine.runtime.operations import Branch
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.world import Choices, Defense, Frame, World
from maneuvers.engine.scenes.state import Sheet
from maneuvers.formulas.slots import Part, Slot
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.declarations import Gear
from maneuvers.rules.model.game import Game

# After some runs from one roll, it pays to share runs by the live expressions, if those are quick to find. After
# many, it pays in any case, and to tell states apart by them too.
_SOME_RUNS, _MANY_RUNS = 32, 400


class RollSite:
    """One roll in one stack of frames, and what the rest of the play needs from any state that waits there."""

    __slots__ = (
        "damage_read",
        "deciding",
        "expressions",
        "fed",
        "is_paired",
        "live",
        "numbered_results",
        "pc",
        "read_with_results",
        "results",
        "runs",
        "wanted",
    )

    def __init__(
        self, pc: int, live: list[tuple[Slot, ...]], wanted: list[Slots], results: tuple[Slot, ...], is_paired: bool
    ) -> None:
        self.pc = pc
        # For each frame, from the innermost out: its live variables, and those that are read once it is over.
        self.live = live
        self.wanted = wanted
        # The roll's live results. If each feeds only its own kinds of damage, they are paired off and not crossed.
        self.results = results
        self.is_paired = is_paired
        # Of two such results, the position of one that also decides some branches. Their pairs are then grouped.
        self.deciding: int | None = None
        # For those, what each feeds, and all the variables that are read until both are done with.
        self.fed: list[Fed] = []
        self.read_with_results: Slots = frozenset()
        # A loop over these is several times as quick as `zip`.
        self.numbered_results = list(enumerate(results))
        # Those of the innermost frame, once it pays to find them.
        self.expressions: LiveExpressions | None = None
        # How many runs its states have called for, and the traits that record damage which those have read.
        self.runs = 0
        self.damage_read: set[tuple[str, str]] = set()


# Where it waits, a number for all that matters besides the innermost frame's variables, and what matters of those.
StateKey = tuple[RollSite, int, Hashable]


class StateKeys:
    """`on_sheets` are the traits whose damage is part of a state."""

    def __init__(self, game: Game, on_sheets: Set[str], asked: AskedFormulas, work: WorkBudget) -> None:
        self._results = game.results.by_slot
        self._types_on_sheets = {type for type, kind in game.damage_types.items() if kind.slot in on_sheets}
        self._asked = asked
        self._work = work
        self._numbers: dict[Hashable, int] = {}
        # A frame is told from others by its choices and its actor.
        self._frame_numbers: dict[tuple[Choices, str], int] = {}
        self._last_scene: tuple[dict[str, Sheet], Gear | None, int] = {}, None, 0
        self._sites: dict[Hashable, RollSite] = {}
        self._expressions: dict[tuple[Program, Slots, bool], LiveExpressions] = {}

    def key(self, world: World, outputs: tuple[Slot, ...]) -> StateKey:
        """A key that holds only what later steps read. `outputs` are the variables that the roll will write."""
        frame = world.frame
        # There is just one outermost frame, so its next operation says where it is.
        where = frame.pc if frame.parent is None else self._where(frame)
        site = self._sites.get(where)
        if site is None:
            site = self._sites[where] = self._new_site(frame.stack(), outputs)
        if site.runs > _MANY_RUNS:
            return site, self._context(world, site), self._live_values(frame, site.wanted[0], outputs)
        return site, self._context(world, site), tuple(map(frame.variables.get, site.live[0]))

    def count_runs(self, site: RollSite, frame: Frame, more: int) -> None:
        """A new state, whose innermost frame this is, calls for so many more runs."""
        before, site.runs = site.runs, site.runs + more
        if site.runs <= _SOME_RUNS or site.expressions:
            return
        frames = zip(frame.stack(), site.wanted, strict=True)
        if site.runs > _MANY_RUNS or (
            before <= _SOME_RUNS and all(is_quick_to_analyse(*self._to_analyse(*each)) for each in frames)
        ):
            site.expressions = self._live_expressions(frame, site.wanted[0])

    def _where(self, frame: Frame) -> Hashable:
        return tuple([(self._frame_number(each), each.pc) for each in frame.stack()])

    def _frame_number(self, frame: Frame) -> int:
        """A number for the part of a frame that never changes."""
        key = frame.choices, frame.actor
        if key not in self._frame_numbers:
            defense = frame.declared, _defense_key(frame.defense)
            who = frame.actor, frame.targets
            fixed = frame.program, who, _choices_key(frame.choices), frame.modifiers, defense, frame.returns
            self._frame_numbers[key] = self._numbers.setdefault(fixed, len(self._numbers))
        return self._frame_numbers[key]

    def _context(self, world: World, site: RollSite) -> int:
        """A number for all that matters, besides the variables of the innermost frame."""
        sheets, situation, number = self._last_scene
        if world.sheets != sheets or world.situation is not situation:  # Comparing is quicker than hashing.
            new = [sheet for who, sheet in world.sheets.items() if sheet is not sheets.get(who)]
            self._work.spend(3 * sum([len(sheet.conditions) for sheet in new]))
            number = self._numbers.setdefault((world.situation, *world.sheets.values()), len(self._numbers))
            self._last_scene = world.sheets.copy(), world.situation, number
        values: list[Any] = [site, number]
        frame, index = world.frame, 0
        while True:
            values += (frame.target, frame.hand, frame.target_hand)
            if frame.defenses:
                every = {**frame.defenses, frame.target: frame.defense}
                values.append(tuple([(who, _defense_key(defense)) for who, defense in every.items()]))
            if frame.parent is None:
                return self._numbers.setdefault(tuple(values), len(self._numbers))
            child, frame, index = frame, frame.parent, index + 1
            if site.runs > _MANY_RUNS and not child.attack:
                returned = tuple([Part(child.returns, slot) for slot in self._results if child.returns])
                values += self._live_values(frame, site.wanted[index], returned)
            else:
                values += map(frame.variables.get, site.live[index])

    def _live_values(self, frame: Frame, wanted: Slots, pending: tuple[Slot, ...]) -> tuple[ExpressionReader, Hashable]:
        reader = self._live_expressions(frame, wanted).reader(frame.pc, frame.variables, pending)
        self._work.spend(3 * reader.cost)
        return reader, reader.values(frame)

    def _live_expressions(self, frame: Frame, wanted: Slots) -> LiveExpressions:
        key = frame.program, wanted, frame.parent is None
        if key not in self._expressions:
            self._expressions[key] = LiveExpressions(*self._to_analyse(frame, wanted), self._work)
        return self._expressions[key]

    def _to_analyse(self, frame: Frame, wanted: Slots) -> tuple[Program, Slots, list[Term]]:
        """A frame's program, with the variables and the formulas that are read once that is over."""
        if frame.parent is None:
            return frame.program, self._asked.whole, self._asked.terms
        return frame.program, wanted, []

    def _new_site(self, frames: list[Frame], outputs: tuple[Slot, ...]) -> RollSite:
        wanted = self._asked.wanted
        at_each_end = [wanted]
        outer: list[tuple[Slot, ...]] = []
        for child, frame in reversed(list(pairwise(frames))):
            live = live_before(frame.program, wanted)[frame.pc]
            returns = child.returns
            wanted = frozenset(slot for slot in self._results if returns and Part(returns, slot) in live)
            at_each_end.append(wanted)
            if child.attack:
                # A defense may still read whatever the step that started it could.
                live |= frame.program.ops[frame.pc - 1].reads
            outer.append(tuple(live))
        program, pc = frames[0].program, frames[0].pc
        live = live_before(program, wanted)[pc]
        results = tuple([slot for slot in outputs if slot in live])
        fed = self._separate_damage(program, pc, results, wanted) if len(results) > 1 else []
        deciding = [index for index, each in enumerate(fed) if each.branches]
        is_paired = bool(fed) and not deciding
        site = RollSite(pc, [tuple(live.difference(outputs)), *outer[::-1]], at_each_end[::-1], results, is_paired)
        if len(fed) == 2 and len(deciding) == 1:
            branches = (program.ops[number].action for number in fed[deciding[0]].branches)
            site.deciding = deciding[0] if all(isinstance(b, Branch) and b.is_watched for b in branches) else None
            site.fed = fed
            site.read_with_results = frozenset().union(*[program.ops[at].reads for each in fed for at in each.ops])
        return site

    def _separate_damage(self, program: Program, pc: int, results: tuple[Slot, ...], wanted: Slots) -> list[Fed]:
        """What each result feeds, or nothing unless each feeds kinds of damage of its own."""
        fed = [each for slot in results if (each := damage_fed_by(program, pc, slot, wanted)) is not None]
        types = [type for own in fed for type in own.types]
        return fed if len(fed) == len(results) and len(set(types) - self._types_on_sheets) == len(types) else []


def _defense_key(defense: Defense | None) -> Hashable:
    return defense and (defense.program, _choices_key(defense.choices))


def _choices_key(choices: Choices) -> Hashable:
    return frozenset({**choices.defaults, **choices.given}.items()), choices.hands
