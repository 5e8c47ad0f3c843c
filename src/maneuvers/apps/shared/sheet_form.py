"""A character's sheet as the blanks of a form, made from what the game declares."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from maneuvers.api.catalog import Catalog
from maneuvers.api.scene import Scene, sheet_of, without_history
from maneuvers.apps.shared.chart import traits_read
from maneuvers.common.spelling import one_line, slug
from maneuvers.formulas import terms
from maneuvers.formulas.types import Type
from maneuvers.rules.model.declarations import Field, Names
from maneuvers.rules.model.game import Game
from maneuvers.wording.card import Card
from maneuvers.wording.grammar import heading


class Blank(NamedTuple):
    name: str
    label: str
    summary: str
    kind: Literal["number", "truth", "one", "several", "text"]
    value: Any
    # The words for each value that may be picked.
    options: dict[str, str]
    # Whether the rules are likely to read it.
    matters: bool


def sheet_blanks(catalog: Catalog, scene: Scene, who: str) -> list[Blank]:
    game, values = catalog.library.engine(scene.game).game, sheet_of(scene, who)
    read = {each.slot for formula in game.written_formulas() for each in formula.term.find(terms.Trait)}
    of_a_fight = {kind.slot for kind in game.damage_types.values()}

    def matters(name: str, field: Field) -> bool:
        is_usual = (
            field.type.kind in ("number", "gear")
            and not field.starts_as
            and (not field.summary or field.type.kind == "gear")
        )
        return field.required or field.slot in of_a_fight or bool(values.get(name)) or (field.slot in read and is_usual)

    return [each._replace(matters=matters(each.name, field)) for each, field in _blanks(game, game.traits, values)]


def situation_blanks(catalog: Catalog, scene: Scene) -> list[Blank]:
    game = catalog.library.engine(scene.game).game
    return [each for each, _ in _blanks(game, game.situation, without_history(scene).to_dict()["situation"])]


def blanks_read_by(catalog: Catalog, scene: Scene, id: str, defense: str | None) -> dict[str, list[Blank]]:
    """For the scene's actor and target, what a play of it reads."""
    game, actor, target = catalog.library.engine(scene.game).game, scene.actor, scene.target or ""
    sides = [(Card(game, id), actor, target)]
    sides += [(Card(game, defense), target, actor)] if defense in game.rules and defense and target else []
    read, sheets = traits_read(sides), scene.to_dict()["combatants"]
    return {
        who: [each for each, field in _blanks(game, game.traits, sheets[who]) if field.slot in read.get(who, ())]
        for who in filter(None, (actor, target))
    }


def _blanks(game: Game, fields: Names[Field], values: dict[str, Any]) -> Iterator[tuple[Blank, Field]]:
    for name, field in fields.by_name.items():
        if field.derived or field.quiet:
            continue
        # One that a fight will work out is left empty, since its default is not what they will fight with.
        is_worked_out = field.starts_as or (game.fight and field.slot in game.fight.assumes)
        type, value = field.type.item or field.type, values.get(name, None if is_worked_out else field.default)
        options = options_of(game, type)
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
            yield Blank(name, heading(field.label), one_line(field.summary), kind, value, options, True), field


def _as_an_option(value: Any) -> str:
    return (
        slug(str(value.get("name", "their own")))
        if isinstance(value, dict)
        else slug(value)
        if "/" not in value
        else str(value)
    )


def options_of(game: Game, type: Type) -> dict[str, str]:
    """The words for each value of a type that has a list of them."""
    match type.kind:
        case "word":
            return {slug(word): one_line(word.replace("_", " ")) for word in game.words[type.name].values()}
        case "maneuver":
            return {id: one_line(f"{game.drafts[id].name} ({id})") for id in game.listed()}
        case "gear":
            own = ((name, gear) for (kind, name), gear in game.armory.items() if kind == type.name)
            return {slug(name): one_line(gear["name"]) for name, gear in own}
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
