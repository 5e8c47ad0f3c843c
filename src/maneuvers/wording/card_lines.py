"""Sorts a maneuver's requirements, modifiers and effects under the headings of its card."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from maneuvers.common.places import Place
from maneuvers.common.spelling import fold
from maneuvers.formulas import terms
from maneuvers.formulas.slots import name_of
from maneuvers.formulas.terms import YES, Term, is_no, is_yes
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula, Modifier, Requirement
from maneuvers.rules.model.declarations import SUCCEEDED
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.model.steps import Step, Steps, formulas_in, nested, procedures_called
from maneuvers.wording import sentences
from maneuvers.wording.author_text import AuthorText, conjuncts, is_left_off
from maneuvers.wording.formula_words import FormulaWords
from maneuvers.wording.grammar import after

REQUIRES, MODIFIERS, PLAY = "Requires", "Modifiers", "How it goes"
WON, LOST, DEPENDS, ALWAYS, EFFECTS = "On a success", "On a failure", "After the roll", "Whatever the roll", "Effects"
HOUSE = "At this table"
ORDER = (REQUIRES, MODIFIERS, HOUSE, PLAY, EFFECTS, WON, LOST, DEPENDS, ALWAYS)

_FAILED = terms.Not(SUCCEEDED)
# The test that each of these headings has said already.
_SAID_BY: dict[str, Term] = {WON: SUCCEEDED, LOST: _FAILED, EFFECTS: SUCCEEDED}
_OUTCOMES = steps.Give | steps.End | steps.Change | steps.Tell | steps.Deal | steps.Do


class CardLine(NamedTuple):
    section: str
    text: str
    at: Place
    # The item of the record's list that it comes from, if it does.
    part: Requirement | Modifier | Step | None
    ruling: bool = False

    def in_full(self) -> str:
        return f"Game master: {self.text}" if self.ruling else self.text


class CardLines:
    """With no rule behind its `words`, it serves a condition or the table's rules."""

    def __init__(self, words: FormulaWords, *, can_fail: bool = False) -> None:
        self.words = words
        self.game, rule = words.game, words.formulas.rule
        self.author_text = AuthorText(self.game, rule)
        self.can_fail = can_fail
        parts: list[Requirement | Modifier | Step] = (
            [*rule.requires, *rule.modifiers, *nested(rule.effects)] if rule else []
        )
        self._heading_words = {word for part in parts for word in _words_of(part.heading)}

    def requirements(self, given: Iterable[Requirement]) -> Iterator[CardLine]:
        for each in given:
            tests, own = self._tests(_when(each.when), each.heading), self.author_text.of(each)
            if tests is not None and not is_yes(self.words.formulas.simple(each.check.term)) and not is_left_off(own):
                text = own or sentences.requirement(self.words, each, tests)
                yield CardLine(each.heading or REQUIRES, text, each.check.at, each)

    def modifiers(self, given: Iterable[Modifier], obvious: Sequence[str]) -> Iterator[CardLine]:
        """`obvious` are the causes that go without saying."""
        said: set[str] = set()
        for each in given:
            tests, own = self._tests(_when(each.when), each.heading), self.author_text.of(each)
            # One entry that both adds and limits is two modifiers, with one text.
            if tests is not None and own not in said and not is_left_off(own):
                said |= {own} - {""}
                text = own or sentences.modifier(self.words, each, tests, [*obvious, each.heading])
                yield CardLine(each.heading or MODIFIERS, text, each.amount.at, each)

    def effects(self, given: Steps) -> Iterator[CardLine]:
        for step in given:
            yield from self._step(step, step, [SUCCEEDED] if step.needs_success else [], "")

    def each_line(self, given: Steps) -> list[str]:
        return [line.in_full() for step in given for line in self._step(step, step, [], PLAY)]

    def run_together(self, given: Steps) -> str:
        return " ".join(self.each_line(given))

    def _tests(self, when: Term, heading: str) -> list[Term] | None:
        """The parts of a test that are worth saying, or None if it can never hold."""
        test = self.words.formulas.simple(when)
        if is_no(test):
            return None
        # The heading "Superior" implies `when: superior`, and `not superior` for the rest of the card.
        return [
            each
            for each in conjuncts(test)
            if not is_yes(each)
            and _switched_on(each) not in _words_of(heading)
            and _switched_off(each) not in self._heading_words
        ]

    def own_steps(self, rule: Rule, live: Collection[Step]) -> Iterator[CardLine]:
        """Most built-in steps are the game's standard ones, so only those with `text`, and plain outcomes, show."""
        standard = standard_steps(self.game, rule)
        shared = set(nested(standard))
        # An author who gives some steps a `text` has said which ones matter.
        is_worded = any(each.text for each in nested(rule.steps) if each not in shared and not each.at.source.built_in)
        for top in rule.steps:
            if top not in standard and not top.at.source.built_in and not is_worded:
                yield from self._step(top, top, [], top.heading or PLAY)
                continue
            for step in (each for each in nested((top,)) if each.text and each in live):
                if not (own := self.author_text.of(step, top)):
                    yield from self._step(step, top, [], step.heading or PLAY)
                elif self._tests(_when(step.when), "") is not None and not is_left_off(own):
                    yield CardLine(step.heading or PLAY, own, step.at, top)
            if not top.text and top not in standard and _is_plain_outcome(top, standard):
                yield from self._step(top, top, [], top.heading or PLAY)

    def _step(self, step: Step, top: Step, outer: list[Term], heading: str) -> Iterator[CardLine]:
        heading = step.heading or heading
        action = step.action
        own = self._tests(_when(step.when), heading)
        if own is None:
            return
        tests = outer + own
        if text := self.author_text.of(step, top):
            yield from self._in_authors_words(step, top, tests, heading, text)
        elif isinstance(action, steps.If):
            for test, branch in ((action.test.term, action.then), (terms.Not(action.test.term), action.otherwise)):
                if (more := self._tests(test, heading)) is not None:
                    for inner in branch:
                        yield from self._step(inner, top, tests + more, heading)
        elif text := self._sentence(action):
            section = heading or self._section(tests)
            unsaid = [test for test in tests if not (section in _SAID_BY and test.same_as(_SAID_BY[section]))]
            is_ruling = isinstance(action, steps.Tell) and action.kind == "ruling"
            yield CardLine(section, sentences.provided(self.words, unsaid, text), step.at, top, is_ruling)

    def _in_authors_words(
        self, step: Step, top: Step, tests: list[Term], heading: str, text: str
    ) -> Iterator[CardLine]:
        """The text covers the step's test too, and every step inside it that has no heading of its own."""
        whole = tests
        if isinstance(step.action, steps.If) and not step.action.otherwise:
            whole = tests + (self._tests(step.action.test.term, heading) or [])
        if not is_left_off(text):
            yield CardLine(heading or self._section(whole), text, step.at, top)
        for inner in nested((step,))[1:]:
            if inner.heading and inner.heading != heading:
                yield from self._step(inner, top, tests, "")

    def _sentence(self, action: steps.Action) -> str:
        match action:
            case (steps.Repeat() as passes) | steps.Volley(passes):
                return self._repeated(passes)
            case steps.Do() if action is steps.AFTER:
                return ""
            case steps.Do(procedure) if self.game.procedures.by_slot[procedure].summary is None:
                return self._spelled_out(action)
        return sentences.action(self.words, action)

    def _repeated(self, action: steps.Repeat) -> str:
        inside = self.run_together(action.steps)
        over = self.words.of(action.over.term)
        if action.over.term.type.item:
            opening = f"For each {name_of(action.slot) if action.slot else 'one'} of {over}:"
        else:
            opening = f"All of this happens {sentences.times_in_words(over)}:"
        until = f" Stop once {self.words.of(action.until.term)}." if action.until else ""
        return after(opening, inside) + until if inside else ""

    def _spelled_out(self, action: steps.Do) -> str:
        procedure = self.game.procedures.by_slot[action.procedure]
        inside = self.run_together(procedure.steps)
        fields = procedure.inputs.by_slot
        given = "; ".join(f"{fields[slot].label} is {self.words.of(each.term)}" for slot, each in action.inputs)
        return f"{inside} Here {given}." if inside and given else inside

    def _section(self, tests: list[Term]) -> str:
        if not self.can_fail:
            return EFFECTS
        for section in (WON, LOST):
            if any(test.same_as(_SAID_BY[section]) for test in tests):
                return section
        return DEPENDS if any(test.uses(terms.Result, terms.SideResult) for test in tests) else ALWAYS


