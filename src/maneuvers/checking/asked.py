"""Checks the formulas that an odds question asks about. They can read all that a maneuver's last step could."""

from collections.abc import Iterator, Sequence

from maneuvers.checking.checker import Checker
from maneuvers.checking.scopes import RESULTS, RuleScope, variable
from maneuvers.formulas import terms, types
from maneuvers.formulas.slots import Local, Part, Slot
from maneuvers.formulas.terms import Term, Variable
from maneuvers.formulas.types import WHOLE, Type
from maneuvers.ground.errors import Report
from maneuvers.ground.spelling import spaced
from maneuvers.model import steps
from maneuvers.model.clauses import Formula
from maneuvers.model.game import Game
from maneuvers.model.hands import is_hand
from maneuvers.model.rules import Rule, rulebook_of
from maneuvers.reading.nodes import Text

_NO_DICE = "this is read when the play is over, so it cannot have dice; roll them in a step, and ask for its `as` name"


def check_asked(game: Game, rule: Rule, given: Sequence[Text]) -> list[Formula]:
    """A name that a step gives counts too, unless the game has that name for something else."""
    scope = RuleScope(game, rulebook_of(rule.id), RESULTS).but(has_attack=bool(rule.answers), locals={}, members={})
    scope.choices = {choice.name: choice for choice in rule.choices if not is_hand(choice)}
    # Steps in different branches may give one name, each with a slot of its own.
    alike: dict[Slot, list[Slot]] = {}
    # A defense hands back only its results.
    for slot, type, parts in _named_by(game, rule.steps + rule.effects) if not rule.answers else ():
        first = slot
        if isinstance(slot, Local):
            if slot.name not in scope.locals and scope.peek(slot.name):
                continue
            known = scope.locals.setdefault(slot.name, variable(slot, type, spaced(slot.name)))
            if known.type != type:
                continue
            first = known.slot
            alike.setdefault(first, []).append(slot)
        for name, (part, of_part) in parts.items():
            member = scope.members.setdefault(first, {}).setdefault(name, variable(Part(slot, part), of_part, name))
            if member.type == of_part:
                alike.setdefault(member.slot, []).append(Part(slot, part))
    report = Report()
    checker = Checker(game, report, set())
    found = [checker.formula(text, scope, None, no_dice=_NO_DICE) for text in given]
    report.raise_errors()
    return [each._replace(term=each.term.replace(lambda part: _whichever_was_set(part, alike))) for each in found]


def _named_by(game: Game, given: steps.Steps) -> Iterator[tuple[Slot, Type, dict[str, tuple[str, Type]]]]:
    """Each slot that the steps set, with its type, and the slot and type of each name that can follow it."""
    for step in game.steps_within(given):
        match step.action:
            case steps.Let(values):
                yield from ((slot, formula.term.type, {}) for slot, formula in values)
            case steps.Roll(roll=roll, slot=slot):
                yield slot, WHOLE, {name: (name, formula.term.type) for name, formula in game.rolls[roll].also}
            case steps.Deal(slot=named) if named:
                yield named, WHOLE, {}
            case steps.Perform(slot=named) if named:
                yield (
                    named,
                    types.group("play"),
                    {name: (each.slot, each.type) for name, each in game.results.by_name.items()},
                )


def _whichever_was_set(part: Term, alike: dict[Slot, list[Slot]]) -> Term | None:
    if not isinstance(part, Variable) or part.slot not in alike:
        return None
    found: Term = part
    for slot in list(dict.fromkeys(alike[part.slot]))[1:40]:
        other = variable(slot, part.type, part.label)
        found = terms.If(terms.Has(other), other, found, type=part.type)
    return found
