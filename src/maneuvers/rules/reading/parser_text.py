"""The text that the YAML parser is given in place of a file's own, and the way back from its positions."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import yaml

from maneuvers.common import limits
from maneuvers.common.places import LINE_BREAK
from maneuvers.common.spelling import INVISIBLE

Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

# The parser ends a line at these too. Editors do not, and our lines are counted as theirs are.
HIDDEN_LINE_BREAK = re.compile("[\x85\u2028\u2029]")
_ANY_LINE_BREAK = re.compile(f"{LINE_BREAK.pattern}|{HIDDEN_LINE_BREAK.pattern}")
# Where YAML itself would trip on an invisible character: in indentation, and just after a colon.
_UNSEEN = re.compile(f"(?m)(?:^|(?<=[:-])) *+[{INVISIBLE}][ {INVISIBLE}]*")
_BULLET = re.compile("(?m)^( *)[–—−•](?= )")
# JSON writes an emoji as two codes, and leaves some control characters as they are.
_PAIR = r"\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"
_CONTROL = "[\x7f-\x9f\u2028\u2029\ufffe\uffff]"
_ONLY_JSON_ALLOWS = re.compile(f"{_PAIR}|{_CONTROL}")
_INSIDE = re.compile(rf"{_PAIR}|\\.|({_CONTROL})")
# Quotes that start a key or a value, and end on the same line.
_QUOTED = re.compile(r'(?m)((?:^|[\[{,:-])[ \t]*+)("(?:[^"\\\n]|\\.)*+")')


class _Mark(NamedTuple):
    """Both count from 0, as in the parser's own."""

    line: int
    column: int


class ParserText:
    def __init__(self, typed: str) -> None:
        self.typed = self.text = typed
        # For each rewriting: where in its result each change of length ends, and how far the text has moved by then.
        self._shifts: list[tuple[list[int], list[int]]] = []
        if any(character in typed for character in INVISIBLE):
            self._rewrite(_UNSEEN, lambda found: " " * found[0].count(" "))
        if _ONLY_JSON_ALLOWS.search(self.text):
            self._rewrite(_QUOTED, _respelled)
        if not self.text.isascii() and _BULLET.search(self.text):
            self._make_bullets_dashes()
        self.has_moved = bool(self._shifts or HIDDEN_LINE_BREAK.search(self.text))

    def _rewrite(self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> None:
        ends, moved = [0], [0]

        def replaced(found: re.Match[str]) -> str:
            new = replacement(found)
            if len(new) != len(found[0]):
                moved.append(moved[-1] + len(new) - len(found[0]))
                ends.append(found.end() + moved[-1])
            return new

        self.text = pattern.sub(replaced, self.text)
        if ends[1:]:
            self._shifts.append((ends, moved))

    def _make_bullets_dashes(self) -> None:
        """A word processor's bullet starts a list item, unless its line goes on with a text. Then it is prose."""
        in_prose: set[int] = set()
        for value in _values_in(_BULLET.sub(r"\1-", self.text)):
            # A `|` or `>` text ends at the start of the line after it.
            in_prose.update(range(value.start_mark.line + 1, value.end_mark.line + bool(value.end_mark.column)))

        def dash(found: re.Match[str]) -> str:
            line = bisect_right(self._parser_lines, found.start()) - 1
            return found[0] if line in in_prose else f"{found[1]}-"

        self.text = _BULLET.sub(dash, self.text)

    @cached_property
    def _parser_lines(self) -> list[int]:
        return [0, *(found.end() for found in _ANY_LINE_BREAK.finditer(self.text))]

    @cached_property
    def _typed_lines(self) -> list[int]:
        return [0, *(found.end() for found in LINE_BREAK.finditer(self.typed))]

    def typed_offset(self, offset: int) -> int:
        for ends, moved in reversed(self._shifts):
            offset -= moved[bisect_right(ends, offset) - 1]
        return offset

    def typed_mark(self, mark: Any) -> Any:
        """One of the parser's positions, as a position in the text that was typed."""
        if mark is None or not self.has_moved:
            return mark
        starts = self._parser_lines
        offset = self.typed_offset(starts[mark.line] + mark.column if mark.line < len(starts) else len(self.text))
        line = bisect_right(self._typed_lines, offset) - 1
        return _Mark(line, offset - self._typed_lines[line])

    def event_reader(self) -> Callable[[], Any]:
        """Each call gives the parser's next event, placed in the text that was typed."""
        next_event: Callable[[], Any] = Parser(self.text).get_event

        def placed() -> Any:
            event = next_event()
            event.start_mark, event.end_mark = self.typed_mark(event.start_mark), self.typed_mark(event.end_mark)
            return event

        return placed if self.has_moved else next_event


def bounded_events(text: str) -> Iterator[Any]:
    """The parser's events, as far as the limits on a file allow. It raises as the parser does."""
    depth = values = 0
    for event in yaml.parse(text, Parser):
        values += isinstance(event, yaml.NodeEvent)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.NESTING.most or values > limits.VALUES.most:
            return
        yield event


def _values_in(text: str) -> Iterator[Any]:
    """As far as the first mistake, which the reader then reports."""
    with suppress(yaml.YAMLError, ValueError, OverflowError):
        yield from (event for event in bounded_events(text) if isinstance(event, yaml.ScalarEvent))


def _respelled(found: re.Match[str]) -> str:
    """Spaces after the closing quote keep the rest of the line in its columns, where the text has shrunk."""
    return found[1] + _INSIDE.sub(_code, found[2]).ljust(len(found[2]))


def _code(found: re.Match[str]) -> str:
    if found[1]:
        return _emoji(found[1] + found[2])
    return f"\\u{ord(found[3]):04x}" if found[3] else found[0]


@lru_cache(maxsize=4096)
def _emoji(codes: str) -> str:
    """Remembered, since decoding each of a huge file's emoji would add about a second to its refusal."""
    return bytes.fromhex(codes).decode("utf-16-be")
