"""Checks files against the published JSON Schemas, as an editor with the YAML language server would."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from maneuvers.api import built_in
from maneuvers.apps.shared.schemas import file_name
from maneuvers.common.errors import Problem, Report
from maneuvers.common.places import Place
from maneuvers.common.shipped_files import SCHEMAS
from maneuvers.common.spelling import fold, hint, listed, quoted, slug
from maneuvers.rules.checking.documents import TopKeys
from maneuvers.rules.reading import sources
from maneuvers.rules.reading.nodes import Blank, Map, Node, Seq, Text, kind_of
from maneuvers.rules.reading.sources import PathLike
from maneuvers.rules.reading.yaml_reader import read_yaml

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
    errors = _validator(schema).iter_errors(_as_an_editor_reads(file))
    faults = [fault for error in errors for fault in _nearest(error)]
    # A key that is no setting of the game's is taken for a new one, whose value is then of the wrong kind.
    for fault in [each for each in faults if list(each.absolute_path)[:1] == ["settings"] and each.validator == "type"]:
        faults.remove(fault)
        key = next(key for key in _node_at(file, ["settings"]) if key == fault.absolute_path[1])
        yield key.at, f"has no setting {quoted(key)}; if another file declares it, name that under `needs`"
    strange = {(*fault.absolute_path, key): fault for fault in faults for key in _strange_keys(fault)}
    strange = {path: each for path, each in strange.items() if path[:-1] not in strange}
    for path, fault in strange.items():
        parent = _node_at(file, path[:-1])
        key = next(key for key in parent if key == path[-1])
        advice = hint(key, _keys_allowed(fault), "`maneuvers schema --rules` prints one with your own names")
        yield key.at, f"has no key {quoted(key)} here{advice}"
    for fault in faults:
        # What stands under a key that the schema does not know is no second fault.
        if not _strange_keys(fault) and tuple(fault.absolute_path) not in strange and not _is_only_respelled(fault):
            node = _node_at(file, fault.absolute_path)
            yield node.at, _in_words(fault, node)


def _node_at(file: Map, path: Iterable[str | int]) -> Any:
    node: Any = file
    for step in path:
        node = node[step]
    return node


def _nearest(error: ValidationError) -> Iterator[ValidationError]:
    """Where a value may take several forms, its faults in the form that it comes closest to."""
    if "propertyNames" in error.absolute_schema_path:
        yield error.context[0] if error.context else error
        return
    if not error.context:
        yield error
        return
    forms: dict[object, list[ValidationError]] = {}
    for each in error.context:
        forms.setdefault(each.relative_schema_path[0], []).append(each)
    each_form = [[fault for each in form for fault in _nearest(each)] for form in forms.values()]
    yield from min(each_form, key=lambda faults: _distance(faults, len(error.absolute_path)))


def _distance(faults: list[ValidationError], depth: int) -> tuple[bool, bool, int]:
    """A form is far off if the value is not even of its kind, and next if it lacks a key that marks the form."""
    own = [fault for fault in faults if len(fault.absolute_path) == depth]
    wrong_kind = any(fault.validator in ("type", "enum", "const") for fault in own)
    unmarked = any(fault.validator == "required" and not _is_only_respelled(fault) for fault in own)
    return wrong_kind, unmarked, len(faults)


def _is_only_respelled(fault: ValidationError) -> bool:
    """Whether the keys that it misses are there in another spelling, which is a fault of its own."""
    needed: Any = fault.validator_value
    given: Any = fault.instance
    return fault.validator == "required" and set(needed) <= set(map(fold, given))


def _keys_allowed(fault: ValidationError) -> list[str]:
    schema: Any = fault.schema
    return list(schema.get("properties") or schema.get("enum") or ())


def _strange_keys(fault: ValidationError) -> list[str]:
    given: Any = fault.instance
    if "propertyNames" in fault.absolute_schema_path:
        return [given]
    if fault.validator != "additionalProperties":
        return []
    schema: Any = fault.schema
    patterns = schema.get("patternProperties", ())
    return [
        key for key in given if key not in _keys_allowed(fault) and not any(re.search(each, key) for each in patterns)
    ]


def _in_words(fault: ValidationError, node: Node) -> str:
    wanted: Any = fault.validator_value
    match fault.validator:
        case "type":
            expected = listed((_KINDS[kind] for kind in ([wanted] if isinstance(wanted, str) else wanted)), "or")
            given = "text in quotes" if isinstance(node, Text) and node.style else kind_of(node)
            return f"expects {expected} here, not {given}"
        case "enum" | "const":
            options = map(str, wanted if fault.validator == "enum" else [wanted])
            return f"does not take {kind_of(node)} here{hint(node if isinstance(node, Text) else '', options)}"
        case "required" if isinstance(node, Map):
            return f"needs {listed(quoted(key) for key in wanted if key not in node)} here"
    return f"does not take {kind_of(node)} here"
