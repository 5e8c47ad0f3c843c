"""Checks when a maneuver may be played in the middle of another's play."""

from collections.abc import Sequence

from maneuvers.common.spelling import fold, quoted
from maneuvers.formulas.types import BROKEN, MANEUVER, TRUTH
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.scopes import MANEUVER_KEYS, RuleScope
from maneuvers.rules.checking.step_checker import check_steps
from maneuvers.rules.model.rules import Inherit, Interrupt
from maneuvers.rules.records.base import is_inherited
from maneuvers.rules.records.file_records import InterruptRecord

_NO_DICE = "this is asked before any die is rolled, so it cannot have dice"


def check_interrupts(
    checker: Checker, records: Sequence[InterruptRecord], scope: RuleScope, *, is_a_defense: bool
) -> tuple[Interrupt | Inherit, ...]:
    if is_a_defense and records:
        message = "a defense is played against an attack already, by `answers`; remove `interrupts`"
        checker.report.error(records[0].at, "bad-value", message)
    return tuple(
        Inherit.ITEMS if any(map(is_inherited, record.maneuver)) else _checked(checker, record, scope)
        for record in records
        if not record.broken
    )


def _checked(checker: Checker, record: InterruptRecord, scope: RuleScope) -> Interrupt:
    early = scope.but(sees=MANEUVER_KEYS)
    by_actor = record.by is not None and checker.known(record.by, "a side", ("actor", "target")) == "actor"
    not_its_own = ("steps", "first") if by_actor else ("as",)
    for key in (key for key in record.node if fold(key) in not_its_own):
        message = f"{quoted(key)} goes only with `by: {'target' if by_actor else 'actor'}`"
        checker.report.error(key.at, "unknown-key", message)
    return Interrupt(
        maneuvers=tuple(checker.maneuver(name, scope.rulebook) or "" for name in record.maneuver),
        choice=_choice(checker, record, scope) if by_actor else "",
        when=checker.maybe(record.when, early, TRUTH, _NO_DICE),
        steps=check_steps(checker, record.steps, scope),
        first=checker.maybe(record.first, early, TRUTH, "this cannot have dice; roll them in its `steps`"),
        text=str(record.text or ""),
    )


def _choice(checker: Checker, record: InterruptRecord, scope: RuleScope) -> str:
    names = [name for name, choice in scope.choices.items() if choice.type in (MANEUVER, BROKEN)]
    if record.choice is not None:
        return checker.known(record.choice, "a choice of its own with `type: maneuver`", names) or ""
    if not record.spoiled:
        message = "it takes the place of the declared maneuver, so say which of its choices is given that, with `as`"
        checker.report.error(record.at, "missing-key", message)
    return ""
