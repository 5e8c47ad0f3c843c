"""A table's `after` rules follow each attack roll exactly once, in any maneuver of any game."""

import random
from fractions import Fraction
from pathlib import Path

import pytest

import maneuvers
from maneuvers.events import Damage, Report

GAMES = ("wod", "mekton", "sos", "hero")
TELLING = "after: {hit: {report: 'hit {target}'}, miss: {report: 'miss {target}'}}\n"
D20 = Path(__file__).parents[1] / "docs/examples/d20.yaml"
BRAWLERS = {"combatants": {"ann": {"strength": 1, "dexterity": 2}, "bo": {"stamina": 1}}}


def told(outcome):
    reports = [event.text.lower().rstrip(".") for event in outcome.events if isinstance(event, Report)]
    return [text for text in reports if text.startswith(("hit ", "miss "))]


def attack_rolls(outcome):
    # A Hand Blind only prepares the thrust that follows, and no defense answers it.
    return sum(roll.name == "attack" for roll in outcome.rolls) - (outcome.maneuver == "sos/dacian-rush")


@pytest.mark.parametrize("game", GAMES)
def test_it_follows_each_attack_roll_of_every_built_in_maneuver(house, game):
    catalog, seen = house(f"game: {game}\n{TELLING}"), set()
    for maneuver in catalog.values():
        if maneuver.game != game or maneuver.is_defense:
            continue
        scene = maneuver.sample_scene()
        for seed in range(12):
            outcome = maneuver.resolve(scene, rng=random.Random(seed))
            assert len(told(outcome)) == attack_rolls(outcome), f"{maneuver.id}\n{outcome}"
            seen |= {text.split()[0] for text in told(outcome)}
    assert seen == {"hit", "miss"}


def test_it_comes_after_the_damage_and_can_read_it(house):
    catalog = house("game: wod\ntraits: {pain: 0}\nafter: {hit: {change: target.pain, add: 2 * wounds_dealt}}")
    dice = {"attack": [7, 2], "damage": [8], "soak": [2]}
    outcome = catalog["wod/punch"].resolve(catalog.scene(BRAWLERS, game="wod"), dice=dice)
    assert outcome.scene.evaluate("target.pain") == 2


def test_a_miss_needs_no_always(house):
    catalog = house("game: wod\nafter: {miss: {give: prone, to: actor, when: botch}}")
    scene, punch = catalog.scene(BRAWLERS, game="wod"), catalog["wod/punch"]
    assert punch.resolve(scene, dice={"attack": [1, 2]}).scene.evaluate("prone")
    assert not punch.resolve(scene, dice={"attack": [3, 2]}).scene.evaluate("prone")
    # Two dice, neither 6 or more, and at least one a 1.
    assert punch.odds(scene).conditions["ann"]["prone"] == Fraction(5 * 5 - 4 * 4, 100)


def test_each_attack_of_a_volley_has_its_own_target_and_result(house):
    catalog = house(f"game: hero\n{TELLING}")
    sheet = {"str": 5, "ocv": 6, "dcv": 3}
    scene = catalog.scene({"combatants": {"ann": sheet, "bo": sheet, "cy": sheet}}, game="hero")
    dice = {"attack": [[1, 1, 1], [1, 1, 1], [6, 6, 6]]}
    outcome = catalog["hero/sweep"].resolve(scene, target=["bo", "cy"], choose={"attacks": 3}, dice=dice)
    assert told(outcome) == ["hit bo", "hit cy", "miss bo"]


def test_a_follow_up_is_an_attack_of_its_own(house):
    catalog = house(f"game: sos\n{TELLING}")
    duel = catalog["sos/dacian-rush"].sample_scene().with_values({"actor.cp": 8, "situation.reach": "H"})
    outcome = catalog["sos/thrust"].resolve(duel, choose={"x": 2, "rapid": 2}, dice={"attack": [[9, 2], [2, 2]]})
    assert [text.split()[0] for text in told(outcome)] == ["hit", "miss"]


