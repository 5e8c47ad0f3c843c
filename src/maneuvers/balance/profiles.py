"""All that one play can be expected to do, as good or bad for whoever plays it, and whether another does as well."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from maneuvers.balance.meanings import Meanings
from maneuvers.formulas import terms, types
from maneuvers.ground.errors import NoValue
from maneuvers.ground.places import NOWHERE
from maneuvers.machine.reasons import Absent
from maneuvers.model.clauses import Formula
from maneuvers.odds.exact import exact
from maneuvers.odds.mass import Tally
from maneuvers.play.play import Play


class Measure(NamedTuple):
    kind: Literal["success", "damage", "trait", "condition", "change"]
    # Whether it is about whoever plays it, and not the other side.
    is_own: bool = False
    # A damage type, a trait's slot or a condition.
    name: str = ""
    detail: Hashable = None


# Chances by amount, where more is better. Whatever is left over is 0.
Spread = dict[int, Fraction]
_NEVER = Fraction()


class Profile(NamedTuple):
    gains: dict[Measure, Spread]
    # The chances of what may be good or bad.
    unclear: dict[Hashable, Fraction]
    # What dice with no highest result leave unaccounted for.
    doubt: Fraction

    def is_as_good_as(self, other: "Profile") -> bool:
        doubt = self.doubt + other.doubt
        if any(
            abs(self.unclear.get(key, _NEVER) - other.unclear.get(key, _NEVER)) > doubt
            for key in self.unclear | other.unclear
        ):
            return False
        return not any(self.falls_short_of(other))

    def falls_short_of(self, other: "Profile") -> Iterator[Measure]:
        """Each measure in which some amount, or better, is less likely."""
        doubt = self.doubt + other.doubt
        for measure in other.gains | self.gains:
            mine, theirs = self.gains.get(measure, {}), other.gains.get(measure, {})
            if any(_at_least(mine, each) + doubt < _at_least(theirs, each) for each in {0, *mine, *theirs}):
                yield measure

    def mean(self, measure: Measure) -> float:
        return float(sum(amount * chance for amount, chance in self.gains.get(measure, {}).items()))


def _at_least(spread: Spread, amount: int) -> Fraction:
    if amount > 0:
        return sum((chance for each, chance in spread.items() if each >= amount), Fraction())
    return 1 - sum((chance for each, chance in spread.items() if each < amount), Fraction())


def profile(meanings: Meanings, play: Play, *, of_defense: bool) -> Profile:
    """For the play's actor, or else for its defender."""
    game = meanings.game
    people: dict[str, terms.Term] = {play.actor: terms.ACTOR, play.targets[0]: terms.TARGET}
    asked: list[tuple[str, terms.ConditionOn | terms.Trait]] = []
    for who, owner in people.items():
        judged = (name for name in game.conditions if name not in meanings.by_traits)
        asked += [(who, terms.ConditionOn(owner, name, type=types.condition(name))) for name in judged]
        for trait in (game.traits.by_slot[slot] for slot in sorted(meanings.traits_changed)):
            if trait.default is not None or trait.slot in play.scene.sheets[who].values:
                asked.append((who, terms.Trait(owner, trait.slot, type=trait.type)))
    tally = exact(play, [Formula(term, NOWHERE) for _, term in asked], rough=True)
    sorter = _Sorter(meanings, tally, play.targets[0] if of_defense else play.actor)
    sorter.gain(Measure("success"), 1, tally.accounted - tally.success if of_defense else tally.success)
    sorter.damage()
    sorter.changes()
    for (who, term), values in zip(asked, tally.values, strict=True):
        (sorter.trait if isinstance(term, terms.Trait) else sorter.condition)(who, term.slot, values)
    unclear = sorter.unclear | dict.fromkeys(_keys(meanings, play, of_defense), Fraction(1))
    return Profile(dict(sorter.gains), unclear, tally.chance(tally.total - tally.accounted))


def _keys(meanings: Meanings, play: Play, of_defense: bool) -> Iterator[Hashable]:
    attack = play.preview()
    frame = (attack.defender() if of_defense else None) or attack
    for slot in meanings.keys_beyond_the_odds(frame.program):
        with suppress(Absent, NoValue):
            yield slot, frame.program.formulas.key(slot, True)(frame)


class _Sorter:
    def __init__(self, meanings: Meanings, tally: Tally, player: str) -> None:
        self.meanings = meanings
        self.game = meanings.game
        self.tally = tally
        self.player = player
        self.gains: dict[Measure, Spread] = defaultdict(dict)
        self.unclear: dict[Hashable, Fraction] = {}

    def gain(self, measure: Measure, amount: int, weight: int) -> None:
        if amount and weight:
            spread = self.gains[measure]
            spread[amount] = spread.get(amount, 0) + self.tally.chance(weight)

    def harm(self, measure: Measure, amount: int, weight: int) -> None:
        self.gain(measure, -amount if measure.is_own else amount, weight)

    def damage(self) -> None:
        """Damage also counts as each kind that it is worse than, unless the play deals that kind too."""
        dealt = self.tally.damage
        for (who, type), spread in dealt.items():
            milder = (each for each in self.game.damage_types[type].worse_than if (who, each) not in dealt)
            for measure in (Measure("damage", who == self.player, each) for each in (type, *milder)):
                for amount, weight in spread.items() if measure not in self.gains else ():
                    self.harm(measure, amount, weight)

    def changes(self) -> None:
        damaged = {(who, self.game.damage_types[type].slot) for who, type in self.tally.damage}
        for change, weight in self.tally.changes.items():
            who, (slot, *further), old, new = change
            direction = self.meanings.directions.get(slot) if who and not further else None
            if (who, slot) in damaged:
                continue
            if direction and type(old) is type(new) is int:
                self.harm(Measure("trait", who == self.player, slot, "change"), direction * (old - new), weight)
            elif who and who != self.player:
                # Nobody writes a maneuver to do an enemy a favour.
                self.harm(Measure("change", False, slot, change), 1, weight)
            else:
                self.unclear[change] = self.tally.chance(weight)

    def trait(self, who: str, slot: str, values: dict[Any, int]) -> None:
        direction = self.meanings.directions.get(slot, 1)
        for value, weight in values.items():
            self.harm(Measure("trait", who == self.player, slot), -direction * (value or 0), weight)

    def condition(self, who: str, name: str, values: dict[Any, int]) -> None:
        harmful = self.meanings.harmful
        if name not in harmful and self.game.conditions[name].pair in harmful:
            return  # Its other half is counted.
        for held, weight in values.items():
            if held and name in harmful:
                self.harm(Measure("condition", who == self.player, name, held), 1, weight)
            elif held:
                self.unclear[who, held] = self.tally.chance(weight)
