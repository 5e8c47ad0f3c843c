"""A fight at the table: what may be played now, and all that happens between one turn and the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from maneuvers.api.resolving import FAULTS, Played, events_in, explained
from maneuvers.common import limits
from maneuvers.common.errors import Refused, UnknownId, invalid, problem
from maneuvers.common.places import named
from maneuvers.dice.die import RandomSource
from maneuvers.dice.typed_faces import TypedDice
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import Arguments, roles, settle
from maneuvers.engine.play.interactive import play_through
from maneuvers.engine.play.play import Play
from maneuvers.engine.play.typed_dice import typed_dice
from maneuvers.engine.runtime.log import Entry
from maneuvers.engine.runtime.reasons import Absent, MissingTrait, NotAllowed
from maneuvers.engine.scenes.state import SceneState
from maneuvers.engine.turns import Position, Stage, Turns
from maneuvers.events import Event, Line, Said
from maneuvers.formulas.scope import Unavailable
from maneuvers.formulas.terms import Dice
from maneuvers.rules.model import ids
from maneuvers.rules.model.game import Game
from maneuvers.rules.reading.nodes import Text
from maneuvers.wording import board


class FightState(NamedTuple):
    """A fight at one moment, with what has happened since a player last did something."""

    turns: Turns
    position: Position
    round: int
    events: tuple[Event, ...] = ()
    # Faces that were typed in and are not used yet.
    typed: TypedDice | None = None
    # How often time has passed since then.
    passes: int = 0

    def afresh(self, dice: Any = None) -> "FightState":
        """Ready for a player's next step."""
        scene = self.position.scene
        typed = typed_dice(self.turns.engine.game, dice, gear_dice=bool(scene.cast.gear_dice)) if dice else None
        return FightState(self.turns, self.position, self.round, typed=typed)


@contextmanager
def explaining(engine: Engine, scene: SceneState) -> Iterator[None]:
    """Turns the machine's faults into our errors."""
    try:
        yield
    except FAULTS as fault:
        at = engine.game.fight.down.at if engine.game.fight else named("fight")
        raise explained(fault, engine, scene.cast, at) from None


def opened(engine: Engine, scene: SceneState) -> FightState:
    """Before any order is rolled, or else where the scene's `progress` says."""
    lineup = scene.cast.lineup
    turns = turns_for(engine, scene)
    with explaining(engine, scene):
        position = turns.start(without_progress(scene), lineup.progress)
    return FightState(turns, position, lineup.progress.round if lineup.progress else 1)


def turns_for(engine: Engine, scene: SceneState) -> Turns:
    game = engine.game
    if game.fight is None:
        message = f"{game.id} does not say how a fight runs; give it `fight:`, with at least `down`"
        raise invalid(game.drafts[game.ordinary].at._replace(line=1, column=1, end_line=0), "missing-key", message)
    turns = Turns(engine, scene)
    if len(turns.sides) < 2:
        at = scene.cast.places[turns.fighters[0]]
        raise invalid(at, "missing-key", "a fight needs two sides, and everyone here is on one")
    return turns


def without_progress(scene: SceneState) -> SceneState:
    return scene._replace(cast=scene.cast._replace(lineup=scene.cast.lineup._replace(progress=None)))


def _defense_named(game: Game, name: Any) -> Any:
    """The id that a bare slug means at the table. Anything else is left for the usual reading, and its errors."""
    if isinstance(name, dict):
        return {who: _defense_named(game, each) for who, each in name.items()}
    if isinstance(name, list | tuple):
        return [_defense_named(game, each) for each in name]
    id = ids.at_the_table(game, name) if isinstance(name, str) else None
    return name if id is None else Text.of(id, name.at) if isinstance(name, Text) else id


def maneuver_id(game: Game, name: Any) -> str:
    if id := ids.at_the_table(game, str(name)):
        return id
    found = [id for id in ids.matches(game, str(name)) if not game.drafts[id].template]
    try:
        return ids.only(str(name), found, game.listed(), game.id)
    except Unavailable as error:
        raise UnknownId([problem(named("maneuvers"), error.code, error.message)]) from None


class Aimed(NamedTuple):
    """A play's arguments with its actor and its target settled."""

    id: str
    engine: Engine
    arguments: Arguments


def aimed(bout: FightState, id: str, arguments: Arguments, *, overrule: bool) -> Aimed:
    turns = bout.turns
    engine = turns.overruled if overrule else turns.engine
    rule = engine.game.rules[id]
    if rule.answers:
        raise Refused([f"{rule.draft.name} is a defense, so it is named when an attack comes, after its target."])
    if turns.rules.time in rule.lineage:
        raise Refused(["In a fight, time passes by itself once everyone has had their turn."])
    who = actor_in(bout, arguments.actor)
    arguments = arguments._replace(actor=who, defense=_defense_named(engine.game, arguments.defense))
    if arguments.target is None:
        arguments = arguments._replace(target=_likeliest_target(bout, engine, id, arguments))
    return Aimed(id, engine, arguments)


