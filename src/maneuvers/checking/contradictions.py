"""Tells when tests can never all be true."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from math import inf

from maneuvers.formulas.compiler import COMPARISONS, Compiler
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import MANEUVER, Type
from maneuvers.formulas.wording import OPPOSITE
from maneuvers.model.game import Game

_MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Contradictions(Compiler):
    def __init__(self, game: Game) -> None:
        self.game = game

    def order(self, type: Type) -> list[str]:
        return list(self.game.words[type.name])

    def impossible(self, tests: list[Term]) -> bool:
        """Whether the tests plainly contradict each other. It may miss a contradiction, but invents none."""
        about: dict[object, list[tuple[str, object]]] = {}
        subjects: dict[object, Term] = {}
        for test in tests:
            if test.uses("dice") or test.uses("broken"):
                continue
            for subject, sign, value in _claims(simplify(test, self), True):
                if subject.op == "constant":
                    if not COMPARISONS[sign](subject.value, value):
                        return True
                elif subject.type != MANEUVER:
                    key = tuple((term.op, term.value) for term in subject.walk())
                    about.setdefault(key, []).append((sign, value))
                    subjects[key] = subject
        return any(self._contradict(subjects[key], claims) for key, claims in about.items())

    def first_impossible(self, tests: list[Term]) -> int:
        """The position of the first test that cannot hold along with those before it."""
        return bisect_left(range(len(tests)), True, key=lambda last: self.impossible(tests[: last + 1]))

    def _contradict(self, subject: Term, claims: list[tuple[str, object]]) -> bool:
        equal = {value for sign, value in claims if sign == "=="}
        if equal:
            return len(equal) > 1 or not all(COMPARISONS[sign](next(iter(equal)), value) for sign, value in claims)
        field = self.game.traits.by_slot.get(subject.value) if subject.op == "trait" else None
        low = -inf if field is None or field.min is None else field.min
        high = inf if field is None or field.max is None else field.max
        gap = 1 if subject.type.kind == "number" else 0
        for sign, value in claims:
            if isinstance(value, int | Fraction) and sign in _MIRROR:
                step = gap * (len(sign) == 1 and value.denominator == 1)
                low, high = (
                    (max(low, float(value + step)), high) if sign[0] == ">" else (low, min(high, float(value - step)))
                )
        return low > high


def _claims(term: Term, holds: bool) -> Iterator[tuple[Term, str, object]]:
    """What a test says about single things, if it `holds` or if it does not."""
    if term.op == "not":
        yield from _claims(term.args[0], not holds)
    elif term.op == ("and" if holds else "or"):
        for arg in term.args:
            yield from _claims(arg, holds)
    elif term.op == "compare" and term.args[0].type != MANEUVER:
        (left, right), sign = term.args, term.value if holds else OPPOSITE[term.value]
        if left.same_as(right):
            yield Term("constant", left.type, 0), sign, 0
        elif right.op == "constant":
            yield left, sign, right.value
        elif left.op == "constant":
            yield right, _MIRROR.get(sign, sign), left.value
    elif term.op != "compare":
        yield term, "==", holds
