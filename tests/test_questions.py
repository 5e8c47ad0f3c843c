"""A play, one question at a time: `begin`, its requests, and mid-play choices."""

import dataclasses
import random

import pytest

import maneuvers
from maneuvers import Outcome, Request

DAGGER = {
    "kind": "dagger",
    "reach": "H",
    "swing_tn": 7,
    "swing_damage": 0,
    "swing_type": "cutting",
    "thrust_tn": 6,
    "thrust_damage": 0,
    "thrust_type": "piercing",
    "defense_tn": 8,
}


@pytest.fixture
def alley(catalog):
    sheets = {"ann": {"strength": 2, "dexterity": 3, "willpower": 1}, "bo": {"dexterity": 2, "stamina": 1}}
    return catalog.scene({"combatants": sheets}, "wod")


@pytest.fixture
def duel(catalog):
    """TOU 20 keeps wounds out of it."""
    fighter = {"str": 4, "per": 2, "tou": 20, "cp": 10, "weapon": DAGGER}
    return catalog.scene(
        {"combatants": {"ann": fighter, "bo": fighter | {"cp": 5}}, "situation": {"reach": "H"}}, "sos"
    )


def asked(step):
    return (step.by, step.name, step.count if step.kind == "dice" else step.options)


def answered(step, *answers):
    """The questions that these answers met, and where they led."""
    questions = []
    for answer in answers:
        questions.append(asked(step))
        step = step.answer(answer)
    return questions, step


def test_each_roll_is_asked_for_by_name_and_size(catalog, alley):
    dice = {"attack": [7, 8, 9], "defense": [6, 2], "damage": [6, 6, 2, 2], "soak": [6]}
    first = catalog["wod/kick"].begin(alley, defense="wod/dodge")
    assert (first.kind, first.sides, first.prompt) == ("dice", 10, "ann rolls attack: 3 dice at difficulty 7")
    questions, outcome = answered(first, *dice.values())
    # Two net successes add one die to Strength + 1.
    assert questions == [("ann", "attack", 3), ("bo", "defense", 2), ("ann", "damage", 4), ("bo", "soak", 1)]
    assert outcome.damage == {"bo": {"bashing": 1}}
    assert outcome.events == catalog["wod/kick"].resolve(alley, defense="wod/dodge", dice=dice).events


def test_a_request_can_be_answered_again(catalog, alley):
    request = catalog["wod/body-slam"].begin(alley)
    for wrong in ([7, 7], [7, 7, 7, 7], [11, 7, 7], [-1, 7, 7], [7, 7, "x"], [[7], [7], [7]], {"attack": 7}):
        with pytest.raises(maneuvers.InvalidRules):
            request.answer(wrong)
    _, hit = answered(request, [7, 2, 2], [6, 6], [2])
    miss = request.answer([2, 2, 2])
    assert (hit.scene.evaluate("target.wounds"), hit.scene.evaluate("target.prone")) == (2, True)
    assert (miss.scene.evaluate("target.wounds"), miss.scene.evaluate("target.prone")) == (0, False)
    assert [roll.dice for roll in miss.rolls] == [(2, 2, 2)]
    with pytest.raises(dataclasses.FrozenInstanceError):
        request.count = 9


@pytest.mark.parametrize("faces", ["7 8 2", "7,8,2", " [7, 8, 2] ", ("7", 8, 2)])
def test_faces_can_be_given_as_they_were_typed(catalog, alley, faces):
    assert catalog["wod/kick"].begin(alley).answer(faces).events[1].dice == (7, 8, 2)
    assert catalog["wod/kick"].resolve(alley, dice={"attack": faces}).rolls[0].dice == (7, 8, 2)


def test_dice_that_roll_again_are_a_further_request(catalog, alley):
    first = catalog["wod/kick"].begin(alley, choose={"specialty": True})
    questions, damage = answered(first, [10, 10, 2], [10, 3], [7])
    assert questions == [("ann", "attack", 3), ("ann", "attack", 2), ("ann", "attack", 1)]
    assert "2 more dice" in first.answer([10, 10, 2]).prompt
    roll = damage.events[1]
    assert (roll.count, roll.dice, roll.result) == (3, (10, 10, 2, 10, 3, 7), 4)


