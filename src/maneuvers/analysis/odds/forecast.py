"""The world in which the odds run a play. It keeps no log, and keeps damage off the sheets if it can."""

from collections.abc import Iterable, Set
from typing import Any

from maneuvers.analysis.odds.measures import Measure, Spot
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.runtime.log import new
from maneuvers.engine.runtime.modifiers import clamp
from maneuvers.engine.runtime.operations import RollStep
from maneuvers.engine.runtime.world import Frame, WantedRoll, World
from maneuvers.engine.scenes.pairs import PairKey
from maneuvers.engine.scenes.state import Sheet
from maneuvers.rules.model.declarations import DamageType, Gear

# All that a run can change: each frame with its changing fields, the sheets, the situation, the fuel and `bits_met`.
Snapshot = tuple[list[tuple[Any, ...]], dict[str, Sheet], Gear, int, int]


class DamageWasRead(Exception):
    """A step uses a trait whose damage was being kept off the sheets."""

    def __init__(self, slot: str) -> None:
        self.slot = slot


class Forecast(World):
    """It stops at every roll, and can be put back there to try another result.

    Damage on a sheet would keep states from merging, so it goes in `dealt`, unless its trait is one of `on_sheets`.
    Steps can still read what has been dealt since the last roll.
    """

    __slots__ = ("_set_aside", "changed_spots", "damage_read", "dealt", "has_paired", "on_sheets", "ways")

    def __init__(self, rules: Engine, sheets: dict[str, Sheet], situation: Gear) -> None:
        super().__init__(rules, sheets, situation)
        self.log = None
        self.watches_damage = True
        # The damage since the last roll.
        self.dealt: dict[Measure, int] = {}
        self.on_sheets: Set[str] = frozenset()
        # Where any run has changed something, so that only there need the end of a play be compared with the scene.
        self.changed_spots: dict[Spot, None] = {}
        # Where to note each combatant's trait that records damage, as a run reads it.
        self.damage_read: set[tuple[str, str]] = set()
        # Whether some roll's results have been paired off, which holds only while no step reads their damage.
        self.has_paired = False
        # Which way each watched branch has gone since the last roll.
        self.ways: tuple[bool, ...] = ()
        self._set_aside: list[tuple[str, DamageType, int]] = []

    def roll(self, step: RollStep, who: str, dice: int, inputs: tuple[Any, ...]) -> None:
        self.wanted = new(WantedRoll, (step, who, dice, inputs))

    def sets_aside(self, who: str, type: str, amount: int) -> bool:
        measure = who, type
        self.dealt[measure] = self.dealt.get(measure, 0) + amount
        kind = self.rules.game.damage_types[type]
        # Writing to a trait that the sheet lacks is an error, which the odds must meet too.
        if kind.slot in self.on_sheets or self.sheets[who].row[self.layout.index[kind.slot]] is None:
            return False
        self._set_aside.append((who, kind, amount))
        return True

    def with_damage(self, who: str, slot: str, *, taking: bool = False) -> Any:
        self.damage_read.add((who, slot))
        value = self.sheets[who].row[self.layout.index[slot]]
        for whose, kind, amount in self._set_aside:
            if whose == who and kind.slot == slot:
                field = self.rules.game.traits.by_slot[slot]
                if self.has_paired or field.most or slot in self.layout.affects_modifiers:
                    raise DamageWasRead(slot)
                value = clamp(field, value + kind.sign * amount)
        if taking:
            self._set_aside = [each for each in self._set_aside if (each[0], each[1].slot) != (who, slot)]
        return value

    def check_unread(self, earlier: Iterable[Measure], read: Set[tuple[str, str]]) -> None:
        """No run may read a trait that was damaged before the roll that it follows."""
        for who, type in earlier:
            slot = self.rules.game.damage_types[type].slot
            if (who, slot) in read and slot not in self.on_sheets:
                raise DamageWasRead(slot)

    def watched(self, test: bool) -> bool:
        self.ways += (test,)
        return test

    def changed(self, who: str | None, slot: str | PairKey) -> None:
        self.changed_spots[who, slot] = None

    def snapshot(self) -> Snapshot:
        """Where it has stopped. It must be restored before it runs again, since the variables are not copied."""
        frames = []
        each: Frame | None = self.frame
        while each:
            aim = each.target, each.hand, each.target_hand, each.defense, each.defenses
            frames.append((each, each.pc, each.variables, aim))
            each = each.parent
        return frames, self.sheets.copy(), self.situation, self.fuel, self.bits_met

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a roll, to go on after it. The frames are the same objects, even those that have finished."""
        frames, sheets, self.situation, self.fuel, self.bits_met = snapshot
        for each, pc, variables, aim in frames:
            each.pc = pc
            each.variables = variables.copy()
            each.target, each.hand, each.target_hand, each.defense, each.defenses = aim
        self.frame = frames[0][0]
        self.sheets.update(sheets)
        self.dealt = {}
        self._set_aside = []
        self.endings = self.ways = ()
        self.sheets_copy = self.wanted = None
        self.rolled = True
