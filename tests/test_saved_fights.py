"""A saved fight brings its rules wherever it goes, and two programs never fork it."""

import json
import random
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

import maneuvers

DUEL = """\
game: wod
combatants:
  mack: {strength: 3, dexterity: 3, stamina: 2, wits: 2, brawl: 2, initiative: 50, rage: 6}
  thug: {strength: 3, dexterity: 3, stamina: 3, wits: 2, brawl: 2}
tactics:
  mack: {attack: kick, defend: none}
"""
HOUSE = "game: wod\ntraits: {rage: 0}\nmaneuvers:\n  big-kick: {replaces: wod/kick, damage: Strength + rage}\n"
JAB = "game: wod\nmaneuvers: {jab: {damage: 1}}"
RAGE = "game: wod\ntraits: {rage: 0}"
SAVE = "duel.fight.yaml"


@pytest.fixture(autouse=True)
def saved(write, run):
    write(HOUSE, "rules/house.yaml")
    assert run("play", write(DUEL, "duel.yaml"), "--rules", "rules").exit_code == 0


def progress(name=SAVE):
    return yaml.safe_load(Path(name).read_text(encoding="utf-8"))["progress"]


@pytest.mark.parametrize(
    "words",
    [
        ("roll", "kick", "--seed", "1"),
        ("odds", "kick"),
        ("list",),
        ("simulate", "--runs", "20", "--seed", "1"),
        ("balance", "punch"),
        ("cards", "kick", "-o", "deck.html"),
    ],
    ids=lambda words: words[0],
)
def test_every_command_plays_by_its_rules(run, words):
    alone, told = (run(*words, "--scene", SAVE, "--json", *more) for more in ((), ("--rules", "rules")))
    assert (alone.exit_code, alone.stdout, "warning" in alone.stderr) == (0, told.stdout, False)


def test_its_house_rule_is_what_is_rolled_from_any_folder(run, monkeypatch):
    monkeypatch.chdir("rules")
    result = json.loads(run("roll", "kick", "--scene", f"../{SAVE}", "--dice", "attack=7,2,2,2,2", "--json").stdout)
    assert len(result["rolls"][1]["dice"]) == 3 + 6
    assert maneuvers.validate(f"../{SAVE}") == []


def test_a_folder_is_remembered_as_a_folder(run, write):
    write(JAB, "rules/more.yaml")
    write("services: {}", "rules/compose.yaml")
    assert "jab" in run("play", "duel.yaml", typed="moves\n").stdout
    assert progress()["rules"] == ["rules"]


def test_more_rules_are_added_to_its_own(run, write):
    assert "big-kick" in run("play", "duel.yaml", "--rules", write(JAB, "jab.yaml"), typed="moves\n").stdout
    assert progress()["rules"] == ["rules", "jab.yaml"]


def test_rules_that_are_gone_stop_every_command_until_their_new_place_is_named(run):
    Path("campaign").mkdir()
    shutil.move("rules", "campaign/rules")
    for words in (("play", "duel.yaml"), ("odds", "kick", "--scene", SAVE), ("validate", SAVE)):
        result = run(*words)
        assert result.exit_code == 1 and "house rules in `rules`, which is not there" in result.output
    result = run("play", "duel.yaml", "--rules", "campaign/rules")
    assert (result.exit_code, result.stderr, progress()["rules"]) == (0, "", ["campaign/rules"])


def test_other_rules_do_not_take_the_place_of_some_that_are_gone(run):
    shutil.move("rules", "others")
    assert "`rules`, which is not there" in run("play", "duel.yaml", "--rules", "others").stderr
    assert progress()["rules"] == ["rules", "others"]


def test_a_folder_that_has_been_emptied_is_pointed_out(run):
    Path("rules/house.yaml").unlink()
    assert "`rules`, which now holds none" in run("odds", "kick", "--scene", SAVE).stderr


def test_a_save_says_once_that_it_cannot_name_rules_that_were_given_as_text(catalog):
    catalog = catalog.with_text(HOUSE, "upload.yaml")
    fight = catalog.fight(catalog.scene("duel.yaml"))
    assert ["cannot name upload.yaml" in each for _ in range(2) for each in fight.save("other.yaml")] == [True]


def test_a_save_in_another_folder_still_leads_to_them(run):
    Path("saves").mkdir()
    run("roll", "punch", "--scene", SAVE, "--save", "saves/next.yaml")
    assert progress("saves/next.yaml")["rules"] == ["../rules"]


