"""What Tab offers in a shell. A mistake in a file must not spill into the line that is being typed."""

from collections.abc import Iterable
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from maneuvers import Catalog, Maneuver, ManeuverError, load
from maneuvers.common.spelling import one_line

Items = list[CompletionItem]


def paths(ctx: click.Context, param: click.Parameter, start: str) -> Items:
    return [CompletionItem(start, type="file")]


def games(ctx: click.Context, param: click.Parameter, start: str) -> Items:
    return [CompletionItem(game) for game in _catalog(ctx).games if game.startswith(start.lower())]


def ids(ctx: click.Context, param: click.Parameter, start: str) -> Items:
    return _starting(_catalog(ctx).values(), start)


def ids_and_games(ctx: click.Context, param: click.Parameter, start: str) -> Items:
    return games(ctx, param, start) + ids(ctx, param, start)


def defenses(ctx: click.Context, param: click.Parameter, start: str) -> Items:
    return _starting((each for each in _catalog(ctx).values() if each.is_defense), start)


def _catalog(ctx: click.Context) -> Catalog:
    with suppress(ManeuverError):
        return load(*(ctx.params.get("rules") or ()))
    return load()


def _starting(maneuvers: Iterable[Maneuver], start: str) -> Items:
    """Whole ids, or if none starts so, bare slugs."""
    names = {each.id: each.name for each in maneuvers}
    slugs = {id.partition("/")[2]: name for id, name in names.items()}
    for known in (names, slugs):
        if found := [CompletionItem(id, help=one_line(known[id])) for id in known if id.startswith(start.lower())]:
            return found
    return []
