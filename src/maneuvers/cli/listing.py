"""maneuvers list"""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import click

from maneuvers.cli import common
from maneuvers.cli.common import chosen_game, counted, echo, library_for, print_json
from maneuvers.cli.plays import PlayOptions, Stage
from maneuvers.compiler.engine import Engine
from maneuvers.ground.errors import InvalidRules, Report, TooComplex
from maneuvers.ground.spelling import listed, one_line
from maneuvers.library import playing
from maneuvers.library.library import Library
from maneuvers.play.arguments import roles
from maneuvers.present.columns import beside, label_width, wrapped
from maneuvers.present.table import by_rulebook, entries_of, markdown
from maneuvers.scenes.state import SceneState
from maneuvers.wording.card import Card

Refusals = Mapping[str, Sequence[str]]


@common.command("list")
@click.option("--game", metavar="GAME", help="Only this game's maneuvers.")
@click.option(
    "--scene", "scenes", multiple=True, metavar="FILE", help="A scene file, or a sample's name. Several merge."
)
@click.option("--actor", metavar="NAME", help="With a scene: who would act.")
@click.option("--target", "targets", multiple=True, metavar="NAME", help="With a scene: the target.")
@click.option("--set", "changes", multiple=True, metavar="WHO.TRAIT=VALUE", help="Change the scene first.")
@click.option(
    "--format", "form", type=click.Choice(["text", "markdown"]), default="text", help="markdown is a reference table."
)
def command(game: str | None, form: str, rules: tuple[str, ...], as_json: bool, **rest: Any) -> None:
    """List the maneuvers. With a scene: what can be done now, and why not the rest.

    \b
    Examples:
      maneuvers list --game wod
      maneuvers list --scene fight.yaml --actor mack
      maneuvers list --rules house.yaml --format markdown > maneuvers.md
    """
    options = PlayOptions.of(rest)
    if not options.scenes and options != PlayOptions():
        raise click.UsageError("--actor, --target and --set need a --scene")
    library = library_for(rules)
    game = chosen_game(library, game)
    refusals: Refusals | None = None
    result: dict[str, Any] = {}
    if options.scenes:
        scene, arguments = _scene(library, options, game), options.arguments()
        actor, targets = roles(scene, arguments.actor, arguments.target)
        engine = library.engine(scene.cast.game.id)
        entries = entries_of(engine.game)
        refusals = {entry.id: _refusals(engine, entry.id, scene, options) for entry in entries}
        result = {"game": engine.game.id, "actor": actor, "targets": list(targets)}
    else:
        entries = [entry for id in ([game] if game else library.games) for entry in entries_of(library.engine(id).game)]
    width = min(shutil.get_terminal_size((120, 24)).columns, 140)
    if as_json:
        print_json(result | {"maneuvers": [_as_data(entry, refusals) for entry in entries]})
    elif form == "markdown":
        echo(markdown(entries, refusals))
    elif refusals is None:
        echo("\n".join(_catalog(entries, width)))
    else:
        echo("\n".join(_menu(entries, refusals, result["actor"], result["targets"], width)))


def _scene(library: Library, options: PlayOptions, game: str | None) -> SceneState:
    report, node = Report(), options.files(library, game)
    assert node is not None
    scene = library.read_scene(node, game, report)
    report.raise_errors()
    assert scene is not None
    return options.scene(Stage(node, scene))


def _refusals(engine: Engine, id: str, scene: SceneState, options: PlayOptions) -> list[str]:
    """One maneuver that cannot be worked out must not cost the whole list."""
    try:
        return playing.refusals(engine, id, scene, options.arguments())
    except InvalidRules as error:
        return [f"{each.file}:{each.line}: {each.message}" for each in error.problems]
    except TooComplex as error:
        return [str(error)]


def _as_data(entry: Card, refusals: Refusals | None) -> dict[str, Any]:
    now = {} if refusals is None else {"allowed": not refusals[entry.id], "refused": list(refusals[entry.id])}
    return entry.summary_data() | {"keys": {fact.key: fact.value for fact in entry.facts}} | now


def _gist(entry: Card) -> str:
    return entry.summary or "; ".join(f"{fact.label}: {fact.value}" for fact in entry.facts)


def _rows(entries: Sequence[Card], texts: Sequence[str], width: int) -> Iterator[str]:
    names = [one_line(entry.game.drafts[entry.id].name) for entry in entries]
    ids, column = label_width(entry.id for entry in entries), label_width(names)
    for entry, name, text in zip(entries, names, texts, strict=True):
        marks = ", ".join(entry.status.marks())
        start = click.style(entry.id.ljust(ids), fg="red" if entry.status.banned else "cyan")
        text = f"[{marks}] {text}" if marks else text
        if width - ids - column < 46:
            # A narrow terminal has no room for a third column.
            yield f"  {start}  {click.style(name, bold=True)}"
            yield from (f"      {line}" for line in wrapped(text, width - 6) if line)
            continue
        for left, right in beside(name, text, column, width - ids - 4):
            if marks and right.startswith(f"[{marks}]"):
                right = click.style(f"[{marks}]", fg="yellow") + right[len(marks) + 2 :]
            yield f"  {start}  {click.style(left, bold=True)}{right}"
            start = " " * ids


def _catalog(entries: Sequence[Card], width: int) -> Iterator[str]:
    for rulebook, found in by_rulebook(entries):
        yield click.style(f"{rulebook}: {one_line(found[0].game.name)}", bold=True, underline=True)
        yield from _rows(found, ["" if entry.status.replaced_by else _gist(entry) for entry in found], width)
        yield ""
    yield click.style(f"{counted(len(entries), 'maneuver')}. `maneuvers show ID` gives one in full.", dim=True)


def _menu(entries: Sequence[Card], refusals: Refusals, actor: str, targets: list[str], width: int) -> Iterator[str]:
    allowed = [entry for entry in entries if not refusals[entry.id]]
    against = f", facing {listed(targets)}" if targets else ""
    groups = (
        (f"What {actor} can do now{against}", "green", [entry for entry in allowed if not entry.rule.answers]),
        (f"How {actor} can defend", "green", [entry for entry in allowed if entry.rule.answers]),
        ("Not now", "red", [entry for entry in entries if refusals[entry.id]]),
    )
    for heading, colour, found in groups:
        if found:
            yield click.style(one_line(heading), bold=True, fg=colour)
            yield from _rows(found, [" ".join(refusals[entry.id]) or _gist(entry) for entry in found], width)
            yield ""
    yield click.style(f"{len(allowed):,} of {len(entries):,} can be played, each with its default choices.", dim=True)
