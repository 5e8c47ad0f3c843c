"""Checks a game's rolls, procedures, shared choices and standing modifiers."""

from collections.abc import Sequence

from maneuvers.checking.checker import Checker
from maneuvers.checking.documents import Document
from maneuvers.checking.fields import checked_name, finish_choice, make_choice, make_fields
from maneuvers.checking.scopes import DICE, RESULTS, RuleScope, variable
from maneuvers.checking.steps import check_steps
from maneuvers.checking.values import ValueReader
from maneuvers.checking.vocabulary import section
from maneuvers.formulas.terms import MISTAKE
from maneuvers.formulas.types import TRUTH, WHOLE
from maneuvers.ground.spelling import fold, quoted, spaced
from maneuvers.model.game import Choice, Procedure, RollKind
from maneuvers.model.parts import Formula, Modifier, Step
from maneuvers.reading.nodes import Text
from maneuvers.records.declarations import ChoiceRecord, ProcedureRecord, RollRecord

_NO_DICE = "a roll's own formulas score its dice, so they cannot have more"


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
                scope.locals[name] = variable(f"{procedure.slot}:{field.slot}", field.type, field.label)
            checker.record_name = spaced(procedure.slot)
            procedure.summary = None if record.summary is None else checker.prose(record.summary, scope)
            steps = check_steps(checker, record.steps, scope, procedure.slot, ("defend",))
            procedure.steps = tuple(step for step in steps if isinstance(step, Step))
        for rulebook, cause, modifier in section(self.documents, lambda record: record.modifiers):
            if modifier.key is not None and fold(modifier.key) == "none":
                game.modifiers.pop(checker.known(cause, "a modifier", game.modifiers) or "", None)
                continue
            found = checker.modifiers([modifier], RuleScope(game, rulebook, RESULTS), spaced(cause), "game")
            game.modifiers[fold(cause)] = tuple(each for each in found if isinstance(each, Modifier))

    def _roll(self, name: Text, record: RollRecord, rulebook: str) -> RollKind | None:
        checker, game = self.checker, self.game
        # A roll that is declared again keeps what it leaves out, so the steps that make it still work.
        old = game.rolls.get(fold(name))
        like = game.rolls.get(checker.known(record.like, "an earlier roll", game.rolls) or "") if record.like else old
        if record.spoiled or (record.like and not like):
            return None
        if record.sides is None and like is None:
            checker.report.error(name.at, "missing-key", "a roll needs `sides`, or `like` and another roll")
            return None
        inputs = make_fields(
            checker, record.inputs, ValueReader(game, checker.report, rulebook), like.inputs if like else None
        )
        scope = RuleScope(game, rulebook, DICE)
        scope.locals = {key: variable(field.slot, field.type, field.label) for key, field in inputs.by_name.items()}
        scope.locals["dice"] = variable("dice", WHOLE, "dice")
        die = scope.but(locals={key: term for key, term in scope.locals.items() if key != "dice"})
        sides = checker.maybe(record.sides, die, WHOLE, _NO_DICE) or (like.sides if like else Formula(MISTAKE, name.at))
        says = checker.prose(record.says, scope) if record.says is not None else like.says if like else None
        die.locals |= {key: variable(key, WHOLE, key) for key in ("face", "previous")}
        again = checker.maybe(record.again, die, TRUTH, _NO_DICE) or (like.again if like else None)
        tallies = dict(
            like.tallies if like else () if record.tallies else [("total", Formula(die.locals["face"], name.at))]
        )
        for key, text in record.tallies.items():
            tallies[self._unused(key, scope)] = checker.formula(text, die, WHOLE, no_dice=_NO_DICE)
        scope.locals |= {key: variable(key, WHOLE, spaced(key)) for key in tallies}
        first = Formula(scope.locals[next(iter(tallies))], name.at)
        result = checker.maybe(record.result, scope, WHOLE, _NO_DICE) or (like.result if like else first)
        also = dict(like.also if like else ())
        for key, text in record.also.items():
            wanted = also[fold(key)].term.type if fold(key) in also else None
            also[checked_name(checker, key)] = checker.formula(text, scope, wanted, no_dice=_NO_DICE)
        scope.locals |= {key: variable(key, formula.term.type, spaced(key)) for key, formula in also.items()}
        scope.locals["result"] = variable("result", WHOLE, "result")
        reads = checker.prose(record.reads, scope) if record.reads is not None else like.reads if like else None
        if old and like is not old and not (set(old.inputs) <= set(inputs) and set(dict(old.also)) <= set(also)):
            message = f"{quoted(name)} must keep the inputs and results that the game's steps use; leave out `like`"
            checker.report.error(name.at, "bad-value", message)
        dice = record.dice if record.dice is not None or not like else like.dice
        return RollKind(
            fold(name), dice, inputs, sides, again, tuple(tallies.items()), result, tuple(also.items()), says, reads
        )

    def _unused(self, name: Text, scope: RuleScope) -> str:
        if fold(name) in scope.locals:
            self.checker.report.error(name.at, "duplicate", f"{quoted(name)} is already an input of this roll")
        return checked_name(self.checker, name)
