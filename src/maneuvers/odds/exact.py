"""Runs a play over every result of its dice, a roll at a time, merging the states that will go on alike."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from maneuvers.engine.machine import run
from maneuvers.engine.play import Play, checked_count
from maneuvers.engine.state import Frame, Reread, Throw, World
from maneuvers.ground import limits
from maneuvers.ground.errors import TooComplex
from maneuvers.odds.flow import pruned
from maneuvers.odds.pools import Paired, Pool
from maneuvers.odds.states import REPORTED, Needs, States, fork

Measure = tuple[str, str]  # a combatant, and a kind of damage or a condition
Spread = dict[int, int]  # weights by amount
_RUN = 60  # the work of one run between rolls, where adding one weight is 1

_no_damage: Callable[[], Spread] = partial(defaultdict, int)


class Mass:
    """The weight of reaching somewhere, with the damage on the way. Each measure is kept apart from the rest."""

    __slots__ = ("damage", "weight")

    def __init__(self, weight: int = 0) -> None:
        self.weight = weight
        # Only amounts above 0. The rest of the weight is no damage.
        self.damage: dict[Measure, Spread] = defaultdict(_no_damage)

    def add(self, other: "Mass", scale: int) -> None:
        self.weight += other.weight * scale
        for measure, spread in other.damage.items():
            mine = self.damage[measure]
            for amount, weight in spread.items():
                mine[amount] += weight * scale

    def spread(self, measure: Measure) -> Spread:
        some = self.damage.get(measure, {})
        none = self.weight - sum(some.values())
        return {0: none, **some} if none else some

    def add_sequence(self, first: "Mass", then: "Mass", scale: int) -> int:
        """Add one stretch of a play followed by another, and give the work that took."""
        if not first.damage or not then.damage:
            damaged, plain = (first, then) if first.damage else (then, first)
            self.add(damaged, plain.weight * scale)
            return 5 + sum(map(len, damaged.damage.values()))
        self.weight += first.weight * then.weight * scale
        work = 0
        for measure in first.damage | then.damage:
            mine = self.damage[measure]
            before, after = first.spread(measure).items(), then.spread(measure).items()
            work += len(before) * len(after)
            if work > limits.ODDS.most:
                break
            for more, ways in after:
                ways *= scale
                for amount, weight in before:
                    mine[amount + more] += weight * ways
            mine.pop(0, None)
        return work


class Tally(NamedTuple):
    """Weights out of `total`."""

    total: int
    accounted: int
    success: int
    damage: dict[Measure, Spread]
    conditions: dict[Measure, int]

    def chance(self, weight: int) -> Fraction:
        return Fraction(weight, self.total)


# Whether the play succeeded, and then each condition that is held.
_Ending = tuple[Any, ...]


class _Sequel:
    """How a play goes on from one roll. States that differ only in how they got there share one."""

    __slots__ = ("known", "outputs", "world")

    def __init__(self, world: World, outputs: tuple[str, ...]) -> None:
        self.world = world
        self.outputs = outputs
        self.known: dict[tuple[Any, ...], tuple[_Stop | _Ending, dict[Measure, int]]] = {}


class _Stop(NamedTuple):
    sequel: _Sequel
    pool: Pool | Paired
    dice: int


def exact(play: Play) -> Tally:
    """Damage stays off the sheets, where it would keep states apart, unless some step turns out to read it."""
    play = play._replace(program=pruned(play.program, REPORTED))
    tracked, work = set(play.engine.views.inputs), 0
    while True:
        forecast = _Forecast(play, tracked, work)
        try:
            return forecast.tally()
        except Reread as reread:
            tracked, work = tracked | {reread.args[0]}, forecast.work


class _Forecast:
    def __init__(self, play: Play, tracked: set[str], work: int) -> None:
        self.play = play
        self.tracked = tracked
        self.work = work
        self.states = States(play.engine.game, tracked)
        self.sequels: dict[Hashable, _Sequel] = {}
        self.pools: dict[Hashable, Pool | Paired] = {}
        self.paused: tuple[Throw, int, tuple[Any, ...]] | None = None

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > limits.ODDS.most:
            raise TooComplex(f"{limits.ODDS.passed()}; estimate it with `--samples 10000`, or `estimate` in Python")

    def pause(self, frame: Frame, throw: Throw, who: str, count: int, inputs: tuple[Any, ...]) -> None:
        self.paused = throw, checked_count(count), inputs

    def tally(self) -> Tally:
        world = self.play.start(self.pause)
        world.forecast, world.tracked, world.unwritten = True, self.tracked, set()
        first, dealt = self.advance(world)
        start = Mass(1)
        for measure, amount in dealt.items():
            start.damage[measure][amount] = 1
        wave: dict[_Stop | _Ending, Mass] = {first: start}
        total = 1
        while any(isinstance(place, _Stop) for place in wave):
            wave, scale = self.roll_once(wave, world)
            total *= scale
            self.spend(len(wave) * total.bit_length() // 50)
        everything, success = Mass(), 0
        conditions: dict[Measure, int] = defaultdict(int)
        endings: dict[Any, Mass] = wave
        for (succeeded, *held), mass in endings.items():
            everything.add(mass, 1)
            success += mass.weight * succeeded
            for condition in held:
                conditions[condition] += mass.weight
        damage = {measure: everything.spread(measure) for measure in everything.damage}
        return Tally(total, everything.weight, success, damage, conditions)

    def roll_once(self, wave: dict[_Stop | _Ending, Mass], world: World) -> tuple[dict[_Stop | _Ending, Mass], int]:
        """Make the next roll of every state. All weights are scaled to one total, so they stay integers."""
        world.fuel = limits.PLAY.most * 100
        rolls = {place: place.pool.results(place.dice, world) for place in wave if isinstance(place, _Stop)}
        scale = math.lcm(*(roll.total for roll in rolls.values()))
        after: dict[_Stop | _Ending, Mass] = defaultdict(Mass)
        for place, mass in wave.items():
            if not isinstance(place, _Stop):
                after[place].add(mass, scale)
                continue
            weights, total = rolls[place]
            self.spend(3 * len(weights))
            if not mass.damage:
                self.branch(place.sequel, weights, mass.weight * (scale // total), after)
                continue
            steps: dict[_Stop | _Ending, Mass] = defaultdict(Mass)
            self.branch(place.sequel, weights, 1, steps)
            size = 1 + mass.weight.bit_length() // 300
            for reached, step in steps.items():
                self.spend(size * after[reached].add_sequence(mass, step, scale // total))
        return after, scale

    def branch(self, sequel: _Sequel, weights: dict[Any, int], scale: int, into: dict[_Stop | _Ending, Mass]) -> None:
        """Add where each result of a roll leads, and the damage on the way."""
        known, world = sequel.known, None
        for values, weight in weights.items():
            if values not in known:
                # A run that reached the end left nothing behind that holds its world, so that one serves again.
                world = fork(sequel.world, world if self.paused is None else None)
                world.frame.variables.update(zip(sequel.outputs, values, strict=False))
                known[values] = self.advance(world)
            reached, dealt = known[values]
            mass = into[reached]
            mass.weight += (weight := weight * scale)
            for measure in dealt:
                mass.damage[measure][dealt[measure]] += weight

    def advance(self, world: World) -> tuple[_Stop | _Ending, dict[Measure, int]]:
        """Run to the next roll or to the end, and say what damage was dealt meanwhile."""
        self.paused = None
        fuel = world.fuel
        run(world)
        self.spend(
            _RUN * (1 + world.frame.depth) + len(world.sheets) + fuel - world.fuel + world.frame.program.weight // 10
        )
        dealt: dict[Measure, int] = {}
        for who, type, amount in world.dealt:
            dealt[who, type] = dealt.get((who, type), 0) + amount
        if self.paused is None:
            held = [(who, name) for who, sheet in self.play.sheets_after(world).items() for name in sheet.held]
            return (self.play.succeeded(world), *held), dealt
        throw, count, inputs = self.paused
        key, needs = self.states.key(world, throw.outputs)
        sequel = self.sequels.get(key) or self.sequels.setdefault(key, _Sequel(world, needs.results))
        roll = throw.kind, throw.outputs, needs.results, needs.apart, inputs
        return _Stop(
            sequel, self.pools.get(roll) or self.pools.setdefault(roll, self.pool(throw, needs, inputs)), count
        ), dealt

    def pool(self, throw: Throw, needs: Needs, inputs: tuple[Any, ...]) -> Pool | Paired:
        wanted = tuple(map(throw.outputs.index, needs.results))
        groups = [(each,) for each in wanted] if needs.apart else [wanted]
        pools = [Pool(self.play.engine.mechanic(throw.kind, group).scorer(inputs), self.spend) for group in groups]
        return Paired(pools) if needs.apart else pools[0]
