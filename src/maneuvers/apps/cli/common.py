"""What every command shares: `--rules`, `--json`, and how results and errors are laid out and printed."""

import json
import os
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from maneuvers import Catalog, InvalidRules, ManeuverError, Problem, Refused, TooComplex, typed
from maneuvers.apps.cli import completion
from maneuvers.apps.shared.saved_fights import catalog_with
from maneuvers.common.spelling import one_line
from maneuvers.events import Line
from maneuvers.rules.writing.files import Contents, write
from maneuvers.rules.writing.marks import Form, marked

Handler = Callable[..., Any]
_LINE_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "faces": {"fg": "cyan"},
    "damage": {"fg": "red", "bold": True},
    "change": {"fg": "magenta"},
    "ruling": {"fg": "yellow"},
    "success": {"fg": "green", "bold": True},
    "failure": {"fg": "red", "bold": True},
}
_RULES_HELP = "Add a homebrew file or folder. Repeatable."
_WIDEST_LABEL = 32


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click keeps the last of an option that is given twice, and says nothing."""
        given, _, order = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(order).items():
            takes_one = isinstance(option, click.Option) and not option.multiple and not option.is_flag
            if takes_one and times > 1 and not ctx.resilient_parsing:
                notice(f"{option.opts[-1]} takes one value, so only the last counts: {given.get(option.name or '')}")
        return super().parse_args(ctx, args)


def command(name: str) -> Callable[[Handler], click.Command]:
    """A command whose function also takes `rules` and `as_json`, and whose errors end it with status 1."""

    def decorate(handler: Handler) -> click.Command:
        @wraps(handler)
        def guarded(**options: Any) -> None:
            try:
                handler(**options)
            except (ManeuverError, RecursionError) as error:
                deep = TooComplex("some formulas depend on each other too deeply")
                print_error(error if isinstance(error, ManeuverError) else deep, options["as_json"])
                sys.exit(1)

        made = click.command(name, cls=_Command)(guarded)
        made.params += [
            click.Option(["--rules"], multiple=True, metavar="PATH", help=_RULES_HELP, shell_complete=completion.paths),
            click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."),
        ]
        return made

    return decorate


def catalog_for(rules: Sequence[str], scenes: Iterable[str | Path] = ()) -> Catalog:
    """A scene that is a saved fight brings its own rules."""
    catalog = catalog_with(rules, scenes)
    print_problems(catalog.warnings, err=True)
    return catalog


def game_option(game: str | None) -> Any:
    """The value of `--game`, so that a mistake in it is reported as being there."""
    return None if game is None else typed(game, "--game", literal=True)


def echo(text: str = "", *, err: bool = False, **style: Any) -> None:
    """Print text that is already safe. Colour shows only on a terminal that can show it, and never under NO_COLOR."""
    stream = sys.stderr if err else sys.stdout
    colour = False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None
    click.echo(click.style(text, **style) if style else text, file=stream, color=colour)


def screen_width(most: int = sys.maxsize) -> int:
    """In columns. Output that goes to no terminal is 120 wide."""
    return min(shutil.get_terminal_size((120, 24)).columns, most)


def notice(*texts: str) -> None:
    """Something that was guessed, kept or not used. It goes to standard error, apart from the result."""
    for text in texts:
        echo(f"{click.style('Notice:', fg='yellow', bold=True)} {one_line(text)}", err=True)


game_flag = partial(click.option, "--game", metavar="GAME", shell_complete=completion.games)
file_flag = partial(click.option, metavar="FILE", shell_complete=completion.paths)
output_option = file_flag("-o", "--output", help="Write it to this file, in UTF-8.")


def print_or_write(text: str, form: Form, output: str | None) -> None:
    """It says that it was generated, so that it can be replaced without a copy. A screen needs no such line."""
    if output is None:
        echo(text if form == "text" else marked(text, form))
        return
    notice(*write(Path(output), Contents(marked(click.unstyle(text), form) + "\n")))
    echo(one_line(f"Wrote {output}."), err=True, dim=True)


def as_json_text(value: Any) -> str:
    return json.dumps(value, indent=2)


def print_json(value: Any) -> None:
    echo(as_json_text(value))


def print_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        echo(str(line), **_LINE_STYLES.get(line.kind, {}))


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


def label_width(labels: Iterable[str]) -> int:
    """One very long label gets a line to itself, and does not push all the rest aside."""
    return max((len(label) for label in labels if len(label) <= _WIDEST_LABEL), default=0)


def wrapped(text: str, width: int) -> list[str]:
    """Lists and records are laid out with this, since a rich table takes over 20 times as long for each row."""
    text, width = one_line(text), max(width, 24)
    # Most lines fit, and wrapping is slow. Ids and file names stay whole, so that they can be copied.
    return [text] if len(text) <= width else textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def beside(label: str, text: str, column: int, width: int) -> Iterator[tuple[str, str]]:
    """The left and right halves of each line, for a label with its text to the right."""
    label = one_line(label)
    if len(label) > column:
        yield label, ""
        label = ""
    for line in wrapped(text, width - column - 2):
        if label or line:
            yield label.ljust(column + 2) if line else label, line
        label = ""
