"""Simulated fights: their shares, how fighters choose, and the command."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import duels_by_hand
import pytest
import skirmish_by_hand

import maneuvers
from maneuvers.analysis.simulation import fight_world
from maneuvers.api import simulating

CATALOG = maneuvers.load()
FIGHTER = {"strength": 3, "dexterity": 3, "stamina": 2, "wits": 2, "brawl": 2, "melee": 2, "dodge": 3}
PUNCHES = {"attack": "punch", "defend": "none"}


def simulated(catalog=CATALOG, runs=100, *, ann=(), bo=(), tactics=(), more=(), **options):
    sheets = {"ann": FIGHTER | dict(ann), "bo": FIGHTER | dict(bo)}
    scene = catalog.scene({"game": "wod", "combatants": sheets, "tactics": dict(tactics), **dict(more)})
    return catalog.simulate(scene, runs=runs, rng=random.Random(1), **options)


def test_a_duel_of_punches_agrees_with_an_exact_calculation():
    ann, bo, draws, rounds = duels_by_hand.exactly()
    result = CATALOG.simulate(CATALOG.scene(duels_by_hand.SCENE), runs=20_000, rng=random.Random(1))
    assert result.margin_of_error == pytest.approx(0.0069, abs=0.0001)
    assert result.wins == pytest.approx({"ann": ann, "bo": bo}, abs=1.5 * result.margin_of_error)
    assert result.draws == pytest.approx(draws, abs=0.003)
    assert result.rounds == pytest.approx(rounds, rel=0.02)
    assert result.down == {"ann": result.wins["bo"], "bo": result.wins["ann"]}


def test_a_skirmish_agrees_with_a_loop_written_from_the_rules():
    share, attacks = skirmish_by_hand.played(5000, random.Random(1))
    scene = CATALOG.scene(Path(__file__).parent / "benchmarks/skirmishes/wod.yaml")
    result = CATALOG.simulate(scene, runs=500, rng=random.Random(1))
    assert result.wins["party"] == pytest.approx(share, abs=1.5 * result.margin_of_error)
    assert sum(used["wod/slash"] for used in result.used.values()) == pytest.approx(attacks, rel=0.05)


SAMPLES = [(game, each["name"]) for game in CATALOG.games for each in CATALOG.describe(game)["scenes"]]


@pytest.mark.parametrize(("game", "name"), SAMPLES)
def test_each_sample_fight_ends(game, name):
    result = CATALOG.simulate(CATALOG.scene(name, game), runs=20, rng=random.Random(1))
    assert result.draws < 0.1 and sum(result.wins.values()) + result.draws == pytest.approx(1)


def test_the_tutorials_game_can_be_simulated():
    catalog = maneuvers.load(Path(__file__).parents[1] / "docs/examples/d20.yaml")
    result = catalog.simulate(catalog.scene("cave"), runs=200, rng=random.Random(1))
    # The knight does 0.55 * 7.5 a round to 30 hit points, and the goblin 0.2 * 3.5 to 20.
    assert result.wins["knight"] > 0.95 and list(result.used["knight"]) == ["d20/longsword"]


def test_one_seed_gives_one_answer_on_any_number_of_jobs_and_with_any_memory(monkeypatch):
    scene = CATALOG.scene("knife-fight")
    answers = [CATALOG.simulate(scene, runs=230, rng=random.Random(5), jobs=jobs).to_dict() for jobs in (1, 3)]
    monkeypatch.setattr(fight_world, "_KEPT", 2)
    assert answers[0] == answers[1] == CATALOG.simulate(scene, runs=230, rng=random.Random(5)).to_dict()
    assert answers[0] != CATALOG.simulate(scene, runs=230, rng=random.Random(6)).to_dict()


def test_a_stalemate_is_a_draw_at_the_limit():
    done = []
    result = simulated(
        runs=60, tactics={who: {"attack": "none"} for who in ("ann", "bo")}, rounds=7, progress=done.append
    )
    assert (result.draws, result.stalemates, result.rounds, result.idle["ann"], sum(done)) == (1, 1, 7, 7, 60)


def test_a_maneuver_that_never_ends_the_turn_does_not_hang(house):
    catalog = house("game: wod\nmaneuvers: {taunt: {extends: wod/action, steps: [{say: Ha.}]}}")
    assert simulated(catalog, 5, tactics={"ann": {"attack": "taunt", "defend": "none"}}).wins["bo"] == 1


def test_the_first_tactic_that_is_allowed_is_played():
    attack = [
        "slash",
        {"maneuver": "body-slam", "when": "not target.prone"},
        {"maneuver": "none", "when": "target.wounds > 3"},
        "kick",
    ]
    result = simulated(
        tactics={"ann": {"attack": attack, "defend": "none"}, "bo": {"attack": "none", "defend": "none"}}, rounds=30
    )
    assert set(result.used["ann"]) == {"wod/body-slam", "wod/kick"} and result.used["bo"] == {}
    assert result.idle["ann"] > 10 and result.chose["ann"] == {"attack": "tactics", "defend": "none"}


def test_tactics_can_declare_two_actions_and_keep_one_to_defend():
    two = {"actions": 2}
    told = {
        "attack": {"maneuver": "punch", "choose": two, "when": "not acted"},
        "defend": {"maneuver": "dodge", "choose": two},
    }
    strong = {"dexterity": 5, "brawl": 5, "dodge": 5, "initiative": 20, "stamina": 30, "strength": 0}
    result = simulated(ann=strong, bo={"stamina": 30}, tactics={"ann": told, "bo": PUNCHES}, rounds=3)
    assert result.used["ann"] == {"wod/dodge": 3, "wod/punch": 3}


def test_a_sides_tactics_are_each_members_unless_they_have_their_own():
    more = {
        "combatants": dict.fromkeys(("ann", "al", "bo", "cy"), FIGHTER),
        "sides": {"us": ["ann", "al"], "them": ["bo", "cy"]},
    }
    tactics = {
        "us": {"attack": {"maneuver": "kick", "target": "cy"}, "defend": "none"},
        "al": {"attack": "none"},
        "them": {"attack": "none"},
    }
    result = simulated(runs=20, tactics=tactics, more=more)
    assert (result.used["al"], result.chose["al"]["defend"], result.down["bo"], result.down["cy"]) == ({}, "none", 0, 1)


def test_with_no_tactics_they_use_the_best_attack_and_defend():
    result = simulated(ann={"weapon": "sword"}, bo={"dodge": 5})
    assert "wod/slash" in result.used["ann"] and "wod/punch" not in result.used["ann"]
    assert result.used["bo"]["wod/dodge"] > 1


@pytest.mark.parametrize(
    ("sheet", "first"),
    [
        ({"weapon": {"like": "axe", "ready": False}}, "wod/ready-melee-weapon"),
        ({"sidearm": "sword"}, "wod/ready-melee-weapon"),
    ],
)
def test_they_get_a_better_weapon_ready_once(sheet, first):
    assert simulated(ann=sheet | {"initiative": 20}).used["ann"][first] == 1


@pytest.mark.parametrize(
    ("rules", "is_used"),
    [
        ("maneuvers: {move: {damage: Strength + 4}}", True),
        ("maneuvers: {move: {damage: Strength - 2}}", False),
        ("maneuvers: {move: {damage: Strength + 4, effects: {deal: 4, type: lethal, to: actor, always: true}}}", False),
        ("maneuvers: {move: {damage: 9, requires: wounds >= 3}}", True),
        ("maneuvers: {move: {damage: Strength + (6 if target.wounds > 2 else -3)}}", True),
        ("maneuvers: {move: {damage: none, effects: {change: target.wounds, add: 3}}}", True),
        (
            "maneuvers: {move: {damage: none, effects: {give: prone}}}\n"
            "fight: {down: inherited or prone}\nbans: body-slam",
            True,
        ),
        ("maneuvers: {move: {damage: Strength + 4}}\nbans: move", False),
    ],
)
def test_they_weigh_house_rules_by_their_odds(house, rules, is_used):
    assert ("house/move" in simulated(house(f"game: wod\n{rules}"), 30).used["ann"]) == is_used


def test_a_sheet_that_lacks_what_every_attack_needs_is_an_error_and_not_a_draw():
    scene = CATALOG.scene({"combatants": {who: {"dexterity": 3, "wits": 2} for who in ("ann", "bo")}}, "wod")
    with pytest.raises(maneuvers.InvalidRules, match="has no `strength`"):
        CATALOG.simulate(scene, runs=200, jobs=2)


def test_compare_plays_the_books_rules_without_what_they_lack(house):
    catalog = house("""
        game: wod
        traits: {rage: 0}
        gear: {weapon: {silver: false}}
        conditions: {furious: {until: new_round}}
        maneuvers: {maul: {damage: Strength + rage}}
    """)
    ann = {"rage": 9, "weapon": {"like": "club", "silver": True}, "conditions": ["furious", "prone"]}
    result = simulated(catalog, ann=ann, tactics={"ann": {"attack": ["maul", "slash"]}}, compare=True)
    plain = simulated(ann={"weapon": "club", "conditions": ["prone"]}, tactics={"ann": {"attack": ["slash"]}})
    assert result.to_dict()["book"] == plain.to_dict() and result.rounds < plain.rounds
    assert result.notices == [
        "The book has no `silver`, `rage`, `furious` and `maul`, so the fights by the book are played without."
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"runs": 0}, "at least 1"),
        ({"jobs": "2"}, "a whole number"),
        ({"progress": 3}, "a function"),
        ({"compare": True}, "nothing to compare"),
    ],
)
def test_a_wrong_argument_is_named(options, words):
    with pytest.raises(maneuvers.InvalidRules, match=words):
        CATALOG.simulate(CATALOG.scene("alley"), **options)


def test_the_command_prints_what_the_library_gives(run):
    result = run("simulate", "--scene", "shootout", "--runs", "120", "--seed", "2", "--jobs", "2", "--json")
    assert (
        json.loads(result.stdout)
        == CATALOG.simulate(CATALOG.scene("shootout"), runs=120, rng=random.Random(2)).to_dict()
    )
    assert "Say who fights" in run("simulate").stderr


def test_a_saved_fight_is_simulated_from_where_it_stands():
    fight = CATALOG.fight(CATALOG.scene("alley"), rng=random.Random(1)).end_turn().end_turn()
    result = CATALOG.simulate(fight.scene.with_values({"bo.wounds": 6}), runs=50, rng=random.Random(1))
    assert result.wins["ann"] == 1 and 2 <= result.rounds < 6


def test_compare_gives_the_book_its_own_weapons(house):
    catalog = house("""
        game: wod
        weapons:
          knife: {kind: melee, difficulty: 4, damage: 8, damage_type: lethal}
          chainsaw: {kind: melee, difficulty: 6, damage: 6, damage_type: lethal}
    """)
    result = simulated(catalog, ann={"weapon": "knife"}, bo={"weapon": "chainsaw"}, compare=True)
    assert result.to_dict()["book"] == simulated(ann={"weapon": "knife"}).to_dict()
    assert "no `chainsaw`" in result.notices[0]


def test_two_light_blows_are_preferred_to_a_heavy_one_that_does_less(house):
    catalog = house("game: mekton\nmaneuvers: {big: {extends: kick, damage: inherited + 1, cost: 2}}")
    used = catalog.simulate(catalog.scene("hangar"), runs=20, rng=random.Random(1)).used
    assert used["red"] and "house/big" not in used["red"]


@pytest.mark.parametrize(
    ("tactic", "words"), [("wod/slash", "melee weapon"), ({"maneuver": "kick", "target": "ann"}, "aimed at themselves")]
)
def test_a_tactic_that_is_never_allowed_is_pointed_out(tactic, words):
    (notice,) = simulated(runs=5, tactics={"ann": {"attack": [tactic]}}).notices
    assert notice.startswith("ann never played") and words in notice


TWINS = {
    "wod": FIGHTER,
    "hero": {"str": 20, "dex": 18, "ocv": 8, "dcv": 5, "spd": 3},
    "mekton": {"reflexes": 6, "structure": 2},
    "sos": CATALOG.scene("duel").to_dict()["combatants"]["ann"],
}


@pytest.mark.parametrize("game", TWINS)
def test_twins_split_evenly_though_every_order_is_a_tie(house, game):
    catalog = house(f"game: {game}\nfight: {{order: 1}}") if game != "hero" else CATALOG
    scene = catalog.scene({"game": game, "combatants": {"ann": TWINS[game], "bo": {"like": "ann"}}})
    result = catalog.simulate(scene, runs=1000, rng=random.Random(1))
    assert result.wins["ann"] == pytest.approx(result.wins["bo"], abs=3 * result.margin_of_error)


def test_a_tie_is_rolled_at_the_table_too():
    sheets = {"al": TWINS["hero"] | {"dex": 20}, "bo": TWINS["hero"], "cy": TWINS["hero"]}
    scene = CATALOG.scene({"game": "hero", "combatants": sheets})
    orders = {CATALOG.fight(scene, rng=random.Random(seed)).order for seed in range(20)}
    assert orders == {("al", "bo", "cy"), ("al", "cy", "bo")}


@pytest.mark.parametrize(
    ("maneuvers", "unplayed"),
    [
        ("trip: {damage: none}", ["house/trip"]),
        ("jab: {replaces: punch, difficulty: 5}", []),
        ("big-kick: {replaces: kick}", ["house/big-kick"]),
        ("hook: {extends: punch}, jab: {replaces: punch, effects: {perform: tap}}, tap: {damage: 1}", ["house/hook"]),
        ("jab: {replaces: punch, effects: {perform: tap, when: Strength > 9}}, tap: {damage: 1}", ["house/tap"]),
        ("rest: {replaces: end-round}, base: {template: true}", []),
    ],
)
def test_house_rules_that_nobody_played_are_listed(house, maneuvers, unplayed):
    catalog = house(f"game: wod\nmaneuvers: {{{maneuvers}}}")
    result = simulated(catalog, 120, tactics={"ann": PUNCHES, "bo": PUNCHES}, compare=True, jobs=2).to_dict()
    assert (result["unplayed"], result["book"]["unplayed"]) == (unplayed, [])


def test_the_report_leads_with_what_nobody_played_and_shows_no_change_for_it(run, write):
    rules = write("game: wod\nmaneuvers: {trip: {damage: none}}")
    said = run("simulate", "--scene", "alley", "--runs", "50", "--rules", rules, "--compare").stdout
    assert said.startswith("Nobody played house/trip") and "+0.0" not in said


@pytest.mark.parametrize("names", [("bigger-kick", "slip"), ("house/big-kick", "house/slip"), ("kick", "wod/dodge")])
def test_by_the_book_a_tactic_that_names_a_replacement_plays_what_it_replaces(house, names):
    catalog = house("""
        game: wod
        maneuvers:
          big-kick: {replaces: wod/kick, choices: {power: 0}, damage: Strength + power}
          bigger-kick: {replaces: wod/kick, difficulty: 5}
          slip: {replaces: wod/dodge, difficulty: 4}
    """)

    def told(kick, dodge, **choose):
        return {
            "ann": {"attack": {"maneuver": kick, "choose": choose}, "defend": "none"},
            "bo": {"attack": "punch", "defend": [{"maneuver": dodge, "when": f"attack.maneuver is {kick}"}]},
        }

    result = simulated(catalog, tactics=told(*names, power=2), compare=True)
    assert result.book.to_dict() == simulated(tactics=told("wod/kick", "wod/dodge")).to_dict()
    assert set(result.book.used["ann"]) == {"wod/kick"} and "wod/dodge" in result.book.used["bo"]
    assert result.notices == ["The book has no `power`, so the fights by the book are played without."]


def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch):
    class Pool(ThreadPoolExecutor):
        def __init__(self, jobs, initializer, initargs):
            asked.append(jobs)
            super().__init__(1)
            initializer(*initargs)

    asked = []
    monkeypatch.setattr(simulating.futures, "ProcessPoolExecutor", Pool)
    monkeypatch.setattr(simulating, "signal", Mock())
    monkeypatch.setattr(simulating, "sys", Mock(platform="win32"))
    monkeypatch.setattr(simulating, "_of_this_job", [])
    result = simulated(runs=5000, tactics={"ann": PUNCHES, "bo": PUNCHES}, jobs=100)
    assert (asked, result.runs) == ([61], 5000)
