"""A game's names, for someone who is writing a house rule."""

from collections.abc import Iterable, Iterator
from typing import Any

from maneuvers.compiler.formulas import ManeuverFormulas
from maneuvers.formulas.types import Type, describe
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import listed, slug
from maneuvers.model.declarations import Field, Names
from maneuvers.model.game import Game
from maneuvers.model.plain import plain, plain_fields
from maneuvers.reading.nodes import Map
from maneuvers.wording import sentences
from maneuvers.wording.formulas import FormulaWords
from maneuvers.wording.prose import filled
from maneuvers.wording.status import credit_line
from maneuvers.wording.values import shown

Item = dict[str, Any]


def glossary(game: Game) -> dict[str, Any]:
    """Every item has a `name` as a file writes it, a line `about` it, a `summary`, and whether it is `homebrew`."""
    phrases = FormulaWords(ManeuverFormulas(game, None))
    shipped = game.built_in or game
    # A game that homebrew defines has no shipped version, and all of it is homebrew.
    all_own = not any(draft.at.source.built_in for draft in game.drafts.values())

    def item(name: str, about: str, summary: object, own: bool, **more: Any) -> Item:
        return {"name": name, "about": about, "summary": str(summary).strip(), "homebrew": own or all_own, **more}

    def fields(names: Names[Field]) -> list[Item]:
        return [
            item(name, _about(phrases, each), each.summary, _own(each.at), **_declared(game, each))
            for name, each in names.by_name.items()
        ]

    settings = fields(game.settings)
    for found, field in zip(settings, game.settings.by_name.values(), strict=True):
        value = game.setting(field.slot)
        found["value"] = plain(game, value, field.type)
        changed = "" if value == field.default else f" (default {shown(game, field.default, field.type)})"
        found["about"] = f"now {shown(game, value, field.type)}{changed}"
        found["homebrew"] |= field.slot in game.chosen_settings
    return {
        "game": game.id,
        "name": game.name,
        "summary": game.summary,
        "ordinary": game.ordinary,
        "keys": fields(game.keys),
        "traits": fields(game.traits),
        "gear": {kind: fields(names) for kind, names in game.gear.items()},
        "armory": [
            item(
                slug(name),
                f"{kind}: {_written(values := plain_fields(game, gear, game.gear[kind]))}",
                "",
                shipped.armory.get((kind, name)) != gear,
                kind=kind,
                fields=values,
            )
            for (kind, name), gear in game.armory.items()
        ],
        "situation": fields(game.situation),
        "conditions": [
            item(
                each.spelled,
                _joined(
                    _named("details", each.details),
                    f"until {listed(map(str, each.until), 'or')}" * bool(each.until),
                    f"its giver is {each.pair}" * bool(each.pair),
                ),
                each.summary,
                _own(each.at),
                details=fields(each.details),
            )
            for each in game.conditions.values()
        ],
        "settings": settings,
        "results": fields(game.results),
        "choices": [
            item(name, sentences.choice_range(phrases, each, 40), each.summary, _own(each.at))
            for name, each in game.choices.by_name.items()
        ],
        "damage_types": [
            item(name, f"recorded in {each.slot}", "", name not in shipped.damage_types)
            for name, each in game.damage_types.items()
        ],
        "words": [
            item(name, ", ".join(words.values()), "", words != shipped.words.get(name), words=list(words.values()))
            for name, words in game.words.items()
            if words and name not in game.unnamed_words
        ],
        "rolls": [
            item(
                name,
                _joined(f"{each.dice or ''}d{phrases.of(each.sides.term)}", _named("with", each.inputs)),
                "",
                each is not shipped.rolls.get(name),
            )
            for name, each in game.rolls.items()
        ],
        "events": [item(name, "", summary, name not in shipped.events) for name, summary in game.events.items()],
        "procedures": [
            item(
                slug(name),
                _named("with", each.inputs),
                filled(phrases, each.summary.term) if each.summary else "",
                _own(each.at),
            )
            for name, each in game.procedures.by_name.items()
        ],
        "tables": [
            item(
                name,
                f"takes {listed(map(_kind, each.takes))}; gives {_kind(each.gives)}",
                "",
                each is not shipped.tables.get(name),
            )
            for name, each in game.tables.by_name.items()
        ],
        "templates": [
            item(id, "the ordinary attack" * (id == game.ordinary), draft.summary, _own(draft.at))
            for id, draft in game.drafts.items()
            if draft.template
        ],
        "scenes": [item(slug(name), listed(_cast(node)), "", _own(node.at)) for name, node in game.scenes.items()],
        "credits": [
            item(name, "", credit_line(credit), name not in shipped.credits, **credit)
            for name, credit in game.credits.items()
        ],
    }


def _own(at: Place) -> bool:
    return bool(at.line) and not at.source.built_in


def _joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _named(label: str, names: Iterable[str]) -> str:
    return f"{label}: {found}" if (found := ", ".join(names)) else ""


def _kind(type: Type) -> str:
    if type.item:
        return f"a list, each {_kind(type.item)}"
    if type.kind == "gear":
        return f"the fields of {type.name}"
    return f"a word from {type.name}" if type.kind == "word" and not type.words else describe(type)


def _declared(game: Game, field: Field) -> Item:
    default = None if field.required or field.derived else plain(game, field.default, field.type)
    return {"label": field.label, "type": _kind(field.type), "default": default, "required": field.required}


def _about(phrases: FormulaWords, field: Field) -> str:
    game, type = phrases.game, field.type
    words = list(game.words[type.name].values()) if type.kind == "word" else []
    kind = listed(words, "or") if 0 < len(words) <= 8 else _kind(type)
    kind = "a modifier" if field.modifier else "a number of dice" if field.counts_dice else kind
    if field.derived and field.formula:
        start = "worked out" if field.summary else f"worked out as {phrases.of(field.formula.term)}"
    elif field.required or field.starts_as:
        start = "required" if field.required else f"starts as {field.starts_as}"
    else:
        start = "" if field.default in (None, (), {}) else f"default {shown(game, field.default, type)}"
    bounds = (f"at {end} {bound}" for end, bound in (("least", field.min), ("most", field.max)) if bound is not None)
    return _joined(kind, *bounds, start)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_inner(each)}" for name, each in value.items() if name != "name")
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _inner(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inner, value))}]"
    return f"({_written(value)})" if isinstance(value, dict) else _written(value)


def _cast(scene: object) -> Iterator[str]:
    combatants = scene.find("combatants") if isinstance(scene, Map) else None
    yield from map(str, combatants) if isinstance(combatants, Map) else ()
