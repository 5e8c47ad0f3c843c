"""Estimates odds by playing many times, for questions past the exact limit."""

from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random

from maneuvers.engine.machine import run
from maneuvers.engine.play import Play, Table
from maneuvers.odds.exact import Measure, Tally


def sample(play: Play, samples: int, rng: Random, progress: Callable[[], object] | None = None) -> Tally:
    success = 0
    damage: dict[Measure, dict[int, int]] = defaultdict(Counter)
    conditions: Counter[Measure] = Counter()
    for _ in range(samples):
        world = play.start(Table(play.engine, rng.random).roll)
        run(world)
        success += play.succeeded(world)
        dealt: Counter[Measure] = Counter()
        for who, type, amount in world.dealt:
            dealt[who, type] += amount
        for measure, amount in dealt.items():
            damage[measure][amount] += 1
        conditions.update((who, name) for who, sheet in play.sheets_after(world).items() for name in sheet.held)
        if progress:
            progress()
    for spread in damage.values():
        if unhurt := samples - sum(spread.values()):
            spread[0] = unhurt
    return Tally(samples, samples, success, damage, conditions)
