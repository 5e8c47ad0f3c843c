"""What the prompt prints: the story of a step as it goes, the board, and slips."""

from collections.abc import Sequence

from maneuvers import Fight, InvalidRules, Refused
from maneuvers.apps.cli.common import LINE_STYLES, echo, screen_width
from maneuvers.apps.cli.tables import print_tables
from maneuvers.apps.shared.fight_tables import board, how_it_ended
from maneuvers.common.spelling import one_line
from maneuvers.events import Event
from maneuvers.wording.explanation import lines_of


class Teller:
    """Tells each event of one step once."""

    def __init__(self) -> None:
        self._told = 0

    def tell(self, events: Sequence[Event]) -> None:
        for line in lines_of(events[self._told :]):
            echo(str(line), **LINE_STYLES.get(line.kind, {}))
        self._told = len(events)


def show_board(fight: Fight) -> None:
    echo()
    print_tables(board(fight), width=max(screen_width(), 40))
    if fight.is_over:
        echo(one_line(how_it_ended(fight)), bold=True)
    echo()


def complain(error: Exception) -> None:
    """It goes with the rest of the talk, and not to standard error, since the fight goes on."""
    text = f"{'Refused' if isinstance(error, Refused) else 'Error'}: {error}"
    if isinstance(error, InvalidRules):
        first = error.problems[0]
        text = f"Error: {f'{first.file}:{first.line}: ' if first.line else ''}{first.message}"
    echo(one_line(text + "." * (not text.endswith((".", "?")))), fg="red")
