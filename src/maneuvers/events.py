"""What happened in a play, as `outcome.events` gives it. Each event is plain data, with the lines that tell it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from maneuvers.common.spelling import one_line

__all__ = [
    "Began", "Change", "Chose", "Damage", "Event", "Gained", "Line", "Lost", "Report", "Roll", "Ruling", "Said",
    "Skipped", "Verdict",
]  # fmt: skip

LineKind = Literal["title", "roll", "faces", "say", "damage", "change", "ruling", "success", "failure"]


class Line(NamedTuple):
    """One line of an explanation. `str` gives it indented, and safe to print."""

    kind: LineKind
    depth: int
    text: str

    def __str__(self) -> str:
        return "  " * self.depth + one_line(self.text)


@dataclass(frozen=True)
class Event:
    """Something that happened. Bookkeeping that the rules call `quiet` is an event with no lines."""

    kind: ClassVar[str]
    lines: tuple[Line, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.lines))


@dataclass(frozen=True)
class Began(Event):
    """The maneuver, its defense or a follow-up starts. `maneuver` is None where a condition acts."""

    kind: ClassVar[str] = "began"
    maneuver: str | None
    actor: str
    targets: tuple[str, ...]


@dataclass(frozen=True)
class Chose(Event):
    """A mid-play choice is made."""

    kind: ClassVar[str] = "chose"
    by: str
    name: str
    value: Any


@dataclass(frozen=True)
class Roll(Event):
    """`count` dice are thrown. `dice` has their faces, and then those of any that were rolled again.

    A face with symbols is text. In a mixed roll, `kinds` has the kind of each face, and `sides` is the first kind's.
    """

    kind: ClassVar[str] = "roll"
    name: str
    by: str
    count: int
    sides: int
    dice: tuple[int | str, ...]
    result: int
    inputs: Mapping[str, Any]
    flags: tuple[str, ...]
    working: str
    kinds: tuple[str, ...] = ()
    dropped: tuple[int | str, ...] = ()
    rerolled: tuple[int | str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        further = {"kinds": self.kinds, "dropped": self.dropped, "rerolled": self.rerolled}
        return {
            "name": self.name,
            "by": self.by,
            "dice": list(self.dice),
            "result": self.result,
            "sides": self.sides,
            "inputs": dict(self.inputs),
            "flags": list(self.flags),
            "working": self.working,
        } | {name: list(each) for name, each in further.items() if each}


@dataclass(frozen=True)
class Said(Event):
    """The rules explain something."""

    kind: ClassVar[str] = "said"
    text: str


@dataclass(frozen=True)
class Ruling(Event):
    """The rules leave something to the game master."""

    kind: ClassVar[str] = "ruling"
    text: str


@dataclass(frozen=True)
class Report(Event):
    """Something changes that no scene holds, such as where someone stands."""

    kind: ClassVar[str] = "report"
    text: str


@dataclass(frozen=True)
class Damage(Event):
    """A blow is dealt. `amount` is what got through, and may be 0."""

    kind: ClassVar[str] = "damage"
    who: str
    type: str
    amount: int


@dataclass(frozen=True)
class Change(Event):
    """A trait such as `weapon.ready` changes, or with no `who`, the situation does."""

    kind: ClassVar[str] = "change"
    who: str | None
    name: str
    old: Any
    new: Any


@dataclass(frozen=True)
class Gained(Event):
    """A condition is given, or is given again."""

    kind: ClassVar[str] = "gained"
    who: str
    name: str
    giver: str | None
    details: Mapping[str, Any]


@dataclass(frozen=True)
class Lost(Event):
    """A condition ends."""

    kind: ClassVar[str] = "lost"
    who: str
    name: str
    giver: str | None


@dataclass(frozen=True)
class Skipped(Event):
    """A follow-up or a defense is not allowed, and the play goes on without it."""

    kind: ClassVar[str] = "skipped"
    maneuver: str
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Verdict(Event):
    """The last event of every play."""

    kind: ClassVar[str] = "verdict"
    success: bool
