"""Help while typing. In each text, ‸ is the cursor."""

import random
from pathlib import Path

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from maneuvers import Assistant, InvalidRules, load
from maneuvers.apps.shared.rulebook_text import starter

EXAMPLES = Path(__file__).parents[1] / "docs/examples"
OTHER = """\
game: wod
traits: {rage: {summary: How angry.}}
conditions: {dazed: {summary: Sees stars., details: {depth: 1}}}
weapons: {cleaver: {kind: melee, difficulty: 5, damage: 3}}
maneuvers: {maul: {damage: rage}}
"""
JAB = "game: wod\nmaneuvers:\n  jab:\n    "


def at_the_cursor(text):
    before = text.partition("‸")[0].split("\n")
    assistant = Assistant({"house.yaml": text.replace("‸", ""), "other.yaml": OTHER})
    return assistant, ("house.yaml", len(before), len(before[-1]) + 1)


def offered(text):
    assistant, spot = at_the_cursor(text)
    return [each.label for each in assistant.completions(*spot)]


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("‸", "game maneuvers", "pool"),
        ("game: ‸", "wod sos hero mekton", "pool"),
        ("game: wod\nman‸", "maneuvers", "game"),
        (JAB + "‸", "pool difficulty extends effects", "tn ocv"),
        (JAB.replace("wod", "sos") + "‸", "tn cost", "pool"),
        (JAB + "pool: 3\n    d‸\n    damage: 2", "difficulty damage_type", "damage pool"),
        (JAB + "extends: ‸", "wod/kick wod/action other/maul", "sos/swing house/jab"),
        (JAB + "extends: wod/k‸", "wod/kick", "wod/punch"),
        (JAB + "extends: body-s‸", "wod/body-slam", "wod/kick"),
        (JAB + "damage_type: ‸", "bashing lethal inherited", "true"),
        (JAB + "pool: ‸", "Dexterity Rage inherited max", "true margin STR"),
        (JAB + "pool: max(Dex‸", "Dexterity", "Strength"),
        (JAB + "pool: Strength + (target.‸", "Stamina Rage prone weapon", "pool max"),
        (JAB + "damage: target.weapon.da‸ +", "damage damage_type", "dazed"),
        (JAB + "damage: mar‸", "margin", "Strength"),
        (JAB + "pool: >\n      Dexterity +\n      Bra‸", "Brawl", "pool"),
        (JAB + "pool: dazed.‸", "depth", "Strength"),
        (JAB + "requires: weapon.kind == ‸", "melee firearm", "bashing"),
        (JAB + "requires:\n      - check: maneuver is ki‸", "kick", "wod/kick"),
        (JAB + "requires:\n      - check: prone\n        m‸", "message", "maneuvers"),
        (JAB + 'requires: {check: prone, message: "{tar‸', "target", "tags"),
        (JAB + "choices: {power: 0}\n    pool: 2 + pow‸ +", "power", "pool"),
        (JAB + "effects:\n      - ‸", "give change ruling inherited", "pool"),
        (JAB + "effects:\n    - give: ‸", "prone dazed", "half-swording"),
        (JAB + "effects:\n      - give: dazed\n        ‸", "to with until when", "give add"),
        (JAB + "effects: [{give: dazed, with: {‸", "depth", "give"),
        (JAB + "effects:\n      - {give: dazed, until: ‸\n  hook:\n    pool: 2", "new_round", "refresh"),
        (JAB + "effects:\n      - {change: target.ra‸, add: 1}", "Rage", "Strength"),
        (JAB + "effects:\n      - {let: {extra: 2}}\n      - {deal: ext‸", "extra", "Strength"),
        (JAB + "effects:\n      - if: prone\n        then:\n          - end: gr‸", "grappled", "prone"),
        (JAB + "modifiers: {key: ‸}", "pool difficulty", "Strength"),
        (JAB + "template: ‸", "true false", "Strength"),
        (JAB + "examples:\n      - scene: ‸", "alley", "duel"),
        (JAB + "examples:\n      - scene: {combatants: {ann: {ra‸", "rage", "pool"),
        (JAB + "examples:\n      - play:\n          - dice: {‸}", "attack soak", "pool"),
        ("game: wod\ntraits: {fury: 0}\nmaneuvers:\n  jab: {pool: [fu‸\n", "Fury", "pool"),
        ("game: wod\nsettings:\n  old‸", "old_botch", "health_levels"),
        ("game: wod\nsettings: {old_botch: ‸}", "true", "type"),
        ("game: wod\nweapons:\n  club2:\n    kind: ‸", "melee garrote", "sword"),
        ("game: wod\nconditions:\n  cut:\n    ‸", "until modifiers while", "pool"),
        ("game: wod\nbans: [wod/punch, ‸", "wod/kick", "wod/attack"),
        ("game: wod\ncombatants:\n  ann:\n    ‸", "strength rage like", "wound_penalty pool"),
        ("game: wod\ncombatants:\n  ann: {weapon: ‸}", "knife cleaver", "saber"),
        ("game: wod\ncombatants:\n  ann: {conditions: [‸", "dazed", "knife"),
        ("game: wod\ncombatants: {ann: {}, bo: {}}\nsides: {us: [‸]}", "ann bo", "prone"),
    ],
)
def test_what_is_offered(text, has, lacks):
    found = set(offered(text))
    assert set(has.split()) <= found and not set(lacks.split()) & found


