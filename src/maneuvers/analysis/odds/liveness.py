"""What the rest of a program still needs of its variables. The less that a state must keep, the more states merge.

`live_before` gives the variables themselves. `LiveExpressions` costs more, and gives only the sums, maxima and tests
that are read of them, so that six rolls which are added up at the end make no more states than a running total does.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Set
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeVar

from maneuvers.analysis.odds.projection import Named, Projection
from maneuvers.analysis.odds.weights import WorkBudget
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.runtime.operations import Assign, Branch, DealDamage, Op, RollDice, Say
from maneuvers.engine.runtime.program import Program
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.source import Code
from maneuvers.formulas.terms import Constant, Term

# Past this size or depth, or after this many passes over a loop, a formula is replaced by the variables in it.
_LARGEST, _DEEPEST, _MOST_PASSES = 600, 40, 6
# An analysis that took more work than this is too large to keep for later questions.
_MOST_WORK_KEPT = 250_000
_MOST_ANALYSES_KEPT = 50
_MOST_ROLLS_WATCHED = 20
# What is found about a program is several times its size.
KEPT_PROGRAMS = 96
_MOST_WORK_OF_A_QUICK_ANALYSIS = 10_000

T = TypeVar("T")
Slots = frozenset[Slot]


@lru_cache(KEPT_PROGRAMS)
def live_before(program: Program, wanted: Slots) -> list[Slots]:
    """For each operation, the variables that it or a later one may read. `wanted` are read after the last."""
    live: list[Slots] = [frozenset()] * len(program.ops)
    changed = True
    while changed:
        changed = False
        for index, op in reversed(list(enumerate(program.ops))):
            after = frozenset().union(*[live[each] for each in op.next]) if op.next else wanted
            if (before := op.reads | (after - op.writes)) != live[index]:
                # Most operations change nothing in it, and so can share the next one's.
                live[index], changed = live[op.next[0]] if op.next and before == live[op.next[0]] else before, True
    return live


@lru_cache(KEPT_PROGRAMS)
def pruned(program: Program, wanted: Slots) -> Program:
    """The program without the assignments that nothing reads, its sentences, and the branches that those leave empty.

    Any branch that depends on a roll of several results is watched.
    """
    for _ in range(10):  # Dropping one value may leave those that it was made from unread.
        live, ops = live_before(program, wanted), program.ops.copy()
        for index, op in reversed(list(enumerate(ops))):
            if _only_assigns(op) and op.writes.isdisjoint(live[index + 1]):
                ops[index] = Op(None, op.at, op.next)
            elif isinstance(op.action, Branch) and not any(each.action for each in ops[index + 1 : op.action.end]):
                ops[index] = Op(None, op.at, (index + 1,))
        if all(new is old for new, old in zip(ops, program.ops, strict=True)):
            break
        program = program.with_ops(ops)
    return program.with_ops(list(_with_watched_branches(program, wanted)))


def _with_watched_branches(program: Program, wanted: Slots) -> Iterator[Op]:
    live, watched = live_before(program, wanted), set[int]()
    rolls = [(pc, op) for pc, op in enumerate(program.ops, 1) if isinstance(op.action, RollDice)]
    for pc, op in rolls[:_MOST_ROLLS_WATCHED]:
        if len(results := op.writes & live[pc]) == 2:
            watched.update(*(fed.branches for slot in results if (fed := damage_fed_by(program, pc, slot, wanted))))
    for index, op in enumerate(program.ops):
        branch = op.action if index in watched and isinstance(op.action, Branch) else None
        yield op._replace(action=branch._replace(is_watched=True)) if branch else op


def _only_assigns(op: Op) -> bool:
    """Whether all that it does is write its variables, or add to the log."""
    return isinstance(op.action, Assign | Say)


class Fed(NamedTuple):
    """The damage types that a value flows into, and the numbers of the branches that it decides."""

    types: frozenset[str]
    branches: frozenset[int]
    # The numbers of all the operations that run while it, or something made from it, is still to be read.
    ops: frozenset[int]


@lru_cache(KEPT_PROGRAMS)
def damage_fed_by(program: Program, start: int, variable: Slot, wanted: Slots) -> Fed | None:
    """For a variable's value from `start` on. None if it affects anything else."""
    carriers: dict[int, Slots] = {start: frozenset({variable})}
    waiting, types, branches, live = [start], set(), set(), live_before(program, wanted)
    while waiting:
        index = waiting.pop()
        op, carried = program.ops[index], carriers[index]
        feeds = not carried.isdisjoint(op.reads if op.next else wanted)
        if feeds and isinstance(op.action, DealDamage) and isinstance(op.action.type, Constant):
            types.add(op.action.type.value)
        elif feeds and isinstance(op.action, Branch):
            branches.add(index)
        elif feeds and not _only_assigns(op):
            return None
        carried = carried | op.writes if feeds else carried - op.writes
        for each in op.next:
            if not (needed := carried & live[each]) <= carriers.get(each, frozenset()):
                carriers[each] = needed.union(carriers.get(each, ()))
                waiting.append(each)
    return Fed(frozenset(types), frozenset(branches), frozenset(carriers))


