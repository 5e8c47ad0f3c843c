"""The odds of any formula, what a maneuver changes, and work that does not hang on how a rule is spelled."""

import itertools
import json
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d, d6, d10

import maneuvers
from maneuvers.analysis.odds import state_keys

SHEETS = {
    "ann": {"strength": 1, "dexterity": 2, "weapon": "club"},
    "bo": {"stamina": 1, "dexterity": 1, "weapon": "knife"},
}
DISARM = """
    game: wod
    traits: {pain: 0}
    maneuvers:
      disarm:
        damage: none
        effects:
          - {change: target.weapon, set: none, when: margin >= 2}
          - {change: actor.weapon.ready, set: false, when: botch}
          - {change: target.pain, add: 1d6}
          - {end: prone, to: actor}
"""


@pytest.fixture
def scene(catalog):
    return catalog.scene({"combatants": SHEETS}, "wod")


def test_each_formula_has_the_chance_of_each_value(catalog, scene):
    # Of two dice at difficulty 6, each is a success 5 times in 10, a 1 once, and nothing 4 times.
    odds = catalog["wod/punch"].odds(scene, of=["margin", "botch", "damage_type", "margin / 2", "weapon"])
    assert odds.of == {
        "margin": {0: Fraction(35, 100), 1: Fraction(40, 100), 2: Fraction(25, 100)},
        "botch": {False: Fraction(91, 100), True: Fraction(9, 100)},
        "damage_type": {"bashing": 1},
        "margin / 2": {0: Fraction(35, 100), Fraction(1, 2): Fraction(40, 100), 1: Fraction(25, 100)},
        "weapon": {"club": 1},
    }


def test_a_formula_sees_the_damage_on_the_sheet(catalog, scene):
    hurt = scene.with_values({"bo.wounds": 2})
    odds = catalog["wod/punch"].odds(hurt, of="target.wounds - 2")
    assert odds.of["target.wounds - 2"] == odds.damage["bo"]["bashing"]
    assert odds.changes == []


def test_a_roll_that_was_never_made_is_none(catalog, scene):
    assert catalog["wod/punch"].odds(scene, of="soaked").of["soaked"] == {
        0: Fraction(65, 200),
        1: Fraction(65, 200),
        None: Fraction(35, 100),
    }


def test_asked_of_a_defense_it_is_the_defenders(catalog, scene):
    odds = catalog["wod/dodge"].odds(scene, actor="bo", of=["botch", "Stamina", "attack.botch"])
    assert [each.get(True) for each in odds.of.values()] == [Fraction(1, 10), 1, Fraction(9, 100)]


def test_a_steps_own_name_wins_and_a_combatant_goes_by_name(house):
    rules = house("game: wod\nmaneuvers: {it: {steps: {let: {damage: 1d2}}}}")
    odds = rules["it"].odds(rules.scene({"combatants": SHEETS}, "wod"), of=["damage", "bo.stamina"])
    assert (odds.of, odds.notices) == ({"damage": {1: 0.5, 2: 0.5}, "bo.stamina": {1: 1}}, [])
    assert "how many dice" in rules["wod/punch"].odds(rules["wod/punch"].sample_scene(), of="damage").notices[0]


def test_a_name_from_either_branch_is_read(house, scene):
    rules = house("""
        game: wod
        maneuvers:
          it: {steps: {if: 1d2 == 1, then: {let: {found: 5}}, else: {let: {found: 7}}}}
    """)
    odds = rules["it"].odds(rules.scene(scene.to_dict()), of="found")
    assert odds.of["found"] == {5: Fraction(1, 2), 7: Fraction(1, 2)}


@pytest.mark.parametrize(
    ("of", "says"),
    [
        ("margn", "did you mean `margin`"),
        ("1d6", "cannot have dice"),
        ("", "empty"),
        (3, "a formula"),
        ([None], "a formula"),
        ("1 / margin", "divides by zero"),
    ],
)
def test_a_wrong_formula_is_an_error(of, says, catalog, scene):
    with pytest.raises(maneuvers.InvalidRules, match=says):
        catalog["wod/punch"].odds(scene, of=of)


def disarming(house):
    rules = house(DISARM)
    scene = rules.scene({"combatants": SHEETS}, "wod").with_condition("ann", "prone")
    return rules["house/disarm"], scene


def test_what_a_maneuver_changes_is_reported_by_itself(house):
    disarm, scene = disarming(house)
    odds = disarm.odds(scene, of="not has(target.weapon)")
    found = {(each.who, each.name, each.new): each.chance for each in odds.changes}
    assert found == {
        ("ann", "prone", False): Fraction(65, 100),
        ("ann", "weapon.ready", False): Fraction(9, 100),
        ("bo", "weapon", None): Fraction(25, 100),
        **{("bo", "pain", pain): Fraction(65, 600) for pain in range(1, 7)},
    }
    assert odds.of["not has(target.weapon)"][True] == Fraction(25, 100)


