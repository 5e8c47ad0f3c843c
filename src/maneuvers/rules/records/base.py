"""How a record is read from nodes, so that every mistake in it is reported and the rest is kept."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import core_schema

from maneuvers.common import limits
from maneuvers.common.errors import Report
from maneuvers.common.places import Place
from maneuvers.common.spelling import SIGNS, closest, fold, hint, quoted
from maneuvers.rules.reading.nodes import Blank, Map, Node, Seq, Text, as_list, is_none, kind_of, new_map

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = re.compile(r"([-+]?) ?([0-9]+)(?:\.0+)?")
_CUT = re.compile(r"(?: (?=#[^\s#]|# [0-9])| +(?=#[0-9]))(#)")
_OTHER_WORDS = {
    "summary": "description desc note system special detail flavor flavour rule comment about text",
    "requires": "requirement require prerequisite prereq restriction need",
    "effects": "effect result outcome consequence",
    "extends": "parent inherit base based like variant",
    "name": "title",
    "tags": "keyword category",
    "when": "if",
    "to": "target who",
    "until": "duration end",
    "maneuvers": "manoeuvre move attack action",
    "combatants": "character fighter",
}
_MEANING = {word: key for key, words in reversed(_OTHER_WORDS.items()) for word in words.split()}
_EVERYTHING = frozenset({"*"})
T = TypeVar("T")


def truth(node: Node) -> bool:
    if isinstance(node, Text) and fold(node) in _TRUTHS:
        return _TRUTHS[fold(node)]
    raise ValueError(f"this must be yes or no, not {kind_of(node)}")


def whole(node: Node) -> int:
    found = isinstance(node, Text) and _WHOLE.fullmatch(node.translate(SIGNS).strip())
    if not found:
        raise ValueError(f"this must be a whole number, not {kind_of(node)}")
    if len(found[2]) > 30 or int(found[2]) > limits.NUMBER.most:
        raise ValueError(limits.NUMBER.passed())
    return int(found[1] + found[2])


class Record(BaseModel):
    model_config = ConfigDict(arbitrary_types_allowed=True, defer_build=True, extra="forbid")

    # What a single value in place of the record means: the key that it fills.
    shorthand: ClassVar[str] = ""
    # Whether keys that the model does not know are kept in `others` for the game to judge.
    open: ClassVar[bool] = False
    outermost: ClassVar[bool] = False
    # Keys that do nothing, but are no reason to refuse a file.
    ignored: ClassVar[tuple[str, ...]] = ()

    # What it was read from, its keys for the game to judge, and the names of those that could not be read. `read`
    # sets these on each record. As fields they would be a quarter of the time that the models take to build.
    node: ClassVar[Any] = None
    others: ClassVar[Any] = ()
    spoiled: ClassVar[Any] = frozenset()

    @property
    def at(self) -> Place:
        place: Place = self.node.at
        return place

    @property
    def broken(self) -> bool:
        """Nothing could be read. The cause is reported, so whatever depends on it stays silent."""
        return "*" in self.spoiled

    @classmethod
    def unreadable(cls, node: Node) -> Self:
        record = cls.model_construct()
        vars(record).update(node=node, spoiled=_EVERYTHING)
        return record

    @classmethod
    def expand(cls, node: Text | Seq) -> Node:
        if cls.shorthand and isinstance(node, Text):
            return new_map(node.at, {Text.of(cls.shorthand, node.at): node})
        return node

    @classmethod
    def read(cls, node: Node, report: Report) -> Self:
        if isinstance(node, Text | Seq):
            node = cls.expand(node)
        if not isinstance(node, Map):
            report.error(node.at, *not_a_mapping(node))
            return cls.unreadable(node)
        known = names_in(cls)
        others = []
        spoiled = set()
        guessed = set()
        data: dict[str, Any] = {}
        for key, value in node.items():
            name = fold(key)
            if name in known:
                data[name] = value
            elif name in cls.ignored:
                report.warn(key.at, "unused", f"{quoted(key)} does nothing; remove it")
            elif cls.open:
                others.append((key, value))
            else:
                stray = cls.outermost and isinstance(value, Text)
                advice = " (or indent it, if it belongs to the lines above)" if stray else ""
                report.error(key.at, "unknown-key", unknown_key(key, known) + advice)
                spoiled.add("?")
                # Reading it as the key that was meant keeps the typo from causing a second error.
                if (meant := closest(key, known)) and node.key(meant) is None:
                    data.setdefault(meant, value)
                    guessed.add(meant)
        while True:
            try:
                record = cls.model_validate(data, context=report)
            except ValidationError as error:
                failures = error.errors(include_url=False)
            else:
                vars(record).update(node=node, others=others, spoiled=spoiled)
                return record
            for failure in failures:
                name = str(failure["loc"][0])
                if name in guessed:
                    data.pop(name, None)
                elif failure["type"] != "missing":
                    _report_failure(
                        name, failure["input"], failure.get("ctx", {}).get("error"), failure["type"], report
                    )
                    data.pop(name, None)
                elif not spoiled & {name, "?"}:
                    report.error(node.at, "missing-key", f"this needs `{name}`")
                spoiled.add(name)
            if any(failure["type"] == "missing" for failure in failures):
                return cls.unreadable(node)


@cache
def names_in(model: type[Record]) -> tuple[str, ...]:
    """The keys that an author may write, the model's own before those that it shares."""
    fields = sorted(model.model_fields.items(), key=lambda item: not item[1].is_required())
    return tuple(field.alias or key for key, field in fields)


