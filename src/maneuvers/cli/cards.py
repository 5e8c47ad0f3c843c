"""maneuvers cards"""

from pathlib import Path

import click

from maneuvers.cli import common, completion
from maneuvers.cli.common import catalog_for, echo, game_option, notice, print_json
from maneuvers.present.text import counted, one_line


@common.command("cards")
@click.argument("names", nargs=-1, metavar="[ID]...", shell_complete=completion.ids)
@click.option(
    "--game",
    "games",
    multiple=True,
    metavar="GAME",
    help="Only this game's maneuvers. Repeatable.",
    shell_complete=completion.games,
)
@click.option(
    "-o", "--output", required=True, metavar="FILE.html", help="The page to write.", shell_complete=completion.paths
)
def command(names: tuple[str, ...], games: tuple[str, ...], output: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Write one web page of maneuver cards, to search on a screen or to print at 3 by 5 inches.

    With no ID, it holds every maneuver of the chosen games, or of all games.

    \b
    Examples:
      maneuvers cards -o deck.html
      maneuvers cards --game wod --rules house.yaml -o deck.html
      maneuvers cards sos/swing sos/thrust sos/parry -o duelist.html
    """
    # Jinja is slow to import, and `maneuvers --help` loads this module.
    from maneuvers.present.deck import write_deck

    deck = write_deck(catalog_for(rules), Path(output), names, list(map(game_option, games)))
    notice(*deck.notices)
    if as_json:
        print_json({"file": output, "cards": deck.cards, "banned": deck.banned})
        return
    echo(one_line(f"Wrote {counted(len(deck.cards), 'card')} to {output}. Open it in a browser to search or print."))
    if deck.banned:
        echo(f"Left out as banned: {', '.join(deck.banned)}.", dim=True)
