"""The Python interface: catalogs, scenes and outcomes."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import maneuvers

SOURCES = {
    "wod": "punch kick smashing-blow body-slam grapple garrote slash thrust shoot dodge block parry "
    "ready-melee-weapon ready-firearm stand-up",
    "wod-defense": "block dodge parry desperate-defense",
    "mekton": "throw-opponent slam trip entangle grab pin bear-hug feint tackle drop",
    "sos": "beat break butt-strike dacian-rush deep-draw-cut disarm feint half-sword hew hook joint-thrust "
    "melee-shoot murder-strike pommel-strike push-cut quickdraw swing thrust weapon-throw",
    "hero": "cover dive-for-cover pulling-a-punch rapid-fire sweep snap-shot suppression-fire",
}
SHEETS = {
    "ann": {"strength": 2, "dexterity": 3, "brawl": 2},
    "bo": {"dexterity": 2, "stamina": 2},
    "cy": {"dexterity": 1},
}


@pytest.fixture
def scene(catalog):
    return catalog.scene({"combatants": SHEETS}, game="wod")


def test_the_catalog_has_the_55_and_marks_the_rest_as_supporting(catalog):
    own = {id for id in catalog if not catalog[id]._rule.draft.supporting}
    assert own == {f"{book}/{slug}" for book, slugs in SOURCES.items() for slug in slugs.split()}
    assert len(own) == 55
    assert all(catalog[id].id == id and catalog[id].summary for id in catalog)


def test_the_catalog_is_a_mapping(catalog):
    assert "wod/kick" in catalog
    assert catalog.get("wod/nothing") is None
    assert "wod/attack" not in catalog
    with pytest.raises(maneuvers.ManeuverError, match="did you mean `wod/kick`"):
        catalog["wod/kikc"]
    with pytest.raises(KeyError, match="`mekton/feint` or `sos/feint`"):
        catalog["feint"]


def test_a_kick_explains_itself(catalog, scene):
    dice = {"attack": [7, 3, 10, 1, 8], "defense": [2, 5], "damage": [6, 2, 9, 9], "soak": [6, 1]}
    outcome = catalog["wod/kick"].resolve(scene, defense="wod/dodge", adjust={"defense.difficulty": 1}, dice=dice)
    text = str(outcome)
    for words in (
        "Dexterity 3 + Brawl 2 = 5 dice at difficulty 7",
        "[7 3 10 1 8] 2 successes",
        "6 + 1 (adjustment) = 7",
    ):
        assert words in text
    result = json.loads(json.dumps(outcome.to_dict()))
    assert [(roll["name"], roll["by"], roll["result"]) for roll in result["rolls"]] == [
        ("attack", "ann", 2),
        ("defense", "bo", 0),
        ("damage", "ann", 3),
        ("soak", "bo", 1),
    ]
    assert (result["success"], result["damage"]) == (True, {"bo": {"bashing": 2}})
    assert result["scene"]["combatants"]["bo"]["wounds"] == 2
    assert scene.to_dict()["combatants"]["bo"]["wounds"] == 0


def test_a_botch_is_visible(catalog, scene):
    outcome = catalog["wod/kick"].resolve(scene, dice={"attack": [1, 2, 3, 4, 5]})
    assert "botch" in str(outcome)
    assert outcome.to_dict()["rolls"][0]["flags"] == ["botch"]


def test_a_seed_repeats_and_global_randomness_is_left_alone(catalog, scene):
    before = random.getstate()
    first, second = (catalog["wod/kick"].resolve(scene, rng=random.Random(4)).to_dict() for _ in range(2))
    catalog["wod/kick"].resolve(scene)
    assert first == second
    assert random.getstate() == before


def test_every_unmet_requirement_is_given_before_any_die(catalog, scene):
    rng = random.Random(1)
    before = rng.getstate()
    hurt = scene.with_combatant("ann", {"dexterity": 9, "wounds": 7})
    with pytest.raises(maneuvers.Refused) as caught:
        catalog["wod/slash"].resolve(hurt, defense="wod/block", rng=rng)
    assert len(caught.value.reasons) == 3
    assert caught.value.reasons == catalog["wod/slash"].refusals(hurt, defense="wod/block")
    assert rng.getstate() == before


def test_a_missing_weapon_field_is_a_refusal_even_if_only_a_hit_would_read_it(catalog, scene):
    armed = scene.with_combatant("ann", {"strength": 1, "dexterity": 1, "weapon": {"kind": "melee", "difficulty": 6}})
    assert "ann's weapon has no damage." in catalog["wod/slash"].refusals(armed)


@pytest.mark.parametrize(
    ("part", "refused"),
    [
        ("effects: {change: target.wounds, add: weapon.damage}", True),
        ("effects: {give: prone, when: margin > 2 and weapon.damage > 2}", True),
        ("effects: {change: actor.weapon.damage, subtract: 1}", True),
        ("difficulty: 1d6 + Wits + weapon.damage", True),
        ("effects: {give: prone, when: has(weapon) and weapon.damage > 2}", False),
        ("effects: {change: target.wounds, add: weapon.damage, when: weapon.kind == melee}", False),
        ("effects: [{change: actor.weapon, set: knife}, {change: target.wounds, add: weapon.damage}]", False),
    ],
)
def test_a_weapon_that_an_effect_needs_is_missed_before_the_dice(house, scene, part, refused):
    maneuver = house(f"game: wod\nmaneuvers: {{m: {{{part}}}}}")["house/m"]
    assert maneuver.refusals(scene) == ["ann has no weapon."] * refused
    assert refused or maneuver.resolve(scene, dice={"attack": [9] * 5}).success


@pytest.mark.parametrize(
    ("effect", "reason"),
    [("{give: prone", "It needs a target."), ("{deal: hurled, type: lethal, to: actor", "ann has no weapon.")],
)
def test_what_only_an_unchosen_step_needs_is_not_missed(house, effect, reason):
    record = f"{{extends: action, choices: {{throw: false}}, hurled: weapon.damage, effects: {effect}, when: throw}}}}"
    rules = house(f"game: wod\nkeys: {{hurled: number}}\nmaneuvers: {{m: {record}}}")
    alone = rules.scene({"combatants": {"ann": {}}}, "wod")
    assert [rules["m"].refusals(alone, choose=each) for each in (None, {"throw": False})] == [[], []]
    assert rules["m"].resolve(alone).success
    assert rules["m"].refusals(alone, choose={"throw": True}) == [reason]


@pytest.mark.parametrize(
    "call",
    [
        lambda catalog, scene: maneuvers.load(["house.yaml"]),
        lambda catalog, scene: catalog.with_text({"game": "wod"}),
        lambda catalog, scene: catalog.scene({"combatants": SHEETS}, game=""),
        lambda catalog, scene: scene.with_combatant({}, "dee"),
        lambda catalog, scene: catalog["wod/kick"].resolve(scene, rng=1),
        lambda catalog, scene: catalog["wod/kick"].resolve(scene.to_dict()),
    ],
)
def test_the_wrong_kind_of_argument_is_our_error_too(catalog, scene, call):
    with pytest.raises(maneuvers.InvalidRules):
        call(catalog, scene)


def test_a_missing_trait_is_an_error_only_when_it_is_reached(catalog, scene):
    assert not catalog["wod/punch"].resolve(scene, target="cy", dice={"attack": [2] * 5}).success
    with pytest.raises(maneuvers.InvalidRules, match="`cy` has no `stamina`"):
        catalog["wod/punch"].resolve(scene, target="cy", dice={"attack": [9] * 5})


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"dice": {"attack": [7, 7]}}, "needs 5 faces, not 2"),
        ({"dice": {"attack": [7] * 6}}, "needs 5 faces, not 6"),
        ({"dice": {"attack": [11] * 5}}, "1 to 10, not 11"),
        ({"dice": {"attack": [10, 2, 2, 2, 2]}, "choose": {"specialty": True}}, "at least 6 faces"),
        ({"dice": {"atack": [1]}}, "did you mean `attack`"),
        ({"dice": {"attack": [1, [2]]}}, "list of numbers"),
        ({"actor": "anne"}, "did you mean `ann`"),
        ({"actor": "ann", "target": "ann"}, "both the actor and the target"),
        ({"defense": "wod/doge"}, "did you mean `wod/dodge`"),
        ({"choose": {"speciality": True}}, "did you mean `specialty`"),
        ({"choose": ["specialty"]}, "keys and values"),
        ({"adjust": {"dificulty": 1}}, "did you mean `difficulty`"),
        ({"adjust": {"difficulty": "lots"}}, "whole number"),
        ({"adjust": {"defense.pool": 1}}, "no defense"),
        ({"using": ["proen"]}, "did you mean `prone`"),
    ],
)
def test_a_bad_argument_is_named(catalog, scene, arguments, says):
    with pytest.raises(maneuvers.InvalidRules, match=says):
        catalog["wod/kick"].resolve(scene, **arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        {"defense": "wod/punch"},
        {"defense": "wod/hold"},
        {"choose": {"actions": 0}},
        {"choose": {"with": "dodge"}},
        {"target": ["bo", "cy"]},
    ],
)
def test_what_the_rules_do_not_allow_is_a_refusal(catalog, scene, arguments):
    with pytest.raises(maneuvers.Refused):
        catalog["wod/kick"].resolve(scene, **arguments)


@pytest.mark.parametrize(
    ("actor", "target", "sides"),
    [("bo", None, "bo against ann"), ("cy", None, "cy against bo"), (None, "ann", "bo against ann")],
)
def test_naming_sides_for_one_play_leaves_the_scenes_own(catalog, scene, actor, target, sides):
    outcome = catalog["wod/grapple"].resolve(
        scene, actor=actor, target=target, adjust={"pool": 3}, dice={"attack": [2] * (4 if actor == "cy" else 5)}
    )
    assert sides in str(outcome)
    assert (outcome.scene.actor, outcome.scene.target) == ("ann", "bo")


def test_using_lasts_one_play_and_keeps_what_was_there(catalog, scene):
    def after(scene):
        outcome = catalog["wod/punch"].resolve(scene, using=["prone"], dice={"attack": [2] * 5})
        return outcome.scene.to_dict()["combatants"]["ann"]["conditions"]

    assert after(scene) == []
    assert after(scene.with_combatant("ann", SHEETS["ann"] | {"conditions": ["prone"]})) == [{"name": "prone"}]


def test_defenses_are_those_that_are_allowed_now(catalog, scene):
    assert set(catalog["wod/kick"].defenses(scene)) == {
        "wod/dodge",
        "wod/block",
        "wod-defense/dodge",
        "wod-defense/block",
    }
    assert catalog["wod/slash"].defenses(scene) == []


def test_a_defense_played_alone_answers_the_targets_attack(catalog, scene):
    outcome = catalog["wod/dodge"].resolve(scene, dice={"attack": [7, 2], "defense": [6, 2, 2]})
    assert (outcome.maneuver, outcome.success) == ("wod/dodge", True)
    assert [roll["by"] for roll in outcome.to_dict()["rolls"]] == ["bo", "ann"]


def test_choices_can_fill_a_menu(catalog):
    choices = catalog["sos/swing"].choices
    assert (choices["power"].min, choices["power"].max, choices["power"].default) == (0, 2, 0)
    assert "torso" in choices["aim"].options
    assert "x" in choices


def test_a_hold_written_from_one_side_gets_the_other(catalog):
    scene = catalog.scene({"combatants": {"ann": {"conditions": ["grappled"]}, "bo": {}}}, "wod")
    assert scene.to_dict()["combatants"]["bo"]["conditions"] == [{"name": "grappling", "giver": "ann"}]


def test_a_bystanders_hold_is_not_pinned_on_anyone(catalog):
    scene = catalog.scene({"combatants": {"ann": {}, "bo": {}, "cy": {"conditions": ["grappled"]}}}, "wod")
    assert [sheet["conditions"] for sheet in scene.to_dict()["combatants"].values()] == [[], [], [{"name": "grappled"}]]


def test_a_scene_shares_nothing_with_its_caller(catalog):
    given = {"game": "wod", "combatants": {"ann": {"notes": {"owes": [1, "2", True]}}}}
    scene = catalog.scene(given)
    given["combatants"]["ann"]["notes"]["owes"].clear()
    scene.to_dict()["combatants"]["ann"]["notes"]["owes"].clear()
    assert scene.to_dict()["combatants"]["ann"]["notes"] == {"owes": [1, "2", True]}


def test_a_scene_needs_its_game_only_if_its_traits_do_not_settle_it(catalog):
    assert catalog.scene({"combatants": SHEETS}).game == "wod"
    with pytest.raises(maneuvers.InvalidRules, match="say which"):
        catalog.scene({"combatants": {"ann": {}}})


def test_a_scene_of_another_game_is_an_error(catalog, scene):
    with pytest.raises(maneuvers.InvalidRules, match="is for `wod`"):
        catalog["sos/swing"].resolve(scene)


def test_with_text_reads_nothing_from_disk(monkeypatch):
    catalog = maneuvers.load()
    for name in ("open", "iterdir", "glob", "stat"):
        monkeypatch.setattr(Path, name, None)
    ids = list(catalog.with_text("game: sos\nmaneuvers: {move: {}}", name="../secret.yaml"))
    monkeypatch.undo()
    assert "secret/move" in ids


def test_threads_share_a_new_catalog():
    def fight(catalog, seed):
        rush = catalog["sos/dacian-rush"]
        return str(rush.resolve(rush.sample_scene(), defense="sos/void", rng=random.Random(seed)))

    shared = maneuvers.load()
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(fight, [shared] * 32, range(32)))
    assert together == [fight(maneuvers.load(), seed) for seed in range(32)]
