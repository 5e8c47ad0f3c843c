"""Sorts a maneuver's requirements, modifiers and effects under the headings of its card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from maneuvers.engine import bridge
from maneuvers.formulas.terms import NO, YES, Term
from maneuvers.formulas.types import TRUTH
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import fold, one_line
from maneuvers.model import clauses
from maneuvers.model import steps as parts
from maneuvers.model.declarations import SUCCESS, Condition
from maneuvers.model.rules import Rule
from maneuvers.present import sentences
from maneuvers.present.phrases import Phrases
from maneuvers.present.prose import after

REQUIRES, MODIFIERS, PLAY = "Requires", "Modifiers", "How it goes"
WON, LOST, DEPENDS, ALWAYS, EFFECTS = "On a success", "On a failure", "After the roll", "Whatever the roll", "Effects"
ORDER = (REQUIRES, MODIFIERS, PLAY, EFFECTS, WON, LOST, DEPENDS, ALWAYS)
_SUCCEEDED = bridge.Term("result", TRUTH, SUCCESS, label=SUCCESS)
_FAILED = bridge.Term("not", TRUTH, None, (_SUCCEEDED,))
_OUTCOMES = parts.Give | parts.End | parts.Tell | parts.Deal | parts.Do


class Line(NamedTuple):
    section: str
    text: str
    at: Place
    part: object  # the item of the record's list that it comes from
    ruling: bool = False


class Lines:
    def __init__(self, phrases: Phrases, rule: Rule, *, can_fail: bool) -> None:
        self.phrases = phrases
        self.game = phrases.game
        self.rule = rule
        self.can_fail = can_fail
        found: tuple[clauses.Requirement | clauses.Modifier | parts.Step, ...]
        found = (*rule.requires, *rule.modifiers, *parts.nested(rule.effects))
        self._headings = {word for each in found for word in fold(each.heading).split("_")} - {""}

    def all(self) -> list[Line]:
        found = [*self.requirements(self.rule.requires), *self._modifiers(), *self._own_steps()]
        for step in self.rule.effects:
            found += self._step(step, step, [_SUCCEEDED] if step.needs_success else [], "")
        return found

    def _tests(self, when: Term | None, heading: str) -> list[Term] | None:
        """The parts of a test that are worth saying, or None if it can never hold."""
        test = self.phrases.formulas.simple(when) if when else YES
        if test.same_as(NO):
            return None
        own = set(fold(heading).split("_"))
        # "Superior" says `when: superior` already, and so also that the rest of the card is `not superior`.
        return [
            each
            for each in _conjuncts(test)
            if not each.same_as(YES) and _switch(each) not in own and _opposite_switch(each) not in self._headings
        ]

    def requirements(self, given: Sequence[clauses.Requirement]) -> Iterator[Line]:
        for each in given:
            tests = self._tests(each.when.term if each.when else None, each.heading)
            if tests is not None and not self.phrases.formulas.simple(each.check.term).same_as(YES):
                text = sentences.requirement(self.phrases, each, tests)
                yield Line(each.heading or REQUIRES, text, each.check.at, each)

    def _modifiers(self) -> Iterator[Line]:
        names = [rule.draft.name for rule in self.rule.ancestry()]
        for each in self.rule.modifiers:
            if (tests := self._tests(each.when.term if each.when else None, each.heading)) is not None:
                text = sentences.modifier(self.phrases, each, tests, [*names, each.heading])
                yield Line(each.heading or MODIFIERS, text, each.amount.at, each)

    def _own_steps(self) -> Iterator[Line]:
        """A procedure is mostly the game's routine, so only its worded steps and its own plain outcomes show."""
        routine = [step for rule in self.rule.ancestry() if rule.draft.template for step in rule.steps]
        if self.game.ordinary in self.game.rules:
            routine += self.game.rules[self.game.ordinary].steps
        called = None
        for top in self.rule.steps:
            for step in parts.nested((top,)):
                if step.text and self._tests(step.when.term if step.when else None, "") is not None:
                    yield Line(step.heading or PLAY, step.text, step.at, top)
            if top.text or top in routine or not isinstance(top.action, _OUTCOMES):
                continue
            called = called or {
                s.action.procedure for s in parts.nested(tuple(routine)) if isinstance(s.action, parts.Do)
            }
            usual = isinstance(top.action, parts.Do) and top.action.procedure in called
            if not usual and not any(formula.term.uses("variable") for formula in parts.formulas_in(top)):
                yield from self._step(top, top, [], top.heading or PLAY)

    def _step(self, step: parts.Step, top: parts.Step, outer: list[Term], heading: str) -> Iterator[Line]:
        heading, action = step.heading or heading, step.action
        if (own := self._tests(step.when.term if step.when else None, heading)) is None:
            return
        tests = outer + own
        if step.text:
            # The author's words stand for the test too, and for all inside but what has a heading of its own.
            branch = self._tests(action.test.term, heading) if isinstance(action, parts.If) else None
            whole = tests + (branch if branch and not getattr(action, "otherwise", ()) else [])
            yield Line(heading or self._section(whole), step.text, step.at, top)
            for inner in parts.nested((step,))[1:]:
                if inner.heading and inner.heading != heading:
                    yield from self._step(inner, top, tests, "")
        elif isinstance(action, parts.If):
            opposite = bridge.Term("not", TRUTH, None, (action.test.term,))
            for test, steps in ((action.test.term, action.then), (opposite, action.otherwise)):
                if (branch := self._tests(test, heading)) is not None:
                    for inner in steps:
                        yield from self._step(inner, top, tests + branch, heading)
        elif text := self._words(action):
            section = heading or self._section(tests)
            said = {WON: _SUCCEEDED, LOST: _FAILED, EFFECTS: _SUCCEEDED}.get(section)
            text = sentences.provided(self.phrases, [t for t in tests if not (said and t.same_as(said))], text)
            yield Line(section, text, step.at, top, isinstance(action, parts.Tell) and action.kind == "ruling")

    def _words(self, action: parts.Action) -> str:
        if isinstance(action, parts.Repeat):
            over, name = self.phrases.of(action.over.term), (action.slot or "").rpartition(":")[2] or "one"
            opening = f"For each {name} of {over}:" if action.over.term.type.item else f"{over} times over:"
            until = f" Stop once {self.phrases.of(action.until.term)}." if action.until else ""
            inside = self._run_together(action.steps)
            return inside and after(opening, inside) + until
        if (
            isinstance(action, parts.Do)
            and (procedure := self.game.procedures.by_slot[action.procedure]).summary is None
        ):
            inside = self._run_together(procedure.steps)
            fields = procedure.inputs.by_slot
            given = "; ".join(f"{fields[slot].label} is {self.phrases.of(each.term)}" for slot, each in action.inputs)
            return f"{inside} Here {given}." if inside and given else inside
        return sentences.action(self.phrases, action)

    def _run_together(self, steps: parts.Steps) -> str:
        return " ".join(line.text for step in steps for line in self._step(step, step, [], PLAY))

    def _section(self, tests: list[Term]) -> str:
        if not self.can_fail:
            return EFFECTS
        for section, outcome in ((WON, _SUCCEEDED), (LOST, _FAILED)):
            if any(test.same_as(outcome) for test in tests):
                return section
        return DEPENDS if any(test.uses("result") or test.uses("side_result") for test in tests) else ALWAYS

    def conditions(self) -> list[Condition]:
        """The conditions that its effects can give, which the card explains."""
        found: dict[str, Condition] = {}
        waiting, called = parts.nested(self.rule.effects), set()
        for step in waiting:
            if isinstance(step.action, parts.Give):
                found[step.action.condition] = self.game.conditions[step.action.condition]
            elif isinstance(step.action, parts.Do) and step.action.procedure not in called:
                called.add(step.action.procedure)
                waiting += parts.nested(self.game.procedures.by_slot[step.action.procedure].steps)
        return [each for each in found.values() if one_line(each.summary) and not each.quiet]


def _conjuncts(test: Term) -> list[Term]:
    return [found for arg in test.args for found in _conjuncts(arg)] if test.op == "and" else [test]


def _switch(test: Term) -> str | None:
    """The key or choice that a test asks only to be on."""
    if test.op == "compare" and test.value == ">" and test.args[1].op == "constant" and test.args[1].value == 0:
        test = test.args[0]
    return str(test.value) if test.op in ("key", "choice") else None


def _opposite_switch(test: Term) -> str | None:
    return _switch(test.args[0]) if test.op == "not" and test.args[0].op == "key" else None
