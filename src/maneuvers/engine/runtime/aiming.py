"""Whom a play is aimed at and with which weapon, and each target's own defense."""

from contextlib import suppress

from maneuvers.engine.runtime.log import ManeuverSkipped, new
from maneuvers.engine.runtime.program import DEFENSE
from maneuvers.engine.runtime.reads import holds
from maneuvers.engine.runtime.reasons import NO_ANSWER, NO_TARGET, Misuse, MisuseKind, Reason
from maneuvers.engine.runtime.running import hand_over
from maneuvers.engine.runtime.world import Choices, DeclaredDefenses, Defense, Frame
from maneuvers.formulas.slots import Part, Slot
from maneuvers.rules.model.declarations import SUCCESS, WEAPON
from maneuvers.rules.model.hands import OTHER_WEAPON, TARGET_HAND, trait_meant

DEFENSE_SUCCEEDED = Part(DEFENSE, SUCCESS)


def declare(frame: Frame, declared: DeclaredDefenses) -> None:
    """Settle the weapons and the first target's defense, for a maneuver that a player has declared."""
    frame.declared = declared
    if declared.usual or declared.named:
        frame.defense = named_defense(frame)
        if (declared.usual and not declared.usual.answers) or (declared.named and declared.interrupts()):
            frame.program = frame.program.interrupted()
    if frame.program.pick_hands:
        frame.program.pick_hands(frame)
    if frame.program.default_defense and declared.assumes and frame.defense is None:
        world = frame.world
        was_checking, world.checking = world.checking, True
        frame.defense = assumed_defense(frame)
        world.checking = was_checking


def named_defense(frame: Frame) -> Defense | None:
    """The one that was declared for the present target, if any."""
    declared = frame.declared
    program = dict(declared.named).get(frame.target, declared.usual) if declared.named else declared.usual
    if program is None:
        return None
    choices = Choices(declared.chosen(frame.target, program.id)) if declared.choices else Choices()
    return new(Defense, (program, choices, False))


def assumed_defense(frame: Frame) -> Defense | None:
    """With none named, the target has the one that the record assumes, if any."""
    default, declared = frame.program.default_defense, frame.declared
    if not default or not frame.target or not declared.assumes:
        return None
    if declared.named and frame.target in dict(declared.named):
        return None
    id = default(frame)
    return Defense(frame.world.program(id), Choices(declared.chosen(frame.target, id)), True) if id else None


def aim_at(frame: Frame, who: str) -> None:
    """Turn to another target. A hand or a defense that was settled for one says nothing of the next."""
    before, frame.target = frame.target, who
    if frame.target_hand and frame.choices.hands:
        is_first = (who,) == frame.targets[:1]
        frame.target_hand = frame.choices.hands[1] if is_first else frame.choices.given.get(TARGET_HAND, WEAPON)
    if who == before or not frame.program.takes_defense:
        return
    frame.world.spend(len(frame.defenses) // 10)
    frame.defenses = {**frame.defenses, before: frame.defense}
    frame.defense = frame.defenses.get(who)
    if who not in frame.defenses and who != frame.actor:
        _settle_defense(frame)


def remember_aim(frame: Frame, slot: Slot) -> None:
    frame.variables[slot] = frame.target, frame.hand, frame.target_hand


def aim_as_before(frame: Frame, slot: Slot) -> None:
    target, hand, target_hand = frame.variables[slot]
    aim_at(frame, target)
    frame.hand, frame.target_hand = hand, target_hand


def switch_weapon(frame: Frame, slot: str) -> None:
    frame.hand = trait_meant(slot, frame.hand) if slot == OTHER_WEAPON else slot


def _settle_defense(frame: Frame) -> None:
    """Checking a defense settles its default choices, which must be done before the dice that it answers."""
    world = frame.world
    was_checking, world.checking = world.checking, True
    try:
        frame.defense = defense = named_defense(frame) or assumed_defense(frame)
        # A mistake in the sheet or the rules is reported if the play comes to the defense.
        with suppress(*NO_ANSWER):
            if defense and frame.program.defends and (reasons := defense_refusals(frame)) and defense.assumed:
                frame.defense = None
                world.note(ManeuverSkipped(frame.depth, defense.program, reasons))
    finally:
        world.checking = was_checking


def defense_refusals(attack: Frame) -> list[Reason]:
    defender = attack.defender()
    if defender is None:
        return [NO_TARGET]
    defense = defender.program
    assert defense.rule is not None and attack.program.rule is not None
    if defense.answers.isdisjoint(attack.program.rule.lineage) and not _interrupts(defender, attack):
        kind: MisuseKind = "wrong defense" if defense.rule.may_face_an_attack else "not a defense"
        return [Misuse(kind, defense.name, attack.program.name)]
    return defense.refusals(defender)


def _interrupts(defender: Frame, attack: Frame) -> bool:
    """Only a maneuver that a player has declared can be interrupted."""
    assert defender.program.rule is not None and attack.program.rule is not None
    interrupt = defender.program.rule.interrupt_of(attack.program.rule) if attack.parent is None else None
    return interrupt is not None and (interrupt.when is None or holds(interrupt.when, defender))


def is_allowed(frame: Frame) -> bool:
    """Whether its `refusals` would find nothing. Mostly, that is known with no reasons built."""
    allowed = frame.program.requirements.quick_test(frame)
    if allowed is None:
        return not frame.program.refusals(frame)
    return allowed and (frame.defense is None or may_be_defended(frame))


def may_be_defended(frame: Frame, spare: Frame | None = None) -> bool:
    """The rest of `is_allowed`, for an attack that has a defense and is itself allowed."""
    program, defense = frame.program, frame.defense
    assert program.rule is not None and defense is not None
    answers = program.defends and not defense.program.answers.isdisjoint(program.rule.lineage)
    if answers and (defender := frame.defender(spare)):
        allowed = defense.program.requirements.quick_test(defender)
        if allowed:
            frame.checked_defender = defender
            return True
        # If the defense was assumed, then it is dropped, and not the attack.
        if allowed is False and not defense.assumed:
            return False
    return not program.refusals(frame)


def begin_defense(frame: Frame) -> Frame | None:
    defender, frame.checked_defender = frame.checked_defender, None
    if defender is None or defender.actor != frame.target or defender.target_hand != frame.hand:
        defender = frame.defender()
    is_first = DEFENSE_SUCCEEDED not in frame.variables
    if defender is None:
        if not is_first:
            hand_over(frame, DEFENSE, {SUCCESS: False})  # The last target's results are not this one's.
        return None
    # The first target's defense was checked with the attack, unless it has been used since.
    checked = is_first and frame.targets and frame.target == frame.targets[0]
    if not checked and (reasons := defense_refusals(frame)):
        frame.world.note(ManeuverSkipped(frame.depth, defender.program, reasons))
        hand_over(frame, DEFENSE, {SUCCESS: False})
        return None
    return frame.world.begin(defender)
