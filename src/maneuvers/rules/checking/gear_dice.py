"""Reads dice that are written in a field of a weapon or of other gear."""

import re

from maneuvers.common import limits
from maneuvers.common.errors import Report
from maneuvers.common.spelling import SIGNS, quoted
from maneuvers.formulas import terms
from maneuvers.formulas.checker import check
from maneuvers.formulas.types import WHOLE
from maneuvers.rules.checking.scopes import SHEET, RuleScope
from maneuvers.rules.model.declarations import Field
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import GearDice
from maneuvers.rules.reading.nodes import Node, Text

_DICE = re.compile(r"(?i)(?<![a-z_])d(?:[0-9%(]|f\b)|[0-9]df|[0-9]k[0-9]")
_COUNTED = r"""(?ix) (?P<whole>[0-9]{1,9}(?!\ ?/))? \s* \+? \s* (?P<half>½|\.5|(?<![0-9])1\ ?/\ ?2)? \s*
    (?: d(?P<sides>[0-9]{1,9}) \s* (?P<plus>[-+]\s*[0-9]{1,9})? )?"""


def looks_like_dice(node: Node) -> bool:
    return isinstance(node, Text) and bool(_DICE.search(node))


def is_counted(text: Text, field: Field) -> bool:
    """Whether it gives a field that counts dice more than a bare number."""
    return field.counts_dice and (looks_like_dice(text) or text.endswith(("½", ".5", "1/2")))


def read_gear_dice(text: Text, game: Game, report: Report) -> GearDice | None:
    """None once its mistakes are reported."""
    report.spend(text.at, 1000 + 100 * len(text))
    term, mistakes = check(text, RuleScope(game, "", SHEET), WHOLE)
    for span, code, message in mistakes:
        report.error(text.place_between(*span), code, message)
    if term.size > limits.GEAR_DICE_SIZE.most:
        report.error(text.at, "limit", limits.GEAR_DICE_SIZE.passed())
    return None if term.uses(terms.Broken) else GearDice(" ".join(text.split()), term)


def counted_dice(text: Text, field: Field, report: Report) -> dict[str, Text] | None:
    """For a field that counts dice: what `2½d6+1` gives it and its fellows, as a file would write each by itself."""
    found = re.fullmatch(_COUNTED, text.translate(SIGNS).strip())
    counts = field.counted
    if found and counts and (found["sides"] or found["half"]) and int(found["sides"] or counts.sides) == counts.sides:
        parts = {
            field.slot: found["whole"] or ("0" if found["half"] else "1"),
            counts.half: "yes" if found["half"] else "no",
            counts.plus: found["plus"] or "0",
        }
        if (counts.half or not found["half"]) and (counts.plus or not found["plus"]):
            return {name: Text.of(value, text.at) for name, value in parts.items() if name}
    example = "`2`"
    if counts:
        example += f" or `2{'½' if counts.half else ''}d{counts.sides}{'+1' if counts.plus else ''}`"
    message = f"{field.label} counts the game's own dice, so write how many, as in {example}, and not {quoted(text)}"
    report.error(text.at, "misplaced-dice", message)
    return None
