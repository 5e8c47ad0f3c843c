"""The lowered form of a maneuver: a flat list of operations, which are plain data. `Action` lists what one can do.

Python is generated from this list, and the odds ask it which variables are still needed.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from maneuvers.common.places import Place
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.declarations import Field
from maneuvers.rules.model.rolls import RollKind
from maneuvers.rules.model.steps import ChangeKind, TellKind

# A long program is split, so that only the parts that run are compiled, and Python's limit on nesting is not met.
OPS_IN_A_FUNCTION = 90


class RollStep(NamedTuple):
    """A roll in a program, with the formulas that it was given."""

    kind: RollKind
    dice: Term
    inputs: tuple[Term, ...]
    # The slots of its result, and of its further results.
    outputs: tuple[Slot, ...]


class Assign(NamedTuple):
    slot: Slot
    value: Term
    # It is a procedure's input, whose working the procedure may show.
    is_logged: bool


class Awaited(NamedTuple):
    """The test of whether any condition may be waiting for an event of `whose`."""

    event: str
    whose: Term


# Besides a formula, a few facts about the play itself can be tested.
Test = Term | Awaited | Literal["was declared", "has a defense", "conditions have ended"]


class Branch(NamedTuple):
    """Goes on at `otherwise` unless the test holds. Both ways meet again at `end`."""

    test: Test
    otherwise: int
    end: int
    # The odds want to know which way it went.
    is_watched: bool = False


class Jump(NamedTuple):
    to: int


class StartLoop(NamedTuple):
    """Puts the items in `left`, and in `unrolled` the keys' dice that each pass must roll for itself."""

    over: Term
    left: Slot
    unrolled: Slot


class NextPass(NamedTuple):
    """Takes the next item into `slot` and pays `weight` for the pass, or else goes on at `end`."""

    loop: StartLoop
    slot: Slot | None
    weight: int
    end: int


class RollDice(NamedTuple):
    step: RollStep
    by: Term


class Say(NamedTuple):
    """Adds to the log. `blanks` are worked out at once, if a mistake in one should stop the play."""

    kind: TellKind
    words: Term
    test: Term
    who: Term
    blanks: Term | None

    @property
    def checked(self) -> tuple[Term, ...]:
        """The formulas in which a mistake stops the play."""
        return (self.test, self.blanks) if self.blanks and self.kind != "say" else ()


class SetValue(NamedTuple):
    """Changes a trait, or if `who` is `none`, the situation."""

    who: Term
    path: tuple[str, ...]
    field: Field
    kind: ChangeKind
    amount: Term


class DealDamage(NamedTuple):
    who: Term
    type: Term
    amount: Term


class RuntimeCall(NamedTuple):
    """Calls a function of the runtime with the frame, the values of the formulas, and then the constants."""

    function: Callable[..., None]
    formulas: tuple[Term, ...]
    constants: tuple[Any, ...]
    # It changes the conditions of whoever its first formula names, by nothing but those and its formulas.
    only_conditions: bool = False


class Enter(NamedTuple):
    """Runs the frame that `begin` starts, if any. One that `repeats` asks again, until there is none."""

    begin: Callable[..., Any]
    constants: tuple[Any, ...] = ()
    repeats: bool = False


Action = (
    Assign | Branch | Jump | StartLoop | NextPass | RollDice | Say | SetValue | DealDamage | RuntimeCall | Enter | None
)


class Op(NamedTuple):
    """One operation, and what can be known of it without running it. The last has no `next`."""

    action: Action
    at: Place
    next: tuple[int, ...]
    reads: frozenset[Slot] = frozenset()
    writes: frozenset[Slot] = frozenset()
    # What it reads, in more detail: these formulas, and besides them these variables.
    formulas: tuple[Term, ...] = ()
    reads_whole: frozenset[Slot] = frozenset()
    # What it may set or forget, besides what it `writes`.
    may_write: frozenset[Slot] = frozenset()
