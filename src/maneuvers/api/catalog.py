"""Loading and validating: the ways into the package."""

import gc
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from maneuvers.api.maneuver import Maneuver
from maneuvers.checking.advice import warn_about
from maneuvers.checking.documents import Files
from maneuvers.ground.errors import Problem, Report, expect_type
from maneuvers.ground.places import named
from maneuvers.library.built_in import BuiltIns
from maneuvers.library.library import Library, read_files
from maneuvers.reading import sources
from maneuvers.reading.nodes import Node, from_python
from maneuvers.reading.sources import PathLike
from maneuvers.reading.yaml_reader import read_yaml
from maneuvers.scenes.scene import Scene


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Loading makes many objects and no garbage. Looking for some would double the time that a big file takes."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Catalog(Mapping[str, Maneuver]):
    """A read-only mapping from ids to maneuvers. `load` makes one."""

    def __init__(self, library: Library, warnings: Iterable[Problem]) -> None:
        self._library = library
        self._warnings = tuple(warnings)

    @property
    def games(self) -> tuple[str, ...]:
        return self._library.games

    @property
    def warnings(self) -> list[Problem]:
        return list(self._warnings)

    def __getitem__(self, id: str) -> Maneuver:
        return Maneuver(*self._library.find(str(id)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._library.ids())

    def __len__(self) -> int:
        return len(self._library.ids())

    def __repr__(self) -> str:
        return f"<Catalog of {', '.join(self.games)}>"

    @_without_collecting()
    def with_text(self, text: str | bytes, name: str = "house.yaml") -> "Catalog":
        """A new catalog with one more rulebook. `name` is only a label, and the default name of the rulebook."""
        expect_type("text", text, str | bytes, "YAML text")
        expect_type("name", name, str, "text")
        report, files = Report(), Files()
        if source := sources.decode(text, name, report):
            files.add(source, report)
        _refuse_scenes(files, [name], report)
        library = Library([*self._library.documents, *files.rulebooks], report, files.lost, self._library.shipped)
        report.raise_errors()
        return Catalog(
            library,
            dict.fromkeys([*(each for each in self._warnings if each.code == "guessed-encoding"), *report.problems()]),
        )

    def scene(self, source: PathLike | Mapping[str, Any], game: str | None = None) -> Scene:
        """Read a scene from a file or a mapping."""
        report = Report()
        node = read_node(source, report) if isinstance(source, str | os.PathLike) else from_python(source, "scene")
        id = None if game is None else self._library.game_named(str(game), named("game"))
        state = None if node is None else self._library.read_scene(node, id, report)
        report.raise_errors()
        assert state is not None
        return Scene(state)


def read_node(path: PathLike, report: Report) -> Node | None:
    source = sources.read_file(Path(path), report)
    return read_yaml(source, report) if source else None


@_without_collecting()
def load_library(paths: Iterable[PathLike], report: Report) -> Library:
    given = list(paths)
    files = read_files(given, report)
    _refuse_scenes(files, [str(Path(path)) for path in given], report)
    library = Library(files.rulebooks, report, files.lost, BuiltIns())
    report.raise_errors()
    return library


def _refuse_scenes(files: Files, names: list[str], report: Report) -> None:
    """A scene may sit in a folder of rules, but one that is named as rules is a mistake."""
    for node in files.scenes:
        if node.at.source.name in names:
            report.error(node.at, "wrong-shape", "this is a scene, not a rulebook")


def load(*paths: PathLike) -> Catalog:
    """The built-in games, and then these rulebooks or folders of them, in order."""
    report = Report()
    return Catalog(load_library(paths, report), report.problems())


@_without_collecting()
def validate(*paths: PathLike) -> list[Problem]:
    """Every problem in these rulebooks, scenes and folders. It never raises for a bad file."""
    report = Report()
    with report.catching():
        files = read_files(paths, report)
        library = Library(files.rulebooks, report, files.lost, BuiltIns())
        for node in files.scenes:
            library.read_scene(node, None, report, any_game=True)
        for game in sorted(files.built_in):
            warn_about(library.shipped.game(game), report, built_in=True)
    return report.problems()
