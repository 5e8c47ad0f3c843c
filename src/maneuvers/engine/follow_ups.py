"""Starts and finishes the frames within a play: defenses, follow-ups, and conditions that react to events."""

from collections.abc import Callable
from typing import Any

from maneuvers.engine import changes, modifiers
from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.engine.requirements import defense_refusals
from maneuvers.engine.state import STOP, SWITCH, Answer, Frame, Program
from maneuvers.formulas import types
from maneuvers.formulas.slots import Part
from maneuvers.formulas.types import Type
from maneuvers.ground.errors import Refused
from maneuvers.model.declarations import SUCCESS
from maneuvers.model.steps import Perform

# A bearer, a condition, its giver, and whether this entry runs its steps or counts down its time.
Queue = tuple[tuple[str, str, str, bool], ...]


def enter(child: Frame, resume: int) -> int:
    assert child.parent is not None
    child.parent.pc = resume
    child.world.frame = child
    if child.world.listener:
        child.world.listener.began(child)
    return SWITCH


def leave(frame: Frame) -> int:
    parent, world = frame.parent, frame.world
    if parent is None:
        return STOP
    if world.listener:
        world.listener.finished(frame)
    if frame.returns:
        _hand_over(parent, frame.returns, frame.variables)
    world.frame = parent
    return SWITCH


def _hand_over(parent: Frame, name: str, results: dict[str, Any]) -> None:
    for slot, field in parent.world.rules.game.results.by_slot.items():
        parent.variables[Part(name, slot)] = results.get(slot, field.default)


def defend(frame: Frame, resume: int) -> int:
    defender = frame.defender()
    if defender is None:
        return resume
    # The first target's defense was checked with the attack, unless it has been used since.
    if (frame.target != frame.targets[0] or Part("defense", SUCCESS) in frame.variables) and (
        reasons := defense_refusals(frame)
    ):
        if frame.world.listener:
            frame.world.listener.skipped(frame, defender.program.name, reasons)
        _hand_over(frame, "defense", {SUCCESS: False})
        return resume
    return enter(defender, resume)


def assume_defense(frame: Frame) -> None:
    default = frame.program.default_defense
    if default and frame.target and (id := default(frame)):
        frame.defense = Answer(frame.world.rules.program(id), {}, assumed=True)


def performer(step: Perform, formulas: ManeuverFormulas, resume: int) -> Callable[[Frame], int]:
    code = formulas.code
    maneuver = code(step.maneuver.term)
    actor, target = (each and code(each.term) for each in (step.actor, step.target))
    defense = step.defense and code(step.defense.term, True)
    choose = [(name, formula.term.type, code(formula.term, True)) for name, formula in step.choose]
    pending = [modifiers.pending(each, code) for each in step.modifiers]

    def perform(frame: Frame) -> int:
        world = frame.world
        program, who = world.rules.program(maneuver(frame)), actor(frame) if actor else frame.actor
        aimed_at = target(frame) if target else frame.actor if who == frame.target else frame.target
        given = [(name, type, value) for name, type, read in choose if (value := read(frame)) is not None]
        passed = frame.choices_for(step.maneuver.term)
        child = Frame(
            world,
            program,
            who,
            (aimed_at,) if aimed_at not in ("", who) else (),
            passed | _chosen(program, given, ""),
            frame,
        )
        child.returns, child.hand = step.slot, frame.hand if who == frame.actor else child.hand
        lasting = [each for each in frame.modifiers if each.lasting and who == frame.actor]
        child.modifiers = (*lasting, *modifiers.active(pending, frame))
        if not defense:
            assume_defense(child)
        elif id := defense(frame):
            declared = frame.defense.choices if frame.defense and frame.defense.program.id == id else {}
            answer = world.rules.program(id)
            child.defense = Answer(answer, declared | _chosen(answer, given, "defense."), assumed=not step.required)
        rule = program.rule
        reasons = [f"{program.name} only answers an attack."] if rule and rule.answers else program.refusals(child)
        if not reasons:
            return enter(child, resume)
        if step.required:
            raise Refused(reasons)
        if world.listener:
            world.listener.skipped(frame, program.name, reasons)
        if step.slot:
            _hand_over(frame, step.slot, {SUCCESS: False})
        return resume

    return perform


def _chosen(program: Program, given: list[tuple[str, Type, Any]], prefix: str) -> dict[str, Any]:
    """Values by slot. A choice that this maneuver does not have is passed over."""
    choices = {prefix + name: choice for name, choice in program.choices.items()}
    return {
        choices[name].slot: value
        for name, type, value in given
        if name in choices and types.fits(type, choices[name].type)
    }


def listeners(frame: Frame, event: str, whose: tuple[str, ...]) -> Queue:
    """Who waits for the event. All steps run before any time runs out, and later arrivals do not hear it."""
    conditions, steps, clocks = frame.world.rules.game.conditions, [], []
    for bearer in sorted(frame.sheets):
        frame.world.spend(1 + len(frame.sheets[bearer].conditions))
        for held in frame.sheets[bearer].conditions:
            condition = conditions[held.name]
            until = (held.until,) if held.until else condition.until
            if bearer in whose and event in condition.each:
                steps.append((bearer, held.name, held.giver, True))
            if (bearer in whose and (event, False) in until) or (held.giver in whose and (event, True) in until):
                clocks.append((bearer, held.name, held.giver, False))
    return (*steps, *clocks)


def react(frame: Frame, event: str, slot: str, here: int) -> int:
    """Work through the queue in `slot`, coming back `here` after each condition's steps."""
    queue: Queue = frame.variables[slot]
    for position, (bearer, name, giver, runs) in enumerate(queue, 1):
        held = frame.sheets[bearer].find(name, giver)
        if held and runs:
            frame.variables[slot] = queue[position:]
            program = frame.world.rules.reaction(name, event)
            frame.world.spend(program.weight)
            return enter(Frame(frame.world, program, bearer, (giver or bearer,), {}, frame), here)
        if held:
            changes.count_down(frame, bearer, held)
    return here + 1
