"""Says one maneuver's formulas as a rulebook would print them, to a player who is addressed as "you"."""

from typing import assert_never

from maneuvers.common.spelling import listed, spaced
from maneuvers.engine.runtime.program import Formulas
from maneuvers.formulas import terms
from maneuvers.formulas.notation import notation_of
from maneuvers.formulas.terms import Constant, Term, is_none, is_number
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.rules.model.declarations import MARGIN
from maneuvers.wording.grammar import (
    AND,
    LOOSE,
    OR,
    PRODUCT,
    ROUNDING,
    SUM,
    TEST,
    TIGHT,
    YOU,
    Phrase,
    bounded,
    bracketed,
    multiplied,
    with_article,
)
from maneuvers.wording.statements import Statements, is_own_trait
from maneuvers.wording.value_words import rows_of, shown

_MOST_OPTIONS = 4
_MOST_ROWS = 8
_OF_A_LIST = {"min": "the lowest of", "max": "the highest of", "sum": "the total of", "count": "the number of"}


def guards(test: Term, term: Term) -> bool:
    """Whether a test only asks that something which `term` reads is there."""
    return isinstance(test, terms.Has) and any(each.same_as(test.thing) for each in term.walk())


class FormulaWords:
    """It words amounts and names itself, and leaves whatever is true or false to its `statements`."""

    def __init__(self, formulas: Formulas, condition: str = "") -> None:
        """`condition` is the one that is being described, if any."""
        self.condition = condition
        self.game = formulas.game
        self.formulas = formulas
        self.statements = Statements(self.game, self)

    def of(self, term: Term, within: int = LOOSE) -> str:
        """The words for a formula, with the settings and the fixed keys worked in."""
        try:
            return self.say(self.formulas.simple(term), within)
        except RecursionError:
            return "a formula too long to print"

    def say(self, term: Term, within: int = LOOSE) -> str:
        """The words for a formula just as it stands."""
        return bracketed(self._phrase(term), within)

    def holder(self, owner: Term) -> str:
        # Gear inside gear goes by the outer one: a weapon's Draw, not its qualities' Draw.
        return self.say(owner.owner if isinstance(owner, terms.GearField) else owner, TIGHT)

    def whose(self, owner: Term) -> str:
        return "your" if isinstance(owner, terms.Actor) else f"{self.holder(owner)}'s"

    def chooser(self, choice: terms.Chosen) -> str:
        declared = self.formulas.choices.get(choice.slot)
        return self.say(declared.by.term, TIGHT) if declared and declared.by else YOU

    def _phrase(self, term: Term) -> Phrase:
        if isinstance(term, terms.Name):
            if term.type == TRUTH:
                return self.statements.say(term), TEST
            return self.name(term), SUM if isinstance(term, terms.Lookup) else TIGHT
        match term:
            case Constant():
                spelled = term.label if term.type.kind != "maneuver" else self._kind_of_maneuver(term.value)
                return spelled or shown(self.game, term.value, term.type), TIGHT
            case terms.Sum():
                return self._sum(term)
            case terms.Product(parts, signs):
                return multiplied(list(map(self._phrase, parts)), signs)
            case terms.Negate(inner):
                return f"-{self.say(inner, TIGHT)}", PRODUCT
            case terms.Rank(inner) | terms.Worked(inner):
                return self._phrase(inner)
            case terms.Shift():
                return self._shift(term), SUM
            case terms.And(tests):
                return " and ".join(self.say(test, TEST) for test in tests), AND
            case terms.Or(tests):
                return " or ".join(self.say(test, TEST) for test in tests), OR
            case terms.Not(terms.And(tests) | terms.Or(tests) as both):
                opposites = tuple(map(terms.Not, tests))
                return self._phrase(terms.Or(opposites) if isinstance(both, terms.And) else terms.And(opposites))
            case terms.Compare() | terms.Among() | terms.Not() | terms.Has() | terms.Present():
                return self.statements.say(term), TEST
            case terms.If():
                return self._branches(term), LOOSE
            case terms.Call():
                return self._call(term)
            case terms.ListOf(items):
                return listed((self.say(item, SUM) for item in items), "or") or "nothing", TEST
            case terms.Each(result, name, source, where):
                only = f" where {self.say(where, OR)}" if where else ""
                return f"{self.say(result, OR)} for each {spaced(name)} in {self.say(source, TIGHT)}{only}", TEST
            case terms.Bound():
                return term.label, TIGHT
            case terms.Words(pieces):
                return "".join(map(self.say, pieces)), LOOSE
            case _:
                assert_never(term)

    def name(self, term: terms.Name) -> str:
        """What a name is called, whatever its type."""
        label, type = term.label, term.type
        match term:
            case terms.Actor():
                return YOU
            case terms.Trait(terms.Actor()) | terms.Derived(terms.Actor()) if type in NUMBERS:
                return label
            case terms.Detail(terms.ConditionOn(_, name) as owner) if name != self.condition:
                return f"{self.whose(owner.owner)} {label} ({owner.label})"
            case terms.Detail():
                return f"the {label}"
            case terms.GearField(terms.Lookup() as row):
                return f"the {label} on the {row.label} table for {self._looked_up(row)}"
            case terms.Giver(owner) | terms.Givers(owner):
                return f"the {label} of {owner.label}"
            case terms.Trait() | terms.Derived() | terms.GearField() | terms.SideKey() | terms.SideResult():
                return f"{self.whose(term.owner)} {label}"
            case terms.Printed(owner) | terms.ChosenFor(owner) | terms.ConditionOn(owner):
                return f"{self.whose(owner)} {label}"
            case terms.Key() if type.kind == "gear":
                return f"that {type.name}"
            case terms.Key(slot) if self.game.traits.get(self.game.keys.name_of(slot)):
                # Else it would read as the trait of the same name.
                return f"this maneuver's {label}"
            case terms.Result() if type.kind == "word" and label != type.name and not type.words:
                return f"the {spaced(type.name)} {label}"
            case terms.Result(slot):
                return f"the {label}" if slot == MARGIN else label
            case terms.Key() | terms.Situation() | terms.Target() | terms.Targets():
                return f"the {label}"
            case terms.ThisManeuver() | terms.Side() | terms.SideManeuver() | terms.Hand():
                return f"the {label}"
            case terms.Tags():
                return f"its {label}"
            case terms.Chosen():
                return self._chosen(term)
            case terms.Lookup():
                return self._lookup(term)
            case terms.Dice():
                return notation_of(term, self.say)
            case terms.Variable() | terms.Everyone() | terms.Setting():
                return label
            case terms.Allowed() | terms.Inherited() | terms.Group() | terms.Broken():
                return label
            case _:
                assert_never(term)

    def _kind_of_maneuver(self, id: str | None) -> str:
        """A template stands for any of its children."""
        draft = self.game.rules[id].draft if id else None
        return with_article(draft.name.lower()) if draft and draft.template else ""

    def _looked_up(self, row: terms.Lookup) -> str:
        return listed(self.say(each, SUM) for each in row.given)

    def _lookup(self, term: terms.Lookup) -> str:
        """A short table is printed where it is read."""
        table = self.game.tables.by_slot[term.slot]
        if len(table.takes) == 1 and len(table.rows) <= _MOST_ROWS:
            return f"what {self._looked_up(term)} calls for ({', '.join(rows_of(self.game, table, _MOST_ROWS))})"
        return f"what the {term.label} table gives for {self._looked_up(term)}"

    def _chosen(self, choice: terms.Chosen) -> str:
        type = choice.type
        if type.kind == "maneuver":
            return "the chosen maneuver"
        if type.kind in ("combatant", "text"):
            return f"the chosen {choice.label}"
        if type.kind != "word":
            return choice.label
        declared = self.formulas.choices.get(choice.slot)
        options = (declared and declared.options) or self.game.words[type.name]
        if not 0 < len(options) <= _MOST_OPTIONS:
            return f"the chosen {choice.label}"
        return listed((shown(self.game, each, type) for each in options), "or")

    def _shift(self, term: terms.Shift) -> str:
        word = self.say(term.word, SUM)
        if not isinstance(term.steps, Constant):
            return f"{word} {term.sign} {self.say(term.steps, PRODUCT)} steps"
        steps = term.steps.value if term.sign == "+" else -term.steps.value
        return f"{abs(steps)} {'step' if abs(steps) == 1 else 'steps'} {'more' if steps > 0 else 'less'} than {word}"

    def _branches(self, term: Term) -> str:
        cases: list[str] = []
        while isinstance(term, terms.If):
            test = term.test
            then = term.then
            term = term.otherwise
            if isinstance(test, terms.Has) and guards(test, then):
                last = self._if_there(test.thing, then, term)
                return "; ".join([*cases, f"otherwise {last}"]) if cases else last
            nothing_without_it = is_none(then) and isinstance(test, terms.Not) and isinstance(test.test, terms.Has)
            if not nothing_without_it:
                cases.append(f"{self.say(then, OR)} if {self.say(test, OR)}")
        if not cases:
            return self.say(term)
        if not _is_nothing(term):
            cases.append(f"otherwise {self.say(term)}")
        return "; ".join(cases)

    def _if_there(self, thing: Term, then: Term, otherwise: Term) -> str:
        """There is no need to say "if you have a weapon" after "your weapon's dice"."""
        if _is_nothing(otherwise):
            return self.say(then, OR)
        lack = f"with no {thing.label}" if isinstance(thing, terms.Trait) else "if there is none"
        return f"{self.say(then, OR)}; {lack}, {self.say(otherwise)}"

    def _sum(self, term: terms.Sum) -> Phrase:
        if _is_gap(term):
            more, less = (self.say(part, SUM) for part in term.parts)
            return f"the steps by which {more} exceeds {less}", TEST
        parts = _with_one_number(_addends(term, 1))
        text = ""
        for index, (sign, part) in enumerate(parts, 1):
            if text and index == len(parts) and isinstance(part, terms.If) and is_number(part.otherwise, 0):
                return f"{text}, {'plus' if sign > 0 else 'less'} {self.say(part)}", LOOSE
            if is_number(part) and part.value < 0:
                sign, part = -sign, Constant(-part.value, type=part.type)
            if sign > 0:
                text += f"{' + ' if text else ''}{self.say(part, SUM)}"
            else:
                text += f"{' - ' if text else '-'}{self.say(part, PRODUCT)}"
        return text, SUM

    def _call(self, term: terms.Call) -> Phrase:
        first = term.given[0]
        match term.function:
            case "floor" | "ceil" | "round" | "trunc":
                return f"{self._half(first) or self.say(first, PRODUCT)} ({ROUNDING[term.function]})", PRODUCT
            case "min" | "max" if isinstance(first, terms.ListOf) and (best := self._best(term.function, first.items)):
                return best
            case "min" | "max" | "sum" | "count":
                return f"{_OF_A_LIST[term.function]} {self.say(first, TEST)}", TEST
            case "any" | "all":
                return self.statements.say(term), TEST
            case "abs" if isinstance(first, terms.Sum) and first.signs == ("-",):
                both = listed(self.say(part, PRODUCT) for part in first.parts)
                return f"the {'steps' if _is_gap(first) else 'gap'} between {both}", TEST
            case "abs":
                return f"the size of {self.say(first, TIGHT)}", TEST
            case "mod":
                return f"the remainder of {self.say(first, PRODUCT)} / {self.say(term.given[1], TIGHT)}", TEST
            case "item":
                return f"number {self.say(term.given[1], TIGHT)} of {self.say(first, TIGHT)}", TEST
            case "plural":
                return self._plural(*term.given), TIGHT
            case _:
                assert_never(term.function)

    def _half(self, term: Term) -> str:
        match term:
            case terms.Product([terms.Chosen() as choice, Constant(2)], ["/"]):
                return f"half the chosen {choice.label}"
            case terms.Product([whole, Constant(2)], ["/"]):
                return f"half {self.say(whole, TIGHT)}"
        return ""

    def _best(self, function: str, items: tuple[Term, ...]) -> Phrase | None:
        """The higher or the lower of some numbers, where there is a shorter way to say so."""
        highest = function == "max"
        if highest and len(items) > 1 and all(map(is_own_trait, items)):
            return f"{items[0].label} (or {listed((item.label for item in items[1:]), 'or')})", TIGHT
        if len(items) != 2:
            return None
        bound, other = sorted(items, key=lambda item: not isinstance(item, Constant))
        if highest and is_number(bound, 0) and _is_gap(other):
            return self._phrase(other)
        if isinstance(bound, Constant):
            return bounded(self.say(other, TEST), self.say(bound), raised=highest)
        return f"the {'higher' if highest else 'lower'} of {listed(self.say(item, SUM) for item in items)}", TEST

    def _plural(self, number: Term, one: Term, several: Term) -> str:
        count = self.say(number)
        noun = self.say(one if is_number(number, 1) else several)
        if count == noun:
            return f"the chosen number of {noun}" if isinstance(number, terms.Chosen) else f"that many {noun}"
        return f"a number of {noun} ({count})" if " " in count else f"{count} {noun}"


