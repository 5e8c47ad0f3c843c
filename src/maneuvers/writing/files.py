"""The one function through which every file is written."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from maneuvers.checking.file_kinds import TopKeys
from maneuvers.ground.errors import InvalidRules, Report, invalid
from maneuvers.ground.places import Source, named
from maneuvers.reading.sources import decode
from maneuvers.writing import disk


class OldFile(NamedTuple):
    """What a write would replace."""

    data: bytes
    # None if it is not text, or is too big to be a rulebook or a scene.
    source: Source | None
    # We wrote it as the same kind of file, and nobody has edited it since.
    is_untouched: bool


class Contents:
    """What is to be written. This kind is made from the rules, and so can always be made again."""

    kind = "generated"

    def __init__(self, text: str) -> None:
        self.text = text

    def text_over(self, old: OldFile | None) -> str:
        return self.text

    def loss(self, old: OldFile) -> str:
        """What the old file has that would be lost, in words that follow its name. Empty if nothing would be."""
        return "" if old.is_untouched or old.data == self.text.encode() else "had other text in it"


def write(path: Path, contents: Contents, *, only_new: bool = False) -> list[str]:
    """Write a file, but never over a rulebook or a read-only file. Gives a notice if it kept a copy of the old one."""
    try:
        if only_new:
            disk.create(path, contents.text_over(None).encode())
        elif path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(contents.text_over(None).encode())  # A pipe or a device cannot be replaced.
        else:
            with disk.one_writer_at_a_time():
                return _replace(path, contents)
    except FileExistsError:
        raise _unwritable(path, "this file exists, and was left as it is") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise _unwritable(path, f"cannot write this file: {cause}") from None
    return []


def write_typed(path: Path, data: bytes, over: bytes | None) -> list[str] | None:
    """Save what a person has typed into a file of theirs, if it still holds `over`. If not, this gives None.

    With no `over` it is saved whatever the file holds, and a copy of that is kept.
    """
    try:
        with disk.one_writer_at_a_time():
            old = path.read_bytes() if path.exists() else None
            if over is not None and old != over:
                return None
            if old is not None:
                _refuse_read_only(path)
            copy = disk.keep_copy(path, old) if old and over is None and old != data else None
            disk.replace(Path(os.path.realpath(path)), data, "typed")
    except (OSError, ValueError) as error:
        raise _unwritable(path, f"cannot write this file: {getattr(error, 'strerror', None) or error}") from None
    return [f"A copy of what {path.name} held was kept as {copy.name}."] if copy else []


def _replace(path: Path, contents: Contents) -> list[str]:
    real = Path(os.path.realpath(path))
    old = _old_file(path, contents.kind) if real.exists() else None
    data = contents.text_over(old).encode()
    loss = contents.loss(old) if old and old.data.strip() else ""
    copy = disk.keep_copy(path, old.data) if old and loss else None
    try:
        disk.replace(real, data, contents.kind)
    except OSError:
        if copy:
            copy.unlink()
        raise
    return [f"{path} {loss}, so a copy of it was kept as {copy}."] if copy else []


def _refuse_read_only(path: Path) -> None:
    # An administrator may write anything, so the mode is asked as well.
    if not os.access(path, os.W_OK) or not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise _unwritable(path, "this file is read-only, so it was left as it is")


def _old_file(path: Path, kind: str) -> OldFile:
    data = path.read_bytes()
    _refuse_read_only(path)
    if disk.is_signed(path, data, Contents.kind):
        return OldFile(data, None, is_untouched=True)
    source = decode(data, str(path), Report())
    if source and TopKeys.of_text(source).are_a_rulebooks:
        raise _unwritable(path, "this file is a rulebook, so it was left as it is; name another")
    return OldFile(data, source, disk.is_signed(path, data, kind))


def _unwritable(path: Path, message: str) -> InvalidRules:
    return invalid(named(str(path)), "unwritable-file", message)
