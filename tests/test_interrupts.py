"""Maneuvers that are played in the middle of someone else's play, in a small game and in the built-in ones."""

import random
from fractions import Fraction

import pytest

import maneuvers

# A jab hits on 4 or more on a d6, and does its `harm`. Whoever has taken 3 is down.
RULES = """
game: tag
define: {ordinary: blow}
traits: {hurt: 0, speed: 0, breath: 2}
damage_types: {harm: hurt}
keys: {harm: {default: 1}, needs: {default: 4}}
rolls: {attack: {sides: 6, dice: 1}}
conditions:
  hushed: {while: hurt == 0, requires: {check: maneuver is not shout, message: "{actor} has been hushed."}}
  ahead: {acts_first: true}
fight: {down: hurt >= 3}
maneuvers:
  blow:
    template: true
    steps:
      - defend
      - {roll: attack, as: die}
      - let: {success: die >= needs and not defense.success}
      - {deal: harm, type: harm, when: success}
      - effects
  act: {template: true, steps: [effects]}
  jab: {choices: {push: {min: 0, max: 2}}, harm: 1 + push}
  flurry:
    steps: [{volley: 2, at: targets, steps: [defend, {roll: attack, as: die}, {deal: 1, type: harm, when: die >= 4}]}]
  duck:
    extends: act
    answers: blow
    choices: {effort: {default: breath, min: 0}}
    steps: [{change: actor.breath, subtract: effort}, {let: {success: effort > 2}}]
  stop-hit:
    harm: 3
    interrupts: {maneuver: blow, when: attack.harm < 3, first: speed > target.speed}
  shout: {extends: act, effects: {change: actor.speed, add: 1}}
  hush:
    extends: act
    interrupts: shout
    choices: {firmly: false}
    effects: {give: hushed, when: firmly}
  trick:
    extends: act
    interrupts: {maneuver: jab, by: actor, as: declared}
    choices:
      declared: {type: maneuver, default: jab}
      extra: {min: 1, max: 2}
    steps:
      - {change: target.breath, add: 5}
      - {perform: declared, defense: defense.maneuver, modifiers: {key: harm, add: extra}}
  cue: {extends: act, effects: {give: ahead}}
"""


@pytest.fixture(scope="module")
def tag():
    return maneuvers.load().with_text(RULES, name="tag.yaml")


def scene_of(catalog, **sheets):
    return catalog.scene({"combatants": {"ann": {}, "bo": {}} | sheets}, "tag")


def test_the_game_is_sound(tag):
    assert tag.warnings == []


@pytest.mark.parametrize(
    ("speed", "dice", "damage"),
    [
        (1, [[6], [6]], {"ann": {"harm": 3}}),  # Bo is first, and Ann is down before she can jab.
        (1, [[1], [6]], {"bo": {"harm": 1}}),
        (0, [[6], [1]], {"bo": {"harm": 1}}),  # Ann is first.
        (0, [[6], [6]], {"bo": {"harm": 1}, "ann": {"harm": 3}}),
    ],
)
def test_an_interruption_comes_first_or_second_as_its_record_says(tag, speed, dice, damage):
    scene = scene_of(tag, bo={"speed": speed})
    outcome = tag["tag/jab"].resolve(scene, defense="stop-hit", dice={"attack": dice})
    assert outcome.damage == damage
    assert outcome.success == ("bo" in damage)


def test_whichever_is_second_is_skipped_if_its_maker_is_down(tag):
    scene = scene_of(tag, bo={"hurt": 2})
    outcome = tag["tag/jab"].resolve(scene, defense="stop-hit", dice={"attack": [[6], [6]]})
    assert outcome.damage == {"bo": {"harm": 1}}
    assert "No Stop Hit: bo is down." in str(outcome)


def test_the_odds_count_an_interruption(tag):
    odds = tag["tag/jab"].odds(scene_of(tag, bo={"speed": 1}), defense="stop-hit")
    assert odds.success == Fraction(1, 4)
    assert odds.mean == {"ann": {"harm": Fraction(3, 2)}, "bo": {"harm": Fraction(1, 4)}}


