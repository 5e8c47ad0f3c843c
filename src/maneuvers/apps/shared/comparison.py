"""A maneuver's odds beside its parent's, as figures that a page can draw."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from maneuvers.api.catalog import Catalog
from maneuvers.api.maneuver import Maneuver
from maneuvers.api.odds import Odds
from maneuvers.api.scene import Scene
from maneuvers.apps.shared.chart import aims_of
from maneuvers.apps.shared.odds_figures import damage_spread
from maneuvers.apps.shared.odds_tables import Answer, OddsTables
from maneuvers.common.errors import InvalidRules, ManeuverError
from maneuvers.common.spelling import fold, one_line
from maneuvers.rules.model import ids
from maneuvers.wording.value_words import percent

_MOST_FIGURES = 7
_RARE = Fraction(1, 300)


class Measured(NamedTuple):
    words: str
    # Of the room that there is for its bar.
    share: float


class Series(NamedTuple):
    """Under each label, a value for each of the things that are compared."""

    caption: str
    values: dict[str, list[Measured]]


class Comparison(NamedTuple):
    names: list[str]
    figures: Series
    spreads: list[Series]
    notes: list[str]


def in_a_line(error: ManeuverError) -> str:
    return one_line(error.problems[0].message if isinstance(error, InvalidRules) else str(error))


def aim_of(catalog: Catalog, id: str) -> tuple[str, str] | None:
    """The words and the formula of the chance that its card leads with."""
    aims = aims_of(catalog.library.game(catalog[id].game).rules[id])
    return next(((one_line(label), str(formula.text)) for label, formula in aims or ()), None)


def _parent(catalog: Catalog, maneuver: Maneuver) -> tuple[str, Maneuver] | None:
    library = catalog.library
    engine = library.engine(maneuver.game)
    rule = engine.game.rules[maneuver.id]
    if rule.parent is None or (rule.parent.draft.template and rule.parent.draft.id != engine.game.ordinary):
        return None
    if not rule.draft.replaces:
        name = "The ordinary attack" if rule.parent.draft.template else rule.parent.draft.name
        return name, Maneuver(library, engine, rule.parent.draft.id)
    before = ids.earlier(rule.draft.parent, engine.game.replaced[rule.draft.parent].index(rule.draft.id))
    return f"{rule.parent.draft.name}, as it was", Maneuver(library, engine, before)


def compared(catalog: Catalog, id: str, scene: Scene, defense: str | None, choose: Mapping[str, Any]) -> Comparison:
    """The parent is given those of the choices that it has too."""
    maneuver, known, notes = catalog[id], list[tuple[str, Odds]](), list[str]()
    for name, each in filter(None, ((maneuver.name, maneuver), _parent(catalog, maneuver))):
        try:
            choices = each.choices
            own = {key: value for key, value in choose.items() if key in choices or key.startswith("defense.")}
            known.append((one_line(name), each.odds(scene, defense=defense, choose=own)))
        except ManeuverError as error:
            notes.append(one_line(f"No odds for {name}: {in_a_line(error)}"))
            if not known:
                break
    every = [odds for _, odds in known]
    tables = OddsTables(catalog, maneuver.game, [Answer(odds.maneuver, (), odds) for odds in every], blocks=False)
    figures = {}
    measures = tables.measures()[:_MOST_FIGURES] if every else []
    means = [figure.of(odds) for figure in measures if not figure.is_chance for odds in every]
    for figure in measures:
        values = [figure.of(odds) for odds in every]
        most = 1 if figure.is_chance else max(*means, Fraction(1, 100))
        words = [percent(each, 0) if figure.is_chance else f"{float(each):.2f}" for each in values]
        figures[one_line(figure.label)] = [
            Measured(*each) for each in zip(words, (float(own / most) for own in values), strict=True)
        ]
    return Comparison([name for name, _ in known], Series("", figures), list(_spreads(tables, every)), notes)


def _spreads(tables: OddsTables, every: list[Odds]) -> Iterator[Series]:
    for who, type in tables.damage[:2]:
        rows = damage_spread(every, who, type, rare=_RARE, most=6, most_wide=5)
        chances = {row.label: list(map(row.of, every)) for row in rows}
        most = max(max(own) for own in chances.values())
        values = {
            label: [Measured(percent(each, 0), float(each / most)) for each in own] for label, own in chances.items()
        }
        yield Series(one_line(f"The {tables.game.damage_types[fold(type)].label} that {who} takes"), values)
