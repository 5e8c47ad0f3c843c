"""Works out modifiers, and applies them in their fixed order: set, add, scale, clamp."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from maneuvers.engine.state import Applied, Frame
from maneuvers.formulas.compiler import Code, shifted, sized
from maneuvers.formulas.terms import Term
from maneuvers.model.clauses import PHASES, Modifier
from maneuvers.model.declarations import Field
from maneuvers.model.game import Game

Pending = Callable[[Frame], Applied | None]


def pending(modifier: Modifier, code: Callable[[Term], Code]) -> Pending:
    when, amount = modifier.when and code(modifier.when.term), code(modifier.amount.term)
    subject, slot = "defense" if modifier.subject == "defense" else "key", modifier.path[-1]

    def work_out(frame: Frame) -> Applied | None:
        if when and not when(frame):
            return None
        return Applied(subject, slot, modifier.phase, amount(frame), modifier.round_up, modifier.because)

    return work_out


def active(modifiers: Iterable[Pending], frame: Frame) -> list[Applied]:
    return [applied for modifier in modifiers if (applied := modifier(frame))]


def in_order(modifiers: Iterable[Applied]) -> list[Applied]:
    return sorted(modifiers, key=lambda each: PHASES.index("add" if each.phase == "subtract" else each.phase))


def apply(game: Game, field: Field, base: Callable[[], Any], modifiers: list[Applied]) -> Any:
    """`base` is not called when a modifier sets the value, since it may need something that is missing."""
    ordered = in_order(modifiers)
    value = None if ordered and ordered[0].phase == "set" else base()
    steps = 0
    for _, _, phase, amount, round_up, _, _ in ordered:
        if phase == "set":
            value = amount
        elif value is None:
            break
        elif field.type.kind == "word":
            steps += amount if phase == "add" else -amount
        elif phase == "multiply":
            value = sized(math.ceil(value * amount) if round_up else math.floor(value * amount))
        else:
            value = _ARITHMETIC[phase](value, amount)
    return shifted(list(game.words[field.type.name]), value, steps) if steps and value else clamp(field, value)


def clamp(field: Field, value: Any) -> Any:
    return value if value is None or field.type.kind != "number" else sized(field.bounded(value))


_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda value, amount: value + amount,
    "subtract": lambda value, amount: value - amount,
    "at_least": max,
    "at_most": min,
}
