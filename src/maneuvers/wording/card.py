"""A maneuver in a player's words: what its card, its row in a table and `maneuvers show` all say."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from maneuvers.compiler.formulas import ManeuverFormulas
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Constant, Term, is_none, is_number
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.ground.spelling import listed, one_line
from maneuvers.model.declarations import Choice, Field
from maneuvers.model.game import Game
from maneuvers.model.hands import is_hand
from maneuvers.model.rules import rulebook_of
from maneuvers.wording import card_lines, sentences
from maneuvers.wording.card_lines import CardLine, CardLines
from maneuvers.wording.formulas import FormulaWords
from maneuvers.wording.grammar import dice_noun, heading, with_article
from maneuvers.wording.keys_in_use import KeysInUse, keys_in_use
from maneuvers.wording.status import credits_of, status_of


class Fact(NamedTuple):
    key: str
    label: str
    value: str


class Option(NamedTuple):
    name: str
    label: str
    range: str
    summary: str


class Section(NamedTuple):
    heading: str
    lines: list[CardLine]

    @property
    def special(self) -> bool:
        """Whether the heading is the author's."""
        return self.heading not in card_lines.ORDER


class Card:
    """One maneuver's card.

    Every text is one printable line. Each part is worded when first asked for, which keeps a long list quick.
    """

    def __init__(self, game: Game, id: str) -> None:
        self.game = game
        self.id = id
        self.rule = game.rules[id]
        self.name = one_line(self.rule.draft.name)
        self.summary = one_line(self.rule.draft.summary)
        self.status = status_of(game, id)
        self.tags = [one_line(game.words["tag"].get(tag, tag)) for tag in dict.fromkeys(self.rule.tags)]

    @cached_property
    def words(self) -> FormulaWords:
        return FormulaWords(ManeuverFormulas(self.game, self.rule))

    @cached_property
    def in_use(self) -> KeysInUse:
        return keys_in_use(self.rule, self.words.formulas)

    @cached_property
    def lines(self) -> CardLines:
        return CardLines(self.words, self.rule, can_fail=self.in_use.can_fail)

    @cached_property
    def facts(self) -> list[Fact]:
        """The keys that belong on its card."""
        found = list(self._keys())
        if self.rule.answers:
            drafts = (self.game.rules[id].draft for id in self.rule.answers if id in self.game.rules)
            names = (with_article(draft.name.lower()) if draft.template else draft.name for draft in drafts)
            found.append(Fact("answers", "Against", one_line(listed(names, "or"))))
        return found

    def _keys(self) -> Iterator[Fact]:
        rule = self.rule
        template = next((each for each in rule.ancestry() if each.draft.template), None)
        for slot, field in self.game.keys.by_slot.items():
            if field.card == "never" or self.words.formulas.key_term(slot) is None:
                continue
            term = rule.keys[slot].term
            usual = template.keys.get(slot) if template else None
            if usual and usual.term.same_as(term) and (field.card != "always" or slot not in self.in_use.keys):
                continue
            if usual and field.card != "always" and self.words.formulas.simple(usual.term).size > 3:
                term = _in_terms_of(term, usual.term)
            yield self.fact(field, term)

    def fact(self, field: Field, term: Term) -> Fact:
        term = self.words.formulas.simple(term)
        value = self.words.of(term)
        if is_number(term):
            bounded = field.bounded(term.value)
            value = f"{bounded:+}" if field.modifier else str(bounded)
        elif term.type == TRUTH and not isinstance(term, Constant):
            value = f"if {value}"
        elif isinstance(term, terms.If) and term.type in NUMBERS and is_none(term.otherwise):
            value += f"; otherwise no {field.label}"
        if field.counts_dice and isinstance(term, Constant | terms.Chosen) and not is_none(term):
            value += f" {dice_noun(value)}"
        return Fact(field.slot, heading(field.label), one_line(value))

    @cached_property
    def options(self) -> list[Option]:
        """Its own choices, and those of the game's that its printed keys speak of."""
        keys = (self.words.formulas.key_term(fact.key) for fact in self.facts if fact.key in self.rule.keys)
        read = {choice.slot for term in keys if term for choice in term.find(terms.Chosen)}
        shared = {name: each for name, each in self.game.choices.by_name.items() if each.slot in read}
        return [
            self.option(name, choice)
            for name, choice in (shared | {each.name: each for each in self.rule.choices}).items()
            if not is_hand(choice)
        ]

    def option(self, name: str, choice: Choice, most: int = 6) -> Option:
        allowed = sentences.choice_range(self.words, choice, most)
        return Option(name, heading(choice.label), one_line(allowed), one_line(choice.summary))

    @cached_property
    def sections(self) -> list[Section]:
        found: dict[str, list[CardLine]] = {name: [] for name in card_lines.ORDER}
        for line in self.lines.all():
            found.setdefault(one_line(line.section), []).append(line._replace(text=one_line(line.text)))
        return [Section(name, lines) for name, lines in found.items() if lines]

    @property
    def requirements(self) -> tuple[str, ...]:
        return tuple(one_line(line.text) for line in self.lines.requirements(self.rule.requires))

    @property
    def effects(self) -> tuple[str, ...]:
        return tuple(one_line(line.text) for line in self.lines.effects())

    @cached_property
    def conditions(self) -> list[tuple[str, str]]:
        return [(heading(each.label), one_line(each.summary)) for each in self.lines.conditions()]

    @cached_property
    def credits(self) -> list[str]:
        return credits_of(self.game, self.rule)

    def summary_data(self) -> dict[str, Any]:
        """What every command's JSON says of a maneuver. The name and the summary are as they were written."""
        draft = self.rule.draft
        names = {"id": self.id, "game": self.game.id, "rulebook": rulebook_of(self.id), "name": draft.name}
        return names | {"summary": draft.summary, "tags": self.tags} | self.status._asdict()


def _in_terms_of(term: Term, usual: Term) -> Term:
    """The card leaves the template's formula out, so one that builds on it just calls it "the usual"."""
    stand_in = terms.Bound("usual", type=usual.type, label="the usual")
    return term.replace(lambda each: stand_in if each is usual else None)
