"""Maneuvers that a target plays in answer to one that is declared, in place of a defense.

Each is named and checked as a defense is. It then runs in a frame of its own, before the declared maneuver's steps or
after them, and whichever of the two comes second is checked again.
"""

import copy
from typing import NamedTuple

from maneuvers.common.places import Place
from maneuvers.engine.runtime.aiming import assumed_defense, defense_refusals, named_defense
from maneuvers.engine.runtime.log import ManeuverSkipped
from maneuvers.engine.runtime.reasons import Reason
from maneuvers.engine.runtime.world import Defense, Frame
from maneuvers.formulas.slots import Local, Slot

# The interruptions that are still to come, and whether the declared maneuver goes on after those before it.
BEFORE, AFTER, GOES_ON = Local("interruptions before"), Local("interruptions after"), Local("goes on")
# The fight's requirements that a maneuver did not meet as it was declared. Outside a fight there may be some.
UNMET = Local("unmet when declared")
# It is set in the frame of one whose declaring has been told already.
WAS_DECLARED = Local("was declared")


class _Waiting(NamedTuple):
    who: str
    answer: Defense
    unmet: frozenset[Place]
    # The steps for its declaring have run.
    is_declared: bool = False


def line_up(frame: Frame) -> None:
    """Take the interruptions out of what was declared, so that only defenses are left there."""
    declared, waiting = frame.declared, []
    for who in dict.fromkeys((*frame.targets, *dict(declared.named))):
        aimed = copy.copy(frame)
        aimed.target = who
        aimed.defense = answer = frame.defense if who == frame.target else named_defense(aimed)
        if answer is None or answer.program.answers or who == frame.actor:
            continue
        # Checking it settles its default choices, as they stand before anything is paid.
        if reasons := defense_refusals(aimed):
            frame.world.note(ManeuverSkipped(frame.depth, answer.program, reasons))
        else:
            waiting.append(_Waiting(who, answer, _unmet(aimed.defender() or aimed)))
    frame.variables[UNMET] = _unmet(frame)
    frame.variables[BEFORE], frame.variables[AFTER] = tuple(waiting), ()
    # Whoever interrupts may still have the defense that the rules assume, which the interruption may even give them.
    named = {who: declared.usual for who in frame.targets if declared.usual or not declared.assumes}
    named |= declared.named
    kept = tuple([(who, program) for who, program in named.items() if program is None or program.answers])
    frame.declared = declared._replace(usual=None, assumes=True, named=kept)


def next_interruption(frame: Frame, queue: Slot) -> Frame | None:
    world, variables = frame.world, frame.variables
    while waiting := variables[queue]:
        first, variables[queue] = waiting[0], waiting[1:]
        own = _frame_for(frame, first)
        assert own.program.rule is not None and frame.program.rule is not None
        interrupt = own.program.rule.interrupt_of(frame.program.rule)
        assert interrupt is not None
        if interrupt.steps and not first.is_declared:
            variables[queue] = (first._replace(is_declared=True), *waiting[1:])
            own.program = own.program.declaring[interrupt.steps]
            return world.begin(own)
        if queue is BEFORE and interrupt.first and not own.program.formulas.reader(interrupt.first)(own):
            variables[AFTER] += (first,)
        elif reasons := _checked_again(own, first.unmet):
            world.note(ManeuverSkipped(frame.depth, own.program, reasons))
        else:
            return world.begin(own)
    return None


def _unmet(frame: Frame) -> frozenset[Place]:
    return frozenset(each.requirement.check.at for each in frame.program.requirements.against_turns(frame))


def _checked_again(frame: Frame, unmet_before: frozenset[Place]) -> list[Reason]:
    """Whatever has just happened that would stop it in a fight, such as a stun, stops it outside one too."""
    if reasons := frame.program.refusals(frame):
        return reasons
    unmet = frame.program.requirements.against_turns(frame)
    return [each for each in unmet if each.requirement.check.at not in unmet_before]


def _frame_for(frame: Frame, waiting: _Waiting) -> Frame:
    program, choices, _ = waiting.answer
    own = Frame(frame.world, program, waiting.who, (frame.actor,), choices.copy(), frame)
    own.attack = frame
    own.adjusted = bool(frame.modifiers)
    own.take_up_weapons("", frame.hand)
    own.defense = assumed_defense(own)
    if waiting.is_declared:
        own.variables[WAS_DECLARED] = True
    return own


def go_on_if_allowed(frame: Frame) -> None:
    """An interruption may have given the target a defense to assume, or made the maneuver impossible."""
    frame.defense = named_defense(frame) or assumed_defense(frame)
    frame.checked_defender = frame.lapsed = None
    reasons = _checked_again(frame, frame.variables[UNMET])
    if reasons:
        frame.world.note(ManeuverSkipped(frame.depth, frame.program, reasons))
    elif frame.lapsed:
        frame.world.note(frame.lapsed)
    frame.variables[GOES_ON] = not reasons
