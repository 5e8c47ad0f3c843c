"""Says a formula in a player's words."""

from collections.abc import Callable
from typing import Any

from maneuvers.engine import bridge
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.ground.spelling import listed, spaced

# Lets a caller word some terms itself. It gives the words, and how tightly they hold together.
Hook = Callable[[Term], "tuple[str, int] | None"]

LOOSE, OR, AND, TEST, SUM, PRODUCT, TIGHT = range(7)
_TESTS = {"==": "is", "!=": "is not", "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least"}
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<", "in": "not in", "not in": "in"}
_ROUNDING = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded"}


def say(term: Term, hook: Hook | None = None, within: int = LOOSE) -> str:
    """The words for `term`, in brackets if they would come apart `within` a tighter phrase."""
    text, strength = phrase(term, hook)
    return f"({text})" if strength < within else text


def phrase(term: Term, hook: Hook | None) -> tuple[str, int]:
    return (hook and hook(term)) or _phrase(term, hook)


def show(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return listed(map(show, value)) or "none"
    return "none" if value is None else str(value)


def _phrase(term: Term, hook: Hook | None) -> tuple[str, int]:
    def part(index: int, within: int = TIGHT) -> str:
        return say(term.args[index], hook, within)

    match term.op:
        case "constant":
            return term.label or show(term.value), TIGHT
        case "dice":
            return "{}d{}".format(*term.value), TIGHT
        case "sum" | "shift" | "product":
            strength = PRODUCT if term.op == "product" else SUM
            text = part(0, strength)
            for index, sign in enumerate(term.value, 1):
                text += f" {'x' if sign == '*' else sign} {part(index, strength + (sign != '+'))}"
            return text + (" step" if term.op == "shift" else ""), strength
        case "negate":
            return f"-{part(0)}", PRODUCT
        case "rank":
            return phrase(term.args[0], hook)
        case "and" | "or":
            strength = AND if term.op == "and" else OR
            return f" {term.op} ".join(
                part(index, AND + (term.op == "and")) for index in range(len(term.args))
            ), strength
        case "if":
            if term.args[2].op == "constant" and not term.args[2].value and term.type in NUMBERS:
                return f"{part(1, OR)} if {part(0, OR)}", LOOSE
            return f"{part(1, OR)} if {part(0, OR)}, otherwise {part(2, LOOSE)}", LOOSE
        case "not":
            return _test(term.args[0], hook, negated=True), TEST
        case "compare" | "in" | "has" | "present":
            return _test(term, hook, negated=False), TEST
        case "list":
            return listed((part(index, SUM) for index in range(len(term.args))), "or") or "nothing", TEST
        case "each":
            where = f" where {part(2, OR)}" if len(term.args) > 2 else ""
            return f"{part(0, OR)} for each {spaced(term.value)} in {part(1)}{where}", TEST
        case "call":
            return _call(term, hook)
    return name(term, hook), TIGHT


def name(term: Term, hook: Hook | None = None) -> str:
    """A name with its owner: `Strength`, `target's Strength`, `weapon's damage`."""
    if not term.args or term.args[0].op == "actor":
        return bridge.label_of(term)
    if term.op in ("table", "allowed"):
        return f"{term.label} for {listed(say(arg, hook, SUM) for arg in term.args)}"
    # Gear inside gear goes by the outer one: a weapon's Draw, not its qualities' Draw.
    owner = term.args[0].args[0] if term.op == term.args[0].op == "field" else term.args[0]
    return f"{name(owner, hook)}'s {term.label}"


def _test(term: Term, hook: Hook | None, *, negated: bool) -> str:
    no = " not" if negated else ""
    if term.op in ("compare", "in"):
        sign = OPPOSITE[term.value] if negated else term.value
        left, right = term.args
        if term.op == "compare":
            return f"{say(left, hook, SUM)} {_TESTS[sign]} {say(right, hook, SUM)}"
        verb = ("is" if sign == "in" else "is not") + ("" if right.op == "list" else " among")
        return f"{say(left, hook, SUM)} {verb} {say(right, hook, TEST)}"
    inner = term.args[0] if term.op in ("has", "present") else term
    if inner.type.kind == "condition":
        owner = inner.args[0]
        return f"{'you are' if owner.op == 'actor' else name(owner, hook) + ' is'}{no} {inner.label}"
    if term.op == "has" and inner.type != TRUTH:
        owner = inner.args[0] if inner.args else inner
        who = "there is" if owner is inner else "you have" if owner.op == "actor" else f"{name(owner, hook)} has"
        return f"{who} {'no' if negated else 'an' if inner.label[:1] in 'aeiou' else 'a'} {inner.label}"
    return f"{no} {say(inner, hook, TIGHT)}".strip()


def _call(term: Term, hook: Hook | None) -> tuple[str, int]:
    first = term.args[0]
    if term.value in _ROUNDING:
        return f"{say(first, hook, PRODUCT)}, {_ROUNDING[term.value]}", TEST
    if term.value in ("min", "max") and first.op == "list" and len(first.args) == 2:
        bound, other = sorted(first.args, key=lambda arg: arg.op != "constant")
        if bound.op == "constant":
            return (
                f"{say(other, hook, TEST)}, at {'least' if term.value == 'max' else 'most'} {say(bound, hook)}",
                TEST,
            )
        both = listed(say(arg, hook, SUM) for arg in first.args)
        return f"the {'higher' if term.value == 'max' else 'lower'} of {both}", TEST
    if term.value == "plural":
        return f"{say(first, hook, TIGHT)} {term.args[1 if first.value == 1 else 2].value or ''}", TIGHT
    if term.value == "abs" and first.op == "sum" and first.value == ("-",):
        return f"the gap between {listed(say(arg, hook, PRODUCT) for arg in first.args)}", TEST
    if term.value == "item":
        return f"number {say(term.args[1], hook, TIGHT)} of {say(first, hook, TIGHT)}", TEST
    words = {"min": "the lowest of", "max": "the highest of", "sum": "the total of", "count": "the number of"}
    return f"{words.get(term.value, term.value + ' of')} {say(first, hook, TEST)}", TEST
