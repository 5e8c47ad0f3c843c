"""Reads a file as a rulebook or a scene, up to the point where its game is needed."""

import re
from pathlib import PurePath
from typing import NamedTuple

from maneuvers.common import limits
from maneuvers.common.errors import Report
from maneuvers.common.places import Place, Source
from maneuvers.common.spelling import closest, fold, quoted, slug
from maneuvers.rules.checking.file_kinds import TopKeys
from maneuvers.rules.model import ids
from maneuvers.rules.reading.indentation import regrouped
from maneuvers.rules.reading.nodes import Blank, Map, Node, Seq, Text, as_list
from maneuvers.rules.reading.yaml_reader import read_yaml
from maneuvers.rules.records.base import names_in, whole
from maneuvers.rules.records.rulebook import FORMAT, ManeuverRecord, RulebookRecord

_UNDER = {"effects": ("give", "end", "change", "ruling", "to", "when"), "requires": ("check", "message")}
_TOP_KEYS = (*names_in(RulebookRecord), "combatants")
_A_TOP_KEY = re.compile(
    r"""(?im)(?:^|[{,])[ \t]*+["']?(?:game|rulebook|maneuvers|combatants)["']?[ \t]*+(?:[:：=]|\w+\r?$)"""
)
_ANY_KEY = re.compile(r"[\w -]+:|\s")
_NOT_A_RULEBOOK = (
    "this is plain text, not a rulebook. A rulebook starts with the lines `game: GAME` and `maneuvers:`. Under those, "
    "indented, is each maneuver's name with a colon, and under that its `key: value` lines. "
    "`maneuvers new house.yaml --game GAME` writes one to copy from"
)
_SLUG = re.compile(r"[^\W_][\w-]*")


class Document(NamedTuple):
    record: RulebookRecord
    game: str
    rulebook: str

    @property
    def source(self) -> Source:
        return self.record.at.source

    @property
    def name_at(self) -> Place:
        return (self.record.rulebook or self.record).at


class Files:
    """What a batch of files holds."""

    def __init__(self) -> None:
        self.rulebooks: list[Document] = []
        self.scenes: list[Map] = []
        self.lost: set[str] = set()
        self.built_in: set[str] = set()  # games whose own shipped files were named

    def add(self, source: Source, report: Report) -> None:
        if _is_plain_text(source):
            report.error(Place(source, 1, 1), "wrong-shape", _NOT_A_RULEBOOK)
            return
        node = read_yaml(source, report)
        if node is not None and readable_format(node, report):
            if isinstance(node, Map) and TopKeys(node).are_a_scenes:
                self.scenes.append(node)
                return
            if isinstance(node, Map):
                _count_records(node, report)
                _mend_indentation(node, report)
            if not (record := RulebookRecord.read(node, report)).broken:
                self.rulebooks.append(Document(record, slug(record.game), _rulebook_name(record, report)))
                for name in record.spoiled:
                    self.lost.update(names_under(record.node.find(name)))
                return
        # Whatever this file declares is unknown to the others through no fault of theirs.
        keys = re.findall(r"(?m)^[ \t]+([\w-]{1,80}):", source.text)
        if re.search(r"(?m)^define:", source.text):
            keys += re.findall(r"(?m)^game: *([\w-]+)", source.text)
        keys += [tidied(PurePath(source.name).stem), *re.findall(r"(?m)^rulebook: *([\w-]+)", source.text)]
        self.lost.update(map(fold, keys))


def _is_plain_text(source: Source) -> bool:
    """Whether it is some lines of words, and nothing in them is a key that a rulebook or a scene could start with."""
    if _A_TOP_KEY.search(source.text):
        return False
    lines = [line for line in source.lines[:200] if line.strip() and not line.lstrip().startswith(("#", "---"))]
    keys = sum(bool(_ANY_KEY.match(line)) for line in lines)
    if not lines or not any(map(str.isalpha, lines[0])):
        return False
    if keys == len(lines) and any(closest(line.partition(":")[0], _TOP_KEYS) for line in lines):
        return False
    return TopKeys.of_text(source).names.isdisjoint(("game", "combatants"))


def names_under(node: Node | None) -> list[str]:
    """What a section that could not be read was probably declaring."""
    items = [] if node is None or isinstance(node, Blank) else as_list(node)
    return [
        fold(name) for item in items for name in (item if isinstance(item, Map) else [item]) if isinstance(name, Text)
    ]


def _count_records(file: Map, report: Report) -> None:
    """Before they are read, which is the slow part."""
    for name, limit in (("maneuvers", limits.MANEUVERS), ("examples", limits.EXAMPLES)):
        if isinstance(section := file.find(name), Map | Seq) and len(section) > limit.most:
            report.give_up(section.at, limit)


def _mend_indentation(file: Map, report: Report) -> None:
    key = file.key("maneuvers")
    if key is None or not isinstance(maneuvers := file[key], Map):
        return

    def in_maneuver(heading: Text, key: Text, value: Node) -> bool:
        return isinstance(value, Text | Seq) or fold(key) in names_in(ManeuverRecord)

    def in_list(heading: Text, key: Text, value: Node) -> bool:
        return fold(key) in _UNDER.get(fold(heading), ())

    mended = file[key] = regrouped(maneuvers, in_maneuver, report)
    _take_back_lists(mended, report)
    for name, record in mended.items():
        if isinstance(record, Map):
            mended[name] = regrouped(record, in_list, report)


def _take_back_lists(maneuvers: Map, report: Report) -> None:
    """A key such as `effects` that has slipped to the left looks like a maneuver, and its list would be blamed."""
    above: Text | None = None
    for name, value in list(maneuvers.items()):
        record = maneuvers[above] if above else None
        if isinstance(record, Map) and isinstance(value, Seq) and fold(name) in names_in(ManeuverRecord):
            report.error(name.at, "wrong-shape", f"this belongs under {quoted(above)}; indent it")
            record.setdefault(name, maneuvers.pop(name))
        else:
            above = name


def readable_format(node: Node, report: Report) -> bool:
    given = node.find("format") if isinstance(node, Map) else None
    try:
        version = FORMAT if given is None else whole(given)
    except ValueError:
        version = None
    if given is None or version == FORMAT:
        return True
    if version and version > FORMAT:
        message = f"this file is in format {version}, and this release reads only format {FORMAT}; upgrade maneuvers"
        report.error(given.at, "newer-format", message)
    else:
        report.error(given.at, "bad-value", f"the format is a whole number, and this release reads format {FORMAT}")
    return False


def checked_slug(name: Text, report: Report) -> str:
    if not _SLUG.fullmatch(slug(name)):
        report.error(name.at, "bad-value", f"{quoted(name)} cannot be part of an id; use letters, digits and hyphens")
    return tidied(name)


def maneuver_slug(name: Text, report: Report) -> str:
    """Its name may be written as the book has it."""
    plain = ids.without_punctuation(name)
    return checked_slug(
        Text.of(plain.strip("-"), name.at) if plain != slug(name) and plain.strip("-") else name, report
    )


def tidied(name: str) -> str:
    return re.sub(r"[\W_]+", "-", slug(name)).strip("-") or "house"


def _rulebook_name(record: RulebookRecord, report: Report) -> str:
    if record.rulebook is not None:
        return checked_slug(record.rulebook, report)
    return tidied(PurePath(record.at.source.name).stem)
