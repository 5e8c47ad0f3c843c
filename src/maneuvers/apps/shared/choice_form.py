"""A maneuver's choices as the blanks of a form."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from maneuvers.api.catalog import Catalog
from maneuvers.api.scene import Scene
from maneuvers.apps.shared.sheet_form import options_of
from maneuvers.common.spelling import one_line, slug
from maneuvers.formulas.terms import Constant
from maneuvers.formulas.types import Type
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.declarations import Choice
from maneuvers.rules.model.game import Game
from maneuvers.wording.grammar import heading

Kind = Literal["number", "one", "several", "text"]
_UNNAMED = "the usual"


class ChoiceBlank(NamedTuple):
    # As `choose` takes it.
    name: str
    label: str
    summary: str
    kind: Kind
    # The words for each value that may be picked, legal or not: an author wants to see a refusal too.
    options: dict[Any, str]
    # What it is when it is left empty, in words.
    usual: str

    def takes(self, value: Any) -> bool:
        if self.kind == "several":
            return isinstance(value, list) and all(each in self.options for each in value)
        if self.kind == "one":
            return not isinstance(value, list) and value in self.options
        return type(value) is (int if self.kind == "number" else str)


def choice_blanks(catalog: Catalog, scene: Scene, id: str, prefix: str = "") -> list[ChoiceBlank]:
    engine = catalog.library.engine(scene.game)
    choices = engine.program(catalog[id].id).choices
    return [_blank(engine.game, scene, prefix + name, choice) for name, choice in choices.items()]


def still_taken(chosen: Mapping[str, Any], blanks: list[ChoiceBlank]) -> dict[str, Any]:
    """An edit may have removed a choice, or changed what it can be."""
    return {each.name: chosen[each.name] for each in blanks if each.name in chosen and each.takes(chosen[each.name])}


def _blank(game: Game, scene: Scene, name: str, choice: Choice) -> ChoiceBlank:
    options = _options(game, scene, choice)
    kind = _kind(choice.type, options)
    usual = _usual(game, choice, options)
    return ChoiceBlank(name, heading(choice.label), one_line(choice.summary), kind, options, usual)


def _kind(type: Type, options: dict[Any, str]) -> Kind:
    if options:
        return "several" if type.item else "one"
    return "number" if type.kind == "number" else "text"


def _usual(game: Game, choice: Choice, options: dict[Any, str]) -> str:
    """Only a default that is one fixed value can be named. A list or a piece of gear is not among the options."""
    default, type = choice.default.term if choice.default else None, choice.type
    if not isinstance(default, Constant) or default.value is None or type.item or type.kind == "gear":
        return _UNNAMED
    value = _as_chosen(game, default.value, type)
    return options.get(value, _UNNAMED) if options else one_line(str(value))


def _options(game: Game, scene: Scene, choice: Choice) -> dict[Any, str]:
    type = choice.type.item or choice.type
    if type.kind == "truth":
        return {False: "no", True: "yes"}
    if type.kind == "combatant":
        return {who: one_line(who) for who in scene.combatants}
    every = options_of(game, type)
    if not choice.options:
        return every
    values = (_as_chosen(game, each, type) for each in choice.options)
    return {each: every.get(each, one_line(str(each))) for each in values}


def _as_chosen(game: Game, value: Any, type: Type) -> Any:
    """In the form that `options_of` gives it."""
    written = plain(game, value, type)
    return slug(written) if type.kind == "word" else written
