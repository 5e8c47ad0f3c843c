"""maneuvers cards"""

from pathlib import Path
from typing import Any

import click

from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import catalog_for, echo, game_option, notice, print_json
from maneuvers.apps.cli.plays import PlayOptions, scene_option, set_option
from maneuvers.common.spelling import counted, one_line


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
@scene_option
@click.option("--actor", metavar="NAME", help="With a scene: whose deck it is.")
@click.option("--target", "targets", multiple=True, metavar="NAME", help="With a scene: whom the odds are against.")
@set_option
@click.option(
    "--size",
    type=click.Choice(["3x5", "poker", "tarot"], case_sensitive=False),
    default="3x5",
    help="The size of the printed cards.",
)
@click.option("--no-supporting", is_flag=True, help="Leave out what the books refer to without defining it.")
@click.option(
    "-o", "--output", required=True, metavar="FILE.html", help="The page to write.", shell_complete=completion.paths
)
def command(
    names: tuple[str, ...],
    games: tuple[str, ...],
    size: str,
    no_supporting: bool,
    output: str,
    rules: tuple[str, ...],
    as_json: bool,
    **rest: Any,
) -> None:
    """Write one web page of maneuver cards, to search on a screen or to print.

    With no ID, it holds every maneuver of the chosen games, or of all games. With a scene, it holds what
    one character can do there, with their own numbers.

    \b
    Examples:
      maneuvers cards -o deck.html
      maneuvers cards --game wod --rules house.yaml -o deck.html
      maneuvers cards sos/swing sos/thrust sos/parry -o duelist.html
      maneuvers cards --scene alley --actor bo --size poker -o bo.html
    """
    # Jinja is slow to import, and `maneuvers --help` loads this module.
    from maneuvers.apps.shared.deck import Wanted, write_deck

    options = PlayOptions.of(rest)
    catalog, given = catalog_for(rules, options.scenes), list(map(game_option, games))
    if not options.scenes and options != PlayOptions():
        raise click.UsageError("--actor, --target and --set need a --scene")
    game, first = next(iter(given), None), next(iter(names), None)
    scene = options.changed(options.read_scene(catalog, game, first)) if options.scenes else None
    roles = options.roles()
    wanted = Wanted(names, given, scene, roles["actor"], roles["target"], size, not no_supporting)
    deck, notices = write_deck(catalog, Path(output), wanted)
    notice(*notices)
    if as_json:
        print_json({"file": output, "cards": deck.cards, "banned": deck.banned})
        return
    echo(one_line(f"Wrote {counted(len(deck.cards), 'card')} to {output}. Open it in a browser to search or print."))
    if scene and not names:
        echo("It holds what can be done just now. `maneuvers list --scene` says why the rest is left out.", dim=True)
    if deck.banned:
        echo(f"Left out as banned: {', '.join(deck.banned)}.", dim=True)
