"""The small odds chart on a card: how a maneuver fares on its sample scene."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from maneuvers.compiler.engine import Engine
from maneuvers.ground.errors import InvalidRules, Refused, TooComplex
from maneuvers.ground.spelling import fold, one_line
from maneuvers.library import forecasting, resolving
from maneuvers.library.odds import Odds
from maneuvers.library.samples import sample_for
from maneuvers.play.arguments import NO_ARGUMENTS, settle
from maneuvers.present.buckets import buckets
from maneuvers.scenes.state import SceneState
from maneuvers.wording.chances import percent

_MOST_SPREADS = 2
# Besides the first and the last. A bar for several amounts has a longer label.
_MOST_BARS, _MOST_WIDE_BARS = 10, 6
# An open-ended roll has a long thin tail, which goes into the last bar.
_RARE = Fraction(1, 300)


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


def chart_for(engine: Engine, id: str) -> Chart:
    scene = ""
    try:
        sample = sample_for(engine, [id])
        scene = one_line(sample.name)
        odds = forecasting.odds(engine, id, sample.scene, NO_ARGUMENTS)
        against = _against(engine, id, sample.scene)
    except TooComplex:
        return Chart(scene, note="Its odds are too complex to work out exactly.")
    except Refused as refusal:
        return Chart(scene, note=f"No odds, as it is refused there: {refusal}")
    except InvalidRules as error:
        return Chart(scene, note=one_line(f"No odds: {error.problems[0].message}."))
    return Chart(scene, one_line(against), "", float(odds.success), percent(odds.success, 0), _spreads(engine, odds))


def _against(engine: Engine, id: str, scene: SceneState) -> str:
    """A chance means little without what it was up against."""
    with resolving.explaining(engine, id, scene):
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
    groups = buckets([chances], rare=_RARE, most=_MOST_BARS, most_wide=_MOST_WIDE_BARS)
    totals = [group.chance_in(chances) for group in groups]
    return [
        Bar(group.label, percent(total, 0), round(100 * total / max(totals)))
        for group, total in zip(groups, totals, strict=True)
    ]
