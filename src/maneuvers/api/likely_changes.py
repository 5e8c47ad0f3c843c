"""What a maneuver may change besides dealing damage and giving conditions, each with its chance."""

from fractions import Fraction
from typing import Any, NamedTuple

from maneuvers.analysis.odds.measures import Difference, OddsTotals
from maneuvers.engine.scenes.state import SceneState
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.game import Game
from maneuvers.wording.value_words import shown


class LikelyChange(NamedTuple):
    """A trait such as `weapon.ready`, or with no `who` the situation. A condition that ends goes from True to False."""

    who: str | None
    name: str
    old: Any
    new: Any
    chance: Fraction
    text: str


def changes_in(tally: OddsTotals, before: SceneState) -> list[LikelyChange]:
    game = before.cast.game
    # The damage has its own figures, so the trait that records it would only repeat them.
    damaged = {(who, (game.damage_types[type].slot,)) for who, type in tally.damage}
    found = [
        _told(game, change, tally.chance(weight))
        for change, weight in tally.changes.items()
        if (change.who, change.path) not in damaged
    ]
    for who, sheet in before.sheets.items():
        for condition in map(game.conditions.__getitem__, sheet.held_with()):
            if not condition.quiet and (weight := tally.accounted - tally.conditions.get((who, condition.name), 0)):
                text = f"{who} is no longer {condition.label}"
                found.append(LikelyChange(who, condition.spelled, True, False, tally.chance(weight), text))
    return sorted(
        found, key=lambda each: (each.who or "", each.name, each.new if type(each.new) is int else 0, each.text)
    )


def _told(game: Game, change: Difference, chance: Fraction) -> LikelyChange:
    who, path, old, new = change
    fields, names, labels = game.traits if who else game.situation, [], []
    for slot in path:
        field = fields.by_slot[slot]
        names.append(fields.name_of(slot))
        labels.append(field.label)
        fields = game.gear[field.type.name] if field.type.kind == "gear" else fields
    whose = f"{who}'s" if who else "The"
    text = f"{whose} {' '.join(labels)}: {shown(game, old, field.type)} -> {shown(game, new, field.type)}"
    if new is None and field.type.kind == "gear" and len(path) == 1:
        text = f"{whose} {field.label} is lost"
    return LikelyChange(who, ".".join(names), plain(game, old, field.type), plain(game, new, field.type), chance, text)
