"""A play does what it reads as, and says what it guessed or did not use."""

import json
import os
import signal
import subprocess
import sys
from fractions import Fraction
from itertools import permutations

import pytest
import yaml

import maneuvers
from maneuvers.rules.reading import parser_text

THREE = {
    "ann": {"strength": 1, "dexterity": 1},
    "bo": {"dexterity": 1, "stamina": 0},
    "cy": {"strength": 1, "dexterity": 2, "stamina": 0},
}
SPRAY = """
    game: wod
    maneuvers:
      spray:
        steps:
          - repeat: targets
            as: victim
            steps:
              - {switch: target, to: victim}
              - defend
              - {deal: 3 - defense.successes, type: lethal}
      burst:
        steps: {volley: 2, at: targets, steps: [defend, {deal: 3 - defense.successes, type: lethal}]}
      relay:
        steps: {repeat: targets, as: victim, steps: {perform: spray, target: victim, defense: defense.maneuver}}
      brace:
        extends: wod/defense
        choices: {effort: {default: Dexterity}}
        pool: effort
"""


def three(catalog, **values):
    return catalog.scene({"combatants": THREE}, "wod").with_values(
        {key.replace("_", ".", 1): value for key, value in values.items()}
    )


@pytest.mark.parametrize("name", ["spray", "burst", "relay"])
@pytest.mark.parametrize(
    ("values", "arguments", "dice"),
    [
        ({"cy_ready_defense": "wod/dodge"}, {}, {"cy": 2}),
        ({"bo_ready_defense": "wod/dodge"}, {}, {"bo": 1}),
        ({"cy_ready_defense": "wod/dodge"}, {"defense": "none"}, {}),
        ({"cy_ready_defense": "wod/dodge"}, {"defense": {"cy": "none", "bo": "wod/block"}}, {"bo": 1}),
        ({}, {"defense": {"cy": "wod/dodge"}}, {"cy": 2}),
        ({}, {"defense": "brace"}, {"bo": 1, "cy": 2}),
        ({}, {"defense": "brace", "choose": {"defense.effort": 3}}, {"bo": 3, "cy": 3}),
        ({}, {"defense": ["wod/dodge", {"cy": "brace"}], "choose": {"defense.cy.effort": 3}}, {"bo": 1, "cy": 3}),
    ],
)
def test_each_target_has_their_own_defense(house, name, values, arguments, dice):
    catalog = house(SPRAY)
    scene, arguments = three(catalog, **values), arguments | {"target": ["bo", "cy"]}
    step, asked = catalog[name].begin(scene, **arguments), {}
    while isinstance(step, maneuvers.Request):
        asked[step.by] = step.count
        step = step.answer([6] + [2] * (step.count - 1))
    assert asked == dice
    assert step.damage == {who: {"lethal": 2 if who in dice else 3} for who in ("bo", "cy")}
    # One die at difficulty 6 succeeds half the time.
    if dice.get("bo") == 1:
        assert catalog[name].odds(scene, **arguments).mean["bo"]["lethal"] == Fraction(5, 2)


def test_a_defense_that_is_named_for_a_later_target_is_checked_before_the_dice(house):
    catalog = house(SPRAY)
    reasons = catalog["spray"].refusals(three(catalog), target=["bo", "cy"], defense={"cy": "wod/hold"})
    assert reasons == ["Hold is no defense against Spray."]


def test_the_command_line_names_one_targets_defense(run, write):
    scene = write(json.dumps({"combatants": THREE}).replace('"cy"', '"Dr. Vane"'), "fight.json")
    words = ("--rules", write(SPRAY), "--scene", scene, "--target", "bo", "--target", "Dr. Vane", "--json")
    result = run("roll", "spray", *words, "--defense", "Dr. Vane=brace", "--choose", "defense.Dr. Vane.effort=4")
    assert [(roll["by"], len(roll["dice"])) for roll in json.loads(result.stdout)["rolls"]] == [("Dr. Vane", 4)]


