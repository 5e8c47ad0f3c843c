"""Works out a maneuver's odds, exactly or by playing it many times. It is loaded only when odds are asked for."""

from collections.abc import Callable
from random import Random
from typing import Any

from maneuvers.analysis.odds.exact import exact
from maneuvers.analysis.odds.sampling import sample
from maneuvers.api.odds import Odds
from maneuvers.api.resolving import explaining, random_source
from maneuvers.common.errors import expect_type, invalid
from maneuvers.common.places import named
from maneuvers.common.spelling import quoted
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import Arguments, settle
from maneuvers.engine.play.play import Play
from maneuvers.engine.scenes.state import SceneState
from maneuvers.formulas.terms import Key
from maneuvers.rules.checking.odds_formulas import check_asked
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.reading.nodes import Text
from maneuvers.wording.notices import before_the_dice


def _asked(engine: Engine, id: str, scene: SceneState, of: Any) -> list[Formula]:
    if of is None:
        return []
    given = [of] if isinstance(of, str) else of
    expect_type("of", given, list | tuple, "a formula, or a list of formulas")
    for text in given:
        expect_type("of", text, str, "a formula, as text")
    texts = [text if isinstance(text, Text) else Text.of(text, named("of")) for text in dict.fromkeys(given)]
    return check_asked(engine.game, engine.game.rules[id], texts, scene.sheets)


def odds(engine: Engine, id: str, scene: SceneState, arguments: Arguments, of: Any = None) -> Odds:
    asked = _asked(engine, id, scene, of)
    with explaining(engine, id, scene):
        play = settle(engine, id, scene, arguments)
        return Odds(id, exact(play, asked), scene, asked, _notices(play, asked))


def odds_of(play: Play, asked: list[Formula]) -> Odds:
    """With formulas that are checked already, as a record's are."""
    with explaining(play.engine, play.id, play.scene):
        return Odds(play.id, exact(play, asked), play.scene, asked, [])


def estimate(
    engine: Engine,
    id: str,
    scene: SceneState,
    arguments: Arguments,
    samples: int,
    rng: Random | None,
    progress: Callable[[], object] | None = None,
    of: Any = None,
) -> Odds:
    expect_type("samples", samples, int, "a whole number")
    if samples < 1:
        raise invalid(named("samples"), "bad-value", "an estimate needs at least one sample")
    asked = _asked(engine, id, scene, of)
    with explaining(engine, id, scene):
        play = settle(engine, id, scene, arguments)
        tally = sample(play, asked, samples, random_source(rng), progress)
    return Odds(id, tally, scene, asked, _notices(play, asked), samples)


def _notices(play: Play, asked: list[Formula]) -> list[str]:
    keys = play.engine.game.keys.by_slot
    counts = [each.text for each in asked if isinstance(each.term, Key) and keys[each.term.slot].counts_dice]
    return before_the_dice(play) + [
        f"{quoted(text)} is how many dice are rolled, not what they come to." for text in counts
    ]
