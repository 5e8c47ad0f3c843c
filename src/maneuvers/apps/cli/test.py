"""maneuvers test"""

import sys
from textwrap import indent

import click

from maneuvers import Example, find_files
from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import catalog_for, echo, print_json
from maneuvers.common.spelling import one_line


@common.command("test")
@click.argument("paths", nargs=-1, metavar="[PATH]...", shell_complete=completion.paths)
@click.option("--verbose", "-v", is_flag=True, help="Also name the examples that pass.")
def command(paths: tuple[str, ...], verbose: bool, rules: tuple[str, ...], as_json: bool) -> None:
    """Run the worked examples in rulebooks. With no path, run the built-in ones.

    \b
    Example:
      maneuvers test house.yaml
    """
    results = [(example, example.result()) for example in _examples(paths, rules)]
    failed = sum(bool(result.failures) for _, result in results)
    if as_json:
        examples = [
            {"name": example.name, "file": example.file, "line": result.line, "failures": result.failures}
            for example, result in results
        ]
        print_json({"passed": len(results) - failed, "failed": failed, "examples": examples})
        sys.exit(1 if failed else 0)
    for example, result in results:
        if result.failures:
            echo(one_line(f"{example.file}:{result.line}: FAILED: {example.name}"), fg="red", bold=True)
            echo(indent("\n".join(map(one_line, result.failures)), "  "))
            if result.explanation:
                echo(indent(result.explanation, "  | "), dim=True)
        elif verbose:
            echo(f"ok  {example.name}")
    if not results:
        echo("There are no examples here. `maneuvers new` writes a file that has one.")
    echo(f"{len(results) - failed} passed, {failed} failed", fg="red" if failed else "green", bold=True)
    sys.exit(1 if failed else 0)


def _examples(paths: tuple[str, ...], rules: tuple[str, ...]) -> list[Example]:
    """Those in `paths`. The examples in `rules` are not run."""
    catalog = catalog_for((*rules, *paths))
    if not paths:
        return catalog.examples(built_ins=True)
    wanted = {path.resolve() for path in find_files(*paths)}
    names = {str(path) for path in find_files(*rules, *paths) if path.resolve() in wanted}
    return [example for example in catalog.examples() if example.file in names]
