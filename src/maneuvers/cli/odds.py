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

from maneuvers.cli import common
from maneuvers.cli.common import echo, library_for, print_json
from maneuvers.cli.plays import PlayOptions, announce, assignment, play_options
from maneuvers.compiler.engine import Engine
from maneuvers.ground import limits
from maneuvers.ground.errors import Refused, TooComplex
from maneuvers.ground.spelling import SIGNS, fold
from maneuvers.library import playing
from maneuvers.present.odds_tables import Answer, OddsTables

_RANGE = re.compile(r"([-+]?[0-9]{1,9})\s*(?:\.\.\.?|…|-)\s*([-+]?[0-9]{1,9})")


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
    engine, found, stage = options.find(library_for(rules), ids)
    announce(stage, as_json)
    answers, rng = [], Random(seed)
    with _progress(samples and samples * len(found) * len(values)) as advance:
        for id in dict.fromkeys(found):
            for value in values:
                own = _with_value(options, engine, name, value) if name else options
                question = (engine, id, own.scene(stage), own.arguments())
                try:
                    odds = playing.estimate(*question, samples, rng, advance) if samples else playing.odds(*question)
                    answers.append(Answer(id, value, odds))
                except Refused as refusal:
                    answers.append(Answer(id, value, None, refusal.reasons))
    if not any(answer.odds for answer in answers):
        raise Refused(dict.fromkeys(reason for answer in answers for reason in answer.refused))
    if as_json:
        entries = [
            (odds.to_dict() if odds else {"maneuver": id, "refused": refused})
            | ({"vary": {"name": name, "value": _plain(value)}} if name else {})
            for id, value, odds, refused in answers
        ]
        print_json(entries if name or len(ids) > 1 else entries[0])
    else:
        _print(engine, answers, name)
    # A value that is out of reach is part of a table's answer. A maneuver with no odds at all is not.
    sys.exit(0 if {answer.id for answer in answers if answer.odds} == set(found) else 1)


def _values(vary: str) -> tuple[str, list[str]]:
    name, given = assignment("--vary", vary)
    if span := _RANGE.fullmatch(given.translate(SIGNS)):
        first, last = int(span[1]), int(span[2])
        values = list(
            map(
                str,
                range(first, last + 1 if first <= last else last - 1, 1 if first <= last else -1)[
                    : limits.VARY.most + 1
                ],
            )
        )
    else:
        values = [value.strip() for value in given.split(",") if value.strip()]
    if not values:
        raise click.BadParameter("give some values, as in 1..5", param_hint="--vary")
    if len(values) > limits.VARY.most:
        raise TooComplex(limits.VARY.passed())
    return str(name), values


def _plain(value: str) -> int | str:
    return int(value) if re.fullmatch(r"[-+]?[0-9]{1,18}", value) else value


def _with_value(options: PlayOptions, engine: Engine, name: str, value: str) -> PlayOptions:
    """`WHO.TRAIT` is set, a choice is chosen and a key is adjusted. `choose.` or `adjust.` settles a clash."""
    kind, _, rest = fold(name).partition(".")
    if kind not in ("choose", "adjust"):
        rest, last = name, fold(name).rpartition(".")[2]
        if "." in name and kind != "defense" and kind not in engine.game.choice_types:
            return replace(options, changes=(*options.changes, f"{name}={value}"))
        if last not in engine.game.choice_types and not engine.game.keys.get(last) and engine.game.traits.get(last):
            return replace(options, changes=(*options.changes, f"actor.{name}={value}"))
        kind = "adjust" if last not in engine.game.choice_types and engine.game.keys.get(last) else "choose"
    if kind == "choose":
        return replace(options, choose=(*options.choose, f"{rest}={value}"))
    return replace(options, adjust=(*options.adjust, f"{rest}={value}"))


@contextmanager
def _progress(total: int | None) -> Iterator[Callable[[], None] | None]:
    if not total or not sys.stderr.isatty():
        yield None
        return
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Playing", total=total)
        yield lambda: progress.advance(task)


def _print(engine: Engine, answers: list[Answer], varied: str) -> None:
    # A table is never squeezed to fit, since that would cut its figures.
    console = Console(width=10_000, highlight=False)
    tables = OddsTables(engine.game, answers, blocks=console.encoding.startswith("utf"))
    for part in tables.varied(varied) if varied else tables.side_by_side():
        for line in console.render_lines(part, pad=False):
            echo("".join(_styled(text, style) for text, style, _ in line).rstrip())
    for note in tables.notes():
        echo(note, dim=True)


def _styled(text: str, style: Style | None) -> str:
    """Trailing space stays outside the colour, so that a line can be trimmed."""
    kept = text.rstrip()
    return (style.render(kept) if style else kept) + text[len(kept) :]
