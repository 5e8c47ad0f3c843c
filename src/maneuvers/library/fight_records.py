"""What a fight keeps besides its position, and how all of it becomes a scene."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from maneuvers.fights.history import taken_back, way_back
from maneuvers.fights.turns import Stage
from maneuvers.library.fighting import Bout
from maneuvers.model.fight import Progress
from maneuvers.reading.nodes import from_python
from maneuvers.scenes.reader import checked_scene
from maneuvers.scenes.state import SceneState
from maneuvers.scenes.writer import write_scene


class Record(NamedTuple):
    rolls_own: tuple[str, ...] = ()
    undo: tuple[Mapping[str, Any], ...] = ()

    @classmethod
    def of(cls, scene: SceneState) -> "Record":
        progress = scene.cast.lineup.progress
        return cls(progress.rolls_own, progress.undo) if progress else cls()


def as_scene(bout: Bout, record: Record, rules: tuple[str, ...] | None = None) -> SceneState:
    position, cast = bout.position, bout.position.scene.cast
    in_order = position.stage in (Stage.ARRIVING, Stage.UP)
    up = position.order[min(position.place, len(position.order) - 1)] if in_order else None
    rolls_own = tuple(side for side in record.rolls_own if side in bout.turns.sides)
    progress = Progress(bout.round, position.order, up, rolls_own, rules, record.undo)
    return position.scene._replace(cast=cast._replace(lineup=cast.lineup._replace(progress=progress)))


def with_step(record: Record, words: str, before: Bout, after: Bout) -> Record:
    way = way_back(write_scene(as_scene(before, Record())), write_scene(as_scene(after, Record())))
    return record._replace(undo=(*record.undo, {"step": words, "before": way}))


def without_last_step(bout: Bout, record: Record) -> tuple[SceneState, Record]:
    scene = bout.position.scene
    written = taken_back(write_scene(as_scene(bout, Record())), record.undo[-1].get("before") or {})
    return checked_scene(from_python(written, "undo"), scene.cast.game), record._replace(undo=record.undo[:-1])
