"""What every command shares: `--rules`, `--json`, and how results and errors are printed."""

import functools
import json
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any

import click

from maneuvers import Catalog, InvalidRules, ManeuverError, Problem, Refused, TooComplex, load, typed
from maneuvers.present.text import one_line

Handler = Callable[..., Any]


def command(name: str) -> Callable[[Handler], click.Command]:
    """A command whose function also takes `rules` and `as_json`, and whose errors end it with status 1."""

    def decorate(handler: Handler) -> click.Command:
        @functools.wraps(handler)
        def guarded(**options: Any) -> None:
            try:
                handler(**options)
            except (ManeuverError, RecursionError) as error:
                deep = TooComplex("some formulas depend on each other too deeply")
                print_error(error if isinstance(error, ManeuverError) else deep, options["as_json"])
                sys.exit(1)

        made = click.command(name)(guarded)
        made.params += [
            click.Option(["--rules"], multiple=True, metavar="PATH", help="Add a homebrew file or folder. Repeatable."),
            click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."),
        ]
        return made

    return decorate


def catalog_for(rules: Iterable[str]) -> Catalog:
    catalog = load(*rules)
    print_problems(catalog.warnings, err=True)
    return catalog


def game_option(game: str | None) -> Any:
    """The value of `--game`, so that a mistake in it is reported as being there."""
    return None if game is None else typed(game, "--game", literal=True)


def echo(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Print text that is already safe. Colour shows only on a terminal, and never under NO_COLOR."""
    stream = sys.stderr if err else sys.stdout
    colour = False if os.environ.get("NO_COLOR") else None
    click.echo(click.style(text, **style) if style else text, file=stream, color=colour)


def print_json(value: Any) -> None:
    echo(json.dumps(value, indent=2))


def print_problems(problems: Iterable[Problem], *, err: bool = False) -> None:
    for problem in problems:
        heading, *excerpt = str(problem).split("\n")
        colour = "red" if problem.severity == "error" else "yellow"
        echo(
            heading.replace(f"{problem.severity}:", click.style(f"{problem.severity}:", fg=colour, bold=True), 1),
            err=err,
        )
        if excerpt:
            echo(excerpt[0], err=err)
            echo(excerpt[1], err=err, fg=colour, bold=True)


def print_error(error: ManeuverError, as_json: bool) -> None:
    if as_json:
        print_json(error.to_dict())
    elif isinstance(error, InvalidRules):
        print_problems(error.problems, err=True)
    elif isinstance(error, Refused):
        echo("Refused:", err=True, fg="red", bold=True)
        for reason in error.reasons:
            echo(f"  {one_line(reason)}", err=True)
    else:
        echo(f"maneuvers: {click.style('error:', fg='red', bold=True)} {one_line(str(error))} [limit]", err=True)
