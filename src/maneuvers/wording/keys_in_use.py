"""What a maneuver really uses, so that its card leaves out a difficulty that nothing is rolled against."""

from functools import lru_cache
from typing import NamedTuple

from maneuvers.engine.compiler.formulas import ManeuverFormulas
from maneuvers.engine.runtime.program import Formulas
from maneuvers.formulas import terms
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.terms import NO, YES, Term, is_no, is_yes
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


def keys_in_use(rule: Rule, formulas: Formulas) -> KeysInUse:
    game = formulas.game
    absent = frozenset(slot for slot in game.keys.by_slot if formulas.key_term(slot) is None)
    present = frozenset(
        slot for slot in game.keys.by_slot if (term := formulas.key_term(slot)) and not may_be_unset(term)
    )
    by_steps, by_effects = (_used_by(game, each, absent, present) for each in (rule.steps, rule.effects))
    keys = set(by_steps.keys | by_effects.keys)
    waiting = list(keys - absent)
    while waiting:
        found = _keys_in(rule.keys[waiting.pop()].term) - keys
        keys |= found
        waiting += found - absent
    return KeysInUse(frozenset(keys), by_steps.can_fail, by_steps.live + by_effects.live)


def _keys_in(term: Term) -> set[str]:
    return {key.slot for key in term.find(terms.Key)}


# Thousands of house rules share a few templates' steps, so those are walked once.
@lru_cache(maxsize=256)
def _used_by(game: Game, start: steps.Steps, absent: frozenset[str], present: frozenset[str]) -> KeysInUse:
    compiler = ManeuverFormulas(game, None)

    def known(term: Term) -> Term | None:
        slot = term.thing.slot if isinstance(term, terms.Has) and isinstance(term.thing, terms.Key) else None
        return NO if slot in absent else YES if slot in present else None

    read: list[Term] = []
    live: list[steps.Step] = []
    called: set[str] = set()
    can_fail = False
    waiting = list(start)
    while waiting:
        step = waiting.pop()
        when = step.when.term if step.when else YES
        if is_no(simplify(when, compiler, known)):
            continue
        read.append(when)
        live.append(step)
        match step.action:
            case steps.If(test, then, otherwise):
                read.append(simple := simplify(test.term, compiler, known))
                waiting += otherwise if is_no(simple) else then if is_yes(simple) else otherwise + then
                continue
            case steps.Repeat(over, steps=inside):
                read.append(over.term)
                waiting += inside
                continue
            case steps.Volley(passes):
                read.append(passes.over.term)
                waiting += passes.steps
                can_fail = True
                continue
            case steps.Let(values):
                can_fail |= SUCCESS in dict(values)
            case steps.Do(procedure) if procedure not in called:
                called.add(procedure)
                waiting += game.procedures.by_slot[procedure].steps
        read += [formula.term for formula in steps.formulas_in(step.action)]
    return KeysInUse(frozenset().union(*map(_keys_in, read)), can_fail, tuple(reversed(live)))