@pytest.mark.parametrize(
    ("steps", "rolls"),
    [
        ("[{deal: drain, type: lethal}, {repeat: 2, steps: {say: Ow.}}, {deal: drain, type: lethal}]", 1),
        ("[{deal: drain, type: lethal}, {volley: 1, steps: {deal: drain, type: lethal}}]", 1),
        ("{repeat: 2, steps: {deal: drain, type: lethal}}", 2),
        ("{repeat: 1, steps: [{deal: drain, type: lethal}, {repeat: 1, steps: {deal: drain, type: lethal}}]}", 1),
    ],
)
def test_a_repeat_keeps_the_dice_that_were_rolled_before_it(house, steps, rolls):
    catalog = house(f"game: wod\nkeys: {{drain: {{}}}}\nmaneuvers: {{leech: {{drain: 1d2, steps: {steps}}}}}")
    assert len(catalog["leech"].resolve(three(catalog)).rolls) == rolls
    assert set(catalog["leech"].odds(three(catalog)).damage["bo"]["lethal"]) == ({2, 4} if rolls == 1 else {2, 3, 4})


@pytest.mark.parametrize(
    ("modifiers", "armor"),
    [
        (["multiply: 1/2, round: down", "multiply: 2"], 5),
        (["multiply: 1/2, round: up", "multiply: 3"], 8),
        (["multiply: 1/2, round: up", "multiply: 1/2, round: down"], 1),
        (["set: 1", "set: 9"], 9),
        (["set: 9", "set: 1"], 1),
    ],
)
def test_modifiers_give_one_answer_whatever_their_conditions_are_called(house, modifiers, armor):
    for names in permutations(["aching", "zealous"]):
        lines = (
            f"  {name}: {{modifiers: {{trait: armor, {each}}}}}\n" for name, each in zip(names, modifiers, strict=True)
        )
        catalog = house("game: wod\nconditions:\n" + "".join(lines))
        assert three(catalog, ann_armor=5, ann_conditions=list(names)).evaluate("armor") == armor


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (
            "roll kick --dice attack=2,2,2,2,2 --dice defense=7,8",
            "[7 8] were not used, since no defense roll was made. Name",
        ),
        ("roll kick --dice attack=2,2,2,2,2 --dice attack=7", "no further attack roll"),
        ("roll kick --set ann.potence=5", "ann's Potence does not count"),
        ("odds kick --set bo.celerity=1", "bo's Celerity does not count"),
        ("roll kick --scene three.json", "No target was named, so it is bo"),
        ("odds kick --scene three.json --actor cy", "No target was named, so it is bo"),
        ("roll kick --scene three.json --target bo --defense cy=wod/dodge", "cy was not attacked"),
        ("roll kick --seed 1 --seed 2", "--seed takes one value"),
        ("roll kick --defense wod/block --defense wod/dodge", "--defense wod/block does not count"),
        ("roll kick --set ann.brawl=1 --set Ann.Brawl=2", "--set ann.brawl=1 does not count"),
        ("odds sos/swing --choose x=2 --vary x=3..4", "--choose x=2 does not count"),
        ("odds kick --seed 1", "--seed was not used"),
        ("list --game hero --json --format markdown", "--format markdown was not used"),
        ("show wod/kick --game sos", "--game sos was not used"),
        ("schema scene --rules potent.yaml", "without --game"),
        ("roll kick --scene three.json --target cy", None),
        ("roll end-round --scene three.json", None),
        ("roll kick --set ann.potence=5 --rules potent.yaml", None),
        ("roll kick --dice attack=2,2,2,2,2", None),
    ],
)
def test_what_is_guessed_or_dropped_gets_a_notice(run, write, words, says):
    write(json.dumps({"combatants": THREE}), "three.json")
    write("game: wod\nmodifiers: {potence: {key: damage, add: Potence}}", "potent.yaml")
    result = run(*words.split())
    notices = [line for line in result.stderr.splitlines() if line.startswith("Notice:")]
    assert result.exit_code == 0
    assert [says in line for line in notices] == ([True] if says else [])


