"""Finds the gear that a play may read once its dice are rolled, so that a gap is refused beforehand."""

from collections.abc import Iterator

from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.reachable import Guards, only_asks, readings, with_test
from maneuvers.formulas import terms
from maneuvers.formulas.terms import NOTHING, YES, Term
from maneuvers.formulas.types import TRUTH
from maneuvers.rules.model import steps
from maneuvers.rules.model.steps import Steps, read_at_once

_MayMoveGear = (
    steps.Do | steps.Perform | steps.SwitchTarget | steps.SwitchWeapon | steps.Swap | steps.If | steps.Repeat
    | steps.Volley
)  # fmt: skip


def reads_of_gear(term: Term, guards: Guards = ()) -> Iterator[Term]:
    """One term for each gear field in `term`. It reads that field if the tests before it would let a play do so."""
    for read, tests, soft, _ in readings(term, (terms.GearField, terms.Printed), guards, is_leaf=_is_leaf):
        may_be_missing = soft and isinstance(read, terms.GearField) and read.type.kind == "word"
        if _is_leaf(read) and not may_be_missing:
            yield from _guarded(read, tests)


def _is_leaf(term: Term) -> bool:
    if isinstance(term, terms.GearField):
        return not isinstance(term.owner, terms.Lookup)  # Which row of a table it is may depend on the dice.
    return only_asks(term) or isinstance(term, terms.Printed | terms.Each | terms.Words)


def _guarded(read: Term, guards: Guards) -> Iterator[Term]:
    """Nothing, if an earlier step's value hides whether it is read. A test on the results may go either way."""
    if not any(test.uses(terms.Variable, terms.Dice) for test in guards):
        known = tuple(test for test in guards if not test.uses(terms.Result, terms.SideResult))
        yield terms.If(terms.And(known), read, NOTHING, type=read.type) if known else read


def needed_by_effects(formulas: ManeuverFormulas, effects: Steps) -> Iterator[Term]:
    """It stops at the first effect that may itself change what gear there is."""
    for step in effects:
        action = step.action
        test = formulas.simple(step.when.term) if step.when else YES
        yield from reads_of_gear(test)
        guards = with_test((), test)
        for formula in read_at_once(action):
            yield from reads_of_gear(formulas.simple(formula.term), guards)
        if isinstance(action, steps.Change) and (changed := _gear_changed_by(action)):
            yield from _guarded(changed, guards)
        if _may_move_gear(action):
            return


def _gear_changed_by(change: steps.Change) -> Term | None:
    """What must be there: the field itself to add to it, or just its gear to set it."""
    subject = change.subject
    if not isinstance(subject, terms.GearField) or subject.uses(terms.Variable):
        return None
    return subject.owner if change.kind == "set" else subject


def _may_move_gear(action: steps.Action) -> bool:
    if isinstance(action, steps.Change):
        return action.kind == "set" and action.subject.type != TRUTH and action.owner is not None
    return isinstance(action, _MayMoveGear)
