"""What the fighter who is up does in a simulation, and how their target answers."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from maneuvers.analysis.simulation.default_tactics import DefaultTactics
from maneuvers.analysis.simulation.fight_world import FightWorld
from maneuvers.analysis.simulation.options import NO_DEFENSE, Option, choices_of, defender_of
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.aiming import assumed_defense, declare, is_allowed, may_be_defended, named_defense
from maneuvers.engine.runtime.other_maneuvers import passed_on
from maneuvers.engine.runtime.reads import holds
from maneuvers.engine.runtime.world import NOTHING_DECLARED, Choices, DeclaredDefenses, Defense, Frame
from maneuvers.engine.scenes.state import SceneState, Sheet
from maneuvers.engine.turns import Standing, Turns
from maneuvers.formulas.terms import Constant
from maneuvers.rules.model.declarations import OFF_HAND, Gear
from maneuvers.rules.model.fight_rules import Tactic, Tactics

Chosen = Mapping[str, Any]


def tactics_of(turns: Turns, scene: SceneState, who: str) -> Tactics:
    """Each list is their own, or else their side's."""
    given = scene.cast.lineup.tactics
    own, shared = given.get(who, Tactics()), given.get(turns.side_of[who], Tactics())
    return Tactics(*(theirs if mine is None else mine for mine, theirs in zip(own, shared, strict=True)))


class _Entry:
    """One fighter's tactic, with what can be settled of it before the fight."""

    def __init__(self, tactic: Tactic, who: str, world: FightWorld) -> None:
        engine = world.rules
        self.tactic = tactic
        self.program = program = engine.program(tactic.maneuver) if tactic.maneuver else engine.no_steps
        self.frame = Frame(world, program, who, (), Choices())
        # None if they depend on how things stand.
        self.choices: Chosen | None = None
        # As a defense with those choices.
        self.declared = DeclaredDefenses(program) if program.rule else NO_DEFENSE
        if all(isinstance(formula.term, Constant) for _, formula in tactic.choose):
            self.choices = passed_on(self.frame, tactic.choose, program)
            if self.choices:
                self.declared = Option(program.id, tuple(self.choices.items())).as_a_defense(engine)
        self.interrupts = program.rule is not None and not program.answers
        # The same again, for a frame that takes this entry's own to defend in.
        self.defense = None
        if program.answers and self.choices is not None:
            self.frame.choices.given, self.defense = self.choices, Defense(program, self.frame.choices)
        self.is_sure = tactic.when is None and self.choices is not None
        formulas, read = program.formulas, (tactic.when, *(formula for _, formula in tactic.choose))
        self.reads_only_sheets = all(formulas.reads_only_sheets(each.term) for each in read if each)
        # Its `when` is the same for every target.
        self.asks_once = tactic.when is not None and formulas.ignores_the_target(tactic.when.term)
        # One that was last refused whoever the target was is likely to be so again.
        self.was_ruled_out = False


