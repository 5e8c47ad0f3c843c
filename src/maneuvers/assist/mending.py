"""Turns the advice in a problem's message into edits. Whoever offers one first checks that it mends the mistake."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from maneuvers.ground.errors import Problem
from maneuvers.ground.places import Source

_ADVICE = re.compile(r"(?:did you mean|could be|write|use)(?: the game's)? ((?:`[^`]+`(?:, | or )?){1,4})(?!`)")
_LINE_BREAK = re.compile("(\r\n|[\n\r\x85\u2028\u2029])")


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
    for advice in _ADVICE.findall(problem.message):
        for right in re.findall("`([^`]+)`", advice):
            right = right.removesuffix(":")
            if wrong[:1].isupper() and right.islower() and problem.code == "unknown-name":
                right = right.upper() if wrong.isupper() else right.capitalize()
            if right != wrong:
                yield Fix(f"Change to `{right}`", number, start, number, end, right)


def _quoted(number: int, line: str) -> Iterator[Fix]:
    if value := re.match(r"""\s*(?:- )?[\w -]+: +([^\s"].*?)\s*$""", line):
        text = value[1].replace("\\", "\\\\").replace('"', '\\"')
        yield Fix("Put it in quotes", number, value.start(1) + 1, number, value.end(1) + 1, f'"{text}"')
