"""Why one maneuver outclasses another, in words."""

from collections.abc import Iterator

from maneuvers.analysis.balance.comparing import Lead
from maneuvers.analysis.balance.profiles import Measure, Profile
from maneuvers.common.spelling import listed, one_line
from maneuvers.rules.model.game import Game
from maneuvers.wording.value_words import percent

_MOST_REASONS = 3
# A smaller lead does not show in the figures, and is told only if there is no other.
_PLAIN = 0.01
_SLIGHT = "slight"


def why_it_leads(game: Game, leads: list[Lead], other: str) -> str:
    """Each kind of lead, with the figures of the first case that shows it."""
    found: dict[object, tuple[str, str]] = {}
    for lead in leads:
        for kind, words in _advantages(game, lead, other):
            found.setdefault(kind, (lead.case.words, words))
    if len(found) > 1:
        found.pop(_SLIGHT, None)
    by_case: dict[str, list[str]] = {}
    for case, words in list(found.values())[:_MOST_REASONS]:
        by_case.setdefault(case, []).append(words)
    return one_line(" ".join(["It is never worse.", *(f"In {case}, {listed(own)}." for case, own in by_case.items())]))


def _advantages(game: Game, lead: Lead, other: str) -> Iterator[tuple[object, str]]:
    if lead.behind is None:
        yield "allowed", f"it is allowed where {other} is not"
        return
    ahead, behind = lead.ahead, lead.behind
    # Damage is told as the mildest kind that it counts as, since both have figures for that.
    for measure in sorted(behind.falls_short_of(ahead), key=lambda each: each not in behind.gains):
        slot = game.damage_types[measure.name].slot if measure.kind == "damage" else measure.name
        is_plain = ahead.mean(measure) - behind.mean(measure) >= _PLAIN
        yield (measure.kind, measure.is_own, slot) if is_plain else _SLIGHT, _in_words(game, measure, ahead, behind)


def _in_words(game: Game, measure: Measure, ahead: Profile, behind: Profile) -> str:
    mine, theirs = ahead.mean(measure), behind.mean(measure)
    chances = f"({percent(abs(mine), 0)} to {percent(abs(theirs), 0)})"
    means = f"({abs(mine):.2f} to {abs(theirs):.2f} on average)"
    match measure.kind:
        case "success":
            return f"it succeeds more often {chances}"
        case "damage":
            dealt = (each.name for each in ahead.gains if (each.kind, each.is_own) == ("damage", measure.is_own))
            is_worse = any(measure.name in game.damage_types[each].worse_than for each in dealt)
            what = "damage" if is_worse else game.damage_types[measure.name].label
            return f"you take less {what} {means}" if measure.is_own else f"it deals more {what} {means}"
        case "condition":
            label = game.conditions[measure.name].label
            if max(abs(mine), abs(theirs)) > 1:
                return f"you are left less {label}" if measure.is_own else f"it leaves the target more {label}"
            return (
                f"you are left {label} less often {chances}"
                if measure.is_own
                else f"it leaves the target {label} more often {chances}"
            )
    trait = game.traits.by_slot[measure.name]
    label = trait.label
    if trait.verb == "is" and measure.kind == "trait" and not measure.is_own and mine > 0:
        return f"it leaves the target {label} more often {chances}"
    if measure.is_own:
        return f"it leaves your {label} better by {mine - theirs:.2g}"
    return f"it does more to the target's {label}"
