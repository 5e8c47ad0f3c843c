"""One maneuver's card by itself, for a page or for an editor."""

from typing import Any, NamedTuple

from maneuvers.api.catalog import Catalog
from maneuvers.apps.shared.chart import chart_for
from maneuvers.apps.shared.deck_page import hue_of, templates
from maneuvers.apps.shared.markdown import escaped
from maneuvers.common.spelling import one_line
from maneuvers.wording.card import Card


class _Suit(NamedTuple):
    id: str
    name: str
    hue: int


def _card(catalog: Catalog, id: str) -> Card:
    """A template has one too."""
    library = catalog.library
    game = catalog.describe(id)["game"] if id not in catalog else catalog[id].game
    return Card(library.engine(game).game, id)


def card_styles() -> str:
    return "".join(templates().get_template(name).render() for name in ("colours.css", "card.css"))


def card_as_html(catalog: Catalog, id: str) -> str:
    """Without its odds."""
    card = _card(catalog, id)
    macros: Any = templates().get_template("card.html").module
    suit = _Suit(one_line(card.game.id), one_line(card.game.name), hue_of(catalog.library, card.game.id))
    return str(macros.one_card(card, None, suit))


def card_as_markdown(catalog: Catalog, id: str) -> str:
    """With its odds, unless it is a template."""
    card = _card(catalog, id)

    def labelled(label: str, text: str) -> str:
        return f"- **{escaped(label)}:** {escaped(text)}"

    parts = [f"### {escaped(card.name)}", escaped(card.summary)]
    facts = [(each.label, each.value) for each in card.facts] + [(each.label, each.text) for each in card.options]
    parts.append("\n".join(labelled(*each) for each in facts))
    for section in card.sections:
        parts += [
            f"**{escaped(section.heading)}**",
            "\n".join(f"- {escaped(each.in_full())}" for each in section.lines),
        ]
    parts += [labelled(*each).removeprefix("- ") for each in card.conditions]
    if not card.status.template:
        chart = chart_for(catalog.library.engine(card.game.id), card)
        odds = [f"{each.chance} {each.label}" for each in chart.chances] + [each.caption for each in chart.spreads]
        against = f" ({escaped(chart.against)})" * bool(chart.against)
        parts += [f"**Odds**{against}", "\n".join(f"- {escaped(each)}" for each in odds), escaped(chart.note)]
        parts.append(escaped(chart.caption))
    return "\n\n".join(filter(None, parts))
