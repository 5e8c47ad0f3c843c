"""A scene as the text of a file, which reads back as the same scene."""

import json
import re
from typing import Any

import yaml

from maneuvers.common.spelling import INVISIBLE, SPACES, fold
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.scenes.writer import write_scene

# The reader would refuse these, or take them for a word processor's slips, unless they are written as codes.
_FRAGILE = re.compile(f"[\x7f-\x9f\u2028\u2029\ufffe\uffff{SPACES}{INVISIBLE}]")
_WORDS = re.compile(r"[^\W\d][\w./-]*( [\w./-]+)*")


class _Dumper(yaml.SafeDumper):
    """Quotes any text that is not plainly a word, so that it reads back as the same text."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        is_plain = _WORDS.fullmatch(text) and fold(text) not in ("none", "null")
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def as_yaml(scene: SceneState) -> str:
    written = write_scene(scene)
    history = {key: written.get("progress", {}).pop(key, ()) for key in ("undo", "log")}
    text = yaml.dump(written, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
    # Steps come last, and may be hundreds. JSON is YAML too, takes a line for each, and is far quicker to write.
    for key, steps in history.items():
        if steps:
            text += f"  {key}:\n" + "".join(f"  - {json.dumps(step, ensure_ascii=False)}\n" for step in steps)
    return _with_codes(text)


def as_json(scene: SceneState) -> str:
    return _with_codes(json.dumps(write_scene(scene), indent=2, ensure_ascii=False)) + "\n"


def _with_codes(text: str) -> str:
    """Such characters stand only inside double quotes, where YAML and JSON have the same codes."""
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
