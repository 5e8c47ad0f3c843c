"""The house rules that belong to no one maneuver: all of them for the table's own card, and some for other cards."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from maneuvers.common.spelling import listed, one_line, spaced
from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Term
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Modifier
from maneuvers.rules.model.declarations import Field, Gear
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rolls import RollKind
from maneuvers.wording.card_lines import CardLines
from maneuvers.wording.formula_words import FormulaWords
from maneuvers.wording.grammar import after, capital, sentence
from maneuvers.wording.sentences import filled
from maneuvers.wording.value_words import labelled, rows_of, shown

_DIE_RULES = {
    "again": "roll another die if",
    "reroll": "roll a die afresh for as long as",
    "reroll_once": "roll a die afresh, once, if",
}
_MOST_ROWS = 200


def house_modifiers(game: Game) -> list[Modifier]:
    return [each for own in game.modifiers.values() for each in own if not each.amount.at.source.built_in]


def changed_settings(game: Game) -> list[Field]:
    return [field for slot, field in game.settings.by_slot.items() if game.setting(slot) != field.default]


def settings_behind(formulas: ManeuverFormulas, read: Iterable[Term]) -> Iterator[Field]:
    """The changed settings that make a difference to some of a maneuver's formulas."""
    game = formulas.game
    with_settings = [term for term in read if term.uses(terms.Setting)]
    for field in changed_settings(game):
        usual = terms.Constant(field.default, type=field.type)

        def as_usual(part: Term, slot: str = field.slot, usual: Term = usual) -> Term | None:
            return usual if isinstance(part, terms.Setting) and part.slot == slot else None

        if not all(formulas.simple(term).same_as(formulas.simple(term.replace(as_usual))) for term in with_settings):
            yield field


def setting_in_words(game: Game, field: Field) -> str:
    """A setting's summary says what holds when it is on."""
    value, summary = game.setting(field.slot), sentence(one_line(field.summary))
    if value is True and summary:
        return summary
    if value is False and summary:
        return f'This rule is off: "{summary}"'
    now = f"{capital(field.label)}: {shown(game, value, field.type)}, not {shown(game, field.default, field.type)}."
    return f"{now} {summary}".strip()


@lru_cache(maxsize=16)
def table_rules(game: Game) -> dict[str, list[str]]:
    """Printable lines, by heading. It is empty for a game as it is shipped."""
    rules = _TableRules(game)
    after_each = [step.action for step in game.procedures.by_slot[steps.AFTER.procedure].steps]
    hit, miss = (
        [step for each in after_each if isinstance(each, steps.If) for step in getattr(each, branch)]
        for branch in ("then", "otherwise")
    )
    found: dict[str, Iterable[str]] = {
        "Settings": (setting_in_words(game, field) for field in changed_settings(game)),
        "Banned": (f"{game.drafts[id].name} ({id})" for id in game.bans),
        "Modifiers": rules.modifiers(),
        "After every hit": rules.lines.each_line(tuple(hit)),
        "After every miss": rules.lines.each_line(tuple(miss)),
        "Dice": rules.rolls(),
        "Changed steps": rules.procedures(),
        "Weapons and gear": rules.armory(),
        "Tables": rules.tables(),
    }
    return {heading: own for heading, lines in found.items() if (own := [one_line(line) for line in lines])}


class _TableRules:
    def __init__(self, game: Game) -> None:
        self.game = game
        # A homebrew game has no book to differ from.
        self.book = game.built_in or game
        self.words = FormulaWords(ManeuverFormulas(game, None))
        self.lines = CardLines(self.words)

    def modifiers(self) -> Iterator[str]:
        yield from (line.text for line in self.lines.modifiers(house_modifiers(self.game), []))
        for cause in (each for each in self.book.modifiers if each not in self.game.modifiers):
            yield f"There is no modifier for {spaced(cause)}."

    def rolls(self) -> Iterator[str]:
        changes: dict[str, list[str]] = {}
        for name, roll in self.game.rolls.items():
            old = self.book.rolls.get(name)
            if old and roll is not old and (change := "; ".join(self._changes(roll, old))):
                changes.setdefault(change, []).append(spaced(name))
        for change, names in changes.items():
            yield f"On {listed(names)} rolls: {change}."

    def _changes(self, roll: RollKind, old: RollKind) -> Iterator[str]:
        def parts(kind: RollKind) -> dict[str, Term]:
            named = [(words, getattr(kind.die, part)) for part, words in _DIE_RULES.items()]
            named += [("the number of dice is", kind.die.how_many), ("the sides of a die are", kind.die.sides)]
            named += [(spaced(part), formula) for part, formula in kind.keeping]
            named += [(f"for {spaced(part)}, a die counts", formula) for part, formula in kind.tallies]
            named += [(f"the {spaced(part)} is", formula) for part, formula in (("result", kind.result), *kind.also)]
            return {words: formula.term for words, formula in named if formula}

        before = parts(old)
        for words, term in parts(roll).items():
            if words not in before or not before[words].same_as(term):
                yield f"{words} {self.words.of(term)}"

    def procedures(self) -> Iterator[str]:
        for slot, procedure in self.game.procedures.by_slot.items():
            old = self.book.procedures.by_slot.get(slot)
            if old is None or old is procedure or slot == steps.AFTER.procedure:
                continue
            own = tuple(step for step in procedure.steps if step not in old.steps)
            is_added_to = len(own) < len(procedure.steps)
            is_described = procedure.summary is not None and procedure.summary is not old.summary
            inside = filled(self.words, procedure.summary.term) if procedure.summary and is_described else ""
            yield after(
                f'{"Added to" if is_added_to else "In place of"} "{spaced(slot)}":',
                inside or self.lines.run_together(own) or "Nothing happens.",
            )

    def armory(self) -> Iterator[str]:
        shipped = self.game.built_in.armory if self.game.built_in else self.game.armory if not self.game.files else {}
        for (kind, name), gear in self.game.armory.items():
            if shipped.get((kind, name)) != gear:
                yield sentence(f"{gear['name']}: {', '.join(self._fields(kind, gear)) or spaced(kind)}")

    def _fields(self, kind: str, gear: Gear) -> Iterator[str]:
        for slot, value in gear.items():
            field = self.game.gear[kind].by_slot[slot]
            if slot != "name" and not (value == field.default and isinstance(value, bool)):
                yield f"not {field.label}" if value is False else labelled(self.game, field, value)

    def tables(self) -> Iterator[str]:
        for name, table in self.game.tables.by_name.items():
            if not table.at.source.built_in:
                rows = list(rows_of(self.game, table, _MOST_ROWS))
                yield sentence(f"{spaced(name)}: {'; '.join(rows)}")
