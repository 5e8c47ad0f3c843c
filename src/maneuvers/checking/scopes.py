"""Which names a formula can read, depending on where it stands."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Self

from maneuvers.formulas import types
from maneuvers.formulas.scope import Scope, Signature, Unavailable
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import COMBATANT, MANEUVER, Type
from maneuvers.ground.spelling import fold, quoted
from maneuvers.model import ids
from maneuvers.model.game import WEAPON, Choice, Field, Game, Names

ACTOR = Term("actor", COMBATANT, label="you")
TARGET = Term("target", COMBATANT, label="target")
THIS = Term("maneuver", MANEUVER, label="the maneuver")
_ANYWHERE = {"actor": ACTOR, "settings": Term("group", types.group("settings"))}
_IN_A_PLAY = {
    "target": TARGET,
    "targets": Term("targets", types.list_of(COMBATANT), label="the targets"),
    "everyone": Term("everyone", types.list_of(COMBATANT), label="everyone"),
    "situation": Term("group", types.group("situation")),
}
_IN_A_MANEUVER = {
    "maneuver": THIS,
    "tags": Term("tags", types.list_of(types.word("tag")), label="its tags"),
    "attack": Term("side", types.group("side"), "attack", label="attack"),
    "defense": Term("side", types.group("side"), "defense", label="defense"),
}
# How much a formula can see. Each level includes those before it.
DICE, SHEET, PLAY, MANEUVER_KEYS, RESULTS = range(5)


def variable(slot: str, type: Type, label: str) -> Term:
    return Term("variable", type, slot, label=label)


class RuleScope(Scope):
    def __init__(self, game: Game, rulebook: str, sees: int) -> None:
        self.game = game
        self.rulebook = rulebook
        self.sees = sees
        self.choices: Mapping[str, Choice] = {}
        self.locals: dict[str, Term] = {}
        self.inherited: Type | None = None
        self.has_attack = True
        # Inside a replacement: the old id, and the hidden id that it means there.
        self.alias: tuple[str, str] | None = None

    def but(self, **changes: Any) -> Self:
        made = object.__new__(type(self))
        vars(made).update(vars(self), **changes)
        return made

    def signature(self) -> Hashable | None:
        """Equal for scopes in which any formula means the same. None if that is not worth knowing."""
        if self.locals or self.alias:
            return None
        choices = [(name, each.slot, each.type, each.label) for name, each in self.choices.items()]
        return self.rulebook, self.sees, self.inherited, self.has_attack, *choices

    def name(self, name: str) -> Term | None:
        if name in self.locals:
            return self.locals[name]
        if name == "inherited":
            if self.inherited is None:
                raise Unavailable("`inherited` has no parent's value to stand for here")
            return Term("inherited", self.inherited)
        if name in self.choices:
            return _choice(self.choices[name])
        found = self.of_combatant(ACTOR, name) if self.sees >= SHEET else None
        if found or (found := self.of_this_maneuver(name)) or (found := _ANYWHERE.get(name)):
            return found
        if name in _IN_A_PLAY:
            self.need(PLAY, name)
            return _IN_A_PLAY[name]
        if name in _IN_A_MANEUVER:
            self.need(MANEUVER_KEYS, name)
            if name == "attack" and not self.has_attack:
                raise Unavailable("only a defense can read `attack`; this record has no `answers`")
        return _IN_A_MANEUVER.get(name)

    def need(self, level: int, name: str) -> None:
        if self.sees >= level:
            return
        if self.sees == MANEUVER_KEYS:
            raise Unavailable(f"{quoted(name)} is not known until the dice are rolled; use it in an effect")
        reads = ("its dice, its inputs", "one character's own sheet", "the scene")[self.sees]
        raise Unavailable(f"{quoted(name)} cannot be read here, where a formula sees only {reads} and the settings")

    def of_combatant(self, owner: Term, name: str) -> Term | None:
        trait, condition = self.game.traits.get(name), self.game.conditions.get(name)
        if condition and not (trait and condition.at.source.built_in):
            return Term("condition", types.condition(name), name, (owner,), condition.label)
        return _read("derived" if trait and trait.derived else "trait", self.game.traits, name, owner)

    def of_this_maneuver(self, name: str) -> Term | None:
        if choice := self.choices.get(name) or self.game.choices.get(name):
            self.need(MANEUVER_KEYS, name)
            return _choice(choice)
        if key := self.game.keys.get(name):
            self.need(MANEUVER_KEYS, name)
            return Term("key", key.type, key.slot, label=key.label)
        if result := self.game.results.get(name):
            self.need(RESULTS, name)
            return Term("result", result.type, result.slot, label=result.label)
        return None

    def member(self, owner: Term, name: str) -> Term | None:
        game, kind = self.game, owner.type.kind
        if owner.op in ("variable", "result") and f"{owner.value}.{name}" in self.locals:
            return self.locals[f"{owner.value}.{name}"]
        if kind == "combatant":
            return self.of_combatant(owner, name)
        if kind == "gear":
            return _read("field", game.gear[owner.type.name], name, owner)
        if kind in ("condition", "held"):
            return self.of_condition(owner, name)
        if kind == "maneuver":
            return self.of_this_maneuver(name) if owner is THIS else _read("printed", game.keys, name, owner)
        if owner.op == "side":
            return self.of_side(owner, name)
        if owner.op == "group" and owner.type.name == "settings":
            return _read("setting", game.settings, name)
        return _read("situation", game.situation, name) if owner.op == "group" else None

    def of_condition(self, owner: Term, name: str) -> Term | None:
        condition = self.game.conditions[owner.type.name]
        if name not in ("giver", "givers"):
            return _read("detail", condition.details, name, owner)
        if not condition.has_giver:
            raise Unavailable(f"{quoted(condition.spelled)} does not remember its giver; add `giver: yes` to it")
        return Term(name, COMBATANT if name == "giver" else types.list_of(COMBATANT), None, (owner,), name)

    def of_side(self, side: Term, name: str) -> Term | None:
        if name == "maneuver":
            return Term("side_maneuver", MANEUVER, side.value, label=f"the {side.label}")
        if self.game.results.get(name):
            self.need(RESULTS, name)
            return _read("side_result", self.game.results, name, side)
        return _read("side_key", self.game.keys, name, side)

    def word(self, type: Type, name: str) -> Term | None:
        if type.kind == "word" and name in self.game.words[type.name]:
            return Term("constant", type, name, label=self.game.words[type.name][name].replace("_", " "))
        if type.kind == "gear" and (type.name, name) in self.game.armory:
            return Term("constant", type, self.game.armory[type.name, name], label=name.replace("_", " "))
        if type == MANEUVER and ids.matches(self.game, name, self.rulebook):
            id = ids.find(self.game, name, self.rulebook)
            label = id.partition("/")[2].replace("-", " ")
            return Term("constant", type, self.alias[1] if self.alias and self.alias[0] == id else id, label=label)
        return None

    def function(self, name: str) -> Signature | None:
        if table := self.game.tables.get(name):
            return Signature(table.takes, Term("table", table.gives, table.slot, label=name.replace("_", " ")))
        if name == "allowed":
            self.need(MANEUVER_KEYS, name)
            return Signature((MANEUVER,), Term("allowed", types.TRUTH, label="the requirements are met"))
        return None

    def names(self, owner: Term | None) -> Iterable[str]:
        game = self.game
        sheet, own = ([*game.traits, *game.conditions], [*self.choices, *game.choices, *game.keys, *game.results])
        if owner is None:
            dotted = {WEAPON: game.gear[WEAPON], "situation": game.situation, "settings": game.settings}
            dotted |= {name: condition.details for name, condition in game.conditions.items()}
            return [
                *(name for name in self.locals if "." not in name),
                *(sheet + own if self.sees >= SHEET else ()),
                *_ANYWHERE,
                *_IN_A_PLAY,
                *_IN_A_MANEUVER,
                *(f"{start}.{name}" for start, names in dotted.items() for name in names),
                "inherited",
                "none",
            ]
        kind, name = owner.type.kind, owner.type.name
        if kind in ("condition", "held"):
            return [*game.conditions[name].details, *(("giver", "givers") * game.conditions[name].has_giver)]
        if kind == "gear" or owner.op == "group":
            return game.gear[name] if kind == "gear" else game.settings if name == "settings" else game.situation
        if kind in ("combatant", "maneuver") or owner.op == "side":
            return sheet if kind == "combatant" else [*own, "maneuver"]
        return [local.rpartition(".")[2] for local in self.locals if local.startswith(f"{owner.value}.")]

    def words(self, type: Type) -> Iterable[str]:
        if type == MANEUVER:
            return [each for slug, found in self.game.slugs.items() for each in (*found, fold(slug))]
        return self.game.words[type.name].values() if type.kind == "word" else ()

    def as_a_test(self, name: str) -> str | None:
        if any(name in words for words in self.game.words.values()):
            return f"... == {name}"
        return f"maneuver is {name}" if ids.matches(self.game, name) else None

    def advice(self, name: str) -> str:
        return f"`maneuvers show {self.game.id}` lists the names in this game, and `traits:` declares more"


def _choice(choice: Choice) -> Term:
    return Term("choice", choice.type, choice.slot, label=choice.label)


def _read(op: str, fields: Names[Field], name: str, *owner: Term) -> Term | None:
    field = fields.get(name)
    return Term(op, field.type, field.slot, owner, field.label) if field else None
