"""Tells when tests can never all be true, and whether a test on the results can be true of a hit or of a miss."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import NamedTuple

from maneuvers.engine.compiler.ranges import OPEN, Range, range_of
from maneuvers.engine.compiler.reachable import WithAnySettings
from maneuvers.formulas import terms
from maneuvers.formulas.formula_writer import COMPARISONS
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.syntax import Comparison
from maneuvers.formulas.terms import MIRROR, OPPOSITE, Constant, Term, is_number
from maneuvers.formulas.types import MANEUVER, TRUTH
from maneuvers.rules.model.declarations import MARGIN, SUCCESS
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.model.steps import Let, Steps


class _Claim(NamedTuple):
    """That one thing compares in some way with a fixed value."""

    subject: Term
    sign: Comparison
    value: object


class Contradictions:
    def __init__(self, game: Game) -> None:
        self.game = game
        formulas = WithAnySettings(game, None)
        # Many records have the same requirement, which is simplified once.
        self._claims_of = lru_cache(1024)(lambda test: list(_claims(formulas.simple(test), True)))

    def impossible(self, tests: list[Term]) -> bool:
        """Whether the tests plainly contradict each other. It may miss a contradiction, but invents none."""
        about: dict[Hashable, list[_Claim]] = {}
        for test in tests:
            if test.uses(terms.Dice, terms.Broken):
                continue
            for claim in self._claims_of(test):
                if isinstance(claim.subject, Constant):
                    if not COMPARISONS[claim.sign](claim.subject.value, claim.value):
                        return True
                elif claim.subject.type != MANEUVER:
                    about.setdefault(claim.subject.shape(), []).append(claim)
        return any(map(self._contradict, about.values()))

    def first_impossible(self, tests: list[Term]) -> int:
        """The position of the first test that cannot hold along with those before it."""
        return bisect_left(range(len(tests)), True, key=lambda last: self.impossible(tests[: last + 1]))

    def _contradict(self, claims: list[_Claim]) -> bool:
        """Whether these claims about one thing leave it no value."""
        if equal := [claim.value for claim in claims if claim.sign == "=="]:
            return not all(COMPARISONS[claim.sign](equal[0], claim.value) for claim in claims)
        subject = claims[0].subject
        field = self.game.traits.by_slot.get(subject.slot) if isinstance(subject, terms.Trait) else None
        low = -inf if field is None or field.min is None else field.min
        high = inf if field is None or field.max is None else field.max
        for _, sign, value in claims:
            if not isinstance(value, int | Fraction):
                continue
            # Among whole numbers, over 3 is at least 4.
            step = int(sign in ("<", ">") and subject.type.kind == "number" and value.denominator == 1)
            if sign in (">", ">="):
                low = max(low, float(value + step))
            elif sign in ("<", "<="):
                high = min(high, float(value - step))
        return low > high


def _claims(test: Term, holds: bool) -> Iterator[_Claim]:
    """What a test says about single things, if it `holds` or if it does not."""
    match test:
        case terms.Not(inner):
            yield from _claims(inner, not holds)
        case terms.And(tests) | terms.Or(tests) if isinstance(test, terms.And) == holds:
            for each in tests:
                yield from _claims(each, holds)
        case terms.Compare(left, sign, right):
            if left.type != MANEUVER:
                yield from _compared(left, sign if holds else OPPOSITE[sign], right)
        case _:
            yield _Claim(test, "==", holds)


def _compared(left: Term, sign: Comparison, right: Term) -> Iterator[_Claim]:
    if left.same_as(right):
        yield _Claim(terms.number(0), sign, 0)
    elif isinstance(right, Constant):
        yield _Claim(left, sign, right.value)
    elif isinstance(left, Constant):
        yield _Claim(right, MIRROR[sign], left.value)


def success_tests(game: Game, own: Steps) -> list[Term]:
    """Each formula that these steps set `success` to."""
    lets = (step.action for step in game.steps_within(own) if isinstance(step.action, Let))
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
