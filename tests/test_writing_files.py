"""Nothing that a person wrote is lost, and whatever a save holds opens again."""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import maneuvers

FIGHT = "game: wod\ncombatants:\n  ann: {strength: 5, dexterity: 2}\n  bo: {stamina: 2}\n"
HIT = ("roll", "wod/kick", "--dice", "attack=7,7", "--dice", "damage=6,6,6,2,2,2,2", "--dice", "soak=2,2")
SCHEMA_LINE = "# yaml-language-server: $schema=schemas/scene.json\n"
WRITERS = {
    "save": ("roll", "wod/kick", "--save"),
    "cards": ("cards", "wod/kick", "-o"),
    "list": ("list", "--game", "hero", "-o"),
    "markdown": ("list", "--game", "wod", "--format", "markdown", "-o"),
    "json list": ("list", "--game", "hero", "--json", "-o"),
    "schema": ("schema", "scene", "-o"),
}


def copies():
    return [path.read_text(encoding="utf-8") for path in sorted(Path().rglob("*.bak"))]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    "rulebook",
    [
        '{"game": "wod", "maneuvers": {"jab": {}}}',
        "  game: wod\n  traits: {rage: 0}\n",
        "'game': wod\n'weapons': {}\n",
        '{\n  "game": "wod",\n  "maneuvers": {"jab": {\n',
        "game: wod\nsituation: {foggy: false}\n",
        "game: wod\nmaneuvers: {jab: {}}".encode("utf-16"),
    ],
)
def test_a_rulebook_is_never_replaced(run, write, writer, rulebook):
    data = rulebook if isinstance(rulebook, bytes) else rulebook.encode()
    result = run(*WRITERS[writer], write(data, "rules.txt"))
    assert (result.exit_code, "rulebook" in result.output) == (1, True)
    assert [path.read_bytes() for path in Path().iterdir()] == [data]


@pytest.mark.parametrize("writer", WRITERS)
def test_a_read_only_file_is_never_replaced(run, write, writer):
    Path(write("Mine.", "out.txt")).chmod(0o444)
    result = run(*WRITERS[writer], "out.txt")
    assert (result.exit_code, "read-only" in result.output, Path("out.txt").read_text()) == (1, True, "Mine.")


