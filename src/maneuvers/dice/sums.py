"""The fold that adds up tallies: each die scores something in each tally, whatever the other dice show."""

from collections.abc import Callable, Iterable
from functools import cache

from maneuvers.dice.throw import Die, Throw

# The tallies are packed side by side in one integer, so that adding a die is one addition.
_BITS = 44
_HALF = 1 << (_BITS - 1)
_MASK = (1 << _BITS) - 1


class Sums:
    """`tally` gives what a die scores in each of the `tallies`, from its face and the face that brought it."""

    def __init__(self, die: Die, tallies: int, tally: Callable[[int, int], Iterable[int]]) -> None:
        @cache
        def score(face: int, previous: int) -> int:
            return sum(amount << (_BITS * index) for index, amount in enumerate(tally(face, previous)))

        self.die = die
        self.tallies = tallies
        self.score = score
        self._first_scores = [0, *(score(face, 0) for face in die.faces())]

    def of(self, throw: Throw) -> int:
        """The packed tallies of a throw that has landed."""
        if throw.brought_by:
            return sum(map(self.score, throw.faces, throw.causes()))
        return sum(map(self._first_scores.__getitem__, throw.faces))

    def unpacked(self, packed: int) -> list[int]:
        found = []
        for _ in range(self.tallies):
            tally = ((packed + _HALF) & _MASK) - _HALF
            found.append(tally)
            packed = (packed - tally) >> _BITS
        return found
