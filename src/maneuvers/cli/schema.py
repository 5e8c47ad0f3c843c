"""maneuvers schema"""

import click
from jsonschema import Draft202012Validator

from maneuvers.cli import common
from maneuvers.cli.common import catalog_for, game_option, print_json
from maneuvers.present.schemas import SCHEMAS, schema_for


@common.command("schema")
@click.argument("kind", type=click.Choice(list(SCHEMAS), case_sensitive=False))
@click.option("--game", metavar="G", help="Add this game's own words, with any from --rules.")
def command(kind: str, game: str | None, rules: tuple[str, ...], as_json: bool) -> None:
    """Print the JSON Schema that lets an editor complete and check a file.

    \b
    Example:
      maneuvers schema --game wod --rules house.yaml rulebook > house.schema.json
    """
    schema = schema_for(catalog_for(rules), kind, game_option(game))
    Draft202012Validator.check_schema(schema)
    print_json(schema)
