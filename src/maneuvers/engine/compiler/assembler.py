"""Turns each kind of step into operations."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

from maneuvers.common.errors import NoValue
from maneuvers.engine.compiler.formulas import ManeuverFormulas
from maneuvers.engine.compiler.world_steps import WorldSteps
from maneuvers.engine.runtime.defenses import DEFENSE_SUCCEEDED, aim_at, defend
from maneuvers.engine.runtime.follow_ups import FollowUp
from maneuvers.engine.runtime.log import Told
from maneuvers.engine.runtime.program import DEFENSE, Op, Program, RollStep
from maneuvers.engine.runtime.reasons import Absent, MissingTrait
from maneuvers.engine.runtime.running import leave
from maneuvers.engine.runtime.world import Frame
from maneuvers.formulas import terms
from maneuvers.formulas.compiler import sized
from maneuvers.formulas.slots import Local, Part, Slot
from maneuvers.formulas.terms import NO, YES, Constant, Term, is_no
from maneuvers.formulas.types import COMBATANT, NONE, WHOLE
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula, Inputs
from maneuvers.rules.model.declarations import OFF_HAND, SUCCEEDED, SUCCESS, Field, Names
from maneuvers.rules.model.fight_rules import AMOUNT, KIND, VICTIM
from maneuvers.rules.model.hands import HAND, OTHER_WEAPON, trait_meant
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.model.steps import Step, Steps, formulas_in, read_at_once

_MayEndConditions = steps.Change | steps.Deal | steps.Give | steps.End | steps.Swap | steps.Signal


class Assembler(WorldSteps):
    def __init__(self, formulas: ManeuverFormulas) -> None:
        super().__init__(formulas)
        self.defends = self.passes_defense = self.performs = self.has_effects = self.deals = False
        # The inputs of the procedures that it runs. A step that changes one adds to its working.
        self._inputs: set[Slot] = set()
        self._is_reacting = False

    def program(self, given: Steps) -> Program:
        if self.formulas.rule:
            self.run_endings()  # Of conditions that had lapsed before the play.
            self.pay_for_turn(self.formulas.rule)
        self.block(given)
        self.use_up()
        self.ops.append(Op(leave, self.at, ()))
        program = Program(self.formulas.rule, self.formulas, self.ops, self.weight)
        program.has_target = self.reads.target_needed
        program.has_effects = self.has_effects
        program.rolls = self.rolls
        program.performs = self.performs
        program.deals = self.deals
        program.defends = self.defends
        program.passes_defense = self.passes_defense
        return program

    def pay_for_turn(self, rule: Rule) -> None:
        if (fight := self.game.present_fight) and fight.costs and not rule.automatic:
            place = self.reserve()
            self.block(fight.costs)
            beyond = self.here
            self.fill(place, lambda frame: beyond if frame.is_follow_up else place + 1, place + 1, beyond)

    def block(self, given: Steps) -> None:
        for step in given:
            self.step(step)

    def step(self, step: Step) -> None:
        self.at = step.at
        when = step.when.term if step.when else YES
        if step.needs_success:
            when = terms.And((SUCCEEDED, when))
        test = self.ready(Formula(when, step.at))
        if is_no(test):
            return
        if isinstance(step.action, steps.Tell):
            # Words change nothing, so their test is part of them, and the odds keep nothing for it.
            self.tell(step.action, test)
            return
        with self.only_if(test):
            if not isinstance(step.action, steps.Let):
                self.note_uses(read_at_once(step.action))
            self.action(step.action)
            if isinstance(step.action, _MayEndConditions):
                self.run_endings()

    def action(self, action: steps.Action) -> None:
        match action:
            case steps.Marker("defend"):
                if not self.game.leaves_out(action, self.formulas.rule):
                    self.defend()
            case steps.Marker():
                self.has_effects = True
                self.block(self.formulas.rule.effects if self.formulas.rule else ())
            case steps.Let(values):
                for slot, formula in values:
                    self.note_uses([formula])
                    self.assign(slot, self.ready(formula), passed=slot in self._inputs)
            case steps.If():
                self.branch(action)
            case steps.Repeat():
                with self.repeating(action):
                    self.block(action.steps)
            case steps.Volley():
                self.volley(action)
            case steps.Do():
                self.do(action)
            case steps.Roll():
                self.roll(action)
            case steps.Tell():
                self.tell(action, YES)
            case steps.Change():
                self.change(action)
            case steps.Deal():
                self.deal_and_react(action)
            case steps.Give():
                self.give(action)
            case steps.End():
                self.end(action)
            case steps.SwitchTarget(to):
                self.add_call(aim_at, self.ready(to))
            case steps.SwitchWeapon(hand):
                self.switch_weapon(hand)
            case steps.Swap():
                self.swap(action)
            case steps.Perform():
                self.perform(action)
            case steps.Signal():
                self.signal(action)
            case _:
                assert_never(action)

    def deal_and_react(self, step: steps.Deal) -> None:
        """Damage that a fight's `on_damage` steps deal does not set them off again."""
        self.deals = True
        fight = self.game.present_fight
        if not fight or not fight.on_damage or self._is_reacting:
            self.deal(step)
            return
        self.deal(step, names=(VICTIM, KIND, AMOUNT))
        self._is_reacting = True
        with self.only_if(terms.Compare(terms.Variable(AMOUNT, type=WHOLE), ">", terms.number(0))):
            self.block(fight.on_damage)
        self._is_reacting = False

    def defend(self) -> None:
        after = self.after
        self.defends = True
        # The defense may read any key of the attack.
        reads = [*self.game.read_of_attacks, *self.formulas.dice_of_keys, DEFENSE_SUCCEEDED]
        results = [Part(DEFENSE, slot) for slot in self.game.results.by_slot]

        def run(frame: Frame) -> int:
            return defend(frame, after) if frame.defense or frame.defenses else after

        self.add(run, reads=reads, may_write=results)

    def branch(self, step: steps.If) -> None:
        test = self.ready(step.test)
        if isinstance(test, Constant):
            self.block(step.then if test.value else step.otherwise)
            return
        with self.only_if(test):
            self.block(step.then)
            past_otherwise = self.reserve() if step.otherwise else None
        if past_otherwise is not None:
            self.block(step.otherwise)
            self.jump(past_otherwise, self.here)

    @contextmanager
    def repeating(self, step: steps.Repeat) -> Iterator[None]:
        """The operations that are added meanwhile are one pass."""
        term = self.ready(step.over)
        over, counted = self.formulas.compile(term), term.type.item is None
        left = Local("items left")
        slot = step.slot
        of_keys = self.formulas.dice_of_keys
        unrolled = Local("dice not yet rolled")
        head = self.after

        def start(frame: Frame) -> int:
            frame.variables[left] = range(1, sized(over(frame)) + 1) if counted else over(frame)
            frame.variables[unrolled] = tuple([name for name in of_keys if name not in frame.variables])
            return head

        self.add(start, [term], writes=[left, unrolled], may_write=[slot, *of_keys] if slot else of_keys)
        self.reserve(reads=[left, unrolled])
        weight_before = self.weight
        yield
        with self.only_if(terms.Not(self.ready(step.until)) if step.until else YES):
            self.jump(self.reserve(), head)
        beyond = self.here
        # A pass pays for its own operations, and for forgetting the keys' dice.
        weight = self.weight - weight_before + len(of_keys) // 10

        def next_pass(frame: Frame) -> int:
            variables = frame.variables
            items = variables[left]
            if not items:
                return beyond
            frame.world.spend(weight + (0 if counted else len(items) // 50))
            if slot:
                variables[slot] = items[0]
            variables[left] = items[1:]
            for rolled in variables[unrolled]:  # Each pass rolls its own, unless they were rolled before the first.
                variables.pop(rolled, None)
            return head + 1

        self.fill(head, next_pass, head + 1, beyond)

    def volley(self, step: steps.Volley) -> None:
        count = step.passes.slot or Local("attack")
        aim, any_hit = Local("first aim"), Local("any hit")
        noted = self.after

        def note_aim(frame: Frame) -> int:
            frame.variables[aim] = frame.target, frame.hand, frame.target_hand
            return noted

        def aim_as_at_first() -> None:
            after = self.after

            def run(frame: Frame) -> int:
                first, hand, target_hand = frame.variables[aim]
                aim_at(frame, first)
                frame.hand, frame.target_hand = hand, target_hand
                return after

            self.add(run, reads=[aim])

        self.add(note_aim, writes=[aim])
        self.assign(any_hit, NO)
        with self.repeating(step.passes._replace(slot=count)):
            aim_as_at_first()
            if step.at:
                turn = terms.Call("item", (self.ready(step.at), terms.Variable(count, type=WHOLE)), type=COMBATANT)
                self.add_call(aim_at, turn)
            self.assign(SUCCESS, YES)
            self.block(step.passes.steps)
            self.use_up()
            self.assign(any_hit, terms.Or((terms.Variable(any_hit), SUCCEEDED)))
        aim_as_at_first()
        self.assign(SUCCESS, terms.Variable(any_hit))

    def switch_weapon(self, slot: str) -> None:
        def switch(frame: Frame) -> None:
            frame.hand = trait_meant(slot, frame.hand) if slot == OTHER_WEAPON else slot

        self.reads.weapons.add((HAND, OTHER_WEAPON if slot == OTHER_WEAPON else OFF_HAND))
        self.add_call(switch)

    def inputs(self, fields: Names[Field], given: Inputs) -> dict[str, Term]:
        """A term for each input, in the order of their declaration."""
        found: dict[str, Term] = {
            slot: Constant(field.default, type=NONE if field.default is None else field.type)
            for slot, field in fields.by_slot.items()
        }
        return found | {slot: self.ready(formula) for slot, formula in given}

    def do(self, step: steps.Do) -> None:
        procedure = self.game.procedures.by_slot[step.procedure]
        # A house rule's procedure need not take an input that has a default.
        given = tuple((slot, formula) for slot, formula in step.inputs if slot in procedure.locals)
        for slot, term in self.inputs(procedure.inputs, given).items():
            self.assign(procedure.locals[slot], term, passed=True)
        self._inputs.update(procedure.locals.values())
        self.block(procedure.steps)

    def roll(self, step: steps.Roll) -> None:
        kind = self.game.rolls[step.roll]
        inputs = self.inputs(kind.inputs, step.inputs)
        outputs = (step.slot, *(Part(step.slot, name) for name, _ in kind.also))
        dice = self.ready(step.dice) if step.dice else self.formulas.simple(kind.own_count(inputs))
        self.add_roll(RollStep(kind, dice, tuple(inputs.values()), outputs), self.ready(step.by))

    def tell(self, step: steps.Tell, test: Term) -> None:
        formulas, after = self.formulas, self.after
        kind, words = step.kind, step.words.term
        holds = formulas.compile(test)
        who = formulas.code(step.to.term, True) if step.to else None
        simple = formulas.simple(words)
        # A blank is worked out now if a mistake in it should stop the play, or if it makes a choice.
        makes_a_choice = any(formulas.choices[slot].mid_play for slot in formulas.reads([simple]).choices)
        blanks = formulas.code(words) if kind != "say" or makes_a_choice else None

        def run(frame: Frame) -> int:
            log = frame.world.log
            if log is None:
                return after
            try:
                if not holds(frame):
                    return after
                if blanks:
                    blanks(frame)
            except (Absent, MissingTrait, NoValue):
                if kind == "say":
                    return after  # It only explains, so it is never worth stopping the play for.
                raise
            log.append(Told(frame.moment(), kind, words, who(frame) if who else None))
            return after

        self.note_reads([test, simple])
        self.add(run, only_names=True)

    def perform(self, step: steps.Perform) -> None:
        def ready(formula: Formula) -> Formula:
            return Formula(self.ready(formula), formula.at)

        step = step._replace(
            maneuver=ready(step.maneuver),
            choose=tuple((name, ready(formula)) for name, formula in step.choose),
            defense_chooses=tuple((name, ready(formula)) for name, formula in step.defense_chooses),
            actor=ready(step.actor) if step.actor else None,
            target=ready(step.target) if step.target else None,
            defense=ready(step.defense) if step.defense else None,
        )
        self.performs = True
        self.use_up()  # A follow-up is another maneuver.
        if step.defense and step.defense.term.uses(terms.SideManeuver):
            self.passes_defense = True
        formulas = [self.formulas.simple(formula.term) for formula in formulas_in(step)]
        results = [Part(step.slot, slot) for slot in self.game.results.by_slot] if step.slot else []
        self.add(FollowUp(step, self.formulas, self.after), formulas, writes=results)
