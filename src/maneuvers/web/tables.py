"""The fights that are under way. Every tab shares them, and each follows its file."""

from maneuvers import Catalog, Fight, Refused, Request
from maneuvers.events import Event
from maneuvers.present.folder import Folder, OnDisk
from maneuvers.present.saved_fights import beside


class Table:
    def __init__(self, folder: Folder, name: str) -> None:
        self.folder = folder
        self.name = name
        # It goes up with each change, so that a page can tell when to draw it again.
        self.version = 0
        # The questions of the play that is under way. The last is the one that waits.
        self.asked: list[Request[Fight]] = []
        # What happened in each step, for those that were played here.
        self.told: dict[int, tuple[Event, ...]] = {}
        self._read()

    def _read(self) -> None:
        self.catalog: Catalog = self.folder.catalog()
        file = self.folder.read(self.name)
        if file is None:
            raise Refused([f"There is no saved fight called {self.name} in this folder."])
        self.fight: Fight = self.catalog.fight(self.catalog.scene(self.folder.path(self.name)))
        self._file: OnDisk | None = file
        self.asked = []
        self.version += 1

    def follow_the_disk(self) -> bool:
        """Whether the fight or the rules had changed there."""
        is_another_fight = self.folder.read(self.name) != self._file
        if not is_another_fight and self.folder.catalog() is self.catalog:
            return False
        self.told = {} if is_another_fight else self.told
        self._read()
        return True

    def go_on(self, step: Request[Fight] | Fight) -> list[str]:
        """A step that is over is saved before it is shown. Gives any notices."""
        if self.follow_the_disk():
            raise Refused(
                ["The fight or its rules were changed somewhere else, so this was not played. Here it is now."]
            )
        self.version += 1
        if isinstance(step, Request):
            self.asked.append(step)
            return []
        notices = step.save(self.folder.path(self.name))
        if len(step.steps) > len(self.fight.steps):
            self.told[len(step.steps)] = step.events
        self.fight, self.asked, self._file = step, [], self.folder.read(self.name)
        return notices + (step.outcome.notices if step.outcome else [])

    def take_back(self, answers: int) -> None:
        del self.asked[-answers:]
        self.version += 1


class Tables:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._open: dict[str, Table] = {}

    def open(self, name: str) -> Table:
        if name not in self._open:
            self._open[name] = Table(self.folder, name)
        self._open[name].follow_the_disk()
        return self._open[name]

    def begin(self, scene: str) -> tuple[str, list[str]]:
        """Gives the name of the save, and a notice if a copy of an earlier fight was kept."""
        catalog, name = self.folder.catalog(), save_of(scene)
        fight = catalog.fight(catalog.scene(self.folder.path(scene)))
        notices = fight.save(self.folder.path(name))
        self.open(name).told[0] = fight.events
        return name, notices


def save_of(scene: str) -> str:
    """As `maneuvers play` names it."""
    return beside([scene]).as_posix()
