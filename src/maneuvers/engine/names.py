"""Compiles the names in a formula that read the scene, the settings or the play."""

from collections.abc import Callable
from typing import Any

from maneuvers.engine.state import Absent, Frame, MissingTrait, Reread
from maneuvers.formulas.compiler import Code, Compiler
from maneuvers.formulas.slots import Part
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import TRUTH, Type
from maneuvers.ground.errors import NoValue
from maneuvers.model.declarations import WEAPON
from maneuvers.model.game import Game
from maneuvers.scenes.state import Held

NO_TARGET = "It needs a target."


class SceneNames(Compiler):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.damage_slots = {kind.slot for kind in game.damage_types.values()}
        self._derived: dict[str, Code] = {}

    def code(self, term: Term, soft: bool = False) -> Code:
        return self.compile(term, soft)

    def order(self, type: Type) -> list[str]:
        return list(self.game.words[type.name])

    def counts_as(self, maneuver: str | None, other: str) -> bool:
        return maneuver is not None and (maneuver == other or other in self.game.rules[maneuver].lineage)

    def spend(self, frame: Frame, steps: int) -> None:
        frame.world.spend(steps)

    def read(self, term: Term, soft: bool) -> Code:
        build: Callable[[Term, bool], Code] = getattr(self, f"_read_{term.op}")
        return build(term, soft)

    def optional(self, read: Code, soft: bool, reason: Callable[[Frame], str]) -> Code:
        if soft:
            return read

        def present(frame: Frame) -> Any:
            value = read(frame)
            if value is None:
                raise Absent(reason(frame))
            return value

        return present

    def described(self, term: Term) -> Callable[[Frame], str]:
        """Names a piece of gear or a combatant in a refusal."""
        if term.op in ("trait", "field"):
            owner = self.described(term.args[0])
            return lambda frame: f"{owner(frame)}'s {term.label}"
        return (
            self.compile(term) if term.type.kind == "combatant" else lambda frame: f"The {term.label or term.type.name}"
        )

    def _read_actor(self, term: Term, soft: bool) -> Code:
        return lambda frame: frame.actor

    def _read_target(self, term: Term, soft: bool) -> Code:
        def target(frame: Frame) -> str | None:
            if frame.target or soft:
                return frame.target or None
            raise Absent(NO_TARGET)

        return target

    def _read_targets(self, term: Term, soft: bool) -> Code:
        return lambda frame: frame.targets

    def _read_everyone(self, term: Term, soft: bool) -> Code:
        # By name, so that a play does not depend on the order of a saved scene's keys.
        return lambda frame: tuple(sorted(frame.sheets))

    def _read_trait(self, term: Term, soft: bool) -> Code:
        slot, owner = term.value, term.args[0]
        field, who = self.game.traits.by_slot[slot], self.compile(owner)
        default = field.default
        read = _on_sheet(owner, who, slot, default)
        if slot in self.damage_slots:
            read = _watched(read, slot)
        if not field.required or (soft and term.type.kind != "word"):
            return (
                read
                if default is not None
                else self.optional(read, soft, lambda frame: f"{who(frame)} has no {field.label}.")
            )

        def required(frame: Frame) -> Any:
            value = read(frame)
            if value is None:
                raise MissingTrait(who(frame), slot)
            return value

        return required

    def _read_derived(self, term: Term, soft: bool) -> Code:
        slot, who = term.value, self.compile(term.args[0])
        formula = self.game.traits.by_slot[slot].formula
        assert formula is not None
        if slot not in self._derived:
            self._derived[slot] = self.code(formula.term)
        work_out, size = self._derived[slot], formula.term.size

        def derived(frame: Frame) -> Any:
            frame.world.spend(size)
            actor, hand = frame.actor, frame.hand
            frame.actor, frame.hand = who(frame), WEAPON
            try:
                return work_out(frame)
            finally:
                frame.actor, frame.hand = actor, hand

        return derived

    def _read_field(self, term: Term, soft: bool) -> Code:
        slot, owner = term.value, term.args[0]
        default = self.game.gear[owner.type.name].by_slot[slot].default
        # A weapon that is not there is not ranged, short or anything else.
        missing = False if term.type == TRUTH and not soft else None
        gear = self.compile(owner, soft or term.type == TRUTH)
        name = self.described(owner)

        def field(frame: Frame) -> Any:
            fields = gear(frame)
            return missing if fields is None else fields.get(slot, default)

        return self.optional(field, soft, lambda frame: f"{name(frame)} has no {term.label}.")

    def _read_condition(self, term: Term, soft: bool) -> Code:
        name, who = term.value, self.compile(term.args[0])
        return lambda frame: frame.sheets[who(frame)].held.get(name, ())

    def _one_held(self, owner: Term) -> Callable[[Frame], Held | None]:
        """Of several givers' conditions, the one from the other side of this play."""
        found = self.compile(owner)
        if owner.type.kind == "held":
            return found

        def pick(frame: Frame) -> Held | None:
            several: tuple[Held, ...] = found(frame)
            return (
                next((each for each in several if each.giver in (frame.actor, frame.target)), several[0])
                if several
                else None
            )

        return pick

    def _read_detail(self, term: Term, soft: bool) -> Code:
        condition = self.game.conditions[term.args[0].type.name]
        slot, held = term.value, self._one_held(term.args[0])
        default = condition.details.by_slot[slot].default

        def detail(frame: Frame) -> Any:
            found = held(frame)
            return found.details.get(slot, default) if found else default

        return self.optional(detail, soft, lambda frame: f"It needs the {term.label} of {condition.label}.")

    def _read_giver(self, term: Term, soft: bool) -> Code:
        held, label = self._one_held(term.args[0]), term.args[0].label
        return self.optional(
            lambda frame: ((found := held(frame)) and found.giver) or None, soft, lambda frame: f"Nobody gave {label}."
        )

    def _read_givers(self, term: Term, soft: bool) -> Code:
        found, several = self.compile(term.args[0]), term.args[0].type.kind == "condition"
        return lambda frame: tuple(each.giver for each in (found(frame) if several else [found(frame)]) if each.giver)

    def _read_situation(self, term: Term, soft: bool) -> Code:
        slot, default = term.value, self.game.situation.by_slot[term.value].default
        reason = f"The scene's situation has no {term.label}."
        return self.optional(lambda frame: frame.world.situation.get(slot, default), soft, lambda frame: reason)

    def _read_setting(self, term: Term, soft: bool) -> Code:
        value = self.game.setting(term.value)
        return self.optional(lambda frame: value, soft, lambda frame: f"The setting {term.label} has no value.")

    def _read_table(self, term: Term, soft: bool) -> Code:
        table, args = self.game.tables.by_slot[term.value], [self.compile(arg) for arg in term.args]

        def look_up(frame: Frame) -> Any:
            found: Any = table.rows
            for arg in args:
                value = arg(frame)
                if len(found) > 20:
                    frame.world.spend(len(found) // 10)
                for low, high, answer in found:
                    if low <= value <= high:
                        found = answer
                        break
                else:
                    raise NoValue(f"the table `{table.slot}` has no row for {value}")
            return found

        return look_up

    def _read_variable(self, term: Term, soft: bool) -> Code:
        slot = term.value
        if soft:
            return lambda frame: frame.variables.get(slot)

        def variable(frame: Frame) -> Any:
            value = frame.variables.get(slot)
            if value is None:
                raise NoValue(f"`{term.label}` has no value here, because the step that sets it has not run")
            return value

        return variable

    def _read_result(self, term: Term, soft: bool) -> Code:
        slot, default = term.value, self.game.results.by_slot[term.value].default
        return self._read_variable(term, soft) if default is None else lambda frame: frame.variables.get(slot, default)

    def _read_side(self, term: Term, soft: bool) -> Code:
        read: Code = (lambda frame: frame.attack) if term.value == "attack" else Frame.defender
        return self.optional(read, soft, lambda frame: f"There is no {term.value}.")

    def _read_side_maneuver(self, term: Term, soft: bool) -> Code:
        side = term.value
        return self.optional(
            lambda frame: (other := getattr(frame, side)) and other.program.id,
            soft,
            lambda frame: f"There is no {side}.",
        )

    def _read_side_result(self, term: Term, soft: bool) -> Code:
        slot, default = term.value, self.game.results.by_slot[term.value].default
        if term.args[0].value == "attack":
            attack = self.compile(term.args[0])
            return self.optional(
                lambda frame: attack(frame).variables.get(slot, default),
                soft,
                lambda frame: f"The attack has no {term.label}.",
            )
        # A defense that was never made has not succeeded.
        name, unmade = Part("defense", slot), False if term.type == TRUTH else default
        return self.optional(
            lambda frame: frame.variables.get(name, unmade), soft, lambda frame: f"The defense has no {term.label}."
        )

    def _read_side_key(self, term: Term, soft: bool) -> Code:
        slot, side = term.value, self.compile(term.args[0], soft or term.type == TRUTH)
        missing = False if term.type == TRUTH and not soft else None
        return lambda frame: other.program.formulas.key(slot, soft)(other) if (other := side(frame)) else missing

    def _read_printed(self, term: Term, soft: bool) -> Code:
        """Another maneuver's key as its record gives it, before any modifier."""
        slot, maneuver = term.value, self.compile(term.args[0])

        def printed(frame: Frame) -> Any:
            other = frame.instead(maneuver(frame), term.args[0])
            found = other.program.formulas.key_term(slot)
            frame.world.spend(found.size if found else 1)
            return found and other.program.formulas.code(found, soft)(other)

        return self.optional(printed, soft, lambda frame: f"{maneuver(frame)} has no {term.label}.")

    def _read_allowed(self, term: Term, soft: bool) -> Code:
        maneuver = self.compile(term.args[0])
        return lambda frame: not (other := frame.instead(maneuver(frame), term.args[0])).program.refusals(other)

    def _read_words(self, term: Term, soft: bool) -> Code:
        """Only evaluates the blanks, so that a mistake in one shows in the play and not when it is printed."""
        blanks = [
            self.compile(arg.args[0] if arg.op == "worked" else arg, soft=True)
            for arg in term.args
            if arg.op != "constant"
        ]
        return lambda frame: [blank(frame) for blank in blanks]


def _on_sheet(owner: Term, who: Code, slot: str, default: Any) -> Code:
    if owner.op == "target":
        return lambda frame: frame.sheets[frame.target or who(frame)].seen.get(slot, default)
    if owner.op != "actor":
        return lambda frame: frame.sheets[who(frame)].seen.get(slot, default)
    if slot == WEAPON:
        return lambda frame: frame.sheets[frame.actor].seen.get(frame.hand, default)
    return lambda frame: frame.sheets[frame.actor].seen.get(slot, default)


def _watched(read: Code, slot: str) -> Code:
    def watched(frame: Frame) -> Any:
        if slot in frame.world.unwritten:
            raise Reread(slot)
        return read(frame)

    return watched
