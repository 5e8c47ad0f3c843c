"""maneuvers schema"""

import click
from jsonschema import Draft202012Validator

from maneuvers.cli import common
from maneuvers.cli.common import chosen_game, library_for, print_json
from maneuvers.present.schemas import SCHEMAS


@common.command("schema")
@click.argument("kind", type=click.Choice(list(SCHEMAS), case_sensitive=False))
@click.option("--game", metavar="G", help="Add this game's own words, with any from --rules.")
def command(kind: str, game: str | None, rules: tuple[str, ...], as_json: bool) -> None:
    """Print the JSON Schema that lets an editor complete and check a file.

    \b
    Example:
      maneuvers schema --game wod --rules house.yaml rulebook > house.schema.json
    """
    library = library_for(rules)
    id = chosen_game(library, game)
    schema = SCHEMAS[kind](library.engine(id).game if id else None)
    Draft202012Validator.check_schema(schema)
    print_json(schema)