@pytest.mark.parametrize(
    "saving",
    [
        lambda catalog, scene: catalog.fight(scene).end_turn(),
        lambda catalog, scene: catalog.fight(scene).end_turn().undo().scene,
        lambda catalog, scene: catalog.fight(catalog.scene_from_text(catalog.fight(scene).scene.to_text())),
        lambda catalog, scene: scene.with_values({"thug.wounds": 1}),
    ],
)
def test_a_catalog_that_lacks_them_is_told_and_keeps_the_list(catalog, write, saving):
    write(Path(SAVE).read_text(encoding="utf-8").replace("rage: 6", "dodge: 0"), SAVE)
    scene = catalog.scene(SAVE)
    assert [(each.code, "`rules`" in each.message) for each in scene.warnings] == [("other-rules", True)]
    saving(catalog, scene).save(SAVE)
    assert progress()["rules"] == ["rules"]


def test_only_a_catalog_that_lacks_some_is_told(write):
    assert [maneuvers.load(path).scene(SAVE).warnings for path in ("rules", "rules/house.yaml", ".")] == [[], [], []]
    write(JAB, "rules/more.yaml")
    for catalog in (maneuvers.load("rules/house.yaml"), maneuvers.load("rules").without(str(Path("rules/more.yaml")))):
        assert [each.code for each in catalog.scene(SAVE).warnings] == ["other-rules"]


def test_a_new_fights_scene_names_its_rules_too():
    catalog = maneuvers.load("rules")
    catalog.fight(catalog.scene("duel.yaml")).scene.save("other.yaml")
    assert progress("other.yaml")["rules"] == ["rules"]


def test_the_second_of_two_programs_does_not_save_over_the_first():
    catalog = maneuvers.load("rules")
    first, second = (catalog.fight(catalog.scene(SAVE), rng=random.Random(1)) for _ in range(2))
    first.end_turn().save(SAVE)
    with pytest.raises(maneuvers.InvalidRules, match="changed somewhere else"):
        second.play("punch").save(SAVE)
    assert ([each["step"] for each in progress()["undo"]], list(Path().glob("*.bak"))) == (
        ["the end of mack's turn"],
        [],
    )


@contextmanager
def terminal(typed, until):
    """Another `play`, which has been typed at as far as some line of its output."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, "-m", "maneuvers", "play", "duel.yaml"], **pipes) as child:
        child.stdin.write(typed)
        child.stdin.flush()
        next(line for line in child.stdout if line.startswith(until))
        yield child


@pytest.mark.parametrize(
    ("before", "until", "after"),
    [("", "  thug", "next\n"), ("punch thug none\n", "mack rolls attack", "2 2 2 2 2\n")],
    ids=["at the prompt", "during a play"],
)
def test_a_terminal_follows_a_step_that_was_made_elsewhere(run, before, until, after):
    with terminal(before, until) as child:
        run("play", "duel.yaml", typed="next\n")
        said, _ = child.communicate(f"{after}set mack.wounds=1\n")
    assert "changed somewhere else" in said and "thug> set" in said
    assert [each["step"] for each in progress()["undo"]] == ["the end of mack's turn", "set mack.wounds=1"]
    assert not list(Path().glob("*.bak"))


def warned(scene):
    return [each.code for each in scene.warnings] == ["other-rules"]


def test_rules_that_came_as_text_count_if_the_text_is_the_same(catalog):
    assert warned(catalog.with_text(RAGE, "house.yaml").scene(SAVE))
    assert not warned(catalog.with_text(HOUSE.replace("\n", "\r\n"), "upload.yaml").scene(SAVE))


def test_rules_that_came_as_text_count_by_their_name_if_the_files_are_gone(catalog):
    shutil.rmtree("rules")
    assert warned(catalog.with_text(HOUSE, "upload.yaml").scene(SAVE))
    assert not warned(catalog.with_text(HOUSE, "rules/upload.yaml").scene(SAVE))


def test_a_scene_that_came_as_text_goes_by_the_names_of_its_rules(catalog, write):
    text = Path(SAVE).read_text(encoding="utf-8")
    lacking = maneuvers.load(write(RAGE, "rage.yaml")), catalog.with_text(RAGE, "rage.yaml")
    having = maneuvers.load("rules"), maneuvers.load("rules/house.yaml"), catalog.with_text(HOUSE, "rules/house.yaml")
    assert [warned(each.scene_from_text(text)) for each in lacking] == [True, True]
    assert [warned(each.scene_from_text(text)) for each in having] == [False, False, False]
