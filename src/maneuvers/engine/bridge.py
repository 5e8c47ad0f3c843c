"""Lets the engine and the cards read typed terms by their old names, until each has moved over."""
# mypy: ignore-errors

from maneuvers.formulas import slots, terms
from maneuvers.formulas.tree import Node

OPS = {
    "ListOf": "list", "Among": "in", "ThisManeuver": "maneuver", "GearField": "field", "ConditionOn": "condition",
    "Chosen": "choice", "SideManeuver": "side_maneuver", "SideKey": "side_key", "SideResult": "side_result",
    "Lookup": "table",
}  # fmt: skip
KINDS = {OPS.get(kind.__name__, kind.__name__.lower()): kind for kind in terms.Term.__args__}
LABELS = {"actor": "you", "maneuver": "the maneuver", "targets": "the targets", "tags": "its tags"}


def _value(term):
    if term.op == "in":
        return "not in" if term.negated else "in"
    if term.op == "shift":
        return (term.sign,)
    facts = [getattr(term, name) for name in term._facts]
    return facts[0] if len(facts) == 1 and term.op not in ("giver", "givers") else tuple(facts) or None


def Term(op, type, value=None, args=(), label=""):
    given = {"constant": (value,), "variable": (value,), "result": (value,), "bound": (value,), "sum": (args, value)}
    given |= {"and": (args,), "or": (args,), "list": (args,), "call": (value, args)}
    return KINDS[op](*given.get(op, args), type=type, label=label)


def label_of(term):
    if term.op == "side_maneuver":
        return f"the {term.label}"
    return "the requirements are met" if term.op == "allowed" else LABELS.get(term.op, term.label)


for op, kind in KINDS.items():
    kind.op = op
    if op != "constant":
        kind.value = property(_value)
_uses = Node.uses
Node.uses = lambda term, *kinds: _uses(term, *[KINDS.get(kind, kind) for kind in kinds])
Node.reads = property(
    lambda term: frozenset((each.op, None if each.op == "constant" else each.value) for each in term.walk())
)
Node.named = lambda term, op: {name for read, name in term.reads if read == op}
Node.is_none = property(terms.is_none)
slots.Local.rpartition = lambda local, mark: ("", "", local.name)
