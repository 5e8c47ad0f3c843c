"""Faces that were rolled at the table and typed in."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from maneuvers.common.errors import invalid
from maneuvers.common.places import Place
from maneuvers.common.spelling import counted, listed, quoted, spaced
from maneuvers.dice.die import Die, Face, read_face
from maneuvers.dice.throw import Throws, next_to_land, with_landed

_MOST_LISTED = 20


def faces_in(text: str) -> list[str]:
    """The faces in what a person typed, with spaces or commas between them. They are not yet read as numbers."""
    if re.fullmatch(r"[-+0]{3,}", text) and text.strip("0"):  # Fate dice, with nothing between them.
        return list(text)
    return re.findall(r"[^\s,，\[\]]+", re.sub(r"(?<=[^\W\d]) ?\+ ?(?=[^\W\d])", "+", text))


class TypedRoll(NamedTuple):
    """The faces of one roll, with those that were rolled again at the end."""

    at: Place
    faces: Sequence[int | str]

    def sides(self, name: str, die: Die, part: slice = slice(None)) -> list[int]:
        """The sides of this die that show some part of the faces."""
        return [self._side(name, die, face) for face in self.faces[part]]

    def _side(self, name: str, die: Die, face: int | str) -> int:
        whose = f"the {name} roll" + (f"'s {spaced(die.name)} die" if die.name else "")
        if die.own_faces:
            meant = read_face(str(face))
            for each in (meant, Face(0)) if meant == Face(0, ("blank",)) else (meant,):
                for side, own in enumerate(die.own_faces, 1):
                    if each and own.looks_like(each):
                        return side
            known = list(map(str, dict.fromkeys(die.own_faces)))
            options = known[:_MOST_LISTED] + (["another"] if known[_MOST_LISTED:] else [])
            raise invalid(self.at, "wrong-dice", f"a face of {whose} is {listed(options, 'or')}, not {quoted(face)}")
        if face == 0 and die.sides in (10, 100):  # A d10 shows its 10 as 0, and percentile dice their 100 as 00.
            return die.sides
        if isinstance(face, int) and 1 <= face <= die.sides:
            return face
        raise invalid(self.at, "wrong-dice", f"{whose} uses d{die.sides}, so a face is 1 to {die.sides}, not {face}")

    def check_count(self, name: str, who: str, needed: int, aside: str = "") -> None:
        if len(self.faces) != needed:
            message = f"{who}'s {name} roll needs {counted(needed, 'face')}{aside}, not {len(self.faces)}"
            raise invalid(self.at, "wrong-dice", message)

    def landed(self, name: str, who: str, throws: Throws) -> Throws:
        """The dice once all of them show these faces."""
        size = sum(throw.size for throw in throws)
        if len(throws) == 1:
            self.sides(name, throws[0].die)
        if len(self.faces) < size:
            kinds = [f"{throw.size} {spaced(throw.die.name)}" for throw in throws if throw.size and throw.die.name]
            self.check_count(name, who, size, f" ({', then '.join(kinds)})" if kinds else "")
        used = 0
        while (kind := next_to_land(throws)) is not None:
            throw = throws[kind]
            start, used = used, used + throw.waiting
            if used > len(self.faces):
                message = f"the {name} roll needs at least {used} faces, as a die rolls again; add it at the end"
                raise invalid(self.at, "wrong-dice", message)
            throws = with_landed(throws, kind, self.sides(name, throw.die, slice(start, used)))
        self.check_count(name, who, used, f" ({size}, and {used - size} rolled again)" if used > size else "")
        return throws


class TypedDice:
    """The typed-in rolls that a play has yet to use, by the name of the roll."""

    def __init__(self, given: Mapping[str, Sequence[TypedRoll]]) -> None:
        self._waiting = {name: list(rolls) for name, rolls in given.items()}

    def copy(self) -> "TypedDice":
        return TypedDice(self._waiting)

    def unused(self) -> dict[str, list[Sequence[int | str]]]:
        left = {name: [roll.faces for roll in rolls if roll.faces] for name, rolls in self._waiting.items()}
        return {name: rolls for name, rolls in left.items() if rolls}

    def take(self, name: str, size: int) -> TypedRoll | None:
        """The next roll of this name. A roll of no dice leaves faces for a later one."""
        waiting = self._waiting.get(name)
        if not waiting or (not size and waiting[0].faces):
            return None
        return waiting.pop(0)