def test_an_estimate_has_them_too(house):
    disarm, scene = disarming(house)
    exact = disarm.odds(scene, of="botch")
    estimate = disarm.estimate(scene, of="botch", samples=2000, rng=random.Random(1))
    assert [each.text for each in estimate.changes] == [each.text for each in exact.changes]
    pairs = [(one.chance, other.chance) for one, other in zip(exact.changes, estimate.changes, strict=True)]
    for one, other in [*pairs, (exact.of["botch"][True], estimate.of["botch"][True])]:
        assert abs(one - other) < estimate.margin_of_error


def test_the_report_shows_them(write, run):
    write(DISARM)
    write(json.dumps({"combatants": SHEETS}), "scene.yaml")
    command = ("odds", "house/disarm", "--rules", "house.yaml", "--scene", "scene.yaml")

    def rows(*more):
        return [" ".join(line.rstrip("█▏▎▍▌▋▊▉# ").split()) for line in run(*command, *more).stdout.splitlines()]

    assert {"bo's weapon is lost 25.0%", "bo's pain changes 65.0%"} <= set(rows())
    assert {"botch 9.0%", "Mean margin 0.90", "2 25.0%"} <= set(rows("--of", "botch", "--of", "margin"))
    assert "house/disarm: botch" in rows("--of", "botch", "--vary", "actor.dexterity=1,2", "--vary", "difficulty=0,1")
    data = json.loads(run(*command, "--of", "botch", "--of", "margin", "--json").stdout)
    assert data["of"] == {
        "botch": {"false": "91/100", "true": "9/100"},
        "margin": {"0": "7/20", "1": "2/5", "2": "1/4"},
    }


NAMES = "abcefg"
ROLLED = [f"{{roll: big, as: {name}}}" for name in NAMES]
SPELLINGS = {
    "at the end": [*ROLLED, f"{{let: {{margin: {' + '.join(NAMES)}}}}}"],
    "backwards, in brackets": [*ROLLED, "{let: {margin: g + (f + (e + c)) - (0 - b - a)}}"],
    "as a list": [*ROLLED, f"{{let: {{margin: 'sum([{', '.join(NAMES)}])'}}}}"],
    "with for": [*ROLLED, f"{{let: {{margin: 'sum(x for x in [{', '.join(NAMES)}] if x > 0)'}}}}"],
    "through names": [*ROLLED, "{let: {one: a + b + c, other: e + f + g, margin: one + other + Strength - 1}}"],
    "running": [
        step for name in NAMES for step in (f"{{roll: big, as: {name}}}", f"{{let: {{margin: margin + {name}}}}}")
    ],
    "in a repeat": ["{repeat: 6, steps: [{roll: big, as: x}, {let: {margin: margin + x}}]}"],
    "in a formula": [f"{{let: {{margin: {' + '.join(['5d10'] * 6)}}}}}"],
    "in a key": ["{let: {margin: bonus}}"],
    "of follow-ups": [
        *(f"{{perform: once, as: {name}}}" for name in NAMES),
        f"{{let: {{margin: {' + '.join(f'{name}.margin' for name in NAMES)}}}}}",
    ],
    "as one roll": ["{let: {margin: 30d10}}"],
}


def odds_of_steps(catalog, steps, of="margin"):
    rules = catalog.with_text(
        f"""game: wod
rolls: {{big: 5d10, small: 1d4, hundred: d%}}
keys: {{bonus: {{after_roll: true}}}}
maneuvers:
  it: {{bonus: {" + ".join(["5d10"] * 6)}, steps: [{", ".join(steps)}]}}
  once: {{steps: {{roll: big, as: margin}}}}
  twice: {{steps: {{let: {{margin: 1d3}}}}}}
""",
        name="house.yaml",
    )
    return rules["it"].odds(rules.scene({"combatants": SHEETS}, "wod"), of=of).of[of]


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_six_rolls_added_up_fit_the_limit_however_that_is_spelled(spelling, catalog):
    assert odds_of_steps(catalog, SPELLINGS[spelling]) == chances(30 @ d10)


def test_so_does_a_sum_that_only_the_question_makes(catalog):
    assert odds_of_steps(catalog, ROLLED, " + ".join(NAMES)) == chances(30 @ d10)


