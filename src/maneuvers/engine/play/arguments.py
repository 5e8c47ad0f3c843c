"""Settles a caller's arguments into a play: who, which defense, which choices and which dice."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from maneuvers.common.errors import Report, invalid
from maneuvers.common.spelling import fold, hint, quoted
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.defenses import against_named_defenses, defenses_in, read_defenses
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.log import new
from maneuvers.engine.runtime.program import ADJUSTMENT, Applied, Program
from maneuvers.engine.runtime.reasons import (
    MissingTrait,
    Misuse,
    NoDefenseToChooseFor,
    NoSuchChoice,
    NotAllowed,
    Reason,
    Unmet,
    UnreadableChoice,
)
from maneuvers.engine.runtime.world import NOTHING_DECLARED, DeclaredDefenses
from maneuvers.engine.scenes.reader import read_condition
from maneuvers.engine.scenes.state import Held, SceneState, usual_hand
from maneuvers.formulas import terms
from maneuvers.formulas.types import COMBATANT, MANEUVER, WHOLE
from maneuvers.rules.checking.values import BAD, ValueReader
from maneuvers.rules.model.declarations import Choice
from maneuvers.rules.model.hands import HAND
from maneuvers.rules.model.rules import rulebook_of
from maneuvers.rules.reading.nodes import Map, Node, Text, as_list, from_python
from maneuvers.rules.records.base import not_a_mapping


class Arguments(NamedTuple):
    """As the caller gave them: Python values, or nodes from a file or the command line."""

    actor: Any = None
    target: Any = None
    defense: Any = None
    choose: Any = None
    adjust: Any = None
    using: Any = None
    # The rulebook in which a bare slug is sought first.
    rulebook: str = ""


NO_ARGUMENTS = Arguments()
_REST = tuple(Play._field_defaults.values())[2:]


def settle(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> Play:
    if scene.cast.gear_dice:
        engine = engine.for_scene(scene)
    if engine.game.fight and engine.game.fight.assumes:
        scene = engine.filled_in(scene)
    if engine.game.rules[id].answers:
        return _answering(engine, id, scene, arguments)
    defense = arguments.defense
    nothing_to_read = arguments.choose is None and arguments.adjust is None and arguments.using is None
    if nothing_to_read and (defense is None or (type(defense) is str and defense in engine.game.drafts)):
        actor, targets = roles(scene, arguments.actor, arguments.target)
        declared = DeclaredDefenses(engine.program(defense)) if defense else NOTHING_DECLARED
        return new(
            Play, (engine, scene, engine.program(id), actor, targets, declared, arguments.target is not None, *_REST)
        )
    return _Settler(engine, scene, arguments.rulebook).play(id, arguments)


def roles(scene: SceneState, actor: Any, target: Any) -> tuple[str, tuple[str, ...]]:
    """The actor and the targets. Naming the scene's target as the actor swaps the two."""
    cast = scene.cast
    if actor is None and target is None:
        return cast.actor, (cast.target,) if cast.target else ()
    targets: tuple[str, ...]
    if _is_exact(scene, actor) and _is_exact(scene, target):
        who, targets = actor, (target,) if target else ()
    else:
        who, targets = _read_roles(scene, actor, target)
    if who is None:
        who = cast.target if cast.actor in targets and cast.target else cast.actor
    if who in targets:
        at = as_list(from_python(target, "target"))[0].at
        raise invalid(at, "bad-value", f"{quoted(who)} cannot be both the actor and the target")
    other = cast.actor if who == cast.target else cast.target
    return who, targets or ((other,) if other else ())


def _is_exact(scene: SceneState, name: Any) -> bool:
    """Whether it is left out, or is spelled just as in the scene. Code mostly does, and then nothing needs reading."""
    return name is None or (type(name) is str and name in scene.sheets)


def _read_roles(scene: SceneState, actor: Any, target: Any) -> tuple[str | None, tuple[str, ...]]:
    report = Report()
    reader = ValueReader(scene.cast.game, report, combatants=scene.sheets)
    named = [] if target is None else as_list(from_python(target, "target"))
    targets = tuple(reader.value(node, COMBATANT, "the target") for node in named)
    who = None if actor is None else reader.value(from_python(actor, "actor"), COMBATANT, "the actor")
    report.raise_errors()
    return who, targets


def entries(value: Any, name: str) -> dict[Text, Node]:
    """An argument that is a mapping. Keys that know their place keep it, and lend it to their values."""
    if value is None:
        return {}
    if isinstance(value, dict) and all(isinstance(key, Text) for key in value):
        return {
            key: Text.of(str(each), key.at) if isinstance(each, int) else from_python(each, key.at.source.name)
            for key, each in value.items()
        }
    node = from_python(value, name)
    if not isinstance(node, Map):
        raise invalid(node.at, *not_a_mapping(node))
    return dict(node)


