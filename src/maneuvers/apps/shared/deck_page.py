"""The page of cards. It is one file, which needs nothing from the network."""

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from maneuvers.api.library import Library
from maneuvers.apps.shared.chart import Chart, Player, chart_for
from maneuvers.common.spelling import one_line
from maneuvers.engine.compiler.engine import Engine
from maneuvers.wording.card import Card, other_cards
from maneuvers.wording.status import credit_line

SIZES = {"3x5": "3 × 5 in", "poker": "Poker, 2.5 × 3.5 in", "tarot": "Tarot, 2.75 × 4.75 in"}
# Each game takes the next of these, by its place in the library, so that it has one colour in every deck.
_HUES = (212, 168, 28, 350, 268, 95, 312, 192)


def hue_of(library: Library, game: str) -> int:
    return _HUES[library.games.index(game) % len(_HUES)]


class Suit:
    """One game's cards."""

    def __init__(self, library: Library, engine: Engine, player: Player | None, *, whole: bool) -> None:
        game = engine.game
        self.engine = engine
        self.player = player
        self.id = one_line(game.id)
        self.name = one_line(game.name)
        self.summary = one_line(game.summary)
        self.hue = hue_of(library, game.id)
        self.ids: list[str] = []
        self.credits = [credit_line(game.credits[game.id])] if game.id in game.credits else []
        others = other_cards(game) if whole else []
        self.first = [each for each in others if each.is_the_tables]
        self.last = [each for each in others if not each.is_the_tables]

    def add(self, card: Card) -> None:
        self.ids.append(card.id)
        # One rulebook's credit is often another's without the licence.
        self.credits.extend(line for line in card.credits if not any(line in known for known in self.credits))

    @property
    def cards(self) -> Iterator[tuple[Card, Chart]]:
        """Each is made as the page comes to it, so a deck of thousands keeps few at a time."""
        for card in (Card(self.engine.game, id) for id in self.ids):
            yield card, chart_for(self.engine, card, self.player)


@cache
def templates() -> Environment:
    return Environment(
        loader=PackageLoader("maneuvers.apps.shared"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def deck_page(library: Library, chosen: dict[str, Engine], player: Player | None, size: str, *, whole: bool) -> str:
    """A `whole` deck also has a card for the table's rules, and one for each condition that no maneuver gives."""
    suits: dict[str, Suit] = {}
    tags: set[str] = set()
    house_rules = supporting = False
    for id, engine in chosen.items():
        card, game = Card(engine.game, id), engine.game.id
        if game not in suits:
            suits[game] = Suit(library, engine, player, whole=whole)
        suits[game].add(card)
        tags.update(card.tags)
        house_rules |= card.status.house_rule
        supporting |= card.status.supporting
    # A game that has house rules leads, so that the table's own card is the first.
    in_order = sorted(suits.values(), key=lambda suit: not suit.first)
    return (
        templates()
        .get_template("deck.html")
        .render(
            suits=in_order,
            tags=sorted(tags, key=str.casefold),
            total=len(chosen),
            house_rules=house_rules or any(suit.first or suit.last for suit in in_order),
            supporting=supporting,
            player=one_line(player.name) if player else "",
            sizes=SIZES,
            size=size,
        )
    )
