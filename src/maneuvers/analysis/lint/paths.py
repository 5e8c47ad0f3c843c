"""Goes through the steps that a maneuver can reach, with the tests that must have held on the way."""

from collections.abc import Iterator
from typing import NamedTuple

from maneuvers.engine.compiler.formulas import ManeuverFormulas
from maneuvers.formulas import terms
from maneuvers.formulas.terms import NO, YES, Term, is_no, is_yes
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import SUCCEEDED, SUCCESS
from maneuvers.rules.model.steps import Step, Steps, formulas_in

# Tests that all hold.
Guards = tuple[Term, ...]


class Visit(NamedTuple):
    """A step that can be reached. `before` holds as its `when` is read, and `guards` as it runs."""

    step: Step
    before: Guards
    guards: Guards
    # The steps that led to it, from the outermost in.
    within: Steps

    def formulas(self) -> list[Formula]:
        """Those that its action reads itself, and not through steps inside it."""
        match self.step.action:
            case steps.If(test):
                return [test]
            case steps.Repeat(over):
                return [over]
            case steps.Volley(passes, at):
                return formulas_in((passes.over, at))
        return formulas_in(self.step.action)


def with_test(guards: Guards, test: Term) -> Guards:
    match test:
        case terms.And(tests):
            for each in tests:
                guards = with_test(guards, each)
            return guards
        case terms.Not(terms.Or(tests)):
            return with_test(guards, terms.And(tuple(map(opposite, tests))))
    return guards if is_yes(test) else (*guards, test)


def opposite(test: Term) -> Term:
    if isinstance(test, terms.Constant):
        return NO if test.value else YES
    return test.test if isinstance(test, terms.Not) else terms.Not(test)


def is_dead(guards: Guards) -> bool:
    return any(map(is_no, guards))


class Paths:
    def __init__(self, formulas: ManeuverFormulas) -> None:
        self.formulas = formulas
        # Until some step sets `success`, an effect that waits for it always runs.
        self.may_fail = False

    def visits(self, given: Steps, guards: Guards = (), within: Steps = ()) -> Iterator[Visit]:
        for step in given:
            before = (*guards, SUCCEEDED) if step.needs_success and self.may_fail else guards
            inside = with_test(before, self.formulas.simple(step.when.term)) if step.when else before
            if not is_dead(inside):
                yield Visit(step, before, inside, within)
                yield from self._inside(step.action, inside, (*within, step))

    def _inside(self, action: steps.Action, guards: Guards, within: Steps) -> Iterator[Visit]:
        match action:
            case steps.Marker("effects") if self.formulas.rule:
                yield from self.visits(self.formulas.rule.effects, guards, within)
            case steps.Do(procedure):
                yield from self.visits(self.formulas.game.procedures.by_slot[procedure].steps, guards, within)
            case steps.If(test, then, otherwise):
                holds = self.formulas.simple(test.term)
                yield from self.visits(then, with_test(guards, holds), within)
                yield from self.visits(otherwise, with_test(guards, opposite(holds)), within)
            case steps.Repeat(steps=inner) | steps.Volley(steps.Repeat(steps=inner)):
                yield from self.visits(inner, guards, within)
            case steps.Let(values):
                self.may_fail |= any(slot == SUCCESS for slot, _ in values)


class Reading(NamedTuple):
    """A part of a formula, with what holds whenever it is read. If it is `soft`, it may come to nothing."""

    term: Term
    guards: Guards
    soft: bool


def readings(term: Term, guards: Guards, soft: bool = False) -> Iterator[Reading]:
    yield Reading(term, guards, soft)
    match term:
        case terms.Has() | terms.Present():
            pass
        case terms.If(test, then, otherwise):
            yield from readings(test, guards)
            yield from readings(then, with_test(guards, test), soft)
            yield from readings(otherwise, with_test(guards, opposite(test)), soft)
        case terms.And(tests) | terms.Or(tests):
            for test in tests:
                yield from readings(test, guards)
                guards = with_test(guards, test if isinstance(term, terms.And) else opposite(test))
        case _:
            for arg in term.args:
                yield from readings(arg, guards, _reads_softly(term, arg))


def _reads_softly(term: Term, arg: Term) -> bool:
    if isinstance(term, terms.Compare | terms.Among):
        return arg.type.kind in ("word", "maneuver", "combatant")
    return isinstance(term, terms.Words | terms.Worked)
