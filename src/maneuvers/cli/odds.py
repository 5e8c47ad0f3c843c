"""maneuvers odds"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress
from rich.style import Style

from maneuvers import Catalog, Refused
from maneuvers.cli import common
from maneuvers.cli.common import catalog_for, echo, print_json
from maneuvers.cli.plays import PlayOptions, assignment, play_options
from maneuvers.present.odds_tables import Answer, OddsTables
from maneuvers.present.varying import how_to_vary, values_in


@common.command("odds")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@play_options
@click.option("--vary", metavar="NAME=VALUES", help="A row for each value of a trait, choice or key: 1..5, or a,b,c.")
@click.option("--samples", type=click.IntRange(1), metavar="N", help="Estimate by playing N times.")
@click.option("--seed", type=int, metavar="N", help="Make an estimate repeatable.")
def command(
    ids: tuple[str, ...],
    vary: str | None,
    samples: int | None,
    seed: int | None,
    rules: tuple[str, ...],
    as_json: bool,
    **rest: Any,
) -> None:
    """Work out the exact odds of one maneuver, or of several side by side.

    \b
    Examples:
      maneuvers odds wod/kick wod/punch --defense wod/dodge
      maneuvers odds wod/kick --vary actor.strength=1..5
      maneuvers odds sos/swing --vary x=2..10
    """
    options = PlayOptions.of(rest)
    name, values = _values(vary) if vary else ("", [""])
    catalog = catalog_for(rules)
    found, scene = options.find(catalog, ids, as_json)
    answers, rng = [], Random(seed)
    with _progress(samples and samples * len(found) * len(values)) as advance:
        for maneuver in dict.fromkeys(found):
            for value in values:
                own = _with_value(options, catalog, scene.game, name, value) if name else options
                changed, arguments = own.changed(scene), own.arguments()
                try:
                    if samples:
                        odds = maneuver.estimate(changed, samples=samples, rng=rng, progress=advance, **arguments)
                    else:
                        odds = maneuver.odds(changed, **arguments)
                    answers.append(Answer(maneuver.id, value, odds))
                except Refused as refusal:
                    answers.append(Answer(maneuver.id, value, None, refusal.reasons))
    if not any(answer.odds for answer in answers):
        raise Refused(dict.fromkeys(reason for answer in answers for reason in answer.refused))
    if as_json:
        entries = [_as_data(answer, name) for answer in answers]
        print_json(entries if name or len(ids) > 1 else entries[0])
    else:
        _print(catalog, scene.game, answers, name)
    # A value that is out of reach is part of a table's answer. A maneuver with no odds at all is not.
    sys.exit(0 if {answer.id for answer in answers if answer.odds} == {maneuver.id for maneuver in found} else 1)


def _values(vary: str) -> tuple[str, list[str]]:
    name, given = assignment("--vary", vary)
    values = values_in(given)
    if not values:
        raise click.BadParameter("give some values, as in 1..5", param_hint="--vary")
    return str(name), values


def _as_data(answer: Answer, varied: str) -> dict[str, Any]:
    data: dict[str, Any] = answer.odds.to_dict() if answer.odds else {"maneuver": answer.id, "refused": answer.refused}
    if varied:
        is_number = re.fullmatch(r"[-+]?[0-9]{1,18}", answer.value)
        data["vary"] = {"name": varied, "value": int(answer.value) if is_number else answer.value}
    return data


def _with_value(options: PlayOptions, catalog: Catalog, game: str, varied: str, value: str) -> PlayOptions:
    how, name = how_to_vary(catalog, game, varied)
    if how == "set":
        return replace(options, changes=(*options.changes, f"{name}={value}"))
    if how == "choose":
        return replace(options, choose=(*options.choose, f"{name}={value}"))
    return replace(options, adjust=(*options.adjust, f"{name}={value}"))


@contextmanager
def _progress(total: int | None) -> Iterator[Callable[[], None] | None]:
    if not total or not sys.stderr.isatty():
        yield None
        return
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Playing", total=total)
        yield lambda: progress.advance(task)


def _print(catalog: Catalog, game: str, answers: list[Answer], varied: str) -> None:
    # A table is never squeezed to fit, since that would cut its figures.
    console = Console(width=10_000, highlight=False)
    tables = OddsTables(catalog, game, answers, blocks=console.encoding.startswith("utf"))
    for part in tables.varied(varied) if varied else tables.side_by_side():
        for line in console.render_lines(part, pad=False):
            echo("".join(_styled(text, style) for text, style, _ in line).rstrip())
    for note in tables.notes():
        echo(note, dim=True)


def _styled(text: str, style: Style | None) -> str:
    """Trailing space stays outside the colour, so that a line can be trimmed."""
    kept = text.rstrip()
    return (style.render(kept) if style else kept) + text[len(kept) :]
