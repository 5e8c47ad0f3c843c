"""A total and its parts, such as wounds and their kinds. The parts never add up to more than the total."""

from collections.abc import Mapping
from typing import Any

from maneuvers.rules.model.game import Game


def total_of(game: Game, slot: str) -> str:
    """The total that a trait is, or is a part of. It is empty for any other trait."""
    return slot if slot in game.parts else game.traits.by_slot[slot].part_of


def fitted(game: Game, values: Mapping[str, Any], total: str, *, cut_parts: bool) -> dict[str, int]:
    """The new values that make a sheet's parts fit their total: either the parts are cut, or the total is raised."""
    traits = game.traits.by_slot
    excess = -values.get(total, traits[total].default)
    for part in game.parts[total]:
        excess += values.get(part, traits[part].default)
    if excess <= 0:
        return {}
    now, found = {slot: values.get(slot, traits[slot].default) for slot in (total, *game.parts[total])}, {}
    if not cut_parts:
        found[total] = traits[total].bounded(now[total] + excess)
        excess -= found[total] - now[total]
    for part in game.parts[total]:
        if (cut := min(excess, now[part] - (traits[part].min or 0))) > 0:
            found[part], excess = now[part] - cut, excess - cut
    return found
