"""A maneuver's record: as it was written, and after inheritance."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from maneuvers.ground.places import Place
from maneuvers.model.clauses import Formula, Modifier, Requirement
from maneuvers.model.declarations import Choice
from maneuvers.model.steps import Step, Steps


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

    def given(self) -> list[str]:
        """The names of the parts that the record gives."""
        return [name for name, part in zip(self._fields, self, strict=True) if part is not None]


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

    def can_answer(self, attack: "Rule") -> bool:
        return any(id in attack.lineage for id in self.answers)

    @property
    def homebrew(self) -> bool:
        return any(not rule.draft.at.source.built_in for rule in self.ancestry())


def rulebook_of(id: str) -> str:
    return id.partition("/")[0]
