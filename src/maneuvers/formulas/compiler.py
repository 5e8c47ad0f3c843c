"""Compiles a checked formula to a closure. Names are read by a subclass, which knows the rules."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from maneuvers.formulas.functions import FUNCTIONS
from maneuvers.formulas.terms import NoValue, Term
from maneuvers.formulas.types import MANEUVER, NUMBERS, Type
from maneuvers.ground import limits
from maneuvers.ground.errors import TooComplex

# The argument is whatever the subclass reads names from. `for` keeps its items in its `bound` mapping.
Code = Callable[[Any], Any]

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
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


class Compiler:
    def read(self, term: Term, soft: bool) -> Code:
        """Compile a name. A `soft` read gives None for what is not there, where a hard one raises."""
        raise NotImplementedError(term.op)

    def order(self, type: Type) -> Sequence[str]:
        raise NotImplementedError(type)

    def counts_as(self, maneuver: str | None, other: str) -> bool:
        return maneuver == other

    def spend(self, frame: Any, steps: int) -> None:
        """Count work that the size of the formula does not bound."""

    def compile(self, term: Term, soft: bool = False) -> Code:
        if term.op == "if":
            test = self.compile(term.args[0])
            chosen, otherwise = (self.compile(arg, soft) for arg in term.args[1:])
            return lambda frame: chosen(frame) if test(frame) else otherwise(frame)
        build = _BUILDERS.get(term.op)
        return build(self, term) if build else self.read(term, soft)

    def _all(self, term: Term) -> list[Code]:
        return [self.compile(arg) for arg in term.args]

    def _constant(self, term: Term) -> Code:
        value = term.value
        return lambda frame: value

    def _list(self, term: Term) -> Code:
        items = self._all(term)
        return lambda frame: tuple([item(frame) for item in items])

    def _bound(self, term: Term) -> Code:
        name = term.value
        return lambda frame: frame.bound[name]

    def _each(self, term: Term) -> Code:
        result, source, *tests = self._all(term)
        name, size, spend = term.value, term.size, self.spend

        def each(frame: Any) -> tuple[Any, ...]:
            items, outer, found = source(frame), frame.bound, []
            if not items:
                return ()
            spend(frame, size * len(items))
            frame.bound = inner = dict(outer)
            try:
                for inner[name] in items:
                    if not tests or tests[0](frame):
                        found.append(result(frame))
            finally:
                frame.bound = outer
            return tuple(found)

        return each

    def _negate(self, term: Term) -> Code:
        (inner,) = self._all(term)
        return lambda frame: -inner(frame)

    def _not(self, term: Term) -> Code:
        (inner,) = self._all(term)
        return lambda frame: not inner(frame)

    def _present(self, term: Term) -> Code:
        inner = self.compile(term.args[0], soft=True)
        return lambda frame: bool(inner(frame))

    def _has(self, term: Term) -> Code:
        if term.args[0].type.kind == "condition":
            return self._present(term)
        inner = self.compile(term.args[0], soft=True)
        return lambda frame: inner(frame) is not None

    def _logic(self, term: Term) -> Code:
        args, decisive = self._all(term), term.op == "or"
        if len(args) == 2:
            one, other = args
            return (lambda frame: one(frame) or other(frame)) if decisive else lambda frame: one(frame) and other(frame)

        def chain(frame: Any) -> bool:
            for arg in args:
                if arg(frame) == decisive:
                    return decisive
            return not decisive

        return chain

    def _sum(self, term: Term) -> Code:
        first, *rest = self._all(term)
        if len(rest) == 1:
            other, last = rest[0], term.args[1]
            if last.op == "constant":
                amount = last.value if term.value[0] == "+" else -last.value
                return lambda frame: first(frame) + amount
            if term.value[0] == "+":
                return lambda frame: first(frame) + other(frame)
            return lambda frame: first(frame) - other(frame)
        signed = [(sign == "+", arg) for sign, arg in zip(term.value, rest, strict=True)]

        def total(frame: Any) -> Any:
            value = first(frame)
            for adds, arg in signed:
                value = value + arg(frame) if adds else value - arg(frame)
            return value

        return total

    def _product(self, term: Term) -> Code:
        first, *rest = self._all(term)
        signed = list(zip(term.value, rest, strict=True))

        def product(frame: Any) -> Any:
            value = first(frame)
            for sign, arg in signed:
                other = arg(frame)
                if sign == "/" and not other:
                    raise NoValue("this divides by zero")
                value = sized(value * other if sign == "*" else Fraction(value, other))
            return value

        return product

    def _quotient(self, term: Term) -> Code:
        """Rules mostly divide only to round down, which needs no fraction."""
        top, bottom = self._all(term)

        def quotient(frame: Any) -> Any:
            dividend, divisor = top(frame), bottom(frame)
            if not divisor:
                raise NoValue("this divides by zero")
            return dividend // divisor

        return quotient

    def _rank(self, term: Term) -> Code:
        (inner,) = self._all(term)
        ranks = {word: rank for rank, word in enumerate(self.order(term.args[0].type))}
        return lambda frame: ranks[inner(frame)]

    def _shift(self, term: Term) -> Code:
        word, steps = self._all(term)
        order, sign = self.order(term.type), 1 if term.value[0] == "+" else -1
        return lambda frame: shifted(order, word(frame), sign * steps(frame))

    def _compare(self, term: Term) -> Code:
        left, right = term.args
        # A word that is not there, such as the kind of a missing weapon, equals nothing.
        soft = left.type.kind in ("word", "maneuver", "combatant")
        one, other = self.compile(left, soft), self.compile(right, soft)
        if left.type == MANEUVER:
            counts_as, wanted = self.counts_as, term.value == "=="
            return lambda frame: counts_as(one(frame), other(frame)) is wanted
        test = COMPARISONS[term.value]
        if right.op == "constant":
            value = right.value
            return lambda frame: test(one(frame), value)
        return lambda frame: test(one(frame), other(frame))

    def _in(self, term: Term) -> Code:
        left, right = term.args
        one, many = self.compile(left, left.type not in NUMBERS), self.compile(right)
        counts_as, wanted = self.counts_as, term.value == "in"
        if left.type == MANEUVER:
            return lambda frame: any(counts_as(one(frame), other) for other in many(frame)) is wanted
        return lambda frame: (one(frame) in many(frame)) is wanted

    def _call(self, term: Term) -> Code:
        run, first = FUNCTIONS[term.value].run, term.args[0]
        if term.value in ("min", "max") and first.op == "list" and len(first.args) == 2:
            one, other = self._all(first)
            if term.value == "min":
                return lambda frame: a if (a := one(frame)) <= (b := other(frame)) else b
            return lambda frame: a if (a := one(frame)) >= (b := other(frame)) else b
        if term.value == "floor" and first.op == "product" and first.value == ("/",):
            return self._quotient(first)
        args = self._all(term)
        if len(args) == 1:
            (only,) = args
            return lambda frame: run(only(frame))
        return lambda frame: run(*[arg(frame) for arg in args])


def shifted(order: Sequence[str], word: str, steps: int) -> str:
    """The word so many steps along, stopping at either end."""
    return order[min(max(order.index(word) + steps, 0), len(order) - 1)]


_BUILDERS: dict[str, Callable[[Compiler, Term], Code]] = {
    "constant": Compiler._constant,
    "list": Compiler._list,
    "bound": Compiler._bound,
    "each": Compiler._each,
    "negate": Compiler._negate,
    "not": Compiler._not,
    "present": Compiler._present,
    "has": Compiler._has,
    "and": Compiler._logic,
    "or": Compiler._logic,
    "sum": Compiler._sum,
    "product": Compiler._product,
    "rank": Compiler._rank,
    "shift": Compiler._shift,
    "compare": Compiler._compare,
    "in": Compiler._in,
    "call": Compiler._call,
}
