"""A file as people really save or type it means what a clean one does."""

import json

import pytest

import maneuvers

RULEBOOK = """\
game: wod
maneuvers:
  low-blow:
    name: Coup bas à l’aîné
    pool: Dexterity + Hard_Martial_Arts - 1
    difficulty: 8
    damage: Strength * 2
    damage_type: lethal
    effects:
      - give: prone
"""
SCENE = """\
game: wod
combatants:
  Zoë:
    strength: 2
    dexterity: 3
    hard_martial_arts: 2
    armor: -1
    cover: half
    weapon: throwing-knife
  bo:
    soaks_lethal: true
    stamina: 2
    conditions: [prone]
"""


def swapped(*pairs):
    def change(text):
        for old, new in pairs:
            text = text.replace(old, new)
        return text.encode()

    return change


WAYS = {
    "utf-8 with a mark, and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": swapped(("\n", "\r")),
    "tabs on lines that hold nothing": swapped(("game: wod\n", "game: wod\n\t\n\t# Ours\n")),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "a comment that names another encoding": lambda text: f"# coding: cp1252\n{text}".encode(),
    "line separators for line ends": swapped(("\n", "\u2028")),
    "windows-1252": lambda text: text.encode("cp1252"),
    "document markers": lambda text: f"# Ours\n---\n{text}...\n".encode(),
    "the book's letter case": swapped(
        ("damage_type: lethal", "Damage Type: Lethal"),
        ("pool", "POOL"),
        ("hard_martial_arts", "Hard Martial Arts"),
        ("Hard_Martial_Arts", "Hard Martial Arts"),
        ("prone", "Prone"),
        ("game: wod", "Game: WoD"),
        ("low-blow", "Low Blow"),
        ("throwing-knife", "Throwing Knife"),
        ("true", "Yes"),
    ),
    "typeset signs": swapped(("- 1", "– 1"), ("-1", "−1"), ("*", "×"), ("- give", "– give")),
    "curly quotes": swapped(("lethal\n", "“lethal”\n"), ("half", "‘half’"), ("Strength * 2", "“Strength * 2”")),
    "no-break spaces": swapped((": ", ":\u00a0"), ("    ", "\u00a0" * 4), (" + ", "\u202f+\u2009")),
    "invisible characters": swapped(
        ("pool", "\u200bpool"), ("Dexterity", "Dex\u00adterity"), (": 8", ":\u200b 8\u200b"), ("bo:", "bo\ufeff:")
    ),
    "quoted and padded numbers": swapped((": 8", ": '08'"), (": 2\n", ': "+2"\n'), (": 3\n", ": 3.0\n")),
    "one item and no list": swapped(("- give", "give"), ("[prone]", "prone")),
}


def meaning(rulebook, scene):
    catalog = maneuvers.load(rulebook)
    maneuver, read = catalog["house/low-blow"], catalog.scene(scene)
    return maneuver.name, read.to_dict(), maneuver.odds(read).to_dict()


@pytest.mark.parametrize("way", WAYS)
def test_it_means_the_same(write, way):
    clean = meaning(write(RULEBOOK), write(SCENE, "scene.yaml"))
    assert clean[0] == "Coup bas à l’aîné"
    assert meaning(write(WAYS[way](RULEBOOK)), write(WAYS[way](SCENE), "scene.yaml")) == clean


def test_a_guessed_encoding_is_a_warning(write):
    (warning,) = maneuvers.load(write(RULEBOOK.encode("cp1252"))).warnings
    assert (warning.code, warning.line) == ("guessed-encoding", 4)


@pytest.mark.parametrize("words", ["Zoë \u00ad Épée", "●●●○○ ─── ½ ×", "🎲 \u00ad ñ"])
def test_utf_8_is_never_taken_for_anything_else(catalog, words):
    scene = catalog.scene_from_text(f'game: wod\ncombatants: {{a: {{}}}}\nnotes: "{words}"'.encode())
    assert (scene.to_dict()["notes"], scene.warnings) == (words, [])


