"""The names that a formula can use at a point, though it may not parse yet."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from maneuvers.api.assist import known_names
from maneuvers.api.assist.known_names import KnownName
from maneuvers.common.places import Place
from maneuvers.common.spelling import fold
from maneuvers.formulas import terms
from maneuvers.formulas.functions import FUNCTIONS
from maneuvers.formulas.parser import KEYWORDS
from maneuvers.formulas.scope import Unavailable
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import Type
from maneuvers.rules.checking.scopes import RuleScope
from maneuvers.rules.model.declarations import Choice, Field
from maneuvers.rules.model.game import Game

_OWNERS = re.compile(r"((?:[^\W\d]\w*\.)*)$")
_COMPARED = re.compile(r"([^\W\d][\w.]*) *(?:[=!]=|[<>]=?| is(?: not)? | (?:not )?in *\[[^\]]*) *$")
_MOST_OWNERS = 6
_OWN_WORDS = {
    "actor": "Whoever plays it.",
    "target": "Whom it is aimed at.",
    "targets": "All whom it is aimed at.",
    "everyone": "All the combatants.",
    "situation": "Facts about the whole scene, as in situation.NAME.",
    "settings": "The table's settings, as in settings.NAME.",
    "in_fight": "Whether it is played in a fight, turn by turn.",
    "is_down": "Whether they are out of the fight.",
    "maneuver": "This maneuver.",
    "tags": "This maneuver's tags.",
    "attack": "The attack that a defense answers.",
    "defense": "The defense against it.",
    "hand": "The hand whose weapon is used.",
    "target_hand": "The target's hand that it is aimed at.",
    "inherited": "The parent's value.",
    "none": "No value at all.",
    "giver": "Who gave the condition.",
    "givers": "All who gave the condition.",
}


def in_a_formula(
    scope: RuleScope, before: str, wanted: Type | None, steps_name: Mapping[str, Place]
) -> list[KnownName]:
    """`before` is the formula up to the name that is being typed, and `steps_name` what its own steps have named."""
    game, dotted = scope.game, _OWNERS.search(before[-200:])
    if dotted and dotted[1]:
        owner = _term(scope, dotted[1].rstrip("."))
        return list(_known_names(scope, owner)) if owner else []
    compared = _COMPARED.search(before[-200:])
    other = _term(scope, compared[1]) if compared else None
    type = other.type if other else wanted
    first = known_names.values_of(game, type) if type else []
    # A formula names a maneuver by its slug, since the id's hyphen and slash would be signs.
    first = [each._replace(name=each.id.partition("/")[2]) if each.id else each for each in first]
    if type and type.kind == "maneuver":
        first += [each._replace(name=each.id.partition("/")[2]) for each in known_names.maneuvers(game, templates=True)]
    return [
        *first,
        *(KnownName(name, "name", "A value that a step has named.", at) for name, at in steps_name.items()),
        *_known_names(scope, None),
        *(
            KnownName(name, "function", f"A table. Write {name}(...).", each.at)
            for name, each in game.tables.by_name.items()
        ),
        *(KnownName(name, "function", f"As in {each.example}.") for name, each in FUNCTIONS.items()),
        KnownName("has", "function", "Whether something is there, as in has(weapon)."),
        KnownName("allowed", "function", "Whether a maneuver could be played now."),
        *(KnownName(name, "word") for name in sorted(KEYWORDS - {"true", "false", "yes", "no"})),
    ]


def _term(scope: RuleScope, dotted: str) -> Term | None:
    first, *rest = map(fold, dotted.split(".")[:_MOST_OWNERS])
    with suppress(Unavailable):
        term = scope.name(first)
        for name in rest:
            term = term and scope.member(term, name)
        return term
    return None


def _known_names(scope: RuleScope, owner: Term | None) -> Iterator[KnownName]:
    """Only those that the scope can read from where the formula stands."""
    for name in dict.fromkeys(each for each in scope.names(owner) if "." not in each):
        with suppress(Unavailable):
            term = scope.member(owner, name) if owner else scope.name(name)
            if isinstance(term, terms.ConditionOn):
                yield known_names.of_condition(scope.game, scope.game.conditions[name])._replace(name=name)
            elif term and (field := _declaration(scope, term)):
                yield known_names.of_field(scope.game, name, field)
            elif term or name == "none":
                yield KnownName(name, "name", _OWN_WORDS.get(name, ""))


def _declaration(scope: RuleScope, term: Term) -> Field | Choice | None:
    game: Game = scope.game
    match term:
        case terms.Trait() | terms.Derived():
            return game.traits.by_slot.get(term.slot)
        case terms.GearField(owner):
            return game.gear[owner.type.name].by_slot.get(term.slot)
        case terms.Detail(owner):
            return game.conditions[owner.type.name].details.by_slot.get(term.slot)
        case terms.Key() | terms.SideKey() | terms.Printed():
            return game.keys.by_slot.get(term.slot)
        case terms.Result() | terms.SideResult():
            return game.results.by_slot.get(term.slot)
        case terms.Situation():
            return game.situation.by_slot.get(term.slot)
        case terms.Setting():
            return game.settings.get(term.slot)
        case terms.Chosen():
            own = (each for each in scope.choices.values() if each.slot == term.slot)
            return next(own, game.choices.by_slot.get(term.slot))
    return None
