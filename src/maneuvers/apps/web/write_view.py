"""The Write view: the files, the editor with its mistakes, the maneuver under the cursor, and the catalog."""

import asyncio
from functools import partial
from pathlib import Path

from nicegui import ui

from maneuvers import Assistant, Catalog, ManeuverError, Problem, load
from maneuvers.apps.shared.deck import card_as_html
from maneuvers.apps.shared.folder import Folder
from maneuvers.apps.shared.rulebook_text import game_of, starter, with_house_rule
from maneuvers.apps.web.editor import Drafts, Editor
from maneuvers.apps.web.frame import (
    address,
    announcing,
    box,
    button,
    each_second,
    field,
    game_names,
    link,
    message,
    named,
    show_mistakes,
    telling_errors,
    text,
    unmarked,
)
from maneuvers.apps.web.preview import Preview
from maneuvers.common.spelling import counted, fold

# Checking waits this long for the next key.
_PAUSE_SECONDS = 0.2
_MOST_PROBLEMS = 12


def texts_in(folder: Folder) -> dict[str, str]:
    return {name: file.text for name, file in folder.files("rules", "scene").items() if file.text.strip()}


def catalog_or_the_book(folder: Folder) -> Catalog:
    try:
        return folder.catalog()
    except ManeuverError:
        return load()


def _start_a_file(folder: Folder, game: str, name: str = "") -> None:
    with telling_errors():
        name = name.strip() or folder.unused_name("house")
        name += "" if name.lower().endswith((".yaml", ".yml")) else ".yaml"
        folder.create(name, starter(catalog_or_the_book(folder), Path(name).stem, game))
        ui.navigate.to(address("/", file=name))


def _welcome(folder: Folder) -> None:
    catalog = load()
    with box("welcome"):
        text("Which game are your house rules for?", tag="h2")
        text("Each starter has a rule or two to change. It is saved in this folder as you type.", "faint")
        with box("tiles"):
            for id, name in game_names(catalog).items():
                with button(name, partial(_start_a_file, folder, id), "tile"):
                    text(catalog.describe(id)["summary"], tag="small")
        link("Or start from a card in the catalog", "/catalog")


