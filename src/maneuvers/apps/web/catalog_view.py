"""A game's cards, from any of which a house rule can be started."""

from functools import partial

from nicegui import ui

from maneuvers import Catalog
from maneuvers.apps.shared.additions import game_of, with_house_rule
from maneuvers.apps.shared.folder import Folder
from maneuvers.apps.shared.one_card import card_as_html
from maneuvers.apps.web.frame import address, box, button, field, game_names, link, named, telling_errors
from maneuvers.apps.web.write_view import catalog_or_the_book
from maneuvers.common.spelling import fold


def catalog_view(folder: Folder, game: str, file: str) -> None:
    """`file` is the one that was open, to which a new rule goes if it is for this game."""
    catalog, rules = catalog_or_the_book(folder), folder.files("rules")
    of_files = (
        id for name in sorted(rules, key=file.__ne__) for id in catalog.games if fold(id) == game_of(rules[name].text)
    )
    game = game if game in catalog.games else next(of_files, catalog.games[0])
    with named(box("files", "nav"), "Games"):
        for id, name in game_names(catalog).items():
            link(name, address("/catalog", game=id, file=file), "file").props["aria-current"] = (
                "page" if id == game else "false"
            )
    search = field(ui.input("Search")).props("autofocus").classes("search")
    shown = {}
    with box("catalog"):
        for maneuver in (each for each in catalog.values() if each.game == game and not each.replaced_by):
            with box("stack") as shown[fold(f"{maneuver.name} {maneuver.id} {maneuver.summary}")]:
                ui.html(card_as_html(catalog, maneuver.id), sanitize=False)  # Its template escapes what authors wrote.
                made = button(
                    "Make a house rule from this", partial(_make_a_house_rule, folder, catalog, maneuver.id, file)
                )
                named(made, f"Make a house rule from this: {maneuver.name}")

    def narrow() -> None:
        for words, card in shown.items():
            card.set_visibility(all(fold(word) in words for word in search.value.split()))

    search.on_value_change(narrow)


def _make_a_house_rule(folder: Folder, catalog: Catalog, id: str, open_file: str) -> None:
    game = catalog[id].game
    with telling_errors():
        for name, file in sorted(folder.files("rules").items(), key=lambda each: each[0] != open_file):
            added = with_house_rule(file.text, catalog, id) if game_of(file.text) == fold(game) else None
            if added and folder.save(name, added[0], file):
                ui.navigate.to(address("/", file=name, line=added[1]))
                return
        name, added = folder.unused_name("house"), with_house_rule(f"game: {game}\n", catalog, id)
        assert added is not None
        folder.create(name, added[0])
        ui.navigate.to(address("/", file=name, line=added[1]))
