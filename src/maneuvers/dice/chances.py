"""The chances of what dice come to, as whole-number weights."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from maneuvers.dice.sums import Sums

# An open-ended die is followed until less than one part in this many is left.
_RESOLUTION = 10**10


class Distribution(NamedTuple):
    """Weights out of `total`. They sum to less if an open-ended roll was cut off."""

    weights: dict[Any, int]
    total: int


class SumChances:
    """The chances of each packed sum, for any number of like dice. `spend` is told of the work that they take."""

    def __init__(self, sums: Sums, spend: Callable[[int], None]) -> None:
        self.sums = sums
        self.spend = spend
        self._one = self._one_die()
        # Each number of dice is built on the last, since one question often asks for many.
        self._by_count = [Distribution({0: 1}, 1)]

    def of(self, count: int) -> Distribution:
        while len(self._by_count) <= count:
            self._by_count.append(self._with_another_die(self._by_count[-1]))
        return self._by_count[count]

    def _one_die(self) -> Distribution:
        """One die, with all those that it brings."""
        die = self.sums.die
        done: dict[int, int] = {}
        rolling = {(0, 0): 1}  # by the score so far, and the face that brought the next die
        total = 1
        while sum(rolling.values()) * _RESOLUTION >= total:
            self.spend(len(rolling) * die.sides * (10 + total.bit_length() // 100))
            total *= die.sides
            done = defaultdict(int, {score: weight * die.sides for score, weight in done.items()})
            before, rolling = rolling, defaultdict(int)
            for (so_far, previous), weight in before.items():
                for face in die.faces():
                    score = so_far + self.sums.score(face, previous)
                    if die.brings_another(face, previous):
                        rolling[score, face] += weight
                    else:
                        done[score] += weight
        return Distribution(dict(done), total)

    def _with_another_die(self, before: Distribution) -> Distribution:
        total = before.total * self._one.total
        self.spend(len(before.weights) * len(self._one.weights) * (1 + total.bit_length() // 600))
        after: dict[int, int] = {}
        so_far = after.get
        for more, ways in self._one.weights.items():
            for score, weight in before.weights.items():
                score += more
                after[score] = so_far(score, 0) + weight * ways
        if self.sums.die.explodes:
            least = total // _RESOLUTION**2
            after = {score: weight for score, weight in after.items() if weight > least}
        return Distribution(after, total)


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
