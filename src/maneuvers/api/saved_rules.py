"""Finds the rulebooks that a saved fight names, and says when a catalog lacks them."""

import os
from collections.abc import Iterator
from pathlib import Path

from maneuvers.api.library import Library
from maneuvers.common.errors import Report
from maneuvers.common.spelling import quoted
from maneuvers.engine.scenes.saved_rules import has_moved, is_among, rules_named, whole_path
from maneuvers.rules.checking.documents import TopKeys
from maneuvers.rules.reading import sources
from maneuvers.rules.reading.nodes import Node, Text

_WITHOUT = "and is opened here without them"


def path_of(name: Text) -> Path:
    """For a name that was read from a file."""
    return whole_path(name, Path(name.at.source.name))


def from_here(path: Path) -> Path:
    """As messages should name it."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def rulebooks_at(name: Text, report: Report, *, may_be_gone: bool) -> Iterator[Path]:
    """A folder is taken as the workbench takes it, so scenes and other programs' YAML are passed over."""
    path = from_here(path_of(name))
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
        yield from filter(_may_be_a_rulebook, sources.in_folder(path))
    elif os.path.isfile(path):  # noqa: PTH113
        yield path
    elif not may_be_gone:
        message = (
            f"this fight was played with the house rules in {quoted(name)}, which is not there; "
            "put it back, or write here where it is now"
        )
        report.error(name.at, "missing-rulebook", message)


def _may_be_a_rulebook(path: Path) -> bool:
    """One that cannot be read counts, so that its mistake is shown."""
    source = sources.read_file(path, Report())
    return source is None or ((keys := TopKeys.of_text(source)).are_ours and not keys.are_a_scenes)


def not_on_disk(library: Library, game: str) -> list[str]:
    """The game's rulebooks that were given as text, which no save can lead back to."""
    return [name for name, _ in library.texts(game) if not (library.paths and os.path.isfile(name))]  # noqa: PTH113


def warn_if_lacking(library: Library, scene: Node, report: Report, *, is_from_files: bool) -> None:
    """Without a file there is no telling what its paths lead to, so then any house rules will do."""
    for name in rules_named(scene) or ():
        if is_from_files and library.paths:
            lack = _lack(library, path_of(name))
        else:
            lack = "" if library.documents else _WITHOUT
        if lack:
            report.warn(name.at, "other-rules", f"this fight was played with the house rules in {quoted(name)}, {lack}")


def _lack(library: Library, path: Path) -> str:
    """What is amiss with it, in words. Empty if it is loaded."""
    if is_among(path, library.paths):
        loaded = (Path(os.path.realpath(each.source.name)) for each in library.documents)
        is_emptied = os.path.isdir(path) and not any(each.is_relative_to(path) for each in loaded)  # noqa: PTH112
        return "which now holds none" if is_emptied else ""
    if not os.path.lexists(path):
        return (
            "" if has_moved(path, library.paths) else "which is not there; if it was renamed, write the new name here"
        )
    is_partly_loaded = path in (each.parent for each in library.paths)
    others = (each for each in sources.in_folder(path) if not is_among(each, library.paths)) if is_partly_loaded else ()
    return "" if is_partly_loaded and not any(map(_may_be_a_rulebook, others)) else _WITHOUT
