"""A game with all its rules, checked. Nothing here changes once the game is built."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from maneuvers.formulas import types
from maneuvers.formulas.types import Type
from maneuvers.ground.places import NOWHERE, Place
from maneuvers.model.parts import Formula, Inputs, Modifier, Requirement, Step, Steps, nested
from maneuvers.reading.nodes import Node
from maneuvers.records.examples import ExampleRecord

# Every game has these two hands, and these two results.
WEAPON, OFF_HAND = "weapon", "off_hand"
SUCCESS, MARGIN = "success", "margin"


class Gear(dict[str, Any]):
    """A weapon or the like, by slot. It is never changed, so it can be shared and hashed."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


EMPTY = Gear()


@dataclass(eq=False, repr=False)
class Field:
    """A declared value: a trait, a gear field, a key, a setting, a result, a detail or an input."""

    slot: str
    type: Type
    label: str
    at: Place = NOWHERE
    summary: str = ""
    default: Any = None
    min: int | None = None
    max: int | None = None
    quiet: bool = False
    required: bool = False
    derived: bool = False
    formula: Formula | None = None
    starts_as: str = ""
    modifier: bool = False
    counts_dice: bool = False
    after_roll: bool = False
    card: str = "changed"

    def bounded(self, value: int) -> int:
        if self.min is not None and value < self.min:
            return self.min
        return self.max if self.max is not None and value > self.max else value

    def stands_for(self, old: "Field") -> bool:
        """Whether formulas that were checked against `old` can read this in its place."""
        return (self.type, self.derived, self.after_roll) == (old.type, old.derived, old.after_roll)


@dataclass(eq=False, repr=False)
class Choice:
    slot: str
    type: Type
    label: str
    at: Place
    summary: str
    options: tuple[Any, ...] = ()
    default: Formula | None = None
    min: Formula | None = None
    max: Formula | None = None

    def stands_for(self, old: "Choice") -> bool:
        return self.type == old.type


class _Slotted(Protocol):
    slot: str


D = TypeVar("D", bound=_Slotted)


class Names(Generic[D]):
    """Declarations by name and by slot.

    Formulas hold slots. So when homebrew reuses a built-in name for another kind of thing, it gets a new
    slot, the built-in rules keep the old one, and neither breaks.
    """

    def __init__(self) -> None:
        self.by_name: dict[str, D] = {}
        self.by_slot: dict[str, D] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_name)

    def get(self, name: str) -> D | None:
        return self.by_name.get(name)

    def add(self, name: str, new: D, stands_for: Callable[[D], bool] = lambda old: True) -> None:
        if old := self.by_name.get(name):
            new.slot = old.slot if stands_for(old) else f"own {old.slot}"
            if new.slot != old.slot:
                self.by_name[f"built_in_{name}"] = old
        self.by_name[name] = self.by_slot[new.slot] = new

    def copy(self) -> "Names[D]":
        made: Names[D] = Names()
        made.by_name, made.by_slot = dict(self.by_name), dict(self.by_slot)
        return made


class DamageType(NamedTuple):
    label: str
    slot: str
    sign: int


@dataclass(eq=False, repr=False)
class Table:
    slot: str
    takes: tuple[Type, ...]
    gives: Type
    # Each row is the lowest and highest value that it covers, then an answer or further rows.
    rows: tuple[tuple[Any, Any, Any], ...] = ()

    def stands_for(self, old: "Table") -> bool:
        return (self.takes, self.gives) == (old.takes, old.gives)


@dataclass(eq=False, repr=False)
class RollKind:
    name: str
    dice: int | None
    inputs: Names[Field]
    sides: Formula
    again: Formula | None
    tallies: Inputs
    result: Formula
    also: Inputs
    says: Formula | None
    reads: Formula | None


@dataclass(eq=False, repr=False)
class Procedure:
    slot: str
    at: Place
    inputs: Names[Field]
    summary: Formula | None = None
    steps: Steps = ()

    def stands_for(self, old: "Procedure") -> bool:
        mine = self.inputs.by_slot
        return all(slot in mine and mine[slot].type == each.type for slot, each in old.inputs.by_slot.items())


