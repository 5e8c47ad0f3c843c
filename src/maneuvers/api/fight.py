"""The fight that callers hold."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NoReturn, Unpack

from maneuvers.api.fight_state import FightState, PlayInFight, maneuver_id
from maneuvers.api.library import Library
from maneuvers.api.maneuver import Maneuver
from maneuvers.api.odds import Odds, exact_odds
from maneuvers.api.offers import Offers
from maneuvers.api.outcome import Outcome
from maneuvers.api.plays import (
    AttackArguments,
    Dice,
    FinishedPlay,
    Formulas,
    PlayArguments,
    events_in,
    random_source,
    read_arguments,
    takes_a_play,
)
from maneuvers.api.request import PlayInProgress, Request
from maneuvers.api.scene import Scene, state_of
from maneuvers.common.errors import Refused, expect_type, invalid
from maneuvers.common.places import named
from maneuvers.common.spelling import fold, hint, listed, quoted
from maneuvers.dice.die import RandomSource
from maneuvers.engine.play.arguments import Arguments
from maneuvers.engine.play.interactive import start_play
from maneuvers.engine.play.play import Play
from maneuvers.engine.play.questions import go_on
from maneuvers.engine.scenes.history import NO_HISTORY
from maneuvers.engine.scenes.lineup import Progress
from maneuvers.engine.scenes.reader import checked_scene
from maneuvers.engine.scenes.saving import Origin, save
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.scenes.writer import write_scene
from maneuvers.events import Event, Line
from maneuvers.rules.reading.nodes import from_python
from maneuvers.rules.reading.sources import PathLike
from maneuvers.wording import board
from maneuvers.wording.board import BoardRow
from maneuvers.wording.explanation import lines_of


class _FightContext:
    """What all the moments of one fight share. `origin` grows as it is saved."""

    def __init__(self, library: Library, game: str, random: RandomSource, origin: Origin) -> None:
        self.library = library
        self.engine = library.engine(game)
        self.random = random
        self.origin = origin


class Fight:
    """A fight at one moment. It never changes: each step gives the next. `Catalog.fight` makes one."""

    def __init__(
        self, context: _FightContext, state: FightState, progress: Progress, played: FinishedPlay | None = None
    ) -> None:
        self._context = context
        self._state = state
        # Its round, order and fighter who is up are out of date: `state` has those.
        self._progress = progress
        self._played = played

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def order(self) -> tuple[str, ...]:
        """Everyone, in this round's order."""
        return self._state.position.order

    @property
    def up(self) -> str | None:
        """Whose turn it is."""
        return self._state.position.up

    @property
    def down(self) -> tuple[str, ...]:
        return self._state.position.down

    @property
    def is_over(self) -> bool:
        return self._state.position.is_over

    @property
    def winner(self) -> str | None:
        """The side that has won. If the fight is over and there is none, everyone is down."""
        return self._state.turns.winner(self._state.position)

    @property
    def scene(self) -> Scene:
        """With its `progress`, so that `Catalog.fight` goes on from here."""
        return Scene(self._state.as_scene(self._progress), self._context.library, self._context.origin)

    @property
    def heading(self) -> str:
        """The round, as players say it."""
        with self._state.explaining():
            return board.heading(self._state.turns, self._state.position, self.round)

    @property
    def board(self) -> tuple[BoardRow, ...]:
        with self._state.explaining():
            return board.rows(self._state.turns, self._state.position)

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the step that led here: any play, and then any passing of time."""
        return self._state.events

    @property
    def outcome(self) -> Outcome | None:
        """Of the play that led here, if one did."""
        return Outcome(self._played, self._context.library, self._context.origin) if self._played else None

    @property
    def steps(self) -> tuple[str, ...]:
        """Each step that `undo` can take back, in a few words."""
        return tuple([str(each.get("step")) for each in self._progress.history.undo])

    @property
    def log(self) -> tuple[tuple[Line, ...], ...]:
        """The lines that told the opening and each step since, but for the oldest of a long fight. It is saved."""
        return self._progress.history.log

    @property
    def rolls_own(self) -> tuple[str, ...]:
        """The sides that `begin` never asks for dice."""
        return self._progress.rolls_own

    @property
    def asks(self) -> tuple[str, ...]:
        """The choices that the game says to ask a player for, though they have a default."""
        return self._state.turns.rules.asks

    def find(self, name: str) -> Maneuver:
        """The maneuver that a name means in this fight. Of namesakes, that is a house rule, or else the game's own."""
        engine = self._context.engine
        return Maneuver(self._context.library, engine, maneuver_id(engine.game, name))

    def maneuvers(self, actor: str | None = None, *, overrule: bool = False) -> list[str]:
        """The ids of what they may play now. Left out, the actor is whoever is up."""
        game = self._context.engine.game
        automatic = (game.rules[id].draft.id for id in game.listed() if game.rules[id].automatic)
        every = [*game.playable(defenses=False), *dict.fromkeys(automatic)]
        return [id for id in every if self._declared(id, Arguments(actor), overrule).is_allowed()]

    def targets(
        self,
        maneuver: str,
        *,
        actor: str | None = None,
        choose: Mapping[str, Any] | None = None,
        overrule: bool = False,
    ) -> list[str]:
        """The enemies who are not down on whom it may be played, or if there are none, anyone else on whom it may.

        It is empty for a maneuver that takes no target.
        """
        turns, declared = self._state.turns, self._declared(maneuver, Arguments(actor, choose=choose), overrule)
        if not turns.engine.program(declared.id).has_target or (actor is None and self.up is None):
            return []
        who = self._state.actor(actor)

        def allowed(people: Iterable[str]) -> list[str]:
            return [each for each in people if each != who and declared.with_arguments(target=each).is_allowed()]

        return allowed(turns.enemies(self._state.position, who)) or allowed(turns.fighters)

    @takes_a_play
    def refusals(self, maneuver: str, *, overrule: bool = False, **play: Unpack[PlayArguments]) -> list[str]:
        """Why it cannot be played now. Empty if it can."""
        return self._declared(maneuver, read_arguments(play), overrule).refusals()

    @takes_a_play
    def defenses(self, maneuver: str, *, overrule: bool = False, **play: Unpack[AttackArguments]) -> list[str]:
        """The ids of the defenses that its target may declare now, and of the maneuvers that may interrupt it."""
        return self._declared(maneuver, read_arguments(play, but="defense"), overrule).defenses()

    @takes_a_play
    def options(self, maneuver: str, name: str, *, overrule: bool = False, **play: Unpack[PlayArguments]) -> list[Any]:
        """The values of a choice that are legal now."""
        return self._declared(maneuver, read_arguments(play), overrule).options(name)

    @takes_a_play
    def assumed_defense(self, maneuver: str, **play: Unpack[PlayArguments]) -> str | None:
        """The id of the defense that its target has if none is named."""
        return self._declared(maneuver, read_arguments(play), overrule=True).assumed_defense()

    @takes_a_play
    def assumed_choice(self, maneuver: str, name: str, **play: Unpack[PlayArguments]) -> Any:
        """The value that a choice has if it is not given, or None."""
        return self._declared(maneuver, read_arguments(play), overrule=True).assumed_choice(name)

    @takes_a_play
    def odds(self, maneuver: str, *, of: Formulas = None, **play: Unpack[PlayArguments]) -> Odds:
        """Its exact odds as things stand, whoever's turn it is."""
        return exact_odds(self._declared(maneuver, read_arguments(play), overrule=True), of)

    @takes_a_play
    def play(
        self, maneuver: str, *, dice: Dice = None, overrule: bool = False, **play: Unpack[PlayArguments]
    ) -> "Fight":
        """Play it, and go on to whoever is up next. With `overrule`, what a turn allows does not count."""
        state, declared = self._state.new_step(dice), self._declared(maneuver, read_arguments(play), overrule)
        with declared.explaining():
            played = state.rolled(declared.due(), self._context.random)
            return self._after_step(state.after_play(played).to_next_turn(self._context.random), played)

    @takes_a_play
    def begin(
        self, maneuver: str, *, dice: Dice = None, overrule: bool = False, **play: Unpack[PlayArguments]
    ) -> "Request[Fight] | Fight":
        """As `play`, but it stops to offer interruptions, and to ask for each roll and each mid-play choice."""
        state, declared = self._state.new_step(dice), self._declared(maneuver, read_arguments(play), overrule)

        def finish(played: FinishedPlay) -> "Request[Fight] | Fight":
            return self._ask_for_upkeep(state.after_play(played), played)

        def start(due: Play) -> "Request[Fight] | Fight":
            tell = partial(events_in, due)
            return PlayInProgress(due, self._context.random, finish, tell, self._rolled_for()).start(state.typed)

        return Offers(start).begin(declared)

    def end_turn(self, *, dice: Dice = None) -> "Fight":
        """Whoever is up does no more, and the fight goes on to the next."""
        with self._state.explaining():
            state = self._state.new_step(dice).turn_ended()
        return self._after_step(state.to_next_turn(self._context.random), self._name_of_passing())

    def begin_end_turn(self) -> "Request[Fight] | Fight":
        """As `end_turn`, but it stops to ask for any roll that the passing of time brings."""
        with self._state.explaining():
            return self._ask_for_upkeep(self._state.new_step().turn_ended(), self._name_of_passing())

    def with_scene(self, scene: Scene, step: str = "a correction") -> "Fight":
        """The fight with its scene changed by hand, as by `with_values`. `step` is what to call that."""
        expect_type("step", step, str, "text")
        state = self._state.corrected(self._context.engine, state_of(scene, self._context.engine))
        return self._after_step(state.to_next_turn(self._context.random), step)

    def rolling_own(self, sides: Iterable[str]) -> "Fight":
        """The fight with just these sides rolling their own dice."""
        known = {fold(side): side for side in self._state.turns.sides}
        given = [sides] if isinstance(sides, str) else list(map(str, sides))
        for side in (each for each in given if fold(each) not in known):
            message = f"no side is called {quoted(side)}{hint(side, known.values())}"
            raise invalid(named("sides"), "unknown-name", message)
        progress = self._progress._replace(rolls_own=tuple(dict.fromkeys(known[fold(side)] for side in given)))
        return Fight(self._context, self._state, progress, self._played)

    def undo(self) -> "Fight":
        """The fight as it was before the last step."""
        if not self._progress.history.undo:
            raise Refused(["There is nothing to undo."])
        engine = self._context.engine
        history, written = self._progress.history.undone(_as_data(self._state))
        state = FightState.opened(engine, checked_scene(from_python(written, "undo"), engine.game))
        return Fight(self._context, state.to_next_turn(self._context.random), self._progress._replace(history=history))

    def save(self, path: PathLike) -> list[str]:
        """As `Scene.save`, but it fails if another program has changed the file since this fight read or saved it."""
        expect_type("path", path, str | os.PathLike, "a path")
        context, scene = self._context, self._state.as_scene(self._progress)
        is_first = context.origin.rules is None
        context.origin, notices = save(scene, context.origin, Path(path), context.library.paths, only_if_unchanged=True)
        if is_first and (unnamed := context.library.given_as_text(context.engine.game.id)):
            notices.append(f"{path} cannot name {listed(unnamed)}, given as text, so load that again to go on with it.")
        return notices

    def _declared(self, maneuver: str, arguments: Arguments, overrule: bool) -> PlayInFight:
        return PlayInFight(self._state, maneuver, arguments, overrule=overrule)

    def _name_of_passing(self) -> str:
        return f"the end of {self.up}'s turn" if self.up else "the passing of time"

    def _rolled_for(self) -> frozenset[str]:
        return frozenset(who for side in self.rolls_own for who in self._state.turns.sides.get(side, ()))

    def _after_step(self, state: FightState, step: FinishedPlay | str) -> "Fight":
        """`step` is the play that was made, or what to call anything else."""
        name, played = (step, None) if isinstance(step, str) else (_name_of(step.play), step)
        history = self._progress.history.with_step(name, _as_data(self._state), _as_data(state), lines_of(state.events))
        return Fight(self._context, state, self._progress._replace(history=history), played)

    def _ask_for_upkeep(self, state: FightState, step: FinishedPlay | str) -> "Request[Fight] | Fight":
        """Goes on to whoever is up next, unless a roll on the way must be asked for."""
        random = self._context.random

        def finish(played: FinishedPlay) -> "Request[Fight] | Fight":
            return self._ask_for_upkeep(state.after_upkeep(played), step)

        # A loop, since time may pass too often for `finish` to call itself each time.
        with state.explaining():
            while True:
                state, upkeep = state.to_next_upkeep(random)
                if upkeep is None:
                    return self._after_step(state, step)
                tell = partial(state.events_with_upkeep, upkeep)
                in_progress = PlayInProgress(upkeep, random, finish, tell, self._rolled_for())
                reached = in_progress.asked(go_on(start_play(upkeep, state.typed, None)))
                if isinstance(reached, Request):
                    return reached
                state = state.after_upkeep(reached)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Fight cannot be pickled; keep its `scene`, and give that to `Catalog.fight`")

    def __repr__(self) -> str:
        return f"<Fight {self.heading}: {'over' if self.is_over else f'{self.up} is up'}>"


def open_fight(library: Library, scene: SceneState, origin: Origin, rng: Random | None, dice: Dice) -> Fight:
    context = _FightContext(library, scene.cast.game.id, random_source(rng), origin)
    state = FightState.opened(context.engine, scene).new_step(dice).to_next_turn(context.random)
    progress = scene.cast.lineup.progress or Progress()
    if progress.history == NO_HISTORY:
        progress = progress._replace(history=NO_HISTORY.with_logged("The fight begins", lines_of(state.events)))
    return Fight(context, state, progress)


def _as_data(state: FightState) -> dict[str, Any]:
    """The part of the scene that an undo restores."""
    return write_scene(state.as_scene(Progress()))


def _name_of(play: Play) -> str:
    aim = f" against {listed(play.targets)}" if play.program.has_target else ""
    return f"{play.actor}'s {play.program.name}{aim}"
