"""Checks what a fighter is told to try in a simulated fight."""

from maneuvers.common.spelling import fold, hint, quoted
from maneuvers.formulas.types import TRUTH
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.scopes import MANEUVER_KEYS, RuleScope
from maneuvers.rules.model import ids
from maneuvers.rules.model.clauses import Formula, Inputs
from maneuvers.rules.model.fight import Tactic
from maneuvers.rules.model.hands import is_hand
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.reading.nodes import is_none
from maneuvers.rules.records.fights import TacticRecord

_NO_DICE = "a tactic is settled before any die is rolled, so it cannot have dice"


def check_tactic(checker: Checker, record: TacticRecord, rulebook: str) -> Tactic | None:
    """Without its target, which only a scene can tell. Its formulas read what the maneuver's requirements could."""
    game = checker.game
    if record.broken:
        return None
    scope = RuleScope(game, rulebook, MANEUVER_KEYS)
    if record.maneuver is None or is_none(record.maneuver):
        when = checker.maybe(record.when, scope, TRUTH, _NO_DICE)
        return Tactic(None, when, choose=checker.choices(record.choose, scope, _NO_DICE))
    id = ids.at_the_table(game, record.maneuver) or checker.maneuver(record.maneuver, rulebook)
    if id not in game.rules:
        return None
    rule = game.rules[id]
    own = {choice.name: choice for choice in rule.choices if not is_hand(choice)}
    scope = scope.but(choices=own, has_attack=bool(rule.answers))
    return Tactic(id, checker.maybe(record.when, scope, TRUTH, _NO_DICE), choose=_chosen(checker, record, rule, scope))


def _chosen(checker: Checker, record: TacticRecord, rule: Rule, scope: RuleScope) -> Inputs:
    choices = checker.game.hands | checker.game.choices.by_name | dict(scope.choices)
    found: list[tuple[str, Formula]] = []
    for name, text in record.choose.items():
        if choice := choices.get(fold(name)):
            found.append((fold(name), checker.formula(text, scope, choice.type, optional=True, no_dice=_NO_DICE)))
        else:
            message = f"{quoted(name)} is not a choice of {rule.id}{hint(name, choices)}"
            checker.report.error(name.at, "unknown-name", message)
    return tuple(found)
