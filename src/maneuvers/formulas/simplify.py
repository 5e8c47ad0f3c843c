"""Works out the parts of a formula that are known before any play, such as settings."""

from collections.abc import Callable

from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.formulas import terms
from maneuvers.formulas.formula_writer import FormulaWriter
from maneuvers.formulas.terms import NO, YES, And, Constant, Or, Term

# Operations that give a constant whenever all that is inside them does.
_Pure = terms.ListOf | terms.Arithmetic | terms.Not | terms.Compare | terms.Among | terms.Call | terms.Has


def simplify(
    term: Term,
    writer: Callable[[], FormulaWriter],
    known: Callable[[Term], Term | None] = lambda term: None,
    *,
    reads_the_same: bool = False,
) -> Term:
    """An equal term with less to do. `known` gives the value of a name that never varies.

    If it `reads_the_same`, `a and no` still reads `a`, which may ask a player something or have no value.
    """

    if (found := known(term)) is not None:
        return found
    if not term.args:
        return term
    term = term.mapped(lambda arg: simplify(arg, writer, known, reads_the_same=reads_the_same))
    match term:
        case terms.If(Constant(holds), then, otherwise):
            return then if holds else otherwise
        case And() | Or():
            return _logic(term, reads_the_same)
    if isinstance(term, _Pure) and all(isinstance(arg, Constant) for arg in term.args):
        return _worked_out(term, writer())
    return term


def _worked_out(term: Term, writer: FormulaWriter) -> Term:
    try:
        value = writer.function(term)(None)
    except (NoValue, TooComplex):
        return term  # It is reported, with its place, if a play ever reaches it.
    label = term.word.label if isinstance(term, terms.Rank) else ""
    return Constant(value, type=term.type, label=label, span=term.span)


def _logic(term: And | Or, reads_the_same: bool) -> Term:
    decisive, neutral = (YES, NO) if isinstance(term, Or) else (NO, YES)
    rest: list[Term] = []
    for test in term.tests:
        if not isinstance(test, Constant):
            rest.append(test)
        elif test.value == decisive.value:
            rest = [*rest, decisive] if reads_the_same else [decisive]
            break
    if len(rest) < 2:
        return rest[0] if rest else neutral
    return term if tuple(rest) == term.tests else type(term)(tuple(rest), span=term.span)
