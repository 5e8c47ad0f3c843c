"""`needs`: the other rulebooks that a file cannot do without."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePath

from maneuvers.common.errors import Report
from maneuvers.common.spelling import closest, fold, quoted
from maneuvers.rules.checking.documents import Document, names_under, tidied
from maneuvers.rules.reading.nodes import Text


def with_needs_met(
    documents: Sequence[Document], built_in: Collection[str], report: Report, lost: set[str]
) -> list[Document]:
    """Each after those that it needs. One that lacks any is left out, since its other errors would only be echoes."""
    if not any(document.record.needs for document in documents):
        return list(documents)
    by_name: dict[str, list[int]] = {}
    for position, document in enumerate(documents):
        for name in {document.rulebook, _name_of(document.source.name)}:
            by_name.setdefault(name, []).append(position)
    needed: dict[int, list[int]] = {}
    unmet = set()
    for position, document in enumerate(documents):
        needed[position] = []
        for name in document.record.needs:
            found = [each for each in by_name.get(_name_of(name), ()) if documents[each].game == document.game]
            needed[position] += found
            if not found and _name_of(name) not in built_in:
                unmet.add(position)
                if fold(_name_of(name)) not in lost:
                    report.error(name.at, "missing-rulebook", _why_not(name, document, documents, by_name))
    order = _needed_first(needed)
    while more := {position for position in order if position not in unmet and not unmet.isdisjoint(needed[position])}:
        unmet |= more
    for record in (documents[position].record for position in unmet):
        lost.update(name for section in record.node.values() for name in names_under(section))
    return [documents[position] for position in order if position not in unmet]


def _name_of(text: str) -> str:
    """A rulebook may be named as its file is."""
    return tidied(re.sub(r"(?i)\.ya?ml$", "", PurePath(text).name))


def _why_not(name: Text, document: Document, documents: Sequence[Document], by_name: dict[str, list[int]]) -> str:
    start = f"this file needs the rulebook {quoted(name)}"
    if others := by_name.get(_name_of(name)):
        return f"{start} for {document.game}, but the one that is loaded is for {documents[others[0]].game}"
    if meant := closest(_name_of(name), [each for each in by_name if each != document.rulebook]):
        return f"{start}, which is not loaded; did you mean `{meant}`?"
    return f"{start}, which is not loaded; name its file along with this one, or put both in one folder and name that"


def _needed_first(needed: dict[int, list[int]]) -> list[int]:
    """Otherwise the order stays as it is. Two files may need each other."""
    order: dict[int, None] = {}
    begun = set()
    waiting = list(reversed(needed))
    while waiting:
        position = waiting.pop()
        if position in begun:
            order.setdefault(position)
        else:
            begun.add(position)
            waiting += [position, *(each for each in reversed(needed[position]) if each not in begun)]
    return list(order)
