"""Shows how a number came about: each part with its value, and each modifier with its cause."""

import re

from maneuvers.engine import modifiers
from maneuvers.engine import old_wording as wording
from maneuvers.engine.changes import value_at
from maneuvers.engine.display import UNKNOWN, shown, value_of
from maneuvers.engine.machine import Engine
from maneuvers.engine.old_wording import PRODUCT, SUM, TEST, TIGHT
from maneuvers.engine.state import Applied, Frame
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS
from maneuvers.model.declarations import Field
from maneuvers.model.game import Game

Phrase = tuple[str, int]
_SIGNS = re.compile(" [-+] ")
_ARITHMETIC = ("constant", "sum", "product", "negate", "call")


class Working:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.game = engine.game
        self.roller: str | None = None  # whose traits need no owner's name
        # A procedure's inputs keep the working of the formulas that were passed for them.
        self.passed: dict[tuple[int, str], Phrase] = {}

    def equation(self, frame: Frame, term: Term) -> str:
        """`Dexterity 3 + Brawl 2 = 5`, or just the one part where there is no more to say."""
        text, strength = self.phrase(frame, term)
        value = value_of(frame, term)
        return text if text == value else f"{text.removesuffix(f' {value}') if strength == TIGHT else text} = {value}"

    def phrase(self, frame: Frame, term: Term) -> Phrase:
        try:
            return wording.phrase(term, lambda part: self._part(frame, part))
        except UNKNOWN:
            return "?", TIGHT

    def _part(self, frame: Frame, term: Term) -> Phrase | None:
        formulas = frame.program.formulas
        if term.op == "if":
            return self.phrase(frame, term.args[1 if formulas.code(term.args[0])(frame) else 2])
        if term.op == "key" and (own := formulas.key_term(term.value)):
            return self._key(frame, term, own)
        if term.op == "variable" and (id(frame), term.value) in self.passed:
            return self.passed[id(frame), term.value]
        if term.op == "constant" and term.label:
            return term.label, TIGHT
        if term.type not in NUMBERS:
            return value_of(frame, term), TIGHT
        if term.op == "call":
            return self._call(frame, term)
        if term.op == "sum":
            return self._sum(frame, term)
        if term.op in _ARITHMETIC:
            return None
        if term.op == "rank":
            return value_of(frame, term.args[0]), TIGHT
        if term.op == "table":
            return f"{value_of(frame, term)} ({term.label})", SUM
        return f"{self._label(frame, term)} {value_of(frame, term)}{self._trait_note(frame, term)}", TIGHT

    def _label(self, frame: Frame, term: Term) -> str:
        if term.op in ("trait", "derived"):
            owner = value_of(frame, term.args[0])
            return term.label if owner == (self.roller or frame.actor) else f"{owner}'s {term.label}"
        if term.op == "detail":
            return term.label
        if term.op == "printed":
            return f"{value_of(frame, term.args[0])}'s {term.label}"
        return wording.name(term)

    def _sum(self, frame: Frame, term: Term) -> Phrase:
        text, strength = "0", TIGHT
        for sign, arg in zip(("+", *term.value), term.args, strict=True):
            part, held = self._addend(frame, arg, first=arg is term.args[0])
            if part == "0":
                continue
            if text == "0" and sign == "+":
                text, strength = part, held
                continue
            text = f"({text})" if strength < SUM else text
            if part[0] == "-" and sign == "+" and held >= SUM:
                text, strength = f"{text} - {part[1:]}", SUM
                continue
            whole = held > SUM or (held == SUM and (sign == "+" or not _SIGNS.search(part)))
            text, strength = f"{text} {sign} {part if whole else f'({part})'}", SUM
        return text, strength

    def _addend(self, frame: Frame, term: Term, *, first: bool) -> Phrase:
        """One part of a sum. A key that comes to a bare number is given its source."""
        value, (text, strength) = value_of(frame, term), self.phrase(frame, term)
        modified = term.op == "key" and frame.program.formulas.modifiers(frame, term.value)
        if value == "0" and term.op in ("key", "choice", "derived", "printed") and not modified:
            return "0", TIGHT
        if term.op != "key":
            return text, strength
        field = self.game.keys.by_slot[term.value]
        if not modified and (text == value or (field.card == "changed" and not first)):
            return f"{value} ({frame.program.name if field.modifier else field.label})", SUM
        return text, strength

    def _call(self, frame: Frame, term: Term) -> Phrase | None:
        source, value = term.args[0], value_of(frame, term)
        if term.value in ("floor", "ceil", "round"):
            return None
        if term.value not in ("min", "max") or source.op != "list" or not source.args:
            return value, TIGHT
        winners = [arg for arg in source.args if value_of(frame, arg) == value]
        winner = min(winners, key=lambda arg: arg.op == "constant")
        others = [arg for arg in source.args if arg.op != "constant"]
        if winner.op == "constant" and len(others) == 1:
            return (
                f"{self.phrase(frame, others[0])[0]}, at {'least' if term.value == 'max' else 'most'} {value}",
                TEST,
            )
        return self.phrase(frame, winner)

    def _key(self, frame: Frame, term: Term, own: Term) -> Phrase:
        field = self.game.keys.by_slot[term.value]
        active = frame.program.formulas.modifiers(frame, term.value)
        text, strength = _modified(self.game, field, self.phrase(frame, own), active)
        if field.type in NUMBERS and (field.min is not None or field.max is not None):
            free = Field(field.slot, field.type, field.label)
            unclamped = modifiers.apply(self.game, free, lambda: frame.program.formulas.code(own)(frame), active)
            if (kept := modifiers.clamp(field, unclamped)) != unclamped:
                return f"{text}, at {'least' if kept > unclamped else 'most'} {kept}", TEST
        return text, strength

    def _trait_note(self, frame: Frame, term: Term) -> str:
        """What a trait or a weapon's field was before a condition changed it."""
        path: tuple[str, ...] = ()
        owner = term
        while owner.op in ("trait", "field"):
            path, owner = (owner.value, *path), owner.args[0]
        if not path or owner.type.kind != "combatant":
            return ""
        who = frame.program.formulas.code(owner)(frame)
        active = self.engine.views.active(frame.world, who, frame.sheets[who]).get(path)
        if not active:
            return ""
        field = self.game.field_at(self.game.traits, path)
        base = shown(self.game, value_at(self.game, self.game.traits, frame.sheets[who].values, path), field.type)
        return f" [{_modified(self.game, field, (base, TIGHT), active)[0]}]"


def _modified(game: Game, field: Field, base: Phrase, active: list[Applied]) -> Phrase:
    text, strength = base
    for _, _, phase, amount, round_up, because, _ in modifiers.in_order(active):
        if phase == "set":
            text, strength = f"{shown(game, amount, field.type)} ({because})", SUM
        elif phase == "multiply":
            rounding = "" if amount.denominator == 1 else f", rounded {'up' if round_up else 'down'}"
            text, strength = (
                f"{text if strength >= PRODUCT else f'({text})'} x {amount} ({because}{rounding})",
                PRODUCT,
            )
        elif phase in ("at_least", "at_most"):
            text, strength = f"{text}, {phase.replace('_', ' ')} {amount} ({because})", TEST
        elif amount:
            sign = "+" if (amount > 0) == (phase == "add") else "-"
            start = f"{'-' * (sign == '-')}" if text == "0" else f"{text if strength >= SUM else f'({text})'} {sign} "
            text, strength = f"{start}{abs(amount)} ({because})", SUM
    return text, strength
