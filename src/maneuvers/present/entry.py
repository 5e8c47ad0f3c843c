"""A maneuver in a player's words: what its card, its row in a table and `maneuvers show` all say."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from maneuvers.engine import bridge
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.ground.spelling import listed, one_line
from maneuvers.model.declarations import Choice, Field
from maneuvers.model.game import Game
from maneuvers.present import effects, sentences
from maneuvers.present.effects import Line, Lines
from maneuvers.present.phrases import Phrases, with_article
from maneuvers.present.sentences import tidy
from maneuvers.present.standing import credits_of, standing
from maneuvers.present.usage import Usage, usage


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
    lines: list[Line]

    @property
    def special(self) -> bool:
        """Whether the heading is the author's."""
        return self.heading not in effects.ORDER


class Entry:
    """Every text is one printable line. Each part is worded when first asked for, which keeps a long list quick."""

    def __init__(self, game: Game, id: str) -> None:
        self.game = game
        self.id = id
        self.rule = game.rules[id]
        self.name = one_line(self.rule.draft.name)
        self.summary = one_line(self.rule.draft.summary)
        self.standing = standing(game, id)
        self.tags = [one_line(game.words["tag"].get(tag, tag)) for tag in dict.fromkeys(self.rule.tags)]

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.game, self.rule)

    @cached_property
    def usage(self) -> Usage:
        return usage(self.rule, self.phrases.formulas)

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.phrases, self.rule, can_fail=self.usage.can_fail)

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
            if field.card == "never" or self.phrases.formulas.key_term(slot) is None:
                continue
            term, usual = rule.keys[slot].term, template.keys.get(slot) if template else None
            if usual and usual.term.same_as(term) and (field.card != "always" or slot not in self.usage.keys):
                continue
            if usual and field.card != "always" and self.phrases.formulas.simple(usual.term).size > 3:
                term = _in_terms_of(term, usual.term)
            yield self.fact(field, term)

    def fact(self, field: Field, term: Term) -> Fact:
        term = self.phrases.formulas.simple(term)
        value = self.phrases.of(term)
        if term.op == "constant" and term.type in NUMBERS and term.value is not None:
            bounded = field.bounded(term.value)
            value = f"{bounded:+}" if field.modifier else str(bounded)
        elif term.type == TRUTH and term.op != "constant":
            value = f"if {value}"
        elif term.op == "if" and term.type in NUMBERS and term.args[2].is_none:
            value += f"; otherwise no {field.label}"
        if field.counts_dice and term.op in ("constant", "choice") and value != "none":
            value += " die" if value == "1" else " dice"
        return Fact(field.slot, tidy(field.label), one_line(value))

    @cached_property
    def options(self) -> list[Option]:
        """Its own choices, and those of the game's that its printed keys speak of."""
        keys = (self.phrases.formulas.key_term(fact.key) for fact in self.facts if fact.key in self.rule.keys)
        read = {slot for term in keys if term for slot in term.named("choice")}
        shared = {name: each for name, each in self.game.choices.by_name.items() if each.slot in read}
        return [
            self.option(name, choice)
            for name, choice in (shared | {each.name: each for each in self.rule.choices}).items()
        ]

    def option(self, name: str, choice: Choice, most: int = 6) -> Option:
        allowed = sentences.choice_range(self.phrases, choice, most)
        return Option(name, tidy(choice.label), one_line(allowed), one_line(choice.summary))

    @cached_property
    def sections(self) -> list[Section]:
        found: dict[str, list[Line]] = {heading: [] for heading in effects.ORDER}
        for line in self.lines.all():
            found.setdefault(one_line(line.section), []).append(line._replace(text=one_line(line.text)))
        return [Section(heading, lines) for heading, lines in found.items() if lines]

    @cached_property
    def conditions(self) -> list[tuple[str, str]]:
        return [(tidy(each.label), one_line(each.summary)) for each in self.lines.conditions()]

    @cached_property
    def credits(self) -> list[str]:
        return credits_of(self.game, self.rule)

    def heading(self) -> dict[str, Any]:
        """What every command's JSON says of a maneuver. The name and the summary are as they were written."""
        draft = self.rule.draft
        names = {"id": self.id, "game": self.game.id, "rulebook": self.id.partition("/")[0], "name": draft.name}
        return names | {"summary": draft.summary, "tags": self.tags} | self.standing._asdict()


def ruled(line: Line) -> str:
    return f"Game master: {line.text}" if line.ruling else line.text


def _in_terms_of(term: Term, usual: Term) -> Term:
    """The card leaves the template's formula out, so one that builds on it just calls it "the usual"."""
    return term.replace(
        lambda each: bridge.Term("bound", each.type, "usual", label="the usual") if each is usual else None
    )
