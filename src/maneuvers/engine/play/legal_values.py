"""The values that a choice can be given."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from maneuvers.common import limits
from maneuvers.common.errors import NoValue, invalid
from maneuvers.common.spelling import fold, quoted
from maneuvers.engine.play.arguments import not_a_choice
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.aiming import aim_at
from maneuvers.engine.runtime.other_maneuvers import instead
from maneuvers.engine.runtime.reasons import Absent, MissingTrait
from maneuvers.engine.runtime.world import Frame
from maneuvers.formulas.terms import Chosen
from maneuvers.formulas.types import MANEUVER
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import Choice
from maneuvers.rules.reading.nodes import Text

# A number with no `max` is tried until so many in a row are refused.
_PATIENCE = 12


def choice_named(play: Play, name: Text) -> tuple[Frame, Choice]:
    """A choice as `choose` names it, with the frame of the maneuver that has it."""
    frame: Frame | None
    frame = first = play.preview()
    owner, _, own = fold(name).rpartition(".")
    holder = first.program.choices.get(owner)
    side, _, whose = owner.partition(".")
    if play.for_defender or side == "defense":
        aim_at(first, next((who for who in first.sheets if fold(who) == whose), first.target))
        frame = first.defender()
    elif holder and holder.type == MANEUVER and (id := first.program.formulas.choice(holder.slot)(first)):
        frame = instead(first, id, Chosen(holder.slot, type=MANEUVER))
    elif owner:
        own = fold(name)
    if frame is None:
        raise invalid(name.at, "bad-value", f"{quoted(name)} is a choice for a defense, and none is named")
    if own not in frame.program.choices:
        raise invalid(name.at, "unknown-name", not_a_choice(own, frame.program))
    return frame, frame.program.choices[own]


def legal_values(frame: Frame, choice: Choice, is_legal: Callable[[Any], bool]) -> list[Any]:
    """Each value that `is_legal` accepts. For a list, each item that it accepts as a list of one."""
    legal = []
    refused_since = 0
    is_open_ended = choice.type.kind == "number" and not choice.options and choice.max is None
    for value in _candidates(frame, choice):
        if is_legal((value,) if choice.type.item else value):
            legal.append(value)
            refused_since = 0
        elif legal and is_open_ended:
            refused_since += 1
        if refused_since == _PATIENCE:
            break
    return legal


def can_be_listed(choice: Choice) -> bool:
    """Whether every answer is one of a list of values. Text is not, and nor is a list or a piece of gear."""
    return choice.type.kind in ("number", "truth", "word", "maneuver", "combatant")


def _candidates(frame: Frame, choice: Choice) -> Iterable[Any]:
    game, type = frame.world.rules.game, choice.type.item or choice.type
    if choice.options:
        return choice.options
    match type.kind:
        case "number":
            return _numbers(frame, choice)
        case "truth":
            return False, True
        case "word":
            return game.words[type.name]
        case "combatant":
            return list(frame.sheets)
        case "maneuver":
            return game.listed()
        case "gear":
            return [gear for (kind, _), gear in game.armory.items() if kind == type.name]
    return ()


def _numbers(frame: Frame, choice: Choice) -> range:
    low, high = _number(frame, choice.min), _number(frame, choice.max)
    if low is None:
        low = min(0, _number(frame, choice.default) or 0, high or 0)
    last = low + limits.OPTIONS.most - 1
    return range(low, (last if high is None else min(high, last)) + 1)


def _number(frame: Frame, formula: Formula | None) -> int | None:
    with suppress(Absent, MissingTrait, NoValue):
        value = frame.program.formulas.code(formula.term, True)(frame) if formula else None
        return value if isinstance(value, int) else None
    return None
