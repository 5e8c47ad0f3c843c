"""What a person has typed into a file: the bytes that save it, and whether a later version has lost any of it."""

from collections import Counter
from itertools import takewhile

from maneuvers.common.places import KEPT_LINE_BREAK


def with_line_ends_of(old: str, new: str) -> str:
    """`new` has plain line ends. Lines before and after the edit keep those that `old` gave them."""
    pieces = KEPT_LINE_BREAK.split(old)
    old_lines, old_ends, lines = pieces[::2], pieces[1::2], new.split("\n")
    most = min(len(old_ends), len(lines) - 1)
    first = min(_in_common(old_lines, lines) + 1, most)
    last = min(_in_common(old_lines[::-1], lines[::-1]), most - first)
    usual = max(old_ends, key=Counter(old_ends).__getitem__, default="\n")
    ends = [*old_ends[:first], *[usual] * (len(lines) - 1 - first - last), *old_ends[len(old_ends) - last :], ""]
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _in_common(one: list[str], other: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def undoes(later: str, before: str, typed: str) -> bool:
    """Whether `later` lacks a line that was added between `before` and `typed`, or has one that was taken out."""
    now, was, mine = (Counter(filter(str.strip, text.split("\n"))) for text in (later, before, typed))
    return any(now[line] < mine[line] for line in mine - was) or any(now[line] > mine[line] for line in was - mine)
