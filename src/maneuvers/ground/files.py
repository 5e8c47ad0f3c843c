"""Where the shipped files are, and how to write a file without ever leaving half of one."""

import os
import shutil
from pathlib import Path

from maneuvers.ground.errors import invalid
from maneuvers.ground.places import named

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries these folders inside the package. A checkout reads its own, so that edits show at once.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
DATA = _ROOT / "data"
SCHEMAS = _ROOT / "schemas"


def write(path: Path, text: str, *, overwrite: bool = True) -> None:
    """Write beside the file and then rename, so that a reader sees the old text or the new."""
    try:
        if not overwrite:
            _create(path, text)
        elif path.exists() and not path.is_file() and not path.is_dir():
            path.write_text(text, encoding="utf-8")  # a pipe or a device cannot be replaced
        else:
            _replace(Path(os.path.realpath(path)), text)
    except FileExistsError:
        raise invalid(named(str(path)), "unwritable-file", "this file exists, and was left as it is") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise invalid(named(str(path)), "unwritable-file", f"cannot write this file: {cause}") from None


def _create(path: Path, text: str) -> None:
    file = path.open("x", encoding="utf-8", newline="\n")
    try:
        with file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    _create(draft, text)
    try:
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
