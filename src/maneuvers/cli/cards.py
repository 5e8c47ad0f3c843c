"""maneuvers cards"""

from pathlib import Path
from typing import Any

import click

from maneuvers.cli import common
from maneuvers.cli.common import chosen_game, counted, echo, library_for, print_json
from maneuvers.ground import files
from maneuvers.ground.errors import Report, invalid
from maneuvers.ground.places import named
from maneuvers.ground.spelling import one_line
from maneuvers.library.library import Library, read_files
from maneuvers.present.table import entries_of
from maneuvers.wording.card import Card
from maneuvers.wording.status import current, status_of


@common.command("cards")
@click.argument("names", nargs=-1, metavar="[ID]...")
@click.option("--game", "games", multiple=True, metavar="GAME", help="Only this game's maneuvers. Repeatable.")
@click.option("-o", "--output", required=True, metavar="FILE.html", help="The page to write.")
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
    from maneuvers.present.deck import page

    library, path = library_for(rules), Path(output)
    _refuse_rules(path)
    entries, banned = _chosen(library, names, [chosen_game(library, game) or game for game in games])
    if not entries:
        why = (
            f"{', '.join(banned)} cannot be played at this table" if banned else "there are no maneuvers to put on them"
        )
        raise invalid(named("maneuvers"), "bad-value", f"no cards were written: {why}")
    files.write(path, page(library, entries))
    if as_json:
        result: dict[str, Any] = {"file": output, "cards": [entry.id for entry in entries], "banned": banned}
        print_json(result)
        return
    echo(one_line(f"Wrote {counted(len(entries), 'card')} to {output}. Open it in a browser to search or print."))
    if banned:
        echo(f"Left out as banned: {', '.join(banned)}.", dim=True)


def _chosen(library: Library, names: tuple[str, ...], games: list[str]) -> tuple[list[Card], list[str]]:
    """The cards, each as its latest replacement, and the ids that were left out as banned."""
    if names:
        found = (library.find(name, games[0] if len(games) == 1 else None) for name in names)
        wanted = [(engine.game, id) for engine, id in found]
        for game, id in wanted:
            if games and game.id not in games:
                raise invalid(named("--game"), "bad-value", f"`{id}` is a {game.id} maneuver; add `--game {game.id}`")
    else:
        wanted = [(each.game, each.id) for id in games or library.games for each in entries_of(library.engine(id).game)]
    cards: dict[str, Card] = {}
    banned: dict[str, None] = {}
    for game, id in wanted:
        latest = id
        while current(game, latest) != latest:
            latest = current(game, latest)
        if status_of(game, id).banned or status_of(game, latest).banned:
            banned[id] = None
        elif latest not in cards:
            cards[latest] = Card(game, latest)
    return list(cards.values()), list(banned)


def _refuse_rules(path: Path) -> None:
    """Even a rulebook or a scene with mistakes in it is somebody's work."""
    try:
        if not path.is_file():
            return
        theirs = any(each.suffix.lower() in (".yaml", ".yml", ".json") for each in (path, path.resolve()))
    except (OSError, ValueError):
        return  # Writing will say what is wrong with the path.
    if theirs or (found := read_files([path], Report())).rulebooks or found.scenes:
        message = "this looks like a rulebook or a scene, so it was left as it is; name a page such as deck.html"
        raise invalid(named(str(path)), "unwritable-file", message)
