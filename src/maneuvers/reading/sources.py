"""Finds files, and turns their bytes into text."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from maneuvers.ground import limits
from maneuvers.ground.errors import Report, expect_type
from maneuvers.ground.places import Place, Source
from maneuvers.ground.spelling import INVISIBLE, SPACES

PathLike = str | os.PathLike[str]

_PLAIN_SPACES = str.maketrans(dict.fromkeys(SPACES, " "))
# Where YAML itself would trip on an invisible character: in indentation, and just after a colon.
_UNSEEN = re.compile(f"(?m)(?:^|(?<=[:-]))[ {INVISIBLE}]+")
_IDLE_TABS = re.compile(r"(?m)^[ \t]++(?=#|\r?$)")
_BULLETS = re.compile("(?m)^( *)[–—−•](?= )")


def find(paths: Iterable[PathLike], report: Report) -> list[Path]:
    """The files in the order given, a folder's by name, each once."""
    found: dict[str, Path] = {}
    for given in paths:
        expect_type("path", given, str | os.PathLike, "a path")
        path = Path(given)
        files = [path]
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
            files = in_folder(path)
            if not files:
                report.error(_start(path), "empty-file", "this folder has no .yaml or .yml file")
        for file in files:
            found.setdefault(str(file) if "\0" in str(file) else os.path.realpath(file), file)
    return list(found.values())


def in_folder(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name[0] != "." and name.lower().endswith((".yaml", ".yml"))]
    return sorted(found, key=lambda path: (str(path).casefold(), str(path)))


def read_file(path: Path, report: Report) -> Source | None:
    report.reading(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_SIZE.most + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        report.error(_start(path), "unreadable-file", f"cannot read this file: {cause}")
        return None
    return decode(data, str(path), report)


def decode(data: bytes | str, name: str, report: Report) -> Source | None:
    if len(data) > limits.FILE_SIZE.most:
        report.error(_start(name), "limit", limits.FILE_SIZE.passed())
        return None
    if isinstance(data, str):
        return _source(name, data)
    text = as_typed(data, name, report)
    return None if text is None else _source(name, text)


def as_typed(data: bytes, name: str, report: Report) -> str | None:
    """The text with nothing tidied, as an editor should show it."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        offset = error.start
    if encoding != "utf-8" or b"\0" in data:
        message = "this is not a text file, or it is damaged; save it again as plain text in UTF-8"
        report.error(_start(name), "unreadable-file", message)
        return None
    text = data.decode("cp1252", "replace")
    message = "this file is not UTF-8, so it was read as Windows-1252; save it as UTF-8 to be sure of its accents"
    report.warn(_source(name, text).place_of(offset), "guessed-encoding", message)
    return text


def _source(name: str, text: str) -> Source:
    if not text.isascii():
        text = text.translate(_PLAIN_SPACES)
        if any(character in text for character in INVISIBLE):
            text = _UNSEEN.sub(lambda found: " " * found[0].count(" "), text)
        text = _BULLETS.sub(r"\1-", text)
    if "\t" in text:
        text = _IDLE_TABS.sub(lambda found: " " * len(found[0]), text)
    return Source(name, text)


def _start(name: object) -> Place:
    return Place(Source(str(name)), 1, 1)
