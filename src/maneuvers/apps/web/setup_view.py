"""Before a fight: picking one, and the form for its characters and sides."""

import os
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import count
from typing import Any

from nicegui import ui

from maneuvers import Catalog, ManeuverError, Refused, Scene
from maneuvers.apps.shared.comparison import in_a_line
from maneuvers.apps.shared.folder import Folder, bring_back, earlier_fights
from maneuvers.apps.shared.form_fields import renamed, sheet_fields, situation_fields
from maneuvers.apps.shared.lookups import sample_named
from maneuvers.apps.shared.rulebook_text import game_of
from maneuvers.apps.shared.saved_fights import ENDING
from maneuvers.apps.web import forms
from maneuvers.apps.web.frame import (
    address,
    announcing,
    box,
    button,
    field,
    game_names,
    link,
    named,
    take_focus,
    tell,
    telling_errors,
    text,
    unmarked,
)
from maneuvers.apps.web.open_fights import OpenFights, save_of
from maneuvers.common.spelling import fold, listed
from maneuvers.rules.writing.marks import is_unedited


def games_in_order(folder: Folder, catalog: Catalog) -> dict[str, str]:
    """Those that have house rules come first."""
    own = {game_of(file.text) for file in folder.files("rules").values()}
    return dict(sorted(game_names(catalog).items(), key=lambda each: fold(each[0]) not in own))


def fights_to_pick(folder: Folder) -> None:
    catalog = folder.catalog()
    for title, kind, key in (("Go on with a fight", "fight", "saved"), ("Your scenes", "scene", "scene")):
        if names := folder.files(kind):  # type: ignore[arg-type]
            with box("panel"):
                text(title, tag="h2")
                with box("line-up"):
                    for name in names:
                        link(name, address("/fight", **{key: name}), "button")
    _earlier_fights(folder, "")
    with box("panel"):
        text("A new fight", tag="h2")
        text("Start from a sample. You can then change, rename and add characters.", "faint")
        for game, title in games_in_order(folder, catalog).items():
            text(title, "who")
            with box("line-up"):
                samples = catalog.describe(game)["scenes"]
                for sample in samples:
                    button(sample["name"], partial(_copy_a_sample, folder, catalog, game, sample["name"])).props[
                        "title"
                    ] = sample["about"]
                if not samples:
                    button("two blank sheets", partial(_copy_a_sample, folder, catalog, game, ""))


def _earlier_fights(folder: Folder, saved_as: str) -> None:
    """Those that were replaced by beginning again. With `saved_as`, only those of one scene."""

    def open_it(copy: str) -> None:
        with telling_errors():
            ui.navigate.to(address("/fight", saved=bring_back(folder, copy)))

    if copies := {name: time for name, time in earlier_fights(folder).items() if name.startswith(saved_as)}:
        with box("panel"):
            text("Earlier fights", tag="h2")
            with box("line-up"):
                for name, time in copies.items():
                    words = (
                        f"Open {name.rpartition(ENDING)[0]} as it was on {datetime.fromtimestamp(time):%d %b at %H:%M}"
                    )
                    button(words, partial(open_it, name))


def _copy_a_sample(folder: Folder, catalog: Catalog, game: str, sample: str) -> None:
    with telling_errors():
        scene = sample_named(catalog, game, sample)
        name = folder.unused_name(sample or "fight")
        folder.create(name, scene.to_text())
        ui.navigate.to(address("/fight", scene=name))


@dataclass
class _Sheet:
    """One character's part of the form."""

    who: str
    panel: ui.element
    name: ui.input
    side: ui.input


