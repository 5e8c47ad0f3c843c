"""Explains one roll: which dice were thrown and why, what came up, and what that comes to."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from maneuvers import events
from maneuvers.common.spelling import listed, spaced
from maneuvers.dice.die import FATE_FACES, Die
from maneuvers.dice.scoring import Keeping, RankedDie, SortedDice
from maneuvers.dice.throw import Throw, Throws, in_landing_order
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.compiler.rolls import Scorer
from maneuvers.engine.runtime.log import Rolled
from maneuvers.engine.runtime.world import Choices, Frame, WantedRoll
from maneuvers.events import Line
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rolls import RollKind
from maneuvers.wording.grammar import dice_noun
from maneuvers.wording.value_words import shown
from maneuvers.wording.working import Explainer


class _RollText(NamedTuple):
    """What a roll's own formulas say of one throw."""

    says: str
    reads: str
    flags: tuple[str, ...]
    inputs: dict[str, Any]


def told_roll(explainer: Explainer, rolled: Rolled) -> events.Roll:
    step = rolled.step
    who = rolled.who
    handful = rolled.handful
    size = sum([throw.size for throw in handful])
    kind = step.kind
    frame = explainer.at(rolled.moment)
    scorer = explainer.engine.scorer(kind, rolled.inputs)
    summary = scorer.summary_of(handful)
    given = dict(zip(kind.inputs.by_slot, step.inputs, strict=True))
    unexplained = given.copy()

    def worked(own: Frame, term: Term) -> str:
        """A blank that shows an input's working shows that of the formula which the step gave for it."""
        if isinstance(term, terms.Variable) and isinstance(term.slot, str) and term.slot in given:
            unexplained.pop(term.slot, None)
            return explainer.worked(frame, given[term.slot])
        return explainer.worked(own, term)

    explainer.roller = who
    if _shows_working(kind):
        own = _own_words(explainer, scorer, summary, size, worked)
    else:
        own = _fixed_words(explainer.engine, scorer, summary, size)
    dice = _dice(explainer, frame, rolled)
    asides = []
    if kind.die.how_many and not isinstance(step.dice, terms.Constant):
        asides.append(f"dice: {explainer.worked(frame, step.dice)}")
    for (slot, field), value in zip(kind.inputs.by_slot.items(), rolled.inputs, strict=True):
        if slot in unexplained and given[slot].type in NUMBERS and not field.quiet:
            working = explainer.equation(frame, given[slot], str(value))
            if working != str(value):
                asides.append(f"{field.label}: {working}")
    explainer.roller = None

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


def _dice(explainer: Explainer, frame: Frame, rolled: Rolled) -> str:
    step, throw = rolled.step, rolled.handful[0]
    if step.kind.die.how_many or step.kind.mix or (step.kind.one_unless_told and terms.is_number(step.dice, 1)):
        return handful_named(rolled.handful)
    # A formula that comes to less than 0 rolls no dice.
    count = str(throw.size) if throw.size else explainer.value(frame, step.dice)
    return f"{explainer.equation(frame, step.dice, count)} {dice_noun(count)}"


def _shows_working(kind: RollKind) -> bool:
    return any(words.term.uses(terms.Worked) for words in (kind.says, kind.reads) if words)


def _own_words(
    explainer: Explainer, scorer: Scorer, summary: Any, size: int, worked: Callable[[Frame, Term], str] | None
) -> _RollText:
    kind, game = scorer.roll.kind, explainer.engine.game
    names = scorer.names(summary, size)
    inputs = {name: plain(game, names[field.slot], field.type) for name, field in kind.inputs.by_name.items()}
    result, *further = scorer.results(summary, size)
    also = {name: value for (name, _), value in zip(kind.also, further, strict=True)}
    flags = tuple(spaced(name) for name, value in also.items() if value is True)
    own = _own_frame(explainer, {**names, **also, "result": result})
    says = explainer.filled(own, kind.says.term, worked) if kind.says else ""
    reads = (
        explainer.filled(own, kind.reads.term, worked) if kind.reads else _read_plainly(game, kind, names, result, also)
    )
    return _RollText(says, ", ".join([reads, *flags]), flags, inputs)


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
def _fixed_words(engine: Engine, scorer: Scorer, summary: Any, size: int) -> _RollText:
    """Words that show no working depend only on the sums, and the same few come up again and again."""
    return _own_words(Explainer(engine), scorer, summary, size, None)


