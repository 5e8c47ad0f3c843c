"""Says one maneuver's formulas as a rulebook would print them, to a player who is addressed as "you"."""

from maneuvers.engine import bridge
from maneuvers.engine import old_wording as wording
from maneuvers.engine.display import shown
from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.engine.old_wording import AND, LOOSE, OR, PRODUCT, SUM, TEST, TIGHT
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.ground.spelling import listed
from maneuvers.model.declarations import MARGIN, SUCCESS
from maneuvers.model.game import Game
from maneuvers.model.rules import Rule

Phrase = tuple[str, int]
_ROUNDING = {"floor": "rounded down", "ceil": "rounded up", "round": "to the nearest"}
_ORDER = {"<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more"}
_OWNED = ("trait", "derived", "field", "detail", "side_key", "side_result", "printed")
_MOST_OPTIONS = 4


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def guards(test: Term, term: Term) -> bool:
    """Whether a test only asks that something which `term` reads is there."""
    return test.op == "has" and any(each.same_as(test.args[0]) for each in term.walk())


class Phrases:
    def __init__(self, game: Game, rule: Rule | None) -> None:
        self.game = game
        self.formulas = ManeuverFormulas(game, rule)

    def of(self, term: Term, within: int = LOOSE) -> str:
        """The words for a formula, with the settings and the fixed keys worked in."""
        try:
            return self.say(self.formulas.simple(term), within)
        except RecursionError:
            return "a formula too long to print"

    def say(self, term: Term, within: int = LOOSE) -> str:
        return wording.say(term, self._phrase, within)

    def clause(self, who: Term, yours: str, theirs: str) -> str:
        """A subject with the form of the verb that suits it."""
        return f"you {yours}" if who.op == "actor" else f"{self.say(who, TIGHT)} {theirs}"

    def is_(self, who: Term, no: bool = False) -> str:
        return self.clause(who, "are", "is") + " not" * no

    def whose(self, owner: Term) -> str:
        # Gear inside gear goes by the outer one: a weapon's Draw, not its qualities' Draw.
        owner = owner.args[0] if owner.op == "field" else owner
        return "your" if owner.op == "actor" else f"{self.say(owner, TIGHT)}'s"

    def options(self, choice: Term) -> list[str]:
        """What a choice can be, if that is few enough words to say."""
        type = choice.type
        declared = self.formulas.choices.get(choice.value)
        found = (declared and declared.options) or (self.game.words[type.name] if type.kind == "word" else ())
        return [shown(self.game, each, type) for each in found] if len(found) <= _MOST_OPTIONS and not type.item else []

    def _phrase(self, term: Term) -> Phrase | None:
        match term.op:
            case "constant":
                return self._constant(term), TIGHT
            case "and" | "or":
                return None
            case "if":
                return self._branches(term), LOOSE
            case "sum":
                return self._sum(term)
            case "call":
                return self._call(term)
            case "shift" if term.args[1].op == "constant":
                steps = term.args[1].value * (1 if term.value[0] == "+" else -1)
                way = "more" if steps > 0 else "less"
                return f"{abs(steps)} step{'s' * (abs(steps) != 1)} {way} than {self.say(term.args[0], SUM)}", SUM
            case "table":
                return f"the {term.label} table's entry for {listed(self.say(arg, SUM) for arg in term.args)}", SUM
        if term.type == TRUTH:
            return self.test(term), TEST
        return (name, TIGHT) if (name := self._name(term)) else None

    def _constant(self, term: Term) -> str:
        if term.label and term.type.kind != "maneuver":
            return term.label
        return shown(self.game, term.value, term.type)

    def _name(self, term: Term) -> str:
        op, kind = term.op, term.type.kind
        if op in ("target", "side", "situation") or (op == "result" and term.value == MARGIN):
            return f"the {term.label}"
        if op in ("trait", "derived") and term.args[0].op == "actor":
            return f"your {term.label}" if kind not in ("number", "fraction") else term.label
        if op == "detail":
            return f"the {term.label} set when {term.args[0].label}"
        if op in _OWNED:
            return f"{self.whose(term.args[0])} {term.label}"
        if op == "key":
            return f"that {term.type.name}" if kind == "gear" else f"the {term.label}"
        if op == "result" and kind == "word" and term.label != term.type.name:
            return f"the {term.type.name.replace('_', ' ')} {term.label}"
        if op == "choice" and kind in ("word", "maneuver"):
            if kind == "word" and (options := self.options(term)):
                return listed(options, "or")
            return "the chosen maneuver" if kind == "maneuver" else f"the chosen {term.label}"
        return ""

    def _branches(self, term: Term) -> str:
        cases: list[str] = []
        while term.op == "if":
            test, then, term = term.args
            if guards(test, then):
                # "Your weapon's dice" needs no "if you have a weapon".
                lack = f"with no {test.args[0].label}" if test.args[0].op == "trait" else "failing that"
                rest = "" if term.is_none or _is_number(term, 0) else f"; {lack}, {self.say(term)}"
                return "; ".join([*cases, f"{'otherwise ' * bool(cases)}{self.say(then, OR)}{rest}"])
            if not (then.is_none and test.op == "not" and test.args[0].op == "has"):
                cases.append(f"{self.say(then, OR)} if {self.say(test, OR)}")
        if not cases:
            return self.say(term)
        if term.is_none or _is_number(term, 0):
            return "; ".join(cases)
        return "; ".join([*cases, f"otherwise {self.say(term)}"])

    def _sum(self, term: Term) -> Phrase:
        if _is_gap(term):
            return f"the steps by which {self.say(term.args[0], SUM)} exceeds {self.say(term.args[1], SUM)}", TEST
        parts = _addends(term, 1)
        numbers = [sign * part.value for sign, part in parts if _is_number(part)]
        if len(numbers) > 1:
            # A child's `inherited + 1` should read as one number, not as a trail of them.
            parts = [each for each in parts if not _is_number(each[1])]
            parts += [(1, bridge.Term("constant", term.type, sum(numbers)))] if sum(numbers) or not parts else []
        text = ""
        for index, (sign, part) in enumerate(parts, 1):
            if text and index == len(parts) and part.op == "if" and _is_number(part.args[2], 0):
                return f"{text}, {'plus' if sign > 0 else 'less'} {self.say(part)}", LOOSE
            if _is_number(part) and part.value < 0:
                sign, part = -sign, bridge.Term("constant", part.type, -part.value)
            text += f" {'+' if sign > 0 else '-'} " if text else "-" * (sign < 0)
            text += self.say(part, SUM + (sign < 0))
        return text, SUM

    def _call(self, term: Term) -> Phrase | None:
        first = term.args[0]
        if term.value in _ROUNDING:
            halved = first.op == "product" and first.value == ("/",) and _is_number(first.args[1], 2)
            half = "half the" if halved and first.args[0].op == "choice" and first.args[0].label.islower() else "half"
            what = f"{half} {self.say(first.args[0], TIGHT)}" if halved else self.say(first, PRODUCT)
            return f"{what} ({_ROUNDING[term.value]})", PRODUCT
        if term.value == "max" and first.op == "list" and len(first.args) > 1:
            best, *others = first.args
            if all(arg.op in ("trait", "derived") and arg.args[0].op == "actor" for arg in first.args):
                return f"{best.label} (or {listed((arg.label for arg in others), 'or')})", TIGHT
            if _is_number(best, 0) and len(others) == 1 and _is_gap(others[0]):
                return self._sum(others[0])
        if term.value == "abs" and _is_gap(first):
            return f"the steps between {listed(self.say(arg, SUM) for arg in first.args)}", TEST
        if term.value == "plural":
            noun, count = self.say(term.args[2]), self.say(first)
            if count == noun:
                return f"the chosen number of {noun}", TIGHT
            return (f"{count} {noun}" if " " not in count else f"a number of {noun} ({count})"), TIGHT
        return None

    def test(self, term: Term, no: bool = False) -> str:
        """A statement that is true or false, or with `no` its opposite."""
        inner = term.args[0] if term.args else term
        match term.op:
            case "not":
                return self.test(inner, not no)
            case "and" | "or" if no:
                flipped = tuple(bridge.Term("not", TRUTH, None, (arg,)) for arg in term.args)
                return self.say(bridge.Term("or" if term.op == "and" else "and", TRUTH, None, flipped), AND)
            case "and" | "or":
                return self.say(term, AND)
            case "compare" | "in":
                return self._comparison(wording.OPPOSITE[term.value] if no else term.value, *term.args)
            case "has" | "present":
                return self._presence(inner, no)
            case "result" | "side_result" if term.value == SUCCESS:
                return f"{self.say(inner) if term.args else 'it'} {'fails' if no else 'succeeds'}"
            case "result" if " " not in term.label and not term.label.endswith("ed"):
                return f"there is {f'no {term.label}' if no else with_article(term.label)}"
            case "field" | "trait" | "derived":
                return self._quality(term, no)
            case "allowed":
                return f"{self.say(inner)} is{' not' * no} allowed"
            case "side_key" | "side_result" | "printed" | "detail":
                return f"{self._name(term)} is {'no' if no else 'yes'}"
            case "call" if inner.op == "each" and term.value in ("any", "all"):
                amount = {"any": ("some", "no"), "all": ("every", "not every")}[term.value][no]
                where = f" where {self.say(inner.args[2], OR)}" if inner.args[2:] else ""
                return f"{self.say(inner.args[0], OR)} for {amount} {inner.value} of {self.say(inner.args[1])}{where}"
        if term.op in ("if", "constant"):
            words = self.say(term, TEST)
        else:
            words = wording.say(term, lambda each: None if each is term else self._phrase(each), TEST)
        if no and " is " in words and not term.args:
            return words.replace(" is ", " is not ", 1)
        return "not " * no + words

    def _quality(self, term: Term, no: bool) -> str:
        owner = term.args[0]
        if owner.op == "field":
            return f"{self.say(owner.args[0], TIGHT)} {'lacks' if no else 'has'} the {term.label} quality"
        if term.op == "field" or term.label.endswith("ed"):
            return f"{self.is_(owner, no)} {term.label.lower()}"
        if owner.op != "actor" and not no and " " in term.label and _is_verb(term.label):
            return f"{self.say(owner, TIGHT)} {term.label.lower()}"
        return f"{self.clause(owner, *(('lack', 'lacks') if no else ('have', 'has')))} {term.label}"

    def _presence(self, term: Term, no: bool) -> str:
        if term.type.kind == "condition":
            return f"{self.is_(term.args[0], no)} {term.label}"
        if term.type == TRUTH:
            return self.test(term, no)
        thing = f"no {term.label}" if no else with_article(term.label)
        if term.op == "detail":
            return f"{self._name(term)} is{' not' * no} known"
        if term.op in _OWNED:
            owner = term.args[0].args[0] if term.args[0].op == "field" else term.args[0]
            return f"{self.clause(owner, 'have', 'has')} {thing}"
        return f"there is {thing}"

    def _comparison(self, sign: str, left: Term, right: Term) -> str:
        no = sign in ("!=", "not in")
        if right.op == "givers" and right.args[0].op == "condition":
            held = right.args[0]
            return f"{self.is_(held.args[0], no)} {held.label} by {self.say(left)}"
        if sign in ("in", "not in") and right.op == "constant" and right.type.item:
            other = listed((shown(self.game, each, right.type.item) for each in right.value), "or")
        elif sign in ("in", "not in") and right.op != "list":
            other = f"among {self.say(right, SUM)}"
        else:
            other = self.say(right, TEST if right.op == "list" else SUM)
        if sign in _ORDER:
            if sign == ">" and _is_number(right) and not right.label:
                sign, other = ">=", str(right.value + 1)
            other = _ORDER[sign].format(other)
            if left.op == "choice" and left.label.endswith("s"):
                return f"you choose {other} {left.label}"
        elif left.op == "choice" and left.type.kind in ("word", "maneuver") and right.op == "constant":
            return f"you {'do not ' * no}choose {other}"
        elif left.op in ("key", "side_key") and left.type.kind == "word" and _is_verb(left.label):
            verb, _, rest = left.label.partition(" ")
            words = (
                self.say(left.args[0]) if left.args else "it",
                f"does not {verb[:-1]}" if no else verb,
                rest,
                other,
            )
            return " ".join(filter(None, words))
        if left.op == "actor":
            return f"{self.is_(left, no)} {other}"
        own = left.op in ("trait", "derived") and left.args[0].op == "actor"
        return f"{'your ' + left.label if own else self.say(left, SUM)} is{' not' * no} {other}"


def _is_number(term: Term, value: int | None = None) -> bool:
    return term.op == "constant" and term.type in NUMBERS and term.value is not None and value in (None, term.value)


def _is_verb(label: str) -> bool:
    """Labels such as "counts as" take the place of "is" or "has"."""
    first = label.partition(" ")[0]
    return first.endswith("s") and not first.endswith(("ss", "us"))


def _is_gap(term: Term) -> bool:
    """One word of an ordered list taken from another."""
    return term.op == "sum" and term.value == ("-",) and any(arg.op == "rank" for arg in term.args)


def _addends(term: Term, sign: int) -> list[tuple[int, Term]]:
    if term.op != "sum" or _is_gap(term):
        return [(sign, term)]
    signs = (sign, *(sign if each == "+" else -sign for each in term.value))
    return [found for each, arg in zip(signs, term.args, strict=True) for found in _addends(arg, each)]
