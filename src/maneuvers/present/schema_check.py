"""Checks files against the published JSON Schemas, as an editor with the YAML language server would."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from maneuvers.checking.file_kinds import TopKeys
from maneuvers.ground.errors import Problem, Report
from maneuvers.ground.files import SCHEMAS
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import hint, listed, quoted, slug
from maneuvers.library import built_in
from maneuvers.present.schemas import file_name
from maneuvers.reading import sources
from maneuvers.reading.nodes import Blank, Map, Node, Seq, Text, kind_of
from maneuvers.reading.sources import PathLike
from maneuvers.reading.yaml_reader import read_yaml

# What an unquoted value means in YAML 1.2, which editors follow.
_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~")),
}
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]*)?")
_KINDS = {
    "object": "keys and values",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "null": "`null`",
}


def schema_problems(paths: list[PathLike], known: list[Problem]) -> list[Problem]:
    """A warning for whatever an editor would mark. A file that has an error already is left until that is mended."""
    broken = {each.file for each in known if each.severity == "error"}
    report = Report()
    for path in sources.find(paths, Report()):
        source = None if str(path) in broken else sources.read_file(path, Report())
        file = read_yaml(source, Report()) if source else None
        if isinstance(file, Map):
            name = _schema_of(file)
            for at, message in _faults(file, name):
                report.warn(at, "schema", f"{name} {message}")
    return report.problems()


def _schema_of(file: Map) -> str:
    written = file.find("game")
    game = slug(written) if isinstance(written, Text) and not file.key("define") else None
    return file_name(
        "scene" if TopKeys(file).are_a_scenes else "rulebook", game if game in built_in.game_ids() else None
    )


@cache
def _validator(name: str) -> Draft202012Validator:
    return Draft202012Validator(json.loads((SCHEMAS / name).read_text(encoding="utf-8")))


def _as_an_editor_reads(node: Node) -> Any:
    match node:
        case Map():
            return {str(key): _as_an_editor_reads(value) for key, value in node.items()}
        case Seq():
            return list(map(_as_an_editor_reads, node))
        case Blank():
            return None
    if not node.style and (number := _NUMBER.fullmatch(node)):
        return float(node) if number[1] else int(node)
    return str(node) if node.style else _WORDS.get(node, str(node))


def _faults(file: Map, schema: str) -> Iterator[tuple[Place, str]]:
    for found in _validator(schema).iter_errors(_as_an_editor_reads(file)):
        error = _likeliest(found)
        node: Any = file
        for step in error.absolute_path:
            node = node[step]
        yield from _in_words(error, node)


def _likeliest(error: ValidationError) -> ValidationError:
    """Where a value may take several forms, the fault in the form that it comes closest to."""
    while error.context:
        forms: dict[object, list[ValidationError]] = {}
        for each in error.context:
            forms.setdefault(each.relative_schema_path[0], []).append(each)
        error = best_match(min(forms.values(), key=_distance)) if len(forms) > 1 else error.context[0]
    return error


def _distance(faults: list[ValidationError]) -> tuple[bool, int]:
    """A form is far off if the value is not even of its kind, or lacks the key that marks it."""
    wrong_kind = any(not each.path and each.validator in ("type", "enum", "const", "required") for each in faults)
    return wrong_kind, len(faults)


def _in_words(error: ValidationError, node: Node) -> Iterator[tuple[Place, str]]:
    wanted: Any = error.validator_value
    schema: Any = error.schema
    if isinstance(node, Map) and (error.validator == "additionalProperties" or isinstance(error.instance, str)):
        # A fault whose value is text, in a place that holds a mapping, is about one of its keys.
        allowed = wanted if isinstance(error.instance, str) else schema.get("properties", {})
        strange = [key for key in node if key == error.instance] or [key for key in node if key not in allowed]
        for key in strange:
            yield key.at, f"has no key {quoted(key)} here{hint(key, allowed, 'an editor will mark it')}"
        return
    match error.validator:
        case "type":
            expected = listed((_KINDS[kind] for kind in ([wanted] if isinstance(wanted, str) else wanted)), "or")
            yield node.at, f"expects {expected} here, not {kind_of(node)}"
        case "enum" | "const":
            options = map(str, wanted if error.validator == "enum" else [wanted])
            yield node.at, f"does not take {kind_of(node)} here{hint(node if isinstance(node, Text) else '', options)}"
        case "required" if isinstance(node, Map):
            yield node.at, f"needs {listed(quoted(key) for key in wanted if key not in node)} here, spelled just so"
        case _:
            yield node.at, f"does not take {kind_of(node)} here"
