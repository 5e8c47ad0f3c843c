"""A sheet that is `like` another starts as a copy of it."""

from maneuvers.common.errors import Report
from maneuvers.common.spelling import fold, hint, quoted
from maneuvers.rules.model.game import Game
from maneuvers.rules.reading.nodes import Map, Node, Text, kind_of, new_map

_LIKE = "like"


def written_out(combatants: Map, game: Game, report: Report) -> Map:
    """The sheets with each `like` replaced by what it stands for. Notes are not copied."""
    if game.traits.get(_LIKE):
        return combatants
    names = {fold(name): name for name in combatants}
    whole: dict[Text, Node] = {}
    for start in combatants:
        chain = [start]
        while chain[-1] not in whole and (model := _model(combatants[chain[-1]], names, chain, report)):
            chain.append(model)
        base: Node | None = None
        for name in reversed(chain):
            if name not in whole:
                whole[name] = _over(base, combatants[name])
                report.spend(name.at, 30 * len(base) if isinstance(base, Map) else 0)
            base = whole[name]
    return new_map(combatants.at, {name: whole[name] for name in combatants})


def _model(sheet: Node, names: dict[str, Text], chain: list[Text], report: Report) -> Text | None:
    """Whom the sheet is like, if anyone."""
    like = sheet.find(_LIKE) if isinstance(sheet, Map) else None
    if like is None:
        return None
    if not isinstance(like, Text):
        report.error(like.at, "wrong-shape", f"`like` names one other combatant, not {kind_of(like)}")
    elif fold(like) not in names:
        others = (name for name in names.values() if name != chain[-1])
        report.error(like.at, "unknown-name", f"nobody here is called {quoted(like)}{hint(like, others)}")
    elif names[fold(like)] in chain:
        circle = " is like ".join(map(quoted, [*chain[chain.index(names[fold(like)]) :][:10], like]))
        report.error(like.at, "cycle", f"these sheets go round in a circle: {circle}")
    else:
        return names[fold(like)]
    return None


def _over(base: Node | None, sheet: Node) -> Node:
    if not isinstance(sheet, Map) or sheet.key(_LIKE) is None:
        return sheet
    not_copied = {"notes", *map(fold, sheet)}
    copied = {key: value for key, value in base.items() if fold(key) not in not_copied} if isinstance(base, Map) else {}
    return new_map(sheet.at, copied | {key: value for key, value in sheet.items() if fold(key) != _LIKE})
