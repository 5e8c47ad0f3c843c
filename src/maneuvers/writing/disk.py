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

_SECOND = 10**9
# The finest time that every common file system keeps, in nanoseconds.
_TICK = 100


@contextmanager
def one_writer_at_a_time() -> Iterator[None]:
    """The lock is one user's, and is kept out of their folders. The system frees it if its holder is killed."""
    # Only a write needs this, and other runs should not pay for the import.
    from filelock import FileLock

    user = zlib.crc32(os.fsencode(Path.home()))
    with FileLock(Path(tempfile.gettempdir(), f"maneuvers-{user:08x}.lock"), timeout=60):
        yield


def create(path: Path, data: bytes) -> None:
    """Raises FileExistsError if there is such a file."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def replace(path: Path, data: bytes, kind: str) -> None:
    """Write beside the file and then rename, so that a reader sees the old text or the new."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    create(draft, data)
    try:
        if path.exists():
            shutil.copymode(path, draft)
        _sign(draft, data, kind)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep_copy(path: Path, data: bytes) -> Path:
    """The copy's name does not end in .yaml, so that a folder of rules does not load it."""
    numbers = count(1)
    while True:
        copy = path.with_name(f"{path.name}.{next(numbers)}.bak")
        with suppress(FileExistsError):
            create(copy, data)
            shutil.copymode(path, copy)
            return copy


def is_signed(path: Path, data: bytes, kind: str) -> bool:
    """Whether we wrote it as this kind of file, and nobody has edited it since."""
    return path.stat().st_mtime_ns % _SECOND == _signature(data, kind)


def _sign(path: Path, data: bytes, kind: str) -> None:
    """A checksum goes in the fraction of a second of the file's time, since a list or a schema has no room for one.

    Any edit spoils it. So does a copy, or a disk that keeps whole seconds, which costs only a needless backup.
    """
    now = time.time_ns()
    with suppress(OSError):
        os.utime(path, ns=(now, now - (now - _signature(data, kind)) % _SECOND))


def _signature(data: bytes, kind: str) -> int:
    return zlib.crc32(data, zlib.crc32(kind.encode())) % (_SECOND // _TICK) * _TICK
