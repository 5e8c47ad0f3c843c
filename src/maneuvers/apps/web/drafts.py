"""Offers text that was typed in this browser and never saved, whatever has become of its file."""

import os
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import ui

from maneuvers.apps.shared.folder import Folder
from maneuvers.apps.web.frame import address, box, button, call, link, telling_errors, text


class Drafts:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.list = box("stack drafts").on("drafts", self._draw, ["detail"])

    def watch(self) -> None:
        """Once the editor has taken over any draft of its own file."""
        call(self.list, "drafts.js", "watch", self.list.id)

    def _draw(self, event: Any) -> None:
        self.list.clear()
        with self.list:
            for draft in event.args["detail"]:
                path = Path(draft["path"])
                if path.is_relative_to(self.folder.root):
                    self._offer(draft["key"], path.relative_to(self.folder.root).as_posix(), draft["start"])
                # One of another folder's waits for that folder, unless that has been moved or renamed.
                elif not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
                    self._offer(draft["key"], path.name, draft["start"])

    def _offer(self, key: str, name: str, start: str) -> None:
        is_there = self.folder.read(name) is not None
        with box("alert").props("role=alert"):
            gone = "" if is_there else " That file is no longer in the folder."
            text(f"You typed this in {name}, and it was not saved.{gone}")
            text(start, "draft", "pre")
            with box("line-up"):
                if shown_in := name if is_there else self._renamed_as(start):
                    link(f"Show it in {shown_in}", address("/", file=shown_in, draft=key), "button main")
                if not is_there:
                    button("Show it in a new file", partial(self._in_a_new_file, key, name))
                button("Drop it", lambda: self._drop(key))

    def _renamed_as(self, draft: str) -> str:
        """The file that is most like the draft, if they share over half of the shorter one's lines."""
        likeness, lines = {"": 0.5}, set(draft.split("\n")) - {""}
        for name, file in self.folder.files("rules", "scene").items():
            own = set(file.text.split("\n")) - {""}
            likeness[name] = len(lines & own) / max(min(len(lines), len(own)), 4)
        return max(likeness, key=likeness.__getitem__)

    def _drop(self, key: str) -> None:
        call(self.list, "drafts.js", "drop", key)

    def _in_a_new_file(self, key: str, old_name: str) -> None:
        with telling_errors():
            name = self.folder.unused_name(Path(old_name).stem)
            self.folder.create(name, "")
            ui.navigate.to(address("/", file=name, draft=key))