def _is_nothing(term: Term) -> bool:
    return is_none(term) or is_number(term, 0)


def _is_gap(term: Term) -> bool:
    """One word of an ordered list taken from another."""
    if not isinstance(term, terms.Sum) or term.signs != ("-",):
        return False
    return any(isinstance(part, terms.Rank) for part in term.parts)


def _addends(term: Term, sign: int) -> list[tuple[int, Term]]:
    """The parts of a sum and of the sums inside it, each with 1 if it is added and -1 if it is taken off."""
    if not isinstance(term, terms.Sum) or _is_gap(term):
        return [(sign, term)]
    signs = (sign, *(sign if each == "+" else -sign for each in term.signs))
    return [found for each, part in zip(signs, term.parts, strict=True) for found in _addends(part, each)]


def _with_one_number(parts: list[tuple[int, Term]]) -> list[tuple[int, Term]]:
    """A child's `inherited + 1` should read as one number, not as a trail of them."""
    numbers = [sign * part.value for sign, part in parts if is_number(part)]
    if len(numbers) < 2 and numbers != [0]:
        return parts
    others = [(sign, part) for sign, part in parts if not is_number(part)]
    total = [] if others and not sum(numbers) else [(1, terms.number(sum(numbers)))]
    return total + others if is_number(parts[0][1]) else others + total
