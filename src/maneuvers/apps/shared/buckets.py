"""Groups amounts of damage, so that a table or a chart has few rows however wide the spread."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

Chances = Mapping[int, Fraction]


class Bucket(NamedTuple):
    label: str
    low: int
    high: int

    def chance_in(self, spread: Chances) -> Fraction:
        return sum((chance for amount, chance in spread.items() if self.low <= amount <= self.high), Fraction())


def buckets(spreads: Sequence[Chances], *, rare: Fraction, most: int, most_wide: int) -> list[Bucket]:
    """No damage has a bucket of its own, and so has the tail of amounts that are each less likely than `rare`.

    Up to `most` other amounts have one each. More than that share `most_wide` buckets evenly.
    """
    highest = max(amount for spread in spreads for amount in spread)
    likely = (amount for spread in spreads for amount, chance in spread.items() if chance >= rare)
    top = max(likely, default=highest)
    step = 1 if top <= most else -(-top // most_wide)
    found = [Bucket("0", 0, 0)]
    for low in range(1, top + 1, step):
        high = low + step - 1
        found.append(Bucket(str(low) if step == 1 else f"{low}-{high}", low, high))
    if highest > found[-1].high:
        low = found[-1].high + 1
        found.append(Bucket(str(low) if low == highest else f"{low}+", low, highest))
    return found
