"""Runs a worked example, and says how its results differ from those that it expects."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from maneuvers.api.evaluating import value_on
from maneuvers.api.example_checking import CheckedPlay, check_example
from maneuvers.api.example_plays import FreePlay, Step
from maneuvers.common.errors import ManeuverError, Refused, Report
from maneuvers.common.spelling import fold, one_line, quoted
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import Arguments
from maneuvers.engine.scenes.state import SceneState
from maneuvers.events import Roll, Ruling
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.game import WrittenExample
from maneuvers.rules.records.base import truth
from maneuvers.rules.records.file_records import ExpectRecord
from maneuvers.wording.explanation import explanation

_SEED = 0


class ExampleResult(NamedTuple):
    failures: list[str]
    # Of the play that failed, or else of the example.
    line: int
    explanation: str = ""


def name_of(example: WrittenExample) -> str:
    return one_line(example.record.name or f"An example of {example.maneuver or example.rulebook}")


def run_example(
    example: WrittenExample, engine: Engine, played: list[tuple[str, SceneState]] | None = None
) -> ExampleResult:
    """`played` is given each maneuver that was allowed, with the scene and the roles that it started from."""
    record, report = example.record, Report()
    checked = check_example(example, engine.game, report)
    if checked and checked.settings:
        game = engine.game.copy()
        game.chosen_settings |= checked.settings
        engine, checked = Engine(game), check_example(example, game, report)
    if checked is None or report.errors:
        return ExampleResult([each.message for each in report.problems()], record.at.line)
    player: FreePlay
    try:
        player = _fight_in(engine, checked.scene) if record.fight else FreePlay(engine, checked.scene, Random(_SEED))
    except ManeuverError as error:
        return ExampleResult([str(error)], record.at.line)
    for number, step in enumerate(checked.steps, 1):
        play, outcome = step.record, None
        targets = list(play.target) or None
        arguments = Arguments(
            play.actor, targets, play.defense, play.choose, play.adjust, list(play.using), example.rulebook
        )
        try:
            player.prepare(play, checked.node if number == 1 else None)
            before = player.scene
            outcome = player.play(step, arguments)
            if played is not None and not record.fight:
                cast = before.cast._replace(actor=player.actor, target=next(iter(player.targets), None))
                played.append((step.maneuver, before._replace(cast=cast)))
            failures = [*_against_outcome(step, outcome), *_against_scene(step, player)]
        except Refused as refusal:
            failures = [*_against_refusal(step, refusal), *_against_scene(step, player)]
        except ManeuverError as error:
            failures = [each["message"] for each in error.to_dict()["problems"]]
        if failures:
            placed = [f"play {number} ({'next' if play.next else step.maneuver}): {each}" for each in failures]
            return ExampleResult(placed, play.at.line, explanation(outcome.events()) if outcome else "")
    return ExampleResult([], record.at.line)


def _fight_in(engine: Engine, scene: SceneState) -> FreePlay:
    from maneuvers.api.example_fights import FightPlay  # A single roll loads this module, and needs no fight.

    return FightPlay(engine, scene, Random(_SEED))


def _wanted_refusal(expect: ExpectRecord) -> bool | str:
    try:
        return expect.refused is not None and truth(expect.refused)
    except ValueError:
        return str(expect.refused)


def _holds(text: str, words: str) -> bool:
    return one_line(words).casefold() in one_line(text).casefold()


def _against_refusal(step: CheckedPlay, refusal: Refused) -> Iterator[str]:
    wanted = _wanted_refusal(step.expect)
    if not wanted:
        yield f"it was refused: {refusal}"
    elif isinstance(wanted, str) and not _holds(str(refusal), wanted):
        yield f"the refusal should say {quoted(wanted)}, but says: {refusal}"


def _differs(what: str, got: Any, wanted: Any) -> Iterator[str]:
    if got != wanted:
        yield f"{what} should be {_flow(wanted)}, but is {_flow(got)}"


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _against_outcome(step: CheckedPlay, played: Step) -> Iterator[str]:
    expect = step.expect
    if _wanted_refusal(expect):
        yield "it should be refused, but it played"
    if expect.success is not None:
        yield from _differs("success", played.success, expect.success)
    if step.damage is not None:
        yield from _differs("the damage", played.damage(), {who: own for who, own in step.damage.items() if own})
    if not expect.rolls and not expect.says and expect.rulings is None:
        return
    events = played.events()
    for name, results in expect.rolls.items():
        rolled = [event.result for event in events if isinstance(event, Roll) and event.name == fold(name)]
        yield from _differs(f"the {name} roll", rolled, list(results))
    told = explanation(events)
    yield from (f"it should say {quoted(words)}" for words in expect.says if not _holds(told, words))
    if expect.rulings is not None:
        rulings = [event.text for event in events if isinstance(event, Ruling)]
        if len(rulings) != len(expect.rulings) or not all(map(_holds, rulings, expect.rulings)):
            yield f"the rulings should be {_flow(list(expect.rulings))}, but are {_flow(rulings)}"


def _against_scene(step: CheckedPlay, player: FreePlay) -> Iterator[str]:
    engine, scene, game = player.engine, player.scene, player.engine.game
    for what, got, wanted in player.standings(step.expect):
        yield from _differs(what, got, wanted)
    for who, name, wanted in step.conditions:
        if (name in scene.sheets[who].held_with()) != wanted:
            yield f"{who} should {'' if wanted else 'not '}be {game.conditions[name].spelled}"
    for who, slot, value in step.traits:
        field = game.traits.by_slot[slot]
        got = scene.sheets[who].values.get(slot, field.default)
        yield from _differs(f"{who}'s {field.label}", plain(game, got, field.type), plain(game, value, field.type))
    for text, formula in step.checks:
        try:
            if not value_on(engine, scene, formula, player.actor, player.targets):
                yield f"this should be true: {text}"
        except ManeuverError as error:
            yield f"{quoted(text)} cannot be checked: {error}"
