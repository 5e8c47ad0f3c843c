"""Every kind of node that a checked formula can have. `Term`, at the end, is the list of them all."""

from typing import Any, Literal, TypeGuard, final

from maneuvers.formulas.slots import Slot
from maneuvers.formulas.syntax import Adding, Comparison, DiceRules, Scaling
from maneuvers.formulas.tree import Node, node
from maneuvers.formulas.types import BROKEN, COMBATANT, NONE, NUMBERS, TRUTH, WHOLE

FunctionName = Literal[
    "min", "max", "sum", "any", "all", "abs", "floor", "ceil", "round", "trunc", "mod", "plural", "count", "item"
]
SideName = Literal["attack", "defense"]

OPPOSITE: dict[Comparison, Comparison] = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}

# The same comparison with its sides swapped.
MIRROR: dict[Comparison, Comparison] = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}

# Operations, which the language works out by itself.


@final
@node
class Constant(Node):
    """A value that never varies. None is `none`."""

    value: Any


@final
@node
class ListOf(Node):
    """`[a, b]`, or the several values that a function such as `max` is given."""

    items: tuple["Term", ...]


@final
@node
class Each(Node):
    """`result for name in source if where`"""

    result: "Term"
    name: str
    source: "Term"
    where: "Term | None"


@final
@node
class Bound(Node):
    """The item that a `for` has come to."""

    name: str


@final
@node
class Negate(Node):
    """`-inner`"""

    inner: "Term"


@final
@node
class Sum(Node):
    """Numbers added and subtracted. A sign stands between each part and the next."""

    parts: tuple["Term", ...]
    signs: tuple[Adding, ...]


@final
@node
class Product(Node):
    """Numbers multiplied and divided. A sign stands between each part and the next."""

    parts: tuple["Term", ...]
    signs: tuple[Scaling, ...]


@final
@node
class Rank(Node):
    """A word's position in its list, by which words are compared."""

    word: "Term"


@final
@node
class Shift(Node):
    """The word so many steps along its list."""

    word: "Term"
    sign: Adding
    steps: "Term"


@final
@node
class Compare(Node):
    """`left < right`, and the like."""

    left: "Term"
    sign: Comparison
    right: "Term"


@final
@node
class Among(Node):
    """`item in items`, or if it is `negated`, `item not in items`."""

    item: "Term"
    items: "Term"
    negated: bool


@final
@node
class Not(Node):
    """`not test`"""

    test: "Term"


@final
@node
class And(Node):
    """True if all of its tests are. It stops at the first that is not."""

    tests: tuple["Term", ...]


@final
@node
class Or(Node):
    """True if any of its tests is. It stops at the first that is."""

    tests: tuple["Term", ...]


@final
@node
class If(Node):
    """`then if test else otherwise`"""

    test: "Term"
    then: "Term"
    otherwise: "Term"


@final
@node
class Has(Node):
    """Whether something optional is there."""

    thing: "Term"


@final
@node
class Present(Node):
    """Whether a condition is held, or whether a piece of gear has a quality."""

    thing: "Term"


@final
@node
class Call(Node):
    """One of the language's functions."""

    function: FunctionName
    given: tuple["Term", ...]


@final
@node
class Words(Node):
    """An author's sentence: constants for its text, and a formula for each blank."""

    pieces: tuple["Term", ...]


@final
@node
class Worked(Node):
    """A blank that shows its working, as `{=damage}` does."""

    inner: "Term"


# Names, which only the rules can read. A slot says which declaration is meant, and is never shown or taken apart.


@node
class Declared(Node):
    """What the names of a game's declarations share."""

    slot: str


@node
class Owned(Node):
    """What the names after a dot share."""

    owner: "Term"
    slot: str


@final
class Actor(Node):
    """Whoever performs the maneuver."""


@final
class Target(Node):
    """Whom it is aimed at now."""


@final
class Targets(Node):
    """All that it is aimed at."""


@final
class Everyone(Node):
    """All the combatants."""


@final
class ThisManeuver(Node):
    """The maneuver that is being played."""


@final
class Tags(Node):
    """The tags of the maneuver that is being played."""


@final
class Trait(Owned):
    """Something on a combatant's sheet."""


@final
class Derived(Owned):
    """A trait that is worked out from others."""


