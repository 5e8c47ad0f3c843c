"""Whether a maneuver has a choice of hands, and which hand it uses when the player does not say."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from maneuvers.common.errors import NoValue
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas, Reads
from maneuvers.engine.runtime.reasons import NO_ANSWER, MissingTrait, OtherHand, Reason
from maneuvers.engine.runtime.world import Frame
from maneuvers.formulas import terms
from maneuvers.rules.model.declarations import OFF_HAND, WEAPON, Choice
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.hands import HAND, HANDS, OTHER_WEAPON, TARGET_HAND
from maneuvers.rules.model.rules import Rule
from maneuvers.rules.model.steps import SwitchWeapon, formulas_in

Pair = tuple[str, str]


def hand_choices(formulas: ManeuverFormulas, rule: Rule, reads: Reads) -> list[Choice]:
    """A maneuver has `hand` if it reads `weapon`, and an attack has `target_hand` if it reads `target.weapon`.

    One that names the off hand itself has its own use for both hands, and has the choice only if it declares it.
    """
    found = []
    for slot in (HAND, TARGET_HAND):
        declared = any(choice.slot == slot for choice in rule.choices)
        # The weapon that a defense faces is the one that the attack is made with.
        is_open = _reads_weapon(reads, slot) and not (slot == TARGET_HAND and rule.answers)
        if declared or (
            is_open and not ((slot, OFF_HAND) in reads.weapons and _names_off_hand(formulas.game, rule, slot))
        ):
            found.append(formulas.choices[slot])
    return found


def _reads_weapon(reads: Reads, hand: str) -> bool:
    return (hand, WEAPON) in reads.weapons or (hand, OTHER_WEAPON) in reads.weapons


def _names_off_hand(game: Game, rule: Rule, hand: str) -> bool:
    """Whether the record itself does, and not just some modifier that the whole table plays with."""
    steps = game.steps_within(rule.steps + rule.effects)
    switches = (step.action.hand for step in steps if isinstance(step.action, SwitchWeapon))
    if hand == HAND and any(each != OTHER_WEAPON for each in switches):
        return True
    owner = terms.Actor if hand == HAND else terms.Target
    own = formulas_in((*rule.keys.values(), rule.requires, rule.checks, rule.modifiers, *steps))
    traits = (trait for formula in own for trait in formula.term.find(terms.Trait))
    return any(trait.slot == OFF_HAND and isinstance(trait.owner, owner) for trait in traits)


class _Trial(NamedTuple):
    hands: Pair
    reasons: list[Reason]
    # How many of the `prefer` tests it fails.
    drawbacks: int
    is_armed: bool

    def rank(self) -> tuple[int, bool, int]:
        """Lower is better. If every hand is refused, an empty one has the least to tell."""
        return len(self.reasons), bool(self.reasons) and not self.is_armed, self.drawbacks


class HandPicker:
    """Tries each hand that holds a weapon. `refusals` leaves the defense out, since that must not sway the pick."""

    def __init__(
        self, formulas: ManeuverFormulas, choices: list[Choice], refusals: Callable[[Frame], list[Reason]]
    ) -> None:
        self._slots = {choice.slot for choice in choices}
        # A record that says which of the target's hands it prefers may want one that holds nothing, as a pin does.
        self._aims_at_empty_hands = any(choice.slot == TARGET_HAND and choice.prefer for choice in choices)
        self._hand, self._target_hand = (WEAPON if slot in self._slots else "" for slot in (HAND, TARGET_HAND))
        self._off_hand = formulas.layout.index[OFF_HAND]
        self._refusals = refusals
        self._formulas = formulas
        self._preferences = {choice.slot: choice.prefer.term for choice in choices if choice.prefer}

    def pick(self, frame: Frame) -> None:
        choices = frame.choices
        if choices.hands is None:
            sheets, off_hand = frame.sheets, self._off_hand
            if (
                (choices.given and not self._slots.isdisjoint(choices.given))
                or sheets[frame.actor].row[off_hand] is not None
                or (self._target_hand and frame.target and sheets[frame.target].row[off_hand] is not None)
            ):
                own = self._candidates(frame, HAND, frame.hand, frame.actor)
                pairs = list(product(own, self._candidates(frame, TARGET_HAND, frame.target_hand, frame.target)))
                choices.hands = self._best(frame, pairs, [*self._preferences.values()]) if pairs[1:] else pairs[0]
            else:  # As in most plays, no off hand holds anything.
                usual = choices.hands = frame.hand or self._hand, frame.target_hand or self._target_hand
                if self._aims_at_empty_hands and not frame.target_hand:
                    preferences = [self._preferences[TARGET_HAND]]
                    choices.hands = self._best(frame, [usual, (usual[0], OFF_HAND)], preferences)
        frame.hand, frame.target_hand = choices.hands

    def _candidates(self, frame: Frame, slot: str, handed_down: str, who: str) -> tuple[str, ...]:
        if slot not in self._slots:
            return (handed_down,)
        if settled := frame.choices.given.get(slot, handed_down):
            return (settled,)
        is_armed = who and OFF_HAND in frame.sheets[who].seen
        return HANDS if is_armed or (slot == TARGET_HAND and self._aims_at_empty_hands) else (WEAPON,)

    def _best(self, frame: Frame, candidates: list[Pair], preferences: list[terms.Term]) -> Pair:
        trials = []
        for hands in candidates:
            if (trial := self._try(frame, hands, preferences)) is None:
                return hands
            trials.append(trial)
        best, *rest = sorted(trials, key=_Trial.rank)
        other = next((each for each in rest if each.hands[0] != best.hands[0] and each.is_armed), None)
        if best.reasons and other:
            frame.choices.other_hand = OtherHand(other.hands[0], best.reasons, other.reasons)
        return best.hands

    def _try(self, frame: Frame, hands: Pair, preferences: list[terms.Term]) -> _Trial | None:
        """None if nothing is against them. It works on copies, so no default is kept for the wrong weapon."""
        # A defense's formulas can lead back to the defense, which must then find a hand and not pick again.
        frame.choices.hands = hands
        trial = frame.trial()
        trial.hand, trial.target_hand = hands
        world = frame.world
        was_checking, world.checking = world.checking, True
        try:
            drawbacks = 0
            for test in preferences:
                drawbacks += not self._holds(test, trial)
            if not (reasons := self._reasons(trial)) and not drawbacks:
                return None
            return _Trial(hands, reasons, drawbacks, (hands[0] or WEAPON) in frame.sheets[frame.actor].seen)
        finally:
            world.checking = was_checking

    def _reasons(self, trial: Frame) -> list[Reason]:
        try:
            return self._refusals(trial)
        except (MissingTrait, NoValue):
            return []  # A mistake in the sheet or the rules, which the play itself reports.

    def _holds(self, test: terms.Term, trial: Frame) -> bool:
        try:
            return bool(self._formulas.code(test)(trial))
        except NO_ANSWER:
            return False
