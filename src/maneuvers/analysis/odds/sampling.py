"""Estimates odds by playing many times, for questions past the exact limit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

from maneuvers.analysis.odds.measures import AskedFormulas, Difference, Measure, OddsTotals, differences, spots_touched
from maneuvers.dice.die import RandomSource
from maneuvers.dice.distributions import Weights
from maneuvers.engine.play.interactive import play_through
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.log import damage_in
from maneuvers.rules.model.clauses import Formula


def sample(
    play: Play, of: Sequence[Formula], samples: int, random: RandomSource, progress: Callable[[], object] | None = None
) -> OddsTotals:
    success = 0
    damage: dict[Measure, Weights] = defaultdict(Counter)
    conditions: Counter[Measure] = Counter()
    changes: Counter[Difference] = Counter()
    asked = AskedFormulas(play, of)
    values: list[dict[Hashable, int]] = [Counter() for _ in of]
    for _ in range(samples):
        world = play_through(play, None, random)
        success += play.succeeded(world)
        for own, value in zip(values, asked.values(world) if asked else (), strict=True):
            own[value] += 1
        after = world.sheets, world.situation
        changes.update(differences(play.scene, *after, spots_touched(play.scene, *after)))
        for measure, amount in damage_in(world.close()).items():
            damage[measure][amount] += 1
        conditions.update((who, name) for who, sheet in play.sheets_after(world).items() for name in sheet.held_with())
        if progress:
            progress()
    for amounts in damage.values():
        if unhurt := samples - sum(amounts.values()):
            amounts[0] = unhurt
    return OddsTotals(samples, samples, success, damage, conditions, changes, values)
