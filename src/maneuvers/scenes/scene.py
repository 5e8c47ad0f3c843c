"""The scene that callers hold."""

from collections.abc import Mapping
from typing import Any

from maneuvers.ground.errors import Report, expect_type
from maneuvers.ground.spelling import fold
from maneuvers.model.game import Game
from maneuvers.reading.nodes import Node, from_python
from maneuvers.scenes.reader import read_scene
from maneuvers.scenes.state import SceneState
from maneuvers.scenes.writer import write_scene


class Scene:
    """The combatants and their situation at one moment. It never changes. `Catalog.scene` makes one."""

    __slots__ = ("_state",)

    def __init__(self, state: SceneState) -> None:
        self._state = state

    @property
    def game(self) -> str:
        return self._state.cast.game.id

    @property
    def actor(self) -> str:
        return self._state.cast.actor

    @property
    def target(self) -> str | None:
        return self._state.cast.target

    @property
    def combatants(self) -> tuple[str, ...]:
        """Their names."""
        return tuple(self._state.sheets)

    def with_combatant(self, name: str, sheet: Mapping[str, Any]) -> "Scene":
        """A scene with one more combatant, or with a new sheet for one of that name."""
        expect_type("name", name, str, "text")
        written = self.to_dict()
        known = next((each for each in self.combatants if fold(each) == fold(name)), name)
        written["combatants"][known] = sheet
        return Scene(checked_scene(from_python(written, "scene"), self._state.cast.game))

    def to_dict(self) -> dict[str, Any]:
        """A valid scene file, as plain data."""
        return write_scene(self._state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.game, frozenset(self.combatants)))

    def __repr__(self) -> str:
        return f"<Scene {self.game}: {', '.join(self.combatants)}>"


def checked_scene(node: Node, game: Game) -> SceneState:
    report = Report()
    state = read_scene(node, game, report)
    report.raise_errors()
    assert state is not None
    return state


def state_of(scene: Scene, game: Game) -> SceneState:
    """The scene's state under `game`, which may be another catalog's version of its own."""
    if scene._state.cast.game is game:
        return scene._state
    return checked_scene(from_python(scene.to_dict(), "scene"), game)
