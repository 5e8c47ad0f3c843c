"""Help while typing, for an editor to show."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from maneuvers.api.assist.cursor import Cursor
from maneuvers.api.assist.fixes import Fix, indenting, likely_fixes, mends
from maneuvers.api.assist.known_names import Kind
from maneuvers.api.built_in import BuiltIns
from maneuvers.api.catalog import Catalog
from maneuvers.api.library import Library
from maneuvers.common.errors import Problem, Report, expect_type, unknown_id
from maneuvers.common.memory import without_collecting
from maneuvers.common.places import Source, named
from maneuvers.common.shipped_files import DATA
from maneuvers.common.spelling import hint, one_line, quoted
from maneuvers.rules.checking.documents import Files, TopKeys
from maneuvers.rules.reading import sources
from maneuvers.rules.reading.yaml_reader import read_yaml

_MOST_LINES_DROPPED = 6


class _Checked(NamedTuple):
    # It has whatever could be read, mistakes or not.
    library: Library
    problems: list[Problem]
    rules_are_sound: bool


@dataclass(frozen=True)
class Completion:
    """`text` takes the place of what stands from `column` up to the cursor."""

    label: str
    text: str
    column: int
    kind: Kind
    summary: str


@dataclass(frozen=True)
class Meaning:
    """What a name means. It stands from `column` up to `end_column`, and is declared at `defined_at`, if anywhere."""

    name: str
    kind: Kind
    summary: str
    column: int
    end_column: int
    # If it is a maneuver.
    id: str | None
    # A file, a line and a column.
    defined_at: tuple[str, int, int] | None


class Assistant:
    """Help with some rulebooks and scenes, given as texts by name. It never raises for bad text, and reads no file.

    Lines and columns count characters from 1, as a `Problem`'s do.
    """

    def __init__(self, texts: Mapping[str, str]) -> None:
        expect_type("texts", texts, Mapping, "a mapping from names to YAML texts")
        for name, text in texts.items():
            expect_type("name", name, str, "text")
            expect_type("text", text, str, "YAML text")
        self._texts = dict(texts)
        self._shipped = BuiltIns()
        self._tried: dict[tuple[str, str], list[Problem]] = {}

    @cached_property
    def _checked(self) -> _Checked:
        return _check(self._texts, self._shipped)

    @property
    def problems(self) -> list[Problem]:
        """Those that `validate` would find."""
        return list(self._checked.problems)

    @property
    def catalog(self) -> Catalog | None:
        """With these rulebooks, unless one has an error."""
        library, problems, are_sound = self._checked
        return Catalog(library, (each for each in problems if each.severity == "warning")) if are_sound else None

    def fixes(self, problem: Problem) -> list[Fix]:
        """Edits of its file. Each has been tried and mends it, and none is offered where the meaning is in doubt."""
        source = Source(problem.file, self._texts.get(problem.file, ""))

        check = partial(self._problems_with, problem.file)
        before = [each for each in self.problems if each.file == problem.file]
        by_indenting = indenting(problem, before, source, check, sum(map(len, self._texts.values())))
        if by_indenting.explains:
            return [by_indenting.fix] if by_indenting.fix else []
        found: dict[str, Fix] = {}
        for fix in likely_fixes(problem, source):
            if fix.title not in found and mends(problem, source, before, check(fix.applied_to(source.text))):
                found[fix.title] = fix
        return list(found.values())

    def _problems_with(self, name: str, text: str) -> list[Problem]:
        """Those of one file, if it had this text. Several problems may have one fix, so each text is checked once."""
        if (name, text) not in self._tried:
            found = _check(self._texts | {name: text}, self._shipped).problems
            self._tried[name, text] = [each for each in found if each.file == name]
        return self._tried[name, text]

    def completions(self, name: str, line: int, column: int) -> list[Completion]:
        """What could be typed here, and starts as what has been."""
        cursor, found = self._cursor(name, line, column), dict[str, Completion]()
        for known, start in cursor.offers() if cursor.piece else ():
            needs_a_colon = known.kind == "key" and ":" not in cursor.source.line(line)[column - 1 :].partition(",")[0]
            text = f"{known.name}: " if needs_a_colon else known.name
            found.setdefault(known.name, Completion(known.name, text, start, known.kind, one_line(known.summary)))
        return list(found.values())

    def meaning(self, name: str, line: int, column: int) -> Meaning | None:
        """Of the name that stands here."""
        if (meant := self._cursor(name, line, column).meant()) is None:
            return None
        known, start, end = meant
        file = str(DATA.parent / known.at.source.name) if known.at.source.built_in else known.at.source.name
        at = (file, known.at.line, known.at.column) if known.at.line else None
        return Meaning(known.name, known.kind, one_line(known.summary), start, end, known.id or None, at)

    def maneuver_at(self, name: str, line: int, column: int = 1) -> str | None:
        """The id of the maneuver whose record this is in."""
        return Cursor(self._checked.library, self._source(name), line, column, is_a_scene=False).maneuver

    def _source(self, name: str) -> Source:
        if name not in self._texts:
            message = f"no text was given as {quoted(name)}{hint(name, self._texts)}"
            raise unknown_id(named("name"), message, "unknown-name")
        return Source(name, self._texts[name])

    def _cursor(self, name: str, line: int, column: int) -> Cursor:
        source = self._source(name)
        return Cursor(self._library_for(name, line), source, line, column, is_a_scene=_is_a_scene(source.text))

    def _library_for(self, name: str, line: int) -> Library:
        library = self._checked.library
        read = {each.source.name for each in library.documents}
        unread = [each for each, text in self._texts.items() if each not in read and not _is_a_scene(text)]
        if not unread:
            return library
        mended = {each: _readable(self._texts[each], line if each == name else 0) for each in unread}
        return _check(self._texts | mended, self._shipped).library


@lru_cache(maxsize=64)
def _is_a_scene(text: str) -> bool:
    return ("maneuvers:" not in text) and TopKeys.of_text(Source("", text)).are_a_scenes


@without_collecting()
def _check(texts: Mapping[str, str], shipped: BuiltIns) -> _Checked:
    report, files = Report(), Files()
    for name, text in texts.items():
        report.reading(name)
        with report.catching():
            if source := sources.decode(text, name, report):
                files.add(source, report)
    library = Library((), Report(), (), shipped)
    with report.catching():
        library = Library(files.rulebooks, report, files.lost, shipped)
    in_rules = (each for each in report.problems() if not _is_a_scene(texts.get(each.file, "")))
    are_sound = not any(each.severity == "error" for each in in_rules)
    for node in files.scenes:
        with report.catching():
            library.read_scene(node, None, report, any_game=True)
    return _Checked(library, report.problems(), are_sound)


def _readable(text: str, typing_on: int) -> str:
    """The text without the lines that keep it from parsing, so that what it declares is still known."""
    lines = Source("", text).lines
    # A mistake is often seen only on a later line, so the one that is being typed is suspected first.
    rest = ["" if number == typing_on else line for number, line in enumerate(lines, 1)]
    if not _line_at_fault(rest):
        return "\n".join(rest)
    for _ in range(_MOST_LINES_DROPPED):
        if not (blamed := _line_at_fault(lines)):
            break
        blamed = blamed if blamed <= len(lines) and lines[blamed - 1] else typing_on
        if 0 < blamed <= len(lines):
            lines[blamed - 1] = ""
    return "\n".join(lines)


def _line_at_fault(lines: list[str]) -> int:
    """It is 0 if they parse."""
    report = Report()
    with report.catching():
        if read_yaml(Source("", "\n".join(lines)), report) is not None:
            return 0
    return next((each.line for each in report.problems() if each.line), 0)
