"""Makes an example's plays, one after another, outside any fight."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

from maneuvers.api import resolving
from maneuvers.api.example_checking import CheckedPlay, prepared
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import Arguments
from maneuvers.engine.scenes.state import SceneState
from maneuvers.events import Event
from maneuvers.rules.reading.nodes import Node
from maneuvers.rules.records.file_records import ExpectRecord, PlayRecord


class Step(NamedTuple):
    """What came of one play."""

    success: bool
    damage: Callable[[], dict[str, dict[str, int]]]
    events: Callable[[], tuple[Event, ...]]


class FreePlay:
    """`actor` and `targets` are those of the latest play."""

    def __init__(self, engine: Engine, scene: SceneState, rng: Random) -> None:
        self.engine = engine
        self.scene = scene
        self.rng = rng
        self.actor = scene.cast.actor
        self.targets: tuple[str, ...] = ()

    def prepare(self, play: PlayRecord, written: Node | None) -> None:
        self.scene, self.actor, self.targets = prepared(play, self.scene, written)

    def play(self, step: CheckedPlay, arguments: Arguments) -> Step:
        played = resolving.resolve(self.engine, step.maneuver, self.scene, arguments, self.rng, step.record.dice)
        self.scene = played.scene
        return Step(played.success, played.damage, played.events)

    def standings(self, expect: ExpectRecord) -> Iterable[tuple[str, Any, Any]]:
        """For each thing that is expected of a fight: what it is, how it stands, and how it should."""
        return ()
