"""The chances of a roll's results, from those of its dice."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from maneuvers.analysis.odds.weights import WorkBudget
from maneuvers.dice.distributions import Distribution, SumDistributions, paired_off
from maneuvers.dice.sorted_distributions import SortedDistributions
from maneuvers.engine.compiler.scorer import CompiledRoll, Scorer
from maneuvers.formulas import terms

# Rough odds leave out one part in this many of a roll that has no highest result. Other rolls stay exact.
ROUGH_RESOLUTION = 1000
# The sum of any more tallies might not fit in the bits that one of them has.
_MOST_IN_ONE_TALLY = 4


class RollOdds:
    """One roll with its inputs settled, for any number of dice."""

    def __init__(self, scorer: Scorer, work: WorkBudget, *, rough: bool = False) -> None:
        self.rough = rough
        self.scorer = scorer
        self.work = work
        work.spend(15 * scorer.roll.weight * scorer.all_sides)  # Each face was scored to make it.

        rate = 1 + scorer.roll.has_lists + scorer.roll.weight // 10
        spend = work.spend if rate == 1 else lambda units: work.spend(units * rate)

        self._chances = (
            SortedDistributions(scorer.sorting, spend, reads_previous=scorer.roll.reads_previous)
            if scorer.sorting
            else SumDistributions(scorer.sums, spend, _signs_of_tallies(scorer.roll))
        )
        self._is_just_its_tallies = not scorer.sorting and _is_just_its_tallies(scorer.roll)
        self._scores: dict[Any, tuple[Any, ...]] = {}
        self._by_count: dict[int, Distribution] = {}

    def results(self, dice: int) -> Distribution:
        found = self._by_count.get(dice)
        if found is None:
            counts = self.scorer.counts(dice)
            summaries = self._chances.of(counts)
            weights, total = self._scored(summaries.weights, sum(counts)), summaries.total
            if self.rough and sum(weights.values()) < total:
                weights = _without_the_rarest(weights, total)
            found = self._by_count[dice] = Distribution(weights, total)
        return found

    def _scored(self, summaries: dict[Any, int], size: int) -> dict[Any, int]:
        """The weight of each tuple of results, from that of each summary of `size` dice."""
        roll = self.scorer.roll
        self.work.spend((10 + (2 * size if roll.has_lists else 0)) * roll.weight * len(summaries))
        if self._is_just_its_tallies and len(roll.tallies) == 1:
            return {(total,): weight for total, weight in summaries.items()}
        if self._is_just_its_tallies:
            unpacked = self.scorer.sums.unpacked
            return {tuple(unpacked(summary)): weight for summary, weight in summaries.items()}
        # A summary scores the same for any number of dice, unless the results read that number.
        scores = {} if roll.reads_count else self._scores
        weights: dict[Any, int] = defaultdict(int)
        for summary, weight in summaries.items():
            weights[scores.get(summary) or scores.setdefault(summary, self.scorer.remembered(summary, size))] += weight
        return weights


@lru_cache(maxsize=256)
def _is_just_its_tallies(roll: CompiledRoll) -> bool:
    """Whether its results are its tallies as they stand, as the one result of `3d6` is its sum."""
    return [each.slot if isinstance(each, terms.Variable) else None for each in roll.result_terms] == list(roll.tallies)


@lru_cache(maxsize=256)
def _signs_of_tallies(roll: CompiledRoll) -> tuple[int, ...]:
    """The sign of each tally, if the results read them only as one sum, such as `hits - ones`. Otherwise nothing."""
    if not 1 < len(roll.tallies) <= _MOST_IN_ONE_TALLY:
        return ()
    reads = sum(read.slot in roll.tallies for result in roll.result_terms for read in result.find(terms.Variable))
    found = set()
    for total in (each for result in roll.result_terms for each in result.find(terms.Sum)):
        parts = zip(total.parts, ("+", *total.signs), strict=True)
        signs = {part.slot: -1 if sign == "-" else 1 for part, sign in parts if isinstance(part, terms.Variable)}
        if signs.keys() >= roll.tallies.keys():
            found.add(tuple(signs[name] for name in roll.tallies))
            reads -= len(roll.tallies)
    return found.pop() if len(found) == 1 and not reads else ()


def _without_the_rarest(weights: dict[Any, int], total: int) -> dict[Any, int]:
    kept, left = dict(weights), sum(weights.values())
    for result in sorted(weights, key=weights.__getitem__):
        left -= weights[result]
        if (total - left) * ROUGH_RESOLUTION > total:
            break
        del kept[result]
    return kept


class PairedRollOdds:
    """A roll whose results are never read together, so that each has odds of its own."""

    def __init__(self, parts: list[RollOdds]) -> None:
        self.parts = parts
        self._by_count: dict[int, Distribution] = {}

    def results(self, dice: int) -> Distribution:
        if dice not in self._by_count:
            self._by_count[dice] = paired_off([part.results(dice) for part in self.parts])
        return self._by_count[dice]


AnyRollOdds = RollOdds | PairedRollOdds
