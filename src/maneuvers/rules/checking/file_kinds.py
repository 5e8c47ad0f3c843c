"""Tells a rulebook from a scene, and both from any other file."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from maneuvers.common.errors import Report
from maneuvers.common.places import Source
from maneuvers.common.spelling import closest, fold
from maneuvers.rules.reading.nodes import Map
from maneuvers.rules.reading.sources import read_file
from maneuvers.rules.reading.yaml_reader import read_yaml
from maneuvers.rules.records.base import names_in
from maneuvers.rules.records.rulebook import RulebookRecord
from maneuvers.rules.records.scenes import SCENE

_KEY_OF_A_LINE = re.compile(r"""(?m)^([ \t{]*+)["']?(\w[\w -]{0,40})["']?:""")


class TopKeys:
    """A file is judged by its top-level keys alone, since one with a mistake in it is still somebody's work."""

    def __init__(self, keys: Iterable[str]) -> None:
        self.names = set(map(fold, keys))

    @classmethod
    def of_file(cls, path: Path) -> "TopKeys":
        # Path.is_file raises for a name that is too long.
        source = read_file(path, Report()) if os.path.isfile(path) else None  # noqa: PTH113
        return cls.of_text(source) if source else cls(())

    @classmethod
    def of_text(cls, source: Source) -> "TopKeys":
        """If the text is not valid YAML, they are the keys that are indented least."""
        report = Report()
        with report.catching():
            if isinstance(node := read_yaml(source, report), Map):
                return cls(node)
        keys = [(len(indent), key) for indent, key in _KEY_OF_A_LINE.findall(source.text)]
        least = min((indent for indent, _ in keys), default=0)
        return cls(key for indent, key in keys if indent == least)

    @property
    def are_a_rulebooks(self) -> bool:
        """Whether any is a key that only a rulebook has, or it declares a game's situation."""
        if not self.names.isdisjoint(set(names_in(RulebookRecord)) - set(SCENE)):
            return True
        return {"game", "situation"} <= self.names and not self.are_a_scenes

    @property
    def are_a_scenes(self) -> bool:
        if "maneuvers" in self.names:
            return False
        strange = self.names - set(names_in(RulebookRecord))
        if any(name in ("actor", "target", "sides", "tactics") or closest(name, ["combatants"]) for name in strange):
            return True
        return "situation" in self.names and "game" not in self.names

    @property
    def are_ours(self) -> bool:
        """Whether the file is a rulebook or a scene."""
        return "game" in self.names or self.are_a_rulebooks or self.are_a_scenes
