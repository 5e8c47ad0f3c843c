"""Runs a worked example, and says how its results differ from those that it expects."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from maneuvers.api.example_checking import CheckedPlay, check_example, prepared
from maneuvers.api.fight_state import FightState, PlayInFight
from maneuvers.api.plays import DeclaredPlay, FinishedPlay, read_dice, value_on
from maneuvers.common.errors import ManeuverError, Refused, Report
from maneuvers.common.spelling import fold, one_line, quoted
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.arguments import Arguments, roles
from maneuvers.engine.play.interactive import play_through
from maneuvers.engine.scenes.editing import with_values
from maneuvers.engine.scenes.state import SceneState
from maneuvers.events import Damage, Event, Roll, Ruling
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.game import WrittenExample
from maneuvers.rules.reading.nodes import Node
from maneuvers.rules.records.base import truth
from maneuvers.rules.records.file_records import ExpectRecord, PlayRecord
from maneuvers.wording.explanation import explanation

_SEED = 0


class ExampleResult(NamedTuple):
    failures: list[str]
    # Of the play that failed, or else of the example.
    line: int
    explanation: str = ""


class Example:
    """Some plays with their right results, from a rulebook."""

    def __init__(self, written: WrittenExample, engine: Engine) -> None:
        self._written = written
        self._engine = engine
        self.name: str = one_line(written.record.name or f"An example of {written.maneuver or written.rulebook}")
        self.file: str = written.record.at.source.name
        self.line: int = written.record.at.line

    def run(self) -> list[str]:
        """Its failures, in words. Empty if it passes."""
        return self.result().failures

    def result(self) -> ExampleResult:
        """Run it, and give its `failures`, with the `line` and the `explanation` of the play that failed."""
        return run_example(self._written, self._engine)

    def __repr__(self) -> str:
        return f"<Example {self.file}:{self.line}: {self.name}>"


def run_example(
    example: WrittenExample, engine: Engine, played: list[tuple[str, SceneState]] | None = None
) -> ExampleResult:
    """`played` is given each maneuver that was allowed, with the scene and the roles that it started from."""
    record, report = example.record, Report()
    checked = check_example(example, engine.game, report)
    if checked and checked.settings:
        game = engine.game.copy()
        game.chosen_settings |= checked.settings
        engine, checked = Engine(game), check_example(example, game, report)
    if checked is None or report.errors:
        return ExampleResult([each.message for each in report.problems()], record.at.line)
    try:
        runner = (_FightRunner if record.fight else _Runner)(engine, checked.scene, Random(_SEED))
    except ManeuverError as error:
        return ExampleResult([str(error)], record.at.line)
    for number, step in enumerate(checked.steps, 1):
        play, outcome = step.record, None
        targets = list(play.target) or None
        arguments = Arguments(
            play.actor, targets, play.defense, play.choose, play.adjust, list(play.using), example.rulebook
        )
        try:
            runner.prepare(play, checked.node if number == 1 else None)
            before = runner.scene
            outcome = runner.play(step, arguments)
            if played is not None and not record.fight:
                cast = before.cast._replace(actor=runner.actor, target=next(iter(runner.targets), None))
                played.append((step.maneuver, before._replace(cast=cast)))
            failures = [*_against_outcome(step, outcome), *_against_scene(step, runner)]
        except Refused as refusal:
            failures = [*_against_refusal(step, refusal), *_against_scene(step, runner)]
        except ManeuverError as error:
            failures = [each["message"] for each in error.to_dict()["problems"]]
        if failures:
            placed = [f"play {number} ({'next' if play.next else step.maneuver}): {each}" for each in failures]
            return ExampleResult(placed, play.at.line, explanation(outcome.events()) if outcome else "")
    return ExampleResult([], record.at.line)


class _Played(NamedTuple):
    """What came of one play."""

    success: bool
    damage: Callable[[], dict[str, dict[str, int]]]
    events: Callable[[], tuple[Event, ...]]


class _Runner:
    """Makes an example's plays outside any fight. `actor` and `targets` are those of the latest."""

    def __init__(self, engine: Engine, scene: SceneState, rng: Random) -> None:
        self.engine = engine
        self.scene = scene
        self.rng = rng
        self.actor = scene.cast.actor
        self.targets: tuple[str, ...] = ()

    def prepare(self, play: PlayRecord, written: Node | None) -> None:
        self.scene, self.actor, self.targets = prepared(play, self.scene, written)

    def play(self, step: CheckedPlay, arguments: Arguments) -> _Played:
        declared = DeclaredPlay(self.engine, step.maneuver, self.scene, arguments)
        with declared.explaining():
            typed, play = read_dice(self.scene, step.record.dice), declared.due()
            played = FinishedPlay(play, play_through(play, typed, self.rng.random))
        self.scene = played.scene
        return _Played(played.success, played.damage, played.events)

    def standings(self, expect: ExpectRecord) -> Iterable[tuple[str, Any, Any]]:
        """For each thing that is expected of a fight: what it is, how it stands, and how it should."""
        return ()


