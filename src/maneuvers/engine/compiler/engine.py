"""Compiles a game's programs and rolls as they are first needed."""

from functools import cached_property, lru_cache
from typing import Any

from maneuvers.common import limits
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.common.places import Place
from maneuvers.engine.compiler.formula_dice import DiceInGear, dice_in_rules
from maneuvers.engine.compiler.lowering import Lowering
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.requirements import ManeuverRequirements
from maneuvers.engine.compiler.scorer import CompiledRoll, Scorer
from maneuvers.engine.compiler.trait_modifiers import TraitModifiers
from maneuvers.engine.runtime.layout import BITS, layout_of
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.reasons import Absent
from maneuvers.engine.runtime.world import Choices, Frame, World
from maneuvers.engine.scenes.state import Held, SceneState, Sheet
from maneuvers.rules.model.declarations import Field
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import DiceMet
from maneuvers.rules.model.rolls import RollKind
from maneuvers.rules.model.steps import Steps

# A program takes about 100 KB, so going through thousands of house rules must not keep them all.
_KEPT_PROGRAMS = 256
_KEPT_ROLLS = 1000
_KEPT_ENGINES = 16


class Engine:
    """One game, ready to play. Its caches hold only finished things, so threads can share it."""

    def __init__(self, game: Game, dice_of_a_scene: frozenset[DiceMet] = frozenset()) -> None:
        self.game = game
        self.layout = layout_of(game)
        self._dice_of_a_scene = dice_of_a_scene
        self._for_dice = lru_cache(_KEPT_ENGINES)(lambda dice: Engine(game, dice))
        self.program = lru_cache(_KEPT_PROGRAMS)(self._program)
        self.reaction = lru_cache(_KEPT_PROGRAMS)(self._reaction)
        # For steps that belong to no maneuver.
        self.program_of = lru_cache(_KEPT_PROGRAMS)(self._program_of)
        self.scorer = lru_cache(_KEPT_ROLLS)(self._scorer)
        self._roll = lru_cache(_KEPT_ROLLS)(lambda kind, wanted: CompiledRoll(self.formulas, kind, wanted))

    @cached_property
    def in_a_fight(self) -> "Engine":
        return Engine(self.game.for_a_fight(turns_bind=True))

    @cached_property
    def overruled(self) -> "Engine":
        """As in a fight, but nothing is refused for what a turn allows."""
        return Engine(self.game.for_a_fight(turns_bind=False))

    def for_scene(self, scene: SceneState) -> "Engine":
        """The one whose programs can roll the dice in this scene's gear."""
        dice = scene.cast.gear_dice
        return self if dice <= self._dice_of_a_scene else self._for_dice(dice)

    @cached_property
    def gear_dice(self) -> DiceInGear:
        return DiceInGear([*dice_in_rules(self.game), *self._dice_of_a_scene])

    @cached_property
    def formulas(self) -> ManeuverFormulas:
        """For formulas that belong to no maneuver."""
        return ManeuverFormulas(self.game, None)

    @cached_property
    def no_steps(self) -> Program:
        """A program in whose frames to read such formulas."""
        return Program(None, self.formulas, [], 0, lambda ops, variant: {})

    @cached_property
    def trait_modifiers(self) -> TraitModifiers:
        return TraitModifiers(self.no_steps)

    def modified(self, world: World, name: str, sheet: Sheet) -> Sheet:
        """The sheet with a row, in which its conditions' modifiers are applied."""
        sheet = self.layout.with_row(sheet)
        if sheet.row[BITS] & self.layout.modifying:
            self.trait_modifiers.apply(world, name, sheet := sheet.with_values(sheet.values))
        return sheet

    def most(self, world: World, name: str, trait: Field) -> int:
        return self.trait_modifiers.most(world, name, world.sheets[name], trait)

    def lapsed(self, world: World, name: str) -> Held | None:
        """The first of their conditions whose `while` is not true, or reads a weapon that is not there."""
        for held in world.sheets[name].conditions:
            if test := self.game.conditions[held.name].lasts_while:
                world.spend(test.term.size)
                frame = Frame(world, self.no_steps, name, (), Choices())
                frame.hand = held.weapon
                try:
                    if not self.formulas.code(test.term)(frame):
                        return held
                except Absent:
                    return held
                except NoValue as error:
                    error.at = error.at or test.at
                    raise
        return None

    def _program(self, id: str) -> Program:
        rule = self.game.rules[id]
        try:
            formulas = ManeuverFormulas(self.game, rule, self.gear_dice)
            for slot in rule.keys:
                formulas.key_term(slot)  # This names their dice, which the steps must know of.
            formulas.settle_early_choices()
            lowering = Lowering(formulas)
            program = lowering.program(rule.steps)
            requirements = ManeuverRequirements(program, rule, formulas, lowering.reads)
        except RecursionError:
            raise too_deep(rule.draft.at) from None
        program.choices = requirements.choices
        program.requirements = requirements
        program.pick_hands = requirements.pick_hands
        if rule.default_defense and program.takes_defense:
            program.default_defense = formulas.code(rule.default_defense.term, True)
        return program

    def _reaction(self, name: str, event: str) -> Program:
        condition = self.game.conditions[name]
        program = self._program_of(condition.each[event])
        program.name = condition.label
        return program

    def _program_of(self, steps: Steps, *, uses_conditions: bool = True) -> Program:
        return Lowering(ManeuverFormulas(self.game, None, self.gear_dice), uses_conditions=uses_conditions).program(
            steps
        )

    def _scorer(self, kind: RollKind, inputs: tuple[Any, ...], wanted: tuple[int, ...] | None = None) -> Scorer:
        """`wanted` are the positions of the results that will be read, if not all."""
        return Scorer(self._roll(kind, wanted), inputs)


def too_deep(at: Place) -> TooComplex:
    return TooComplex(f"formulas depend on each other too deeply; {limits.FORMULA_DEPTH.passed()}", at)