def test_it_is_refused_at_any_other_moment(tag):
    scene = scene_of(tag)
    assert tag["tag/jab"].refusals(scene, defense="stop-hit", choose={"push": 2}) == [
        "Stop Hit is no defense against Jab."
    ]
    assert tag["tag/jab"].refusals(scene, defense="hush") == ["Hush is no defense against Jab."]
    assert tag["tag/jab"].refusals(scene, defense="shout") == ["Shout is not a defense."]


def test_each_target_may_answer_in_their_own_way(tag):
    scene = scene_of(tag, cy={"speed": 1})
    given = {"target": ["bo", "cy"], "defense": {"bo": "duck", "cy": "stop-hit"}, "dice": {"attack": [[1], [6], [6]]}}
    outcome = tag["tag/flurry"].resolve(scene, **given)
    assert outcome.damage == {"bo": {"harm": 1}, "cy": {"harm": 1}}
    assert outcome.scene.evaluate("breath", actor="bo") == 0
    assert str(outcome).index("cy answers with Stop Hit") < str(outcome).index("bo defends with Duck")


def test_a_fight_lists_it_with_the_defenses(tag):
    fight = tag.fight(scene_of(tag))
    assert fight.defenses("jab") == ["tag/duck", "tag/stop-hit"]
    assert fight.defenses("jab", choose={"push": 2}) == ["tag/duck"]


def test_a_simulation_plays_it_as_a_tactic(tag):
    """Bo only ever answers. Each round he fells Ann half the time, and else takes 1 half the time: he loses 1 in 27."""
    tactics = {"ann": {"attack": ["jab"]}, "bo": {"attack": "none", "defend": ["stop-hit"]}}
    scene = tag.scene({"combatants": {"ann": {}, "bo": {"speed": 1}}, "tactics": tactics}, "tag")
    result = tag.simulate(scene, runs=4000, rng=random.Random(1))
    assert result.wins["ann"] == pytest.approx(1 / 27, abs=0.01)


def test_begin_asks_the_target_of_a_maneuver_that_is_no_attack(tag):
    offer = tag["tag/shout"].begin(scene_of(tag))
    assert (offer.kind, offer.by, offer.name, offer.options) == ("choice", "bo", "interrupt", ("none", "tag/hush"))
    assert offer.answer().scene.evaluate("speed") == 1
    firmly = offer.answer("hush")
    assert (firmly.by, firmly.name, firmly.options) == ("bo", "firmly", (False, True))
    assert firmly.answer(False).scene.evaluate("speed") == 1
    hushed = firmly.answer(True)
    assert (hushed.success, hushed.scene.evaluate("speed")) == (False, 0)
    with pytest.raises(maneuvers.Refused, match="may answer with tag/hush or none"):
        offer.answer("jab")


def test_begin_asks_nothing_that_the_arguments_settle(tag):
    assert isinstance(tag["tag/shout"].begin(scene_of(tag), defense="none"), maneuvers.Outcome)
    assert tag["tag/jab"].begin(scene_of(tag)).kind == "dice"


def test_what_takes_a_maneuvers_place_keeps_all_that_was_chosen_and_shown(tag):
    """The Duck was shown with an effort of 2, which is too little. Worked out afresh, it would be 7."""
    offer = tag["tag/jab"].begin(scene_of(tag), defense="duck", choose={"push": 1}, dice={"attack": [6]})
    assert (offer.by, offer.options) == ("ann", ("none", "tag/trick"))
    assert offer.answer().damage == {"bo": {"harm": 2}}
    extra = offer.answer("trick")
    assert (extra.name, extra.options) == ("extra", (1, 2))
    with pytest.raises(maneuvers.Refused):
        extra.answer(3)
    outcome = extra.answer(2)
    assert outcome.damage == {"bo": {"harm": 1 + 1 + 2}}
    assert outcome.scene.evaluate("target.breath") == 2 + 5 - 2


