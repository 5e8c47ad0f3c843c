"""What a program can read and change: records, catalogs, scenes and outcomes."""

import importlib.metadata
import inspect
import json
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import pytest

import maneuvers

BASE = "game: wod\ntraits: {rage: 0}\nmaneuvers: {claw: {difficulty: 5, damage: Strength + Rage}}"
USER = "game: wod\nmaneuvers: {rake: {extends: base/claw, difficulty: inherited + 1}}"
SHEETS = {
    "ann": {"strength": 2, "dexterity": 3, "brawl": 2, "weapon": "knife"},
    "bo": {"dexterity": 2, "stamina": 2},
    "cy": {"dexterity": 1},
}


@pytest.fixture
def scene(catalog):
    return catalog.scene({"combatants": SHEETS}, "wod")


def held(scene):
    return {who: [(each.name, each.giver) for each in scene.conditions(who)] for who in scene.combatants}


def test_the_version_is_the_installed_one(run):
    assert maneuvers.__version__ == importlib.metadata.version("maneuvers")
    assert maneuvers.__version__ in run("--version").output


def test_texts_load_together_and_a_name_given_again_is_replaced(catalog):
    both = catalog.with_texts({"user.yaml": USER, "base.yaml": BASE})
    assert both["user/rake"].keys["difficulty"] == "5 + 1"
    changed = both.with_texts({"base.yaml": BASE.replace("5", "8").encode()})
    assert (changed["user/rake"].keys["difficulty"], both["user/rake"].keys["difficulty"]) == ("8 + 1", "5 + 1")
    assert list(changed) == list(both)


def test_with_text_still_adds_under_one_name(catalog):
    twice = catalog.with_text("game: wod\nmaneuvers: {a: {}}").with_text("game: wod\nmaneuvers: {b: {}}")
    assert {"house/a", "house/b"} <= set(twice)
    assert list(twice.without("house.yaml")) == list(catalog)


def test_a_rulebook_is_taken_away_unless_another_needs_it(catalog, write):
    both = maneuvers.load(write(BASE, "base.yaml")).with_texts({"user.yaml": USER})
    assert set(both) - set(both.without("user.yaml")) == {"user/rake"}
    assert both.without("user.yaml").without("base.yaml") == catalog
    with pytest.raises(maneuvers.InvalidRules, match="no maneuver `base/claw`"):
        both.without("base.yaml")
    with pytest.raises(maneuvers.InvalidRules, match=r"did you mean `user\.yaml`"):
        both.without("usr.yaml")


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (BASE, []),
        (USER, ["unknown-id"]),
        ("game: [", ["yaml-syntax"]),
        ("", ["empty-file"]),
        (b"\x89PNG\x00\xff", ["unreadable-file"]),
        ("combatants: {ann: {}}", ["wrong-shape"]),
        ("game: wod\nmaneuvers: {a: {difficulty: 11}}", ["out-of-range"]),
        ("game: wod\nexamples:\n" + "- x\n" * 20_001, ["limit"]),
    ],
    ids=range(8),
)
def test_checking_gives_the_problems_and_never_raises(catalog, text, codes):
    assert [each.code for each in catalog.check({"a.yaml": text})] == codes


@pytest.mark.parametrize(
    ("line", "marked"),
    [
        ("damage: 1 + Strenght * 2", "Strenght"),
        ("damage: 'max(1, target.armr)'", "armr"),
        ("damage: Strength / 2", "Strength / 2"),
        ("damage: 1 + 2d6", "2d6"),
        ("dificulty: 7", "dificulty"),
        ("extends: wod/kik  # a comment", "wod/kik"),
        ("pool: [1, 2]  # a comment", "[1, 2]"),
        ("effects: {ruling: 'See {target.armr} now'}", "armr"),
    ],
)
def test_a_problem_spans_its_mistake(catalog, line, marked):
    (problem,) = catalog.check({"a.yaml": f"game: wod\nmaneuvers:\n  move:\n    {line}\n"})
    assert (problem.line, problem.end_line) == (4, 4)
    assert f"    {line}"[problem.column - 1 : problem.end_column - 1] == marked


def test_a_problem_can_span_lines(catalog):
    (problem,) = catalog.check(
        {"a.yaml": "game: wod\nmaneuvers:\n  move:\n    pool:\n      - 1\n      - 22\n\n# end\n"}
    )
    assert (problem.line, problem.column, problem.end_line, problem.end_column) == (5, 7, 6, 11)


