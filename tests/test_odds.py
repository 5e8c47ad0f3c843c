"""Exact odds against known figures, brute force, icepool and simulation."""

import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import icepool_models
import pytest
from icepool import Again, Die

import maneuvers


def scene_of(catalog, game, ann, bo, **more):
    return catalog.scene({"combatants": {"ann": ann, "bo": bo}, **more}, game)


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die if die.probability(outcome)}


def test_known_figures(catalog):
    brawl = scene_of(catalog, "wod", {"strength": 1, "dexterity": 5}, {"stamina": 1})
    assert catalog["wod/punch"].odds(brawl).success == Fraction(211, 250)
    even = scene_of(catalog, "hero", {"str": 10, "ocv": 4}, {"dcv": 4})
    assert catalog["hero/strike"].odds(even).to_dict()["success"] == "5/8"


class NeedsAnother(Exception):
    pass


class Scripted:
    def __init__(self, faces, sides):
        self.faces, self.sides = iter(faces), sides

    def random(self):
        face = next(self.faces, None)
        if face is None:
            raise NeedsAnother
        return (face - 0.5) / self.sides


def brute_force(maneuver, scene, kinds, **arguments):
    """Play every sequence of dice. `kinds` gives one face for each set of faces that the rules treat alike."""
    sides, totals, waiting = sum(kinds.values()), Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            outcome = maneuver.resolve(scene, rng=Scripted(faces, sides), **arguments)
        except NeedsAnother:
            waiting += [((*faces, face), chance * count / sides) for face, count in kinds.items()]
            continue
        totals["success"] += chance * outcome.success
        for who, sheet in outcome.scene.to_dict()["combatants"].items():
            totals.update({(who, held["name"]): chance for held in sheet["conditions"]})
            totals.update({(who, type, amount): chance for type, amount in outcome.damage.get(who, {}).items()})
    return +totals


def flattened(odds):
    totals = Counter({"success": odds.success})
    totals.update({(who, name): chance for who, own in odds.conditions.items() for name, chance in own.items()})
    for who, own in odds.damage.items():
        totals.update({(who, type, amount): chance for type in own for amount, chance in own[type].items() if amount})
    return +totals


WOD = {1: 1, 2: 4, 6: 5}
D6 = dict.fromkeys(range(1, 7), 1)
FIGHTER = {"strength": 1, "dexterity": 2, "stamina": 1}
DAGGER = {"kind": "dagger", "reach": "H", "thrust_tn": 7, "thrust_damage": 1, "thrust_type": "piercing"}
HOUSE = """
game: wod
maneuvers:
  one-two:
    pool: 1
    effects:
      - {perform: one-two, when: target.wounds == 1 and pool == 1, modifiers: {key: pool, add: 1}}
      - {give: prone, when: target.wounds >= 1}
"""
TWICE = """
game: hero
maneuvers:
  twice:
    damage: 2
    steps:
      - {do: harm, with: {dice: 2}}
      - {do: harm, with: {dice: 1}}
      - {deal: floor(stun_rolled / 2), type: stun, to: actor}
  finish:
    steps:
      - {do: harm, with: {dice: 2}}
      - {do: harm, with: {dice: 1}, when: target.body_taken >= 2}
  mixed:
    steps:
      - {do: harm, with: {dice: 3}}
      - {deal: stun_rolled - 4 * body_rolled, type: stun, to: actor}
"""
SMALL = {
    "a parry that counters": (
        "wod/body-slam",
        FIGHTER,
        FIGHTER | {"weapon": "knife"},
        WOD,
        {"defense": "wod-defense/parry"},
    ),
    "an adjusted grapple": ("wod/grapple", FIGHTER, FIGHTER, WOD, {"adjust": {"pool": 1}, "defense": "wod/block"}),
    "damage that a later step reads": ("house/one-two", FIGHTER, {"stamina": 0}, WOD, {}),
    "two results of one roll": ("more/twice", {}, {"pd": 1}, D6, {}),
    "a result that decides a later roll": ("more/finish", {}, {}, D6, {}),
    "results that are read together": ("more/mixed", {}, {}, D6, {}),
    "killing damage": (
        "hero/strike",
        {"ocv": 1, "weapon": {"dice": 1, "killing": True}},
        {"dcv": 5, "pd": 3, "resistant_pd": 1},
        D6,
        {},
    ),
    "a rush, a void and a rapid thrust": (
        "sos/dacian-rush",
        {"str": 4, "cp": 9, "weapon": DAGGER},
        {"per": 1, "tou": 4, "cp": 4},
        {1: 6, 7: 1, 8: 2, 10: 1},
        {"defense": "sos/void", "choose": {"x": 1, "y": 1, "defense.x": 1, "rapid": 1}},
    ),
}


