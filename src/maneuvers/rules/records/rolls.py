"""The records of a game's named rolls."""

from typing import ClassVar

from maneuvers.rules.reading.nodes import Node, Seq, Text, new_map
from maneuvers.rules.records.base import Flag, FormulaText, Many, Name, Named, Nested, Prose, Record, about
from maneuvers.rules.records.declarations import FieldRecord


class DieRecord(Record):
    """One kind of dice in a roll. Notation such as `1d6!!` will do, or a list of faces."""

    shorthand: ClassVar[str] = "dice"

    dice: FormulaText | None = about("How many dice, from the inputs, or the dice themselves, as in `4d6kh3`.")
    sides: FormulaText | None = about("The sides on each die. It may be a formula of the inputs.")
    faces: Many[FormulaText] = about("What each side shows: a number, a symbol, or several, as in `hit + skull`.", ())
    again: Many[FormulaText] | None = about(
        "A die brings another if this is true of its `face`, or it is one of these."
    )
    compound: Flag | None = about("A die that `again` brings adds to the one that brought it, and they count as one.")
    reroll: Many[FormulaText] | None = about("A die is replaced for as long as this is true of its `face`.")
    reroll_once: Many[FormulaText] | None = about("A die is replaced, just once, if this is true of its `face`.")

    @classmethod
    def expand(cls, node: Text | Seq) -> Node:
        return new_map(node.at, {Text.of("faces" if isinstance(node, Seq) else "dice", node.at): node})


class RollChanges(DieRecord):
    """What a roll's own entry and `every_roll` share."""

    inputs: Named[Nested[FieldRecord]] = about("What a `roll` step may pass, such as a difficulty.", {})
    mix: Named[Nested[DieRecord]] = about(
        "Several kinds of dice, by name. Each takes what it leaves out from here.", {}
    )
    keep_highest: FormulaText | None = about("Only so many of the highest dice count.")
    keep_lowest: FormulaText | None = about("Only so many of the lowest dice count.")
    drop_highest: FormulaText | None = about("So many of the highest dice do not count.")
    drop_lowest: FormulaText | None = about("So many of the lowest dice do not count.")
    tallies: Named[FormulaText] = about(
        "What each die scores, from its `face`. Each tally is summed over the dice that count. Left out: `total`.", {}
    )
    result: FormulaText | None = about("The result, from the tallies, the inputs, and the likes of `highest`.")
    also: Named[FormulaText] = about("Further results, which steps read as `NAME.RESULT`.", {})
    says: Prose | None = about("How the roll is announced, after its dice.")
    reads: Prose | None = about("How the result is read out.")


class RollRecord(RollChanges):
    """A named roll: dice whose faces are scored into tallies, and a result worked out from those. `2d6` will do."""

    lookup: Flag | None = about("It only picks a row of a table, so `every_roll` leaves it alone.")
    like: Name | None = about("Another roll, from which this takes whatever it leaves out.")

    @property
    def says_which_dice(self) -> bool:
        return bool(self.dice or self.sides or self.faces or self.mix)


class EveryRollRecord(RollChanges):
    """A change to every named roll of the game."""

    spared: Many[Name] = about("Rolls that are left as they are.", (), key="except")
