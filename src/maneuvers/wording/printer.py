"""The one printer of formulas: a walk of the tree that knows precedence, brackets and arithmetic.

A subclass is a style, which says how to show a name, and anything else that is not arithmetic. `FormulaWords` puts
those into words, as a rulebook would. `WorkingStyle` shows the values that they had in a play.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from maneuvers.formulas import terms
from maneuvers.formulas.terms import Constant, Term

# Precedence, from the loosest. NOTED is that of a number with its source after it, as in `2 (Kick)`.
LOOSE, OR, AND, TEST, SUM, NOTED, PRODUCT, TIGHT = range(8)
# Some words, and their precedence.
Phrase = tuple[str, int]

# What a style makes of a term: a phrase, or a function that gives one for each play.
Part = TypeVar("Part")
Operator = Callable[[list[Phrase]], Phrase]
NonArithmetic = terms.Test | terms.Rank | terms.Shift | terms.ListOf | terms.Each | terms.Words

ROUNDING = {"floor": "rounded down", "ceil": "rounded up", "round": "to the nearest", "trunc": "rounded toward zero"}


class Printer(ABC, Generic[Part]):
    def part(self, term: Term) -> Part:
        match term:
            case Constant():
                return self.constant(term)
            case terms.Sum(parts, signs):
                addends = [self.addend(each, is_first=index == 0) for index, each in enumerate(parts)]
                return self.apply(partial(_summed, signs), addends)
            case terms.Product(parts, signs):
                return self.apply(partial(_multiplied, signs), [self.part(each) for each in parts])
            case terms.Negate(inner):
                return self.apply(_negated, [self.part(inner)])
            case terms.Call(function, [inner]) if function in ROUNDING:
                return self.apply(partial(self.rounded, ROUNDING[function]), [self.part(inner)])
            case terms.Worked(inner):
                return self.part(inner)
            case terms.Call():
                return self.call(term)
            case terms.If():
                return self.branches(term)
        return self.operation(term) if isinstance(term, NonArithmetic) else self.name(term)

    def addend(self, term: Term, *, is_first: bool) -> Part:
        return self.part(term)

    @abstractmethod
    def apply(self, operator: Operator, parts: list[Part]) -> Part: ...
    @abstractmethod
    def rounded(self, how: str, parts: list[Phrase]) -> Phrase: ...
    @abstractmethod
    def constant(self, term: Constant) -> Part: ...
    @abstractmethod
    def name(self, term: terms.Name | terms.Bound) -> Part: ...
    @abstractmethod
    def branches(self, term: terms.If) -> Part: ...
    @abstractmethod
    def call(self, term: terms.Call) -> Part: ...
    @abstractmethod
    def operation(self, term: NonArithmetic) -> Part: ...


def bracketed(phrase: Phrase, within: int) -> str:
    text, precedence = phrase
    return f"({text})" if precedence < within else text


def added(total: Phrase, sign: str, addend: Phrase) -> Phrase:
    """One more part of a sum. A part that is just 0 is left out, and `+ -1` is printed as `- 1`."""
    text, precedence = addend
    if text == "0":
        return total
    if sign == "+" and total[0] == "0":
        return addend
    if precedence < (SUM if sign == "+" else NOTED):
        text = f"({text})"
    elif sign == "+" and text[:1] == "-":
        sign, text = "-", text[1:]
    return f"{bracketed(total, SUM)} {sign} {text}", SUM


def bounded(text: str, bound: object, *, raised: bool) -> Phrase:
    return f"{text}, at {'least' if raised else 'most'} {bound}", TEST


def _summed(signs: Sequence[str], parts: list[Phrase]) -> Phrase:
    total = parts[0]
    for position, sign in enumerate(signs, 1):
        total = added(total, sign, parts[position])
    return total


def _multiplied(signs: Sequence[str], parts: list[Phrase]) -> Phrase:
    text = bracketed(parts[0], PRODUCT)
    for position, sign in enumerate(signs, 1):
        text += f" {'x' if sign == '*' else sign} {bracketed(parts[position], TIGHT)}"
    return text, PRODUCT


def _negated(parts: list[Phrase]) -> Phrase:
    return f"-{bracketed(parts[0], TIGHT)}", PRODUCT
