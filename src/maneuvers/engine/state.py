"""A play in progress: the world, the stack of frames, and the programs that they run."""

from collections.abc import Callable, Mapping, Set
from typing import Any, NamedTuple, Protocol

from maneuvers.formulas.compiler import Code
from maneuvers.formulas.terms import Term
from maneuvers.ground import limits
from maneuvers.ground.errors import TooComplex
from maneuvers.ground.places import Place
from maneuvers.model.declarations import WEAPON, Choice, Gear, RollKind
from maneuvers.model.game import Game
from maneuvers.model.rules import Rule
from maneuvers.scenes.state import Held, Sheet

# An operation returns the number of the next one, or one of these.
SWITCH, STOP = -1, -2
_NOTHING: dict[str, Any] = {}
_NO_SLOTS: frozenset[str] = frozenset()


class Absent(Exception):
    """Something optional, such as a weapon, is not there. Its one argument is the reason for a refusal."""


class MissingTrait(Exception):
    def __init__(self, who: str, slot: str) -> None:
        self.who = who
        self.slot = slot


class Reread(Exception):
    """A step reads damage that the odds were keeping outside the scene. Its one argument is the trait."""


class Applied(NamedTuple):
    """A modifier with its amount worked out."""

    subject: str
    slot: str
    phase: str
    amount: Any
    round_up: bool
    because: str
    lasting: bool = False  # it also reaches follow-ups


class Op(NamedTuple):
    run: Callable[["Frame"], int]
    at: Place
    next: tuple[int, ...]
    reads: frozenset[str] = _NO_SLOTS
    writes: frozenset[str] = _NO_SLOTS
    only_names: bool = False  # all that it does is write its variable
    deals: str = ""  # all that it does is deal damage of this type


class Throw(NamedTuple):
    """One roll step of a program."""

    kind: RollKind
    dice: Term
    inputs: tuple[Term, ...]
    outputs: tuple[str, ...]  # the slots of its result and of its further results


class Formulas(Protocol):
    """A maneuver's compiled formulas."""

    def code(self, term: Term, soft: bool = False) -> Code: ...
    def key(self, slot: str, soft: bool) -> Code: ...
    def key_term(self, slot: str) -> Term | None: ...
    def modifiers(self, frame: "Frame", slot: str) -> list[Applied]: ...
    def on_defense(self, frame: "Frame", slot: str) -> list[Applied]: ...
    def choice(self, slot: str) -> Code: ...


class Program:
    def __init__(self, rule: Rule | None, formulas: Formulas, ops: list[Op], weight: int) -> None:
        self.rule = rule
        self.id = rule.id if rule else ""
        self.name = rule.draft.name if rule else ""
        self.formulas = formulas
        self.ops = ops
        self.code = [op.run for op in ops]
        self.weight = weight
        self.choices: dict[str, Choice] = {}
        self.defends = self.passes_defense = self.rolls = self.performs = False
        self.has_target = self.has_effects = False
        self.refusals: Callable[[Frame], list[str]] = lambda frame: []
        self.default_defense: Code | None = None

    @property
    def takes_defense(self) -> bool:
        return self.defends or self.passes_defense


class Answer(NamedTuple):
    """A declared defense. An `assumed` one was not named, so it lapses if it is not allowed."""

    program: Program
    choices: dict[str, Any]
    assumed: bool = False


class Rules(Protocol):
    """What a play needs of its game."""

    game: Game

    def program(self, id: str, plain: bool = False) -> Program: ...
    def reaction(self, condition: str, event: str) -> Program: ...
    def modified(self, world: "World", name: str, sheet: Sheet) -> Sheet: ...


