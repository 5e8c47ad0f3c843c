"""What a table of odds varies: `NAME=1..5`, or `NAME=a,b,c`."""

import math
import re
from collections.abc import Mapping
from itertools import product
from typing import Literal

from maneuvers.api.catalog import Catalog
from maneuvers.api.inside import library_of
from maneuvers.ground import limits
from maneuvers.ground.errors import TooComplex
from maneuvers.ground.spelling import SIGNS, fold

# Which option a varied name stands for, and the name as that option takes it.
Way = tuple[Literal["set", "choose", "adjust"], str]
_RANGE = re.compile(r"([-+]?[0-9]{1,9})\s*(?:\.\.\.?|…|-)\s*([-+]?[0-9]{1,9})")
# A comma that is not inside brackets, as those of `max(1d6, 1d4)` are.
_BETWEEN = re.compile(r",(?![^()]*\))")


def values_in(text: str) -> list[str]:
    if span := _RANGE.fullmatch(text.translate(SIGNS)):
        first, last = int(span[1]), int(span[2])
        step = 1 if first <= last else -1
        values = [str(value) for value in range(first, last + step, step)[: limits.VARY.most + 1]]
    else:
        values = [value.strip() for value in _BETWEEN.split(text) if value.strip()]
    if len(values) > limits.VARY.most:
        raise TooComplex(limits.VARY.passed())
    return values


def cells(varied: Mapping[str, list[str]]) -> list[tuple[str, ...]]:
    """Each way to take one value for every name."""
    if math.prod(map(len, varied.values())) > limits.GRID.most:
        raise TooComplex(limits.GRID.passed())
    return list(product(*varied.values()))


def how_to_vary(catalog: Catalog, game: str, name: str) -> Way:
    """`WHO.TRAIT` is set, a choice is chosen and a key is adjusted. `choose.` or `adjust.` settles a clash."""
    rules = library_of(catalog).engine(game).game
    first, dot, rest = fold(name).partition(".")
    last = fold(name).rpartition(".")[2]
    if first == "choose":
        return "choose", rest
    if first == "adjust":
        return "adjust", rest
    if dot and first != "defense" and first not in rules.choice_types:
        return "set", name
    if last in rules.choice_types:
        return "choose", name
    if rules.keys.get(last):
        return "adjust", name
    return ("set", f"actor.{name}") if rules.traits.get(last) else ("choose", name)
