"""Checks a game's named rolls, and what `every_roll` changes in them all."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from maneuvers.common.places import NOWHERE
from maneuvers.common.spelling import closest, fold, quoted, spaced
from maneuvers.dice.scoring import READERS
from maneuvers.formulas import terms, types
from maneuvers.formulas.terms import MISTAKE, Term, Variable
from maneuvers.formulas.types import WHOLE
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.documents import Document
from maneuvers.rules.checking.fields import checked_name, make_fields
from maneuvers.rules.checking.roll_dice import RollDiceChecker, RollFormulas, numbers
from maneuvers.rules.checking.scopes import DICE, RuleScope, variable
from maneuvers.rules.checking.values import ValueReader
from maneuvers.rules.checking.vocabulary import section
from maneuvers.rules.model import rolls
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.rolls import KEEPS, TOTAL, RollKind, own_number, reader_slot, symbol_slot
from maneuvers.rules.reading.nodes import Text
from maneuvers.rules.records.declaration_records import EveryRollRecord, RollChanges, RollRecord

_UNSET = Formula(MISTAKE, NOWHERE)
_READERS = {
    name: variable(reader_slot(name), types.list_of(WHOLE) if reader.gives_a_list else WHOLE, spaced(name))
    for name, reader in READERS.items()
}


def check_rolls(checker: Checker, documents: Sequence[Document]) -> None:
    for rulebook, name, record in section(documents, lambda record: record.rolls):
        if roll := _declared(checker, name, record, rulebook):
            checker.game.rolls[roll.name] = roll
        else:
            checker.lost.add(fold(name))
    for position, document in enumerate(documents):
        if (every := document.record.every_roll) and not every.spoiled:
            from_here_on = section(documents[position:], lambda record: record.rolls)
            _change_all(checker, every, document.rulebook, {fold(name): own for _, name, own in from_here_on})


def _declared(checker: Checker, name: Text, record: RollRecord, rulebook: str) -> RollKind | None:
    game = checker.game
    # A roll that is declared again keeps what it leaves out, so the steps that make it still work.
    like = old = game.rolls.get(fold(name))
    if record.like:
        like = game.rolls.get(checker.known(record.like, "an earlier roll", game.rolls) or "")
    if record.spoiled or (record.like and not like):
        return None
    if like is None and not record.says_which_dice:
        message = "a roll needs `sides`, or `like` and another roll"
        if fold(name) in ("all", "every", "any", "default", "every_roll", "*"):
            message += "; to change every roll, put this under `every_roll:` at the top of the file"
        checker.report.error(name.at, "missing-key", message)
        return None
    roll = replace(like or RollKind("", _UNSET), name=fold(name))
    if old and not roll.die.how_many:
        roll.die = roll.die._replace(how_many=old.die.how_many)
    roll.lookup = roll.lookup if record.lookup is None else record.lookup
    _RollBuilder(checker, roll, record, rulebook).fill_in()
    if old and like is not old and (set(old.inputs) - set(roll.inputs) or dict(old.also).keys() - dict(roll.also)):
        message = f"{quoted(name)} must keep the inputs and results that the game's steps use; leave out `like`"
        checker.report.error(name.at, "bad-value", message)
    return roll


def _change_all(checker: Checker, every: EveryRollRecord, rulebook: str, own: Mapping[str, RollRecord]) -> None:
    """What this file or a later one says of a roll by name holds for that roll."""
    game, report = checker.game, checker.report
    spared = {checker.known(name, "a roll", game.rolls) for name in every.spared}
    if every.model_fields_set <= {"spared"}:
        report.warn(every.at, "unused", "this changes nothing; say what every roll is to do, as in `again: face == 10`")
    errors = report.errors
    for name, old in game.rolls.items():
        if name in spared or old.lookup or report.errors > errors:
            continue
        said = own[name].model_fields_set - _MERGED if name in own else set()
        said |= _WHICH_DICE if name in own and own[name].says_which_dice else set()
        unsaid = {key: RollRecord.model_fields[key].get_default(call_default_factory=True) for key in said}
        record = every.model_copy(update=unsaid)
        game.rolls[name] = replace(old)
        checker.aside = f" (this is in the {quoted(name)} roll; `except: {name}` leaves that one alone)"
        _RollBuilder(checker, game.rolls[name], record, rulebook).fill_in()
        checker.aside = ""
        report.spend(every.at, sum(1000 + 50 * each.term.size for each in game.rolls[name].formulas()))


_MERGED = {"like", "lookup", "inputs", "tallies", "also"}
_WHICH_DICE = {"dice", "sides", "faces", "mix"}


class _RollBuilder:
    """Changes a roll by all that a record gives. Each formula can read the names that were made before it."""

    def __init__(self, checker: Checker, roll: RollKind, record: RollChanges, rulebook: str) -> None:
        self.checker = checker
        self.roll = roll
        self.record = record
        reader = ValueReader(checker.game, checker.report, rulebook)
        roll.inputs = make_fields(checker, record.inputs, reader, roll.inputs)
        self.inputs = {key: variable(field.slot, field.type, field.label) for key, field in roll.inputs.by_name.items()}
        self.formulas = RollFormulas(checker, RuleScope(checker.game, rulebook, DICE))

    def fill_in(self) -> None:
        roll, record = self.roll, self.record
        settled = {name: term for name, term in self.inputs.items() if name != rolls.DICE}
        dice = RollDiceChecker(self.formulas, roll, settled)
        around_total = dice.fill_in(record)
        keeping = dict(roll.keeping)
        for name in KEEPS.values():
            if (text := getattr(record, name)) is not None:
                keeping[name] = self.formulas.check(text, settled, WHOLE, keeping.get(name))
        roll.keeping = tuple(keeping.items())
        names = self.inputs | numbers(rolls.DICE)
        if record.says is not None:
            roll.says = self.formulas.prose(record.says, names)
        self._tallies(dice.of_one_die(), names)
        names = _READERS | names | numbers(*dict(roll.tallies))
        self._results(names, around_total)
        names |= {key: variable(key, formula.term.type, spaced(key)) for key, formula in roll.also}
        if record.reads is not None:
            roll.reads = self.formulas.prose(record.reads, names | numbers("result"))
        self._refuse_ranking_symbols()
        self._warn_of_misspelt_symbols()

    def _tallies(self, of_one_die: dict[str, Variable], taken: Iterable[str]) -> None:
        """Each symbol has a tally. A new roll with none of its own adds up its numbers."""
        roll, record = self.roll, self.record
        tallies, symbols = dict(roll.tallies), roll.symbols
        if not tallies and not record.tallies and self._has_numbers():
            tallies[TOTAL] = Formula(own_number(rolls.FACE), record.at)
        for key, text in record.tallies.items():
            if fold(key) in taken:
                self.checker.report.error(key.at, "duplicate", f"{quoted(key)} is already an input of this roll")
            name = fold(key) if fold(key) in symbols else checked_name(self.checker, key)
            tallies[name] = self.formulas.tally(text, of_one_die, tallies.get(name))
        for symbol in sorted(symbols, key=lambda each: each == "blank"):
            if symbol in taken:
                message = f"{quoted(symbol)} is both a symbol and an input of this roll; rename one"
                self.checker.report.error(record.at, "duplicate", message)
            tallies.setdefault(symbol, Formula(own_number(symbol_slot(symbol)), record.at))
        roll.tallies = tuple(tallies.items())

    def _has_numbers(self) -> bool:
        kinds = self.roll.kinds
        return not self.roll.symbols or any(not kind.faces or any(face.number for face in kind.faces) for kind in kinds)

    def _results(self, names: dict[str, Variable], around_total: Term | None) -> None:
        roll, record = self.roll, self.record
        first = names[roll.tallies[0][0]]
        if roll.result is _UNSET:
            roll.result = Formula(first, record.at)
        if around_total:
            plain = roll.result.term
            roll.result = Formula(
                around_total.replace(lambda each: plain if isinstance(each, terms.Dice) else None), record.at
            )
        if record.result is not None:
            roll.result = self.formulas.check(record.result, names, WHOLE, roll.result)
        also = dict(roll.also)
        name_for = self.formulas.name_for
        readable = {name: name_for(name, each) for name, each in (("result", roll.result), *roll.also)} | names
        for key, text in record.also.items():
            name = checked_name(self.checker, key)
            old = also.get(name)
            also[name] = self.formulas.check(text, readable, old.term.type if old else None, old)
            readable[name] = names.get(name) or name_for(name, also[name])
        roll.also = tuple(also.items())

    def _warn_of_misspelt_symbols(self) -> None:
        roll = self.roll
        symbols = roll.symbols if self.record.faces or self.record.mix else []
        written = (each for each in (*roll.formulas(), roll.reads) if each and (each.text or each is roll.reads))
        read = {fold(name.label) for formula in written for name in formula.term.find(Variable)} if symbols else set()
        shown = Counter(symbol for kind in roll.kinds for face in kind.faces for symbol in face.symbols)
        for symbol in (each for each in symbols if each not in read and shown[each] == 1):
            if meant := closest(symbol, [each for each in symbols if each in read or shown[each] > 1]):
                message = f"nothing reads the symbol {quoted(symbol)}; did you mean `{meant}`?"
                self.checker.report.warn(self.record.at, "unused", message)

    def _refuse_ranking_symbols(self) -> None:
        roll = self.roll
        ranks = {reader_slot(name) for name in READERS if name not in ("widest", "sets")}
        if not self._has_numbers() and (roll.keeping or ranks & rolls.slots_read(roll.formulas())):
            message = "these dice show only symbols, so none is higher than another; give them numbers, as in `2 + hit`"
            self.checker.report.error(self.record.at, "bad-value", message + self.checker.aside)
