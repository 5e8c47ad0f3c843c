"""maneuvers roll"""

import json
import os
import re
from pathlib import Path
from random import Random
from typing import Any

import click
import yaml

from maneuvers.api.outcome import Outcome
from maneuvers.cli import common
from maneuvers.cli.common import echo, library_for, print_json
from maneuvers.cli.plays import PlayOptions, announce, assignment, play_options
from maneuvers.ground import files
from maneuvers.ground.errors import Report, invalid
from maneuvers.ground.places import named
from maneuvers.ground.spelling import fold, one_line
from maneuvers.library import playing
from maneuvers.reading.nodes import Seq, Text, new_seq
from maneuvers.reading.sources import read_file
from maneuvers.records.base import names_in
from maneuvers.records.rulebook import RulebookRecord
from maneuvers.scenes.reader import SCENE_KEYS
from maneuvers.scenes.scene import Scene

_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "faces": {"fg": "cyan"},
    "damage": {"fg": "red", "bold": True},
    "change": {"fg": "magenta"},
    "ruling": {"fg": "yellow"},
    "success": {"fg": "green", "bold": True},
    "failure": {"fg": "red", "bold": True},
}


@common.command("roll")
@click.argument("id")
@play_options
@click.option("--seed", type=int, metavar="N", help="Make the random dice repeatable.")
@click.option(
    "--dice", multiple=True, metavar="ROLL=FACES", help="Faces rolled at the table. Repeat for a roll made again."
)
@click.option("--save", metavar="FILE", help="Write the next scene to this file.")
def command(
    id: str,
    seed: int | None,
    dice: tuple[str, ...],
    save: str | None,
    rules: tuple[str, ...],
    as_json: bool,
    **rest: Any,
) -> None:
    """Play a maneuver once, and explain it die by die.

    \b
    Examples:
      maneuvers roll wod/kick
      maneuvers roll wod/kick --defense wod/dodge --dice attack=7,3,10,1,8
      maneuvers roll sos/swing --scene fight.yaml --choose x=6 --save fight.yaml
    """
    options, faces = PlayOptions.of(rest), _faces(dice)
    engine, (found,), stage = options.find(library_for(rules), [id])
    announce(stage, as_json)
    played = playing.resolve(engine, found, options.scene(stage), options.arguments(), Random(seed), faces)
    outcome = Outcome(played, Scene(played.play.scene_after(played.world)))
    if save is not None:
        _save(outcome.scene, Path(save))
    if as_json:
        print_json(outcome.to_dict())
        return
    for event in outcome.events:
        for line in event.lines:
            echo(str(line), **_STYLES.get(line.kind, {}))
    if save is not None:
        echo(one_line(f"Saved the next scene to {save}."), dim=True)


def _faces(given: tuple[str, ...]) -> dict[Text, Seq]:
    rolls: dict[str, tuple[Text, Seq]] = {}
    for text in given:
        name, faces = assignment("--dice", text)
        _, made = rolls.setdefault(fold(name), (name, new_seq(name.at)))
        for one in re.split(r";|\]\s*,?\s*\[", faces):
            made.append(new_seq(name.at, [Text.of(face, name.at) for face in re.findall(r"[^\s,，\[\]]+", one)]))
    return dict(rolls.values())


class _Dumper(yaml.SafeDumper):
    """Quotes any text that is not plainly a word, so that it reads back as the same text."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        plain = re.fullmatch(r"[^\W\d][\w./-]*( [\w./-]+)*", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def _is_rulebook(path: Path) -> bool:
    """Judged by its top-level keys, since one with a mistake in it is still somebody's work."""
    source = read_file(path, Report())
    keys = {fold(key) for key in re.findall(r"(?m)^(\w[\w -]{0,40}):", source.text)} if source else set()
    return bool(keys.intersection(names_in(RulebookRecord)).difference(SCENE_KEYS))


def _save(scene: Scene, path: Path) -> None:
    if os.path.isfile(path) and _is_rulebook(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        raise invalid(
            named(str(path)), "unwritable-file", "this file is a rulebook, so the scene was not saved over it"
        )
    written = scene.to_dict()
    if path.suffix.lower() == ".json":
        text = json.dumps(written, indent=2, ensure_ascii=False) + "\n"
    else:
        text = yaml.dump(
            written, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110
        )
    files.write(path, text)
