"""maneuvers validate"""

import sys
import time
from pathlib import Path

import click

from maneuvers import find_files, validate
from maneuvers.apps.cli import common, completion
from maneuvers.apps.cli.common import echo, print_json, print_problems
from maneuvers.common.spelling import counted

_POLL_SECONDS = 0.25


@common.command("validate")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", shell_complete=completion.paths)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--schema", is_flag=True, help="Also warn of what an editor with the published schema would mark.")
@click.option("--watch", is_flag=True, help="Check again each time a file is saved, until Ctrl+C.")
def command(
    paths: tuple[str, ...], strict: bool, schema: bool, watch: bool, rules: tuple[str, ...], as_json: bool
) -> None:
    """Find every mistake in rulebooks, scenes and folders of them.

    \b
    Examples:
      maneuvers validate house.yaml
      maneuvers validate --schema house.yaml
      maneuvers validate --strict --watch house-rules/
    """
    everything = (*rules, *paths)
    seen = _stamps(everything)
    passed = _check(everything, strict, schema, as_json)
    try:
        if watch:
            echo("Watching for changes. Ctrl+C stops.", err=True, dim=True)
        while watch:
            time.sleep(_POLL_SECONDS)
            if (now := _stamps(everything)) != seen:
                seen = now
                echo(f"\nChecked again at {time.strftime('%H:%M:%S')}.", err=True, dim=True)
                passed = _check(everything, strict, schema, as_json)
    except KeyboardInterrupt:
        echo(err=True)
    sys.exit(0 if passed else 1)


def _check(paths: tuple[str, ...], strict: bool, schema: bool, as_json: bool) -> bool:
    problems = validate(*paths)
    if schema:
        # jsonschema is slow to import, and most runs do not need it.
        from maneuvers.apps.shared.schema_check import schema_problems

        problems += schema_problems(list(paths), problems)
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        print_json({"problems": [problem.to_dict() for problem in problems]})
    elif problems:
        print_problems(problems)
        counts = [
            counted(count, noun) for count, noun in ((errors, "error"), (len(problems) - errors, "warning")) if count
        ]
        echo(f"Found {' and '.join(counts)}.", bold=True)
    else:
        echo(f"No problems in {counted(len(find_files(*paths)), 'file')}.", fg="green")
    return not (problems if strict else errors)


def _stamps(paths: tuple[str, ...]) -> dict[Path, tuple[int, int] | None]:
    stamps: dict[Path, tuple[int, int] | None] = {}
    for path in find_files(*paths):
        try:
            stamps[path] = (stat := path.stat()).st_mtime_ns, stat.st_size
        except (OSError, ValueError):
            stamps[path] = None  # An editor may take the file away for a moment as it saves.
    return stamps
