"""Text for a person's rulebook: a starter, and a maneuver or an example that is added with no other line changed."""

import json
import os
import re
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from maneuvers.api.assist.outline import outline
from maneuvers.api.catalog import Catalog
from maneuvers.api.outcome import Outcome
from maneuvers.apps.shared.schemas import file_name, rulebook_schema
from maneuvers.common.places import Source
from maneuvers.common.shipped_files import DATA
from maneuvers.common.spelling import fold, one_line, slug
from maneuvers.rules.checking.documents import tidied
from maneuvers.rules.writing.files import write_new
from maneuvers.rules.writing.marks import marked

_FOR_AN_EDITOR = """\
# yaml-language-server: $schema={schema}
#
# House rules for {name}. After each edit:
#   maneuvers validate {file}      finds mistakes
#   maneuvers test {file}          runs the examples
# `maneuvers show {game}` lists every name that a formula can use.
"""
_HEADER = """\
game: {game}
rulebook: {rulebook}  # so each id here starts with {rulebook}/

"""
_FOR_ANY_GAME = """\
maneuvers:
  # A record with no parent is the game's ordinary attack. Fill in the keys that should differ:
  #   {keys}
  flourish:
    summary: The ordinary attack, with something to show for it.
    effects:
      - ruling: The onlookers are impressed.
    examples:
      - name: A flourish can be played
        scene: {scene}
        play:
          - expect: {{refused: false}}
"""
_MOST_KEYS = 4


def write_starter(catalog: Catalog, path: Path, game: str) -> tuple[str, str, Path]:
    """Write a new file and its schema, never over others. Gives its game, its rulebook and the schema's path."""
    library = catalog.library
    rules = library.game(library.game_given(game))
    schema = path.parent / file_name("rulebook", rules.id)
    comments = _FOR_AN_EDITOR.format(
        schema=f"./{schema.name}", name=one_line(rules.name), file=one_line(path.name), game=rules.id
    )
    write_new(path, (comments + starter(catalog, path.stem, game)).encode())
    if not os.path.lexists(schema):
        write_new(schema, (marked(json.dumps(rulebook_schema(rules), indent=2), "json") + "\n").encode())
    return rules.id, _rulebook(catalog, path.stem), schema


def _rulebook(catalog: Catalog, stem: str) -> str:
    return f"{tidied(stem)}-house" if tidied(stem) in catalog.library.shipped.rulebooks else tidied(stem)


def starter(catalog: Catalog, stem: str, game_id: str) -> str:
    """For a file of this name. A built-in game has a starter of its own, and a homebrew game gets a general one."""
    library = catalog.library
    game = library.game(library.game_given(game_id))
    shipped = game.drafts[game.ordinary].at.source.built_in
    header = _HEADER.format(game=game.id, rulebook=_rulebook(catalog, stem))
    if shipped:
        return header + (DATA / game.id / "starter.txt").read_text(encoding="utf-8")
    needed = ", ".join(f"{name}: 1" for name, trait in game.traits.by_name.items() if trait.required)
    scene = slug(next(iter(game.scenes), "")) or f"{{combatants: {{ann: {{{needed}}}, bo: {{{needed}}}}}}}"
    return header + _FOR_ANY_GAME.format(keys=", ".join(game.keys), scene=scene)


def game_of(text: str) -> str | None:
    pieces = outline(Source("", text).lines)
    return next((fold(each.text.strip("'\"")) for each in pieces if list(map(fold, each.path)) == ["game"]), None)


def with_house_rule(text: str, catalog: Catalog, id: str) -> tuple[str, int] | None:
    """With a child of that maneuver, and the line that it starts on. Its keys are there to be changed."""
    maneuver, record = catalog[id], catalog[id].to_dict()
    taken = {fold(each.text) for each in outline(Source("", text).lines) if len(each.path) == 1}
    stem = f"my-{id.partition('/')[2]}"
    slug = next(each for each in (stem, *(f"{stem}-{n}" for n in range(2, 999))) if fold(each) not in taken)
    lines = [f"{slug}:", f"  extends: {id}  # `replaces` would also take its place"]
    for key in [each for each in record["keys"] if each["on_card"] and each["name"] in maneuver.keys][:_MOST_KEYS]:
        lines.append(f"  {key['name']}: inherited  # {one_line(maneuver.keys[key['name']])}")
    return _added(text, "maneuvers", "\n".join(lines))


def with_example(text: str, outcome: Outcome, scene: Any, play: dict[str, Any]) -> tuple[str, int] | None:
    """With an example that expects what came of this play. `scene` and `play` are as an example has them."""
    dice: dict[str, list[Any]] = {}
    for roll in outcome.rolls:
        kinds = roll.kinds or ("",) * len(roll.dice)
        for kind in dict.fromkeys(kinds) or [""]:
            faces = [face for face, own in zip(roll.dice, kinds, strict=True) if own == kind]
            dice.setdefault(roll.name, []).extend([faces] if faces else [])
    typed = {name: own[0] if len(own) == 1 else own for name, own in dice.items() if own}
    whole = play | ({"dice": typed} if typed else {})
    whole["expect"] = {"success": outcome.success, "damage": outcome.damage}
    name = f"{outcome.maneuver.partition('/')[2]} {'succeeds' if outcome.success else 'fails'} with these dice"
    first, *rest = (f"{key}: {_on_one_line(value)}" for key, value in whole.items())
    lines = [f"- name: {_on_one_line(name)}", f"  scene: {_on_one_line(scene)}", "  play:", f"    - {first}"]
    return _added(text, "examples", "\n".join([*lines, *(f"      {each}" for each in rest)]))


def _on_one_line(value: Any) -> str:
    written = yaml.safe_dump([value], default_flow_style=True, width=10**9, allow_unicode=True, sort_keys=False)
    return written.strip()[1:-1]


def _added(text: str, section: str, entry: str) -> tuple[str, int] | None:
    """At the end of a top-level section. None if that is written in brackets, where lines cannot be added."""
    lines = text.rstrip("\n").split("\n")
    pieces = outline(lines)
    start = next((each for each in pieces if not each.path and fold(each.text) == section), None)
    if text.lstrip().startswith("{"):
        return None
    if start is None:
        return "\n".join([*lines, "", f"{section}:", indent(entry, "  "), ""]), len(lines) + 3
    if not re.fullmatch(r"[^:]*: *(#.*)?", lines[start.line - 1]):
        return None
    inside = [each for each in pieces if each.path[:1] == (start.text,)]
    first = lines[inside[0].line - 1] if inside else "  "
    margin = first[: len(first) - len(first.lstrip())]
    following = next((each.line for each in pieces if not each.path and each.line > start.line), len(lines) + 1)
    end = following - 1
    while end > start.line and (not lines[end - 1].strip() or lines[end - 1].startswith("#")):
        end -= 1
    gap = [""] if inside else []
    return "\n".join([*lines[:end], *gap, indent(entry, margin), *lines[end:], ""]), end + len(gap) + 1
