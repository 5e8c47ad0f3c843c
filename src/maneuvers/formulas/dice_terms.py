"""Dice in a checked formula: how they are written, and whether they could ever come to rest."""

from collections.abc import Callable

from maneuvers.common import limits
from maneuvers.formulas import terms
from maneuvers.formulas.compiler import COMPARISONS
from maneuvers.formulas.notation import written_out
from maneuvers.formulas.terms import Term, is_number


def notation_of(dice: terms.Dice, say: Callable[[Term], str]) -> str:
    """`say` words each of its numbers that is a formula."""
    count, sides, *amounts = (str(each.value) if is_number(each) else f"({say(each)})" for each in dice.args)
    return written_out(dice.rules, count, sides, amounts)


def why_endless(dice: terms.Dice) -> str | None:
    """Only for dice whose numbers are plain before any play."""
    if not is_number(dice.sides):
        return None
    faces = {-1, 0, 1} if dice.rules.fate else set(range(1, min(dice.sides.value, limits.SIDES.most) + 1))
    highest = max(faces, default=None)
    for (rule, sign), amount in zip(dice.rules.rerolls, dice.amounts, strict=False):
        if rule == "r" and is_number(amount):
            faces = {face for face in faces if not COMPARISONS[sign](face, amount.value)}
    if highest is None:
        return "dice need at least one side"
    if not faces:
        return "every face of these dice is rolled again, so they would never stop; `ro` rolls again just once"
    if dice.rules.again and faces == {highest}:
        return "every face of these dice brings another die, so they would never stop"
    return None
