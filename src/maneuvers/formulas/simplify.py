"""Works out the parts of a formula that are known before any play, such as settings."""

from collections.abc import Callable

from maneuvers.formulas.compiler import Compiler
from maneuvers.formulas.terms import NO, YES, NoValue, Term
from maneuvers.ground.errors import TooComplex

_PURE = frozenset({"list", "negate", "not", "sum", "product", "compare", "in", "call", "rank", "shift", "has"})


def simplify(term: Term, compiler: Compiler, known: Callable[[Term], Term | None] = lambda term: None) -> Term:
    """An equal term with less to do. `known` gives the value of a name that never varies."""
    if found := known(term):
        return found
    if not term.args:
        return term
    args = tuple(simplify(arg, compiler, known) for arg in term.args)
    if term.op == "if" and args[0].op == "constant":
        return args[1] if args[0].value else args[2]
    if term.op in ("and", "or"):
        return _logic(term, args)
    term = term.with_args(args)
    if term.op in _PURE and all(arg.op == "constant" for arg in args):
        try:
            return Term("constant", term.type, compiler.compile(term)(None), label=args[0].label * (term.op == "rank"))
        except (NoValue, TooComplex):
            pass  # It is reported, with its place, if a play ever reaches it.
    return term


def _logic(term: Term, args: tuple[Term, ...]) -> Term:
    decisive, neutral = (YES, NO) if term.op == "or" else (NO, YES)
    if any(arg.op == "constant" and arg.value == decisive.value for arg in args):
        return decisive
    rest = tuple(arg for arg in args if arg.op != "constant")
    return term.with_args(rest) if len(rest) > 1 else rest[0] if rest else neutral