def unknown_key(key: Text, known: tuple[str, ...]) -> str:
    if key.startswith("-") and fold(key[1:]) in known:
        return f"put a space after the dash in {quoted(key)}"
    if ":" in key and fold(key.partition(":")[0]) in known:
        return f"put a space after the colon in {quoted(key)}"
    likely = None if closest(key, known) else likely_key(key, known)
    return f"unknown key {quoted(key)}{hint(likely or key, known)}"


def likely_key(key: str, known: Iterable[str]) -> str | None:
    """A known key that means the same, or that is one of its words."""
    words = (fold(key), *reversed(re.findall(r"[^\W_]+", fold(key))))
    meant = (each for word in words for each in (word, _MEANING.get(word) or _MEANING.get(word.removesuffix("s"))))
    options = set(known)
    return next((each for each in meant if each in options), None)


def warn_if_cut(text: Text, report: Report) -> Text:
    """People write `table #3`, and YAML reads the rest of the line as a comment."""
    source, _, _, line, column = text.at
    if not text.style and not source.built_in and (cut := _CUT.match(source.line(line), column - 1)):
        message = (
            f"`#` starts a comment, so this text ends at {quoted(text[-40:])}; to keep the rest, put it all in quotes"
        )
        report.warn(Place(source, line, cut.start(1) + 1), "cut-short", message)
    return text


def not_a_mapping(node: Node) -> tuple[str, str]:
    if isinstance(node, Blank):
        return "blank-value", "nothing follows this; indent what belongs to it on the lines below"
    if isinstance(node, Text) and re.match(r"[\w -]+[:：]\S", node):
        return "wrong-shape", f"put a plain colon and a space after the key in {quoted(node)}"
    advice = "write each as `name: value` on its own line" + (
        ", with no dashes or [ ]" if isinstance(node, Seq) else ""
    )
    return "wrong-shape", f"keys and values belong here, not {kind_of(node)}; {advice}"


def entries_of(node: Node | None, report: Report) -> dict[Text, Node]:
    """Of a mapping that may be left out, or be `none`."""
    if node is not None and not isinstance(node, Map) and not is_none(node):
        report.error(node.at, *not_a_mapping(node))
    return dict(node) if isinstance(node, Map) else {}


def by_known_key(node: Node, known: Collection[str], report: Report) -> dict[str, Node]:
    """A misspelt key is reported, and then read as the one that was meant."""
    given = {}
    for key, value in entries_of(node, report).items():
        if fold(key) in known:
            given[fold(key)] = value
            continue
        report.error(key.at, "unknown-key", unknown_key(key, tuple(known)))
        if meant := closest(key, known):
            given.setdefault(meant, value)
    return given


def _report_failure(name: str, node: Node, cause: Exception | None, kind: str, report: Report) -> None:
    if isinstance(node, Blank):
        report.error(node.at, "blank-value", f"a value is missing in `{name}`; write one, or remove the line")
    elif cause:
        report.error(node.at, "limit" if str(cause) == limits.NUMBER.passed() else "bad-value", str(cause))
    elif kind == "dict_type":
        report.error(node.at, *not_a_mapping(node))
    else:
        report.error(node.at, "wrong-shape", single_value(name, node))


def single_value(name: str, node: Node) -> str:
    return f"`{name}` takes a single value, not {kind_of(node)}; if this is one text or formula, put it in quotes"


class _Nested:
    """Reads a record inside another, which so survives its mistakes and is built only if it is used."""

    def __get_pydantic_core_schema__(self, model: type[Record], handler: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda node, info: model.read(node, info.context),
            metadata={"pydantic_js_functions": [lambda schema, handler: {"record": model.__name__}]},
        )


class _OneOrMore:
    def __get_pydantic_json_schema__(self, schema: core_schema.CoreSchema, handler: Any) -> dict[str, Any]:
        many = handler(schema)
        return {"anyOf": [many, many["items"], {"const": "none"}]} if many.get("items") else {}


def _items(node: Node) -> list[Node]:
    if isinstance(node, Blank):
        raise ValueError
    return [] if is_none(node) else as_list(node)


def about(description: str, default: Any = None, key: str | None = None) -> Any:
    """An optional field. Its description is also the help that editors show."""
    if default == {}:
        return Field(default_factory=dict, description=description, alias=key)
    return Field(default, description=description, alias=key)


def needed(description: str, key: str | None = None) -> Any:
    return Field(description=description, alias=key)


Name = Annotated[Text, WithJsonSchema({"type": "string"})]
Prose = Annotated[
    Text,
    AfterValidator(lambda text, info: warn_if_cut(text, info.context)),
    WithJsonSchema({"type": ["string", "number"]}),
]
FormulaText = Annotated[Text, WithJsonSchema({"type": ["string", "number", "boolean"]})]
Flag = Annotated[bool, BeforeValidator(truth)]
Whole = Annotated[int, BeforeValidator(whole)]
# A value whose shape the game declares, so that it is checked later.
Raw = Any
Nested = Annotated[T, _Nested()]
Many = Annotated[tuple[T, ...], BeforeValidator(_items), _OneOrMore()]
Named = dict[Name, T]


def is_inherited(node: object) -> bool:
    return isinstance(node, Text) and fold(node) == "inherited"
