"""The one inheritance rule: a child's key replaces its parent's, and `inherited` stands for the parent's."""

from collections.abc import Iterable
from typing import Any, TypeVar

from maneuvers.formulas.terms import MISTAKE, NOTHING, Term
from maneuvers.formulas.types import NONE
from maneuvers.ground import limits
from maneuvers.ground.errors import Report
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import quoted
from maneuvers.model import ids
from maneuvers.model.game import Draft, Game, Rule
from maneuvers.model.parts import Formula

T = TypeVar("T")
LISTS = ("choices", "tags", "requires", "checks", "modifiers", "effects", "steps", "answers")
SINGLES = ("default_defense", "automatic", "sample")
_INHERITED = ("inherited", None)


def spliced(own: Iterable[T | str], parents: tuple[T, ...]) -> tuple[T, ...]:
    """The list with the parent's items in place of `inherited`. It is cut just past the limit on steps."""
    items: list[Any] = []
    for item in own:
        items += parents if item == "inherited" else (item,)
        if len(items) > limits.STEPS.most:
            break
    return tuple(items)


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
            circle = list(trail)[list(trail).index(id) :]
            blamed = next((each for each in circle if not places[each].source.built_in), id)
            shown = " extends ".join(map(quoted, [*circle[:10], id]))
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
    if parent is None:
        defaults = {slot: key for slot, key in game.keys.by_slot.items() if key.default is not None}
        keys = {slot: Formula(Term("constant", key.type, key.default), key.at) for slot, key in defaults.items()}
        base = Rule("", draft, None, (), keys)
    else:
        base = parent
    lineage = (*base.lineage, draft.id)
    if draft.replaces:
        lineage += (ids.earlier(draft.parent, game.replaced[draft.parent].index(draft.id)),)
    rule = Rule(draft.id, draft, parent, lineage, dict(base.keys))
    for slot, formula in draft.keys.items():
        if _INHERITED in formula.term.reads:
            formula = _filled(formula, base.keys.get(slot), slot, _blame(rule, formula.at), report)
            report.spend(draft.at, 10 * formula.term.size)
        rule.keys[slot] = formula
    parts = draft.parts
    for name in LISTS:
        inherited = getattr(base, name)
        setattr(rule, name, spliced(parts[name], inherited) if name in parts else inherited)
        if name not in parts:
            continue
        report.spend(draft.at, 10 * len(getattr(rule, name)))
        if len(getattr(rule, name)) > limits.STEPS.most:
            report.error(_blame(rule, draft.at), "limit", limits.STEPS.passed())
            setattr(rule, name, ())
    for name in SINGLES:
        setattr(rule, name, parts.get(name, getattr(base, name)))
    return rule


def _blame(rule: Rule, at: Place) -> Place:
    """A built-in record can only go wrong through a replacement above it."""
    if not at.source.built_in:
        return at
    return next((each.draft.at for each in rule.ancestry() if not each.draft.at.source.built_in), at)


def _filled(formula: Formula, parents: Formula | None, slot: str, at: Place, report: Report) -> Formula:
    if formula.term.op == "inherited":
        return parents or Formula(NOTHING, formula.at)
    if parents is None or parents.term.type == NONE:
        where = "" if at == formula.at else f" at {formula.at}"
        report.error(at, "not-known-here", f"the parent has no `{slot}` for `inherited`{where} to stand for")
        return Formula(MISTAKE, formula.at)
    term = formula.term.replace(lambda each: parents.term if each.op == "inherited" else None)
    if term.size > limits.FORMULA_SIZE.most or term.depth > limits.FORMULA_DEPTH.most + limits.INHERITANCE.most:
        report.error(at, "limit", limits.FORMULA_SIZE.passed())
        term = MISTAKE
    return Formula(MISTAKE if parents.term is MISTAKE else term, formula.at)
