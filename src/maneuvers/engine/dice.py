"""One kind of roll: each face is scored into tallies, the tallies are summed, and some dice bring more."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from maneuvers.checking.scopes import variable
from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.engine.state import Frame, Program, Rules, World, no_dice
from maneuvers.formulas.compiler import sized
from maneuvers.formulas.terms import number
from maneuvers.formulas.types import WHOLE
from maneuvers.ground import limits
from maneuvers.ground.errors import NoValue, TooComplex, invalid
from maneuvers.ground.places import NOWHERE, Place
from maneuvers.model.clauses import Formula
from maneuvers.model.declarations import EMPTY, Names, RollKind
from maneuvers.model.steps import formulas_in

# Tallies are packed side by side in one integer, so that adding dice is one addition.
_BITS = 44
_HALF = 1 << (_BITS - 1)
_MASK = (1 << _BITS) - 1
_REMEMBERED = 500


@lru_cache(maxsize=256)
def plain_dice(name: str, count: int, sides: int) -> RollKind:
    """The roll for dice written in a formula."""
    face, total = (Formula(variable(slot, WHOLE, slot), NOWHERE) for slot in ("face", "total"))
    return RollKind(
        name, count, Names(), Formula(number(sides), NOWHERE), None, (("total", face),), total, (), None, None
    )


class Mechanic:
    """A roll's formulas, compiled. `outputs` picks among its results; tallies that those do not read are skipped."""

    def __init__(self, rules: Rules, kind: RollKind, outputs: Sequence[int] | None = None) -> None:
        self.rules = rules
        self.kind = kind
        formulas = ManeuverFormulas(rules.game, None)
        self.program = Program(None, formulas, [], 0)
        results = [formulas.simple(formula.term) for formula in (kind.result, *(each for _, each in kind.also))]
        wanted = results if outputs is None else [results[index] for index in outputs]
        read = {name for term in wanted for name in term.named("variable")}
        self.tallies = [
            (name, formulas.code(formula.term)) for name, formula in kind.tallies if outputs is None or name in read
        ]
        self.results = [formulas.compile(term) for term in wanted]
        self.counts_dice = "dice" in read
        self.sides = formulas.code(kind.sides.term)
        self.again = kind.again and formulas.code(kind.again.term)
        self.weight = (
            1 + sum(each.term.size for each in formulas_in((kind.tallies, kind.also, kind.result, kind.again))) // 40
        )
        self.scorers: dict[tuple[Any, ...], Scorer] = {}

    def scorer(self, inputs: tuple[Any, ...]) -> "Scorer":
        if len(self.scorers) > _REMEMBERED:
            self.scorers = {}
        return self.scorers.get(inputs) or self.scorers.setdefault(inputs, Scorer(self, inputs))


class _Variables:
    """All that a roll's formulas read."""

    __slots__ = ("bound", "variables", "world")

    def __init__(self, variables: dict[str, Any], world: World) -> None:
        self.variables = variables
        self.bound: dict[str, Any] = {}
        self.world = world


