"""The one inheritance rule: a child's key replaces its parent's, and `inherited` stands for the parent's."""

from collections.abc import Iterable
from typing import TypeVar

from maneuvers.common import limits
from maneuvers.common.errors import Report
from maneuvers.common.places import Place
from maneuvers.common.spelling import quoted
from maneuvers.formulas.terms import MISTAKE, NOTHING, Constant, GearField, Inherited, Term
from maneuvers.formulas.types import NONE
from maneuvers.rules.model import ids
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import Field
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Draft, Inherit, Rule

T = TypeVar("T")


def spliced(own: Iterable[T | Inherit], parents: tuple[T, ...]) -> tuple[T, ...]:
    """The list with the parent's items in place of `inherited`. It is cut just past the limit on steps."""
    items: list[T] = []
    for item in own:
        if isinstance(item, Inherit):
            items += parents
        else:
            items.append(item)
        if len(items) > limits.STEPS.most:
            break
    return tuple(items)


def is_too_big(term: Term) -> bool:
    """For a formula with what it inherits written out."""
    return term.size > limits.FORMULA_SIZE.most or term.depth > limits.FORMULA_DEPTH.most + limits.INHERITANCE.most


def parent_of(game: Game, id: str, parent: str, replaces: bool) -> str:
    """The record that a parent's id means now: its latest replacement, or for a replacement, the one before."""
    versions = (parent, *game.replaced.get(parent, ()))
    return versions[versions.index(id) - 1] if replaces else versions[-1]


def in_order(parents: dict[str, str], places: dict[str, Place], report: Report) -> list[str]:
    """Records with each parent before its children, leaving out those whose ancestry is broken."""
    depths: dict[str, int] = {"": 0}
    failed: set[str] = set()
    for start in parents:
        trail: dict[str, None] = {}
        id = start
        while id in parents and id not in depths and id not in failed and id not in trail:
            trail[id] = None
            id = parents[id]
        if id in trail:
            cycle = list(trail)[list(trail).index(id) :]
            blamed = next((each for each in cycle if not places[each].source.built_in), id)
            shown = " extends ".join(map(quoted, [*cycle[:10], id]))
            report.error(places[blamed], "cycle", f"these records go round in a circle: {shown}")
        for each in reversed(trail):
            depth = depths.get(parents[each])
            if depth is not None and depth > limits.INHERITANCE.most:
                report.error(places[each], "limit", limits.INHERITANCE.passed())
            if depth is None or depth > limits.INHERITANCE.most:
                failed.add(each)
            else:
                depths[each] = depth + 1
    return list(depths)[1:]


def inherit(game: Game, draft: Draft, parent: Rule | None, report: Report) -> Rule:
    base = parent or _blank_rule(game, draft)
    lineage = (*base.lineage, draft.id)
    if draft.replaces:
        lineage += (ids.earlier(draft.parent, game.replaced[draft.parent].index(draft.id)),)
    rule = Rule(draft.id, draft, parent, lineage, dict(base.keys))
    for slot, formula in draft.keys.items():
        if formula.term.uses(Inherited):
            formula = _filled(formula, base.keys.get(slot), slot, _blame(rule, formula.at), report)
            report.spend(draft.at, 10 * formula.term.size)
        rule.keys[slot] = formula
    _with_own_dice_alone(game, draft, rule)

    def joined(own: tuple[T | Inherit, ...] | None, parents: tuple[T, ...]) -> tuple[T, ...]:
        if own is None:
            return parents
        items = spliced(own, parents)
        report.spend(draft.at, 10 * len(items))
        if len(items) > limits.STEPS.most:
            report.error(_blame(rule, draft.at), "limit", limits.STEPS.passed())
            return ()
        return items

    own = draft.parts
    rule.choices = joined(own.choices, base.choices)
    rule.tags = joined(own.tags, base.tags)
    rule.requires = joined(own.requires, base.requires)
    rule.checks = joined(own.checks, base.checks)
    rule.modifiers = joined(own.modifiers, base.modifiers)
    rule.effects = joined(own.effects, base.effects)
    rule.steps = joined(own.steps, base.steps)
    rule.answers = joined(own.answers, base.answers)
    rule.interrupts = joined(own.interrupts, base.interrupts)
    rule.default_defense = own.default_defense or base.default_defense
    rule.automatic = base.automatic if own.automatic is None else own.automatic
    rule.sample = base.sample if own.sample is None else own.sample
    return rule


def _with_own_dice_alone(game: Game, draft: Draft, rule: Rule) -> None:
    """A record that gives its own number of dice does not keep the half die and the number that went with the old."""
    for slot, formula in draft.keys.items():
        counted = game.keys.by_slot[slot].counted
        if not counted or formula.term.uses(Inherited):
            continue
        if not any(
            game.gear[read.owner.type.name].by_slot[read.slot].counts_dice for read in formula.term.find(GearField)
        ):
            others = (name for name in (counted.half, counted.plus) if name and name not in draft.keys)
            rule.keys |= {name: _default(game.keys.by_slot[name]) for name in others}


def _blank_rule(game: Game, draft: Draft) -> Rule:
    """What a record with no parent starts from: the defaults of the game's keys."""
    keys = {slot: _default(key) for slot, key in game.keys.by_slot.items() if key.default is not None}
    return Rule("", draft, None, (), keys)


def _default(key: Field) -> Formula:
    return Formula(Constant(key.default, type=key.type), key.at)


def _blame(rule: Rule, at: Place) -> Place:
    """A built-in record can only go wrong through a replacement above it."""
    if not at.source.built_in:
        return at
    return next((each.draft.at for each in rule.ancestry() if not each.draft.at.source.built_in), at)


def _filled(formula: Formula, parents: Formula | None, slot: str, at: Place, report: Report) -> Formula:
    if isinstance(formula.term, Inherited):
        return parents or Formula(NOTHING, formula.at)
    if parents is None or parents.term.type == NONE:
        where = "" if at == formula.at else f" at {formula.at}"
        report.error(at, "not-known-here", f"the parent has no `{slot}` for `inherited`{where} to stand for")
        return Formula(MISTAKE, formula.at)
    term = formula.term.replace(lambda each: parents.term if isinstance(each, Inherited) else None)
    if is_too_big(term):
        report.error(at, "limit", limits.FORMULA_SIZE.passed())
        term = MISTAKE
    return Formula(MISTAKE if parents.term is MISTAKE else term, formula.at)
