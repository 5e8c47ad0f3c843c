"""The command line: roll, odds, validate, test, new and schema."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import maneuvers
from maneuvers.api import built_in

COMMANDS = ("list", "show", "roll", "odds", "validate", "test", "new", "schema", "cards")
ANN = "game: wod\ncombatants: {ann: {strength: 2, dexterity: 2, weapon: knife}}"
BO = "combatants: {bo: {strength: 1, stamina: 1}}"


def as_json(result):
    return json.loads(result.stdout)


def in_a_process(*words, **environment):
    return subprocess.run(
        [sys.executable, "-m", "maneuvers", *words], capture_output=True, env=os.environ | environment
    )


@pytest.mark.parametrize("id", list(maneuvers.load()))
def test_every_maneuver_rolls_with_no_other_argument(run, id):
    result = run("roll", id)
    assert result.exit_code == 0
    assert "sample scene" in result.stdout
    assert as_json(run("roll", id, "--json"))["maneuver"] == id


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(run, command):
    text = run(command, "--help").stdout
    assert f"maneuvers {command}" in text.partition("Example")[2]
    assert "--json" in text


def test_scenes_merge_and_a_fight_goes_on_from_its_save(run, write):
    scenes = ("--scene", write(ANN, "ann.yaml"), "--scene", write(BO, "bo.yaml"))
    first = run(
        "roll", "grapple", *scenes, "--set", "actor.brawl=1", "--dice", "attack=6,7,2", "--save", "fight.yaml", "--json"
    )
    assert yaml.safe_load(Path("fight.yaml").read_text()) == as_json(first)["scene"]
    second = run("roll", "kick", "--scene", "fight.yaml", "--actor", "bo", "--set", "actor.dexterity=2", "--json")
    assert second.exit_code == 1
    assert "grappled" in as_json(second)["refused"][0]


def test_set_changes_one_field_of_a_named_weapon(run, write):
    words = (
        "roll",
        "wod/slash",
        "--scene",
        write(ANN),
        "--scene",
        write(BO, "bo.yaml"),
        "--set",
        "ann.weapon.damage=3",
    )
    result = run(*words, "--dice", "attack=4,2", "--dice", "damage=6 6 6 6 2", "--json")
    assert as_json(result)["damage"] == {"bo": {"lethal": 4}}


def test_a_roll_that_is_made_twice_takes_its_dice_in_turn(run):
    result = run("roll", "hero/sweep", "--dice", "attack=1,1,1", "--dice", "attack=6,6,6", "--json")
    assert [roll["result"] for roll in as_json(result)["rolls"] if roll["name"] == "attack"] == [3, 18]


def test_adjustments_to_one_key_add_up(run):
    result = run("roll", "wod/kick", "--adjust", "difficulty=+2", "--adjust", "Difficulty=-1", "--json")
    assert as_json(result)["rolls"][0]["inputs"]["difficulty"] == 8


def test_a_seed_repeats(run):
    assert run("roll", "sos/swing", "--seed", "3").stdout == run("roll", "sos/swing", "--seed", "3").stdout


def test_a_failed_save_leaves_the_old_file_and_nothing_else(run, write, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write(ANN, "fight.yaml")
    monkeypatch.setattr(os, "fsync", full)
    result = run("roll", "wod/end-round", "--scene", "fight.yaml", "--save", "fight.yaml")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"fight.yaml": ANN}


def test_a_save_never_replaces_a_rulebook_even_a_broken_one(run, write):
    text = "game: wod\nmaneuvers: {move: {}"
    assert run("roll", "wod/kick", "--save", write(text)).exit_code == 1
    assert Path("house.yaml").read_text() == text


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["roll", "wod/kikc"], 1, "did you mean `wod/kick`"),
        (["roll", "wod/kick", "--dice", "attack=1,2"], 1, "needs 5 faces"),
        (["roll", "wod/kick", "--set", "actor.strenght=1"], 1, "did you mean `strength`"),
        (["roll", "wod/kick", "--set", "strength=1"], 1, "actor.strength"),
        (["roll", "wod/kick", "--scene", "missing.yaml"], 1, "missing.yaml"),
        (["roll", "wod/slash", "--scene", "alley"], 1, "melee weapon"),
        (["roll", "wod/kick", "--set", "actor.dexterity=5000"], 1, "dice limit"),
        (["roll", "wod/kick", "--choose", "specialty"], 2, "NAME=VALUE"),
        (["odds", "wod/kick", "sos/swing"], 1, "different games"),
        (["odds", "wod/kick", "--vary", "actor.strength=1..999999"], 1, "vary limit"),
        (["schema", "--game", "wodd", "scene"], 1, "did you mean `wod`"),
        (["roll"], 2, "ID"),
    ],
)
def test_what_goes_wrong_is_said_plainly(run, words, status, says):
    result = run(*words)
    assert (result.exit_code, says in result.stderr) == (status, True)
    if status == 1:
        assert says in json.dumps(as_json(run(*words, "--json")))


# One die succeeds on each face from the difficulty up. A Kick's own is 7.
ONE_DIE = ("odds", "wod/kick", "--set", "actor.brawl=0", "--set", "actor.dexterity=1")


@pytest.mark.parametrize(
    ("more", "rows"),
    [
        ("--vary difficulty=5..7", {"5": 60, "6": 50, "7": 40}),
        ("--vary Difficulty=9,5", {"9": 20, "5": 60}),
        ("--vary set.difficulty=+5", {"5": 60}),
        ("--vary difficulty=-1..1", {"-1": 50, "+0": 40, "+1": 30}),
        ("--vary difficulty=0..+1", {"+0": 40, "+1": 30}),
        ("--vary adjust.difficulty=1..2", {"+1": 30, "+2": 20}),
        ("--vary difficulty=5..6 --adjust difficulty=2", {"5": 40, "6": 30}),
        ("--vary pool=1", {"1": 40}),
        ("--vary actor.dexterity=+1", {"1": 40}),
    ],
)
def test_a_varied_key_is_set_unless_its_values_have_signs(run, more, rows):
    table = run(*ONE_DIE, *more.split()).stdout.splitlines()[-len(rows) :]
    assert [line.split()[:2] for line in table] == [[label, f"{share}.0%"] for label, share in rows.items()]


@pytest.mark.parametrize(
    ("game", "parent", "key", "value"),
    [
        ("wod", "kick", "damage", 2),
        ("wod", "dodge", "difficulty", 4),
        ("sos", "thrust", "tn", 5),
        ("hero", "pulling-a-punch", "ocv", 2),
        ("mekton", "kick", "accuracy", 0),
    ],
)
def test_a_varied_key_has_the_odds_of_a_record_with_that_value(run, write, game, parent, key, value):
    rules = write(f"game: {game}\nmaneuvers: {{it: {{extends: {game}/{parent}, {key}: {value}}}}}")
    (varied,) = as_json(run("odds", f"{game}/{parent}", "--vary", f"{key}={value}", "--json"))
    written = as_json(run("odds", "it", "--rules", rules, "--json"))
    assert (varied["success"], varied["mean"]) == (written["success"], written["mean"])


def test_a_defenses_key_is_set_too_and_a_value_out_of_range_is_pointed_out(run):
    defended = (*ONE_DIE, "--defense", "wod/dodge", "--set", "target.dexterity=1", "--set", "target.dodge=0")
    result = run(*defended, "--vary", "defense.difficulty=3,11", "--json")
    # The kick lands if its die succeeds, 4 in 10, and the dodge's fails: 2 in 10 at 3, and 9 in 10 at 10.
    assert [row["success"] for row in as_json(result)] == ["2/25", "9/25"]
    assert "never more than 10" in result.stderr


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("wod/kick --vary difficulty=7,+1", "--vary difficulty: error: `7` would set it"),
        ("wod/kick --vary defense.difficulty=5", "--vary defense.difficulty=5: error: there is no defense"),
        ("hero/strike --vary ocv=6..7", "the maneuver's ocv"),
        ("hero/strike --vary ocv=6..7", "For the fighter's, write --vary actor.ocv"),
    ],
)
def test_a_vary_that_could_be_misread_is_pointed_out(run, words, says):
    assert says in run("odds", *words.split()).output


def test_odds_go_side_by_side_and_over_a_range(run):
    assert [each["maneuver"] for each in as_json(run("odds", "punch", "kick", "--json"))] == ["wod/punch", "wod/kick"]
    rows = as_json(run("odds", "sos/swing", "--vary", "x=1..2", "--json"))
    assert [(row["vary"]["value"], row["success"]) for row in rows] == [(1, "2/5"), (2, "16/25")]
    table = run(
        "odds", "wod/kick", "--set", "actor.brawl=0", "--set", "actor.dexterity=1", "--vary", "difficulty=-1,+1"
    ).stdout
    assert [line.split()[:2] for line in table.splitlines()[-2:]] == [["-1", "50.0%"], ["+1", "30.0%"]]


def test_odds_say_when_they_are_cut_off_or_estimated(run):
    assert "cut off" in run("odds", "mekton/trip").stdout
    assert "4.9 percentage points" in run("odds", "wod/kick", "--samples", "400").stdout


def test_strict_fails_on_a_warning(run, write):
    write("game: wod\nmaneuvers: {move: {requires: 1 > 2}}")
    assert [run("validate", *flags, "house.yaml").exit_code for flags in ([], ["--strict"])] == [0, 1]
    (problem,) = as_json(run("validate", "house.yaml", "--json"))["problems"]
    assert list(problem) == ["file", "line", "column", "severity", "code", "message", "end_line", "end_column"]


def test_watch_checks_again_after_a_save(run, write, monkeypatch):
    saves = ["game: wod\nmaneuvers: {move: {pool: Wits + 1}}"]

    def wait(_):
        if not saves:
            raise KeyboardInterrupt
        write(saves.pop())

    monkeypatch.setattr("time.sleep", wait)
    result = run("validate", "--watch", write("game: wod\nmaneuvers: {move: {pool: Witts}}"))
    assert result.exit_code == 0
    assert result.stdout.index("Witts") < result.stdout.index("No problems")


@pytest.mark.parametrize(
    "expect",
    [
        "success: true",
        "refused: true",
        "damage: {bo: {bashing: 1}}",
        "has: {bo: [prone]}",
        "traits: {bo: {wounds: 1}}",
        "check: target.wounds == 1",
        "rolls: {attack: [1]}",
        "says: A hit",
        "rulings: [Anything]",
    ],
)
def test_each_kind_of_expectation_can_fail(run, write, expect):
    miss = "maneuver: kick, dice: {attack: [2, 2, 2, 2, 2]}"
    write(f"game: wod\nexamples:\n- scene: alley\n  play: {{{miss}, expect: {{{expect}}}}}")
    result = run("test", "house.yaml")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "0 passed, 1 failed")
    assert "house.yaml:4" in result.stdout


@pytest.mark.parametrize("game", [*built_in.game_ids(), "d20"])
def test_a_starter_is_clean_passes_its_example_and_is_never_overwritten(run, write, game):
    rules = ("--rules", str(Path(__file__).parents[1] / "docs/examples/d20.yaml")) if game == "d20" else ()
    name = f"{game}.yaml" if game != "d20" else "mine.yaml"
    assert run("new", name, "--game", game, *rules).exit_code == 0
    assert run("validate", "--strict", name, *rules).exit_code == 0
    assert as_json(run("test", name, "--json", *rules))["passed"] == 1
    write("mine", name)
    assert run("new", name, "--game", game, *rules).exit_code == 1
    assert Path(name).read_text() == "mine"


def test_a_pipe_gets_plain_text_and_an_ascii_console_no_crash(write):
    write('game: wod\nmaneuvers: {move: {name: "拳 \\e[31m", effects: {ruling: "é\\a", when: true}}}')
    for command in ("roll", "odds"):
        result = in_a_process(command, "move", "--rules", "house.yaml", PYTHONIOENCODING="ascii")
        assert (result.returncode, result.stderr) == (0, b"")
        assert result.stdout.isascii()
        assert not set(result.stdout) & {0x1B, 0x07}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("terminal", ["xterm", "dumb"])
def test_a_terminal_gets_colour_if_it_can_show_it(terminal):
    import pty

    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": terminal}
    subprocess.run([sys.executable, "-m", "maneuvers", "roll", "wod/kick"], stdout=theirs, env=environment, check=True)
    assert (b"\x1b[" in os.read(ours, 4000)) == (terminal == "xterm")
