"""Puts bytes on the disk, whole or not at all."""

import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

_DRAFTS = f".{'[0-9a-f]' * 12}.tmp"
# About two seconds in all.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)


@contextmanager
def one_writer_at_a_time() -> Iterator[None]:
    """The lock is one user's, and is kept out of their folders. The system frees it if its holder is killed."""
    # Only a write needs this, and other runs should not pay for the import.
    from filelock import FileLock

    user = zlib.crc32(os.fsencode(Path.home()))
    with FileLock(Path(tempfile.gettempdir(), f"maneuvers-{user:08x}.lock"), timeout=60):
        yield


def put(path: Path, data: bytes, *, mode_of: Path | None = None) -> None:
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


def keep_copy(path: Path, data: bytes) -> Path:
    """The copy's name does not end in .yaml, so that a folder of rules does not load it."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    put(copy, data, mode_of=path)
    return copy
