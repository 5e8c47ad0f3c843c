"""What all our tables of figures are drawn with."""

from fractions import Fraction

from rich.table import Table
from rich.text import Text

from maneuvers.common.spelling import one_line


def bar(share: Fraction | float, width: int, style: str, blocks: bool) -> Text:
    if not blocks:
        return Text("#" * round(share * width), style)
    whole, eighths = divmod(round(share * width * 8), 8)
    return Text("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), style)


def plain_table(first: str, *headings: str) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1))
    table.add_column(Text(one_line(first)), no_wrap=True)
    for heading in headings:
        table.add_column(Text(one_line(heading)), justify="right" if heading else "left", no_wrap=True)
    return table
