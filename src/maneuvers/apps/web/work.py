"""The slow work behind the pages. Each task is run in another process, and tells its results as it gets them."""

import signal
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from multiprocessing.connection import Connection
from random import Random
from typing import Any, NamedTuple

from maneuvers import Catalog, Fight, ManeuverError, Scene
from maneuvers.apps.shared.comparison import aim_of, compared, in_a_line
from maneuvers.apps.shared.deck import DeckOptions, make_deck
from maneuvers.wording.value_words import percent

Tell = Callable[[str, Any], None]
# What a button would play: a maneuver, and its arguments.
Plays = Mapping[str, tuple[str, dict[str, Any]]]
# Balance takes seconds, and each edit or move to another maneuver throws it away, so it waits for a longer pause.
_BALANCE_PAUSE_SECONDS = 0.75


class Tested(NamedTuple):
    """An example that has been run."""

    name: str
    file: str
    line: int
    failures: list[str]


def run(pipe: "Connection[Any, Any]", task: Callable[..., None], arguments: tuple[Any, ...]) -> None:
    """What comes with `done` is why it could not be finished, if it could not."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A Ctrl+C is for the server.
    with suppress(ConnectionError):
        try:
            task(lambda kind, value: pipe.send((kind, value)), *arguments)
            pipe.send(("done", ""))
        except ManeuverError as error:
            pipe.send(("done", in_a_line(error)))
        except RecursionError:
            pipe.send(("done", "Some formulas depend on each other too deeply."))


def odds(tell: Tell, catalog: Catalog, id: str, scene: Scene, defense: str | None, choose: dict[str, Any]) -> None:
    tell("odds", compared(catalog, id, scene, defense, choose))


def examples_and_balance(tell: Tell, catalog: Catalog, id: str) -> None:
    own = {(each["from"]["file"], each["from"]["line"]) for each in catalog[id].to_dict()["examples"]}
    examples = (each for each in catalog.examples() if (each.file, each.line) in own)
    tell("examples", [Tested(each.name, each.file, each.line, each.run()) for each in examples])
    time.sleep(_BALANCE_PAUSE_SECONDS)
    balance(tell, catalog, id)


def balance(tell: Tell, catalog: Catalog, *ids: str) -> None:
    tell("balance", catalog.balance(*ids, progress=lambda done, total: tell("progress", done / total)))


def chances(tell: Tell, catalog: Catalog, scene: Scene, plays: Plays) -> None:
    """The scene is that of a fight."""
    fight = catalog.fight(scene)
    for button, (id, arguments) in plays.items():
        with suppress(ManeuverError):
            tell(button, _chance(catalog, fight, id, arguments))


def _chance(catalog: Catalog, fight: Fight, id: str, arguments: dict[str, Any]) -> str:
    label, formula = aim_of(catalog, id) or ("", "")
    found = fight.odds(id, of=formula or None, **arguments)
    chance = found.of[formula].get(True, Fraction()) if formula else found.success
    means = (own for who, own in found.mean.items() if who != arguments["actor"])
    damage = ", ".join(f"{float(mean):.1f} {kind}" for own in means for kind, mean in own.items() if mean)
    if chance == 1 and not damage:
        return ""
    return " · ".join(filter(None, (f"{percent(chance, 0)} {label}".strip(), damage)))


def simulate(tell: Tell, catalog: Catalog, scene: Scene, runs: int, compare: bool) -> None:
    done = 0

    def progress(more: int) -> None:
        nonlocal done
        done += more
        tell("progress", done / runs / (2 if compare else 1))

    tell("simulation", catalog.simulate(scene, runs=runs, rng=Random(1), compare=compare, progress=progress))


def deck(tell: Tell, catalog: Catalog, wanted: DeckOptions) -> None:
    tell("deck", make_deck(catalog, wanted).page)
