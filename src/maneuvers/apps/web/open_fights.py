"""The fights that are under way. Every tab shares them, and each follows its file."""

from contextlib import suppress
from random import Random, getrandbits
from typing import Any, NamedTuple
from zlib import crc32

from pydantic import BaseModel, Field, ValidationError

from maneuvers import Catalog, Fight, ManeuverError, Refused, Request
from maneuvers.apps.shared.folder import Folder
from maneuvers.apps.shared.lookups import missing_rules
from maneuvers.apps.shared.saved_fights import beside


class PickedPlay(BaseModel):
    """A play as it was picked. With no maneuver, it is the end of a turn."""

    maneuver: str | None = None
    actor: str | None = None
    target: list[str] | None = None
    defense: str | list[str] | None = None
    choose: dict[str, Any] | None = None
    overrule: bool = False


class GivenAnswer(BaseModel):
    """With no value, the dice are rolled. The seed makes them fall the same way if it is given again."""

    value: Any = None
    seed: int = Field(default_factory=lambda: getrandbits(32))


class WaitingPlay(BaseModel):
    """All that is needed to bring a play back to where it waits."""

    # The checksum of the fight's file, since the play belongs to that moment only.
    moment: int = 0
    declared: PickedPlay
    # The first stands for beginning the play.
    answers: list[GivenAnswer] = []


class OpenQuestion(NamedTuple):
    request: Request[Fight]
    so_far: WaitingPlay


class OpenFight:
    def __init__(self, folder: Folder, name: str) -> None:
        self.folder = folder
        self.name = name
        # It goes up with each change, so that a page can tell when to draw it again.
        self.version = 0
        # The questions of the play that is under way. The last is the one that waits.
        self.asked: list[OpenQuestion] = []
        self._random = Random()
        self._read()
        self._first_version = self.version

    def _read(self) -> None:
        self.catalog: Catalog = self.folder.catalog()
        file = self.folder.read(self.name)
        if file is None:
            raise Refused([f"There is no saved fight called {self.name} in this folder."])
        scene = self.catalog.scene(self.folder.path(self.name))
        self.warnings = missing_rules(scene)
        self.fight: Fight = self.catalog.fight(scene, rng=self._random)
        self._file: bytes | None = file.data
        self.asked = []
        self.version += 1

    def follow_the_disk(self) -> bool:
        """Whether the fight or the rules had changed there. A play that has begun ends by the rules that it had."""
        is_the_same_fight = self.folder.data(self.name) == self._file
        if is_the_same_fight and (self.asked or self.folder.catalog() is self.catalog):
            return False
        self._read()
        return True

    def begin(self, declared: PickedPlay) -> list[str]:
        """Like each of the changes below, it gives any notices."""
        self._check_the_disk()
        return self._go_on(None, WaitingPlay(declared=declared), None)

    def answer(self, value: Any = None) -> list[str]:
        self._check_the_disk()
        return self._go_on(*self.asked[-1], value)

    def take_back(self, answers: int) -> None:
        del self.asked[-answers:]
        self.version += 1

    def move_to(self, fight: Fight) -> list[str]:
        """A step that is over is saved before it is shown."""
        self._check_the_disk()
        notices = self._save(fight)
        self.asked = []
        return notices + (fight.outcome.notices if fight.outcome else [])

    def roll_for(self, side: str, is_rolled_for: bool) -> list[str]:
        """A play that is under way goes on, with the dice that it has had."""
        self._check_the_disk()
        others = [each for each in self.fight.rolls_own if each != side]
        notices = self._save(self.fight.rolling_own([*others, side] if is_rolled_for else others))
        if self.asked and self._is_rolled_for(self.asked[-1].request):
            notices += self._go_on(*self.asked.pop(), None)
        return notices

    def waiting_play(self) -> str:
        """As text for the browser to keep, since only whole steps are in the file."""
        return (
            self.asked[-1].so_far.model_copy(update={"moment": self._moment()}).model_dump_json() if self.asked else ""
        )

    def resume(self, waiting_play: str) -> None:
        """After a restart. It goes as far as the rules still allow, and never so far as to finish the play."""
        with suppress(ValidationError, ManeuverError):
            kept = WaitingPlay.model_validate_json(waiting_play)
            if self.version != self._first_version or kept.moment != self._moment():
                return
            request = None
            for number, answer in enumerate(kept.answers, 1):
                if not isinstance(step := self._step(request, kept.declared, answer), Request):
                    return
                request = step
                if not self._is_rolled_for(request):
                    self.asked.append(
                        OpenQuestion(request, WaitingPlay(declared=kept.declared, answers=kept.answers[:number]))
                    )
                    self.version += 1

    def _go_on(self, request: Request[Fight] | None, so_far: WaitingPlay, value: Any) -> list[str]:
        while True:
            so_far = WaitingPlay(declared=so_far.declared, answers=[*so_far.answers, GivenAnswer(value=value)])
            step = self._step(request, so_far.declared, so_far.answers[-1])
            if not isinstance(step, Request):
                return self.move_to(step.rolling_own(self.fight.rolls_own))
            if not self._is_rolled_for(step):
                self.asked.append(OpenQuestion(step, so_far))
                self.version += 1
                return []
            request, value = step, None

    def _step(
        self, request: Request[Fight] | None, declared: PickedPlay, answer: GivenAnswer
    ) -> Request[Fight] | Fight:
        self._random.seed(answer.seed)
        if request:
            return request.answer(answer.value)
        # This class rolls for those sides itself, so that they can be changed in the middle of a play.
        fight = self.fight.rolling_own(())
        return fight.begin(**dict(declared)) if declared.maneuver else fight.begin_end_turn()

    def _is_rolled_for(self, request: Request[Fight]) -> bool:
        sides = self.fight.scene.sides
        return request.kind == "dice" and any(request.by in sides.get(side, ()) for side in self.fight.rolls_own)

    def _moment(self) -> int:
        return crc32(self._file or b"")

    def _check_the_disk(self) -> None:
        if self.follow_the_disk():
            raise Refused(
                ["The fight or its rules were changed somewhere else, so this was not played. Here it is now."]
            )

    def _save(self, fight: Fight) -> list[str]:
        notices = fight.save(self.folder.path(self.name))
        self.fight, self._file = fight, self.folder.data(self.name)
        self.version += 1
        return notices


class OpenFights:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._open: dict[str, OpenFight] = {}

    def open(self, name: str) -> OpenFight:
        if name not in self._open:
            self._open[name] = OpenFight(self.folder, name)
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
