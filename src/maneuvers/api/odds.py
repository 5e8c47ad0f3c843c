"""The odds that callers hold."""

import json
import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from maneuvers.analysis.odds.measures import Measure, OddsTotals
from maneuvers.api.likely_changes import changes_in
from maneuvers.engine.scenes.state import SceneState
from maneuvers.formulas.types import Type
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.game import Game
from maneuvers.wording.value_words import percent, shown

T = TypeVar("T")


class Odds:
    """The chances of one play. `damage`, `mean` and `conditions` go by combatant, and then by name.

    `of` goes by formula, and then by value.
    """

    def __init__(
        self,
        maneuver: str,
        tally: OddsTotals,
        scene: SceneState,
        asked: Sequence[Formula],
        notices: list[str],
        samples: int | None = None,
    ) -> None:
        game = scene.cast.game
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
        self.changes = changes_in(tally, scene)
        self.of = {
            str(formula.text): _by_value(game, formula.term.type, tally, weights)
            for formula, weights in zip(asked, tally.values, strict=True)
        }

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
            "of": {text: {_as_key(value): chance for value, chance in own.items()} for text, own in self.of.items()},
        }
        changes = [each._asdict() | {"chance": _as_text(each.chance)} for each in self.changes]
        return {"maneuver": self.maneuver, **_as_text(exact), "changes": changes, **estimate}

    def __str__(self) -> str:
        means = [
            f"{who} takes {float(mean):.2f} {type} on average"
            for who, kinds in self.mean.items()
            for type, mean in kinds.items()
        ]
        return "; ".join([f"{self.maneuver} succeeds {percent(self.success)} of the time", *means])

    def __repr__(self) -> str:
        return f"<Odds {self}>"


def _by_value(game: Game, type: Type, tally: OddsTotals, weights: dict[Any, int]) -> dict[Any, Fraction]:
    """From the lowest value up, or in the order of their words, and then None."""
    order = list(game.words[type.name]) if type.kind == "word" else None
    found: dict[Any, Fraction] = {}
    plain_values = ((_as_value(game, value, type), value) for value in weights if value is not None)
    for written, value in sorted(plain_values, key=lambda each: order.index(each[1]) if order else each[0]):
        found[written] = found.get(written, 0) + tally.chance(weights[value])
    return found | ({None: tally.chance(weights[None])} if None in weights else {})


def _as_value(game: Game, value: Any, type: Type) -> Any:
    """As a file would hold it, except that it can be a key."""
    if type.item:
        return tuple(_as_value(game, item, type.item) for item in value)
    if type.kind == "gear":
        return shown(game, value, type)
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else plain(game, value, type)


def _as_key(value: Any) -> str:
    """As JSON writes it, without the quotes round text."""
    return str(value) if isinstance(value, str | Fraction) else json.dumps(value, default=str, ensure_ascii=False)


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
