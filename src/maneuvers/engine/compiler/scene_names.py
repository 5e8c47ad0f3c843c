"""Compiles the names in a formula that read the scene and the game's settings and tables."""

from collections.abc import Callable
from typing import Any, assert_never

from maneuvers.common.errors import NoValue
from maneuvers.engine.runtime.reasons import NO_TARGET, Absent, Missing, MissingTrait, Reason
from maneuvers.engine.runtime.world import Frame
from maneuvers.engine.scenes.state import Held
from maneuvers.formulas import terms
from maneuvers.formulas.compiler import Code, Compiler
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import TRUTH, WHOLE, Type
from maneuvers.rules.model.declarations import WEAPON
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import GearDice
from maneuvers.rules.model.hands import OTHER_WEAPON, trait_meant


def needed(read: Code, soft: bool, reason: Callable[[Frame], Reason]) -> Code:
    """A read of something optional. Unless it is `soft`, finding nothing is a reason to refuse."""
    if soft:
        return read

    def present(frame: Frame) -> Any:
        value = read(frame)
        if value is None:
            raise Absent(reason(frame))
        return value

    return present


class SceneNames(Compiler):
    def __init__(self, game: Game) -> None:
        self.game = game
        self._derived: dict[str, Code] = {}

    def code(self, term: Term, soft: bool = False) -> Code:
        return self.compile(term, soft)

    def order(self, type: Type) -> list[str]:
        return list(self.game.words[type.name])

    def counts_as(self, maneuver: str | None, other: str) -> bool:
        return maneuver is not None and (maneuver == other or other in self.game.rules[maneuver].lineage)

    def spend(self, frame: Frame, steps: int) -> None:
        frame.world.spend(steps)

    def read_scene(self, name: terms.SceneName, soft: bool) -> Code:
        match name:
            case terms.Actor():
                return lambda frame: frame.actor
            case terms.Target():
                return _target_or_none if soft else _target
            case terms.Targets():
                return lambda frame: frame.targets
            case terms.Everyone():
                # By name, so that a play does not depend on the order of a saved scene's keys.
                return lambda frame: tuple(sorted(frame.sheets))
            case terms.Trait():
                return self._trait(name, soft)
            case terms.Derived():
                return self._derived_trait(name)
            case terms.GearField():
                return self._gear_field(name, soft)
            case terms.ConditionOn(owner, condition):
                who = self.compile(owner)
                if self.game.conditions[condition].on_weapon:
                    return lambda frame: frame.sheets[who(frame)].held_with(frame.hand_of(owner)).get(condition, ())
                return lambda frame: frame.sheets[who(frame)].held.get(condition, ())
            case terms.Detail():
                return self._detail(name, soft)
            case terms.Giver():
                return self._giver(name, soft)
            case terms.Givers():
                return self._givers(name)
            case terms.Situation(slot):
                default = self.game.situation.by_slot[slot].default
                return needed(lambda frame: frame.world.situation.get(slot, default), soft, lambda _: Missing(name))
            case terms.Setting(slot):
                value = self.game.setting(slot)
                return needed(lambda frame: value, soft, lambda _: Missing(name))
            case terms.Lookup():
                return self._lookup(name)
            case _:
                assert_never(name)

    def _trait(self, trait: terms.Trait, soft: bool) -> Code:
        slot, who = trait.slot, self.compile(trait.owner)
        field = self.game.traits.by_slot[slot]
        read = _on_sheet(trait, who, field.default)
        if self.game.records_damage(slot):
            read = _announced(read, slot)
        if field.default is not None:
            return read
        if not field.required or (soft and trait.type.kind != "word"):
            return needed(read, soft, lambda frame: Missing(self._as_meant(trait, frame), who(frame)))

        def required(frame: Frame) -> Any:
            value = read(frame)
            if value is None:
                raise MissingTrait(who(frame), slot)
            return value

        return required

    def _as_meant(self, trait: terms.Trait, frame: Frame) -> terms.Trait:
        """The trait that `weapon` stands for just now."""
        field = self.game.traits.by_slot[trait_meant(trait.slot, frame.hand_of(trait.owner))]
        return terms.Trait(trait.owner, field.slot, type=field.type, label=field.label)

    def _derived_trait(self, trait: terms.Derived) -> Code:
        formula = self.game.traits.by_slot[trait.slot].formula
        assert formula is not None
        if trait.slot not in self._derived:
            self._derived[trait.slot] = self.code(formula.term)
        work_out, size = self._derived[trait.slot], formula.term.size
        who = self.compile(trait.owner)

        def derived(frame: Frame) -> Any:
            """Its formula is about its owner, who stands in for the actor meanwhile."""
            frame.world.spend(size)
            actor, hand = frame.actor, frame.hand
            frame.actor = who(frame)
            frame.hand = ""
            try:
                return work_out(frame)
            finally:
                frame.actor = actor
                frame.hand = hand

        return derived

    def _gear_field(self, field: terms.GearField, soft: bool) -> Code:
        slot = field.slot
        default = self.game.gear[field.owner.type.name].by_slot[slot].default
        # A weapon that is not there is not ranged, short or anything else.
        without_gear = False if field.type == TRUTH and not soft else None
        gear = self.compile(field.owner, soft or field.type == TRUTH)

        def as_it_is(frame: Frame) -> Any:
            fields = gear(frame)
            return without_gear if fields is None else fields.get(slot, default)

        read = _part_of(as_it_is, field.part) if field.part or (field.type == WHOLE and not soft) else as_it_is
        _, root = path_of(field)
        if root.type.kind != "combatant":
            return needed(read, soft, lambda frame: Missing(field))
        who = self.compile(root)
        return needed(read, soft, lambda frame: Missing(field, who(frame)))

    def _one_held(self, owner: Term) -> Callable[[Frame], Held | None]:
        """Of several givers' conditions, the one from the other side of this play."""
        found = self.compile(owner)
        if owner.type.kind == "held":
            return found

        def pick(frame: Frame) -> Held | None:
            several: tuple[Held, ...] = found(frame)
            for held in several:
                if held.giver in (frame.actor, frame.target):
                    return held
            return several[0] if several else None

        return pick

    def _detail(self, detail: terms.Detail, soft: bool) -> Code:
        slot, pick = detail.slot, self._one_held(detail.owner)
        default = self.game.conditions[detail.owner.type.name].details.by_slot[slot].default

        def read(frame: Frame) -> Any:
            held = pick(frame)
            return held.details.get(slot, default) if held else default

        return needed(read, soft, lambda frame: Missing(detail))

    def _giver(self, giver: terms.Giver, soft: bool) -> Code:
        pick = self._one_held(giver.owner)

        def read(frame: Frame) -> str | None:
            held = pick(frame)
            return held.giver if held and held.giver else None

        return needed(read, soft, lambda frame: Missing(giver))

    def _givers(self, givers: terms.Givers) -> Code:
        found = self.compile(givers.owner)
        is_one = givers.owner.type.kind == "held"

        def read(frame: Frame) -> tuple[str, ...]:
            several = [found(frame)] if is_one else found(frame)
            return tuple(held.giver for held in several if held.giver)

        return read

    def _lookup(self, lookup: terms.Lookup) -> Code:
        table = self.game.tables.by_slot[lookup.slot]
        given = [self.compile(each) for each in lookup.given]

        def look_up(frame: Frame) -> Any:
            found: Any = table.rows
            for read in given:
                value = read(frame)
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


