"""The chances of what dice add up to. They are whole-number weights, which are exact and far quicker than fractions."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from operator import mul
from typing import Any, NamedTuple, TypeVar

from maneuvers.dice.die import Die, Face
from maneuvers.dice.scoring import Sums
from maneuvers.dice.throw import FinalDie

# An open-ended die is followed until less than one part in this many is left.
RESOLUTION = 10**10

# `convolve` packs its weights only if both sides have this many, and their products take no more bytes than this.
_FEWEST_TO_PACK = 12
_WIDEST_TO_PACK = 40

T = TypeVar("T")
# Charges for work before it is done, and raises if that is past a limit.
Spend = Callable[[int], None]
# The weight of each value of a whole number.
Weights = dict[int, int]


class Distribution(NamedTuple):
    """Weights out of `total`. They sum to less if an open-ended roll was cut off."""

    weights: dict[Any, int]
    total: int

    def mapped(self, change: Callable[[Any], Any]) -> "Distribution":
        """The distribution of what `change` makes of each value."""
        weights: dict[Any, int] = {}
        for value, weight in self.weights.items():
            value = change(value)
            weights[value] = weights.get(value, 0) + weight
        return Distribution(weights, self.total)


def landing(die: Die) -> Distribution:
    """The side that one die comes to rest on, after any rerolls."""
    if not (die.rerolled or die.rerolled_once):
        return Distribution(dict.fromkeys(die.every_side(), 1), die.sides)
    stays = [side for side in die.every_side() if side not in die.rerolled]
    if not die.rerolled_once:
        return Distribution(dict.fromkeys(stays, 1), len(stays))
    replaced = len(die.rerolled | die.rerolled_once)
    weights = {side: replaced + (0 if side in die.rerolled_once else len(stays)) for side in stays}
    return Distribution(weights, die.sides * len(stays))


def with_extra_dice(die: Die, start: T, then: Callable[[T, int, int], T], spend: Spend) -> Distribution:
    """What one die comes to, along with any that it explodes into.

    `then` takes what it has come to so far, the next side, and the side before that, or 0.
    """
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
    """The face that a die counts as, if its extra dice add to it."""

    def then(so_far: Face | None, side: int, previous: int) -> Face | None:
        return so_far.plus(die.face(side)) if so_far else die.face(side)

    return with_extra_dice(die, None, then, spend)


def convolve(one: Weights, other: Weights, into: Weights) -> None:
    """Add to `into` the weights of the sum of two independent numbers."""
    if len(other) >= _FEWEST_TO_PACK and len(one) >= _FEWEST_TO_PACK and _is_dense(one) and _is_dense(other):
        width = (sum(one.values()) * sum(other.values())).bit_length() // 8 + 1
        if width <= _WIDEST_TO_PACK:
            _convolve_packed(one, other, into, width)
            return
    _convolve_pairs(one, other, into)


def _convolve_pairs(one: Weights, other: Weights, into: Weights) -> None:
    for more, ways in other.items():
        for value, weight in one.items():
            value += more
            into[value] = into.get(value, 0) + weight * ways


def _is_dense(weights: Weights) -> bool:
    return max(weights) - min(weights) < 2 * len(weights)


def _convolve_packed(one: Weights, other: Weights, into: Weights, width: int) -> None:
    """With the weights as the digits of two long integers, each digit `width` bytes, it is one multiplication."""
    lowest, highest = min(one) + min(other), max(one) + max(other)
    product = _packed(one, width) * _packed(other, width)
    digits = product.to_bytes((highest - lowest + 1) * width)
    for value, start in enumerate(range(0, len(digits), width), lowest):
        if weight := int.from_bytes(digits[start : start + width]):
            into[value] = into.get(value, 0) + weight


def _packed(weights: Weights, width: int) -> int:
    values = range(min(weights), max(weights) + 1)
    return int.from_bytes(b"".join([weights.get(value, 0).to_bytes(width) for value in values]))


class SumDistributions:
    """The distribution of the packed tallies, for any number of each kind of die.

    `signs` are given if the tallies are only ever read as one sum, such as `hits - ones`. That sum is then kept as the
    first tally, with the others at 0, which has far fewer cases.
    """

    def __init__(self, sums: Sums, spend: Spend, signs: Sequence[int] = ()) -> None:
        self._sums = sums
        self._spend = spend
        self._open_ended = any(die.explodes for die in sums.dice)
        # For each kind, each number of dice is built on the last, since one question often asks for many.
        self._by_count = []
        for kind, die in enumerate(sums.dice):
            one_die = self._one_die(kind, die)
            if signs and not self._open_ended:
                one_die = self._as_one_tally(one_die, signs)
            self._by_count.append([Distribution({0: 1}, 1), one_die])

    def of(self, counts: Sequence[int]) -> Distribution:
        found, *others = map(self._of_one_kind, self._by_count, counts)
        for other in others:
            found = self._added(found, other)
        return found

    def _of_one_kind(self, by_count: list[Distribution], count: int) -> Distribution:
        while len(by_count) <= count:
            by_count.append(self._added(by_count[-1], by_count[1]))
        return by_count[count]

    def _added(self, one: Distribution, other: Distribution) -> Distribution:
        total = one.total * other.total
        self._spend(len(one.weights) * len(other.weights) * (1 + total.bit_length() // 600))
        weights: Weights = {}
        if not self._open_ended:
            convolve(one.weights, other.weights, weights)
            return Distribution(weights, total)
        _convolve_pairs(one.weights, other.weights, weights)
        negligible = total // RESOLUTION**2
        return Distribution({score: weight for score, weight in weights.items() if weight > negligible}, total)

    def _one_die(self, kind: int, die: Die) -> Distribution:
        score = self._sums.score

        def then(so_far: int, side: int, previous: int) -> int:
            return so_far + score(FinalDie(die.face(side), kind, previous and die.face(previous).number))

        if die.compounds:
            return compounded(die, self._spend).mapped(lambda face: score(FinalDie(face, kind)))
        if die.explodes:
            return with_extra_dice(die, 0, then, self._spend)
        self._spend(20 * die.sides)
        return landing(die).mapped(self._sums.side_scores(kind).__getitem__)

    def _as_one_tally(self, one_die: Distribution, signs: Sequence[int]) -> Distribution:
        return one_die.mapped(lambda packed: signs[0] * sum(map(mul, signs, self._sums.unpacked(packed))))


def paired_off(parts: Sequence[Distribution]) -> Distribution:
    """Several results of one roll that nothing reads together. Each part's values are tuples of one.

    Only each one's own distribution can show in the odds. So they are paired off in order, lowest with lowest,
    which keeps every one of those and has far fewer cases than the dice themselves.
    """
    total = math.lcm(*(part.total for part in parts))
    values, cumulative = [], []
    for part in parts:
        in_order = sorted(part.weights.items())
        scale = total // part.total
        values.append([value for (value,), _ in in_order])
        cumulative.append(list(accumulate([weight * scale for _, weight in in_order])))
    # A new case starts wherever any part goes on to its next value, until one of them runs out.
    last = min(own[-1] if own else 0 for own in cumulative)
    cuts = sorted({cut for own in cumulative for cut in own if cut <= last})
    columns = [[own[bisect_left(ends, cut)] for cut in cuts] for own, ends in zip(values, cumulative, strict=True)]
    weights = [end - start for start, end in pairwise([0, *cuts])]
    return Distribution(dict(zip(zip(*columns, strict=True), weights, strict=True)), total)
