"""Whether an author's `text` still describes its rule. If it does not, a card goes back to the generated words."""

import copy
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from maneuvers.common.places import Place
from maneuvers.common.spelling import fold
from maneuvers.engine.compiler.formulas import ManeuverFormulas
from maneuvers.formulas import terms
from maneuvers.formulas.terms import NOTHING, Constant, Term, is_no, is_number
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula, Modifier, Requirement
from maneuvers.rules.model.declarations import Choice, Condition
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.model.steps import Step, formulas_in

Part = Requirement | Modifier | Step | Choice | Condition


def is_left_off(text: str) -> bool:
    return fold(text) == "none"


def place_of(part: Part) -> Place:
    if isinstance(part, Requirement | Modifier):
        return part.check.at if isinstance(part, Requirement) else part.amount.at
    return part.at


@lru_cache(maxsize=16)
def _as_of(game: Game, file: str) -> Game:
    """The game with the settings that the author of a file had in mind."""
    if file not in game.files:
        return game.built_in or game
    if game.files[file] == game.chosen_settings:
        return game
    then = copy.copy(game)
    then.chosen_settings = game.files[file]
    return then


class AuthorText:
    """For one maneuver, or with no rule in its `formulas`, for conditions and the table's rules."""

    def __init__(self, formulas: ManeuverFormulas) -> None:
        self.now = formulas
        self.game = formulas.game

    def of_key(self, slot: str) -> str:
        """The nearest record's words for a key, if they hold."""
        assert self.now.rule is not None
        owner = next((each for each in self.now.rule.ancestry() if slot in each.draft.texts), None)
        if owner is None:
            return ""
        text, then = owner.draft.texts[slot], self._then(owner, owner.draft.at)
        if not _key(then, slot).same_as(_key(self.now, slot)):
            return ""
        layout = self.game.keys.by_slot[slot].text
        read = [_key(then, slot), *([layout.term] if layout else [])]
        return text if self._reads_the_same(text, owner.draft.at, then, read) else ""

    def of(self, part: Part, top: object = None) -> str:
        """`top` is the item of the record's list that a step is inside."""
        if not part.text:
            return ""
        at, owner = place_of(part), self.now.rule.owner_of(top or part) if self.now.rule else None
        then = self._then(owner, at)
        if isinstance(part, Step) and self._runs_a_later_procedure(part):
            return ""
        read = [formula.term for formula in _formulas_of(part)]
        before, after = _no_rule(then.game), _no_rule(self.game)
        # A rule that a setting switches on was described as it is when it is on.
        tests = [each.when.term for each in _with_a_test(part) if each.when and is_no(before.simple(each.when.term))]
        if not all(before.simple(term).same_as(after.simple(term)) for term in read if term not in tests):
            return ""
        # A template's keys are blanks, which its words leave for its children to fill.
        keys_count = owner is not None and not owner.draft.template
        return part.text if self._reads_the_same(part.text, at, then, read, keys_count) else ""

    def _then(self, owner: Rule | None, at: Place) -> ManeuverFormulas:
        game = _as_of(self.game, "" if at.source.built_in else at.source.name)
        if owner is None:
            return _no_rule(game)
        if game is self.game.built_in:
            owner = game.rules.get(owner.draft.id, owner)
        is_the_same = game is self.game and self.now.rule is not None and owner.draft is self.now.rule.draft
        return self.now if is_the_same else _formulas(game, owner)

    def _reads_the_same(
        self, text: str, at: Place, then: ManeuverFormulas, read: list[Term], keys_count: bool = True
    ) -> bool:
        """Whether the tables, the choices and the keys behind some formulas are as they were."""
        seen: set[str] = set()
        for term in read:
            if any(self._is_later(self.game.tables.by_slot[each.slot].at, at) for each in term.find(terms.Lookup)):
                return False
            if not keys_count or then is self.now:
                continue
            if any(_bounds(then, each.slot) != _bounds(self.now, each.slot) for each in term.find(terms.Chosen)):
                return False
            for slot in {each.slot for each in term.find(terms.Key)} - seen:
                seen.add(slot)
                read.append(old := _key(then, slot))
                if not old.same_as(_key(self.now, slot)) and _may_state(text, old):
                    return False
        return True

    def _runs_a_later_procedure(self, step: Step) -> bool:
        if not isinstance(step.action, steps.Do):
            return False
        return self._is_later(self.game.procedures.by_slot[step.action.procedure].at, step.at)

    def _is_later(self, one: Place, other: Place) -> bool:
        order = {name: number for number, name in enumerate(self.game.files)}
        first, second = (-1 if at.source.built_in else order.get(at.source.name, -1) for at in (one, other))
        return first > second


_formulas = lru_cache(maxsize=64)(ManeuverFormulas)


def _no_rule(game: Game) -> ManeuverFormulas:
    return _formulas(game, None)


def _key(formulas: ManeuverFormulas, slot: str) -> Term:
    formula = formulas.rule.keys.get(slot) if formulas.rule else None
    return formulas.simple(formula.term) if formula else NOTHING


def _bounds(formulas: ManeuverFormulas, slot: str) -> object:
    choice = formulas.choices.get(slot)
    return choice and (
        choice.options,
        [each and formulas.simple(each.term).shape() for each in (choice.min, choice.max)],
    )


def _formulas_of(part: Part) -> list[Formula]:
    if isinstance(part, Choice):
        return formulas_in((part.min, part.max))
    if isinstance(part, Condition):
        return formulas_in((part.lasts_while, part.requires, part.modifiers, *part.each.values()))
    return formulas_in((part.check, part.when) if isinstance(part, Requirement) else part)


def _with_a_test(part: Part) -> Iterable[Requirement | Modifier | Step]:
    return [part] if isinstance(part, Requirement | Modifier | Step) else []


def _may_state(text: str, value: Term) -> bool:
    """A text may give a fixed value in any words. Of a formula, it would have to repeat a name or a number."""
    return isinstance(value, Constant) or any(
        re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE) for word in _words_in(value)
    )


def _words_in(value: Term) -> Iterator[str]:
    for part in value.walk():
        if is_number(part):
            yield str(abs(part.value))
        elif (
            isinstance(part, terms.Trait | terms.Derived | terms.GearField | terms.Chosen) and part.type.kind != "gear"
        ):
            yield part.label
