"""A maneuver or a defense with its choices made, as a simulated fighter weighs it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.other_maneuvers import passed_on
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.reads import holds
from maneuvers.engine.runtime.reasons import Absent
from maneuvers.engine.runtime.world import Choices, DeclaredDefenses, Frame
from maneuvers.engine.scenes.state import SceneState
from maneuvers.rules.model.fight_rules import Tactic

NO_DEFENSE = DeclaredDefenses(assumes=False)


class Option(NamedTuple):
    id: str
    # By slot.
    choices: tuple[tuple[str, Any], ...] = ()

    def play(self, engine: Engine, scene: SceneState, who: str, target: str) -> Play:
        return Play(
            engine, scene, engine.program(self.id), who, (target,), names_target=True, choices=dict(self.choices)
        )

    def as_a_defense(self, engine: Engine) -> DeclaredDefenses:
        choices = tuple([("", self.id, slot, value) for slot, value in self.choices])
        return DeclaredDefenses(engine.program(self.id), choices=choices)

    def against(self, attack: Play) -> Play:
        """The attack, with this as its defense."""
        return attack._replace(declared=self.as_a_defense(attack.engine))


def defender_of(attack: Frame, program: Program) -> Frame:
    """A frame for the target, in which to read formulas about the defense that is declared, or about none."""
    if program.rule and (defender := attack.defender()):
        return defender
    defender = Frame(attack.world, program, attack.target, (attack.actor,), Choices(), attack)
    defender.attack = attack
    return defender


def as_told(tactic: Tactic, frame: Frame) -> Option | None:
    """The frame's maneuver with the tactic's choices, unless the tactic does not apply."""
    if (tactic.when and not holds(tactic.when, frame)) or (choices := choices_of(tactic, frame)) is None:
        return None
    return Option(frame.program.id, tuple(choices.items()))


def choices_of(tactic: Tactic, frame: Frame) -> dict[str, Any] | None:
    """None if they read something that is not there."""
    try:
        return passed_on(frame, tactic.choose, frame.program)
    except Absent:
        return None


def ways_to_play(frame: Frame, also_try: tuple[Tactic, ...]) -> Iterator[Option]:
    """With its defaults, and then as the game suggests."""
    rule = frame.program.rule
    assert rule is not None
    yield Option(rule.id)
    for tactic in also_try:
        if tactic.maneuver in (None, *rule.lineage) and (option := as_told(tactic, frame)) and option.choices:
            yield option