class _Expression(NamedTuple):
    term: Term
    slots: Slots


# By their shapes, so that each is there once.
_Expressions = dict[Hashable, _Expression]


class HasVariables(Protocol):
    """A frame, or something in its place. Live expressions read nothing else of one."""

    variables: dict[Slot, Any]


class ExpressionReader:
    """Reads the values of some expressions from a frame's variables. `cost` is the work of that."""

    def __init__(self, formulas: ManeuverFormulas, expressions: list[Term]) -> None:
        self._formulas = formulas
        self._expressions = expressions
        self.cost = 4 + sum(term.size for term in expressions) // 3
        self._slots = [term.slot for term in expressions if isinstance(term, Named)]
        self.is_just_variables = len(self._slots) == len(expressions)
        self._all = self._variables if self.is_just_variables else formulas.compile(terms.ListOf(tuple(expressions)))

    def values(self, frame: HasVariables) -> Hashable:
        try:
            found: Hashable = self._all(frame)
        except (NoValue, TooComplex):
            found = self._variables(frame), *[_value(code, frame) for code in self._each_formula]
        return found

    def _variables(self, frame: HasVariables) -> Hashable:
        return tuple(map(frame.variables.get, self._slots))

    @cached_property
    def _each_formula(self) -> list[Code]:
        return [self._formulas.compile(term) for term in self._expressions if not isinstance(term, Named)]