@dataclass(eq=False, repr=False)
class Condition:
    name: str
    spelled: str
    label: str
    at: Place
    summary: str
    details: Names[Field]
    has_giver: bool
    quiet: bool
    lasts: int
    pair: str = ""
    ends_with: tuple[str, ...] = ()
    until: tuple[str, ...] = ()
    requires: tuple[Requirement, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    each: dict[str, Steps] = field(default_factory=dict)


class Draft(NamedTuple):
    """A maneuver's own parts, before inheritance."""

    id: str
    at: Place
    name: str
    summary: str
    parent: str
    replaces: bool
    template: bool
    supporting: bool
    keys: dict[str, Formula]
    parts: dict[str, Any]


@dataclass(eq=False, repr=False, slots=True)
class Rule:
    """A maneuver after inheritance."""

    id: str
    draft: Draft
    parent: "Rule | None"
    lineage: tuple[str, ...]
    keys: dict[str, Formula]
    choices: tuple[tuple[str, Choice], ...] = ()
    tags: tuple[str, ...] = ()
    requires: tuple[Requirement, ...] = ()
    checks: tuple[Requirement, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    effects: Steps = ()
    steps: Steps = ()
    answers: tuple[str, ...] = ()
    default_defense: Formula | None = None
    automatic: bool = False
    sample: str = ""

    def ancestry(self) -> Iterator["Rule"]:
        rule: Rule | None = self
        while rule:
            yield rule
            rule = rule.parent

    def can_answer(self, attack: "Rule") -> bool:
        return any(id in attack.lineage for id in self.answers)

    @property
    def homebrew(self) -> bool:
        return any(not rule.draft.at.source.built_in for rule in self.ancestry())


class Example(NamedTuple):
    record: ExampleRecord
    rulebook: str
    maneuver: str  # the record that it sits in, if any


class Game:
    def __init__(self, id: str) -> None:
        self.id = id
        self.name = id
        self.summary = ""
        self.ordinary = ""
        self.built_in: Game | None = None  # the game as shipped, if this adds homebrew to it
        self.words: dict[str, dict[str, str]] = {"damage_type": {}, "tag": {}}
        self.traits: Names[Field] = Names()
        self.gear: dict[str, Names[Field]] = {}
        self.situation: Names[Field] = Names()
        self.settings: Names[Field] = Names()
        self.keys: Names[Field] = Names()
        self.results: Names[Field] = Names()
        self.choices: Names[Choice] = Names()
        self.tables: Names[Table] = Names()
        self.procedures: Names[Procedure] = Names()
        self.chosen_settings: dict[str, Any] = {}
        self.damage_types: dict[str, DamageType] = {}
        self.events: dict[str, str] = {}
        self.rolls: dict[str, RollKind] = {}
        self.conditions: dict[str, Condition] = {}
        self.modifiers: dict[str, tuple[Modifier, ...]] = {}
        self.modified_keys: frozenset[str] = frozenset()
        self.armory: dict[tuple[str, str], Gear] = {}
        self.credits: dict[str, dict[str, str]] = {}
        # The types that each choice's name has anywhere in the game, for follow-ups to pass values by.
        self.choice_types: dict[str, tuple[Type, ...]] = {}
        self.slugs: dict[str, tuple[str, ...]] = {}
        self.drafts: dict[str, Draft] = {}
        self.replaced: dict[str, tuple[str, ...]] = {}
        self.rules: dict[str, Rule] = {}
        self.bans: dict[str, Place] = {}
        self.scenes: dict[str, Node] = {}
        self.examples: tuple[Example, ...] = ()
        self.results.add(SUCCESS, Field(SUCCESS, types.TRUTH, SUCCESS, default=True))
        self.results.add(MARGIN, Field(MARGIN, types.WHOLE, MARGIN, default=0))
        for hand, label in ((WEAPON, "weapon"), (OFF_HAND, "off-hand weapon")):
            self.traits.add(hand, Field(hand, types.gear(WEAPON), label))

    def copy(self) -> "Game":
        """A game that can be added to without changing this one."""
        made = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | Names):
                setattr(made, name, value.copy())
        made.words = {name: dict(words) for name, words in self.words.items()}
        made.gear = {kind: fields.copy() for kind, fields in self.gear.items()}
        return made

    def setting(self, slot: str) -> Any:
        return self.chosen_settings.get(slot, self.settings.by_slot[slot].default)

    def field_at(self, names: Names[Field], path: tuple[str, ...]) -> Field:
        """The field that a path of slots leads to, through any gear on the way."""
        found = names.by_slot[path[0]]
        return self.field_at(self.gear[found.type.name], path[1:]) if path[1:] else found

    def ban_on(self, rule: Rule) -> Place | None:
        """Where it is banned, under its own id or under the one that it has replaced."""
        return self.bans.get(rule.id) or self.bans.get(rule.draft.id)

    def written_steps(self) -> list[Step]:
        """Every step and effect, once each, wherever it stands."""
        lists = [draft.parts.get(name, ()) for draft in self.drafts.values() for name in ("steps", "effects")]
        lists += [procedure.steps for procedure in self.procedures.by_slot.values()]
        lists += [steps for condition in self.conditions.values() for steps in condition.each.values()]
        return nested(tuple(step for steps in lists for step in steps if isinstance(step, Step)))

    def listed(self) -> list[str]:
        """The ids that players can name."""
        return [id for id, draft in self.drafts.items() if not draft.template and id in self.rules]
