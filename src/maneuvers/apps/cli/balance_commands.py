"""`maneuvers simulate` and `balance`."""

import os
from itertools import groupby
from random import Random
from typing import Any

import click

from maneuvers import Balance
from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import (
    catalog_for,
    echo,
    file_flag,
    game_flag,
    game_option,
    notice,
    print_json,
    screen_width,
    wrapped,
)
from maneuvers.apps.cli.play_options import PlayOptions, game_of_scene_option, scene_option, set_option
from maneuvers.apps.cli.rich_output import has_blocks, print_tables, progress_bar
from maneuvers.apps.shared.fight_tables import simulation_lead, simulation_notes, simulation_tables
from maneuvers.apps.shared.lookups import has_house_rules

_AT_LEAST_1 = click.IntRange(1)
# Each job works the fighters' odds out for itself, so more of them gain little.
_MOST_JOBS_UNASKED = 4


@common.command("simulate")
@scene_option
@game_of_scene_option
@set_option
@click.option("--runs", type=_AT_LEAST_1, default=10_000, metavar="N", help="How many fights. Left out: 10,000.")
@click.option("--rounds", type=_AT_LEAST_1, default=100, metavar="N", help="Call it a draw after these. Left out: 100.")
@click.option("--seed", type=int, metavar="N", help="Make it repeatable, on any number of jobs.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="How many processes. Left out: one a core, up to 4."
)
@click.option("--compare", is_flag=True, help="Put the book's rules beside the house rules.")
def simulate_command(
    game: str | None,
    runs: int,
    rounds: int,
    seed: int | None,
    jobs: int | None,
    compare: bool,
    rules: tuple[str, ...],
    as_json: bool,
    **rest: Any,
) -> None:
    """Play a scene's fight to its end many times, and say who wins.

    \b
    Examples:
      maneuvers simulate --scene alley --runs 500
      maneuvers simulate --scene alley --runs 500 --rules house.yaml --compare
    """
    options = PlayOptions.of(rest)
    if not options.scenes:
        raise click.UsageError("Say who fights, with --scene FILE. The sample `--scene alley` will do for a try.")
    catalog = catalog_for(rules, options.scenes)
    scene = options.changed(options.read_scene(catalog, game_option(game)))
    jobs = jobs or min(os.cpu_count() or 1, _MOST_JOBS_UNASKED)
    with progress_bar("Fighting", runs * (1 + compare)) as advance:
        simulation = catalog.simulate(
            scene, runs=runs, rng=Random(seed), rounds=rounds, jobs=jobs, compare=compare, progress=advance
        )
    notice(*simulation.notices)
    if as_json:
        print_json(simulation.to_dict())
        return
    width = screen_width(120)
    if lead := list(simulation_lead(simulation)):
        echo("\n".join(line for each in lead for line in wrapped(each, width)) + "\n", fg="yellow", bold=True)
    print_tables(simulation_tables(simulation, blocks=has_blocks()))
    echo()
    for note in simulation_notes(simulation):
        echo(note, dim=True)


@common.command("balance")
@click.argument("ids", nargs=-1, metavar="[ID]...", shell_complete=completion.ids)
@game_flag(help="Only this game's maneuvers.")
@file_flag("--scene", "scenes", multiple=True, help="Start from these fighters, and not the samples. Repeatable.")
def balance_command(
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
        _print_balance(report, has_house_rules=any(has_house_rules(catalog, each) for each in report.ranges))
    notice(*report.notices)


def _print_balance(report: Balance, *, has_house_rules: bool) -> None:
    width = screen_width(120)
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
