"""Tells whether a test on a play's results can be true of a hit, and whether of a miss."""

from maneuvers.analysis.lint.ranges import OPEN, Range, range_of
from maneuvers.formulas import terms
from maneuvers.formulas.compiler import COMPARISONS
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.syntax import Comparison
from maneuvers.formulas.terms import MIRROR, OPPOSITE, Term, is_number
from maneuvers.formulas.types import TRUTH
from maneuvers.rules.model.declarations import MARGIN, SUCCESS
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.model.steps import Let


def success_tests(game: Game, rule: Rule) -> list[Term]:
    """Each formula that its steps set `success` to."""
    lets = (step.action for step in game.steps_within(rule.steps) if isinstance(step.action, Let))
    return [formula.term for let in lets for slot, formula in let.values if slot == SUCCESS]


def lowest_hit(rule: Rule, tests: list[Term]) -> int:
    """The least margin that succeeds. It is 0 unless one of its `success_tests` plainly says otherwise."""
    for test in reversed(tests):
        if isinstance(test, terms.Compare) and _is_margin(test.left) and test.sign in (">", ">="):
            bound = test.right
            if isinstance(bound, terms.Key) and bound.slot in rule.keys:
                bound = rule.keys[bound.slot].term
            if is_number(bound):
                return int(bound.value) + (test.sign == ">")
    return 0


class Margins:
    def __init__(self, lowest_hit: int) -> None:
        self.lowest_hit = lowest_hit

    def can_hold(self, test: Term, *, hit: bool, holds: bool = True) -> bool:
        """Whether it can be true, or with `holds` off whether it can be false."""
        match test:
            case terms.Not(inner):
                return self.can_hold(inner, hit=hit, holds=not holds)
            case terms.And(tests) | terms.Or(tests):
                each = (self.can_hold(one, hit=hit, holds=holds) for one in tests)
                return all(each) if isinstance(test, terms.And) == holds else any(each)
            case terms.Result(slot) if slot == SUCCESS:
                return hit == holds
            case terms.Result() | terms.SideResult() if test.type == TRUTH and holds:
                return not hit  # Whoever asks for a botch or a good defense has a miss in mind.
            case terms.Compare(left, sign, right) if any(map(_is_margin, test.walk())):
                return self._compares(left, sign if holds else OPPOSITE[sign], right, hit=hit)
        return True

    def _compares(self, left: Term, sign: Comparison, right: Term, *, hit: bool) -> bool:
        if not any(map(_is_margin, left.walk())):
            left, sign, right = right, MIRROR[sign], left
        margins: dict[Slot, Range] = {
            MARGIN: Range(self.lowest_hit, OPEN) if hit else Range(-OPEN, self.lowest_hit - 1)
        }
        ours, bound = range_of(left, margins), range_of(right, margins)
        if not (ours.is_known and bound.is_known):
            # A margin that must reach a trait or a key is meant for a hit.
            return hit or sign in ("<", "<=", "!=")
        match sign:
            case "<" | "<=":
                return bool(COMPARISONS[sign](ours.low, bound.high))
            case ">" | ">=":
                return bool(COMPARISONS[sign](ours.high, bound.low))
        return sign == "!=" or (ours.low <= bound.high and bound.low <= ours.high)


def _is_margin(term: Term) -> bool:
    return isinstance(term, terms.Result) and term.slot == MARGIN
