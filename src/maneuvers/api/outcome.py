"""What came of one play."""

from typing import Any

from maneuvers.api.library import Library
from maneuvers.api.resolving import Played
from maneuvers.api.scene import Scene
from maneuvers.engine.scenes.saving import Origin
from maneuvers.events import Event, Roll, Ruling
from maneuvers.wording.explanation import explanation, lines_of


class Outcome:
    """The result of a play. Printing it explains the play, die by die. Words are made only when they are asked for."""

    __slots__ = ("_damage", "_events", "_notices", "_played", "maneuver", "scene", "success")

    def __init__(self, played: Played, library: Library, origin: Origin) -> None:
        self._played: Played | None = played
        self._events: tuple[Event, ...] = ()
        self._damage: dict[str, dict[str, int]] = {}
        self._notices: tuple[str, ...] = ()
        self.maneuver: str = played.play.id
        self.success: bool = played.success
        self.scene: Scene = Scene(played.scene, library, origin)

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened, in order. All the rest is made from these."""
        if not self._events and self._played:
            self._events = self._played.events()
        return self._events

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(event for event in self.events if isinstance(event, Roll))

    @property
    def damage(self) -> dict[str, dict[str, int]]:
        """What got through, by combatant and then by type."""
        if self._played:
            return self._played.damage()
        return {who: dict(own) for who, own in self._damage.items()}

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
        return self._played.notices() if self._played else list(self._notices)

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
        """The play itself is compiled code, so a pickle holds what is made from it."""
        state = {name: getattr(self, name) for name in self.__slots__}
        return None, state | {
            "_played": None,
            "_events": self.events,
            "_damage": self.damage,
            "_notices": tuple(self.notices),
        }

    def __str__(self) -> str:
        return explanation(self.events)

    def __repr__(self) -> str:
        return f"<Outcome {self.maneuver}: {'success' if self.success else 'failure'}>"
