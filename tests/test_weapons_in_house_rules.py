"""What a house rule gets from the format: either hand, conditions on a weapon, `while`, `swap` and `volley`."""

from fractions import Fraction

import pytest

import maneuvers

FIGHTER = {"strength": 1, "dexterity": 1, "stamina": 1, "wits": 1}
HIT = {"attack": [9], "damage": [2, 2, 2], "soak": [2]}


def scene_with(rules, ann=None, bo=None, **others):
    combatants = {"ann": FIGHTER | (ann or {}), "bo": FIGHTER | (bo or {})} | others
    return rules.scene({"game": "wod", "combatants": combatants})


def weapons_of(scene, who):
    sheet = scene.to_dict()["combatants"][who]
    return [sheet.get(hand, {}).get("name") for hand in ("weapon", "off_hand")]


def test_a_house_rule_that_reads_a_weapon_has_either_hand_and_changes_the_one_it_used(house):
    rules = house("""
        game: wod
        maneuvers:
          hurl: {extends: slash, requires: weapon.short, effects: {change: actor.weapon, set: none}}
          sunder: {damage: none, effects: {change: target.weapon.damage, subtract: 1}}
    """)
    scene = scene_with(rules, {"weapon": "sword", "off_hand": "knife"}, {"off_hand": "club"})
    outcome = rules["hurl"].resolve(scene, dice={"attack": [9], "damage": [2, 2]})
    assert weapons_of(outcome.scene, "ann") == ["sword", None]
    assert "Choices: hand = off hand" in str(outcome)
    assert rules["hurl"].options(scene, "hand") == ["off_hand"]
    assert rules["sunder"].resolve(scene, dice=HIT).scene.evaluate("target.off_hand.damage") == 0
    assert rules["sunder"].refusals(scene, choose={"target_hand": "weapon"}) == ["bo has no weapon."]


def test_a_refusal_says_what_is_wrong_with_each_hand_unless_one_was_named(catalog):
    scene = scene_with(catalog, {"weapon": "sword", "off_hand": {"like": "pistol", "ready": False}})
    shoot = catalog["wod/shoot"]
    wrong_kind, holstered = "It needs a firearm or a missile weapon.", "ann must ready the weapon first."
    assert shoot.refusals(scene) == [wrong_kind, f"With the off hand: {holstered}"]
    assert shoot.refusals(scene, choose={"hand": "off_hand"}) == [holstered]
    assert shoot.refusals(scene.with_values({"ann.off_hand": "knife"})) == [wrong_kind]
    assert shoot.refusals(scene.with_values({"ann.weapon": "none"})) == [holstered]
    assert "has no choice `hand`" in catalog["wod/kick"].refusals(scene, choose={"hand": "off_hand"})[0]


def test_the_defense_does_not_sway_which_weapon_attacks(catalog):
    scene = scene_with(catalog, {"weapon": "pistol", "off_hand": "throwing-knife"}, {"weapon": "sword"})
    assert "With the" not in " ".join(catalog["wod/shoot"].refusals(scene, defense="wod/parry"))


def test_the_odds_and_the_options_are_those_of_the_hand_that_is_picked(catalog):
    scene = scene_with(catalog, {"weapon": "pistol", "off_hand": "knife"})
    assert catalog["wod/slash"].odds(scene).success == Fraction(7, 10)
    sheet = {"str": 10, "ocv": 5, "dcv": 5, "weapon": "sword", "off_hand": "submachine-gun"}
    hero = catalog.scene({"game": "hero", "combatants": {"ann": sheet}})
    assert catalog["suppression-fire"].options(hero, "hexes") == [1, 2, 3, 4, 5]


def test_a_house_rule_that_names_the_off_hand_itself_keeps_weapon_for_the_main_one(house):
    rules = house("""
        game: wod
        modifiers:
          two weapons: {key: pool, add: 1, when: has(off_hand)}
        maneuvers:
          twin-cut: {extends: slash, damage: inherited + off_hand.damage}
    """)
    scene = scene_with(rules, {"weapon": "pistol", "off_hand": "knife"})
    assert "hand" not in rules["twin-cut"].choices
    assert rules["twin-cut"].refusals(scene) == ["It needs a melee weapon."]
    assert rules["wod/slash"].refusals(scene) == []


def test_other_weapon_is_the_one_that_is_not_in_use(house):
    rules = house("""
        game: wod
        maneuvers:
          one-two:
            extends: wod/action
            steps:
              - report: "{weapon} before {other_weapon}"
              - {switch: weapon, to: other_weapon}
              - report: "{weapon}"
    """)
    scene = scene_with(rules, {"weapon": "sword", "off_hand": "knife"})
    assert rules["one-two"].resolve(scene).changes == ["sword before knife", "knife"]
    assert rules["one-two"].resolve(scene, choose={"hand": "off_hand"}).changes == ["knife before sword", "sword"]


