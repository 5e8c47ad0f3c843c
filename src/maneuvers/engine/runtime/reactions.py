"""A condition's own steps, which run when an event that it waits for is announced, or when it ends."""

from typing import Any

from maneuvers.engine.runtime import condition_changes
from maneuvers.engine.runtime.layout import BITS
from maneuvers.engine.runtime.world import Choices, Frame
from maneuvers.engine.scenes.state import Held
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.declarations import ENDED, ON_END, RAN_OUT

# A condition that waits for an event: its bearer, which one it is, and whether it has steps to run or only counts down.
Listener = tuple[str, Held, bool]


def find_listeners(frame: Frame, named: Any, event: str, subject: Term, queue: Slot) -> None:
    """Queue whoever waits for the event. If it is one weapon's, conditions on the others do not.

    All steps run before any time runs out, and later arrivals do not hear it.
    """
    world, sheets = frame.world, frame.sheets
    whose = set(named) if subject.type.item else {named}
    weapon = frame.weapon_meant(subject) if subject.type.kind == "gear" else ""
    conditions, bit = world.rules.game.conditions, world.layout.bit
    bearers_event, givers_event = (event, False), (event, True)
    own, givers = bit[bearers_event], bit[givers_event]
    people, either = sheets if world.bits_met & givers else whose, own | givers
    world.spend(len(people))
    if not (weapon or world.bits_met & (givers | world.layout.with_steps_for[event])):
        frame.variables[queue] = ()  # As is usual, all that happens is that time runs out.
        for who in sorted(whose):
            if sheets[who].row[BITS] & own:
                world.change_conditions(frame, condition_changes.count_down_all, (who, event))
        return
    steps, clocks = [], []
    for bearer in sorted([who for who in people if sheets[who].row[BITS] & either]):
        every = sheets[bearer].conditions
        world.fuel -= len(every)
        for held in sorted(every, key=lambda each: conditions[each.name].order) if len(every) > 1 else every:
            if weapon and held.weapon not in ("", weapon):
                continue
            condition = conditions[held.name]
            until = (held.until,) if held.until else condition.until
            if bearer in whose and event in condition.each:
                steps.append((bearer, held, True))
            if (bearer in whose and bearers_event in until) or (held.giver in whose and givers_event in until):
                clocks.append((bearer, held, False))
    frame.variables[queue] = (*steps, *clocks)


def next_reaction(frame: Frame, event: str, queue: Slot) -> Frame | None:
    """Work through the queue as far as the next condition that has steps to run."""
    waiting: tuple[Listener, ...] = frame.variables[queue]
    for position, (bearer, heard, runs) in enumerate(waiting, 1):
        held = frame.sheets[bearer].as_now(heard)
        if held and runs:
            frame.variables[queue] = waiting[position:]
            return frame.world.begin(_steps_of(frame, bearer, held, event))
        if held:
            condition_changes.count_down(frame, bearer, held)
    return None


def take_endings(frame: Frame, queue: Slot) -> None:
    """They become this frame's, so that none waits in the world while a play is stopped."""
    frame.variables[queue], frame.world.endings = frame.world.endings, ()


def next_ending(frame: Frame, queue: Slot) -> Frame | None:
    if not (waiting := frame.variables[queue]):
        return None
    (bearer, held, ran_out), frame.variables[queue] = waiting[0], waiting[1:]
    reaction = _steps_of(frame, bearer, held, ON_END)
    reaction.variables = {ENDED: held, RAN_OUT: ran_out}
    return frame.world.begin(reaction)


def _steps_of(frame: Frame, bearer: str, held: Held, event: str) -> Frame:
    program = frame.world.rules.reaction(held.name, event)
    reaction = Frame(frame.world, program, bearer, (held.giver or bearer,), Choices(), frame)
    reaction.hand = held.weapon
    return reaction
