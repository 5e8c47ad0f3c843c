"""The fields of a form for a sheet or for a maneuver's choices, made from what the game declares."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from maneuvers.api.catalog import Catalog
from maneuvers.api.scene import Scene, sheet_of, without_history
from maneuvers.apps.shared.chart import traits_read
from maneuvers.common.spelling import one_line, slug
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Constant
from maneuvers.formulas.types import Type
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.declarations import Choice, Field, Names
from maneuvers.rules.model.game import Game
from maneuvers.wording.card import Card
from maneuvers.wording.grammar import heading

_ChoiceKind = Literal["number", "one", "several", "text"]
_UNNAMED = "the usual"


class SheetField(NamedTuple):
    name: str
    label: str
    summary: str
    kind: Literal["number", "truth", "one", "several", "text"]
    value: Any
    # The words for each value that may be picked.
    options: dict[str, str]
    # Whether the rules are likely to read it.
    matters: bool


def sheet_fields(catalog: Catalog, scene: Scene, who: str) -> list[SheetField]:
    game, values = catalog.library.game(scene.game), sheet_of(scene, who)
    read = {each.slot for formula in game.written_formulas() for each in formula.term.find(terms.Trait)}
    of_a_fight = {kind.slot for kind in game.damage_types.values()}

    def matters(name: str, field: Field) -> bool:
        is_usual = (
            field.type.kind in ("number", "gear")
            and not field.starts_as
            and (not field.summary or field.type.kind == "gear")
        )
        return field.required or field.slot in of_a_fight or bool(values.get(name)) or (field.slot in read and is_usual)

    return [
        each._replace(matters=matters(each.name, field)) for each, field in _sheet_fields(game, game.traits, values)
    ]


def situation_fields(catalog: Catalog, scene: Scene) -> list[SheetField]:
    game = catalog.library.game(scene.game)
    return [each for each, _ in _sheet_fields(game, game.situation, without_history(scene).to_dict()["situation"])]


def fields_read_by(catalog: Catalog, scene: Scene, id: str, defense: str | None) -> dict[str, list[SheetField]]:
    """For the scene's actor and target, what a play of it reads."""
    game, actor, target = catalog.library.game(scene.game), scene.actor, scene.target or ""
    sides = [(Card(game, id), actor, target)]
    sides += [(Card(game, defense), target, actor)] if defense in game.rules and defense and target else []
    read, sheets = traits_read(sides), scene.to_dict()["combatants"]
    return {
        who: [each for each, field in _sheet_fields(game, game.traits, sheets[who]) if field.slot in read.get(who, ())]
        for who in filter(None, (actor, target))
    }


def _sheet_fields(game: Game, fields: Names[Field], values: dict[str, Any]) -> Iterator[tuple[SheetField, Field]]:
    for name, field in fields.by_name.items():
        if field.derived or field.quiet:
            continue
        # One that a fight will work out is left empty, since its default is not what they will fight with.
        is_worked_out = field.starts_as or (game.fight and field.slot in game.fight.assumes)
        type, value = field.type.item or field.type, values.get(name, None if is_worked_out else field.default)
        options = _options_of(game, type)
        kind: Any = "several" if field.type.item else "truth" if type.kind == "truth" else "one"
        if type.kind in ("number", "text", "combatant"):
            kind = "number" if field.type.kind == "number" else "text"
        if kind in ("one", "several"):
            picked = [
                _as_an_option(each) for each in ((value or []) if field.type.item else [value]) if each is not None
            ]
            options |= {each: each for each in picked if each not in options}
            value = picked if field.type.item else next(iter(picked), None)
        if kind != "text" or not field.type.item:
            yield SheetField(name, heading(field.label), one_line(field.summary), kind, value, options, True), field


def _as_an_option(value: Any) -> str:
    if isinstance(value, dict):
        return slug(str(value.get("name", "their own")))
    return str(value) if "/" in value else slug(value)


def _options_of(game: Game, type: Type) -> dict[str, str]:
    """The words for each value of a type that has a list of them."""
    match type.kind:
        case "word":
            return {slug(word): one_line(word.replace("_", " ")) for word in game.words[type.name].values()}
        case "maneuver":
            return {id: one_line(f"{game.drafts[id].name} ({id})") for id in game.listed()}
        case "gear":
            return {slug(name): one_line(gear["name"]) for name, gear in game.shelf(type.name).items()}
    return {}


def renamed(scene: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    """A scene as plain data, in which a combatant has another name wherever they are named."""

    def changed(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            has_names = key in ("combatants", "tactics", "sides")
            return {new if has_names and name == old else name: changed(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [changed(each, key) for each in value]
        return new if value == old and (key in ("actor", "target", "giver", "order", "up") or key in sides) else value

    sides = set(scene.get("sides", ()))
    return dict(changed(scene, ""))


class ChoiceField(NamedTuple):
    # As `choose` takes it.
    name: str
    label: str
    summary: str
    kind: _ChoiceKind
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


def choice_fields(catalog: Catalog, scene: Scene, id: str, prefix: str = "") -> list[ChoiceField]:
    engine = catalog.library.engine(scene.game)
    choices = engine.program(catalog[id].id).choices
    return [_choice_field(engine.game, scene, prefix + name, choice) for name, choice in choices.items()]


def still_taken(chosen: Mapping[str, Any], fields: list[ChoiceField]) -> dict[str, Any]:
    """An edit may have removed a choice, or changed what it can be."""
    return {each.name: chosen[each.name] for each in fields if each.name in chosen and each.takes(chosen[each.name])}


def _choice_field(game: Game, scene: Scene, name: str, choice: Choice) -> ChoiceField:
    options = _choice_options(game, scene, choice)
    kind: _ChoiceKind = "number" if choice.type.kind == "number" else "text"
    if options:
        kind = "several" if choice.type.item else "one"
    usual = _default_in_words(game, choice, options)
    return ChoiceField(name, heading(choice.label), one_line(choice.summary), kind, options, usual)


def _default_in_words(game: Game, choice: Choice, options: dict[Any, str]) -> str:
    """Only a default that is one fixed value can be named. A list or a piece of gear is not among the options."""
    default, type = choice.default.term if choice.default else None, choice.type
    if not isinstance(default, Constant) or default.value is None or type.item or type.kind == "gear":
        return _UNNAMED
    value = _as_chosen(game, default.value, type)
    return options.get(value, _UNNAMED) if options else one_line(str(value))


def _choice_options(game: Game, scene: Scene, choice: Choice) -> dict[Any, str]:
    type = choice.type.item or choice.type
    if type.kind == "truth":
        return {False: "no", True: "yes"}
    if type.kind == "combatant":
        return {who: one_line(who) for who in scene.combatants}
    every = _options_of(game, type)
    if not choice.options:
        return every
    values = (_as_chosen(game, each, type) for each in choice.options)
    return {each: every.get(each, one_line(str(each))) for each in values}


def _as_chosen(game: Game, value: Any, type: Type) -> Any:
    """In the form that `_options_of` gives it."""
    written = plain(game, value, type)
    return slug(written) if type.kind == "word" else written