def test_a_follow_up_keeps_the_hand_unless_it_is_given_another(house):
    rules = house("""
        game: wod
        maneuvers:
          show: {extends: wod/action, effects: {report: "{weapon}"}}
          again:
            extends: wod/action
            choices: {hand: {prefer: allowed(show)}}
            effects: [{perform: show}, {perform: show, choose: {hand: weapon}}]
    """)
    scene = scene_with(rules, {"weapon": "sword", "off_hand": "knife"})
    outcome = rules["again"].resolve(scene, choose={"hand": "off_hand"})
    assert outcome.changes == ["knife", "sword"]


@pytest.mark.parametrize("declared", ["traits: {NAME: 2}", "choices: {NAME: 2}", "keys: {NAME: {default: 2}}"])
@pytest.mark.parametrize(
    "name", ["hand", "target_hand", "other_weapon", "incapacitated", "garrote_looped", "rolled_as", "fortitude"]
)
def test_a_name_that_a_rulebook_declares_wins_over_a_built_in_one(house, declared, name):
    rules = house(f"game: wod\n{declared}\nmaneuvers: {{jab: {{extends: slash, pool: NAME}}}}".replace("NAME", name))
    outcome = rules["jab"].resolve(scene_with(rules, {"weapon": "knife"}), dice={"attack": [2, 2]})
    assert [(roll.name, roll.count) for roll in outcome.rolls] == [("attack", 2)]


def test_rules_that_write_maneuver_before_their_key_leave_the_bare_name_to_the_trait(house):
    rules = house("""
        game: wod
        keys: {stamina: {default: 2}}
        maneuvers: {jab: {pool: maneuver.stamina + stamina}}
    """)
    assert rules["jab"].resolve(scene_with(rules), dice={"attack": [2, 2, 2]}).rolls[0].count == 2 + 1


def test_a_result_leaves_its_name_to_the_trait_until_the_dice_are_rolled(house):
    rules = house("game: wod\nresults: {stamina: 5}\nmaneuvers: {jab: {pool: stamina, effects: {report: '{stamina}'}}}")
    outcome = rules["jab"].resolve(scene_with(rules), dice=HIT | {"damage": [2]})
    assert (outcome.rolls[0].count, outcome.changes) == (1, ["5"])


def test_a_procedure_that_lacks_an_input_with_no_default_is_not_used(house):
    rules = house("game: hero\nprocedures: {harm: {steps: {report: Mine.}}}")
    assert "does not take `dice` as" in rules.warnings[0].message


def test_a_key_of_define_that_does_nothing_is_only_a_warning(house):
    rules = house("game: tag\ndefine: {ordinary: touch, added_later: [touch]}\nmaneuvers: {touch: {}}")
    assert [each.message for each in rules.warnings] == ["`added_later` does nothing; remove it"]
    assert rules["touch"].game == "tag"


def test_a_records_own_choice_called_hand_is_not_the_choice_of_weapon(house):
    rules = house("""
        game: wod
        maneuvers:
          jab: {extends: slash, choices: {hand: [left, right]}, difficulty: 9 if hand == left else 3}
    """)
    scene = scene_with(rules, {"weapon": "knife"})
    assert rules["jab"].odds(scene, choose={"hand": "right"}).success == Fraction(8, 10)


BLESSED = """
    game: wod
    conditions:
      blessed:
        on_weapon: true
        until: new_round
        modifiers: [{trait: weapon.damage, add: 3}, {key: pool, add: 1, when: armed}]
    maneuvers:
      bless: {extends: wod/action, effects: {give: blessed, to: actor}}
      juggle: {extends: wod/action, effects: {swap: [weapon, other_weapon]}}
      trade: {extends: wod/action, effects: {swap: [weapon, target.weapon]}}
      fumble: {extends: wod/action, effects: {change: actor.weapon, set: none}}
"""


@pytest.fixture
def blessed_knife(house):
    rules = house(BLESSED)
    scene = scene_with(rules, {"weapon": "sword", "off_hand": "knife"}, {"weapon": "club"})
    return rules, rules["bless"].resolve(scene, choose={"hand": "off_hand"})


def test_a_condition_on_a_weapon_counts_only_for_that_weapon(blessed_knife):
    rules, outcome = blessed_knife
    assert "ann is now blessed (off-hand weapon)" in outcome.changes
    scene = outcome.scene
    assert (scene.evaluate("weapon.damage"), scene.evaluate("off_hand.damage")) == (2, 4)
    with_sword = rules["wod/slash"].resolve(scene, dice={"attack": [2]})
    with_knife = rules["wod/slash"].resolve(scene, choose={"hand": "off_hand"}, dice={"attack": [9, 2]})
    assert [roll.count for roll in with_sword.rolls + with_knife.rolls[:2]] == [1, 2, 5]
    assert "weapon's damage 4 [1 + 3 (blessed)]" in str(with_knife)


