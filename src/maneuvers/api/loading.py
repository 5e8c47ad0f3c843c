"""Reads rulebooks from files and from texts into a library."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from maneuvers.api import built_in
from maneuvers.api.built_in import BuiltIns
from maneuvers.api.library import Library
from maneuvers.api.saved_rules import rulebooks_at
from maneuvers.common.errors import Report, expect_type
from maneuvers.common.memory import without_collecting
from maneuvers.engine.scenes.history import read_saved_fight
from maneuvers.engine.scenes.saved_rules import Paths, is_among, rules_named
from maneuvers.rules.checking.documents import Document, Files
from maneuvers.rules.reading import sources
from maneuvers.rules.reading.nodes import Node
from maneuvers.rules.reading.sources import PathLike


def read_files(paths: Iterable[PathLike], report: Report) -> Files:
    files = Files()
    for path in sources.find(paths, report):
        if source := sources.read_file(path, report):
            if owner := built_in.owner_of(Path(path)):
                files.built_in.add(owner)
            elif fight := read_saved_fight(source):
                files.scenes.append(fight)
            else:
                files.add(source, report)
    return files


def _refuse_scenes(files: Files, names: Iterable[str], report: Report) -> None:
    """A scene may sit in a folder of rules, but one that is named as rules is a mistake."""
    named = set(names)
    for node in files.scenes:
        if node.at.source.name in named:
            report.error(node.at, "wrong-shape", "this is a scene, not a rulebook")


@without_collecting()
def from_files(paths: Sequence[PathLike], report: Report, earlier: Sequence[Document] = ()) -> Library:
    files = read_files(paths, report)
    _refuse_scenes(files, (str(Path(path)) for path in paths), report)
    library = Library([*earlier, *files.rulebooks], report, files.lost, BuiltIns())
    library.paths = () if report.errors else whole_paths(paths)
    return library


def whole_paths(paths: Iterable[PathLike]) -> Paths:
    return tuple(dict.fromkeys(Path(os.path.realpath(each)) for each in paths))


@without_collecting()
def with_texts(base: Library, texts: Mapping[str, str | bytes | None], report: Report, *, replacing: bool) -> Library:
    """The library with more rulebooks. If it is `replacing`, each takes the place of any of its name.

    A text that is None only takes that one away.
    """
    files = Files()
    for name, text in texts.items():
        report.reading(name)
        if text is not None and (source := sources.decode(text, name, report)):
            files.add(source, report)
    _refuse_scenes(files, texts, report)
    new = {document.source.name: document for document in files.rulebooks}
    documents = []
    for document in base.documents:
        name = document.source.name
        if not replacing or name not in texts:
            documents.append(document)
        elif name in new:
            documents.append(new.pop(name))
    library = Library([*documents, *new.values()], report, files.lost, base.shipped)
    library.paths = base.paths
    if base.paths and None in texts.values():
        # A folder no longer stands for what is loaded, once one of its files is taken away.
        left = whole_paths(each.source.name for each in documents if os.path.isfile(each.source.name))  # noqa: PTH113
        library.paths = tuple(each for each in left if is_among(each, base.paths))
    return library


def checked_texts(texts: Mapping[str, str | bytes]) -> Mapping[str, str | bytes]:
    expect_type("texts", texts, Mapping, "a mapping from names to YAML texts")
    for name, text in texts.items():
        expect_type("name", name, str, "text")
        expect_type("text", text, str | bytes, "YAML text")
    return texts


@without_collecting()
def check_files(paths: Sequence[PathLike], report: Report) -> None:
    files = read_files(paths, report)
    library = Library(files.rulebooks, report, files.lost, BuiltIns())
    for node in files.scenes:
        if own := _with_its_rules(library, node, paths, report):
            own.read_scene(node, None, report, any_game=True)
    from maneuvers.analysis.lint.warnings import warn_about

    for game in sorted(files.built_in):
        warn_about(library.shipped.game(game), report, built_in=True)


def _with_its_rules(library: Library, scene: Node, paths: Sequence[PathLike], report: Report) -> Library | None:
    """A saved fight is checked under the rules that it names, too. None if it cannot be."""
    errors, loaded = report.errors, {os.path.realpath(each.source.name) for each in library.documents}
    named = [file for name in rules_named(scene) or () for file in rulebooks_at(name, report, may_be_gone=False)]
    if report.errors > errors:
        return None
    if loaded.issuperset(map(os.path.realpath, named)):
        return library
    files = read_files([*named, *paths], report)
    return Library(files.rulebooks, report, files.lost, library.shipped)
