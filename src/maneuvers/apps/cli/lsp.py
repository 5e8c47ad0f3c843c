"""maneuvers lsp"""

import click

from maneuvers.apps.cli.extras import need_extra


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors always pass this.")
def command() -> None:
    """Give an editor problems, fixes, completion, cards and definitions, over standard input and output.

    It is for the editor to start. It checks each file together with the others in its workspace folder.
    """
    need_extra("lsp", "pygls")
    from maneuvers.apps.lsp.server import server

    server.start_io()
