"""What belongs at a point of a rulebook."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from maneuvers.api.assist import known_names
from maneuvers.api.assist.in_formulas import in_a_formula
from maneuvers.api.assist.in_scenes import in_a_scene, in_fields, in_gear
from maneuvers.api.assist.known_names import KnownName
from maneuvers.api.assist.outline import Piece
from maneuvers.api.assist.shapes import Shape, keys_of, shape_at, slots_of
from maneuvers.common.places import Place
from maneuvers.common.spelling import fold, slug
from maneuvers.formulas import types
from maneuvers.formulas.types import Type
from maneuvers.rules.checking.fields import BASIC_TYPES
from maneuvers.rules.checking.scopes import MANEUVER_KEYS, RESULTS, SHEET, RuleScope
from maneuvers.rules.model.declarations import VERBS, WEAPON, Field, Names
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.records import declaration_records as declarations
from maneuvers.rules.records import file_records
from maneuvers.rules.records import step_records as steps
from maneuvers.rules.records.file_records import ManeuverRecord, RulebookRecord

_OPEN_BLANK = re.compile(r"\{=?([^{}]*)$")
_FIXED_WORDS = {
    "round": ("up", "down"),
    "card": ("always", "changed", "never"),
    "verb": VERBS,
    "played_by": ("actor", "target"),
    "switch": ("target", WEAPON),
}


class Surroundings(NamedTuple):
    """What a piece is part of."""

    game: Game
    rulebook: str
    # The maneuver whose record it is in.
    rule: Rule | None
    # The combatants of any scene nearby, and the values that nearby steps name.
    people: list[KnownName]
    steps_name: dict[str, Place]


def in_a_rulebook(around: Surroundings, piece: Piece, before: str, *, is_key: bool) -> list[KnownName]:
    """`before` is the piece's text up to the name in question."""
    path, game = piece.path, around.game
    shape = shape_at(path, piece.mappings)
    finder = _Finder(around, shape, piece, before)
    if shape.record is RulebookRecord and shape.key == "scenes" and shape.rest:
        return in_a_scene(game, shape.rest[1:], around.people, is_key=is_key)
    if shape.record is file_records.ExampleRecord and shape.key == "scene" and (shape.rest or is_key):
        return in_a_scene(game, shape.rest, around.people, is_key=is_key)
    if len(path) == 2 and fold(path[0]) == "settings" and not is_key:
        return in_fields(game, game.settings, path[1:], is_key=False)
    return finder.keys() if is_key else finder.values()


