"""What the record models say belongs under some keys."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from maneuvers.api.assist.known_names import KnownName
from maneuvers.common.spelling import fold
from maneuvers.rules.records.base import Flag, FormulaText, Prose, Record
from maneuvers.rules.records.declaration_records import ChoiceRecord, FieldRecord
from maneuvers.rules.records.file_records import ManeuverRecord, RulebookRecord
from maneuvers.rules.records.step_records import STEP_KINDS, StepRecord

Holds = Literal["formula", "prose", "flag", "other"]
# Fields that the models leave for later, with the records that they turn out to hold.
_READ_LATER = {(ManeuverRecord, "choices"): ChoiceRecord, (RulebookRecord, "settings"): FieldRecord}


class Slot(NamedTuple):
    """One key of a record."""

    description: str
    # Whether the keys straight under it are the author's own names.
    names: int
    record: type[Record] | None
    holds: Holds


class Shape(NamedTuple):
    """How far the models go along a path: to a record, and maybe to one of its keys and some names under that."""

    record: type[Record]
    # The number of keys that lead to the record.
    depth: int
    key: str = ""
    slot: Slot | None = None
    rest: tuple[str, ...] = ()


@cache
def slots_of(record: type[Record]) -> dict[str, Slot]:
    hints, found = get_type_hints(record, include_extras=True), {}
    for name, field in record.model_fields.items():
        parts = list(_parts(hints[name]))
        inner: Any = next((each for each in parts if isinstance(each, type) and issubclass(each, Record)), None)
        names = sum(get_origin(each) is dict for each in parts)
        if (record, name) in _READ_LATER:
            inner, names = _READ_LATER[record, name], 1
        kinds: dict[Holds, Any] = {"formula": FormulaText, "prose": Prose, "flag": Flag}
        holds: Holds = next((kind for kind, hint in kinds.items() if hint in parts), "other")
        found[field.alias or name] = Slot(field.description or "", names, inner, holds)
    return found


def keys_of(record: type[Record]) -> list[KnownName]:
    return [KnownName(name, "key", each.description) for name, each in slots_of(record).items()]


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for each in get_args(hint):
        yield from _parts(each)


def shape_at(path: Sequence[str], mappings: Sequence[dict[str, str]]) -> Shape:
    record: type[Record] = RulebookRecord
    depth = 0
    while True:
        if record is StepRecord and depth < len(mappings):
            record = next((STEP_KINDS[key] for key in mappings[depth] if key in STEP_KINDS), StepRecord)
        if depth == len(path):
            return Shape(record, depth)
        key = fold(path[depth])
        slot = slots_of(record).get(key)
        if slot is None or slot.record is None or depth + 1 + slot.names > len(path):
            return Shape(record, depth, key, slot, tuple(path[depth + 1 :]))
        record, depth = slot.record, depth + 1 + slot.names
