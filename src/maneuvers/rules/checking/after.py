"""A table's `after` rules: what follows every hit or miss. They are one procedure, which has a slot and no name."""

from collections.abc import Sequence
from dataclasses import replace

from maneuvers.formulas import terms
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.documents import Document
from maneuvers.rules.checking.scopes import RESULTS, RuleScope
from maneuvers.rules.checking.steps import check_steps
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import SUCCEEDED
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Inherit
from maneuvers.rules.model.steps import AFTER, Step, formulas_in

_ATTACK_ROLL = "attack"

OwnSteps = tuple[Step | Inherit, ...]


def check_after(checker: Checker, documents: Sequence[Document]) -> None:
    """Each file's rules are added to those of the files before it."""
    procedures = checker.game.procedures.by_slot
    for document in documents:
        if (record := document.record.after) and not record.broken:
            checker.record_name = document.rulebook
            scope = RuleScope(checker.game, document.rulebook, RESULTS)
            hit, miss = (check_steps(checker, given, scope, "after") for given in (record.hit, record.miss))
            step = Step(record.at, None, False, "", "", steps.If(Formula(SUCCEEDED, record.at), hit, miss))
            so_far = procedures[AFTER.procedure]
            procedures[AFTER.procedure] = replace(so_far, at=record.at, steps=(*so_far.steps, step))


def with_after(game: Game, own: OwnSteps) -> OwnSteps:
    """An attack's own steps, with the `after` step put in if they roll to hit and their author has not placed it."""
    written = game.steps_within(tuple(step for step in own if isinstance(step, Step)))
    if any(step.action is AFTER for step in written) or not any(map(_sets_success, written)):
        return own
    return _placed(game, own)


def _placed(game: Game, own: OwnSteps) -> OwnSteps:
    """It goes where the attack is over: before the effects, the parent's steps or a new target, or else last."""
    found: list[Step | Inherit] = []
    after: Step | None = None
    for step in own:
        if after and _ends_an_attack(step):
            found.append(after)
            after = None
        if isinstance(step, Step) and _rolls_to_hit(game, step):
            if several := _with_each_attack(game, step):
                found.append(several)
                continue
            after = Step(step.at, None, False, "", "", AFTER)
        found.append(step)
    return (*found, after) if after else tuple(found)


def _with_each_attack(game: Game, step: Step) -> Step | None:
    """A volley, or a repeat that settles `success` in each pass, is several attacks."""

    def inside(passes: steps.Repeat) -> steps.Repeat:
        return passes._replace(steps=tuple(each for each in _placed(game, passes.steps) if isinstance(each, Step)))

    match step.action:
        case steps.Volley(passes) as volley:
            return replace(step, action=volley._replace(passes=inside(passes)))
        case steps.Repeat() as passes if any(map(_sets_success, game.steps_within(passes.steps))):
            return replace(step, action=inside(passes))
    return None


def _sets_success(step: Step) -> bool:
    return isinstance(step.action, steps.Let) and SUCCEEDED.slot in dict(step.action.values)


def _ends_an_attack(step: Step | Inherit) -> bool:
    if isinstance(step, Inherit):
        return True
    return step.action == steps.Marker("effects") or isinstance(step.action, steps.SwitchTarget)


def _rolls_to_hit(game: Game, step: Step) -> bool:
    """In a game with no roll of that name, any dice may be the roll to hit."""
    within = game.steps_within((step,))
    rolls = {each.action.roll for each in within if isinstance(each.action, steps.Roll)}
    if _ATTACK_ROLL in game.rolls:
        return _ATTACK_ROLL in rolls
    return bool(rolls) or any(formula.term.uses(terms.Dice) for formula in formulas_in(tuple(within)))
