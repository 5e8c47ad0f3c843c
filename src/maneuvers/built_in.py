"""The games that ship in data/. Each is read when it is first needed, and again only if its files change."""

import re
from functools import lru_cache
from pathlib import Path

from maneuvers.errors import Report
from maneuvers.files import DATA
from maneuvers.places import Source
from maneuvers.rules.building import build
from maneuvers.rules.documents import Files
from maneuvers.rules.model import Game

_RULEBOOK = re.compile(r"(?m)^rulebook: *([\w-]+)")
_Stamp = tuple[tuple[Path, int, int], ...]


def game_ids() -> list[str]:
    return sorted(folder.name for folder in DATA.iterdir() if folder.is_dir())


def _stamp(game: str) -> _Stamp:
    return tuple(
        (path, (stat := path.stat()).st_mtime_ns, stat.st_size) for path in sorted((DATA / game).glob("*.yaml"))
    )


def example_files() -> list[Path]:
    return sorted(DATA.glob("*/examples/*.yaml"))


def owner_of(path: Path) -> str | None:
    """The built-in game that this is a rule file of, if it is one."""
    folder = path.resolve().parent
    return folder.name if folder.parent == DATA and path.is_file() else None


@lru_cache(maxsize=1)
def rulebooks() -> dict[str, str]:
    """The game of each built-in rulebook. A glance at the text spares loading games that are not wanted."""
    texts = ((game, path.read_text(encoding="utf-8")) for game in game_ids() for path, _, _ in _stamp(game))
    return {name: game for game, text in texts for name in _RULEBOOK.findall(text)}


def game(id: str) -> Game:
    return _read(id, _stamp(id))


@lru_cache(maxsize=16)
def _read(id: str, stamp: _Stamp) -> Game:
    report, files = Report(), Files()
    for path, _, _ in stamp:
        files.add(Source(f"data/{id}/{path.name}", path.read_text(encoding="utf-8"), built_in=True), report)
    built = build(id, None, files.rulebooks, report, files.lost)
    report.raise_errors()
    return built
