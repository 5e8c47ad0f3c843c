"""Compiles a checked formula to a closure. Names are read by a subclass, which knows the rules."""

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, assert_never

from maneuvers.common import limits
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.formulas import terms
from maneuvers.formulas.functions import FUNCTIONS
from maneuvers.formulas.syntax import Comparison
from maneuvers.formulas.terms import Constant, Name, Term
from maneuvers.formulas.types import MANEUVER, NUMBERS, Type

# The argument is whatever the subclass reads names from. `for` keeps its items in its `bound` mapping.
Code = Callable[[Any], Any]

COMPARISONS: dict[Comparison, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MOST = limits.NUMBER.most


def sized(value: Any) -> Any:
    """The number, unless it has grown past the limit."""
    if -_MOST <= value <= _MOST and value.denominator <= _MOST:
        return value
    raise TooComplex(limits.NUMBER.passed())


def shifted(order: Sequence[str], word: str, steps: int) -> str:
    """The word so many steps along, stopping at either end."""
    return order[min(max(order.index(word) + steps, 0), len(order) - 1)]


class Compiler:
    def read(self, name: Name, soft: bool) -> Code:
        """Compile a name. A `soft` read gives None for what is not there, where a hard one raises."""
        raise NotImplementedError(name)

    def order(self, type: Type) -> Sequence[str]:
        raise NotImplementedError(type)

    def counts_as(self, maneuver: str | None, other: str) -> bool:
        return maneuver == other

    def spend(self, frame: Any, steps: int) -> None:
        """Count work that the size of the formula does not bound."""

    def compile(self, term: Term, soft: bool = False) -> Code:
        if isinstance(term, Name):
            return self.read(term, soft)
        match term:
            case Constant(value):
                return lambda frame: value
            case terms.Sum():
                return self._sum(term)
            case terms.Compare():
                return self._compare(term)
            case terms.If():
                return self._if(term, soft)
            case terms.And(tests):
                return self._logic(tests, stops_at=False)
            case terms.Or(tests):
                return self._logic(tests, stops_at=True)
            case terms.Not(test):
                holds = self.compile(test)
                return lambda frame: not holds(frame)
            case terms.Has(thing) if thing.type.kind != "condition":
                find = self.compile(thing, soft=True)
                return lambda frame: find(frame) is not None
            case terms.Has(thing) | terms.Present(thing):
                find = self.compile(thing, soft=True)
                return lambda frame: bool(find(frame))
            case terms.Call():
                return self._call(term)
            case terms.Product():
                return self._product(term)
            case terms.Negate(inner):
                read = self.compile(inner)
                return lambda frame: -read(frame)
            case terms.Among():
                return self._among(term)
            case terms.ListOf(items):
                reads = self._all(items)
                return lambda frame: tuple([read(frame) for read in reads])
            case terms.Each():
                return self._each(term)
            case terms.Bound(name):
                return lambda frame: frame.bound[name]
            case terms.Rank(word):
                read = self.compile(word)
                ranks = {each: rank for rank, each in enumerate(self.order(word.type))}
                return lambda frame: ranks[read(frame)]
            case terms.Shift():
                return self._shift(term)
            case terms.Words(pieces):
                # Only the blanks are worked out, so that a mistake in one shows in the play and not when it is told.
                blanks = [self.compile(piece, soft=True) for piece in pieces if not isinstance(piece, Constant)]
                return lambda frame: [blank(frame) for blank in blanks]
            case terms.Worked(inner):
                return self.compile(inner, soft)
            case _:
                assert_never(term)

    def _all(self, given: Iterable[Term]) -> list[Code]:
        return [self.compile(term) for term in given]

    def _if(self, term: terms.If, soft: bool) -> Code:
        test = self.compile(term.test)
        then = self.compile(term.then, soft)
        otherwise = self.compile(term.otherwise, soft)
        return lambda frame: then(frame) if test(frame) else otherwise(frame)

    def _each(self, term: terms.Each) -> Code:
        result, source = self.compile(term.result), self.compile(term.source)
        where = self.compile(term.where) if term.where else None
        name = term.name
        size = term.size
        spend = self.spend

        def each(frame: Any) -> tuple[Any, ...]:
            items = source(frame)
            if not items:
                return ()
            spend(frame, size * len(items))
            outer = frame.bound
            frame.bound = inner = dict(outer)
            found = []
            try:
                for item in items:
                    inner[name] = item
                    if where is None or where(frame):
                        found.append(result(frame))
            finally:
                frame.bound = outer
            return tuple(found)

        return each

    def _logic(self, tests: tuple[Term, ...], stops_at: bool) -> Code:
        compiled = self._all(tests)
        if len(compiled) == 2:
            one, other = compiled
            if stops_at:
                return lambda frame: one(frame) or other(frame)
            return lambda frame: one(frame) and other(frame)

        def chain(frame: Any) -> bool:
            for test in compiled:
                if test(frame) == stops_at:
                    return stops_at
            return not stops_at

        return chain

    def _sum(self, term: terms.Sum) -> Code:
        first, *rest = self._all(term.parts)
        if len(rest) == 1:
            other = rest[0]
            last = term.parts[1]
            adds = term.signs[0] == "+"
            if isinstance(last, Constant):
                amount = last.value if adds else -last.value
                return lambda frame: first(frame) + amount
            if adds:
                return lambda frame: first(frame) + other(frame)
            return lambda frame: first(frame) - other(frame)
        signed = [(sign == "+", part) for sign, part in zip(term.signs, rest, strict=True)]

        def total(frame: Any) -> Any:
            value = first(frame)
            for adds, part in signed:
                value = value + part(frame) if adds else value - part(frame)
            return value

        return total

    def _product(self, term: terms.Product) -> Code:
        first, *rest = self._all(term.parts)
        signed = list(zip(term.signs, rest, strict=True))

        def product(frame: Any) -> Any:
            value = first(frame)
            for sign, part in signed:
                other = part(frame)
                if sign == "/" and not other:
                    raise NoValue("this divides by zero")
                value = sized(value * other if sign == "*" else Fraction(value, other))
            return value

        return product

    def _quotient(self, term: terms.Product) -> Code:
        """Rules mostly divide only to round down, which needs no fraction."""
        top, bottom = self._all(term.parts)

        def quotient(frame: Any) -> Any:
            dividend, divisor = top(frame), bottom(frame)
            if not divisor:
                raise NoValue("this divides by zero")
            return dividend // divisor

        return quotient

    def _shift(self, term: terms.Shift) -> Code:
        word, steps = self.compile(term.word), self.compile(term.steps)
        order = self.order(term.type)
        direction = 1 if term.sign == "+" else -1
        return lambda frame: shifted(order, word(frame), direction * steps(frame))

    def _compare(self, term: terms.Compare) -> Code:
        # A word that is not there, such as the kind of a missing weapon, equals nothing.
        soft = term.left.type.kind in ("word", "maneuver", "combatant")
        left = self.compile(term.left, soft)
        right = self.compile(term.right, soft)
        if term.left.type == MANEUVER:
            counts_as, wanted = self.counts_as, term.sign == "=="
            return lambda frame: counts_as(left(frame), right(frame)) is wanted
        test = COMPARISONS[term.sign]
        if isinstance(term.right, Constant):
            value = term.right.value
            return lambda frame: test(left(frame), value)
        return lambda frame: test(left(frame), right(frame))

    def _among(self, term: terms.Among) -> Code:
        item = self.compile(term.item, soft=term.item.type not in NUMBERS)
        items = self.compile(term.items)
        counts_as, wanted = self.counts_as, not term.negated
        if term.item.type == MANEUVER:
            return lambda frame: any(counts_as(item(frame), other) for other in items(frame)) is wanted
        return lambda frame: (item(frame) in items(frame)) is wanted

    def _call(self, term: terms.Call) -> Code:
        match term:
            case terms.Call("max", [terms.ListOf([Constant(least), inner])]):
                read = self.compile(inner)
                return lambda frame: value if (value := read(frame)) > least else least
            case terms.Call("min" | "max", [terms.ListOf([_, _] as both)]):
                one, other = self._all(both)
                if term.function == "min":
                    return lambda frame: a if (a := one(frame)) <= (b := other(frame)) else b
                return lambda frame: a if (a := one(frame)) >= (b := other(frame)) else b
            case terms.Call("floor", [terms.Product(signs=["/"]) as division]):
                return self._quotient(division)
        run, given = FUNCTIONS[term.function].run, self._all(term.given)
        if len(given) == 1:
            (only,) = given
            return lambda frame: run(only(frame))
        return lambda frame: run(*[each(frame) for each in given])
