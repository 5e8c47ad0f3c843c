"""Settles a caller's arguments into a play: who, which defense, which choices and which dice."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from maneuvers.checking.values import BAD, ValueReader
from maneuvers.engine.dice import TypedDice
from maneuvers.engine.machine import Engine
from maneuvers.engine.play import Play
from maneuvers.engine.state import Answer, Applied, MissingTrait, Program
from maneuvers.formulas.types import COMBATANT, MANEUVER, WHOLE
from maneuvers.ground.errors import Refused, Report, invalid
from maneuvers.ground.spelling import fold, hint, listed, quoted
from maneuvers.model.declarations import Choice
from maneuvers.model.game import Game
from maneuvers.model.steps import formulas_in
from maneuvers.reading.nodes import Map, Node, Seq, Text, as_list, from_python, is_none, kind_of
from maneuvers.records.base import not_a_mapping
from maneuvers.scenes.reader import read_condition
from maneuvers.scenes.state import SceneState


class Arguments(NamedTuple):
    """As the caller gave them: Python values, or nodes from a file or the command line."""

    actor: Any = None
    target: Any = None
    defense: Any = None
    choose: Any = None
    adjust: Any = None
    using: Any = None
    rulebook: str = ""


NO_ARGUMENTS = Arguments()


def settle(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> Play:
    cast = scene.cast
    if engine.game.rules[id].answers:
        return _answering(engine, id, scene, arguments)
    if arguments == NO_ARGUMENTS:
        return Play(engine, scene, engine.program(id, True), cast.actor, (cast.target,) if cast.target else (), {})
    return _Settler(engine, scene, arguments.rulebook).play(id, arguments)


def sides(scene: SceneState, actor: Any, target: Any) -> tuple[str, tuple[str, ...]]:
    """The actor and the targets. Naming the scene's target as the actor swaps the two."""
    cast, report = scene.cast, Report()
    reader = ValueReader(cast.game, report, combatants=scene.sheets)
    named = [] if target is None else as_list(from_python(target, "target"))
    targets = tuple(reader.value(node, COMBATANT, "the target") for node in named)
    if actor is not None:
        who = reader.value(from_python(actor, "actor"), COMBATANT, "the actor")
    else:
        who = cast.target if cast.actor in targets and cast.target else cast.actor
    report.raise_errors()
    if who in targets:
        raise invalid(named[0].at, "bad-value", f"{quoted(who)} cannot be both the actor and the target")
    other = cast.actor if who == cast.target else cast.target
    return who, targets or ((other,) if other else ())


def _entries(value: Any, name: str) -> dict[Text, Node]:
    if value is None:
        return {}
    if isinstance(value, dict) and all(isinstance(key, Text) for key in value):
        return {
            key: from_python(each, key.at.source.name) if not isinstance(each, int) else Text.of(str(each), key.at)
            for key, each in value.items()
        }
    node = from_python(value, name)
    if not isinstance(node, Map):
        raise invalid(node.at, *not_a_mapping(node))
    return dict(node)


