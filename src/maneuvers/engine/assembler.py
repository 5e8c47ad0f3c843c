"""Lays a maneuver's steps out as a flat list of operations.

A flat list lets a play stop at any roll and be copied, which is how the odds try every result.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from maneuvers.engine import bridge, changes, follow_ups
from maneuvers.engine.dice import plain_dice
from maneuvers.engine.display import UNKNOWN
from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.engine.state import STOP, Frame, Op, Program, Throw
from maneuvers.formulas.compiler import sized
from maneuvers.formulas.slots import Part
from maneuvers.formulas.terms import ACTOR, NO, NOTHING, YES, Term, number
from maneuvers.formulas.types import NONE, NUMBERS, TRUTH, WHOLE, list_of
from maneuvers.ground import limits
from maneuvers.ground.errors import TooComplex
from maneuvers.ground.places import NOWHERE, Place
from maneuvers.model import steps as parts
from maneuvers.model.clauses import Formula, Inputs
from maneuvers.model.declarations import SUCCESS, WEAPON, Field, Names
from maneuvers.model.steps import Step, Steps

Run = Callable[[Frame], int]
_SUCCEEDED = bridge.Term("result", TRUTH, SUCCESS, label=SUCCESS)


class Assembler:
    def __init__(self, formulas: ManeuverFormulas) -> None:
        self.formulas = formulas
        self.game = formulas.game
        self.ops: list[Op] = []
        self.reads: frozenset[tuple[str, Any]] = frozenset()
        self.weight = 0
        self.at: Place = NOWHERE
        self.kinds: set[str] = set()

    def program(self, steps: Steps) -> Program:
        self.block(steps)
        self.ops.append(Op(follow_ups.leave, self.at, ()))
        program = Program(self.formulas.rule, self.formulas, self.ops, self.weight)
        program.defends, program.passes_defense = "defend" in self.kinds, "pass" in self.kinds
        program.rolls, program.performs = "roll" in self.kinds, "perform" in self.kinds
        program.has_effects = "effects" in self.kinds
        return program

    @property
    def after(self) -> int:
        """The number of the operation after the one being built."""
        return len(self.ops) + 1

    def needs(self, terms: Iterable[Term]) -> frozenset[str]:
        """Note what the terms read, and give the variables among it."""
        variables = set()
        for term in terms:
            reads = self.formulas.reads(term)
            self.reads |= reads
            self.weight += term.size
            variables |= {name for op, name in reads if op in ("variable", "result")}
            variables |= {Part("defense", name) for op, name in reads if op == "side_result"}
        return frozenset(variables)

    def emit(self, run: Run, terms: Iterable[Term] = (), writes: Iterable[str] = (), reads: Iterable[str] = ()) -> None:
        self.weight += 1
        if self.weight > limits.PLAY.most:
            raise TooComplex(limits.PLAY.passed())
        self.ops.append(Op(run, self.at, (self.after,), self.needs(terms).union(reads), frozenset(writes)))

    @contextmanager
    def only_if(self, test: Term) -> Iterator[None]:
        if test.same_as(YES):
            yield
            return
        here, holds = len(self.ops), self.formulas.compile(test)
        self.emit(follow_ups.leave, [test])
        yield
        inside, beyond = here + 1, len(self.ops)
        self.ops[here] = self.ops[here]._replace(
            run=lambda frame: inside if holds(frame) else beyond, next=(inside, beyond)
        )

    def term(self, formula: Formula) -> Term:
        """The formula ready to compile, after operations that roll any dice in it."""
        term = self.formulas.naming_dice(self.formulas.simple(formula.term), "dice", "step dice")
        self.roll_dice_in(term)
        return term

    def roll_dice_in(self, term: Term) -> None:
        formulas = self.formulas
        if not any(op == "variable" and name in formulas.dice for op, name in formulas.reads(term)):
            return
        if term.op == "variable":
            count, sides, name = formulas.dice[term.value]
            # A key's dice are rolled once, however often it is read.
            unrolled = bridge.Term("not", TRUTH, None, (bridge.Term("has", TRUTH, None, (term,)),))
            with self.only_if(unrolled if term.value.startswith("key") else YES):
                self.throw(Throw(plain_dice(name, count, sides), number(count), (), (term.value,)), ACTOR)
        elif term.op == "key":
            self.roll_dice_in(formulas.key_term(term.value) or NO)
        elif term.op in ("if", "and", "or"):
            first, *rest = term.args
            self.roll_dice_in(first)
            others = [bridge.Term(term.op, TRUTH, None, tuple(rest))] if term.op != "if" and len(rest) > 1 else rest
            for arg, holds in zip(others, (term.op != "or", False), strict=False):
                with self.only_if(first if holds else bridge.Term("not", TRUTH, None, (first,))):
                    self.roll_dice_in(arg)
        else:
            for arg in term.args:
                self.roll_dice_in(arg)

    def block(self, steps: Steps) -> None:
        for step in steps:
            self.step(step)

    def step(self, step: Step) -> None:
        self.at = step.at
        when = step.when or Formula(YES, step.at)
        if step.needs_success:
            when = Formula(bridge.Term("and", TRUTH, None, (_SUCCEEDED, when.term)), step.at)
        test = self.term(when)
        if test.same_as(NO):
            return
        if isinstance(step.action, parts.Tell):
            self.tell(step.action, test)
            return
        with self.only_if(test):
            getattr(self, f"on_{type(step.action).__name__.lower()}")(step.action)

    def tell(self, step: parts.Tell, test: Term) -> None:
        """Words change nothing, so a forecast skips them and keeps nothing for them."""
        kind, words, after = step.kind, step.words.term, self.after
        holds, who = self.formulas.compile(test), step.to and self.formulas.code(step.to.term)
        blanks = self.formulas.code(words)

        def run(frame: Frame) -> int:
            world = frame.world
            if world.listener:
                with suppress(*UNKNOWN):
                    if holds(frame):
                        world.listener.told(frame, kind, words, who and who(frame))
            elif kind != "say" and not world.forecast and holds(frame):
                blanks(frame)
            return after

        self.needs([test, self.formulas.simple(words)])
        # Nobody listens to a plain program, since a play is retold with the general one.
        if kind != "say" or not self.formulas.plain:
            self.emit(run)
            self.ops[-1] = self.ops[-1]._replace(only_names=True)

    def on_marker(self, step: parts.Marker) -> None:
        rule, after = self.formulas.rule, self.after
        self.kinds.add(step.name)
        if step.name == "effects":
            self.block(rule.effects if rule else ())
            return
        # The defense may read any result of the attack.
        reads = [*self.game.results.by_slot, *self.formulas.dice, Part("defense", SUCCESS)]
        self.emit(lambda frame: follow_ups.defend(frame, after) if frame.defense else after, reads=reads)

    def on_let(self, step: parts.Let) -> None:
        for slot, formula in step.values:
            self.assign(slot, self.term(formula))

    def assign(self, slot: str, term: Term, *, passed: bool = False) -> None:
        read, after, numeric = (
            self.formulas.compile(term),
            self.after,
            term.type in NUMBERS and term.op in ("sum", "call", "if"),
        )

        def run(frame: Frame) -> int:
            value = read(frame)
            if passed and frame.world.listener:
                frame.world.listener.passed(frame, slot, term)
            frame.variables[slot] = sized(value) if numeric else value
            return after

        self.emit(run, [term], [slot])
        self.ops[-1] = self.ops[-1]._replace(only_names=True)

    def on_if(self, step: parts.If) -> None:
        test = self.term(step.test)
        if test.op == "constant":
            self.block(step.then if test.value else step.otherwise)
            return
        with self.only_if(test):
            self.block(step.then)
            jump = len(self.ops)
            if step.otherwise:
                self.emit(follow_ups.leave)
        if step.otherwise:
            self.block(step.otherwise)
            self.jump(jump, len(self.ops))

    def jump(self, here: int, to: int) -> None:
        self.ops[here] = self.ops[here]._replace(run=lambda frame: to, next=(to,))

    def on_repeat(self, step: parts.Repeat) -> None:
        term = self.term(step.over)
        over, left, slot, head = self.formulas.compile(term), f"left {len(self.ops)}", step.slot, self.after
        dice, counted = self.formulas.dice, term.type.item is None

        def start(frame: Frame) -> int:
            frame.variables[left] = range(1, sized(over(frame)) + 1) if counted else over(frame)
            return head

        self.emit(start, [term], [left])
        self.emit(follow_ups.leave, reads=[left])
        before = self.weight
        self.block(step.steps)
        with self.only_if(bridge.Term("not", TRUTH, None, (self.term(step.until),)) if step.until else YES):
            self.emit(follow_ups.leave)
            self.jump(len(self.ops) - 1, head)
        beyond, weight = len(self.ops), self.weight - before

        def turn(frame: Frame) -> int:
            variables = frame.variables
            items = variables[left]
            if not items:
                return beyond
            frame.world.spend(weight + (0 if counted else len(items) // 50))
            variables[slot], variables[left] = items[0], items[1:]
            for rolled in dice:  # Each pass rolls its own dice.
                variables.pop(rolled, None)
            return head + 1

        self.ops[head] = self.ops[head]._replace(run=turn, next=(head + 1, beyond))

    def inputs(self, fields: Names[Field], given: Inputs) -> dict[str, Term]:
        terms = {slot: self.term(formula) for slot, formula in given}
        defaults = {
            slot: bridge.Term("constant", NONE if field.default is None else field.type, field.default)
            for slot, field in fields.by_slot.items()
        }
        return defaults | terms

    def on_do(self, step: parts.Do) -> None:
        procedure = self.game.procedures.by_slot[step.procedure]
        for slot, term in self.inputs(procedure.inputs, step.inputs).items():
            self.assign(procedure.locals[slot], term, passed=True)
        self.block(procedure.steps)

    def on_roll(self, step: parts.Roll) -> None:
        kind = self.game.rolls[step.roll]
        inputs = tuple(self.inputs(kind.inputs, step.inputs).values())
        outputs = (step.slot, *(Part(step.slot, name) for name, _ in kind.also))
        self.throw(Throw(kind, self.term(step.dice), inputs, outputs), self.term(step.by))

    def throw(self, throw: Throw, by: Term) -> None:
        compile, after = self.formulas.compile, self.after
        who, dice, inputs, outputs = (
            compile(by),
            compile(throw.dice),
            [compile(each) for each in throw.inputs],
            throw.outputs,
        )

        def run(frame: Frame) -> int:
            values = frame.world.roll(frame, throw, who(frame), dice(frame), tuple([read(frame) for read in inputs]))
            if values is None:
                frame.pc = after
                return STOP
            frame.variables.update(zip(outputs, values, strict=False))
            return after

        self.kinds.add("roll")
        self.emit(run, [by, throw.dice, *throw.inputs], outputs)

    def act(self, action: Callable[..., None], *terms: Term) -> None:
        """An operation that calls `action` with the frame and the values of the terms."""
        reads, after = [self.formulas.compile(term) for term in terms], self.after

        def run(frame: Frame) -> int:
            action(frame, *[read(frame) for read in reads])
            return after

        self.emit(run, terms)

    def on_switchtarget(self, step: parts.SwitchTarget) -> None:
        self.act(lambda frame, who: setattr(frame, "target", who), self.term(step.to))

    def on_switchweapon(self, step: parts.SwitchWeapon) -> None:
        self.act(lambda frame: setattr(frame, "hand", step.hand))

    def on_change(self, step: parts.Change) -> None:
        path, phase, amount = step.path, step.kind, self.term(step.amount)
        field = self.game.field_at(self.game.traits if step.owner else self.game.situation, path)
        owner = self.term(step.owner) if step.owner else NOTHING
        in_hand = path[0] == WEAPON and owner.op == "actor"

        who, value, after = self.formulas.compile(owner), self.formulas.compile(amount), self.after

        def run(frame: Frame) -> int:
            changes.change(frame, who(frame), (frame.hand, *path[1:]) if in_hand else path, field, phase, value(frame))
            return after

        self.emit(run, [owner, amount])

    def on_deal(self, step: parts.Deal) -> None:
        terms = _, type, how = self.term(step.to), self.term(step.type), self.term(step.amount)
        if step.slot:
            both = bridge.Term("list", list_of(WHOLE), None, (number(0), how))
            self.assign(step.slot, bridge.Term("call", WHOLE, "max", (both,)))
        (who, kind, amount), after = map(self.formulas.compile, terms), self.after

        def run(frame: Frame) -> int:
            changes.deal(frame, who(frame), kind(frame), amount(frame), how)
            return after

        self.emit(run, terms)
        if type.op == "constant":
            self.ops[-1] = self.ops[-1]._replace(deals=type.value)

    def on_give(self, step: parts.Give) -> None:
        name, has_giver = step.condition, self.game.conditions[step.condition].has_giver
        slots = [slot for slot, _ in step.details]

        def give(frame: Frame, who: str, giver: str | None, lasts: int | None, *values: Any) -> None:
            giver = (giver or (frame.target if who == frame.actor else frame.actor)) if has_giver else ""
            changes.give(frame, who, name, giver, dict(zip(slots, values, strict=True)), step.until, lasts)

        giver, lasts = (self.term(each) if each else NOTHING for each in (step.giver, step.lasts))
        self.act(give, self.term(step.to), giver, lasts, *(self.term(formula) for _, formula in step.details))

    def on_end(self, step: parts.End) -> None:
        giver = self.term(step.giver) if step.giver else NOTHING
        self.act(lambda frame, who, giver: changes.end(frame, who, step.condition, giver), self.term(step.to), giver)

    def on_perform(self, step: parts.Perform) -> None:
        def ready(formula: Formula | None) -> Any:
            return formula and Formula(self.term(formula), formula.at)

        maneuver = step.maneuver if step.maneuver.term.op == "choice" else ready(step.maneuver)
        choose = tuple((name, ready(formula)) for name, formula in step.choose)
        choose += tuple((f"defense.{name}", ready(formula)) for name, formula in step.defense_chooses)
        step = step._replace(
            maneuver=maneuver,
            actor=ready(step.actor),
            target=ready(step.target),
            defense=ready(step.defense),
            choose=choose,
            defense_chooses=(),
        )
        self.kinds |= {"perform", "pass"} if step.defense and step.defense.term.uses("side_maneuver") else {"perform"}
        terms = [self.formulas.simple(formula.term) for formula in parts.formulas_in(step)]
        writes = [Part(step.slot, slot) for slot in self.game.results.by_slot] if step.slot else []
        self.emit(follow_ups.performer(step, self.formulas, self.after), terms, writes)

    def on_signal(self, step: parts.Signal) -> None:
        term = self.term(step.to)
        whose, several, event = self.formulas.compile(term), term.type.item is not None, step.event
        slot, here = f"queue {len(self.ops)}", self.after

        def gather(frame: Frame) -> int:
            for sheet in frame.sheets.values():
                if sheet.conditions:
                    frame.variables[slot] = follow_ups.listeners(
                        frame, event, whose(frame) if several else (whose(frame),)
                    )
                    return here
            return here + 1

        self.emit(gather, [term], [slot])
        self.emit(lambda frame: follow_ups.react(frame, event, slot, here), reads=[slot])
