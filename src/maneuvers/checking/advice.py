"""Warns of what is legal but probably wrong."""

from collections import defaultdict
from collections.abc import Iterator

from maneuvers.checking.contradictions import Contradictions
from maneuvers.formulas.terms import is_number
from maneuvers.formulas.types import NONE
from maneuvers.ground.errors import Report
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import quoted
from maneuvers.model import ids
from maneuvers.model.clauses import Requirement
from maneuvers.model.declarations import Choice
from maneuvers.model.game import Game
from maneuvers.model.rules import Draft, Rule
from maneuvers.model.steps import End, Give, Step

Warnings = Iterator[tuple[Place, str, str]]


def warn_about(game: Game, report: Report, *, built_in: bool) -> None:
    """Warn about the built-in rules or about the homebrew, but not both."""
    logic, steps = Contradictions(game), game.written_steps()
    found = [*_endless_conditions(game, steps), *_replaced_twice(game)]
    for id, draft in game.drafts.items():
        if draft.at.source.built_in == built_in:
            rule = game.rules[ids.earlier(id, 0) if id in game.replaced else id]
            found += [*_out_of_range(game, draft), *_sure_hit(game, rule), *_unmeetable(rule, logic, report)]
    for step in steps:
        if step.when and step.at.source.built_in == built_in and logic.impossible([step.when.term]):
            found.append((step.when.at, "never-true", "this can never be true, so the step will never happen"))
    for at, code, message in found:
        if at.source.built_in == built_in:
            report.warn(at, code, message)


def _out_of_range(game: Game, draft: Draft) -> Warnings:
    for slot, (term, at, _) in draft.keys.items():
        key = game.keys.by_slot[slot]
        if is_number(term) and (kept := key.bounded(term.value)) != term.value:
            yield at, "out-of-range", f"{key.label} {term.value} will count as {kept} in {game.id}"
    for choice in (each for each in draft.parts.choices or () if isinstance(each, Choice)):
        terms = [each.term for each in (choice.min, choice.default, choice.max) if each]
        bounds = [term.value for term in terms if is_number(term)]
        if bounds != sorted(bounds):
            yield (
                choice.at,
                "never-true",
                f"the `min`, `default` and `max` of {quoted(choice.name)} are not in that order",
            )


def _sure_hit(game: Game, rule: Rule) -> Warnings:
    """A record that drops the ordinary attack's roll, and says nothing of its damage."""
    draft = rule.draft
    if draft.parent != game.ordinary or draft.parts.steps is not None:
        return
    main = {slot: key for slot, key in game.keys.by_slot.items() if key.card == "always" and slot in rule.keys}
    unset = {slot for slot in main if rule.keys[slot].term.type == NONE}
    if any(main[slot].counts_dice and not main[slot].after_roll for slot in unset.intersection(draft.keys)):
        for slot, key in main.items():
            if key.after_roll and slot not in unset and slot not in draft.keys:
                message = f"with no roll this always does the ordinary {slot}; write `{slot}: none`, or an amount"
                yield draft.at, "sure-hit", message


def _unmeetable(rule: Rule, logic: Contradictions, report: Report) -> Warnings:
    own = [each.check for each in rule.draft.parts.requires or () if isinstance(each, Requirement) and not each.when]
    checks = [each.check for each in rule.requires if not each.when] if own else []
    tests = [check.term for check in checks]
    report.spend(rule.draft.at, 30 * sum(test.size for test in tests))
    if logic.impossible(tests):
        first = checks[logic.first_impossible(tests)]
        at = first.at if first in own else own[-1].at
        yield at, "never-true", "this requirement can never be met, so the maneuver will always be refused"


def _replaced_twice(game: Game) -> Warnings:
    for old, versions in game.replaced.items():
        set_by: dict[str, Place] = {}
        for draft in (game.drafts[id] for id in versions):
            places = {slot: formula.at for slot, formula in draft.keys.items()}
            places |= dict.fromkeys(draft.parts.given(), draft.at)
            for slot in (slot for slot in places if slot in set_by):
                message = f"another replacement of {old} also sets `{slot}`, at {set_by[slot]}; this one comes last"
                yield places[slot], "replaced-twice", message
            set_by |= places


def _endless_conditions(game: Game, steps: list[Step]) -> Warnings:
    given = dict.fromkeys(
        step.action.condition for step in steps if isinstance(step.action, Give) and not step.action.until
    )
    ended = {step.action.condition for step in steps if isinstance(step.action, End)}
    ended |= {name for name, condition in game.conditions.items() if condition.until or condition.lasts_while}
    followers = defaultdict(list)
    for name, condition in game.conditions.items():
        for other in (condition.pair, *condition.ends_with):
            followers[other].append(name)
    waiting = list(ended)
    while waiting:
        more = set(followers.pop(waiting.pop(), ())) - ended
        ended |= more
        waiting += more
    for condition in (game.conditions[name] for name in given if name not in ended):
        message = f"nothing ends {quoted(condition.spelled)}; give it `until`, or `end` it in some maneuver"
        yield condition.at, "never-ends", message