class Scorer:
    """A roll with its inputs settled."""

    def __init__(self, mechanic: Mechanic, inputs: tuple[Any, ...]) -> None:
        self.mechanic = mechanic
        self.inputs = dict(zip(mechanic.kind.inputs.by_slot, inputs, strict=True))
        self.sides: int = mechanic.sides(self._reading())
        if self.sides < 1:
            raise NoValue(f"a die cannot have {self.sides} sides", mechanic.kind.sides.at)
        if self.sides > limits.SIDES.most:
            raise TooComplex(limits.SIDES.passed())
        self._dice: dict[tuple[int, int], tuple[int, bool]] = {}
        first = [self.die(face, 0) for face in range(1, self.sides + 1)]
        self._seen: dict[tuple[int, int], tuple[Any, ...]] = {}
        self.scores = [0, *(score for score, _ in first)]
        self.explodes = any(again for _, again in first)

    def _reading(self, **more: Any) -> _Variables:
        return _Variables(self.inputs | more, World(self.mechanic.rules, {}, EMPTY, no_dice))

    def die(self, face: int, previous: int) -> tuple[int, bool]:
        """A die's packed score, and whether it brings another. `previous` is the face that brought it, or 0."""
        if (face, previous) not in self._dice:
            mechanic, reading = self.mechanic, self._reading(face=face, previous=previous)
            score = sum(sized(tally(reading)) << (_BITS * index) for index, (_, tally) in enumerate(mechanic.tallies))
            self._dice[face, previous] = score, bool(mechanic.again and mechanic.again(reading))
        return self._dice[face, previous]

    def tallied(self, packed: int, count: int) -> dict[str, Any]:
        variables = self.inputs.copy()
        variables["dice"] = count
        for name, _ in self.mechanic.tallies:
            variables[name] = tally = ((packed + _HALF) & _MASK) - _HALF
            packed = (packed - tally) >> _BITS
        return variables

    def results(self, packed: int, count: int, world: World) -> tuple[Any, ...]:
        reading = _Variables(self.tallied(packed, count), world)
        return tuple([result(reading) for result in self.mechanic.results])

    def look_up(self, packed: int, count: int, world: World) -> tuple[Any, ...]:
        """As `results`, for plays: the same few tallies come up again and again."""
        found = self._seen.get((packed, count))
        if found is None:
            found = self.results(packed, count, world)
            if len(self._seen) < _REMEMBERED:
                self._seen[packed, count] = found
        return found

    def score(self, faces: list[int], more: Callable[[], int]) -> int:
        """Score the first dice in `faces`, adding to that list each die that they bring."""
        if not self.explodes:
            return sum(map(self.scores.__getitem__, faces))
        packed, causes = 0, [0] * len(faces)
        for position, face in enumerate(faces):
            score, again = self.die(face, causes[position])
            packed += score
            if again:
                if len(faces) >= limits.DICE.most:
                    raise TooComplex(limits.DICE.passed())
                causes.append(face)
                faces.append(more())
        return packed

    def frame(self, world: World, variables: dict[str, Any]) -> Frame:
        """A frame in which to fill in the roll's own words."""
        frame = Frame(world, self.mechanic.program, "", (), {})
        frame.variables = variables
        return frame


class TypedDice:
    """Faces that were rolled at the table, by the name of the roll."""

    def __init__(self, given: Mapping[str, Sequence[tuple[Place, list[int]]]]) -> None:
        self._waiting = {name: list(reversed(rolls)) for name, rolls in given.items()}

    def take(self, name: str, who: str, count: int, scorer: Scorer) -> tuple[list[int], int] | None:
        waiting = self._waiting.get(name)
        if not waiting or (not count and waiting[-1][1]):
            return None
        at, typed = waiting.pop()
        for face in typed:
            if not 1 <= face <= scorer.sides:
                raise invalid(
                    at,
                    "wrong-dice",
                    f"the {name} roll uses d{scorer.sides}, so a face is 1 to {scorer.sides}, not {face}",
                )
        faces, extra = typed[:count], iter(typed[count:])
        packed = scorer.score(faces, lambda: _next_or_fail(extra, at, name, typed)) if len(typed) >= count else 0
        if len(typed) != max(count, len(faces)):
            brought = f" ({count}, and {len(faces) - count} rolled again)" if len(faces) > count else ""
            needed = max(count, len(faces))
            message = f"{who}'s {name} roll needs {needed} face{'s' * (needed != 1)}{brought}, not {len(typed)}"
            raise invalid(at, "wrong-dice", message)
        return faces, packed


def _next_or_fail(extra: Iterator[int], at: Place, name: str, typed: list[int]) -> int:
    face = next(extra, None)
    if face is None:
        raise invalid(
            at,
            "wrong-dice",
            f"the {name} roll needs at least {len(typed) + 1} faces, as a die rolls again; add it at the end",
        )
    return face