def path_of(term: Term) -> tuple[tuple[str, ...], Term]:
    """The slots that lead to a trait or a gear field, and whatever they start from."""
    path: tuple[str, ...] = ()
    while isinstance(term, terms.Trait | terms.GearField):
        path = (term.slot, *path)
        term = term.owner
    return path, term


def _target(frame: Frame) -> str:
    if not frame.target:
        raise Absent(NO_TARGET)
    return frame.target


def _target_or_none(frame: Frame) -> str | None:
    return frame.target or None


def _on_sheet(trait: terms.Trait, who: Code, default: Any) -> Code:
    """Nearly every trait is the actor's or the target's, so those are read without calling `who`."""
    slot = trait.slot
    match trait.owner:
        case terms.Actor() if slot == WEAPON:
            return lambda frame: frame.sheets[frame.actor].seen.get(frame.hand or WEAPON, default)
        case owner if slot in (WEAPON, OTHER_WEAPON):
            return lambda frame: frame.sheets[who(frame)].seen.get(trait_meant(slot, frame.hand_of(owner)), default)
        case terms.Actor():
            return lambda frame: frame.sheets[frame.actor].seen.get(slot, default)
        case terms.Target():
            return lambda frame: frame.sheets[frame.target or who(frame)].seen.get(slot, default)
    return lambda frame: frame.sheets[who(frame)].seen.get(slot, default)


def _part_of(read: Code, part: str) -> Code:
    """For a field that may hold dice. Where its number is read, they have not been rolled."""

    def read_part(frame: Frame) -> Any:
        value = read(frame)
        if value.__class__ is not GearDice:
            return "" if part and value is not None else value
        return value.text if part == "dice" else value.bonus if part else value.not_rolled()

    return read_part


def _announced(read: Code, slot: str) -> Code:
    def announced(frame: Frame) -> Any:
        frame.world.before_using(slot)
        return read(frame)

    return announced
