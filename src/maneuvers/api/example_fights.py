"""Makes an example's plays as the steps of a fight."""

from collections.abc import Iterator
from random import Random
from typing import Any

from maneuvers.api import fighting
from maneuvers.api.example_checking import CheckedPlay
from maneuvers.api.example_plays import FreePlay, Step
from maneuvers.api.resolving import Played
from maneuvers.common.spelling import fold
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import Arguments, roles
from maneuvers.engine.play.interactive import play_through
from maneuvers.engine.scenes.editing import with_values
from maneuvers.engine.scenes.state import SceneState
from maneuvers.events import Damage, Event
from maneuvers.rules.reading.nodes import Node
from maneuvers.rules.records.file_records import ExpectRecord, PlayRecord


class FightPlay(FreePlay):
    """A step's events, and so its damage and its rolls, include those of the time that passes after it."""

    def __init__(self, engine: Engine, scene: SceneState, rng: Random) -> None:
        super().__init__(engine.in_a_fight, scene, rng)
        self._plain = engine
        with fighting.explaining(engine, scene):
            self._go_on(fighting.opened(engine, scene))

    def _go_on(self, bout: fighting.FightState) -> None:
        self.bout = fighting.to_next_turn(bout, self.rng.random)
        self.scene = self.bout.position.scene

    def prepare(self, play: PlayRecord, written: Node | None) -> None:
        bout = self.bout
        self.actor = roles(self.scene, play.actor or bout.position.up, None)[0]
        enemies = list(bout.turns.enemies(bout.position, self.actor)[:1]) or None
        self.targets = roles(self.scene, self.actor, list(play.target) or enemies)[1]
        if play.set:
            _, scene = with_values(self.scene, None, play.set, self.actor, self.targets)
            turns = fighting.turns_for(self._plain, scene)
            with fighting.explaining(self.engine, scene):
                self._go_on(fighting.FightState(turns, turns.corrected(bout.position, scene), bout.round))

    def play(self, step: CheckedPlay, arguments: Arguments) -> Step:
        success = True
        with fighting.explaining(self.engine, self.scene):
            bout = self.bout.afresh(step.record.dice)
            if step.record.next:
                self._go_on(fighting.turn_ended(bout))
            else:
                play = fighting.declared(bout, step.maneuver, arguments, overrule=False)
                played = Played(play, play_through(play, bout.typed, self.rng.random))
                success, self.actor, self.targets = played.success, play.actor, play.targets
                self._go_on(fighting.after_play(bout, played))
        events = self.bout.events
        return Step(success, lambda: _damage_in(events), lambda: events)

    def standings(self, expect: ExpectRecord) -> Iterator[tuple[str, Any, Any]]:
        position = self.bout.position
        if expect.up is not None:
            yield "whoever is up", fold(position.up or "none"), fold(expect.up)
        if expect.round is not None:
            yield "the round", self.bout.round, expect.round
        if expect.down is not None:
            yield "those who are down", sorted(map(fold, position.down)), sorted(map(fold, expect.down))
        if expect.winner is not None:
            yield "the winner", fold(self.bout.turns.winner(position) or "none"), fold(expect.winner)


def _damage_in(events: tuple[Event, ...]) -> dict[str, dict[str, int]]:
    damage: dict[str, dict[str, int]] = {}
    for blow in (event for event in events if isinstance(event, Damage) and event.amount):
        own = damage.setdefault(blow.who, {})
        own[blow.type] = own.get(blow.type, 0) + blow.amount
    return damage
