"""Finds the gear that a play may read once its dice are rolled, so that a gap is refused beforehand."""

from collections.abc import Iterator

from maneuvers.engine import bridge
from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.formulas.terms import NOTHING, Term
from maneuvers.formulas.types import TRUTH
from maneuvers.model import steps as parts
from maneuvers.model.steps import Steps, formulas_in

Guards = tuple[Term, ...]


def reads_of_gear(term: Term, guards: Guards = ()) -> Iterator[Term]:
    """One term for each gear field in `term`. It reads that field if the tests before it would let a play do so."""
    if not (term.uses("field") or term.uses("printed")) or term.op in ("has", "present", "each", "words"):
        return
    if term.op in ("field", "printed"):
        yield _guarded(term, guards)
    elif term.op in ("if", "and", "or"):
        yield from _through_tests(term, guards)
    else:
        for arg in term.args:
            # A missing word simply equals nothing.
            if not (term.op in ("compare", "in") and arg.op == "field" and arg.type.kind == "word"):
                yield from reads_of_gear(arg, guards)


def _through_tests(term: Term, guards: Guards) -> Iterator[Term]:
    if term.op == "if":
        test, *branches = term.args
        yield from reads_of_gear(test, guards)
        for branch, holds in zip(branches, (True, False), strict=True):
            if (inner := _given(guards, test, holds)) is not None:
                yield from reads_of_gear(branch, inner)
        return
    for arg in term.args:
        yield from reads_of_gear(arg, guards)
        if (inner := _given(guards, arg, term.op == "and")) is None:
            return
        guards = inner


def _given(guards: Guards, test: Term, holds: bool) -> Guards | None:
    """The guards once `test` is known to hold or to fail. None if an earlier step's value hides the answer."""
    if test.op == ("and" if holds else "or"):
        for arg in test.args:
            if (inner := _given(guards, arg, holds)) is None:
                return None
            guards = inner
        return guards
    if test.uses("variable") or test.uses("dice"):
        return None
    if test.uses("result") or test.uses("side_result"):
        return guards  # The dice may fall either way.
    return (*guards, test if holds else bridge.Term("not", TRUTH, None, (test,)))


def _guarded(read: Term, guards: Guards) -> Term:
    return (
        bridge.Term("if", read.type, None, (bridge.Term("and", TRUTH, None, guards), read, NOTHING)) if guards else read
    )


def needed_by_effects(formulas: ManeuverFormulas, effects: Steps) -> Iterator[Term]:
    """It stops at the first effect that may itself change what gear there is."""
    for step in effects:
        action, guards = step.action, ()
        test = formulas.simple(step.when.term) if step.when else None
        if test:
            yield from reads_of_gear(test)
        inner = _given(guards, test, True) if test else guards
        own = (action.test,) if isinstance(action, parts.If) else () if isinstance(action, parts.Repeat) else action
        if inner is not None:
            for formula in formulas_in(own):
                yield from reads_of_gear(formulas.simple(formula.term), inner)
            if isinstance(action, parts.Change) and action.path[1:] and not action.subject.uses("variable"):
                yield _guarded(action.subject.args[0] if action.kind == "set" else action.subject, inner)
        moves_gear = isinstance(action, parts.Change) and (
            action.kind == "set" and action.subject.type != TRUTH and action.owner
        )
        if moves_gear or isinstance(
            action, parts.Do | parts.Perform | parts.SwitchTarget | parts.SwitchWeapon | parts.If | parts.Repeat
        ):
            return