class SetupView:
    """Every change is saved to the scene's file."""

    def __init__(self, fights: OpenFights, name: str) -> None:
        self.fights = fights
        self.folder = fights.folder
        self.name = name
        self._read()
        with box("line-up spread"):
            text(name, tag="h2")
            with box("line-up"):
                is_under_way = self.folder.read(save_of(name)) is not None
                if is_under_way:
                    link("Go on with the fight", address("/fight", saved=save_of(name)), "button main")
                button(
                    "Begin again" if is_under_way else "Begin the fight",
                    self._begin_or_ask,
                    "" if is_under_way else "main",
                )
        self._sure = self._question()
        _earlier_fights(self.folder, save_of(name))
        self.removed = box("line-up removed")
        self.sheets = box("sheets")
        self._draw()

    def _read(self) -> None:
        self.catalog, file = self.folder.catalog(), self.folder.read(self.name)
        if file is None or self.folder.kind(self.name) != "scene":
            raise Refused([f"There is no scene called {self.name} in this folder."])
        self.file, self.scene = file, self.catalog.scene(self.folder.path(self.name))

    def _question(self) -> ui.dialog:
        with ui.dialog() as dialog, box("panel dialog"):
            text("Begin this fight again?", tag="h2")
            text("It is under way. The fight so far is kept, and can be opened from this page under Earlier fights.")
            with box("line-up"):
                button("Cancel", dialog.close).props("autofocus")
                button("Yes, begin again", self._begin, "main")
        return dialog

    def _begin_or_ask(self) -> None:
        """The disk is asked again, since another tab may have begun it."""
        if os.path.lexists(self.folder.path(save_of(self.name))):
            self._sure.open()
        else:
            self._begin()

    def _begin(self) -> None:
        with telling_errors():
            saved, notices = self.fights.begin(self.name)
            tell(notices)
            ui.navigate.to(address("/fight", saved=saved))

    def _draw(self) -> None:
        self.sheets.clear()
        self._sheets: list[_Sheet] = []
        with self.sheets:
            for who in self.scene.combatants:
                self._draw_sheet(who)
            if entries := situation_fields(self.catalog, self.scene):
                with box("panel"):
                    text("The situation", tag="h2")
                    forms.inputs(entries, partial(self._set, "situation"))
        self._show_names()

    def _draw_sheet(self, who: str) -> None:
        with box("panel sheet", "section") as panel:
            with box("line-up fill"):
                sheet = _Sheet(who, panel, field(ui.input("Name")), field(ui.input("Side")))
            # A name counts once it is finished.
            sheet.name.on("change", partial(self._rename, sheet), [])
            sheet.side.on("change", partial(self._join, sheet), [])
            forms.sheet(
                sheet_fields(self.catalog, self.scene, who), lambda trait, value: self._set(sheet.who, trait, value)
            )
            if held := [each.label for each in self.scene.conditions(who) if not each.quiet]:
                text(f"Starts {listed(held)}.", "faint")
            with box("line-up"):
                button("Add another like this", lambda: self._add(sheet.who), "small")
                if len(self.scene.combatants) > 2:
                    button("Remove", lambda: self._remove(sheet.who), "small")
        self._sheets.append(sheet)

    def _show_names(self) -> None:
        """The form is not drawn anew, since the keyboard has by now gone on to another of its boxes."""
        side_of = {who: side for side, people in self.scene.sides.items() for who in people}
        for sheet in self._sheets:
            named(sheet.panel, sheet.who)
            sheet.name.value, sheet.side.value = sheet.who, side_of[sheet.who]

    def _save(self, scene: Scene) -> bool:
        self.removed.clear()
        # A file that someone wrote by hand has comments or a layout that the form does not keep.
        is_ours = self.file.text == self.scene.to_text() or is_unedited(self.file.text, "Saved")
        is_by_hand = not is_ours and self.folder.read(self.name) == self.file
        if saved := self.folder.save(self.name, scene.to_text(), self.file, anyway=is_by_hand):
            (self.file, notices), self.scene = saved, scene
            tell(notices)
        else:
            self._read()
            tell([f"{self.name} was changed somewhere else, so this was not saved. Here it is now."])
            self._draw()
        return saved is not None

    def _set(self, whose: str, trait: str, value: Any) -> str | None:
        try:
            scene = self.scene.with_values({f"{whose}.{trait}": value})
        except ManeuverError as error:
            return unmarked(in_a_line(error))
        with telling_errors():
            self._save(scene)
        return None

    def _with_sides(self, scene: Scene, who: str, side: str) -> Scene:
        sides = {name: [each for each in people if each != who] for name, people in scene.sides.items()}
        side = next((name for name in sides if fold(name) == fold(side)), side)
        sides[side] = [*sides.get(side, ()), who]
        return self.catalog.scene(scene.to_dict() | {"sides": {name: own for name, own in sides.items() if own}})

    def _join(self, sheet: _Sheet) -> None:
        with telling_errors():
            if side := sheet.side.value.strip():
                self._save(self._with_sides(self.scene, sheet.who, side))
        self._show_names()

    def _rename(self, sheet: _Sheet) -> None:
        name = sheet.name.value.strip()
        with telling_errors():
            if fold(name) != fold(sheet.who) and fold(name) in map(fold, self.scene.combatants):
                raise Refused([f"There is already someone called {name}."])
            place = list(self.scene.combatants).index(sheet.who)
            if name and self._save(self.catalog.scene(renamed(self.scene.to_dict(), sheet.who, name))):
                sheet.who = list(self.scene.combatants)[place]
        self._show_names()

    def _remove(self, who: str) -> None:
        before = self.scene
        with telling_errors():
            if self._save(before.without_combatant(who)):
                self._draw()
                with self.removed:
                    announcing(text(f"{who} is removed."))
                    take_focus(button("Undo", partial(self._put_back, before), "small"), scroll=True)

    def _put_back(self, scene: Scene) -> None:
        with self.sheets, telling_errors():
            self._save(scene)
        self._draw()

    def _add(self, like: str) -> None:
        scene, stem = self.scene, like.rstrip("0123456789")
        name = next(f"{stem}{n}" for n in count(2) if fold(f"{stem}{n}") not in map(fold, scene.combatants))
        side = next(side for side, people in scene.sides.items() if like in people)
        sheet = scene.to_dict()["combatants"][like] | {"conditions": []}
        with telling_errors():
            if self._save(self._with_sides(scene.with_combatant(name, sheet), name, side)):
                self._draw()
