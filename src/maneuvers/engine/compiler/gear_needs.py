"""Finds the gear that a play may read once its dice are rolled, so that a gap is refused beforehand."""

from collections.abc import Iterator

from maneuvers.engine.compiler.formulas import ManeuverFormulas
from maneuvers.formulas import terms
from maneuvers.formulas.terms import NOTHING, YES, Term
from maneuvers.formulas.types import TRUTH
from maneuvers.rules.model import steps
from maneuvers.rules.model.steps import Steps, read_at_once

# The tests that must hold for a play to come to some part of a formula.
Guards = tuple[Term, ...]
_MayMoveGear = (
    steps.Do | steps.Perform | steps.SwitchTarget | steps.SwitchWeapon | steps.Swap | steps.If | steps.Repeat
    | steps.Volley
)  # fmt: skip


def reads_of_gear(term: Term, guards: Guards = ()) -> Iterator[Term]:
    """One term for each gear field in `term`. It reads that field if the tests before it would let a play do so."""
    if not term.uses(terms.GearField, terms.Printed):
        return
    match term:
        case terms.Has() | terms.Present() | terms.Each() | terms.Words():
            return
        case terms.GearField(terms.Lookup() as row):
            yield from reads_of_gear(row, guards)  # Which row it is may hang on the dice.
        case terms.GearField() | terms.Printed():
            yield _guarded(term, guards)
        case terms.If(test, then, otherwise):
            yield from reads_of_gear(test, guards)
            for branch, holds in ((then, True), (otherwise, False)):
                if (inner := _given(guards, test, holds)) is not None:
                    yield from reads_of_gear(branch, inner)
        case terms.And(tests) | terms.Or(tests):
            for test in tests:
                yield from reads_of_gear(test, guards)
                if (inner := _given(guards, test, isinstance(term, terms.And))) is None:
                    return
                guards = inner
        case terms.Compare() | terms.Among():
            for side in term.args:
                # A missing word simply equals nothing.
                if not (isinstance(side, terms.GearField) and side.type.kind == "word"):
                    yield from reads_of_gear(side, guards)
        case _:
            for arg in term.args:
                yield from reads_of_gear(arg, guards)


def _given(guards: Guards, test: Term, holds: bool) -> Guards | None:
    """The guards once `test` is known to hold or to fail. None if an earlier step's value hides the answer."""
    if isinstance(test, terms.And if holds else terms.Or):
        for each in test.args:
            if (inner := _given(guards, each, holds)) is None:
                return None
            guards = inner
        return guards
    if test.uses(terms.Variable, terms.Dice):
        return None
    if test.uses(terms.Result, terms.SideResult) or (holds and terms.is_yes(test)):
        return guards  # The dice may fall either way.
    return (*guards, test if holds else terms.Not(test))


def _guarded(read: Term, guards: Guards) -> Term:
    return terms.If(terms.And(guards), read, NOTHING, type=read.type) if guards else read


def needed_by_effects(formulas: ManeuverFormulas, effects: Steps) -> Iterator[Term]:
    """It stops at the first effect that may itself change what gear there is."""
    for step in effects:
        action = step.action
        test = formulas.simple(step.when.term) if step.when else YES
        yield from reads_of_gear(test)
        if (guards := _given((), test, True)) is not None:
            for formula in read_at_once(action):
                yield from reads_of_gear(formulas.simple(formula.term), guards)
            if isinstance(action, steps.Change) and (changed := _gear_changed_by(action)):
                yield _guarded(changed, guards)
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
