"""The line by which a file says that we wrote it. Its checksum shows whether anyone has edited the file since."""

import re
import zlib
from collections.abc import Iterable
from itertools import chain, islice
from typing import Literal

# What is generated can be made again from the rules. What is saved is a scene, which cannot.
Kind = Literal["Generated", "Saved"]
Form = Literal["text", "markup", "yaml", "json"]

_MARK = re.compile(r"(Generated|Saved) by maneuvers \(([0-9a-f]{8})\)\.")
YAML_MARK = re.compile(f"(?m)^# {_MARK.pattern}")
# An author's text could hold any number of such lines, and each takes a checksum of the whole file.
_MOST_TRIED = 5
_PIECE = 2**20


def marked(text: str, form: Form, kind: Kind = "Generated") -> str:
    """JSON must be an object with some keys, and markup must have several lines."""
    match form:
        case "markup":
            cut, opening, closing = text.index("\n"), "\n<!-- ", " -->"
        case "json":
            cut, opening, closing = 1, '\n  "$comment": "', '",'
        case "text" | "yaml":
            cut, opening, closing = len(text.rstrip()), "\n# " if form == "yaml" else "\n\n", ""
    before, after = f"{text[:cut]}{opening}{kind} by maneuvers (", f").{closing}"
    # A large deck is not copied whole, but for the result.
    checksum = _checksum(chain((before, after), (text[at : at + _PIECE] for at in range(cut, len(text), _PIECE))))
    return text.replace(text[:cut], f"{before}{checksum}{after}", 1)


def is_marked(text: str, kind: Kind) -> bool:
    return any(found[1] == kind for found in _MARK.finditer(text))


def is_unedited(text: str, kind: Kind) -> bool:
    return any(
        found[1] == kind and found[2] == _checksum((text[: found.start(2)], text[found.end(2) :]))
        for found in islice(_MARK.finditer(text), _MOST_TRIED)
    )


def _checksum(parts: Iterable[str]) -> str:
    """White space is left out, since git and editors change line ends unasked."""
    total = 0
    for part in parts:
        total = zlib.crc32(part.encode(errors="replace").translate(None, b" \t\r\n"), total)
    return f"{total:08x}"
