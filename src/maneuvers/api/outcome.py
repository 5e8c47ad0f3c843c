"""What came of one play."""

from typing import Any

from maneuvers.engine.narrator import Line, Narrator
from maneuvers.engine.play import Play, retell
from maneuvers.engine.state import World
from maneuvers.ground.spelling import one_line
from maneuvers.scenes.scene import Scene
from maneuvers.scenes.state import SceneState


class Outcome:
    """The result of `Maneuver.resolve`. Printing it explains the play, die by die."""

    __slots__ = ("_dealt", "_narrator", "_play", "_rolled", "scene", "success")

    def __init__(self, play: Play, world: World, rolled: list[tuple[list[int], int]]) -> None:
        self._play = play
        self._rolled = rolled
        self._dealt = world.dealt
        self._narrator: Narrator | None = None
        self.success: bool = play.succeeded(world)
        self.scene: Scene = Scene(SceneState(play.scene.cast, play.sheets_after(world), world.situation))

    @property
    def maneuver(self) -> str:
        return self._play.id

    @property
    def damage(self) -> dict[str, dict[str, int]]:
        """What got through, by combatant and then by type."""
        damage: dict[str, dict[str, int]] = {}
        for who, type, amount in self._dealt:
            own = damage.setdefault(who, {})
            own[type] = own.get(type, 0) + amount
        return damage

    @property
    def changes(self) -> list[str]:
        return list(self._told().changes)

    @property
    def rulings(self) -> list[str]:
        """What the rules leave to the game master."""
        return list(self._told().rulings)

    def _told(self) -> Narrator:
        if self._narrator is None:
            self._narrator = retell(self._play, self._rolled)
        return self._narrator

    def to_dict(self) -> dict[str, Any]:
        return {
            "maneuver": self.maneuver,
            "success": self.success,
            "rolls": [
                roll | {key: roll[key].copy() for key in ("dice", "inputs", "flags")} for roll in self._told().rolls
            ],
            "damage": self.damage,
            "changes": self.changes,
            "rulings": self.rulings,
            "scene": self.scene.to_dict(),
        }

    def __str__(self) -> str:
        return "\n".join(text for _, text in lines_of(self))

    def __repr__(self) -> str:
        return f"<Outcome {self.maneuver}: {'success' if self.success else 'failure'}>"


def lines_of(outcome: Outcome) -> list[tuple[str, str]]:
    """The explanation's lines, each with its kind."""
    lines: list[Line] = outcome._told().lines
    return [(kind, "  " * depth + one_line(text)) for depth, kind, text in lines]
