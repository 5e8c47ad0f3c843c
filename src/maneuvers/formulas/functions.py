"""The built-in functions, each with the types that it takes and gives."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from maneuvers.common.errors import NoValue
from maneuvers.formulas.terms import FunctionName
from maneuvers.formulas.types import FRACTION, TEXT, TRUTH, WHOLE, Type


class Function(NamedTuple):
    takes: tuple[Type, ...]
    gives: Type | None  # None: the same type as the arguments
    run: Callable[..., Any]
    example: str
    of_list: bool = False  # it takes one list, or several values


def _item(items: Sequence[Any], position: int) -> Any:
    if not items:
        raise NoValue("`item` was given an empty list")
    return items[(position - 1) % len(items)]


def _mod(number: int, divisor: int) -> int:
    if not divisor:
        raise NoValue("this divides by zero")
    return number % divisor


def _plural(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


FUNCTIONS: dict[FunctionName, Function] = {
    "min": Function((FRACTION,), None, lambda items: min(items, default=0), "min(a, b)", of_list=True),
    "max": Function((FRACTION,), None, lambda items: max(items, default=0), "max(a, b)", of_list=True),
    "sum": Function((FRACTION,), None, sum, "sum(list)", of_list=True),
    "any": Function((TRUTH,), TRUTH, any, "any(list)", of_list=True),
    "all": Function((TRUTH,), TRUTH, all, "all(list)", of_list=True),
    "abs": Function((FRACTION,), None, abs, "abs(a)"),
    "floor": Function((FRACTION,), WHOLE, math.floor, "floor(a / 2)"),
    "ceil": Function((FRACTION,), WHOLE, math.ceil, "ceil(a / 2)"),
    "round": Function((FRACTION,), WHOLE, lambda value: math.floor(value + Fraction(1, 2)), "round(a / 2)"),
    "trunc": Function((FRACTION,), WHOLE, math.trunc, "trunc(a / 2)"),
    "mod": Function((WHOLE, WHOLE), WHOLE, _mod, "mod(a, 10)"),
    "plural": Function((WHOLE, TEXT, TEXT), TEXT, _plural, 'plural(n, "hex", "hexes")'),
    # These take a list of any type, so the checker types them itself.
    "count": Function((), WHOLE, len, "count(list)"),
    "item": Function((), None, _item, "item(list, 1)"),
}


def function_named(name: str) -> FunctionName | None:
    return next((known for known in FUNCTIONS if known == name), None)
