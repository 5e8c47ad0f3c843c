"""A condition in a player's words: what it forbids, what it changes, what it does, and how long it lasts."""

import re
from collections.abc import Iterable, Iterator, Sequence

from maneuvers.common.graphs import reached
from maneuvers.common.spelling import one_line
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.rules.model import steps
from maneuvers.rules.model.declarations import ON_END, USES, Condition
from maneuvers.rules.model.game import Game
from maneuvers.wording import sentences
from maneuvers.wording.card_lines import CardLines
from maneuvers.wording.formula_words import FormulaWords
from maneuvers.wording.grammar import after, heading, sentence
from maneuvers.wording.value_words import shown


class ConditionWords:
    """ "You" is whoever has the condition. Every text is one printable line."""

    def __init__(self, game: Game, condition: Condition, gives: Sequence[steps.Give] = ()) -> None:
        """`gives` are the steps that give it on this card, which may say for themselves how long it lasts."""
        self.game = game
        self._is_timed = bool(gives) and all(each.until or each.lasts for each in gives)
        self._is_counted = bool(gives) and all(USES in dict(each.details) for each in gives)
        self.condition = condition
        self.label = heading(condition.label)
        self._lines = CardLines(FormulaWords(ManeuverFormulas(game, None), condition.name))
        own = self._lines.author_text.of(condition)
        self.summary = one_line(own or (condition.summary if condition.summary != condition.text else ""))
        self.rules = [] if own else [one_line(each) for each in (*self._changes(), *self._steps(), *self._endings())]

    def in_full(self) -> str:
        rules = " ".join(self.rules)
        # On a maneuver's card, "you" would otherwise be whoever plays that.
        if re.search(r"\b[Yy]our?\b", rules):
            rules = after("While you have it:", rules)
        return f"{sentence(self.summary)} {rules}".strip()

    def details(self) -> Iterator[tuple[str, str]]:
        """What must be said when it is given by hand."""
        for slot, field in self.condition.details.by_slot.items():
            if not field.quiet and slot != USES:
                text = sentences.range_of(self.game, field.type)
                if field.default is not None:
                    text += f"; {shown(self.game, field.default, field.type)} if not said"
                yield heading(field.label), one_line(text)

    def _changes(self) -> Iterator[str]:
        yield from (line.text for line in self._lines.requirements(self.condition.requires))
        yield from (line.text for line in self._lines.modifiers(self.condition.modifiers, [self.condition.label]))

    def _steps(self) -> Iterator[str]:
        for event, own in sorted(self.condition.each.items(), key=lambda each: each[0] == ON_END):
            if inside := self._lines.run_together(own):
                when = "When it ends" if event == ON_END else sentences.once(self.game, "Whenever", event).rstrip(".")
                yield after(f"{when},", inside)

    def _endings(self) -> Iterator[str]:
        condition, words = self.condition, self._lines.words
        for each in () if self._is_timed else condition.until:
            yield sentences.ending(self.game, "It", each, str(condition.lasts))
        if condition.uses and not self._is_counted:
            uses = "the next maneuver" if condition.uses == 1 else f"the next {condition.uses} maneuvers"
            yield f"It lasts for {uses} that it changes."
        if condition.lasts_while:
            yield f"It lasts only while {words.of(condition.lasts_while.term)}."
        for other in condition.ends_with:
            yield f"It ends when you are no longer {self.game.conditions[other].label}."


def given_by(game: Game, live: Iterable[steps.Step]) -> list[Condition]:
    """The conditions that some steps give, and any of a house rule's that come with those or from them."""

    def gives(some: Iterable[steps.Step]) -> list[str]:
        return [step.action.condition for step in some if isinstance(step.action, steps.Give)]

    def brings(name: str) -> list[str]:
        condition = game.conditions[name]
        later = gives(step for own in condition.each.values() for step in game.steps_within(own))
        return [each for each in (condition.pair, *later) if each and not game.conditions[each].at.source.built_in]

    return [game.conditions[name] for name in reached(gives(live), brings) if not game.conditions[name].quiet]
