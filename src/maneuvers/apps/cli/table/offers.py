"""What Tab offers at the fight's prompt."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from maneuvers import Catalog, Fight, ManeuverError
from maneuvers.api.play_builder import NO_DEFENSE, PlayBuilder
from maneuvers.apps.cli.table.lines import Names, Slip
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
            return [*_in_a_play(PlayBuilder(fight), names, [], start), *commands]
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
            return [*fight.scene.sides, NO_DEFENSE]
        case ["odds" | "overrule", *_]:
            return _in_a_play(PlayBuilder(fight, overrule=True), names, before[1:], start)
    return _in_a_play(PlayBuilder(fight), names, before, start)


def _in_a_play(play: PlayBuilder, names: Names, before: list[str], start: str) -> Iterator[str]:
    names.read(before, play)
    if play.maneuver is None:
        yield from (names.short[id] for id in play.maneuver_question().options)
        yield from () if play.actor else play.fight.order
        return
    if "=" in start:
        name = start.partition("=")[0]
        for value in play.fight.options(play.id, name, overrule=play.overrule, **play.arguments()):
            yield f"{name}={str(value['name']).replace(' ', '-') if isinstance(value, dict) else str(value).lower()}"
        return
    targets = play.target_question().options
    yield from () if play.targets else targets
    if not play.defenses and (play.targets or len(targets) == 1):
        yield from (names.short.get(id, id) for id in play.defense_question().options)
    if play.targets or start or not targets[1:]:
        yield from (f"{name}=" for name in play.maneuver.choices)
        for defense in filter(None, map(play.defense_of, play.defenses)):
            yield from (f"defense.{name}=" for name in defense.choices)