@pytest.mark.parametrize("case", SMALL)
def test_small_cases_equal_brute_force(house, case):
    id, ann, bo, kinds, arguments = SMALL[case]
    catalog = house(HOUSE).with_text(TWICE, name="more.yaml")
    scene = scene_of(catalog, catalog[id].game, ann, bo)
    odds = catalog[id].odds(scene, **arguments)
    assert flattened(odds) == brute_force(catalog[id], scene, kinds, **arguments)
    assert odds.unaccounted == 0
    assert all(sum(spread.values()) == 1 for own in odds.damage.values() for spread in own.values())


def test_a_dodged_kick_equals_icepool(catalog):
    scene = scene_of(
        catalog, "wod", {"strength": 4, "dexterity": 4, "brawl": 3}, {"dexterity": 3, "dodge": 1, "stamina": 3}
    )
    odds = catalog["wod/kick"].odds(scene, defense="wod/dodge")
    hit, through = icepool_models.wod_attack(7, 7, 5, 3, defense=4)
    assert (odds.success, odds.damage["bo"]["bashing"], odds.mean["bo"]["bashing"]) == (
        hit.probability(True),
        chances(through),
        through.mean(),
    )


def test_rapid_fire_equals_icepool(catalog):
    scene = scene_of(catalog, "hero", {"ocv": 9, "weapon": {"dice": 5, "ranged": True}}, {"dcv": 4, "pd": 4})
    stun, body = icepool_models.hero_rapid_fire(3, 11 + 9 - 4 - 4, 5, 4)
    assert catalog["hero/rapid-fire"].odds(scene, choose={"attacks": 3}).damage == {
        "bo": {"stun": chances(stun), "body": chances(body)}
    }


def test_a_parried_swing_equals_icepool(catalog):
    sword = {"reach": "M", "swing_tn": 7, "swing_damage": 1, "swing_type": "cutting", "defense_tn": 6}
    fighter = {"str": 5, "tou": 4, "cp": 12, "weapon": sword}
    odds = catalog["sos/swing"].odds(
        scene_of(catalog, "sos", fighter, fighter), defense="sos/parry", choose={"x": 8, "power": 1, "defense.x": 4}
    )
    assert odds.damage["bo"]["cutting"] == chances(icepool_models.sos_swing(8, 7, 4, 6, 5 + 1 + 1, 4))


def test_an_open_ended_grab_equals_icepool_to_within_what_is_cut_off(catalog):
    scene = scene_of(catalog, "mekton", {"reflexes": 7, "body": 5}, {"reflexes": 6, "body": 7, "weapon": "net"})
    odds, die = catalog["mekton/grab"].odds(scene), icepool_models.mekton_die()
    expected = (die + 7 + 1 > die + 6).probability(True) * (die + 5 > die + 7).probability(True)
    assert 0 < odds.unaccounted < Fraction(1, 10**6)
    assert abs(expected - odds.success) <= odds.unaccounted


def test_a_specialty_is_open_ended_too(catalog):
    scene = scene_of(catalog, "wod", {"strength": 3, "dexterity": 8}, {"strength": 3})
    odds = catalog["wod/grapple"].odds(scene, choose={"specialty": True})
    die = Die([-1, 0, 0, 0, 0, 1, 1, 1, 1, 1 + Again], again_depth=14)
    assert 0 < odds.unaccounted < Fraction(1, 10**6)
    assert abs((8 @ die > 3).probability(True) - odds.conditions["bo"]["grappled"]) <= odds.unaccounted


def assert_agrees(odds, seen, plays):
    """Every figure is within five standard errors, so that a fixed seed is no matter of luck."""
    exact = flattened(odds)
    assert set(seen) <= set(exact)
    for key, chance in exact.items():
        assert abs(seen.get(key, 0) - chance) <= 5 * math.sqrt(chance * (1 - chance) / plays) + 2 / plays, key