@final
@node
class GearField(Owned):
    """A field of a weapon or of other gear. Where it may hold dice, a `part` reads their text or their bonus."""

    part: Literal["", "dice", "bonus"] = ""


@final
class ConditionOn(Owned):
    """A condition on a combatant: one entry for each giver."""


@final
class Detail(Owned):
    """Something that a condition remembers."""


@final
class Giver(Owned):
    """Who gave a condition."""


@final
class Givers(Owned):
    """All who gave a condition."""


@final
class Situation(Declared):
    """A fact about the whole scene."""


@final
class Setting(Declared):
    """One of the game's settings."""


@final
class Key(Declared):
    """A key of this maneuver, with its modifiers."""


@final
class Chosen(Declared):
    """What the player chose."""


@final
class Hand(Declared):
    """Which of the actor's or the target's hands holds the weapon that `weapon` means."""


@final
class Result(Declared):
    """One of this maneuver's results, such as its margin."""


@final
@node
class Variable(Node):
    """A value that an earlier step named, or an input of a procedure or a roll."""

    slot: Slot


@final
@node
class Side(Node):
    """The other maneuver in this exchange."""

    side: SideName


@final
@node
class SideManeuver(Node):
    """Which maneuver the other side is playing."""

    side: SideName


@final
class SideKey(Owned):
    """A key of the other maneuver in this exchange."""


@final
class SideResult(Owned):
    """A result of the other maneuver in this exchange."""


@final
class Printed(Owned):
    """A key of some maneuver as its record gives it, before any modifier."""


@final
class ChosenFor(Owned):
    """A choice of some maneuver. Its slot is the choice's name, since the maneuver may not be known until the play."""


@final
@node
class Lookup(Node):
    """A row of one of the game's tables."""

    slot: str
    given: tuple["Term", ...]


@final
@node
class Allowed(Node):
    """Whether another maneuver's requirements are met."""

    maneuver: "Term"


# Stand-ins, which something else takes the place of before a formula is worked out.


@final
@node
class Dice(Node):
    """`4d6kh3`, with the parts that `syntax.DiceExpr` has. A step rolls it, and the formula reads the result."""

    count: "Term"
    sides: "Term"
    rules: DiceRules
    amounts: tuple["Term", ...]
    # The slot of the gear's field that they were written in, if any.
    of_field: str = ""


@final
class Inherited(Node):
    """The parent's formula for the same key."""


@final
class Group(Node):
    """A name that only leads to others, as `situation` does."""


@final
class Broken(Node):
    """A formula whose mistake has been reported."""


Arithmetic = Negate | Sum | Product | Rank | Shift
Test = Compare | Among | Not | And | Or | Has | Present
Operation = Constant | ListOf | Each | Bound | Arithmetic | Test | If | Call | Words | Worked
SceneName = (
    Actor | Target | Targets | Everyone | Trait | Derived | GearField | ConditionOn | Detail | Giver | Givers
    | Situation | Setting | Lookup
)  # fmt: skip
PlayName = (
    ThisManeuver | Tags | Key | Chosen | Hand | Result | Variable | Side | SideManeuver | SideKey | SideResult
    | Printed | ChosenFor | Allowed
)  # fmt: skip
StandIn = Dice | Inherited | Group | Broken
Name = SceneName | PlayName | StandIn
Term = Operation | Name

MISTAKE = Broken(type=BROKEN)
NOTHING = Constant(None, type=NONE)
YES = Constant(True, type=TRUTH)
NO = Constant(False, type=TRUTH)
ACTOR = Actor(type=COMBATANT, label="actor")
TARGET = Target(type=COMBATANT, label="target")


def number(value: int) -> Constant:
    return Constant(value, type=WHOLE)


def is_number(term: Term, value: int | None = None) -> TypeGuard[Constant]:
    """Whether it is a fixed number, or with a `value`, that very one."""
    if not isinstance(term, Constant) or term.type not in NUMBERS or term.value is None:
        return False
    return value is None or term.value == value


def is_none(term: Term) -> bool:
    return term.type == NONE or (isinstance(term, Constant) and term.value is None)


def is_yes(test: Term) -> bool:
    return isinstance(test, Constant) and test.value is True


def is_no(test: Term) -> bool:
    return isinstance(test, Constant) and test.value is False
