"""Plays a maneuver once, and puts whatever goes wrong into words and our own errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom
from typing import Any

from maneuvers.common.errors import InvalidRules, ManeuverError, NoValue, Refused, expect_type, invalid
from maneuvers.common.places import NOWHERE, Place, named
from maneuvers.common.spelling import fold, quoted
from maneuvers.dice.die import RandomSource
from maneuvers.engine.compiler.engine import Engine, too_deep
from maneuvers.engine.play.arguments import Arguments, entries, settle
from maneuvers.engine.play.interactive import InteractiveRun, play_through
from maneuvers.engine.play.options import choice_named, legal_values
from maneuvers.engine.play.play import Play
from maneuvers.engine.play.typed_dice import typed_dice
from maneuvers.engine.runtime.log import Entry, damage_in
from maneuvers.engine.runtime.reasons import Absent, AbsentTooLate, MissingTrait, NotAllowed, NotOnSheet, Reason
from maneuvers.engine.runtime.world import World
from maneuvers.engine.scenes.state import Cast, SceneState
from maneuvers.events import Event
from maneuvers.rules.checking.values import plain
from maneuvers.rules.reading.nodes import Node, Text, from_python
from maneuvers.wording.explanation import events_of, verdict
from maneuvers.wording.notices import after_the_dice, before_the_dice
from maneuvers.wording.refusals import in_words

_UNSEEDED = SystemRandom()
# What the machine raises. Callers never see these.
FAULTS = (NotAllowed, Absent, AbsentTooLate, MissingTrait, NoValue, RecursionError)


class Played:
    """A play that is over."""

    __slots__ = ("log", "play", "scene", "success", "typed")

    def __init__(self, play: Play, world: World) -> None:
        self.play = play
        self.success = play.succeeded(world)
        self.scene = play.scene_after(world)
        self.typed = world.typed if isinstance(world, InteractiveRun) else None
        self.log = world.close()

    def notices(self) -> list[str]:
        return before_the_dice(self.play) + after_the_dice(self.play, self.log, self.typed)

    def damage(self) -> dict[str, dict[str, int]]:
        damage: dict[str, dict[str, int]] = {}
        for (who, type), amount in damage_in(self.log).items():
            damage.setdefault(who, {})[type] = amount
        return damage

    def events(self) -> tuple[Event, ...]:
        return (*events_in(self.play, self.log), verdict(self.play, self.success))


def events_in(play: Play, log: list[Entry]) -> list[Event]:
    try:
        return events_of(play.engine, log)
    except RecursionError:
        raise too_deep(play.engine.game.rules[play.id].draft.at if play.id else NOWHERE) from None


def random_source(rng: Random | None) -> RandomSource:
    if rng is None:
        return _UNSEEDED.random
    if not hasattr(rng, "random"):
        expect_type("rng", rng, Random, "a `random.Random`, as in `random.Random(1)`")
    return rng.random


def explained(fault: BaseException, engine: Engine, cast: Cast, at: Place) -> ManeuverError:
    """The error that callers see for one of `FAULTS`. `at` is the place to blame if the fault has none."""
    match fault:
        case NotAllowed():
            return Refused(in_words(engine, fault.reasons))
        case Absent():
            return Refused(in_words(engine, [fault.reason]))
        case AbsentTooLate():
            (reason,) = in_words(engine, [fault.reason])
            return invalid(
                fault.at, "no-value", f"{reason.rstrip('.')}, and this step needs it; ask first with `has(...)`"
            )
        case MissingTrait():
            return _missing_trait(fault, cast)
        case NoValue():
            return invalid(fault.at or at, "no-value", str(fault))
    return too_deep(at)


def _missing_trait(fault: MissingTrait, cast: Cast) -> InvalidRules:
    name = cast.game.traits.name_of(fault.slot)
    message = f"{quoted(fault.who)} has no `{name}`, and this play needs it; add it to that character"
    return invalid(cast.places[fault.who], "missing-trait", message)


@contextmanager
def explaining(engine: Engine, id: str, scene: SceneState) -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        at = engine.game.rules[id].draft.at if id else NOWHERE
        raise explained(fault, engine, scene.cast, at) from None


def resolve(
    engine: Engine, id: str, scene: SceneState, arguments: Arguments, rng: Random | None, dice: Any = None
) -> Played:
    # This is `explaining`, without the cost of a context manager on the path that callers time.
    try:
        random = random_source(rng)
        typed = typed_dice(engine.game, dice, gear_dice=bool(scene.cast.gear_dice)) if dice else None
        play = settle(engine, id, scene, arguments)
        return Played(play, play_through(play, typed, random))
    except FAULTS as fault:
        raise explained(fault, engine, scene.cast, engine.game.rules[id].draft.at) from None


def reasons_against(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> list[Reason]:
    with explaining(engine, id, scene):
        try:
            return settle(engine, id, scene, arguments).refusals()
        except NotAllowed as refusal:
            return refusal.reasons
        except Absent as gap:
            return [gap.reason]
        except MissingTrait as missing:
            return [NotOnSheet(missing.who, missing.slot)]


def refusals(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> list[str]:
    reasons = reasons_against(engine, id, scene, arguments)
    with explaining(engine, id, scene):
        return in_words(engine, reasons)


def _other_choices(arguments: Arguments, name: str) -> dict[Text, Node]:
    return {key: node for key, node in entries(arguments.choose, "choose").items() if fold(key) != fold(name)}


def assumed_choice(engine: Engine, id: str, scene: SceneState, arguments: Arguments, name: str) -> Any:
    """The value that one choice has if it is not given."""
    others = _other_choices(arguments, name)
    with explaining(engine, id, scene):
        play = settle(engine, id, scene, arguments._replace(choose=others))
        frame, choice = choice_named(play, Text.of(name, named("choice")))
        return plain(engine.game, frame.program.formulas.choice(choice.slot)(frame), choice.type)


def options(engine: Engine, id: str, scene: SceneState, arguments: Arguments, name: str) -> list[Any]:
    """The values of one choice with which the play is allowed, as `choose` takes them."""
    others = _other_choices(arguments, name)
    key = Text.of(name, named("choice"))
    try:
        with explaining(engine, id, scene):
            frame, choice = choice_named(settle(engine, id, scene, arguments._replace(choose=others)), key)
            type = choice.type.item or choice.type

            def is_legal(value: Any) -> bool:
                choose = others | {key: from_python(plain(engine.game, value, choice.type), "choice")}
                return not reasons_against(engine, id, scene, arguments._replace(choose=choose))

            return [plain(engine.game, value, type) for value in legal_values(frame, choice, is_legal)]
    except Refused:
        return []
