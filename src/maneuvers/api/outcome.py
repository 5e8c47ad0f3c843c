"""What came of one play."""

from copy import deepcopy
from typing import Any, NamedTuple

from maneuvers.api.library import Library
from maneuvers.api.plays import FinishedPlay
from maneuvers.api.scene import Scene
from maneuvers.engine.scenes.saving import Origin
from maneuvers.events import Event, Roll, Ruling
from maneuvers.wording.explanation import explanation, lines_of
from maneuvers.wording.notices import after_the_dice, before_the_dice


class _Pickled(NamedTuple):
    """A play is compiled code, so a pickle holds what is made from it."""

    maneuver: str
    damage: dict[str, dict[str, int]]
    notices: list[str]


class Outcome:
    """The result of a play. Printing it explains the play, die by die. Words are made only when they are asked for."""

    __slots__ = ("_events", "_played", "scene", "success")

    def __init__(self, played: FinishedPlay, library: Library, origin: Origin) -> None:
        self._played: FinishedPlay | _Pickled = played
        self._events: tuple[Event, ...] = ()
        self.success: bool = played.success
        self.scene: Scene = Scene(played.scene, library, origin)

    @property
    def maneuver(self) -> str:
        return self._played.maneuver if isinstance(self._played, _Pickled) else self._played.play.id

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened, in order. All the rest is made from these."""
        if not self._events and isinstance(self._played, FinishedPlay):
            self._events = self._played.events()
        return self._events

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(event for event in self.events if isinstance(event, Roll))

    @property
    def damage(self) -> dict[str, dict[str, int]]:
        """What got through, by combatant and then by type."""
        return deepcopy(self._played.damage) if isinstance(self._played, _Pickled) else self._played.damage()

    @property
    def changes(self) -> list[str]:
        return [line.text for line in lines_of(self.events) if line.kind == "change"]

    @property
    def rulings(self) -> list[str]:
        """What the rules leave to the game master."""
        return [event.text for event in self.events if isinstance(event, Ruling)]

    @property
    def notices(self) -> list[str]:
        """What the play had to guess, or was given and did not use."""
        played = self._played
        if isinstance(played, _Pickled):
            return list(played.notices)
        return before_the_dice(played.play) + after_the_dice(played.play, played.log, played.typed)

    def to_dict(self) -> dict[str, Any]:
        return {
            "maneuver": self.maneuver,
            "success": self.success,
            "rolls": [roll.to_dict() for roll in self.rolls],
            "damage": self.damage,
            "changes": self.changes,
            "rulings": self.rulings,
            "scene": self.scene.to_dict(),
        }

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        played = _Pickled(self.maneuver, self.damage, self.notices)
        return None, {"_played": played, "_events": self.events, "success": self.success, "scene": self.scene}

    def __str__(self) -> str:
        if not self._events and isinstance(self._played, FinishedPlay):
            return self._played.text()
        return explanation(self.events)

    def __repr__(self) -> str:
        return f"<Outcome {self.maneuver}: {'success' if self.success else 'failure'}>"