def test_someone_can_be_put_ahead_of_the_order(tag):
    fight = tag.fight(scene_of(tag, cy={})).play("cue", target="cy")
    assert (fight.up, fight.order) == ("cy", ("ann", "bo", "cy"))
    assert tag.fight(tag.scene_from_text(fight.scene.to_text())).up == "cy"
    for after in (fight.end_turn(), fight.play("shout")):
        assert (after.up, after.scene.conditions("cy"), after.end_turn().up) == ("bo", [], "cy")
        assert after.undo().up == "cy"


def test_a_simulation_gives_the_same_extra_turn(tag):
    tactics = {"ann": {"attack": [{"maneuver": "cue", "target": "bo"}]}, "bo": {"attack": ["shout"]}}
    result = tag.simulate(tag.scene({"combatants": {"ann": {}, "bo": {}}, "tactics": tactics}, "tag"), runs=2, rounds=3)
    assert result.used == {"ann": {"tag/cue": 3}, "bo": {"tag/shout": 6}}


@pytest.mark.parametrize(
    ("record", "code", "words"),
    [
        ("{interrupts: kik}", "unknown-id", "kick"),
        ("{interrupts: {maneuver: kick, by: actor}}", "missing-key", "`as`"),
        ("{interrupts: {maneuver: kick, by: me}}", "unknown-name", "`me`"),
        ("{interrupts: {maneuver: kick, as: x}}", "unknown-key", "by: actor"),
        ("{interrupts: {maneuver: kick, when: 1d6 > 3}}", "misplaced-dice", "before any die"),
        ("{extends: wod/dodge, interrupts: kick}", "bad-value", "`answers`"),
    ],
)
def test_a_mistake_in_it_is_one_error(house, record, code, words):
    with pytest.raises(maneuvers.InvalidRules) as error:
        house(f"game: wod\nmaneuvers: {{m: {record}}}")
    assert [(each.code, words in each.message) for each in error.value.problems] == [(code, True)]


def test_a_rulebook_may_have_its_own_key_of_that_name(house):
    catalog = house("""
        game: wod
        keys: {interrupts: {default: 0}}
        maneuvers: {m: {extends: action, interrupts: 2 + 1, effects: {change: actor.armor, set: interrupts}}}
    """)
    assert catalog["house/m"].resolve(catalog.scene("alley")).scene.evaluate("armor") == 3


DUEL = """\
game: sos
situation: {reach: M}
combatants:
  ann: {str: 4, agi: 4, adr: 4, per: 4, tou: 4, cp: 14, weapon: arming-sword}
  bo: {like: ann, initiative: false}
"""


def test_a_feint_keeps_the_aim_the_power_attack_and_the_parry_that_was_shown(catalog):
    """Half of 14 CP is 7 dice to parry. The thrust has 4 BS, and does STR 4 + 4 + 1 for Power Attack - TOU 4."""
    fight = catalog.fight(catalog.scene_from_text(DUEL))
    step = fight.begin("swing", defense="parry", choose={"x": 4, "power": 1, "aim": "head"}).answer("feint")
    rolls = []
    while isinstance(step, maneuvers.Request):
        rolls += [(step.name, step.count)] if step.kind == "dice" else []
        faces = {"attack": [9] * 4, "defense": [2] * 7, "location": [4]}
        step = step.answer(True if step.name == "answered" else faces.get(step.name))
    assert rolls == [("attack", 4), ("defense", 7), ("location", 1)]
    assert step.outcome.damage == {"bo": {"piercing": 5}}
    assert "It lands on the face" in str(step.outcome)


@pytest.mark.parametrize("answer", ["", "none\n"])
def test_at_the_prompt_the_dice_turn_an_offer_down(write, run, answer):
    result = run("play", write(DUEL, "duel.yaml"), typed=f"swing bo parry x=2 defense.x=1\n{answer}2 2\n3\n")
    assert "ann may now play Feint. [none or feint]" in result.output
    assert "[2 2] 0 successes" in result.output and "[3] 0 successes" in result.output


