"""Finds the ways in which one mistake in indentation could be undone, as far as YAML itself can tell."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import yaml

from maneuvers.rules.reading.parser_text import ParserText, bounded_events

# Only the lines round the mistake are parsed again, so that a long file costs no more than a short one.
_LINES_BEFORE, _LINES_AFTER = 40, 20
_MOST_CHARACTERS = 20_000
_FARTHEST = 12
_DASHES = re.compile(r" *(?:[-–—−•] +)*")
HEADING = re.compile(r": *(?: #.*)?$")
_STARTS_AN_ENTRY = re.compile(r"""\s*(?:[-–—−•](?: |$)|(?:[\w/+-]+(?: [\w/+-]+){0,2}|"[^"]*"):(?: |$))""")


class Move(NamedTuple):
    """Some lines, which count from 1, go this many spaces to the right."""

    first: int
    last: int
    by: int

    def moved(self, line: str) -> str:
        return " " * (indent_of(line) + self.by) + line.lstrip(" ") if line.strip() else line


class Reindented(NamedTuple):
    move: Move
    # The same for all moves that give the same keys and values.
    structure: tuple[str, ...]
    # Lower for a text that is more evenly indented.
    unevenness: int


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def last_line_under(lines: Sequence[str], number: int) -> int:
    """Of those that follow it and are indented further. It is the line itself if there are none."""
    last = number
    for later in range(number + 1, len(lines) + 1):
        if has_content(lines[later - 1]):
            if indent_of(lines[later - 1]) <= indent_of(lines[number - 1]):
                break
            last = later
    return last


class Excerpt:
    """The lines round a mistake, by number, with the headings that they stand under."""

    def __init__(self, lines: Sequence[str], blamed: int) -> None:
        self.whole = lines
        near = range(max(blamed - _LINES_BEFORE, 1), min(blamed + _LINES_AFTER, len(lines)) + 1)
        numbers = [number for number in near if has_content(lines[number - 1])]
        numbers = [*reversed(list(self._headings_of(numbers[0]))), *numbers] if numbers else []
        is_short = sum(len(lines[number - 1]) for number in numbers) <= _MOST_CHARACTERS
        self.lines = {number: lines[number - 1] for number in numbers if is_short}
        self.is_cut = near.stop <= len(lines)

    def _headings_of(self, number: int) -> Iterator[int]:
        indent = indent_of(self.whole[number - 1])
        for above in range(number - 1, 0, -1):
            if not indent:
                return
            if indent_of(line := self.whole[above - 1]) < indent and has_content(line):
                indent = indent_of(line)
                yield above

    def suspects(self, blamed: int) -> list[int]:
        """The line, its neighbours, and the lines that began the blocks that it could be in."""
        before = [number for number in self.lines if number < blamed]
        headings = [*before[-1:], *self._headings_of(before[-1])] if before else []
        after = dict(pairwise(self.lines))
        found = {blamed, after.get(blamed), *before[:1], *headings, *map(after.get, headings)}
        return [number for number in self.lines if number in found]

    def reindented(self, numbers: Iterable[int], *, blocks: bool) -> Iterator[Reindented]:
        """Each move of one of these lines after which it all parses. With `blocks`, the lines under it may go too."""
        for number in numbers:
            indent = indent_of(self.lines[number])
            for last in dict.fromkeys([number, *(self._block_ends(number) if blocks else ())]):
                moves = (Move(number, last, each - indent) for each in self._columns(number) if each != indent)
                yield from filter(None, map(self._tried, moves))

    def _block_ends(self, number: int) -> Iterator[int]:
        """Where its own block ends. Just after an empty heading, any number of the blocks beside it may belong too."""
        yield last_line_under(self.whole, number)
        indent = indent_of(self.lines[number])
        above = [line for each, line in self.lines.items() if each < number][-1:]
        if above and HEADING.search(above[0]) and len(_leading(above[0])) >= indent:
            later = takewhile(lambda each: indent_of(self.lines[each]) >= indent, (n for n in self.lines if n > number))
            yield from (last_line_under(self.whole, each) for each in later if indent_of(self.lines[each]) == indent)

    def _columns(self, number: int) -> list[int]:
        """Where the other lines start or their keys do, and one step to either side of its neighbours."""
        others = [line for each, line in self.lines.items() if each != number]
        found = {0, *map(indent_of, others), *(len(_leading(line)) for line in others)}
        place = list(self.lines).index(number)
        for neighbour in others[max(place - 1, 0) : place + 1]:
            found |= {len(_leading(neighbour)) + 2, indent_of(neighbour) - 2}
        return sorted(each for each in found if each >= 0 and abs(each - indent_of(self.lines[number])) <= _FARTHEST)

    def _tried(self, move: Move) -> Reindented | None:
        lines = [move.moved(line) if move.first <= each <= move.last else line for each, line in self.lines.items()]
        structure, starts = [], set()
        try:
            for event in bounded_events(ParserText("\n".join([*lines, ""])).text):
                structure.append(" ".join([type(event).__name__, *getattr(event, "value", "").split()]))
                starts.add(event.start_mark.line)
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            # The excerpt may end inside a bracket that the file goes on to close.
            if not (self.is_cut and getattr(getattr(error, "problem_mark", None), "line", 0) >= len(lines)):
                return None
        # Such a line has become part of the text above it.
        swallowed = [place for place, line in enumerate(lines) if place not in starts and _STARTS_AN_ENTRY.match(line)]
        if list(self.lines).index(move.first) in swallowed:
            return None
        return Reindented(move, tuple(structure), len(swallowed) + _unevenness(lines))


def _leading(line: str) -> str:
    found = _DASHES.match(line)
    return found[0] if found else ""


def _unevenness(lines: list[str]) -> int:
    """How many blocks are not indented under their heading as most are. Lists have a habit of their own."""
    steps: dict[bool, list[int]] = {False: [], True: []}
    for above, line in pairwise(lines):
        if HEADING.search(above):
            steps[bool(_leading(line).strip())].append(indent_of(line) - len(_leading(above)))
    return sum(len(own) - max(Counter(own).values()) for own in steps.values() if own)


def likeliest_slip(lines: Sequence[str], blamed: int) -> Move | None:
    """The parser notices a misplaced line only when a later one does not fit, so the cause may be above."""
    excerpt = Excerpt(lines, blamed)
    found = excerpt.reindented((each for each in excerpt.suspects(blamed) if each <= blamed), blocks=False)

    def doubt(each: Reindented) -> tuple[int, bool, int]:
        # A line that seems too deep more often follows one that is too shallow.
        return each.unevenness, each.move.first == blamed and each.move.by < 0, -each.move.first

    best = min(found, key=doubt, default=None)
    return best.move if best else None
