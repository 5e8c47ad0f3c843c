"""Runs programs, and starts and finishes the frames that they run in."""

from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.common.places import Place
from maneuvers.engine.runtime.log import Finished, FrameBegan, new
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
    try:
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
    except (Absent, NoValue, TooComplex) as fault:
        raise _with_its_place(fault, frame) from None


def run_in_place(frame: Frame) -> None:
    """Run one frame to its end, in a simulation."""
    code = frame.program.code_in_place if frame.adjusted or frame.choices.given else frame.program.plain_code_in_place
    try:
        while code[frame.pc](frame):
            pass
    except (Absent, NoValue, TooComplex) as fault:
        raise _with_its_place(fault, frame) from None
    if frame.parent is not None:
        _leave(frame, frame.parent)


def operation_of(fault: Exception, ops_by_line: list[int]) -> int:
    """For generated code that has just caught it."""
    assert fault.__traceback__ is not None
    return ops_by_line[fault.__traceback__.tb_lineno]


def _with_its_place(fault: Absent | NoValue | TooComplex, frame: Frame) -> Exception:
    at = frame.program.ops[frame.pc].at
    if isinstance(fault, TooComplex):
        return fault.placed(to_blame(frame, frame.pc))
    if isinstance(fault, NoValue):
        fault.at = fault.at or at
    elif frame.world.rolled or not frame.program.rule:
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


def begin(frame: Frame) -> Frame:
    """Make it the frame that runs next. It pays for one pass over its program, and a `repeat` for any more."""
    world = frame.world
    world.spend(frame.program.weight)
    world.enter(frame)
    if world.log is not None:
        world.log.append(new(FrameBegan, (frame,)))
        if frame.lapsed:
            world.log.append(frame.lapsed)
    return frame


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
    program = parent.program
    # A simulation tells no story and is asked nothing afterwards, so it needs only what the steps read.
    for part, slot, default in (program.results_read if parent.world.owns_sheets else program.results_under)[name]:
        variables[part] = results.get(slot, default)
