"""What every game knows of hands: there are two, and a maneuver uses the weapon in one of them."""

from maneuvers.common.places import named
from maneuvers.formulas import types
from maneuvers.formulas.terms import Constant
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import OFF_HAND, WEAPON, Choice

HANDS = (WEAPON, OFF_HAND)
EITHER_HAND = types.one_of(HANDS)
# The slots of the choices `hand` and `target_hand`, and of `other_weapon`. No name can be written so, and so a
# rulebook may have its own choice or trait of any of those names.
HAND, TARGET_HAND, OTHER_WEAPON = "the hand", "the target's hand", "the other weapon"


def _hand_choice(name: str, slot: str, summary: str) -> Choice:
    summary += " Left out, it is the main one, or the off hand if only that will do."
    at = named("every game")
    default = Formula(Constant(WEAPON, type=EITHER_HAND), at)
    return Choice(name, slot, EITHER_HAND, name.replace("_", " "), at, summary, HANDS, default)


HAND_CHOICES = {
    "hand": _hand_choice("hand", HAND, "The hand whose weapon you use."),
    "target_hand": _hand_choice("target_hand", TARGET_HAND, "The hand whose weapon you aim at."),
}


def is_hand(choice: Choice) -> bool:
    return choice.slot in (HAND, TARGET_HAND)


def trait_meant(slot: str, hand: str) -> str:
    """The trait that a formula's slot stands for, while the weapon in `hand` is the one in use."""
    if slot == WEAPON:
        return hand or WEAPON
    if slot == OTHER_WEAPON:
        return WEAPON if hand == OFF_HAND else OFF_HAND
    return slot
