"""A maneuver's keys as its card prints them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from maneuvers.common.spelling import one_line
from maneuvers.engine.compiler.formulas import ManeuverFormulas
from maneuvers.formulas import terms
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.terms import NOTHING, YES, Constant, Term, is_none, is_number
from maneuvers.formulas.types import NUMBERS, TEXT, TRUTH
from maneuvers.rules.model.declarations import Field
from maneuvers.rules.model.rules import Rule
from maneuvers.wording.author_text import AuthorText, is_left_off
from maneuvers.wording.formula_words import FormulaWords
from maneuvers.wording.grammar import dice_noun, heading
from maneuvers.wording.keys_in_use import KeysInUse
from maneuvers.wording.printer import SUM

# Games print a code such as [X+2] without spaces.
_CODE = re.compile(r"\[[^\]]*\]")


class Fact(NamedTuple):
    key: str
    label: str
    value: str


class CardKeys:
    def __init__(self, formulas: ManeuverFormulas) -> None:
        assert formulas.rule is not None
        self.formulas = formulas
        self.rule = formulas.rule
        self.words = FormulaWords(formulas)
        self.author_text = AuthorText(formulas.game, formulas.rule)

    def on_the_card(self, in_use: KeysInUse) -> Iterator[Fact]:
        rule, simple = self.rule, self.formulas.simple
        template = next((each for each in rule.ancestry() if each.draft.template), None)
        for slot, field in self.formulas.game.keys.by_slot.items():
            if field.card == "never" or self.formulas.key_term(slot) is None:
                continue
            term = rule.keys[slot].term
            usual = template.keys.get(slot) if template else None
            is_usual = usual is not None and usual.term.same_as(term) and not _is_worded(rule, slot)
            if is_usual and (field.card != "always" or slot not in in_use.keys):
                continue
            if usual and not is_usual and field.card != "always" and simple(usual.term).size > 3:
                term = _in_terms_of(term, usual.term)
            if not is_left_off(self.own_text(slot)):
                yield self.fact(field, term)

    def fact(self, field: Field, term: Term) -> Fact:
        own = self.own_text(field.slot)
        value = own if own and not is_left_off(own) else self.in_words(field, term, self.formula_of)
        return Fact(field.slot, heading(field.heading or field.label), one_line(value))

    def own_text(self, slot: str) -> str:
        """A template's words cover every case, so they give way where a requirement rules some out."""
        term = self.formula_of(slot)
        is_narrowed = not _is_worded(self.rule, slot) and not self._simple(term).same_as(self.formulas.simple(term))
        return "" if is_narrowed else self.author_text.of_key(slot)

    def formula_of(self, slot: str) -> Term:
        return self.rule.keys[slot].term if slot in self.rule.keys else NOTHING

    def in_words(self, field: Field, term: Term, other_key: Callable[[str], Term]) -> str:
        term = self._simple(term)
        if is_number(term):
            term = terms.number(field.bounded(term.value))
        if field.text and not is_none(term):
            return self._laid_out(field.text.term, lambda slot: term if slot == field.slot else other_key(slot))
        value = self.words.of(term)
        if is_number(term):
            value = f"{term.value:+}" if field.modifier else str(term.value)
        elif term.type == TRUTH and not isinstance(term, Constant):
            value = f"if {value}"
        elif isinstance(term, terms.If) and term.type in NUMBERS and is_none(term.otherwise):
            value += f"; otherwise no {field.label}"
        if field.counts_dice and isinstance(term, Constant | terms.Chosen) and not is_none(term):
            value += f" {dice_noun(value)}"
        return value

    def _laid_out(self, layout: Term, key: Callable[[str], Term]) -> str:
        """The game's way of putting a key, with this maneuver's formulas in its blanks."""
        text = ""
        for piece in layout.args:
            filled = self._simple(piece).replace(lambda part: key(part.slot) if isinstance(part, terms.Key) else None)
            if isinstance(filled := self._simple(filled), Constant) and filled.type == TEXT:
                text += filled.value
            else:
                text += self.words.of(filled, SUM)
        return _CODE.sub(lambda code: re.sub(r" ([-+]) ", r"\1", code[0]), text)

    def _simple(self, term: Term) -> Term:
        """There is no need to say what happens with no weapon, if it cannot be played without one."""
        needed = [thing for each in self.rule.requires if each.when is None for thing in _needed_by(each.check.term)]

        def known(part: Term) -> Term | None:
            is_needed = isinstance(part, terms.Has) and any(part.thing.same_as(thing) for thing in needed)
            return YES if is_needed else None

        simple = self.formulas.simple(term)
        return simplify(simple, self.formulas.writer, known) if needed else simple


def _is_worded(rule: Rule, slot: str) -> bool:
    """Whether a maneuver, and not just its template, has words of its own for a key."""
    return any(slot in each.draft.texts for each in rule.ancestry() if not each.draft.template)


def _needed_by(check: Term) -> Iterator[Term]:
    """The things without which a test cannot be true."""
    match check:
        case terms.And(tests):
            yield from (thing for test in tests for thing in _needed_by(test))
        case terms.Compare(left, "==" | ">" | ">=", Constant(value)) if value is not None and value is not False:
            yield from _needed_by(left)
        case terms.Among(item) if not check.negated:
            yield from _needed_by(item)
        case terms.Has(thing) | terms.Present(thing):
            yield from (thing, *_needed_by(thing))
        case terms.GearField(owner):
            yield from (owner, *_needed_by(owner))


def _in_terms_of(term: Term, usual: Term) -> Term:
    """The card leaves the template's formula out, so one that builds on it just calls it "the usual"."""
    stand_in = terms.Bound("usual", type=usual.type, label="the usual")
    return term.replace(lambda each: stand_in if each is usual else None)
