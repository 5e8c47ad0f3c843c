"""maneuvers schema"""

import click
from jsonschema import Draft202012Validator

from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import as_json_text, catalog_for, game_option, notice, print_or_write
from maneuvers.apps.shared.schemas import SCHEMAS, schema_for


@common.command("schema")
@click.argument("kind", type=click.Choice(list(SCHEMAS), case_sensitive=False))
@click.option(
    "--game", metavar="G", help="Add this game's own words, with any from --rules.", shell_complete=completion.games
)
@common.output_option
def command(kind: str, game: str | None, output: str | None, rules: tuple[str, ...], as_json: bool) -> None:
    """Print the JSON Schema that lets an editor complete and check a file.

    \b
    Example:
      maneuvers schema --game wod --rules house.yaml rulebook -o house.schema.json
    """
    schema = schema_for(catalog_for(rules), kind, game_option(game))
    Draft202012Validator.check_schema(schema)
    if rules and game is None:
        notice("--rules adds nothing to a schema without --game.")
    print_or_write(as_json_text(schema), "json", output)
