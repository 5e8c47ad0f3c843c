"""The functions through which every file is written, whole or not at all."""

import os
import shutil
import stat
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from maneuvers.common.errors import InvalidRules, Report, invalid
from maneuvers.common.places import Source, named
from maneuvers.rules.checking.documents import TopKeys
from maneuvers.rules.reading.sources import decode
from maneuvers.rules.writing import marks

_DRAFTS = f".{'[0-9a-f]' * 12}.tmp"
# About two seconds in all.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)


class OldFile(NamedTuple):
    """What a write would replace."""

    data: bytes
    # None if it is not text, or is too big to be a rulebook or a scene.
    source: Source | None


class Contents:
    """What is to be written."""

    def __init__(self, text: str) -> None:
        self.text = text

    def text_over(self, old: OldFile | None) -> str:
        return self.text

    def recognize(self, data: bytes) -> OldFile | None:
        """The old file, if it is known without reading it to be no rulebook."""
        return None

    def loss(self, old: OldFile) -> str:
        """What the old file has that would be lost, in words that follow its name. Empty if nothing would be."""
        return "" if old.data == self.text.encode() else "had other text in it"


def write(path: Path, contents: Contents) -> list[str]:
    """Write a file, but never over a rulebook or a read-only file. Gives a notice if it kept a copy of the old one."""
    with _explaining(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(contents.text_over(None).encode())  # A pipe or a device cannot be replaced.
            return []
        with _one_writer_at_a_time():
            old = _old_file(path, contents) if path.exists() else None
            data = contents.text_over(old).encode()
            loss = contents.loss(old) if old and old.data.strip() else ""
            copy = _replace(path, data, old.data if old and loss else None)
    return [f"{path} {loss}, so a copy of it was kept as {copy}."] if copy else []


def write_new(path: Path, data: bytes) -> None:
    with _explaining(path), _one_writer_at_a_time():
        if os.path.lexists(path):
            raise _unwritable(path, "this file exists, and was left as it is")
        _put(path, data)


def write_copy(path: Path, data: bytes) -> Path:
    """Keep a text that the file once held, beside it."""
    with _explaining(path), _one_writer_at_a_time():
        return _keep_copy(path, data)


def write_typed(path: Path, data: bytes, over: bytes | None) -> list[str] | None:
    """Save what a person has typed into a file of theirs, if it still holds `over`. If not, this gives None.

    With no `over` it is saved whatever the file holds, and a copy of that is kept.
    """
    with _explaining(path), _one_writer_at_a_time():
        old = path.read_bytes() if path.exists() else None
        if over is not None and old != over:
            return None
        if old is not None:
            _refuse_read_only(path)
        copy = _replace(path, data, old if over is None and old != data else None)
    return [f"A copy of what {path.name} held was kept as {copy.name}."] if copy else []


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise _unwritable(path, f"cannot write this file: {getattr(error, 'strerror', None) or error}") from None


def _replace(path: Path, data: bytes, to_keep: bytes | None) -> Path | None:
    """Gives the copy, if one was kept."""
    copy = _keep_copy(path, to_keep) if to_keep else None
    try:
        _put(Path(os.path.realpath(path)), data)
    except OSError:
        if copy:
            copy.unlink()
        raise
    return copy


def _refuse_read_only(path: Path) -> None:
    # An administrator may write anything, so the mode is asked as well.
    if not os.access(path, os.W_OK) or not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise _unwritable(path, "this file is read-only, so it was left as it is")


def _old_file(path: Path, contents: Contents) -> OldFile | None:
    """None for one that we generated and nobody has edited, since that can be made again."""
    data = path.read_bytes()
    _refuse_read_only(path)
    if known := contents.recognize(data):
        return known
    if marks.is_unedited(data.decode(errors="replace"), "Generated"):
        return None
    source = decode(data, str(path), Report())
    if source and _is_a_rulebook(path, source):
        raise _unwritable(path, "this file is a rulebook, so it was left as it is; name another")
    return OldFile(data, source)


def _is_a_rulebook(path: Path, source: Source) -> bool:
    """Under another name than .yaml it takes more, since notes have lines such as `Credit:` too."""
    keys = TopKeys.of_text(source)
    if any(each.suffix.lower() in (".yaml", ".yml") for each in (path, path.resolve())):
        return keys.are_a_rulebooks
    names_its_rules = not keys.names.isdisjoint(("game", "maneuvers"))
    return keys.are_a_rulebooks and names_its_rules and not marks.is_marked(source.text, "Generated")


def _unwritable(path: Path, message: str) -> InvalidRules:
    return invalid(named(str(path)), "unwritable-file", message)


@contextmanager
def _one_writer_at_a_time() -> Iterator[None]:
    """The lock is one user's, and is kept out of their folders. The system frees it if its holder is killed."""
    # Only a write needs this, and other runs should not pay for the import.
    from filelock import FileLock

    user = zlib.crc32(os.fsencode(Path.home()))
    with FileLock(Path(tempfile.gettempdir(), f"maneuvers-{user:08x}.lock"), timeout=60):
        yield


def _put(path: Path, data: bytes, *, mode_of: Path | None = None) -> None:
    """Write a draft and then rename it, so that a reader sees the old text or the new. The caller holds the lock."""
    # Under the lock nobody is writing a draft, so any that is here was left by a program that was killed.
    for left_behind in path.parent.glob(_DRAFTS):
        with suppress(OSError):
            left_behind.unlink()
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if (model := mode_of or path).exists():
                shutil.copymode(model, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses while another program has the file open, as an editor or a virus scanner briefly does."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    try:
        draft.replace(path)
    except PermissionError as error:
        raise OSError(error.errno, f"{error.strerror}; if another program has it open, close that") from None


def _keep_copy(path: Path, data: bytes) -> Path:
    """The copy's name does not end in .yaml, so that a folder of rules does not load it."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    _put(copy, data, mode_of=path)
    return copy
