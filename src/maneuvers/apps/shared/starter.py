"""The text of a new house-rule file."""

import json
import os
from pathlib import Path

from maneuvers.api.catalog import Catalog
from maneuvers.apps.shared.schemas import file_name, rulebook_schema
from maneuvers.common.shipped_files import DATA
from maneuvers.common.spelling import one_line, slug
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


def write_starter(catalog: Catalog, path: Path, game: str) -> tuple[str, str, Path]:
    """Write a new file and its schema, never over others. Gives its game, its rulebook and the schema's path."""
    library = catalog.library
    rules = library.engine(library.game_given(game)).game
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
    game = library.engine(library.game_given(game_id)).game
    shipped = game.drafts[game.ordinary].at.source.built_in
    header = _HEADER.format(game=game.id, rulebook=_rulebook(catalog, stem))
    if shipped:
        return header + (DATA / game.id / "starter.txt").read_text(encoding="utf-8")
    needed = ", ".join(f"{name}: 1" for name, trait in game.traits.by_name.items() if trait.required)
    scene = slug(next(iter(game.scenes), "")) or f"{{combatants: {{ann: {{{needed}}}, bo: {{{needed}}}}}}}"
    return header + _FOR_ANY_GAME.format(keys=", ".join(game.keys), scene=scene)
