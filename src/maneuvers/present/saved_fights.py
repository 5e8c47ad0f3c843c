"""Where a fight is saved, and what a saved one says before any rules are loaded."""

import os
from collections.abc import Sequence
from pathlib import Path

from maneuvers.ground.errors import Report
from maneuvers.reading.nodes import Map, Text, as_list
from maneuvers.reading.sources import read_file
from maneuvers.reading.yaml_reader import read_yaml

ENDING = ".fight.yaml"


def beside(scenes: Sequence[str]) -> Path:
    """`alley.yaml` is saved as `alley.fight.yaml`, and `party.yaml orcs.yaml` as `party+orcs.fight.yaml`."""
    return Path(scenes[0]).parent / f"{'+'.join(Path(each).stem or 'scene' for each in scenes)}{ENDING}"


def holds_a_fight(path: Path) -> bool:
    """One that has been spoilt by hand counts too, so that its mistake is shown and it is not begun again."""
    return rules_of(path) is not None or (path.name.endswith(ENDING) and os.path.isfile(path))  # noqa: PTH113


def rules_of(path: Path) -> list[str] | None:
    """The rulebooks that a saved fight was played with. None if there is no such file, or no fight wrote it."""
    report = Report()
    with report.catching():
        source = read_file(path, report) if os.path.isfile(path) else None  # noqa: PTH113
        scene = read_yaml(source, report) if source else None
        progress = scene.find("progress") if isinstance(scene, Map) else None
        rules = progress.find("rules") if isinstance(progress, Map) else None
        if rules is not None:
            folder = Path(os.path.realpath(path.parent))
            return [_from_here(folder / each) for each in as_list(rules) if isinstance(each, Text)]
    return None


def _from_here(path: Path) -> str:
    whole = Path(os.path.normpath(path))
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)
