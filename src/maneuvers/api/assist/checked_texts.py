"""Checks a folder's texts together, and makes what it can of one that does not parse."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from maneuvers.api.built_in import BuiltIns
from maneuvers.api.library import Library
from maneuvers.common.errors import Problem, Report
from maneuvers.common.memory import without_collecting
from maneuvers.common.places import Source
from maneuvers.rules.checking.documents import Files, TopKeys
from maneuvers.rules.reading import sources
from maneuvers.rules.reading.yaml_reader import read_yaml

_MOST_LINES_DROPPED = 6


class Checked(NamedTuple):
    # It has whatever could be read, mistakes or not.
    library: Library
    problems: list[Problem]
    rules_are_sound: bool


@lru_cache(maxsize=64)
def is_a_scene(text: str) -> bool:
    return ("maneuvers:" not in text) and TopKeys.of_text(Source("", text)).are_a_scenes


@without_collecting()
def checked(texts: Mapping[str, str], shipped: BuiltIns) -> Checked:
    report, files = Report(), Files()
    for name, text in texts.items():
        report.reading(name)
        with report.catching():
            if source := sources.decode(text, name, report):
                files.add(source, report)
    library = Library((), Report(), (), shipped)
    with report.catching():
        library = Library(files.rulebooks, report, files.lost, shipped)
    in_rules = (each for each in report.problems() if not is_a_scene(texts.get(each.file, "")))
    are_sound = not any(each.severity == "error" for each in in_rules)
    for node in files.scenes:
        with report.catching():
            library.read_scene(node, None, report, any_game=True)
    return Checked(library, report.problems(), are_sound)


def readable(text: str, typing_on: int) -> str:
    """The text without the lines that keep it from parsing, so that what it declares is still known."""
    lines = Source("", text).lines
    # A mistake is often seen only on a later line, so the one that is being typed is suspected first.
    rest = ["" if number == typing_on else line for number, line in enumerate(lines, 1)]
    if not _line_at_fault(rest):
        return "\n".join(rest)
    for _ in range(_MOST_LINES_DROPPED):
        if not (blamed := _line_at_fault(lines)):
            break
        blamed = blamed if blamed <= len(lines) and lines[blamed - 1] else typing_on
        if 0 < blamed <= len(lines):
            lines[blamed - 1] = ""
    return "\n".join(lines)


def _line_at_fault(lines: list[str]) -> int:
    """It is 0 if they parse."""
    report = Report()
    with report.catching():
        if read_yaml(Source("", "\n".join(lines)), report) is not None:
            return 0
    return next((each.line for each in report.problems() if each.line), 0)
