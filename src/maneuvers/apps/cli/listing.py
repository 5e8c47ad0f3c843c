"""maneuvers list"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import click

from maneuvers import InvalidRules, Maneuver, Scene, TooComplex
from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import as_json_text, catalog_for, game_option, notice, print_or_write, screen_width
from maneuvers.apps.cli.plays import PlayOptions, scene_option, set_option
from maneuvers.apps.shared.columns import beside, label_width, wrapped
from maneuvers.apps.shared.listing import Row, cards_in, data_in, rows_in
from maneuvers.apps.shared.markdown import markdown
from maneuvers.common.spelling import counted, listed, one_line

Refusals = Mapping[str, Sequence[str]]


@common.command("list")
@click.option("--game", metavar="GAME", help="Only this game's maneuvers.", shell_complete=completion.games)
@scene_option
@click.option("--actor", metavar="NAME", help="With a scene: who would act.")
@click.option("--target", "targets", multiple=True, metavar="NAME", help="With a scene: the target.")
@set_option
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown"]), default="text", help="markdown is a reference table."
)
@common.output_option
def command(
    game: str | None, form: str, output: str | None, rules: tuple[str, ...], as_json: bool, **rest: Any
) -> None:
    """List the maneuvers. With a scene: what can be done now, and why not the rest.

    \b
    Examples:
      maneuvers list --game wod
      maneuvers list --scene fight.yaml --actor mack
      maneuvers list --rules house.yaml --format markdown -o maneuvers.md
    """
    options = PlayOptions.of(rest)
    if not options.scenes and options != PlayOptions():
        raise click.UsageError("--actor, --target and --set need a --scene")
    catalog, game = catalog_for(rules, options.scenes), game_option(game)
    refusals: Refusals | None = None
    result: dict[str, Any] = {}
    if options.scenes:
        scene = options.changed(options.read_scene(catalog, game))
        game = scene.game
        actor, targets = scene.roles(**options.roles())
        refusals = {card.id: _refusals(catalog[card.id], scene, actor, targets) for card in cards_in(catalog, game)}
        result = {"game": game, "actor": actor, "targets": list(targets)}
    width = min(screen_width(), 140)
    if as_json:
        entries = data_in(catalog, game)
        if refusals is not None:
            entries = [each | _now(refusals[each["id"]]) for each in entries if not each["replaced_by"]]
        text = as_json_text(result | {"maneuvers": entries})
    elif form == "markdown":
        text = markdown(catalog, game, refusals)
    elif refusals is None:
        text = "\n".join(_catalog(rows_in(catalog, game), width))
    else:
        text = "\n".join(_menu(rows_in(catalog, game), refusals, result["actor"], result["targets"], width))
    if as_json and form == "markdown":
        notice("--format markdown was not used, since --json was given too.")
    print_or_write(text, "json" if as_json else "markup" if form == "markdown" else "text", output)


def _refusals(maneuver: Maneuver, scene: Scene, actor: str, targets: tuple[str, ...]) -> list[str]:
    """One maneuver that cannot be worked out must not cost the whole list."""
    try:
        return maneuver.refusals(scene, actor=actor, target=targets or None)
    except InvalidRules as error:
        return [f"{each.file}:{each.line}: {each.message}" for each in error.problems]
    except TooComplex as error:
        return [str(error)]


def _now(refused: Sequence[str]) -> dict[str, Any]:
    return {"allowed": not refused, "refused": list(refused)}


def _lines(rows: Sequence[Row], texts: Sequence[str], width: int) -> Iterator[str]:
    ids = label_width(row.id for row in rows)
    column = label_width(row.name for row in rows)
    for row, text in zip(rows, texts, strict=True):
        marks = ", ".join(row.status.marks())
        start = click.style(row.id.ljust(ids), fg="red" if row.status.banned else "cyan")
        text = f"[{marks}] {text}" if marks else text
        if width - ids - column < 46:
            # A narrow terminal has no room for a third column.
            yield f"  {start}  {click.style(row.name, bold=True)}"
            yield from (f"      {line}" for line in wrapped(text, width - 6) if line)
            continue
        for left, right in beside(row.name, text, column, width - ids - 4):
            if marks and right.startswith(f"[{marks}]"):
                right = click.style(f"[{marks}]", fg="yellow") + right[len(marks) + 2 :]
            yield f"  {start}  {click.style(left, bold=True)}{right}"
            start = " " * ids


def _catalog(rows: Sequence[Row], width: int) -> Iterator[str]:
    for rulebook, group in groupby(rows, lambda row: row.rulebook):
        found = list(group)
        yield click.style(f"{rulebook}: {found[0].game_name}", bold=True, underline=True)
        yield from _lines(found, ["" if row.status.replaced_by else row.gist for row in found], width)
        yield ""
    yield click.style(f"{counted(len(rows), 'maneuver')}. `maneuvers show ID` gives one in full.", dim=True)


def _menu(rows: Sequence[Row], refusals: Refusals, actor: str, targets: list[str], width: int) -> Iterator[str]:
    rows = [row for row in rows if not row.status.replaced_by]
    allowed = [row for row in rows if not refusals[row.id]]
    against = f", facing {listed(targets)}" if targets else ""
    groups = (
        (f"What {actor} can do now{against}", "green", [row for row in allowed if not row.is_defense]),
        (f"How {actor} can defend", "green", [row for row in allowed if row.is_defense]),
        ("Not now", "red", [row for row in rows if refusals[row.id]]),
    )
    for heading, colour, found in groups:
        if found:
            yield click.style(one_line(heading), bold=True, fg=colour)
            yield from _lines(found, [" ".join(refusals[row.id]) or row.gist for row in found], width)
            yield ""
    yield click.style(f"{len(allowed):,} of {len(rows):,} can be played, each with its default choices.", dim=True)
