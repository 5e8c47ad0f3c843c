"""One file in the editor. It is saved as it is typed, unless it has changed on disk meanwhile."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from nicegui import ui

from maneuvers import ManeuverError, Problem
from maneuvers.present.comparison import in_a_line
from maneuvers.present.folder import Folder, OnDisk
from maneuvers.web.frame import announcing, box, button, tell, text


class Editor:
    def __init__(
        self, folder: Folder, name: str, file: OnDisk, on_edit: Callable[[], Any], on_move: Callable[[], Any]
    ) -> None:
        self.folder = folder
        self.name = name
        self.file = file
        self.on_edit = on_edit
        self.offset = 0
        # While it asks, nothing is saved.
        self.is_asking = False
        self.banner = box("alert").props("role=alert")
        self.banner.set_visibility(False)

        def moved(event: Any) -> Any:
            self.offset = event.main.head
            return on_move()

        self.code = ui.codemirror(
            file.text, language="YAML", indent="  ", line_wrapping=True, on_selection_change=moved
        )
        self.code.classes("editor").on_value_change(self._edited)
        with box("line-up faint small"):
            self.status = announcing(text("Saved.", "online"))
            text("The workbench is not running. This browser keeps what you type.", "offline bad")
            text("Ctrl+Space lists what fits. Esc and then Tab leaves the editor.")

    @property
    def text(self) -> str:
        return str(self.code.value)

    @property
    def cursor(self) -> tuple[int, int]:
        before = self.text[: self.offset].split("\n")
        return len(before), len(before[-1]) + 1

    def _call(self, function: str, *arguments: Any) -> Any:
        given = json.dumps([self.code.id, *arguments])
        return self.code.client.run_javascript(
            f"import('/editor.js').then(it => it.{function}(...{given}))", timeout=30
        )

    async def start(self, line: int) -> None:
        """The browser keeps whatever could not be saved, so a reload or a restart does not lose it."""
        draft = await self._call("start", self.name, str(self.folder.root / self.name), line)
        if draft is not None and draft != self.file.text:
            self._ask(f"This is what you last typed in {self.name}. It was not saved, and the file is different.")
            self.code.value = draft

    def go_to(self, line: int, column: int = 1) -> None:
        self._call("goTo", line, column)

    def mark(self, problems: Sequence[Problem]) -> None:
        lines, marks = self.text.split("\n"), []

        def offset(line: int, column: int) -> int:
            return min(sum(len(each) + 1 for each in lines[: line - 1]) + column - 1, len(self.text))

        for problem in (each for each in problems if each.line and each.line <= len(lines)):
            line, column = problem.line or 1, problem.column or 1
            start, end = offset(line, column), offset(problem.end_line or line, problem.end_column or column)
            marks.append({"kind": "line", "line": line, "class": f"has-{problem.severity}"})
            if start < end:
                about = {"title": problem.message}
                marks.append(
                    {"kind": "mark", "from": start, "to": end, "class": f"is-{problem.severity}", "attributes": about}
                )
        self.code.decorations = marks

    def _edited(self) -> Any:
        if self.text != self.file.text and not self.is_asking:
            self._save()
        elif not self.is_asking:
            self._call("saved", self.text)
        return self.on_edit()

    def _save(self, *, anyway: bool = False) -> None:
        try:
            saved = self.folder.save(self.name, self.text, self.file, anyway=anyway)
        except ManeuverError as error:
            self.status.text = f"Not saved: {in_a_line(error)}."
            self.status.classes("bad")
            return
        if saved is None:
            self._ask(f"{self.name} was changed somewhere else while you were typing, so your text is not saved.")
            return
        self.file, notices = saved
        tell(notices)
        self._settle()

    def _settle(self) -> None:
        self.is_asking = False
        self.banner.set_visibility(False)
        self.status.classes(remove="bad").text = "Saved."
        self._call("saved", self.file.text)

    def _ask(self, why: str) -> None:
        self.is_asking = True
        self.status.classes("bad").text = "Not saved."
        self.banner.clear()
        with self.banner:
            text(why)
            with box("line-up"):
                button("Save mine, and keep a copy of the other", lambda: self._save(anyway=True), "main")
                button("Drop mine, and use the file", self._take_the_file)
        self.banner.set_visibility(True)

    def _take_the_file(self) -> None:
        self._call("saved", self.text)
        if (file := self.folder.read(self.name)) is None:
            ui.navigate.to("/")
            return
        self.file = file
        self._settle()
        self.code.value = file.text

    def follow_the_disk(self) -> None:
        """Another tab or another program may have changed it."""
        file = self.folder.read(self.name)
        if self.is_asking or file == self.file:
            return
        if file is None:
            self._ask(f"{self.name} is no longer in the folder.")
        elif self.text == self.file.text:
            self.file = file
            self.code.value = file.text
        else:
            self._ask(f"{self.name} was changed somewhere else, and your text is not saved.")
