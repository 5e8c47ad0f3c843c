"""What the checker asks about names. The rules answer; the language itself declares none."""

from collections.abc import Iterable
from typing import NamedTuple

from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import Type


class Unavailable(Exception):
    """The name exists, but cannot be used here."""

    def __init__(self, message: str, code: str = "not-known-here") -> None:
        self.message = message
        self.code = code


class Signature(NamedTuple):
    """A function that the rules add. A call becomes `term` with the arguments filled in."""

    takes: tuple[Type, ...]
    term: Term


class Scope:
    """A scope with no names."""

    def name(self, name: str) -> Term | None:
        return None

    def member(self, owner: Term, name: str) -> Term | None:
        return None

    def word(self, type: Type, name: str) -> Term | None:
        """The constant that `name` spells where a value of `type` is expected."""
        return None

    def function(self, name: str) -> Signature | None:
        return None

    def names(self, owner: Term | None) -> Iterable[str]:
        return ()

    def words(self, type: Type) -> Iterable[str]:
        return ()

    def as_a_test(self, name: str) -> str | None:
        """A comparison with the word `name`, for an author who wrote `kind == a or b`."""
        return None

    def advice(self, name: str) -> str:
        """What to say about an unknown name that resembles no other."""
        return ""
