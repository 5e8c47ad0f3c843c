"""Reads a file as a rulebook or a scene, up to the point where its game is needed."""

import re
from pathlib import PurePath
from typing import NamedTuple

from maneuvers import limits
from maneuvers.errors import Report
from maneuvers.places import Place, Source
from maneuvers.reading.nodes import Map, Node, Text
from maneuvers.reading.yaml_reader import read_yaml
from maneuvers.records.base import whole
from maneuvers.records.rulebook import FORMAT, RulebookRecord
from maneuvers.spelling import closest, fold, quoted, slug

_SLUG = re.compile(r"[^\W_][\w-]*")


class Document(NamedTuple):
    record: RulebookRecord
    game: str
    rulebook: str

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
        node = read_yaml(source, report)
        if node is not None and readable_format(node, report):
            if isinstance(node, Map) and is_scene(node):
                self.scenes.append(node)
                return
            # Counted before the records are read, which is the slow part.
            own = node.find("maneuvers") if isinstance(node, Map) else None
            if isinstance(own, Map) and len(own) > limits.MANEUVERS.most:
                report.give_up(own.at, limits.MANEUVERS)
            if not (record := RulebookRecord.read(node, report)).broken:
                self.rulebooks.append(Document(record, slug(record.game), _rulebook_name(record, report)))
                return
        # Whatever this file declares is unknown to the others through no fault of theirs.
        keys = re.findall(r"(?m)^[ \t]+([\w-]{1,80}):", source.text)
        if re.search(r"(?m)^define:", source.text):
            keys += re.findall(r"(?m)^game: *([\w-]+)", source.text)
        self.lost.update(map(fold, keys))


def is_scene(node: Map) -> bool:
    if node.key("maneuvers") is not None:
        return False
    names = {fold(key) for key in node}
    strange = names - set(RulebookRecord.model_fields)
    if any(name in ("actor", "target") or closest(name, ["combatants"]) for name in strange):
        return True
    return "situation" in names and "game" not in names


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


def tidied(name: str) -> str:
    return re.sub(r"[\W_]+", "-", slug(name)).strip("-") or "house"


def _rulebook_name(record: RulebookRecord, report: Report) -> str:
    if record.rulebook is not None:
        return checked_slug(record.rulebook, report)
    return tidied(PurePath(record.at.source.name).stem)
