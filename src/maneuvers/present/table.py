"""The order of a listing, and the reference table in Markdown."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from maneuvers.ground.spelling import one_line
from maneuvers.model.game import Game
from maneuvers.model.rules import rulebook_of
from maneuvers.wording.card import Card
from maneuvers.wording.grammar import heading
from maneuvers.wording.status import credit_line

# Whatever could start a link, an image, emphasis, a cell, a formula or a wiki's macro. Bare addresses are links too.
_MARKUP = re.compile(r"[\\`*_\[\]|~#${}@^]|:(?=\S)|(?<=www)\.", re.I)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def entries_of(game: Game) -> list[Card]:
    """By rulebook, each with its supporting maneuvers last."""
    entries = [Card(game, id) for id in game.listed()]
    books = dict.fromkeys([game.id, *(rulebook_of(entry.id) for entry in entries)])
    order = {name: index for index, name in enumerate(books)}
    return sorted(entries, key=lambda entry: (order[rulebook_of(entry.id)], entry.status.supporting))


def by_rulebook(entries: Iterable[Card]) -> Iterator[tuple[str, list[Card]]]:
    for rulebook, found in groupby(entries, lambda entry: rulebook_of(entry.id)):
        yield rulebook, list(found)


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).translate(_ENTITIES)


def markdown(entries: Sequence[Card], refusals: Mapping[str, Sequence[str]] | None = None) -> str:
    """One table for each rulebook. With `refusals`, a last column says what can be done now."""
    lines = ["# Maneuvers"]
    for rulebook, found in by_rulebook(entries):
        game = found[0].game
        used = {fact.key for entry in found for fact in entry.facts}
        keys = {slot: key for slot, key in game.keys.by_slot.items() if key.card == "always" and slot in used}
        columns = ["Maneuver", "Id", *(escaped(heading(key.label)) for key in keys.values()), "Rules"]
        columns += ["Now"] * (refusals is not None)
        lines += ["", f"## {rulebook}: {escaped(game.name)}", "", _row(columns), _row(["---"] * len(columns))]
        for entry in found:
            cells = _cells(entry, list(keys))
            if refusals is not None:
                cells.append(escaped(" ".join(["No.", *refusals[entry.id]])) if refusals[entry.id] else "Yes")
            lines.append(_row(cells))
        credits = [credit_line(game.credits[rulebook])] if rulebook in game.credits else []
        if credits := list(dict.fromkeys(credits + [line for entry in found for line in entry.credits])):
            lines += ["", f"Credit: {escaped(' '.join(credits))}"]
    return "\n".join(lines)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cells(entry: Card, keys: Sequence[str]) -> list[str]:
    marks = ", ".join(entry.status.marks())
    name = escaped(entry.game.drafts[entry.id].name) + (f" ({marks})" if marks else "")
    if entry.status.replaced_by or entry.status.banned:
        return [name, f"`{entry.id}`", *[""] * (len(keys) + 1)]
    values = {fact.key: fact.value for fact in entry.facts}
    notes = [(fact.label, f"{fact.value}.") for fact in entry.facts if fact.key not in keys]
    notes += [(f"{each.label} ({each.range})", each.summary) for each in entry.options]
    notes += [(section.heading, " ".join(line.in_full() for line in section.lines)) for section in entry.sections]
    rules = " ".join([escaped(entry.summary), *(f"**{escaped(label)}:** {escaped(text)}" for label, text in notes)])
    return [name, f"`{entry.id}`", *(escaped(values.get(key, "")) for key in keys), rules.strip()]
