"""Turns the advice in a problem's message into edits. Whoever offers one first checks that it mends the mistake."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import digits

from maneuvers.common.errors import Problem
from maneuvers.common.places import KEPT_LINE_BREAK, Source
from maneuvers.rules.reading.reindenting import last_line_under

# Only advice whose words take the place of just what is marked. The rest is for the author to act on.
_NAMES = r"((?:`[^`]+`(?:, | or )?){1,4}+)(?!`)"
_ADVICE = re.compile(
    rf"(?:did you mean(?: the game's)?|could be) {_NAMES}"
    r"|(?:to change the parent's,|runs backwards, so no number is in it;|has no spaces;) write (`[^`]+`)"
    r"|write (`(?:==|and|or|when:)`)"
)
# Slips that one change to their line mends: the title, what is wrong, and what takes its place.
_RETYPED = (
    ("Put a colon after the key", r"^\s*(?:[\w-]+: +)?(?:- )?[\w-]+( *= *| +)(?=[^\s:][^:]*$)", ": "),
    ("Change to `*`", r"(?<=[\w)] )([xX])(?= [\w(])", "*"),
    ("Change to `>=`", r"(=>)", ">="),
    ("Change to `<=`", r"(=<)", "<="),
)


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
        pieces = KEPT_LINE_BREAK.split(text)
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
    if problem.code == "blank-value" and line.rstrip().endswith(":"):
        yield Fix("Write `none`", number, len(line.rstrip()) + 1, number, len(line) + 1, " none")
    elif problem.code in ("yaml-syntax", "wrong-shape", "cut-short") and "quotes" in problem.message:
        yield from _quoted(number, line if problem.code == "cut-short" else re.split(r"\s+# ", line)[0])
    elif tight := re.match(r"(\s*(?:- )?[\w -]+:)(?=\S)", line):
        yield Fix("Put a space after the colon", number, tight.end() + 1, number, tight.end() + 1, " ")
    if problem.code in ("yaml-syntax", "wrong-shape", "formula-syntax"):
        for title, slip, right in _RETYPED:
            if found := re.search(slip, line):
                yield Fix(title, number, found.start(1) + 1, number, found.end(1) + 1, right)
    for advice in _ADVICE.findall(problem.message):
        for right in re.findall("`([^`]+)`", "".join(advice)):
            right = right.removesuffix(":")
            if wrong[:1].isupper() and right.islower() and right != "none" and problem.code == "unknown-name":
                right = right.upper() if wrong.isupper() else right.capitalize()
            if right != wrong and not _is_another_thing(wrong, right):
                yield Fix(f"Change to `{right}`", number, start, number, end, right)


def _is_another_thing(wrong: str, right: str) -> bool:
    """`thug3` is spelled like `thug1`, and `unseen` like `seen`, but neither is a slip for the other."""
    stem = wrong.rstrip(digits)
    is_numbered = stem != wrong and stem == right.rstrip(digits) != right
    return is_numbered or wrong.lower() in (f"{start}{right.lower()}" for start in ("un", "non", "no", "not ", "not_"))


def mends(problem: Problem, source: Source, before: list[Problem], after: list[Problem]) -> bool:
    """Whether a fix leaves fewer problems on its line and those under it, and brings no new one to its line."""
    assert problem.line is not None
    if any(each.code == "duplicate" and each not in before for each in after) and problem.code != "yaml-syntax":
        return False
    lines = range(problem.line, last_line_under(source.lines, problem.line) + 1)
    was, now = ([each for each in found if each.line in lines] for found in (before, after))
    return len(now) < len(was) and sum(each.line == lines[0] for each in now) < sum(
        each.line == lines[0] for each in was
    )


def _quoted(number: int, line: str) -> Iterator[Fix]:
    if bracketed := re.match(r"\s*[\w -]+: +(\[([^],]+)\])\s*$", line):
        yield Fix("Take the brackets off", number, bracketed.start(1) + 1, number, bracketed.end(1) + 1, bracketed[2])
    if value := re.match(r"""\s*(?:- )?[\w -]+: +([^\s"].*?)\s*$""", line):
        text = re.sub("^“(.*)”$", r"\1", value[1]).replace("\\", "\\\\").replace('"', '\\"')
        yield Fix("Put it in quotes", number, value.start(1) + 1, number, value.end(1) + 1, f'"{text}"')
