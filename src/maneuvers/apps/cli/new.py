"""maneuvers new"""

from pathlib import Path

import click

from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import catalog_for, echo, game_option, print_json
from maneuvers.apps.shared.starter import write_starter
from maneuvers.common.spelling import one_line


@common.command("new")
@click.argument("file", shell_complete=completion.paths)
@click.option("--game", required=True, metavar="G", help="The game that it is for.", shell_complete=completion.games)
def command(file: str, game: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Write a starter file of house rules, with a schema beside it. It never overwrites a file.

    \b
    Example:
      maneuvers new house.yaml --game wod
    """
    game, rulebook, schema = write_starter(catalog_for(rules), Path(file), game_option(game))
    if as_json:
        print_json({"file": file, "game": game, "rulebook": rulebook, "schema": str(schema)})
    else:
        echo(one_line(f"Wrote {file}. Edit it, and then run: maneuvers validate {file}"))
        echo(one_line(f"Keep {schema.name} beside it, for an editor to check it by."), dim=True)
