"""What the fighter who is up does in a simulation, and how their target answers."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from maneuvers.analysis.simulation.default_tactics import DefaultTactics
from maneuvers.analysis.simulation.fight_world import FightWorld
from maneuvers.analysis.simulation.options import NO_DEFENSE, Option, as_told, defender_of
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.aiming import declare, is_allowed
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.world import NOTHING_DECLARED, Choices, Declared, Frame
from maneuvers.engine.scenes.state import SceneState, Sheet
from maneuvers.engine.turns import Standing, Turns
from maneuvers.rules.model.fight_rules import Tactic, Tactics

Chosen = Mapping[str, Any]
_NO_CHOICES: Chosen = {}


def tactics_of(turns: Turns, scene: SceneState, who: str) -> Tactics:
    """Each list is their own, or else their side's."""
    given = scene.cast.lineup.tactics
    own, shared = given.get(who, Tactics()), given.get(turns.side_of[who], Tactics())
    return Tactics(*(theirs if mine is None else mine for mine, theirs in zip(own, shared, strict=True)))


class Chooser:
    """Each method that gives a frame gives one that is allowed and ready to run, with its defense declared."""

    def __init__(self, turns: Turns, start: SceneState, world: FightWorld) -> None:
        self.engine = turns.engine
        self.world = world
        self.cast = start.cast
        self._turns, self._start = turns, start
        # Whether to run each play on a copy as far as its first roll, before taking it.
        self.tries_first = False
        tactics = {who: tactics_of(turns, start, who) for who in turns.fighters}
        self._attacks = {who: self._with_programs(own.attack) for who, own in tactics.items()}
        self._defenses = {who: self._with_programs(own.defend) for who, own in tactics.items()}
        self._first_defense = {who: self._always_first(own.defend) for who, own in tactics.items()}

    @cached_property
    def default(self) -> DefaultTactics:
        return DefaultTactics(self._turns, self._start)

    def _with_programs(self, tactics: tuple[Tactic, ...] | None) -> list[tuple[Tactic, Program]] | None:
        engine = self.engine
        if tactics is None:
            return None
        return [(each, engine.program(each.maneuver) if each.maneuver else engine.no_steps) for each in tactics]

    def _always_first(self, tactics: tuple[Tactic, ...] | None) -> Declared | None:
        """The defense that they try first against anything, if they have one."""
        if tactics is None or (tactics and tactics[0] != Tactic(tactics[0].maneuver)):
            return None
        return Declared(self.engine.program(tactics[0].maneuver)) if tactics and tactics[0].maneuver else NO_DEFENSE

    def chosen(self, who: str, standing: Standing) -> Frame | None:
        """None if they let the turn pass."""
        tactics = self._attacks[who]
        if tactics is None:
            return self._by_default(who, standing)
        for tactic, program in tactics:
            _, when, named, choose = tactic
            if named and (named == who or named in standing.down):
                continue
            for target in (named,) if named else standing.enemies[who]:
                choices = _NO_CHOICES
                if when or choose:
                    option = as_told(tactic, self._frame(program, who, target, choices, NOTHING_DECLARED))
                    if option is None:
                        continue
                    choices = dict(option.choices)
                if program.rule is None:
                    return None
                if frame := self._answered(program, who, target, choices):
                    return frame
        return None

    def _by_default(self, who: str, standing: Standing) -> Frame | None:
        for enemy in standing.enemies[who]:
            for option, target, _ in self.default.attacks(self._just(who, enemy), who, enemy):
                if frame := self._answered(self.engine.program(option.id), who, target, dict(option.choices)):
                    return frame
        return None

    def _just(self, *people: str) -> SceneState:
        """A scene of these alone, which later plays will not change."""
        sheets = self.world.sheets
        own = {who: Sheet(sheets[who].values.copy(), sheets[who].conditions) for who in people}
        return SceneState(self.cast, own, self.world.situation)

    def _frame(self, program: Program, who: str, target: str, choices: Chosen, declared: Declared) -> Frame:
        frame = Frame(self.world, program, who, (target,), Choices(choices))
        declare(frame, declared)
        return frame

    def _if_allowed(self, program: Program, who: str, target: str, choices: Chosen, declared: Declared) -> Frame | None:
        frame = Frame(self.world, program, who, (target,), Choices(choices))
        declare(frame, declared)
        if not is_allowed(frame):
            return None
        if self.tries_first or program.performs:
            scene = SceneState(self.cast, self.world.sheets, self.world.situation)
            if Play(self.engine, scene, program, who, (target,), declared, True, choices).refusals():
                return None
        return frame

    def _answered(self, program: Program, who: str, target: str, choices: Chosen) -> Frame | None:
        """The attack with the target's defense. If none is allowed, they have whatever the game assumes."""
        first = self._first_defense[target] if program.takes_defense else NO_DEFENSE
        if first is not None:
            frame = self._if_allowed(program, who, target, choices, first)
            if frame or first is NO_DEFENSE:
                return frame
        attack = self._if_allowed(program, who, target, choices, NOTHING_DECLARED)
        tactics = self._defenses[target]
        if attack is None or tactics is None:
            return attack and self._defended_by_default(attack)
        for tactic, defense in tactics[1:] if first else tactics:
            if tactic.target not in (None, who):
                continue
            declared = Declared(defense) if defense.rule else NOTHING_DECLARED
            option = as_told(tactic, defender_of(self._frame(program, who, target, choices, declared), defense))
            if option and (frame := self._against(attack, option if defense.rule else None)):
                return frame
        return attack

    def _against(self, attack: Frame, defense: Option | None) -> Frame | None:
        declared = defense.as_a_defense(self.engine) if defense else NO_DEFENSE
        return self._if_allowed(attack.program, attack.actor, attack.target, attack.choices.given, declared)

    def _defended_by_default(self, attack: Frame) -> Frame | None:
        """The best defense that is free. One that is better but costs an attack is taken only some of the time.

        Always to take it would leave the weaker fighter never attacking, and never to take it would be no defense.
        """
        who, target = attack.actor, attack.target
        scene, option = self._just(who, target), Option(attack.program.id, tuple(attack.choices.given.items()))
        costly = free = None
        saved = 0.0
        for defense in self.default.defenses(scene, option, who, target):
            if (costly and defense.gives_up_attack) or not (frame := self._against(attack, defense.option)):
                continue
            if not defense.gives_up_attack:
                free, saved = frame, saved - defense.saves
                break
            costly, saved = frame, defense.saves
        if costly and saved > 0:
            given_up = self.default.best_damage(scene, target, who)
            if self.world.random() < saved**2 / (saved**2 + given_up**2):
                return costly
        return free or self._against(attack, None)
