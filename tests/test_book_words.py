"""The book's own words are read where they can mean one thing, and sound rules raise no doubt."""

from fractions import Fraction

import pytest

PASTED = """
    game: wod
    maneuvers:
      Dragon's Tail:
        Dice Pool: Dexterity + Brawl (or Martial Arts)
        Difficulty: Normal
        Damage: Strength
        Description: A spinning sweep of the leg.
      Hit & Run:
        Roll: Dexterity + Melee
        Difficulty: By weapon
        Damage: By Weapon
      Tail, Twice (Advanced):
        extends: Dragon’s Tail
        effects: {perform: Dragon's Tail}
"""


def duel(catalog, **ann):
    return catalog.scene({"combatants": {"ann": {"strength": 1, "dexterity": 1, **ann}, "bo": {"stamina": 0}}}, "wod")


def test_a_pasted_list_loads_with_its_names(house):
    catalog = house(PASTED)
    tail = catalog["Dragon's Tail"]
    assert catalog.warnings == []
    assert (tail.id, tail.name, tail.summary) == ("house/dragons-tail", "Dragon's Tail", "A spinning sweep of the leg.")
    assert [catalog[id].name for id in ("hit-run", "tail-twice-advanced")] == ["Hit & Run", "Tail, Twice (Advanced)"]


@pytest.mark.parametrize(
    ("skills", "dice"), [({"brawl": 2}, 3), ({"brawl": 2, "hard_martial_arts": 4}, 5), ({"soft_martial_arts": 3}, 4)]
)
def test_or_in_brackets_is_whichever_is_higher(house, skills, dice):
    catalog = house(PASTED)
    assert catalog["dragons-tail"].begin(duel(catalog, **skills)).prompt.endswith(f" {dice} dice at difficulty 6")


def test_by_weapon_brings_all_that_the_weapon_says(house):
    catalog = house(PASTED)
    move, scene = catalog["hit-run"], duel(catalog, weapon="knife")
    # A knife is at difficulty 4, and does Strength + 1 lethal.
    assert move.resolve(scene, dice={"attack": [4], "damage": [6, 6]}).damage == {"bo": {"lethal": 2}}
    assert "wod/block" not in move.defenses(scene)
    assert move.refusals(duel(catalog))


def test_a_declared_name_wins_over_an_alias(house):
    catalog = house(
        """
        game: wod
        keys: {dice: 0}
        traits: {normal: 9, martial_arts: 2}
        maneuvers: {move: {dice: 3, pool: dice + Martial Arts, difficulty: Normal}}
        """
    )
    assert catalog["move"].begin(duel(catalog)).prompt == "ann rolls attack: 5 dice at difficulty 9"


@pytest.mark.parametrize(
    ("rows", "answers"),
    [
        ("{6-: 1, 7–9: 2, 10+: 3}", {-4: 1, 6: 1, 7: 2, 99: 3}),
        ("{3 or less: 1, 4 to 5: 2, 6 or more: 3}", {0: 1, 5: 2, 6: 3}),
        ("{01-50: 1, 51-00: 2}", {1: 1, 51: 2, 100: 2}),
        ("{01-99: 1, 00: 2}", {99: 1, 100: 2}),
        ("{1-8: 1, 9-0: 2}", {9: 2, 10: 2}),
        ("{00-49: 1, 50-99: 2}", {0: 1, 99: 2}),
    ],
)
def test_a_tables_rows_are_read_as_books_print_them(house, rows, answers):
    catalog = house(f"game: wod\ntables: {{spot: {{takes: number, gives: number, rows: {rows}}}}}")
    assert catalog.warnings == []
    assert {number: duel(catalog).evaluate(f"spot({number})") for number in answers} == answers


def test_0_is_a_d10s_10(catalog):
    kick, scene = catalog["wod/kick"], duel(catalog, brawl=1)
    assert kick.resolve(scene, dice={"attack": "0 2"}).rolls[0].dice == (10, 2)
    assert kick.begin(scene).answer([0, 0]).events[1].result == 2
    assert kick.odds(duel(catalog)).success == Fraction(4, 10)


SOUND = [
    "effects: {give: prone, when: margin >= 1}",
    "effects: {give: prone, to: actor, when: margin <= -2}",
    "effects: {give: prone, to: actor, when: margin <= 0}",
    "effects: {give: prone, to: actor, when: botch}",
    "effects: {give: prone, when: margin > target.strength}",
    "effects: {give: prone, when: margin - 1 > 2}",
    "effects: {give: prone, when: success and margin < 3}",
    "effects: {give: prone, when: margin < 3, always: true}",
    "effects: [{let: {a: 1}, when: margin > 3}, {deal: a, type: lethal, when: margin > 4}]",
    "effects: [{let: {a: 0}}, {let: {a: 1}, when: margin > 3}, {deal: a, type: lethal}]",
    "effects: [{let: {a: 1}, when: prone}, {let: {a: 2}, when: not prone}, {deal: a, type: lethal}]",
    "effects: [{let: {a: 1}, when: prone}, {deal: a if has(a) else 0, type: lethal}]",
    "effects: [{roll: damage, dice: 2, as: a}, {deal: a, type: lethal, when: margin > 1}]",
    "effects: {deal: defense.pool, type: lethal, when: has(defense)}",
    "effects: {perform: move}",
    "{requires: willpower > 0, effects: [{change: actor.willpower, subtract: 1, always: true}, "
    "{perform: move, always: true}]}",
    "{damage: none, damage_type: none}",
    "summary: A kick. # Ours since last spring",
    "difficulty: 7 #hard",
    "summary: 'Roll on table #3'",
]


@pytest.mark.parametrize("record", SOUND)
def test_a_sound_rule_raises_no_doubt(house, record):
    assert house(f"game: wod\nmaneuvers:\n  move:\n    {record}\n").warnings == []


def test_two_replacements_that_both_inherit_both_run(house):
    catalog = house(
        """
        game: sos
        maneuvers:
          one: {replaces: sos/attack, template: true, steps: [inherited, {say: First rule.}]}
          two: {replaces: sos/attack, template: true, steps: [inherited, {say: Second rule.}]}
        """
    )
    told = str(catalog["swing"].resolve(catalog["swing"].sample_scene()))
    assert (catalog.warnings, "First rule." in told, "Second rule." in told) == ([], True, True)
