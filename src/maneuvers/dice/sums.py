"""The fold that adds up tallies: each die scores something in each tally, whatever the other dice show."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from maneuvers.dice.die import Die
from maneuvers.dice.throw import Handful, Shown

# The tallies are packed side by side in one integer, so that adding a die is one addition.
_BITS = 44
_HALF = 1 << (_BITS - 1)
_MASK = (1 << _BITS) - 1


class Sums:
    """`tally` gives what a die scores in each of the `tallies`."""

    def __init__(self, dice: Sequence[Die], tallies: int, tally: Callable[[Shown], Iterable[int]]) -> None:
        @lru_cache(maxsize=4096)
        def score(shown: Shown) -> int:
            return sum(amount << (_BITS * index) for index, amount in enumerate(tally(shown)))

        self.dice = dice
        self.tallies = tallies
        self.score = score
        first = dice[0]
        self._first_scores = [0, *(score(Shown(first.face(side), 0)) for side in first.every_side())]

    def of(self, handful: Handful) -> int:
        """The packed tallies of dice that have landed."""
        if len(handful) == 1 and not handful[0].further:
            return sum(map(self._first_scores.__getitem__, handful[0].sides))
        return sum(self.score(shown) for kind, throw in enumerate(handful) for shown, _ in throw.counted(kind))

    def unpacked(self, packed: int) -> list[int]:
        found = []
        for _ in range(self.tallies):
            tally = ((packed + _HALF) & _MASK) - _HALF
            found.append(tally)
            packed = (packed - tally) >> _BITS
        return found
