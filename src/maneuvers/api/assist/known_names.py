"""All that a game has a name for, each with a description and the place that declares it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from maneuvers.common.places import NOWHERE, Place
from maneuvers.common.spelling import fold, slug, spaced
from maneuvers.formulas.types import TRUTH, Type, describe
from maneuvers.rules.model.declarations import Choice, Condition, Field, Names
from maneuvers.rules.model.game import Game
from maneuvers.wording.condition_words import ConditionWords
from maneuvers.wording.value_words import shown

Kind = Literal["key", "maneuver", "word", "condition", "name", "function"]


class KnownName(NamedTuple):
    # As it is best typed.
    name: str
    kind: Kind
    summary: str = ""
    at: Place = NOWHERE
    # A maneuver's.
    id: str = ""


def words(names: Iterable[str]) -> list[KnownName]:
    return [KnownName(name, "word") for name in names]


def described(summaries: Mapping[str, str], kind: Kind = "key") -> list[KnownName]:
    return [KnownName(name, kind, summary) for name, summary in summaries.items()]


def of_field(game: Game, name: str, field: Field | Choice, kind: Kind = "name") -> KnownName:
    """In a formula, a name such as STR keeps the capitals that players know it by."""
    spelled = field.label if kind == "name" and fold(field.label) == name and " " not in field.label else name
    what = describe(field.type)
    if isinstance(field, Field) and field.default is not None and field.type.kind != "gear":
        what += f", {shown(game, field.default, field.type)} if it is not given"
    return KnownName(spelled, kind, f"{field.summary} It is {what}.".strip(), field.at)


def fields(game: Game, names: Names[Field] | Names[Choice], kind: Kind = "key") -> list[KnownName]:
    return [of_field(game, name, field, kind) for name, field in names.by_name.items()]


def of_condition(game: Game, condition: Condition) -> KnownName:
    return KnownName(condition.spelled, "condition", ConditionWords(game, condition).in_full(), condition.at)


def conditions(game: Game) -> list[KnownName]:
    return [of_condition(game, each) for each in game.conditions.values()]


def maneuvers(game: Game, *, templates: bool = False, defenses: bool | None = None) -> Iterator[KnownName]:
    for id, draft in game.drafts.items():
        is_a_defense = id in game.rules and bool(game.rules[id].answers)
        if (templates or not draft.template) and defenses in (None, is_a_defense):
            yield KnownName(id, "maneuver", draft.summary, draft.at, id)


def values_of(game: Game, type: Type) -> list[KnownName]:
    """What may be written for a value of this type, where that can be listed."""
    type = type.item or type
    match type.kind:
        case "word":
            return words(game.words.get(type.name, {}).values())
        case "maneuver":
            return list(maneuvers(game))
        case "gear":
            return [
                KnownName(slug(name), "word", _gear(game, type, gear), game.places.get((type.name, name), NOWHERE))
                for name, gear in game.shelf(type.name).items()
            ]
    return words(("true", "false")) if type == TRUTH else []


def _gear(game: Game, type: Type, gear: Mapping[str, object]) -> str:
    known = game.gear[type.name].by_slot
    return ", ".join(
        f"{spaced(slot)} {shown(game, value, known[slot].type)}" for slot, value in gear.items() if slot != "name"
    )
