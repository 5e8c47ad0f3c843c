"""The chances of what dice add up to, as whole-number weights."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from maneuvers.dice.die import Die, Face
from maneuvers.dice.scoring import Sums
from maneuvers.dice.throw import FinalDie

# An open-ended die is followed until less than one part in this many is left.
RESOLUTION = 10**10

T = TypeVar("T")
# Is told of work before it is done.
Spend = Callable[[int], None]


class Distribution(NamedTuple):
    """Weights out of `total`. They sum to less if an open-ended roll was cut off."""

    weights: dict[Any, int]
    total: int


def landing(die: Die) -> Distribution:
    """The side that one die comes to rest on, after any rerolls."""
    stays = [side for side in die.every_side() if side not in die.rerolled]
    if not die.rerolled_once:
        return Distribution(dict.fromkeys(stays, 1), len(stays))
    replaced = len(die.rerolled | die.rerolled_once)
    weights = {side: replaced + (0 if side in die.rerolled_once else len(stays)) for side in stays}
    return Distribution(weights, die.sides * len(stays))


def with_all_it_brings(die: Die, start: T, then: Callable[[T, int, int], T], spend: Spend) -> Distribution:
    """What one die comes to. `then` takes what it came to so far, the next side, and the side that brought that."""
    sides, ways_to_land = landing(die)
    done: dict[T, int] = {}
    rolling = {(start, 0): 1}
    total = 1
    while sum(rolling.values()) * RESOLUTION >= total:
        spend(len(done) + len(rolling) * die.sides * (20 + total.bit_length() // 100))
        total *= ways_to_land
        done = defaultdict(int, {result: weight * ways_to_land for result, weight in done.items()})
        before, rolling = rolling, defaultdict(int)
        for (so_far, previous), weight in before.items():
            for side, ways in sides.items():
                result = then(so_far, side, previous)
                if die.brings_another(side, previous):
                    rolling[result, side] += weight * ways
                else:
                    done[result] += weight * ways
    return Distribution(dict(done), total)


def compounded(die: Die, spend: Spend) -> Distribution:
    """The face that a die counts as, if those that it brings add to it."""

    def then(so_far: Face | None, side: int, previous: int) -> Face | None:
        return so_far.plus(die.face(side)) if so_far else die.face(side)

    return with_all_it_brings(die, None, then, spend)


def added(one: Distribution, other: Distribution, spend: Spend, *, open_ended: bool) -> Distribution:
    total = one.total * other.total
    spend(len(one.weights) * len(other.weights) * (1 + total.bit_length() // 600))
    after: dict[int, int] = {}
    so_far = after.get
    for more, ways in other.weights.items():
        for score, weight in one.weights.items():
            score += more
            after[score] = so_far(score, 0) + weight * ways
    if open_ended:
        least = total // RESOLUTION**2
        after = {score: weight for score, weight in after.items() if weight > least}
    return Distribution(after, total)


class SumChances:
    """The chances of each packed sum, for any number of each kind of die."""

    def __init__(self, sums: Sums, spend: Spend) -> None:
        self.sums = sums
        self.spend = spend
        self._open_ended = any(die.explodes for die in sums.dice)
        # For each kind, each number of dice is built on the last, since one question often asks for many.
        nothing = Distribution({0: 1}, 1)
        self._by_count = [[nothing, self._one_die(kind, die)] for kind, die in enumerate(sums.dice)]

    def of(self, counts: Sequence[int]) -> Distribution:
        found, *others = map(self._of_one_kind, self._by_count, counts)
        for other in others:
            found = added(found, other, self.spend, open_ended=self._open_ended)
        return found

    def _of_one_kind(self, by_count: list[Distribution], count: int) -> Distribution:
        while len(by_count) <= count:
            by_count.append(added(by_count[-1], by_count[1], self.spend, open_ended=self._open_ended))
        return by_count[count]

    def _one_die(self, kind: int, die: Die) -> Distribution:
        score = self.sums.score

        def then(so_far: int, side: int, previous: int) -> int:
            return so_far + score(FinalDie(die.face(side), kind, previous and die.face(previous).number))

        if not die.compounds:
            return with_all_it_brings(die, 0, then, self.spend)
        faces, total = compounded(die, self.spend)
        weights: dict[int, int] = defaultdict(int)
        for face, weight in faces.items():
            weights[score(FinalDie(face, kind))] += weight
        return Distribution(weights, total)


def paired_off(parts: Sequence[Distribution]) -> Distribution:
    """Several results of one roll that nothing reads together. Each part's values are tuples of one.

    Only each one's own distribution can show in the odds. So they are paired off in order, lowest with lowest,
    which keeps every one of those and has far fewer cases than the dice themselves.
    """
    total = math.lcm(*(part.total for part in parts))
    values, tops = [], []
    for part in parts:
        ladder = sorted(part.weights.items())
        values.append([value for (value,), _ in ladder])
        tops.append(list(accumulate(weight * (total // part.total) for _, weight in ladder)))
    end = min(own[-1] if own else 0 for own in tops)
    weights = {}
    below = 0
    for top in sorted({top for own in tops for top in own if top <= end}):
        together = tuple([own[bisect_left(own_tops, top)] for own, own_tops in zip(values, tops, strict=True)])
        weights[together] = top - below
        below = top
    return Distribution(weights, total)
