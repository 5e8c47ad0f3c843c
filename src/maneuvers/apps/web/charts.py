"""Bars for things that are compared. Every value is printed beside its bar."""

from collections.abc import Sequence

from maneuvers import Balance
from maneuvers.apps.shared.comparison import Series
from maneuvers.apps.web.frame import box, message, text


def legend(names: Sequence[str]) -> None:
    with box("legend"):
        for number, name in enumerate(names):
            text(name, f"series-{number}", "span")


def rows(series: Series) -> None:
    with box("bar-rows"):
        for label, values in series.values.items():
            text(label)
            with box():
                for number, value in enumerate(values):
                    with box(f"bar-row series-{number}"):
                        box(tag="i").style(f"--share: {value.share:.3f}")
                        text(value.words, tag="b")


def columns(series: Series) -> None:
    with box("bar-columns"):
        for label, values in series.values.items():
            with box():
                with box("pair"):
                    for number, value in enumerate(values):
                        with box(f"series-{number}"):
                            text(value.words, tag="small")
                            box(tag="i").style(f"--share: {value.share:.3f}")
                text(label)
    text(series.caption, "faint centred")


def findings(report: Balance, otherwise: str) -> None:
    own = [each for each in report.findings if each.homebrew]
    for finding in own:
        with box("finding"):
            text(str(finding), tag="b")
            text(finding.why)
    for words in report.notices or ([] if own else [otherwise]):
        message(words, "faint")
