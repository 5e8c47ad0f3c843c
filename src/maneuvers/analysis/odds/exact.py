"""Exact odds. A play is run on from each result of each roll, and the states that will go on alike are merged."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence, Set
from typing import Any

from maneuvers.analysis.odds.asked import Asked
from maneuvers.analysis.odds.flow import pruned
from maneuvers.analysis.odds.forecast import DamageWasRead, Forecast, Ledger
from maneuvers.analysis.odds.measures import Difference, Measure, OddsTotals, differences
from maneuvers.analysis.odds.pools import PairedPools, Pool
from maneuvers.analysis.odds.states import Needs, States
from maneuvers.analysis.odds.weights import PathWeight, Work
from maneuvers.common.errors import TooComplex
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.running import run, to_blame
from maneuvers.engine.runtime.world import WantedRoll
from maneuvers.engine.scenes.state import Sheet
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import Gear

# The work of one run between rolls, where adding one weight is 1.
_COST_OF_A_RUN = 60

_Results = tuple[Any, ...]


class _State:
    """A play that has stopped at a roll. It stands for all those that differ from it only in how they got there."""

    __slots__ = ("needs", "runs", "world")

    def __init__(self, world: Forecast, needs: Needs) -> None:
        self.world = world
        self.needs = needs
        # Where each result has been found to lead.
        self.runs: dict[_Results, _Run] = {}


# These are bare tuples for speed.
# A state, its roll, and how many dice that has.
_NextRoll = tuple[_State, Pool | PairedPools, int]
# The conditions that are held as a play ends, and what else has changed.
_Effects = tuple[tuple[Measure, ...], tuple[Difference, ...]]
# A play that is over: whether it succeeded, its effects, and the values that were asked for.
_End = tuple[bool, _Effects, tuple[Hashable, ...]]
# A run stops at either a roll or an end, and deals some damage on the way.
_Run = tuple[_NextRoll | None, _End | None, dict[Measure, int]]
# The paths that lead to each roll. Those that have ended are all under None.
_Paths = dict[_NextRoll | None, PathWeight]


def exact(play: Play, of: Sequence[Formula], *, rough: bool = False) -> OddsTotals:
    """Damage stays off the sheets. If some step turns out to read it, the search starts again with it on them."""
    asked = Asked(play, of)
    play = play._replace(program=pruned(play.program, asked.wanted))
    on_sheets = frozenset(play.engine.layout.read_by_modifiers)
    work = Work()
    while True:
        try:
            return _Search(play, asked, on_sheets, work, rough).totals()
        except DamageWasRead as read:
            on_sheets |= {read.slot}


class _Search:
    """Goes breadth first through one play: every state makes its next roll before any makes another."""

    def __init__(self, play: Play, asked: Asked, on_sheets: Set[str], work: Work, rough: bool) -> None:
        self.play = play
        self.asked = asked
        self.work = work
        self.rough = rough
        self.ledger = Ledger(on_sheets)
        self.keys = States(play.engine.game, on_sheets, asked, work)
        self.states: dict[Hashable, _State] = {}
        self.pools: dict[Hashable, Pool | PairedPools] = {}
        # Runs that several states share, by all that counts of a state just after its roll.
        self.shared_runs: dict[Hashable, _Run] = {}
        # The weight of each way to end. Its damage is not kept apart from that of the others.
        self.ends: dict[_End, int] = defaultdict(int)
        # A world that nothing holds any more. Rewinding it is cheaper than forking another.
        self.spare: Forecast | None = None
        # The sheets and the situation of the last play to end, and its effects. The next play's are often the same.
        self.last_end: tuple[dict[str, Sheet], Gear, _Effects] = ({}, play.scene.situation, ((), ()))

    def totals(self) -> OddsTotals:
        world = self.play.start(Forecast)
        world.ledger = self.ledger
        roll, end, dealt = self.advance(world)
        self.spare = None  # Only a fork knows that dice have been rolled.
        start = PathWeight(1)
        start.damage.update({measure: {amount: 1} for measure, amount in dealt.items()})
        if end:
            self.ends[end] = 1
        paths: _Paths = {roll: start}
        total = 1
        while any(paths):
            paths, scale = self.roll_once(paths)
            total *= scale
            waiting = len(paths) - (None in paths)
            self.work.spend((waiting + len(self.ends)) * total.bit_length() // 50)
        return self.summed(paths.get(None, PathWeight()), total)

    def summed(self, ended: PathWeight, total: int) -> OddsTotals:
        success = 0
        conditions: dict[Measure, int] = defaultdict(int)
        changes: dict[Difference, int] = defaultdict(int)
        values: list[dict[Hashable, int]] = [defaultdict(int) for _ in range(len(self.asked))]
        for (succeeded, (held, changed), answers), weight in self.ends.items():
            if succeeded:
                success += weight
            for condition in held:
                conditions[condition] += weight
            for change in changed:
                changes[change] += weight
            for own, value in zip(values, answers, strict=True):
                own[value] += weight
        damage = {measure: ended.amounts(measure) for measure in ended.damage}
        return OddsTotals(total, ended.weight, success, damage, conditions, changes, values)

    def roll_once(self, paths: _Paths) -> tuple[_Paths, int]:
        """Make the next roll of every state. All weights are scaled to one total, so that they stay integers."""
        rolls = {roll: roll[1].results(roll[2]) for roll in paths if roll}
        scale = math.lcm(*[each.total for each in rolls.values()])
        for end in self.ends:
            self.ends[end] *= scale
        after: _Paths = defaultdict(PathWeight)
        for roll, so_far in paths.items():
            if roll is None:
                after[None].add(so_far, scale, self.work)
                continue
            state = roll[0]
            weights, total = rolls[roll]
            self.work.spend(3 * len(weights))
            self.run_new_results(state, weights)
            if so_far.damage:
                onward: _Paths = defaultdict(PathWeight)
                self.branch(state, weights, scale // total, onward, so_far.weight)
                for reached, then in onward.items():
                    after[reached].add_sequence(so_far, then, self.work)
            else:
                self.branch(state, weights, so_far.weight * (scale // total), after, 1)
        return after, scale

    def branch(self, state: _State, weights: dict[_Results, int], scale: int, into: _Paths, end_scale: int) -> None:
        """Add a path for each result of a state's roll. In `ends`, its weight is also multiplied by `end_scale`."""
        runs, ends = state.runs, self.ends
        for results, weight in weights.items():
            roll, end, dealt = runs[results]
            weight *= scale
            if end:
                ends[end] += weight * end_scale
            path = into[roll]
            path.weight += weight
            for measure in dealt:
                amounts, amount = path.damage[measure], dealt[measure]
                amounts[amount] = amounts.get(amount, 0) + weight

    def run_new_results(self, state: _State, every: Iterable[_Results]) -> None:
        runs, shared = state.runs, self.shared_runs
        new = [results for results in every if results not in runs]
        keys = self.keys_after_the_roll(state, new) if state.needs.is_crowded and len(new) > 1 else None
        if keys is None:
            for results in new:
                runs[results] = self.resume(state, results)
            return
        for results, key in zip(new, keys, strict=True):
            if key not in shared:
                shared[key] = self.resume(state, results)
            runs[results] = shared[key]

    def keys_after_the_roll(self, state: _State, every: list[_Results]) -> list[Hashable] | None:
        """Equal keys for results that go on alike, from this state or another, as 3 + 4 and 4 + 3 do."""
        found = self.keys.after_the_roll(state.world, state.needs)
        if found is None:
            return None
        surroundings, summary = found
        self.work.spend(summary.cost * len(every))
        variables, slots = state.world.frame.variables.copy(), state.needs.results
        keys: list[Hashable] = []
        for results in every:
            variables.update(zip(slots, results, strict=False))
            keys.append((surroundings, summary.of(variables)))
        return keys

    def resume(self, state: _State, results: _Results) -> _Run:
        world, start = self.spare, state.world
        if world and start.frame.parent is None:
            self.spare = None
            world.rewind_to(start)
        else:
            world = start.fork()
        world.frame.variables.update(zip(state.needs.results, results, strict=False))
        return self.advance(world)

    def advance(self, world: Forecast) -> _Run:
        """Run to the next roll or to the end."""
        fuel = world.fuel
        run(world)
        frame = world.frame
        size = len(world.sheets) + frame.program.weight // 10
        self.work.spend(_COST_OF_A_RUN * (1 + frame.depth) + size + fuel - world.fuel)
        if world.wanted:
            return self.next_roll(world, world.wanted), None, world.dealt
        sheets, situation, effects = self.last_end
        if world.sheets != sheets or world.situation is not situation:
            effects = self.effects(world)
            self.last_end = world.sheets.copy(), world.situation, effects
        answers: tuple[Hashable, ...] = ()
        if self.asked.size:
            fuel, answers = world.fuel, self.asked.values(world)
            self.work.spend(self.asked.size + fuel - world.fuel)
        self.spare = world
        return None, (self.play.succeeded(world), effects, answers), world.dealt

    def effects(self, world: Forecast) -> _Effects:
        sheets, touched = self.play.sheets_after(world), self.ledger.touched
        self.work.spend(10 * len(touched))
        held = [(who, name) for who, sheet in sheets.items() if sheet.held for name in sheet.held_with()]
        return tuple(held), tuple(differences(self.play.scene, sheets, world.situation, touched))

    def next_roll(self, world: Forecast, wanted: WantedRoll) -> _NextRoll:
        frame = world.frame
        key, needs = self.keys.key(world, wanted.step.outputs)
        try:
            pool, dice = self.pool(wanted, needs), max(wanted.dice, 0)
            results = pool.results(dice)
        except TooComplex as error:
            raise error.placed(to_blame(frame, frame.pc - 1)) from None
        state = self.states.get(key)
        if state is None:
            state = self.states[key] = _State(world, needs)
            needs.expect(len(results.weights))
        elif frame.parent is None:
            world.wanted = None
            self.spare = world
        return state, pool, dice

    def pool(self, roll: WantedRoll, needs: Needs) -> Pool | PairedPools:
        kind, outputs = roll.step.kind, roll.step.outputs
        key = kind, outputs, needs.results, needs.apart, roll.inputs
        pool = self.pools.get(key)
        if pool is None:
            wanted = tuple(map(outputs.index, needs.results))
            groups = [(each,) for each in wanted] if needs.apart else [wanted]
            scorers = [self.play.engine.scorer(kind, roll.inputs, group) for group in groups]
            pools = [Pool(scorer, self.work, rough=self.rough) for scorer in scorers]
            pool = self.pools[key] = PairedPools(pools) if needs.apart else pools[0]
        return pool
