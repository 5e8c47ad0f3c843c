"""Checks a game's rolls, procedures, shared choices and standing modifiers."""

from collections.abc import Sequence
from dataclasses import replace

from maneuvers.checking.checker import Checker
from maneuvers.checking.documents import Document
from maneuvers.checking.fields import checked_name, finish_choice, make_choice, make_fields
from maneuvers.checking.scopes import DICE, RESULTS, RuleScope, variable
from maneuvers.checking.steps import check_steps
from maneuvers.checking.values import ValueReader
from maneuvers.checking.vocabulary import section
from maneuvers.formulas.terms import MISTAKE, Variable
from maneuvers.formulas.types import TRUTH, WHOLE
from maneuvers.ground.places import NOWHERE, Place
from maneuvers.ground.spelling import fold, quoted, spaced
from maneuvers.model.clauses import Formula, Modifier
from maneuvers.model.declarations import Choice, Names, Procedure, RollKind
from maneuvers.model.hands import is_hand
from maneuvers.reading.nodes import Text
from maneuvers.records.declarations import ChoiceRecord, ProcedureRecord, RollRecord

_NO_DICE = "a roll's own formulas score its dice, so they cannot have more"
_UNSET = Formula(MISTAKE, NOWHERE)


class RollsAndProcedures:
    def __init__(self, checker: Checker, documents: Sequence[Document]) -> None:
        self.checker = checker
        self.game = checker.game
        self.documents = documents
        self._choices: list[tuple[str, Choice, ChoiceRecord]] = []
        self._procedures: list[tuple[str, Procedure, ProcedureRecord]] = []

    def declare(self) -> None:
        checker, game = self.checker, self.game
        for rulebook, name, roll in section(self.documents, lambda record: record.rolls):
            if kind := self._roll(name, roll, rulebook):
                game.rolls[kind.name] = kind
            else:
                checker.lost.add(fold(name))
        for rulebook, name, chosen in section(self.documents, lambda record: record.choices):
            choice = make_choice(checker, name, chosen, rulebook)
            if is_hand(choice):
                game.hands[choice.name] = choice
            else:
                game.choices.add(choice.slot, choice, choice.stands_for)
            self._choices.append((rulebook, choice, chosen))
        for rulebook, name, record in section(self.documents, lambda record: record.procedures):
            inputs = make_fields(checker, record.inputs, ValueReader(game, checker.report, rulebook))
            procedure = Procedure(checked_name(checker, name), name.at, inputs)
            if record.broken:
                checker.lost.add(fold(name))
            else:
                game.procedures.add(procedure.slot, procedure, procedure.stands_for)
                self._procedures.append((rulebook, procedure, record))

    def check_formulas(self) -> None:
        checker, game = self.checker, self.game
        for rulebook, choice, chosen in self._choices:
            finish_choice(checker, choice, chosen, RuleScope(game, rulebook, RESULTS))
        for rulebook, procedure, record in self._procedures:
            scope = RuleScope(game, rulebook, RESULTS)
            for name, field in procedure.inputs.by_name.items():
                scope.locals[name] = variable(procedure.locals[field.slot], field.type, field.label)
            checker.record_name = spaced(procedure.slot)
            procedure.summary = None if record.summary is None else checker.prose(record.summary, scope)
            procedure.steps = check_steps(checker, record.steps, scope, "procedure")
        for rulebook, cause, modifier in section(self.documents, lambda record: record.modifiers):
            if modifier.key is not None and fold(modifier.key) == "none":
                game.modifiers.pop(checker.known(cause, "a modifier", game.modifiers) or "", None)
                continue
            found = checker.modifiers([modifier], RuleScope(game, rulebook, RESULTS), spaced(cause), "game")
            game.modifiers[fold(cause)] = tuple(each for each in found if isinstance(each, Modifier))

    def _roll(self, name: Text, record: RollRecord, rulebook: str) -> RollKind | None:
        checker, game = self.checker, self.game
        # A roll that is declared again keeps what it leaves out, so the steps that make it still work.
        like = old = game.rolls.get(fold(name))
        if record.like:
            like = game.rolls.get(checker.known(record.like, "an earlier roll", game.rolls) or "")
        if record.spoiled or (record.like and not like):
            return None
        if record.sides is None and like is None:
            checker.report.error(name.at, "missing-key", "a roll needs `sides`, or `like` and another roll")
            return None
        start = like or _blank_roll(name.at, counts_faces=not record.tallies)
        roll = self._filled_in(replace(start, name=fold(name)), record, rulebook)
        if old and like is not old and not _keeps_all_of(roll, old):
            message = f"{quoted(name)} must keep the inputs and results that the game's steps use; leave out `like`"
            checker.report.error(name.at, "bad-value", message)
        return roll

    def _filled_in(self, roll: RollKind, record: RollRecord, rulebook: str) -> RollKind:
        """The roll with all that the record gives. Each formula can read the names that were made before it."""
        checker = self.checker
        if record.dice is not None:
            roll.dice = record.dice
        roll.inputs = make_fields(checker, record.inputs, ValueReader(self.game, checker.report, rulebook), roll.inputs)
        inputs = {key: variable(field.slot, field.type, field.label) for key, field in roll.inputs.by_name.items()}
        scope = RuleScope(self.game, rulebook, DICE).but(locals=inputs | _numbers("dice"))
        one_die = scope.but(locals={key: term for key, term in inputs.items() if key != "dice"})
        roll.sides = checker.maybe(record.sides, one_die, WHOLE, _NO_DICE) or roll.sides
        if record.says is not None:
            roll.says = checker.prose(record.says, scope)

        one_die.locals |= _numbers("face", "previous")
        roll.again = checker.maybe(record.again, one_die, TRUTH, _NO_DICE) or roll.again
        tallies = dict(roll.tallies)
        for key, text in record.tallies.items():
            tallies[self._unused(key, scope)] = checker.formula(text, one_die, WHOLE, no_dice=_NO_DICE)
        roll.tallies = tuple(tallies.items())

        scope.locals |= _numbers(*tallies)
        if roll.result is _UNSET:
            roll.result = Formula(scope.locals[next(iter(tallies))], record.at)
        roll.result = checker.maybe(record.result, scope, WHOLE, _NO_DICE) or roll.result
        also = dict(roll.also)
        for key, text in record.also.items():
            wanted = also[fold(key)].term.type if fold(key) in also else None
            also[checked_name(checker, key)] = checker.formula(text, scope, wanted, no_dice=_NO_DICE)
        roll.also = tuple(also.items())

        scope.locals |= {key: variable(key, formula.term.type, spaced(key)) for key, formula in also.items()}
        scope.locals |= _numbers("result")
        if record.reads is not None:
            roll.reads = checker.prose(record.reads, scope)
        return roll

    def _unused(self, name: Text, scope: RuleScope) -> str:
        if fold(name) in scope.locals:
            self.checker.report.error(name.at, "duplicate", f"{quoted(name)} is already an input of this roll")
        return checked_name(self.checker, name)


def _numbers(*names: str) -> dict[str, Variable]:
    return {name: variable(name, WHOLE, spaced(name)) for name in names}


def _blank_roll(at: Place, *, counts_faces: bool) -> RollKind:
    """What a roll starts from if it is like no other. With no tallies of its own, it adds up its faces."""
    tallies = (("total", Formula(_numbers("face")["face"], at)),) if counts_faces else ()
    return RollKind("", None, Names(), _UNSET, None, tallies, _UNSET, (), None, None)


def _keeps_all_of(roll: RollKind, old: RollKind) -> bool:
    return set(old.inputs) <= set(roll.inputs) and set(dict(old.also)) <= set(dict(roll.also))
