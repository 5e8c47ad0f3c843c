"""Runs programs, finishes the frames that they run in, and gives their faults a place."""

from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.common.places import Place
from maneuvers.engine.runtime.log import Finished, new
from maneuvers.engine.runtime.reasons import Absent, AbsentTooLate
from maneuvers.engine.runtime.world import Frame, World
from maneuvers.formulas.slots import Slot
from maneuvers.rules.model.declarations import Choice

# What generated code gives to stop the play at a roll.
STOP = object()


class Undecided(Exception):
    """A world raises this to stop at a mid-play choice.

    An operation reads all that it needs before it changes anything, so it is simply run again after the answer.
    """

    def __init__(self, frame: Frame, choice: Choice, default: object) -> None:
        self.frame = frame
        self.choice = choice
        self.default = default


def run(world: World) -> None:
    """Run until the play ends, or until the world stops it at a roll."""
    frame = world.frame
    while True:
        code = frame.program.code if frame.adjusted or frame.choices.given else frame.program.plain_code
        if (following := code[frame.pc](frame)) is STOP:
            return
        if following is not None:
            frame = following
        elif frame.parent is None:
            return
        else:
            frame = _leave(frame, frame.parent)


def operation_of(fault: Exception, ops_by_line: list[int]) -> int:
    """For generated code that has just caught it."""
    assert fault.__traceback__ is not None
    return ops_by_line[fault.__traceback__.tb_lineno]


def with_its_place(fault: Exception, frame: Frame) -> Exception:
    at = frame.program.ops[frame.pc].at
    if isinstance(fault, TooComplex):
        return fault.placed(to_blame(frame, frame.pc))
    if isinstance(fault, NoValue):
        fault.at = fault.at or at
    elif isinstance(fault, Absent) and (frame.world.rolled or not frame.program.rule):
        # It is too late to refuse once dice are rolled, and time passing is never refused.
        return AbsentTooLate(fault.reason, at)
    return fault


def to_blame(frame: Frame, pc: int) -> Place:
    """The nearest step or record of a house rule, if there is one."""
    places = []
    for each in frame.stack():
        places.append(each.program.ops[pc if each is frame else max(each.pc - 1, 0)].at)
        places += [rule.draft.at for rule in each.program.rule.ancestry()] if each.program.rule else []
    return next((at for at in places if at.line and not at.source.built_in), places[0])


def _leave(frame: Frame, parent: Frame) -> Frame:
    world = frame.world
    if world.log is not None:
        world.log.append(new(Finished, (frame,)))
    if frame.returns:
        hand_over(parent, frame.returns, frame.variables)
    world.frame = parent
    return parent


def hand_over(parent: Frame, name: Slot, results: dict[Slot, object]) -> None:
    """Let a frame read the results of a defense or a follow-up."""
    variables = parent.variables
    for part, slot, default in parent.program.results_under[name]:
        variables[part] = results.get(slot, default)