@pytest.mark.parametrize("text", [JAB + "summary: A str‸", JAB + "pool: 3  # Dex‸", "game: wod\nmaneuvers:\n  ja‸:"])
def test_nothing_is_offered_where_the_words_are_the_authors(text):
    assert offered(text) == []


@pytest.mark.parametrize(
    ("typed", "label", "becomes"),
    [
        ("diff‸", "difficulty", "difficulty: "),
        ("diff‸: 7", "difficulty", "difficulty: 7"),
        ("pool: 1-dex‸", "Dexterity", "pool: 1-Dexterity"),
        ("extends: body-sl‸", "wod/body-slam", "extends: wod/body-slam"),
        ("pool: target.sta‸ + 1", "Stamina", "pool: target.Stamina + 1"),
    ],
)
def test_a_completion_takes_the_place_of_what_was_typed(typed, label, becomes):
    assistant, spot = at_the_cursor(JAB + typed)
    (found,) = (each for each in assistant.completions(*spot) if each.label == label)
    line = "    " + typed.replace("‸", "")
    assert (line[: found.column - 1] + found.text + line[spot[2] - 1 :]).strip() == becomes.strip()


@pytest.mark.parametrize(
    ("text", "says", "file", "declared"),
    [
        (JAB + "po‸ol: 3", "dice to roll", "game.yaml", "pool:"),
        (JAB + "pool: 2 + target.ra‸ge +", "How angry", "other.yaml", "rage:"),
        (JAB + "pool: Hard Mar‸tial Arts", "a number", "sheet.yaml", "hard_martial_arts:"),
        (JAB + "extends: ki‸ck", "foot", "brawl.yaml", "kick:"),
        (JAB + "extends: other/m‸aul", "", "other.yaml", "maul:"),
        (JAB + "effects: {give: da‸zed}", "Sees stars", "other.yaml", "dazed:"),
        (JAB + "choices: {big: {summary: Go big.}}\n    pool: b‸ig", "Go big", "house.yaml", "big:"),
        ("game: wod\nmaneuvers:\n  j‸ab: {summary: Quick.}", "Quick", "house.yaml", "jab:"),
        ("game: wod\ncombatants: {ann: {weapon: clea‸ver}}", "damage 3", "other.yaml", "cleaver:"),
    ],
)
def test_what_a_name_means_and_where_it_is_declared(text, says, file, declared):
    assistant, spot = at_the_cursor(text)
    meaning = assistant.meaning(*spot)
    name, line, column = meaning.defined_at
    source = {"house.yaml": text.replace("‸", ""), "other.yaml": OTHER}.get(name) or Path(name).read_text(
        encoding="utf-8"
    )
    assert says in meaning.summary and name.endswith(file)
    assert source.split("\n")[line - 1][column - 1 :].startswith(declared)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("damage: Strenght + 1", "damage: Strength + 1"),
        ("dificulty: 7", "difficulty: 7"),
        ("extends: wod/kik", "extends: wod/kick"),
        ("difficulty: +1", "difficulty: inherited + 1"),
        ("effects: {give: porne}", "effects: {give: prone}"),
        ("effects: {give: prone, if: botch}", "effects: {give: prone, when: botch}"),
        ("requires: prone & Brawl > 1", "requires: prone and Brawl > 1"),
        ("requires: Brawl = 1", "requires: Brawl == 1"),
        ("damage:", "damage: none"),
        ("pool: 3\n    difficulty:7", "pool: 3\n    difficulty: 7"),
        ("summary: Note: it hurts", 'summary: "Note: it hurts"'),
        ("pool: 3\n\tdifficulty: 7", "pool: 3\n    difficulty: 7"),
        *((f"pool: 3\n{' ' * by}difficulty: 7", "pool: 3\n    difficulty: 7") for by in (0, 2, 3, 5, 6)),
        ("pool: 3\n      difficulty: 7\n    damage: 2", "pool: 3\n    difficulty: 7\n    damage: 2"),
        ("effects:\n    - give: prone\n    to: actor", "effects:\n    - give: prone\n      to: actor"),
        (
            "pool: 3\r\n hook:\r\n\r\n   pool: 2\r\n\r\nbans: kick",
            "pool: 3\r\n  hook:\r\n\r\n    pool: 2\r\n\r\nbans: kick",
        ),
        ("pool: 3\n    difficulty = 7\n", "pool: 3\n    difficulty: 7\n"),
        ("effects:\n    - give prone", "effects:\n    - give: prone"),
        ("pool: 3\n  difficulty: 7\n    damage: 2", "pool: 3\n    difficulty: 7\n    damage: 2"),
        ("  pool: 3\n    difficulty: 7", "pool: 3\n    difficulty: 7"),
        ("pool: 3\n  effects:\n      - give: prone", "pool: 3\n    effects:\n      - give: prone"),
        (
            "pool: 3\n  hook:\n  pool: 2\n  damage: 1\n  tap: {}",
            "pool: 3\n  hook:\n    pool: 2\n    damage: 1\n  tap: {}",
        ),
        ("pool: 3\n\tdifficulty: 7\n\tdamage: 2", "pool: 3\n    difficulty: 7\n    damage: 2"),
        ("choices:\n      big: 0\n    dificulty: big", "choices:\n      big: 0\n    difficulty: big"),
        ("summary: Note: it hurts  # Ask Mack.", 'summary: "Note: it hurts"  # Ask Mack.'),
        ("summary: “Hold: fast”", 'summary: "Hold: fast"'),
        ("damage: Strength x 2", "damage: Strength * 2"),
        ("damage: [Strength+1]", "damage: Strength+1"),
        ("requires: Brawl => 2", "requires: Brawl >= 2"),
    ],
)
def test_a_fix_mends_its_mistake(wrong, right):
    assistant = Assistant({"house.yaml": JAB + wrong})
    (problem,) = assistant.problems
    assert assistant.catalog is None
    assert [fix.applied_to(JAB + wrong) for fix in assistant.fixes(problem)] == [JAB + right]


