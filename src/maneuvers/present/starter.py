"""The text of a new house-rule file."""

from pathlib import Path

from maneuvers.api.catalog import Catalog
from maneuvers.api.inside import library_of
from maneuvers.checking.documents import tidied
from maneuvers.ground.files import DATA, SCHEMAS
from maneuvers.ground.spelling import one_line, slug
from maneuvers.model.game import Game
from maneuvers.present.schemas import file_name
from maneuvers.writing.files import Contents, write

_HEADER = """\
# yaml-language-server: $schema={schema}
#
# House rules for {name}. After each edit:
#   maneuvers validate {file}      finds mistakes
#   maneuvers test {file}          runs the examples
# `maneuvers show {game}` lists every name that a formula can use.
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


def write_starter(catalog: Catalog, path: Path, game: str) -> tuple[str, str]:
    """Write a new file, never over another. Gives the id of its game and the name of its rulebook."""
    library = library_of(catalog)
    rules = library.engine(library.game_given(game)).game
    rulebook = tidied(path.stem)
    if rulebook in library.shipped.rulebooks:
        rulebook = f"{rulebook}-house"
    write(path, Contents(_starter(rules, rulebook, path.name)), only_new=True)
    return rules.id, rulebook


def _starter(game: Game, rulebook: str, file: str) -> str:
    """A built-in game has a starter of its own. A homebrew game gets a general one."""
    shipped = game.drafts[game.ordinary].at.source.built_in
    schema = SCHEMAS / file_name("rulebook", game.id if shipped else None)
    header = _HEADER.format(
        schema=schema.as_uri(), name=one_line(game.name), file=one_line(file), game=game.id, rulebook=rulebook
    )
    if shipped:
        return header + (DATA / game.id / "starter.txt").read_text(encoding="utf-8")
    needed = ", ".join(f"{name}: 1" for name, trait in game.traits.by_name.items() if trait.required)
    scene = slug(next(iter(game.scenes), "")) or f"{{combatants: {{ann: {{{needed}}}, bo: {{{needed}}}}}}}"
    return header + _FOR_ANY_GAME.format(keys=", ".join(game.keys), scene=scene)
