"""The odds that callers hold."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from maneuvers.model.game import Game
from maneuvers.odds.forecast import Measure
from maneuvers.odds.mass import Tally
from maneuvers.wording.chances import percent

T = TypeVar("T")


class Odds:
    """The chances of one play. `damage`, `mean` and `conditions` go by combatant, and then by name."""

    def __init__(self, maneuver: str, tally: Tally, game: Game, notices: list[str], samples: int | None = None) -> None:
        self.maneuver = maneuver
        self.success = tally.chance(tally.success)
        self.unaccounted = tally.chance(tally.total - tally.accounted)
        self.samples = samples
        self.notices = notices
        order = list(game.damage_types)
        damage = sorted(tally.damage.items(), key=lambda item: (item[0][0], order.index(item[0][1])))
        self.damage = _by_combatant(
            {measure: {amount: tally.chance(spread[amount]) for amount in sorted(spread)} for measure, spread in damage}
        )
        self.mean = _by_combatant(
            {
                measure: tally.chance(sum(amount * weight for amount, weight in spread.items()))
                for measure, spread in damage
            }
        )
        held = sorted(tally.conditions.items())
        self.conditions = _by_combatant(
            {(who, game.conditions[name].spelled): tally.chance(weight) for (who, name), weight in held}
        )

    @property
    def margin_of_error(self) -> float:
        """For an estimate, how far any one chance may be off, 19 times in 20. For exact odds, 0."""
        return 0.98 / math.sqrt(self.samples) if self.samples else 0.0

    def to_dict(self) -> dict[str, Any]:
        estimate = {"samples": self.samples, "margin_of_error": self.margin_of_error} if self.samples else {}
        exact = {
            "success": self.success,
            "unaccounted": self.unaccounted,
            "damage": self.damage,
            "mean": self.mean,
            "conditions": self.conditions,
        }
        return {"maneuver": self.maneuver, **_as_text(exact), **estimate}

    def __str__(self) -> str:
        means = [
            f"{who} takes {float(mean):.2f} {type} on average"
            for who, kinds in self.mean.items()
            for type, mean in kinds.items()
        ]
        return "; ".join([f"{self.maneuver} succeeds {percent(self.success)} of the time", *means])

    def __repr__(self) -> str:
        return f"<Odds {self}>"


def _by_combatant(values: dict[Measure, T]) -> dict[str, dict[str, T]]:
    nested: dict[str, dict[str, T]] = {}
    for (who, name), value in values.items():
        nested.setdefault(who, {})[name] = value
    return nested


def _as_text(value: Any) -> Any:
    if isinstance(value, Fraction):
        # Decimal has no cap on digits, where `str` of a huge integer does.
        return "/".join(str(Decimal(part)) for part in value.as_integer_ratio()[: 1 if value.denominator == 1 else 2])
    return {str(key): _as_text(each) for key, each in value.items()}