def test_it_is_saved_with_its_weapon_and_can_be_on_both(blessed_knife):
    rules, outcome = blessed_knife
    assert outcome.scene.to_dict()["combatants"]["ann"]["conditions"] == [{"name": "blessed", "weapon": "off_hand"}]
    both = rules.scene_from_text(outcome.scene.to_text()).with_condition("ann", "blessed")
    assert [each.details for each in both.conditions("ann")] == [{"weapon": "off_hand"}, {}]
    assert both.without_condition("ann", "blessed").conditions("ann") == []
    with pytest.raises(maneuvers.InvalidRules, match="`weapon`, `off_hand` or `sidearm`"):
        both.with_condition("ann", "blessed", details={"weapon": "knife"})


def test_it_goes_where_its_weapon_goes_and_ends_with_it(blessed_knife):
    rules, outcome = blessed_knife
    juggled = rules["juggle"].resolve(outcome.scene).scene
    assert (weapons_of(juggled, "ann"), juggled.evaluate("weapon.damage")) == (["knife", "sword"], 4)
    traded = rules["trade"].resolve(juggled).scene
    assert (traded.evaluate("blessed"), traded.evaluate("target.weapon.damage")) == (False, 4)
    assert rules["fumble"].resolve(outcome.scene).scene.evaluate("blessed")
    assert not rules["fumble"].resolve(juggled).scene.evaluate("blessed")


def test_a_lent_condition_is_on_the_weapon_that_is_named(house):
    rules = house(BLESSED)
    scene = scene_with(rules, {"weapon": "sword", "off_hand": "knife"})
    outcome = rules["wod/slash"].resolve(scene, choose={"hand": "off_hand"}, using=["blessed"], dice={"attack": [2, 2]})
    assert outcome.scene.conditions("ann") == []


def test_the_odds_see_a_hold_end_as_its_holder_goes_down(catalog):
    scene = scene_with(catalog, {"weapon": {"like": "knife", "damage": 0}}, {"wounds": 6}, cy={"conditions": []})
    scene = scene.with_condition("cy", "grappled", giver="bo")
    # One die hits on 4 or more, and one die then wounds on 6 or more.
    assert catalog["wod/slash"].odds(scene).conditions["cy"]["grappled"] == 1 - Fraction(7, 10) * Fraction(5, 10)


def test_a_condition_that_had_lapsed_before_the_play_is_told_under_its_title(catalog):
    scene = scene_with(catalog, {"wounds": 7}, {"conditions": ["grappled"]})
    lines = str(catalog["wod/end-round"].resolve(scene)).splitlines()
    assert lines[:3] == [
        "End Round (wod/end-round)",
        "  ann is no longer grappling bo",
        "  bo is no longer grappled by ann",
    ]


def test_while_follows_other_conditions_and_weapons(house):
    rules = house("""
        game: wod
        conditions:
          braced: {while: not prone and weapon.damage > 0}
        maneuvers:
          brace: {extends: wod/action, effects: {give: braced, to: actor}}
          knock-away: {extends: wod/action, effects: {change: target.weapon, set: none}}
    """)
    assert rules.warnings == []
    scene = rules["brace"].resolve(scene_with(rules, bo={"weapon": "club"}), actor="bo").scene
    assert scene.evaluate("target.braced")
    floored = rules["wod/body-slam"].resolve(scene, dice=HIT | {"damage": [2]}).scene
    assert [each.name for each in floored.conditions("bo")] == ["prone"]
    assert rules["knock-away"].resolve(scene).scene.conditions("bo") == []


def test_a_volley_goes_to_each_target_in_turn_and_then_back_to_the_first(house):
    rules = house("""
        game: wod
        maneuvers:
          spray:
            extends: wod/action
            steps:
              - volley: 3
                at: targets
                steps:
                  - {roll: attack, dice: 1, as: hits}
                  - let: {success: hits > 0}
                  - {give: prone, when: success}
              - report: back to {target}
    """)
    scene = scene_with(rules, cy={})
    outcome = rules["spray"].resolve(scene, target=["bo", "cy"], dice={"attack": [[2], [9], [2]]})
    assert (outcome.success, outcome.changes) == (True, ["cy is now prone", "back to bo"])
    odds = rules["spray"].odds(scene, target=["bo", "cy"])
    assert (odds.success, odds.conditions["bo"]["prone"]) == (Fraction(7, 8), Fraction(3, 4))


def test_the_target_is_asked_which_of_two_weapons_makes_a_quick_parry(catalog):
    sheet = {"str": 3, "tou": 9, "cp": 12, "weapon": "dagger"}
    choose = {"x": 1, "rapid": 1, "quick_x": 1, "quick_with": "parry"}

    def after_the_hit(bo):
        scene = catalog.scene({"game": "sos", "combatants": {"ann": sheet, "bo": bo}})
        return catalog["sos/thrust"].begin(scene, choose=choose).answer([9]).answer([1])

    assert after_the_hit(sheet).kind == "dice"
    asked = after_the_hit(sheet | {"off_hand": "saber"})
    assert (asked.by, asked.name, list(asked.options)) == ("bo", "quick_hand", ["weapon", "off_hand"])
    assert asked.answer().answer([2]).prompt == "bo rolls defense: 1 die at TN 10"
    assert asked.answer("off_hand").answer([2]).prompt == "bo rolls defense: 1 die at TN 8"