def test_a_fix_that_would_bring_another_mistake_is_not_offered():
    assistant = Assistant({"house.yaml": JAB + "pool: 2 + targt"})
    assert "did you mean `target`" in assistant.problems[0].message and assistant.fixes(assistant.problems[0]) == []


@pytest.mark.parametrize(
    "record",
    [
        "name: Jab\n  Jab!: {pool: 3}",  # The advice names `replaces`.
        "pool: Dexterity + Brawl/Melee",
        "difficulty: difficulty + 1",
        "difficulty: min(2d6)",
        "effects: {give: prone, until: later}",
        "choices:\n      big: 0\n    flourish: 3\n    pool: 2 + big",
        "difficulty: 7\n    on_hit:\n      damage: Strength + 2",
        "difficulty: 7\n    on_hit: {damage: Strength + 2}",
        "summary: Quick.\n    notes: Agreed in May",
        "effects: {give: ungrappled}",
        "dificulty: 7\n    difficulty: 8",
        "examples: {scene: {combatants: {thug1: {}, ann: {}}, actor: thug3}, play: {}}",
        # This could belong to either list.
        "effects:\n      - if: botch\n        then:\n          - give: prone\n         - say: Ouch.",
    ],
)
def test_no_fix_is_offered_where_it_would_be_a_guess(record):
    assistant = Assistant({"house.yaml": JAB + record})
    assert assistant.problems and [fix.title for each in assistant.problems for fix in assistant.fixes(each)] == []


