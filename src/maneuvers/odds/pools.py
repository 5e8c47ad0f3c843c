"""The chances of a roll's results, from those of its dice."""

from collections import defaultdict
from typing import Any

from maneuvers.compiler.rolls import Scorer
from maneuvers.dice.chances import Distribution, SumChances, paired_off
from maneuvers.odds.mass import Work


class Pool:
    """One roll with its inputs settled, for any number of dice."""

    def __init__(self, scorer: Scorer, work: Work) -> None:
        self.scorer = scorer
        self.work = work
        work.spend(15 * scorer.roll.weight * scorer.die.sides)  # Each face was scored to make it.
        self._sums = SumChances(scorer.sums, work.spend)
        self._scored: dict[int, tuple[Any, ...]] = {}
        self._by_count: dict[int, Distribution] = {}

    def results(self, count: int) -> Distribution:
        if count not in self._by_count:
            sums, total = self._sums.of(count)
            self.work.spend(10 * self.scorer.roll.weight * len(sums))
            # A sum scores the same for any number of dice, unless the results read that number.
            scored = {} if self.scorer.roll.reads_count else self._scored
            weights: dict[Any, int] = defaultdict(int)
            for packed, weight in sums.items():
                if packed not in scored:
                    scored[packed] = self.scorer.results(packed, count)
                weights[scored[packed]] += weight
            self._by_count[count] = Distribution(weights, total)
        return self._by_count[count]


class PairedPools:
    """A roll whose results are never read together, so that each has a pool of its own."""

    def __init__(self, pools: list[Pool]) -> None:
        self.pools = pools

    def results(self, count: int) -> Distribution:
        return paired_off([pool.results(count) for pool in self.pools])