def simulated(maneuver, scene, plays, **arguments):
    rng, totals = random.Random(7), Counter()
    for _ in range(plays):
        outcome = maneuver.resolve(scene, rng=rng, **arguments)
        totals["success"] += outcome.success
        for who, sheet in outcome.scene._state.sheets.items():
            totals.update((who, name.replace("_", "-")) for name in sheet.held)
            totals.update((who, type, amount) for type, amount in outcome.damage.get(who, {}).items())
    return {key: count / plays for key, count in totals.items() if count}


@pytest.mark.parametrize("id", list(maneuvers.load()))
def test_every_maneuver_agrees_with_simulation(catalog, id):
    scene = catalog[id].sample_scene()
    assert_agrees(catalog[id].odds(scene), simulated(catalog[id], scene, 1000), 1000)


def test_six_shots_agree_with_simulation(catalog):
    pistol = {"dice": 2, "killing": True, "ranged": True}
    scene = scene_of(catalog, "hero", {"ocv": 18, "weapon": pistol, "off_hand": pistol}, {"dcv": 3, "resistant_pd": 2})
    fire, choose = catalog["hero/rapid-fire"], {"attacks": 6, "off_hand_attacks": 3}
    assert_agrees(fire.odds(scene, choose=choose), simulated(fire, scene, 2000, choose=choose), 2000)


def test_a_question_past_the_limit_can_still_be_estimated(catalog):
    scene = scene_of(catalog, "wod", {"strength": 300, "dexterity": 600}, {"stamina": 500})
    with pytest.raises(maneuvers.TooComplex, match="--samples"):
        catalog["wod/kick"].odds(scene)
    estimate = catalog["wod/kick"].estimate(scene, samples=100, rng=random.Random(1))
    assert (estimate.success, estimate.margin_of_error) == (1, pytest.approx(0.098))


def test_odds_are_refused_as_a_play_is(catalog):
    with pytest.raises(maneuvers.Refused):
        catalog["wod/slash"].odds(catalog["wod/kick"].sample_scene())


@pytest.mark.parametrize(
    "steps",
    [
        "[{deal: r, type: pain}, {give: cowed, when: r > 5}, {deal: r.odd, type: harm}]",
        "[{deal: r, type: pain}, {let: {extra: 2 if r > 5 else 0}}, {deal: r.odd + extra, type: harm}]",
        "[{give: cowed, when: r > 5}, {deal: r.odd - target.guard, type: harm}, {end: cowed}]",
        "[{deal: r - 3, type: pain}, {deal: r.odd * 2, type: harm, when: r > 4}]",
        "[{give: cowed, when: r > 5}, {roll: blow, dice: 1, as: more}, {deal: r.odd + more, type: harm}]",
        "[{deal: r, type: pain}, {deal: r.odd, type: harm}, {give: cowed, when: target.pains + target.harms > 7}]",
    ],
)
def test_two_results_of_one_roll_have_the_odds_of_every_throw_played_out(house, steps):
    """Being cowed drops the guard, so the first blow's total bears on what the second's odd dice do."""
    catalog = house(f"""
        game: tag
        define: {{ordinary: hit}}
        traits: {{pains: 0, harms: 0, guard: 1}}
        damage_types: {{pain: pains, harm: harms}}
        conditions: {{cowed: {{while: guard < 9, modifiers: {{trait: guard, set: 0}}}}}}
        rolls:
          blow: {{sides: 4, tallies: {{total: face, odds: "mod(face, 2)"}}, result: total, also: {{odd: odds}}}}
        procedures:
          strike: {{steps: [{{roll: blow, dice: 2, as: r}}, {steps[1:-1]}]}}
        maneuvers:
          hit:
            steps: [{{do: strike}}, {{roll: blow, dice: 2, as: last}}, {{deal: last.odd - target.guard, type: harm}}]
    """)
    hit, scene = catalog["house/hit"], catalog.scene({"combatants": {"ann": {}, "bo": {}}}, "tag")
    sizes = [2, 1, 2] if "as: more" in steps else [2, 2]
    throws = list(itertools.product(*(itertools.product(range(1, 5), repeat=size) for size in sizes)))
    harm, cowed = Counter(), 0
    for faces in throws:
        outcome = hit.resolve(scene, dice={"blow": list(map(list, faces))})
        harm[outcome.damage.get("bo", {}).get("harm", 0)] += Fraction(1, len(throws))
        cowed += Fraction(bool(outcome.scene.conditions("bo")), len(throws))
    odds = hit.odds(scene)
    assert (odds.damage["bo"]["harm"], odds.conditions.get("bo", {}).get("cowed", 0)) == (dict(harm), cowed)
