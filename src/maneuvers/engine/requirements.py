"""Everything that can refuse a maneuver, checked before any die is rolled."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from maneuvers.engine import bridge
from maneuvers.engine.display import UNKNOWN, filled, shown
from maneuvers.engine.gear_needs import needed_by_effects, reads_of_gear
from maneuvers.engine.keys import ManeuverFormulas, Reads
from maneuvers.engine.names import NO_TARGET
from maneuvers.engine.old_wording import say
from maneuvers.engine.state import Absent, Frame, MissingTrait, Program
from maneuvers.formulas.compiler import Code
from maneuvers.formulas.terms import YES
from maneuvers.formulas.types import TRUTH
from maneuvers.ground.errors import NoValue
from maneuvers.ground.spelling import listed
from maneuvers.model.clauses import Requirement
from maneuvers.model.declarations import Choice
from maneuvers.model.rules import Rule


class _Check(NamedTuple):
    holds: Code
    requirement: Requirement
    # A record's own requirement is simply unmet without a weapon. The game's would give the wrong reason.
    speaks_for_gaps: bool


class Requirements:
    def __init__(self, program: Program, rule: Rule, formulas: ManeuverFormulas, reads: Reads) -> None:
        self.program = program
        self.formulas = formulas
        self.game = game = formulas.game
        self.rule = rule
        self._reads = set(reads)
        self._checks = [*self._compiled(rule.requires, True), *self._compiled(rule.checks, False)]
        for term in formulas.live_terms(each for each in rule.modifiers if each.subject == "defense"):
            self._reads |= formulas.reads(term)
        own = {choice.slot for choice in rule.choices}
        shared = {
            name: choice for name, choice in game.choices.by_name.items() if ("choice", choice.slot) in self._reads
        }
        program.choices = {
            name: formulas.choices[choice.slot] for name, choice in shared.items() if choice.slot not in own
        } | {each.name: each for each in rule.choices}
        self._varying = [
            choice for choice in program.choices.values() if not formulas.plain or not _always_allowed(choice)
        ]
        program.has_target = ("target", None) in reads or ("targets", None) in reads
        self._several = ("targets", None) in self._reads
        keys = {slot: formulas.key_term(slot) for slot in game.keys.by_slot if ("key", slot) in reads}
        needs = [(slot, need) for slot, term in keys.items() if term for need in reads_of_gear(term)]
        needs += [("", need) for need in needed_by_effects(formulas, rule.effects if program.has_effects else ())]
        self._gear = [(slot, need.size, formulas.compile(need)) for slot, need in needs]
        self._by_condition: dict[str, list[_Check]] = {}
        banned = game.ban_on(rule)
        self._ban = [f"{program.name} is banned at this table ({banned})."] if banned else []

    def _compiled(self, requirements: Iterable[Requirement], speaks_for_gaps: bool) -> list[_Check]:
        found = []
        for requirement in requirements:
            test = requirement.check.term
            if requirement.when:
                test = bridge.Term("or", TRUTH, None, (bridge.Term("not", TRUTH, None, (requirement.when.term,)), test))
            test = self.formulas.simple(test)
            if not test.same_as(YES):
                self._reads |= self.formulas.reads(test)
                found.append(_Check(self.formulas.compile(test), requirement, speaks_for_gaps))
        return found

    def refusals(self, frame: Frame) -> list[str]:
        """Every unmet requirement in words. A missing trait is raised only if nothing else is wrong."""
        frame.world.spend(self.program.weight)
        if self.program.has_target and not frame.target:
            return [NO_TARGET]
        reasons = self._ban[:]
        gaps: list[Absent | MissingTrait] = []
        if len(frame.targets) > 1 and not self._several:
            reasons.append(f"{self.program.name} takes one target.")
        choices: list[str] = []
        for choice in self._varying:
            try:
                choices += self._wrong_choice(frame, choice)
            except (Absent, MissingTrait) as gap:
                gaps.append(gap)
        held = frame.sheets[frame.actor].held
        for holds, requirement, speaks_for_gaps in self._checks + self._of_conditions(held) if held else self._checks:
            try:
                if holds(frame):
                    continue
            except (Absent, MissingTrait) as gap:
                if isinstance(gap, MissingTrait) or not (speaks_for_gaps and requirement.message):
                    gaps.append(gap)
                    continue
            except NoValue as error:
                if reasons or choices:
                    continue  # It was asked about a play that is refused anyway.
                error.at = error.at or requirement.check.at
                raise
            reasons.append(
                filled(frame, requirement.message.term)
                if requirement.message
                else f"It needs this: {say(requirement.check.term)}."
            )
        reasons += choices
        for slot, size, read in self._gear:
            frame.world.spend(size)
            try:
                with suppress(MissingTrait, NoValue):  # The play may never get as far as these.
                    read(frame)
            except Absent as gap:
                if not self._is_set(frame, slot):
                    gaps.append(gap)
        if gaps and not reasons:
            reasons = [gap.args[0] for gap in gaps if isinstance(gap, Absent)]
        if frame.defense:
            try:
                reasons += self._against_defense(frame, own_reasons=bool(reasons))
            except MissingTrait as gap:
                gaps.append(gap)
        if gaps and not reasons:
            raise gaps[0]
        return list(dict.fromkeys(reasons)) if reasons else reasons

    def _is_set(self, frame: Frame, slot: str) -> bool:
        """Whether a modifier takes the place of the key's own formula."""
        with suppress(*UNKNOWN):
            return any(each.phase == "set" for each in self.formulas.modifiers(frame, slot))
        return False

    def _of_conditions(self, held: Iterable[str]) -> list[_Check]:
        if self.rule.automatic:
            return []
        for name in held:
            if name not in self._by_condition:
                self._by_condition[name] = self._compiled(self.game.conditions[name].requires, True)
        return [check for name in held for check in self._by_condition[name]]

    def _wrong_choice(self, frame: Frame, choice: Choice) -> list[str]:
        value = self.formulas.choice(choice.slot)(frame)
        if value is None:
            return []
        chosen: tuple[Any, ...] = value if choice.type.item else (value,)
        if choice.options and not all(each in choice.options for each in chosen):
            options = listed((shown(self.game, each, choice.type.item or choice.type) for each in choice.options), "or")
            return [f"{self._name(frame, choice)} must be {options}, not {shown(self.game, value, choice.type)}."]
        if choice.min and value < (low := self.formulas.code(choice.min.term)(frame)):
            return [f"{self._name(frame, choice)} must be at least {low}, not {value}."]
        if choice.max and value > (high := self.formulas.code(choice.max.term)(frame)):
            return [f"{self._name(frame, choice)} must be at most {high}, not {value}."]
        return []

    def _name(self, frame: Frame, choice: Choice) -> str:
        return f"The choice `{'defense.' if frame.attack else ''}{choice.slot.rpartition(' ')[2]}`"

    def _against_defense(self, frame: Frame, *, own_reasons: bool) -> list[str]:
        program, answer = self.program, frame.defense
        assert answer is not None
        if program.passes_defense and not program.defends and not program.rolls:
            return []  # The maneuver that it turns into judges the defense, still before any die.
        try:
            reasons = defense_refusals(frame) if program.takes_defense else [f"{program.name} allows no defense."]
        except NoValue:
            if not own_reasons:
                raise
            return []
        if reasons and answer.assumed:
            frame.defense = None
            if frame.world.listener and program.takes_defense:
                frame.world.listener.skipped(frame, answer.program.name, reasons)
            return []
        return reasons


def defense_refusals(attack: Frame) -> list[str]:
    defender = attack.defender()
    if defender is None:
        return [NO_TARGET]
    rule, against = defender.program.rule, attack.program.rule
    assert rule is not None and against is not None
    if not rule.answers:
        return [f"{defender.program.name} is not a defense."]
    if not rule.can_answer(against):
        return [f"{defender.program.name} is no defense against {attack.program.name}."]
    return defender.program.refusals(defender)


def _always_allowed(choice: Choice) -> bool:
    default, low, high = (each and each.term for each in (choice.default, choice.min, choice.max))
    if not default or any(term and term.op != "constant" for term in (default, low, high)):
        return False
    value = default.value
    return value is None or (
        (not low or low.value <= value)
        and (not high or value <= high.value)
        and (not choice.options or value in choice.options)
    )
