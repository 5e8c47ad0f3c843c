"""One play, from its settled arguments to the next scene."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from maneuvers.engine.dice import TypedDice
from maneuvers.engine.follow_ups import assume_defense
from maneuvers.engine.machine import Engine, run
from maneuvers.engine.narrator import Line, Narrator
from maneuvers.engine.state import Absent, Answer, Applied, Frame, Program, Roller, Throw, World, no_dice
from maneuvers.ground import limits
from maneuvers.ground.errors import Refused, TooComplex
from maneuvers.model.declarations import SUCCESS
from maneuvers.scenes.state import Held, SceneState, Sheet


class Play(NamedTuple):
    """Everything that is decided before the dice."""

    engine: Engine
    scene: SceneState
    program: Program
    actor: str
    targets: tuple[str, ...]
    choices: dict[str, Any]
    modifiers: tuple[Applied, ...] = ()
    using: tuple[tuple[str, Held], ...] = ()
    defense: Answer | None = None
    assumes_defense: bool = True
    # The play was asked of the defense, so it succeeds when the attack does not.
    for_defender: bool = False

    @property
    def id(self) -> str:
        return self.defense.program.id if self.for_defender and self.defense else self.program.id

    def open(self, roll: Roller) -> World:
        """The world before anything is checked."""
        engine, scene, program, actor, targets, choices, modifiers, using, defense, assumes_defense, _ = self
        sheets = scene.sheets.copy()
        for who, held in using:
            sheets[who] = sheets[who].replacing(held.name, held.giver, held)
        world = World(engine, sheets, scene.situation, roll)
        for name, sheet in sheets.items():
            if sheet.conditions and sheet.seen is sheet.values:
                sheets[name] = engine.modified(world, name, sheet)
        world.frame = frame = Frame(world, program, actor, targets, choices.copy())
        frame.modifiers = modifiers
        if defense:
            frame.defense = defense._replace(choices=defense.choices.copy())
        elif assumes_defense:
            assume_defense(frame)
        return world

    def preview(self) -> Frame:
        """The first frame, to ask questions of. Nothing is checked or rolled."""
        return self.open(no_dice).frame

    def start(self, roll: Roller) -> World:
        world = self.open(roll)
        if reasons := self.program.refusals(world.frame):
            raise Refused(reasons)
        return world

    def refusals(self) -> list[str]:
        """Run as far as the first roll."""
        try:
            run(self.start(no_dice))
        except Refused as refusal:
            return refusal.reasons
        except Absent as gap:
            return list(gap.args)
        return []

    def succeeded(self, world: World) -> bool:
        return bool(world.frame.variables.get(SUCCESS, True) != self.for_defender)

    def sheets_after(self, world: World) -> dict[str, Sheet]:
        """The sheets without the conditions that were lent for this play."""
        if not self.using:
            return world.sheets
        sheets = world.sheets.copy()
        for who, (name, giver, *_) in self.using:
            if (held := sheets[who].find(name, giver)) and held.temporary:
                sheets[who] = sheets[who].replacing(name, giver, self.scene.sheets[who].find(name, giver))
        return sheets


class Table:
    """Rolls dice: typed-in faces where there are any, and otherwise random ones. It keeps them for a replay."""

    __slots__ = ("engine", "random", "rolled", "typed")

    def __init__(self, engine: Engine, random: Callable[[], float], typed: TypedDice | None = None) -> None:
        self.engine = engine
        self.random = random
        self.typed = typed
        self.rolled: list[tuple[list[int], int]] = []

    def roll(self, frame: Frame, throw: Throw, who: str, count: int, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        kind, world, random = throw.kind, frame.world, self.random
        scorer = self.engine.mechanic(kind).scorer(inputs)
        count = checked_count(count)
        rolled = self.typed.take(kind.name, who, count, scorer) if self.typed else None
        if rolled is None:
            sides = scorer.sides
            faces = [int(random() * sides) + 1 for _ in range(count)]
            rolled = faces, scorer.score(faces, lambda: int(random() * sides) + 1)
        self.rolled.append(rolled)
        world.rolled = True
        world.spend(scorer.mechanic.weight * (len(rolled[0]) + scorer.sides))
        return scorer.look_up(rolled[1], count, world)


def checked_count(count: int) -> int:
    if count > limits.DICE.most:
        raise TooComplex(f"a roll needs {count:,} dice; {limits.DICE.passed()}")
    return count if count > 0 else 0


def retell(play: Play, rolled: list[tuple[list[int], int]]) -> Narrator:
    """Play again with the same dice, this time with someone listening."""
    narrator = Narrator(play.engine)
    # The general program keeps the names that the plain one folds into numbers.
    play = play._replace(program=play.engine.program(play.program.id))
    again: Iterator[tuple[list[int], int]] = iter(rolled)

    def roll(frame: Frame, throw: Throw, who: str, count: int, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        scorer, (faces, packed) = play.engine.mechanic(throw.kind).scorer(inputs), next(again)
        narrator.rolled(frame, throw, who, max(count, 0), scorer, faces, packed)
        return scorer.results(packed, max(count, 0), frame.world)

    world = play.open(roll)
    world.listener = narrator
    # Explaining a formula reads it many times over, and each letter of the explanation counts too.
    world.fuel *= 20
    play.program.refusals(world.frame)
    asides, narrator.lines = narrator.lines, []
    narrator.began(world.frame)
    narrator.lines += asides
    run(world)
    verdict = play.succeeded(world)
    if play.program.rolls or play.program.performs or not verdict:
        who = f"{play.defense.program.name}: " if play.for_defender and play.defense else ""
        narrator.lines.append(
            Line(0, "success" if verdict else "failure", f"{who}{'Success' if verdict else 'Failure'}.")
        )
    return narrator
