"""Tells when tests can never all be true."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from fractions import Fraction
from math import inf
from typing import NamedTuple

from maneuvers.formulas import terms
from maneuvers.formulas.compiler import COMPARISONS, Compiler
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.syntax import Comparison
from maneuvers.formulas.terms import MIRROR, OPPOSITE, Constant, Term
from maneuvers.formulas.types import MANEUVER, Type
from maneuvers.rules.model.game import Game


class _Claim(NamedTuple):
    """That one thing compares in some way with a fixed value."""

    subject: Term
    sign: Comparison
    value: object


class Contradictions(Compiler):
    def __init__(self, game: Game) -> None:
        self.game = game

    def order(self, type: Type) -> list[str]:
        return list(self.game.words[type.name])

    def impossible(self, tests: list[Term]) -> bool:
        """Whether the tests plainly contradict each other. It may miss a contradiction, but invents none."""
        about: dict[Hashable, list[_Claim]] = {}
        for test in tests:
            if test.uses(terms.Dice, terms.Broken):
                continue
            for claim in _claims(simplify(test, self), True):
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
