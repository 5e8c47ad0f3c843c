"""The house rules that a saved fight names. In memory each is a whole path, and in the file it is relative."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from maneuvers.rules.reading.nodes import Map, Node, Text, as_list

Paths = tuple[Path, ...]


def rules_named(scene: Node | None) -> list[Text] | None:
    """As they are written. None if no fight wrote this scene."""
    progress = scene.find("progress") if isinstance(scene, Map) else None
    rules = progress.find("rules") if isinstance(progress, Map) else None
    return None if rules is None else [each for each in as_list(rules) if isinstance(each, Text) and "\0" not in each]


def whole_path(name: str, saved_in: Path) -> Path:
    return Path(os.path.realpath(saved_in.parent / name))


def as_written(path: Path, saved_in: Path) -> str:
    """So that a folder can be moved with both in it."""
    folder = Path(os.path.realpath(saved_in.parent))
    return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of them, or is in a folder that is."""
    return any(map(path.is_relative_to, others))


def has_moved(path: Path, loaded: Iterable[Path]) -> bool:
    """Whether it is gone, and something of its name has been loaded from elsewhere."""
    return not os.path.lexists(path) and any(each.name == path.name for each in loaded)


def to_remember(named: Sequence[Path], loaded: Sequence[Path]) -> Paths:
    """Those that the fight names already stay, loaded or not, unless a loaded one now stands for them."""
    kept = [each for each in named if each in loaded or not (is_among(each, loaded) or has_moved(each, loaded))]
    return tuple(dict.fromkeys([*kept, *(each for each in loaded if not is_among(each, kept))]))
