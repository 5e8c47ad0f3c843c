"""Edits that mend a mistake: from the advice in its message, or by indenting. Each is checked before it is offered."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from string import digits
from typing import NamedTuple

from maneuvers.common.errors import Problem
from maneuvers.common.places import KEPT_LINE_BREAK, LINE_BREAK, Source
from maneuvers.rules.reading.reindenting import HEADING, Excerpt, Move, has_content, indent_of, last_line_under

# Only advice whose words take the place of just what is marked. The rest is for the author to act on.
_NAMES = r"((?:`[^`]+`(?:, | or )?){1,4}+)(?!`)"
_ADVICE = re.compile(
    rf"(?:did you mean(?: the game's)?|could be) {_NAMES}"
    r"|(?:to change the parent's,|runs backwards, so no number is in it;|has no spaces;) write (`[^`]+`)"
    r"|write (`(?:==|and|or|when:)`)"
)
# Typos that one change to their line mends: the title, what is wrong, and what takes its place.
_RETYPED = (
    ("Put a colon after the key", r"^\s*(?:[\w-]+: +)?(?:- )?[\w-]+( *= *| +)(?=[^\s:][^:]*$)", ": "),
    ("Change to `*`", r"(?<=[\w)] )([xX])(?= [\w(])", "*"),
    ("Change to `>=`", r"(=>)", ">="),
    ("Change to `<=`", r"(=<)", "<="),
)
# The problems that a misplaced line can cause.
_OF_SHAPE = ("yaml-syntax", "wrong-shape", "unknown-key", "missing-key", "blank-value", "duplicate")
# Gives the problems of the file, if it had this text.
Check = Callable[[str], list[Problem]]

_NEAR = 15
_MOST_CAUSES = 3
# Each way is tried by checking all the files again, so in a large folder few can be.
_MOST_CHARACTERS_CHECKED = 600_000
_KEY = re.compile(r"( *(?:- +)?)(\w[\w /-]*):(\s|$)")
_TABS = re.compile(r"(?m)^ *\t[ \t]*")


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
        for title, typo, right in _RETYPED:
            if found := re.search(typo, line):
                yield Fix(title, number, found.start(1) + 1, number, found.end(1) + 1, right)
    for advice in _ADVICE.findall(problem.message):
        for right in re.findall("`([^`]+)`", "".join(advice)):
            right = right.removesuffix(":")
            if wrong[:1].isupper() and right.islower() and right != "none" and problem.code == "unknown-name":
                right = right.upper() if wrong.isupper() else right.capitalize()
            if right != wrong and not _is_another_thing(wrong, right):
                yield Fix(f"Change to `{right}`", number, start, number, end, right)


def _is_another_thing(wrong: str, right: str) -> bool:
    """`thug3` is spelled like `thug1`, and `unseen` like `seen`, but neither is a typo for the other."""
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


class Indenting(NamedTuple):
    """`explains` says whether indentation could be the cause. There is a `fix` only if it is plain which."""

    explains: bool
    fix: Fix | None = None


def indenting(problem: Problem, problems: list[Problem], source: Source, check: Check, size: int) -> Indenting:
    """`problems` are those of the file, and `size` is the length of all the texts that are checked with it."""
    of_shape = [each for each in problems if _is_of_shape(each, source)]
    if problem in of_shape:
        best = _best_fixes(problem, of_shape, source, check, size)
        is_plain = len(best) == 1 and "did you mean" not in problem.message
        return Indenting(bool(best), best[0] if is_plain else None)
    # A name may be unknown only because the line that declares it is misplaced.
    others = (fix for each in of_shape[:_MOST_CAUSES] for fix in _best_fixes(each, of_shape, source, check, size))
    return Indenting(any(problem not in check(fix.applied_to(source.text)) for fix in others))


def _is_of_shape(problem: Problem, source: Source) -> bool:
    """On a character sheet, an unknown key is an unknown name."""
    if not problem.line:
        return False
    is_a_key = (key := _KEY.match(source.line(problem.line))) and key.start(2) + 1 == problem.column
    return problem.code in _OF_SHAPE or (problem.code == "unknown-name" and bool(is_a_key))


def _best_fixes(problem: Problem, of_shape: list[Problem], source: Source, check: Check, size: int) -> list[Fix]:
    """Those that leave the fewest problems, and none that is their own doing."""
    assert problem.line is not None
    has_tabs = _TABS.match(source.line(problem.line))
    fixes = list(_without_tabs(source) if has_tabs else _moves(problem, of_shape, source))
    left: dict[Fix, int] = {}
    for fix in fixes if len(fixes) * size <= _MOST_CHARACTERS_CHECKED else ():
        after = check(fix.applied_to(source.text))
        if not any(_spoils(each, fix, problem.line) for each in after) and not _hides(problem, fix, source, check):
            left[fix] = len(after)
    best = [fix for fix, count in left.items() if count == min(left.values())]
    return best[:1] if has_tabs else best


def _spoils(problem: Problem, fix: Fix, blamed: int) -> bool:
    """Whether a problem that is left shows that the fix was not the right one, or keeps it from being checked."""
    line = problem.line or 0
    is_near = min(fix.line, blamed) - _NEAR <= line <= max(fix.line, blamed) + _NEAR
    is_of_shape = problem.code == "yaml-syntax" or (problem.code in _OF_SHAPE and is_near)
    return problem.severity == "error" and (is_of_shape or line in (fix.line, blamed))


def _hides(problem: Problem, fix: Fix, source: Source, check: Check) -> bool:
    """Whether it only moves an unknown key to where any word will do, as among the choices or the maneuvers."""
    if problem.code not in ("unknown-key", "unknown-name") or fix.line != problem.line:
        return False
    line, has_block = source.line(fix.line), last_line_under(source.lines, fix.line) > fix.line
    # A heading has slipped if it stands left of its place, or level with what belongs under it.
    if (has_block and indent_of(fix.text) > indent_of(line)) or (not has_block and HEADING.search(line)):
        return False
    renamed = replace(fix, text=_KEY.sub(r"\1qqqq:\3", fix.text, count=1))
    return not any(each.severity == "error" for each in check(renamed.applied_to(source.text)))


def _without_tabs(source: Source) -> Iterator[Fix]:
    """All at once, since a file with one tab left cannot be checked."""
    numbers = [number for number, line in enumerate(source.lines, 1) if _TABS.match(line)]
    for width in (2, 4, 8):
        yield _changed("Indent with spaces", source, numbers[0], numbers[-1], partial(_expanded, width=width))


def _expanded(line: str, width: int) -> str:
    return _TABS.sub(lambda found: found[0].expandtabs(width), line)


def _moves(problem: Problem, of_shape: list[Problem], source: Source) -> Iterator[Fix]:
    """The most even way to each different result. One bad indent may cause problems on other lines too."""
    assert problem.line is not None
    excerpt = Excerpt(source.lines, problem.line)
    blamed = [each.line for each in of_shape if each.line in excerpt.lines][:_NEAR]
    # Few moves make a text parse that did not, so then every line can be tried.
    suspects = {each for line in blamed for each in excerpt.suspects(line or 0)}
    numbers = [each for each in excerpt.lines if each in suspects or problem.code == "yaml-syntax"]
    found = sorted(
        excerpt.reindented(numbers, blocks=True), key=lambda each: (each.unevenness, each.move.last - each.move.first)
    )
    evenest: dict[tuple[str, ...], Move] = {}
    for each in found:
        evenest.setdefault(each.structure, each.move)
    for move in evenest.values():
        yield _changed(_title(move, source, problem.line), source, move.first, move.last, move.moved)


def _changed(title: str, source: Source, first: int, last: int, change: Callable[[str], str]) -> Fix:
    line_ends = [*LINE_BREAK.findall(source.text)[first - 1 : last - 1], ""]
    text = "".join(change(line) + end for line, end in zip(source.lines[first - 1 : last], line_ends, strict=True))
    return Fix(title, first, 1, last, len(source.line(last)) + 1, text)


def _title(move: Move, source: Source, blamed: int) -> str:
    subject = "it" if move.first == blamed else f"line {move.first}"
    column = indent_of(source.line(move.first)) + move.by
    for line in filter(has_content, reversed(source.lines[: move.first - 1])):
        key = _KEY.match(line)
        if key and key.end(1) == column:
            return f"Line {subject} up with `{key[2]}`"
        if key and key.end(1) < column:
            return f"Indent {subject} under `{key[2]}`"
    return f"Move {subject} to the {'right' if move.by > 0 else 'left'}"
