"""What a fighter who has no tactics would do, best first. It is worked out once for each view of two fighters."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, TypeVar

from maneuvers.analysis.simulation.evaluator import Evaluator, ExpectedDamage
from maneuvers.analysis.simulation.options import NO_DEFENSE, Option, defender_of, ways_to_play
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.interactive import play_through
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.reads import holds
from maneuvers.engine.runtime.reasons import Absent, MissingTrait, NotAllowed
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.turns import Turns

T = TypeVar("T")
_KEPT = 20_000
# Getting ready, as by drawing a weapon, must make the attacks after it this many times as good.
_WORTH_A_TURN = 1.5
_TRIES_FOR_A_SUCCESS = 20
_MOST_IN_A_TURN = 4
# Differences smaller than this are rounding.
_DIGITS = 9


class Attack(NamedTuple):
    option: Option
    target: str
    damage: float


class DefenseOption(NamedTuple):
    option: Option
    saves: float
    gives_up_attack: bool


class DefaultTactics:
    def __init__(self, turns: Turns, start: SceneState) -> None:
        self.turns = turns
        self.evaluator = Evaluator(turns, start)
        game = turns.engine.game
        self._maneuvers = game.playable(defenses=False)
        self._defenses = game.playable(defenses=True)
        self._preparations = [id for id in self._maneuvers if game.ordinary not in game.rules[id].lineage]
        self._known: dict[Hashable, Any] = {}

    def _once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._known:
            value = work_out()
            if len(self._known) > _KEPT:
                self._known.clear()
            self._known[key] = value
        known: T = self._known[key]
        return known

    def attacks(self, scene: SceneState, who: str, target: str) -> list[Attack]:
        """Any preparation that is worth a turn, and then whatever can be expected to hurt."""
        key, view = self.evaluator.view(scene, who, target)

        def work_out() -> list[Attack]:
            attacks = self._hurting(view, who, target)
            preparations = self._preparing(view, who, target, attacks[0].damage if attacks else 0)
            plays = {
                each: each.option.play(self.turns.engine, view, who, each.target) for each in preparations + attacks
            }
            legal = [each for each in attacks if not plays[each].refusals()]
            legal.sort(key=lambda each: -each.damage * self._times_in_a_turn(plays[each]))
            return [each for each in preparations if not plays[each].refusals()] + legal

        return self._once(("attacks", key), work_out)

    def _times_in_a_turn(self, play: Play) -> int:
        """How often it could be played before the turn is used up, since two light blows may beat a heavy one."""
        can_act, times, random = self.turns.rules.can_act, 1, Random(0).random
        with suppress(NotAllowed, Absent, MissingTrait):
            while can_act and times < _MOST_IN_A_TURN:
                play = play._replace(scene=play.scene_after(play_through(play, None, random)))
                if not self.turns.value(can_act, self.turns.reading(play.scene), play.actor):
                    break
                times += 1
        return times

    def best_damage(self, scene: SceneState, who: str, target: str) -> float:
        """What their best attack would do, if it were their turn."""
        with suppress(MissingTrait):
            return next((each.damage for each in self._hurting(scene, who, target)), 0)
        return 0

    def _hurting(self, scene: SceneState, who: str, target: str) -> list[Attack]:
        key, view = self.evaluator.view(scene, who, target)

        def work_out() -> list[Attack]:
            found, gaps = [], []
            for id in (id for id in self._maneuvers if self.evaluator.may_hurt(self.turns.overruled.program(id))):
                try:
                    for option, play in self._allowed(id, view, who, target):
                        found.append(Attack(option, target, round(self._worth(play).damage, _DIGITS)))
                except MissingTrait as gap:
                    gaps.append(gap)
            hurting = sorted((each for each in found if each.damage > 0), key=lambda each: -each.damage)
            if gaps and not hurting:
                raise gaps[0]  # They would otherwise stand idle for no reason that anyone could see.
            return hurting

        return self._once(("hurting", key), work_out)

    def _allowed(self, id: str, view: SceneState, who: str, target: str) -> Iterator[tuple[Option, Play]]:
        """The ways to play it, whoever's turn it is."""
        engine = self.turns.overruled
        for option in ways_to_play(Option(id).play(engine, view, who, target).preview(), self.turns.rules.also_try):
            play = option.play(engine, view, who, target)
            if not play.refusals():
                yield option, play

    def _worth(self, play: Play) -> ExpectedDamage:
        with suppress(NotAllowed, Absent):
            return self.evaluator.worth(play)
        return ExpectedDamage(0, 0)

    def _preparing(self, view: SceneState, who: str, target: str, now: float) -> list[Attack]:
        found = []
        givers = (held.giver for held in view.sheets[who].conditions if held.giver not in ("", who))
        for other in dict.fromkeys((target, *givers)):
            for id in self._preparations:
                with suppress(MissingTrait):
                    for option, play in self._allowed(id, view, who, other):
                        after = _after_a_success(play)
                        gain = (self.best_damage(after, who, target) if after else 0) - now
                        if gain > 0 and (expected := now + gain * self._worth(play).success) > _WORTH_A_TURN * now:
                            found.append(Attack(option, other, expected))
        return sorted(found, key=lambda each: -each.damage)

    def defenses(self, scene: SceneState, attack: Option, who: str, target: str) -> list[DefenseOption]:
        """The target's defenses that would do some good."""
        key, view = self.evaluator.view(scene, who, target)

        def work_out() -> list[DefenseOption]:
            found = list(self._saving(*(attack.play(each, view, who, target) for each in self._engines)))
            return sorted((each for each in found if each.saves > 0), key=lambda each: -each.saves)

        return self._once(("defenses", attack, key), work_out)

    @property
    def _engines(self) -> tuple[Engine, Engine]:
        return self.turns.engine, self.turns.overruled

    def _saving(self, attack: Play, unbound: Play) -> Iterator[DefenseOption]:
        rules, game = self.turns.rules, attack.engine.game
        assert attack.program.rule is not None
        answering = [id for id in self._defenses if game.rules[id].can_answer(attack.program.rule)]
        for id in answering if attack.program.takes_defense else ():
            frame = defender_of(Option(id).against(attack).preview(), attack.engine.program(id))
            with suppress(MissingTrait):
                for option in ways_to_play(frame, rules.also_try):
                    if option.against(attack).refusals():
                        continue
                    bare, met = self._worth(unbound._replace(declared=NO_DEFENSE)), self._worth(option.against(unbound))
                    costly = rules.gives_up_attack is not None and holds(rules.gives_up_attack, frame)
                    yield DefenseOption(option, round(bare.damage - met.damage, _DIGITS), costly)


def _after_a_success(play: Play) -> SceneState | None:
    random = Random(0).random
    for _ in range(_TRIES_FOR_A_SUCCESS):
        if play.succeeded(world := play_through(play, None, random)):
            return play.scene_after(world)
    return None
