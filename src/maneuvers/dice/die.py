"""One kind of die: what its sides show, and which of them call for another roll."""

import re
from collections.abc import Callable
from functools import cache
from math import floor
from typing import NamedTuple

from maneuvers.common.places import Place
from maneuvers.common.spelling import SIGNS, fold

# Gives numbers from 0 up to 1, as `random.Random.random` does.
RandomSource = Callable[[], float]


class Face(NamedTuple):
    """What one side shows: a number, some symbols, or both."""

    number: int
    symbols: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "+".join([str(self.number), *self.symbols] if self.number or not self.symbols else self.symbols)

    def plain(self) -> int | str:
        return str(self) if self.symbols else self.number

    def plus(self, other: "Face") -> "Face":
        return Face(self.number + other.number, tuple(sorted(self.symbols + other.symbols)))

    def looks_like(self, other: "Face") -> bool:
        """Symbols may come in any order."""
        return self.number == other.number and sorted(self.symbols) == sorted(other.symbols)


FATE_FACES = (Face(-1), Face(0), Face(1))


def read_face(text: str) -> Face | None:
    """From `3`, `hit` or `hit + skull`. A bare `+` is 1 and a bare `-` is -1, as on Fate dice."""
    text = text.translate(SIGNS).strip()
    if text in ("+", "-"):
        return Face(int(f"{text}1"))
    number, symbols = 0, []
    for part in map(str.strip, text.removeprefix("+").split("+")):
        if re.fullmatch(r"-?[0-9]{1,9}", part):
            number += int(part)
        elif part[:1].isalpha() and fold(part).isidentifier():
            symbols.append("blank" if fold(part) == "none" else fold(part))
        else:
            return None
    return Face(number, tuple(symbols))


class Die:
    """A throw holds the numbers of its sides, from 1. With no `own_faces`, each side shows just that number.

    `explodes_on` says whether a side explodes, which adds an extra die. It is given that side, and the side that
    exploded into this die, or 0.
    """

    def __init__(
        self,
        sides: int,
        explodes_on: Callable[[int, int], bool],
        at: Place | None = None,
        *,
        name: str = "",
        own_faces: tuple[Face, ...] = (),
        compounds: bool = False,
        rerolled: frozenset[int] = frozenset(),
        rerolled_once: frozenset[int] = frozenset(),
    ) -> None:
        self.sides = sides
        # Where the rules say that it rolls again.
        self.at = at
        # What it is called among other kinds of dice.
        self.name = name
        self.own_faces = own_faces
        self.explodes_on = cache(explodes_on)
        self.explodes = any(self.explodes_on(side, 0) for side in self.every_side())
        # An extra die adds to the one that exploded, and the two count as one.
        self.compounds = compounds and self.explodes
        # The sides that are rerolled whenever they come up, and those that are rerolled just once.
        self.rerolled = rerolled
        self.rerolled_once = rerolled_once
        self.may_roll_again = self.explodes or bool(rerolled or rerolled_once)

    def every_side(self) -> range:
        return range(1, self.sides + 1)

    def face(self, side: int) -> Face:
        return self.own_faces[side - 1] if self.own_faces else Face(side)

    def rolled(self, count: int, random: RandomSource) -> tuple[int, ...]:
        sides = self.sides
        return tuple([floor(random() * sides) + 1 for _ in range(count)])
