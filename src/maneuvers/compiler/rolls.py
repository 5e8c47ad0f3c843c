"""Compiles a game's named roll to dice: which die it is, what each face scores, and what the scores come to."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from maneuvers.compiler.formulas import ManeuverFormulas
from maneuvers.dice.sums import Sums
from maneuvers.dice.throw import Die, Throw
from maneuvers.formulas.compiler import sized
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Variable, number
from maneuvers.formulas.types import WHOLE
from maneuvers.ground import limits
from maneuvers.ground.errors import NoValue, TooComplex
from maneuvers.ground.places import NOWHERE
from maneuvers.model.clauses import Formula
from maneuvers.model.declarations import Names, RollKind
from maneuvers.model.steps import formulas_in

_REMEMBERED = 500


@lru_cache(maxsize=256)
def loose_roll(name: str, count: int, sides: int) -> RollKind:
    """The roll for dice that are written in a formula."""
    face, total = (Formula(Variable(slot, type=WHOLE, label=slot), NOWHERE) for slot in ("face", "total"))
    tallies = (("total", face),)
    return RollKind(name, count, Names(), Formula(number(sides), NOWHERE), None, tallies, total, (), None, None)


class CompiledRoll:
    """A roll's formulas. `wanted` picks among its results, and tallies that those do not read are skipped."""

    def __init__(self, formulas: ManeuverFormulas, kind: RollKind, wanted: Sequence[int] | None) -> None:
        self.kind = kind
        results = [formulas.simple(each.term) for each in (kind.result, *(formula for _, formula in kind.also))]
        if wanted is not None:
            results = [results[index] for index in wanted]
        read = formulas.reads(results).variables
        self.tallies = {name: formulas.code(each.term) for name, each in kind.tallies if wanted is None or name in read}
        self.results = [formulas.compile(term) for term in results]
        self.reads_count = "dice" in read
        self.sides = formulas.code(kind.sides.term)
        self.again = formulas.code(kind.again.term) if kind.again else None
        # The work of scoring one die.
        written = formulas_in((kind.tallies, kind.also, kind.result, kind.again))
        self.weight = 1 + sum(each.term.size for each in written) // 40


class _Reading:
    """Stands in for a frame, since a roll's formulas read only its own names. `weight` pays for them."""

    __slots__ = ("variables",)

    def __init__(self, variables: dict[Slot, Any]) -> None:
        self.variables = variables

    @property
    def world(self) -> "_Reading":
        return self

    def spend(self, steps: int) -> None:
        pass


class Scorer:
    """A roll with its inputs settled."""

    def __init__(self, roll: CompiledRoll, inputs: tuple[Any, ...]) -> None:
        self.roll = roll
        self._inputs: dict[Slot, Any] = dict(zip(roll.kind.inputs.by_slot, inputs, strict=True))
        sides = roll.sides(_Reading(self._inputs))
        if sides < 1:
            raise NoValue(f"a die cannot have {sides} sides", roll.kind.sides.at)
        if sides > limits.SIDES.most:
            raise TooComplex(limits.SIDES.passed())
        self.die = Die(sides, self._brings_another, roll.kind.again.at if roll.kind.again else None)
        self.sums = Sums(self.die, len(roll.tallies), self._tally)
        # The same few sums come up again and again.
        self._remembered: dict[tuple[int, int], tuple[Any, ...]] = {}

    def _of_die(self, face: int, previous: int) -> _Reading:
        return _Reading(self._inputs | {"face": face, "previous": previous})

    def _brings_another(self, face: int, previous: int) -> bool:
        return bool(self.roll.again and self.roll.again(self._of_die(face, previous)))

    def _tally(self, face: int, previous: int) -> list[int]:
        reading = self._of_die(face, previous)
        return [sized(tally(reading)) for tally in self.roll.tallies.values()]

    def names(self, packed: int, count: int) -> dict[Slot, Any]:
        """All that the roll's results are worked out from."""
        variables = self._inputs.copy()
        variables["dice"] = count
        variables.update(zip(self.roll.tallies, self.sums.unpacked(packed), strict=False))
        return variables

    def results(self, packed: int, count: int) -> tuple[Any, ...]:
        reading = _Reading(self.names(packed, count))
        return tuple([result(reading) for result in self.roll.results])

    def results_of(self, throw: Throw) -> tuple[Any, ...]:
        known = self.sums.of(throw), throw.size
        found = self._remembered.get(known)
        if found is None:
            found = self.results(*known)
            if len(self._remembered) < _REMEMBERED:
                self._remembered[known] = found
        return found
