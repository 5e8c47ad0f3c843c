"""The page of cards. It is one file, which needs nothing from the network."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from maneuvers.api.catalog import Catalog
from maneuvers.api.inside import library_of
from maneuvers.checking.file_kinds import TopKeys
from maneuvers.compiler.engine import Engine
from maneuvers.ground.errors import invalid
from maneuvers.ground.places import NOWHERE, named
from maneuvers.ground.spelling import one_line
from maneuvers.library.library import Library
from maneuvers.present.chart import Chart, chart_for
from maneuvers.present.listing import ids_in_order
from maneuvers.wording.card import Card
from maneuvers.wording.status import credit_line, current, status_of
from maneuvers.writing.files import Contents, write

# Each game takes the next of these, by its place in the library, so that it has one colour in every deck.
_HUES = (212, 168, 28, 350, 268, 95, 312, 192)


class Suit:
    """One game's cards."""

    def __init__(self, engine: Engine, hue: int) -> None:
        game = engine.game
        self.engine = engine
        self.id = one_line(game.id)
        self.name = one_line(game.name)
        self.summary = one_line(game.summary)
        self.hue = hue
        self.ids: list[str] = []
        self.credits = [credit_line(game.credits[game.id])] if game.id in game.credits else []

    def add(self, card: Card) -> None:
        self.ids.append(card.id)
        # One rulebook's credit is often another's without the licence.
        self.credits.extend(line for line in card.credits if not any(line in known for known in self.credits))

    @property
    def cards(self) -> Iterator[tuple[Card, Chart]]:
        """Each is made as the page comes to it, so a deck of thousands keeps few at a time."""
        return ((Card(self.engine.game, id), chart_for(self.engine, id)) for id in self.ids)


class Deck(NamedTuple):
    """The ids on the cards, each as its latest replacement, and those that were left out as banned."""

    cards: list[str]
    banned: list[str]
    notices: list[str]


def write_deck(catalog: Catalog, path: Path, names: Sequence[str], games: Sequence[str]) -> Deck:
    """With no `names`, the deck has every maneuver of the `games`, or of all games."""
    library = library_of(catalog)
    _refuse_rules(path)
    chosen: dict[str, Engine] = {}
    banned: dict[str, None] = {}
    for engine, id in _wanted(library, names, list(map(library.game_given, games))):
        latest = id
        while current(engine.game, latest) != latest:
            latest = current(engine.game, latest)
        if status_of(engine.game, id).banned or status_of(engine.game, latest).banned:
            banned[id] = None
        else:
            chosen[latest] = engine
    if not chosen:
        why = (
            f"{', '.join(banned)} cannot be played at this table" if banned else "there are no maneuvers to put on them"
        )
        raise invalid(NOWHERE, "bad-value", f"no cards were written: {why}")
    notices = write(path, Contents(_page(library, chosen)))
    return Deck(list(chosen), list(banned), notices)


def _wanted(library: Library, names: Sequence[str], games: list[str]) -> list[tuple[Engine, str]]:
    if not names:
        engines = map(library.engine, games or library.games)
        return [(engine, id) for engine in engines for id in ids_in_order(engine.game)]
    found = [library.find(name, games[0] if len(games) == 1 else None) for name in names]
    for engine, id in found:
        game = engine.game.id
        if games and game not in games:
            raise invalid(named("--game"), "bad-value", f"`{id}` is a {game} maneuver; add `--game {game}`")
    return found


def _refuse_rules(path: Path) -> None:
    try:
        if not path.is_file():
            return
        named_as_ours = any(each.suffix.lower() in (".yaml", ".yml", ".json") for each in (path, path.resolve()))
    except (OSError, ValueError):
        return  # Writing will say what is wrong with the path.
    if named_as_ours or TopKeys.of_file(path).are_ours:
        message = "this looks like a rulebook or a scene, so it was left as it is; name a page such as deck.html"
        raise invalid(named(str(path)), "unwritable-file", message)


def _page(library: Library, chosen: dict[str, Engine]) -> str:
    suits: dict[str, Suit] = {}
    tags: set[str] = set()
    house_rules = False
    for id, engine in chosen.items():
        card, game = Card(engine.game, id), engine.game.id
        if game not in suits:
            suits[game] = Suit(engine, _HUES[library.games.index(game) % len(_HUES)])
        suits[game].add(card)
        tags.update(card.tags)
        house_rules |= card.status.house_rule
    environment = Environment(
        loader=PackageLoader("maneuvers.present"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("deck.html").render(
        suits=list(suits.values()), tags=sorted(tags, key=str.casefold), total=len(chosen), house_rules=house_rules
    )
