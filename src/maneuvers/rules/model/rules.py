"""A maneuver's record: as it was written, and after inheritance."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from maneuvers.common.places import Place
from maneuvers.rules.model.clauses import Formula, Inputs, Modifier, Requirement
from maneuvers.rules.model.declarations import Choice
from maneuvers.rules.model.steps import Step, Steps


class Inherit(Enum):
    """Stands in a list for the parent's items."""

    ITEMS = "inherited"


class OwnParts(NamedTuple):
    """What a record gives besides its keys. None is a part that it leaves to its parent."""

    choices: tuple[Choice | Inherit, ...] | None = None
    tags: tuple[str | Inherit, ...] | None = None
    requires: tuple[Requirement | Inherit, ...] | None = None
    checks: tuple[Requirement | Inherit, ...] | None = None
    modifiers: tuple[Modifier | Inherit, ...] | None = None
    effects: tuple[Step | Inherit, ...] | None = None
    steps: tuple[Step | Inherit, ...] | None = None
    answers: tuple[str | Inherit, ...] | None = None
    default_defense: Formula | None = None
    automatic: bool | None = None
    sample: str | None = None
    card_odds: Inputs | None = None

    def given(self) -> list[str]:
        """The names of the parts that the record gives."""
        return [name for name, part in zip(self._fields, self, strict=True) if part is not None]

    def items(self) -> Iterator[object]:
        """The items of its lists that a card may have a line for."""
        for items in (self.requires, self.checks, self.modifiers, self.effects, self.steps, self.choices):
            yield from items or ()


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
    parts: OwnParts
    # Its own words for some keys, by slot.
    texts: Mapping[str, str] = {}


@dataclass(eq=False, repr=False, slots=True)
class Rule:
    """A maneuver after inheritance."""

    id: str
    draft: Draft
    parent: "Rule | None"
    lineage: tuple[str, ...]
    keys: dict[str, Formula]
    choices: tuple[Choice, ...] = ()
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

    def owner_of(self, item: object) -> "Rule | None":
        """The record that wrote an item of one of its lists. Two can hold equal items, so it goes by identity."""
        return next((each for each in self.ancestry() if any(own is item for own in each.draft.parts.items())), None)

    def can_answer(self, attack: "Rule") -> bool:
        return any(id in attack.lineage for id in self.answers)

    @property
    def homebrew(self) -> bool:
        return any(not rule.draft.at.source.built_in for rule in self.ancestry())


def rulebook_of(id: str) -> str:
    return id.partition("/")[0]
