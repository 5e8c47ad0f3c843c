"""What the fighter who is up does in a simulation, and how their target answers."""

from collections.abc import Iterator
from typing import NamedTuple

from maneuvers.analysis.simulation.default_tactics import DefaultTactics
from maneuvers.analysis.simulation.options import NO_DEFENSE, Option, as_told, defender_in
from maneuvers.engine.play.play import Play
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.turns import Position, Turns
from maneuvers.rules.model.fight_rules import Tactic, Tactics


class Way(NamedTuple):
    """An attack with its defense. It is taken with this chance, unless an earlier way was."""

    play: Play
    chance: float = 1


def tactics_of(turns: Turns, scene: SceneState, who: str) -> Tactics:
    """Each list is their own, or else their side's."""
    given = scene.cast.lineup.tactics
    own, shared = given.get(who, Tactics()), given.get(turns.side_of[who], Tactics())
    return Tactics(*(theirs if mine is None else mine for mine, theirs in zip(own, shared, strict=True)))


class Chooser:
    def __init__(self, turns: Turns, start: SceneState) -> None:
        self.turns = turns
        self.engine = turns.engine
        self.instinct = DefaultTactics(turns, start)
        self.tactics = {who: tactics_of(turns, start, who) for who in turns.fighters}

    def ways(self, position: Position) -> list[Way]:
        """No ways at all, if they let the turn pass."""
        who = position.fighter
        told = self.tactics[who].attack
        for option, target in self._by_instinct(position) if told is None else self._as_told(position, told):
            attack = option.play(self.engine, position.scene, who, target)
            if not attack.refusals():
                return self._answered(attack, option)
        return []

    def _by_instinct(self, position: Position) -> Iterator[tuple[Option, str]]:
        for enemy in self.turns.enemies(position, position.fighter):
            for option, target, _ in self.instinct.attacks(position.scene, position.fighter, enemy):
                yield option, target

    def _as_told(self, position: Position, tactics: tuple[Tactic, ...]) -> Iterator[tuple[Option, str]]:
        engine, who = self.engine, position.fighter
        for tactic in tactics:
            program = engine.program(tactic.maneuver) if tactic.maneuver else engine.no_steps
            named = [each for each in (tactic.target,) if each and each != who and each not in position.down]
            for target in named if tactic.target else self.turns.enemies(position, who):
                option = as_told(tactic, Play(engine, position.scene, program, who, (target,)).preview())
                if option and not tactic.maneuver:
                    return
                if option:
                    yield option, target

    def _answered(self, attack: Play, option: Option) -> list[Way]:
        told = self.tactics[attack.targets[0]].defend
        if not attack.program.takes_defense or told == ():
            return [Way(attack._replace(declared=NO_DEFENSE))]
        return self._defended_by_instinct(attack, option) if told is None else [Way(self._defended(attack, told))]

    def _defended(self, attack: Play, tactics: tuple[Tactic, ...]) -> Play:
        """If none is allowed, the target has whatever defense the game assumes."""
        for tactic in (each for each in tactics if each.target in (None, attack.actor)):
            program = self.engine.program(tactic.maneuver) if tactic.maneuver else self.engine.no_steps
            option = as_told(tactic, defender_in(attack, program))
            if option and not tactic.maneuver:
                return attack._replace(declared=NO_DEFENSE)
            if option and not option.against(attack).refusals():
                return option.against(attack)
        return attack

    def _defended_by_instinct(self, attack: Play, option: Option) -> list[Way]:
        """The best defense that is free. One that is better but costs an attack is taken only some of the time.

        Always to take it would leave the weaker fighter never attacking, and never to take it would be no defense.
        """
        scene, who, target = attack.scene, attack.actor, attack.targets[0]
        costly = free = None
        for defense in self.instinct.defenses(scene, option, who, target):
            if (costly and defense.gives_up_attack) or defense.option.against(attack).refusals():
                continue
            if not defense.gives_up_attack:
                free = defense
                break
            costly = defense
        usual = Way(free.option.against(attack) if free else attack._replace(declared=NO_DEFENSE))
        if costly is None or (saved := costly.saves - (free.saves if free else 0)) <= 0:
            return [usual]
        given_up = self.instinct.best_damage(scene, target, who)
        return [Way(costly.option.against(attack), saved**2 / (saved**2 + given_up**2)), usual]