def read_choice(scene: SceneState, program: Program, choice: Choice, name: str, node: Node) -> Any:
    """A value that the rules do not allow is a refusal, and not a mistake in the arguments."""
    report = Report()
    reader = ValueReader(scene.cast.game, report, rulebook_of(program.id), scene.sheets)
    value = reader.value(node, choice.type, f"the choice {quoted(name)}")
    if report.errors:
        raise NotAllowed([UnreadableChoice(each.message) for each in report.problems()])
    return value


class _Settler:
    def __init__(self, engine: Engine, scene: SceneState, rulebook: str) -> None:
        self.engine = engine
        self.game = engine.game
        self.scene = scene
        self.report = Report()
        self.reader = ValueReader(self.game, self.report, rulebook, scene.sheets)
        self.reasons: list[Reason] = []

    def play(self, id: str, arguments: Arguments, lent_to_target: Any = None) -> Play:
        actor, targets = roles(self.scene, arguments.actor, arguments.target)
        program = self.engine.program(id)
        by_owner = _by_owner(entries(arguments.choose, "choose"))
        choices = self.chosen(program, by_owner.pop(None, {}))
        self.lift(program, by_owner, choices)
        using = self.lent(arguments.using, actor, targets[0] if targets else None, choices.get(HAND))
        if targets:
            using += self.lent(lent_to_target, targets[0], actor, None)
        play = Play(self.engine, self.scene, program, actor, targets, choices=choices, using=using)
        declared = read_defenses(arguments.defense, self.reader, self.engine)
        play = play._replace(declared=declared, names_target=arguments.target is not None)
        self.report.raise_errors()
        # One maneuver's choices may settle which maneuver a later one is.
        for owner in dict.fromkeys([*program.choices, *by_owner]):
            if by_owner.get(owner):
                play = self.with_choices_for(play, owner or "", by_owner[owner])
        self.reasons += against_named_defenses(play)
        if arguments.adjust is not None:
            play = play._replace(modifiers=tuple(self.adjustments(play, entries(arguments.adjust, "adjust"))))
        self.report.raise_errors()
        if self.reasons:
            try:
                others = program.refusals(play.preview())
            except MissingTrait:
                others = []
            raise NotAllowed(self.reasons + others)
        return play

    def lent(self, given: Any, who: str, opponent: str | None, hand: str | None) -> tuple[tuple[str, Held], ...]:
        nodes = [] if given is None else as_list(from_python(given, "using"))
        hand = hand or usual_hand(self.scene.sheets[who].values)
        found = (read_condition(node, self.reader, who, opponent, hand) for node in nodes)
        return tuple((who, held._replace(temporary=True)) for held in found if held)

    def chosen(self, program: Program, given: dict[Text, Node]) -> dict[str, Any]:
        values = {}
        for key, node in given.items():
            if choice := program.choices.get(fold(key)):
                try:
                    values[choice.slot] = read_choice(self.scene, program, choice, key, node)
                except NotAllowed as refusal:
                    self.reasons += refusal.reasons
            elif self.game.types_of_choice(fold(key)):
                self.reasons.append(NoSuchChoice(program.name, key, tuple(program.choices)))
            else:
                self.report.error(key.at, "unknown-name", not_a_choice(key, program))
        return values

    def lift(self, program: Program, by_owner: dict[str | None, dict[Text, Node]], choices: dict[str, Any]) -> None:
        """Where a record feeds its own choice to `OWNER.NAME`, giving that is giving the record's own."""
        names = {choice.slot: name for name, choice in program.choices.items()}
        for owner, given in by_owner.items():
            holder = program.choices.get(owner or "")
            fed = {name: formula.term for name, formula in holder.choose} if holder else {}
            for key in list(given):
                source = fed.get(fold(key))
                if not isinstance(source, terms.Chosen | terms.Hand) or source.slot not in names:
                    continue
                outer = names[source.slot]
                for slot, value in self.chosen(program, {Text.of(outer, key.at): given.pop(key)}).items():
                    if choices.setdefault(slot, value) != value:
                        message = f"`{owner}.{key}` is the same choice as `{outer}`, so the two cannot differ"
                        self.reasons.append(UnreadableChoice(message))

    def with_choices_for(self, play: Play, owner: str, given: dict[Text, Node]) -> Play:
        """Choices for the defense, or for a maneuver that is itself a choice."""
        frame, first = play.preview(), next(iter(given))
        if owner == "defense":
            return self.with_defense_choices(play, given)
        choice = play.program.choices.get(owner)
        if choice and choice.type == MANEUVER and (id := play.program.formulas.choice(choice.slot)(frame)):
            inner = self.chosen(self.engine.program(id), given)
            return play._replace(inner_choices={**play.inner_choices, choice.slot: inner})
        message = f"{quoted(owner)} has no choices of its own{hint(owner, ['defense'])}"
        self.report.error(first.at, "unknown-name", message)
        return play

    def with_defense_choices(self, play: Play, given: dict[Text, Node]) -> Play:
        """`NAME` is for each defense that has such a choice, and `WHO.NAME` for one defender's."""
        defenses, found = defenses_in(play), []
        for key, node in given.items():
            whose, _, name = key.rpartition(".")
            who = self.reader.combatant(Text.of(whose, key.at)) if whose else ""
            programs = list(dict.fromkeys(each for defender, each in defenses.items() if who in ("", defender)))
            if not programs and who is not BAD:
                self.reasons.append(NoDefenseToChooseFor(key))
            for program in [each for each in programs if fold(name) in each.choices] or programs[:1]:
                chosen = self.chosen(program, {Text.of(name, key.at): node})
                found += [(who, program.id, slot, value) for slot, value in chosen.items()]
        return play._replace(declared=play.declared._replace(choices=tuple(found)))

    def adjustments(self, play: Play, given: dict[Text, Node]) -> Iterator[Applied]:
        numbers = {name: key for name, key in self.game.keys.by_name.items() if key.type == WHOLE}
        for name, node in given.items():
            *prefixes, bare = fold(name).split(".")
            sets, owner = "set" in prefixes, ".".join(each for each in prefixes if each != "set")
            on_defense = owner == "defense"
            key = numbers.get(bare) if on_defense or not owner else None
            amount = self.reader.value(node, WHOLE, f"the adjustment to {quoted(name)}")
            if key is None:
                advice = hint(name, [f"defense.{each}" for each in numbers] if owner else numbers)
                self.report.error(name.at, "unknown-name", f"{quoted(name)} is not a key that can be adjusted{advice}")
                continue
            defense = next(iter(defenses_in(play).values()), None) if on_defense else None
            program = defense or play.program
            # A follow-up may have the key, or a defense, where the maneuver itself has none.
            if on_defense and not defense and not program.performs:
                self.report.error(name.at, "bad-value", f"there is no defense for {quoted(name)} to adjust")
            elif program.formulas.key_term(key.slot) is None and not program.performs:
                self.report.error(name.at, "bad-value", f"{program.name} has no {key.label} to adjust")
            elif amount is not BAD and sets:
                # It stands for the record's own value, so it reaches follow-ups only if the record has none.
                lasting = program.formulas.key_term(key.slot) is None
                yield Applied(on_defense, key.slot, "set", amount, False, ADJUSTMENT, lasting)
            elif amount is not BAD:
                yield Applied(on_defense, key.slot, "add", amount, False, ADJUSTMENT, lasting=True)