def test_the_homebrews_examples_can_be_run(catalog, house):
    rules = house("""\
        game: wod
        examples:
          - {name: Right, scene: alley, play: {maneuver: wod/slash, expect: {refused: true}}}
          - name: Wrong
            scene: alley
            play:
              - {maneuver: wod/stand-up}
    """)
    right, wrong = rules.examples()
    assert [(each.name, each.file, each.line) for each in (right, wrong)] == [
        ("Right", "house.yaml", 3),
        ("Wrong", "house.yaml", 4),
    ]
    assert (right.run(), wrong.result().line) == ([], 7)
    assert wrong.run() == ["play 1 (wod/stand-up): it was refused: ann is already standing."]
    assert catalog.examples() == []


@pytest.mark.parametrize(
    ("parent", "child", "text"),
    [
        ("Strength + 1", "inherited + 2", "Strength + 1 + 2"),
        ("Strength + 1", "2 * Inherited", "2 * (Strength + 1)"),
        ("Strength + 1", "9 - inherited", "9 - (Strength + 1)"),
        ("Strength + 1", "2 * (inherited)", "2 * (Strength + 1)"),
        ("Strength + 1", "max(inherited, inherited - 1)", "max(Strength + 1, Strength + 1 - 1)"),
        ("Strength * 3", "floor(13 / inherited)", "floor(13 / (Strength * 3))"),
        ("Strength - 3", "4 + -inherited", "4 + -(Strength - 3)"),
        ("1 if prone else 2", "inherited + 1", "(1 if prone else 2) + 1"),
        ("1 if prone else 2", "3 if target.prone else inherited", "3 if target.prone else 1 if prone else 2"),
        ("Strength", "inherited", "Strength"),
    ],
)
def test_a_key_is_its_formula_after_inheritance(house, scene, parent, child, text):
    records = {"a": {"damage": parent}, "b": {"extends": "a", "damage": child}}
    move = house(json.dumps({"game": "wod", "maneuvers": records}))["house/b"]
    assert move.keys["damage"] == text
    assert move.resolve(scene, dice={"attack": [6, 2, 2, 2, 2]}).rolls[1].count == scene.evaluate(text)


def test_a_record_says_what_its_card_does(catalog, run):
    kick, slam = catalog["wod/kick"], catalog["wod/body-slam"]
    assert kick.keys["pool"] == "Dexterity + max(Brawl, Hard Martial Arts)"
    assert (kick.keys["difficulty"], kick.keys["successes_needed"], "opposed_by" in kick.keys) == ("7", "1", False)
    assert (slam.requires, slam.effects) == (
        (),
        ("The target is now prone.", "The target loses any hold or grab that they have."),
    )
    assert catalog["wod/block"].requires == ("Block stops only Brawl attacks.",)
    assert (kick.is_defense, catalog["wod/block"].is_defense) == (False, True)
    assert kick.to_dict() == json.loads(run("show", "wod/kick", "--json").stdout)


def test_bans_and_replacements_can_be_read(house):
    rules = house("game: wod\nbans: wod/kick\nmaneuvers: {jab: {replaces: wod/punch, difficulty: inherited - 1}}")
    assert [(rules[id].banned, rules[id].replaced_by) for id in ("wod/kick", "wod/punch", "house/jab")] == [
        (True, None),
        (False, "house/jab"),
        (False, None),
    ]
    assert rules["wod/punch"].keys["difficulty"] == "6 - 1"


def test_options_are_the_values_that_are_legal_now(catalog):
    swing = catalog["sos/swing"]
    scene = swing.sample_scene().with_values({"actor.cp": 4, "target.cp": 2})
    assert swing.options(scene, "x") == [1, 2, 3, 4]
    assert swing.options(scene, "x", choose={"power": 1, "x": 99}) == [1, 2, 3]
    assert swing.options(scene, "power", choose={"x": 3}) == [0, 1]
    assert swing.options(scene, "defense.x", defense="sos/void") == [1, 2]
    assert catalog["sos/void"].options(scene, "x", actor="bo") == [1, 2]
    assert "upper arm" in [aim.replace("_", " ") for aim in swing.options(scene, "aim")]
    assert swing.options(scene.with_values({"actor.weapon": None}), "x") == []
    with pytest.raises(maneuvers.InvalidRules, match="did you mean `power`"):
        swing.options(scene, "powr")


