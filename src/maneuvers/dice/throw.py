"""Dice on their way to the table. Some faces bring more dice, so a throw may land in several goes."""

from collections.abc import Callable, Sequence
from functools import cache
from math import floor
from typing import NamedTuple

from maneuvers.ground import limits
from maneuvers.ground.errors import TooComplex
from maneuvers.ground.places import Place

# Gives numbers from 0 up to 1, as `random.Random.random` does.
RandomSource = Callable[[], float]


class Die:
    """One kind of die. `brings_another` is asked of a face, and of the face that brought this die, or 0."""

    def __init__(self, sides: int, brings_another: Callable[[int, int], bool], at: Place | None = None) -> None:
        self.sides = sides
        # Where it is written that it rolls again.
        self.at = at
        self.brings_another = cache(brings_another)
        self.explodes = any(self.brings_another(face, 0) for face in self.faces())

    def faces(self) -> range:
        return range(1, self.sides + 1)

    def rolled(self, count: int, random: RandomSource) -> tuple[int, ...]:
        sides = self.sides
        return tuple([floor(random() * sides) + 1 for _ in range(count)])


class Throw(NamedTuple):
    """Some dice of one kind. It never changes: each landing gives the next."""

    die: Die
    # How many dice it started with.
    size: int
    faces: tuple[int, ...] = ()
    # For each further die, the face that brought it.
    brought_by: tuple[int, ...] = ()

    @property
    def waiting(self) -> int:
        """How many dice have yet to land."""
        return self.size + len(self.brought_by) - len(self.faces)

    def causes(self) -> tuple[int, ...]:
        """For each die, the face that brought it, or 0."""
        return (0,) * self.size + self.brought_by

    def landed(self, faces: Sequence[int]) -> "Throw":
        """The throw once the next of its dice show these faces."""
        die, brought_by = self.die, self.brought_by
        if die.explodes:
            causes = self.causes()[len(self.faces) :]
            brought_by += tuple(
                face for face, cause in zip(faces, causes, strict=False) if die.brings_another(face, cause)
            )
            if self.size + len(brought_by) > limits.DICE.most:
                raise TooComplex(f"the dice keep rolling again; {limits.DICE.passed()}", die.at)
        return Throw(die, self.size, (*self.faces, *faces), brought_by)


def thrown(die: Die, size: int, random: RandomSource) -> Throw:
    """A whole throw, at random."""
    if not die.explodes:
        return Throw(die, size, die.rolled(size, random))
    throw = Throw(die, size)
    while throw.waiting:
        throw = throw.landed(die.rolled(throw.waiting, random))
    return throw


def checked_size(count: int) -> int:
    """How many dice a formula's number comes to."""
    if count > limits.DICE.most:
        raise TooComplex(f"a roll needs {count:,} dice; {limits.DICE.passed()}")
    return count if count > 0 else 0
