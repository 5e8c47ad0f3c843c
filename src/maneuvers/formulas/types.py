"""The kinds of thing that a formula can give."""

from typing import Literal, NamedTuple

from maneuvers.common.spelling import spaced

Kind = Literal[
    "number", "fraction", "truth", "text", "word", "combatant", "maneuver", "gear", "list", "condition", "held",
    "group", "none", "broken",
]  # fmt: skip


class Type(NamedTuple):
    kind: Kind
    name: str = ""
    item: "Type | None" = None
    # A list of words that was written in place has no name for people, and so goes by these.
    words: tuple[str, ...] = ()


WHOLE = Type("number")
FRACTION = Type("fraction")
TRUTH = Type("truth")
TEXT = Type("text")
COMBATANT = Type("combatant")
MANEUVER = Type("maneuver")
NONE = Type("none")
# The type of a mistake. It fits everywhere, so that one mistake is reported once.
BROKEN = Type("broken")
NUMBERS = (WHOLE, FRACTION)


def word(name: str) -> Type:
    return Type("word", name)


def one_of(words: tuple[str, ...]) -> Type:
    """Two lists of the same words are one type."""
    return Type("word", "|".join(words), None, words) if len(words) > 1 else word(words[0])


def gear(name: str) -> Type:
    return Type("gear", name)


def list_of(item: Type) -> Type:
    return Type("list", "", item)


def condition(name: str) -> Type:
    """True while someone has it, and also a list: one entry for each giver."""
    return Type("condition", name, Type("held", name))


def group(name: str) -> Type:
    """A name that only leads to other names, as `situation` does."""
    return Type("group", name)


def fits(given: Type, wanted: Type) -> bool:
    if given == wanted or BROKEN in (given, wanted) or (given, wanted) == (WHOLE, FRACTION):
        return True
    if given.kind == wanted.kind == "list" and given.item and wanted.item:
        return given.item == NONE or fits(given.item, wanted.item)
    return False


def common(one: Type, other: Type) -> Type | None:
    """The type that holds both, if there is one."""
    if BROKEN in (one, other):
        return BROKEN
    if one == NONE or fits(one, other):
        return other
    return one if other == NONE or fits(other, one) else None


def describe(type: Type) -> str:
    match type.kind:
        case "number" | "fraction":
            return "a number"
        case "truth" | "condition":
            return "yes or no"
        case "text":
            return "text"
        case "none":
            return "`none`"
        case "word":
            return f"one of {', '.join(type.words)}" if type.words else f"a word for {spaced(type.name)}"
        case "gear":
            return f"gear ({spaced(type.name)})"
        case "list" if type.item and type.item != NONE:
            return f"a list (each item {describe(type.item)})"
        case "list":
            return "a list"
        case "group" | "held":
            return "only the start of a name (add a dot and the rest)"
    return f"a {type.kind}"
