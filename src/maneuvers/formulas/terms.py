"""A checked formula: a tree of terms, each with a type."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from maneuvers.formulas.types import BROKEN, NONE, TRUTH, WHOLE, Type
from maneuvers.ground.places import Place


class Term:
    """One operation. `value` is its constant part, and `label` is what a player calls it."""

    __slots__ = ("_ops", "_reads", "args", "depth", "label", "op", "size", "type", "value")

    def __init__(self, op: str, type: Type, value: Any = None, args: tuple["Term", ...] = (), label: str = ""):
        self.op = op
        self.type = type
        self.value = value
        self.args = args
        self.label = label
        size, depth = 1, 0
        for arg in args:
            size += arg.size
            if arg.depth > depth:
                depth = arg.depth
        self.size: int = size
        self.depth: int = depth + 1
        self._ops: frozenset[str] | None = None
        self._reads: frozenset[tuple[str, Any]] | None = None

    def walk(self) -> Iterator["Term"]:
        waiting = [self]
        while waiting:
            term = waiting.pop()
            yield term
            waiting.extend(reversed(term.args))

    @property
    def reads(self) -> frozenset[tuple[str, Any]]:
        """Every operation in the tree, with its constant part where that is a name."""
        if self._reads is None:
            self._reads = frozenset(
                (term.op, term.value if isinstance(term.value, str) else None) for term in self.walk()
            )
        return self._reads

    @property
    def is_none(self) -> bool:
        return self.type == NONE or (self.op == "constant" and self.value is None)

    def uses(self, op: str) -> bool:
        if self._ops is None:
            self._ops = frozenset([read for read, _ in self.reads])
        return op in self._ops

    def named(self, op: str) -> set[str]:
        return {name for read, name in self.reads if read == op}

    def with_args(self, args: tuple["Term", ...]) -> "Term":
        return self if args == self.args else Term(self.op, self.type, self.value, args, self.label)

    def replace(self, swap: Callable[["Term"], "Term | None"]) -> "Term":
        return swap(self) or self.with_args(tuple(arg.replace(swap) for arg in self.args))

    def same_as(self, other: "Term") -> bool:
        return self.size == other.size and all(
            (a.op, a.value, len(a.args)) == (b.op, b.value, len(b.args))
            for a, b in zip(self.walk(), other.walk(), strict=True)
        )


MISTAKE = Term("broken", BROKEN)
NOTHING = Term("constant", NONE)
YES = Term("constant", TRUTH, True)
NO = Term("constant", TRUTH, False)


def number(value: int) -> Term:
    return Term("constant", WHOLE, value)


class Mistake(NamedTuple):
    """Something wrong in a formula's text, at an offset from its start."""

    offset: int
    code: str
    message: str


class BadFormula(Exception):
    def __init__(self, offset: int, message: str, code: str = "formula-syntax") -> None:
        self.mistake = Mistake(offset, code, message)


class NoValue(Exception):
    """A well-typed formula has no answer in this play. The innermost caller that knows a place sets `at`."""

    def __init__(self, message: str, at: Place | None = None) -> None:
        super().__init__(message)
        self.at = at