class _Settler:
    def __init__(self, engine: Engine, scene: SceneState, rulebook: str) -> None:
        self.engine = engine
        self.game = engine.game
        self.scene = scene
        self.report = Report()
        self.reader = ValueReader(self.game, self.report, rulebook, scene.sheets)
        self.reasons: list[str] = []

    def play(self, id: str, arguments: Arguments, lent_to_target: Any = None) -> Play:
        actor, targets = sides(self.scene, arguments.actor, arguments.target)
        choose = _entries(arguments.choose, "choose")
        program = self.engine.program(id, plain=not choose and not arguments.adjust)
        using = self.lent(arguments.using, actor, targets[0] if targets else None)
        using += self.lent(lent_to_target, targets[0], actor) if targets else ()
        own = self.chosen(program, {key: node for key, node in choose.items() if "." not in key})
        play = Play(self.engine, self.scene, program, actor, targets, own, using=using)
        named = None if arguments.defense is None else from_python(arguments.defense, "defense")
        if named is not None and is_none(named):
            play = play._replace(assumes_defense=False)
        elif named is not None and (defense := self.reader.value(named, MANEUVER, "the defense")) is not BAD:
            play = play._replace(defense=Answer(self.engine.program(defense), {}))
        self.report.raise_errors()
        for prefix in dict.fromkeys(fold(key).partition(".")[0] for key in choose if "." in key):
            given = {
                Text.of(key.partition(".")[2], key.at): node
                for key, node in choose.items()
                if fold(key).startswith(f"{prefix}.")
            }
            play = self.chosen_for(play, prefix, given)
        play = play._replace(modifiers=tuple(self.adjustments(play, _entries(arguments.adjust, "adjust"))))
        self.report.raise_errors()
        if self.reasons:
            try:
                others = program.refusals(play.preview())
            except MissingTrait:
                others = []
            raise Refused(self.reasons + others)
        return play

    def lent(self, given: Any, who: str, opponent: str | None) -> tuple[Any, ...]:
        nodes = [] if given is None else as_list(from_python(given, "using"))
        found = (read_condition(node, self.reader, who, opponent) for node in nodes)
        return tuple((who, held._replace(temporary=True)) for held in found if held)

    def chosen(self, program: Program, given: dict[Text, Node]) -> dict[str, Any]:
        values = {}
        for key, node in given.items():
            choice = program.choices.get(fold(key))
            if choice is None and fold(key) not in self.game.choice_types:
                advice = hint(key, program.choices) or "; it has none"
                self.report.error(key.at, "unknown-name", f"{quoted(key)} is not a choice of {program.id}{advice}")
            elif choice is None:
                others = (
                    f"Its choices are {listed(map(quoted, program.choices))}." if program.choices else "It has none."
                )
                self.reasons.append(f"{program.name} has no choice {quoted(key)}. {others}")
            elif (value := self.choice_value(program, choice, key, node)) is not BAD:
                values[choice.slot] = value
        return values

    def choice_value(self, program: Program, choice: Choice, key: Text, node: Node) -> Any:
        # A value that the rules do not allow is a refusal, so it is read apart from real mistakes.
        report = Report()
        reader = ValueReader(self.game, report, program.id.partition("/")[0], self.scene.sheets)
        value = reader.value(node, choice.type, f"the choice {quoted(key)}")
        self.reasons += [
            f"{each.message[0].upper()}{each.message[1:]}{'' if each.message[-1] == '?' else '.'}"
            for each in report.problems()
        ]
        return value

    def chosen_for(self, play: Play, prefix: str, given: dict[Text, Node]) -> Play:
        """Choices for the defense, or for a maneuver that is itself a choice."""
        frame, first = play.preview(), next(iter(given))
        choice = play.program.choices.get(prefix)
        if prefix == "defense" and frame.defense:
            return play._replace(defense=frame.defense._replace(choices=self.chosen(frame.defense.program, given)))
        if prefix == "defense":
            self.reasons.append(f"`defense.{first}` is a choice for a defense, and none is named.")
        elif choice and choice.type == MANEUVER and (id := play.program.formulas.choice(choice.slot)(frame)):
            inner = self.chosen(self.engine.program(id), given)
            return play._replace(
                choices=play.choices | {f"{choice.slot}.{slot}": value for slot, value in inner.items()}
            )
        else:
            self.report.error(
                first.at, "unknown-name", f"{quoted(prefix)} has no choices of its own{hint(prefix, ['defense'])}"
            )
        return play

    def adjustments(self, play: Play, given: dict[Text, Node]) -> Iterator[Applied]:
        numbers = {name: key for name, key in self.game.keys.by_name.items() if key.type == WHOLE}
        for name, node in given.items():
            key = numbers.get(fold(name).removeprefix("defense."))
            side = "defense" if fold(name).startswith("defense.") else "key"
            amount = self.reader.value(node, WHOLE, f"the adjustment to {quoted(name)}")
            if key is None:
                options = [f"defense.{each}" for each in numbers] if "." in name else numbers
                self.report.error(
                    name.at, "unknown-name", f"{quoted(name)} is not a key that can be adjusted{hint(name, options)}"
                )
                continue
            answer = play.preview().defense if side == "defense" else None
            program = answer.program if answer else play.program
            if side == "defense" and not answer and not program.performs:
                self.report.error(name.at, "bad-value", f"there is no defense for {quoted(name)} to adjust")
            elif program.formulas.key_term(key.slot) is None and not program.performs:
                self.report.error(name.at, "bad-value", f"{program.name} has no {key.label} to adjust")
            elif amount is not BAD:
                yield Applied(side, key.slot, "add", amount, False, "adjustment", lasting=True)


def _answering(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> Play:
    """A defense is played by its actor against the first of the target's attacks that it can answer."""
    game, rule = engine.game, engine.game.rules[id]
    if arguments.defense is not None:
        raise Refused([f"{rule.draft.name} is itself a defense."])
    defender, attackers = sides(scene, arguments.actor, arguments.target)
    if len(attackers) != 1:
        raise Refused([f"{rule.draft.name} needs one attacker to answer."])
    choose, adjust = (
        {Text.of(f"defense.{key}", key.at): node for key, node in _entries(given, name).items()}
        for name, given in (("choose", arguments.choose), ("adjust", arguments.adjust))
    )
    first: Exception | None = None
    for attack in game.listed():
        if game.rules[attack].answers or not rule.can_answer(game.rules[attack]):
            continue
        bare = Arguments(attackers[0], defender, "none")
        try:
            if _Settler(engine, scene, "").play(attack, bare).refusals():
                continue
            play = _Settler(engine, scene, arguments.rulebook).play(
                attack, bare._replace(defense=id, choose=choose, adjust=adjust), arguments.using
            )
            if not (reasons := play.refusals()):
                return play._replace(for_defender=True)
            first = first or Refused(reasons)
        except MissingTrait as missing:
            first = first or missing
    raise first or Refused([f"{attackers[0]} can do nothing now that {rule.draft.name} answers."])


def typed_dice(game: Game, given: Any) -> TypedDice:
    report = Report()
    reader, found = ValueReader(game, report), {}
    for name, node in _entries(given, "dice").items():
        if fold(name) not in game.rolls and fold(name) not in (known := roll_names(game)):
            report.error(name.at, "wrong-dice", f"{game.id} has no roll {quoted(name)}{hint(name, known)}")
        rolls = node if isinstance(node, Seq) and node and all(isinstance(each, Seq) for each in node) else [node]
        if isinstance(node, Map) or any(isinstance(face, Seq | Map) for roll in rolls for face in as_list(roll)):
            report.error(
                node.at,
                "wrong-dice",
                f"faces are a list of numbers, or a list of such lists, not {kind_of(node)} like this",
            )
            continue
        found[fold(name)] = [
            (roll.at, [reader.value(face, WHOLE, "a face") for face in as_list(roll)]) for roll in rolls
        ]
    report.raise_errors()
    return TypedDice(found)


def roll_names(game: Game) -> list[str]:
    """The declared rolls, each key that has dice in some record, and `dice` if any step has."""
    keys = [slot for draft in game.drafts.values() for slot, formula in draft.keys.items() if formula.term.uses("dice")]
    loose = ["dice"] if any(formula.term.uses("dice") for formula in formulas_in(tuple(game.written_steps()))) else []
    return list(dict.fromkeys([*game.rolls, *keys, *loose]))
