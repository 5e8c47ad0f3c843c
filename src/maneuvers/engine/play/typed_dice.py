"""Reads the faces that a caller rolled at the table."""

from typing import Any

from maneuvers.common.errors import Report, invalid
from maneuvers.common.spelling import fold, hint, quoted
from maneuvers.dice.die import read_face
from maneuvers.dice.typed_faces import TypedDice, TypedRoll, faces_in
from maneuvers.engine.play.arguments import entries
from maneuvers.formulas.terms import Dice, GearField
from maneuvers.formulas.types import WHOLE
from maneuvers.rules.checking.values import ValueReader
from maneuvers.rules.model.fight_rules import ORDER_ROLL
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.steps import formulas_in
from maneuvers.rules.reading.nodes import Map, Node, Seq, Text, as_list, from_python, kind_of


def typed_dice(game: Game, given: Any, *, gear_dice: bool) -> TypedDice:
    """From the faces of each named roll, or a list of such lists for one that is made several times.

    `gear_dice` is whether the scene may have dice in its gear.
    """
    report = Report()
    reader = ValueReader(game, report)
    found = {}
    for name, node in entries(given, "dice").items():
        if fold(name) not in game.rolls and fold(name) not in (known := roll_names(game, gear_dice=gear_dice)):
            report.error(name.at, "wrong-dice", f"{game.id} has no roll {quoted(name)}{hint(name, known)}")
        several = isinstance(node, Seq) and node and all(isinstance(each, Seq) for each in node)
        rolls = as_list(node) if several else [node]
        if all(map(_is_flat, rolls)):
            found[fold(name)] = [_read_roll(roll, reader) for roll in rolls]
        else:
            message = f"faces are a list of numbers, or a list of such lists, not {kind_of(node)} like this"
            report.error(node.at, "wrong-dice", message)
    report.raise_errors()
    return TypedDice(found)


def typed_roll(game: Game, given: Any) -> TypedRoll:
    """From the faces of one roll."""
    report, node = Report(), from_python(given, "dice")
    if not _is_flat(node):
        raise invalid(node.at, "wrong-dice", f"faces are a list of numbers, not {kind_of(node)} like this")
    roll = _read_roll(node, ValueReader(game, report))
    report.raise_errors()
    return roll


def _is_flat(roll: Node) -> bool:
    return not any(isinstance(face, Seq | Map) for face in as_list(roll))


def _read_roll(roll: Node, reader: ValueReader) -> TypedRoll:
    """The faces may also be one text, with spaces or commas between them."""
    faces = as_list(roll)
    if isinstance(roll, Text):
        faces = [Text.of(face, roll.at) for face in faces_in(roll)]
    return TypedRoll(roll.at, [_read_face(face, reader) for face in faces])


def _read_face(face: Node, reader: ValueReader) -> Any:
    """A number, or text that some die with faces of its own may show."""
    if isinstance(face, Text) and not face.strip().removeprefix("-").isdigit() and (meant := read_face(face)):
        if not meant.symbols:
            return meant.number
        if any(roll.symbols for roll in reader.game.rolls.values()) or meant.symbols == ("blank",):
            return str(face)
    return reader.value(face, WHOLE, "a face")


def roll_names(game: Game, *, gear_dice: bool) -> list[str]:
    """The declared rolls, each key or field of gear that may have dice, and `dice` if any step has."""
    every = (field for fields in game.gear.values() for field in fields.by_slot.values())
    fields = [field.slot for field in every if field.may_be_dice] if gear_dice or game.has_gear_dice else []
    written = (each for draft in game.drafts.values() for each in draft.keys.items())
    keys = [
        slot
        for slot, (term, _, _) in written
        if term.uses(Dice) or (fields and any(read.slot in fields for read in term.find(GearField)))
    ]
    in_steps = any(formula.term.uses(Dice) for formula in formulas_in(tuple(game.written_steps())))
    order = [ORDER_ROLL] if game.fight and game.fight.order and game.fight.order.term.uses(Dice) else []
    return list(dict.fromkeys([*game.rolls, *keys, *fields, *order, *(["dice"] if in_steps else [])]))
