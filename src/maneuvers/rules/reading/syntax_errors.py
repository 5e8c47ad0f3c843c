"""Says what is wrong with text that is not YAML, in the author's terms and not the parser's."""

import re

import yaml

from maneuvers.common.places import Place, Source
from maneuvers.common.spelling import quoted
from maneuvers.rules.reading.parser_text import HIDDEN_LINE_BREAK, ParserText
from maneuvers.rules.reading.reindenting import indent_of, likeliest_slip

_NO_SPACE = re.compile(r"\s*(?:- )?[\w -]+:(?=\S)")
_KEY = re.compile(r"\s*(?:- )?[\w -]+: +(?=\S)")
_CURLY = re.compile("[:,\\[-] +[“‘„«]")
STRAIGHTEN = 'curly quotes do not hold a value together in YAML; use plain quotes, "like this"'
BACKSLASH = "a backslash inside double quotes starts a code; use single quotes, or write \\\\"
_QUOTE_IT = 'put the whole value in plain quotes, "like this"'
_NOT_LINED_UP = "this line is not lined up with the ones that it belongs with; check its indentation"


def explain(error: yaml.YAMLError, source: Source, text: ParserText) -> tuple[Place, str]:
    at = _place(text.typed_mark(getattr(error, "problem_mark", None)), source) or Place(source, 1, 1)
    opened = _place(text.typed_mark(getattr(error, "context_mark", None)), source) or at
    problem = str(getattr(error, "problem", "") or "")
    context = str(getattr(error, "context", "") or "")
    row = source.line(at.line)
    spot = row[at.column - 1 : at.column]
    indent = len(row) - len(row.lstrip())
    if fence := re.search(r"(?m)^```", source.text):
        return source.place_of(fence.start()), "these backticks come from a chat or a wiki; delete the line"
    if "\t" in row[:indent] or spot == "\t":
        return Place(source, at.line, row.index("\t") + 1), "this line has a tab where YAML allows only spaces"
    if hidden := HIDDEN_LINE_BREAK.search(source.line(opened.line)[: opened.column - 1]):
        return Place(source, opened.line, hidden.end()), "an invisible line break cuts this line in two; delete it"
    if _CURLY.search(row) and ("mapping values" in problem or "flow" in context):
        return at, STRAIGHTEN
    if "quoted scalar" in context and "escape" not in problem and "hexdecimal" not in problem:
        return opened, "this quote is never closed"
    if "escape" in problem or "hex" in problem:
        return at, BACKSLASH
    if "simple key" in context:
        return _not_a_key(opened)
    if "mapping values" in problem:
        return _stray_colon(at)
    if "flow" in context and "node" not in context:
        closing = "]" if "sequence" in context else "}"
        if at.line == opened.line and spot and spot in "[{:?":
            cause = (
                "a comma may be missing before this key"
                if spot == ":"
                else f"{quoted(spot)} has its own meaning between brackets"
            )
            return at, f"{cause}; if this is all one value, put it in quotes"
        return opened, f"this bracket is never closed; add `{closing}`, or a comma if one is missing"
    if "cannot start any token" in problem or any(
        word in context for word in ("alias", "anchor", "tag", "block scalar")
    ):
        start = at if "cannot start" in problem else opened
        first = source.line(start.line)[start.column - 1 :][:1]
        return start, f"a value cannot start with {quoted(first)}; {_QUOTE_IT}"
    if "sequence entries" in problem:
        return (
            at,
            "a dash and a space start a list item, which belongs on its own line; write a negative number as -1",
        )
    if ("block" in context or "document start" in problem) and at.column == indent + 1:
        return _misplaced_above(at) or (at, _NOT_LINED_UP)
    if "block" in context and spot:
        return at, f"the value seems to end before this {quoted(spot)}; {_QUOTE_IT}"
    return at, "this cannot be read as YAML; check the brackets, quotes and indentation just before here"


def _place(mark: yaml.Mark | None, source: Source) -> Place | None:
    if mark is None:
        return None
    if mark.line >= len(source.lines):
        return Place(source, len(source.lines), len(source.lines[-1]) + 1)
    return Place(source, mark.line + 1, mark.column + 1)


def _not_a_key(at: Place) -> tuple[Place, str]:
    row = at.source.line(at.line)
    if found := _NO_SPACE.match(row):
        return at._replace(column=found.end()), "put a space after this colon"
    if "：" in row:
        return at._replace(column=row.index("：") + 1), "this is a full-width colon; type a plain `:` and a space"
    return (
        at,
        "this line needs a key and a colon, as in `name: value`; if it continues the line above, indent it more",
    )


def _stray_colon(at: Place) -> tuple[Place, str]:
    source, row = at.source, at.source.line(at.line)
    key = _KEY.match(row)
    if key and key.end() < at.column:
        return at, f"a colon inside a value starts a new key; {_QUOTE_IT}"
    above = next((line for line in range(at.line - 1, 0, -1) if source.line(line).strip()), 0)
    if misplaced := _misplaced_above(at):
        return misplaced
    if row.lstrip().startswith("- "):
        return at._replace(column=indent_of(row) + 1), _NOT_LINED_UP
    previous, margin = source.line(above), row.removesuffix(row.lstrip())
    if above and not _KEY.match(previous) and not previous.startswith(f"  {margin}"):
        return _not_a_key(Place(source, above, len(previous) - len(previous.lstrip()) + 1))
    message = (
        "this key is indented further than the one above it; line them up, or if it is part of a text, quote the text"
    )
    return at._replace(column=len(margin) + 1), message


def _misplaced_above(at: Place) -> tuple[Place, str] | None:
    move = likeliest_slip(at.source.lines, at.line)
    if move is None or move.first == at.line:
        return None
    how = "too little" if move.by > 0 else "too far"
    message = (
        f"this line is indented {how}, so line {at.line} does not fit; line it up with the ones that it belongs with"
    )
    return Place(at.source, move.first, indent_of(at.source.line(move.first)) + 1), message
