"""Says what to write in place of a fraction. Rounding is not always what was meant."""

import re
from collections.abc import Iterator

from maneuvers.common.spelling import SIGNS, quoted
from maneuvers.formulas import syntax, terms
from maneuvers.formulas.spans import Mistake, Span
from maneuvers.formulas.syntax import Syntax
from maneuvers.formulas.terms import Term

_HALF_A_DIE = re.compile(r"(?:(?<![0-9])1 ?/ ?2|½|\.5)\)? ?[dD]([0-9]+)")


def half_a_die(text: str) -> Mistake | None:
    """For a formula that has some mistake: `1/2d6` and `½d6` are the likely one."""
    found = _HALF_A_DIE.search(text.translate(SIGNS))
    if found is None:
        return None
    message = f"dice come only whole; for half of a die, write `ceil(1d{found[1]} / 2)`, and add any whole dice with +"
    return Mistake(Span(*found.span()), "fraction", message)


def not_whole(text: str, node: Syntax, term: Term) -> str:
    def written(start: Syntax, end: Syntax) -> str:
        return text[start.span.start : end.span.end]

    shown = quoted(written(node, node))
    if all(isinstance(each, terms.Constant | terms.Arithmetic) for each in term.walk()):
        return (
            f"{shown} is a fraction, and a whole number is needed; for one of two numbers write `A if TEST else B`, "
            "and for a part of something write it out, as in `floor(NAME / 2)`"
        )
    rounding = "round it down with `floor(...)` or up with `ceil(...)`"
    for names in _names_with_slashes(node):
        better = quoted(f"max({', '.join(written(name, name) for name in names)})")
        either = quoted(written(names[0], names[-1]))
        return (
            f"{either} divides; if it means whichever is higher, write {better}, and if it means to divide, {rounding}"
        )
    return f"{shown} may not be a whole number; {rounding}"


def _names_with_slashes(node: Syntax) -> Iterator[tuple[Syntax, ...]]:
    match node:
        case syntax.Product(_, parts, signs) if "*" not in signs:
            if all(isinstance(part, syntax.Name | syntax.Member) for part in parts):
                yield parts
        case syntax.Sum(_, parts) | syntax.Call(_, _, parts):
            for part in parts:
                yield from _names_with_slashes(part)
        case syntax.If(_, _, then, otherwise):
            yield from _names_with_slashes(then)
            yield from _names_with_slashes(otherwise)