@pytest.mark.parametrize(
    ("formula", "die"),
    [
        ("max(a, b, c, e, f, g)", d(100).highest(6)),
        ("count(x for x in [a, b, c, e, f, g] if x > 90)", 6 @ (d(100) > 90)),
        (" + ".join(f"(1 if {name} > 90 else 0)" for name in NAMES), 6 @ (d(100) > 90)),
        ("1 if a + b + c > e + f + g else 0", (3 @ d(100) > 3 @ d(100)).if_else(1, 0)),
        ("1 if " + " or ".join(f"{name} == 1" for name in NAMES) + " else 0", (d(100).lowest(6) == 1).if_else(1, 0)),
        ("floor(2 * (a + b + c) / 50) + 0 * e", 2 * (3 @ d(100)) // 50),
    ],
)
def test_so_do_other_ways_to_put_rolls_together(formula, die, catalog):
    rolls = [f"{{roll: hundred, dice: 1, as: {name}}}" for name in NAMES]
    assert odds_of_steps(catalog, [*rolls, f"{{let: {{margin: '{formula}'}}}}"]) == chances(die)


def test_a_long_running_total_fits(catalog):
    assert odds_of_steps(catalog, ["{repeat: 60, steps: {let: {margin: margin + 1d6}}}"]) == chances(60 @ d6)


VALUE = st.recursive(
    st.sampled_from(["a", "b", "c", "margin", "Strength", "2", "1d2", "target.wounds"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
        st.builds("{}({}, {})".format, st.sampled_from(["max", "min", "sum"]), inner, inner),
        st.builds("({} if {} > {} or {} == 2 else {})".format, inner, inner, inner, inner, inner),
        st.builds("count(x for x in [a, b, c] if x > {})".format, st.sampled_from(["1", "b", "Strength"])),
    ),
    max_leaves=4,
)
NAME = st.sampled_from(["a", "b", "c", "margin"])
STEP = st.recursive(
    st.one_of(
        st.builds("{{roll: small, as: {}}}".format, NAME),
        st.builds("{{let: {{{}: 'max(-6, min(6, {}))'}}}}".format, NAME, VALUE),
        st.builds("{{let: {{{0}: '{0} + {1}'}}}}".format, NAME, NAME),
        st.builds("{{deal: 'min(2, {})', type: lethal}}".format, VALUE),
        st.builds("{{perform: twice, as: other}}, {{let: {{{0}: {0} + other.margin}}}}".format, NAME),
    ),
    lambda inner: st.one_of(
        st.builds("{{if: '{} > 2', then: [{}], else: [{}]}}".format, VALUE, inner, inner),
        st.builds("{{repeat: 2, as: b, steps: [{}, {}]}}".format, inner, inner),
    ),
    max_leaves=3,
)


@settings(max_examples=40)
@given(st.lists(STEP, min_size=2, max_size=4), VALUE.filter(lambda text: "d2" not in text))
def test_merging_states_by_what_they_add_up_to_changes_no_odds(catalog, steps, asked):
    steps = [*(f"{{roll: small, as: {name}}}" for name in "abc"), *steps]
    found = []
    for many_runs in (-1, 10**9):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(state_keys, "_SOME_RUNS", many_runs)
            patch.setattr(state_keys, "_MANY_RUNS", many_runs)
            patch.setattr("maneuvers.common.limits.ODDS", maneuvers.common.limits.ODDS._replace(most=10**9))
            found.append(odds_of_steps(catalog, steps, asked))
    assert found[0] == found[1]


def test_damage_is_seen_by_a_formula_that_a_shorter_path_has_read_already(catalog):
    steps = "[{if: 1d2 == 2, then: {deal: 1d2, type: lethal}}, {let: {success: 1d2 == 2}}]"
    maneuver = catalog.with_text(f"game: wod\nmaneuvers: {{m: {{extends: action, steps: {steps}}}}}")["house/m"]
    odds = maneuver.odds(catalog["wod/kick"].sample_scene(), of="target.wounds")
    assert odds.of["target.wounds"] == {0: Fraction(1, 2), 1: Fraction(1, 4), 2: Fraction(1, 4)}


@pytest.mark.parametrize(
    ("result", "by_hand"),
    [
        ("a - b", lambda a, b: a - b),
        ("3 - a + b", lambda a, b: 3 - a + b),
        ("max(a - b, b - a)", lambda a, b: abs(a - b)),
        ("a - b + b * b", lambda a, b: a - b + b * b),
        ("a - b - b", lambda a, b: a - 2 * b),
    ],
)
def test_tallies_that_are_read_as_one_sum_have_the_odds_of_every_throw(catalog, result, by_hand):
    roll = f"{{dice: 3d4, tallies: {{a: face, b: 2 if face == 1 else 0}}, result: '{result}'}}"
    house = f"game: wod\nrolls: {{r: {roll}}}\nmaneuvers: {{m: {{extends: action, steps: {{roll: r, as: margin}}}}}}"
    odds = catalog.with_text(house)["house/m"].odds(catalog["wod/kick"].sample_scene(), of="margin")
    throws = itertools.product(range(1, 5), repeat=3)
    ways = Counter(by_hand(sum(faces), 2 * faces.count(1)) for faces in throws)
    assert odds.of["margin"] == {value: Fraction(count, 64) for value, count in ways.items()}


@pytest.mark.parametrize("dice", [2, 24, 25, 120, 125])
def test_sums_of_few_dice_and_of_many_are_icepools(catalog, dice):
    """The weights outgrow 8 bytes at 25d6, and 40 bytes at 124d6."""
    steps = f"[{{deal: {dice}d6, type: lethal}}, {{deal: 3d6, type: lethal}}]"
    maneuver = catalog.with_text(f"game: wod\nmaneuvers: {{m: {{extends: action, steps: {steps}}}}}")["house/m"]
    (damage,) = maneuver.odds(catalog["wod/kick"].sample_scene()).damage.values()
    expected = (dice + 3) @ d6
    assert damage["lethal"] == dict(zip(expected.outcomes(), expected.probabilities(), strict=True))
