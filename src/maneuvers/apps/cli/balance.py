"""maneuvers balance"""

from itertools import groupby

import click

from maneuvers import Balance
from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import catalog_for, echo, game_option, notice, print_json, screen_width
from maneuvers.apps.cli.plays import PlayOptions
from maneuvers.apps.cli.tables import progress_bar
from maneuvers.apps.shared.columns import wrapped
from maneuvers.apps.shared.lookups import has_house_rules


@common.command("balance")
@click.argument("ids", nargs=-1, metavar="[ID]...", shell_complete=completion.ids)
@click.option("--game", metavar="GAME", help="Only this game's maneuvers.", shell_complete=completion.games)
@click.option(
    "--scene",
    "scenes",
    multiple=True,
    metavar="FILE",
    help="Start from these fighters, and not the samples. Repeatable.",
    shell_complete=completion.paths,
)
def command(
    ids: tuple[str, ...], game: str | None, scenes: tuple[str, ...], rules: tuple[str, ...], as_json: bool
) -> None:
    """Find maneuvers that are never worse than another, and those that are the same as another.

    With no ID or game, it looks at the games that have house rules, or else at them all.

    \b
    Examples:
      maneuvers balance wod/punch
      maneuvers balance --rules house.yaml
    """
    catalog = catalog_for(rules, scenes)
    read = [PlayOptions((each,)).read_scene(catalog, game_option(game), next(iter(ids), None)) for each in scenes]
    with progress_bar("Comparing", None) as advance:
        report = catalog.balance(*ids, game=game_option(game), scenes=read, progress=lambda _, total: advance(1, total))
    if as_json:
        print_json(report.to_dict())
    else:
        _print(report, has_house_rules=any(has_house_rules(catalog, each) for each in report.ranges))
    notice(*report.notices)


def _print(report: Balance, *, has_house_rules: bool) -> None:
    width = min(screen_width(), 120)
    if not report.findings:
        echo("No maneuver here outclasses another, or is the same as another.\n")
    elif has_house_rules and not report.findings[0].homebrew:
        echo("No house rule outclasses a maneuver, is outclassed by one, or is the same as one.\n")
    for is_homebrew, findings in groupby(report.findings, lambda each: each.homebrew):
        echo("House rules" if is_homebrew else "By the book", bold=True, underline=True)
        for finding in findings:
            echo(f"  {finding}", bold=True)
            echo("\n".join(f"    {line}" for line in wrapped(finding.why, width - 4)))
        echo()
    for game, fighters in report.ranges.items():
        echo("\n".join(wrapped(f"Tried for {game}: {fighters[:1].lower()}{fighters[1:]}", width)), dim=True)