class WriteView:
    def __init__(self, folder: Folder, name: str, line: int, draft: str) -> None:
        self.folder = folder
        files = folder.files("rules", "scene")
        if unreadable := folder.unreadable():
            show_mistakes(folder, unreadable)
        if not files:
            ui.timer(0, Drafts(folder).watch, once=True)
            _welcome(folder)
            return
        self.name = name if name in files else min(files, key=lambda each: folder.kind(each) != "rules")
        self.assistant: Assistant | None = None
        self._edits = 0
        self._others: dict[str, str] = {}
        with box("write"):
            with box("stack"):
                self.tabs = named(box("files", "nav"), "Files")
                self.drafts = Drafts(folder)
                self.editor = Editor(folder, self.name, files[self.name], self._check_soon, self._show_the_maneuver)
                self.problems = named(box("problems", "section"), "Mistakes")
            self.preview = Preview(self.editor)
        self.dialog = self._new_file_dialog()
        self._show_files([])
        ui.timer(0, partial(self._start, line, draft), once=True)
        each_second(self._follow_the_disk)

    async def _start(self, line: int, draft: str) -> None:
        await self.editor.start(line, draft)
        if not self.problems.is_deleted:
            self.drafts.watch()
            await self._check_soon()

    def _other_texts(self) -> dict[str, str]:
        return texts_in(self.folder) | {self.name: ""}

    async def _follow_the_disk(self) -> None:
        if not self.editor.has_started:
            return
        self.editor.follow_the_disk()
        if self._others and self._others != await asyncio.to_thread(self._other_texts):
            await self._check_soon()

    async def _check_soon(self) -> None:
        self._edits += 1
        edit = self._edits
        await asyncio.sleep(_PAUSE_SECONDS)
        if edit != self._edits:
            return
        self._others = self._other_texts()
        assistant = Assistant(self._others | {self.name: self.editor.text})
        problems = await asyncio.to_thread(lambda: assistant.problems)
        if edit != self._edits or self.problems.is_deleted:
            return
        self.assistant = assistant
        self.editor.mark([each for each in problems if each.file == self.name])
        self._show_files(problems)
        rows = self._show_problems(problems)
        self.preview.follow(assistant.catalog)
        self._show_the_maneuver()
        for problem, row in rows:
            fixes = await asyncio.to_thread(assistant.fixes, problem)
            if edit != self._edits or row.is_deleted:
                return
            with row:
                for fix in fixes:
                    button(
                        unmarked(fix.title), partial(self._mend, edit, fix.applied_to(self.editor.text)), "small main"
                    )

    def _mend(self, edit: int, mended: str) -> None:
        if edit == self._edits:
            self.editor.edit(mended)

    def _show_the_maneuver(self) -> None:
        if self.assistant:
            self.preview.show(self.assistant.maneuver_at(self.name, *self.editor.cursor))

    def _show_files(self, problems: list[Problem]) -> None:
        self.tabs.clear()
        with self.tabs:
            for name in self.folder.files("rules", "scene"):
                is_broken = any(each.file == name and each.severity == "error" for each in problems)
                made = link(f"{name} ⚠" if is_broken else name, address("/", file=name), "file")
                made.props["aria-current"] = "page" if name == self.name else "false"
            button("New file", lambda: self.dialog.open(), "small")
            link("Catalog", address("/catalog", file=self.name), "button small")

    def _show_problems(self, problems: list[Problem]) -> list[tuple[Problem, ui.element]]:
        """Gives the rows of this file's, for their fixes."""
        self.problems.clear()
        rows = []
        errors = sum(each.severity == "error" for each in problems)
        totals = {"mistake": errors, "warning": len(problems) - errors}
        counts = [counted(count, noun) for noun, count in totals.items() if count]
        with self.problems:
            announcing(text(" and ".join(counts) or "No mistakes", "bad" if errors else "good", "h2"))
            for problem in sorted(problems, key=lambda each: each.file != self.name)[:_MOST_PROBLEMS]:
                with box(f"problem {problem.severity}") as row:
                    line, column = problem.line or 1, problem.column or 1
                    if problem.file == self.name:
                        button(f"Line {line}", partial(self.editor.go_to, line, column), "small")
                        rows.append((problem, row))
                    else:
                        link(f"{problem.file}, line {line}", address("/", file=problem.file, line=line), "button small")
                    message(problem.message)
        return rows

    def _new_file_dialog(self) -> ui.dialog:
        with ui.dialog() as dialog, box("panel dialog"):
            text("A new file of house rules", tag="h2")
            name = field(ui.input("Its name", value=Path(self.folder.unused_name("house")).stem)).props("autofocus")
            games = game_names(catalog_or_the_book(self.folder))
            game = field(ui.select(games, label="Game", value=next(iter(games))))
            with box("line-up"):
                button("Make it", lambda: _start_a_file(self.folder, game.value, name.value), "main")
                button("Cancel", dialog.close)
        return dialog


def catalog_view(folder: Folder, game: str, file: str) -> None:
    """`file` is the one that was open, to which a new rule goes if it is for this game."""
    catalog, rules = catalog_or_the_book(folder), folder.files("rules")
    of_files = (
        id for name in sorted(rules, key=file.__ne__) for id in catalog.games if fold(id) == game_of(rules[name].text)
    )
    game = game if game in catalog.games else next(of_files, catalog.games[0])
    with named(box("files", "nav"), "Games"):
        for id, name in game_names(catalog).items():
            link(name, address("/catalog", game=id, file=file), "file").props["aria-current"] = (
                "page" if id == game else "false"
            )
    search = field(ui.input("Search")).props("autofocus").classes("search")
    shown = {}
    with box("catalog"):
        for maneuver in (each for each in catalog.values() if each.game == game and not each.replaced_by):
            with box("stack") as shown[fold(f"{maneuver.name} {maneuver.id} {maneuver.summary}")]:
                ui.html(card_as_html(catalog, maneuver.id), sanitize=False)  # Its template escapes what authors wrote.
                made = button(
                    "Make a house rule from this", partial(_make_a_house_rule, folder, catalog, maneuver.id, file)
                )
                named(made, f"Make a house rule from this: {maneuver.name}")

    def narrow() -> None:
        for words, card in shown.items():
            card.set_visibility(all(fold(word) in words for word in search.value.split()))

    search.on_value_change(narrow)


def _make_a_house_rule(folder: Folder, catalog: Catalog, id: str, open_file: str) -> None:
    game = catalog[id].game
    with telling_errors():
        for name, file in sorted(folder.files("rules").items(), key=lambda each: each[0] != open_file):
            added = with_house_rule(file.text, catalog, id) if game_of(file.text) == fold(game) else None
            if added and folder.save(name, added[0], file):
                ui.navigate.to(address("/", file=name, line=added[1]))
                return
        name, added = folder.unused_name("house"), with_house_rule(f"game: {game}\n", catalog, id)
        assert added is not None
        folder.create(name, added[0])
        ui.navigate.to(address("/", file=name, line=added[1]))
