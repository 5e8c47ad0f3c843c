"""The commands that need more than the package itself installs."""

from importlib.util import find_spec

import click


def need_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise click.ClickException(
            f"this needs the `{name}` extra, which is not installed. "
            f'In the folder that maneuvers was installed from, run: pip install -e ".[{name}]"'
        )
