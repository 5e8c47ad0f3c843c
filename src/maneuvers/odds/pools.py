"""The distribution of one roll, as integer weights."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from maneuvers.engine.dice import Scorer
from maneuvers.engine.state import World

# An open-ended die is followed until less than one part in this many is left.
_RESOLUTION = 10**10


class Distribution(NamedTuple):
    """Weights out of `total`. They sum to less if an open-ended roll was cut off."""

    weights: dict[Any, int]
    total: int


class Pool:
    """Sums of like dice. Each size is built on the last, since one question often asks for many."""

    def __init__(self, scorer: Scorer, spend: Callable[[int], None]) -> None:
        self.scorer = scorer
        self.spend = spend
        self._die = self._one_die()
        self._sums = [Distribution({0: 1}, 1)]
        self._scored: dict[int, tuple[Any, ...]] = {}
        self._results: dict[int, Distribution] = {}

    def _one_die(self) -> Distribution:
        scorer, sides = self.scorer, self.scorer.sides
        done: dict[int, int] = {}
        rolling, total = {(0, 0): 1}, 1  # by the score so far, and the face that brought the next die
        while sum(rolling.values()) * _RESOLUTION >= total:
            self.spend(len(rolling) * sides * (10 + total.bit_length() // 100))
            total *= sides
            done = defaultdict(int, {score: weight * sides for score, weight in done.items()})
            before, rolling = rolling, defaultdict(int)
            for (score, previous), weight in before.items():
                for face in range(1, sides + 1):
                    more, again = scorer.die(face, previous)
                    if again:
                        rolling[score + more, face] += weight
                    else:
                        done[score + more] += weight
        return Distribution(dict(done), total)

    def _sum(self, count: int) -> Distribution:
        die = list(self._die.weights.items())
        while len(self._sums) <= count:
            before, total = self._sums[-1]
            total *= self._die.total
            self.spend(len(before) * len(die) * (1 + total.bit_length() // 600))
            after: dict[int, int] = {}
            so_far = after.get
            for more, ways in die:
                for score, weight in before.items():
                    score += more
                    after[score] = so_far(score, 0) + weight * ways
            if self.scorer.explodes:
                least = total // _RESOLUTION**2
                after = {score: weight for score, weight in after.items() if weight > least}
            self._sums.append(Distribution(after, total))
        return self._sums[count]

    def results(self, count: int, world: World) -> Distribution:
        if count not in self._results:
            sums, total = self._sum(count)
            self.spend(10 * len(sums))
            weights: dict[Any, int] = defaultdict(int)
            scored = {} if self.scorer.mechanic.counts_dice else self._scored
            for packed, weight in sums.items():
                if packed not in scored:
                    scored[packed] = self.scorer.results(packed, count, world)
                weights[scored[packed]] += weight
            self._results[count] = Distribution(weights, total)
        return self._results[count]


class Paired:
    """Several results of one roll that nothing reads together.

    Only each one's own distribution can show in the odds. So they are paired off in order, lowest with lowest,
    which keeps every one of those and has far fewer cases than the dice themselves.
    """

    def __init__(self, pools: list[Pool]) -> None:
        self.pools = pools

    def results(self, count: int, world: World) -> Distribution:
        parts = [pool.results(count, world) for pool in self.pools]
        total = math.lcm(*(part.total for part in parts))
        ladders = [sorted(part.weights.items()) for part in parts]
        tops = [
            list(accumulate(weight * (total // part.total) for _, weight in ladder))
            for part, ladder in zip(parts, ladders, strict=True)
        ]
        weights, below, end = {}, 0, min(own[-1] if own else 0 for own in tops)
        for top in sorted({top for own in tops for top in own if top <= end}):
            weights[tuple([ladder[bisect_left(own, top)][0][0] for ladder, own in zip(ladders, tops, strict=True)])] = (
                top - below
            )
            below = top
        return Distribution(weights, total)
