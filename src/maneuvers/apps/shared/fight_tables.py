"""The board of a fight, and the report of a simulation, as tables."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from maneuvers import Fight, Simulation
from maneuvers.apps.shared.odds_tables import bar, plain_table
from maneuvers.common.spelling import first_few, listed, one_line
from maneuvers.wording.board import BoardRow
from maneuvers.wording.value_words import percent

_BAR = 24
_MOST_NAMED = 8
_HOW = {
    ("attack", "odds"): "attacked with whatever the odds say hurts most",
    ("attack", "tactics"): "attacked as the tactics say",
    ("attack", "none"): "made no attacks",
    ("defend", "odds"): "defended with whatever saves most",
    ("defend", "tactics"): "defended as the tactics say",
    ("defend", "none"): "made no defenses",
}


def board_cells(fight: Fight) -> list[tuple[BoardRow, dict[str, str]]]:
    """Each fighter's row, with its cells by heading. A column that is empty for everyone is left out."""
    rows = fight.board
    has_sides = any(row.side != row.name for row in rows)
    cells = []
    for row in rows:
        conditions = ", ".join(["down", *row.conditions] if row.is_down else row.conditions)
        cells.append({"Side": one_line(row.side) if has_sides else "", **row.columns, "Conditions": conditions})
    shown = [heading for heading in cells[0] if any(own[heading] for own in cells)]
    return [(row, {heading: own[heading] for heading in shown}) for row, own in zip(rows, cells, strict=True)]


def how_it_ended(fight: Fight) -> str:
    return "The fight is over. " + (f"The winner is {fight.winner}." if fight.winner else "Everyone is down.")


def board(fight: Fight) -> Iterator[RenderableType]:
    rows = board_cells(fight)
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(Text(fight.heading, "bold not dim"), overflow="fold")
    for heading in rows[0][1]:
        table.add_column(Text(heading), overflow="fold")
    for row, own in rows:
        name = f"{'>' if row.is_up else ' '} {one_line(row.name)}"
        style = "bold green" if row.is_up else "dim" if row.is_down else ""
        table.add_row(*(Text(each, style) for each in (name, *own.values())))
    yield table


def simulation_lead(simulation: Simulation) -> Iterator[str]:
    """What must be read before any figure, since the figures would otherwise pass for a verdict on the house rules."""
    if ids := simulation.unplayed:
        them = "them" if ids[1:] else "it"
        yield (
            f"Nobody played {listed(first_few(ids, _MOST_NAMED), 'or')}, so these fights say nothing about {them}. "
            f"To try {them}, name {them} in the `tactics` of a fighter who meets the requirements."
        )
    if is_as_by_the_book(simulation):
        yield "Every fight went just as it did by the book, so there is no change to show."


def is_as_by_the_book(simulation: Simulation) -> bool:
    """Both sides have the same dice, so house rules that never came into play leave every figure as it was."""
    book = simulation.book
    figures = ("wins", "rounds", "down", "used")
    return book is not None and all(getattr(book, each) == getattr(simulation, each) for each in figures)


def simulation_tables(simulation: Simulation, *, blocks: bool) -> Iterator[RenderableType]:
    """With the book's figures beside the house rules', if they were compared."""
    book = None if is_as_by_the_book(simulation) else simulation.book
    both = [book, simulation] if book else [simulation]
    table = plain_table("", *(["By the book", "", "House rules", "", "Change"] if book else ["", ""]))
    table.show_header = book is not None

    def add(label: str, shares: Sequence[float], style: str) -> None:
        cells = [
            each for share in shares for each in (Text(percent(share)), bar(share, _BAR // len(both), style, blocks))
        ]
        table.add_row(Text(one_line(label)), *cells, *([Text(f"{100 * (shares[1] - shares[0]):+.1f}")] if book else []))

    for side in simulation.wins:
        add(f"Won by {side}", [each.wins[side] for each in both], "green")
    add("Drawn", [each.draws for each in both], "yellow")
    rounds = [cell for each in both for cell in (Text(f"{each.rounds:.1f}"), Text())]
    change = [Text(f"{simulation.rounds - book.rounds:+.1f}")] if book else []
    table.add_row(Text(one_line(f"{simulation.round_name} in which it ends")), *rounds, *change)
    table.add_row()
    for who in simulation.down:
        add(f"{who} goes down", [each.down[who] for each in both], "red")
    yield table
    yield Text()
    yield _used(both)


def _used(both: Sequence[Simulation]) -> Table:
    table = plain_table("Uses in a fight", *(["By the book", "House rules"] if both[1:] else [""]))
    for who in both[-1].used:
        times = [each.used[who] | {"(does nothing)": each.idle[who]} for each in both]
        table.add_row(Text(one_line(who), "bold"))
        for id in dict.fromkeys(id for own in reversed(times) for id in own if own[id]):
            table.add_row(Text(f"  {id}"), *(Text(_times(own.get(id, 0))) for own in times))
    return table


def _times(mean: float) -> str:
    return "-" if not mean else "<0.1" if mean < 0.05 else f"{mean:.1f}"


def simulation_notes(simulation: Simulation) -> Iterator[str]:
    each_way = " each way" if simulation.book else ""
    off = 100 * simulation.margin_of_error
    yield f"From {simulation.runs:,} fights{each_way}. Each share is within {off:.1f} points, 19 times in 20."
    if simulation.book and not is_as_by_the_book(simulation):
        yield f"A change of less than {off * 2**0.5:.1f} points may be chance."
    stalled = f" That happened in {percent(simulation.stalemates)}." if simulation.stalemates else ""
    yield one_line(f"A fight is a draw if it outlasts {simulation.round_name} {simulation.round_limit}.{stalled}")
    alike: dict[str, list[str]] = {}
    for who, chose in simulation.chose.items():
        alike.setdefault(", and ".join(_HOW[each] for each in chose.items()), []).append(who)
    for how, people in alike.items():
        yield one_line(f"{listed(people) if len(alike) > 1 else 'Everyone'} {how}.")
    if any(chose["defend"] == "odds" for chose in simulation.chose.values()):
        yield "Where a defense costs an attack, the more it saves the likelier it is. `tactics` can say otherwise."
