"""The small odds chart on a card: how a maneuver fares for one character, or on its sample scene."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from maneuvers.api.odds import Odds, odds_of
from maneuvers.api.plays import DeclaredPlay
from maneuvers.api.samples import sample_for
from maneuvers.apps.shared.odds_figures import damage_spread
from maneuvers.common.errors import InvalidRules, Refused, TooComplex
from maneuvers.common.spelling import fold, one_line
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import NO_ARGUMENTS, Arguments
from maneuvers.engine.play.play import Play
from maneuvers.engine.scenes.state import SceneState
from maneuvers.formulas import terms
from maneuvers.rules.model.clauses import Inputs
from maneuvers.rules.model.rules import Rule
from maneuvers.wording.card import Card
from maneuvers.wording.value_words import percent, shown

_MOST_OUTCOMES = 3
_MOST_TRAITS = 7
_MOST_SPREADS = 2
# Besides the first and the last. A bar for several amounts has a longer label.
_MOST_BARS, _MOST_WIDE_BARS = 10, 6
# An open-ended roll has a long thin tail, which goes into the last bar.
_RARE = Fraction(1, 300)


class Bar(NamedTuple):
    label: str
    chance: str
    height: int


class Spread(NamedTuple):
    caption: str
    bars: list[Bar]


class Chance(NamedTuple):
    label: str
    chance: str
    share: float


class Chart(NamedTuple):
    # Whose sheets it assumes.
    caption: str
    against: str = ""
    note: str = ""
    # What the maneuver is for comes first.
    chances: tuple[Chance, ...] = ()
    spreads: tuple[Spread, ...] = ()
    own_numbers: str = ""


class Player(NamedTuple):
    """The character whose deck it is."""

    scene: SceneState
    name: str
    targets: tuple[str, ...]

    @property
    def arguments(self) -> Arguments:
        return Arguments(self.name, self.targets or None)


def chart_for(engine: Engine, card: Card, player: Player | None = None) -> Chart:
    chart = Chart("")
    try:
        if player:
            scene, arguments = player.scene, player.arguments
        else:
            (name, _, scene), arguments = sample_for(engine, [card.id]), NO_ARGUMENTS
            chart = Chart(one_line(f"Sample scene: {name}."))
        declared = DeclaredPlay(engine, card.id, scene, arguments)
        with declared.explaining():
            play = declared.settled()
            chart = _before_the_dice(chart, card, play, is_for_a_player=player is not None)
            aims = () if play.for_defender else aims_of(card.rule)
            odds = odds_of(play, [formula for _, formula in aims or ()])
    except TooComplex:
        return chart._replace(note="Its odds are too complex to work out exactly.")
    except Refused as refusal:
        return chart._replace(note=f"No odds, as it is refused {'just now' if player else 'there'}: {refusal}")
    except InvalidRules as error:
        return chart._replace(note=one_line(f"No odds: {error.problems[0].message}."))
    return chart._replace(chances=_chances(card, play, odds, aims), spreads=_spreads(engine, odds))


def _before_the_dice(chart: Chart, card: Card, play: Play, *, is_for_a_player: bool) -> Chart:
    """A chance means little without what it was up against."""
    attack = play.preview()
    defender = attack.defender()
    frame, other = (defender, attack) if play.for_defender and defender else (attack, defender)
    could_be_met = play.program.takes_defense and card.game.ordinary in card.rule.lineage
    against = f"against {other.program.name}" if other else "undefended" if could_be_met else ""
    if is_for_a_player:
        caption = f"{frame.actor} against {frame.target}, as their sheets stand." if frame.target else ""
        return Chart(one_line(caption), one_line(against), own_numbers=card.own_numbers(frame))
    sides = [(card, frame.actor, frame.target)]
    sides += [(Card(card.game, other.program.id), other.actor, other.target)] if other else []
    caption = " against ".join(_sheets_assumed(play.scene, sides))
    return Chart(one_line(f"{chart.caption} {caption}."), one_line(against))


def traits_read(sides: list[tuple[Card, str, str]]) -> dict[str, set[str]]:
    """The slots that some cards read, by fighter. Each card comes with its actor and its target."""
    read: dict[str, set[str]] = {sides[0][1]: set()}
    for card, actor, target in sides:
        for part in (each for term in card.read() for each in term.walk() if isinstance(each, terms.Owned)):
            who = {terms.Actor: actor, terms.Target: target}.get(type(part.owner))
            derived = card.game.traits.by_slot[part.slot].formula if isinstance(part, terms.Derived) else None
            if who and isinstance(part, terms.Trait | terms.Derived):
                behind = [each.slot for each in derived.term.find(terms.Trait)] if derived else [part.slot]
                read.setdefault(who, set()).update(behind)
    return read


def _sheets_assumed(scene: SceneState, sides: list[tuple[Card, str, str]]) -> Iterator[str]:
    """Each fighter, with the numbers and the gear that the play reads of them."""
    game = scene.cast.game
    for who, slots in traits_read(sides).items():
        values = scene.sheets[who].values
        fields = (field for slot, field in game.traits.by_slot.items() if slot in slots and values.get(slot))
        known = [
            (f"{field.label} " if field.type.kind == "number" else "") + shown(game, values[field.slot], field.type)
            for field in fields
            if values[field.slot] != field.default and (field.type.item or field.type).kind in ("number", "gear")
        ]
        yield f"{who} ({', '.join(known[:_MOST_TRAITS])})" if known else who


def aims_of(rule: Rule) -> Inputs | None:
    """Its `card_odds`, or a parent's if it still does all that the parent does."""
    owner = next((each for each in rule.ancestry() if each.draft.parts.card_odds is not None), None)
    if owner is None or not {*owner.effects, *owner.steps} <= {*rule.effects, *rule.steps}:
        return None
    return owner.draft.parts.card_odds


