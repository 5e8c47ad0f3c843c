"""Reads the faces that a caller rolled at the table."""

from typing import Any

from maneuvers.checking.values import ValueReader
from maneuvers.dice.typed import TypedDice, TypedRoll, faces_in
from maneuvers.formulas.terms import Dice
from maneuvers.formulas.types import WHOLE
from maneuvers.ground.errors import Report, invalid
from maneuvers.ground.spelling import fold, hint, quoted
from maneuvers.model.game import Game
from maneuvers.model.steps import formulas_in
from maneuvers.play.arguments import entries
from maneuvers.reading.nodes import Map, Node, Seq, Text, as_list, from_python, kind_of


def typed_dice(game: Game, given: Any) -> TypedDice:
    """From the faces of each named roll, or a list of such lists for one that is made several times."""
    report = Report()
    reader = ValueReader(game, report)
    found = {}
    for name, node in entries(given, "dice").items():
        if fold(name) not in game.rolls and fold(name) not in (known := roll_names(game)):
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
    return TypedRoll(roll.at, [reader.value(face, WHOLE, "a face") for face in faces])


def roll_names(game: Game) -> list[str]:
    """The declared rolls, each key that has dice in some record, and `dice` if any step has."""
    keys = [slot for draft in game.drafts.values() for slot, formula in draft.keys.items() if formula.term.uses(Dice)]
    in_steps = any(formula.term.uses(Dice) for formula in formulas_in(tuple(game.written_steps())))
    return list(dict.fromkeys([*game.rolls, *keys, *(["dice"] if in_steps else [])]))
