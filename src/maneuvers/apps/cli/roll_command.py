"""maneuvers roll"""

import re
from random import Random
from typing import Any

import click

from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import catalog_for, echo, file_flag, notice, print_json
from maneuvers.apps.cli.play_options import PlayOptions, assignment, play_options
from maneuvers.common.spelling import fold, one_line
from maneuvers.dice.typed_faces import faces_in
from maneuvers.wording.explanation import lines_of


@common.command("roll")
@click.argument("id", shell_complete=completion.ids)
@play_options
@click.option("--seed", type=int, metavar="N", help="Make the random dice repeatable.")
@click.option(
    "--dice", multiple=True, metavar="ROLL=FACES", help="Faces rolled at the table. Repeat for a roll made again."
)
@file_flag("--save", help="Write the next scene to this file.")
def roll_command(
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
    (maneuver,), scene = options.find(catalog_for(rules, options.scenes), [id], as_json)
    outcome = maneuver.resolve(options.changed(scene), dice=faces, rng=Random(seed), **options.arguments())
    # Telling the play may fail, and then it must not have been saved.
    lines = lines_of(outcome.events)
    notices = outcome.notices + ([] if save is None else outcome.scene.save(save))
    try:
        if as_json:
            print_json(outcome.to_dict())
            return
        common.print_lines(lines)
        if save is not None:
            echo(one_line(f"Saved the next scene to {save}."), dim=True)
    finally:
        notice(*notices)


def _faces(given: tuple[str, ...]) -> dict[str, Any]:
    """The faces of each time that a roll is made. The library reads them as numbers, and says if one is not."""
    rolls: dict[str, tuple[str, list[Any]]] = {}
    for text in given:
        name, faces = assignment("--dice", text)
        _, made = rolls.setdefault(fold(name), (name, []))
        made += [faces_in(one) for one in re.split(r";|\]\s*,?\s*\[", faces)]
    return dict(rolls.values())
