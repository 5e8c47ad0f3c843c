"""Plays a fight to its end, again and again. It passes through few positions, so each remembers where it leads."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from maneuvers.analysis.simulation.choosing import Chooser
from maneuvers.analysis.simulation.remembering import Remembered
from maneuvers.common import limits
from maneuvers.dice.die import RandomSource
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.world import World
from maneuvers.engine.turns import Position, Stage, Turns

# Past this many, all that is remembered is forgotten. A position counts once for each fighter, and the end of a play
# once. That is about 100 MiB.
_MOST_REMEMBERED = 250_000


@dataclass
class Count:
    """What came of some fights. Counts add up to the same in any order."""

    runs: int = 0
    rounds: int = 0
    # A draw is under None.
    wins: Counter[str | None] = field(default_factory=Counter)
    stalemates: int = 0
    down: Counter[str] = field(default_factory=Counter)
    # By fighter and maneuver. A turn in which they did nothing is under "".
    used: Counter[tuple[str, str]] = field(default_factory=Counter)
    # Each maneuver that anyone played, follow-ups and defenses that are assumed too.
    played: set[str] = field(default_factory=set)

    def add(self, other: "Count") -> None:
        self.runs += other.runs
        self.rounds += other.rounds
        self.stalemates += other.stalemates
        self.wins.update(other.wins)
        self.down.update(other.down)
        self.used.update(other.used)
        self.played |= other.played


class _Spot:
    """A position, and once it has been met, how the fight goes on from it."""

    __slots__ = ("next", "plays", "position")

    def __init__(self, position: Position) -> None:
        self.position = position
        self.plays: Any = None
        self.next: dict[Hashable, _Spot] = {}


class _Move(NamedTuple):
    chance: float
    play: Remembered[_Spot]
    used: tuple[tuple[str, str], ...]


class Simulator:
    def __init__(self, turns: Turns, start: Position, round: int, most_rounds: int) -> None:
        self.turns = turns
        self.start = start
        self.first_round = round
        self.last_round = round + most_rounds - 1
        self.chooser = Chooser(turns, start.scene)
        self._spots: dict[Hashable, _Spot] = {}
        self._remembered = 0
        # What is remembered was first played out, so this misses nothing of the fights so far.
        self._played: set[str] = set()

    def fights(self, runs: int, random: RandomSource) -> Count:
        count = Count(runs)
        for _ in range(runs):
            end, round = self._fight(random, count.used)
            count.wins[self.turns.winner(end)] += 1
            count.stalemates += not end.is_over
            count.rounds += round
            count.down.update(end.down)
        count.played = self._played | {id for _, id in count.used}
        return count

    def _fight(self, random: RandomSource, used: Counter[tuple[str, str]]) -> tuple[Position, int]:
        spot, round = self._spot(self.start), self.first_round
        plays_in_turn = passes_in_round = 0
        while not (position := spot.position).is_over:
            if position.stage is Stage.UP:
                plays_in_turn += 1
                spot = self._turn(spot, random, used, plays_in_turn)
                if spot.position.place != position.place or spot.position.stage is not Stage.UP:
                    plays_in_turn = 0
            elif position.stage is Stage.ORDERING:
                spot = self._ordered(spot, random)
            else:
                spot, is_a_new_round = self._chore(spot, random)
                passes_in_round = 0 if is_a_new_round else passes_in_round + (position.stage is Stage.CLOSING)
                if (is_a_new_round and round == self.last_round) or passes_in_round > limits.IDLE_ROUNDS.most:
                    break
                round += is_a_new_round
        return spot.position, round

    def _spot(self, position: Position) -> _Spot:
        scene = position.scene
        key = *scene.sheets.values(), scene.situation, position.stage, position.order, position.place
        self._remembered += 1
        if (spot := self._spots.get(key)) is None:
            self._remembered += len(scene.sheets) + 4
            spot = self._spots[key] = _Spot(position)
        if self._remembered > _MOST_REMEMBERED:
            self._forget()
        return spot

    def _forget(self) -> None:
        # Spots lead round to one another, so they are cut loose, or the fight under way would keep them all.
        for spot in self._spots.values():
            spot.plays, spot.next = None, {}
        self._spots.clear()
        self._remembered = 0

    def _turn(self, spot: _Spot, random: RandomSource, used: Counter[tuple[str, str]], number: int) -> _Spot:
        position = spot.position
        if spot.plays is None:
            spot.plays = [self._move(position, *way) for way in self.chooser.ways(position)]
        moves: list[_Move] = spot.plays if number <= limits.PLAYS_IN_A_TURN.most else []
        for move in moves:
            if move.chance == 1 or random() < move.chance:
                for each in move.used:
                    used[each] += 1
                return move.play.played(random)
        if number == 1:
            used[position.fighter, ""] += 1
        if None not in spot.next:
            passed = self._spot(self.turns.after_play(position, position.scene, ends_turn=True))
            spot.next[None] = passed
        return spot.next[None]

    def _move(self, position: Position, play: Play, chance: float) -> _Move:
        ends_turn = self.turns.ends_turn(position, play)

        def finish(play: Play, world: World) -> _Spot:
            return self._spot(self.turns.after_play(position, play.scene_after(world), ends_turn=ends_turn))

        programs = [(play.actor, play.program), (play.targets[0], play.defense)]
        used = tuple((who, program.rule.draft.id) for who, program in programs if program and program.rule)
        return _Move(chance, Remembered(play, finish, self._played), used)

    def _ordered(self, spot: _Spot, random: RandomSource) -> _Spot:
        turns, position = self.turns, spot.position
        if spot.plays is None:
            spot.plays = {
                who: Remembered(turns.ranking(position, who), self._rank, self._played) for who in turns.fighters
            }
        order = turns.in_order({who: ranking.played(random) for who, ranking in spot.plays.items()}, random)
        if order not in spot.next:
            ordered = self._spot(turns.ordered(position, order))
            spot.next[order] = ordered
        return spot.next[order]

    def _rank(self, play: Play, world: World) -> tuple[int, int]:
        self._remembered += 1
        return self.turns.rank_in(world)

    def _chore(self, spot: _Spot, random: RandomSource) -> tuple[_Spot, bool]:
        """Where it leads, and whether that is a new round."""
        turns, position = self.turns, spot.position
        if spot.plays is None:

            def finish(play: Play, world: World) -> tuple[_Spot, bool]:
                after = turns.after_chore(position, play.scene_after(world))
                return self._spot(after), position.stage is Stage.CLOSING and turns.is_a_new_round(after)

            spot.plays = Remembered(turns.chore(position), finish, self._played)
        reached: tuple[_Spot, bool] = spot.plays.played(random)
        return reached
