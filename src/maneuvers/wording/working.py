"""Shows how a number came about: each part with its value, and each modifier with its cause.

Like a formula, its working is compiled once, and then only reads the values of each play.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, assert_never

from maneuvers.common.errors import NoValue
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.compiler.names import path_of
from maneuvers.engine.runtime import modifiers
from maneuvers.engine.runtime.changes import value_at
from maneuvers.engine.runtime.log import Passed
from maneuvers.engine.runtime.program import Applied, Formulas
from maneuvers.engine.runtime.reasons import Absent, MissingTrait
from maneuvers.engine.runtime.world import Frame, Moment, World
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Constant, Term
from maneuvers.formulas.types import NUMBERS, TEXT
from maneuvers.rules.model.declarations import EMPTY, Field
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.hands import trait_meant
from maneuvers.wording.grammar import PRODUCT, ROUNDING, SUM, TEST, TIGHT, Phrase, bounded, bracketed, multiplied
from maneuvers.wording.value_words import shown

# A part of a formula that the play itself never read may have no value.
_UNKNOWN = (Absent, MissingTrait, NoValue)
_NO_PHRASE: Phrase = "?", TIGHT
_ZERO: Phrase = "0", TIGHT
_SIGNS = re.compile(" [-+] ")
# Explaining a formula reads it many times over, and each letter of the explanation counts too.
_FUEL_FOR_WORDS = 20


class Explainer:
    """Looks back at the moments of one play."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.world = World(engine, {}, EMPTY)
        self.world.fuel *= _FUEL_FOR_WORDS
        self.world.checking = True
        # Whose traits need no owner's name, if not the actor's.
        self.roller: str | None = None
        # By depth and slot: the number that a procedure was given, and the working behind it.
        self.passed: dict[tuple[int, Slot], tuple[Any, Phrase]] = {}

    def at(self, moment: Moment) -> Frame:
        return moment.revisit(self.world)

    def note_passed(self, entry: Passed) -> None:
        depth, moment, slot, term, value = entry
        if moment:
            phrase = self.phrase(self.at(moment), term)
        else:
            earlier = self.passed.get((depth, term.slot)) if isinstance(term, terms.Variable) else None
            phrase = earlier[1] if earlier and earlier[0] == value else (f"{term.label} {value}", TIGHT)
        self.passed[depth, slot] = value, phrase

    def value(self, frame: Frame, term: Term) -> str:
        self.world.spend(term.size)
        return _working_for(frame.program.formulas).value(term)(frame)

    def phrase(self, frame: Frame, term: Term) -> Phrase:
        self.world.spend(term.size)
        return _working_for(frame.program.formulas).phrase(term)(frame, self)

    def equation(self, frame: Frame, term: Term, value: str) -> str:
        """`Dexterity 3 + Brawl 2 = 5`, or just the one part where there is no more to say."""
        text, strength = self.phrase(frame, term)
        if text == value:
            return text
        return f"{text.removesuffix(f' {value}') if strength == TIGHT else text} = {value}"

    def worked(self, frame: Frame, term: Term) -> str:
        return self.equation(frame, term, self.value(frame, term))

    def filled(self, frame: Frame, words: Term, worked: Callable[[Frame, Term], str] | None = None) -> str:
        """An author's sentence with its blanks filled in. `worked` words those that show their working."""
        text = ""
        for piece in words.args:
            if isinstance(piece, Constant) and piece.type == TEXT:
                text += piece.value
            elif isinstance(piece, terms.Worked):
                text += (worked or self.worked)(frame, piece.inner)
            else:
                text += self.value(frame, piece)
        self.world.spend(len(text) // 10)
        return text


Value = Callable[[Frame], str]
Part = Callable[[Frame, Explainer], Phrase]


class _Working:
    """The compiled workings of one maneuver's formulas."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas = formulas
        self.game = formulas.game
        self._values: dict[Term, Value] = {}
        self._phrases: dict[Term, Part] = {}

    def value(self, term: Term) -> Value:
        found = self._values.get(term)
        if found is None:
            found = self._values[term] = self._value(term)
        return found

    def _value(self, term: Term) -> Value:
        game = self.game
        type = term.type
        read = self.formulas.code(term, True)
        is_number = type in NUMBERS

        def value(frame: Frame) -> str:
            try:
                found = read(frame)
            except _UNKNOWN:
                return "?"
            return str(found) if is_number and found is not None else shown(game, found, type)

        return value

    def phrase(self, term: Term) -> Part:
        found = self._phrases.get(term)
        if found is None:
            found = self._phrases[term] = self._phrase(term)
        return found

    def _phrase(self, term: Term) -> Part:
        match term:
            case terms.If():
                return self._branch_taken(term, self.phrase)
            case terms.Key() if self.formulas.key_term(term.slot):
                key = self._key(term.slot)
                modifiers_on = self._modifiers_on(term.slot)
                return lambda frame, explainer: key(frame, explainer, modifiers_on(frame))
            case Constant():
                fixed = term.label or shown(self.game, term.value, term.type), TIGHT
                return lambda frame, explainer: fixed
            case _ if term.type not in NUMBERS:
                return self._just_the_value(term)
            case terms.Sum():
                return self._sum(term)
            case terms.Product(factors, signs):
                parts = [self.phrase(each) for each in factors]
                return lambda frame, explainer: multiplied([part(frame, explainer) for part in parts], signs)
            case terms.Negate(inner):
                part = self.phrase(inner)
                return lambda frame, explainer: (f"-{bracketed(part(frame, explainer), TIGHT)}", PRODUCT)
            case terms.Call():
                return self._call(term)
            case terms.Rank(word):
                return self._just_the_value(word)
            case terms.Lookup():
                value = self.value(term)
                return lambda frame, explainer: (f"{value(frame)} ({term.label})", SUM)
            case terms.Variable():
                return self._variable(term)
        return self._named(term)

    def _just_the_value(self, term: Term) -> Part:
        value = self.value(term)
        return lambda frame, explainer: (value(frame), TIGHT)

    def _branch_taken(self, term: terms.If, part_for: Callable[[Term], Part]) -> Part:
        test = self.formulas.code(term.test)
        then = part_for(term.then)
        otherwise = part_for(term.otherwise)

        def branch(frame: Frame, explainer: Explainer) -> Phrase:
            try:
                taken = then if test(frame) else otherwise
            except _UNKNOWN:
                return _NO_PHRASE
            return taken(frame, explainer)

        return branch

    def _variable(self, term: terms.Variable) -> Part:
        slot, named = term.slot, self._named(term)

        def variable(frame: Frame, explainer: Explainer) -> Phrase:
            passed = explainer.passed.get((frame.depth, slot))
            # A step may since have given the input another value.
            return passed[1] if passed and passed[0] == frame.variables.get(slot) else named(frame, explainer)

        return variable

    def _named(self, term: Term) -> Part:
        """A name and its value, as in `Brawl 2`."""
        label = self._label(term)
        if isinstance(term, terms.GearField) and term.part:
            bonus = self.value(term)
            return lambda frame, explainer: (f"{bonus(frame)} (on {label(frame, explainer)})", SUM)
        value = self.value(term)
        note = self._before_conditions(term)
        if note is None:
            return lambda frame, explainer: (f"{label(frame, explainer)} {value(frame)}", TIGHT)
        return lambda frame, explainer: (f"{label(frame, explainer)} {value(frame)}{note(frame, explainer)}", TIGHT)

    def _label(self, term: Term) -> Callable[[Frame, Explainer], str]:
        label = term.label
        match term:
            case terms.Trait(owner) | terms.Derived(owner):
                who = self.value(owner)

                def of_combatant(frame: Frame, explainer: Explainer) -> str:
                    name = who(frame)
                    return label if name == (explainer.roller or frame.actor) else f"{name}'s {label}"

                return of_combatant
            case terms.Printed(owner) | terms.ChosenFor(owner):
                maneuver = self.value(owner)
                return lambda frame, explainer: f"{maneuver(frame)}'s {label}"
        fixed = label if isinstance(term, terms.Detail) else _with_owner(term)
        return lambda frame, explainer: fixed

    def _before_conditions(self, term: Term) -> Callable[[Frame, Explainer], str] | None:
        """What a trait or a weapon's field was before a condition changed it."""
        path, owner = path_of(term)
        if not path or owner.type.kind != "combatant":
            return None
        game, whose = self.game, self.formulas.code(owner, True)
        field = game.field_at(game.traits, path)

        def note(frame: Frame, explainer: Explainer) -> str:
            meant = (trait_meant(path[0], frame.hand_of(owner)), *path[1:])
            try:
                who = whose(frame)
                sheet = frame.sheets.get(who)
                if sheet is None or sheet.seen is sheet.values:
                    return ""
                active = explainer.engine.trait_modifiers.active(frame.world, who, sheet).get(meant)
            except _UNKNOWN:
                return ""
            written = shown(game, value_at(game, game.traits, sheet.values, meant), field.type)
            return f" [{_modified(game, field, (written, TIGHT), active)[0]}]" if active else ""

        return note

    def _sum(self, term: terms.Sum) -> Part:
        addends = [self._addend(part, first=index == 0) for index, part in enumerate(term.parts)]
        signed = list(zip(("+", *term.signs), addends, strict=True))

        def total(frame: Frame, explainer: Explainer) -> Phrase:
            so_far = _ZERO
            for sign, addend in signed:
                so_far = _added(so_far, sign, addend(frame, explainer))
            return so_far

        return total

    def _addend(self, term: Term, *, first: bool) -> Part:
        """One part of a sum. What is not on a sheet and comes to 0 goes unsaid."""
        if isinstance(term, terms.Key) and self.formulas.key_term(term.slot):
            return self._key_in_a_sum(term, first=first)
        if isinstance(term, terms.If):
            return self._branch_taken(term, self._unless_0)
        return self._unless_0(term)

    def _unless_0(self, term: Term) -> Part:
        part = self.phrase(term)
        is_a_bonus = isinstance(term, terms.GearField) and term.part
        if not is_a_bonus and not isinstance(term, terms.Chosen | terms.Derived | terms.Printed):
            return part
        value = self.value(term)
        return lambda frame, explainer: _ZERO if value(frame) == "0" else part(frame, explainer)

    def _key_in_a_sum(self, term: terms.Key, *, first: bool) -> Part:
        """A key that comes to a bare number is given its source."""
        field = self.game.keys.by_slot[term.slot]
        key = self._key(term.slot)
        value = self.value(term)
        modifiers_on = self._modifiers_on(term.slot)
        goes_by_name = field.card == "changed" and not first

        def addend(frame: Frame, explainer: Explainer) -> Phrase:
            if active := modifiers_on(frame):
                return key(frame, explainer, active)
            amount = value(frame)
            if amount == "0":
                return _ZERO
            if not goes_by_name and (phrase := key(frame, explainer, active))[0] != amount:
                return phrase
            return f"{amount} ({frame.program.name if field.modifier else field.label})", SUM

        return addend

    def _modifiers_on(self, slot: str) -> Callable[[Frame], list[Applied]]:
        find = self.formulas.modifiers

        def modifiers_on(frame: Frame) -> list[Applied]:
            try:
                return find(frame, slot)
            except _UNKNOWN:
                return []

        return modifiers_on

    def _key(self, slot: str) -> Callable[[Frame, Explainer, list[Applied]], Phrase]:
        game = self.game
        field = self.game.keys.by_slot[slot]
        own = self.formulas.key_term(slot)
        assert own is not None
        part, base = self.phrase(own), self.formulas.code(own)
        has_bounds = field.type in NUMBERS and (field.min is not None or field.max is not None)

        def key(frame: Frame, explainer: Explainer, active: list[Applied]) -> Phrase:
            frame.world.spend(own.size)
            phrase = part(frame, explainer)
            if active:
                phrase = _modified(game, field, phrase, active)
            if not has_bounds:
                return phrase
            try:
                free = modifiers.unbounded(game, field, lambda: base(frame), active) if active else base(frame)
            except _UNKNOWN:
                return phrase
            kept = free if free is None else field.bounded(free)
            return phrase if kept == free else bounded(phrase[0], kept, raised=kept > free)

        return key

    def _call(self, term: terms.Call) -> Part:
        first = term.given[0]
        if term.function in ROUNDING:
            part, how = self.phrase(first), ROUNDING[term.function]
            return lambda frame, explainer: (f"{bracketed(part(frame, explainer), PRODUCT)}, {how}", TEST)
        if term.function not in ("min", "max") or not isinstance(first, terms.ListOf) or not first.items:
            return self._just_the_value(term)
        value, raised = self.value(term), term.function == "max"
        varying = [(self.value(item), self.phrase(item)) for item in first.items if not isinstance(item, Constant)]

        def best(frame: Frame, explainer: Explainer) -> Phrase:
            """The item that won, or the only one that varies with the bound that it met."""
            amount = value(frame)
            for item_value, item in varying:
                if item_value(frame) == amount:
                    return item(frame, explainer)
            if len(varying) == 1:
                return bounded(varying[0][1](frame, explainer)[0], amount, raised=raised)
            return amount, TIGHT

        return best


@lru_cache(maxsize=128)
def _working_for(formulas: Formulas) -> _Working:
    return _Working(formulas)


def _with_owner(term: Term) -> str:
    """`weapon's damage`, or `target's weapon's damage`. Gear inside gear goes by the outer one."""
    if not isinstance(term, terms.Owned) or isinstance(term.owner, terms.Actor):
        return term.label
    owner = term.owner.owner if isinstance(term.owner, terms.GearField) else term.owner
    return f"{_with_owner(owner)}'s {term.label}"


def _added(so_far: Phrase, sign: str, addend: Phrase) -> Phrase:
    part, strength = addend
    if part == "0":
        return so_far
    if so_far[0] == "0" and sign == "+":
        return addend
    text = bracketed(so_far, SUM)
    if part[0] == "-" and sign == "+" and strength >= SUM:
        return f"{text} - {part[1:]}", SUM
    holds_together = strength > SUM or (strength == SUM and (sign == "+" or not _SIGNS.search(part)))
    return f"{text} {sign} {part if holds_together else f'({part})'}", SUM


def _modified(game: Game, field: Field, phrase: Phrase, active: list[Applied]) -> Phrase:
    scalings = [each for each in active if each.phase == "multiply"]
    is_whole = all(each.amount.denominator == 1 for each in scalings)
    for modifier in modifiers.in_order(active):
        amount, because = modifier.amount, modifier.because
        match modifier.phase:
            case "add" | "subtract":
                if amount:
                    phrase = _moved(phrase, amount if modifier.phase == "add" else -amount, because)
            case "set":
                phrase = f"{shown(game, amount, field.type)} ({because})", SUM
            case "multiply":
                way = "up" if modifiers.rounds_up(scalings) else "down"
                rounding = f", rounded {way}" if modifier is scalings[-1] and not is_whole else ""
                phrase = f"{bracketed(phrase, PRODUCT)} x {amount} ({because}{rounding})", PRODUCT
            case "at_least" | "at_most":
                phrase = bounded(phrase[0], f"{amount} ({because})", raised=modifier.phase == "at_least")
            case _:
                assert_never(modifier.phase)
    return phrase


def _moved(phrase: Phrase, amount: int, because: str) -> Phrase:
    if phrase[0] == "0":
        return f"{amount} ({because})", SUM
    return f"{bracketed(phrase, SUM)} {'+' if amount > 0 else '-'} {abs(amount)} ({because})", SUM