def roll_prompt(explainer: Explainer, wanted: WantedRoll, scorer: Scorer, throw: Throw) -> str:
    """What to ask a player for, as in `ann rolls attack: 5 dice at difficulty 7`."""
    kind: RollKind = wanted.step.kind
    opening = f"{wanted.who} rolls {spaced(kind.name)}:"
    count = throw.waiting
    if throw.sides:
        return " ".join(filter(None, (f"{opening} {count} more", spaced(throw.die.name), dice_noun(count))))
    dice = dice_named(count, throw.die) if kind.die.how_many or kind.mix else f"{count} {dice_noun(count)}"
    own = _own_frame(
        explainer,
        dict(zip(kind.inputs.by_slot, wanted.inputs, strict=True)) | {"dice": sum(scorer.counts(wanted.dice))},
    )
    says = explainer.filled(own, kind.says.term, explainer.value) if kind.says else ""
    return f"{opening} {_followed_by(dice, says)}{keeping_named(scorer)}"


def _own_frame(explainer: Explainer, names: dict[Any, Any]) -> Frame:
    """A frame in which to fill in a roll's own words."""
    frame = Frame(explainer.world, explainer.engine.no_steps, "", (), _NO_CHOICES)
    frame.variables = names
    return frame


_NO_CHOICES = Choices()


def _followed_by(dice: str, says: str) -> str:
    return dice + says if says[:1] in ("", ",") else f"{dice} {says}"


Faces = tuple[int | str, ...]


class Landed(NamedTuple):
    """`faces` are in the order in which they are typed in, and `kinds` has the kind of each, in a mixed roll."""

    text: str
    faces: Faces
    kinds: tuple[str, ...] = ()
    dropped: Faces = ()
    rerolled: Faces = ()


def dice_named(count: int, die: Die) -> str:
    """`2d6`, `4dF`, `1d8 wild`, or for dice with faces of their own, `2 ability dice`."""
    if die.own_faces and die.own_faces != FATE_FACES:
        return " ".join(filter(None, (str(count), spaced(die.name), dice_noun(count))))
    return f"{count}d{'F' if die.own_faces else die.sides} {spaced(die.name)}".strip()


def handful_named(handful: Throws) -> str:
    return listed(dice_named(throw.size, throw.die) for throw in handful if throw.size or len(handful) == 1) or "0 dice"


def keeping_named(scorer: Scorer) -> str:
    """To follow the dice, as in `, keeping the highest 3`."""
    if not scorer.sorting:
        return ""
    keeping = scorer.sorting.keeping
    rules = {
        "dropping the lowest": keeping.drop_lowest or None,
        "dropping the highest": keeping.drop_highest or None,
        "keeping the highest": keeping.keep_highest,
        "keeping the lowest": keeping.keep_lowest,
    }
    said = (words if dice == 1 else f"{words} {max(dice, 0)}" for words, dice in rules.items() if dice is not None)
    return "".join(f", {each}" for each in said)


def landed(scorer: Scorer, handful: Throws) -> Landed:
    """The text ends where the result can follow it."""
    first = handful[0]
    if len(handful) == 1 and not (first.further or first.die.own_faces or scorer.sorting):
        return Landed(f"[{' '.join(map(str, first.sides))}]", first.sides)
    order = in_landing_order(handful)
    size = sum(throw.size for throw in handful)
    goes = ", then ".join(_by_kind(handful, part) for part in (order[:size], order[size:]) if part)
    replaced = [
        (_face(throw, cause.source), _face(throw, position))
        for throw in handful
        for position, cause in enumerate(throw.further, throw.size)
        if cause.replaces
    ]
    dice = (scorer.sorting or SortedDice(scorer.sums, Keeping(), ())).counted(handful)[::-1]
    kept, dropped = ([die for die in dice if die.kept is wanted] for wanted in (True, False))
    notes = [f"rerolled {listed(f'{old} as {new}' for old, new in replaced)}"] if replaced else []
    if dropped:
        notes.append(f"kept {_each_of(handful, kept) or 'none'}, dropped {_each_of(handful, dropped)}")
    elif any(len(die.positions) > 1 for die in kept):
        notes.append(f"counted as {_each_of(handful, kept)}")
    return Landed(
        f"[{goes}] {'; '.join(notes)}:" if notes else f"[{goes}]",
        tuple(_face(handful[kind], position) for kind, position in order),
        tuple(handful[kind].die.name for kind, _ in order) if first.die.name else (),
        tuple(die.shown.face.plain() for die in dropped),
        tuple(old for old, _ in replaced),
    )


def _face(throw: Throw, position: int) -> int | str:
    return throw.die.face(throw.sides[position]).plain()


def _by_kind(handful: Throws, order: list[tuple[int, int]]) -> str:
    runs = ((handful[kind], own) for kind, own in groupby(order, lambda each: each[0]))
    return "; ".join(
        (f"{spaced(throw.die.name)}: " if throw.die.name else "")
        + " ".join(str(_face(throw, position)) for _, position in own)
        for throw, own in runs
    )


def _each_of(handful: Throws, dice: list[RankedDie]) -> str:
    def one(die: RankedDie) -> str:
        parts = "+".join(str(_face(handful[die.shown.kind], position)) for position in die.positions)
        return f"{die.shown.face} ({parts})" if len(die.positions) > 1 else parts

    return " ".join(map(one, dice))
