"""The page of cards. It is one file, which needs nothing from the network."""

from collections.abc import Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from maneuvers.ground.spelling import one_line
from maneuvers.library.library import Library
from maneuvers.present.chart import Chart, chart_for
from maneuvers.wording.card import Card
from maneuvers.wording.status import credit_line

# Each game takes the next of these, by its place in the library, so that it has one colour in every deck.
_HUES = (212, 168, 28, 350, 268, 95, 312, 192)


class Suit(NamedTuple):
    """One game's cards."""

    id: str
    name: str
    summary: str
    hue: int
    cards: list[tuple[Card, Chart]]
    credits: list[str]


def page(library: Library, entries: Sequence[Card]) -> str:
    suits: dict[str, Suit] = {}
    for entry in entries:
        game = entry.game
        if game.id not in suits:
            hue = _HUES[library.games.index(game.id) % len(_HUES)]
            suits[game.id] = Suit(one_line(game.id), one_line(game.name), one_line(game.summary), hue, [], [])
            suits[game.id].credits.extend([credit_line(game.credits[game.id])] if game.id in game.credits else [])
        suit = suits[game.id]
        suit.cards.append((entry, chart_for(library.engine(game.id), entry.id)))
        # One rulebook's credit is often another's without the licence.
        suit.credits.extend(line for line in entry.credits if not any(line in known for known in suit.credits))
    environment = Environment(
        loader=PackageLoader("maneuvers.present"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("deck.html").render(
        suits=list(suits.values()),
        tags=sorted({tag for entry in entries for tag in entry.tags}, key=str.casefold),
        total=len(entries),
        house_rules=any(entry.status.house_rule for entry in entries),
    )
