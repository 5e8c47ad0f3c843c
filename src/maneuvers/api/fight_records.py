"""What a fight keeps besides its position, and how all of it becomes a scene."""

from typing import NamedTuple

from maneuvers.api.fighting import FightState
from maneuvers.engine.scenes.history import NO_HISTORY, History
from maneuvers.engine.scenes.lineup import Progress
from maneuvers.engine.scenes.reader import checked_scene
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.scenes.writer import write_scene
from maneuvers.engine.turns import Stage
from maneuvers.rules.reading.nodes import from_python
from maneuvers.wording.explanation import lines_of


class Record(NamedTuple):
    rolls_own: tuple[str, ...] = ()
    history: History = NO_HISTORY
    # As its file had them.
    rules: tuple[str, ...] | None = None

    @classmethod
    def of(cls, scene: SceneState) -> "Record":
        progress = scene.cast.lineup.progress
        return cls(progress.rolls_own, progress.history, progress.rules) if progress else cls()


def as_scene(bout: FightState, record: Record) -> SceneState:
    position, cast = bout.position, bout.position.scene.cast
    in_order = position.stage in (Stage.ARRIVING, Stage.UP)
    up = position.order[min(position.place, len(position.order) - 1)] if in_order else None
    rolls_own = tuple(side for side in record.rolls_own if side in bout.turns.sides)
    progress = Progress(bout.round, position.order, up, rolls_own, record.rules, record.history)
    return position.scene._replace(cast=cast._replace(lineup=cast.lineup._replace(progress=progress)))


def with_opening(record: Record, bout: FightState) -> Record:
    """A fight that is taken up again has had its opening."""
    return (
        record
        if any(record.history)
        else record._replace(history=NO_HISTORY.with_logged("The fight begins", lines_of(bout.events)))
    )


def with_step(record: Record, words: str, before: FightState, after: FightState) -> Record:
    old, new = write_scene(as_scene(before, Record())), write_scene(as_scene(after, Record()))
    return record._replace(history=record.history.with_step(words, old, new, lines_of(after.events)))


def without_last_step(bout: FightState, record: Record) -> tuple[SceneState, Record]:
    history, written = record.history.undone(write_scene(as_scene(bout, Record())))
    return checked_scene(from_python(written, "undo"), bout.position.scene.cast.game), record._replace(history=history)
