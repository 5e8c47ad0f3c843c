"""Chooses the cards of a deck, and writes it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from maneuvers.api.catalog import Catalog
from maneuvers.api.library import Library
from maneuvers.api.plays import DeclaredPlay
from maneuvers.api.samples import named_sample
from maneuvers.api.scene import Scene, state_of
from maneuvers.apps.shared.chart import Player
from maneuvers.apps.shared.deck_page import SIZES, deck_page
from maneuvers.apps.shared.listing import ids_in_order
from maneuvers.common.errors import InvalidRules, TooComplex, invalid
from maneuvers.common.places import NOWHERE, named
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.scenes.writer import write_scene
from maneuvers.rules.checking.documents import TopKeys
from maneuvers.rules.writing.files import Contents, write
from maneuvers.rules.writing.marks import marked
from maneuvers.wording.status import current, status_of

_FOE = "a sample foe"
_NOT_PAGES = (".pdf", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".doc", ".docx", ".odt", ".rtf", ".epub", ".zip")


class Wanted(NamedTuple):
    """With no `names`, it is every maneuver of the `games` or of all games, or all that the scene's actor can do."""

    names: Sequence[str] = ()
    games: Sequence[str] = ()
    scene: Scene | None = None
    actor: str | None = None
    targets: Sequence[str] | None = None
    size: str = next(iter(SIZES))
    supporting: bool = True


class Deck(NamedTuple):
    """The ids on the cards, each as its latest replacement, and those that were left out as banned."""

    cards: list[str]
    banned: list[str]
    page: str


def write_deck(catalog: Catalog, path: Path, wanted: Wanted) -> tuple[Deck, list[str]]:
    """With any notices."""
    _refuse_other_files(path)
    deck = make_deck(catalog, wanted)
    return deck, write(path, Contents(marked(deck.page, "markup")))


def make_deck(catalog: Catalog, wanted: Wanted) -> Deck:
    library = catalog.library
    player, games = None, list(map(library.game_given, wanted.games))
    if wanted.scene:
        if set(games) - {wanted.scene.game}:
            raise invalid(named("--game"), "bad-value", f"the scene is for {wanted.scene.game}; leave out `--game`")
        games, player = [wanted.scene.game], _player(library, wanted.scene, wanted)
    chosen: dict[str, Engine] = {}
    banned: dict[str, None] = {}
    for engine, id in _wanted(library, wanted.names, games):
        latest = id
        while current(engine.game, latest) != latest:
            latest = current(engine.game, latest)
        status = status_of(engine.game, latest)
        if status_of(engine.game, id).banned or status.banned:
            banned[id] = None
        elif wanted.names or ((wanted.supporting or not status.supporting) and _can_play(engine, latest, player)):
            chosen[latest] = engine
    if not chosen:
        why = "there are no maneuvers to put on them"
        if player and not wanted.names:
            why = f"{player.name} can do nothing in this scene; `maneuvers list --scene` says why"
        elif banned:
            why = f"{', '.join(banned)} cannot be played at this table"
        raise invalid(NOWHERE, "bad-value", f"no cards were written: {why}")
    return Deck(list(chosen), list(banned), deck_page(library, chosen, player, wanted.size, whole=not wanted.names))


def _player(library: Library, scene: Scene, wanted: Wanted) -> Player:
    """One who is alone faces a foe from the game's first sample, or else their own double."""
    engine = library.engine(scene.game)
    who, targets = scene.roles(wanted.actor, wanted.targets)
    if len(scene.combatants) == 1:
        samples = (named_sample(engine.game, name).scene for name in engine.game.scenes)
        foes = (write_scene(each)["combatants"][each.cast.target] for each in samples if each.cast.target)
        sheet = next(foes, scene.to_dict()["combatants"][who])
        scene, targets = scene.with_combatant(_FOE, sheet | {"conditions": []}), (_FOE,)
    return Player(state_of(scene, engine), who, targets)


def _can_play(engine: Engine, id: str, player: Player | None) -> bool:
    try:
        return player is None or DeclaredPlay(engine, id, player.scene, player.arguments).is_allowed()
    except (InvalidRules, TooComplex):
        return True  # Its card says what is wrong.


def _wanted(library: Library, names: Sequence[str], games: list[str]) -> list[tuple[Engine, str]]:
    if not names:
        engines = map(library.engine, games or library.games)
        return [(engine, id) for engine in engines for id in ids_in_order(engine.game)]
    found = [library.find(name, games[0] if len(games) == 1 else None) for name in names]
    for engine, id in found:
        game = engine.game.id
        if games and game not in games:
            raise invalid(named("--game"), "bad-value", f"`{id}` is a {game} maneuver; add `--game {game}`")
    return found


def _refuse_other_files(path: Path) -> None:
    if path.suffix.lower() in _NOT_PAGES:
        message = (
            f"the deck is a web page, so name it {path.stem}.html; for a PDF, open that, press Print and save as PDF"
        )
        raise invalid(named(str(path)), "unwritable-file", message)
    try:
        if not path.is_file():
            return
        named_as_ours = any(each.suffix.lower() in (".yaml", ".yml", ".json") for each in (path, path.resolve()))
    except (OSError, ValueError):
        return  # Writing will say what is wrong with the path.
    if named_as_ours or TopKeys.of_file(path).are_ours:
        message = "this looks like a rulebook or a scene, so it was left as it is; name a page such as deck.html"
        raise invalid(named(str(path)), "unwritable-file", message)
