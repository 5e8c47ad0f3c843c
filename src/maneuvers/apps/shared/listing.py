"""A catalog in the order in which it is listed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from maneuvers.api.catalog import Catalog
from maneuvers.common.spelling import one_line
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import rulebook_of
from maneuvers.wording.card import Card
from maneuvers.wording.status import Status, status_of


class Row(NamedTuple):
    """One maneuver in a list. Every text is one printable line."""

    id: str
    name: str
    rulebook: str
    game_name: str
    status: Status
    is_defense: bool
    # Its summary, or failing that its keys.
    gist: str


def ids_in_order(game: Game) -> list[str]:
    """By rulebook, each with its supporting maneuvers last."""
    ids = game.listed()
    order = {name: index for index, name in enumerate(dict.fromkeys([game.id, *map(rulebook_of, ids)]))}
    return sorted(ids, key=lambda id: (order[rulebook_of(id)], status_of(game, id).supporting))


def cards_in(catalog: Catalog, game: str | None) -> Iterator[Card]:
    """One game's cards, or those of all games. Each is made as it is wanted, so a long list keeps few at a time."""
    library = catalog.library
    only = library.game_or_none(game)
    games = [library.engine(id).game for id in ([only] if only else library.games)]
    return (Card(each, id) for each in games for id in ids_in_order(each))


def rows_in(catalog: Catalog, game: str | None) -> list[Row]:
    return list(map(_row, cards_in(catalog, game)))


def _row(card: Card) -> Row:
    gist = card.summary or "; ".join(f"{fact.label}: {fact.value}" for fact in card.facts)
    name = one_line(card.game.drafts[card.id].name)
    return Row(
        card.id, name, rulebook_of(card.id), one_line(card.game.name), card.status, bool(card.rule.answers), gist
    )


def data_in(catalog: Catalog, game: str | None) -> list[dict[str, Any]]:
    """What `maneuvers list --json` says of each maneuver."""
    return [
        card.summary_data() | {"keys": {fact.key: fact.value for fact in card.facts}}
        for card in cards_in(catalog, game)
    ]


def marks_of(record: dict[str, Any]) -> list[str]:
    """Such as `house rule` or `banned`, for a maneuver's `to_dict`."""
    return Status(*(record[name] for name in Status._fields)).marks()
