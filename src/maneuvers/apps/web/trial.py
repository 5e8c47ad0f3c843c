"""Trying a maneuver out: its odds beside its parent's, on fighters who can be changed, and a roll to keep."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

from maneuvers import Catalog, ManeuverError, Outcome, Scene
from maneuvers.apps.shared.comparison import Comparison, in_a_line
from maneuvers.apps.shared.form_fields import ChoiceField, choice_fields, fields_read_by, still_taken
from maneuvers.apps.shared.lookups import sample_named
from maneuvers.apps.shared.rulebook_text import with_example
from maneuvers.apps.web import charts, forms, work
from maneuvers.apps.web.editor import Editor
from maneuvers.apps.web.frame import announcing, box, button, field, message, named, tell, telling_errors, text
from maneuvers.apps.web.jobs import Job
from maneuvers.events import Line
from maneuvers.wording.explanation import lines_of

_USUAL = "usual"


def story(lines: Iterable[Line]) -> None:
    for line in lines:
        text(str(line).strip(), f"said-{line.kind}").style(f"padding-left: {line.depth * 0.8}em")


class Trial:
    def __init__(self, editor: Editor, rolling: ui.element) -> None:
        self.editor = editor
        self._job = Job()
        self._id = ""
        self._sample = self._defense = _USUAL
        self._changes: dict[str, Any] = {}
        self._chosen: dict[str, Any] = {}
        with box("stack"):
            self.odds = box("panel odds-panel")
            self.spreads = box("panel spreads")
            with box("panel fighters"):
                text("The fighters", tag="h2")
                self.form = box("stack")
        with rolling:
            with box("line-up"):
                button("Roll it", self._roll, "main")
            self.rolled = announcing(box("story"))

    def show(self, catalog: Catalog, id: str) -> None:
        """What has been changed stays through edits, until the cursor moves to another maneuver."""
        if id != self._id:
            self._sample, self._defense, self._changes, self._chosen = _USUAL, _USUAL, {}, {}
            self.rolled.clear()
        self._catalog, self._id = catalog, id
        self._show_form()
        self._work_out()

    def _start(self) -> Scene:
        maneuver = self._catalog[self._id]
        return (
            maneuver.sample_scene()
            if self._sample == _USUAL
            else sample_named(self._catalog, maneuver.game, self._sample)
        )

    def _scene(self) -> Scene:
        return self._start().with_values(self._changes)

    @property
    def _declared(self) -> str | None:
        return None if self._defense == _USUAL else self._defense

    def _show_form(self) -> None:
        catalog, maneuver = self._catalog, self._catalog[self._id]
        self.form.clear()
        with self.form:
            try:
                scene = self._scene()
                defenses = (
                    {} if maneuver.is_defense else {id: f"{catalog[id].name} ({id})" for id in maneuver.defenses(scene)}
                )
                own = choice_fields(catalog, scene, self._id)
            except ManeuverError as error:
                text(in_a_line(error), "bad")
                button("Start again", partial(self._pick_sample, _USUAL))
                return
            samples = {each["name"]: each["name"] for each in catalog.describe(maneuver.game)["scenes"]}
            usual = {_USUAL: "one that suits it" if self._sample != _USUAL else str(self._start().sample)}
            self._defense = self._defense if self._defense in (*defenses, "none") else _USUAL
            with box("line-up fill"):
                field(
                    ui.select(
                        usual | samples,
                        label="Scene",
                        value=self._sample if self._sample in samples else _USUAL,
                        on_change=lambda it: self._pick_sample(it.value),
                    )
                )
                if defenses:
                    options = {_USUAL: "the usual", "none": "none"} | defenses
                    field(
                        ui.select(
                            options,
                            label="Defense",
                            value=self._defense,
                            on_change=lambda it: self._pick_defense(it.value),
                        )
                    )
            for who, entries in fields_read_by(catalog, scene, self._id, self._declared).items():
                text(f"{who}, {'who plays it' if who == scene.actor else 'the target'}", "who")
                forms.inputs(entries, partial(self._change, who))
            self._show_choices(scene, own)

    def _show_choices(self, scene: Scene, own: list[ChoiceField]) -> None:
        is_defended = self._defense not in (_USUAL, "none")
        defenders = choice_fields(self._catalog, scene, self._defense, "defense.") if is_defended else []
        self._chosen = still_taken(self._chosen, own + defenders)
        for title, entries in (("Choices", own), ("The defender's choices", defenders)):
            if entries:
                with named(box("stack").props("role=group"), title):
                    text(title, "who")
                    forms.choices(entries, self._chosen, self._choose)

    def _pick_sample(self, name: str) -> None:
        self._sample, self._changes = name, {}
        self.show(self._catalog, self._id)

    def _pick_defense(self, id: str) -> None:
        self._defense = id
        self.show(self._catalog, self._id)

    def _change(self, who: str, trait: str, value: Any) -> None:
        self._changes[f"{who}.{trait}"] = value
        self._work_out()

    def _choose(self, name: str, value: Any) -> None:
        self._chosen = {key: each for key, each in (self._chosen | {name: value}).items() if each is not None}
        self._work_out()

    def _work_out(self) -> None:
        self.odds.classes("waiting")
        self.spreads.classes("waiting")
        try:
            scene = self._scene()
        except ManeuverError as error:
            self._job.stop()
            self._show_odds(None, in_a_line(error))
            return
        background_tasks.create(self._follow_the_odds(scene))

    async def _follow_the_odds(self, scene: Scene) -> None:
        arguments = self._catalog, self._id, scene, self._declared, self._chosen
        async for kind, value in self._job.results(work.odds, *arguments):
            if kind == "odds" or value:
                self._show_odds(*((value, "") if kind == "odds" else (None, value)))

    def _show_odds(self, comparison: Comparison | None, trouble: str) -> None:
        self.odds.classes(remove="waiting").clear()
        self.spreads.classes(remove="waiting").clear()
        with self.spreads:
            for spread in comparison.spreads if comparison else ():
                charts.columns(spread)
        with self.odds:
            text("Odds", tag="h2")
            if comparison:
                charts.legend(comparison.names)
                charts.rows(comparison.figures)
            for note in comparison.notes if comparison else [trouble]:
                message(note, "faint")

    def _roll(self) -> None:
        with telling_errors():
            start = self._start()
            scene = start.with_values(self._changes)
            outcome = self._catalog[self._id].resolve(scene, defense=self._declared, choose=self._chosen)
            play: dict[str, Any] = {"maneuver": self._id} | ({"defense": self._declared} if self._declared else {})
            play |= {"choose": dict(self._chosen)} if self._chosen else {}
            play |= {"set": dict(self._changes)} if self._changes else {}
            self.rolled.clear()
            with self.rolled:
                story(lines_of(outcome.events))
                button("Keep it as an example", partial(self._keep, outcome, self._as_written(start), play))

    def _as_written(self, start: Scene) -> Any:
        """A sample goes by its name."""
        names = [each["name"] for each in self._catalog.describe(start.game)["scenes"]]
        name = start.sample
        return (
            name
            if name in names
            else {key: each for key, each in start.to_dict().items() if key not in ("format", "game")}
        )

    def _keep(self, outcome: Outcome, scene: Any, play: dict[str, Any]) -> None:
        if (added := with_example(self.editor.text, outcome, scene, play)) is None:
            tell(["This file's `examples` are written in brackets, so none can be added for you."])
            return
        self.editor.edit(added[0])
        self.rolled.clear()
        with self.rolled:
            text("It is kept as an example.", "good")
