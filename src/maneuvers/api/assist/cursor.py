"""One position in a text: what could be typed there, and what stands there now."""

import re
from collections.abc import Callable, Iterator

from maneuvers.api.assist import known_names
from maneuvers.api.assist.in_rulebooks import Surroundings, in_a_rulebook
from maneuvers.api.assist.in_scenes import in_a_scene
from maneuvers.api.assist.known_names import KnownName
from maneuvers.api.assist.outline import Piece, outline
from maneuvers.api.library import Library
from maneuvers.common.errors import Report
from maneuvers.common.places import NOWHERE, Place, Source
from maneuvers.common.spelling import fold
from maneuvers.rules.checking.documents import maneuver_slug, tidied
from maneuvers.rules.model import ids
from maneuvers.rules.model.game import Game
from maneuvers.rules.reading.nodes import Text

# It stands in the text where the cursor is, so that even an empty place is a piece of the outline.
_MARK = "\0"
# An id or a slug may have these in it too, though in a formula they are signs.
_LONG_NAME, _NAME = r"[\w/-]", r"\w"
_MOST_WORDS_IN_A_NAME = 4


class Cursor:
    def __init__(self, library: Library, source: Source, line: int, column: int, *, is_a_scene: bool) -> None:
        self.library = library
        self.source = source
        self.is_a_scene = is_a_scene
        lines = [each.replace(_MARK, " ") for each in source.lines]
        lines += [""] if line > len(lines) else []
        self.line = line = min(max(line, 1), len(lines))
        self.column = column = min(max(column, 1), len(lines[line - 1]) + 1)
        lines[line - 1] = lines[line - 1][: column - 1] + _MARK + lines[line - 1][column - 1 :]
        marked = outline(lines)
        self.piece = next((each for each in marked if each.line == line and _MARK in each.text), None)
        self.before, _, self.after = self.piece.text.partition(_MARK) if self.piece else ("", "", "")
        self.pieces = outline(source.lines)

    def _top(self, key: str) -> str:
        found = (each for each in self.pieces if each.role == "value" and list(map(fold, each.path)) == [key])
        return next((each.text.strip("'\"") for each in found), "")

    @property
    def games(self) -> list[Game]:
        """A scene that names no game may be for any."""
        named = [id for id in self.library.games if fold(id) == fold(self._top("game"))]
        of_the_folder = dict.fromkeys(each.game for each in self.library.documents if each.game in self.library.games)
        return [self.library.game(id) for id in named or of_the_folder or self.library.games]

    @property
    def rulebook(self) -> str:
        return tidied(
            self._top("rulebook") or self.source.name.replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
        )

    @property
    def maneuver(self) -> str | None:
        """The id of the record that it is in, or that it follows with only blank lines and comments between."""
        last = next((each for each in reversed(self.pieces) if each.line <= self.line), None)
        on_this_line = (each for each in self.pieces if each.line == self.line and each.column <= self.column)
        last = next(reversed(list(on_this_line)), last)
        path = (*last.path, last.text) if last and last.role == "key" else last.path if last else ()
        if len(path) < 2 or fold(path[0]) != "maneuvers":
            return None
        name = Text.of(path[1].strip("'\""), NOWHERE)
        return f"{self.rulebook}/{maneuver_slug(name, Report())}"

    def offers(self) -> Iterator[tuple[KnownName, int]]:
        """Each with the column at which it would start. Keys that the record has already are left out."""
        assert self.piece is not None
        given = self.piece.mappings[-1] if len(self.piece.mappings) > len(self.piece.path) else {}
        for known in self._known_names(self._start(_NAME)):
            is_long = known.kind == "key" or not re.fullmatch(r"\w+", known.name)
            start = self._start(_LONG_NAME if is_long else _NAME)
            typed, name = fold(self.before[start:]), fold(known.name)
            fits = name.startswith(typed) or any(each.startswith(typed) for each in re.split("[_/]", name))
            if (fits or name.partition("/")[2].startswith(typed)) and not (known.kind == "key" and name in given):
                yield known, self.piece.column + start

    def _start(self, letters: str) -> int:
        found = re.match(f"{letters}*", self.before[::-1])
        return len(self.before) - (found.end() if found else 0)

    def meant(self) -> tuple[KnownName, int, int] | None:
        """What the name under it means, with the columns of its start and its end."""
        if self.piece is None:
            return None
        text, column = self.before + self.after, self.piece.column
        if self.piece.role == "key" and len(self.piece.path) == 1 and (found := self._own_maneuver()):
            return found, column, column + len(text)
        for start, end in self._spans(text):
            if found := self._called(text[start:end], start):
                return found, column + start, column + end
        return None

    def _own_maneuver(self) -> KnownName | None:
        own = (each for game in self.games for each in known_names.maneuvers(game, templates=True))
        return next((each for each in own if each.id == self.maneuver), None)

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """The runs of words round it that might be one name, the longest first."""
        words, spot = [each.span() for each in re.finditer(r"\w+", text)], len(self.before)
        here = [number for number, (start, end) in enumerate(words) if start <= spot <= end][:1]
        runs = [
            (start, end)
            for number in here
            for start, _ in words[max(0, number - _MOST_WORDS_IN_A_NAME) : number + 1]
            for _, end in words[number : number + _MOST_WORDS_IN_A_NAME]
            if re.fullmatch(r"\w+(?:[ /-]\w+)*", text[start:end])
        ]
        return sorted(runs, key=lambda run: run[0] - run[1])

    def _called(self, name: str, start: int) -> KnownName | None:
        in_scope = list(self._known_names(start))
        meant = [id for game in self.games for id in ids.matches(game, name, self.rulebook)]
        by_id = (each for each in in_scope if each.id and each.id in meant)
        return next(by_id, None) or next((each for each in in_scope if fold(each.name) == fold(name)), None)

    def _known_names(self, start: int) -> Iterator[KnownName]:
        piece = self.piece
        assert piece is not None
        if list(map(fold, piece.path)) == ["game"]:
            yield from (KnownName(id, "word", self.library.game(id).name) for id in self.library.games)
            return
        people = self._near(lambda each: each.role == "key" and bool(each.path) and fold(each.path[-1]) == "combatants")
        fighters = [KnownName(name, "word", "A combatant.", at) for name, at in people.items()]
        steps_name = self._near(_is_named_by_a_step)
        for game in self.games:
            around = Surroundings(game, self.rulebook, game.rules.get(self.maneuver or ""), fighters, steps_name)
            for is_key in {"key": [True], "value": [False], "either": [True, False]}[piece.role]:
                if self.is_a_scene:
                    yield from in_a_scene(game, piece.path, fighters, is_key=is_key)
                else:
                    yield from in_a_rulebook(around, piece, self.before[:start], is_key=is_key)

    def _near(self, is_wanted: Callable[[Piece], bool]) -> dict[str, Place]:
        """Such pieces in the same record, or for a scene, anywhere."""
        assert self.piece is not None
        depth = 0 if self.is_a_scene else 1 if self.piece.path[:1] in (("examples",), ("after",)) else 2
        own = (each for each in self.pieces if each.path[:depth] == self.piece.path[:depth] and is_wanted(each))
        return {each.text.strip("'\""): Place(self.source, each.line, each.column) for each in own}


def _is_named_by_a_step(piece: Piece) -> bool:
    above = fold(piece.path[-1]) if piece.path else ""
    return above == "as" if piece.role == "value" else above in ("let", "inputs") and piece.role == "key"
