"""Works out a maneuver's odds, exactly or by playing it many times. It is loaded only when odds are asked for."""

from collections.abc import Callable
from random import Random
from typing import Any

from maneuvers.checking.asked import check_asked
from maneuvers.compiler.engine import Engine
from maneuvers.ground.errors import expect_type, invalid
from maneuvers.ground.places import named
from maneuvers.library.odds import Odds
from maneuvers.library.resolving import explaining, random_source
from maneuvers.model.clauses import Formula
from maneuvers.odds.exact import exact
from maneuvers.odds.sampling import sample
from maneuvers.play.arguments import Arguments, settle
from maneuvers.reading.nodes import Text
from maneuvers.scenes.state import SceneState
from maneuvers.wording.notices import before_the_dice


def _asked(engine: Engine, id: str, of: Any) -> list[Formula]:
    if of is None:
        return []
    given = [of] if isinstance(of, str) else of
    expect_type("of", given, list | tuple, "a formula, or a list of formulas")
    for text in given:
        expect_type("of", text, str, "a formula, as text")
    texts = [text if isinstance(text, Text) else Text.of(text, named("of")) for text in dict.fromkeys(given)]
    return check_asked(engine.game, engine.game.rules[id], texts)


def odds(engine: Engine, id: str, scene: SceneState, arguments: Arguments, of: Any = None) -> Odds:
    asked = _asked(engine, id, of)
    with explaining(engine, id, scene):
        play = settle(engine, id, scene, arguments)
        return Odds(id, exact(play, asked), scene, asked, before_the_dice(play))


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
    asked = _asked(engine, id, of)
    with explaining(engine, id, scene):
        play = settle(engine, id, scene, arguments)
        tally = sample(play, asked, samples, random_source(rng), progress)
    return Odds(id, tally, scene, asked, before_the_dice(play), samples)
