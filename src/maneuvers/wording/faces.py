"""Tells the dice of one roll: which they are, what came up, and which were kept, dropped or rolled again."""

from itertools import groupby
from typing import NamedTuple

from maneuvers.common.spelling import listed, spaced
from maneuvers.dice.die import FATE_FACES, Die
from maneuvers.dice.scoring import Keeping, RankedDie, SortedDice
from maneuvers.dice.throw import Throw, Throws, in_landing_order
from maneuvers.engine.compiler.rolls import Scorer
from maneuvers.wording.grammar import dice_noun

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
