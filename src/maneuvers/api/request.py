"""A question that a play has stopped to ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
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
        return self.next_step(go_on(start_play(self.play, typed, None)))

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
        return Request(self, question, "dice", roll.who, name, prompt, throw.waiting, throw.die.sides, faces=faces)

    def _for_choice(self, question: ChoiceQuestion) -> "Request[End]":
        game, choice = self.play.engine.game, question.choice
        options = tuple(plain(game, value, choice.type.item or choice.type) for value in question.options)
        default = plain(game, question.default, choice.type)
        prompt = choice_prompt(question.who, choice)
        return Request(self, question, "choice", question.who, choice.name, prompt, options=options, default=default)


@dataclass(frozen=True, eq=False)
class Request(Generic[End]):
    """The play needs dice or a choice from the combatant `by`. It never changes, so it can be answered again."""

    _in_progress: PlayInProgress[End] = field(repr=False)
    _question: Question = field(repr=False)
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
        return self._in_progress.tell(self._question.world.log or [])

    def answer(self, value: Any = None) -> "Request[End] | End":
        """Go on with these faces, or this value. With none, the dice are rolled for you or the default is taken."""
        play, question = self._in_progress.play, self._question
        with explaining(play.engine, play.scene, place_of(play)):
            if isinstance(question, DiceQuestion):
                reached = question.answered(self._faces(question, value))
            else:
                reached = question.answered(self._value(question, value))
            return self._in_progress.next_step(reached)

    def _faces(self, question: DiceQuestion, given: Any) -> Sequence[int]:
        die = question.throw.die
        if given is None:
            return die.rolled(self.count, self._in_progress.random)
        roll = typed_roll(self._in_progress.play.engine.game, given)
        sides = roll.sides(self.name, die)
        roll.check_count(self.name, self.by, self.count, " more" if question.throw.sides else "")
        return sides

    def _value(self, question: ChoiceQuestion, given: Any) -> Any:
        if given is None:
            return question.default
        node = from_python(given, self.name)
        return read_choice(self._in_progress.play.scene, question.frame.program, question.choice, self.name, node)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Request cannot be pickled; keep the scene, the arguments and the answers, and `begin` again")

    def __str__(self) -> str:
        return self.prompt
