"""Finds the rulebooks that a saved fight names, and says when a catalog lacks them."""

import os
from collections.abc import Iterator
from pathlib import Path

from maneuvers.checking.file_kinds import TopKeys
from maneuvers.ground.errors import Report
from maneuvers.ground.spelling import quoted
from maneuvers.library.library import Library
from maneuvers.reading import sources
from maneuvers.reading.nodes import Node, Text
from maneuvers.scenes.saved_rules import is_among, rules_named, whole_path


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
            "put it back, say where it is now with --rules, or take it off this list"
        )
        report.error(name.at, "missing-rulebook", message)


def _may_be_a_rulebook(path: Path) -> bool:
    """One that cannot be read counts, so that its mistake is shown."""
    source = sources.read_file(path, Report())
    return source is None or ((keys := TopKeys.of_text(source)).are_ours and not keys.are_a_scenes)


def warn_if_lacking(library: Library, scene: Node, report: Report, *, is_from_files: bool) -> None:
    """Without a file there is no telling what its paths lead to, so then any house rules will do."""
    for name in rules_named(scene) or ():
        if not (_has(library, path_of(name)) if is_from_files and library.paths else library.documents):
            message = f"this fight was played with the house rules in {quoted(name)}, and is opened here without them"
            report.warn(name.at, "other-rules", message)


def _has(library: Library, path: Path) -> bool:
    if is_among(path, library.paths):
        return True
    is_partly_loaded = path in (each.parent for each in library.paths)
    return is_partly_loaded and not any(
        _may_be_a_rulebook(each) for each in sources.in_folder(path) if not is_among(each, library.paths)
    )
