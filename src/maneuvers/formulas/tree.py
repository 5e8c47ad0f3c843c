"""What all the nodes of a checked formula share: a type, a span, and the ways to go through a tree of them."""

import builtins
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, fields
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast, dataclass_transform

from maneuvers.formulas.syntax import NO_SPAN, Span
from maneuvers.formulas.types import TRUTH, Type

if TYPE_CHECKING:
    from maneuvers.formulas.terms import Term

N = TypeVar("N", bound="Node")
_BITS = count()


@dataclass(eq=False, repr=False, kw_only=True)
class Node:
    """One operation or name in a checked formula. It is never changed once it is made.

    `type` is what it gives, and is yes or no unless it says otherwise. `label` is what a player calls it.
    """

    type: Type = TRUTH
    label: str = ""
    span: Span = NO_SPAN

    # Which fields of a kind of node hold other nodes, and which hold its own facts. `node` fills these in.
    _inner: ClassVar[tuple[str, ...]] = ()
    _facts: ClassVar[tuple[str, ...]] = ()

    # The nodes directly inside it, and the size and the depth of its tree.
    args = cast("tuple[Term, ...]", ())
    size = 1
    depth = 1
    # Each kind of node has a bit of its own, and each node has the bits of all the kinds in its tree.
    _bit: ClassVar[int] = 0
    kinds = 0

    def __init_subclass__(cls) -> None:
        cls._bit = cls.kinds = 1 << next(_BITS)

    def __post_init__(self) -> None:
        if not self._inner:
            return
        args: list[Term] = []
        for name in self._inner:
            held = getattr(self, name)
            if isinstance(held, tuple):
                args += held
            elif held is not None:
                args.append(held)
        size = 1
        depth = 0
        kinds = self._bit
        for arg in args:
            size += arg.size
            kinds |= arg.kinds
            if arg.depth > depth:
                depth = arg.depth
        self.args = tuple(args)
        self.size = size
        self.kinds = kinds
        self.depth = depth + 1

    def _copy(self) -> Self:
        made = object.__new__(self.__class__)
        made.__dict__ = self.__dict__.copy()
        return made

    def spanning(self, span: Span) -> Self:
        made = self._copy()
        made.span = span
        return made

    def mapped(self, change: Callable[["Term"], "Term"]) -> Self:
        """The node with `change` made to each node directly inside it."""
        changed: dict[str, Any] = {}
        for name in self._inner:
            old = getattr(self, name)
            new = tuple(map(change, old)) if isinstance(old, tuple) else old and change(old)
            if new != old:
                changed[name] = new
        if not changed:
            return self
        made = self._copy()
        made.__dict__.update(changed)
        made.__post_init__()
        return made

    def replace(self, swap: Callable[["Term"], "Term | None"]) -> "Term":
        """The tree with whatever `swap` gives in place of a node, wherever it gives anything."""
        term = cast("Term", self)
        return swap(term) or term.mapped(lambda arg: arg.replace(swap))

    def walk(self) -> Iterator["Term"]:
        waiting = [cast("Term", self)]
        while waiting:
            term = waiting.pop()
            yield term
            waiting.extend(reversed(term.args))

    def uses(self, *kinds: builtins.type["Node"]) -> bool:
        """Whether the tree has a node of any of these kinds."""
        for kind in kinds:  # noqa: SIM110 - a plain loop is quicker, and this is asked of every formula
            if self.kinds & kind._bit:
                return True
        return False

    def find(self, kind: builtins.type[N]) -> list[N]:
        """Every node of this kind in the tree."""
        return [term for term in self.walk() if isinstance(term, kind)] if self.uses(kind) else []

    def shape(self) -> Hashable:
        """Equal for two trees that mean the same, wherever and however they were written."""
        return tuple([term._own_shape() for term in self.walk()])

    def _own_shape(self) -> tuple[object, ...]:
        return self.__class__, len(self.args), *[getattr(self, name) for name in self._facts]

    def same_as(self, other: "Node") -> bool:
        if self.kinds != other.kinds or self.size != other.size or self._own_shape() != other._own_shape():
            return False
        return self is other or self.shape() == other.shape()


def bits_of(*kinds: type[Node]) -> int:
    """To test `kinds` against, where even `uses` is too slow."""
    return sum(kind._bit for kind in kinds)


@dataclass_transform(eq_default=False)
def node(kind: type[N]) -> type[N]:
    """Makes a kind of node from its fields. Those whose annotation names `Term` hold the nodes inside it."""
    kind = dataclass(eq=False, repr=False)(kind)
    own = [field for field in fields(kind) if not field.kw_only]
    kind._inner = tuple(field.name for field in own if "Term" in str(field.type))
    kind._facts = tuple(field.name for field in own if field.name not in kind._inner)
    return kind