@pytest.mark.parametrize("padding", ["", " "])
@pytest.mark.parametrize(
    ("name", "code"), [("Épée".encode(), "guessed-encoding"), ("“Épée”".encode(), "unreadable-file")]
)
def test_one_stray_byte_is_pointed_to(catalog, name, code, padding):
    """The second name has a byte that Windows-1252 lacks. Any even number of bytes can be read as UTF-16."""
    data = b"game: wod\nmaneuvers:\n  jab:\n    name: " + name + b"\n    # Mack\x92s" + padding.encode()
    assert [(each.code, each.line, each.column) for each in catalog.check({"a.yaml": data})] == [(code, 5, 11)]


@pytest.mark.parametrize("mark", "–—−•")
@pytest.mark.parametrize(
    ("written", "read"),
    [
        (">\n      One blow\n      * or two * to the face.", "One blow * or two * to the face."),
        ("|-\n      * One.\n      * Two.", "* One.\n* Two."),
        ('"One\n      * or two."', "One * or two."),
        ("One\n      * or two.", "One * or two."),
    ],
)
def test_a_dash_in_prose_stays_and_one_in_a_list_starts_an_item(catalog, mark, written, read):
    text = f"game: wod\nnotes:\n  * {written}\n  * Last.\ncombatants: {{a: {{}}}}".replace("*", mark)
    first, last = catalog.scene_from_text(text).to_dict()["notes"]
    assert (first.strip(), last) == (read.replace("*", mark), "Last.")


@pytest.mark.parametrize(
    "text",
    [
        'game: wod\nmaneuvers:\n  jab:\n    summary: "Quick.\u2028Light."\n    pool: Witts',
        "game: wod\nmaneuvers:\n  jab:\n    summary: 'Quick.\x85Light.'\n    pool: Witts",
        'game: wod\nmaneuvers: {jab: {summary: "Quick.\u2029\x85Light.", pool: Witts}}',
        "game: wod  # Ours.\u2028\nmaneuvers: {jab: {pool: Witts}}",
        "\ufeff{game: wod, maneuvers: {jab: {pool: Witts}}}",
        "game: wod\nmaneuvers:\n  jab:\n  \u200b  pool:\u200b\u200b Witts",
    ],
)
def test_lines_and_columns_are_those_that_an_editor_shows(catalog, text):
    before = text.partition("Witts")[0].split("\n")
    (problem,) = catalog.check({"a.yaml": text})
    assert (problem.line, problem.column, problem.end_column) == (len(before), len(before[-1]) + 1, len(before[-1]) + 6)


def test_a_line_separator_that_cuts_a_text_is_named(catalog):
    (problem,) = catalog.check(
        {"a.yaml": "game: wod\nmaneuvers:\n  jab:\n    summary: Quick.\u2028Light.\n    pool: 3"}
    )
    assert (problem.line, problem.column, "invisible line break" in problem.message) == (4, 20, True)


def test_command_line_values_are_read_the_same_way(run):
    typed = (
        "WoD/Body Slam",
        "--set",
        "Actor.Hard Martial Arts=\u00a0+4",
        "--adjust",
        "Difficulty=−1",
        "--actor",
        "ANN",
    )
    clean = ("wod/body-slam", "--set", "actor.hard_martial_arts=4", "--adjust", "difficulty=-1")
    results = [json.loads(run("roll", *words, "--seed", "1", "--json").stdout) for words in (typed, clean)]
    assert results[0] == results[1]
    assert results[0]["rolls"][0]["inputs"]["difficulty"] == 5


@pytest.mark.parametrize("name", ["no", "on", "010", "1:30", "null", "none", "12", "a: b", "é #1"])
def test_a_name_that_yaml_would_misread_survives_saving(run, write, name):
    write(json.dumps({"game": "wod", "combatants": {"ann": {}, name: {"notes": name}}}), "in.json")
    assert run("roll", "wod/end-round", "--scene", "in.json", "--save", "out.yaml").exit_code == 0
    saved = maneuvers.load().scene("out.yaml")
    assert (saved.target, saved.to_dict()["combatants"][name]["notes"]) == (name, name)
