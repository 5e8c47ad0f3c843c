"""The checked parts that run: formulas, requirements, modifiers and steps."""

from dataclasses import dataclass
from typing import NamedTuple

from maneuvers.formulas.terms import Term
from maneuvers.ground.places import Place

# The order in which modifiers apply.
PHASES = ("set", "add", "subtract", "multiply", "at_least", "at_most")


class Formula(NamedTuple):
    term: Term
    at: Place


class Requirement(NamedTuple):
    check: Formula
    when: Formula | None
    message: Formula | None
    heading: str


class Modifier(NamedTuple):
    subject: str  # key, against (a key of what is aimed at the bearer), defense (its key), or trait
    path: tuple[str, ...]
    label: str
    phase: str
    amount: Formula
    round_up: bool
    when: Formula | None
    because: str
    heading: str


Inputs = tuple[tuple[str, Formula], ...]


@dataclass(eq=False, repr=False)
class Step:
    at: Place
    when: Formula | None
    needs_success: bool
    heading: str
    text: str
    action: "Action"


Steps = tuple[Step, ...]


class Marker(NamedTuple):
    name: str


class Give(NamedTuple):
    condition: str
    to: Formula
    giver: Formula | None
    details: Inputs
    until: str | None
    lasts: Formula | None


class End(NamedTuple):
    condition: str
    to: Formula
    giver: Formula | None


class Change(NamedTuple):
    owner: Formula | None  # None: the situation
    path: tuple[str, ...]
    subject: Term
    phase: str
    amount: Formula


class Tell(NamedTuple):
    kind: str  # ruling, report or say
    words: Formula
    to: Formula | None


class Deal(NamedTuple):
    amount: Formula
    type: Formula
    to: Formula
    slot: str


class Roll(NamedTuple):
    roll: str
    dice: Formula
    by: Formula
    inputs: Inputs
    slot: str


class Let(NamedTuple):
    values: Inputs


class If(NamedTuple):
    test: Formula
    then: Steps
    otherwise: Steps


class Repeat(NamedTuple):
    over: Formula
    slot: str
    until: Formula | None
    steps: Steps


class Switch(NamedTuple):
    target: Formula | None
    hand: str | None


class Do(NamedTuple):
    procedure: str
    inputs: Inputs


class Perform(NamedTuple):
    maneuver: Formula
    actor: Formula | None
    target: Formula | None
    defense: Formula | None
    choose: Inputs
    modifiers: tuple[Modifier, ...]
    required: bool
    slot: str


class Signal(NamedTuple):
    event: str
    to: Formula


Action = Marker | Give | End | Change | Tell | Deal | Roll | Let | If | Repeat | Switch | Do | Perform | Signal


def nested(steps: Steps) -> list[Step]:
    """The steps, and all those inside them."""
    found = []
    for step in steps:
        found.append(step)
        if isinstance(step.action, If):
            found += nested(step.action.then + step.action.otherwise)
        elif isinstance(step.action, Repeat):
            found += nested(step.action.steps)
    return found


def formulas_in(part: object) -> list[Formula]:
    """Every formula in a part, or in a tuple of parts."""
    if isinstance(part, Formula):
        return [part]
    if isinstance(part, Step):
        return formulas_in((part.when, part.action))
    if isinstance(part, tuple) and not isinstance(part, Place):
        return [formula for each in part for formula in formulas_in(each)]
    return []


def may_be_unset(term: Term) -> bool:
    """Whether a key with this formula may come to `none`."""
    if term.op == "if":
        return may_be_unset(term.args[1]) or may_be_unset(term.args[2])
    return term.op in ("printed", "key", "side_key") or (term.op == "constant" and term.value is None)
