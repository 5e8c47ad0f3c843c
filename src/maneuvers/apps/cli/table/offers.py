"""What Tab offers at the fight's prompt."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from maneuvers import Catalog, Fight, ManeuverError
from maneuvers.apps.cli.table.lines import NONE, Names, Slip
from maneuvers.common.spelling import one_line


def offers(catalog: Catalog, fight: Fight, names: Names, commands: Iterable[str], words: list[str]) -> list[str]:
    """The last of the `words` is the one that is being typed. A mistake must not spill into the line."""
    with suppress(Slip, ManeuverError):
        return list(map(one_line, _offers(catalog, fight, names, commands, words)))
    return []


def _offers(catalog: Catalog, fight: Fight, names: Names, commands: Iterable[str], words: list[str]) -> Iterable[str]:
    *before, start = words
    match [word.lower() for word in before]:
        case []:
            return [*_in_a_play(fight, names, [], start, overrule=False), *commands]
        case ["set", *_] if "." not in start:
            return [f"{who}." for who in (*fight.order, "situation")]
        case ["set", *_]:
            whose, glossary = start.rpartition(".")[0], catalog.describe(fight.scene.game)
            return [f"{whose}.{each['name']}=" for each in glossary["situation" if whose == "situation" else "traits"]]
        case ["give" | "end" | "moves"] | ["give" | "end", _, _]:
            return fight.order
        case ["give", _]:
            return [each["name"] for each in catalog.describe(fight.scene.game)["conditions"]]
        case ["end", who]:
            return [each.name for each in fight.scene.conditions(names.fighter(who))]
        case ["auto", *_]:
            return [*fight.scene.sides, NONE]
        case ["odds" | "overrule", *_]:
            return _in_a_play(fight, names, before[1:], start, overrule=True)
    return _in_a_play(fight, names, before, start, overrule=False)


def _in_a_play(fight: Fight, names: Names, before: list[str], start: str, *, overrule: bool) -> Iterator[str]:
    order = names.order(before)
    if order.maneuver is None:
        yield from (names.short[id] for id in fight.maneuvers(order.actor, overrule=overrule))
        yield from () if order.actor else fight.order
        return
    id, arguments = order.maneuver.id, order.arguments()
    if "=" in start:
        name = start.partition("=")[0]
        for value in fight.options(id, name, overrule=overrule, **arguments):
            yield f"{name}={str(value['name']).replace(' ', '-') if isinstance(value, dict) else str(value).lower()}"
        return
    targets = fight.targets(id, actor=order.actor, overrule=overrule)
    yield from () if order.targets else targets
    if not order.defenses and (order.targets or len(targets) == 1):
        del arguments["defense"]
        legal = fight.defenses(id, overrule=overrule, **arguments)
        yield from [*(names.short[each] for each in legal), NONE] if legal else ()
    if order.targets or start or not targets[1:]:
        yield from (f"{name}=" for name in order.maneuver.choices)
        for defense in (names.by_id[each] for each in order.defenses.values() if each != NONE):
            yield from (f"defense.{name}=" for name in defense.choices)
