"""Checks a worked example when it loads."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from maneuvers.api.plays import scene_formula
from maneuvers.common.errors import Report
from maneuvers.common.spelling import fold, hint, quoted, slug
from maneuvers.engine.play.arguments import roles
from maneuvers.engine.play.defenses import defenses_named
from maneuvers.engine.play.typed_dice import typed_dice
from maneuvers.engine.scenes.editing import with_values
from maneuvers.engine.scenes.lineup import all_sides
from maneuvers.engine.scenes.reader import read_condition, read_scene
from maneuvers.engine.scenes.state import SceneState
from maneuvers.formulas.types import TRUTH
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.values import BAD, ValueReader
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.game import Game, WrittenExample
from maneuvers.rules.reading.nodes import Node, Text, from_python, is_none, new_seq
from maneuvers.rules.records.file_records import ExpectRecord, PlayRecord

_OF_A_FIGHT = ("up", "round", "down", "winner")


class CheckedPlay(NamedTuple):
    record: PlayRecord
    maneuver: str
    expect: ExpectRecord
    damage: dict[str, dict[str, int]] | None
    conditions: list[tuple[str, str, bool]]
    traits: list[tuple[str, str, Any]]
    checks: list[tuple[str, Formula]]


class CheckedExample(NamedTuple):
    scene: SceneState
    node: Node
    settings: dict[str, Any]
    steps: list[CheckedPlay]


def check_example(
    example: WrittenExample, game: Game, report: Report, samples: Mapping[str, SceneState | None] | None = None
) -> CheckedExample | None:
    """`samples` are the scenes that have been read already, by name."""
    record, checker = example.record, Checker(game, report)
    if record.broken:
        return None
    node = game.scenes.get(fold(record.scene)) if isinstance(record.scene, Text) else record.scene
    if node is None:
        checker.unknown(record.scene, "a sample scene", map(slug, game.scenes))
        scene = None
    elif samples and isinstance(record.scene, Text) and fold(record.scene) in samples:
        scene = samples[fold(record.scene)]
    else:
        scene = read_scene(node, game, report)
    if not record.play and not record.spoiled:
        report.error(record.at, "missing-key", "an example needs at least one play")
    if node is None or scene is None:
        return None
    plays = [play for play in record.play if not play.broken]
    size = sum(100 + 30 * (len(sheet.values) + len(sheet.conditions)) for sheet in scene.sheets.values())
    report.spend(record.at, size + sum(300 + size * len(play.set) + 5 * len(scene.sheets) for play in plays))
    reader = ValueReader(game, report, example.rulebook, scene.sheets)
    settings = reader.fields(record.settings, game.settings, "a setting")
    return CheckedExample(
        scene, node, settings, [_check_step(play, example, checker, reader, scene, node) for play in plays]
    )


def _check_step(
    play: PlayRecord, example: WrittenExample, checker: Checker, reader: ValueReader, scene: SceneState, node: Node
) -> CheckedPlay:
    game, report = checker.game, checker.report
    maneuver = checker.maneuver(play.maneuver, example.rulebook) if play.maneuver else example.maneuver
    _check_fight_keys(play, example, reader, scene)
    if maneuver == "" and not play.spoiled and not play.next:
        report.error(play.at, "missing-key", "say which `maneuver` this plays")
    if play.defense:
        list(defenses_named(from_python(play.defense, "defense"), reader))
    for item in play.using:
        read_condition(item, reader, "", None)
    for name in play.choose:
        checker.known(Text.of(name.rpartition(".")[2], name.at), "a choice", game.choice_names())
    for name in play.adjust:
        checker.known(Text.of(name.rpartition(".")[2], name.at), "a key", game.keys)
    expect = play.expect or ExpectRecord.model_construct()
    with report.catching():
        typed_dice(game, dict.fromkeys(expect.rolls, new_seq(play.at)) | play.dice, gear_dice=True)
    with report.catching():
        prepared(play, scene, node)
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
    return CheckedPlay(
        play, maneuver or "", expect, damage, conditions, [each for each in traits if each[0] is not BAD], checks
    )


def _check_fight_keys(play: PlayRecord, example: WrittenExample, reader: ValueReader, scene: SceneState) -> None:
    expect, report = play.expect, reader.report
    used = [play.node.key("next"), *(expect.node.key(name) for name in _OF_A_FIGHT if expect and not expect.broken)]
    for key in filter(None, () if example.record.fight else used):
        report.error(key.at, "missing-key", f"{quoted(key)} is for a fight, so the example needs `fight: true`")
    if play.next and play.maneuver:
        report.error(play.maneuver.at, "bad-value", "`next` takes the place of a maneuver; make them two plays")
    if expect is None or expect.broken:
        return
    for who in (*(expect.down or ()), expect.up):
        if who and not is_none(who):
            reader.combatant(who)
    sides = all_sides(scene.cast.lineup, scene.sheets)
    if (side := expect.winner) and not is_none(side) and fold(side) not in map(fold, sides):
        report.error(side.at, "unknown-name", f"no side is called {quoted(side)}{hint(side, sides)}")


def prepared(play: PlayRecord, scene: SceneState, node: Node | None) -> tuple[SceneState, str, tuple[str, ...]]:
    """The scene with the play's `set` made, and who acts on whom."""
    actor, targets = roles(scene, play.actor, list(play.target) or None)
    if play.set:
        _, scene = with_values(scene, node, play.set, actor, targets)
    return scene, actor, targets