@pytest.mark.parametrize("id", list(maneuvers.load()))
def test_choose_accepts_every_option(catalog, id):
    maneuver = catalog[id]
    scene = maneuver.sample_scene()
    for name in maneuver.choices:
        options = maneuver.options(scene, name)
        assert options, name
        for value in (options[0], options[-1]):
            assert maneuver.refusals(scene, choose={name: value}) == []


def test_a_formula_is_evaluated_with_defaults_and_modifiers(house):
    rules = house("game: wod\nconditions: {weak: {modifiers: {trait: strength, subtract: 1}}}")
    scene = rules.scene({"combatants": SHEETS}, "wod").with_condition("ann", "weak")
    values = [scene.evaluate(each) for each in ("Strength + Melee", "target.prone", "weapon.kind", "Brawl / 4")]
    assert values == [1, False, "melee", Fraction(1, 2)]
    assert scene.evaluate("Dexterity - target.dexterity", actor="cy", target="ann") == -2
    assert type(scene.evaluate("Brawl / 2")) is int


@pytest.mark.parametrize(
    ("formula", "says"),
    [
        ("Strenght", "did you mean `strength`"),
        ("1d6", "only a play"),
        ("margin", "cannot be read here"),
        ("target.weapon.damage", "bo has no weapon"),
        ("target.strength", "`bo` has no `strength`"),
        ("floor(1 / Melee)", "divides by zero"),
        ("", "empty"),
        (3, "must be text"),
    ],
)
def test_a_formula_with_no_value_says_why(scene, formula, says):
    with pytest.raises(maneuvers.InvalidRules, match=says):
        scene.evaluate(formula)


def test_values_are_set_as_on_the_command_line(catalog, scene):
    changed = scene.with_values({"bo.wounds": 3, "actor.weapon.damage": 4, "situation.room_to_dodge": False})
    assert [changed.evaluate(each) for each in ("target.wounds", "weapon.damage", "situation.room_to_dodge")] == [
        3,
        4,
        False,
    ]
    assert scene.evaluate("target.wounds") == 0
    assert scene.with_values({"target.wounds": 1}, target="cy").evaluate("wounds", actor="cy") == 1
    for values in ({"bo.wonds": 1}, {"zed.wounds": 1}, {"wounds": 1}, {"bo.wounds": "many"}, ["bo.wounds"]):
        with pytest.raises(maneuvers.InvalidRules):
            scene.with_values(values)


def test_a_name_may_have_dots(scene):
    changed = scene.with_combatant("Dr. Vane", {"weapon": "knife"}).with_values({"dr. vane.weapon.damage": 5})
    assert changed.evaluate("weapon.damage", actor="Dr. Vane") == 5


def test_both_halves_of_a_pair_come_and_go(scene):
    holding = scene.with_condition("bo", "grappled").with_condition("bo", "Grappled", giver="cy")
    assert held(holding) == {
        "ann": [("grappling", "bo")],
        "bo": [("grappled", "ann"), ("grappled", "cy")],
        "cy": [("grappling", "bo")],
    }
    assert held(holding.without_condition("cy", "grappling"))["bo"] == [("grappled", "ann")]
    assert held(holding.without_condition("bo", "grappled", giver="ann"))["ann"] == []
    assert holding.without_condition("bo", "grappled") == scene == scene.without_condition("bo", "prone")


def test_a_condition_has_its_details_with_their_defaults(scene):
    (busy,) = scene.with_condition("ann", "multiple-actions", details={"declared": 3}).conditions("ann")
    assert (busy.name, busy.giver, busy.details) == ("multiple-actions", None, {"declared": 3, "taken": 0})


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda scene: scene.with_condition("bo", "proen"), "did you mean `prone`"),
        (lambda scene: scene.without_condition("bo", "proen"), "did you mean `prone`"),
        (lambda scene: scene.with_condition("cy", "grappled"), "which `giver`"),
        (lambda scene: scene.with_condition("bo", "grappled", giver="bo"), "both sides"),
        (lambda scene: scene.conditions("bob"), "did you mean `bo`"),
        (lambda scene: scene.without_combatant("zed"), "nobody here"),
        (lambda scene: scene.without_combatant("ann").without_combatant("bo").without_combatant("cy"), "last one"),
    ],
)
def test_a_change_that_makes_no_sense_says_why(scene, change, says):
    with pytest.raises(maneuvers.InvalidRules, match=says):
        change(scene)


