"""Gathers one scene from files, samples and mappings."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from maneuvers.api.library import Library
from maneuvers.api.samples import named_sample
from maneuvers.api.saved_rules import path_of
from maneuvers.common.errors import Report, UnknownId, invalid, problem
from maneuvers.common.places import Source, named
from maneuvers.common.spelling import fold, quoted, slug
from maneuvers.engine.scenes.editing import merged
from maneuvers.engine.scenes.history import read_scene_file
from maneuvers.engine.scenes.saved_rules import rules_named
from maneuvers.engine.scenes.saving import Origin
from maneuvers.rules.reading import sources
from maneuvers.rules.reading.nodes import Map, Node, Text, from_python, new_map
from maneuvers.rules.reading.sources import PathLike

SceneSource = PathLike | Mapping[str, Any]


def gathered(
    library: Library, given: SceneSource | Sequence[SceneSource], game: str | None, report: Report
) -> tuple[Node, Origin]:
    """The sources as one scene, in which a later one wins. `game` says whose samples a name may mean."""
    several = given if isinstance(given, list | tuple) else [given]
    if not several:
        raise invalid(named("scene"), "bad-value", "this list has no scene in it")
    files: list[Source] = []
    nodes = [node for source in several for node in _nodes(library, source, game, report, files)]
    report.raise_errors()
    file_names = {file.name for file in files}
    from_files = (node for node in nodes if node.at.line and node.at.source.name in file_names)
    named_by_files = [names for node in from_files if (names := rules_named(node)) is not None]
    rules = tuple(path_of(name) for names in named_by_files for name in names) if named_by_files else None
    return merged(nodes), Origin.of(files)._replace(rules=rules)


def _nodes(library: Library, source: object, game: str | None, report: Report, files: list[Source]) -> list[Node]:
    """Any file that is read is added to `files`."""
    if not isinstance(source, str | os.PathLike):
        return [from_python(source, "scene")]
    if isinstance(source, str) and not os.path.lexists(source):
        for id in [game] if game else library.games:
            rules = library.engine(id).game
            if fold(source) in rules.scenes:
                node = named_sample(rules, source).node
                return [new_map(node.at, {Text.of("game", node.at): Text.of(id, node.at)}), node]
    text = sources.read_file(Path(source), report)
    if text is None:
        return []
    files.append(text)
    written = read_scene_file(text, report)
    return [] if written is None else [written]


def game_to_suit(library: Library, scene: Node, maneuver: str) -> str:
    """The game in which to play a maneuver on a scene. If the two cannot agree, the error says whose each is."""
    own = _game_written(library, scene)
    engine, id = library.find(maneuver, own)
    game = engine.game.id
    if own is None and not _fits(library, scene, game):
        others = [each for each in library.games if _fits(library, scene, each)]
        own = others[0] if len(others) == 1 else None
    if own is None or own == game:
        return game
    if library.find(maneuver, own)[0].game.id == own:
        return own
    message = (
        f"there is no maneuver {quoted(maneuver)} in {own}, which is this scene's game; `{id}` is for {game}. "
        f"`maneuvers list --game {own}` shows what can be played here"
    )
    raise UnknownId([problem(named("maneuvers"), "unknown-id", message)])


def _game_written(library: Library, scene: Node) -> str | None:
    written = scene.find("game") if isinstance(scene, Map) else None
    return slug(written) if isinstance(written, Text) and slug(written) in library.games else None


def _fits(library: Library, scene: Node, game: str) -> bool:
    return library.read_scene(scene, game, Report()) is not None