class _Finder:
    def __init__(self, around: Surroundings, shape: Shape, piece: Piece, before: str) -> None:
        self.around = around
        self.game = around.game
        self.shape = shape
        self.before = before
        self.path = list(map(fold, piece.path))
        # The other keys of the record, with their values.
        self.beside = piece.mappings[shape.depth] if shape.depth < len(piece.mappings) else {}

    def keys(self) -> list[KnownName]:
        game, (record, _, key, slot, rest) = self.game, self.shape
        if not key:
            if record is steps.StepRecord:
                kinds = {name: kind.__doc__ or "" for name, kind in steps.STEP_KINDS.items()}
                return known_names.described(kinds) + keys_of(record)
            return (known_names.fields(game, game.keys) if record is ManeuverRecord else []) + keys_of(record)
        if slot is None:
            return keys_of(declarations.WordedKeyRecord) if game.keys.get(key) and not rest else []
        if gear := self._gear():
            return in_gear(game, *gear, is_key=True)
        if (fields := self._fields_under(key)) is not None:
            return in_fields(game, fields, rest, is_key=True)
        return [each._replace(kind="key") for each in self._names_under(key, rest)]

    def _gear(self) -> tuple[Field, Sequence[str]] | None:
        """A piece of the armory, as if a field held it, and the path inside it."""
        match self.path:
            case ["weapons", _, *rest]:
                kind = WEAPON
            case ["equipment", kind, _, *rest] if kind in self.game.gear:
                pass
            case _:
                return None
        return Field(kind, types.gear(kind), kind), rest

    def _fields_under(self, key: str) -> Names[Field] | None:
        game = self.game
        if key == "with":
            named = {kind: fold(self.beside.get(kind, "")) for kind in ("give", "do", "roll")}
            procedure, roll = game.procedures.get(named["do"]), game.rolls.get(named["roll"])
            condition = game.conditions.get(named["give"])
            return condition.details if condition else procedure.inputs if procedure else roll.inputs if roll else None
        return {"settings": game.settings, "adjust": game.keys, "assumes": game.traits, "let": game.results}.get(key)

    def _names_under(self, key: str, rest: tuple[str, ...]) -> list[KnownName]:
        game, is_expected = self.game, self.shape.record is file_records.ExpectRecord
        match key, len(rest):
            case "choose", 0:
                return known_names.words(game.choice_names())
            case "dice" | "rolls", 0:
                return known_names.words(game.rolls)
            case "each", 0:
                return known_names.described(game.events)
            case "procedures", 0:
                return self._procedures()
            case "equipment" | "gear", 0:
                return known_names.words(kind for kind in game.gear if " " not in kind)
            case "damage" | "has" | "lacks" | "traits", 0 if is_expected:
                return self.around.people
            case "damage", 1:
                return known_names.words(game.damage_types)
            case "traits", 1 if is_expected:
                return in_fields(game, game.traits, (), is_key=True)
        return []

    def _procedures(self) -> list[KnownName]:
        return [
            KnownName(slug(name), "name", "A procedure.", each.at)
            for name, each in self.game.procedures.by_name.items()
        ]

    def values(self) -> list[KnownName]:
        game, (record, _, key, slot, rest) = self.game, self.shape
        if not key:
            if record is steps.StepRecord:
                return known_names.words(steps.MARKERS)
            key = "maneuver" if record is file_records.TacticRecord else record.shorthand
            slot = slots_of(record).get(key)
            if issubclass(record, declarations.TypedRecord):
                return self._named("type")
        if slot is None:
            field = game.keys.get(key) if record is ManeuverRecord else None
            return self._formula(self.before, field) if field and list(map(fold, rest)) in ([], ["value"]) else []
        if gear := self._gear():
            return in_gear(game, *gear, is_key=False)
        if slot.holds == "flag":
            return known_names.values_of(game, types.TRUTH)
        if slot.holds == "formula" or key in ("change", "trait"):
            return self._formula(self.before, None)
        if slot.holds == "prose" and (blank := _OPEN_BLANK.search(self.before)):
            return self._formula(blank[1], None)
        return self._named(key)

    def _named(self, key: str) -> list[KnownName]:
        """The names that a key takes."""
        game, record = self.game, self.shape.record
        match key:
            case "extends" | "replaces" | "answers" | "ordinary":
                own = self.around.rule.draft.id if self.around.rule else ""
                return [each for each in known_names.maneuvers(game, templates=True) if each.id != own]
            case "bans" | "maneuver" | "time":
                return list(known_names.maneuvers(game))
            case "defense":
                return [*known_names.maneuvers(game, defenses=True), *known_names.words(["none"])]
            case "give" | "end" | "pair" | "ends_with" | "has" | "lacks" | "using":
                return known_names.conditions(game)
            case "until" | "signal":
                return known_names.described(game.events, "name")
            case "do":
                return self._procedures()
            case "roll" | "like" | "except":
                return known_names.words(game.rolls)
            case "key":
                return [each._replace(kind="name") for each in known_names.fields(game, game.keys)]
            case "adds_to" | "takes_from" | "starts_as":
                return known_names.fields(game, game.traits, "name")
            case "sample" | "scene":
                return [KnownName(slug(name), "word", "A sample scene.", node.at) for name, node in game.scenes.items()]
            case "type" | "list_of" | "takes" | "gives":
                return known_names.words(
                    [*BASIC_TYPES, *game.named_words(), *(each for each in game.gear if " " not in each)]
                )
            case "tags":
                return known_names.words(game.words["tag"].values())
            case "actor" | "target" | "up" | "down" if issubclass(
                record, file_records.PlayRecord | file_records.ExpectRecord
            ):
                return self.around.people
        return known_names.words(_FIXED_WORDS.get(key, ()))

    def _formula(self, before: str, key: Field | None) -> list[KnownName]:
        rule, shape = self.around.rule, self.shape
        is_early = (key and not key.after_roll) or shape.record in (steps.RequirementRecord, declarations.ChoiceRecord)
        is_of_a_sheet = shape.record is declarations.TraitRecord or shape.key in ("while", "trait")
        scope = RuleScope(
            self.game, self.around.rulebook, SHEET if is_of_a_sheet else MANEUVER_KEYS if is_early else RESULTS
        )
        scope.choices = {each.name: each for each in rule.choices} if rule else {}
        scope.has_attack = rule is None or rule.may_face_an_attack or rule.draft.template
        scope.inherited = key.type if key else None
        return in_a_formula(scope, before, key.type if key else self._wanted(), self.around.steps_name)

    def _wanted(self) -> Type | None:
        match self.shape.key:
            case "type" if self.shape.record is steps.DealRecord:
                return types.word("damage_type")
            case "perform" | "defense" | "default_defense":
                return types.MANEUVER
        return None
