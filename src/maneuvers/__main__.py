"""Starts the command."""

import signal


def main() -> None:
    # Until the command is loaded there is nothing to tidy up, so Ctrl+C may simply end it.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    from maneuvers import cli

    signal.signal(signal.SIGINT, handler)
    cli.main()


if __name__ == "__main__":
    main()
