"""Inheritance, replacements, bans, settings and shadowing."""

import pytest

import maneuvers

PAIR = {"game": "wod", "combatants": {"ann": {"strength": 2, "dexterity": 2}, "bo": {"strength": 1, "stamina": 1}}}
HIT, MISS = {"attack": [10, 10]}, {"attack": [2, 2]}


def play(catalog, id, dice=HIT, **arguments):
    return catalog[id].resolve(catalog.scene(PAIR), dice=dice, **arguments)


def difficulty(catalog, id):
    return play(catalog, id, MISS).to_dict()["rolls"][0]["inputs"]["difficulty"]


def conditions(outcome, who):
    return [each["name"] for each in outcome.scene.to_dict()["combatants"][who]["conditions"]]


def test_a_child_changes_some_keys_and_keeps_no_name_or_summary(house):
    catalog = house("game: wod\nmaneuvers: {high-kick: {extends: kick, difficulty: inherited + 2}}")
    assert (difficulty(catalog, "house/high-kick"), difficulty(catalog, "wod/kick")) == (9, 7)
    assert (catalog["high-kick"].name, catalog["high-kick"].summary) == ("High Kick", "")


def test_inherited_keeps_its_brackets(house):
    catalog = house("game: wod\nmaneuvers: {a: {difficulty: 1 + 2}, b: {extends: a, difficulty: inherited * 3}}")
    assert difficulty(catalog, "house/b") == 9


def test_a_list_replaces_the_parents_unless_it_says_inherited(house):
    catalog = house("""
        game: wod
        maneuvers:
          none-left: {extends: body-slam, effects: []}
          both: {extends: body-slam, effects: [inherited, {give: prone, to: actor}]}
    """)
    assert conditions(play(catalog, "none-left"), "bo") == []
    assert [conditions(play(catalog, "both"), who) for who in ("ann", "bo")] == [["prone"], ["prone"]]


@pytest.mark.parametrize(
    ("when", "on_hit", "on_miss"),
    [
        ("", True, False),
        ("when: Strength > 1", True, False),
        ("when: not success", False, True),
        ("when: margin >= 3", False, False),
        ("when: margin < 3", True, True),
        ("when: successes < 3", True, False),
        ("when: not botch", True, True),
        ("when: true", True, True),
        ("always: true, when: Strength > 1", True, True),
    ],
)
def test_an_effect_needs_success_unless_it_says_otherwise(house, when, on_hit, on_miss):
    catalog = house(f"game: wod\nmaneuvers: {{m: {{damage: none, effects: {{ruling: Yes., {when}}}}}}}")
    assert [bool(play(catalog, "m", dice).rulings) for dice in (HIT, MISS)] == [on_hit, on_miss]


def test_a_replacement_reaches_children_loaded_before_it_and_built_in_ones(house):
    first = house("game: wod\nmaneuvers: {child: {extends: wod/grapple}}", "first.yaml")
    both = first.with_text(
        "game: wod\nmaneuvers: {grapple: {replaces: grapple, difficulty: inherited - 2, effects: {ruling: New.}}}"
    )
    assert [difficulty(both, id) for id in ("wod/grapple", "house/grapple", "grapple", "first/child")] == [4] * 4
    scene = both.scene(PAIR).with_combatant("ann", {"strength": 2, "dexterity": 2, "weapon": "wire-garrote"})
    assert both["wod/garrote"].resolve(scene, dice=HIT).rulings == ["New."]
    assert difficulty(first, "first/child") == difficulty(maneuvers.load(), "wod/grapple") == 6


def test_replacements_stack_in_the_order_of_the_files(write):
    write("game: wod\nmaneuvers: {b: {replaces: wod/punch, difficulty: inherited * 2}}", "rules/b.yaml")
    write("game: wod\nmaneuvers: {a: {replaces: wod/punch, difficulty: inherited - 2}}", "rules/a.yaml")
    by_name, as_given = maneuvers.load("rules"), maneuvers.load("rules/b.yaml", "rules/a.yaml")
    assert (difficulty(by_name, "wod/punch"), difficulty(as_given, "wod/punch")) == (8, 10)
    assert by_name.warnings == []
    write("game: wod\nmaneuvers: {c: {replaces: wod/punch, difficulty: 5}}", "rules/c.yaml")
    assert [each.code for each in maneuvers.load("rules").warnings] == ["replaced-twice"]


def test_inside_a_replacement_the_old_id_is_the_version_before(house):
    catalog = house("game: wod\nmaneuvers: {twice: {replaces: punch, damage: none, effects: {perform: wod/punch}}}")
    outcome = play(catalog, "wod/punch", {"attack": [[7, 2], [7, 2]], "damage": [6, 6], "soak": [2]})
    assert outcome.damage == {"bo": {"bashing": 2}}


def test_a_replaced_defense_answers_under_its_old_id(house):
    catalog = house("game: wod\nmaneuvers: {easy: {replaces: wod/dodge, pool: 1, difficulty: 3}}")
    assert not play(catalog, "punch", {"attack": [7, 2], "defense": [3]}, defense="wod/dodge").success


def test_a_ban_refuses_that_maneuver_alone(house):
    catalog = house("game: wod\nbans: [kick]\nmaneuvers: {child: {extends: kick}}")
    with pytest.raises(maneuvers.Refused, match="banned"):
        play(catalog, "wod/kick")
    assert play(catalog, "child").success


