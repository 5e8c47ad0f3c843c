"""A table whose answers have several columns. Each answer is held as a piece of gear is, with a field for each."""

from typing import Any

from maneuvers.common.spelling import counted, listed, quoted, spaced
from maneuvers.formulas import types
from maneuvers.formulas.types import Type
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.fields import make_field, set_default
from maneuvers.rules.checking.values import ValueReader
from maneuvers.rules.model.declarations import Field, Gear, Names
from maneuvers.rules.reading.nodes import Map, Node, Seq, Text, as_list, kind_of, new_map
from maneuvers.rules.records.declarations import GearFieldRecord


class Columns:
    def __init__(self, checker: Checker, table: Text, given: Node, reader: ValueReader) -> None:
        """`given` is a list of names, which hold numbers, or each name with its type or its default."""
        self.reader = reader
        self.fields: Names[Field] = Names()
        self._optional: set[str] = set()
        for item in as_list(given):
            if not isinstance(item, Map | Text):
                reader.fail(item, "wrong-shape", f"a column's name belongs here, not {kind_of(item)}")
            for name, node in item.items() if isinstance(item, Map) else [(item, new_map(item.at))]:
                if isinstance(name, Text):
                    self._declare(checker, name, GearFieldRecord.read(node, checker.report))
        # No file can name this kind of gear, since a name has no spaces once it is folded.
        self.type: Type = types.gear(f"{spaced(table)} row")
        checker.game.gear[self.type.name] = self.fields

    def _declare(self, checker: Checker, name: Text, record: GearFieldRecord) -> None:
        field = make_field(checker, name, record, zero=False)
        set_default(field, record, self.reader)
        if self.fields.get(field.slot):
            self.reader.fail(name, "duplicate", f"{quoted(name)} is already a column")
        if record.optional or field.default is not None:
            self._optional.add(field.slot)
        self.fields.add(field.slot, field)

    def answer(self, node: Node) -> Any:
        """From the values in the order of the columns, or by their names."""
        names = list(self.fields)
        if isinstance(node, Seq) and len(node) == len(names):
            node = new_map(node.at, {Text.of(name, each.at): each for name, each in zip(names, node, strict=True)})
        elif isinstance(node, Text) and len(names) == 1:
            node = new_map(node.at, {Text.of(names[0], node.at): node})
        if not isinstance(node, Map):
            given = counted(len(node), "value") if isinstance(node, Seq) else kind_of(node)
            return self.reader.fail(
                node, "wrong-shape", f"a row has a value for each of `[{', '.join(names)}]`, not {given}"
            )
        errors = self.reader.report.errors
        values = self.reader.fields(node, self.fields, "a column of this table")
        missing = [name for name in names if name not in self._optional and values.get(name) is None]
        if missing and self.reader.report.errors == errors:
            message = f"this row has no {listed(map(quoted, missing))}; give it here, or a default under `gives`"
            return self.reader.fail(node, "missing-key", message)
        return Gear({slot: value for slot, value in values.items() if value is not None})