def standard_steps(game: Game, rule: Rule) -> Steps:
    """The steps that its game's templates give to any maneuver."""
    standard = tuple(step for each in rule.ancestry() if each.draft.template for step in each.steps)
    return standard + (game.rules[game.ordinary].steps if game.ordinary in game.rules else ())


def _when(formula: Formula | None) -> Term:
    return formula.term if formula else YES


def _words_of(heading: str) -> list[str]:
    return fold(heading).split("_") if heading else []


def _is_plain_outcome(step: Step, standard: Steps) -> bool:
    """Whether it can be told by itself: it is not a standard step, and reads nothing that another step named."""
    if not isinstance(step.action, _OUTCOMES) or step.action is steps.AFTER:
        return False
    if isinstance(step.action, steps.Do) and step.action.procedure in procedures_called(standard):
        return False
    return not any(formula.term.uses(terms.Variable) for formula in formulas_in(step))


def _switched_on(test: Term) -> str | None:
    """The key or choice that a test asks only to be on."""
    if isinstance(test, terms.Compare) and test.sign == ">" and terms.is_number(test.right, 0):
        test = test.left
    return test.slot if isinstance(test, terms.Key | terms.Chosen) else None


def _switched_off(test: Term) -> str | None:
    """The key that a test asks only to be off."""
    return test.test.slot if isinstance(test, terms.Not) and isinstance(test.test, terms.Key) else None
