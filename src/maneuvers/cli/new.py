"""maneuvers new"""

from pathlib import Path

import click

from maneuvers.checking.documents import tidied
from maneuvers.cli import common
from maneuvers.cli.common import echo, library_for, print_json
from maneuvers.ground import files
from maneuvers.ground.places import named
from maneuvers.ground.spelling import one_line
from maneuvers.present.starter import starter


@common.command("new")
@click.argument("file")
@click.option("--game", required=True, metavar="G", help="The game that it is for.")
def command(file: str, game: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Write a starter file of house rules. It never overwrites a file.

    \b
    Example:
      maneuvers new house.yaml --game wod
    """
    library, path = library_for(rules), Path(file)
    rules_of = library.engine(library.game_named(game, named("--game"))).game
    rulebook = tidied(path.stem)
    if rulebook in library.shipped.rulebooks:
        rulebook = f"{rulebook}-house"
    files.write(path, starter(rules_of, rulebook, path.name), overwrite=False)
    if as_json:
        print_json({"file": file, "game": rules_of.id, "rulebook": rulebook})
    else:
        echo(one_line(f"Wrote {file}. Edit it, and then run: maneuvers validate {file}"))
