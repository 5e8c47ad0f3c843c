"""What a maneuver really uses, so that its card leaves out a difficulty that nothing is rolled against."""

from functools import lru_cache
from typing import NamedTuple

from maneuvers.common.graphs import reached
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.reachable import WithAnySettings, visits
from maneuvers.formulas import terms
from maneuvers.formulas.terms import NO, YES, Term
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import may_be_unset
from maneuvers.rules.model.declarations import SUCCESS
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule


class KeysInUse(NamedTuple):
    keys: frozenset[str]
    can_fail: bool
    # The steps that may run, with those inside them and in their procedures.
    live: tuple[steps.Step, ...]


def keys_in_use(rule: Rule, formulas: ManeuverFormulas) -> KeysInUse:
    game = formulas.game
    absent = frozenset(slot for slot in game.keys.by_slot if formulas.key_term(slot) is None)
    present = frozenset(
        slot for slot in game.keys.by_slot if (term := formulas.key_term(slot)) and not may_be_unset(term)
    )
    by_steps, by_effects = (_used_by(game, each, absent, present) for each in (rule.steps, rule.effects))
    keys = reached(
        by_steps.keys | by_effects.keys, lambda slot: () if slot in absent else _keys_in(rule.keys[slot].term)
    )
    return KeysInUse(frozenset(keys), by_steps.can_fail, by_steps.live + by_effects.live)


def _keys_in(term: Term) -> set[str]:
    return {key.slot for key in term.find(terms.Key)}


# Thousands of house rules share a few templates' steps, so those are walked once.
@lru_cache(maxsize=256)
def _used_by(game: Game, start: steps.Steps, absent: frozenset[str], present: frozenset[str]) -> KeysInUse:
    formulas = _WithKeysPresent(game, absent, present)
    keys: set[str] = set()
    live: dict[steps.Step, None] = {}
    for visit in visits(formulas, start):
        live[visit.step] = None
        for formula in visit.every_formula():
            is_a_branch = isinstance(visit.step.action, steps.If) and formula is visit.step.action.test
            keys |= _keys_in(formulas.simple(formula.term) if is_a_branch else formula.term)
    can_fail = any(isinstance(step.action, steps.Volley) or steps.sets(step.action, SUCCESS) for step in live)
    return KeysInUse(frozenset(keys), can_fail, tuple(live))


class _WithKeysPresent(WithAnySettings):
    """It knows only which keys a record has, so that it serves all the records that have the same."""

    def __init__(self, game: Game, absent: frozenset[str], present: frozenset[str]) -> None:
        super().__init__(game, None)
        self._has = dict.fromkeys(present, YES) | dict.fromkeys(absent, NO)

    def simple(self, term: Term) -> Term:
        return super().simple(term.replace(self._answer) if term.uses(terms.Has) else term)

    def _answer(self, term: Term) -> Term | None:
        return (
            self._has.get(term.thing.slot)
            if isinstance(term, terms.Has) and isinstance(term.thing, terms.Key)
            else None
        )
