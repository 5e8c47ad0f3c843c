"""`maneuvers serve` and `lsp`, which need more than the package itself installs."""

import errno
import socket
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

import click

from maneuvers.apps.cli.common import echo
from maneuvers.common.spelling import one_line

_HERE = "127.0.0.1"


@click.command("serve")
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8642, metavar="N", help="Left out: 8642. 0 is any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve_command(folder: Path, port: int, no_browser: bool) -> None:
    """Open a folder's house rules in the browser: write them, run a fight, and see who would win.

    Only this computer can reach it. A folder that is not there yet is made. Ctrl+C stops it.
    """
    _need_extra("web", "nicegui")
    try:
        listener = socket.create_server((_HERE, port))
    except OSError as error:
        why = "is in use, perhaps by another workbench" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise click.ClickException(f"port {port} {why}. Name another with --port, or any free one with 0.") from None
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise click.ClickException(one_line(f"cannot make the folder {folder}: {error.strerror}")) from None
    from maneuvers.apps.web.server import serve

    address = f"http://{_HERE}:{listener.getsockname()[1]}/"

    def ready() -> None:
        echo(one_line(f"The workbench for {folder.resolve()} is at {address}"))
        echo("Every change is saved as you make it. Ctrl+C stops it.", dim=True)
        if not no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(folder, listener, ready)


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors always pass this.")
def lsp_command() -> None:
    """Give an editor problems, fixes, completion, cards and definitions, over standard input and output.

    It is for the editor to start. It checks each file together with the others in its workspace folder.
    """
    _need_extra("lsp", "pygls")
    from maneuvers.apps.lsp import server

    server.start_io()


def _need_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise click.ClickException(
            f"this needs the `{name}` extra, which is not installed. "
            f'In the folder that maneuvers was installed from, run: pip install -e ".[{name}]"'
        )