class LiveExpressions:
    """`wanted` are the variables that are read once the program is over, and `asked` the formulas.

    What it finds depends on no scene, so it is kept for later questions. They pay the same for it as the first did,
    so that a limit never depends on what was asked before.
    """

    def __init__(self, program: Program, wanted: Slots, asked: list[Term], work: WorkBudget) -> None:
        self._formulas = program.formulas
        self._ops = program.ops
        self._work = work
        self._kept = _kept_analyses(program, wanted, _shapes(asked))
        self._readers: dict[tuple[int, Slots], ExpressionReader] = {}
        self._variables_at: dict[int, Slots] = {}
        self._before = self._paid_for("all operations", lambda: self._analyse([*map(terms.Variable, wanted), *asked]))

    def reader(
        self, pc: int, variables: dict[Slot, Any], pending: Iterable[Slot] = (), filled: Iterable[Slot] = ()
    ) -> ExpressionReader:
        """For a frame at `pc`. `pending` are yet to be written, and `filled` will be before it is read."""
        if pc not in self._variables_at:
            self._variables_at[pc] = frozenset().union(*[each.slots for each in self._before[pc].values()])
        unknown = set(pending)
        for slot in self._variables_at[pc]:
            if variables.get(slot) is None:
                unknown.add(slot)
        key = pc, frozenset(unknown.difference(filled))
        if key not in self._readers:
            self._readers[key] = self._paid_for(key, lambda: self._new_reader(*key))
        return self._readers[key]

    def _paid_for(self, key: Hashable, find: Callable[[], T]) -> T:
        found: T
        if key in self._kept:
            found, cost = self._kept[key]
            self._work.spend(cost)
            return found
        spent = self._work.spent
        found = find()
        if (cost := self._work.spent - spent) <= _MOST_WORK_KEPT and len(self._kept) < _MOST_ANALYSES_KEPT:
            self._kept[key] = found, cost
        return found

    def _new_reader(self, pc: int, unknown: Slots) -> ExpressionReader:
        known = self._projected((each.term for each in self._before[pc].values()), unknown)
        return ExpressionReader(self._formulas, [each.term for each in known.values()])

    def _analyse(self, asked: list[Term]) -> list[_Expressions]:
        """What is live before each operation. It works back from the end, until a pass finds nothing more."""
        before: list[_Expressions] = [{} for _ in self._ops]
        at_the_end = self._projected(asked, frozenset())
        read = [self._read_by(op) for op in self._ops]
        has_loops = any(each <= index for index, op in enumerate(self._ops) for each in op.next)
        for passes in count():
            grew = False
            for index, op in reversed(list(enumerate(self._ops))):
                found, known = dict(read[index]), before[index]
                for after in [before[each] for each in op.next] or [at_the_end]:
                    found |= self._before_op(op, after)
                self._work.spend(2 + 4 * len(found))
                if passes >= _MOST_PASSES:
                    slots = {slot for shape, each in found.items() if shape not in known for slot in each.slots}
                    found = self._projected(map(terms.Variable, slots), frozenset())
                grew |= not found.keys() <= known.keys()
                known |= found
            if not (grew and has_loops):
                break
        return before

    @cached_property
    def _may_be_written(self) -> Slots:
        return frozenset().union(*(op.may_write for op in self._ops))

    def _read_by(self, op: Op) -> _Expressions:
        if isinstance(op.action, Assign):
            return {}
        return self._projected([*op.formulas, *map(terms.Variable, op.reads_whole)], frozenset())

    def _before_op(self, op: Op, after: _Expressions) -> _Expressions:
        # A key's dice are rolled only once, so `reader` finds out from the frame whether they have been.
        written = op.writes.difference(self._formulas.dice_of_keys) if op.writes else op.writes
        touched = [each.term for each in after.values() if not written.isdisjoint(each.slots)] if written else ()
        if not touched:
            return after
        kept = {shape: each for shape, each in after.items() if written.isdisjoint(each.slots)}
        if not isinstance(op.action, Assign):
            return kept | self._projected(touched, written)
        (value,) = op.formulas

        def assigned(part: Term) -> Term | None:
            return value if isinstance(part, Named) and part.slot in written else None

        return kept | self._projected((term.replace(assigned) for term in touched), frozenset())

    def _projected(self, given: Iterable[Term], unknown: Set[Slot]) -> _Expressions:
        projection, found = Projection(unknown, self._may_be_written, self._formulas.made_from), {}
        for whole in given:
            self._work.spend(20 + 16 * whole.size)
            for term in projection.of(whole):
                names = [each for each in term.walk() if isinstance(each, Named)]
                for part in [term] if term.size <= _LARGEST and term.depth <= _DEEPEST else names:
                    own = names if part is term else [part]
                    shape = part.slot if isinstance(part, Named) else part.shape()
                    found[shape] = _Expression(part, frozenset(each.slot for each in own if isinstance(each, Named)))
        return found


def is_quick_to_analyse(program: Program, wanted: Slots, asked: list[Term]) -> bool:
    """Whether its `LiveExpressions` take little work. In a program with many branches, they can take a great deal."""
    kept = _kept_analyses(program, wanted, _shapes(asked))
    if "is quick" not in kept:
        try:
            LiveExpressions(program, wanted, asked, WorkBudget(_MOST_WORK_OF_A_QUICK_ANALYSIS))
            kept["is quick"] = True, 0
        except TooComplex:
            kept["is quick"] = False, 0
    return bool(kept["is quick"][0])


def _shapes(given: list[Term]) -> Hashable:
    return tuple([term.shape() for term in given])


@lru_cache(KEPT_PROGRAMS)
def _kept_analyses(program: Program, wanted: Slots, asked: Hashable) -> dict[Hashable, tuple[Any, int]]:
    """Where `LiveExpressions` keeps what it has found for these arguments, each with the work that it took."""
    return {}


def _value(code: Code, frame: HasVariables) -> Any:
    """A formula with no value is no error yet: this play may never read it, and if it does, that run raises."""
    try:
        return code(frame)
    except (NoValue, TooComplex):
        return NoValue
