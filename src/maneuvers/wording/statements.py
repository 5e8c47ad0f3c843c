"""Says a formula that is true or false, or its opposite. The words are built from the formula, never from text."""

from typing import Protocol

from maneuvers.common.spelling import listed
from maneuvers.formulas import terms
from maneuvers.formulas.syntax import Comparison
from maneuvers.formulas.terms import OPPOSITE, Constant, Term, is_number
from maneuvers.formulas.types import TRUTH
from maneuvers.rules.model.declarations import SUCCESS, Field
from maneuvers.rules.model.fight_rules import IN_FIGHT
from maneuvers.rules.model.game import Game
from maneuvers.wording.grammar import AND, LOOSE, OR, SUM, TEST, TIGHT, Clause, with_article, with_giver
from maneuvers.wording.value_words import hand_in_words, shown

_ORDER = {"<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more"}
_AMOUNTS = {("any", False): "some", ("any", True): "no", ("all", False): "every", ("all", True): "not every"}


class Amounts(Protocol):
    """What words the names and the amounts inside a statement."""

    def say(self, term: Term, within: int = LOOSE) -> str: ...
    def name(self, term: terms.Name) -> str: ...
    def holder(self, owner: Term) -> str: ...
    def chooser(self, choice: terms.Chosen) -> str: ...


def is_own_trait(term: Term) -> bool:
    return isinstance(term, terms.Trait | terms.Derived) and isinstance(term.owner, terms.Actor)


