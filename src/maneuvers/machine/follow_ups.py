"""Starts the maneuvers within a play: its defense, and its follow-ups."""

from collections.abc import Mapping
from typing import Any

from maneuvers.formulas.slots import Part
from maneuvers.machine import modifiers
from maneuvers.machine.log import Skipped
from maneuvers.machine.other_maneuvers import choices_for, passed_on
from maneuvers.machine.program import DEFENSE, Formulas, Program
from maneuvers.machine.reasons import NO_TARGET, Misuse, NotAllowed, Reason
from maneuvers.machine.running import enter, hand_over
from maneuvers.machine.world import Choices, Defense, Frame
from maneuvers.model.declarations import SUCCESS
from maneuvers.model.steps import Perform

DEFENSE_SUCCEEDED = Part(DEFENSE, SUCCESS)


def assume_defense(frame: Frame, given: Mapping[str, Any]) -> None:
    """With no defense named, the target has the one that the record assumes, if any."""
    default = frame.program.default_defense
    if default and frame.target and (id := default(frame)):
        frame.defense = Defense(frame.world.rules.program(id), Choices(given), assumed=True)


def defense_refusals(attack: Frame) -> list[Reason]:
    defender = attack.defender()
    if defender is None:
        return [NO_TARGET]
    defense = defender.program
    assert defense.rule is not None and attack.program.rule is not None
    if not defense.rule.answers:
        return [Misuse("not a defense", defense.name)]
    if not defense.rule.can_answer(attack.program.rule):
        return [Misuse("wrong defense", defense.name, attack.program.name)]
    return defense.refusals(defender)


def defend(frame: Frame, resume: int) -> int:
    defender = frame.defender()
    if defender is None:
        return resume
    # The first target's defense was checked with the attack, unless it has been used since.
    checked = frame.target == frame.targets[0] and DEFENSE_SUCCEEDED not in frame.variables
    if not checked and (reasons := defense_refusals(frame)):
        frame.world.note(Skipped(frame.depth, defender.program, reasons))
        hand_over(frame, DEFENSE, {SUCCESS: False})
        return resume
    return enter(defender, resume)


class FollowUp:
    """The operation for a `perform` step."""

    def __init__(self, step: Perform, formulas: Formulas, resume: int) -> None:
        code = formulas.code
        self.step = step
        self.resume = resume
        self.maneuver = code(step.maneuver.term)
        self.actor = code(step.actor.term) if step.actor else None
        self.target = code(step.target.term) if step.target else None
        self.defense = code(step.defense.term, True) if step.defense else None
        self.modifiers = [modifiers.pending(each, code) for each in step.modifiers]

    def __call__(self, frame: Frame) -> int:
        child = self._child(frame)
        program = child.program
        assert program.rule is not None
        reasons: list[Reason]
        reasons = [Misuse("only a defense", program.name)] if program.rule.answers else program.refusals(child)
        if not reasons:
            return enter(child, self.resume)
        if self.step.required:
            raise NotAllowed(reasons)
        frame.world.note(Skipped(frame.depth, program, reasons))
        if self.step.slot:
            hand_over(frame, self.step.slot, {SUCCESS: False})
        return self.resume

    def _child(self, frame: Frame) -> Frame:
        program = frame.world.rules.program(self.maneuver(frame))
        who = self.actor(frame) if self.actor else frame.actor
        opponent = frame.actor if who == frame.target else frame.target
        aimed_at = self.target(frame) if self.target else opponent
        targets = () if aimed_at in ("", who) else (aimed_at,)
        chosen = choices_for(frame, self.step.maneuver.term, program)
        choices = Choices({**chosen, **passed_on(frame, self.step.choose, program)})
        lasting = [each for each in frame.modifiers if each.lasting and who == frame.actor]
        applied = (*lasting, *modifiers.active(self.modifiers, frame))
        child = Frame(frame.world, program, who, targets, choices, frame, applied)
        child.returns = self.step.slot
        if self.defense and (id := self.defense(frame)):
            child.defense = self._defense(frame, frame.world.rules.program(id))
        if who == frame.actor:
            child.take_up_weapons(frame.hand, frame.target_hand if aimed_at == frame.target else "")
        else:
            child.take_up_weapons()
        if self.defense is None:
            assume_defense(child, {})
        return child

    def _defense(self, frame: Frame, program: Program) -> Defense:
        given: dict[str, Any] = {}
        if frame.defense and frame.defense.program.id == program.id:
            # It is the defense that was declared, with all that was settled for it then.
            declared = frame.defense.choices
            known = program.formulas.choices
            given = {slot: value for slot, value in declared.defaults.items() if not known[slot].mid_play}
            given.update(declared.given)
        given.update(passed_on(frame, self.step.defense_chooses, program))
        return Defense(program, Choices(given), assumed=not self.step.required)
