"""Faces that were rolled at the table and typed in."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from maneuvers.dice.throw import Die, Throw
from maneuvers.ground.errors import invalid
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import counted


def faces_in(text: str) -> list[str]:
    """The faces in what a person typed, with spaces or commas between them. They are not yet read as numbers."""
    return re.findall(r"[^\s,，\[\]]+", text)


class TypedRoll(NamedTuple):
    """The faces of one roll, with those that were rolled again at the end."""

    at: Place
    faces: Sequence[int]

    def on(self, die: Die) -> "TypedRoll":
        """A d10 shows its 10 as 0, and percentile dice their 100 as 00."""
        return self._replace(faces=[face or die.sides for face in self.faces]) if die.sides in (10, 100) else self

    def check_faces(self, name: str, die: Die) -> None:
        for face in self.faces:
            if not 1 <= face <= die.sides:
                message = f"the {name} roll uses d{die.sides}, so a face is 1 to {die.sides}, not {face}"
                raise invalid(self.at, "wrong-dice", message)

    def check_count(self, name: str, who: str, needed: int, aside: str = "") -> None:
        if len(self.faces) != needed:
            message = f"{who}'s {name} roll needs {counted(needed, 'face')}{aside}, not {len(self.faces)}"
            raise invalid(self.at, "wrong-dice", message)

    def as_throw(self, name: str, who: str, die: Die, size: int) -> Throw:
        self.check_faces(name, die)
        if len(self.faces) < size:
            self.check_count(name, who, size)
        throw = Throw(die, size)
        while throw.waiting:
            start = len(throw.faces)
            if start + throw.waiting > len(self.faces):
                needed = f"at least {start + throw.waiting} faces"
                message = f"the {name} roll needs {needed}, as a die rolls again; add it at the end"
                raise invalid(self.at, "wrong-dice", message)
            throw = throw.landed(self.faces[start : start + throw.waiting])
        aside = f" ({size}, and {len(throw.brought_by)} rolled again)" if throw.brought_by else ""
        self.check_count(name, who, len(throw.faces), aside)
        return throw


class TypedDice:
    """The typed-in rolls that a play has yet to use, by the name of the roll."""

    def __init__(self, given: Mapping[str, Sequence[TypedRoll]]) -> None:
        self._waiting = {name: list(rolls) for name, rolls in given.items()}

    def copy(self) -> "TypedDice":
        return TypedDice(self._waiting)

    def unused(self) -> dict[str, list[Sequence[int]]]:
        left = {name: [roll.faces for roll in rolls if roll.faces] for name, rolls in self._waiting.items()}
        return {name: rolls for name, rolls in left.items() if rolls}

    def take(self, name: str, size: int) -> TypedRoll | None:
        """The next roll of this name. A roll of no dice leaves faces for a later one."""
        waiting = self._waiting.get(name)
        if not waiting or (not size and waiting[0].faces):
            return None
        return waiting.pop(0)
