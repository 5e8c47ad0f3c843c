"""The world of a real play, where dice land."""

from typing import Any

from maneuvers.dice.die import RandomSource
from maneuvers.dice.throw import Throws
from maneuvers.dice.typed_faces import TypedDice
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.log import Rolled, new
from maneuvers.engine.runtime.operations import RollStep
from maneuvers.engine.runtime.running import Undecided, run
from maneuvers.engine.runtime.world import Choices, Defense, Frame, World
from maneuvers.rules.model.declarations import Choice


class InteractiveRun(World):
    """Typed-in faces come first. Other dice are rolled from `random`, or if there is none, the play stops for them."""

    __slots__ = ("asks", "random", "typed")
    typed: TypedDice | None
    random: RandomSource | None
    # Whether it stops at a mid-play choice that was not given.
    asks: bool

    def roll(self, step: RollStep, who: str, dice: int, inputs: tuple[Any, ...]) -> tuple[Any, ...] | None:
        scorer = self.rules.scorer(step.kind, inputs)
        if self.typed and (typed := self.typed.take(step.kind.name, sum(scorer.counts(dice)))):
            throws = typed.landed(step.kind.name, who, scorer.in_hand(dice))
        elif self.random:
            throws, results, work = scorer.thrown(dice, self.random)
            return self.land(step, who, inputs, throws, results, work)
        elif any(scorer.counts(dice)):
            return super().roll(step, who, dice, inputs)
        else:
            throws = scorer.in_hand(dice)
        return self.land(step, who, inputs, throws, *scorer.scored(throws))

    def land(
        self, step: RollStep, who: str, inputs: tuple[Any, ...], throws: Throws, results: tuple[Any, ...], work: int
    ) -> tuple[Any, ...]:
        self.rolled = True
        self.spend(work)
        if self.log is not None:
            self.log.append(new(Rolled, (self.frame.moment(), step, who, inputs, throws, results)))
        return results

    def decide(self, frame: Frame, choice: Choice, value: Any) -> None:
        if self.asks and choice.slot not in frame.choices.given:
            raise Undecided(frame, choice, value)
        super().decide(frame, choice, value)

    def fork(self) -> tuple["InteractiveRun", dict[Choices, Choices]]:
        """A copy to go on in, which shares nothing that a play changes, and its own copy of each maneuver's choices."""
        made = InteractiveRun(self.rules, self.sheets.copy(), self.situation)
        made.take_up(self)
        made.typed = self.typed.copy() if self.typed else None
        made.random = self.random
        made.asks = self.asks
        copies: dict[Choices, Choices] = {}

        def own(defense: Defense | None) -> Defense | None:
            return defense and defense._replace(choices=copies.setdefault(defense.choices, defense.choices.copy()))

        for frame in made.frame.stack():
            frame.choices = copies.setdefault(frame.choices, frame.choices.copy())
            frame.defense = own(frame.defense)
            frame.defenses = {who: own(defense) for who, defense in frame.defenses.items()}
        return made, copies


def start_play(play: Play, typed: TypedDice | None, random: RandomSource | None) -> InteractiveRun:
    """A play that is ready to run. With no `random`, it will ask for dice and for mid-play choices."""
    world = play.start(InteractiveRun)
    world.typed = typed
    world.random = random
    world.asks = random is None
    return world


def play_through(play: Play, typed: TypedDice | None, random: RandomSource) -> World:
    world = start_play(play, typed, random)
    run(world)
    return world
