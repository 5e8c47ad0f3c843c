"""Which traits some formulas read, and which a game's rules write."""

from collections.abc import Iterable

from maneuvers.formulas import terms
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.hands import OTHER_WEAPON
from maneuvers.rules.model.steps import Change


def formulas_behind(game: Game, formulas: Iterable[Term]) -> list[Term]:
    """The formulas, and those of every derived trait that they read."""
    found, seen = list(formulas), set()
    for term in found:
        for read in term.find(terms.Derived):
            if read.slot not in seen and (formula := game.traits.by_slot[read.slot].formula):
                seen.add(read.slot)
                found.append(formula.term)
    return found


def traits_behind(game: Game, formulas: Iterable[Term]) -> set[str]:
    """Those that the formulas read, directly or through derived traits."""
    return {read.slot for term in formulas_behind(game, formulas) for read in term.find(terms.Trait)}


def written_traits(game: Game) -> set[str]:
    """Those that some rule changes or modifies."""
    written = {step.action.path[0] for step in game.written_steps() if isinstance(step.action, Change)}
    written |= {each.path[0] for condition in game.conditions.values() for each in condition.modifiers}
    written |= {*(kind.slot for kind in game.damage_types.values()), *(field.slot for field in game.capped)}
    written |= {slot for total, parts in game.parts.items() for slot in (total, *parts)}
    return written | {OTHER_WEAPON, *game.weapon_traits().values()}
