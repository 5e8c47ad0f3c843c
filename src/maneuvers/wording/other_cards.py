"""The cards that are no maneuver's: the table's own rules, and conditions that no maneuver's card explains."""

from typing import NamedTuple

from maneuvers.common.spelling import one_line
from maneuvers.rules.model.game import Game
from maneuvers.wording.card import Card
from maneuvers.wording.conditions import ConditionWords
from maneuvers.wording.status import current
from maneuvers.wording.table_rules import table_rules


class OtherCard(NamedTuple):
    """Every text is one printable line."""

    name: str
    # As a file or a command names it.
    code: str
    summary: str
    options: list[tuple[str, str]]
    sections: dict[str, list[str]]
    is_the_tables: bool = False


def other_cards(game: Game) -> list[OtherCard]:
    found = []
    if rules := table_rules(game):
        summary = one_line(f"House rules for {game.name}, besides those on the other cards.")
        found.append(OtherCard("At this table", one_line(game.id), summary, [], rules, is_the_tables=True))
    waiting = {name: each for name, each in game.conditions.items() if not each.at.source.built_in and not each.quiet}
    for id in game.listed():
        if waiting and current(game, id) == id and not game.ban_on(game.rules[id]):
            for given in Card(game, id).given:
                waiting.pop(given.name, None)
    for condition in waiting.values():
        words = ConditionWords(game, condition)
        sections = {"While you have it": words.rules} if words.rules else {}
        found.append(
            OtherCard(words.label, one_line(condition.spelled), words.summary, list(words.details()), sections)
        )
    return found
