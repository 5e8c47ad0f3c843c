"""Writes a checked formula as a Python expression. Names are left to a subclass, which knows the rules."""

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import wraps
from keyword import iskeyword
from types import BuiltinFunctionType
from typing import Any, NoReturn, assert_never

from maneuvers.common import limits
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.common.places import Place
from maneuvers.formulas import terms
from maneuvers.formulas.functions import FUNCTIONS
from maneuvers.formulas.source import Code, FunctionSource
from maneuvers.formulas.syntax import Comparison, Scaling
from maneuvers.formulas.terms import Constant, Name, Term, is_number
from maneuvers.formulas.types import MANEUVER, NUMBERS, WHOLE, Type

COMPARISONS: dict[Comparison, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# Even a sign is looked up, so that nothing that came from a file is copied into the code.
_SIGNS = {sign: sign for sign in ("+", "-", "==", "!=", "<", "<=", ">", ">=")}
_MOST = limits.NUMBER.most
# Python's parser refuses what is much deeper or longer than these.
DEEPEST, _LONGEST_SUM = 30, 20


class FormulaWriter:
    """Writes the expressions of one function. Each comes out in brackets, or needs none.

    A `soft` read gives None for what is not there, where a hard one raises.
    """

    def __init__(self) -> None:
        self.source = FunctionSource()
        self.constant = self.source.constant
        self.depth = 0
        # The place to blame if the part that is being written has no value, where that is not the caller's own.
        self.at: Place | None = None
        # The variables of the `for`s that enclose that part, by the author's names.
        self._bound: dict[str, str] = {}

    # What a subclass provides.

    def name(self, name: Name, soft: bool) -> str:
        raise NotImplementedError(name)

    def order(self, type: Type) -> Sequence[str]:
        raise NotImplementedError(type)

    def counts_as(self, maneuver: str, other: str) -> str:
        return f"({maneuver} == {other})"

    def presence(self, thing: Term) -> str:
        return f"(not not {self.write(thing, soft=True)})"

    def paid_for(self, items: str, size: int) -> str:
        """The items of a `for`, once the work of going through them is counted."""
        return items

    def first_lines(self) -> list[str]:
        """Those that set up what the expressions so far rely on."""
        return []

    def fresh(self) -> "FormulaWriter":
        """A writer for another function of the same rules."""
        return type(self)()

    # Functions and calls.

    def function(self, term: Term, soft: bool = False) -> Code:
        return self.returning(self.write(term, soft))

    def returning(self, expression: str) -> Code:
        return self.finish([*self.first_lines(), f"return {expression}"])

    def finish(self, lines: list[str]) -> Code:
        return self.source.function(lines, ("frame", *self._bound.values()))

    def call(self, function: Callable[..., Any], *arguments: str) -> str:
        if self.at and not isinstance(function, BuiltinFunctionType | type):
            return f"{self.constant(blaming(self.at, function))}({', '.join(arguments)})"
        return self.safe_call(function, *arguments)

    def safe_call(self, function: Callable[..., Any], *arguments: str) -> str:
        """For a function that never raises `NoValue`."""
        name = getattr(function, "__qualname__", "")
        is_plain = name.isidentifier() and name != "run"
        return f"{self.source.named(name, function) if is_plain else self.constant(function)}({', '.join(arguments)})"

    def temporary(self, letter: str = "x") -> str:
        """A variable that no part inside the present one uses."""
        return f"{letter}{self.depth}"

    def or_else(self, value: str, failure: str) -> str:
        name, first_read = self.read_twice(value)
        return f"({name} if {first_read} is not None else {failure})"

    def read_twice(self, value: str) -> tuple[str, str]:
        """A variable for the value, and the expression that must be read first to put it there."""
        return (value, value) if value.isidentifier() and not iskeyword(value) else ("x", f"(x := {value})")

    def within_limit(self, value: str, type: Type) -> str:
        if type != WHOLE:
            return self.safe_call(sized, value)
        return f"(x if -{_MOST} <= (x := {value}) <= {_MOST} else {self.safe_call(sized, 'x')})"

    # Expressions.

    def write(self, term: Term, soft: bool = False) -> str:
        if isinstance(term, Constant):
            return self.constant(term.value)
        if self.depth >= DEEPEST:
            inner = self.fresh()
            inner._bound = {name: f"outer{index}" for index, name in enumerate(self._bound)}
            return self.call(inner.function(term, soft), "frame", *self._bound.values())
        self.depth += 1
        written = self.name(term, soft) if isinstance(term, Name) else self._operation(term, soft)
        self.depth -= 1
        return written

    def tuple_of(self, given: Iterable[Term], soft: bool = False) -> str:
        return f"({''.join(f'{self.write(each, soft)}, ' for each in given).rstrip()})"

    def _operation(self, term: terms.Operation, soft: bool) -> str:
        write = self.write
        match term:
            case terms.Sum():
                return self._sum(term)
            case terms.Compare():
                return self._compare(term)
            case terms.If(test, then, otherwise):
                return f"({write(then, soft)} if {write(test)} else {write(otherwise, soft)})"
            case terms.And(tests):
                return f"({' and '.join(map(write, tests)) or True})"
            case terms.Or(tests):
                return f"({' or '.join(map(write, tests)) or False})"
            case terms.Not(test):
                return f"(not {write(test)})"
            case terms.Has(Constant(value)) if term.thing.type.kind != "condition":
                return self.constant(value is not None)
            case terms.Has(thing) if thing.type.kind != "condition":
                return f"({write(thing, soft=True)} is not None)"
            case terms.Has(thing) | terms.Present(thing):
                return self.presence(thing)
            case terms.Call():
                return self._call(term)
            case terms.Product(parts, signs):
                return self._product(parts, signs)
            case terms.Negate(inner):
                return f"(-{write(inner)})"
            case terms.Among():
                return self._among(term)
            case terms.ListOf(items):
                return self.tuple_of(items)
            case terms.Each():
                return self._each(term)
            case terms.Bound(name):
                return self._bound.get(name) or self.call(cannot_be_worked_out)
            case terms.Rank(word):
                ranks = {each: rank for rank, each in enumerate(self.order(word.type))}
                return f"{self.constant(ranks)}[{write(word)}]"
            case terms.Shift(word, sign, steps):
                order = self.constant(self.order(term.type))
                return self.safe_call(shifted, order, write(word), _SIGNS[sign] + write(steps))
            case terms.Words(pieces):
                # Only the blanks are worked out, so that a mistake in one shows in the play and not when it is told.
                return self.tuple_of((piece for piece in pieces if not isinstance(piece, Constant)), soft=True)
            case terms.Worked(inner):
                return write(inner, soft)
            case Constant(value):
                return self.constant(value)
            case _:
                assert_never(term)

    def _sum(self, term: terms.Sum) -> str:
        first, *rest = map(self.write, term.parts)
        signed = [f"{_SIGNS[sign]} {part}" for sign, part in zip(term.signs, rest, strict=True)]
        if len(signed) > _LONGEST_SUM:
            return self.safe_call(sum, f"({', '.join([first, *signed])})")
        return f"({' '.join([first, *signed])})"

    def _product(self, parts: Sequence[Term], signs: Sequence[Scaling]) -> str:
        if not signs:
            return self.write(parts[0])
        if tuple(signs) == ("*",):
            type = WHOLE if parts[0].type == parts[1].type == WHOLE else NUMBERS[1]
            return self.within_limit(f"{self.write(parts[0])} * {self.write(parts[1])}", type)
        return self.call(product, self.tuple_of(parts), self.constant(signs))

    def _rounded(self, function: str, division: terms.Product) -> str:
        """Rules mostly divide only to round, which needs no fraction."""
        top, divisor = self._product(division.parts[:-1], division.signs[:-1]), division.parts[-1]
        bottom = self.write(divisor)
        if not (is_number(divisor) and divisor.value):
            bottom = f"({bottom} or {self.call(divides_by_zero)})"
        if function == "round":
            return f"((2 * {top} // {bottom} + 1) // 2)"
        return f"({top} // {bottom})" if function == "floor" else f"(-(-{top} // {bottom}))"

    def _compare(self, term: terms.Compare) -> str:
        # A word that is not there, such as the kind of a missing weapon, equals nothing.
        soft = term.left.type.kind in ("word", "maneuver", "combatant")
        left, right = self.write(term.left, soft), self.write(term.right, soft)
        if term.left.type != MANEUVER:
            return f"({left} {_SIGNS[term.sign]} {right})"
        same = self.counts_as(left, right)
        return same if term.sign == "==" else f"(not {same})"

    def _among(self, term: terms.Among) -> str:
        item, items = self.write(term.item, soft=term.item.type not in NUMBERS), self.write(term.items)
        found = f"({item} in {items})"
        if term.item.type == MANEUVER:
            each = self.temporary("item")
            found = self.safe_call(any, self._for(self.counts_as(item, each), each, items, ""))
        return f"(not {found})" if term.negated else found

    def _each(self, term: terms.Each) -> str:
        items, each = self.paid_for(self.write(term.source), term.size), self.temporary("item")
        outer, self._bound = self._bound, {**self._bound, term.name: each}
        result = self.write(term.result)
        where = f" if {self.write(term.where)}" if term.where else ""
        self._bound = outer
        return self._for(result, each, items, where)

    def _for(self, result: str, each: str, items: str, where: str) -> str:
        # Python allows no `:=` after a comprehension's `in`, so the items are worked out first.
        return f"((*[{result} for {each} in x{where}],) if (x := {items}) else ())"

    def _call(self, term: terms.Call) -> str:
        match term:
            case terms.Call("min" | "max" as function, [terms.ListOf([first, second])]):
                one, other, sign = self.temporary(), self.temporary("y"), "<=" if function == "min" else ">="
                if isinstance(first, Constant):
                    bound = self.write(first)
                    return f"({bound} if {bound} {sign} (x := {self.write(second)}) else x)"
                test = f"({one} := {self.write(first)}) {sign} ({other} := {self.write(second)})"
                return f"({one} if {test} else {other})"
            case terms.Call("floor" | "ceil" | "round", [terms.Product(signs=[*_, "/"]) as division]):
                return self._rounded(term.function, division)
        return self.call(FUNCTIONS[term.function].run, *map(self.write, term.given))


# What generated code calls.


def blaming(at: Place, function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, except that a `NoValue` with no place gets this one."""

    @wraps(function)
    def placed(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except NoValue as error:
            error.at = error.at or at
            raise

    return placed


def sized(value: Any) -> Any:
    """The number, unless it has grown past the limit."""
    if -_MOST <= value <= _MOST and value.denominator <= _MOST:
        return value
    raise TooComplex(limits.NUMBER.passed())


def shifted(order: Sequence[str], word: str, steps: int) -> str:
    """The word so many steps along, stopping at either end."""
    return order[min(max(order.index(word) + steps, 0), len(order) - 1)]


def product(factors: Sequence[Any], signs: Sequence[Scaling]) -> Any:
    value = factors[0]
    for sign, other in zip(signs, factors[1:], strict=True):
        value = sized(value * other if sign == "*" else Fraction(value, other or divides_by_zero()))
    return value


def divides_by_zero() -> NoReturn:
    raise NoValue("this divides by zero")


def cannot_be_worked_out() -> NoReturn:
    raise NoValue("this cannot be worked out here")
