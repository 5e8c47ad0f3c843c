"""Runs a play over every result of its dice, a roll at a time, merging the states that will go on alike."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from typing import Any, NamedTuple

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
from maneuvers.rules.model.clauses import Formula

# The work of one run between rolls, where adding one weight is 1.
_RUN = 60


class _Sequel:
    """How a play goes on from one roll. States that differ only in how they got there share one."""

    __slots__ = ("known", "needs", "world")

    def __init__(self, world: Forecast, needs: Needs) -> None:
        self.world = world
        self.needs = needs
        # Where each result has been found to lead, and the damage on the way.
        self.known: dict[tuple[Any, ...], _Reached] = {}


class _Stop(NamedTuple):
    """A play that waits for a roll."""

    sequel: _Sequel
    pool: Pool | PairedPools
    dice: int


# A play that is over: whether it succeeded, each condition that is held, what has changed, and the values that were
# asked for. It is a bare tuple for speed.
_End = tuple[bool, tuple[Measure, ...], tuple[Difference, ...], tuple[Hashable, ...]]
_Place = _Stop | _End
_Reached = tuple[_Place, dict[Measure, int]]
_Wave = dict[_Place, PathWeight]


def exact(play: Play, of: Sequence[Formula], *, rough: bool = False) -> OddsTotals:
    """Damage stays off the sheets. If some step turns out to read it, the question starts again with it on them."""
    asked = Asked(play, of)
    play = play._replace(program=pruned(play.program, asked.wanted))
    on_sheets = play.engine.trait_modifiers.traits_read
    work = Work()
    while True:
        try:
            return _Question(play, asked, on_sheets, work, rough).tally()
        except DamageWasRead as read:
            on_sheets |= {read.slot}


class _Question:
    def __init__(self, play: Play, asked: Asked, on_sheets: Set[str], work: Work, rough: bool) -> None:
        self.play = play
        self.rough = rough
        self.ledger = Ledger(on_sheets)
        self.work = work
        self.asked = asked
        self.states = States(play.engine.game, on_sheets, asked, work)
        # Where a state leads, by all that counts of it just after a roll.
        self.rolled: dict[Hashable, _Reached] = {}
        self.sequels: dict[Hashable, _Sequel] = {}
        self.pools: dict[Hashable, Pool | PairedPools] = {}

    def tally(self) -> OddsTotals:
        world = self.play.start(Forecast)
        world.ledger = self.ledger
        first = self.advance(world)
        start = PathWeight(1)
        for measure, amount in world.dealt.items():
            start.damage[measure][amount] = 1
        wave: _Wave = {first: start}
        total = 1
        while any(isinstance(place, _Stop) for place in wave):
            wave, scale = self.roll_once(wave)
            total *= scale
            self.work.spend(len(wave) * total.bit_length() // 50)
        return self.summed(wave, total)

    def summed(self, ends: _Wave, total: int) -> OddsTotals:
        everything = PathWeight()
        success = 0
        conditions: dict[Measure, int] = defaultdict(int)
        changes: dict[Difference, int] = defaultdict(int)
        values: list[dict[Hashable, int]] = [defaultdict(int) for _ in range(len(self.asked))]
        for end, mass in ends.items():
            assert not isinstance(end, _Stop)
            succeeded, held, changed, answers = end
            for change in changed:
                changes[change] += mass.weight
            for own, value in zip(values, answers, strict=True):
                own[value] += mass.weight
            everything.add(mass, 1, self.work)
            if succeeded:
                success += mass.weight
            for condition in held:
                conditions[condition] += mass.weight
        damage = {measure: everything.spread(measure) for measure in everything.damage}
        return OddsTotals(total, everything.weight, success, damage, conditions, changes, values)

    def roll_once(self, wave: _Wave) -> tuple[_Wave, int]:
        """Make the next roll of every state. All weights are scaled to one total, so they stay integers."""
        rolls = {place: place.pool.results(place.dice) for place in wave if isinstance(place, _Stop)}
        scale = math.lcm(*(roll.total for roll in rolls.values()))
        after: _Wave = defaultdict(PathWeight)
        for place, mass in wave.items():
            if not isinstance(place, _Stop):
                after[place].add(mass, scale, self.work)
                continue
            weights, total = rolls[place]
            self.work.spend(3 * len(weights))
            if not mass.damage:
                self.branch(place.sequel, weights, mass.weight * (scale // total), after)
                continue
            steps: _Wave = defaultdict(PathWeight)
            self.branch(place.sequel, weights, 1, steps)
            for reached, step in steps.items():
                after[reached].add_sequence(mass, step, scale // total, self.work)
        return after, scale

    def branch(self, sequel: _Sequel, weights: dict[Any, int], scale: int, into: _Wave) -> None:
        """Add where each result of a roll leads, and the damage on the way."""
        known, start = sequel.known, sequel.world
        spare: Forecast | None = None
        outputs = sequel.needs.results
        alike = self.alike_after(sequel) if sequel.needs.is_crowded and len(weights) > 1 else None
        for results, weight in weights.items():
            if results not in known and alike and (key := alike(results)) in self.rolled:
                known[results] = self.rolled[key]
            elif results not in known:
                if spare:
                    spare.rewind_to(start)
                world = spare or start.fork()
                world.frame.variables.update(zip(outputs, results, strict=False))
                known[results] = self.advance(world), world.dealt
                if alike:
                    self.rolled[key] = known[results]
                # A run that reached the end left nothing behind that holds its world, so that one serves again.
                spare = world if world.wanted is None and start.frame.parent is None else None
            reached, dealt = known[results]
            mass = into[reached]
            weight *= scale
            mass.weight += weight
            for measure in dealt:
                mass.damage[measure][dealt[measure]] += weight

    def alike_after(self, sequel: _Sequel) -> Callable[[tuple[Any, ...]], Hashable] | None:
        """Gives equal keys for results that go on alike, from this state or another, as 3 + 4 and 4 + 3 do."""
        found = self.states.after_the_roll(sequel.world, sequel.needs)
        if found is None:
            return None
        surroundings, summary = found
        variables, outputs, spend = sequel.world.frame.variables.copy(), sequel.needs.results, self.work.spend

        def key(results: tuple[Any, ...]) -> Hashable:
            spend(summary.cost)
            variables.update(zip(outputs, results, strict=False))
            return surroundings, summary.of(variables)

        return key

    def advance(self, world: Forecast) -> _Place:
        """Run to the next roll or to the end."""
        fuel = world.fuel
        run(world)
        frame = world.frame
        self.work.spend(_RUN * (1 + frame.depth) + len(world.sheets) + fuel - world.fuel + frame.program.weight // 10)
        if world.wanted is None:
            sheets = self.play.sheets_after(world)
            held = [(who, name) for who, sheet in sheets.items() if sheet.held for name in sheet.held_with()]
            answers: tuple[Hashable, ...] = ()
            if self.asked.size:
                fuel, answers = world.fuel, self.asked.values(world)
                self.work.spend(self.asked.size + fuel - world.fuel)
            changed: tuple[Difference, ...] = ()
            if touched := self.ledger.touched:
                self.work.spend(10 * len(touched))
                changed = tuple(differences(self.play.scene, sheets, world.situation, touched))
            return self.play.succeeded(world), tuple(held), changed, answers
        key, needs = self.states.key(world, world.wanted.step.outputs)
        sequel = self.sequels.get(key)
        try:
            pool, dice = self.pool(world.wanted, needs), max(world.wanted.dice, 0)
            results = pool.results(dice)
        except TooComplex as error:
            raise error.placed(to_blame(frame, frame.pc - 1)) from None
        if sequel is None:
            sequel = self.sequels[key] = _Sequel(world, needs)
            needs.expect(len(results.weights))
        return _Stop(sequel, pool, dice)

    def pool(self, roll: WantedRoll, needs: Needs) -> Pool | PairedPools:
        kind, outputs = roll.step.kind, roll.step.outputs
        key = kind, outputs, needs.results, needs.apart, roll.inputs
        if key not in self.pools:
            wanted = tuple(map(outputs.index, needs.results))
            groups = [(each,) for each in wanted] if needs.apart else [wanted]
            scorers = (self.play.engine.scorer(kind, roll.inputs, group) for group in groups)
            pools = [Pool(scorer, self.work, rough=self.rough) for scorer in scorers]
            self.pools[key] = PairedPools(pools) if needs.apart else pools[0]
        return self.pools[key]
