"""Tells one roll: what was thrown and why, what came up, and what that comes to."""

from typing import Any

from maneuvers import events
from maneuvers.events import Line
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS
from maneuvers.ground.spelling import spaced
from maneuvers.machine.log import Rolled
from maneuvers.machine.world import Choices, Frame, WantedRoll
from maneuvers.model.declarations import RollKind
from maneuvers.model.plain import plain
from maneuvers.wording.grammar import dice_noun
from maneuvers.wording.values import shown
from maneuvers.wording.working import Hindsight


def told_roll(looking: Hindsight, rolled: Rolled) -> events.Roll:
    step, who, throw = rolled.step, rolled.who, rolled.throw
    kind, game = step.kind, looking.engine.game
    frame = looking.at(rolled.moment)
    result, *further = rolled.results
    scorer = looking.engine.scorer(kind, rolled.inputs)
    own = _own_frame(looking, scorer.names(scorer.sums.of(throw), throw.size))
    flags = []
    for (name, _), value in zip(kind.also, further, strict=True):
        own.variables[name] = value
        if value is True:
            flags.append(spaced(name))
    own.variables["result"] = result

    given = dict(zip(kind.inputs.by_slot, zip(step.inputs, rolled.inputs, strict=True), strict=True))
    shown_already: set[Slot] = set()

    def worked(own: Frame, term: Term) -> str:
        """A blank that shows an input's working shows that of the formula which the step gave for it."""
        if isinstance(term, terms.Variable) and isinstance(term.slot, str) and term.slot in given:
            shown_already.add(term.slot)
            return looking.worked(frame, given[term.slot][0])
        return looking.worked(own, term)

    looking.roller = who
    if kind.dice is None:
        count = str(throw.size) if throw.size else looking.value(frame, step.dice)
        dice = f"{looking.equation(frame, step.dice, count)} {dice_noun(count)}"
    else:
        dice = f"{throw.size}d{throw.die.sides}"
    announced = _followed_by(dice, looking.filled(own, kind.says.term, worked) if kind.says else "")
    asides = []
    for slot, (term, value) in given.items():
        field = kind.inputs.by_slot[slot]
        if term.type in NUMBERS and slot not in shown_already and not field.quiet:
            amount = shown(game, value, term.type)
            if (working := looking.equation(frame, term, amount)) != amount:
                asides.append(f"{field.label}: {working}")
    looking.roller = None

    depth = frame.depth + 1
    if throw.faces:
        reads = looking.filled(own, kind.reads.term, worked) if kind.reads else str(result)
        lines = [Line("roll", depth, f"{who} rolls {spaced(kind.name)}: {announced}")]
        lines += [Line("say", depth + 1, aside) for aside in asides]
        lines.append(Line("faces", depth + 1, f"[{_faces(throw.faces, throw.size)}] {', '.join([reads, *flags])}"))
    else:
        lines = [Line("roll", depth, f"{who} has no {spaced(kind.name)} roll: {dice}")]
    return events.Roll(
        tuple(lines),
        name=kind.name,
        by=who,
        count=throw.size,
        sides=throw.die.sides,
        dice=throw.faces,
        result=result,
        inputs={name: plain(game, given[field.slot][1], field.type) for name, field in kind.inputs.by_name.items()},
        flags=tuple(flags),
        working="; ".join([announced, *asides]),
    )


def roll_prompt(looking: Hindsight, wanted: WantedRoll, count: int, sides: int, *, again: bool) -> str:
    """What to ask a player for, as in `ann rolls attack: 5 dice at difficulty 7`."""
    kind: RollKind = wanted.step.kind
    if again:
        dice = f"{count} more {dice_noun(count)}"
    else:
        dice = f"{count} {dice_noun(count)}" if kind.dice is None else f"{count}d{sides}"
    own = _own_frame(looking, dict(zip(kind.inputs.by_slot, wanted.inputs, strict=True)) | {"dice": wanted.dice})
    says = looking.filled(own, kind.says.term, looking.value) if kind.says else ""
    return f"{wanted.who} rolls {spaced(kind.name)}: {_followed_by(dice, says)}"


def _own_frame(looking: Hindsight, names: dict[Any, Any]) -> Frame:
    """A frame in which to fill in a roll's own words."""
    frame = Frame(looking.world, looking.engine.no_steps, "", (), _NO_CHOICES)
    frame.variables = names
    return frame


_NO_CHOICES = Choices()


def _followed_by(dice: str, says: str) -> str:
    return dice + says if says[:1] in ("", ",") else f"{dice} {says}"


def _faces(faces: tuple[int, ...], size: int) -> str:
    first = " ".join(map(str, faces[:size]))
    return f"{first}, then {' '.join(map(str, faces[size:]))}" if len(faces) > size else first
