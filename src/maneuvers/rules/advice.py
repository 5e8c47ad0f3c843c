"""Warns of what is legal but probably wrong."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import inf

from maneuvers.errors import Report
from maneuvers.formulas.compiler import COMPARISONS, Compiler
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import MANEUVER, NONE, NUMBERS, Type
from maneuvers.formulas.wording import OPPOSITE
from maneuvers.places import Place
from maneuvers.rules import parts
from maneuvers.rules.model import Game, Rule
from maneuvers.rules.parts import Requirement, Step, nested
from maneuvers.spelling import quoted

_MIRROR = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def warn_about(game: Game, report: Report, *, built_in: bool) -> None:
    """Warn about the built-in rules or about the homebrew, but not both."""
    adviser = _Adviser(game)

    def warn(at: Place, code: str, message: str) -> None:
        if at.source.built_in == built_in:
            report.warn(at, code, message)

    steps: list[Step] = [step for each in game.procedures.by_slot.values() for step in nested(each.steps)]
    steps += [step for each in game.conditions.values() for own in each.each.values() for step in nested(own)]
    for id, draft in game.drafts.items():
        for slot, formula in draft.keys.items():
            key, value = game.keys.by_slot[slot], formula.term.value
            if formula.term.op == "constant" and formula.term.type in NUMBERS:
                kept = min(max(value, value if key.min is None else key.min), value if key.max is None else key.max)
                if kept != value:
                    warn(formula.at, "out-of-range", f"{key.label} {value} will count as {kept} in {game.id}")
        if id in game.rules and (harm := _unmeant_damage(game, game.rules[id])):
            message = f"with no roll this always does the ordinary {harm}; write `{harm}: none`, or an amount"
            warn(draft.at, "sure-hit", message)
        for name, choice in (each for each in draft.parts.get("choices", ()) if not isinstance(each, str)):
            bounds = [
                each.term.value
                for each in (choice.min, choice.default, choice.max)
                if each and each.term.op == "constant" and each.term.type in NUMBERS
            ]
            if bounds != sorted(bounds):
                warn(choice.at, "never-true", f"the `min`, `default` and `max` of {quoted(name)} are not in that order")
        for name in ("steps", "effects"):
            steps += nested(tuple(step for step in draft.parts.get(name, ()) if isinstance(step, Step)))
        own = [each for each in draft.parts.get("requires", ()) if isinstance(each, Requirement) and not each.when]
        if own and id in game.rules and draft.at.source.built_in == built_in:
            checks = [each.check for each in game.rules[id].requires if not each.when]
            report.spend(draft.at, 30 * sum(check.term.size for check in checks))
            if adviser.impossible(tests := [check.term for check in checks]):
                first = checks[adviser.first_impossible(tests)]
                at = first.at if any(first is each.check for each in own) else own[-1].check.at
                warn(at, "never-true", "this requirement can never be met, so the maneuver will always be refused")
    for step in steps:
        if step.when and step.at.source.built_in == built_in and adviser.impossible([step.when.term]):
            warn(step.when.at, "never-true", "this can never be true, so the step will never happen")
    for name in _endless(game, steps):
        message = f"nothing ends {quoted(game.conditions[name].spelled)}; give it `until`, or `end` it in some maneuver"
        warn(game.conditions[name].at, "never-ends", message)
    for old, versions in game.replaced.items():
        set_by: dict[str, Place] = {}
        for draft in (game.drafts[id] for id in versions if id in game.drafts):
            places = {slot: formula.at for slot, formula in draft.keys.items()} | dict.fromkeys(draft.parts, draft.at)
            for slot, at in places.items():
                if slot in set_by:
                    warn(
                        at,
                        "replaced-twice",
                        f"another replacement of {old} also sets `{slot}`, at {set_by[slot]}; this one comes last",
                    )
            set_by |= places


def _unmeant_damage(game: Game, rule: Rule) -> str | None:
    """The damage key of a record that drops the ordinary attack's roll and says nothing of its damage."""
    own, keys = rule.draft.keys, game.keys.by_slot
    if rule.draft.parent != game.ordinary or "steps" in rule.draft.parts:
        return None
    if not any(
        keys[slot].counts_dice and not keys[slot].after_roll and each.term.type == NONE and keys[slot].card == "always"
        for slot, each in own.items()
    ):
        return None
    late = (
        slot
        for slot, each in rule.keys.items()
        if keys[slot].after_roll and keys[slot].card == "always" and each.term.type != NONE
    )
    return next((slot for slot in late if slot not in own), None)


