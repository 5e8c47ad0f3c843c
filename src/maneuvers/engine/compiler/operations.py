"""Lays operations out as a flat list, with the tests and the rolls that their formulas need.

A flat list lets a play stop anywhere and be copied, which is how it can ask a question or try every result.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from maneuvers.common import limits
from maneuvers.common.errors import TooComplex
from maneuvers.common.places import NOWHERE, Place
from maneuvers.engine.compiler.formulas import ManeuverFormulas, Reads
from maneuvers.engine.runtime.log import Passed
from maneuvers.engine.runtime.program import STOP, Op, RollStep, Run
from maneuvers.engine.runtime.running import leave
from maneuvers.engine.runtime.world import Frame
from maneuvers.formulas import terms
from maneuvers.formulas.compiler import sized
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import ACTOR, NO, NOTHING, YES, Term, is_yes
from maneuvers.formulas.types import NUMBERS
from maneuvers.rules.model.clauses import Formula

_COST_OF_A_ROLL = 10


class Operations:
    def __init__(self, formulas: ManeuverFormulas) -> None:
        self.formulas = formulas
        self.game = formulas.game
        self.ops: list[Op] = []
        self.reads = Reads()
        self.weight = 0
        # What compiling has cost besides that.
        self.compiled = 0
        self.rolls = False
        # The step that is being laid out.
        self.at: Place = NOWHERE

    @property
    def here(self) -> int:
        """The number of the operation that is being built."""
        return len(self.ops)

    @property
    def after(self) -> int:
        return len(self.ops) + 1

    def note_reads(self, given: Iterable[Term]) -> frozenset[Slot]:
        """Count these formulas among the program's, and give the variables that they read."""
        given = list(given)
        reads = self.formulas.reads(given)
        self.reads.add(reads)
        self.weight += sum(term.size for term in given)
        return frozenset(reads.variables)

    def add(
        self,
        run: Run,
        formulas: Iterable[Term] = (),
        *,
        reads: Iterable[Slot] = (),
        writes: Iterable[Slot] = (),
        only_names: bool = False,
        deals: str = "",
        assigns: bool = False,
        may_write: Iterable[Slot] = (),
    ) -> None:
        self.weight += 1
        if self.weight + self.compiled > limits.PLAY.most:
            raise TooComplex(limits.PLAY.passed(), self.at)
        formulas, whole = tuple(formulas), frozenset(reads)
        variables = self.note_reads(formulas) | whole
        in_detail = formulas, whole, assigns, frozenset(may_write)
        self.ops.append(Op(run, self.at, (self.after,), variables, frozenset(writes), only_names, deals, *in_detail))

    def add_call(self, action: Callable[..., None], *formulas: Term) -> None:
        """An operation that calls `action` with the frame and the values of the formulas."""
        reads = [self.formulas.compile(term) for term in formulas]
        after = self.after

        def run(frame: Frame) -> int:
            action(frame, *[read(frame) for read in reads])
            return after

        self.add(run, formulas)

    def reserve(self, formulas: Iterable[Term] = (), reads: Iterable[Slot] = ()) -> int:
        """Leave room for a jump whose end is not known yet. `fill` says what it does."""
        self.add(leave, formulas, reads=reads)
        return self.here - 1

    def fill(self, place: int, run: Run, *next: int) -> None:
        self.ops[place] = self.ops[place]._replace(run=run, next=next)

    def jump(self, place: int, to: int) -> None:
        self.fill(place, lambda frame: to, to)

    @contextmanager
    def only_if(self, test: Term) -> Iterator[None]:
        """The operations that are added meanwhile run only if the test holds."""
        if is_yes(test):
            yield
            return
        holds = self.formulas.compile(test)
        place = self.reserve([test])
        yield
        inside, beyond = place + 1, self.here
        self.fill(place, lambda frame: inside if holds(frame) else beyond, inside, beyond)

    def ready(self, formula: Formula) -> Term:
        """The formula ready to compile, after operations that roll any dice in it."""
        term = self.formulas.naming_dice(self.formulas.simple(formula.term))
        if self.formulas.dice:
            self._roll_dice_in(term)
        return term

    def _roll_dice_in(self, term: Term) -> None:
        """Dice in a branch that the formula does not take are not rolled."""
        formulas = self.formulas
        if not self._has_dice(term):
            return
        match term:
            case terms.Variable(slot):
                loose = formulas.dice[slot]
                with self.only_if(terms.Not(terms.Has(term)) if loose.of_a_key else YES):
                    for arg in loose.dice.args:
                        self._roll_dice_in(arg)
                    self.add_roll(loose.step(slot), ACTOR)
            case terms.Key(slot):
                self._roll_dice_in(formulas.key_term(slot) or NO)
            case terms.If(test, then, otherwise):
                self._roll_dice_in(test)
                self._roll_dice_if(test, then)
                self._roll_dice_if(terms.Not(test), otherwise)
            case terms.And([first, *rest]):
                self._roll_dice_in(first)
                self._roll_dice_if(first, terms.And(tuple(rest)))
            case terms.Or([first, *rest]):
                self._roll_dice_in(first)
                self._roll_dice_if(terms.Not(first), terms.Or(tuple(rest)))
            case _:
                for arg in term.args:
                    self._roll_dice_in(arg)

    def _has_dice(self, term: Term) -> bool:
        return any(slot in self.formulas.dice for slot in self.formulas.reads([term]).variables)

    def _roll_dice_if(self, test: Term, term: Term) -> None:
        if self._has_dice(term):
            with self.only_if(test):
                self._roll_dice_in(term)

    def add_roll(self, step: RollStep, by: Term) -> None:
        compile = self.formulas.compile
        after = self.after
        outputs = step.outputs
        who, dice = compile(by), compile(step.dice)
        inputs = [compile(each) for each in step.inputs]

        def run(frame: Frame) -> int:
            roller, count = who(frame), dice(frame)
            given = tuple([read(frame) for read in inputs]) if inputs else ()
            results = frame.world.roll(step, roller, count, given)
            if results is None:
                frame.pc = after
                return STOP
            if len(outputs) == 1:
                frame.variables[outputs[0]] = results[0]
            else:
                frame.variables.update(zip(outputs, results, strict=False))
            return after

        self.rolls = True
        self.compiled += _COST_OF_A_ROLL
        self.add(run, [by, step.dice, *step.inputs], writes=outputs)

    def optional(self, formula: Formula | None) -> Term:
        return self.ready(formula) if formula else NOTHING

    def assign(self, slot: Slot, term: Term, *, passed: bool = False) -> None:
        """`passed` is for a procedure's input, whose working the procedure may show."""
        read, after = self.formulas.compile(term), self.after
        may_grow = term.type in NUMBERS and isinstance(term, terms.Sum | terms.Call | terms.If)
        shows = passed and term.type in NUMBERS
        is_bare = isinstance(term, terms.Variable)

        def run(frame: Frame) -> int:
            value = read(frame)
            if shows and frame.world.log is not None:
                parts = frame.depth, None if is_bare else frame.moment(), slot, term, value
                frame.world.log.append(tuple.__new__(Passed, parts))
            frame.variables[slot] = sized(value) if may_grow else value
            return after

        self.add(run, [term], writes=[slot], only_names=True, assigns=True)
