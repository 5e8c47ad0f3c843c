"""The words, the JSON, the scene and a replay through `begin` always tell the same play."""

import json
import pickle
import random
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import maneuvers
from maneuvers import events

CATALOG = maneuvers.load()
SHEETS = {
    "ann": {"strength": 2, "dexterity": 3, "stamina": 2, "willpower": 3},
    "bo": {"strength": 2, "dexterity": 2, "stamina": 1, "willpower": 1},
}
WILD_SWING = """\
game: wod
maneuvers:
  wild-swing:
    choices: {all_in: false}
    steps:
      - {give: prone, to: actor, when: 1d6 == 1 and all_in}
      - inherited
"""

# `bold` and `extra` are chosen beforehand, and `late` and `push` mid-play.
CHOICES = {
    "bold": False,
    "extra": {"min": 0, "max": 2},
    "late": {"default": False, "mid_play": True, "by": "target"},
    "push": {"min": 0, "max": 2, "mid_play": True},
}
NUMBERS = st.sampled_from(["1", "2", "extra", "push", "1d4", "target.wounds", "max(extra, 1d3)", "2 if bold else 1d2"])
TESTS = st.recursive(
    st.sampled_from(["bold", "late", "push > 0", "1d6 <= 3", "target.prone", "success", "margin > 1", "extra == 0"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner) | inner.map("not {}".format)
    ),
    max_leaves=3,
)
SIDES = st.sampled_from(["actor", "target"])
ACTIONS = st.one_of(
    st.fixed_dictionaries({"give": st.sampled_from(["prone", "grabbed"]), "to": SIDES}),
    st.fixed_dictionaries({"end": st.sampled_from(["prone", "grabbed"]), "to": SIDES}),
    st.fixed_dictionaries({"deal": NUMBERS, "type": st.sampled_from(["bashing", "lethal"]), "to": SIDES}),
    st.fixed_dictionaries({"change": st.sampled_from(["actor.willpower", "target.armor"]), "add": NUMBERS}),
    st.fixed_dictionaries({"let": st.fixed_dictionaries({"success": TESTS})}),
    st.fixed_dictionaries(
        {"do": st.just("wound"), "with": st.fixed_dictionaries({"dice": NUMBERS, "kind": st.just("bashing")})}
    ),
    st.sampled_from(
        [
            {"ruling": "{target} has {target.wounds} wounds."},
            {"report": "{actor} pushes {push} yards"},
            {"say": "Armor is {=target.armor + extra}."},
            {"perform": "wod/punch"},
            {"perform": "wod/stand-up", "actor": "target"},
        ]
    ),
)
STEPS = st.recursive(
    st.builds(lambda action, when: action | when, ACTIONS, st.fixed_dictionaries({}, optional={"when": TESTS})),
    lambda inner: (
        st.fixed_dictionaries({"if": TESTS, "then": st.lists(inner, max_size=2), "else": inner})
        | st.fixed_dictionaries({"repeat": st.just(2), "steps": inner})
    ),
    max_leaves=3,
)
RECORDS = st.fixed_dictionaries(
    {
        "choices": st.just(CHOICES),
        "steps": st.lists(STEPS, max_size=2).map(lambda before: [*before, "inherited"]),
        "effects": st.lists(STEPS, min_size=1, max_size=3),
    },
    optional={
        "difficulty": st.sampled_from(["4", "3 + 1d4", "5 - extra"]),
        "damage": st.sampled_from(["inherited + push", "none", "3 if late else 1"]),
    },
)
CHOSEN = st.fixed_dictionaries(
    {},
    optional={
        "bold": st.booleans(),
        "extra": st.integers(0, 2),
        "late": st.booleans(),
        "push": st.integers(0, 2),
        "specialty": st.booleans(),
    },
)


def assert_words_agree_with_json(outcome):
    text, data = str(outcome), json.loads(json.dumps(outcome.to_dict()))
    assert text.splitlines()[-1] == ("Success." if data["success"] else "Failure.")
    faces = [[int(face) for face in re.findall(r"\d+", told)] for told in re.findall(r"(?m)^ +\[(.*?)\]", text)]
    assert faces == [roll["dice"] for roll in data["rolls"] if roll["dice"]]
    taken = {}
    for who, amount, type in re.findall(r"(\w+) takes (\d+) (bashing|lethal)", text):
        taken.setdefault(who, {})[type] = taken.get(who, {}).get(type, 0) + int(amount)
    assert taken == data["damage"]
    assert re.findall(r"Ruling: (.*)", text) == data["rulings"]
    assert all(change in text for change in data["changes"])
    assert "?" not in text


def assert_events_lead_to_the_scene(start, outcome):
    scene = start
    for event in outcome.events:
        match event:
            case events.Change(who=who, name=name):
                assert scene.evaluate(name, actor=who) == event.old
                scene = scene.with_values({f"{who}.{name}": event.new})
            case events.Gained():
                scene = scene.with_condition(event.who, event.name, giver=event.giver, details=event.details)
            case events.Lost():
                scene = scene.without_condition(event.who, event.name, giver=event.giver)
            case events.Ruling(text=text) if told := re.fullmatch(r"(\w+) has (\d+) wounds.", text):
                assert int(told[2]) == scene.evaluate("wounds", actor=told[1])
    assert scene == outcome.scene
    for who in scene.combatants:
        assert min(7, sum(outcome.damage.get(who, {}).values())) == scene.evaluate("wounds", actor=who)


