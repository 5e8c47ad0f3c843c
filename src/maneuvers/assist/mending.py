"""Turns the advice in a problem's message into edits. Whoever offers one first checks that it mends the mistake."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from maneuvers.ground.errors import Problem
from maneuvers.ground.places import LINE_BREAK, Source

# A longer list is of all that there is, and says nothing of what was meant.
_ADVICE = re.compile(r"(?:did you mean|could be|write|use)(?: the game's)? ((?:`[^`]+`(?:, | or )?){1,4}+)(?!`)")
_KEY = re.compile(r"( *)(- +)?(\w[\w /-]*):(?: |$)")
# Slips that one change to their line mends: the title, what is wrong, and what takes its place.
_RETYPED = (
    ("Put a colon after the key", r"^\s*(?:[\w-]+: +)?(?:- )?[\w-]+( *= *| +)(?=[^\s:][^:]*$)", ": "),
    ("Change to `*`", r"(?<=[\w)] )([xX])(?= [\w(])", "*"),
    ("Change to `>=`", r"(=>)", ">="),
    ("Change to `<=`", r"(=<)", "<="),
)
_LINE_BREAK = re.compile(f"({LINE_BREAK.pattern})")


@dataclass(frozen=True)
class Fix:
    """Put `text` in place of a stretch of a file. Its end is just past its last character."""

    title: str
    line: int
    column: int
    end_line: int
    end_column: int
    text: str

    def applied_to(self, text: str) -> str:
        pieces = _LINE_BREAK.split(text)
        start, end = (
            sum(map(len, pieces[: 2 * line - 2])) + column - 1
            for line, column in ((self.line, self.column), (self.end_line, self.end_column))
        )
        return text[:start] + self.text + text[end:]


def likely_fixes(problem: Problem, source: Source) -> Iterator[Fix]:
    if not (problem.line and problem.column and problem.end_line == problem.line and problem.end_column):
        return
    number, line = problem.line, source.line(problem.line)
    start, end = problem.column, problem.end_column
    wrong = line[start - 1 : end - 1]
    if "\t" in (indent := line[: len(line) - len(line.lstrip())]):
        for width in (2, 4):
            yield Fix("Indent with spaces", number, 1, number, len(indent) + 1, indent.expandtabs(width))
    if problem.code == "blank-value" and line.rstrip().endswith(":"):
        yield Fix("Write `none`", number, len(line.rstrip()) + 1, number, len(line) + 1, " none")
    elif problem.code in ("yaml-syntax", "wrong-shape", "cut-short") and "quotes" in problem.message:
        yield from _quoted(number, line)
    elif tight := re.match(r"(\s*(?:- )?[\w -]+:)(?=\S)", line):
        yield Fix("Put a space after the colon", number, tight.end() + 1, number, tight.end() + 1, " ")
    if problem.code in ("yaml-syntax", "wrong-shape", "formula-syntax"):
        for title, slip, right in _RETYPED:
            if found := re.search(slip, line):
                yield Fix(title, number, found.start(1) + 1, number, found.end(1) + 1, right)
    if problem.code in ("yaml-syntax", "wrong-shape", "unknown-key") and "did you mean" not in problem.message:
        yield from _lined_up(number, source, may_move_left=problem.code == "yaml-syntax")
    for advice in _ADVICE.findall(problem.message):
        for right in re.findall("`([^`]+)`", advice):
            right = right.removesuffix(":")
            if wrong[:1].isupper() and right.islower() and problem.code == "unknown-name":
                right = right.upper() if wrong.isupper() else right.capitalize()
            if right != wrong:
                yield Fix(f"Change to `{right}`", number, start, number, end, right)


def _lined_up(number: int, source: Source, *, may_move_left: bool) -> Iterator[Fix]:
    """With the key above it, or with those that that one stands under, as far as the first on its left."""
    if not (own := _KEY.match(source.line(number))) or own[2]:
        return
    now, deepest = len(own[1]), None
    for line in map(source.line, range(number - 1, 0, -1)):
        above = _KEY.match(line)
        if not above or (deepest is not None and above.start(3) >= deepest):
            continue
        places = {above.start(3): f"Line it up with `{above[3]}`"}
        if deepest is None and line.rstrip().endswith(":"):
            places = {above.start(3) + 2: f"Indent it under `{above[3]}`"} | places
        for place, title in places.items():
            if place > now or (place < now and may_move_left):
                yield _moved(title, number, source, place - now)
        if above.start(3) < now:
            return
        deepest = above.start(3)


def _moved(title: str, number: int, source: Source, by: int) -> Fix:
    """The lines under it move too."""
    pieces, last = _LINE_BREAK.split(source.text), number
    for later, line in enumerate(pieces[2 * number :: 2], number + 1):
        if line.strip() and _indent_of(line) <= _indent_of(source.line(number)):
            break
        last = later if line.strip() else last
    moved = (
        " " * (_indent_of(each) + by) + each.lstrip(" ") if each.strip() else each
        for each in pieces[2 * number - 2 : 2 * last - 1]
    )
    return Fix(title, number, 1, last, len(pieces[2 * last - 2]) + 1, "".join(moved))


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _quoted(number: int, line: str) -> Iterator[Fix]:
    if bracketed := re.match(r"\s*[\w -]+: +(\[([^],]+)\])\s*$", line):
        yield Fix("Take the brackets off", number, bracketed.start(1) + 1, number, bracketed.end(1) + 1, bracketed[2])
    if value := re.match(r"""\s*(?:- )?[\w -]+: +([^\s"].*?)\s*$""", line):
        text = value[1].replace("\\", "\\\\").replace('"', '\\"')
        yield Fix("Put it in quotes", number, value.start(1) + 1, number, value.end(1) + 1, f'"{text}"')