def test_no_dice_ask_nothing_and_typed_dice_are_not_asked_for(catalog, alley):
    armed = alley.with_values({"ann.weapon": "knife"})
    damage = catalog["wod/slash"].begin(armed, dice={"attack": [9, 2, 2]})
    assert damage.name == "damage"
    # Nothing soaks lethal damage here.
    assert isinstance(damage.answer([2] * damage.count), Outcome)
    assert isinstance(catalog["wod/end-round"].begin(alley), Outcome)


def test_a_refusal_comes_before_any_question(catalog, alley):
    with pytest.raises(maneuvers.Refused, match="melee weapon"):
        catalog["wod/slash"].begin(alley)


@pytest.mark.parametrize("id", list(maneuvers.load()))
def test_rolling_for_me_is_the_play_that_resolve_makes(catalog, id):
    maneuver = catalog[id]
    scene = maneuver.sample_scene()
    for seed, defense in enumerate([None, *maneuver.defenses(scene)]):
        step = maneuver.begin(scene, defense=defense, rng=random.Random(seed))
        while isinstance(step, Request):
            step = step.answer()
        resolved = maneuver.resolve(scene, defense=defense, rng=random.Random(seed))
        assert (str(step), step.to_dict()) == (str(resolved), resolved.to_dict())


def test_a_rapid_thrust_and_its_quick_defense_are_asked_for_after_the_hit(catalog, duel):
    thrust = catalog["sos/thrust"]
    first = thrust.begin(duel, choose={"x": 3})
    assert isinstance(first.answer([2, 2, 2]), Outcome)
    questions, outcome = answered(first, [6, 2, 2], [5], 2, 1, "sos/parry", [6, 6], [9], [5])
    assert questions[2:] == [
        # 7 CP are left, of which 2 are the fee. The defender has 5, of which 2 are the Quick Defense's.
        ("ann", "rapid", (0, 1, 2, 3, 4, 5)),
        ("bo", "quick_x", (0, 1, 2, 3)),
        ("bo", "quick_with", ("sos/parry", "sos/void")),
        ("ann", "attack", 2),
        ("bo", "defense", 1),
        ("ann", "location", 1),
    ]
    assert (outcome.scene.evaluate("CP"), outcome.scene.evaluate("target.cp")) == (3, 2)
    choose = {"x": 3, "rapid": 2, "quick_x": 1, "quick_with": "parry"}
    dice = {"attack": [[6, 2, 2], [6, 6]], "defense": [9], "location": [[5], [5]]}
    assert outcome.events == thrust.resolve(duel, choose=choose, dice=dice).events


def test_a_dacian_rush_asks_once_for_its_cheaper_rapid_thrust(catalog, duel):
    first = catalog["sos/dacian-rush"].begin(duel, choose={"x": 1, "y": 1})
    questions, outcome = answered(first, [2], [2, 2], [6], [5], 1, 0, [6], [5])
    # The rush takes 4 of 10 CP, and the fee is 1.
    assert [each for each in questions if each[1] == "rapid"] == [("ann", "rapid", (0, 1, 2, 3, 4, 5))]
    assert outcome.scene.evaluate("CP") == 4


def test_a_value_that_the_rules_do_not_allow_is_refused_and_can_be_put_right(catalog, duel):
    _, rapid = answered(catalog["sos/thrust"].begin(duel, choose={"x": 3}), [6, 2, 2], [5])
    for wrong, says in ((6, "2 more CP left"), (-1, "at least 0"), ("lots", "whole number")):
        with pytest.raises(maneuvers.Refused, match=says):
            rapid.answer(wrong)
    with pytest.raises(maneuvers.Refused, match="bo has 5"):
        rapid.answer(1).answer(4)
    assert rapid.answer().scene.evaluate("CP") == 7


def test_what_was_given_or_has_one_legal_value_is_not_asked(catalog, duel):
    thrust = catalog["sos/thrust"]
    assert answered(thrust.begin(duel, choose={"x": 1, "rapid": 1}), [6], [5])[1].name == "quick_x"
    long = duel.with_values({"ann.weapon.reach": "M", "situation.reach": "M"})
    assert isinstance(answered(thrust.begin(long, choose={"x": 1}), [6], [5])[1], Outcome)


