"""A formula as it was written, before its names mean anything. Every node starts with its span."""

from fractions import Fraction
from typing import Literal, NamedTuple

from maneuvers.formulas.spans import Span

Adding = Literal["+", "-"]
Scaling = Literal["*", "/"]
Comparison = Literal["==", "!=", "<", "<=", ">", ">="]
Relation = Comparison | Literal["in", "not in"]


class Constant(NamedTuple):
    """A number, yes or no, or text in quotes."""

    span: Span
    value: bool | int | Fraction | str


class DiceRules(NamedTuple):
    """All that dice notation says besides its numbers."""

    fate: bool = False
    # `!`, `!!` or nothing.
    again: str = ""
    # Each is `r` or `ro`, with how a face is compared with its number.
    rerolls: tuple[tuple[str, Comparison], ...] = ()
    # Each is `kh`, `kl`, `dh` or `dl`.
    keeps: tuple[str, ...] = ()


class Dice(NamedTuple):
    span: Span
    how_many: "Syntax"
    sides: "Syntax"
    rules: DiceRules
    # The number of each of the rerolls, and then of each of the keeps.
    amounts: tuple["Syntax", ...]


class Name(NamedTuple):
    span: Span
    name: str


class Member(NamedTuple):
    """`owner.name`"""

    span: Span
    owner: "Syntax"
    member: Name


class Call(NamedTuple):
    span: Span
    function: str
    given: tuple["Syntax", ...]


class ListOf(NamedTuple):
    span: Span
    items: tuple["Syntax", ...]


class Each(NamedTuple):
    """`result for name in source if where`"""

    span: Span
    result: "Syntax"
    name: str
    source: "Syntax"
    where: "Syntax | None"


class Signed(NamedTuple):
    span: Span
    sign: Adding
    inner: "Syntax"


class Not(NamedTuple):
    span: Span
    inner: "Syntax"


class If(NamedTuple):
    span: Span
    test: "Syntax"
    then: "Syntax"
    otherwise: "Syntax"


# A run of operators of one strength is one node, so a long sum is not a deep tree. A sign stands between two parts.


class Logic(NamedTuple):
    span: Span
    word: Literal["and", "or"]
    tests: tuple["Syntax", ...]


class Sum(NamedTuple):
    span: Span
    parts: tuple["Syntax", ...]
    signs: tuple[Adding, ...]


class Product(NamedTuple):
    span: Span
    parts: tuple["Syntax", ...]
    signs: tuple[Scaling, ...]


class Compare(NamedTuple):
    span: Span
    parts: tuple["Syntax", ...]
    signs: tuple[Relation, ...]


Syntax = Constant | Dice | Name | Member | Call | ListOf | Each | Signed | Not | If | Logic | Sum | Product | Compare
