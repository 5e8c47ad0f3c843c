"""Before a fight: picking one, and the form for its characters and sides."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from nicegui import ui

from maneuvers import Catalog, Refused, Scene
from maneuvers.present.additions import game_of
from maneuvers.present.folder import Folder
from maneuvers.present.lookups import sample_named
from maneuvers.present.sheet_form import renamed, sheet_blanks, situation_blanks
from maneuvers.present.text import fold, listed
from maneuvers.web import forms
from maneuvers.web.frame import address, box, button, field, game_names, link, named, tell, telling_errors, text
from maneuvers.web.tables import Tables, save_of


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


def _copy_a_sample(folder: Folder, catalog: Catalog, game: str, sample: str) -> None:
    with telling_errors():
        scene = sample_named(catalog, game, sample)
        name = folder.unused_name(sample or "fight")
        folder.create(name, scene.to_text())
        ui.navigate.to(address("/fight", scene=name))


class SetupView:
    """Every change is saved to the scene's file."""

    def __init__(self, tables: Tables, name: str) -> None:
        self.tables = tables
        self.folder = tables.folder
        self.name = name
        self._read()
        with box("line-up spread"):
            text(name, tag="h2")
            with box("line-up"):
                is_under_way = self.folder.read(save_of(name)) is not None
                if is_under_way:
                    link("Go on with the fight", address("/fight", saved=save_of(name)), "button main")
                button(
                    "Begin again" if is_under_way else "Begin the fight", self._begin, "" if is_under_way else "main"
                )
        self.sheets = box("sheets")
        self._draw()

    def _read(self) -> None:
        self.catalog, file = self.folder.catalog(), self.folder.read(self.name)
        if file is None or self.folder.kind(self.name) != "scene":
            raise Refused([f"There is no scene called {self.name} in this folder."])
        self.file, self.scene = file, self.catalog.scene(self.folder.path(self.name))

    def _begin(self) -> None:
        with telling_errors():
            saved, notices = self.tables.begin(self.name)
            tell(notices)
            ui.navigate.to(address("/fight", saved=saved))

    def _draw(self) -> None:
        self.sheets.clear()
        side_of = {who: side for side, people in self.scene.sides.items() for who in people}
        with self.sheets:
            for who in self.scene.combatants:
                with named(box("panel sheet", "section"), who):
                    with box("line-up fill"):
                        self._words("Name", who, partial(self._rename, who))
                        self._words("Side", side_of[who], partial(self._join, who))
                    forms.sheet(sheet_blanks(self.catalog, self.scene, who), partial(self._set, who))
                    if held := [each.label for each in self.scene.conditions(who) if not each.quiet]:
                        text(f"Starts {listed(held)}.", "faint")
                    with box("line-up"):
                        button("Add another like this", partial(self._add, who), "small")
                        if len(side_of) > 2:
                            button("Remove", partial(self._change, partial(self._without, who)), "small")
            if blanks := situation_blanks(self.catalog, self.scene):
                with box("panel"):
                    text("The situation", tag="h2")
                    forms.inputs(blanks, partial(self._set, "situation"))

    @staticmethod
    def _words(label: str, value: str, take: Callable[[str], None]) -> None:
        """A name counts once it is finished."""
        made = field(ui.input(label, value=value))
        made.on("change", lambda: take(made.value.strip()) if made.value.strip() not in ("", value) else None, [])

    def _change(self, make: Callable[[], Scene], *, redraw: bool = True) -> None:
        with telling_errors():
            scene = make()
            # A file that someone wrote by hand has comments or a layout that the form does not keep.
            is_by_hand = self.file.text != self.scene.to_text() and self.folder.read(self.name) == self.file
            if saved := self.folder.save(self.name, scene.to_text(), self.file, anyway=is_by_hand):
                (self.file, notices), self.scene = saved, scene
                tell(notices)
            else:
                self._read()
                tell([f"{self.name} was changed somewhere else, so this was not saved. Here it is now."])
                redraw = True
        if redraw:
            self._draw()

    def _set(self, whose: str, trait: str, value: Any) -> None:
        self._change(lambda: self.scene.with_values({f"{whose}.{trait}": value}), redraw=False)

    def _with_sides(self, scene: Scene, who: str, side: str) -> Scene:
        sides = {name: [each for each in people if each != who] for name, people in scene.sides.items()}
        side = next((name for name in sides if fold(name) == fold(side)), side)
        sides[side] = [*sides.get(side, ()), who]
        return self.catalog.scene(scene.to_dict() | {"sides": {name: own for name, own in sides.items() if own}})

    def _without(self, who: str) -> Scene:
        return self.scene.without_combatant(who)

    def _join(self, who: str, side: str) -> None:
        self._change(lambda: self._with_sides(self.scene, who, side))

    def _rename(self, who: str, name: str) -> None:
        def make() -> Scene:
            if fold(name) != fold(who) and fold(name) in map(fold, self.scene.combatants):
                raise Refused([f"There is already someone called {name}."])
            return self.catalog.scene(renamed(self.scene.to_dict(), who, name))

        self._change(make)

    def _add(self, like: str) -> None:
        scene, stem = self.scene, like.rstrip("0123456789")
        name = next(f"{stem}{n}" for n in count(2) if fold(f"{stem}{n}") not in map(fold, scene.combatants))
        side = next(side for side, people in scene.sides.items() if like in people)
        sheet = scene.to_dict()["combatants"][like] | {"conditions": []}
        self._change(lambda: self._with_sides(scene.with_combatant(name, sheet), name, side))
