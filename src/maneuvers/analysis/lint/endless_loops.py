"""Finds what would repeat for ever: maneuvers that perform themselves, events that signal themselves, and dice."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from maneuvers.analysis.lint.contradictions import Contradictions
from maneuvers.common import limits
from maneuvers.common.places import Place
from maneuvers.common.spelling import listed, quoted
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.reachable import Visit, WithChoicesMade, is_dead, visits
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Term, is_number, number
from maneuvers.formulas.types import WHOLE
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule

Loops = Iterator[tuple[Place, str]]


def performed_for_ever(game: Game, rules: list[Rule]) -> Loops:
    graph = {rule.id: _always_performs(game, rule) for rule in rules}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
        names = listed(quoted(game.rules[id].draft.name) for id in cycle[1:9])
        what = "performs itself" if len(cycle) == 2 else "perform each other"
        message = f"{names} always {what}, so the play will stop at the follow-ups limit; give this step a `when`"
        places = [graph[one][other] for one, other in pairwise(cycle)]
        yield next((at for at in places if not at.source.built_in), places[0]), message
        # Each cycle costs a search, and one warning shows the way for the rest.
        graph = {id: own for id, own in graph.items() if id not in cycle} if len(graph) < 200 else {}


def _always_performs(game: Game, rule: Rule) -> dict[str, Place]:
    """The maneuvers that it performs in every play, unless something that it does can get it refused."""
    if rule.requires or rule.answers or game.ban_on(rule):
        return {}
    formulas = ManeuverFormulas(game, rule)
    reached = list(visits(formulas, rule.steps))
    if _may_run_out(game, rule, reached):
        return {}
    return {
        maneuver.value: visit.step.at
        for visit in reached
        if isinstance(visit.step.action, steps.Perform)
        and _is_certain(visit)
        and isinstance(maneuver := formulas.simple(visit.step.action.maneuver.term), terms.Constant)
    }


def _is_certain(visit: Visit) -> bool:
    counts = (loop.over.term for step in visit.within if (loop := steps.loop_of(step.action)))
    return not visit.guards and all(is_number(count) and count.value > 0 for count in counts)


def _may_run_out(game: Game, rule: Rule, reached: list[Visit]) -> bool:
    """Whether it spends something that the game's checks ask for, or gives a condition that may forbid it."""
    usual = WithChoicesMade(game, rule, {}, adjusted=False)

    def is_live(tests: tuple[Term, ...]) -> bool:
        return not is_dead(tuple(map(usual.simple, tests)))

    actions = [visit.step.action for visit in reached if is_live(visit.guards)]
    deliberate = (visit.step.action for visit in reached if not visit.guards or not visit.step.at.source.built_in)
    if any(isinstance(action, steps.Give) and game.conditions[action.condition].requires for action in deliberate):
        return True
    changed = {action.path[0] for action in actions if isinstance(action, steps.Change)}
    checks = [each.check.term for each in rule.checks if not each.when or is_live((each.when.term,))]
    hurts = any(isinstance(action, steps.Deal) for action in actions)
    swaps_sides = any(isinstance(action, steps.Perform) and action.actor for action in actions)
    hurts_self = any(isinstance(action, steps.Deal) and action.to.term.uses(terms.Actor) for action in actions)
    if checks and (hurts_self or (hurts and swaps_sides)):
        return True
    return any(trait.slot in changed for check in checks for trait in check.find(terms.Trait))


def signalled_for_ever(game: Game) -> Loops:
    formulas = ManeuverFormulas(game, None)
    for condition in game.conditions.values():
        for event, given in condition.each.items():
            for visit in visits(formulas, given):
                action = visit.step.action
                if isinstance(action, steps.End | steps.Change):
                    break  # That may end the condition.
                is_own = isinstance(action, steps.Signal) and action.to.term.uses(terms.Actor, terms.Everyone)
                if is_own and isinstance(action, steps.Signal) and action.event == event and _is_certain(visit):
                    message = f"this sets {quoted(condition.spelled)} off again, for ever, so the play will stop"
                    yield visit.step.at, f"{message}; signal another event, or `end` the condition first"


def impossible_rolls(game: Game, logic: Contradictions) -> Loops:
    formulas = ManeuverFormulas(game, None)
    for kind in (kind for roll in game.rolls.values() for kind in roll.kinds):
        assert kind.sides is not None
        sides = formulas.simple(kind.sides.term)
        if is_number(sides) and not 1 <= sides.value <= limits.SIDES.most:
            message = f"a die has 1 to {limits.SIDES.most:,} sides, so this roll will stop the play"
            yield kind.sides.at, message
            continue
        for test in filter(None, (kind.again, kind.reroll)) if not kind.faces else ():
            if _is_always(test, sides, formulas, logic):
                message = "every face rolls again, so the roll never ends and will stop the play"
                example = _highest(sides) if test is kind.again else 1
                yield test.at, f"{message}; name the faces that do, as in `face == {example}`"


def _is_always(again: Formula, sides: Term, formulas: ManeuverFormulas, logic: Contradictions) -> bool:
    test = formulas.simple(again.term)
    if not is_number(sides):
        face = terms.Variable("face", type=WHOLE)
        return logic.impossible([terms.Not(test), terms.Compare(face, ">=", number(1))])

    def on(face: int) -> Term:
        shown = number(face)
        return formulas.simple(
            test.replace(lambda name: shown if isinstance(name, terms.Variable) and name.slot == "face" else None)
        )

    return all(terms.is_yes(on(face)) for face in range(sides.value, 0, -1))


def _highest(sides: Term) -> int:
    return int(sides.value) if is_number(sides) else 6
