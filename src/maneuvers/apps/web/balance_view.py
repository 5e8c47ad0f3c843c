"""The Balance view: who wins a fight with and without the house rules, what they outclass, and the deck."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from nicegui import ui

from maneuvers import Scene, Simulation
from maneuvers.apps.shared.comparison import Measured, Series
from maneuvers.apps.shared.deck import SIZES, DeckOptions
from maneuvers.apps.shared.fight_tables import is_as_by_the_book, simulation_lead, simulation_notes
from maneuvers.apps.shared.folder import Folder
from maneuvers.apps.shared.lookups import has_house_rules, missing_rules, sample_named
from maneuvers.apps.web import charts, work
from maneuvers.apps.web.frame import announcing, box, button, field, message, named, telling_errors, text
from maneuvers.apps.web.jobs import Job
from maneuvers.apps.web.setup_view import games_in_order
from maneuvers.common.spelling import listed
from maneuvers.wording.value_words import percent

_RUNS = {200: "200, for a first look", 1000: "1,000", 10_000: "10,000"}
_EVERYONE = ""


class JobButton:
    """A button for slow work, with its progress, a way to stop it, and a place for what comes of it."""

    def __init__(self, words: str, start: Callable[[], Any]) -> None:
        self.job = Job()
        with box("line-up"):
            self.start = button(words, start, "main")
            self.stop = button("Stop", self._stop)
            self.bar = named(box("progress", "progress"), "Progress").props("max=1")
        self.result = announcing(box("stack result"))
        self._show(running=False)

    def _show(self, *, running: bool) -> None:
        self.stop.set_visibility(running)
        self.bar.props(remove="value").set_visibility(running)

    def forget(self) -> None:
        """What it found, or is finding, is no answer to a new question."""
        self.job.stop()
        self._show(running=False)
        self.result.clear()

    def _stop(self) -> None:
        self.job.stop()
        self._end("Stopped.")

    def _end(self, words: str) -> None:
        self._show(running=False)
        with self.result:
            text(words, "faint")

    async def results(self, task: Callable[..., None], *arguments: Any) -> AsyncIterator[Any]:
        self.result.clear()
        self._show(running=True)
        async for kind, value in self.job.results(task, *arguments):
            if kind == "progress":
                self.bar.props(f"value={value:.3f}")
            elif kind == "done":
                self._end(value)
            else:
                yield value


class BalanceView:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        catalog = folder.catalog()
        games = games_in_order(folder, catalog)
        self.samples = {
            f"{game}: {each['name']}": (game, each["name"])
            for game in games
            for each in catalog.describe(game)["scenes"]
        }
        scenes = [*folder.files("scene"), *folder.files("fight"), *self.samples]
        with box("balance-view"):
            with box("panel who-wins"):
                text("Who would win", tag="h2")
                with box("line-up fill"):
                    self.scene = field(ui.select(scenes, label="Fight", value=scenes[0], on_change=self._pick_a_fight))
                    self.runs = field(ui.select(_RUNS, label="How many times", value=1000))
                self.fights = JobButton("Play it out", self._simulate)
            with box("stack"):
                with box("panel outclasses"):
                    text("What outclasses what", tag="h2")
                    text("Whether a house rule leaves any reason to use another maneuver.", "faint")
                    self.comparing = JobButton("Compare the house rules", self._compare)
                with box("panel"):
                    text("The deck", tag="h2")
                    text("One page with your house rules in it, to search on a phone or to print.", "faint")
                    with box("line-up fill"):
                        self.game = field(ui.select(games, label="Game", value=next(iter(games))))
                        self.size = field(ui.select(SIZES, label="Size", value=next(iter(SIZES))))
                    self.whose = field(ui.select({_EVERYONE: ""}, label="For", value=_EVERYONE))
                    self.printing = JobButton("Download the deck", self._download)
        self._offer_characters()

    def _chosen(self) -> Scene:
        catalog, name = self.folder.catalog(), self.scene.value
        return (
            sample_named(catalog, *self.samples[name])
            if name in self.samples
            else catalog.scene(self.folder.path(name))
        )

    def _pick_a_fight(self) -> None:
        self.fights.forget()
        self._offer_characters()

    def _offer_characters(self) -> None:
        options = {_EVERYONE: "the whole table"}
        with telling_errors():
            options |= {who: f"{who}, of {self.scene.value}" for who in self._chosen().combatants}
        self.whose.set_options(options, value=_EVERYONE)

    async def _simulate(self) -> None:
        with telling_errors():
            catalog, scene = self.folder.catalog(), self._chosen()
            compare = has_house_rules(catalog, scene.game)
            async for simulation in self.fights.results(work.simulate, catalog, scene, self.runs.value, compare):
                with self.fights.result:
                    for warning in missing_rules(scene):
                        message(warning, "alert")
                    _draw(simulation)

    async def _compare(self) -> None:
        with telling_errors():
            async for report in self.comparing.results(work.balance, self.folder.catalog()):
                with self.comparing.result:
                    charts.findings(
                        report, "No house rule outclasses a maneuver, is outclassed by one, or is the same as one."
                    )

    async def _download(self) -> None:
        with telling_errors():
            who = self.whose.value
            if who:
                wanted = DeckOptions(scene=self._chosen(), actor=who, size=self.size.value)
            else:
                wanted = DeckOptions(games=[self.game.value], size=self.size.value)
            async for page in self.printing.results(work.deck, self.folder.catalog(), wanted):
                ui.download.content(page, "deck.html", "text/html")
                with self.printing.result:
                    text("Open deck.html from your downloads. It has a Print button.", "good")


def _draw(simulation: Simulation) -> None:
    for words in simulation_lead(simulation):
        message(words, "alert")
    book = None if is_as_by_the_book(simulation) else simulation.book
    both = [simulation, book] if book else [simulation]

    def shares(own: Callable[[Simulation], float]) -> list[Measured]:
        return [Measured(percent(own(each), 0), own(each)) for each in both]

    wins = {f"Won by {side}": shares(lambda each, side=side: each.wins[side]) for side in simulation.wins}  # type: ignore[misc]
    falls = {f"{who} goes down": shares(lambda each, who=who: each.down[who]) for who in simulation.down}  # type: ignore[misc]
    longest = max(each.rounds for each in both)
    rounds = {
        f"{simulation.round_name} in which it ends": [
            Measured(f"{each.rounds:.1f}", each.rounds / longest) for each in both
        ]
    }
    alone = "By the book" if simulation.book else "By the book, since this game has no house rules here"
    charts.legend(["With the house rules", "By the book"] if book else [alone])
    charts.rows(Series("", wins | {"Drawn": shares(lambda each: each.draws)} | rounds | falls))
    for who, used in simulation.used.items():
        most = [f"{id} {times:.1f} times" for id, times in list(used.items())[:4]]
        text(f"In each fight {who} plays {listed(most) or 'nothing'}.", "small")
    for note in (*simulation.notices, *simulation_notes(simulation)):
        message(note, "faint small")
