"""Compiles a game's programs and rolls as they are first needed."""

from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import Any

from maneuvers.common import limits
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.common.lazy_dict import LazyDict
from maneuvers.common.memory import without_collecting
from maneuvers.common.places import Place
from maneuvers.engine.compiler.formula_dice import DiceInGear, dice_in_rules
from maneuvers.engine.compiler.lowering import Lowering
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.requirements import ManeuverRequirements
from maneuvers.engine.compiler.scorer import CompiledRoll, Scorer
from maneuvers.engine.compiler.trait_modifiers import TraitModifiers
from maneuvers.engine.runtime.layout import BITS, layout_of, reads_one_sheet
from maneuvers.engine.runtime.modifiers import clamp
from maneuvers.engine.runtime.program import Program
from maneuvers.engine.runtime.reasons import Absent, AbsentTooLate, MissingTrait
from maneuvers.engine.runtime.world import Choices, Frame, World
from maneuvers.engine.scenes.state import Assumed, Held, SceneState, Sheet
from maneuvers.rules.model.declarations import Field, Gear
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import DiceMet
from maneuvers.rules.model.rolls import RollKind
from maneuvers.rules.model.steps import Steps
from maneuvers.rules.model.trait_uses import formulas_behind, traits_behind

# A program takes about 200 KB, so going through thousands of house rules must not keep them all.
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
        self._filled_in = lru_cache(_KEPT_PROGRAMS)(self._with_assumed)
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

    def filled_in(self, scene: SceneState) -> SceneState:
        """With the traits that the game assumes where a sheet leaves them out."""
        assumed = self.game.fight.assumes.keys() if self.game.fight else None
        if not assumed:
            return scene
        sheets, noted = scene.sheets.copy(), dict(scene.cast.assumed)
        for who, sheet in scene.sheets.items():
            if not assumed <= sheet.values.keys():
                sheets[who], added = self._filled_in(who, sheet, scene.situation)
                noted[who] = noted.get(who, ()) + added
        cast = scene.cast if noted == scene.cast.assumed else scene.cast._replace(assumed=noted)
        return SceneState(cast, sheets, scene.situation)

    def _with_assumed(self, who: str, sheet: Sheet, situation: Gear) -> tuple[Sheet, tuple[Assumed, ...]]:
        """Outside a fight, one is left out if the sheet lacks what it is worked out from."""
        assert self.game.fight is not None
        added = []
        for slot, formula in self.game.fight.assumes.items():
            if slot in sheet.values:
                continue
            world = World(self, {}, situation)
            world.sheets[who] = self.modified(world, who, Sheet(sheet.values))
            with suppress(*() if self.game.present_fight else (MissingTrait, AbsentTooLate)):
                value = self.formulas.reader(formula)(Frame(world, self.no_steps, who, (), Choices()))
                if value is not None:
                    sheet = Sheet(sheet.values | {slot: clamp(self.game.traits.by_slot[slot], value)}, sheet.conditions)
                    if reads_one_sheet(behind := formulas_behind(self.game, [formula.term])):
                        basis = (slot, *traits_behind(self.game, behind))
                        added.append(Assumed(slot, tuple((each, sheet.values.get(each)) for each in basis)))
        return sheet, tuple(added)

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

    @without_collecting()
    def _program(self, id: str, is_interrupted: bool = False) -> Program:
        rule = self.game.rules[id]
        try:
            formulas = ManeuverFormulas(self.game, rule, self.gear_dice)
            for slot in rule.keys:
                formulas.key_term(slot)  # This names their dice, which the steps must know of.
            formulas.settle_early_choices()
            lowering = Lowering(formulas)
            program = lowering.maneuver(rule, is_interrupted=is_interrupted)
            requirements = ManeuverRequirements(program, rule, formulas, lowering.reads)
        except RecursionError:
            raise too_deep(rule.draft.at) from None
        program.interrupted = partial(self.program, id, True)
        program.declaring = LazyDict(lambda steps: Lowering(formulas).program(steps))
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
