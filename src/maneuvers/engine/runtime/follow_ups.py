"""Starts a maneuver that another one performs."""

import copy
from typing import TYPE_CHECKING, Any

from maneuvers.engine.runtime import modifiers
from maneuvers.engine.runtime.aiming import aim_at, assumed_defense
from maneuvers.engine.runtime.log import ManeuverSkipped
from maneuvers.engine.runtime.other_maneuvers import choices_for, passed_on
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.reasons import Misuse, NotAllowed, Reason
from maneuvers.engine.runtime.running import hand_over
from maneuvers.engine.runtime.world import Choices, DeclaredDefenses, Defense, Frame
from maneuvers.formulas.terms import SideManeuver
from maneuvers.rules.model.declarations import SUCCESS
from maneuvers.rules.model.steps import Perform

if TYPE_CHECKING:
    from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas


class FollowUp:
    """The operation for a `perform` step."""

    def __init__(self, step: Perform, formulas: "ManeuverFormulas") -> None:
        code = formulas.code
        self.step = step
        self.maneuver = code(step.maneuver.term)
        self.actor = code(step.actor.term) if step.actor else None
        self.target = code(step.target.term) if step.target else None
        self.defense = code(step.defense.term, True) if step.defense else None
        self.passes_on = bool(step.defense and step.defense.term.uses(SideManeuver))
        self.modifiers = [modifiers.pending(each, code) for each in step.modifiers]

    def begin(self, frame: Frame) -> Frame | None:
        child = self._child(frame)
        program = child.program
        assert program.rule is not None
        reasons: list[Reason]
        reasons = [Misuse("only a defense", program.name)] if program.rule.answers else program.refusals(child)
        if not reasons:
            return frame.world.begin(child)
        if self.step.required:
            raise NotAllowed(reasons)
        frame.world.note(ManeuverSkipped(frame.depth, program, reasons))
        if self.step.slot:
            hand_over(frame, self.step.slot, {SUCCESS: False})
        return None

    def _child(self, frame: Frame) -> Frame:
        program = frame.world.program(self.maneuver(frame))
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
        if self.defense:
            self._give_defense(frame, child)
        if who == frame.actor:
            child.take_up_weapons(frame.hand, frame.target_hand if aimed_at == frame.target else "")
        else:
            child.take_up_weapons()
        if self.defense is None:
            child.defense = assumed_defense(child)
        return child

    def _give_defense(self, frame: Frame, child: Frame) -> None:
        """A declared defense that is passed on is that of the follow-up's own target."""
        assert self.defense is not None
        passes_on = self.passes_on and child.actor == frame.actor
        if passes_on and child.target not in ("", frame.target):
            frame = copy.copy(frame)
            aim_at(frame, child.target)
        if id := self.defense(frame):
            child.defense = self._defense(frame, frame.world.program(id))
        if passes_on:
            child.declared = frame.declared
        elif child.defense:
            given = child.defense.choices.given.items()
            child.declared = DeclaredDefenses(child.defense.program, choices=tuple(("", id, *each) for each in given))
        else:
            child.declared = DeclaredDefenses(assumes=False)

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
