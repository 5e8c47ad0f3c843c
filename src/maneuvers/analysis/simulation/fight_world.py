"""The world of a simulated fight. It lasts for the whole fight, keeps no log, and has its own copy of each sheet."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from random import Random
from typing import Any

from maneuvers.analysis.odds.roll_odds import RollOdds
from maneuvers.analysis.odds.weights import WorkBudget
from maneuvers.common import limits
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.common.lazy_dict import LazyDict
from maneuvers.dice.die import RandomSource
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.compiler.scorer import Scorer
from maneuvers.engine.runtime.condition_changes import end_lapsed
from maneuvers.engine.runtime.layout import copy_of
from maneuvers.engine.runtime.running import run_in_place
from maneuvers.engine.runtime.world import Frame, World

Results = tuple[Any, ...]
# Where each result's share of the numbers from 0 to 1 ends, and the results. With no bounds, it is a way to throw.
Shares = tuple[list[float], list[Results] | Callable[[RandomSource], Results]]

# A roll whose chances take more work than this is thrown die by die.
_MOST_WORK = 200_000
_KEPT_ROLLS = 4096


class FightWorld(World):
    """`start` is a world in which the sheets are as they were before the fight."""

    __slots__ = ("chances", "played", "random", "run", "start")
    owns_sheets = True

    def __init__(self, engine: Engine, start: World) -> None:
        super().__init__(engine, {}, start.situation)
        self.start = start
        self.log = None
        # Mid-play choices take their defaults, and whatever could be refused has been asked before a play runs.
        self.checking = self.rolled = True
        # By the kind of roll, the number of dice, and then its inputs.
        self.chances = LazyDict(partial(_shares_of, engine), _KEPT_ROLLS)
        self.random: RandomSource = Random(0).random
        self.run = self._run_and_lapse if self.layout.lapsing_from_outside else run_in_place
        # The ids of the maneuvers that have begun in any fight.
        self.played: set[str] = set()

    def _run_and_lapse(self, frame: Frame) -> None:
        """A `while` that reads more than its bearer's sheet may have turned false for anyone."""
        run_in_place(frame)
        for who in self.sheets if self.bits_met & self.layout.lapsing_from_outside else ():
            end_lapsed(frame, who)

    def start_again(self) -> None:
        start, sheets = self.start, self.sheets
        for who, sheet in start.sheets.items():
            sheets[who] = copy_of(sheet)
        self.situation, self.bits_met, self.endings = start.situation, start.bits_met, start.endings
        self.sheets_copy = None
        self.touched.clear()

    def enter(self, frame: Frame) -> None:
        self.played.add(frame.program.id)


def _shares_of(engine: Engine, roll: tuple[Any, ...]) -> Shares:
    kind, dice, *inputs = roll
    return _shares(engine.scorer(kind, tuple(inputs)), dice)


@lru_cache(maxsize=_KEPT_ROLLS)
def _shares(scorer: Scorer, dice: int) -> Shares:
    work = WorkBudget()
    work.spend(limits.ODDS.most - _MOST_WORK)
    try:
        weights = RollOdds(scorer, work).results(dice).weights
    except (TooComplex, NoValue):
        return [], lambda random: scorer.thrown(dice, random)[1]
    results = sorted(weights, key=repr)
    total = sum(weights.values())
    return [so_far / total for so_far in accumulate(weights[each] for each in results)], results
