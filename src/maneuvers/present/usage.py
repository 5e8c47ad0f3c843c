"""Which keys a maneuver really uses, so that its card leaves out a difficulty that nothing is rolled against."""

from functools import lru_cache
from typing import NamedTuple

from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.terms import NO, YES, Term
from maneuvers.model import steps as parts
from maneuvers.model.declarations import SUCCESS
from maneuvers.model.game import Game
from maneuvers.model.rules import Rule


class Usage(NamedTuple):
    keys: frozenset[str]
    can_fail: bool


def usage(rule: Rule, formulas: ManeuverFormulas) -> Usage:
    game = formulas.game
    absent = frozenset(slot for slot in game.keys.by_slot if formulas.key_term(slot) is None)
    steps, effects = _of_steps(game, rule.steps, absent), _of_steps(game, rule.effects, absent)
    keys = set(steps.keys | effects.keys)
    waiting = list(keys - absent)
    while waiting:
        found = rule.keys[waiting.pop()].term.named("key") - keys
        keys |= found
        waiting += found - absent
    return Usage(frozenset(keys), steps.can_fail)


# Thousands of house rules share a few templates' steps, so those are walked once.
@lru_cache(maxsize=256)
def _of_steps(game: Game, steps: parts.Steps, absent: frozenset[str]) -> Usage:
    compiler = ManeuverFormulas(game, None)

    def known(term: Term) -> Term | None:
        return NO if term.op == "has" and term.args[0].op == "key" and term.args[0].value in absent else None

    keys: set[str] = set()
    called: set[str] = set()
    can_fail, waiting = False, list(steps)
    while waiting:
        step = waiting.pop()
        action, tests = step.action, [step.when.term if step.when else YES]
        if simplify(tests[0], compiler, known).same_as(NO):
            continue
        if isinstance(action, parts.If):
            tests.append(simplify(action.test.term, compiler, known))
            waiting += action.otherwise + (() if tests[1].same_as(NO) else action.then)
        elif isinstance(action, parts.Repeat):
            tests.append(action.over.term)
            waiting += action.steps
        else:
            tests += [formula.term for formula in parts.formulas_in(action)]
            can_fail |= isinstance(action, parts.Let) and SUCCESS in dict(action.values)
            if isinstance(action, parts.Do) and action.procedure not in called:
                called.add(action.procedure)
                waiting += game.procedures.by_slot[action.procedure].steps
        keys.update(*(term.named("key") for term in tests))
    return Usage(frozenset(keys), can_fail)