STARTERS = [starter(load(), "house", game) for game in load().games]


def shifted(text, number, by):
    lines = text.split("\n")
    indent = len(lines[number]) - len(lines[number].lstrip()) + by
    return (
        None
        if indent < 0
        else "\n".join([*lines[:number], " " * indent + lines[number].lstrip(), *lines[number + 1 :]])
    )


@settings(max_examples=150)
@given(text=st.sampled_from(STARTERS), by=st.sampled_from([-4, -3, -2, -1, 1, 2, 3, 4]), data=st.data())
def test_the_first_fix_for_a_shifted_line_gives_back_the_same_rules(text, by, data):
    slipped = shifted(text, data.draw(st.integers(0, text.count("\n"))), by)
    assume(slipped)
    assistant = Assistant({"house.yaml": slipped})
    fix = next((fix for problem in assistant.problems for fix in assistant.fixes(problem)), None)
    assert fix is None or yaml.safe_load(fix.applied_to(slipped)) == yaml.safe_load(text)


@pytest.mark.parametrize("by", [-2, -1])
def test_a_line_that_is_indented_too_little_is_itself_blamed_and_mended_in_one_click(by):
    text = STARTERS[-1]
    for number, line in enumerate(text.split("\n")):
        assistant = Assistant({"house.yaml": (slipped := shifted(text, number, by) or text)})
        if assistant.problems:
            own = [each for each in assistant.problems if each.line == number + 1]
            assert own and [fix.applied_to(slipped) for fix in assistant.fixes(own[0])] == [text], line


def test_a_list_of_every_key_is_no_advice():
    assistant = Assistant({"house.yaml": "game: wod\nflavour: grim"})
    assert "use `game`, `rulebook`" in assistant.problems[0].message and assistant.fixes(assistant.problems[0]) == []


def test_a_name_in_full_leads_to_the_games_three_letters():
    text = "game: sos\nmaneuvers:\n  jab:\n    damage: Strength + 2"
    (problem,) = (assistant := Assistant({"house.yaml": text})).problems
    assert [fix.applied_to(text).lower() for fix in assistant.fixes(problem)] == [text.replace("Strength", "str")]


def test_a_broken_scene_leaves_the_rules_usable():
    assistant = Assistant({"other.yaml": OTHER, "fight.yaml": "game: wod\ncombatants: {ann: {rgae: 1}}"})
    assert [each.file for each in assistant.problems] == ["fight.yaml"] and "other/maul" in assistant.catalog


def test_the_maneuver_at_a_line():
    text = "game: wod\nrulebook: mine\nmaneuvers:\n  Leg Sweep:\n    pool: [\n\n  jab: {}\nbans: kick"
    found = [Assistant({"a.yaml": text}).maneuver_at("a.yaml", line) for line in range(3, 9)]
    assert found == [None, "mine/leg-sweep", "mine/leg-sweep", "mine/leg-sweep", "mine/jab", None]


def test_a_wrong_argument_is_named():
    with pytest.raises(InvalidRules, match=r"no text was given as `b\.yaml`"):
        Assistant({"a.yaml": ""}).completions("b.yaml", 1, 1)


@pytest.mark.parametrize("name", ["d20.yaml", "vampire.yaml", "wound-table.yaml", "haymaker.yaml"])
def test_it_answers_anywhere_in_a_text_that_is_cut_anywhere(name):
    whole, rng = (EXAMPLES / name).read_text(encoding="utf-8"), random.Random(name)
    answers = 0
    for _ in range(25):
        spot = rng.randrange(len(whole))
        assistant, place = at_the_cursor(f"{whole[:spot]}‸{whole[spot + rng.choice((0, 3, 40, 9999)) :]}")
        answers += bool(assistant.completions(*place)) + bool(assistant.meaning(*place))
        assert all(isinstance(assistant.fixes(each), list) for each in assistant.problems[:2])
    assert answers > 5
