"""The copies that were kept of fights when they were begun again."""

import re

from maneuvers.apps.shared.folder import Folder
from maneuvers.apps.shared.saved_fights import ENDING
from maneuvers.common.errors import invalid
from maneuvers.common.places import named
from maneuvers.rules.reading.sources import in_folder

_COPY = re.compile(rf"(.+){re.escape(ENDING)}\.[0-9]+\.bak")


def earlier_fights(folder: Folder) -> dict[str, float]:
    """Each by its name, with its time. The latest comes first."""
    found = {}
    for parent in {folder.root, *(path.parent for path in in_folder(folder.root))}:
        for path in parent.glob("*.bak"):
            if _COPY.fullmatch(path.name) and path.is_file() and not path.is_symlink():
                found[path.relative_to(folder.root).as_posix()] = path.stat().st_mtime
    return dict(sorted(found.items(), key=lambda each: -each[1]))


def bring_back(folder: Folder, copy: str) -> str:
    """Make a copy a saved fight again, beside the newer one. Gives its name."""
    if copy not in earlier_fights(folder) or not (parts := _COPY.fullmatch(copy)):
        raise invalid(named(copy), "unreadable-file", "this copy is no longer in the folder")
    name = folder.unused_name(f"{parts[1]}-earlier", ENDING)
    try:
        (folder.root / copy).rename(folder.path(name))
    except OSError as error:
        raise invalid(named(copy), "unwritable-file", f"cannot rename this file: {error.strerror}") from None
    return name
