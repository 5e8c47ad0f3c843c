"""Plays that remember where their dice have led, so that the same dice need not be played again.

Each roll takes the same random numbers whether or not it is remembered. So what has been remembered, or forgotten,
never changes a result.
"""

from bisect import bisect
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, Generic, TypeVar

from maneuvers.analysis.odds.pools import Pool
from maneuvers.analysis.odds.weights import Work
from maneuvers.common import limits
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.dice.die import RandomSource
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.compiler.rolls import Scorer
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.operations import RollStep
from maneuvers.engine.runtime.running import run
from maneuvers.engine.runtime.world import Frame, Rules, World
from maneuvers.engine.scenes.state import Sheet
from maneuvers.rules.model.declarations import Gear

Results = tuple[Any, ...]
Draw = Callable[[RandomSource], Results]
End = TypeVar("End")

# A roll whose chances take more work than this is thrown die by die.
_MOST_WORK = 200_000


class _Fork:
    """A roll, and what each of its results has led to: the next roll, or the end."""

    __slots__ = ("branches", "draw")

    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.branches: dict[Results, Any] = {}


class Remembered(Generic[End]):
    """One play. `finish` says what to keep of a world in which it has ended. `begun` gains the ids that it plays."""

    __slots__ = ("begun", "finish", "play", "start")

    def __init__(self, play: Play, finish: Callable[[Play, World], End], begun: set[str]) -> None:
        self.begun = begun
        self.play = play
        self.finish = finish
        self.start: dict[Results, Any] = {}

    def played(self, random: RandomSource) -> End:
        drawn = []
        reached = self.start.get(())
        while reached.__class__ is _Fork:
            results = reached.draw(random)
            drawn.append(results)
            reached = reached.branches.get(results)
        if reached is None:
            return self._played_out(drawn, random)
        end: End = reached
        return end

    def _played_out(self, drawn: list[Results], random: RandomSource) -> End:
        world = self.play.start(_Retracing)
        world.drawn, world.random, world.branches = iter(drawn), random, self.start
        run(world)
        self.begun |= world.begun
        end = world.branches[world.results] = self.finish(self.play, world)
        world.close()
        return end


class _Retracing(World):
    """It takes the results that have been drawn already and then draws more, noting each new roll on the way."""

    __slots__ = ("begun", "branches", "drawn", "random", "results")
    rules: Engine
    drawn: Iterator[Results]
    random: RandomSource
    branches: dict[Results, Any]

    def __init__(self, rules: Rules, sheets: dict[str, Sheet], situation: Gear) -> None:
        super().__init__(rules, sheets, situation)
        self.log = None
        self.results: Results = ()
        self.begun: set[str] = set()

    def enter(self, frame: Frame) -> None:
        self.frame = frame
        self.begun.add(frame.program.id)

    def roll(self, step: RollStep, who: str, dice: int, inputs: tuple[Any, ...]) -> Results:
        self.rolled = True
        self.spend(max(dice, 1))
        fork = self.branches.get(self.results)
        if fork is None:
            fork = self.branches[self.results] = _Fork(_draw_for(self.rules.scorer(step.kind, inputs), dice))
        self.branches = fork.branches
        self.results = next(self.drawn, ()) or fork.draw(self.random)
        return self.results


@lru_cache(maxsize=2048)
def _draw_for(scorer: Scorer, dice: int) -> Draw:
    """One random number picks among the roll's results, by their exact chances."""
    work = Work()
    work.spend(limits.ODDS.most - _MOST_WORK)
    try:
        weights, _ = Pool(scorer, work).results(dice)
    except (TooComplex, NoValue):
        size = sum(scorer.counts(dice))
        return lambda random: scorer.results_of(scorer.thrown(dice, random), size)
    results = sorted(weights, key=repr)
    total = sum(weights.values())
    bounds = [so_far / total for so_far in accumulate(weights[each] for each in results[:-1])]
    return lambda random: results[bisect(bounds, random())]
