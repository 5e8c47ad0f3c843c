"""maneuvers simulate"""

import os
from random import Random
from typing import Any

import click

from maneuvers.apps.cli import common
from maneuvers.apps.cli.common import catalog_for, echo, game_option, notice, print_json, screen_width
from maneuvers.apps.cli.plays import PlayOptions, game_of_scene_option, scene_option, set_option
from maneuvers.apps.cli.tables import has_blocks, print_tables, progress_bar
from maneuvers.apps.shared.columns import wrapped
from maneuvers.apps.shared.fight_tables import simulation_lead, simulation_notes, simulation_tables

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
def command(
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
    width = min(screen_width(), 120)
    if lead := list(simulation_lead(simulation)):
        echo("\n".join(line for each in lead for line in wrapped(each, width)) + "\n", fg="yellow", bold=True)
    print_tables(simulation_tables(simulation, blocks=has_blocks()))
    echo()
    for note in simulation_notes(simulation):
        echo(note, dim=True)
