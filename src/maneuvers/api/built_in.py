"""The games that ship in data/."""

import re
from functools import lru_cache
from pathlib import Path

from maneuvers.common.errors import Report
from maneuvers.common.places import Source
from maneuvers.common.shipped_files import DATA
from maneuvers.rules.checking.building import build
from maneuvers.rules.checking.documents import Files
from maneuvers.rules.model.game import Game

_RULEBOOK = re.compile(r"\nrulebook: *([\w-]+)")
_Texts = tuple[tuple[str, str], ...]


class BuiltIns:
    """The files as they stand now. Reading them is quick, and a game is checked only when it is first wanted."""

    def __init__(self) -> None:
        self._texts = {
            id: tuple((path.name, path.read_text(encoding="utf-8")) for path in sorted((DATA / id).glob("*.yaml")))
            for id in game_ids()
        }
        self.games = tuple(self._texts)
        # The game of each rulebook.
        self.rulebooks = {
            name: id for id, own in self._texts.items() for _, text in own for name in _RULEBOOK.findall(text)
        }

    def game(self, id: str) -> Game:
        return _checked(id, self._texts[id])


@lru_cache(maxsize=16)
def _checked(id: str, texts: _Texts) -> Game:
    report, files = Report(), Files()
    for name, text in texts:
        files.add(Source(f"data/{id}/{name}", text, built_in=True), report)
    game = build(id, None, files.rulebooks, report, files.lost)
    report.raise_errors()
    return game


def game_ids() -> list[str]:
    return sorted(folder.name for folder in DATA.iterdir() if folder.is_dir())


def example_files() -> list[Path]:
    return sorted(DATA.glob("*/examples/*.yaml"))


def owner_of(path: Path) -> str | None:
    """The built-in game that this is a rule file of, if it is one."""
    folder = path.resolve().parent
    return folder.name if folder.parent == DATA and path.suffix == ".yaml" else None
