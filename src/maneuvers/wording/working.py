"""The style of formula that shows how a number came about: each name with its value, each modifier with its cause.

To be quick, all that is the same in every play is prepared once for each term. A play then only reads values.
A part of a formula that the play itself never read may have no value, and is shown as `?`.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, assert_never

from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.name_writer import path_of
from maneuvers.engine.runtime import modifiers
from maneuvers.engine.runtime.log import Passed
from maneuvers.engine.runtime.program import Applied
from maneuvers.engine.runtime.reasons import NO_ANSWER
from maneuvers.engine.runtime.trait_changes import value_at
from maneuvers.engine.runtime.world import Choices, Frame, Moment, World
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Constant, Term
from maneuvers.formulas.types import COMBATANT, NUMBERS, TEXT
from maneuvers.rules.model.declarations import EMPTY, Field
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.hands import trait_meant
from maneuvers.wording import printer
from maneuvers.wording.printer import NOTED, PRODUCT, TEST, TIGHT, Phrase, Printer, added, bounded, bracketed
from maneuvers.wording.value_words import shown

_ZERO: Phrase = "0", TIGHT
_NO_CHOICES = Choices()
# Explaining a formula reads it several times, and each letter of the explanation counts as work too.
_FUEL_FOR_WORDS = 20
# Work of up to this size is not charged by itself, since the letters that it prints are.
_SMALL = 20

Value = Callable[[Frame], str]
Part = Callable[["Working"], Phrase]


class Working:
    """For one play. `at` sets the moment of the play whose values it shows."""

    frame: Frame
    _style: "WorkingStyle"

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.game = engine.game
        self.world = World(engine, {}, EMPTY)
        self.world.fuel *= _FUEL_FOR_WORDS
        self.world.checking = True
        # Whose traits are shown without an owner's name.
        self.subject = ""
        # By depth and slot: the number that a procedure was given, and the working behind it.
        self.passed: dict[tuple[int, Slot], tuple[Any, Phrase]] = {}
        self._roll_frame = Frame(self.world, engine.no_steps, "", (), _NO_CHOICES)
        self._roll_style = _style_for(engine.formulas)

    def at(self, moment: Moment, subject: str = "") -> "Working":
        self.frame = frame = moment.revisit(self.world)
        self._style = _style_for(frame.program.formulas)
        self.subject = subject or frame.actor
        return self

    def of_a_roll(self, variables: dict[Slot, Any]) -> "Working":
        """Turn to a roll's own formulas, which read nothing but its variables."""
        self.frame, self._style = self._roll_frame, self._roll_style
        self.frame.variables = variables
        return self

    def note_passed(self, entry: Passed) -> None:
        depth, moment, slot, term, value = entry
        if moment:
            phrase = self.at(moment).phrase(term)
        else:
            earlier = self.passed.get((depth, term.slot)) if isinstance(term, terms.Variable) else None
            phrase = earlier[1] if earlier and earlier[0] == value else (f"{term.label} {value}", TIGHT)
        self.passed[depth, slot] = value, phrase

    def phrase(self, term: Term) -> Phrase:
        if term.size > _SMALL:
            self.world.spend(term.size)
        return self._style.prepared(term)(self)

    def value(self, term: Term) -> str:
        return self._style.value(term)(self.frame)

    def equation(self, term: Term, value: str = "") -> str:
        """`Dexterity 3 + Brawl 2 = 5`, or just the value where there is no more to say."""
        value = value or self.value(term)
        text, precedence = self.phrase(term)
        if text == value:
            return text
        return f"{text.removesuffix(f' {value}') if precedence == TIGHT else text} = {value}"

    def filled(self, words: Term, equations: Mapping[Slot, str] = {}, *, show_working: bool = True) -> str:
        """An author's sentence with its blanks filled in. `equations` are the workings of a roll's inputs."""
        template, blanks = self._style.sentence(words)
        frame, texts = self.frame, []
        for value, worked in blanks:
            if worked is None or not show_working:
                texts.append(value(frame))
            elif isinstance(worked, terms.Variable) and worked.slot in equations:
                texts.append(equations[worked.slot])
            else:
                texts.append(self.equation(worked, value(frame)))
        text = template.format(*texts)
        if (work := words.size + len(text) // 10) > _SMALL:
            self.world.spend(work)
        return text


class WorkingStyle(Printer[Part]):
    """One maneuver's terms, each as a function that reads the values of a play."""

    def __init__(self, formulas: ManeuverFormulas) -> None:
        self.formulas = formulas
        self.game = formulas.game
        self.value = cache(self._value)
        self.prepared = cache(self._prepare)
        self.sentence = cache(self._sentence)

    def _value(self, term: Term) -> Value:
        game, kind, read = self.game, term.type, self.formulas.code(term, True)
        is_plain = kind in (*NUMBERS, TEXT, COMBATANT)

        def value(frame: Frame) -> str:
            try:
                found = read(frame)
            except NO_ANSWER:
                return "?"
            return f"{found}" if is_plain and found is not None else shown(game, found, kind)

        return value

    def _sentence(self, words: Term) -> tuple[str, list[tuple[Value, Term | None]]]:
        """A template for `format`, and each blank's value, with its formula if it shows its working."""
        template, blanks = "", list[tuple[Value, Term | None]]()
        for piece in words.args:
            if isinstance(piece, Constant) and piece.type == TEXT:
                template += piece.value.replace("{", "{{").replace("}", "}}")
                continue
            worked = piece.inner if isinstance(piece, terms.Worked) else None
            template += "{}"
            blanks.append((self.value(worked or piece), worked))
        return template, blanks

    def part(self, term: Term) -> Part:
        return self.prepared(term)

    def _prepare(self, term: Term) -> Part:
        """Only numbers and keys have a working. Anything else is shown as its value."""
        has_working = term.type in NUMBERS or isinstance(term, terms.Key | terms.If | Constant)
        return super().part(term) if has_working else self._just_the_value(term)

    def apply(self, operator: printer.Operator, parts: list[Part]) -> Part:
        if len(parts) == 2:  # Most sums, which are quicker without the loop.
            first, second = parts
            return lambda working: operator([first(working), second(working)])
        return lambda working: operator([part(working) for part in parts])

    def rounded(self, how: str, parts: list[Phrase]) -> Phrase:
        """Not in brackets, which here hold the source of a number."""
        return f"{bracketed(parts[0], PRODUCT)}, {how}", TEST

    def constant(self, term: Constant) -> Part:
        fixed = term.label or shown(self.game, term.value, term.type), TIGHT
        return lambda working: fixed

    def operation(self, term: printer.NonArithmetic) -> Part:
        return self._just_the_value(term.word if isinstance(term, terms.Rank) else term)

    def branches(self, term: terms.If) -> Part:
        return self._branch_taken(term, self.part)

    def _just_the_value(self, term: Term) -> Part:
        value = self.value(term)
        return lambda working: (value(working.frame), TIGHT)

    def _branch_taken(self, term: terms.If, part_for: Callable[[Term], Part]) -> Part:
        test, then, otherwise = self.formulas.code(term.test), part_for(term.then), part_for(term.otherwise)

        def branch(working: Working) -> Phrase:
            try:
                taken = then if test(working.frame) else otherwise
            except NO_ANSWER:
                return "?", TIGHT
            return taken(working)

        return branch

    def call(self, term: terms.Call) -> Part:
        """For `min` and `max`: the item that won, or the only one that varies with the bound that it met."""
        if term.function not in ("min", "max") or not isinstance(term.given[0], terms.ListOf):
            return self._just_the_value(term)
        items = term.given[0].items
        value = self.value(term)
        varying = [(self.value(item), self.part(item)) for item in items if not isinstance(item, Constant)]

        def winner(working: Working) -> Phrase:
            amount = value(working.frame)
            for item_value, item in varying:
                if item_value(working.frame) == amount:
                    return item(working)
            if len(varying) == 1:
                return bounded(varying[0][1](working)[0], amount, raised=term.function == "max")
            return amount, TIGHT

        return winner

    def addend(self, term: Term, *, is_first: bool) -> Part:
        if isinstance(term, terms.Key) and self.formulas.key_term(term.slot):
            return self._key_in_a_sum(term, is_first)
        return self._branch_taken(term, self._unless_0) if isinstance(term, terms.If) else self._unless_0(term)

    def _unless_0(self, term: Term) -> Part:
        """What is not written on a sheet, and comes to 0, is left out of a sum."""
        part = self.part(term)
        is_a_bonus = isinstance(term, terms.GearField) and term.part
        if not is_a_bonus and not isinstance(term, terms.Chosen | terms.Derived | terms.Printed):
            return part
        value = self.value(term)
        return lambda working: _ZERO if value(working.frame) == "0" else part(working)

    def name(self, term: terms.Name | terms.Bound) -> Part:
        """A name and its value, as in `Brawl 2`."""
        if isinstance(term, terms.Key) and self.formulas.key_term(term.slot):
            return self._key(term)
        if term.type not in NUMBERS:
            return self._just_the_value(term)
        value = self.value(term)
        label = term.label if isinstance(term, terms.Detail) else _with_owner(term)
        match term:
            case terms.Variable(slot):

                def variable(working: Working) -> Phrase:
                    frame = working.frame
                    passed = working.passed.get((frame.depth, slot))
                    # A step may since have given the input another value.
                    if passed and passed[0] == frame.variables.get(slot):
                        return passed[1]
                    return f"{label} {value(frame)}", TIGHT

                return variable
            case terms.Lookup():
                return lambda working: (f"{value(working.frame)} ({label})", NOTED)
            case terms.GearField() if term.part:
                return lambda working: (f"{value(working.frame)} (on {label})", NOTED)
            case terms.Printed(owner) | terms.ChosenFor(owner):
                whose = self.value(owner)
                return lambda working: (f"{whose(working.frame)}'s {term.label} {value(working.frame)}", TIGHT)
            case terms.Derived(owner):
                return self._on_a_sheet(term, owner, ())
        path, owner = path_of(term)
        if path and owner.type == COMBATANT:
            return self._on_a_sheet(term, owner, path)
        return lambda working: (f"{label} {value(working.frame)}", TIGHT)

    def _on_a_sheet(self, term: Term, owner: Term, path: tuple[str, ...]) -> Part:
        value, is_gear = self.value(term), isinstance(term, terms.GearField)
        label = _with_owner(term) if is_gear else term.label
        whose = None if isinstance(owner, terms.Actor) else self.value(owner)

        def on_a_sheet(working: Working) -> Phrase:
            frame = working.frame
            who = whose(frame) if whose else frame.actor
            text = f"{label} {value(frame)}"
            if path and (sheet := frame.sheets.get(who)) and sheet.modified:
                text += _before_conditions(working, who, owner, path)
            return text if is_gear or who == working.subject else f"{who}'s {text}", TIGHT

        return on_a_sheet

    def _key_in_a_sum(self, term: terms.Key, is_first: bool) -> Part:
        """A key that comes to a bare number is given its source."""
        field, value, key = self.game.keys.by_slot[term.slot], self.value(term), self._key(term)
        goes_by_name = field.card == "changed" and not is_first

        def addend(working: Working) -> Phrase:
            frame = working.frame
            if active := _modifiers_on(frame, field.slot):
                return key(working, active)
            amount = value(frame)
            if amount == "0":
                return _ZERO
            if not goes_by_name and (phrase := key(working, active))[0] != amount:
                return phrase
            return f"{amount} ({frame.program.name if field.modifier else field.label})", NOTED

        return addend

    def _key(self, term: terms.Key) -> Callable[..., Phrase]:
        """The key's own formula, then its modifiers, and then any bound that it met."""
        game, field, own = self.game, self.game.keys.by_slot[term.slot], self.formulas.key_term(term.slot)
        assert own is not None
        part, read = self.part(own), self.formulas.code(own)
        # Most keys are a number that needs no bound, unless a modifier changes it.
        is_fixed = terms.is_number(own) and field.bounded(own.value) == own.value
        # Keys can read each other, so the size of one formula does not bound this work.
        is_costly = own.size > _SMALL or own.uses(terms.Key)
        has_bounds = field.type in NUMBERS and (field.min is not None or field.max is not None)

        def key(working: Working, active: list[Applied] | None = None) -> Phrase:
            frame = working.frame
            if is_costly:
                frame.world.spend(own.size)
            phrase = part(working)
            if active is None:
                active = _modifiers_on(frame, field.slot)
            if active:
                phrase = _modified(game, field, phrase, active)
            if not has_bounds or (is_fixed and not active):
                return phrase
            try:
                free = modifiers.unbounded(game, field, lambda: read(frame), active) if active else read(frame)
            except NO_ANSWER:
                return phrase
            kept = free if free is None else field.bounded(free)
            return phrase if kept == free else bounded(phrase[0], kept, raised=kept > free)

        return key


_style_for = lru_cache(maxsize=128)(WorkingStyle)


def _modifiers_on(frame: Frame, slot: str) -> list[Applied]:
    formulas = frame.program.formulas
    if slot not in formulas.game.modified_keys and not frame.adjusted:
        return []
    try:
        return formulas.modifiers(frame, slot)
    except NO_ANSWER:
        return []


def _before_conditions(working: Working, who: str, owner: Term, path: tuple[str, ...]) -> str:
    """What a trait or a weapon's field was before a condition changed it."""
    game, sheet = working.game, working.frame.sheets[who]
    meant = (trait_meant(path[0], working.frame.hand_of(owner)), *path[1:])
    if meant[0] not in sheet.modified:
        return ""
    with suppress(*NO_ANSWER):
        if active := working.engine.trait_modifiers.active(working.world, who, sheet).get(meant):
            field = game.field_at(game.traits, path)
            written = shown(game, value_at(game, game.traits, sheet.values, meant), field.type)
            return f" [{_modified(game, field, (written, TIGHT), active)[0]}]"
    return ""


def _modified(game: Game, field: Field, phrase: Phrase, active: list[Applied]) -> Phrase:
    for modifier in modifiers.in_order(active):
        amount, because = modifier.amount, modifier.because
        match modifier.phase:
            case "add" | "subtract":
                if change := (amount if modifier.phase == "add" else -amount):
                    phrase = added(phrase, "+", (f"{change} ({because})", NOTED))
            case "set":
                phrase = f"{shown(game, amount, field.type)} ({because})", NOTED
            case "multiply":
                scalings = [each for each in active if each.phase == "multiply"]
                if modifier is scalings[-1] and any(each.amount.denominator != 1 for each in scalings):
                    because += f", rounded {'up' if modifiers.rounds_up(scalings) else 'down'}"
                phrase = f"{bracketed(phrase, PRODUCT)} x {amount} ({because})", PRODUCT
            case "at_least" | "at_most":
                phrase = bounded(phrase[0], f"{amount} ({because})", raised=modifier.phase == "at_least")
            case _:
                assert_never(modifier.phase)
    return phrase


def _with_owner(term: Term) -> str:
    """`weapon's damage`, or `target's weapon's damage`. Gear inside gear goes by the outer one."""
    if not isinstance(term, terms.Owned) or isinstance(term.owner, terms.Actor):
        return term.label
    owner = term.owner.owner if isinstance(term.owner, terms.GearField) else term.owner
    return f"{_with_owner(owner)}'s {term.label}"
