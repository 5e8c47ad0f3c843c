"""Where each key and value of a file stands. Unlike the YAML reader it never fails, since the text is half typed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from maneuvers.common.spelling import fold

_QUOTED = r"""\"(?:[^"\\]|\\.)*+"?|'(?:[^']|'')*+'?"""
_BLOCK_KEY = re.compile(rf"""({_QUOTED}|[^\s#{{\["'](?:(?!:\s| #).)*?) *:(?=\s|$)""")
_FLOW_PIECE = re.compile(rf"""\s*(?:([{{}}\[\],])|(#.*)|({_QUOTED}|(?:(?!:\s|:$| #)[^{{}}\[\],])+)( *:(?=\s|$))?|.)""")
_VALUE = re.compile(rf"{_QUOTED}|(?:(?! #).)*")
_DASH = re.compile(r"-(?: +|$)")
_MARKS = re.compile(r" *(?:[&!]\S* *)*")
_BLOCK_TEXT = re.compile(r"[|>][-+0-9]*\s*$")
_DEEPEST = 200

# Words with no colon after them yet may be either: a key that is being typed, or a value.
Role = Literal["key", "value", "either"]


class Piece(NamedTuple):
    """A key or a value, or one line of a long value. Lines and columns count from 1."""

    text: str
    line: int
    column: int
    role: Role
    # The keys above it, as they are written. Lists leave no trace.
    path: tuple[str, ...]
    # For each of those keys, and for a key itself: the other keys of its mapping, folded, with any plain value.
    mappings: tuple[dict[str, str], ...]


class _Level(NamedTuple):
    indent: int
    key: str
    entries: dict[str, str]


class _Bracket:
    def __init__(self, mark: str) -> None:
        self.is_a_mapping = mark == "{"
        self.key: str | None = None
        self.entries: dict[str, str] = {}


def outline(lines: list[str]) -> list[Piece]:
    reader = _Reader()
    return [piece for number, line in enumerate(lines, 1) for piece in reader.read(number, line)]


class _Reader:
    def __init__(self) -> None:
        self.levels: list[_Level] = []
        self.brackets: list[_Bracket] = []
        # Lines that are indented further than this go on with the last value.
        self.value_indent: int | None = None
        self.is_block_text = False
        self.number = 0

    def read(self, number: int, line: str) -> Iterator[Piece]:
        self.number = number
        start = len(line) - len(line.lstrip())
        if start == len(line) or line[start] == "#" or line.startswith(("---", "...")):
            return
        goes_on = self.value_indent is not None and start > self.value_indent
        if self.brackets and (goes_on or line[start] in "}]" or not self.levels):
            yield from self._in_brackets(line, start)
        elif goes_on and not self.brackets and (self.is_block_text or not _BLOCK_KEY.match(line, start)):
            yield self._piece(line[start:].rstrip(), start, "value")
        else:
            # A bracket that was never closed ends where the indentation says that it must.
            self.brackets, self.value_indent, self.is_block_text = [], None, False
            yield from self._new_entry(line, start)

    def _piece(self, text: str, start: int, role: Role, entries: dict[str, str] | None = None) -> Piece:
        keyed = [(each.key, each.entries) for each in self.levels]
        keyed += [(each.key, each.entries) for each in self.brackets if each.key is not None]
        mappings = (*(own for _, own in keyed), *([] if entries is None else [entries]))
        return Piece(text, self.number, start + 1, role, tuple(key for key, _ in keyed), mappings)

    def _leave(self, indent: int) -> None:
        while self.levels and (self.levels[-1].indent > indent or len(self.levels) > _DEEPEST):
            self.levels.pop()

    def _new_entry(self, line: str, start: int) -> Iterator[Piece]:
        self._leave(start)
        outer, is_an_item = start, False
        while dash := _DASH.match(line, start):
            start, is_an_item = dash.end(), True
        is_beside = not is_an_item and self.levels and self.levels[-1].indent == start
        key = _BLOCK_KEY.match(line, start)
        if not key and line[start : start + 1] in ("{", "[", "&"):
            self.value_indent = outer if is_an_item else self.levels[-1].indent if self.levels else -1
            yield from self._value(line, start, None)
            return
        entries = self.levels.pop().entries if is_beside else {}
        if key:
            yield self._piece(key[1], start, "key", entries)
            self.levels.append(_Level(start, key[1].strip("'\""), entries))
            entries[fold(self.levels[-1].key)] = ""
            yield from self._value(line, key.end(), self.levels[-1])
        elif words := _first(_VALUE, line, start).rstrip():
            yield self._piece(words, start, "key" if is_beside else "either", entries)
            # The key above is still the one that the next line is beside.
            self.levels += [_Level(start, words, entries)] if is_beside else []

    def _value(self, line: str, start: int, level: _Level | None) -> Iterator[Piece]:
        start += len(_first(_MARKS, line, start))
        text = _first(_VALUE, line, start).rstrip()
        if not text or text[0] == "#":
            self.value_indent = None
            return
        self.value_indent = level.indent if level else self.value_indent
        if text[0] in "{[":
            yield from self._in_brackets(line, start)
        elif _BLOCK_TEXT.match(text):
            self.is_block_text = True
        else:
            if level:
                level.entries[fold(level.key)] = text
            yield self._piece(text, start, "value")

    def _in_brackets(self, line: str, start: int) -> Iterator[Piece]:
        for found in _FLOW_PIECE.finditer(line, start):
            mark, _, words, colon = found.groups()
            inside = self.brackets[-1] if self.brackets else None
            if mark and mark in "{[":
                self.brackets += [_Bracket(mark)] if len(self.brackets) < _DEEPEST else []
            elif inside is None:
                return
            elif mark == ",":
                inside.key = None
            elif mark:
                self.brackets.pop()
            elif words and (words := words.rstrip()):
                yield self._words_in_brackets(inside, words, found.start(3), has_a_colon=bool(colon))

    def _words_in_brackets(self, inside: _Bracket, words: str, start: int, *, has_a_colon: bool) -> Piece:
        if inside.key is not None:
            inside.entries[fold(inside.key)] = words
        if inside.key is not None or not (has_a_colon or inside.is_a_mapping):
            return self._piece(words, start, "value")
        piece = self._piece(words, start, "key", inside.entries)
        if has_a_colon:
            inside.key = words.strip("'\"")
            inside.entries[fold(inside.key)] = ""
        return piece


def _first(pattern: re.Pattern[str], line: str, start: int) -> str:
    found = pattern.match(line, start)
    return found[0] if found else ""
