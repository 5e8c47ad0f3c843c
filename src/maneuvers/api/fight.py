"""The fight that callers hold."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, NoReturn

from maneuvers.api import fighting, resolving
from maneuvers.api.fight_records import Record, as_scene, with_opening, with_step, without_last_step
from maneuvers.api.fighting import FightState
from maneuvers.api.library import Library
from maneuvers.api.maneuver import Adjust, Choose, Defenses, Dice, Formulas, Maneuver, Using
from maneuvers.api.odds import Odds
from maneuvers.api.outcome import Outcome
from maneuvers.api.request import Request, Underway
from maneuvers.api.resolving import Played
from maneuvers.api.saved_rules import not_on_disk
from maneuvers.api.scene import Scene, Targets, state_of
from maneuvers.common.errors import Refused, expect_type, invalid
from maneuvers.common.places import named
from maneuvers.common.spelling import fold, hint, listed, quoted
from maneuvers.dice.die import RandomSource
from maneuvers.engine.play.arguments import Arguments
from maneuvers.engine.play.interactive import play_through, start_play
from maneuvers.engine.play.play import Play
from maneuvers.engine.play.questions import go_on
from maneuvers.engine.runtime.reasons import Absent, MissingTrait, NotAllowed, NotOnSheet, Reason
from maneuvers.engine.scenes.saving import Origin, save
from maneuvers.engine.scenes.state import SceneState
from maneuvers.events import Event, Line
from maneuvers.rules.reading.sources import PathLike
from maneuvers.wording import board
from maneuvers.wording.board import Row
from maneuvers.wording.refusals import in_words


class Table:
    """What all the moments of one fight share. `origin` grows as it is saved."""

    def __init__(self, library: Library, game: str, random: RandomSource, origin: Origin) -> None:
        self.library = library
        self.engine = library.engine(game)
        self.random = random
        self.origin = origin


class _Step(NamedTuple):
    """What a player has just done."""

    words: str
    played: Played | None = None


class Fight:
    """A fight at one moment. It never changes: each step gives the next. `Catalog.fight` makes one."""

    def __init__(self, table: Table, bout: FightState, record: Record, played: Played | None = None) -> None:
        self._table = table
        self._bout = bout
        self._record = record
        self._played = played

    @property
    def round(self) -> int:
        return self._bout.round

    @property
    def order(self) -> tuple[str, ...]:
        """Everyone, in this round's order."""
        return self._bout.position.order

    @property
    def up(self) -> str | None:
        """Whose turn it is."""
        return self._bout.position.up

    @property
    def down(self) -> tuple[str, ...]:
        return self._bout.position.down

    @property
    def is_over(self) -> bool:
        return self._bout.position.is_over

    @property
    def winner(self) -> str | None:
        """The side that has won. If the fight is over and there is none, everyone is down."""
        return self._bout.turns.winner(self._bout.position)

    @property
    def scene(self) -> Scene:
        """With its `progress`, so that `Catalog.fight` goes on from here."""
        return Scene(as_scene(self._bout, self._record), self._table.library, self._table.origin)

    @property
    def heading(self) -> str:
        """The round, as players say it."""
        with self._explaining():
            return board.heading(self._bout.turns, self._bout.position, self.round)

    @property
    def board(self) -> tuple[Row, ...]:
        with self._explaining():
            return board.rows(self._bout.turns, self._bout.position)

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the step that led here: any play, and then any passing of time."""
        return self._bout.events

    @property
    def outcome(self) -> Outcome | None:
        """Of the play that led here, if one did."""
        return Outcome(self._played, self._table.library, self._table.origin) if self._played else None

    @property
    def steps(self) -> tuple[str, ...]:
        """Each step that `undo` can take back, in a few words."""
        return tuple(str(each.get("step")) for each in self._record.history.undo)

    @property
    def log(self) -> tuple[tuple[Line, ...], ...]:
        """The lines that told the opening and each step since, but for the oldest of a long fight. It is saved."""
        return self._record.history.log

    @property
    def rolls_own(self) -> tuple[str, ...]:
        """The sides that `begin` never asks for dice."""
        return self._record.rolls_own

    @property
    def asks(self) -> tuple[str, ...]:
        """The choices that the game says to ask a player for, though they have a default."""
        return self._bout.turns.rules.asks

    def find(self, name: str) -> Maneuver:
        """The maneuver that a name means in this fight. Of namesakes, that is a house rule, or else the game's own."""
        engine, library = self._table.engine, self._table.library
        return Maneuver(library, engine, fighting.maneuver_id(engine.game, name))

    def maneuvers(self, actor: str | None = None, *, overrule: bool = False) -> list[str]:
        """The ids of what they may play now. Left out, the actor is whoever is up."""
        game = self._table.engine.game
        automatic = (game.rules[id].draft.id for id in game.listed() if game.rules[id].automatic)
        every = [*game.playable(defenses=False), *dict.fromkeys(automatic)]
        return [id for id in every if not self.refusals(id, actor=actor, overrule=overrule)]

    def targets(
        self, maneuver: str, *, actor: str | None = None, choose: Choose = None, overrule: bool = False
    ) -> list[str]:
        """The enemies who are not down on whom it may be played, or if there are none, anyone else on whom it may.

        It is empty for a maneuver that takes no target.
        """
        turns, position = self._bout.turns, self._bout.position
        if not turns.engine.program(self.find(maneuver).id).has_target or (actor is None and self.up is None):
            return []
        who = fighting.actor_in(self._bout, actor)

        def allowed(people: Iterable[str]) -> list[str]:
            given: dict[str, Any] = {"actor": who, "choose": choose, "overrule": overrule}
            return [each for each in people if each != who and not self.refusals(maneuver, target=each, **given)]

        return allowed(turns.enemies(position, who)) or allowed(turns.fighters)

    def defenses(self, maneuver: str, *, overrule: bool = False, **arguments: Any) -> list[str]:
        """The ids of the defenses that its target may declare now. It takes the other arguments of `play`."""
        every = self._table.engine.game.playable(defenses=True)
        return [id for id in every if not self.refusals(maneuver, defense=id, overrule=overrule, **arguments)]

    def assumed_defense(self, maneuver: str, **arguments: Any) -> str | None:
        """The id of the defense that its target has if none is named. It takes the other arguments of `play`."""
        with self._explaining():
            defense = self._declared(maneuver, Arguments(**arguments), True).preview().defense
        return defense.program.id if defense else None

    def assumed_choice(self, maneuver: str, name: str, **arguments: Any) -> Any:
        """The value that a choice has if it is not given, or None. It takes the other arguments of `play`."""
        expect_type("name", name, str, "the name of a choice")
        with suppress(Refused), self._explaining():
            id, engine, settled = self._aimed(maneuver, Arguments(**arguments), True)
            return resolving.assumed_choice(engine, id, self._bout.position.scene, settled, name)
        return None

    def options(self, maneuver: str, name: str, *, overrule: bool = False, **arguments: Any) -> list[Any]:
        """The values of a choice that are legal now. It takes the other arguments of `play`."""
        expect_type("name", name, str, "the name of a choice")
        with suppress(Refused), self._explaining():
            id, engine, settled = self._aimed(maneuver, Arguments(**arguments), overrule)
            return resolving.options(engine, id, self._bout.position.scene, settled, name)
        return []

    def refusals(self, maneuver: str, *, overrule: bool = False, **arguments: Any) -> list[str]:
        """Why it cannot be played now. Empty if it can. It takes the other arguments of `play`."""
        reasons: list[Reason]
        with self._explaining():
            try:
                reasons = self._declared(maneuver, Arguments(**arguments), overrule).refusals()
            except Refused as refusal:
                return refusal.reasons
            except NotAllowed as refusal:
                reasons = refusal.reasons
            except Absent as gap:
                reasons = [gap.reason]
            except MissingTrait as missing:
                reasons = [NotOnSheet(missing.who, missing.slot)]
            return in_words(self._bout.turns.engine, reasons)

    def odds(self, maneuver: str, *, of: Formulas = None, **arguments: Any) -> Odds:
        """Its exact odds as things stand, whoever's turn it is. It takes the other arguments of `play`."""
        from maneuvers.api import forecasting

        with self._explaining():
            id, engine, settled = self._aimed(maneuver, Arguments(**arguments), True)
        return forecasting.odds(engine, id, self._bout.position.scene, settled, of)

    def play(
        self,
        maneuver: str,
        *,
        actor: str | None = None,
        target: Targets = None,
        defense: Defenses = None,
        choose: Choose = None,
        adjust: Adjust = None,
        using: Using = None,
        dice: Dice = None,
        overrule: bool = False,
    ) -> "Fight":
        """Play it, and go on to whoever is up next. With `overrule`, what a turn allows does not count."""
        with self._explaining():
            bout = self._bout.afresh(dice)
            play = self._declared(maneuver, Arguments(actor, target, defense, choose, adjust, using), overrule)
            played = Played(play, play_through(play, bout.typed, self._table.random))
            return self._rolling_on(fighting.after_play(bout, played), _step_of(played))

    def begin(
        self, maneuver: str, *, dice: Dice = None, overrule: bool = False, **arguments: Any
    ) -> "Request[Fight] | Fight":
        """As `play`, but it stops to ask for each roll and each mid-play choice."""
        with self._explaining():
            bout = self._bout.afresh(dice)
            play = self._declared(maneuver, Arguments(**arguments), overrule)
            underway = Underway(
                play,
                self._table.random,
                lambda played: self._asking_on(fighting.after_play(bout, played), _step_of(played)),
                lambda log: tuple(resolving.events_in(play, log)),
                self._rolled_for(),
            )
            return underway.next_step(go_on(start_play(play, bout.typed, None)))

    def end_turn(self, *, dice: Dice = None) -> "Fight":
        """Whoever is up does no more, and the fight goes on to the next."""
        with self._explaining():
            return self._rolling_on(fighting.turn_ended(self._bout.afresh(dice)), self._passing())

    def begin_end_turn(self) -> "Request[Fight] | Fight":
        """As `end_turn`, but it stops to ask for any roll that the passing of time brings."""
        with self._explaining():
            return self._asking_on(fighting.turn_ended(self._bout.afresh()), self._passing())

    def with_scene(self, scene: Scene, step: str = "a correction") -> "Fight":
        """The fight with its scene changed by hand, as by `with_values`. `step` is what to call that."""
        expect_type("step", step, str, "text")
        state = fighting.without_progress(state_of(scene, self._table.engine))
        turns = fighting.turns_for(self._table.engine, state)
        with fighting.explaining(self._table.engine, state):
            bout = FightState(turns, turns.corrected(self._bout.position, state), self.round)
            return self._rolling_on(bout, _Step(step))

    def rolling_own(self, sides: Iterable[str]) -> "Fight":
        """The fight with just these sides rolling their own dice."""
        known = {fold(side): side for side in self._bout.turns.sides}
        given = [sides] if isinstance(sides, str) else list(map(str, sides))
        for side in (each for each in given if fold(each) not in known):
            raise invalid(
                named("sides"), "unknown-name", f"no side is called {quoted(side)}{hint(side, known.values())}"
            )
        record = self._record._replace(rolls_own=tuple(dict.fromkeys(known[fold(side)] for side in given)))
        return Fight(self._table, self._bout, record, self._played)

    def undo(self) -> "Fight":
        """The fight as it was before the last step."""
        if not self._record.history.undo:
            raise Refused(["There is nothing to undo."])
        scene, record = without_last_step(self._bout, self._record)
        bout = fighting.opened(self._table.engine, scene)
        with fighting.explaining(self._table.engine, scene):
            return Fight(self._table, fighting.to_next_turn(bout, self._table.random), record)

    def save(self, path: PathLike) -> list[str]:
        """As `Scene.save`, but it fails if another program has changed the file since this fight read or saved it."""
        expect_type("path", path, str | os.PathLike, "a path")
        table, scene = self._table, as_scene(self._bout, self._record)
        is_first = table.origin.rules is None
        table.origin, notices = save(scene, table.origin, Path(path), table.library.paths, only_if_unchanged=True)
        if is_first and (unnamed := not_on_disk(table.library, table.engine.game.id)):
            notices.append(f"{path} cannot name {listed(unnamed)}, given as text, so load that again to go on with it.")
        return notices

    def _explaining(self) -> AbstractContextManager[None]:
        return fighting.explaining(self._bout.turns.engine, self._bout.position.scene)

    def _aimed(self, maneuver: str, arguments: Arguments, overrule: bool) -> fighting.Aimed:
        return fighting.aimed(self._bout, self.find(maneuver).id, arguments, overrule=overrule)

    def _declared(self, maneuver: str, arguments: Arguments, overrule: bool) -> Play:
        return fighting.declared(self._bout, self.find(maneuver).id, arguments, overrule=overrule)

    def _passing(self) -> _Step:
        return _Step(f"the end of {self.up}'s turn" if self.up else "the passing of time")

    def _rolled_for(self) -> frozenset[str]:
        return frozenset(who for side in self.rolls_own for who in self._bout.turns.sides.get(side, ()))

    def _rolling_on(self, bout: FightState, step: _Step) -> "Fight":
        bout = fighting.to_next_turn(bout, self._table.random)
        return Fight(self._table, bout, with_step(self._record, step.words, self._bout, bout), step.played)

    def _asking_on(self, bout: FightState, step: _Step) -> "Request[Fight] | Fight":
        while True:
            bout, chore = fighting.next_chore(bout, self._table.random)
            if chore is None:
                return Fight(self._table, bout, with_step(self._record, step.words, self._bout, bout), step.played)
            reached = self._underway(bout, chore, step).asked(go_on(start_play(chore, bout.typed, None)))
            if isinstance(reached, Request):
                return reached
            bout = fighting.after_chore(bout, reached)

    def _underway(self, bout: FightState, chore: Play, step: _Step) -> "Underway[Fight]":
        return Underway(
            chore,
            self._table.random,
            lambda played: self._asking_on(fighting.after_chore(bout, played), step),
            lambda log: bout.events + fighting.told_of_chore(chore, log),
            self._rolled_for(),
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Fight cannot be pickled; keep its `scene`, and give that to `Catalog.fight`")

    def __repr__(self) -> str:
        return f"<Fight {self.heading}: {'over' if self.is_over else f'{self.up} is up'}>"


def opened(library: Library, scene: SceneState, origin: Origin, rng: Random | None, dice: Dice) -> Fight:
    table = Table(library, scene.cast.game.id, resolving.random_source(rng), origin)
    bout = fighting.opened(table.engine, scene).afresh(dice)
    with fighting.explaining(table.engine, scene):
        bout = fighting.to_next_turn(bout, table.random)
    return Fight(table, bout, with_opening(Record.of(scene), bout))


def _step_of(played: Played) -> _Step:
    play = played.play
    aim = f" against {listed(play.targets)}" if play.program.has_target else ""
    return _Step(f"{play.actor}'s {play.program.name}{aim}", played)