def _endless(game: Game, steps: list[Step]) -> list[str]:
    given = dict.fromkeys(
        step.action.condition for step in steps if isinstance(step.action, parts.Give) and not step.action.until
    )
    ended = {step.action.condition for step in steps if isinstance(step.action, parts.End)}
    ended |= {name for name, condition in game.conditions.items() if condition.until}
    followers = defaultdict(list)
    for name, condition in game.conditions.items():
        for other in (condition.pair, *condition.ends_with):
            followers[other].append(name)
    waiting = list(ended)
    while waiting:
        more = set(followers.pop(waiting.pop(), ())) - ended
        ended |= more
        waiting += more
    return [name for name in given if name not in ended]


class _Adviser(Compiler):
    def __init__(self, game: Game) -> None:
        self.game = game

    def order(self, type: Type) -> list[str]:
        return list(self.game.words[type.name])

    def impossible(self, tests: list[Term]) -> bool:
        """Whether the tests plainly contradict each other. It may miss a contradiction, but invents none."""
        about: dict[object, list[tuple[str, object]]] = {}
        subjects: dict[object, Term] = {}
        for test in tests:
            if test.uses("dice") or test.uses("broken"):
                continue
            for subject, sign, value in _claims(simplify(test, self), True):
                if subject.op == "constant":
                    if not COMPARISONS[sign](subject.value, value):
                        return True
                elif subject.type != MANEUVER:
                    key = tuple((term.op, term.value) for term in subject.walk())
                    about.setdefault(key, []).append((sign, value))
                    subjects[key] = subject
        return any(self._contradict(subjects[key], claims) for key, claims in about.items())

    def first_impossible(self, tests: list[Term]) -> int:
        """The position of the first test that cannot hold along with those before it."""
        return bisect_left(range(len(tests)), True, key=lambda last: self.impossible(tests[: last + 1]))

    def _contradict(self, subject: Term, claims: list[tuple[str, object]]) -> bool:
        equal = {value for sign, value in claims if sign == "=="}
        if equal:
            return len(equal) > 1 or not all(COMPARISONS[sign](next(iter(equal)), value) for sign, value in claims)
        field = self.game.traits.by_slot.get(subject.value) if subject.op == "trait" else None
        low = -inf if field is None or field.min is None else field.min
        high = inf if field is None or field.max is None else field.max
        gap = 1 if subject.type.kind == "number" else 0
        for sign, value in claims:
            if isinstance(value, int | Fraction) and sign in _MIRROR:
                step = gap * (len(sign) == 1 and value.denominator == 1)
                low, high = (
                    (max(low, float(value + step)), high) if sign[0] == ">" else (low, min(high, float(value - step)))
                )
        return low > high


def _claims(term: Term, holds: bool) -> Iterator[tuple[Term, str, object]]:
    """What a test says about single things, if it `holds` or if it does not."""
    if term.op == "not":
        yield from _claims(term.args[0], not holds)
    elif term.op == ("and" if holds else "or"):
        for arg in term.args:
            yield from _claims(arg, holds)
    elif term.op == "compare" and term.args[0].type != MANEUVER:
        (left, right), sign = term.args, term.value if holds else OPPOSITE[term.value]
        if left.same_as(right):
            yield Term("constant", left.type, 0), sign, 0
        elif right.op == "constant":
            yield left, sign, right.value
        elif left.op == "constant":
            yield right, _MIRROR.get(sign, sign), left.value
    elif term.op != "compare":
        yield term, "==", holds