def replayed(maneuver, scene, outcome, choose, **arguments):
    """The same dice and choices, given one question at a time."""
    faces = [face for roll in outcome.rolls for face in roll.dice]
    beforehand = {name: value for name, value in choose.items() if not maneuver.choices[name].mid_play}
    step = maneuver.begin(scene, choose=beforehand, **arguments)
    while isinstance(step, maneuvers.Request):
        assert step.events == outcome.events[: len(step.events)]
        if step.kind == "dice":
            step, faces = step.answer(faces[: step.count]), faces[step.count :]
        else:
            step = step.answer(choose.get(step.name))
    assert faces == []
    return step


def assert_one_story(maneuver, scene, seed, choose, **arguments):
    outcome = maneuver.resolve(scene, choose=choose, rng=random.Random(seed), **arguments)
    assert_words_agree_with_json(outcome)
    assert_events_lead_to_the_scene(scene, outcome)
    if not any(isinstance(event, events.Skipped) for event in outcome.events):
        # `begin` does not offer a value that gets a follow-up skipped.
        again = replayed(maneuver, scene, outcome, choose, **arguments)
        assert (str(again), again.to_dict()) == (str(outcome), outcome.to_dict())
    return outcome


@pytest.mark.parametrize("all_in", [{}, {"all_in": False}, {"all_in": True}])
def test_dice_before_a_choice_that_is_left_at_its_default(all_in):
    catalog = CATALOG.with_text(WILD_SWING)
    scene = catalog.scene({"combatants": SHEETS}, "wod")
    outcomes = [assert_one_story(catalog["wild-swing"], scene, seed, all_in) for seed in range(30)]
    assert {outcome.success for outcome in outcomes} == {True, False}
    for outcome in outcomes:
        assert outcome.scene.evaluate("prone") == (outcome.rolls[0].dice == (1,) and bool(all_in.get("all_in")))


@settings(max_examples=100)
@given(RECORDS, CHOSEN, st.sampled_from([None, "wod/dodge"]), st.integers(0, 10**6))
def test_any_house_rule_tells_one_story(record, choose, defense, seed):
    catalog = CATALOG.with_text(json.dumps({"game": "wod", "maneuvers": {"move": record}}))
    move, scene = catalog["house/move"], catalog.scene({"combatants": SHEETS}, "wod")
    assume(not move.refusals(scene, choose=choose, defense=defense))
    outcome = assert_one_story(move, scene, seed, choose, defense=defense)
    copied = pickle.loads(pickle.dumps(outcome))
    assert (str(copied), copied.to_dict()) == (str(outcome), outcome.to_dict())


def test_an_input_that_a_procedure_changes_is_shown_as_it_now_is():
    steps = [{"let": {"amount": "amount + 3"}}, {"deal": "amount", "type": "bashing"}]
    rules = {
        "game": "wod",
        "procedures": {"hurt": {"inputs": {"amount": "number"}, "steps": steps}},
        "maneuvers": {"move": {"extends": "action", "effects": {"do": "hurt", "with": {"amount": "Strength"}}}},
    }
    catalog = CATALOG.with_text(json.dumps(rules))
    told = str(catalog["move"].resolve(catalog.scene({"combatants": SHEETS}, "wod")))
    assert "bo takes 5 bashing (Strength 2 + 3)" in told


@pytest.mark.parametrize(
    ("formula", "on_the_card", "in_a_play"),
    [
        (
            "Strength - (Dexterity + Stamina)",
            "Strength - Dexterity - Stamina",
            "Strength 2 - (Dexterity 3 + Stamina 2) = -3",
        ),
        ("(Strength + 1) * Dexterity", "(Strength + 1) x Dexterity", "(Strength 2 + 1) x Dexterity 3 = 9"),
        ("Dexterity + -Strength", "Dexterity - Strength", "Dexterity 3 - Strength 2 = 1"),
        ("ceil(Strength / 3) + 1", "Strength / 3 (rounded up) + 1", "(Strength 2 / 3, rounded up) + 1 = 2"),
        (
            "Strength + floor(-Stamina / 3)",
            "Strength + (-Stamina / 3 (rounded down))",
            "Strength 2 + (-Stamina 2 / 3, rounded down) = 1",
        ),
        (
            "max(Strength - Dexterity, 1)",
            "Strength - Dexterity, at least 1",
            "Strength 2 - Dexterity 3, at least 1 = 1",
        ),
    ],
)
def test_a_card_and_a_play_print_arithmetic_alike(formula, on_the_card, in_a_play):
    record = {"extends": "action", "damage": formula, "steps": {"say": "It is\t{=damage}\x07."}}
    catalog = CATALOG.with_text(json.dumps({"game": "wod", "maneuvers": {"it": record}}), name="house.yaml")
    (damage,) = (key["value"] for key in catalog["it"].to_dict()["keys"] if key["name"] == "damage")
    assert damage == on_the_card
    outcome = catalog["it"].resolve(catalog.scene({"combatants": SHEETS}, "wod"))
    text = str(outcome)
    assert f"  It is {in_a_play}\\x07." in text.splitlines()
    assert text == "\n".join(str(event) for event in outcome.events if event.lines)
