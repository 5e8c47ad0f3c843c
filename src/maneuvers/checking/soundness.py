"""Finds mistakes that show only once a game is whole: circles, lost choices and misplaced dice."""

from collections.abc import Hashable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from maneuvers.formulas.terms import Term
from maneuvers.ground import limits
from maneuvers.ground.errors import Report
from maneuvers.ground.places import NOWHERE, Place
from maneuvers.ground.spelling import quoted
from maneuvers.model import parts
from maneuvers.model.game import Choice, Game, Rule
from maneuvers.model.parts import Formula, Modifier, Steps, formulas_in, may_be_unset, nested

_Name = tuple[str, str]
_OF_A_MANEUVER = frozenset({"key", "choice", "result", "side", "side_maneuver", "tags"})


def check_game(game: Game, report: Report) -> None:
    traits = {("trait", slot): [field.formula] for slot, field in game.traits.by_slot.items() if field.formula}
    _circle(
        {name: {("trait", slot) for slot in found[0].term.named("derived")} for name, found in traits.items()},
        _places(traits),
        report,
    )
    procedures = game.procedures.by_slot
    calls = {
        ("procedure", slot): {("procedure", name) for name in _calls(each.steps)} for slot, each in procedures.items()
    }
    order = _circle(calls, {name: [procedures[name[1]].at] for name in calls}, report)
    if order is None:
        return
    sizes: dict[str, int] = {}
    needy: set[str] = set()
    for _, slot in order:
        steps = procedures[slot].steps
        sizes[slot] = _size(steps, sizes)
        reads = {op for formula in formulas_in(steps) for op, _ in formula.term.reads}
        if reads & _OF_A_MANEUVER or needy.intersection(_calls(steps)):
            needy.add(slot)
    for condition in game.conditions.values():
        for steps in condition.each.values():
            if _size(steps, sizes) > limits.STEPS.most:
                report.error(condition.at, "limit", limits.STEPS.passed())
            for step in nested(steps):
                if isinstance(step.action, parts.Do) and step.action.procedure in needy:
                    report.error(
                        step.at,
                        "not-known-here",
                        "this procedure reads a maneuver's keys or results, and a condition has none",
                    )
    _Rules(game, report, sizes).check()


def _calls(steps: Steps) -> list[str]:
    return [step.action.procedure for step in nested(steps) if isinstance(step.action, parts.Do)]


def _size(steps: Steps, procedures: Mapping[str, int]) -> int:
    return len(nested(steps)) + sum(procedures[name] for name in _calls(steps))


def _places(formulas: Mapping[_Name, list[Formula]]) -> dict[_Name, list[Place]]:
    return {name: [formula.at for formula in found] for name, found in formulas.items()}


