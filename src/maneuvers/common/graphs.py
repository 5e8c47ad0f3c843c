"""The one search of a graph."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def reached(start: Iterable[T], leads_to: Callable[[T], Iterable[T]]) -> list[T]:
    """These, and all that they lead to in any number of steps: each once, the nearest first."""
    found = list(dict.fromkeys(start))
    seen = set(found)
    for item in found:
        for other in leads_to(item):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found