class _FightRunner(_Runner):
    """A step's events, and so its damage and its rolls, include those of the time that passes after it."""

    def __init__(self, engine: Engine, scene: SceneState, rng: Random) -> None:
        super().__init__(engine.in_a_fight, scene, rng)
        self._plain = engine
        self._go_on(FightState.opened(engine, scene))

    def _go_on(self, state: FightState) -> None:
        self.state = state.to_next_turn(self.rng.random)
        self.scene = self.state.position.scene

    def prepare(self, play: PlayRecord, written: Node | None) -> None:
        turns, position = self.state.turns, self.state.position
        self.actor = roles(self.scene, play.actor or position.up, None)[0]
        enemies = list(turns.enemies(position, self.actor)[:1]) or None
        # If the turn has passed to the target, the play is refused.
        named = [each for each in play.target if play.actor or fold(each) != fold(self.actor)]
        self.targets = roles(self.scene, self.actor, named or enemies)[1]
        if play.set:
            _, scene = with_values(self.scene, None, play.set, self.actor, self.targets)
            self._go_on(self.state.corrected(self._plain, scene))

    def play(self, step: CheckedPlay, arguments: Arguments) -> _Played:
        state, success = self.state.new_step(step.record.dice), True
        with state.explaining():
            if step.record.next:
                self._go_on(state.turn_ended())
            else:
                if not step.record.actor and fold(self.actor) in map(fold, step.record.target):
                    raise Refused([f"It is now the turn of {self.actor}, who is the target."])
                play = PlayInFight(state, step.maneuver, arguments, overrule=False).due()
                played = state.rolled(play, self.rng.random)
                success, self.actor, self.targets = played.success, play.actor, play.targets
                self._go_on(state.after_play(played))
        events = self.state.events
        return _Played(success, lambda: _damage_in(events), lambda: events)

    def standings(self, expect: ExpectRecord) -> Iterator[tuple[str, Any, Any]]:
        position = self.state.position
        if expect.up is not None:
            yield "whoever is up", fold(position.up or "none"), fold(expect.up)
        if expect.round is not None:
            yield "the round", self.state.round, expect.round
        if expect.down is not None:
            yield "those who are down", sorted(map(fold, position.down)), sorted(map(fold, expect.down))
        if expect.winner is not None:
            yield "the winner", fold(self.state.turns.winner(position) or "none"), fold(expect.winner)


def _damage_in(events: tuple[Event, ...]) -> dict[str, dict[str, int]]:
    damage: dict[str, dict[str, int]] = {}
    for blow in (event for event in events if isinstance(event, Damage) and event.amount):
        own = damage.setdefault(blow.who, {})
        own[blow.type] = own.get(blow.type, 0) + blow.amount
    return damage


def _wanted_refusal(expect: ExpectRecord) -> bool | str:
    try:
        return expect.refused is not None and truth(expect.refused)
    except ValueError:
        return str(expect.refused)


def _holds(text: str, words: str) -> bool:
    return one_line(words).casefold() in one_line(text).casefold()


def _against_refusal(step: CheckedPlay, refusal: Refused) -> Iterator[str]:
    wanted = _wanted_refusal(step.expect)
    if not wanted:
        yield f"it was refused: {refusal}"
    elif isinstance(wanted, str) and not _holds(str(refusal), wanted):
        yield f"the refusal should say {quoted(wanted)}, but says: {refusal}"


def _differs(what: str, got: Any, wanted: Any) -> Iterator[str]:
    if got != wanted:
        yield f"{what} should be {_flow(wanted)}, but is {_flow(got)}"


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _against_outcome(step: CheckedPlay, played: _Played) -> Iterator[str]:
    expect = step.expect
    if _wanted_refusal(expect):
        yield "it should be refused, but it played"
    if expect.success is not None:
        yield from _differs("success", played.success, expect.success)
    if step.damage is not None:
        yield from _differs("the damage", played.damage(), {who: own for who, own in step.damage.items() if own})
    if not expect.rolls and not expect.says and expect.rulings is None:
        return
    events = played.events()
    for name, results in expect.rolls.items():
        rolled = [event.result for event in events if isinstance(event, Roll) and event.name == fold(name)]
        yield from _differs(f"the {name} roll", rolled, list(results))
    told = explanation(events)
    yield from (f"it should say {quoted(words)}" for words in expect.says if not _holds(told, words))
    if expect.rulings is not None:
        rulings = [event.text for event in events if isinstance(event, Ruling)]
        if len(rulings) != len(expect.rulings) or not all(map(_holds, rulings, expect.rulings)):
            yield f"the rulings should be {_flow(list(expect.rulings))}, but are {_flow(rulings)}"


def _against_scene(step: CheckedPlay, runner: _Runner) -> Iterator[str]:
    engine, scene, game = runner.engine, runner.scene, runner.engine.game
    for what, got, wanted in runner.standings(step.expect):
        yield from _differs(what, got, wanted)
    for who, name, wanted in step.conditions:
        if (name in scene.sheets[who].held_with()) != wanted:
            yield f"{who} should {'' if wanted else 'not '}be {game.conditions[name].spelled}"
    for who, slot, value in step.traits:
        field = game.traits.by_slot[slot]
        got = scene.sheets[who].values.get(slot, field.default)
        yield from _differs(f"{who}'s {field.label}", plain(game, got, field.type), plain(game, value, field.type))
    for text, formula in step.checks:
        try:
            if not value_on(engine, scene, formula, runner.actor, runner.targets):
                yield f"this should be true: {text}"
        except ManeuverError as error:
            yield f"{quoted(text)} cannot be checked: {error}"