@pytest.mark.parametrize("writer", WRITERS)
def test_other_text_is_kept_under_a_fresh_name_and_our_own_is_not(run, write, writer):
    write("An older copy.", "notes.md.1.bak")
    result = run(*WRITERS[writer], write("Plans for Friday.", "notes.md"))
    assert (result.exit_code, "notes.md.2.bak" in result.stderr) == (0, True)
    assert "Notice" not in run(*WRITERS[writer], "notes.md").stderr
    assert copies() == ["An older copy.", "Plans for Friday."]
    edited = Path("notes.md").read_text(encoding="utf-8") + "# My own note\n"
    Path("notes.md").write_text(edited, encoding="utf-8")
    result = run(*WRITERS[writer], "notes.md")
    assert edited in (*copies(), Path("notes.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_copy_of_our_own_file_is_known_by_its_text(run, write, writer, line_end):
    run(*WRITERS[writer], "a.md")
    write(Path("a.md").read_bytes().replace(b"\n", line_end), "b.md")
    result = run(*WRITERS[writer], "b.md")
    assert (result.exit_code, copies()) == (0, [])


@pytest.mark.parametrize("writer", WRITERS)
def test_an_edit_inside_our_own_file_is_kept(run, write, writer):
    run(*WRITERS[writer], "a.md")
    edited = Path("a.md").read_text(encoding="utf-8").replace("2", "3").replace("Punch", "Pinch")
    assert run(*WRITERS[writer], write(edited.encode(), "a.md")).exit_code == 0
    assert copies() == [edited]


def test_a_saved_scene_is_not_taken_for_something_that_can_be_generated_again(run, write):
    run(*WRITERS["save"], "a.txt")
    saved = Path("a.txt").read_text(encoding="utf-8")
    run(*WRITERS["list"], "a.txt")
    assert copies() == [saved]


def test_notes_with_a_credit_are_not_a_rulebook(run, write):
    notes = "# Friday\n\nCredit: Mack\nName: the docks\n"
    assert (run(*WRITERS["list"], write(notes, "notes.md")).exit_code, copies()) == (0, [notes])


@pytest.mark.parametrize("writer", WRITERS)
def test_a_files_time_is_when_it_was_written(run, write, writer):
    before = Path(write("", "before")).stat().st_mtime_ns
    run(*WRITERS[writer], "out")
    assert before <= Path("out").stat().st_mtime_ns <= Path(write("", "after")).stat().st_mtime_ns


@pytest.mark.parametrize("words", [("new", "house.yaml", "--game", "wod"), (*WRITERS["save"], "notes.txt")])
def test_a_kill_leaves_no_half_file_and_the_next_write_clears_its_draft(run, write, words):
    write("Mine.", "notes.txt")
    killed = "import os, maneuvers.apps.cli; os.fsync = lambda _: os._exit(9); maneuvers.apps.cli.main()"
    assert subprocess.run([sys.executable, "-c", killed, *words]).returncode == 9
    assert sorted(path.suffix for path in Path().iterdir()) == [".tmp", ".txt"]
    assert Path("notes.txt").read_text() == "Mine."
    assert run(*words).exit_code == 0 and not list(Path().glob("*.tmp"))


def test_a_save_waits_for_a_program_that_has_the_file_open(catalog, write, monkeypatch):
    """As Windows does, the first tries are refused."""
    refusals = [PermissionError(13, "Access is denied")] * 3

    def replace(draft, path):
        if refusals:
            raise refusals.pop()
        shutil.move(draft, path)

    monkeypatch.setattr(Path, "replace", replace)
    scene = catalog.scene(write(FIGHT, "fight.yaml")).with_values({"bo.wounds": 2})
    assert (scene.save("fight.yaml"), catalog.scene("fight.yaml")) == ([], scene)


def test_a_list_is_written_as_it_is_printed_and_a_new_one_replaces_it(run, write):
    run("list", "--game", "wod", "-o", "list.md")
    words = ("list", "--game", "sos", "--format", "markdown")
    assert "Notice" not in run(*words, "-o", "list.md").stderr
    assert (Path("list.md").read_text(encoding="utf-8"), copies()) == (run(*words).stdout, [])


@pytest.mark.parametrize(
    ("old", "says"),
    [
        (FIGHT.replace("ann", "mack"), "had mack"),
        (FIGHT, "not played from"),
        (FIGHT + "notes: The docks.\n", "notes"),
        ("game: hero\ncombatants: {ann: {str: 20}}\n", "other text"),
    ],
)
def test_a_forgotten_scene_does_not_cost_the_group_its_characters(run, write, old, says):
    result = run("roll", "wod/kick", "--save", write(old, "fight.yaml"))
    assert (result.exit_code, says in result.stderr, copies()) == (0, True, [old])


def test_a_forgotten_scene_does_not_cost_a_saved_fight_either(run, write):
    run(*HIT, "--scene", write(FIGHT, "start.yaml"), "--save", "fight.yaml")
    saved = Path("fight.yaml").read_text()
    run("roll", "wod/kick", "--save", "fight.yaml")
    assert copies() == [saved]


@pytest.mark.parametrize("extra", ["# Friday\n", "notes: Calm. # for now\n", "notes: &calm Calm.\n"])
def test_comments_are_kept_in_a_copy(run, write, extra):
    result = run(*HIT, "--scene", write(FIGHT + extra, "fight.yaml"), "--save", "fight.yaml")
    assert ("comments" in result.stderr, copies()) == (True, [FIGHT + extra])


def test_a_fight_goes_on_in_one_file_with_no_copy_and_keeps_its_schema_line(run, write):
    write(SCHEMA_LINE + FIGHT + "notes: 'Room #3'\n", "fight.yaml")
    for _ in range(2):
        assert run(*HIT, "--scene", "fight.yaml", "--save", "fight.yaml").stderr == ""
    assert Path("fight.yaml").read_text().startswith(SCHEMA_LINE)
    assert (maneuvers.load().scene("fight.yaml").evaluate("target.wounds"), copies()) == (6, [])
    Path("saves").mkdir()
    run("roll", "end-round", "--scene", "fight.yaml", "--save", "saves/next.yaml")
    assert Path("saves/next.yaml").read_text().startswith(SCHEMA_LINE.replace("=", "=../"))


def test_a_program_saves_after_each_play_with_no_copy(catalog, write):
    scene = catalog.scene(write(FIGHT, "fight.yaml"))
    for wounds in range(3):
        scene = catalog["wod/end-round"].resolve(scene.with_values({"bo.wounds": wounds})).scene
        assert scene.save("fight.yaml") == []
    assert "had bo" in scene.without_combatant("bo").save("fight.yaml")[0]


@pytest.mark.parametrize(("into", "other"), [("ann.yaml", "bo.yaml"), ("bo.yaml", "ann.yaml")])
def test_saving_merged_scenes_into_one_of_them_says_that_the_rest_will_override_it(run, write, into, other):
    write("game: wod\ncombatants: {ann: {strength: 5, dexterity: 2}}", "ann.yaml")
    write("combatants: {bo: {stamina: 2}}", "bo.yaml")
    result = run(*HIT, "--scene", "ann.yaml", "--scene", "bo.yaml", "--save", into)
    assert (f"{other} will override" in result.stderr, copies()) == (True, [])


def test_of_several_saves_at_once_none_is_lost(catalog, write):
    write(FIGHT, "fight.yaml")
    scenes = [catalog.scene("fight.yaml").with_values({"bo.wounds": wounds}) for wounds in range(1, 7)]
    with ThreadPoolExecutor(6) as pool:
        notices = list(pool.map(lambda scene: scene.save("fight.yaml"), scenes))
    kept = [catalog.scene_from_text(text) for text in (*copies(), Path("fight.yaml").read_text())]
    assert sorted(scene.evaluate("target.wounds") for scene in kept) == [1, 2, 3, 4, 5, 6]
    assert sorted(map(len, notices)) == [0, 1, 1, 1, 1, 1]


def test_a_failed_save_leaves_no_copy_behind(catalog, write, monkeypatch):
    def refuse(*_):
        raise OSError(13, "Permission denied")

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with pytest.raises(maneuvers.InvalidRules, match="Permission denied; if another program has it open"):
        catalog["wod/kick"].sample_scene().save(write("Mine.", "notes.txt"))
    assert os.listdir() == ["notes.txt"]  # noqa: PTH208


@pytest.mark.parametrize("options", [{}, {"ensure_ascii": False}, {"indent": "\t"}])
def test_what_json_dump_writes_loads(catalog, options):
    names = ("Ann 🐺", "<<", "a\x7fb", "line\u2028break", "\\ud83d\\udc3a")
    text = json.dumps({"game": "wod", "combatants": {name: {"notes": name} for name in names}}, **options)
    sheets = catalog.scene_from_text(text).to_dict()["combatants"]
    assert {name: sheet["notes"] for name, sheet in sheets.items()} == {name: name for name in names}


def test_a_mistake_after_an_emoji_keeps_its_column(catalog):
    text = json.dumps({"game": "wod", "combatants": {"🐺": {"strenght": 1}}})
    with pytest.raises(maneuvers.InvalidRules) as caught:
        catalog.scene_from_text(text)
    assert caught.value.problems[0].column == text.index('"strenght') + 1


AWKWARD = st.sampled_from(["none", "None", "null", "~", "<<", "\x7f", "\x85", "a\u00a0b", "\u200b", "“a”", "- a", "#"])
TEXTS = AWKWARD | st.text(max_size=8)


@given(
    name=TEXTS.filter(lambda text: text.strip("\u200b").strip()), text=TEXTS, suffix=st.sampled_from(["yaml", "json"])
)
def test_any_text_that_a_scene_holds_survives_a_save(catalog, tmp_path_factory, name, text, suffix):
    table = catalog.with_text("game: wod\ntraits: {motto: text, rival: combatant, titles: {list_of: text}}")
    sheet = {"motto": text, "titles": [text], "notes": {"about": text}}
    scene = table.scene({"game": "wod", "combatants": {"the first": {}, "the second": {}, name: sheet}})
    name = scene.combatants[-1]
    scene = table.scene(scene.to_dict() | {"target": name}).with_values({"the first.rival": name})
    path = tmp_path_factory.mktemp("save") / f"fight.{suffix}"
    scene.save(path)
    again = table.scene(path)
    assert (again, again.target, again.evaluate("rival")) == (scene, name, name)
    assert again.evaluate("target.motto") == scene.evaluate("target.motto") is not None
