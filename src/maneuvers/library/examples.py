"""Checks worked examples when they load, and runs them."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from maneuvers.checking.checker import Checker
from maneuvers.checking.values import BAD, ValueReader
from maneuvers.compiler.engine import Engine
from maneuvers.events import Roll, Ruling
from maneuvers.formulas.types import TRUTH
from maneuvers.ground.errors import ManeuverError, Refused, Report
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import fold, one_line, quoted, slug
from maneuvers.library import playing
from maneuvers.library.evaluating import scene_formula, value_on
from maneuvers.library.playing import Played
from maneuvers.model.clauses import Formula
from maneuvers.model.game import Example, Game
from maneuvers.model.plain import plain
from maneuvers.play.arguments import Arguments, roles
from maneuvers.play.typed_dice import typed_dice
from maneuvers.reading.nodes import Node, Text, from_python, is_none, new_seq
from maneuvers.records.base import truth
from maneuvers.records.examples import ExpectRecord, PlayRecord
from maneuvers.scenes.editing import amended
from maneuvers.scenes.reader import read_condition, read_scene
from maneuvers.scenes.scene import checked_scene
from maneuvers.scenes.state import SceneState
from maneuvers.scenes.writer import write_scene
from maneuvers.wording.story import explanation

_SEED = 0


class Verdict(NamedTuple):
    name: str
    at: Place
    failures: list[str]
    told: str = ""  # the play that failed, as it printed


class _Step(NamedTuple):
    record: PlayRecord
    maneuver: str
    expect: ExpectRecord
    damage: dict[str, dict[str, int]] | None
    conditions: list[tuple[str, str, bool]]
    traits: list[tuple[str, str, Any]]
    checks: list[tuple[str, Formula]]


class _Checked(NamedTuple):
    scene: SceneState
    node: Node
    settings: dict[str, Any]
    steps: list[_Step]


def _scene_node(example: Example, game: Game) -> Node | None:
    given = example.record.scene
    return game.scenes.get(fold(given)) if isinstance(given, Text) else given


def check_example(example: Example, game: Game, report: Report) -> _Checked | None:
    record, checker = example.record, Checker(game, report, set())
    if record.broken:
        return None
    node = _scene_node(example, game)
    if node is None:
        checker.unknown(record.scene, "a sample scene", map(slug, game.scenes))
    scene = None if node is None else read_scene(node, game, report)
    if not record.play and not record.spoiled:
        report.error(record.at, "missing-key", "an example needs at least one play")
    if node is None or scene is None:
        return None
    plays = [play for play in record.play if not play.broken]
    size = sum(100 + 30 * (len(sheet.values) + len(sheet.conditions)) for sheet in scene.sheets.values())
    report.spend(record.at, size + sum(300 + size * len(play.set) + 5 * len(scene.sheets) for play in plays))
    reader = ValueReader(game, report, example.rulebook, scene.sheets)
    settings = reader.fields(record.settings, game.settings, "a setting")
    return _Checked(scene, node, settings, [_check_step(play, example, checker, reader, scene, node) for play in plays])


def _check_step(
    play: PlayRecord, example: Example, checker: Checker, reader: ValueReader, scene: SceneState, node: Node
) -> _Step:
    game, report = checker.game, checker.report
    maneuver = checker.maneuver(play.maneuver, example.rulebook) if play.maneuver else example.maneuver
    if maneuver == "" and not play.spoiled:
        report.error(play.at, "missing-key", "say which `maneuver` this plays")
    if play.defense and not is_none(play.defense):
        checker.maneuver(play.defense, example.rulebook)
    for item in play.using:
        read_condition(item, reader, "", None)
    for name in play.choose:
        checker.known(Text.of(name.rpartition(".")[2], name.at), "a choice", game.choice_types)
    for name in play.adjust:
        checker.known(Text.of(name.rpartition(".")[2], name.at), "a key", game.keys)
    expect = play.expect or ExpectRecord.model_construct()
    with report.catching():
        typed_dice(game, dict.fromkeys(expect.rolls, new_seq(play.at)) | play.dice)
    with report.catching():
        _prepared(play, scene, node)
    damage = None
    if expect.damage is not None:
        damage = {
            reader.combatant(who): {
                checker.known(type, "a damage type", game.damage_types) or "": amount
                for type, amount in own.items()
                if amount
            }
            for who, own in expect.damage.items()
        }
    conditions = [
        (reader.combatant(who), checker.known(name, "a condition", game.conditions) or "", wanted)
        for listing, wanted in ((expect.has, True), (expect.lacks, False))
        for who, names in listing.items()
        for name in names
    ]
    traits = [
        (reader.combatant(who), *each)
        for who, own in expect.traits.items()
        for each in reader.fields(own, game.traits, "a trait").items()
    ]
    checks = [
        (str(text), scene_formula(checker, text, example.rulebook, TRUTH, "a check cannot have dice"))
        for text in expect.check
    ]
    return _Step(
        play, maneuver or "", expect, damage, conditions, [each for each in traits if each[0] is not BAD], checks
    )


def _prepared(play: PlayRecord, scene: SceneState, node: Node | None) -> tuple[SceneState, str, tuple[str, ...]]:
    """The scene with the play's `set` made, and who acts on whom."""
    actor, targets = roles(scene, play.actor, list(play.target) or None)
    if play.set:
        node = node or from_python(write_scene(scene), "scene")
        for path, value in play.set.items():
            node = amended(node, scene, path, value, actor, next(iter(targets), None))
        scene = checked_scene(node, scene.cast.game)
    return scene, actor, targets


