"""A compiled maneuver: a flat list of operations, each of which gives the number of the next."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from maneuvers.common.places import Place
from maneuvers.engine.runtime.reasons import Reason
from maneuvers.formulas.compiler import Code
from maneuvers.formulas.slots import Local, Slot
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.clauses import Phase
from maneuvers.rules.model.declarations import Choice
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rolls import RollKind
from maneuvers.rules.model.rules import Rule

if TYPE_CHECKING:
    from maneuvers.engine.runtime.world import Frame

# In place of an operation's number: go on in the world's new frame, or stop running.
SWITCH, STOP = -1, -2
# Under this name a maneuver finds the results of the defense against it.
DEFENSE = Local("defense")
# The cause of a modifier that the caller gave for one play.
ADJUSTMENT = "adjustment"

Run = Callable[["Frame"], int]


class Op(NamedTuple):
    """One operation, and what can be known of it without running it."""

    run: Run
    at: Place
    next: tuple[int, ...]
    reads: frozenset[Slot] = frozenset()
    writes: frozenset[Slot] = frozenset()
    # All that it does is write its variables, or add to the log.
    only_names: bool = False
    # All that it does is deal damage of this type.
    deals: str = ""
    # What it reads, in more detail: these formulas, and besides them these variables.
    formulas: tuple[Term, ...] = ()
    reads_whole: frozenset[Slot] = frozenset()
    # It writes the value of its one formula.
    assigns: bool = False
    # What it may set or forget, besides what it `writes`.
    may_write: frozenset[Slot] = frozenset()


class RollStep(NamedTuple):
    """A roll in a program, with the formulas that it was given."""

    kind: RollKind
    dice: Term
    inputs: tuple[Term, ...]
    # The slots of its result, and of its further results.
    outputs: tuple[Slot, ...]


class Applied(NamedTuple):
    """A modifier with its amount worked out."""

    on_defense: bool
    slot: str
    phase: Phase
    amount: Any
    round_up: bool
    because: str
    # It also reaches the actor's follow-ups.
    lasting: bool = False


class Formulas(Protocol):
    """A maneuver's formulas, which are compiled as they are first wanted."""

    game: Game
    choices: Mapping[str, Choice]
    # Whether its record has modifiers on its defense's keys.
    modifies_defense: bool
    dice_of_keys: list[Slot]

    def __hash__(self) -> int: ...
    def compile(self, term: Term, soft: bool = False) -> Code: ...
    def made_from(self, name: Term) -> list[Term]: ...
    def keys_read(self, given: Iterable[Term]) -> set[str]: ...
    def variables_read(self, given: Iterable[Term]) -> set[Slot]: ...
    def simple(self, term: Term) -> Term: ...
    def code(self, term: Term, soft: bool = False) -> Code: ...
    def key(self, slot: str, soft: bool) -> Code: ...
    def key_term(self, slot: str) -> Term | None: ...
    def modifiers(self, frame: "Frame", slot: str) -> list[Applied]: ...
    def on_defense(self, frame: "Frame", slot: str) -> list[Applied]: ...
    def choice(self, slot: str) -> Code: ...


class Program:
    """The steps of a maneuver, or with no `rule`, those of a condition for one event."""

    def __init__(self, rule: Rule | None, formulas: Formulas, ops: list[Op], weight: int) -> None:
        self.rule = rule
        self.id = rule.id if rule else ""
        self.name = rule.draft.name if rule else ""
        self.formulas = formulas
        self.ops = ops
        self.code = [op.run for op in ops]
        # The work of running each operation once.
        self.weight = weight
        # By name: its own choices, and those of the game's that it reads.
        self.choices: dict[str, Choice] = {}
        self.refusals: Callable[[Frame], list[Reason]] = lambda frame: []
        # Settles which weapons a new frame uses and aims at. None if it has no choice of either.
        self.pick_hands: Callable[[Frame], None] | None = None
        self.default_defense: Code | None = None
        self.has_target = False
        self.has_effects = False
        self.rolls = False
        self.performs = False
        self.deals = False
        self.defends = False
        # It hands the declared defense on to a follow-up.
        self.passes_defense = False

    @property
    def takes_defense(self) -> bool:
        return self.defends or self.passes_defense
