"""A key's formula as its authors wrote it, with the parent's text in place of `inherited`."""

from maneuvers.common.spelling import one_line
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Inherited, Term
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule
from maneuvers.wording.values import shown

# How tightly a formula's text holds together, from the loosest.
_CHOICE, _LOGIC, _TEST, _SUM, _PRODUCT, _WHOLE = range(6)


def key_as_written(game: Game, rule: Rule, slot: str) -> str:
    return one_line(_text(game, rule, slot))


def _text(game: Game, rule: Rule | None, slot: str) -> str:
    owner = next((each for each in rule.ancestry() if slot in each.draft.keys), None) if rule else None
    if owner is None:
        field = game.keys.by_slot[slot]
        return shown(game, field.default, field.type)
    formula = owner.draft.keys[slot]
    text = str(formula.text)
    if not formula.term.uses(Inherited):
        return text
    parents = _text(game, owner.parent, slot).strip()
    inherited = owner.parent.keys.get(slot) if owner.parent else None
    strength = _strength(inherited.term) if inherited else _WHOLE
    for (start, end), needed in sorted(_places(formula.term, _CHOICE).items(), reverse=True):
        is_bracketed = text[:start].rstrip().endswith("(") and text[end:].lstrip().startswith(")")
        text = text[:start] + (parents if strength >= needed or is_bracketed else f"({parents})") + text[end:]
    return text


def _places(term: Term, needed: int) -> dict[tuple[int, int], int]:
    """The span of each `inherited`, with how tightly whatever stands there must hold together."""
    if isinstance(term, Inherited):
        return {term.span: needed}
    found: dict[tuple[int, int], int] = {}
    for position, arg in enumerate(term.args):
        found |= _places(arg, _needed_in(term, position, needed))
    return found


def _needed_in(term: Term, position: int, outer: int) -> int:
    match term:
        case terms.Call() | terms.ListOf() | terms.Lookup() | terms.Allowed():
            return _CHOICE
        case terms.Rank() | terms.Present():
            return outer
        case terms.If():
            return _CHOICE if position == 2 else _LOGIC
        case terms.Sum(_, signs) if position == 0 or signs[position - 1] == "+":
            return _SUM
        case terms.Shift() | terms.Product() if position == 0:
            return _strength(term)
    return min(_strength(term) + 1, _WHOLE)


def _strength(term: Term) -> int:
    match term:
        case terms.If():
            return _CHOICE
        case terms.And() | terms.Or() | terms.Not():
            return _LOGIC
        case terms.Compare() | terms.Among() | terms.Present(terms.GearField()):
            return _TEST
        case terms.Sum() | terms.Shift():
            return _SUM
        case terms.Product():
            return _PRODUCT
    return _WHOLE
