"""Conditions that have just ended run their `on_end` steps."""

from maneuvers.engine.runtime.running import enter
from maneuvers.engine.runtime.world import Choices, Frame
from maneuvers.formulas.slots import Slot
from maneuvers.rules.model.declarations import ENDED, ON_END, RAN_OUT


def gather(frame: Frame, queue: Slot, here: int) -> int:
    """They become this frame's, so that none waits in the world while a play is stopped."""
    world = frame.world
    if not world.endings:
        return here + 2
    frame.variables[queue], world.endings = world.endings, ()
    return here + 1


def run_next(frame: Frame, queue: Slot, here: int) -> int:
    """Work through the queue, coming back `here` after each condition's steps."""
    waiting = frame.variables[queue]
    if not waiting:
        return here + 1
    (bearer, held, ran_out), frame.variables[queue] = waiting[0], waiting[1:]
    program = frame.world.rules.reaction(held.name, ON_END)
    reaction = Frame(frame.world, program, bearer, (held.giver or bearer,), Choices(), frame)
    reaction.hand = held.weapon
    reaction.variables = {ENDED: held, RAN_OUT: ran_out}
    return enter(reaction, here)
