"""A long fight saves and opens without going through its history again, and loses none of it."""

import json
import random
from pathlib import Path

import pytest
import yaml

import maneuvers
from maneuvers.engine.scenes import history

SHEET = {"strength": 1, "dexterity": 3, "stamina": 30, "wits": 2, "armor": 30}
SAVE = "long.fight.yaml"


@pytest.fixture
def fight(catalog, write):
    notes = {"day": 1, "log": [{"rain": True}]}  # Laid out like the fight's own log.
    scene = catalog.scene({"game": "wod", "combatants": {"ann": SHEET, "bø #2": SHEET}, "notes": notes})
    fight = catalog.fight(scene, rng=random.Random(1))
    for _ in range(40):
        fight = fight.play("punch")
    return fight


@pytest.mark.parametrize("name", [SAVE, "long.json"])
def test_the_yaml_reader_is_never_given_the_history(catalog, fight, monkeypatch, name):
    parsed, parser = [], yaml.CBaseLoader
    monkeypatch.setattr("maneuvers.rules.reading.parser_text.Parser", lambda text: parsed.append(text) or parser(text))
    assert fight.save(name) == []
    again = catalog.fight(catalog.scene(name)).play("punch").undo()
    assert (again.save(name), maneuvers.validate(name)) == ([], [])
    assert (again.steps, again.log) == (fight.steps, fight.log)
    assert parsed and not any("Punch" in text for text in parsed)


def test_each_step_is_written_out_only_once(fight, monkeypatch):
    fight.save(SAVE)
    written = []
    monkeypatch.setattr(history, "with_escapes", lambda text: written.append(text) or text)
    fixed = fight.with_scene(fight.scene.with_values({"ann.wounds": 1}), "a bruise")
    fixed.save(SAVE)
    assert ["a bruise" in text for text in written] == [True, True]  # Its undo step, and its entry in the log.


@pytest.mark.parametrize(("name", "read"), [(SAVE, yaml.safe_load), ("long.json", json.loads)])
def test_other_programs_read_the_same_fight(fight, name, read):
    fight.save(name)
    saved = read(Path(name).read_text(encoding="utf-8"))
    assert saved["progress"].pop("rules") == []
    assert saved == fight.scene.to_dict()


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("  log:\n", "  # Friday\n  log:\n"),
        lambda text: text.replace("format: 1\n", "") + "format: 1\n",
        lambda text: yaml.safe_dump(yaml.safe_load(text), sort_keys=False),
        lambda text: json.dumps(yaml.safe_load(text), indent=2),
    ],
    ids=["line ends", "a comment", "a key at the end", "other YAML", "other JSON"],
)
def test_a_save_that_was_laid_out_anew_keeps_its_history(catalog, fight, edit):
    again = catalog.fight(catalog.scene_from_text(edit(fight.scene.to_text())))
    assert (again.steps, again.log, again.undo().board) == (fight.steps, fight.log, fight.undo().board)


def test_a_comment_in_the_history_is_kept_in_a_copy(catalog, fight, write):
    write(fight.scene.to_text().replace("  log:\n", "  # Friday\n  log:\n").encode(), SAVE)
    (notice,) = catalog.fight(catalog.scene(SAVE)).save(SAVE)
    assert "had comments" in notice


@pytest.mark.parametrize(
    ("step", "code"),
    [
        ('{"step": "kick"}', "wrong-shape"),
        ('{"step": "\\ud800", "before": {}}', "yaml-syntax"),
        ('{"step": "kick", "before": {"notes": ' + "[" * 200 + "]" * 200 + "}}", "limit"),
    ],
    ids=["no way back", "half a character", "too deep"],
)
def test_a_broken_step_is_reported_at_its_line(catalog, fight, step, code):
    lines = fight.scene.to_text().split("\n")
    index = lines.index("  undo:") + 5
    lines[index] = f"  - {step}"
    with pytest.raises(maneuvers.InvalidRules) as caught:
        catalog.scene_from_text("\n".join(lines))
    assert [(each.code, each.line) for each in caught.value.problems] == [(code, index + 1)]


def test_a_fight_that_is_too_big_to_open_is_not_saved(fight):
    fight.save(SAVE)
    saved = Path(SAVE).read_bytes()
    for _ in range(9):
        fight = fight.with_scene(fight.scene, "o" * 2**20)
    with pytest.raises(maneuvers.InvalidRules, match="would not open again"):
        fight.save(SAVE)
    assert Path(SAVE).read_bytes() == saved
