"""The small odds chart on a card: how a maneuver fares on its sample scene."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from maneuvers.compiler.engine import Engine
from maneuvers.ground.errors import InvalidRules, Refused, TooComplex
from maneuvers.ground.spelling import fold, one_line
from maneuvers.library import playing
from maneuvers.library.samples import sample_for
from maneuvers.odds.result import Odds
from maneuvers.play.arguments import NO_ARGUMENTS, settle
from maneuvers.scenes.state import SceneState

_MOST_BARS, _MOST_SPREADS = 12, 2
# An open-ended roll has a long thin tail, which goes into the last bar.
_TAIL = 0.005


class Bar(NamedTuple):
    label: str
    chance: str
    height: int


class Spread(NamedTuple):
    caption: str
    bars: list[Bar]


class Chart(NamedTuple):
    scene: str
    against: str = ""
    note: str = ""
    success: float = 0.0
    chance: str = ""
    spreads: tuple[Spread, ...] = ()


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely unlikely or likely."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def chart_for(engine: Engine, id: str) -> Chart:
    scene = ""
    try:
        sample = sample_for(engine, [id])
        scene = one_line(sample.name)
        odds = playing.odds(engine, id, sample.scene, NO_ARGUMENTS)
        against = _against(engine, id, sample.scene)
    except TooComplex:
        return Chart(scene, note="Its odds are too complex to work out exactly.")
    except Refused as refusal:
        return Chart(scene, note=f"No odds, as it is refused there: {refusal}")
    except InvalidRules as error:
        return Chart(scene, note=one_line(f"No odds: {error.problems[0].message}."))
    return Chart(
        scene, one_line(against), "", float(odds.success), percent(float(odds.success)), _spreads(engine, odds)
    )


def _against(engine: Engine, id: str, scene: SceneState) -> str:
    """A chance means little without what it was up against."""
    with playing.explaining(engine, id, scene):
        play = settle(engine, id, scene, NO_ARGUMENTS)
        defense = play.preview().defense
    if play.for_defender:
        return f"against {play.program.name}"
    if not play.program.takes_defense:
        return ""
    return f"against {defense.program.name}" if defense else "undefended"


def _spreads(engine: Engine, odds: Odds) -> tuple[Spread, ...]:
    found = []
    for who, kinds in odds.damage.items():
        for kind, chances in kinds.items():
            if mean := odds.mean[who][kind]:
                label = engine.game.damage_types[fold(kind)].label
                amount = f"{float(mean):.1f}" if mean >= 0.05 else "under 0.1"
                found.append(Spread(one_line(f"{who} takes {amount} {label} on average"), _bars(chances)))
    return tuple(found[:_MOST_SPREADS])


def _bars(chances: Mapping[int, Fraction]) -> list[Bar]:
    """No damage has a bar of its own. The other amounts share bars evenly if there are too many."""
    top, tail = max(chances), 0.0
    for amount in sorted(chances, reverse=True):
        top, tail = max(amount, 1), tail + float(chances[amount])
        if tail > _TAIL:
            break
    step = -(-top // (_MOST_BARS - 1)) if top < _MOST_BARS else -(-top // (_MOST_BARS // 2))
    totals = [0.0] * (-(-top // step) + 1)
    for amount, chance in chances.items():
        totals[min(max(-(-amount // step), 0), len(totals) - 1)] += float(chance)
    ends = [index * step for index in range(len(totals))]
    labels = [str(end) if step == 1 or not end else f"{end - step + 1}–{end}" for end in ends]
    if max(chances) > ends[-1]:
        labels[-1] = f"{ends[-1] - step + 1}+"
    return [
        Bar(label, percent(total), round(100 * total / max(totals)))
        for label, total in zip(labels, totals, strict=True)
    ]
