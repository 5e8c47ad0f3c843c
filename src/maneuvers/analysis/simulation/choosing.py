"""What the fighter who is up does in a simulation, and how their target answers."""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

from maneuvers.analysis.simulation.default_tactics import DefaultTactics
from maneuvers.analysis.simulation.fight_world import FightWorld
from maneuvers.analysis.simulation.options import NO_DEFENSE, Option, as_told, choices_of, defender_of
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.aiming import declare, is_allowed
from maneuvers.engine.runtime.other_maneuvers import passed_on
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.world import NOTHING_DECLARED, Choices, DeclaredDefenses, Frame
from maneuvers.engine.scenes.state import SceneState, Sheet
from maneuvers.engine.turns import Standing, Turns, holds
from maneuvers.formulas.terms import Constant
from maneuvers.rules.model.declarations import OFF_HAND
from maneuvers.rules.model.fight_rules import Tactic, Tactics

Chosen = Mapping[str, Any]
_NO_CHOICES: Chosen = {}


def _always_first(defenses: "list[_Entry] | None") -> DeclaredDefenses | None:
    """The defense that someone tries first against anything, if they have one."""
    if not defenses:
        return None if defenses is None else NO_DEFENSE
    tactic, _, choices, declared, _ = defenses[0]
    return None if tactic.when or tactic.target or choices is None else declared


def tactics_of(turns: Turns, scene: SceneState, who: str) -> Tactics:
    """Each list is their own, or else their side's."""
    given = scene.cast.lineup.tactics
    own, shared = given.get(who, Tactics()), given.get(turns.side_of[who], Tactics())
    return Tactics(*(theirs if mine is None else mine for mine, theirs in zip(own, shared, strict=True)))


class _Entry(NamedTuple):
    """A tactic, with what can be settled of it before the fight."""

    tactic: Tactic
    program: Program
    # None if they depend on how things stand.
    choices: Chosen | None
    # As a defense with those choices.
    declared: DeclaredDefenses
    # Its `when` is the same for every target.
    asks_once: bool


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
        entries = cache(lambda given: None if given is None else list(map(self._entry, given)))
        self._attacks: dict[str, list[_Entry] | None] = {who: entries(own.attack) for who, own in tactics.items()}
        self._defenses: dict[str, list[_Entry] | None] = {who: entries(own.defend) for who, own in tactics.items()}
        self._first_defense = {who: _always_first(own) for who, own in self._defenses.items()}
        # The last frame that was refused.
        self._refused: Frame | None = None

    @cached_property
    def default(self) -> DefaultTactics:
        return DefaultTactics(self._turns, self._start)

    def _entry(self, tactic: Tactic) -> _Entry:
        program = self.engine.program(tactic.maneuver) if tactic.maneuver else self.engine.no_steps
        choices, declared = None, DeclaredDefenses(program) if program.rule else NO_DEFENSE
        if all(isinstance(formula.term, Constant) for _, formula in tactic.choose):
            choices = passed_on(Frame(self.world, program, "", (), Choices()), tactic.choose, program)
            declared = Option(program.id, tuple(choices.items())).as_a_defense(self.engine) if choices else declared
        asks_once = tactic.when is not None and program.formulas.ignores_the_target(tactic.when.term)
        return _Entry(tactic, program, choices, declared, asks_once)

    def chosen(self, who: str, standing: Standing) -> Frame | None:
        """None if they let the turn pass."""
        entries = self._attacks[who]
        if entries is None:
            return self._by_default(who, standing)
        for tactic, program, fixed, _, asks_once in entries:
            _, when, named, _ = tactic
            if named and (named == who or named in standing.down):
                continue
            for target in (named,) if named else standing.enemies[who]:
                choices = fixed
                if when or choices is None:
                    assumed = NO_DEFENSE if asks_once and choices is not None else NOTHING_DECLARED
                    frame = self._frame(program, who, target, _NO_CHOICES, assumed)
                    if when and not holds(when, frame):
                        if asks_once and self._has_one_hand(who):
                            break
                        continue
                    if choices is None and (choices := choices_of(tactic, frame)) is None:
                        continue
                if program.rule is None:
                    return None
                first = self._first_defense[target] if program.takes_defense else NO_DEFENSE
                if first is not None and (chosen := self._if_allowed(program, who, target, choices, first)):
                    return chosen
                if first is not NO_DEFENSE and (chosen := self._answered(program, who, target, choices, first)):
                    return chosen
                refused = self._refused if fixed is not None and self._has_one_hand(who) else None
                if refused and program.requirements.rules_out_every_target(refused):
                    break
        return None

    def _has_one_hand(self, who: str) -> bool:
        """With a second weapon, which one they use may depend on the target."""
        return self.world.sheets[who].row[self.world.layout.index[OFF_HAND]] is None

    def _by_default(self, who: str, standing: Standing) -> Frame | None:
        for enemy in standing.enemies[who]:
            for option, target, _ in self.default.attacks(self._just(who, enemy), who, enemy):
                program, choices = self.engine.program(option.id), dict(option.choices)
                if program.takes_defense and self._defenses[target] != []:
                    frame = self._answered(program, who, target, choices, None)
                else:
                    frame = self._if_allowed(program, who, target, choices, NO_DEFENSE)
                if frame:
                    return frame
        return None

    def _just(self, *people: str) -> SceneState:
        """A scene of these alone, which later plays will not change."""
        sheets = self.world.sheets
        own = {who: Sheet(sheets[who].values.copy(), sheets[who].conditions) for who in people}
        return SceneState(self.cast, own, self.world.situation)

    def _frame(self, program: Program, who: str, target: str, choices: Chosen, declared: DeclaredDefenses) -> Frame:
        frame = Frame(self.world, program, who, (target,), Choices(choices))
        declare(frame, declared)
        return frame

    def _if_allowed(
        self, program: Program, who: str, target: str, choices: Chosen, declared: DeclaredDefenses
    ) -> Frame | None:
        frame = Frame(self.world, program, who, (target,), Choices(choices))
        declare(frame, declared)
        if not (frame.defense is None and program.requirements.quick_test(frame)) and not is_allowed(frame):
            self._refused = frame
            return None
        if self.tries_first:
            scene = SceneState(self.cast, self.world.sheets, self.world.situation)
            if Play(self.engine, scene, program, who, (target,), declared, True, choices).refusals():
                self._refused = None
                return None
        return frame

    def _answered(
        self, program: Program, who: str, target: str, choices: Chosen, tried: DeclaredDefenses | None
    ) -> Frame | None:
        """The attack with the target's defense. If none is allowed, they have whatever the game assumes."""
        attack = self._if_allowed(program, who, target, choices, NOTHING_DECLARED)
        entries = self._defenses[target]
        if attack is None or entries is None:
            return attack and self._defended_by_default(attack)
        for tactic, defense, fixed, declared, _ in entries[1:] if tried else entries:
            if tactic.target not in (None, who):
                continue
            if tactic.when or fixed is None:
                asked = (
                    self._frame(program, who, target, choices, DeclaredDefenses(defense)) if defense.rule else attack
                )
                if (option := as_told(tactic, defender_of(asked, defense))) is None:
                    continue
                declared = option.as_a_defense(self.engine) if defense.rule and fixed is None else declared
            if frame := self._if_allowed(program, who, target, choices, declared):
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