def _circle(
    graph: Mapping[_Name, Iterable[_Name]], places: Mapping[_Name, list[Place]], report: Report
) -> list[_Name] | None:
    """The names with what they read before them, or None once a circle among them is reported."""
    try:
        return list(TopologicalSorter({name: sorted(reads) for name, reads in graph.items()}).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
    at = min((at for name in circle for at in places[name]), key=lambda at: (at.source.built_in, at.line))
    advice = "; for the parent's value, write `inherited`" if len(circle) == 2 and circle[0][0] == "key" else ""
    report.error(
        at, "cycle", f"this goes round in a circle: {' needs '.join(quoted(name) for _, name in circle[:10])}{advice}"
    )
    return None


def _needs(term: Term, keys: Mapping[str, Formula]) -> set[_Name]:
    """The keys and choices that must be worked out first. `has` works a key out only if it may be `none`."""
    if not (term.uses("key") or term.uses("choice")):
        return set()
    if term.op == "has" and term.args[0].op == "key":
        asked = keys.get(term.args[0].value)
        if not asked or not may_be_unset(asked.term):
            return set()
    if term.op in ("key", "choice"):
        return {(term.op, term.value)}
    return {name for arg in term.args for name in _needs(arg, keys)}


class _Rules:
    """Most records differ from their parents only in numbers and traits, and those need no second look."""

    def __init__(self, game: Game, report: Report, sizes: dict[str, int]) -> None:
        self.game = game
        self.report = report
        self.sizes = sizes
        self.standing: list[Modifier] = [modifier for each in game.modifiers.values() for modifier in each]
        self.standing += [
            modifier for each in game.conditions.values() for modifier in each.modifiers if modifier.subject != "trait"
        ]
        self.measured: dict[int, int] = {}
        self.seen: set[Hashable] = set()

    def check(self) -> None:
        for id in self.game.drafts:
            if (rule := self.game.rules.get(id)) is None:
                continue
            draft = rule.draft
            if self.size(rule.steps) + self.size(rule.effects) > limits.STEPS.most:
                self.report.error(draft.at, "limit", limits.STEPS.passed())
            if rule.answers and rule.parent and not rule.parent.answers and "steps" not in draft.parts:
                self.check_defense(rule)
            if "choices" in draft.parts or (rule.homebrew and draft.at.source.built_in):
                self.check_choices(rule)
            dice = any(formula.term.uses("dice") for formula in rule.keys.values())
            links = "choices" in draft.parts or "modifiers" in draft.parts
            links |= any(_needs(each.term, rule.keys) or each.term.op == "if" for each in draft.keys.values())
            if links or dice or rule.parent is None or draft.at.source.built_in:
                self.check_keys(rule, dice)

    def check_defense(self, rule: Rule) -> None:
        if self.game.ordinary in rule.lineage and not rule.draft.at.source.built_in:
            template = next((id for id, each in self.game.rules.items() if each.answers and each.draft.template), None)
            advice = f"write `extends: {template}`" if template else "give it `steps` of its own"
            self.report.error(
                rule.draft.at, "missing-key", f"a defense cannot be played by an attack's steps; {advice}"
            )

    def size(self, steps: Steps) -> int:
        if id(steps) not in self.measured:
            self.measured[id(steps)] = size = _size(steps, self.sizes)
            self.report.spend(steps[0].at if steps else NOWHERE, 5 * min(size, limits.STEPS.most))
        return self.measured[id(steps)]

    def choices(self, rule: Rule) -> dict[str, Choice]:
        return self.game.choices.by_slot | {choice.slot: choice for _, choice in rule.choices}

    def check_choices(self, rule: Rule) -> None:
        choices = self.choices(rule)
        had = {choice.slot: choice for each in rule.ancestry() for _, choice in each.choices}
        builtin = self.game.built_in.rules.get(rule.id) if self.game.built_in else None
        had |= {choice.slot: choice for each in (rule.parent, builtin) if each for _, choice in each.choices}
        if all(slot in choices and choices[slot].type == choice.type for slot, choice in had.items()):
            return
        bounds = tuple((choice.default, choice.min, choice.max) for _, choice in rule.choices)
        for formula in formulas_in(
            (*rule.keys.values(), bounds, rule.requires, rule.checks, rule.modifiers, rule.effects, rule.steps)
        ):
            self.report.spend(rule.draft.at, 5 * formula.term.size)
            for term in formula.term.walk():
                if term.op == "choice" and (term.value not in choices or choices[term.value].type != term.type):
                    at = next(
                        (
                            each.draft.at
                            for each in rule.ancestry()
                            if "choices" in each.draft.parts and not each.draft.at.source.built_in
                        ),
                        rule.draft.at,
                    )
                    message = f"an inherited formula reads {quoted(term.value)}; add `inherited` to the list of choices"
                    self.report.error(at, "unknown-name", message)
                    return

    def check_keys(self, rule: Rule, dice: bool) -> None:
        formulas: dict[_Name, list[Formula]] = {("key", slot): [formula] for slot, formula in rule.keys.items()}
        for modifier in (*self.standing, *rule.modifiers):
            if modifier.subject != "defense" and ("key", modifier.path[0]) in formulas:
                formulas["key", modifier.path[0]] += filter(None, (modifier.amount, modifier.when))
        formulas |= {
            ("choice", slot): [choice.default] for slot, choice in self.choices(rule).items() if choice.default
        }
        work = sum(
            formula.term.size if formula.term.uses("key") else 1 for found in formulas.values() for formula in found
        )
        self.report.spend(rule.draft.at, 8 * work + len(self.standing))
        graph = {
            name: frozenset(need for formula in found for need in _needs(formula.term, rule.keys))
            for name, found in formulas.items()
        }
        shape = frozenset(graph.items())
        if shape not in self.seen and _circle(graph, _places(formulas), self.report) is not None:
            self.seen.add(shape)
        if not dice:
            return
        early = [
            formula
            for formula in formulas_in((rule.requires, rule.checks, rule.modifiers))
            if formula.term.op != "words"
        ]
        self.report.spend(rule.draft.at, 20 * sum(formula.term.size for formula in early))
        waiting, reached = [need for formula in early for need in _needs(formula.term, rule.keys)], set()
        while waiting:
            if (name := waiting.pop()) not in reached and name in graph:
                reached.add(name)
                waiting += graph[name]
                if formulas[name][0].term.uses("dice"):
                    message = f"{quoted(name[1])} is read by a requirement or a modifier, so it cannot have dice"
                    self.report.error(formulas[name][0].at, "misplaced-dice", message)
