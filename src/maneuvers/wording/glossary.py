"""A game's names, for someone who is writing a house rule."""

from collections.abc import Iterable, Iterator
from typing import Any

from maneuvers.common.places import Place
from maneuvers.common.spelling import counted, listed, slug
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.formulas.types import Type, describe
from maneuvers.rules.checking.values import plain, plain_fields
from maneuvers.rules.model.clauses import Formula, Requirement
from maneuvers.rules.model.declarations import Field, Names
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.steps import Step
from maneuvers.rules.reading.nodes import Map, Node, under
from maneuvers.wording import sentences
from maneuvers.wording.as_written import results_of, roll_in_brief, rules_of, steps_as_written
from maneuvers.wording.formula_words import FormulaWords
from maneuvers.wording.sentences import filled
from maneuvers.wording.status import credit_line
from maneuvers.wording.table_rules import table_rules
from maneuvers.wording.value_words import shown

Item = dict[str, Any]


def glossary(game: Game) -> dict[str, Any]:
    """Every item has a `name` as a file writes it, a line `about` it, a `summary`, and whether it is `homebrew`."""
    names = _Glossary(game)
    item, shipped = names.item, names.shipped
    return {
        "game": game.id,
        "name": game.name,
        "summary": game.summary,
        "ordinary": game.ordinary,
        "table_rules": [{"heading": heading, "lines": lines} for heading, lines in table_rules(game).items()],
        "keys": names.fields(game.keys),
        "traits": names.fields(game.traits),
        "gear": {kind: names.fields(fields) for kind, fields in game.gear.items()},
        "armory": list(names.armory()),
        "situation": names.fields(game.situation),
        "conditions": list(names.conditions()),
        "settings": list(names.settings()),
        "results": names.fields(game.results),
        "choices": [
            item(name, sentences.choice_range(names.words, each, 40), each.summary, own=_own(each.at))
            for name, each in (game.hands | game.choices.by_name).items()
        ],
        "damage_types": [
            item(name, f"recorded in {each.slot}", own=name not in shipped.damage_types)
            for name, each in game.damage_types.items()
        ],
        "words": list(names.word_lists()),
        "rolls": list(names.rolls()),
        "events": [item(name, "", when, own=name not in shipped.events) for name, when in game.events.items()],
        "procedures": list(names.procedures()),
        "tables": list(names.tables()),
        "fight": list(names.fight()),
        "templates": list(names.templates()),
        "scenes": [item(slug(name), _cast(node), own=_own(node.at)) for name, node in game.scenes.items()],
        "credits": [
            item(name, "", credit_line(each), own=name not in shipped.credits) | each
            for name, each in game.credits.items()
        ],
    }


