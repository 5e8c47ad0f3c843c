"""Picking a play by clicks: who, what, at whom, against which defense, and with which choices."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

from maneuvers import Catalog, Choice, Maneuver
from maneuvers.api.scene import without_history
from maneuvers.apps.shared.lookups import is_an_attack
from maneuvers.apps.web import work
from maneuvers.apps.web.frame import box, button, field, take_focus, telling_errors, text
from maneuvers.apps.web.jobs import Job
from maneuvers.apps.web.tables import Declared, Table
from maneuvers.common.spelling import listed

_NONE = "none"
_MOST_VALUES = 30


def as_shown(catalog: Catalog, value: Any) -> str:
    """One value of a choice or a trait."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return listed(as_shown(catalog, each) for each in value) or "none"
    if isinstance(value, dict):
        return str(value.get("name"))
    return (
        catalog[value].name
        if isinstance(value, str) and "/" in value and value in catalog
        else str(value).replace("_", " ")
    )


class PlayPicker:
    def __init__(self, table: Table, panel: ui.element, begin: Callable[[Declared], None]) -> None:
        self.table = table
        self.panel = panel
        self.begin = begin
        self._job = Job()

    def stop(self) -> None:
        self._job.stop()

    def start(self, actor: str | None = None) -> None:
        self.fight = self.table.fight
        self.actor = actor or self.fight.up or self.fight.order[0]
        self.maneuver: str | None = None
        self.targets: list[str] = []
        self.defense: str | None = None
        self.choose: dict[str, Any] = {}
        self.overrule = self.at_several = False
        self._draw("")

    def _arguments(self, *, with_defense: bool = True) -> dict[str, Any]:
        choose = {name: each for name, each in self.choose.items() if with_defense or not name.startswith("defense.")}
        given = {"actor": self.actor, "target": self.targets or None, "choose": choose or None}
        return given | ({"defense": self.defense} if with_defense else {})

    def _draw(self, focus: str) -> None:
        """`focus` is the part that the keyboard goes to next."""
        self.panel.clear()
        self._plays: dict[str, tuple[str, dict[str, Any]]] = {}
        self._chances: dict[str, ui.label] = {}
        self._focus = focus
        with self.panel, telling_errors():
            self._draw_actor()
            if self.maneuver is None:
                self._draw_maneuvers()
            else:
                self._draw_the_rest(self.maneuver)
        background_tasks.create(self._fill_in(self._plays, self._chances))

    async def _fill_in(self, plays: work.Plays, labels: dict[str, ui.label]) -> None:
        scene = without_history(self.fight.scene)
        async for key, words in self._job.results(work.chances, self.table.catalog, scene, plays):
            if key in labels and not labels[key].is_deleted:
                labels[key].text = words

    def _with_its_chance(self, made: ui.element, id: str, arguments: dict[str, Any]) -> None:
        with made:
            self._chances[str(made.id)] = text("", "chance-of", "small")
        self._plays[str(made.id)] = id, arguments

    def _draw_actor(self) -> None:
        fight = self.fight
        with box("line-up spread"):
            text(f"{self.actor}'s turn" if self.actor == fight.up else f"{self.actor}, out of turn", tag="h2").props(
                "role=status"
            )
            with box("line-up"):
                field(
                    ui.select(
                        list(fight.order), label="Who acts", value=self.actor, on_change=lambda it: self.start(it.value)
                    )
                )
                button("End the turn", partial(self.begin, Declared()))

    def _draw_maneuvers(self) -> None:
        fight, catalog = self.fight, self.table.catalog
        legal = sorted(fight.maneuvers(self.actor), key=lambda id: not is_an_attack(catalog, id))
        own = [
            each
            for each in catalog.values()
            if each.game == fight.scene.game and not each.is_defense and not each.replaced_by
        ]
        with box("moves"):
            for number, id in enumerate(legal):
                made = button(catalog[id].name, partial(self._pick, id, False), "move")
                made.props["title"] = catalog[id].summary or id
                self._with_its_chance(made, id, {"actor": self.actor})
                if number == 0 and fight.steps:
                    take_focus(made)
        with box("more", "details"):
            text("Why not the others", tag="summary")
            for maneuver in (each for each in own if each.id not in legal):
                with box("line-up refused"):
                    text(maneuver.name, tag="b")
                    text(" ".join(fight.refusals(maneuver.id, actor=self.actor)[:2]), "faint")
                    if not fight.refusals(maneuver.id, actor=self.actor, overrule=True):
                        button("Play it anyway", partial(self._pick, maneuver.id, True), "small")
                    elif self._is_a_matter_of_choice(maneuver):
                        button("Change its choices", partial(self._pick, maneuver.id, False), "small")

    def _is_a_matter_of_choice(self, maneuver: Maneuver) -> bool:
        """Whether another value of one choice would allow it. Numbers are too many to try."""
        names = (name for name, each in maneuver.choices.items() if each.type != "number" and not each.mid_play)
        return any(self.fight.options(maneuver.id, name, actor=self.actor) for name in names)

    def _pick(self, id: str, overrule: bool) -> None:
        self.maneuver, self.overrule = id, overrule
        self.targets = self.fight.targets(id, actor=self.actor, overrule=overrule)[:1]
        self._draw("play")

    def _draw_the_rest(self, id: str) -> None:
        fight, catalog = self.fight, self.table.catalog
        text(f"{catalog[id].name}{f' against {listed(self.targets)}' if self.targets else ''}", "picked")
        if targets := fight.targets(
            id, actor=self.actor, choose=self._arguments(with_defense=False)["choose"], overrule=self.overrule
        ):
            self._draw_targets(id, targets)
        self._draw_choices(id, id, "")
        if defenses := fight.defenses(id, overrule=self.overrule, **self._arguments(with_defense=False)):
            self._draw_defenses(id, defenses)
        if self.defense not in (None, _NONE):
            text("The defender's choices", "who")
            self._draw_choices(id, self.defense or "", "defense.")
        reasons = fight.refusals(id, overrule=self.overrule, **self._arguments())
        for reason in reasons:
            text(reason, "bad")
        with box("line-up"):
            if not reasons:
                made = button(
                    "Play it",
                    partial(self.begin, Declared(maneuver=id, overrule=self.overrule, **self._arguments())),
                    "main",
                )
                self._with_its_chance(made, id, self._arguments())
                if self._focus == "play":
                    take_focus(made)
            button("Pick another maneuver", partial(self.start, self.actor))

    def _draw_targets(self, id: str, legal: list[str]) -> None:
        text("Target", "who")
        with box("line-up").props("role=group aria-label=Target"):
            for who in legal:
                button(who, partial(self._aim, who), pressed=who in self.targets)
            if legal[1:] and not self.fight.refusals(id, actor=self.actor, target=legal[:2], overrule=self.overrule):
                ui.checkbox("several").props("dense").bind_value(self, "at_several")

    def _aim(self, who: str) -> None:
        others = [each for each in self.targets if each != who] if self.at_several else []
        self.targets = others if others and who in self.targets else [*others, who]
        self._defend(None)

    def _draw_defenses(self, id: str, legal: list[str]) -> None:
        catalog, bare = self.table.catalog, self._arguments(with_defense=False)
        assumed = self.fight.assumed_defense(id, **bare)
        self.defense = self.defense or (assumed if assumed in legal else _NONE)
        names = [catalog[each].name for each in legal]
        text("Defense, with the attack's chance against it", "who")
        with box("moves").props("role=group aria-label=Defense"):
            for each in (_NONE, *legal):
                name = "No defense" if each == _NONE else catalog[each].name
                name += f" ({each.partition('/')[0]})" * (names.count(name) > 1)
                made = button(name, partial(self._defend, each), "move", pressed=each == self.defense)
                made.props["title"] = "" if each == _NONE else catalog[each].summary
                self._with_its_chance(made, id, bare | {"defense": each})

    def _defend(self, id: str | None) -> None:
        self.defense = id
        self.choose = self._arguments(with_defense=False)["choose"] or {}
        self._draw("play")

    def _draw_choices(self, id: str, owner: str, prefix: str) -> None:
        """Those that have more than one legal value. One that is made in the middle of a play is asked for then."""
        arguments = self._arguments(with_defense=bool(prefix))
        with box("blanks"):
            for name, choice in self.table.catalog[owner].choices.items():
                if not choice.mid_play:
                    legal = self.fight.options(id, prefix + name, overrule=self.overrule, **arguments)
                    usual = self.fight.assumed_choice(id, prefix + name, **arguments) if legal else None
                    self._draw_choice(prefix + name, choice, legal[:_MOST_VALUES], usual)

    def _draw_choice(self, name: str, choice: Choice, legal: list[Any], usual: Any) -> None:
        now = self.choose.get(name, usual)
        if not legal[1:] and (not legal or now in legal or isinstance(choice.default, str)):
            return
        options = dict(enumerate(as_shown(self.table.catalog, each) for each in legal))
        options = options if usual in legal else {-1: "the usual"} | options
        value = legal.index(now) if now in legal else -1
        label = choice.name.replace("_", " ")
        # A single letter says nothing to a newcomer.
        label = f"{label}: {choice.summary.rstrip('.')}" if not label[1:] and choice.summary else label
        made = ui.select(options, label=label, value=value if value in options else None)
        field(made.on_value_change(partial(self._choose, name, legal))).props["title"] = choice.summary

    def _choose(self, name: str, legal: list[Any], event: Any) -> None:
        self.choose = {each: value for each, value in self.choose.items() if each != name}
        self.choose |= {name: legal[event.value]} if event.value >= 0 else {}
        self._draw("play")