def test_a_setting_changes_only_its_own_catalog(house, catalog):
    plain = house("game: wod\nsettings: {extra_successes_add_damage: no}")
    assert [len(play(each, "wod/punch").to_dict()["rolls"][1]["dice"]) for each in (plain, catalog)] == [2, 3]


def test_a_new_trait_weapon_and_condition_play_together(house):
    catalog = house("""
        game: wod
        traits: {rage: 1}
        weapons: {whip: {kind: melee, difficulty: 8, damage: 0, damage_type: lethal}}
        conditions:
          dazed: {until: new_round, lasts: 2, modifiers: {key: difficulty, add: rage}}
        maneuvers:
          lash: {extends: slash, damage: none, effects: [{give: dazed}, {change: target.rage, add: 2}]}
    """)
    scene = catalog.scene(PAIR).with_combatant("ann", {"dexterity": 2, "weapon": "whip"})
    scene = catalog["lash"].resolve(scene.with_combatant("bo", {"dexterity": 1}), dice=HIT).scene
    seen = []
    for _ in range(3):
        seen.append(
            catalog["punch"]
            .resolve(scene, actor="bo", dice={"attack": [2]})
            .to_dict()["rolls"][0]["inputs"]["difficulty"]
        )
        scene = catalog.scene(catalog["end-round"].resolve(scene).scene.to_dict())
    assert seen == [9, 9, 6]


@pytest.mark.parametrize("giver", ["yes", "no"])
def test_a_conditions_own_steps_happen_to_its_bearer(house, giver):
    catalog = house(f"""
        game: wod
        conditions:
          bleeding: {{giver: {giver}, until: new_round, lasts: 2, each: {{new_round: {{deal: 1, type: lethal}}}}}}
        maneuvers:
          gash: {{effects: {{give: bleeding, when: wounds_dealt > 0}}}}
    """)
    assert conditions(play(catalog, "gash", HIT | {"damage": [6, 2, 2], "soak": [6]}), "bo") == []
    outcome, seen = play(catalog, "gash", HIT | {"damage": [6, 2, 2], "soak": [2]}), []
    for _ in range(3):
        outcome = catalog["end-round"].resolve(outcome.scene)
        seen.append(outcome.damage)
    assert seen == [{"bo": {"lethal": 1}}] * 2 + [{}]


def test_a_name_of_another_type_shadows_the_built_in_without_breaking_it(house):
    catalog = house("""
        game: wod
        traits: {cover: 3, grabbed: 1, style: 2}
        maneuvers: {m: {difficulty: cover + grabbed + style}}
    """)
    assert difficulty(catalog, "m") == 6
    dodge = catalog["wod-defense/dodge"]
    scene = catalog["wod/shoot"].sample_scene()
    after = catalog["wod/shoot"].resolve(scene, defense=dodge).scene
    assert after.to_dict()["combatants"]["bo"]["built_in_cover"] == "some"
    assert catalog.scene(after.to_dict()) == after


def test_a_condition_declared_again_is_the_one_that_built_ins_give(house):
    catalog = house("game: wod\nconditions: {prone: {modifiers: {key: difficulty, subtract: 2, against: true}}}")
    floored = play(catalog, "body-slam").scene
    assert catalog["kick"].resolve(floored, dice={"attack": [5, 2]}).success


def test_a_homebrew_game_shadows_a_built_in_one(house):
    catalog = house("game: hero\ndefine: {ordinary: base}\nmaneuvers: {base: {template: true, steps: []}, strike: {}}")
    assert [id for id in catalog if catalog[id].game == "hero"] == ["house/strike"]


def test_dice_in_a_formula_are_rolled_once_and_only_if_reached(house):
    catalog = house("""
        game: wod
        maneuvers:
          wild:
            difficulty: 2 + 1d6 if Strength > 1 else 1d4
            damage: none
            effects: {ruling: Lucky., when: difficulty == 7 and 1d10 > 5}
    """)
    outcome = play(catalog, "wild", {"difficulty": [5], "attack": [7, 6], "dice": [6]})
    assert [(roll["name"], roll["result"]) for roll in outcome.to_dict()["rolls"]] == [
        ("difficulty", 5),
        ("attack", 1),
        ("dice", 6),
    ]
    assert outcome.rulings == ["Lucky."]


def test_a_division_by_zero_in_play_names_its_line(house):
    catalog = house("game: wod\nmaneuvers:\n  m:\n    damage: floor(4 / Brawl)\n")
    with pytest.raises(maneuvers.InvalidRules) as caught:
        play(catalog, "m")
    assert [(each.line, each.code) for each in caught.value.problems] == [(4, "no-value")]


def test_braces_that_hold_no_formula_stay_text(house):
    catalog = house("game: wod\nmaneuvers: {m: {effects: {ruling: '{{7*7}} {0} ${x} {target} \x7b margin \x7d'}}}")
    assert play(catalog, "m").rulings == ["{{7*7}} {0} ${x} bo { margin }"]


def test_a_replacement_is_offered_once(house, run, write):
    rules = "game: wod\nmaneuvers: {slip: {replaces: wod/dodge}}"
    catalog = house(rules)
    scene = catalog.scene("alley")
    offered = ["wod/block", "wod-defense/block", "wod-defense/dodge", "house/slip"]
    assert sorted(catalog["wod/kick"].defenses(scene)) == sorted(offered)
    assert sorted(catalog.fight(scene).defenses("kick")) == sorted([*offered, "wod-defense/desperate-defense"])
    menu = run("list", "--scene", "alley", "--rules", write(rules)).stdout
    assert "  house/slip " in menu and "  wod/dodge " not in menu