class Listener(Protocol):
    def began(self, frame: "Frame") -> None: ...
    def finished(self, frame: "Frame") -> None: ...
    def skipped(self, frame: "Frame", what: str, reasons: list[str]) -> None: ...
    def passed(self, frame: "Frame", slot: str, term: Term) -> None: ...
    def told(self, frame: "Frame", kind: str, words: Term, who: str | None) -> None: ...
    def changed(self, frame: "Frame", who: str | None, path: tuple[str, ...], old: Any, new: Any) -> None: ...
    def dealt(self, frame: "Frame", who: str, type: str, amount: int, how: Term) -> None: ...
    def gained(self, frame: "Frame", who: str, held: Held, again: bool) -> None: ...
    def lost(self, frame: "Frame", who: str, held: Held) -> None: ...


# Gives a roll's results, or None to pause the play there.
Roller = Callable[["Frame", Throw, str, int, tuple[Any, ...]], "tuple[Any, ...] | None"]


def no_dice(*_: object) -> None:
    """The roller for a question that ends before any roll."""


class World:
    __slots__ = (
        "dealt",
        "forecast",
        "frame",
        "fuel",
        "listener",
        "roll",
        "rolled",
        "rules",
        "sheets",
        "situation",
        "tracked",
        "unwritten",
    )
    frame: "Frame"

    def __init__(self, rules: Rules, sheets: dict[str, Sheet], situation: Gear, roll: Roller) -> None:
        self.rules = rules
        self.sheets = sheets
        self.situation = situation
        self.roll = roll
        self.rolled = False
        self.fuel = limits.PLAY.most
        self.dealt: list[tuple[str, str, int]] = []
        self.listener: Listener | None = None
        # In a forecast, damage is written on a sheet only if its trait is `tracked`.
        self.forecast = False
        self.tracked: Set[str] = _NO_SLOTS
        self.unwritten: Any = _NO_SLOTS

    def spend(self, steps: int) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            raise TooComplex(limits.PLAY.passed())


class Frame:
    """One maneuver, or one condition's reaction, being carried out."""

    __slots__ = (
        "actor", "attack", "bound", "choices", "defense", "depth", "hand", "modifiers", "parent", "pc",
        "program", "returns", "sheets", "signature", "target", "targets", "variables", "world",
    )  # fmt: skip

    def __init__(
        self,
        world: World,
        program: Program,
        actor: str,
        targets: tuple[str, ...],
        choices: dict[str, Any],
        parent: "Frame | None" = None,
    ) -> None:
        self.world = world
        self.sheets = world.sheets
        self.program = program
        self.pc = 0
        self.actor = actor
        self.targets = targets
        self.target = targets[0] if targets else ""
        self.hand = WEAPON
        self.choices = choices
        self.modifiers: tuple[Applied, ...] = ()
        self.defense: Answer | None = None
        self.attack: Frame | None = None
        self.variables: dict[str, Any] = {}
        self.bound: Mapping[str, Any] = _NOTHING
        self.parent = parent
        self.returns = ""  # the name under which the parent reads this frame's results
        self.signature = 0
        self.depth: int = parent.depth + 1 if parent else 0
        if self.depth > limits.FOLLOW_UPS.most:
            raise TooComplex(limits.FOLLOW_UPS.passed())

    def defender(self) -> "Frame | None":
        """The declared defense, with the roles swapped."""
        if self.defense is None or not self.target:
            return None
        frame = Frame(self.world, self.defense.program, self.target, (self.actor,), self.defense.choices, self)
        frame.attack, frame.returns = self, "defense"
        return frame

    def choices_for(self, maneuver: Term) -> dict[str, Any]:
        """The player makes the choices of a chosen maneuver as `CHOICE.NAME`."""
        prefix = f"{maneuver.value}."
        chosen = self.choices.items() if maneuver.op == "choice" else ()
        return {name.removeprefix(prefix): value for name, value in chosen if name.startswith(prefix)}

    def instead(self, id: str, named_by: Term) -> "Frame":
        """Another maneuver in this one's place, to ask about."""
        frame = Frame(
            self.world, self.world.rules.program(id), self.actor, self.targets, self.choices_for(named_by), self
        )
        frame.attack, frame.target, frame.hand = self.attack, self.target, self.hand
        return frame
