"""Where the shipped files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries these folders inside the package. A checkout reads its own, so that edits show at once.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
DATA = _ROOT / "data"
SCHEMAS = _ROOT / "schemas"
