"""Whose turn it is. A fight goes from position to position, and a table and a simulation both go by these."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from maneuvers.common.errors import NoValue
from maneuvers.dice.die import RandomSource
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.modifiers import clamp
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.reasons import Absent, AbsentTooLate
from maneuvers.engine.runtime.world import Frame, World
from maneuvers.engine.scenes.lineup import Progress, all_sides
from maneuvers.engine.scenes.state import SceneState, Sheet
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Local
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.fight_rules import ORDER_ROLL
from maneuvers.rules.model.steps import Let, Step

_RANK = Local("rank")


class Stage(Enum):
    """The parts of a round, in order."""

    OPENING = auto()  # `each_round` is due for a fighter
    ORDERING = auto()
    ARRIVING = auto()  # `each_turn` is due for a fighter
    UP = auto()
    CLOSING = auto()  # Time is about to pass


class Position(NamedTuple):
    """All that the rest of a fight depends on. The count of rounds is left out, so that positions repeat."""

    scene: SceneState
    stage: Stage
    # While a round opens, this is everyone as they are listed.
    order: tuple[str, ...]
    place: int
    down: tuple[str, ...]
    is_over: bool

    @property
    def fighter(self) -> str:
        return self.order[self.place]

    @property
    def up(self) -> str | None:
        return self.fighter if self.stage is Stage.UP and not self.is_over else None


class Turns:
    """A game's rules for a fight, compiled for one cast of fighters."""

    def __init__(self, engine: Engine, scene: SceneState) -> None:
        assert engine.game.fight is not None
        self.rules = rules = engine.game.fight
        self.engine = engine.in_a_fight.for_scene(scene)
        self.overruled = engine.overruled.for_scene(scene)
        self.fighters = tuple(scene.sheets)
        self.sides = all_sides(scene.cast.lineup, scene.sheets)
        self.side_of = {who: side for side, members in self.sides.items() for who in members}
        self._each_round = self.engine.program_of(rules.each_round)
        self.each_turn = self.engine.program_of(rules.each_turn)
        self._time = self.engine.program(rules.time) if rules.time else self.engine.program_of(())
        order = rules.order._replace(term=_with_dice_named(rules.order.term)) if rules.order else None
        rank = (Step(order.at, None, False, "", "", Let(((_RANK, order),))),) if order else ()
        self._ranking = self.engine.program_of(rank)

    def start(self, scene: SceneState, progress: Progress | None) -> Position:
        """Where a scene's fight begins, or where it had got to."""
        if not progress or not progress.order:
            return self.corrected(Position(scene, Stage.OPENING, self.fighters, 0, (), False), scene)
        stage, place = (Stage.UP, progress.order.index(progress.up)) if progress.up else (Stage.ARRIVING, 0)
        return self.corrected(Position(scene, stage, progress.order, place, (), False), scene)

    def corrected(self, position: Position, scene: SceneState) -> Position:
        """The position with a scene that was changed by hand. Newcomers go last."""
        order = tuple(dict.fromkeys(who for who in (*position.order, *self.fighters) if who in scene.sheets))
        place = sum(who in scene.sheets for who in position.order[: position.place])
        has_left = position.stage is Stage.UP and position.fighter not in scene.sheets
        stage = Stage.ARRIVING if has_left else position.stage
        return self._settled(self.filled_in(scene), stage, order, place)

    def filled_in(self, scene: SceneState) -> SceneState:
        traits = self.engine.game.traits.by_slot
        for slot, formula in self.rules.assumes.items():
            frame, sheets = self.reading(scene), dict(scene.sheets)
            for who, sheet in scene.sheets.items():
                if slot not in sheet.values and (value := self.value(formula, frame, who)) is not None:
                    sheets[who] = Sheet(sheet.values | {slot: clamp(traits[slot], value)}, sheet.conditions)
            scene = scene._replace(sheets=sheets)
        return scene

    def chore(self, position: Position) -> Play:
        """What must be played before the fight can go on, while nobody is up and the order is known."""
        if position.stage is not Stage.CLOSING:
            steps = self._each_round if position.stage is Stage.OPENING else self.each_turn
            return self._play(position, steps, position.fighter)
        first = next(who for who in self.fighters if who not in position.down)
        return self._play(position, self._time, first)

    def _play(self, position: Position, program: Program, who: str) -> Play:
        enemies = self.enemies(position, who)
        play = Play(self.engine, position.scene, program, who, enemies[:1], names_target=True)
        return play._replace(targets=enemies) if program.rule is None else play

    def after_chore(self, position: Position, scene: SceneState) -> Position:
        if position.stage is Stage.OPENING:
            return self._settled(scene, Stage.OPENING, position.order, position.place + 1)
        if position.stage is Stage.ARRIVING:
            return self._settled(scene, Stage.UP, position.order, position.place)
        return self._settled(scene, Stage.OPENING, self.fighters, 0)

    def is_a_new_round(self, position: Position) -> bool:
        """For the position that the passing of time has led to."""
        test = self.rules.new_round
        if position.is_over:
            return False
        return test is None or bool(self.value(test, self.reading(position.scene), self.fighters[0]))

    def ranking(self, position: Position, who: str) -> Play:
        """The play that works out their `order`."""
        return Play(self.engine, position.scene, self._ranking, who, ())

    def rank_in(self, world: World) -> tuple[int, int]:
        """What such a play came to, with what settles a tie."""
        frame, ties = world.frame, self.rules.ties
        return frame.variables.get(_RANK, 0), self.value(ties, frame, frame.actor) if ties else 0

    def in_order(self, ranks: Mapping[str, tuple[int, int]], random: RandomSource) -> tuple[str, ...]:
        """A tie that the rules leave is rolled. A game with no `order` goes as the fighters are listed."""
        is_ranked = self.rules.order or self.rules.ties
        if is_ranked and len(set(ranks.values())) < len(ranks):
            return tuple(sorted(self.fighters, key=lambda who: (ranks[who], random()), reverse=True))
        return tuple(sorted(self.fighters, key=ranks.__getitem__, reverse=True))

    def ordered(self, position: Position, order: tuple[str, ...]) -> Position:
        return self._settled(position.scene, Stage.ARRIVING, order, 0)

    def at_any_time(self, play: Play) -> bool:
        """Whether it may be played out of turn."""
        assert play.program.rule is not None
        test = self.rules.any_time
        return play.program.rule.automatic or (test is not None and holds(test, play.preview()))

    def ends_turn(self, position: Position, play: Play) -> bool:
        """Only a game with no `can_act` needs to be told."""
        return self.rules.can_act is None and play.actor == position.up and not self.at_any_time(play)

    def after_play(self, position: Position, scene: SceneState, *, ends_turn: bool) -> Position:
        if ends_turn:
            return self._settled(scene, Stage.ARRIVING, position.order, position.place + 1)
        return self._settled(scene, position.stage, position.order, position.place)

    def _settled(self, scene: SceneState, stage: Stage, order: tuple[str, ...], place: int) -> Position:
        """The first position from here on at which there is something to do."""
        rules, frame = self.rules, self.reading(scene)
        down = tuple([who for who in self.fighters if self.value(rules.down, frame, who)])
        if len({self.side_of[who] for who in self.fighters if who not in down}) < 2:
            return Position(scene, stage, order, place, down, True)
        if stage is Stage.OPENING:
            later = range(place, len(order) if rules.each_round else 0)
            first = next((each for each in later if order[each] not in down), None)
            return Position(scene, Stage.ORDERING if first is None else stage, order, first or 0, down, False)
        while stage in (Stage.ARRIVING, Stage.UP):
            if place >= len(order):
                stage, place = Stage.CLOSING, 0
            elif order[place] in down:
                stage, place = Stage.ARRIVING, place + 1
            elif stage is Stage.ARRIVING and rules.each_turn:
                break
            elif rules.can_act is None or self.value(rules.can_act, frame, order[place]):
                stage = Stage.UP
                break
            else:
                stage, place = Stage.ARRIVING, place + 1
        return Position(scene, stage, order, place, down, False)

    def winner(self, position: Position) -> str | None:
        standing = (self.side_of[who] for who in self.fighters if who not in position.down)
        return next(standing, None) if position.is_over else None

    def enemies(self, position: Position, who: str) -> tuple[str, ...]:
        """Those who are not down, starting with their opponent: the sides pair off as they are listed."""
        side, down = self.side_of[who], position.down
        enemies = [each for each in self.fighters if self.side_of[each] != side and each not in down]
        if len(enemies) < 2:
            return tuple(enemies)
        allies = [each for each in self.sides[side] if each not in down or each == who]
        # With more than two sides, each starts from the next in the list, so that all do not turn on the first.
        start = sum(self.fighters.index(each) < self.fighters.index(allies[0]) for each in enemies)
        first = (allies.index(who) + (start if len(self.sides) > 2 else 0)) % len(enemies)
        return (*enemies[first:], *enemies[:first])

    def reading(self, scene: SceneState) -> Frame:
        """A frame in which `value` can read formulas."""
        return Play(self.engine, scene, self.engine.no_steps, self.fighters[0], ()).preview()

    def value(self, formula: Formula, frame: Frame, who: str) -> Any:
        frame.actor = who
        try:
            return self.engine.formulas.code(formula.term)(frame)
        except Absent as gap:
            raise AbsentTooLate(gap.reason, formula.at) from None
        except NoValue as error:
            error.at = error.at or formula.at
            raise


def holds(test: Formula, frame: Frame) -> bool:
    """For a test about a maneuver. It is not true of one that lacks what it reads."""
    try:
        return bool(frame.program.formulas.code(test.term)(frame))
    except Absent:
        return False
    except NoValue as error:
        error.at = error.at or test.at
        raise


def _with_dice_named(order: Term) -> Term:
    return order.replace(lambda part: replace(part, of_field=ORDER_ROLL) if isinstance(part, terms.Dice) else None)
