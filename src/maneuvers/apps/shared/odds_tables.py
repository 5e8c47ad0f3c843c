"""Odds as tables of percentages and bars."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, product
from typing import NamedTuple

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from maneuvers.api.catalog import Catalog
from maneuvers.api.odds import Odds
from maneuvers.apps.shared.odds_figures import Figure, asked_about, damage_spread, spreads_asked_for, what_changes
from maneuvers.common.spelling import fold, one_line
from maneuvers.wording.value_words import percent

_BAR = 24
_MOST_ROWS = 16
_RARE = Fraction(1, 2000)


class Answer(NamedTuple):
    """One maneuver's odds, or why it has none. `values` are those of whatever was varied."""

    id: str
    values: tuple[str, ...]
    odds: Odds | None
    refused: Sequence[str] = ()


class OddsTables:
    def __init__(self, catalog: Catalog, game: str, answers: Sequence[Answer], *, blocks: bool) -> None:
        self.game = catalog.library.game(game)
        self.answers = answers
        self.known = [answer.odds for answer in answers if answer.odds]
        self.blocks = blocks
        self.damage = list(
            dict.fromkeys((who, type) for odds in self.known for who, own in odds.damage.items() for type in own)
        )

    def measures(self) -> list[Figure]:
        def mean(who: str, type: str) -> Figure:
            label = f"Mean {self.game.damage_types[type].label} to {who}"
            return Figure(label, lambda odds: odds.mean.get(who, {}).get(type, Fraction()), is_chance=False)

        def held(who: str, name: str) -> Figure:
            label = f"{who} is {self.game.conditions[fold(name)].label}"
            return Figure(label, lambda odds: odds.conditions.get(who, {}).get(name, Fraction()))

        conditions = dict.fromkeys(
            (who, name) for odds in self.known for who, own in odds.conditions.items() for name in own
        )
        shown = [held(*each) for each in conditions if not self.game.conditions[fold(each[1])].quiet]
        first = [Figure("Success", lambda odds: odds.success), *(mean(*each) for each in self.damage), *shown]
        return [*first, *(asked_about(self.known) or what_changes(self.known))]

    def _cell(self, measure: Figure, odds: Odds | None) -> Text:
        if odds is None:
            return Text("refused", "dim")
        return Text(percent(measure.of(odds)) if measure.is_chance else f"{float(measure.of(odds)):.2f}")

    def of(self, varied: list[str]) -> Iterator[RenderableType]:
        if not varied:
            return self.side_by_side()
        return self.grids(varied) if varied[1:] else self.varied(varied[0])

    def side_by_side(self) -> Iterator[RenderableType]:
        """A column for each maneuver: first the headline figures, and then each kind of damage."""
        width = max(8, _BAR // len(self.answers))
        table = plain_table("", *(heading for answer in self.answers for heading in (answer.id, "")))
        for measure in self.measures():
            cells = [Text(one_line(measure.label))]
            for _, _, odds, _ in self.answers:
                drawn = bar(measure.of(odds), width, "green", self.blocks) if odds and measure.is_chance else Text()
                cells += [self._cell(measure, odds), drawn]
            table.add_row(*cells)
        for colour, spreads in (("red", self._damage_spreads()), ("blue", spreads_asked_for(self.known))):
            for heading, rows in spreads:
                table.add_row()
                table.add_row(Text(one_line(heading), "bold"))
                for measure in rows:
                    cells = [Text(f"  {one_line(measure.label)}")]
                    for chance in (measure.of(odds) if odds else Fraction() for _, _, odds, _ in self.answers):
                        cells += [Text(percent(chance) if chance else "-"), bar(chance, width, colour, self.blocks)]
                    table.add_row(*cells)
        yield table

    def _damage_spreads(self) -> Iterator[tuple[str, list[Figure]]]:
        for who, type in self.damage:
            rows = damage_spread(self.known, who, type, rare=_RARE, most=_MOST_ROWS, most_wide=_MOST_ROWS)
            yield f"{who} takes {self.game.damage_types[type].label}", rows

    def varied(self, name: str) -> Iterator[RenderableType]:
        """A table for each maneuver, with a row for each value."""
        measures = self.measures()
        for id in dict.fromkeys(answer.id for answer in self.answers):
            table = plain_table(name, measures[0].label, "", *(measure.label for measure in measures[1:]))
            for _, (value,), odds, _ in (answer for answer in self.answers if answer.id == id):
                first, *rest = (self._cell(measure, odds) for measure in measures)
                drawn = bar(odds.success if odds else 0, _BAR, "green", self.blocks)
                table.add_row(Text(one_line(value)), first, drawn, *(rest if odds else ()))
            yield Text(id, "bold")
            yield table

    def grids(self, names: list[str]) -> Iterator[RenderableType]:
        """A table for each maneuver and figure. The last name goes across, and the others go down."""
        across = list(dict.fromkeys(answer.values[-1] for answer in self.answers))
        for id, measure in product(dict.fromkeys(answer.id for answer in self.answers), self.measures()):
            own = [answer for answer in self.answers if answer.id == id]
            table = plain_table(f"{', '.join(names[:-1])} \\ {names[-1]}", *across)
            for down, row in groupby(own, lambda answer: answer.values[:-1]):
                table.add_row(Text(one_line(", ".join(down))), *(self._cell(measure, answer.odds) for answer in row))
            table.add_row()
            yield Text(one_line(f"{id}: {measure.label}"), "bold")
            yield table

    def notes(self) -> Iterator[str]:
        for id, values, _, refused in self.answers:
            value = ", ".join(values)
            if refused:
                yield one_line(f"{id} is refused{f' at {value}' if value else ''}: {' '.join(refused)}")
        if any(odds.unaccounted for odds in self.known):
            yield "An open-ended roll was cut off, with less than one chance in a million unaccounted for."
        if self.known and (samples := self.known[0].samples):
            points = f"{self.known[0].margin_of_error * 100:.1f} percentage points"
            yield f"Estimated from {samples:,} plays. The margin of error is {points}, 19 times in 20."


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
