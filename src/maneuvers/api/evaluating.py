"""Works out a formula on a scene, outside any play."""

from typing import Any

from maneuvers.api.resolving import FAULTS, explained
from maneuvers.common.errors import Refused, invalid
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.play import Play
from maneuvers.engine.scenes.state import SceneState
from maneuvers.formulas.types import Type
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.scopes import PLAY, RuleScope
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.reading.nodes import Text


def scene_formula(checker: Checker, text: Text, rulebook: str, wanted: Type | None, no_dice: str) -> Formula:
    """A formula that can read the sheets, the situation and the settings."""
    return checker.formula(text, RuleScope(checker.game, rulebook, PLAY), wanted, no_dice=no_dice)


def value_on(engine: Engine, scene: SceneState, formula: Formula, actor: str, targets: tuple[str, ...]) -> Any:
    formulas = engine.formulas
    try:
        frame = Play(engine, scene, engine.no_steps, actor, targets).preview()
        # Not through `code`, which would keep every formula that was ever asked.
        return formulas.compile(formulas.simple(formula.term))(frame)
    except FAULTS as fault:
        error = explained(fault, engine, scene.cast, formula.at)
    if isinstance(error, Refused):
        raise invalid(formula.at, "no-value", f"{str(error).rstrip('.')}; ask first with `has(...)`")
    raise error
