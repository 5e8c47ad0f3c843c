"""A question that a play has stopped to ask."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, Literal, NoReturn

from typing_extensions import TypeVar

from maneuvers.api.outcome import Outcome
from maneuvers.api.plays import FinishedPlay, explaining, place_of
from maneuvers.dice.die import RandomSource
from maneuvers.dice.typed_faces import TypedDice
from maneuvers.engine.play.arguments import read_choice
from maneuvers.engine.play.interactive import start_play
from maneuvers.engine.play.play import Play
from maneuvers.engine.play.questions import ChoiceQuestion, DiceQuestion, Question, go_on
from maneuvers.engine.play.typed_dice import typed_roll
from maneuvers.engine.runtime.log import Entry
from maneuvers.engine.runtime.world import World
from maneuvers.events import Event
from maneuvers.rules.checking.values import plain
from maneuvers.rules.reading.nodes import from_python
from maneuvers.wording.explanation import choice_prompt
from maneuvers.wording.roll_words import roll_prompt

# What a request's play ends in.
End = TypeVar("End", default=Outcome)


@dataclass(frozen=True)
class PlayInProgress(Generic[End]):
    """What all the requests of one play share."""

    play: Play
    random: RandomSource
    # What follows once it is over.
    then: Callable[[FinishedPlay], "Request[End] | End"]
    tell: Callable[[list[Entry]], tuple[Event, ...]]
    # Those whose dice are rolled without asking.
    rolled_for: frozenset[str] = frozenset()

    def start(self, typed: TypedDice | None) -> "Request[End] | End":
        # An offer can be answered again, and must then find the faces unused.
        return self.next_step(go_on(start_play(self.play, typed and typed.copy(), None)))

    def next_step(self, reached: Question | World) -> "Request[End] | End":
        step = self.asked(reached)
        return step if isinstance(step, Request) else self.then(step)

    def asked(self, reached: Question | World) -> "Request[End] | FinishedPlay":
        while isinstance(reached, DiceQuestion) and reached.roll.who in self.rolled_for:
            reached = reached.answered(reached.throw.die.rolled(reached.throw.waiting, self.random))
        match reached:
            case DiceQuestion():
                return self._for_dice(reached)
            case ChoiceQuestion():
                return self._for_choice(reached)
        return FinishedPlay(self.play, reached)

    def _for_dice(self, question: DiceQuestion) -> "Request[End]":
        roll, throw = question.roll, question.throw
        prompt = roll_prompt(self.play.engine, roll, question.scorer, throw)
        faces = tuple(face.plain() for face in throw.die.own_faces)
        name = roll.step.kind.name

        def answer(given: Any) -> "Request[End] | End":
            with self._explaining():
                return self.next_step(question.answered(self._faces(question, given)))

        told = partial(self.tell, question.world.log or [])
        return Request(answer, told, "dice", roll.who, name, prompt, throw.waiting, throw.die.sides, faces=faces)

    def _faces(self, question: DiceQuestion, given: Any) -> Sequence[int]:
        throw, name = question.throw, question.roll.step.kind.name
        if given is None:
            return throw.die.rolled(throw.waiting, self.random)
        roll = typed_roll(self.play.engine.game, given)
        sides = roll.sides(name, throw.die)
        roll.check_count(name, question.roll.who, throw.waiting, " more" if throw.sides else "")
        return sides

    def _for_choice(self, question: ChoiceQuestion) -> "Request[End]":
        game, choice = self.play.engine.game, question.choice
        options = tuple(plain(game, value, choice.type.item or choice.type) for value in question.options)
        default = plain(game, question.default, choice.type)
        prompt = choice_prompt(question.who, choice)

        def answer(given: Any) -> "Request[End] | End":
            with self._explaining():
                return self.next_step(question.answered(self._value(question, given)))

        told = partial(self.tell, question.world.log or [])
        return Request(answer, told, "choice", question.who, choice.name, prompt, options=options, default=default)

    def _value(self, question: ChoiceQuestion, given: Any) -> Any:
        if given is None:
            return question.default
        choice = question.choice
        return read_choice(
            self.play.scene, question.frame.program, choice, choice.name, from_python(given, choice.name)
        )

    def _explaining(self) -> AbstractContextManager[None]:
        return explaining(self.play.engine, self.play.scene, place_of(self.play))


@dataclass(frozen=True, eq=False)
class Request(Generic[End]):
    """The play needs dice or a choice from the combatant `by`. It never changes, so it can be answered again."""

    _answer: Callable[[Any], "Request[End] | End"] = field(repr=False)
    _events: Callable[[], tuple[Event, ...]] = field(repr=False)
    kind: Literal["dice", "choice"]
    by: str
    # Of the roll or the choice.
    name: str
    prompt: str
    count: int = 0
    sides: int = 0
    options: tuple[Any, ...] = ()
    default: Any = None
    # What each side shows, if not just its number.
    faces: tuple[int | str, ...] = ()

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened so far."""
        return self._events()

    def answer(self, value: Any = None) -> "Request[End] | End":
        """Go on with these faces, or this value. With none, the dice are rolled for you or the default is taken."""
        return self._answer(value)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Request cannot be pickled; keep the scene, the arguments and the answers, and `begin` again")

    def __str__(self) -> str:
        return self.prompt
