"""A folder's rule and scene files, for a front end that may touch nothing else."""

import codecs
import os
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from maneuvers.api.catalog import Catalog, load
from maneuvers.checking.file_kinds import TopKeys
from maneuvers.ground import limits
from maneuvers.ground.errors import InvalidRules, Report, invalid
from maneuvers.ground.places import Source, named
from maneuvers.library import built_in
from maneuvers.present.saved_fights import ENDING
from maneuvers.reading import sources
from maneuvers.writing.files import write_new, write_typed

Kind = Literal["rules", "scene", "fight"]


class OnDisk(NamedTuple):
    """A file as it was when it was read. Its `text` has plain line ends."""

    data: bytes
    text: str


@lru_cache(maxsize=256)
def kind_of(text: str) -> Kind | None:
    """None for some other program's YAML."""
    keys = TopKeys.of_text(Source("", text))
    return "scene" if keys.are_a_scenes else "rules" if keys.are_ours or not text.strip() else None


def is_built_in(path: Path) -> bool:
    return built_in.owner_of(path) is not None


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        # A file stays ours while it is being rewritten, though it may not look so for a moment.
        self._kinds: dict[str, Kind] = {}
        self._loaded: tuple[object, Catalog] | None = None

    def path(self, name: str) -> Path:
        path = self.root / name
        is_plain = "\0" not in name and not any(part.startswith(".") for part in Path(name).parts)
        if not (is_plain and path.suffix.lower() in (".yaml", ".yml")):
            raise invalid(named(name), "unwritable-file", "a file's name must end in .yaml, and not start with a dot")
        if Path(name).is_absolute() or not Path(os.path.realpath(path)).is_relative_to(self.root):
            raise invalid(named(name), "unwritable-file", "this is outside the folder")
        return path

    def files(self, *kinds: Kind, deep: bool = True) -> dict[str, OnDisk]:
        """In the order in which they are loaded. Those in its own folders count only if it goes `deep`."""
        found = {}
        for path in sources.in_folder(self.root) if deep else sorted(self.root.glob("*.*")):
            name = path.relative_to(self.root).as_posix()
            if name.endswith(ENDING) == ("fight" in kinds) and (file := self.read(name)) and self.kind(name) in kinds:
                found[name] = file
        return found

    def kind(self, name: str) -> Kind | None:
        """Of a file that has been read."""
        return self._kinds.get(name)

    def read(self, name: str) -> OnDisk | None:
        """None if it is not there, or is no text of ours."""
        try:
            path = self.path(name)
            data = path.read_bytes() if path.is_file() and path.stat().st_size <= limits.FILE_SIZE.most else None
        except (OSError, InvalidRules):
            return None
        decoded = None if data is None else sources.as_typed(data, name, Report())
        if data is None or decoded is None:
            return None
        text = decoded.text.replace("\r\n", "\n").replace("\r", "\n")
        if kind := "fight" if name.endswith(ENDING) else kind_of(text) or self.kind(name):
            self._kinds[name] = kind
        return OnDisk(data, text) if kind else None

    def create(self, name: str, text: str) -> None:
        write_new(self.path(name), text.encode())

    def unused_name(self, stem: str) -> str:
        names = (f"{stem}{f'-{number}' if number > 1 else ''}.yaml" for number in range(1, 10_000))
        return next(name for name in names if not os.path.lexists(self.root / name))

    def save(self, name: str, text: str, old: OnDisk, *, anyway: bool = False) -> tuple[OnDisk, list[str]] | None:
        """With any notices, or None if the file is no longer as `old` was. `anyway` saves it then too, with a copy."""
        line_end = "\r\n" if b"\r\n" in old.data.replace(b"\0", b"") else "\n"
        encoding = "utf-8-sig" if old.data.startswith(codecs.BOM_UTF8) else "utf-8"
        data = text.replace("\n", line_end).encode(encoding, "replace")
        if len(data) > limits.FILE_SIZE.most:
            raise invalid(named(name), "limit", limits.FILE_SIZE.passed())
        notices = write_typed(self.path(name), data, None if anyway else old.data)
        return None if notices is None else (OnDisk(data, text), notices)

    def catalog(self) -> Catalog:
        """With its rulebooks as they stand. Raises `InvalidRules` if one has an error."""
        rules = {name: file for name, file in self.files("rules").items() if file.text.strip()}
        if self._loaded is None or self._loaded[0] != rules:
            self._loaded = rules, load(*map(self.path, rules))
        return self._loaded[1]
