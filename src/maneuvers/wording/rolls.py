"""Tells one roll: what was thrown and why, what came up, and what that comes to."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from maneuvers import events
from maneuvers.common.spelling import spaced
from maneuvers.dice.throw import Throw
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.compiler.rolls import Scorer
from maneuvers.engine.runtime.log import Rolled
from maneuvers.engine.runtime.world import Choices, Frame, WantedRoll
from maneuvers.events import Line
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.plain import plain
from maneuvers.rules.model.rolls import RollKind
from maneuvers.wording.faces import dice_named, handful_named, keeping_named, landed
from maneuvers.wording.grammar import dice_noun
from maneuvers.wording.numbers import Hindsight
from maneuvers.wording.values import shown


class _OwnWords(NamedTuple):
    """What a roll's own formulas say of one throw."""

    says: str
    reads: str
    flags: tuple[str, ...]
    inputs: dict[str, Any]


def told_roll(looking: Hindsight, rolled: Rolled) -> events.Roll:
    step = rolled.step
    who = rolled.who
    handful = rolled.handful
    size = sum([throw.size for throw in handful])
    kind = step.kind
    frame = looking.at(rolled.moment)
    scorer = looking.engine.scorer(kind, rolled.inputs)
    summary = scorer.summary_of(handful)
    given = dict(zip(kind.inputs.by_slot, step.inputs, strict=True))
    unexplained = given.copy()

    def worked(own: Frame, term: Term) -> str:
        """A blank that shows an input's working shows that of the formula which the step gave for it."""
        if isinstance(term, terms.Variable) and isinstance(term.slot, str) and term.slot in given:
            unexplained.pop(term.slot, None)
            return looking.worked(frame, given[term.slot])
        return looking.worked(own, term)

    looking.roller = who
    if _shows_working(kind):
        own = _own_words(looking, scorer, summary, size, worked)
    else:
        own = _fixed_words(looking.engine, scorer, summary, size)
    dice = _dice(looking, frame, rolled)
    asides = []
    if kind.die.how_many and not isinstance(step.dice, terms.Constant):
        asides.append(f"dice: {looking.worked(frame, step.dice)}")
    for (slot, field), value in zip(kind.inputs.by_slot.items(), rolled.inputs, strict=True):
        if slot in unexplained and given[slot].type in NUMBERS and not field.quiet:
            working = looking.equation(frame, given[slot], str(value))
            if working != str(value):
                asides.append(f"{field.label}: {working}")
    looking.roller = None

    depth = frame.depth + 1
    name = spaced(kind.name)
    announced = _followed_by(dice, own.says) + keeping_named(scorer)
    came_up = landed(scorer, handful)
    if size:
        lines = [Line("roll", depth, f"{who} rolls {name}: {announced}")]
        lines += [Line("say", depth + 1, aside) for aside in asides]
        lines.append(Line("faces", depth + 1, f"{came_up.text} {own.reads}"))
    else:
        lines = [Line("roll", depth, f"{who} has no {name} roll: {dice}")]
    return events.Roll(
        tuple(lines),
        name=kind.name,
        by=who,
        count=size,
        sides=handful[0].die.sides,
        dice=came_up.faces,
        result=rolled.results[0],
        inputs=own.inputs.copy(),
        flags=own.flags,
        working="; ".join([announced, *asides]),
        kinds=came_up.kinds,
        dropped=came_up.dropped,
        rerolled=came_up.rerolled,
    )


def _dice(looking: Hindsight, frame: Frame, rolled: Rolled) -> str:
    step, throw = rolled.step, rolled.handful[0]
    if step.kind.die.how_many or step.kind.mix or (step.kind.one_unless_told and terms.is_number(step.dice, 1)):
        return handful_named(rolled.handful)
    # A formula that comes to less than 0 rolls no dice.
    count = str(throw.size) if throw.size else looking.value(frame, step.dice)
    return f"{looking.equation(frame, step.dice, count)} {dice_noun(count)}"


def _shows_working(kind: RollKind) -> bool:
    return any(words.term.uses(terms.Worked) for words in (kind.says, kind.reads) if words)


def _own_words(
    looking: Hindsight, scorer: Scorer, summary: Any, size: int, worked: Callable[[Frame, Term], str] | None
) -> _OwnWords:
    kind, game = scorer.roll.kind, looking.engine.game
    names = scorer.names(summary, size)
    inputs = {name: plain(game, names[field.slot], field.type) for name, field in kind.inputs.by_name.items()}
    result, *further = scorer.results(summary, size)
    also = {name: value for (name, _), value in zip(kind.also, further, strict=True)}
    flags = tuple(spaced(name) for name, value in also.items() if value is True)
    own = _own_frame(looking, {**names, **also, "result": result})
    says = looking.filled(own, kind.says.term, worked) if kind.says else ""
    reads = (
        looking.filled(own, kind.reads.term, worked) if kind.reads else _read_plainly(game, kind, names, result, also)
    )
    return _OwnWords(says, ", ".join([reads, *flags]), flags, inputs)


def _read_plainly(game: Game, kind: RollKind, names: dict[Any, Any], result: int, also: dict[str, Any]) -> str:
    """For a roll with no `reads`: the symbols that count, the result, and the further results that are not flags."""
    symbols = ", ".join(f"{names[name]} {spaced(name)}" for name in kind.symbols if names[name] and name != "blank")
    further = (
        f", {spaced(name)} {shown(game, also[name], formula.term.type)}"
        for name, formula in kind.also
        if formula.term.type != TRUTH
    )
    return (f"{symbols}: " if symbols else "") + str(result) + "".join(further)


@lru_cache(maxsize=1024)
def _fixed_words(engine: Engine, scorer: Scorer, summary: Any, size: int) -> _OwnWords:
    """Words that show no working depend only on the sums, and the same few come up again and again."""
    return _own_words(Hindsight(engine), scorer, summary, size, None)


def roll_prompt(looking: Hindsight, wanted: WantedRoll, scorer: Scorer, throw: Throw) -> str:
    """What to ask a player for, as in `ann rolls attack: 5 dice at difficulty 7`."""
    kind: RollKind = wanted.step.kind
    opening = f"{wanted.who} rolls {spaced(kind.name)}:"
    count = throw.waiting
    if throw.sides:
        return " ".join(filter(None, (f"{opening} {count} more", spaced(throw.die.name), dice_noun(count))))
    dice = dice_named(count, throw.die) if kind.die.how_many or kind.mix else f"{count} {dice_noun(count)}"
    own = _own_frame(
        looking, dict(zip(kind.inputs.by_slot, wanted.inputs, strict=True)) | {"dice": sum(scorer.counts(wanted.dice))}
    )
    says = looking.filled(own, kind.says.term, looking.value) if kind.says else ""
    return f"{opening} {_followed_by(dice, says)}{keeping_named(scorer)}"


def _own_frame(looking: Hindsight, names: dict[Any, Any]) -> Frame:
    """A frame in which to fill in a roll's own words."""
    frame = Frame(looking.world, looking.engine.no_steps, "", (), _NO_CHOICES)
    frame.variables = names
    return frame


_NO_CHOICES = Choices()


def _followed_by(dice: str, says: str) -> str:
    return dice + says if says[:1] in ("", ",") else f"{dice} {says}"
