"""Starts the command."""

import atexit
import gc
import os
import signal


def main() -> None:
    # Until the command is loaded there is nothing to tidy up, so Ctrl+C may simply end it.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Loading makes many small objects that all stay in use, so collecting often, or on the way out, only costs time.
    gc.set_threshold(200_000, 2, 2)
    atexit.register(gc.freeze)
    # Another package's plugin has no business with our records, and looking for any takes time.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from maneuvers.apps import cli

    signal.signal(signal.SIGINT, handler)
    cli.main()


if __name__ == "__main__":
    main()