def test_at_the_prompt_an_offer_can_be_taken(write, run):
    result = run("play", write(DUEL, "duel.yaml"), typed="swing bo parry x=2\nfeint\n" + "\n" * 7)
    assert "Feint (sos/feint): ann against bo" in result.output and "Thrust (sos/thrust)" in result.output


HEROES = {"combatants": {"ann": {"str": 15, "dex": 14}, "bo": {"str": 15, "dex": 11}}}
BRAWLER = {"strength": 3, "dexterity": 3, "stamina": 2, "wits": 2, "brawl": 2}


@pytest.mark.parametrize(("first", "unhurt"), [(True, "bo"), (False, "ann")])
def test_whoever_the_first_of_two_attacks_stuns_makes_no_second_even_outside_a_fight(house, first, unhurt):
    catalog = house(f"game: hero\nmaneuvers: {{riposte: {{interrupts: {{maneuver: attack, first: {first}}}}}}}")
    scene, strike = catalog.scene(HEROES, "hero"), catalog["hero/strike"]
    # 15 STUN is more than CON 10, and 3 is not.
    stunning = strike.resolve(scene, defense="riposte", dice={"attack": [[3, 3, 3]] * 2, "damage": [[5, 5, 5]] * 2})
    light = strike.resolve(scene, defense="riposte", dice={"attack": [[3, 3, 3]] * 2, "damage": [[1, 1, 1]] * 2})
    assert (unhurt in stunning.damage, len(stunning.damage), len(light.damage)) == (False, 1, 2)


def test_the_odds_know_that_a_stun_stops_the_attack(house):
    catalog = house("game: hero\nmaneuvers: {riposte: {interrupts: attack}}")
    odds = catalog["hero/strike"].odds(catalog.scene(HEROES, "hero"), defense="riposte")
    # Bo hits on 10 or less and stuns on 11 or more, each half the time. Ann hits on 12 or less.
    assert odds.success == Fraction(3, 4) * Fraction(160, 216)


def test_an_attack_that_is_stopped_still_takes_its_action(house):
    catalog = house("game: wod\nmaneuvers: {catch: {extends: wod/grapple, interrupts: wod/attack}}")
    sheets = dict.fromkeys(("ann", "bo", "cy"), BRAWLER)
    fight = catalog.fight(catalog.scene({"combatants": sheets, "progress": {"order": list(sheets)}}, "wod"))
    after = fight.play("kick", target="bo", defense="catch", dice={"attack": [9] * 5})
    assert (after.outcome.success, after.outcome.damage, after.up) == (False, {}, "cy")

    catalog = house("game: mekton\nmaneuvers: {snare: {extends: mekton/entangle, interrupts: mekton/attack}}")
    mek = {"reflexes": 6, "structure": 9, "weapon": "net"}
    scene = catalog.scene({"combatants": {"red": mek, "blue": mek}, "progress": {"order": ["red", "blue"]}}, "mekton")
    after = catalog.fight(scene).play("punch", defense="snare", dice={"attack": [9], "defense": [2]})
    assert (after.outcome.success, after.scene.evaluate("actions", actor="red")) == (False, 1)


def test_each_enemy_in_turn_may_interrupt_what_is_aimed_at_nobody(house):
    catalog = house("game: wod\nmaneuvers: {trip-up: {damage: none, interrupts: wod/stand-up}}")
    sheets = {"ann": BRAWLER | {"conditions": ["prone"]}, "bo": BRAWLER, "cy": BRAWLER}
    fight = catalog.fight(catalog.scene({"combatants": sheets, "progress": {"order": list(sheets)}}, "wod"))
    first = fight.begin("stand-up")
    second = first.answer()
    assert [(each.by, each.options) for each in (first, second)] == [
        (who, ("none", "house/trip-up")) for who in ("bo", "cy")
    ]
    assert (second.answer("trip-up").by, second.answer().scene.conditions("ann")) == ("cy", [])
