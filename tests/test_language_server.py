"""`maneuvers lsp`, through a real client."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import client_capabilities, make_test_lsp_client

OTHER = "game: wod\ntraits:\n  rage: {summary: How angry.}\n"
# The die takes two UTF-16 units, so the editor's columns after it are one more than ours.
HOUSE = "game: wod\nmaneuvers:\n  jab: {name: 🎲, extends: wod/kick, damage: Strenght + rage}\n"


class Editor:
    def __init__(self, client, folder):
        self.client = client
        self.folder = folder
        self.version = 0

    def document(self, name="house.yaml"):
        return types.TextDocumentIdentifier((self.folder / name).as_uri())

    async def problems(self, name="house.yaml"):
        # Requests are answered in order, so by now every notice has come.
        await self.client.text_document_definition_async(
            types.DefinitionParams(self.document(name), types.Position(0, 0))
        )
        return self.client.diagnostics[self.document(name).uri]

    def open(self, text, name="house.yaml"):
        item = types.TextDocumentItem(self.document(name).uri, "yaml", 0, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, span, text, name="house.yaml"):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.document(name).uri)
        change = types.TextDocumentContentChangePartial(span, text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


def units(line, word):
    return len(HOUSE.split("\n")[line].partition(word)[0].encode("utf-16-le")) // 2


@pytest.fixture
def edit(tmp_path):
    tmp_path /= "Campaign #2, 100% é"
    tmp_path.mkdir()
    (tmp_path / "other.yaml").write_text(OTHER, encoding="utf-16")
    (tmp_path / "compose.yaml").write_text("services: {db: {image: x}}", encoding="utf-8")

    async def session(steps):
        client = make_test_lsp_client()
        await client.start_io(sys.executable, "-m", "maneuvers", "lsp")
        folders = [types.WorkspaceFolder(tmp_path.as_uri(), "rules")]
        await client.initialize_session(
            types.InitializeParams(client_capabilities("visual-studio-code"), workspace_folders=folders)
        )
        try:
            await asyncio.wait_for(steps(Editor(client, tmp_path)), 90)
        finally:
            await client.shutdown_session()
            await client.stop()

    # A thread of its own, since a browser's tests may have an event loop in this one.
    return lambda steps: ThreadPoolExecutor(1).submit(asyncio.run, session(steps)).result()


def test_a_mistake_is_marked_and_its_quick_fix_mends_it(edit):
    async def steps(editor):
        editor.open(HOUSE)
        (problem,) = await editor.problems()
        start = units(2, "Strenght")
        assert (problem.range, problem.code) == (span(2, start, start + 8), "unknown-name")
        asked = types.CodeActionParams(editor.document(), problem.range, types.CodeActionContext([problem]))
        (action,) = await editor.client.text_document_code_action_async(asked)
        (change,) = action.edit.changes[editor.document().uri]
        assert (change.range, change.new_text) == (problem.range, "Strength")
        editor.change(change.range, change.new_text)
        assert not await editor.problems()

    edit(steps)


def test_an_unsaved_edit_to_one_file_reaches_another_and_strangers_are_left_alone(edit):
    async def steps(editor):
        editor.open(HOUSE.replace("Strenght", "Strength"))
        editor.open(OTHER, "other.yaml")
        editor.open("services: [", "compose.yaml")
        editor.change(span(2, 2, 6), "fury", "other.yaml")
        assert ["`rage`" in each.message for each in await editor.problems()] == [True]
        assert not await editor.problems("compose.yaml")

    edit(steps)


def test_completion_in_a_text_that_does_not_parse(edit):
    async def steps(editor):
        editor.open("game: wod\nmaneuvers:\n  jab: {name: 🎲, pool: max(target.ra")
        found = await editor.client.text_document_completion_async(
            types.CompletionParams(editor.document(), types.Position(2, 37))
        )
        (item,) = found.items
        assert (item.text_edit.new_text, item.text_edit.range) == ("Rage", span(2, 35, 37))
        assert "How angry" in item.documentation

    edit(steps)


def test_hover_and_definition(edit):
    async def steps(editor):
        async def hover(word):
            asked = types.HoverParams(editor.document(), types.Position(2, units(2, word) + 1))
            return (await editor.client.text_document_hover_async(asked)).contents.value

        async def definition(word):
            asked = types.DefinitionParams(editor.document(), types.Position(2, units(2, word) + 1))
            found = await editor.client.text_document_definition_async(asked)
            return (
                Path(to_fs_path(found.uri))
                .read_bytes()
                .decode("utf-16" if word == "rage" else "utf-8")
                .splitlines()[found.range.start.line]
                .strip()
            )

        editor.open(HOUSE)
        assert all(words in card for card in [await hover("wod/kick")] for words in ("### Kick", "by the book"))
        editor.change(span(2, units(2, "Strenght"), units(2, " + rage")), "Strength")
        # Five dice at difficulty 7 succeed 76% of the time.
        assert all(words in card for card in [await hover("jab")] for words in ("Strength + Rage", "76% success"))
        assert "### Kick" in await hover("wod/kick") and "How angry" in await hover("rage")
        assert (await definition("wod/kick"), await definition("rage")) == ("kick:", "rage: {summary: How angry.}")
        editor.change(span(3, 0, 0), "  broken: {")
        await editor.problems()
        assert "before the text had a mistake" in await hover("jab")

    edit(steps)


@pytest.mark.parametrize(
    "text",
    [
        'game: wod\nmaneuvers:\n  jab:\n    summary: "Quick.\u2028Light."\n    pool: Witts\n    damage: 2\n',
        'game: wod\r\nmaneuvers:\r\n  jab: {summary: "\x85🎲\u2029", pool: Witts}\r\n',
        "\ufeff{game: wod, maneuvers: {jab: {pool: Witts}}}",
    ],
)
def test_positions_count_lines_as_the_protocol_does(edit, text):
    before = text.partition("Witts")[0].split("\n")
    line, start = len(before) - 1, len(before[-1].encode("utf-16-le")) // 2

    async def steps(editor):
        editor.open(text)
        (problem,) = await editor.problems()
        asked = types.CodeActionParams(editor.document(), problem.range, types.CodeActionContext([problem]))
        (action,) = await editor.client.text_document_code_action_async(asked)
        (change,) = action.edit.changes[editor.document().uri]
        assert (problem.range, change.range, change.new_text) == (span(line, start, start + 5),) * 2 + ("Wits",)
        editor.change(change.range, change.new_text)
        assert not await editor.problems()

    edit(steps)
