"""Finds the maneuver that an id or a bare slug means."""

import re
from collections.abc import Iterable

from maneuvers.common.spelling import closest, listed, quoted, slug
from maneuvers.formulas.scope import Unavailable
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import rulebook_of

_APOSTROPHES = re.compile("['’‘`]")
_PUNCTUATION = re.compile(r'-*(?:[.,:;!?&+*()"“”]-*)+')


def canonical(text: str) -> str:
    return "/".join(without_punctuation(part).strip("-") for part in text.split("/"))


def without_punctuation(name: str) -> str:
    """The slug for a name as a book prints it: `Dragon's Tail (Low)` is `dragons-tail-low`."""
    return _PUNCTUATION.sub("-", _APOSTROPHES.sub("", slug(name)))


def earlier(id: str, version: int) -> str:
    """The hidden id of a maneuver as it stood before one of its replacements."""
    return f"{id}@{version}"


def matches(game: Game, text: str, rulebook: str = "", skip: str = "") -> list[str]:
    """Every id that `text` could mean. A record that names its own slug as its parent is skipped."""
    wanted = canonical(text)
    found = game.slugs.get(wanted.rpartition("/")[2], ())
    if "/" in wanted:
        return [wanted] if wanted in found else []
    others = [id for id in found if id != skip] or list(found)
    if f"{rulebook}/{wanted}" in others:
        return [f"{rulebook}/{wanted}"]
    if len(others) > 1:
        others = [id for id in others if not gives_way(game, id)] or others
    # A replacement that keeps the old slug is not a second maneuver.
    replacements = {id for old in others for id in game.replaced.get(old, ())}
    return [id for id in others if id not in replacements] or others


def gives_way(game: Game, id: str) -> bool:
    """Whether a slug that it shares means the other maneuver. That goes for built-ins that no source defines."""
    draft = game.drafts.get(id)
    return draft is not None and draft.at.source.built_in and (draft.supporting or draft.template)


def at_the_table(game: Game, text: str) -> str | None:
    """The maneuver that a name means in a fight. Of namesakes, that is the house rule, or else the game's own."""
    found = [id for id in matches(game, text) if id in game.rules and not game.drafts[id].template]
    allowed = [id for id in found if not game.ban_on(game.rules[id])]
    homebrew = [id for id in allowed if not game.drafts[id].at.source.built_in]
    own = [id for id in allowed if rulebook_of(id) == rulebook_of(game.ordinary)]
    best = homebrew or own or allowed or found
    return best[0] if len(best) == 1 else None


def find(game: Game, text: str, rulebook: str = "", skip: str = "") -> str:
    return only(text, matches(game, text, rulebook, skip), (id for ids in game.slugs.values() for id in ids), game.id)


def only(text: str, found: list[str], known: Iterable[str], game: str = "") -> str:
    if len(found) == 1:
        return found[0]
    if found:
        raise Unavailable(
            f"{quoted(text)} could be {listed(map(quoted, found), 'or')}; write the whole id", "ambiguous-id"
        )
    ids = list(known)
    meant = closest(text, ids) if "/" in text else None
    if not meant and (near := closest(text.rpartition("/")[2], slugs := [id.rpartition("/")[2] for id in ids])):
        meant = ids[slugs.index(near)]
    advice = f"did you mean {quoted(meant)}?" if meant else "`maneuvers list` shows them all"
    raise Unavailable(f"there is no maneuver {quoted(text)}{f' in {game}' if game else ''}; {advice}", "unknown-id")
