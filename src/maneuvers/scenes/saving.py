"""Writes a scene as the text of a file."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from maneuvers.checking.file_kinds import TopKeys
from maneuvers.ground import files
from maneuvers.ground.errors import invalid
from maneuvers.ground.places import named
from maneuvers.scenes.state import SceneState
from maneuvers.scenes.writer import write_scene


class _Dumper(yaml.SafeDumper):
    """Quotes any text that is not plainly a word, so that it reads back as the same text."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        plain = re.fullmatch(r"[^\W\d][\w./-]*( [\w./-]+)*", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def as_text(scene: SceneState) -> str:
    written = write_scene(scene)
    return yaml.dump(written, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)


def save(scene: SceneState, path: Path) -> None:
    if TopKeys.of_file(path).have_rules:
        message = "this file is a rulebook, so the scene was not saved over it"
        raise invalid(named(str(path)), "unwritable-file", message)
    if path.suffix.lower() == ".json":
        files.write(path, json.dumps(write_scene(scene), indent=2, ensure_ascii=False) + "\n")
    else:
        files.write(path, as_text(scene))
