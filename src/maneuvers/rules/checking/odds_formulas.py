"""Checks the formulas that an odds question asks about. They can read all that a maneuver's last step could."""

from collections.abc import Iterable, Iterator, Sequence

from maneuvers.common.errors import Report
from maneuvers.common.spelling import fold, spaced
from maneuvers.formulas import terms, types
from maneuvers.formulas.slots import Local, Part, Slot, name_of
from maneuvers.formulas.terms import Term, Variable
from maneuvers.formulas.types import COMBATANT, WHOLE, Type
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.scopes import RESULTS, RuleScope, variable
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule, rulebook_of
from maneuvers.rules.reading.nodes import Text

_NO_DICE = "this is read when the play is over, so it cannot have dice; roll them in a step, and ask for its `as` name"


def check_asked(game: Game, rule: Rule, given: Sequence[Text], combatants: Iterable[str]) -> list[Formula]:
    """The names that its steps give count too. So do those in its procedures, and the combatants', if they are free."""
    scope = RuleScope(game, rulebook_of(rule.id), RESULTS).of_maneuver(rule.choices, has_attack=bool(rule.answers))
    # Steps in different branches may give one name, each with a slot of its own.
    alike: dict[Slot, list[Slot]] = {}
    # A defense hands back only its results.
    own = rule.steps + rule.effects if not rule.answers else ()
    in_own_steps = {slot for slot, _, _ in _named_by(game, steps.nested(own))}
    own_names = {name_of(slot) for slot in in_own_steps}
    for slot, type, parts in _named_by(game, game.steps_within(own)):
        first = slot
        if isinstance(slot, Local):
            if slot not in in_own_steps and (
                slot.name in own_names or (slot.name not in scope.locals and scope.peek(slot.name))
            ):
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
    people: dict[Slot, Term] = {}
    for name in (name for name in combatants if not scope.peek(fold(name))):
        scope.locals[fold(name)] = who = variable(Local(name), COMBATANT, name)
        people[who.slot] = terms.Constant(name, type=COMBATANT, label=name)

    def meant(part: Term) -> Term | None:
        return people.get(part.slot) or _whichever_was_set(part, alike) if isinstance(part, Variable) else None

    report = Report()
    checker = Checker(game, report)
    checker.aside = f" (asked of {rule.id})"
    found = [checker.formula(text, scope, None, no_dice=_NO_DICE) for text in given]
    report.raise_errors()
    return [each._replace(term=each.term.replace(meant)) for each in found]


def _named_by(game: Game, given: Iterable[steps.Step]) -> Iterator[tuple[Slot, Type, dict[str, tuple[str, Type]]]]:
    """Each slot that the steps set, with its type, and the slot and type of each name that can follow it."""
    for step in given:
        match step.action:
            case steps.Let(values):
                yield from ((slot, formula.term.type, {}) for slot, formula in values)
            case steps.Roll(roll=roll, slot=slot):
                yield slot, WHOLE, {name: (name, formula.term.type) for name, formula in game.rolls[roll].also}
            case steps.Deal(slot=named) if named:
                yield named, WHOLE, {}
            case steps.Perform(slot=named) if named:
                results = {name: (each.slot, each.type) for name, each in game.results.by_name.items()}
                yield named, types.group("play"), results


def _whichever_was_set(part: Variable, alike: dict[Slot, list[Slot]]) -> Term | None:
    if part.slot not in alike:
        return None
    found: Term = part
    for slot in list(dict.fromkeys(alike[part.slot]))[1:40]:
        other = variable(slot, part.type, part.label)
        found = terms.If(terms.Has(other), other, found, type=part.type)
    return found
