"""The inputs for a sheet, and for a maneuver's choices."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from nicegui import ui

from maneuvers.apps.shared.form_fields import ChoiceField, SheetField
from maneuvers.apps.web.frame import box, field, text

# It is told the trait's name and its new value, and gives what is wrong with that, if anything is.
OnChange = Callable[[str, Any], str | None]


def inputs(blanks: Iterable[SheetField], on_change: OnChange) -> None:
    with box("blanks"):
        for blank in sorted(blanks, key=lambda each: ("number", "text", "one", "several", "truth").index(each.kind)):
            made = _input(blank, lambda value, name=blank.name: on_change(name, value))  # type: ignore[misc]
            made.classes(f"is-{blank.kind}").props["title"] = blank.summary or blank.label


def _input(blank: SheetField, changed: Callable[[Any], str | None]) -> ui.element:
    match blank.kind:
        case "number":
            return _number(blank, changed)
        case "truth":
            return ui.checkbox(blank.label, value=bool(blank.value), on_change=lambda it: changed(it.value)).props(
                "dense"
            )
        case "text":
            return field(ui.input(blank.label, value=blank.value or "", on_change=lambda it: changed(it.value or None)))
        case "one":
            options = {"none": "none"} | blank.options
            return field(
                ui.select(
                    options, label=blank.label, value=blank.value or "none", on_change=lambda it: changed(it.value)
                )
            )
    return field(
        ui.select(
            blank.options, label=blank.label, value=blank.value, multiple=True, on_change=lambda it: changed(it.value)
        )
    )


def _number(blank: SheetField, changed: Callable[[Any], str | None]) -> ui.element:
    """Once it is left, it shows the last number that was taken. Until then it may be on the way to another."""
    made, taken = field(ui.number(blank.label, value=blank.value, precision=0, format="%d")), blank.value
    made.props["placeholder"] = "the usual" if taken is None else ""

    def typed() -> None:
        nonlocal taken
        number = taken if made.value is None else int(made.value)
        made.error = None if number == taken else changed(number)
        taken = taken if made.error else number

    return made.without_auto_validation().on_value_change(typed).on("blur", lambda: made.set_value(taken), [])


def sheet(blanks: list[SheetField], on_change: OnChange) -> None:
    """What the rules are likely to read comes first, and the rest is folded away."""
    inputs((each for each in blanks if each.matters), on_change)
    if rest := [each for each in blanks if not each.matters]:
        with box("more", "details"):
            text("The rest of the sheet", tag="summary")
            inputs(rest, on_change)


def choices(blanks: Iterable[ChoiceField], chosen: Mapping[str, Any], on_change: Callable[[str, Any], None]) -> None:
    """`on_change` is told None for one that is left to the rules again."""
    with box("blanks"):
        for blank in blanks:
            made = field(_choice(blank, chosen.get(blank.name), partial(on_change, blank.name)))
            made.classes(f"is-{blank.kind}").props["title"] = blank.summary or blank.label


def _choice(blank: ChoiceField, value: Any, changed: Callable[[Any], None]) -> ui.element:
    made: ui.element
    match blank.kind:
        case "number":
            made = ui.number(blank.label, value=value, precision=0, format="%d")
            made.on_value_change(lambda it: changed(None if it.value is None else int(it.value)))
        case "text":
            made = ui.input(blank.label, value=value or "", on_change=lambda it: changed(it.value or None))
        case "several":
            made = ui.select(blank.options, label=blank.label, value=value or [], multiple=True)
            return made.on_value_change(lambda it: changed(list(it.value) or None))
        case "one":
            # Picking the usual value is the same as not picking, so it is listed once.
            options = {None: blank.usual} | {key: words for key, words in blank.options.items() if words != blank.usual}
            values = list(options)
            picked = values.index(value) if value in values else 0
            made = ui.select(dict(enumerate(options.values())), label=blank.label, value=picked)
            return made.on_value_change(lambda it: changed(values[it.value]))
    made.props["placeholder"] = blank.usual
    return made
