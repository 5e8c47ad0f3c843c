"""Simulates a fight, in one process or in several."""

import signal
import sys
from collections.abc import Callable, Iterator
from concurrent import futures
from random import Random
from typing import Any, NamedTuple

from maneuvers.analysis.simulation.simulator import Count, Simulator
from maneuvers.api.by_the_book import by_the_book
from maneuvers.api.fight_state import FightState
from maneuvers.api.library import Library, Texts, library_from
from maneuvers.api.plays import random_source
from maneuvers.api.simulation import Simulation
from maneuvers.common.errors import TooComplex, expect_type, invalid
from maneuvers.common.places import named
from maneuvers.engine.scenes.reader import checked_scene
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.scenes.writer import write_scene
from maneuvers.rules.reading.nodes import from_python

# Each batch has a seed of its own, so it does not matter which process plays it.
_BATCH = 50
# Python refuses a larger pool there.
_MOST_JOBS_ON_WINDOWS = 61


class Asked(NamedTuple):
    runs: int
    rounds: int
    jobs: int
    progress: Callable[[int], object] | None


class _Ready:
    """A simulator, which says what goes wrong in our own errors."""

    def __init__(self, library: Library, scene: SceneState, rounds: int) -> None:
        self.scene = scene
        self.start = start = FightState.opened(library.engine(scene.cast.game.id), scene)
        self.simulator = Simulator(start.turns, start.position, start.round, rounds)

    def batch(self, seed: int, runs: int) -> Count:
        with self.start.explaining():
            return self.simulator.fights(runs, seed)


def simulate(library: Library, scene: SceneState, asked: Asked, rng: Random | None, *, compare: bool) -> Simulation:
    for name in ("runs", "rounds", "jobs"):
        expect_type(name, getattr(asked, name), int, "a whole number")
        if getattr(asked, name) < 1:
            raise invalid(named(name), "bad-value", "this must be at least 1")
    if asked.progress is not None and not callable(asked.progress):
        raise invalid(named("progress"), "bad-value", "this must be a function that takes a number of fights")
    seed = int(random_source(rng)() * 2**53) << 32
    if not compare:
        return _simulated(library, scene, asked, seed)
    book_library, book_scene, notices = by_the_book(library, scene)
    simulation = _simulated(library, scene, asked, seed)
    simulation.book = _simulated(book_library, book_scene, asked, seed)
    simulation.notices += notices
    return simulation


def _simulated(library: Library, scene: SceneState, asked: Asked, seed: int) -> Simulation:
    ready, total = _Ready(library, scene, asked.rounds), Count()
    batches = ((seed + start, min(_BATCH, asked.runs - start)) for start in range(0, asked.runs, _BATCH))
    for count in _played(library, ready, batches, asked):
        total.add(count)
        if asked.progress:
            asked.progress(count.runs)
    house_rules = {each.source for each in library.documents if not each.record.define}
    return Simulation(ready.start, total, asked.rounds, house_rules)


def _played(library: Library, ready: _Ready, batches: Iterator[tuple[int, int]], asked: Asked) -> Iterator[Count]:
    # The first is played here, so that a mistake in the scene is reported at its line.
    yield ready.batch(*next(batches))
    jobs = min(asked.jobs, (asked.runs - 1) // _BATCH)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    if jobs < 2:
        yield from (ready.batch(*batch) for batch in batches)
        return
    game = ready.scene.cast.game.id
    given = library.texts(), game, write_scene(ready.scene), asked.rounds
    # Naming it loads Python's processes, which is slow, and which a browser's Python does not have.
    pool = futures.ProcessPoolExecutor(jobs, initializer=_set_up, initargs=given)
    try:
        yield from pool.map(_in_a_job, batches)
    except futures.BrokenExecutor:
        raise TooComplex("one of the jobs was stopped, perhaps for lack of memory; try fewer") from None
    finally:
        pool.shutdown(cancel_futures=True)


_of_this_job: list[_Ready] = []


def _set_up(texts: Texts, game: str, scene: dict[str, Any], rounds: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A Ctrl+C is for the process that started this one.
    library = library_from(texts)
    _of_this_job.append(_Ready(library, checked_scene(from_python(scene, "scene"), library.game(game)), rounds))


def _in_a_job(batch: tuple[int, int]) -> Count:
    return _of_this_job[0].batch(*batch)
