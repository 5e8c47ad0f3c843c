"""Gathers one scene from files, samples and mappings."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from maneuvers.ground.errors import Report, invalid
from maneuvers.ground.places import named
from maneuvers.ground.spelling import fold, slug
from maneuvers.library.library import Library
from maneuvers.library.samples import named_sample
from maneuvers.reading import sources
from maneuvers.reading.nodes import Map, Node, Text, from_python, new_map
from maneuvers.reading.sources import PathLike
from maneuvers.reading.yaml_reader import read_yaml
from maneuvers.scenes.editing import merged

SceneSource = PathLike | Mapping[str, Any]


def gathered(library: Library, given: SceneSource | Sequence[SceneSource], game: str | None, report: Report) -> Node:
    """The sources as one scene, in which a later one wins. `game` says whose samples a name may mean."""
    several = given if isinstance(given, list | tuple) else [given]
    if not several:
        raise invalid(named("scene"), "bad-value", "this list has no scene in it")
    nodes = [node for source in several for node in _nodes(library, source, game, report)]
    report.raise_errors()
    return merged(nodes)


def _nodes(library: Library, source: object, game: str | None, report: Report) -> list[Node]:
    if not isinstance(source, str | os.PathLike):
        return [from_python(source, "scene")]
    if isinstance(source, str) and not os.path.lexists(source):
        for id in [game] if game else library.games:
            rules = library.engine(id).game
            if fold(source) in rules.scenes:
                node = named_sample(rules, source).node
                return [new_map(node.at, {Text.of("game", node.at): Text.of(id, node.at)}), node]
    text = sources.read_file(Path(source), report)
    written = read_yaml(text, report) if text else None
    return [] if written is None else [written]


def game_written(library: Library, scene: Node) -> str | None:
    """The game that a scene says it is for, if there is such a game."""
    written = scene.find("game") if isinstance(scene, Map) else None
    return slug(written) if isinstance(written, Text) and slug(written) in library.games else None
