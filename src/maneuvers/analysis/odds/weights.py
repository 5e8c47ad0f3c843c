"""Weights, with the damage that comes with them, and the count of the work that they take."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from maneuvers.analysis.odds.measures import Measure
from maneuvers.common import limits
from maneuvers.common.errors import TooComplex

# Weights by amount.
Spread = dict[int, int]

_no_damage: Callable[[], Spread] = partial(defaultdict, int)


class Work:
    """What one question has cost so far. A unit is the adding of one weight."""

    def __init__(self) -> None:
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > limits.ODDS.most:
            raise TooComplex(f"{limits.ODDS.passed()}; estimate it with `--samples 10000`, or `estimate` in Python")


class PathWeight:
    """The weight of reaching somewhere, with the damage on the way. Each measure is kept apart from the rest.

    All adding of masses passes through its two methods, and each pays before it works.
    """

    __slots__ = ("damage", "weight")

    def __init__(self, weight: int = 0) -> None:
        self.weight = weight
        # Only amounts above 0. The rest of the weight is no damage.
        self.damage: dict[Measure, Spread] = defaultdict(_no_damage)

    def spread(self, measure: Measure) -> Spread:
        some = self.damage.get(measure, {})
        none = self.weight - sum(some.values())
        return {0: none, **some} if none else some

    def add(self, other: "PathWeight", scale: int, work: Work) -> None:
        weight = other.weight * scale
        self.weight += weight
        for measure, spread in other.damage.items():
            work.spend(_length(weight) * (5 + len(spread)))
            mine = self.damage[measure]
            for amount, ways in spread.items():
                mine[amount] += ways * scale

    def add_sequence(self, first: "PathWeight", then: "PathWeight", scale: int, work: Work) -> None:
        """Add one stretch of a play followed by another."""
        if not then.damage:
            self.add(first, then.weight * scale, work)
            return
        self.weight += first.weight * then.weight * scale
        for measure in first.damage | then.damage:
            before = first.spread(measure).items()
            after = then.spread(measure).items()
            work.spend(_length(first.weight) * len(before) * len(after))
            mine = self.damage[measure]
            for more, ways in after:
                ways *= scale
                for amount, weight in before:
                    mine[amount + more] += weight * ways
            mine.pop(0, None)


def _length(weight: int) -> int:
    """How much more work a long number is than a short one."""
    return 1 + weight.bit_length() // 300
