"""Small questions about a catalog that a front end asks."""

from maneuvers.api.catalog import Catalog
from maneuvers.api.samples import named_sample
from maneuvers.api.scene import Scene


def sample_named(catalog: Catalog, game: str, name: str) -> Scene:
    """Unlike `Catalog.scene`, it never takes the name for a file's. With no name, it is two blank sheets."""
    library = catalog.library
    rules = library.game(game)
    if not name:
        sheet = {name: max(1, trait.min or 1) for name, trait in rules.traits.by_name.items() if trait.required}
        return catalog.scene({"game": game, "combatants": {"ann": sheet, "bo": sheet}})
    name, node, state = named_sample(rules, name)
    return Scene(state, library, written=node, sample=name)


def has_house_rules(catalog: Catalog, game: str) -> bool:
    """The file that defines a homebrew game is its book."""
    return any(each.game == game and not each.record.define for each in catalog.library.documents)


def first_maneuver_in(catalog: Catalog, file: str) -> str | None:
    library = catalog.library
    games = (library.game(each.game) for each in library.documents if each.source.name == file)
    return next((id for game in games for id in game.listed() if game.drafts[id].at.source.name == file), None)


def is_an_attack(catalog: Catalog, id: str) -> bool:
    game = catalog.library.game(catalog[id].game)
    return game.ordinary in game.rules[id].lineage


def missing_rules(scene: Scene) -> list[str]:
    """A warning for each house rule that a saved fight was played with, and is now opened without."""
    return [each.message for each in scene.warnings if each.code == "other-rules"]
