"""The weights of paths through a play, with the damage along them, and the limit on the work of adding them up."""

from collections import defaultdict

from maneuvers.analysis.odds.measures import Measure
from maneuvers.common import limits
from maneuvers.common.errors import TooComplex
from maneuvers.dice.distributions import Weights, convolve


class WorkBudget:
    """What one question has cost so far. A unit is the adding of one weight."""

    def __init__(self, most: int | None = None) -> None:
        self.spent = 0
        self._most = most or limits.ODDS.most

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self._most:
            raise TooComplex(f"{limits.ODDS.passed()}; estimate it with `--samples 10000`, or `estimate` in Python")


class PathWeight:
    """The weight of all the paths to one state, and how the damage along them is distributed.

    Each measure has a distribution of its own, since no question asks for two together.
    """

    __slots__ = ("damage", "weight")

    def __init__(self, weight: int = 0) -> None:
        self.weight = weight
        # Only amounts above 0. The rest of the weight is no damage.
        self.damage: dict[Measure, Weights] = defaultdict(dict)

    def amounts(self, measure: Measure) -> Weights:
        """The weight of each amount of damage, 0 included."""
        some = self.damage.get(measure, {})
        none = self.weight - sum(some.values())
        return {0: none, **some} if none else some

    def add(self, other: "PathWeight", scale: int, work: WorkBudget) -> None:
        weight = other.weight * scale
        self.weight += weight
        for measure, amounts in other.damage.items():
            work.spend(_cost_of_adding(weight) * (5 + len(amounts)))
            convolve(amounts, {0: scale}, into=self.damage[measure])

    def add_sequence(self, first: "PathWeight", then: "PathWeight", work: WorkBudget) -> None:
        """Add the paths that are one of `first` followed by one of `then`."""
        if not then.damage:
            self.add(first, then.weight, work)
            return
        self.weight += first.weight * then.weight
        for measure in first.damage | then.damage:
            before, after = first.amounts(measure), then.amounts(measure)
            work.spend(_cost_of_adding(first.weight) * len(before) * len(after))
            convolve(before, after, into=self.damage[measure])
            self.damage[measure].pop(0, None)


def _cost_of_adding(weight: int) -> int:
    return 1 + weight.bit_length() // 300