class Chooser:
    """Each method that gives a frame gives one that is allowed and ready to run, with its defense declared."""

    def __init__(self, turns: Turns, start: SceneState, world: FightWorld) -> None:
        self.engine = turns.engine
        self.world = world
        self.cast = start.cast
        self._turns, self._start = turns, start
        # Whether to run each play on a copy as far as its first roll, before taking it.
        self.tries_first = False

        def entries(who: str, given: tuple[Tactic, ...] | None) -> list[_Entry] | None:
            return None if given is None else [_Entry(tactic, who, world) for tactic in given]

        tactics = {who: tactics_of(turns, start, who) for who in turns.fighters}
        self._attacks = {who: entries(who, own.attack) for who, own in tactics.items()}
        self._defenses = {who: entries(who, own.defend) for who, own in tactics.items()}
        self._off_hand = world.layout.index[OFF_HAND]

    @cached_property
    def default(self) -> DefaultTactics:
        return DefaultTactics(self._turns, self._start)

    def chosen(self, who: str, standing: Standing) -> Frame | None:
        """None if they let the turn pass."""
        entries = self._attacks[who]
        if entries is None:
            return self._by_default(who, standing)
        for entry in entries:
            named, program = entry.tactic.target, entry.program
            if named and (named == who or named in standing.down):
                continue
            if entry.was_ruled_out and self._is_ruled_out(entry):
                continue
            for target in (named,) if named else standing.enemies[who]:
                choices = entry.choices if entry.is_sure else self._as_told(entry, who, target)
                if choices is None:
                    if entry.asks_once and entry.choices is not None and self._has_one_hand(who):
                        break
                    continue
                if program.rule is None:
                    return None
                entry.frame.start_again(target, choices)
                if ready := self._answered(entry.frame):
                    return ready
                if entry.choices is not None and self._is_ruled_out(entry):
                    break
        return None

    def _has_one_hand(self, who: str) -> bool:
        """With a second weapon, which one they use may depend on the target."""
        return self.world.sheets[who].row[self._off_hand] is None

    def _is_ruled_out(self, entry: _Entry) -> bool:
        """For one whose frame has just been refused, now or the last time."""
        frame, requirements = entry.frame, entry.program.requirements
        frame.choices.defaults.clear()
        entry.was_ruled_out = self._has_one_hand(frame.actor) and requirements.rules_out_every_target(frame)
        return entry.was_ruled_out

    def _as_told(self, entry: _Entry, who: str, target: str, attack: Frame | None = None) -> Chosen | None:
        """Its choices, unless it does not apply. A defense is given the `attack`."""
        program, when = entry.program, entry.tactic.when
        if entry.reads_only_sheets:
            frame = entry.frame
            frame.target, frame.targets = target, (target,)
        elif attack:
            declared = DeclaredDefenses(program) if program.rule else NOTHING_DECLARED
            frame = defender_of(self._afresh(attack, declared), program)
        else:
            declare(frame := Frame(self.world, program, who, (target,), Choices()), NOTHING_DECLARED)
        if when and not holds(when, frame):
            return None
        return choices_of(entry.tactic, frame) if entry.choices is None else entry.choices

    def _by_default(self, who: str, standing: Standing) -> Frame | None:
        for enemy in standing.enemies[who]:
            for option, target, _ in self.default.attacks(self._just(who, enemy), who, enemy):
                choices = Choices(dict(option.choices))
                if ready := self._answered(Frame(self.world, self.engine.program(option.id), who, (target,), choices)):
                    return ready
        return None

    def _just(self, *people: str) -> SceneState:
        """A scene of these alone, which later plays will not change."""
        sheets = self.world.sheets
        own = {who: Sheet(sheets[who].values.copy(), sheets[who].conditions) for who in people}
        return SceneState(self.cast, own, Gear(self.world.situation))

    def _afresh(self, attack: Frame, declared: DeclaredDefenses) -> Frame:
        frame = Frame(self.world, attack.program, attack.actor, attack.targets, Choices(attack.choices.given))
        declare(frame, declared)
        return frame

    def _answered(self, attack: Frame) -> Frame | None:
        """A new frame's attack, with the target's defense. If none is allowed, they have whatever the game assumes."""
        program = attack.program
        if program.pick_hands:
            program.pick_hands(attack)
        entries = self._defenses[attack.target]
        if not program.takes_defense:
            entries = [each for each in entries or () if each.interrupts]
        # Mostly it is checked just once, and each defense is then tried in the same frame.
        is_checked = program.requirements.ignores_the_defense and not self.tries_first
        if is_checked and not (program.requirements.quick_test(attack) or is_allowed(attack)):
            return None
        if entries is None:
            return self._against(attack, NOTHING_DECLARED) and self._defended_by_default(attack)
        if not entries:
            attack.declared = NO_DEFENSE
            return attack if is_checked else self._against(attack, NO_DEFENSE)
        for entry in entries:
            declared = entry.declared
            if entry.tactic.target not in (None, attack.actor):
                continue
            if not entry.is_sure:
                if (choices := self._as_told(entry, attack.target, attack.actor, attack)) is None:
                    continue
                if entry.choices is None and entry.program.rule:
                    declared = Option(entry.program.id, tuple(choices.items())).as_a_defense(self.engine)
            if is_checked and entry.defense:
                attack.declared, attack.defense = declared, entry.defense
                if may_be_defended(attack, entry.frame):
                    return attack
            elif ready := self._against(attack, declared, is_checked and not entry.interrupts):
                return ready
        return self._against(attack, NOTHING_DECLARED, is_checked)

    def _against(self, attack: Frame, declared: DeclaredDefenses, is_checked: bool = False) -> Frame | None:
        if is_checked:
            attack.declared = declared
            attack.defense = named_defense(attack) or assumed_defense(attack)
            return attack if attack.defense is None or may_be_defended(attack) else None
        if not is_allowed(frame := self._afresh(attack, declared)):
            return None
        if self.tries_first:
            scene = SceneState(self.cast, self.world.sheets, self.world.situation)
            given = frame.program, frame.actor, frame.targets, declared, True, frame.choices.given
            return None if Play(self.engine, scene, *given).refusals() else frame
        return frame

    def _defended_by_default(self, attack: Frame) -> Frame | None:
        """The best defense that is free. One that is better but costs an attack is taken only some of the time.

        Always to take it would leave the weaker fighter never attacking, and never to take it would be no defense.
        """
        who, target = attack.actor, attack.target
        scene, option = self._just(who, target), Option(attack.program.id, tuple(attack.choices.given.items()))
        costly = free = None
        saved = 0.0
        for defense in self.default.defenses(scene, option, who, target):
            declared = defense.option.as_a_defense(self.engine) if defense.option else NO_DEFENSE
            if (costly and defense.gives_up_attack) or not (frame := self._against(attack, declared)):
                continue
            if not defense.gives_up_attack:
                free, saved = frame, saved - defense.saves
                break
            costly, saved = frame, defense.saves
        if costly and saved > 0:
            given_up = self.default.best_damage(scene, target, who)
            if self.world.random() < saved**2 / (saved**2 + given_up**2):
                return costly
        return free or self._against(attack, NO_DEFENSE)