def declared(bout: FightState, id: str, arguments: Arguments, *, overrule: bool) -> Play:
    """The play, unless it is not for now. The machine judges the rest."""
    position = bout.position
    _, engine, arguments = aimed(bout, id, arguments, overrule=overrule)
    who = arguments.actor
    if not overrule and (position.is_over or who in position.down):
        raise Refused(["The fight is over." if position.is_over else f"{who} is down."])
    play = settle(engine, id, position.scene, arguments)
    if not overrule and who != position.up and not bout.turns.at_any_time(play):
        raise Refused([f"It is {position.up}'s turn, not {who}'s." if position.up else "It is nobody's turn."])
    return play


def actor_in(bout: FightState, given: Any) -> str:
    if given is not None:
        return roles(bout.position.scene, given, None)[0]
    if bout.position.up is None:
        raise Refused(["The fight is over." if bout.position.is_over else "It is nobody's turn."])
    return bout.position.up


def _likeliest_target(bout: FightState, engine: Engine, id: str, arguments: Arguments) -> str:
    """The first enemy on whom it can be played. It is never an ally."""
    turns, position = bout.turns, bout.position
    others = [who for who in turns.fighters if turns.side_of[who] != turns.side_of[arguments.actor]]
    enemies = turns.enemies(position, arguments.actor) or others
    for enemy in enemies if engine.program(id).has_target and enemies[1:] else ():
        try:
            if not settle(engine, id, position.scene, arguments._replace(target=enemy)).refusals():
                return enemy
        except (NotAllowed, Absent, MissingTrait):
            continue
    return enemies[0]


def after_play(bout: FightState, played: Played) -> FightState:
    turns, position = bout.turns, bout.position
    ends_turn = turns.ends_turn(position, played.play)
    after = turns.after_play(position, played.scene, ends_turn=ends_turn)
    return bout._replace(position=after, events=(*bout.events, *played.events()), typed=played.typed)


def turn_ended(bout: FightState) -> FightState:
    position = bout.position
    if position.is_over:
        raise Refused(["The fight is over."])
    if position.up is None:
        return bout
    return bout._replace(position=bout.turns.after_play(position, position.scene, ends_turn=True))


def next_chore(bout: FightState, random: RandomSource) -> tuple[FightState, Play | None]:
    """Goes on until someone is up, or until a play is due whose dice a player may want to roll.

    What settles the order is always rolled for them.
    """
    while not (position := bout.position).is_over and position.up is None:
        if position.stage is Stage.ORDERING:
            bout = _ordered(bout, random)
        elif position.stage is Stage.OPENING:
            bout = after_chore(bout, _rolled(bout, bout.turns.chore(position), random))
        elif position.stage is Stage.CLOSING and bout.passes >= limits.IDLE_ROUNDS.most:
            return _saying(bout, "Time passes, and still nobody can act."), None
        else:
            return bout, bout.turns.chore(position)
    return bout, None


def to_next_turn(bout: FightState, random: RandomSource) -> FightState:
    """With any dice on the way rolled."""
    while True:
        bout, chore = next_chore(bout, random)
        if chore is None:
            return bout
        bout = after_chore(bout, _rolled(bout, chore, random))


def _rolled(bout: FightState, play: Play, random: RandomSource) -> Played:
    return Played(play, play_through(play, bout.typed, random))


def told_of_chore(play: Play, log: list[Entry]) -> tuple[Event, ...]:
    """It is nobody's deed, so it has no title and no verdict."""
    first, *rest = events_in(play, log)
    return replace(first, lines=()), *rest


def after_chore(bout: FightState, played: Played) -> FightState:
    turns, closes = bout.turns, bout.position.stage is Stage.CLOSING
    position = turns.after_chore(bout.position, played.scene)
    told = told_of_chore(played.play, played.log) if played.log[1:] else ()
    bout = FightState(turns, position, bout.round, bout.events + told, played.typed, bout.passes + closes)
    if not closes or not turns.is_a_new_round(position):
        return bout
    return _saying(bout._replace(round=bout.round + 1), board.heading(turns, position, bout.round + 1), is_title=True)


def _ordered(bout: FightState, random: RandomSource) -> FightState:
    turns, position = bout.turns, bout.position
    worlds = ((who, play_through(turns.ranking(position, who), bout.typed, random)) for who in turns.fighters)
    ranks = {who: turns.rank_in(world) for who, world in worlds}
    order = turns.in_order(ranks, random)
    bout = bout._replace(position=turns.ordered(position, order))
    if not (turns.rules.order and turns.rules.order.term.uses(Dice)):
        return bout
    return _saying(bout, "Order: " + ", ".join(f"{who} {ranks[who][0]}" for who in order if who not in position.down))


def _saying(bout: FightState, text: str, *, is_title: bool = False) -> FightState:
    line = Line("title", 0, text) if is_title else Line("say", 1, text)
    return bout._replace(events=(*bout.events, Said((line,), text)))
