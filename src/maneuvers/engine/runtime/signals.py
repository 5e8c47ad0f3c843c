"""An event is announced: conditions that wait for it run their steps, and then count down."""

from collections.abc import Collection
from typing import NamedTuple

from maneuvers.engine.runtime import changes
from maneuvers.engine.runtime.running import enter
from maneuvers.engine.runtime.world import Choices, Frame
from maneuvers.engine.scenes.state import HeldKey
from maneuvers.formulas.slots import Slot
from maneuvers.rules.model.clauses import Ending


class Listener(NamedTuple):
    """A condition that waits for the event, either to run its steps or to count down its time."""

    bearer: str
    held: HeldKey
    runs: bool


def listeners(frame: Frame, event: str, whose: Collection[str], weapon: str = "") -> tuple[Listener, ...]:
    """Who waits for the event. If it is one `weapon`'s, conditions on the others do not.

    All steps run before any time runs out, and later arrivals do not hear it.
    """
    conditions = frame.world.rules.game.conditions
    bearers_event = Ending(event)
    givers_event = Ending(event, of_giver=True)
    steps, clocks = [], []
    for bearer in sorted(frame.sheets):
        frame.world.spend(1 + len(frame.sheets[bearer].conditions))
        for held in sorted(frame.sheets[bearer].conditions, key=lambda each: conditions[each.name].order):
            if weapon and held.weapon not in ("", weapon):
                continue
            condition = conditions[held.name]
            until = (held.until,) if held.until else condition.until
            if bearer in whose and event in condition.each:
                steps.append(Listener(bearer, held.key, runs=True))
            if (bearer in whose and bearers_event in until) or (held.giver in whose and givers_event in until):
                clocks.append(Listener(bearer, held.key, runs=False))
    return (*steps, *clocks)


def react(frame: Frame, event: str, slot: Slot, here: int) -> int:
    """Work through the listeners in `slot`, coming back `here` after each condition's steps."""
    queue: tuple[Listener, ...] = frame.variables[slot]
    for position, (bearer, key, runs) in enumerate(queue, 1):
        held = frame.sheets[bearer].find(key)
        if held and runs:
            frame.variables[slot] = queue[position:]
            program = frame.world.rules.reaction(held.name, event)
            reaction = Frame(frame.world, program, bearer, (held.giver or bearer,), Choices(), frame)
            reaction.hand = held.weapon
            return enter(reaction, here)
        if held:
            changes.count_down(frame, bearer, held)
    return here + 1
