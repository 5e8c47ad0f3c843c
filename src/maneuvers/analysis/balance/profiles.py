"""All that one play can be expected to do, as good or bad for whoever plays it, and whether another does as well."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from maneuvers.analysis.balance.valuation import Valuation
from maneuvers.analysis.odds.exact import exact
from maneuvers.analysis.odds.measures import OddsTotals
from maneuvers.common.errors import NoValue
from maneuvers.common.places import NOWHERE
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.reasons import Absent
from maneuvers.engine.scenes.state import Held
from maneuvers.formulas import terms
from maneuvers.rules.model.clauses import Formula


class Measure(NamedTuple):
    kind: Literal["success", "damage", "trait", "condition", "change"]
    # Whether it is about whoever plays it, and not the other side.
    is_own: bool = False
    # A damage type, a trait's slot or a condition.
    name: str = ""
    detail: Hashable = None


class Unclear(NamedTuple):
    """Something that may be good or bad."""

    label: str
    detail: Hashable


# Weights by amount, where more is better. Whatever is left over is 0.
ByAmount = dict[int, int]
_NEVER = Fraction()


class Profile(NamedTuple):
    gains: dict[Measure, ByAmount]
    unclear: dict[Unclear, Fraction]
    # What the weights are out of, and how much of that dice with no highest result leave unaccounted for.
    total: int
    unaccounted: int
    # Whose traits and conditions it may change, with the name of each.
    touched: frozenset[Hashable] = frozenset()

    def is_as_good_as(self, other: "Profile") -> bool:
        return not any(self.differences_from(other)) and not any(self.falls_short_of(other))

    def differences_from(self, other: "Profile") -> Iterator[Unclear]:
        for key in self.unclear | other.unclear:
            mine, theirs = self.unclear.get(key, _NEVER), other.unclear.get(key, _NEVER)
            if mine != theirs and abs(mine - theirs) * self.total * other.total > self._doubt_with(other):
                yield key

    def falls_short_of(self, other: "Profile") -> Iterator[Measure]:
        """Each measure in which some amount, or better, is less likely."""
        doubt = self._doubt_with(other)
        for measure in other.gains | self.gains:
            mine, theirs = self.gains.get(measure, {}), other.gains.get(measure, {})
            amounts = sorted({0, *mine, *theirs}, reverse=True)
            both = zip(self._at_least(mine, amounts), other._at_least(theirs, amounts), strict=True)
            if any(own * other.total + doubt < rival * self.total for own, rival in both):
                yield measure

    def mean(self, measure: Measure) -> float:
        return sum(amount * weight for amount, weight in self.gains.get(measure, {}).items()) / self.total

    def _doubt_with(self, other: "Profile") -> int:
        """What the two leave unaccounted for, out of the product of their totals."""
        return self.unaccounted * other.total + other.unaccounted * self.total

    def _at_least(self, spread: ByAmount, amounts: list[int]) -> Iterator[int]:
        """The weight of each amount or more. They go downwards, and include 0 and all of the spread's."""
        return accumulate(spread.get(each, 0) if each else self.total - sum(spread.values()) for each in amounts)


def profile(valuation: Valuation, play: Play, undefended: Profile | None = None) -> Profile:
    """For the play's actor, or given the same attack's profile with no defense, for its defender."""
    traits, of_defense = valuation.game.traits.by_slot, undefended is not None
    people = {play.actor: valuation.asked_of_actor, play.targets[0]: valuation.asked_of_target}
    asked = [
        (who, term)
        for who, own in people.items()
        for term in own
        if isinstance(term, terms.ConditionOn)
        or traits[term.slot].default is not None
        or term.slot in play.scene.sheets[who].values
    ]
    tally = exact(play, [Formula(term, NOWHERE) for _, term in asked], rough=True)
    builder = _ProfileBuilder(valuation, tally, play.targets[0] if of_defense else play.actor, undefended)
    builder.gain(Measure("success"), 1, tally.accounted - tally.success if of_defense else tally.success)
    builder.damage()
    builder.changes()
    # What a defense earns its maker follows from the chance of a hit.
    from_defending = () if of_defense or not play.defense else valuation.earned_by(play.defense)
    for (who, term), values in zip(asked, tally.values, strict=True):
        if isinstance(term, terms.Trait):
            builder.trait(who, term.slot, values)
        elif who == play.actor or term.slot not in from_defending:
            builder.condition(who, term.slot, values, play.scene.sheets[who].held.get(term.slot, ()))
    unclear = builder.unclear | dict.fromkeys(_keys(valuation, play, of_defense), Fraction(1))
    return Profile(dict(builder.gains), unclear, tally.total, tally.total - tally.accounted, builder.touched())


def _keys(valuation: Valuation, play: Play, of_defense: bool) -> Iterator[Unclear]:
    attack = play.preview()
    frame = (attack.defender() if of_defense else None) or attack
    for slot in valuation.keys_beyond_the_odds(frame.program):
        with suppress(Absent, NoValue):
            yield Unclear(valuation.game.keys.by_slot[slot].label, frame.program.formulas.key(slot, True)(frame))
    for change in valuation.healing(frame.program.rule) if frame.program.rule else ():
        yield Unclear("what they heal", change.amount.term.shape())


