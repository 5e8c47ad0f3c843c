"""maneuvers test"""

import sys
from textwrap import indent

import click

from maneuvers.cli import common
from maneuvers.cli.common import echo, library_for, print_json
from maneuvers.ground.errors import Report
from maneuvers.ground.spelling import one_line
from maneuvers.library import built_in
from maneuvers.library.examples import run_example
from maneuvers.reading import sources


@common.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--verbose", "-v", is_flag=True, help="Also name the examples that pass.")
def command(paths: tuple[str, ...], verbose: bool, rules: tuple[str, ...], as_json: bool) -> None:
    """Run the worked examples in rulebooks. With no path, run the built-in ones.

    \b
    Example:
      maneuvers test house.yaml
    """
    given = paths or tuple(map(str, built_in.example_files()))
    library = library_for((*rules, *given))
    wanted = {path.resolve() for path in sources.find(given, Report())}
    names = {str(path) for path in sources.find((*rules, *given), Report()) if path.resolve() in wanted}
    engines = [library.engine(game) for game in dict.fromkeys(document.game for document in library.documents)]
    verdicts = [
        run_example(example, engine)
        for engine in engines
        for example in engine.game.examples
        if example.record.at.source.name in names
    ]
    failed = sum(bool(verdict.failures) for verdict in verdicts)
    if as_json:
        examples = [
            {"name": name, "file": at.source.name, "line": at.line, "failures": failures}
            for name, at, failures, _ in verdicts
        ]
        print_json({"passed": len(verdicts) - failed, "failed": failed, "examples": examples})
        sys.exit(1 if failed else 0)
    for name, at, failures, told in verdicts:
        if failures:
            echo(one_line(f"{at}: FAILED: {name}"), fg="red", bold=True)
            echo(indent("\n".join(map(one_line, failures)), "  "))
            if told:
                echo(indent(told, "  | "), dim=True)
        elif verbose:
            echo(f"ok  {name}")
    if not verdicts:
        echo("There are no examples here. `maneuvers new` writes a file that has one.")
    echo(f"{len(verdicts) - failed} passed, {failed} failed", fg="red" if failed else "green", bold=True)
    sys.exit(1 if failed else 0)
