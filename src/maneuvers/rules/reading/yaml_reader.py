"""Builds nodes from the YAML parser's events.

Events keep positions, show duplicate keys, let nesting and aliases be bounded before they do harm, and
leave `no`, `010` and `1:30` as the text that the author typed.
"""

import re
from typing import Any

import yaml

from maneuvers.common import limits
from maneuvers.common.errors import Report
from maneuvers.common.places import Place, Source
from maneuvers.common.spelling import fold, quoted
from maneuvers.rules.reading.nodes import Blank, Map, Node, Seq, Text, as_list, new_map, new_seq
from maneuvers.rules.reading.parser_text import ParserText
from maneuvers.rules.reading.syntax_errors import BACKSLASH, STRAIGHTEN, explain

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_HARMLESS_TAGS = {"!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "map", "seq"))}


class _StopReading(Exception):
    def __init__(self, at: Place, message: str, code: str = "yaml-syntax") -> None:
        self.problem = (at, code, message)


def _past(at: Place, limit: limits.Limit) -> _StopReading:
    return _StopReading(at, limit.passed(), "limit")


def read_yaml(source: Source, report: Report) -> Node | None:
    """The file's one document, or None if it cannot be read."""
    text = ParserText(source.text)
    if found := _NOT_TEXT.search(text.text):
        message = f"this is an invisible control character ({quoted(found[0])}); delete it"
        report.error(source.place_of(text.typed_offset(found.start())), "yaml-syntax", message)
        return None
    try:
        return _NodeBuilder(source, text, report).document()
    except yaml.YAMLError as error:
        at, message = explain(error, source, text)
        # The parser reads ahead, so it may meet its own limit before we have counted to ours.
        deep = "depth" in str(getattr(error, "problem", ""))
        report.error(at, *(("limit", limits.NESTING.passed()) if deep else ("yaml-syntax", message)))
    except (ValueError, OverflowError):
        # PyYAML's own parser lets these through, where libyaml has an error.
        report.error(_impossible_code(source), "yaml-syntax", BACKSLASH)
    except _StopReading as stop:
        report.error(*stop.problem)
    return None


def _impossible_code(source: Source) -> Place:
    found = re.search(r"\\U(?!000|0010)", source.text)
    return source.place_of(found.start() if found else 0)


class _NodeBuilder:
    def __init__(self, source: Source, text: ParserText, report: Report) -> None:
        self.source = source
        self.report = report
        self.next_event = text.event_reader()
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.marked: set[int] = set()
        self.values = self.aliased = self.deepest = 0
        # Where the last value ended. The parser ends a block only at what follows it, comments and all.
        self.last_end: Any = None

    def document(self) -> Node:
        found: Node | None = None
        while not isinstance(event := self.next_event(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and not isinstance(node := self.node(event, 0), Blank):
                if found is not None:
                    message = "a second document starts here; remove the `---` above, or move the rest to its own file"
                    raise _StopReading(node.at, message)
                found = node
        if found is None:
            raise _StopReading(
                Place(self.source, 1, 1), "this file is empty; `maneuvers new` writes a starter", "empty-file"
            )
        return found

    def node(self, event: Any, depth: int) -> Node:
        start = event.start_mark
        end = self.last_end = event.end_mark
        at = Place(self.source, start.line + 1, start.column + 1, end.line + 1, end.column + 1)
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event.anchor, at, depth)
        if event.tag and event.tag not in _HARMLESS_TAGS:
            raise _StopReading(at, "a value cannot start with `!`; write `not` in a formula, or put text in quotes")
        before = self.values
        self.values = before + 1
        if before >= limits.VALUES.most:
            raise _past(at, limits.VALUES)
        made: Node
        if kind is yaml.ScalarEvent:
            value = event.value
            if len(value) > limits.TEXT_LENGTH.most:
                raise _past(at, limits.TEXT_LENGTH)
            if event.style == '"' and _HALF_A_CHARACTER.search(value):
                raise _StopReading(at, BACKSLASH)
            made = Text.of(value, at, event.style or "") if value or event.style else Blank(at)
            height = 0
        else:
            if depth >= limits.NESTING.most:
                raise _past(at, limits.NESTING)
            outer, self.deepest = self.deepest, depth + 1
            build = self.mapping if kind is yaml.MappingStartEvent else self.sequence
            made = build(at, depth + 1, event.flow_style)
            made.at = Place(self.source, at.line, at.column, self.last_end.line + 1, self.last_end.column + 1)
            height, self.deepest = self.deepest - depth, max(outer, self.deepest)
        if isinstance(made, Text):
            self.values += len(made) // 20
        if event.anchor:
            self.anchors[event.anchor] = (made, self.values - before, height)
            self.marked.add(id(made))
        return made

    def alias(self, name: str, at: Place, depth: int) -> Node:
        if name not in self.anchors:
            message = f"nothing above is finished and marked {quoted('&' + name)}; if this is text, put it in quotes"
            raise _StopReading(at, message)
        node, size, height = self.anchors[name]
        self.values += size
        self.aliased += size
        self.deepest = max(self.deepest, depth + height)
        for amount, limit in (
            (self.aliased, limits.ALIASES),
            (self.values, limits.VALUES),
            (self.deepest, limits.NESTING),
        ):
            if amount > limit.most:
                raise _past(at, limit)
        return node

    def sequence(self, at: Place, depth: int, flow: bool) -> Seq:
        items = new_seq(at)
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
            item = self.node(event, depth)
            if flow and items and _open_bracket(items[-1]) and isinstance(item, Text):
                items[-1] = self.rejoin(items[-1], item)
            else:
                items.append(item)
        if flow:
            self.last_end = event.end_mark
        return items

    def mapping(self, at: Place, depth: int, flow: bool) -> Map:
        entries = new_map(at)
        seen: dict[str, Text] = {}
        merged: list[Node] = []
        last = None
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            key = self.node(event, depth)
            value = self.node(self.next_event(), depth)
            if not isinstance(key, Text):
                raise _StopReading(key.at, "a key must be a plain name; if this is text, put it in quotes")
            if flow and last is not None and isinstance(value, Blank) and _split(entries[last], key):
                entries[last] = self.rejoin(entries[last], key)
            elif len(key) > limits.NAME_LENGTH.most:
                raise _past(key.at, limits.NAME_LENGTH)
            elif key == "<<" and (not key.style or self.is_marked(value)):
                merged += as_list(value)
            elif (first := seen.setdefault(fold(key), key)) is not key or key in entries:
                message = f"{quoted(key)} is given twice, here and on line {first.at.line}; remove or rename one"
                self.report.error(key.at, "duplicate", message)
            else:
                entries[key], last = value, key
        if flow:
            self.last_end = event.end_mark
        for other in merged:
            if not isinstance(other, Map):
                raise _StopReading(other.at, "`<<` takes the keys of another mapping, as in `<<: *name`")
            for key, value in other.items():
                if seen.setdefault(fold(key), key) is key:
                    entries.setdefault(key, value)
        return entries

    def is_marked(self, value: Node) -> bool:
        """Whether it stands for something that is marked with `&`."""
        return any(id(item) in self.marked for item in as_list(value))

    def rejoin(self, start: Node, rest: Text) -> Text:
        """Report a comma that cut a value in two, and carry on with what the author meant."""
        assert isinstance(start, Text)
        message = "inside { } or [ ] a comma ends the value; put the whole value in quotes"
        self.report.error(start.at, "yaml-syntax", STRAIGHTEN if start[:1] in "“‘„«" else message)
        whole = start.at._replace(end_line=rest.at.end_line, end_column=rest.at.end_column)
        return Text.of(f"{start}, {rest}", whole)


def _open_bracket(node: Node) -> bool:
    return isinstance(node, Text) and not node.style and node.count("(") > node.count(")")


def _split(value: Node, key: Text) -> bool:
    """Whether `key`, which has no value, is really the rest of the value before it."""
    after = key.at.source.line(key.at.line)[key.at.column - 1 + len(key) :][:20]
    return isinstance(value, Text) and not value.style and not key.style and not after.lstrip().startswith(":")
