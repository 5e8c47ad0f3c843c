"""maneuvers validate"""

import sys
import time
from pathlib import Path

import click

from maneuvers.api.catalog import validate
from maneuvers.cli import common
from maneuvers.cli.common import counted, echo, print_json, print_problems
from maneuvers.ground.errors import Report
from maneuvers.reading import sources

_POLL_SECONDS = 0.25


@common.command("validate")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--watch", is_flag=True, help="Check again each time a file is saved, until Ctrl+C.")
def command(paths: tuple[str, ...], strict: bool, watch: bool, rules: tuple[str, ...], as_json: bool) -> None:
    """Find every mistake in rulebooks, scenes and folders of them.

    \b
    Examples:
      maneuvers validate house.yaml
      maneuvers validate --strict --watch house-rules/
    """
    everything = (*rules, *paths)
    seen = _stamps(everything)
    passed = _check(everything, strict, as_json)
    try:
        if watch:
            echo("Watching for changes. Ctrl+C stops.", err=True, dim=True)
        while watch:
            time.sleep(_POLL_SECONDS)
            if (now := _stamps(everything)) != seen:
                seen = now
                echo(f"\nChecked again at {time.strftime('%H:%M:%S')}.", err=True, dim=True)
                passed = _check(everything, strict, as_json)
    except KeyboardInterrupt:
        echo(err=True)
    sys.exit(0 if passed else 1)


def _check(paths: tuple[str, ...], strict: bool, as_json: bool) -> bool:
    problems = validate(*paths)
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
        echo(f"No problems in {counted(len(sources.find(paths, Report())), 'file')}.", fg="green")
    return not (problems if strict else errors)


def _stamps(paths: tuple[str, ...]) -> dict[Path, tuple[int, int] | None]:
    stamps: dict[Path, tuple[int, int] | None] = {}
    for path in sources.find(paths, Report()):
        try:
            stamps[path] = (stat := path.stat()).st_mtime_ns, stat.st_size
        except (OSError, ValueError):
            stamps[path] = None  # An editor may take the file away for a moment as it saves.
    return stamps