def _chances(card: Card, play: Play, odds: Odds, aims: Inputs | None) -> tuple[Chance, ...]:
    wanted = [(label, odds.of[str(formula.text)].get(True, Fraction())) for label, formula in aims or ()]
    others = list(_less_than_sure(card, play, odds))[:_MOST_OUTCOMES] if aims is None else []
    is_an_attack = card.game.ordinary in card.rule.lineage and bool(wanted or others)
    label = "with no roll to make" if not card.in_use.can_fail else "to hit" if is_an_attack else "success"
    found = (*wanted, (label, odds.success if card.in_use.can_fail else Fraction(1)), *others)
    return tuple(Chance(one_line(label), percent(share, 0), float(share)) for label, share in found)


def _less_than_sure(card: Card, play: Play, odds: Odds) -> Iterator[tuple[str, Fraction]]:
    """What it may do that takes more than a success, such as a hold that needs a good margin."""
    for who, own in odds.conditions.items():
        for name, chance in own.items():
            condition = card.game.conditions[fold(name)]
            is_new = condition.name not in play.scene.sheets[who].held
            if is_new and condition in card.given and 0 < chance < odds.success - odds.unaccounted:
                yield f"that {who} is {condition.label}", chance
    for change in odds.changes:
        is_an_amount = type(change.new) is int and "." not in change.name
        if change.who and not is_an_amount and change.chance < odds.success - odds.unaccounted:
            yield f"that {change.text}".replace(": ", " goes from ").replace(" -> ", " to "), change.chance


def _spreads(engine: Engine, odds: Odds) -> tuple[Spread, ...]:
    found = []
    for who, means in odds.mean.items():
        for kind, mean in means.items():
            if mean:
                label = engine.game.damage_types[fold(kind)].label
                amount = f"{float(mean):.1f}" if mean >= 0.05 else "under 0.1"
                found.append(Spread(one_line(f"{who} takes {amount} {label} on average"), _bars(odds, who, kind)))
    return tuple(found[:_MOST_SPREADS])


def _bars(odds: Odds, who: str, kind: str) -> list[Bar]:
    rows = damage_spread([odds], who, kind, rare=_RARE, most=_MOST_BARS, most_wide=_MOST_WIDE_BARS)
    chances = {row.label: row.of(odds) for row in rows}
    return [Bar(label, percent(each, 0), round(100 * each / max(chances.values()))) for label, each in chances.items()]
