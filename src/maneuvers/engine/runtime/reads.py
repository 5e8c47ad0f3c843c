"""What generated code calls to read the rarer names, and to say that something is not there."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from maneuvers.common.errors import NotSet, NoValue
from maneuvers.common.places import Place
from maneuvers.engine.runtime.reasons import NO_TARGET, Absent, Missing, MissingTrait, Reason
from maneuvers.engine.runtime.world import Frame
from maneuvers.engine.scenes.state import Held
from maneuvers.formulas import terms
from maneuvers.formulas.source import Code
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import Table
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import GearDice
from maneuvers.rules.model.hands import trait_meant


class _Nobody:
    """Stands for the target's row in a play that has no target."""

    def __getitem__(self, place: int) -> NoReturn:
        raise Absent(NO_TARGET)

    def __setitem__(self, place: int, value: Any) -> NoReturn:
        raise Absent(NO_TARGET)


NOBODY = _Nobody()


def holds(test: Formula, frame: Frame) -> bool:
    """For a test about a maneuver. It is not true of one that lacks what it reads."""
    try:
        return bool(frame.program.formulas.code(test.term)(frame))
    except Absent:
        return False
    except NoValue as error:
        error.at = error.at or test.at
        raise


def absent(reason: Reason) -> NoReturn:
    raise Absent(reason)


def missing_trait(who: str, slot: str) -> NoReturn:
    raise MissingTrait(who, slot)


def absent_trait(frame: Frame, trait: terms.Trait, who: str, hand: str) -> NoReturn:
    """It names the trait that `weapon` stands for just now."""
    field = frame.world.rules.game.traits.by_slot[trait_meant(trait.slot, hand)]
    raise Absent(Missing(terms.Trait(trait.owner, field.slot, type=field.type, label=field.label), who))


def not_set(name: terms.Term) -> NoReturn:
    raise NotSet(f"`{name.label}` has no value here, because the step that sets it has not run; ask with `has`")


def no_plain_value(value: GearDice | None, field: terms.GearField, whose: str) -> NoReturn:
    """A gear's field is empty, or it holds dice where its number is wanted."""
    if value is None:
        raise Absent(Missing(field, whose))
    value.not_rolled()


def part_of_dice(value: Any, part: str) -> Any:
    """For a field that may hold dice: their text or their bonus."""
    if not isinstance(value, GearDice):
        return None if value is None else "" if part == "dice" else 0
    return value.text if part == "dice" else value.bonus


def counts_as(game: Game, maneuver: str | None, other: str) -> bool:
    return maneuver is not None and (maneuver == other or other in game.rules[maneuver].lineage)


def paid_for(frame: Frame, items: Sequence[Any], size: int) -> Sequence[Any]:
    frame.world.spend(size * len(items))
    return items


def derived(frame: Frame, who: str, formula: Code, size: int) -> Any:
    """A derived trait's formula is about its owner, who stands in for the actor meanwhile."""
    frame.world.spend(size)
    actor, hand = frame.actor, frame.hand
    frame.actor, frame.hand = who, ""
    try:
        return formula(frame)
    finally:
        frame.actor, frame.hand = actor, hand


def one_held(several: tuple[Held, ...], actor: str, target: str) -> Held | None:
    for held in several:
        if held.giver in (actor, target):
            return held
    return several[0] if several else None


def givers(several: tuple[Held, ...]) -> tuple[str, ...]:
    return tuple([held.giver for held in several if held.giver])


@lru_cache(maxsize=256)
def reader_of(table: Table, at: Place | None) -> tuple[Callable[..., Any], int]:
    """A function that looks things up in the table, and the work of that if the table is long."""

    @lru_cache(maxsize=256)
    def look_up(*given: Any) -> Any:
        found: Any = table.rows
        for value in given:
            for low, high, answer in found:
                if low <= value <= high:
                    found = answer
                    break
            else:
                raise NoValue(f"the table `{table.slot}` has no row for {value}", at)
        return found

    return look_up, _work_of(table.rows, len(table.takes))


def _work_of(rows: Any, depth: int) -> int:
    further = max((_work_of(answer, depth - 1) for _, _, answer in rows), default=0) if depth > 1 else 0
    return further + (len(rows) // 10 if len(rows) > 20 else 0)
