"""A fight at the table: the board, the play that is being made, and the log."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import ui

from maneuvers import Fight, ManeuverError, Request
from maneuvers.apps.shared.comparison import in_a_line
from maneuvers.apps.shared.fight_tables import board_cells, how_it_ended
from maneuvers.apps.shared.form_fields import sheet_fields, situation_fields
from maneuvers.apps.shared.saved_fights import ENDING
from maneuvers.apps.web import forms
from maneuvers.apps.web.frame import (
    address,
    announcing,
    box,
    button,
    each_second,
    field,
    link,
    message,
    named,
    take_focus,
    tell,
    telling_errors,
    text,
    unmarked,
)
from maneuvers.apps.web.open_fights import OpenFights
from maneuvers.apps.web.play_picker import PlayPicker, as_shown
from maneuvers.apps.web.trial import story
from maneuvers.common.spelling import listed
from maneuvers.wording.explanation import lines_of

_MOST_LOGGED = 30


class FightView:
    def __init__(self, fights: OpenFights, name: str) -> None:
        self.current = fights.open(name)
        self._drawn = 0
        with box("fight"):
            self.board = named(box("panel", "section"), "The board")
            self.play = named(box("panel play", "section"), "The play")
            self.log = named(box("panel log", "aside"), "The log")
        self.picker = PlayPicker(
            self.current, self.play, lambda declared: self._change(partial(self.current.begin, declared))
        )
        self.dialog = ui.dialog()
        # Under this name the browser keeps a play that waits for dice, so that it outlasts a restart.
        self._key = json.dumps(f"waiting {fights.folder.path(name)}")
        self._draw()
        ui.timer(0, self._resume, once=True)
        each_second(self._follow)

    async def _resume(self) -> None:
        with suppress(TimeoutError):
            kept = await self.board.client.run_javascript(f"localStorage.getItem({self._key})", timeout=30)
            if not self.board.is_deleted:
                self.current.resume(str(kept))
                self._draw_if_changed()

    def _follow(self) -> None:
        try:
            self.current.follow_the_disk()
        except ManeuverError:
            ui.navigate.reload()  # The page then says what is wrong.
        self._draw_if_changed()

    def _step(self, make: Callable[[], Fight]) -> None:
        self._change(lambda: self.current.move_to(make()))

    def _answer(self, value: Any = None) -> None:
        self._change(partial(self.current.answer, value))

    def _change(self, change: Callable[[], list[str]]) -> None:
        """A mistake leaves everything as it was, so that it can be put right."""
        if self._drawn == self.current.version:
            with telling_errors():
                tell(change())
        self._draw_if_changed()

    def _draw_if_changed(self) -> None:
        if self._drawn != self.current.version:
            self.board.client.run_javascript(
                f"localStorage.setItem({self._key}, {json.dumps(self.current.waiting_play())})"
            )
            self._draw()

    def _draw(self) -> None:
        self._drawn = self.current.version
        for part, draw in ((self.board, self._draw_board), (self.play, self._draw_play), (self.log, self._draw_log)):
            part.clear()
            with part:
                draw()

    def _draw_board(self) -> None:
        fight = self.current.fight
        rows = board_cells(fight)
        for warning in self.current.warnings:
            message(warning, "alert")
        with box("line-up spread"):
            text(fight.heading, tag="h2")
            with box("line-up"):
                if self.current.asked:
                    button("Undo", partial(self._take_back, 1), "small").props["title"] = "Take back the last answer"
                elif fight.steps:
                    button("Undo", partial(self._step, fight.undo), "small").props["title"] = (
                        f"Take back {fight.steps[-1]}"
                    )
                if self.current.folder.read(scene := self.current.name.removesuffix(ENDING) + ".yaml"):
                    link("The scene", address("/fight", scene=scene), "button small")
        with box("scrolls"), box("board", "table"):
            with box(tag="tr"):
                for heading in ("Fighter", *rows[0][1], ""):
                    text(heading, tag="th")
            for row, own in rows:
                with box("is-up" if row.is_up else "is-down" if row.is_down else "", "tr"):
                    text(f"▶ {row.name}" if row.is_up else row.name, tag="th")
                    for cell in own.values():
                        text(cell, tag="td")
                    with box(tag="td"):
                        named(button("Correct", partial(self._correct, row.name), "small"), f"Correct {row.name}")
        with box("line-up small"):
            text("Roll the dice for", "faint")
            for side in fight.scene.sides:
                ui.checkbox(side, value=side in fight.rolls_own, on_change=partial(self._roll_for, side)).props("dense")

    def _roll_for(self, side: str, ticked: Any) -> None:
        self._change(partial(self.current.roll_for, side, ticked.value))

    def _draw_play(self) -> None:
        fight = self.current.fight
        self.picker.stop()
        if self.current.asked:
            self._ask(self.current.asked[-1].request)
        elif fight.is_over:
            announcing(text(how_it_ended(fight), tag="h2"))
        else:
            self.picker.start()

    def _ask(self, request: Request[Fight]) -> None:
        with box("story"):
            story(lines_of(request.events))
        announcing(text(request.prompt, tag="h2"))
        with box("line-up"):
            if request.kind == "dice" or not request.options:
                label = "The faces that you rolled" if request.kind == "dice" else request.name
                typed = field(ui.input(label)).props("autofocus autocomplete=off").classes("faces")

                def answer() -> None:
                    try:
                        request.answer(value := typed.value.strip() or None)  # A trial, to show a mistake by its box.
                    except ManeuverError as error:
                        mistake.text = unmarked(in_a_line(error))
                    else:
                        self._answer(value)

                typed.on("keydown.enter", answer)
                button("Enter", answer, "main")
                if request.kind == "dice":
                    button("Roll them for me", self._answer)
            for number, option in enumerate(request.options):
                made = button(
                    as_shown(self.current.catalog, option),
                    partial(self._answer, option),
                    "main" if option == request.default else "",
                )
                if number == 0:
                    take_focus(made)
        mistake = announcing(text("", "bad"))
        with box("line-up"):
            if self.current.asked[1:]:
                button("Take back the last answer", partial(self._take_back, 1), "small")
            button("Drop this play", partial(self._take_back, len(self.current.asked)), "small")

    def _take_back(self, answers: int) -> None:
        self.current.take_back(answers)
        self._draw_if_changed()

    def _draw_log(self) -> None:
        text("What has happened", tag="h2")
        for lines in reversed(self.current.fight.log[-_MOST_LOGGED:]):
            with box("story entry"):
                story(lines)

    def _correct(self, who: str) -> None:
        """The changes are one step, which one undo takes back."""
        catalog, scene = self.current.catalog, self.current.fight.scene
        changes: dict[str, Any] = {}
        known = {each["name"]: each["label"] for each in catalog.describe(scene.game)["conditions"]}
        had = list(dict.fromkeys(each.name for each in scene.conditions(who) if not each.quiet))
        others = [each for each in scene.combatants if each != who]
        sheet, situation = sheet_fields(catalog, scene, who), situation_fields(catalog, scene)
        labels = {f"{who}.{each.name}": each.label for each in sheet}
        labels |= {f"situation.{each.name}": each.label for each in situation}

        def corrected() -> Fight:
            changed = self.current.fight.scene.with_values(changes)
            for name in set(had) - set(held.value):
                changed = changed.without_condition(who, name)
            for name in (each for each in held.value if each not in had):
                tried = changed.with_condition(who, name)
                needs_a_giver = any(each.name == name and each.giver for each in tried.conditions(who))
                changed = changed.with_condition(who, name, giver=giver.value) if needs_a_giver else tried
            self.dialog.close()
            said = [f"{labels[name]} {as_shown(catalog, value)}" for name, value in changes.items()]
            toggled = {*had} ^ {*held.value}
            said += [f"no longer {known[name]}" if name in had else known[name] for name in known if name in toggled]
            return self.current.fight.with_scene(
                changed, f"a correction to {who}" + (f" ({listed(said)})" if said else "")
            )

        self.dialog.clear()
        with self.dialog, box("panel dialog wide"):
            text(f"Correct {who}", tag="h2")
            if self.current.asked:
                text("A play is waiting for dice. A correction drops it, so that it can be played afresh.", "bad")
            forms.sheet(sheet, lambda name, value: changes.update({f"{who}.{name}": value}))
            with box("line-up fill"):
                held = field(ui.select(known, label="Conditions", value=had.copy(), multiple=True))
                giver = field(ui.select(others, label="Given by, if anyone", value=others[0]))
            if situation:
                text("The situation", "who")
                forms.inputs(situation, lambda name, value: changes.update({f"situation.{name}": value}))
            with box("line-up"):
                button("Correct it", partial(self._step, corrected), "main")
                button("Cancel", self.dialog.close)
        self.dialog.open()