class Statements:
    def __init__(self, game: Game, amounts: Amounts) -> None:
        self.game = game
        self.amounts = amounts

    def say(self, test: Term, negated: bool = False) -> str:
        return str(self.statement(test, negated))

    def statement(self, test: Term, negated: bool = False) -> Clause | str:
        """A clause where it has one subject and one of our verbs, and otherwise just its words."""
        say = self.amounts.say
        match test:
            case terms.Not(inner):
                return self.statement(inner, not negated)
            case terms.And() | terms.Or():
                return say(terms.Not(test) if negated else test, AND)
            case terms.Compare(left, "==" | "!=" as sign, Constant(bool() as value)):
                return self.statement(left, negated != (value != (sign == "==")))
            case terms.Compare(left, sign, right):
                return self._comparison(left, OPPOSITE[sign] if negated else sign, right)
            case terms.Among(item, items):
                return self._among(item, items, negated != test.negated)
            case terms.Has(thing) | terms.Present(thing):
                return self._presence(thing, negated)
            case terms.Call("any" | "all" as function, [terms.Each(result, name, source, where)]):
                only = f" where {say(where, OR)}" if where else ""
                return f"{say(result, OR)} for {_AMOUNTS[function, negated]} {name} of {say(source)}{only}"
            case terms.Call("any" | "all" as function, [tests]):
                return f"{_AMOUNTS[function, negated]} one of these holds: {say(tests, TEST)}"
        if isinstance(test, terms.Name):
            return self._yes_or_no(test, negated)
        return f"not {say(test, TEST)}" if negated else say(test, TEST)

    def _yes_or_no(self, name: terms.Name, negated: bool) -> Clause | str:
        say, label = self.amounts.say, name.label
        match name:
            case terms.Result(slot) | terms.SideResult(_, slot) if slot == SUCCESS:
                subject = say(name.owner) if isinstance(name, terms.SideResult) else "it"
                return f"{subject} {'fails' if negated else 'succeeds'}"
            case terms.Result(slot) if self.game.results.by_slot[slot].verb == "has":
                return Clause("there", "is", _one_or_none(label, negated))
            case terms.Result(slot):
                return _marked("it", self.game.results.by_slot[slot], negated)
            case terms.Key(slot) if self.game.keys.by_slot[slot].verb:
                return _marked("it", self.game.keys.by_slot[slot], negated)
            case terms.Trait(owner, slot) | terms.Derived(owner, slot):
                return _marked(say(owner, TIGHT), self.game.traits.by_slot[slot], negated)
            case terms.GearField(terms.GearField() as qualities):
                return Clause(self.amounts.holder(qualities), "lacks" if negated else "has", f"the {label} quality")
            case terms.GearField(owner, slot):
                verb = self.game.gear[owner.type.name].by_slot[slot].verb or "is"
                return Clause(say(owner, TIGHT), verb, label.lower(), negated)
            case terms.Chosen():
                return Clause(self.amounts.chooser(name), "chooses", label, negated)
            case terms.Allowed(maneuver):
                return Clause(say(maneuver), "is", "allowed", negated)
            case terms.Setting(slot) if slot == IN_FIGHT:
                return Clause("it", "is", label, negated)
            case terms.Variable() | terms.Key() | terms.Situation():
                return f"not {label}" if negated else label
        return Clause(self.amounts.name(name), "is", "no" if negated else "yes")

    def _presence(self, thing: Term, negated: bool) -> Clause | str:
        if thing.type == TRUTH:
            return self.statement(thing, negated)
        match thing:
            case terms.ConditionOn(owner):
                return Clause(self.amounts.say(owner, TIGHT), "is", thing.label, negated)
            case terms.Detail():
                return Clause(self.amounts.name(thing), "is", "known", negated)
            case terms.Trait() | terms.Derived() | terms.GearField() | terms.SideKey() | terms.SideResult():
                return Clause(self.amounts.holder(thing.owner), "has", _one_or_none(thing.label, negated))
            case terms.Printed(owner) | terms.ChosenFor(owner):
                return Clause(self.amounts.holder(owner), "has", _one_or_none(thing.label, negated))
        return Clause("there", "is", _one_or_none(thing.label, negated))

    def _among(self, item: Term, items: Term, negated: bool) -> Clause:
        say = self.amounts.say
        match items:
            case terms.Givers(terms.ConditionOn(bearer, name)):
                return Clause(say(bearer, TIGHT), "is", with_giver(self.game.conditions[name], say(item)), negated)
            case Constant(values) if type := items.type.item:
                other = listed((shown(self.game, each, type) for each in values), "or")
            case terms.ListOf():
                other = say(items, TEST)
            case _:
                other = f"among {say(items, SUM)}"
        return self._is(item, other, negated, fixed=isinstance(items, Constant))

    def _comparison(self, left: Term, sign: Comparison, right: Term) -> Clause:
        if isinstance(left, terms.Hand) and isinstance(right, Constant):
            return Clause(self.amounts.name(left), "is", hand_in_words(right.value), sign == "!=")
        other = self.amounts.say(right, TEST if isinstance(right, terms.ListOf) else SUM)
        if sign not in _ORDER:
            return self._is(left, other, sign == "!=", fixed=isinstance(right, Constant))
        if sign == ">" and is_number(right) and not right.label and left.type.kind == right.type.kind == "number":
            sign, other = ">=", str(right.value + 1)
        amount = _ORDER[sign].format(other)
        if isinstance(left, terms.Chosen):
            return Clause(self.amounts.chooser(left), "chooses", f"{amount} for {left.label}")
        return Clause(self._subject(left), "is", amount)

    def _is(self, thing: Term, other: str, negated: bool, *, fixed: bool) -> Clause:
        match thing:
            case terms.Chosen() if fixed and thing.type.kind in ("word", "maneuver"):
                return Clause(self.amounts.chooser(thing), "chooses", other, negated)
            case terms.Key(slot) | terms.SideKey(_, slot) if thing.type.kind == "word":
                if verb := self.game.keys.by_slot[slot].verb:
                    subject = self.amounts.say(thing.owner) if isinstance(thing, terms.SideKey) else "it"
                    return Clause(subject, verb, other, negated)
        return Clause(self._subject(thing), "is", other, negated)

    def _subject(self, thing: Term) -> str:
        return (
            f"your {thing.label}"
            if is_own_trait(thing)
            else self.amounts.say(thing, TEST if isinstance(thing, terms.Call) else SUM)
        )


def _one_or_none(noun: str, negated: bool) -> str:
    return f"no {noun}" if negated else with_article(noun)


def _marked(subject: str, field: Field, negated: bool) -> Clause:
    """A yes-or-no field, with the verb that it declares, or else in words that suit any label."""
    if field.verb:
        return Clause(subject, field.verb, field.label, negated)
    return Clause(subject, "is", f'marked "{field.label}"', negated)
