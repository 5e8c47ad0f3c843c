"""The rows of an odds table or chart: amounts of damage in groups, what was asked about, and what else changes."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from maneuvers.api.odds import Odds
from maneuvers.common.spelling import listed, spaced

_MOST_OF_A_CHANGE = 4
_MOST_VALUES = 24
_RARE = Fraction(1, 2000)


class Figure(NamedTuple):
    label: str
    of: Callable[[Odds], Fraction]
    is_chance: bool = True


def what_changes(known: Sequence[Odds]) -> list[Figure]:
    """A figure for each change, or just one for a trait that may come to many values."""
    texts: dict[tuple[str | None, str], dict[str, None]] = {}
    for change in (change for odds in known for change in odds.changes):
        texts.setdefault((change.who, change.name), {})[change.text] = None

    def chance_of(wanted: Sequence[str], odds: Odds) -> Fraction:
        return sum((change.chance for change in odds.changes if change.text in wanted), Fraction())

    found = []
    for (who, name), own in texts.items():
        if len(own) <= _MOST_OF_A_CHANGE:
            found += [Figure(text, partial(chance_of, [text])) for text in own]
        else:
            whose = f"{who}'s" if who else "The"
            found.append(Figure(f"{whose} {spaced(name.replace('.', ' '))} changes", partial(chance_of, list(own))))
    return found


def asked_about(known: Sequence[Odds]) -> list[Figure]:
    """A headline for each formula: the chance of a test, the mean of a number, or the chance of each of a few words."""
    found = []
    for text, values in _values(known).items():
        if _are(values, bool):
            found.append(Figure(text, partial(_chance, text, [True])))
        elif _are(values, int, Fraction):
            label = f"Mean {text}" + (" (if any)" if None in values else "")
            found.append(Figure(label, partial(_mean, text), is_chance=False))
        else:
            found += [Figure(f"{text}: {label}", of) for label, of, _ in _each_value(known, text, values)]
    return found


def spreads_asked_for(known: Sequence[Odds]) -> Iterator[tuple[str, list[Figure]]]:
    """For each formula that gives a number, the chance of each value or run of values."""
    for text, values in _values(known).items():
        if _are(values, int, Fraction) and not _are(values, bool):
            numbers = sorted(value for value in values if value is not None)
            likely = [each for each in numbers if any(odds.of[text].get(each, 0) >= _RARE for odds in known)] or numbers
            inside = [each for each in numbers if likely[0] <= each <= likely[-1]]
            step = -(-len(inside) // _MOST_VALUES)
            runs = [inside[start : start + step] for start in range(0, len(inside), step)]
            rows = [(_span(run), run) for run in runs]
            if below := [each for each in numbers if each < inside[0]]:
                rows.insert(0, (f"{below[-1]} or less" if below[1:] else _span(below), below))
            if above := [each for each in numbers if each > inside[-1]]:
                rows.append((f"{above[0]} or more" if above[1:] else _span(above), above))
            rows += [("none", [None])] if None in values else []
            yield text, [Figure(label, partial(_chance, text, run)) for label, run in rows]


def _values(known: Sequence[Odds]) -> dict[str, list[Any]]:
    texts = known[0].of if known else ()
    return {text: list(dict.fromkeys(value for odds in known for value in odds.of[text])) for text in texts}


def _are(values: list[Any], *types: type) -> bool:
    there = [value for value in values if value is not None]
    return bool(there) and all(isinstance(value, types) for value in there)


def _each_value(known: Sequence[Odds], text: str, values: list[Any]) -> list[Figure]:
    likeliest = set(
        sorted(values, key=lambda value: -max(odds.of[text].get(value, 0) for odds in known))[:_MOST_VALUES]
    )
    found = [Figure(_said(value), partial(_chance, text, [value])) for value in values if value in likeliest]
    others = [value for value in values if value not in likeliest]
    return found + ([Figure("any other", partial(_chance, text, others))] if others else [])


def _said(value: Any) -> str:
    if isinstance(value, tuple):
        return listed(map(_said, value)) or "none"
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else "none" if value is None else str(value)


def _span(run: list[Any]) -> str:
    return f"{run[0]} to {run[-1]}" if run[1:] else str(run[0])


def _chance(text: str, values: list[Any], odds: Odds) -> Fraction:
    return sum((odds.of[text].get(value, Fraction()) for value in values), Fraction())


def _mean(text: str, odds: Odds) -> Fraction:
    there = {value: chance for value, chance in odds.of[text].items() if value is not None}
    total = sum(there.values(), Fraction())
    return sum((value * chance for value, chance in there.items()), Fraction()) / total if total else total


def damage_spread(
    known: Sequence[Odds], who: str, type: str, *, rare: Fraction, most: int, most_wide: int
) -> list[Figure]:
    """No damage has a figure of its own, and so has the tail of amounts that are each less likely than `rare`.

    Up to `most` other amounts have one each. More than that share `most_wide` figures evenly.
    """

    def spread(odds: Odds) -> dict[int, Fraction]:
        return odds.damage.get(who, {}).get(type, {0: Fraction(1)})

    def between(low: int, high: int, odds: Odds) -> Fraction:
        return sum((chance for amount, chance in spread(odds).items() if low <= amount <= high), Fraction())

    highest = max(amount for odds in known for amount in spread(odds))
    top = max((amount for odds in known for amount, chance in spread(odds).items() if chance >= rare), default=highest)
    step = 1 if top <= most else -(-top // most_wide)
    found, high = [Figure("0", partial(between, 0, 0))], 0
    for low in range(1, top + 1, step):
        high = low + step - 1
        found.append(Figure(str(low) if step == 1 else f"{low}-{high}", partial(between, low, high)))
    if highest > high:
        low = high + 1
        found.append(Figure(str(low) if low == highest else f"{low}+", partial(between, low, highest)))
    return found
