"""The world in which the odds run a play. It keeps no log, and keeps damage off the sheets if it can."""

from collections.abc import Set

from maneuvers.analysis.odds.measures import Measure, Spot
from maneuvers.engine.runtime.world import Rules, World
from maneuvers.engine.scenes.state import Sheet
from maneuvers.rules.model.declarations import Gear


class DamageWasRead(Exception):
    """A step uses a trait whose damage was being kept off the sheets."""

    def __init__(self, slot: str) -> None:
        self.slot = slot


class Ledger:
    """Which traits' damage goes on the sheets, and which has been kept off. One question's worlds all share it."""

    def __init__(self, on_sheets: Set[str]) -> None:
        self.on_sheets = on_sheets
        self.kept_off: set[str] = set()
        # Where any of the worlds has changed something, so that only there need they be compared with the scene.
        self.touched: dict[Spot, None] = {}


class Forecast(World):
    """It stops at every roll. On a sheet, damage would keep apart states that go on alike."""

    __slots__ = ("dealt", "ledger")
    ledger: Ledger

    def __init__(self, rules: Rules, sheets: dict[str, Sheet], situation: Gear) -> None:
        super().__init__(rules, sheets, situation)
        self.log = None
        self.watches_damage = True
        # Since the last roll.
        self.dealt: dict[Measure, int] = {}
        self.ledger = _BEFORE_THE_PLAY

    def sets_aside(self, who: str, type: str, amount: int) -> bool:
        measure = who, type
        self.dealt[measure] = self.dealt.get(measure, 0) + amount
        game = self.rules.game
        slot = game.damage_types[type].slot
        # Writing to a trait that the sheet lacks is an error, which the odds must meet too.
        is_missing = game.traits.by_slot[slot].default is None and slot not in self.sheets[who].values
        if is_missing or slot in self.ledger.on_sheets:
            self.before_using(slot)
            return False
        self.ledger.kept_off.add(slot)
        return True

    def before_using(self, slot: str) -> None:
        if slot in self.ledger.kept_off:
            raise DamageWasRead(slot)

    def changed(self, who: str | None, slot: str) -> None:
        if self.ledger is not _BEFORE_THE_PLAY:
            self.ledger.touched[who, slot] = None

    def fork(self) -> "Forecast":
        """A copy in which to go on after the roll."""
        made = Forecast(self.rules, self.sheets.copy(), self.situation)
        made.take_up(self)
        made.ledger = self.ledger
        made.rolled = True
        return made

    def rewind_to(self, start: "Forecast") -> None:
        """Make a finished copy of `start` serve again, which is cheaper than another. It must have just one frame."""
        own, frame = self.frame, start.frame
        own.pc = frame.pc
        own.target = frame.target
        own.defense = frame.defense
        own.defenses = frame.defenses
        own.hand = frame.hand
        own.target_hand = frame.target_hand
        own.variables = frame.variables.copy()
        self.situation = start.situation
        self.fuel = start.fuel
        self.bits_met = start.bits_met
        self.dealt = {}
        self.sheets.update(start.sheets)
        self.picture = None


# Requirements are checked before a question hands a world its ledger, and deal no damage.
_BEFORE_THE_PLAY = Ledger(frozenset())