def run_example(example: Example, engine: Engine, played: list[tuple[str, SceneState]] | None = None) -> Verdict:
    """`played` is given each maneuver that was allowed, with the scene and the sides that it started from."""
    record, report = example.record, Report()
    name = one_line(record.name or f"An example of {example.maneuver or example.rulebook}")
    checked = check_example(example, engine.game, report)
    if checked and checked.settings:
        game = engine.game.copy()
        game.chosen_settings |= checked.settings
        engine, checked = Engine(game), check_example(example, game, report)
    if checked is None or report.errors:
        return Verdict(name, record.at, [each.message for each in report.problems()])
    scene, rng = checked.scene, Random(_SEED)
    for number, step in enumerate(checked.steps, 1):
        play, outcome = step.record, None
        arguments = Arguments(
            play.actor,
            list(play.target) or None,
            play.defense,
            play.choose,
            play.adjust,
            list(play.using),
            example.rulebook,
        )
        try:
            scene, actor, targets = _prepared(play, scene, checked.node if number == 1 else None)
            outcome = playing.resolve(engine, step.maneuver, scene, arguments, rng, play.dice)
            if played is not None:
                cast = scene.cast._replace(actor=actor, target=next(iter(targets), None))
                played.append((step.maneuver, scene._replace(cast=cast)))
            scene = outcome.play.scene_after(outcome.world)
            failures = [*_against_outcome(step, outcome), *_against_scene(step, engine, scene, actor, targets)]
        except Refused as refusal:
            failures = [*_against_refusal(step, refusal), *_against_scene(step, engine, scene, actor, targets)]
        except ManeuverError as error:
            failures = [each["message"] for each in error.to_dict()["problems"]]
        if failures:
            return Verdict(
                name,
                play.at,
                [f"play {number} ({step.maneuver}): {each}" for each in failures],
                explanation(outcome.events()) if outcome else "",
            )
    return Verdict(name, record.at, [])


def _wanted_refusal(expect: ExpectRecord) -> bool | str:
    try:
        return expect.refused is not None and truth(expect.refused)
    except ValueError:
        return str(expect.refused)


def _holds(text: str, words: str) -> bool:
    return one_line(words).casefold() in one_line(text).casefold()


def _against_refusal(step: _Step, refusal: Refused) -> Iterator[str]:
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


def _against_outcome(step: _Step, played: Played) -> Iterator[str]:
    expect = step.expect
    if _wanted_refusal(expect):
        yield "it should be refused, but it played"
    if expect.success is not None:
        yield from _differs("success", played.play.succeeded(played.world), expect.success)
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


def _against_scene(
    step: _Step, engine: Engine, scene: SceneState, actor: str, targets: tuple[str, ...]
) -> Iterator[str]:
    game = engine.game
    for who, name, wanted in step.conditions:
        if (name in scene.sheets[who].held) != wanted:
            yield f"{who} should {'' if wanted else 'not '}be {game.conditions[name].spelled}"
    for who, slot, value in step.traits:
        field = game.traits.by_slot[slot]
        got = scene.sheets[who].values.get(slot, field.default)
        yield from _differs(f"{who}'s {field.label}", plain(game, got, field.type), plain(game, value, field.type))
    for text, formula in step.checks:
        try:
            if not value_on(engine, scene, formula, actor, targets):
                yield f"this should be true: {text}"
        except ManeuverError as error:
            yield f"{quoted(text)} cannot be checked: {error}"
