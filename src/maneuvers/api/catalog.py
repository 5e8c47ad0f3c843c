"""Loading and validating: the ways into the package."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from maneuvers.api import built_in, loading
from maneuvers.api.example import Example
from maneuvers.api.library import Library
from maneuvers.api.maneuver import Adjust, Choose, Defenses, Dice, Maneuver, Using
from maneuvers.api.samples import sample_for
from maneuvers.api.saved_rules import warn_if_lacking
from maneuvers.api.scene import Scene, Targets, origin_of, state_of
from maneuvers.api.scene_sources import SceneSource, game_to_suit, gathered
from maneuvers.common.errors import Problem, Report, UnknownId, expect_type, invalid, problem
from maneuvers.common.places import named
from maneuvers.common.spelling import hint, quoted
from maneuvers.engine.play.arguments import Arguments
from maneuvers.engine.scenes.history import read_scene_file
from maneuvers.engine.scenes.saving import Origin
from maneuvers.engine.scenes.state import SceneState
from maneuvers.rules.reading import sources
from maneuvers.rules.reading.nodes import Node
from maneuvers.rules.reading.sources import PathLike

if TYPE_CHECKING:
    from maneuvers.api.balancing import Balance
    from maneuvers.api.fight import Fight
    from maneuvers.api.simulation import Simulation


class Catalog(Mapping[str, Maneuver]):
    """A read-only mapping from ids to maneuvers. `load` makes one."""

    def __init__(self, library: Library, warnings: Iterable[Problem]) -> None:
        self._library = library
        self._warnings = tuple(warnings)

    @property
    def games(self) -> tuple[str, ...]:
        return self._library.games

    @property
    def warnings(self) -> list[Problem]:
        return list(self._warnings)

    def __getitem__(self, id: str) -> Maneuver:
        return self.find(id)

    def __iter__(self) -> Iterator[str]:
        return iter(self._library.ids())

    def __len__(self) -> int:
        return len(self._library.ids())

    def __repr__(self) -> str:
        return f"<Catalog of {', '.join(self.games)}>"

    def find(self, name: str, game: str | None = None) -> Maneuver:
        """The maneuver with this id or bare slug. A slug is sought first in `game`."""
        return Maneuver(self._library, *self._library.find(str(name), self._library.game_or_none(game)))

    def describe(self, name: str, game: str | None = None) -> dict[str, Any]:
        """A maneuver, a template or a whole game's names, as `maneuvers show --json` prints it."""
        from maneuvers.api.describing import describe_any

        return describe_any(self._library, str(name), self._library.game_or_none(game))

    def with_text(self, text: str | bytes, name: str = "house.yaml") -> "Catalog":
        """A new catalog with one more rulebook. `name` is only a label, and the default name of the rulebook."""
        expect_type("name", name, str, "text")
        return self._changed(loading.checked_texts({name: text}), replacing=False)

    def with_texts(self, texts: Mapping[str, str | bytes]) -> "Catalog":
        """A new catalog with these rulebooks, loaded together. Each takes the place of any with its name."""
        return self._changed(loading.checked_texts(texts), replacing=True)

    def without(self, name: str) -> "Catalog":
        """A new catalog without the rulebook that was given under this name, or loaded from this path."""
        known = [each for each, _ in self._library.texts()]
        name = str(name)
        if name not in known:
            message = f"no rulebook was loaded as {quoted(name)}{hint(name, known)}"
            raise UnknownId([problem(named("name"), "unknown-name", message)])
        return self._changed({name: None}, replacing=True)

    def check(self, texts: Mapping[str, str | bytes]) -> list[Problem]:
        """The errors and warnings that `with_texts` would meet. It never raises for bad text."""
        report = Report()
        loading.checked_texts(texts)
        with report.catching():
            loading.with_texts(self._library, texts, report, replacing=True)
        return report.problems()

    def _changed(self, texts: Mapping[str, str | bytes | None], *, replacing: bool) -> "Catalog":
        report = Report()
        library = loading.with_texts(self._library, texts, report, replacing=replacing)
        report.raise_errors()
        # Every other warning is found again, but earlier files are not decoded again.
        guesses = [each for each in self._warnings if each.code == "guessed-encoding"]
        kept = [each for each in guesses if not (replacing and each.file in texts)]
        return Catalog(library, dict.fromkeys([*kept, *report.problems()]))

    def examples(self, *, built_ins: bool = False) -> list[Example]:
        """The homebrew's worked examples. With `built_ins`, those of the built-in games instead, under these rules."""
        library = self._library
        if built_ins:
            report = Report()
            library = loading.from_files(built_in.example_files(), report, library.documents)
            report.raise_errors()
        own = library.documents[len(self._library.documents) :] if built_ins else library.documents
        wanted = {document.source for document in own}
        engines = (library.engine(game) for game in dict.fromkeys(document.game for document in library.documents))
        return [
            Example(example, engine)
            for engine in engines
            for example in engine.game.examples
            if example.record.at.source in wanted
        ]

    def scene(
        self, source: SceneSource | Sequence[SceneSource], game: str | None = None, *, suiting: str | None = None
    ) -> Scene:
        """Read a scene from a file, a mapping or a sample's name. A list of those is merged.

        `suiting` is the id or slug of a maneuver, which settles the game where `game` does not.
        """
        library, report = self._library, Report()
        game = library.game_or_none(game)
        of_maneuver = self.find(suiting).game if suiting and "/" in str(suiting) else None
        node, origin = gathered(library, source, game or of_maneuver, report)
        if game is None and suiting:
            game = game_to_suit(library, node, str(suiting))
        return self._scene(node, game, report, origin)

    def scene_from_text(self, text: str | bytes, game: str | None = None) -> Scene:
        """Read a scene from YAML or JSON text. It reads nothing from disk."""
        expect_type("text", text, str | bytes, "YAML text")
        report = Report()
        source = sources.decode(text, "scene", report)
        node = read_scene_file(source, report) if source else None
        return self._scene(node, self._library.game_or_none(game), report, Origin({"": source} if source else {}))

    def _scene(self, node: Node | None, game: str | None, report: Report, origin: Origin) -> Scene:
        if node is not None:
            warn_if_lacking(self._library, node, report, is_from_files=origin.rules is not None)
        state = None if node is None else self._library.read_scene(node, game, report)
        report.raise_errors()
        assert state is not None
        return Scene(state, self._library, origin, node, warnings=report.problems())

    def sample_scene(
        self,
        *ids: str,
        actor: str | None = None,
        target: Targets = None,
        defense: Defenses = None,
        choose: Choose = None,
        adjust: Adjust = None,
        using: Using = None,
    ) -> Scene:
        """A sample on which all these maneuvers can be played, with these arguments if there is one."""
        found = [self[id] for id in ids]
        if not found:
            raise invalid(named("ids"), "missing-key", "name a maneuver for the scene to suit")
        for other in found:
            if other.game != found[0].game:
                message = f"`{found[0].id}` and `{other.id}` are of different games, so they cannot share a scene"
                raise invalid(named("maneuvers"), "bad-value", message)
        arguments = Arguments(actor, target, defense, choose, adjust, using)
        name, node, state = sample_for(self._library.engine(found[0].game), [each.id for each in found], arguments)
        return Scene(state, self._library, written=node, sample=name)

    def fight(self, scene: Scene, *, rng: Random | None = None, dice: Dice = None) -> "Fight":
        """Open a fight, or go on with one that the scene was saved from. Its random dice come from `rng`."""
        from maneuvers.api.fight import opened

        return opened(self._library, self._state(scene), origin_of(scene), rng, dice)

    def simulate(
        self,
        scene: Scene,
        *,
        runs: int = 10_000,
        rng: Random | None = None,
        rounds: int = 100,
        jobs: int = 1,
        compare: bool = False,
        progress: Callable[[int], object] | None = None,
    ) -> "Simulation":
        """Play the scene's fight to its end `runs` times, in `jobs` processes. After `rounds`, it is a draw.

        `compare` also plays it without the house rules. `progress` is told each time how many more fights are done.
        """
        from maneuvers.api.simulating import Asked, simulate

        return simulate(self._library, self._state(scene), Asked(runs, rounds, jobs, progress), rng, compare=compare)

    def balance(
        self,
        *ids: str,
        game: str | None = None,
        scenes: Sequence[Scene] = (),
        progress: Callable[[int, int], object] | None = None,
    ) -> "Balance":
        """Find the maneuvers that outclass others, and those that are the same as others.

        `scenes` take the place of the game's samples. `progress` is told how many pairs are done, and of how many.
        """
        from maneuvers.api.balancing import balance

        expect_type("scenes", scenes, list | tuple, "a list of scenes")
        states = [self._state(scene) for scene in scenes]
        return balance(self._library, list(map(str, ids)), self._library.game_or_none(game), states, progress)

    def _state(self, scene: Scene) -> SceneState:
        expect_type("scene", scene, Scene, "a Scene, from `catalog.scene(...)`")
        return state_of(scene, self._library.engine(self._library.game_given(scene.game)))


def load(*paths: PathLike) -> Catalog:
    """The built-in games, and then these rulebooks or folders of them, in order."""
    report = Report()
    library = loading.from_files(paths, report)
    report.raise_errors()
    return Catalog(library, report.problems())


def validate(*paths: PathLike) -> list[Problem]:
    """Every problem in these rulebooks, scenes and folders. It never raises for a bad file."""
    report = Report()
    with report.catching():
        loading.check_files(paths, report)
    return report.problems()


def find_files(*paths: PathLike) -> list[Path]:
    """The files that `load` and `validate` would read, in their order."""
    return sources.find(paths, Report())
