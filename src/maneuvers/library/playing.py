"""Plays a maneuver once, or works out its odds, and turns whatever goes wrong into our own errors."""

from collections.abc import Callable
from random import Random, SystemRandom
from typing import Any

from maneuvers.api.outcome import Outcome
from maneuvers.engine.arguments import Arguments, settle, typed_dice
from maneuvers.engine.machine import FAULTS, Engine, explained, explaining, run
from maneuvers.engine.play import Table
from maneuvers.engine.state import MissingTrait
from maneuvers.ground.errors import Refused, expect_type, invalid
from maneuvers.ground.places import named
from maneuvers.odds.exact import exact
from maneuvers.odds.result import Odds
from maneuvers.odds.sampling import sample
from maneuvers.scenes.state import SceneState

_UNSEEDED = SystemRandom()


def _source(rng: Random | None) -> Random:
    if rng is None:
        return _UNSEEDED
    if not hasattr(rng, "random"):
        expect_type("rng", rng, Random, "a `random.Random`, as in `random.Random(1)`")
    return rng


def resolve(
    engine: Engine, id: str, scene: SceneState, arguments: Arguments, rng: Random | None, dice: Any = None
) -> Outcome:
    try:
        table = Table(engine, _source(rng).random, typed_dice(engine.game, dice) if dice else None)
        play = settle(engine, id, scene, arguments)
        world = play.start(table.roll)
        run(world)
    except FAULTS as fault:
        raise explained(fault, scene.cast, engine.game.rules[id].draft.at) from None
    return Outcome(play, world, table.rolled)


def refusals(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> list[str]:
    try:
        with explaining(scene.cast, engine.game.rules[id].draft.at):
            try:
                return settle(engine, id, scene, arguments).refusals()
            except MissingTrait as missing:
                return [f"{missing.who} has no {engine.game.traits.by_slot[missing.slot].label} on their sheet."]
    except Refused as refusal:
        return refusal.reasons


def odds(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> Odds:
    with explaining(scene.cast, engine.game.rules[id].draft.at):
        return Odds(id, exact(settle(engine, id, scene, arguments)), engine.game)


def estimate(
    engine: Engine,
    id: str,
    scene: SceneState,
    arguments: Arguments,
    samples: int,
    rng: Random | None,
    progress: Callable[[], object] | None = None,
) -> Odds:
    expect_type("samples", samples, int, "a whole number")
    if samples < 1:
        raise invalid(named("samples"), "bad-value", "an estimate needs at least one sample")
    with explaining(scene.cast, engine.game.rules[id].draft.at):
        return Odds(
            id, sample(settle(engine, id, scene, arguments), samples, _source(rng), progress), engine.game, samples
        )