def test_a_combatant_leaves_with_whatever_they_had_given(house):
    rules = house("game: wod\ntraits: {rival: combatant}")
    scene = rules.scene({"combatants": SHEETS}, "wod").with_values({"bo.rival": "ann"})
    left = scene.with_condition("bo", "grappled").with_condition("bo", "prone").without_combatant("ann")
    assert (held(left), left.actor, left.target) == ({"bo": [("prone", None)], "cy": []}, "cy", "bo")
    assert not left.evaluate("has(target.rival)")
    assert rules.scene_from_text(left.to_text()) == left


def test_a_scene_is_read_from_text(catalog):
    assert catalog.scene_from_text('{"combatants": {"ann": {}}}', game="hero").game == "hero"
    guessed = catalog.scene_from_text("game: wod\ncombatants: {Zoë: {}}".encode("cp1252"))
    assert (guessed.combatants, [each.code for each in guessed.warnings]) == (("Zoë",), ["guessed-encoding"])
    with pytest.raises(maneuvers.InvalidRules, match=r"scene:2:20: .*`strength`"):
        catalog.scene_from_text("game: wod\ncombatants: {ann: {strenght: 1}}")


def test_events_say_what_happened_in_order(catalog, scene):
    outcome = catalog["wod/body-slam"].resolve(
        scene, dice={"attack": [6, 2, 2, 2, 2], "damage": [6, 6], "soak": [6, 2]}
    )
    told = [event for event in outcome.events if event.lines]
    kinds = ["began", "roll", "said", "roll", "roll", "damage", "change", "gained", "verdict"]
    assert [event.kind for event in told] == kinds
    attack, damage, change = told[1], told[5], told[6]
    assert (attack.name, attack.by, attack.count, attack.sides, attack.result) == ("attack", "ann", 5, 10, 1)
    assert (damage.who, damage.type, damage.amount) == ("bo", "bashing", 1)
    assert (change.who, change.name, change.old, change.new) == ("bo", "wounds", 0, 1)
    assert str(outcome) == "\n".join(map(str, told))


def test_pickles_carry_their_homebrew_to_another_process(catalog):
    rules = catalog.with_texts({"base.yaml": BASE, "user.yaml": USER})
    rake = rules["user/rake"]
    scene = rules.scene({"combatants": SHEETS}, "wod").with_values({"ann.rage": 4}).with_condition("bo", "grabbed")
    outcome = rake.resolve(scene, rng=random.Random(1))
    things = (rules, rake, scene, outcome)
    assert pickle.loads(pickle.dumps(things))[:3] == things[:3]
    script = """
import pickle, random, sys
rules, rake, scene, outcome = pickle.load(sys.stdin.buffer)
again = rake.resolve(scene, rng=random.Random(1))
assert again.to_dict() == outcome.to_dict() and again.events == outcome.events and rules[rake.id] == rake
print(outcome.scene.evaluate("Rage"), outcome)
"""
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(things), capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == f"4 {outcome}".splitlines()


def test_a_maneuver_and_a_fight_take_a_play_by_the_same_keywords(catalog):
    kick, scene = catalog["wod/kick"], catalog.scene("brawl")
    fight = catalog.fight(scene)
    calls = {getattr(kick, name): (scene,) for name in ("refusals", "resolve", "begin", "odds", "estimate")}
    calls |= {getattr(fight, name): ("kick",) for name in ("refusals", "play", "begin", "odds", "assumed_defense")}
    calls |= {kick.options: (scene, "actions"), fight.options: ("kick", "actions"), catalog.sample_scene: ("wod/kick",)}
    for method, given in calls.items():
        keywords = {"actor", "target", "defense", "choose", "adjust", "using"}
        assert keywords <= set(inspect.signature(method).parameters)
        with pytest.raises(TypeError, match="unexpected keyword argument 'targets'"):
            method(*given, targets="bo")
    for method, given in ((kick.defenses, scene), (fight.defenses, "kick")):
        assert "defense" not in inspect.signature(method).parameters
        with pytest.raises(TypeError, match="unexpected keyword argument 'defense'"):
            method(given, defense="wod/dodge")


def test_a_fight_lists_no_options_for_a_play_that_is_out_of_turn(catalog):
    fight = catalog.fight(catalog.scene("brawl"))
    waiting = fight.order[1]
    assert fight.options("punch", "actions", actor=waiting) == []
    assert 1 in fight.options("punch", "actions", actor=waiting, overrule=True)
