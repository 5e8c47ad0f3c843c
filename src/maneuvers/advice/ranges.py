"""The lowest and the highest that a formula can come to, as far as is plain before any play."""

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Term, is_number
from maneuvers.model.declarations import RollKind


class Range(NamedTuple):
    low: float
    high: float

    @property
    def is_known(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    def negated(self) -> "Range":
        return Range(-self.high, -self.low)


ANYTHING = Range(-math.inf, math.inf)
# A trait can be less than 0, but no rule should count on that to keep a roll within bounds.
_A_TRAIT = Range(0, math.inf)
# Stands for the end of a range that is known to have none, as a margin's or an exploding die's.
OPEN = 10**6
# A test may keep these within narrower bounds than their own.
_NAMED = (terms.Variable, terms.Result)


def range_of(term: Term, named: Mapping[Slot, Range]) -> Range:
    """`named` has the ranges of the values that steps have named."""
    if is_number(term):
        return Range(term.value, term.value)
    match term:
        case terms.Dice(count, sides):
            return Range(count, count * sides)
        case terms.Variable(slot) | terms.Result(slot):
            return named.get(slot, ANYTHING)
        case terms.Trait() | terms.Derived() | terms.GearField():
            return _A_TRAIT
        case terms.If(_, then, otherwise) if not (then.uses(*_NAMED) or otherwise.uses(*_NAMED)):
            one, other = range_of(then, named), range_of(otherwise, named)
            return Range(min(one.low, other.low), max(one.high, other.high))
        case terms.Negate(inner):
            return range_of(inner, named).negated()
        case terms.Sum(parts, signs):
            first, *rest = (range_of(part, named) for part in parts)
            signed = [first, *(each if sign == "+" else each.negated() for sign, each in zip(signs, rest, strict=True))]
            return Range(sum(each.low for each in signed), sum(each.high for each in signed))
        case terms.Product():
            return _of_product(term, named)
        case terms.Call("max" | "min", [terms.ListOf(items)]) if items:
            pick, ranges = max if term.function == "max" else min, [range_of(item, named) for item in items]
            return Range(pick(each.low for each in ranges), pick(each.high for each in ranges))
        case terms.Call("floor" | "ceil", [inner]) if (found := range_of(inner, named)).is_known:
            return Range(*(math.floor(end) if term.function == "floor" else math.ceil(end) for end in found))
    return ANYTHING


def _of_product(term: terms.Product, named: Mapping[Slot, Range]) -> Range:
    so_far, *rest = (range_of(part, named) for part in term.parts)
    for sign, other in zip(term.signs, rest, strict=True):
        if not (so_far.is_known and other.is_known) or (sign == "/" and other.low <= 0 <= other.high):
            return ANYTHING
        ends = [float(a) * b if sign == "*" else a / b for a, b in product(so_far, other)]
        so_far = Range(min(ends), max(ends))
    return so_far if so_far.is_known else ANYTHING


def range_of_roll(kind: RollKind, dice: Range) -> Range:
    sides = range_of(kind.sides.term, {})
    if not dice.is_known or not sides.is_known or (kind.again and len(kind.tallies) > 1):
        return ANYTHING
    count = Range(max(dice.low, 0), max(dice.high, 0))
    totals: dict[Slot, Range] = {"dice": count}
    for name, tally in kind.tallies:
        one = range_of(tally.term, {"face": Range(1, sides.high)})
        ends = [score * number for score, number in product(one, count)] if one.is_known else ANYTHING
        totals[name] = Range(min(ends), OPEN if kind.again and one.is_known else max(ends))
    return range_of(kind.result.term, totals)
