"""What a fight remembers of its steps: how to undo each, and the lines that told it.

A fight is saved after every step, and may have thousands. So its history comes last in the file, with a line of JSON
for each step. Each line is made only once, and is read back by `json`, which is far quicker than the YAML reader.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, cast, get_args

from maneuvers.common import limits
from maneuvers.common.errors import Report
from maneuvers.common.places import Source
from maneuvers.common.spelling import INVISIBLE, SPACES, one_line
from maneuvers.events import Line, LineKind
from maneuvers.rules.reading.nodes import Map, Node, Seq, Text, as_list, to_python
from maneuvers.rules.reading.yaml_reader import read_yaml
from maneuvers.rules.writing.marks import YAML_MARK

# Scene, combatants, one sheet. Below that an undo step keeps a value whole.
_LEVELS = 3
# So that no line is too long to be read back.
_LOG_LENGTH = limits.TEXT_LENGTH.most
# A line of the log is written as its kind, two spaces for each level that it is indented by, and its text.
_LOG_LINE = re.compile(rf"({'|'.join(get_args(LineKind))}): ((?:  )*)(.*)")
# The reader would refuse these, or take them for a word processor's doing, unless they are written as codes.
_FRAGILE = re.compile(f"[\x7f-\x9f\u2028\u2029\ufffe\uffff{SPACES}{INVISIBLE}]")
# It is slow to compile, so that waits until a saved fight is read.
_SURROGATE = r"\\u[dD][89a-fA-F]|[\ud800-\udfff]"
_START_IN_YAML = re.compile(r"\n  (undo|log):\r?\n  - [\[{]")
_START_IN_JSON = re.compile(r',\r?\n    "(undo|log)": \[')


def with_escapes(text: str) -> str:
    """For YAML or JSON. Fragile characters stand only inside double quotes, where the two have the same codes."""
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class UndoStep(dict[str, Any]):
    """`step` is what it is called. `before` has the old value of each key that it changed, or None for a new key."""

    @cached_property
    def as_json(self) -> str:
        return with_escapes(json.dumps(self, ensure_ascii=False))


class LogEntry(tuple[Line, ...]):
    """The lines that told one step."""

    @cached_property
    def as_json(self) -> str:
        return with_escapes(json.dumps([f"{line.kind}: {line}" for line in self], ensure_ascii=False))

    @cached_property
    def length(self) -> int:
        return sum(len(line.kind) + len(": ") + 2 * line.depth + len(line.text) for line in self)


class History(NamedTuple):
    undo: tuple[UndoStep, ...] = ()
    # The oldest entries of a long fight are dropped.
    log: tuple[LogEntry, ...] = ()

    def with_logged(self, title: str, lines: list[Line]) -> "History":
        """`title` is for lines that have none of their own."""
        if not lines or lines[0].kind != "title":
            lines = [Line("title", 0, title), *lines]
        log = [*self.log, LogEntry(line._replace(text=one_line(line.text).strip()) for line in lines)]
        length = sum([entry.length for entry in log])
        while length > _LOG_LENGTH:
            length -= log.pop(0).length
        return History(self.undo, tuple(log))

    def with_step(self, name: str, before: Mapping[str, Any], after: Mapping[str, Any], lines: list[Line]) -> "History":
        """`before` and `after` are the scene as plain data."""
        step = UndoStep(step=name, before=_old_values(before, after, _LEVELS))
        return History((*self.undo, step), self.log).with_logged(name, lines)

    def undone(self, scene: Mapping[str, Any]) -> tuple["History", dict[str, Any]]:
        """The history and the scene as they were before the last step."""
        earlier = _restored(scene, self.undo[-1].get("before") or {}, _LEVELS)
        return History(self.undo[:-1], self.log[:-1]), earlier

    def as_json(self) -> dict[str, list[str]]:
        """Each step as a line, under its key in `progress`. A key with no steps is left out."""
        lines = {"undo": [step.as_json for step in self.undo], "log": [entry.as_json for entry in self.log]}
        return {key: own for key, own in lines.items() if own}


NO_HISTORY = History()


def _old_values(before: Mapping[str, Any], after: Mapping[str, Any], levels: int) -> dict[str, Any]:
    found = {}
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old != new:
            is_deeper = levels > 1 and isinstance(old, dict) and isinstance(new, dict)
            found[key] = _old_values(before[key], after[key], levels - 1) if is_deeper else old
    return found


def _restored(after: Mapping[str, Any], old_values: Mapping[str, Any], levels: int) -> dict[str, Any]:
    found = dict(after)
    for key, old in old_values.items():
        if old is None:
            found.pop(key, None)
        elif levels > 1 and isinstance(old, dict) and isinstance(after.get(key), dict):
            found[key] = _restored(after[key], old, levels - 1)
        else:
            found[key] = old
    return found


class _ReadAlready(Seq):
    """Stands among a scene's nodes for `undo` or `log`, so that no nodes need be made of their steps."""

    __slots__ = ("steps",)
    steps: tuple[Any, ...]