def test_two_varied_names_give_a_grid(run):
    words = ("odds", "sos/swing", "--vary", "x=1..2", "--vary", "tn=0,+1")
    cells = json.loads(run(*words, "--json").stdout)
    # The sword's TN is 7, so a die succeeds 4 times in 10, or 3 at one more.
    assert [(*cell["grid"].values(), cell["success"]) for cell in cells] == [
        (1, 0, "2/5"),
        (1, 1, "3/10"),
        (2, 0, "16/25"),
        (2, 1, "51/100"),
    ]
    assert ["2", "64.0%", "51.0%"] in [line.split() for line in run(*words).stdout.splitlines()]


@pytest.mark.parametrize("game", ["game: mekton\n", ""])
@pytest.mark.parametrize("name", ["garrote", "wod/garrote"])
def test_a_maneuver_of_another_game_is_not_the_scenes_fault(run, write, game, name):
    result = run("roll", name, "--scene", write(game + "combatants: {ann: {reflexes: 5}, bo: {reflexes: 5}}"))
    assert (result.exit_code, "house.yaml" in result.stderr) == (1, False)
    assert "in mekton, which is this scene's game; `wod/garrote` is for wod" in result.stderr


def test_a_limit_that_a_play_passes_has_a_place(house):
    kick = house("game: wod\nrolls: {attack: {again: true}}")["wod/kick"]
    with pytest.raises(maneuvers.TooComplex, match=r"house\.yaml:2:25: the dice keep rolling again") as caught:
        kick.resolve(kick.sample_scene())
    assert caught.value.to_dict()["problems"][0]["line"] == 2


@pytest.mark.parametrize(("typed", "meant"), [("rol", "roll"), ("check", "validate"), ("wod/kick", "roll wod/kick")])
def test_a_misspelt_command_gets_the_likely_one(run, typed, meant):
    result = run(typed)
    assert (result.exit_code, f"Did you mean `maneuvers {meant}`?" in result.stderr) == (2, True)


def command(*words, **options):
    return subprocess.run([sys.executable, "-m", "maneuvers", *words], text=True, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("roll wod/ki", "plain,wod/kick"),
        ("odds --rules house.yaml kick spr", "plain,spray"),
        ("list --game me", "plain,mekton"),
        ("roll kick --defense wod/do", "plain,wod/dodge"),
        ("validate hou", "file,hou"),
    ],
)
def test_a_shell_completes_ids_games_and_paths(write, line, offered):
    write(SPRAY)
    asking = {
        "COMP_WORDS": f"maneuvers {line}",
        "COMP_CWORD": str(len(line.split())),
        "_MANEUVERS_COMPLETE": "bash_complete",
    }
    assert command(env=os.environ | asking, stdout=subprocess.PIPE).stdout.split() == [offered]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_gets_a_message():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        result = command("roll", "wod/kick", stdout=full)
    assert (result.returncode, result.stderr.count("\n"), "No space left" in result.stderr) == (1, 1, True)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_while_the_package_loads_is_quiet(write):
    write("import os, signal\nos.kill(os.getpid(), signal.SIGINT)\n", "slow/pydantic.py")
    result = command("roll", "wod/kick", env=os.environ | {"PYTHONPATH": "slow"})
    assert (result.returncode, result.stderr) == (-signal.SIGINT, "")


@pytest.mark.parametrize("code", ["\\UFFFFFFFF", "\\U00110000", "\\ud83d", "\\q"])
def test_a_bad_escape_is_a_problem_without_libyaml_too(catalog, monkeypatch, code):
    monkeypatch.setattr(parser_text, "Parser", yaml.BaseLoader)
    (problem,) = catalog.check({"house.yaml": f'game: wod\nnotes: "{code}"'})
    assert (problem.line, problem.code, "backslash" in problem.message) == (2, "yaml-syntax", True)
