"""The fights that are under way. Every tab shares them, and each follows its file."""

from maneuvers import Catalog, Fight, Refused, Request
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
        """Whether the fight or the rules had changed there. A play that has begun ends by the rules that it had."""
        is_the_same_fight = self.folder.read(self.name) == self._file
        if is_the_same_fight and (self.asked or self.folder.catalog() is self.catalog):
            return False
        self._read()
        return True

    def go_on(self, step: Request[Fight] | Fight) -> list[str]:
        """A step that is over is saved before it is shown. Gives any notices."""
        self._check_the_disk()
        while isinstance(step, Request) and self._is_rolled_for(step):
            step = step.answer()
        if isinstance(step, Request):
            self.asked.append(step)
            self.version += 1
            return []
        # Who rolls their own dice may have changed since the play began.
        notices = self._save(step.rolling_own(each for each in self.fight.rolls_own if each in step.scene.sides))
        self.asked = []
        return notices + (step.outcome.notices if step.outcome else [])

    def roll_for(self, side: str, is_rolled_for: bool) -> list[str]:
        """A play that is under way goes on, with the dice that it has had."""
        self._check_the_disk()
        others = [each for each in self.fight.rolls_own if each != side]
        notices = self._save(self.fight.rolling_own([*others, side] if is_rolled_for else others))
        if self.asked and self._is_rolled_for(self.asked[-1]):
            notices += self.go_on(self.asked.pop())
        return notices

    def _is_rolled_for(self, request: Request[Fight]) -> bool:
        sides = self.fight.scene.sides
        return request.kind == "dice" and any(request.by in sides.get(side, ()) for side in self.fight.rolls_own)

    def _check_the_disk(self) -> None:
        if self.follow_the_disk():
            raise Refused(
                ["The fight or its rules were changed somewhere else, so this was not played. Here it is now."]
            )

    def _save(self, fight: Fight) -> list[str]:
        notices = fight.save(self.folder.path(self.name))
        self.fight, self._file = fight, self.folder.read(self.name)
        self.version += 1
        return notices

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
        return name, notices


def save_of(scene: str) -> str:
    """As `maneuvers play` names it."""
    return beside([scene]).as_posix()
