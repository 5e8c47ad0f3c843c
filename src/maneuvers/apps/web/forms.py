"""The inputs for a sheet, and for a maneuver's choices."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from nicegui import ui

from maneuvers.apps.shared.form_fields import ChoiceField, SheetField
from maneuvers.apps.web.frame import box, field, text

# It is told the trait's name and its new value, and gives what is wrong with that, if anything is.
OnChange = Callable[[str, Any], str | None]


def inputs(entries: Iterable[SheetField], on_change: OnChange) -> None:
    with box("blanks"):
        for entry in sorted(entries, key=lambda each: ("number", "text", "one", "several", "truth").index(each.kind)):
            made = _input(entry, lambda value, name=entry.name: on_change(name, value))  # type: ignore[misc]
            made.classes(f"is-{entry.kind}").props["title"] = entry.summary or entry.label


def _input(entry: SheetField, changed: Callable[[Any], str | None]) -> ui.element:
    match entry.kind:
        case "number":
            return _number(entry, changed)
        case "truth":
            return ui.checkbox(entry.label, value=bool(entry.value), on_change=lambda it: changed(it.value)).props(
                "dense"
            )
        case "text":
            return field(ui.input(entry.label, value=entry.value or "", on_change=lambda it: changed(it.value or None)))
        case "one":
            options = {"none": "none"} | entry.options
            return field(
                ui.select(
                    options, label=entry.label, value=entry.value or "none", on_change=lambda it: changed(it.value)
                )
            )
    return field(
        ui.select(
            entry.options, label=entry.label, value=entry.value, multiple=True, on_change=lambda it: changed(it.value)
        )
    )


def _number(entry: SheetField, changed: Callable[[Any], str | None]) -> ui.element:
    """Once it is left, it shows the last number that was taken. Until then it may be on the way to another."""
    made, taken = field(ui.number(entry.label, value=entry.value, precision=0, format="%d")), entry.value
    made.props["placeholder"] = "the usual" if taken is None else ""

    def typed() -> None:
        nonlocal taken
        number = taken if made.value is None else int(made.value)
        made.error = None if number == taken else changed(number)
        taken = taken if made.error else number

    return made.without_auto_validation().on_value_change(typed).on("blur", lambda: made.set_value(taken), [])


def sheet(entries: list[SheetField], on_change: OnChange) -> None:
    """What the rules are likely to read comes first, and the rest is folded away."""
    inputs((each for each in entries if each.matters), on_change)
    if rest := [each for each in entries if not each.matters]:
        with box("more", "details"):
            text("The rest of the sheet", tag="summary")
            inputs(rest, on_change)


def choices(entries: Iterable[ChoiceField], chosen: Mapping[str, Any], on_change: Callable[[str, Any], None]) -> None:
    """`on_change` is told None for one that is left to the rules again."""
    with box("blanks"):
        for entry in entries:
            made = field(_choice(entry, chosen.get(entry.name), partial(on_change, entry.name)))
            made.classes(f"is-{entry.kind}").props["title"] = entry.summary or entry.label


def _choice(entry: ChoiceField, value: Any, changed: Callable[[Any], None]) -> ui.element:
    made: ui.element
    match entry.kind:
        case "number":
            made = ui.number(entry.label, value=value, precision=0, format="%d")
            made.on_value_change(lambda it: changed(None if it.value is None else int(it.value)))
        case "text":
            made = ui.input(entry.label, value=value or "", on_change=lambda it: changed(it.value or None))
        case "several":
            made = ui.select(entry.options, label=entry.label, value=value or [], multiple=True)
            return made.on_value_change(lambda it: changed(list(it.value) or None))
        case "one":
            # Picking the usual value is the same as not picking, so it is listed once.
            options = {None: entry.usual} | {key: words for key, words in entry.options.items() if words != entry.usual}
            values = list(options)
            picked = values.index(value) if value in values else 0
            made = ui.select(dict(enumerate(options.values())), label=entry.label, value=picked)
            return made.on_value_change(lambda it: changed(values[it.value]))
    made.props["placeholder"] = entry.usual
    return made