def test_it_waits_for_damage_that_an_effect_does(house):
    garrote = house(f"game: wod\n{TELLING}")["wod/garrote"]
    outcomes = (garrote.resolve(garrote.sample_scene(), rng=random.Random(seed)) for seed in range(40))
    events = next(outcome.events for outcome in outcomes if outcome.damage)
    last_damage = max(number for number, event in enumerate(events) if isinstance(event, Damage))
    (hit,) = (number for number, each in enumerate(events) if isinstance(each, Report) and "hit" in each.text.lower())
    assert last_damage < hit


def test_a_hit_is_a_hit_whoever_wins_the_contest_that_follows(house):
    grab = house(f"game: mekton\n{TELLING}")["mekton/grab"]
    dice = {"attack": [9], "defense": [2], "contest": [2], "resist": [9]}
    scene = grab.sample_scene().with_values({"actor.body": 6, "target.body": 6})
    outcome = grab.resolve(scene, dice=dice)
    assert (outcome.success, [text.split()[0] for text in told(outcome)]) == (False, ["hit"])


def test_a_snap_shot_that_is_never_fired_is_no_miss(house):
    shot = house(f"game: hero\n{TELLING}")["hero/snap-shot"]
    assert told(shot.resolve(shot.sample_scene(), choose={"moved": True}, dice={"action": [6, 6, 6]})) == []


def test_the_rules_of_several_files_all_run_in_their_order(catalog):
    texts = {f"{name}.yaml": f"game: wod\nafter: {{hit: {{report: hit {name}}}}}" for name in ("zed", "abe")}
    both = catalog.with_texts(texts)
    outcome = both["wod/punch"].resolve(both.scene(BRAWLERS, game="wod"), dice={"attack": [7, 7]})
    assert told(outcome) == ["hit zed", "hit abe"]
    assert told(catalog["wod/punch"].resolve(catalog.scene(BRAWLERS, game="wod"), dice={"attack": [7, 7]})) == []


def test_a_homebrew_game_needs_no_after_step_and_advantage_is_one_attack():
    catalog = maneuvers.load(D20).with_text(f"game: d20\n{TELLING}", name="table.yaml")
    scene = catalog.scene("cave", game="d20").with_condition("goblin", "prone")
    assert told(catalog["d20/longsword"].resolve(scene, dice={"attack": [[3], [15]]})) == ["hit goblin"]
    assert told(catalog["d20/shove"].resolve(scene, dice={"attack": [[1], [1]]})) == ["miss goblin"]
    assert told(catalog["d20/stand-up"].resolve(scene, actor="goblin")) == []


ONE_BLOW = "{roll: attack, dice: 1, as: blow}, {let: {success: blow > 0}}"


@pytest.mark.parametrize(
    ("steps", "faces", "expected"),
    [
        (f"[{ONE_BLOW}]", [[9]], ["hit bo"]),
        (f"[{ONE_BLOW}, after, effects]", [[2]], ["miss bo"]),
        (f"[{{repeat: 2, steps: [{ONE_BLOW}]}}]", [[9], [2]], ["hit bo", "miss bo"]),
        (f"[{{volley: 2, steps: [{ONE_BLOW}]}}]", [[2], [9]], ["miss bo", "hit bo"]),
        (f"[{ONE_BLOW}, inherited]", [[2], [9, 9]], ["miss bo", "hit bo"]),
        ("[{say: First a shout.}, inherited]", [[9, 9]], ["hit bo"]),
    ],
)
def test_an_attack_with_steps_of_its_own_is_followed_too(house, steps, faces, expected):
    catalog = house(f"game: wod\n{TELLING}maneuvers:\n  odd: {{steps: {steps}}}")
    outcome = catalog["house/odd"].resolve(catalog.scene(BRAWLERS, game="wod"), dice={"attack": faces})
    assert told(outcome) == expected


def test_a_doubt_about_an_after_rule_is_a_warning_there(catalog):
    text = "game: wod\nafter:\n  hit:\n    - {roll: damage, dice: 2000, as: more}\n"
    assert [(each.line, each.code) for each in catalog.check({"house.yaml": text})] == [(4, "may-stop")]