def put_history(progress: Map, history: History) -> None:
    for key, steps in history._asdict().items():
        if steps:
            node = progress[Text.of(key, progress.at)] = _ReadAlready()
            node.at, node.steps = progress.at, steps


def read_history(undo: Node | None, log: Node | None, report: Report) -> History:
    """What a step restores is checked only when it is undone."""

    def complain(node: Node, what: str, key: str) -> None:
        report.error(node.at, "wrong-shape", f"this is not {what}; a fight writes `{key}`, and it is safe to remove")

    def undo_step(node: Node) -> UndoStep:
        if isinstance(node, Map) and node.key("step") and isinstance(node.find("before"), Map):
            return UndoStep(to_python(node))
        complain(node, "a step that can be undone", "undo")
        return UndoStep()

    def log_line(node: Node) -> Line | None:
        if (line := _log_line(node)) is None:
            complain(node, "a line of a fight's story", "log")
        return line

    steps = map(undo_step, as_list(undo))
    entries = (LogEntry(filter(None, map(log_line, as_list(each)))) for each in as_list(log))
    return History(
        undo.steps if isinstance(undo, _ReadAlready) else tuple(steps),
        log.steps if isinstance(log, _ReadAlready) else tuple(entries),
    )


def _log_line(written: object) -> Line | None:
    found = _LOG_LINE.fullmatch(written) if isinstance(written, str) else None
    return Line(cast(LineKind, found[1]), len(found[2]) // 2, found[3]) if found else None


def read_scene_file(source: Source, report: Report) -> Node | None:
    return read_saved_fight(source) or read_yaml(source, report)


def read_saved_fight(source: Source) -> Map | None:
    """The nodes of a file whose history is laid out just as a fight writes it. Their source ends before the history.

    It is None for anything else, which the YAML reader then takes, and finds the mistakes in.
    """
    head, rest = split_at_history(source.text)
    is_json = head.startswith("{")
    if not rest or (history := _history_in(rest, is_json=is_json)) is None:
        return None
    report = Report()
    scene = None
    with report.catching():
        scene = read_yaml(Source(source.name, head), report)
    if report.problems() or not isinstance(scene, Map) or "combatants" not in scene or list(scene)[-1] != "progress":
        return None
    progress = scene.find("progress")
    if not isinstance(progress, Map) or progress.key("undo") or progress.key("log"):
        return None
    if not is_json and {key.at.column for key in progress} != {3}:
        return None
    put_history(progress, history)
    return scene


def split_at_history(text: str) -> tuple[str, str]:
    """A saved fight without its history, and the text that was left out."""
    is_json = text.startswith("{")
    progress = text.find('\n  "progress": {' if is_json else "\nprogress:")
    start = (_START_IN_JSON if is_json else _START_IN_YAML).search(text, progress) if progress > 0 else None
    if start is None:
        return text, ""
    return text[: start.start()] + ("}}" if is_json else "\n"), text[start.start() + 1 :]


@lru_cache(maxsize=1)
def _history_in(text: str, *, is_json: bool) -> History | None:
    """The last is remembered, since a command looks in a save for its rules before it opens it."""
    if re.search(_SURROGATE, text):
        return None
    with suppress(ValueError, RecursionError):
        text = text.rstrip()
        return _checked_history(json.loads("{" + text[:-1]) if is_json else _steps_in_yaml(text))
    return None


def _steps_in_yaml(text: str) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for line in text.replace("\r\n", "\n").split("\n"):
        if line.startswith("  - "):
            found[next(reversed(found))].append(json.loads(line[4:]))
        elif line in ("  undo:", "  log:") and line[2:-1] not in found:
            found[line[2:-1]] = []
        elif not YAML_MARK.fullmatch(line):
            raise ValueError(line)
    return found


def _checked_history(written: dict[str, Any]) -> History:
    undo, log = written.pop("undo", []), written.pop("log", [])
    if written or not _are(list, [undo, log]) or not _are(dict, undo) or not _are(list, log) or _is_too_deep(undo):
        raise ValueError("this is no history")
    lines = [list(map(_log_line, entry)) for entry in log]
    if not all("step" in step and isinstance(step.get("before"), dict) for step in undo) or not all(map(all, lines)):
        raise ValueError("one of the steps is broken")
    return History(tuple(map(UndoStep, undo)), tuple(LogEntry(filter(None, entry)) for entry in lines))


def _are(kind: type, values: Iterable[object]) -> bool:
    return all(isinstance(value, kind) for value in values)


def _is_too_deep(level: list[Any]) -> bool:
    for _ in range(limits.NESTING.most + _LEVELS):
        inside = (value for each in level for value in (each.values() if isinstance(each, dict) else each))
        level = [value for value in inside if isinstance(value, dict | list)]
    return bool(level)
