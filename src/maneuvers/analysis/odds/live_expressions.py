"""What the rest of a program needs of its variables: not each of them, but the sums and the like that it reads.

So six rolls that are added up at the end make no more states than a running total does.
"""

from collections.abc import Callable, Hashable, Iterable, Set
from types import SimpleNamespace
from typing import Any, NamedTuple

from maneuvers.analysis.odds.projection import Named, Projection
from maneuvers.analysis.odds.weights import Work
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.engine.runtime.operations import Assign, Op
from maneuvers.engine.runtime.program import Program
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.source import Code
from maneuvers.formulas.terms import Term

# Past these, a formula is given up for the plain variables in it, which is always enough.
_LARGEST, _DEEPEST, _MOST_PASSES = 600, 40, 6
Variables = dict[Slot, Any]


class _Need(NamedTuple):
    term: Term
    slots: frozenset[Slot]


_Needs = dict[Hashable, _Need]


class Summary(NamedTuple):
    """Reads, off a frame's variables, all that the rest of its program needs. `cost` is the work of that."""

    of: Callable[[Variables], Hashable]
    cost: int
    # Whether it is just the variables themselves.
    is_plain: bool


class LiveExpressions:
    """`wanted` are the variables that are read once the program is over, and `asked` the formulas."""

    def __init__(self, program: Program, wanted: Set[Slot], asked: Iterable[Term], work: Work) -> None:
        self.formulas = program.formulas
        self.work = work
        self._ops = program.ops
        self._apart = frozenset().union(*(op.may_write for op in program.ops))
        self._summaries: dict[tuple[int, frozenset[Slot]], Summary] = {}
        self._before: list[_Needs] = [{} for _ in program.ops]
        self._at_the_end = self._projected([*map(terms.Variable, wanted), *asked], frozenset())
        self._own = [self._read_by(op) for op in program.ops]
        passes = 0
        while self._pass(in_detail=passes < _MOST_PASSES):
            passes += 1

    def summary(self, pc: int, variables: Variables, coming: Set[Slot], settled: Set[Slot] = frozenset()) -> Summary:
        """For a frame at `pc`. `coming` are about to be written, and `settled` will have been when it is read."""
        needs = self._before[pc].values()
        unset = {slot for need in needs for slot in need.slots if variables.get(slot) is None}
        unknown = frozenset((unset | set(coming)) - set(settled))
        if (pc, unknown) not in self._summaries:
            own = [need.term for need in self._projected((need.term for need in needs), unknown).values()]
            self._summaries[pc, unknown] = self._reader(own, len(self._summaries))
        return self._summaries[pc, unknown]

    def _reader(self, needed: list[Term], number: int) -> Summary:
        slots = [term.slot for term in needed if isinstance(term, Named)]
        codes = [self.formulas.compile(term) for term in needed if not isinstance(term, Named)]
        frame = SimpleNamespace()

        def of(variables: Variables) -> Hashable:
            frame.variables = variables
            return number, *map(variables.get, slots), *[_value(code, frame) for code in codes]

        return Summary(of, 6 + sum(term.size for term in needed), not codes)

    def _pass(self, *, in_detail: bool) -> bool:
        """Works back from the end, and says whether anything more turned out to be needed."""
        grew = False
        for index, op in reversed(list(enumerate(self._ops))):
            found, known = dict(self._own[index]), self._before[index]
            for after in [self._before[each] for each in op.next] or [self._at_the_end]:
                found |= self._before_op(op, after)
            self.work.spend(2 + 4 * len(found))
            if not in_detail:
                slots = {slot for shape, need in found.items() if shape not in known for slot in need.slots}
                found = self._projected(map(terms.Variable, slots), frozenset())
            grew |= not found.keys() <= known.keys()
            known |= found
        return grew and any(each <= index for index, op in enumerate(self._ops) for each in op.next)

    def _read_by(self, op: Op) -> _Needs:
        if isinstance(op.action, Assign):
            return {}
        return self._projected([*op.formulas, *map(terms.Variable, op.reads_whole)], frozenset())

    def _before_op(self, op: Op, after: _Needs) -> _Needs:
        # A key's dice are rolled only once, so whether they have been is left until a state is summed up.
        written = op.writes.difference(self.formulas.dice_of_keys) if op.writes else op.writes
        touched = [need.term for need in after.values() if not written.isdisjoint(need.slots)] if written else ()
        if not touched:
            return after
        kept = {shape: need for shape, need in after.items() if written.isdisjoint(need.slots)}
        if not isinstance(op.action, Assign):
            return kept | self._projected(touched, written)
        (value,) = op.formulas

        def assigned(part: Term) -> Term | None:
            return value if isinstance(part, Named) and part.slot in written else None

        return kept | self._projected((term.replace(assigned) for term in touched), frozenset())

    def _projected(self, given: Iterable[Term], unknown: Set[Slot]) -> _Needs:
        projection, found = Projection(unknown, self._apart, self.formulas.made_from), {}
        for whole in given:
            self.work.spend(20 + 16 * whole.size)
            for term in projection.of(whole):
                names = [each for each in term.walk() if isinstance(each, Named)]
                for part in [term] if term.size <= _LARGEST and term.depth <= _DEEPEST else names:
                    own = names if part is term else [part]
                    shape = part.slot if isinstance(part, Named) else part.shape()
                    found[shape] = _Need(part, frozenset(each.slot for each in own if isinstance(each, Named)))
        return found


def _value(code: Code, frame: Any) -> Any:
    """A formula that has no value here is not read on the way that this play goes, or else stops it all the same."""
    try:
        return code(frame)
    except (NoValue, TooComplex):
        return NoValue
