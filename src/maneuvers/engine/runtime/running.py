"""Runs programs, and starts and finishes the frames that they run in."""

from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.common.places import Place
from maneuvers.engine.runtime.log import Began, Finished
from maneuvers.engine.runtime.program import STOP, SWITCH
from maneuvers.engine.runtime.reasons import Absent, AbsentTooLate
from maneuvers.engine.runtime.world import Frame, World
from maneuvers.formulas.slots import Part, Slot
from maneuvers.rules.model.declarations import Choice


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
    while True:
        frame = world.frame
        code, pc = frame.program.code, frame.pc
        try:
            while pc >= 0:
                pc = code[pc](frame)
        except Undecided:
            frame.pc = pc
            raise
        except Absent as gap:
            if frame.program.rule and not world.rolled:
                raise
            # It is too late to refuse once dice are rolled, and time passing is never refused.
            raise AbsentTooLate(gap.reason, frame.program.ops[pc].at) from None
        except NoValue as error:
            error.at = error.at or frame.program.ops[pc].at
            raise
        except TooComplex as error:
            raise error.placed(to_blame(frame, pc)) from None
        if pc == STOP:
            return


def to_blame(frame: Frame, pc: int) -> Place:
    """The nearest step or record of a house rule, if there is one."""
    places = []
    for each in frame.stack():
        places.append(each.program.ops[pc if each is frame else max(each.pc - 1, 0)].at)
        places += [rule.draft.at for rule in each.program.rule.ancestry()] if each.program.rule else []
    return next((at for at in places if at.line and not at.source.built_in), places[0])


def begin(frame: Frame) -> None:
    """Make it the frame that runs next. It pays for one pass over its program, and a `repeat` for any more."""
    world = frame.world
    world.spend(frame.program.weight)
    world.enter(frame)
    if world.log is not None:
        world.log.append(Began(frame))
        if frame.lapsed:
            world.log.append(frame.lapsed)


def enter(child: Frame, resume: int) -> int:
    """Start a frame whose parent will go on from `resume`."""
    assert child.parent is not None
    child.parent.pc = resume
    begin(child)
    return SWITCH


def leave(frame: Frame) -> int:
    """The last operation of every program."""
    parent, world = frame.parent, frame.world
    if parent is None:
        return STOP
    if world.log is not None:
        world.log.append(Finished(frame))
    if frame.returns:
        hand_over(parent, frame.returns, frame.variables)
    world.frame = parent
    return SWITCH


def hand_over(parent: Frame, name: Slot, results: dict[Slot, object]) -> None:
    """Let a frame read the results of a defense or a follow-up."""
    for slot, field in parent.world.rules.game.results.by_slot.items():
        parent.variables[Part(name, slot)] = results.get(slot, field.default)