def test_the_defender_answers_a_feint(catalog, duel):
    feint = catalog["sos/feint"]
    arguments = {"defense": "sos/void", "choose": {"x": 2, "defense.x": 2}}
    first = feint.begin(duel, **arguments)
    assert (asked(first), first.default) == (("bo", "answered", (False, True)), False)
    assert first.answer(False).answer([2, 2]).prompt.endswith("TN 9")
    paid = first.answer(True).answer([2, 2])
    assert paid.prompt.endswith("TN 8")
    assert paid.answer([2, 2]).scene.evaluate("target.cp") == 1
    # With no defense, or without the 2 CP, there is nothing to decide.
    assert feint.begin(duel, choose={"x": 2}).kind == "dice"
    assert feint.begin(duel.with_values({"bo.cp": 3}), **arguments).kind == "dice"


def test_breaking_a_weapon_asks_whether_to_step_in(catalog, duel):
    far = duel.with_values({"situation.reach": "L", "ann.str": 11})
    first = catalog["sos/break"].begin(far, choose={"x": 1})
    # STR 11 and 1 BS just break a dagger.
    close = first.answer([7])
    assert asked(close) == ("ann", "close", (False, True))
    assert [close.answer(each).scene.evaluate("situation.reach") for each in (True, False)] == ["H", "L"]
    assert isinstance(first.answer([2]), Outcome)


LATE = {
    "an effect": "effects: {give: prone, when: late}",
    "a key": "damage: 1 if late else 2",
    "a modifier": "modifiers: {key: damage, add: 1, when: late}",
    "some words": "effects: {say: 'It is {late}.'}",
    "a follow-up": "effects: {perform: wod/kick, modifiers: {key: pool, add: 1, when: late}}",
    "a loop": "effects: {repeat: 3, steps: {change: target.wounds, add: 1, when: late}}",
}


@pytest.mark.parametrize("where", LATE)
@pytest.mark.parametrize("value", [False, True])
def test_a_house_rules_choice_is_asked_once_and_only_after_the_hit(house, alley, where, value):
    move = house(
        f"game: wod\nmaneuvers: {{move: {{choices: {{late: {{default: no, mid_play: yes}}}}, {LATE[where]}}}}}"
    )
    step, kinds = move["house/move"].begin(alley, dice={"attack": [9, 2, 2]}, rng=random.Random(1)), []
    while isinstance(step, Request):
        kinds.append(step.kind)
        step = step.answer(value if step.kind == "choice" else None)
    assert kinds.count("choice") == 1
    resolved = move["house/move"].resolve(
        alley, choose={"late": value}, dice={"attack": [9, 2, 2]}, rng=random.Random(1)
    )
    assert step.events == resolved.events
    assert isinstance(move["house/move"].begin(alley).answer([2, 2, 2]), Outcome)


def test_a_defense_can_have_a_mid_play_choice(house, alley):
    rules = house("""
        game: wod
        maneuvers:
          duck:
            extends: wod/dodge
            choices: {trip: {default: no, mid_play: yes}}
            effects: {give: prone, when: trip}
    """)
    _, trip = answered(rules["wod/kick"].begin(alley, defense="house/duck"), [7, 2, 2], [6, 2])
    assert asked(trip) == ("bo", "trip", (False, True))
    assert [trip.answer(each).scene.evaluate("prone") for each in (True, False)] == [True, False]


def test_a_choice_that_another_needs_beforehand_is_not_asked_later(house, duel):
    rules = house("game: sos\nmaneuvers: {stab: {extends: thrust, cost: 1 if rapid > 0 else 0}}")
    assert [each.code for each in rules.warnings] == ["needed-early"]
    assert not rules["house/stab"].choices["rapid"].mid_play and rules["sos/thrust"].choices["rapid"].mid_play
    assert isinstance(answered(rules["house/stab"].begin(duel, choose={"x": 1}), [6], [5])[1], Outcome)
