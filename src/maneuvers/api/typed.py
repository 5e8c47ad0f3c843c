"""Values as a person typed them."""

from typing import Any

from maneuvers.common.errors import Report, expect_type
from maneuvers.common.places import Source, named
from maneuvers.rules.reading.nodes import Text
from maneuvers.rules.reading.yaml_reader import read_yaml


def typed(text: str, where: str, *, literal: bool = False) -> Any:
    """Text that any argument takes in place of a name or a value. A mistake in it is reported as being in `where`.

    Text that starts with a bracket or a quote is read as YAML, unless it is `literal`.
    """
    expect_type("text", text, str, "text")
    expect_type("where", where, str, "text")
    if literal or not text.startswith(("[", "{", '"', "'")):
        return Text.of(text, named(where))
    report = Report()
    node = read_yaml(Source(where, text), report)
    report.raise_errors()
    return node
