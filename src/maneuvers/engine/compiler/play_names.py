"""Compiles the names in a formula that read the play itself: its values, its results and the other side."""

from collections.abc import Callable
from typing import Any, assert_never

from maneuvers.common.errors import NotSet, NoValue
from maneuvers.engine.compiler.scene_names import SceneNames, needed
from maneuvers.engine.runtime.other_maneuvers import instead
from maneuvers.engine.runtime.program import DEFENSE
from maneuvers.engine.runtime.reasons import Absent, Missing
from maneuvers.engine.runtime.world import Frame
from maneuvers.formulas import terms
from maneuvers.formulas.compiler import Code
from maneuvers.formulas.slots import Part
from maneuvers.formulas.types import TRUTH, fits
from maneuvers.rules.model.declarations import OFF_HAND, WEAPON
from maneuvers.rules.model.hands import HAND, TARGET_HAND


class PlayNames(SceneNames):
    """Keys and choices are left to a subclass, which knows the maneuver."""

    def key(self, slot: str, soft: bool) -> Code:
        raise NotImplementedError

    def chosen(self, name: terms.Chosen, soft: bool) -> Code:
        raise NotImplementedError

    def read(self, name: terms.Name, soft: bool) -> Code:
        if isinstance(name, terms.SceneName):
            return self.read_scene(name, soft)
        match name:
            case terms.Key(slot):
                return self.key(slot, soft)
            case terms.Chosen():
                return self.chosen(name, soft)
            case terms.Hand(slot):
                return lambda frame: _hand(frame, slot)
            case terms.Variable():
                return _variable(name, soft)
            case terms.Result(slot):
                default = self.game.results.by_slot[slot].default
                return _variable(name, soft) if default is None else lambda frame: frame.variables.get(slot, default)
            case terms.ThisManeuver():
                return lambda frame: frame.program.id or None
            case terms.Tags():
                return lambda frame: frame.program.rule.tags if frame.program.rule else ()
            case terms.Side(side):
                return needed(_attack if side == "attack" else Frame.defender, soft, lambda frame: Missing(name))
            case terms.SideManeuver(side):
                return needed(_attack_id if side == "attack" else _defense_id, soft, lambda frame: Missing(name))
            case terms.SideResult():
                return self._side_result(name, soft)
            case terms.SideKey():
                return self._side_key(name, soft)
            case terms.Printed():
                return self._printed(name, soft)
            case terms.ChosenFor():
                return self._chosen_for(name, soft)
            case terms.Allowed():
                return self._allowed(name)
            case terms.Dice() | terms.Inherited() | terms.Group() | terms.Broken():
                raise NoValue("this cannot be worked out here")
            case _:
                assert_never(name)

    def _side_result(self, result: terms.SideResult, soft: bool) -> Code:
        slot = result.slot
        default = self.game.results.by_slot[result.slot].default
        if is_of_defense(result):
            # A defense that was never made has not succeeded.
            part = Part(DEFENSE, slot)
            unmade = False if result.type == TRUTH else default
            return needed(
                lambda frame: frame.variables.get(part, unmade),
                soft or unmade is not None,
                lambda frame: Missing(result),
            )
        attack = self.compile(result.owner)
        return needed(lambda frame: attack(frame).variables.get(slot, default), soft, lambda frame: Missing(result))

    def _side_key(self, key: terms.SideKey, soft: bool) -> Code:
        slot = key.slot
        side = self.compile(key.owner, soft or key.type == TRUTH)
        without_side = False if key.type == TRUTH and not soft else None

        def read(frame: Frame) -> Any:
            other = side(frame)
            return other.program.formulas.key(slot, soft)(other) if other else without_side

        return read

    def _printed(self, key: terms.Printed, soft: bool) -> Code:
        def read(other: Frame) -> Any:
            formulas = other.program.formulas
            term = formulas.key_term(key.slot)
            if term is None:
                return None
            other.world.spend(term.size)
            return formulas.code(term, soft)(other)

        return self._of_other_maneuver(key, soft, read)

    def _chosen_for(self, name: terms.ChosenFor, soft: bool) -> Code:
        def read(other: Frame) -> Any:
            choice = other.program.choices.get(name.slot)
            if choice is None or not fits(choice.type, name.type):
                return None
            if choice.slot in (HAND, TARGET_HAND):
                return _hand(other, choice.slot)
            other.world.spend(1)
            return other.program.formulas.choice(choice.slot)(other)

        return self._of_other_maneuver(name, soft, read)

    def _of_other_maneuver(
        self, name: terms.Printed | terms.ChosenFor, soft: bool, read: Callable[[Frame], Any]
    ) -> Code:
        maneuver = self.compile(name.owner)

        def ask(frame: Frame) -> Any:
            world = frame.world
            other = instead(frame, maneuver(frame), name.owner)
            was_checking, world.checking = world.checking, True
            try:
                return read(other)
            except Absent:
                if soft:
                    return None  # Without the weapon that it needs, the maneuver has no such value.
                raise
            finally:
                world.checking = was_checking

        return needed(ask, soft, lambda frame: Missing(name, maneuver(frame)))

    def _allowed(self, allowed: terms.Allowed) -> Code:
        maneuver = self.compile(allowed.maneuver)

        def read(frame: Frame) -> bool:
            other = instead(frame, maneuver(frame), allowed.maneuver)
            return not other.program.refusals(other)

        return read


def is_of_defense(result: terms.SideResult) -> bool:
    return isinstance(result.owner, terms.Side) and result.owner.side == "defense"


def _variable(name: terms.Variable | terms.Result, soft: bool) -> Code:
    slot = name.slot
    if soft:
        return lambda frame: frame.variables.get(slot)

    def read(frame: Frame) -> Any:
        value = frame.variables.get(slot)
        if value is None:
            raise NotSet(f"`{name.label}` has no value here, because the step that sets it has not run; ask with `has`")
        return value

    return read


def _hand(frame: Frame, slot: str) -> str:
    return OFF_HAND if (frame.hand if slot == HAND else frame.target_hand) == OFF_HAND else WEAPON


def _attack(frame: Frame) -> Frame | None:
    return frame.attack


def _attack_id(frame: Frame) -> str | None:
    return frame.attack.program.id if frame.attack else None


def _defense_id(frame: Frame) -> str | None:
    return frame.defense.program.id if frame.defense else None