def _strengths(held: tuple[Held, ...]) -> Iterator[tuple[Hashable, int]]:
    """That it is held at all, and then its numbers, of which more is taken to be stronger."""
    for each in held:
        yield (each.giver, each.weapon), 1
        if each.lasts > 1:
            yield (each.giver, each.weapon, "lasts"), each.lasts - 1
        for slot, value in (("until", each.until), *each.details.items()):
            if value is not None:
                yield ((each.giver, slot), value) if isinstance(value, int) else ((each.giver, slot, value), 1)


class _ProfileBuilder:
    def __init__(self, valuation: Valuation, tally: OddsTotals, player: str, undefended: Profile | None) -> None:
        self.valuation = valuation
        self.game = valuation.game
        self.tally = tally
        self.player = player
        self.gains: dict[Measure, ByAmount] = defaultdict(dict)
        self.unclear: dict[Unclear, Fraction] = {}
        # A defense is not judged by what cannot be weighed of the attack. That follows from the chance of a hit.
        self.of_the_attack = undefended.touched if undefended else frozenset()

    def touched(self) -> frozenset[Hashable]:
        changed = ((who, path[0]) for who, path, _, _ in self.tally.changes)
        return frozenset([*changed, *self.tally.conditions, *self.tally.damage])

    def is_the_attackers_own_doing(self, who: str | None, name: str) -> bool:
        """As when a tackle that lands floors them too. A defense is no worse for sparing them that."""
        return who != self.player and (who, name) in self.of_the_attack

    def leave_unclear(self, label: str, detail: Hashable, weight: int) -> None:
        if weight == self.tally.success < self.tally.accounted:
            # It comes with any hit, and the chance of one is weighed already.
            self.unclear[Unclear(label, (detail, "on a success"))] = Fraction(1)
        else:
            self.unclear[Unclear(label, detail)] = self.tally.chance(weight)

    def gain(self, measure: Measure, amount: int, weight: int) -> None:
        if amount and weight:
            spread = self.gains[measure]
            spread[amount] = spread.get(amount, 0) + weight

    def harm(self, measure: Measure, amount: int, weight: int) -> None:
        self.gain(measure, -amount if measure.is_own else amount, weight)

    def damage(self) -> None:
        """Damage also counts as each kind that it is worse than, unless the play deals that kind too."""
        dealt = self.tally.damage
        for (who, type), spread in dealt.items():
            if self.is_the_attackers_own_doing(who, type):
                continue
            milder = (each for each in self.game.damage_types[type].worse_than if (who, each) not in dealt)
            for measure in (Measure("damage", who == self.player, each) for each in (type, *milder)):
                for amount, weight in spread.items() if measure not in self.gains else ():
                    self.harm(measure, amount, weight)

    def changes(self) -> None:
        damaged = {(who, self.game.damage_types[type].slot) for who, type in self.tally.damage}
        for change, weight in self.tally.changes.items():
            who, (slot, *further), old, new = change
            direction = self.valuation.directions.get(slot) if who and not further else None
            if (who, slot) in damaged or self.is_the_attackers_own_doing(who, slot):
                continue
            if direction and isinstance(old, int) and isinstance(new, int):
                self.harm(Measure("trait", who == self.player, slot, "change"), direction * (old - new), weight)
            elif (who, slot) in self.of_the_attack:
                continue
            elif who and who != self.player and type(new) is not int:
                # Nobody writes a maneuver to do an enemy a favour.
                self.harm(Measure("change", False, slot, change), 1, weight)
            else:
                self.leave_unclear(
                    (self.game.traits if who else self.game.situation).by_slot[slot].label, change, weight
                )

    def trait(self, who: str, slot: str, values: dict[Any, int]) -> None:
        direction = self.valuation.directions.get(slot, 1)
        for value, weight in values.items():
            self.harm(Measure("trait", who == self.player, slot), -direction * (value or 0), weight)

    def condition(self, who: str, name: str, values: dict[Any, int], before: tuple[Held, ...]) -> None:
        harmful = self.valuation.harmful
        is_hurt = any(each in (who, *(held.giver for held in before)) for each, _ in self.tally.damage)
        if before and is_hurt and name in self.valuation.ended_by_wounds and values.keys() <= {before, ()}:
            return  # It only ends as someone is hurt, which is weighed already.
        if name not in harmful and self.game.conditions[name].pair in harmful:
            return  # Its other half is counted.
        for held, weight in () if self.is_the_attackers_own_doing(who, name) else values.items():
            if held and name in harmful:
                for detail, amount in _strengths(held):
                    self.harm(Measure("condition", who == self.player, name, detail), amount, weight)
            elif held and (who, name) not in self.of_the_attack:
                self.leave_unclear(f"being {self.game.conditions[name].label}", (who, held), weight)