def not_a_choice(name: str, program: Program) -> str:
    return f"{quoted(name)} is not a choice of {program.id}{hint(name, program.choices) or '; it has none'}"


def _by_owner(choose: dict[Text, Node]) -> dict[str | None, dict[Text, Node]]:
    """Choices that are written `OWNER.NAME` under their owner, and the maneuver's own under None."""
    found: dict[str | None, dict[Text, Node]] = {}
    for key, node in choose.items():
        owner, dot, name = key.partition(".")
        if dot:
            found.setdefault(fold(owner), {})[Text.of(name, key.at)] = node
        else:
            found.setdefault(None, {})[key] = node
    return found


def _answering(engine: Engine, id: str, scene: SceneState, arguments: Arguments) -> Play:
    """A defense is played by its actor against the first of the target's attacks that it can answer."""
    game, rule = engine.game, engine.game.rules[id]
    if arguments.defense is not None:
        raise NotAllowed([Misuse("defending a defense", rule.draft.name)])
    defender, attackers = roles(scene, arguments.actor, arguments.target)
    if len(attackers) != 1:
        raise NotAllowed([Misuse("one attacker", rule.draft.name)])
    undefended = Arguments(attackers[0], defender, "none")
    defended = undefended._replace(
        defense=id, choose=_for_defense(arguments.choose, "choose"), adjust=_for_defense(arguments.adjust, "adjust")
    )
    first: Exception | None = None
    for attack in game.listed():
        if game.rules[attack].answers or not rule.can_answer(game.rules[attack]):
            continue
        try:
            if _Settler(engine, scene, "").play(attack, undefended).refusals():
                continue
            play = _Settler(engine, scene, arguments.rulebook).play(attack, defended, arguments.using)
            reasons = play.refusals()
        except MissingTrait as missing:
            first = first or missing
            continue
        if not reasons:
            return play._replace(for_defender=True, names_target=arguments.target is not None)
        first = first or NotAllowed(reasons)
        if any(map(_holds_against_any_attack, reasons)):
            break
    raise first or NotAllowed([Misuse("nothing to answer", rule.draft.name, attackers[0])])


def _holds_against_any_attack(reason: Reason) -> bool:
    """Whether a defense is refused for something on the sheets alone, so that trying more attacks is no use."""
    if not isinstance(reason, Unmet) or reason.moment.attack is None:
        return False
    tests = filter(None, (reason.requirement.check, reason.requirement.when))
    return not any(isinstance(name, terms.PlayName) for test in tests for name in test.term.walk())


def _for_defense(given: Any, name: str) -> dict[Text, Node]:
    return {Text.of(f"defense.{key}", key.at): node for key, node in entries(given, name).items()}
