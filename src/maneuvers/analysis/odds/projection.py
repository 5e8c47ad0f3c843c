"""What a formula needs of the variables that are known so far.

Of `a + b + c`, with `c` yet to be rolled, it needs only `a + b`. StateKeys that agree on that can be merged.
"""

from collections.abc import Callable, Iterable, Iterator, Set

from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.syntax import Adding, Scaling
from maneuvers.formulas.terms import Constant, Term, is_number, number
from maneuvers.formulas.types import NUMBERS, WHOLE, list_of

Named = terms.Variable | terms.Result
_Pure = terms.Arithmetic | terms.Test | terms.If | terms.Call | terms.ListOf | Constant
_PLUS: tuple[Adding, ...] = ("+",)
_TIMES: tuple[Scaling, ...] = ("*",)


class Projection:
    """`unknown` variables will be set again before they are read. `separate` ones are never grouped with others.

    `through` gives the formulas by which any other name, such as a key, reads variables.
    """

    def __init__(self, unknown: Set[Slot], separate: Set[Slot], through: Callable[[Term], Iterable[Term]]) -> None:
        self.unknown = unknown
        self.separate = separate
        self.through = through
        self._known: dict[Term, bool] = {}

    def of(self, term: Term) -> Iterator[Term]:
        """Formulas of known variables alone, whose values settle all that those variables do in this one."""
        if isinstance(term, Named):
            yield from () if term.slot in self.unknown else (term,)
            return
        match term := _unrolled(term):
            case terms.Negate(inner) | terms.Not(inner):
                yield from self.of(inner)
            case terms.Sum() | terms.Call("sum", [terms.ListOf()]):
                yield from self._of_sum(list(_addends(term, "+")))
            case terms.Compare(left, _, right) if left.type in NUMBERS and not self._is_known(term):
                yield from self._of_sum([*_addends(left, "+"), *_addends(right, "-")])
            case terms.Product(parts, signs) if "/" not in signs:
                yield from self._grouped(parts, lambda own: terms.Product(own, _TIMES * (len(own) - 1), type=term.type))
            case terms.Call("max" | "min" | "any" | "all" as name, [terms.ListOf(items)]) if not self._is_known(term):
                yield from self._grouped(items, lambda own: terms.Call(name, (terms.ListOf(own),), type=term.type))
            case terms.And(tests) | terms.Or(tests) if not self._is_known(term):
                yield from self._grouped(tests, type(term))
            case _ if self._is_known(term):
                yield from (term,) if term.uses(terms.Variable, terms.Result) else ()
            case _:
                for part in (*term.args, *self.through(term)):
                    yield from self.of(part)

    def _is_known(self, term: Term) -> bool:
        if isinstance(term, Named):
            return term.slot not in self.unknown and term.slot not in self.separate
        if term not in self._known:
            self._known[term] = isinstance(term, _Pure) and all(map(self._is_known, term.args))
        return self._known[term]

    def _grouped(self, parts: Iterable[Term], joined: Callable[[tuple[Term, ...]], Term]) -> Iterator[Term]:
        """For an operation that may take its parts in any order and in any groups."""
        known = []
        for part in parts:
            if not self._is_known(part):
                yield from self.of(part)
            elif not isinstance(part, Constant):
                known.append(part)
        if known:
            yield from (joined(tuple(known)),) if known[1:] else self.of(known[0])

    def _of_sum(self, addends: list[tuple[Adding, Term]]) -> Iterator[Term]:
        signed = (
            part if sign == "+" else terms.Negate(part, type=part.type) for sign, part in addends if not is_number(part)
        )
        yield from self._grouped(signed, lambda own: terms.Sum(own, _PLUS * (len(own) - 1), type=WHOLE))


def _addends(term: Term, sign: Adding) -> Iterator[tuple[Adding, Term]]:
    """The parts of a sum, however it is bracketed or scaled."""
    other: Adding = "-" if sign == "+" else "+"
    match term := _unrolled(term):
        case terms.Sum(parts, signs):
            for own, part in zip(("+", *signs), parts, strict=True):
                yield from _addends(part, sign if own == "+" else other)
        case terms.Call("sum", [terms.ListOf(items)]):
            for item in items:
                yield from _addends(item, sign)
        case terms.Negate(inner):
            yield from _addends(inner, other)
        case terms.Product(
            [Constant() as factor, terms.Sum() as inner] | [terms.Sum() as inner, Constant() as factor], ["*"]
        ):
            yield from (
                (own, terms.Product((factor, part), ("*",), type=term.type)) for own, part in _addends(inner, sign)
            )
        case _:
            yield sign, term


def _unrolled(term: Term) -> Term:
    """A `for` over a list that is written out, as the same function of each of its results."""
    match term:
        case terms.Call(function, [terms.Each(result, name, terms.ListOf(items), where)]) if not (
            result.uses(terms.Each) or (where and (where.uses(terms.Each) or function not in ("sum", "count")))
        ):
            each = number(1) if function == "count" else result
            each = terms.If(where, each, number(0), type=each.type) if where else each
            own = tuple(_with_item(each, name, item) for item in items)
            listing = terms.ListOf(own, type=list_of(each.type))
            return terms.Call("sum" if function == "count" else function, (listing,), type=term.type)
    return term


def _with_item(term: Term, name: str, item: Term) -> Term:
    return term.replace(lambda part: item if isinstance(part, terms.Bound) and part.name == name else None)
