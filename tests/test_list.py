"""`maneuvers list`: the catalog, the menu for a scene, and the Markdown table."""

import json
import os
import re
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

import maneuvers
from maneuvers.apps.cli import cli

HOUSE = """\
game: wod
rulebook: house
bans: [wod/body-slam]
maneuvers:
  headbutt: {pool: Dexterity + Brawl, difficulty: 7, damage: Strength + 1}
  easier-punch: {replaces: wod/punch, difficulty: 5}
"""
NASTY = "<img src=x onerror=alert(1)> </script> [a](http://example.invalid) | *b* {{ 7 * 7 }} \x1b[2J\x07\u202e"
FIGHTERS = {
    "ann": {"strength": 2, "dexterity": 3, "stamina": 2, "wits": 2, "brawl": 2},
    "bo": {"strength": 2, "dexterity": 3, "stamina": 2, "wits": 2, "melee": 3, "weapon": "knife"},
}


def run(*words, status=0, **options):
    result = CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def written(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return path


def nasty_rules(folder):
    """A rulebook with markup and control characters wherever an author's text can go."""
    prose = NASTY.replace("{{ 7 * 7 }}", "")  # In these places, braces hold a formula.
    record = {
        "name": NASTY,
        "summary": f"{NASTY}\n\n# A heading",
        "tags": ["<b>bold</b>", '"><i>'],
        "choices": {"power": {"min": 0, "summary": NASTY}},
        "requires": [{"check": "power > 0", "message": prose}],
        "modifiers": [{"key": "difficulty", "add": 1, "because": NASTY}],
        "effects": [{"ruling": prose}, {"give": "dazed", "text": NASTY, "heading": NASTY}],
    }
    rulebook = {"game": "wod", "rulebook": "nasty", "credit": {"game": NASTY}, "maneuvers": {"trick": record}}
    rulebook["conditions"] = {"dazed": {"label": NASTY, "summary": NASTY}}
    return written(folder / ("nasty.yaml" if os.name == "nt" else "<u>\x1b[31m.yaml"), rulebook)


def has_controls(text):
    return bool(re.search("[\x00-\x08\x0b-\x1f\x7f\u202e]", text))


def listing(*words):
    return {each["id"]: each for each in json.loads(run("list", "--json", *words).stdout)["maneuvers"]}


@pytest.fixture
def scene(tmp_path):
    return written(tmp_path / "fight.yaml", {"combatants": FIGHTERS})


def test_it_lists_every_maneuver_and_no_template():
    text = run("list").stdout
    assert set(listing()) == set(maneuvers.load())
    assert all(f"  {id} " in text for id in maneuvers.load())
    assert "wod/attack " not in text


def test_a_game_holds_all_its_rulebooks():
    assert {each["rulebook"] for each in listing("--game", "wod").values()} == {"wod", "wod-defense"}


def test_supporting_maneuvers_are_marked_and_last():
    flags = [each["supporting"] for each in listing("--game", "sos").values()]
    assert flags == sorted(flags) and any(flags)
    assert re.search(r"sos/parry .*\[supporting\]", run("list", "--game", "sos").stdout)


def test_house_rules_replacements_and_bans_are_marked(tmp_path):
    text = run("list", "--game", "wod", "--rules", written(tmp_path / "house.yaml", HOUSE)).stdout
    assert re.search(r"wod/punch .*replaced by house/easier-punch", text)
    assert re.search(r"wod/body-slam .*banned", text)
    assert re.search(r"house/headbutt .*house rule.*Dexterity \+ Brawl", text)


def test_a_scene_says_what_can_be_done_and_why_not(scene):
    found = listing("--scene", scene)
    assert found["wod/kick"]["allowed"] and found["wod/dodge"]["allowed"]
    catalog = maneuvers.load()
    reasons = catalog["wod/slash"].refusals(catalog.scene(scene, game="wod"))
    assert reasons and found["wod/slash"]["refused"] == reasons
    now, _, rest = run("list", "--scene", scene).stdout.partition("Not now")
    assert "wod/kick" in now and "wod/slash" in rest and reasons[0] in rest


@pytest.mark.parametrize("words", [("--actor", "bo"), ("--target", "ann"), ("--set", "actor.weapon=sword")])
def test_the_play_options_change_the_answer(scene, words):
    assert listing("--scene", scene, *words)["wod/slash"]["allowed"]


def test_scenes_merge(tmp_path):
    files = [written(tmp_path / f"{name}.yaml", {"combatants": {name: FIGHTERS[name]}}) for name in ("bo", "ann")]
    assert listing("--scene", files[0], "--scene", files[1], "--game", "wod")["wod/slash"]["allowed"]


def test_one_broken_maneuver_does_not_cost_the_list(tmp_path, scene):
    rules = written(tmp_path / "odd.yaml", "game: wod\nmaneuvers: {zero: {pool: floor(4 / Melee)}}")
    found = listing("--scene", scene, "--rules", rules)
    assert found["wod/kick"]["allowed"] and not found["odd/zero"]["allowed"]


def test_mistakes_are_explained(scene):
    assert "`wod`" in run("list", "--game", "wodd", status=1).stderr
    assert "`ann`" in run("list", "--scene", scene, "--actor", "anne", status=1).stderr
    assert json.loads(run("list", "--scene", scene, "--game", "sos", "--json", status=1).stdout)["problems"]
    assert "--scene" in run("list", "--actor", "ann", status=2).stderr


def test_the_markdown_table():
    text = run("list", "--game", "wod", "--format", "markdown").stdout
    rows = [[cell.strip() for cell in line.split("|")] for line in text.splitlines() if line.startswith("|")]
    kick = dict(zip(rows[0], next(row for row in rows if "`wod/kick`" in row), strict=True))
    assert (kick["Difficulty"], kick["Damage"]) == ("7", "Strength + 1")
    assert "CC BY-SA" in text


def test_an_authors_text_stays_text(tmp_path, scene):
    rules = nasty_rules(tmp_path)
    for words in ((), ("--scene", scene)):
        assert not has_controls(
            re.sub(r"\x1b\[(\d|3\d)m", "", run("list", "--rules", rules, *words, color=True).stdout)
        )
        table = run("list", "--rules", rules, "--format", "markdown", *words).stdout.partition("## nasty")[2]
        bare = re.sub(r"\\.", "", table)
        assert not has_controls(table) and not re.search(r"[<\[{#]|http:|\*b\*", bare)
        assert len({line.count("|") for line in bare.splitlines() if line.startswith("|")}) == 1


def test_colour_is_only_for_a_terminal(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in run("list", color=True).stdout and "\x1b[" not in run("list").stdout


@pytest.mark.parametrize("words", [["list"], ["show", "house/kick"]])
def test_a_console_that_is_not_utf_8(tmp_path, words):
    rules = written(tmp_path / "house.yaml", "game: wod\nmaneuvers: {kick: {name: 蹴り}}")
    command = [sys.executable, "-m", "maneuvers", *words, "--rules", rules]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and b"house/kick" in done.stdout


@pytest.mark.parametrize("command", ["list", "show", "cards"])
def test_help_shows_an_example(command):
    assert f"  maneuvers {command} " in run(command, "--help").stdout


def test_ten_thousand_house_rules(tmp_path):
    records = "".join(f"  move-{n}: {{difficulty: {n % 8 + 2}, damage: Strength + {n % 5}}}\n" for n in range(10_000))
    rules = written(tmp_path / "big.yaml", f"game: wod\nmaneuvers:\n{records}")
    started = time.process_time()
    assert run("list", "--game", "wod", "--rules", rules).stdout.count("  big/move-") == 10_000
    assert time.process_time() - started < 60


def test_with_a_scene_the_json_lists_a_replacement_and_not_what_it_replaces(tmp_path):
    rules = written(tmp_path / "house.yaml", "game: wod\nmaneuvers: {big-kick: {replaces: wod/kick, damage: 9}}")
    words = ("list", "--scene", "alley", "--rules", rules)
    ids = [each["id"] for each in json.loads(run(*words, "--json").stdout)["maneuvers"]]
    assert ("house/big-kick" in ids, "wod/kick" in ids) == (True, False)
    assert sorted(ids) == sorted(re.findall(r"(?m)^  ([\w-]+/[\w-]+)", run(*words).stdout))
