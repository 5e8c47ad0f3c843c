"""Plays a fight to its end, again and again."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

from maneuvers.analysis.simulation.choosing import Chooser
from maneuvers.analysis.simulation.fight_world import FightWorld
from maneuvers.common import limits
from maneuvers.engine.runtime.aiming import declare, is_allowed
from maneuvers.engine.runtime.layout import never_changes
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.reasons import AbsentTooLate, NotAllowed
from maneuvers.engine.runtime.running import run_in_place
from maneuvers.engine.runtime.world import NOTHING_DECLARED, Choices, Frame
from maneuvers.engine.turns import CLOSING, OPENING, ORDERING, UP, Position, Tracker, Turns, rank_in

_FUEL = limits.PLAY.most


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


class Simulator:
    def __init__(self, turns: Turns, start: Position, round: int, most_rounds: int) -> None:
        self.turns = turns
        self.start = start
        self.first_round = round
        self.last_round = round + most_rounds - 1
        self.world = world = FightWorld(turns.engine, turns.reading(start.scene).world)
        self.chooser = Chooser(turns, start.scene, world)
        # Steps that belong to no maneuver run many times a round, so they all use this one frame.
        self._steps = Frame(world, turns.engine.no_steps, turns.fighters[0], (), Choices())
        self._reading = Frame(world, turns.engine.no_steps, turns.fighters[0], (), Choices())
        self._ranks: dict[str, tuple[int, int]] = {}
        ranked_by = (each.term for each in (turns.rules.order, turns.rules.ties) if each)
        self._ranks_are_fixed = never_changes(turns.engine.game, ranked_by)
        self._used: dict[tuple[str, Program | None], int] = defaultdict(int)

    def fights(self, runs: int, seed: int) -> Count:
        """A play may turn out to be refused after it has begun to change the sheets, which is rare.

        The same fights are then played again, with each play tried on a copy first.
        """
        try:
            return self._fights(runs, seed, tries_first=False)
        except (AbsentTooLate, NotAllowed):
            return self._fights(runs, seed, tries_first=True)

    def _fights(self, runs: int, seed: int, *, tries_first: bool) -> Count:
        count, world = Count(runs), self.world
        self.chooser.tries_first = tries_first
        world.random = Random(seed).random
        world.played.clear()
        self._used.clear()
        for _ in range(runs):
            world.start_again()
            tracker = Tracker(self.turns, self._reading, self.start)
            count.rounds += self._fight(tracker)
            left = tracker.standing
            count.wins[left.sides[0] if len(left.sides) == 1 else None] += 1
            count.stalemates += not left.is_over
            for who in left.down:
                count.down[who] += 1
        for (who, program), times in self._used.items():
            count.used[who, program.rule.draft.id if program and program.rule else ""] += times
        count.played = world.played | {id for _, id in count.used}
        return count

    def _fight(self, tracker: Tracker) -> int:
        """Gives the round in which it ends."""
        turns, round, passes_in_round = self.turns, self.first_round, 0
        while not tracker.standing.is_over:
            stage = tracker.stage
            if stage is UP:
                self._turn(tracker)
            elif stage is ORDERING:
                tracker.take_order(self._order())
            elif stage is not CLOSING:
                self._upkeep(tracker, turns.each_round if stage is OPENING else turns.each_turn)
            else:
                self._pass_time(tracker)
                is_a_new_round = not tracker.standing.is_over and turns.starts_a_round(self._reading)
                passes_in_round = 0 if is_a_new_round else passes_in_round + 1
                if (is_a_new_round and round == self.last_round) or passes_in_round > limits.IDLE_ROUNDS.most:
                    break
                round += is_a_new_round
        return round

    def _upkeep(self, tracker: Tracker, program: Program) -> None:
        """Run the steps for one fighter after another, until something else is due."""
        world, frame, stage = self.world, self._steps, tracker.stage
        frame.program, fuel, run = program, _FUEL - program.weight, world.run
        while tracker.stage is stage and not (standing := tracker.standing).is_over:
            frame.actor = who = tracker.order[tracker.place]
            frame.targets = enemies = standing.enemies[who]
            frame.target = enemies[0]
            frame.hand = ""
            frame.pc = 0
            frame.variables = {}
            world.fuel = fuel
            run(frame)
            if stage is OPENING:
                tracker.go_to(OPENING, tracker.place + 1)
            else:
                tracker.go_to(UP, tracker.place)

    def _turn(self, tracker: Tracker) -> None:
        turns, world, used, place = self.turns, self.world, self._used, tracker.place
        who = tracker.order[place]
        for number in _PLAYS_IN_A_TURN:
            world.fuel = _FUEL
            if world.met:
                world.met.clear()
            frame = self.chooser.chosen(who, tracker.standing)
            if frame is None:
                if number == 0:
                    used[who, None] += 1
                break
            used[who, frame.program] += 1
            if frame.defense and not frame.defense.assumed:
                used[frame.target, frame.defense.program] += 1
            ends_turn = turns.has_one_play_a_turn and not turns.takes_no_turn(frame)
            world.fuel = _FUEL - frame.program.weight
            world.run(frame)
            if ends_turn:
                break
            tracker.go_to(UP, place)
            if tracker.place != place or tracker.stage is not UP or tracker.standing.is_over:
                return
        tracker.end_turn()

    def _order(self) -> tuple[str, ...]:
        turns, world, ranks = self.turns, self.world, self._ranks
        if self._ranks_are_fixed and len(ranks) == len(turns.fighters):
            return turns.in_order(ranks, world.random)
        frame = self._steps
        frame.program, frame.target, frame.targets, frame.hand, frame.variables = turns.ranks, "", (), "", {}
        for frame.actor in turns.fighters:
            frame.pc, world.fuel = 0, _FUEL
            run_in_place(frame)
            ranks[frame.actor] = rank_in(frame.variables)
        return turns.in_order(ranks, world.random)

    def _pass_time(self, tracker: Tracker) -> None:
        program, who = self.turns.time, tracker.standing.fighters[0]
        frame = Frame(self.world, program, who, tracker.standing.enemies[who][:1], Choices())
        declare(frame, NOTHING_DECLARED)
        if not is_allowed(frame):
            raise NotAllowed(program.refusals(frame))
        self.world.played.add(program.id)
        self.world.fuel = _FUEL - program.weight
        self.world.run(frame)
        tracker.after_upkeep()


_PLAYS_IN_A_TURN = range(limits.PLAYS_IN_A_TURN.most)
