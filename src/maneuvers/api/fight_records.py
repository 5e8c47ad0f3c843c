"""What a fight keeps besides its position, and how all of it becomes a scene."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from maneuvers.api.fighting import FightState
from maneuvers.api.history import taken_back, way_back
from maneuvers.common import limits
from maneuvers.common.spelling import one_line
from maneuvers.engine.scenes.reader import checked_scene
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.scenes.writer import write_scene
from maneuvers.engine.turns import Stage
from maneuvers.events import Line
from maneuvers.rules.model.fight_rules import Progress
from maneuvers.rules.reading.nodes import from_python
from maneuvers.wording.explanation import lines_of

Log = tuple[tuple[Line, ...], ...]
# So that no line is too long to be read back, and a long fight is still quick to save.
_LOG_LENGTH = limits.TEXT_LENGTH.most


class Record(NamedTuple):
    rolls_own: tuple[str, ...] = ()
    undo: tuple[Mapping[str, Any], ...] = ()
    log: Log = ()
    # As its file had them.
    rules: tuple[str, ...] | None = None

    @classmethod
    def of(cls, scene: SceneState) -> "Record":
        progress = scene.cast.lineup.progress
        return cls(progress.rolls_own, progress.undo, progress.log, progress.rules) if progress else cls()


def as_scene(bout: FightState, record: Record) -> SceneState:
    position, cast = bout.position, bout.position.scene.cast
    in_order = position.stage in (Stage.ARRIVING, Stage.UP)
    up = position.order[min(position.place, len(position.order) - 1)] if in_order else None
    rolls_own = tuple(side for side in record.rolls_own if side in bout.turns.sides)
    progress = Progress(bout.round, position.order, up, rolls_own, record.rules, record.undo, record.log)
    return position.scene._replace(cast=cast._replace(lineup=cast.lineup._replace(progress=progress)))


def with_opening(record: Record, bout: FightState) -> Record:
    """A fight that is taken up again has had its opening."""
    return record if record.undo or record.log else record._replace(log=_logged((), "The fight begins", bout))


def with_step(record: Record, words: str, before: FightState, after: FightState) -> Record:
    way = way_back(write_scene(as_scene(before, Record())), write_scene(as_scene(after, Record())))
    return record._replace(undo=(*record.undo, {"step": words, "before": way}), log=_logged(record.log, words, after))


def without_last_step(bout: FightState, record: Record) -> tuple[SceneState, Record]:
    scene = bout.position.scene
    written = taken_back(write_scene(as_scene(bout, Record())), record.undo[-1].get("before") or {})
    earlier = record._replace(undo=record.undo[:-1], log=record.log[:-1])
    return checked_scene(from_python(written, "undo"), scene.cast.game), earlier


def _logged(log: Log, words: str, bout: FightState) -> Log:
    """With the step that led to `bout`, and without the oldest if it has grown too long."""
    lines = lines_of(bout.events)
    if not lines or lines[0].kind != "title":
        lines.insert(0, Line("title", 0, words))
    steps = [*log, tuple(line._replace(text=one_line(line.text).strip()) for line in lines)]
    length = sum(map(_length, steps))
    while length > _LOG_LENGTH:
        length -= _length(steps.pop(0))
    return tuple(steps)


def _length(lines: tuple[Line, ...]) -> int:
    """As they are written."""
    return sum(len(line.kind) + len(": ") + 2 * line.depth + len(line.text) for line in lines)
