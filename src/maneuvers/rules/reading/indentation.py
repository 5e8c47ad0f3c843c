"""Mends a block that was not indented under its heading, so that the slip is reported once."""

from collections.abc import Callable

from maneuvers.common.errors import Report
from maneuvers.common.spelling import quoted
from maneuvers.rules.reading.nodes import Blank, Map, Node, Text, new_map


def regrouped(node: Map, belongs: Callable[[Text, Text, Node], bool], report: Report) -> Map:
    """`belongs` is asked of a heading with nothing under it, and of each key and value that follow it."""
    if not any(isinstance(value, Blank) for value in node.values()):
        return node
    mended = new_map(node.at)
    heading: Text | None = None
    for key, value in node.items():
        if heading is None or not belongs(heading, key, value):
            mended[key] = value
            heading = key if isinstance(value, Blank) else None
            continue
        block = mended[heading]
        if not isinstance(block, Map):
            block = mended[heading] = new_map(key.at)
            report.error(
                key.at, "wrong-shape", f"this belongs under {quoted(heading)}; indent it, and the lines that go with it"
            )
        block[key] = value
    return mended
