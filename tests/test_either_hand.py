"""A weapon does the same in either hand."""

import copy
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import maneuvers
from maneuvers.api import built_in

CATALOG = maneuvers.load()
OTHER = {"weapon": "off_hand", "off_hand": "weapon"}
CORDS = {"in_main_hand": "in_off_hand", "in_off_hand": "in_main_hand"}
HAND_CHOICES = ("hand", "target_hand", "quick_hand")
# These are older ways of naming a hand.
LEFT_OUT = ("cast", "take", "arm", "off_hand_attacks")


def mirrored(scene):
    """The scene with everyone's two weapons changed over, and all that is on them or remembers them."""
    written = copy.deepcopy(scene.to_dict())
    game = CATALOG.library.engine(scene.game).game
    for name, sheet in written["combatants"].items():
        sheet = written["combatants"][name] = {OTHER.get(trait, trait): value for trait, value in sheet.items()}
        for held in sheet["conditions"]:
            if game.conditions[held["name"].replace("-", "_")].on_weapon:
                place = held.get("weapon", "weapon")
                held["weapon"] = OTHER.get(place, place)
            if "hand" in held:
                held["hand"] = OTHER[held["hand"]]
            if held.get("cord") in CORDS:
                held["cord"] = CORDS[held["cord"]]
            if "weapon_arm" in held:
                held["weapon_arm"], held["other_arm"] = held["other_arm"], held["weapon_arm"]
    return CATALOG.scene(written)


def random_scene(game, rng):
    own = [each for each in CATALOG.values() if each.game == game]
    sheets = [sheet for each in own for sheet in each.sample_scene().to_dict()["combatants"].values()]
    armory = [name for kind, name in CATALOG.library.engine(game).game.armory if kind == "weapon"]

    def fighter():
        weapons = {hand: rng.choice([*armory, "none"]) for hand in OTHER}
        return rng.choice(sheets) | weapons | {"conditions": []} | ({"ambidextrous": True} if game == "hero" else {})

    return CATALOG.scene({"combatants": {"a": fighter(), "b": fighter()}}, game)


def random_choices(maneuver, rng, prefix=""):
    def value(choice):
        if choice.options:
            return rng.choice(choice.options)
        return {"truth": rng.random() < 0.5, "number": rng.randint(1, 3)}.get(choice.type, "thrust")

    wanted = (name for name in maneuver.choices if name in HAND_CHOICES or rng.random() < 0.2)
    return {prefix + name: value(maneuver.choices[name]) for name in wanted if name not in LEFT_OUT}


def with_other_hands(choose):
    return {name: OTHER[value] if name.rpartition(".")[2] in HAND_CHOICES else value for name, value in choose.items()}


def played(maneuver, scene, seed, **arguments):
    try:
        return maneuver.resolve(scene, rng=random.Random(seed), **arguments)
    except maneuvers.Refused:
        return None


def what_happened(outcome):
    rolls = [(roll.name, roll.by, roll.dice, roll.result) for roll in outcome.rolls]
    return outcome.success, rolls, outcome.damage, outcome.rulings


def favours_a_hand(maneuver, scene, actor):
    """A mek puts what it grabs in its main hand first, and pins with its other arm first."""
    sheet = scene.to_dict()["combatants"][actor]
    is_pinning = any(held["name"] == "pinning" for held in sheet["conditions"])
    return is_pinning or (maneuver.id == "mekton/grab" and not set(OTHER) & set(sheet))


@pytest.mark.parametrize("game", built_in.game_ids())
@settings(max_examples=12)
@given(seed=st.integers(0, 2**32))
def test_changing_two_weapons_over_and_naming_the_other_hand_gives_the_same_play(game, seed):
    rng = random.Random(seed)
    own = [each for each in CATALOG.values() if each.game == game and not each.is_defense]
    defenses = [each for each in CATALOG.values() if each.game == game and each.is_defense]
    scene, compared = random_scene(game, rng), 0
    for step in range(80):
        maneuver, (actor, target) = rng.choice(own), rng.sample("ab", 2)
        if favours_a_hand(maneuver, scene, actor):
            maneuver = CATALOG["mekton/let-go"]
        defense = rng.choice(defenses) if defenses and "attack" in maneuver.tags and rng.random() < 0.5 else None
        choose = random_choices(maneuver, rng) | (random_choices(defense, rng, "defense.") if defense else {})
        roles = {"actor": actor, "target": target, "defense": defense and defense.id}
        one = played(maneuver, scene, step, choose=choose, **roles)
        other = played(maneuver, mirrored(scene), step, choose=with_other_hands(choose), **roles)
        assert (one is None) == (other is None), (maneuver, choose)
        if one:
            assert what_happened(one) == what_happened(other), (maneuver, choose)
            assert mirrored(other.scene) == one.scene, (maneuver, choose)
            scene, compared = one.scene, compared + 1
    assert compared > 3


@pytest.mark.parametrize("slug", ["strike", "pulling-a-punch", "snap-shot", "cover", "rapid-fire"])
def test_the_off_hand_is_the_main_hand_at_3_less_ocv_in_hero(slug):
    maneuver = CATALOG[f"hero/{slug}"]
    scene = CATALOG["hero/snap-shot"].sample_scene().with_values({"ann.off_hand": "club"})
    weak = maneuver.odds(mirrored(scene), choose={"hand": "off_hand"})
    assert weak.success == maneuver.odds(scene, adjust={"ocv": -3}).success < maneuver.odds(scene).success


@pytest.mark.parametrize("id", [id for id, each in CATALOG.items() if "hand" in each.choices and not each.is_defense])
def test_a_weapon_that_is_alone_in_the_off_hand_is_found_without_being_named(id):
    scene = CATALOG[id].sample_scene()
    assert CATALOG[id].refusals(mirrored(scene)) == []


def test_each_maneuver_that_uses_or_aims_at_a_weapon_has_the_choice():
    def having(choice, game):
        return {id.partition("/")[2] for id, each in CATALOG.items() if each.game == game and choice in each.choices}

    def all_but(game, *slugs):
        return {id.partition("/")[2] for id, each in CATALOG.items() if each.game == game} - set(slugs)

    armed = {"slash", "thrust", "shoot", "garrote", "parry", "ready-melee-weapon", "ready-firearm", "desperate-defense"}
    assert having("hand", "wod") == armed | {"change-weapon"}
    assert having("hand", "mekton") == {"entangle", "melee-attack", "ranged-attack", "parry", "change-weapon"}
    assert having("hand", "hero") == all_but(
        "hero", "dive-for-cover", "escape-cover", "end-segment", "dodge", "block", "recover"
    )
    assert having("hand", "sos") == all_but("sos", "block", "void", "stand-up", "end-action", "steal-initiative")
    assert having("target_hand", "mekton") == {"grab", "pin"}
    assert having("target_hand", "sos") == {"beat", "break", "disarm", "feint", "initiative-test"}


def test_a_weapon_is_not_needed_just_to_ask_what_kind_it_is(catalog):
    """Putting a knife away as one of two actions rolls Wits 3 + Melee 2 - 2, though no sidearm takes its place."""
    scene = catalog.scene({"combatants": {"ann": {"wits": 3, "melee": 2, "weapon": "knife"}, "bo": {}}}, "wod")
    outcome = catalog["wod/change-weapon"].resolve(scene, choose={"actions": 2}, dice={"action": [6, 2, 2]})
    sheet = outcome.scene.to_dict()["combatants"]["ann"]
    assert (outcome.success, sheet["sidearm"]["name"], "weapon" in sheet) == (True, "knife", False)
