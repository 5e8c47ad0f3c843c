"""The maneuver that callers hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import Any

from maneuvers.api.outcome import Outcome
from maneuvers.compiler.engine import Engine
from maneuvers.formulas.terms import Constant
from maneuvers.ground.errors import expect_type
from maneuvers.library import playing
from maneuvers.library.samples import sample_for
from maneuvers.model import declarations
from maneuvers.model import game as model
from maneuvers.model.clauses import Formula
from maneuvers.model.plain import plain
from maneuvers.odds.result import Odds
from maneuvers.play.arguments import Arguments
from maneuvers.scenes.scene import Scene, state_of
from maneuvers.scenes.state import SceneState
from maneuvers.wording.formulas import FormulaWords

Targets = str | Sequence[str] | None
Choose = Mapping[str, Any] | None
Adjust = Mapping[str, int] | None
Using = Sequence[str | Mapping[str, Any]] | None
Dice = Mapping[str, Sequence[int] | Sequence[Sequence[int]]] | None


@dataclass(frozen=True)
class Choice:
    """Something that the player decides. A default or a bound that depends on the scene is given in words."""

    name: str
    type: str
    summary: str
    options: tuple[Any, ...]
    default: Any
    min: int | str | None
    max: int | str | None


class Maneuver:
    """One record of a catalog. For a defense, the actor defends against an attack of the target's."""

    def __init__(self, engine: Engine, id: str) -> None:
        self._engine = engine
        self._rule = engine.game.rules[id]

    @property
    def id(self) -> str:
        return self._rule.id

    @property
    def name(self) -> str:
        return self._rule.draft.name

    @property
    def summary(self) -> str:
        return self._rule.draft.summary

    @property
    def game(self) -> str:
        return self._engine.game.id

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(self._engine.game.words["tag"][tag] for tag in self._rule.tags)

    @property
    def choices(self) -> Mapping[str, Choice]:
        game = self._engine.game
        return MappingProxyType(
            {
                name: _choice(FormulaWords(self._engine.program(self.id).formulas), game, name, each)
                for name, each in self._engine.program(self.id).choices.items()
            }
        )

    def sample_scene(self) -> Scene:
        """A scene on which it can be played."""
        return Scene(sample_for(self._engine, [self.id]).scene)

    def _state(self, scene: Scene) -> SceneState:
        expect_type("scene", scene, Scene, "a Scene, from `catalog.scene(...)`")
        return state_of(scene, self._engine.game)

    def refusals(
        self,
        scene: Scene,
        *,
        actor: str | None = None,
        target: Targets = None,
        defense: str | None = None,
        choose: Choose = None,
        adjust: Adjust = None,
        using: Using = None,
    ) -> list[str]:
        """Why it cannot be played now. Empty if it can."""
        return playing.refusals(
            self._engine, self.id, self._state(scene), Arguments(actor, target, defense, choose, adjust, using)
        )

    def defenses(
        self,
        scene: Scene,
        *,
        actor: str | None = None,
        target: Targets = None,
        choose: Choose = None,
        adjust: Adjust = None,
        using: Using = None,
    ) -> list[str]:
        """The ids of the defenses that the target may declare against it now."""
        engine, state = self._engine, self._state(scene)
        return [
            id
            for id in engine.game.listed()
            if engine.game.rules[id].answers
            and not playing.refusals(engine, self.id, state, Arguments(actor, target, id, choose, adjust, using))
        ]

    def resolve(
        self,
        scene: Scene,
        *,
        actor: str | None = None,
        target: Targets = None,
        defense: str | None = None,
        choose: Choose = None,
        adjust: Adjust = None,
        using: Using = None,
        dice: Dice = None,
        rng: Random | None = None,
    ) -> Outcome:
        """Play it once. Rolls that `dice` does not give come from `rng`, and never from global randomness."""
        arguments = Arguments(actor, target, defense, choose, adjust, using)
        played = playing.resolve(self._engine, self._rule.id, self._state(scene), arguments, rng, dice)
        return Outcome(played, Scene(played.play.scene_after(played.world)))

    def odds(
        self,
        scene: Scene,
        *,
        actor: str | None = None,
        target: Targets = None,
        defense: str | None = None,
        choose: Choose = None,
        adjust: Adjust = None,
        using: Using = None,
    ) -> Odds:
        """Its exact odds. Past the work limit this raises `TooComplex`, and `estimate` still answers."""
        return playing.odds(
            self._engine, self.id, self._state(scene), Arguments(actor, target, defense, choose, adjust, using)
        )

    def estimate(
        self,
        scene: Scene,
        *,
        samples: int = 10_000,
        actor: str | None = None,
        target: Targets = None,
        defense: str | None = None,
        choose: Choose = None,
        adjust: Adjust = None,
        using: Using = None,
        rng: Random | None = None,
    ) -> Odds:
        """Its odds, from playing it `samples` times."""
        arguments = Arguments(actor, target, defense, choose, adjust, using)
        return playing.estimate(self._engine, self.id, self._state(scene), arguments, samples, rng)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maneuver) and self._rule is other._rule and self._engine.game is other._engine.game

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.id

    def __repr__(self) -> str:
        return f"<Maneuver {self.id}>"


def _choice(words: FormulaWords, game: model.Game, name: str, choice: declarations.Choice) -> Choice:
    def told(formula: Formula | None) -> Any:
        if formula is None:
            return None
        return (
            plain(game, formula.term.value, formula.term.type)
            if isinstance(formula.term, Constant)
            else words.of(formula.term)
        )

    item = choice.type.item or choice.type
    options = choice.options or (game.words[item.name] if item.kind == "word" else ())
    spelled = tuple(plain(game, option, item) for option in options)
    return Choice(
        name, choice.type.kind, choice.summary, spelled, told(choice.default), told(choice.min), told(choice.max)
    )