class _Glossary:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.words = FormulaWords(ManeuverFormulas(game, None))
        self.shipped = game.built_in or game
        # A game that homebrew defines has no shipped version, and all of it is homebrew.
        self.all_own = not any(draft.at.source.built_in for draft in game.drafts.values())

    def item(self, name: str, about: str = "", summary: str = "", *, own: bool) -> Item:
        return {"name": name, "about": about, "summary": summary.strip(), "homebrew": own or self.all_own}

    def fields(self, names: Names[Field]) -> list[Item]:
        return [
            self.item(name, _about(self.words, field), field.summary, own=_own(field.at)) | _declared(self.game, field)
            for name, field in names.by_name.items()
        ]

    def fight(self) -> Iterator[Item]:
        """Its formulas and its steps, which `inherited` would stand for."""
        rules, shipped = self.game.fight, self.shipped.fight
        for name, part in rules._asdict().items() if rules else ():
            own = shipped is None or part != getattr(shipped, name)
            if isinstance(part, Formula) and part.text:
                yield self.item(name, " ".join(part.text.split()), own=own)
            elif name == "requires" and part:
                yield self.item(name, "; ".join(map(_test_as_written, part)), own=own)
            elif name in ("time", "round_name") and part:
                yield self.item(name, part, own=own)
            elif part and isinstance(part, tuple) and isinstance(part[0], Step):
                yield self.item(name, own=own) | {"steps": steps_as_written(part)}

    def armory(self) -> Iterator[Item]:
        for (kind, name), gear in self.game.armory.items():
            values = plain_fields(self.game, gear, self.game.gear[kind])
            own = self.shipped.armory.get((kind, name)) != gear
            yield self.item(slug(name), f"{kind}: {_written(values)}", own=own) | {"kind": kind, "fields": values}

    def conditions(self) -> Iterator[Item]:
        for condition in self.game.conditions.values():
            until = f"until {listed(map(str, condition.until), 'or')}" if condition.until else ""
            pair = f"its giver is {condition.pair}" if condition.pair else ""
            uses = f"lasts for {counted(condition.uses, 'use')}" if condition.uses else ""
            about = _joined(_named("details", condition.details), until, uses, pair)
            item = self.item(condition.spelled, about, condition.summary, own=_own(condition.at))
            yield item | {"label": condition.label, "details": self.fields(condition.details)}

    def settings(self) -> Iterator[Item]:
        game = self.game
        for item, field in zip(self.fields(game.settings), game.settings.by_name.values(), strict=True):
            value = game.setting(field.slot)
            item["value"] = plain(game, value, field.type)
            item["about"] = f"now {shown(game, value, field.type)}"
            if value != field.default:
                item["about"] += f" (default {shown(game, field.default, field.type)})"
            item["homebrew"] |= field.slot in game.chosen_settings
            yield item

    def word_lists(self) -> Iterator[Item]:
        for name in self.game.named_words():
            if words := self.game.words[name]:
                item = self.item(name, ", ".join(words.values()), own=words != self.shipped.words.get(name))
                yield item | {"words": list(words.values())}

    def rolls(self) -> Iterator[Item]:
        for name, roll in self.game.rolls.items():
            about = _joined(roll_in_brief(self.words, roll), _named("with", roll.inputs))
            parts = {"results": results_of(self.words, roll), "rules": rules_of(self.words, roll)}
            yield self.item(name, about, own=roll is not self.shipped.rolls.get(name)) | parts

    def procedures(self) -> Iterator[Item]:
        for name, procedure in self.game.procedures.by_name.items():
            summary = filled(self.words, procedure.summary.term) if procedure.summary else ""
            item = self.item(slug(name), _named("with", procedure.inputs), summary, own=_own(procedure.at))
            where = {"record": None, "file": procedure.at.source.name, "line": procedure.at.line}
            yield item | {"steps": steps_as_written(procedure.steps), "from": where}

    def tables(self) -> Iterator[Item]:
        for name, table in self.game.tables.by_name.items():
            about = f"takes {listed(map(_kind, table.takes))}; gives {_kind(table.gives)}"
            yield self.item(name, about, own=table is not self.shipped.tables.get(name))

    def templates(self) -> Iterator[Item]:
        for id, draft in self.game.drafts.items():
            if draft.template:
                about = "the ordinary attack" if id == self.game.ordinary else ""
                yield self.item(id, about, draft.summary, own=_own(draft.at))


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


def _about(words: FormulaWords, field: Field) -> str:
    least = "" if field.min is None else f"at least {field.min}"
    most = "" if field.max is None else f"at most {field.max}"
    if field.most:
        most = f"at most {words.of(field.most.term)}"
    return _joined(_what_it_holds(words.game, field), least, most, _how_it_starts(words, field))


def _what_it_holds(game: Game, field: Field) -> str:
    if field.modifier:
        return "a modifier"
    if field.counts_dice:
        return "a number of dice"
    options = list(game.words[field.type.name].values()) if field.type.kind == "word" else []
    return listed(options, "or") if 0 < len(options) <= 8 else _kind(field.type)


def _how_it_starts(words: FormulaWords, field: Field) -> str:
    if field.formula:
        return "worked out" if field.summary else f"worked out as {words.of(field.formula.term)}"
    if field.required:
        return "required"
    if field.starts_as:
        return f"starts as {field.starts_as}"
    return "" if field.default in (None, (), {}) else f"default {shown(words.game, field.default, field.type)}"


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_inner(each)}" for name, each in value.items() if name != "name")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _inner(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inner, value))}]"
    return f"({_written(value)})" if isinstance(value, dict) else _written(value)


def _cast(scene: Node) -> str:
    combatants = under(scene, "combatants")
    return listed(map(str, combatants)) if isinstance(combatants, Map) else ""


def _test_as_written(requirement: Requirement) -> str:
    return requirement.check.text + (f", when {requirement.when.text}" if requirement.when else "")
