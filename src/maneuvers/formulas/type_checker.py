"""Gives every part of a formula a type, and reports each mistake once."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import assert_never

from maneuvers.common import limits
from maneuvers.common.spelling import counted, fold, hint, quoted
from maneuvers.formulas import syntax, terms, types
from maneuvers.formulas.functions import FUNCTIONS, Function, function_named
from maneuvers.formulas.hints import UnknownNames, half_a_die, not_whole
from maneuvers.formulas.notation import foreign_notation, why_endless
from maneuvers.formulas.parser import BARE_DICE, parse
from maneuvers.formulas.scope import Scope, Unavailable
from maneuvers.formulas.syntax import BadFormula, Comparison, Mistake, Relation, Span, Syntax
from maneuvers.formulas.terms import MISTAKE, NOTHING, Constant, FunctionName, Term
from maneuvers.formulas.types import BROKEN, FRACTION, MANEUVER, NONE, NUMBERS, TEXT, TRUTH, WHOLE, Type

_LITERALS = {bool: TRUTH, int: WHOLE, Fraction: FRACTION, str: TEXT}
_MOST_MISTAKES = 10
_PUNCTUATION = re.compile(r"[^\w\s/-]")


def check(text: str, scope: Scope, wanted: Type | None = None, *, optional: bool = False) -> tuple[Term, list[Mistake]]:
    """Check `text`. If it is `optional`, the formula may also give `none`."""
    # A maneuver's name may have punctuation that a formula cannot.
    if wanted == MANEUVER and _PUNCTUATION.search(text) and (named := _whole_name(text, scope)):
        return named, []
    term, mistakes = _Checker(text, scope).whole(wanted, optional=optional)
    if mistakes and (bare := re.findall(BARE_DICE, text)) and not any(scope.peek(fold(each)) for each in bare):
        term, mistakes = _Checker(text, scope).whole(wanted, optional=optional, bare_dice=True)
    if mistakes:
        half = half_a_die(text) if any(each.code != "unknown-name" for each in mistakes) else None
        cause = half or foreign_notation(text, mistakes)
        return MISTAKE, [cause] if cause else sorted(set(mistakes))
    return (MISTAKE if term.uses(terms.Broken) else term), []


def _whole_name(text: str, scope: Scope) -> Term | None:
    try:
        parse(text)
    except BadFormula:
        with suppress(Unavailable):
            return scope.word(MANEUVER, fold(text))
    return None


class _Checker:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text = text
        self.scope = scope
        self.mistakes: list[Mistake] = []
        self.bound: dict[str, Type] = {}
        self.parts = 0

    def whole(self, wanted: Type | None, *, optional: bool, bare_dice: bool = False) -> tuple[Term, list[Mistake]]:
        try:
            tree = parse(self.text, bare_dice=bare_dice)
            return self.want(tree, wanted, optional=optional) if wanted else self.value(tree), self.mistakes
        except BadFormula as error:
            return MISTAKE, [*self.mistakes, error.mistake]

    def fail(self, node: Syntax, code: str, message: str) -> Term:
        if len(self.mistakes) == _MOST_MISTAKES - 1:
            raise BadFormula(node.span, message, code)
        self.mistakes.append(Mistake(node.span, code, message))
        return MISTAKE

    def written(self, node: Syntax) -> str:
        return self.text[node.span.start : node.span.end]

    def shown(self, node: Syntax) -> str:
        return quoted(self.written(node))

    def unknown(self, node: Syntax, name: str, expected: Type | None) -> Term:
        return self.fail(node, *UnknownNames(self.text, self.scope).name(node, name, expected, self.bound))

    def unknown_member(self, node: syntax.NameExpr, owner: Term, of: Syntax) -> Term:
        return self.fail(node, *UnknownNames(self.text, self.scope).member(node, owner, of))

    def term(self, node: Syntax, expected: Type | None = None) -> Term:
        """`expected` only settles what a bare word means. `want` enforces it."""
        # The middle of `a < b < c` is checked twice, so nested chains would double without end.
        self.parts += 1
        if self.parts > limits.FORMULA_SIZE.most:
            raise BadFormula(Span(0, len(self.text)), limits.FORMULA_SIZE.passed(), "limit")
        try:
            term = self.meaning(node, expected)
        except Unavailable as error:
            return self.fail(node, error.code, error.message)
        return term if term.span is node.span else term.spanning(node.span)

    def meaning(self, node: Syntax, expected: Type | None) -> Term:
        match node:
            case syntax.NameExpr():
                return self.name(node, expected)
            case syntax.ConstantExpr():
                return self.constant(node, expected)
            case syntax.MemberExpr():
                return self.member(node)
            case syntax.SumExpr() | syntax.ProductExpr() if expected == MANEUVER:
                return self.spelled_id(node)
            case syntax.SumExpr():
                return self.sum(node, expected)
            case syntax.ProductExpr():
                return self.product(node)
            case syntax.CompareExpr():
                return self.compare(node)
            case syntax.CallExpr():
                return self.call(node)
            case syntax.LogicExpr():
                return self.logic(node, expected)
            case syntax.NotExpr():
                return terms.Not(self.want(node.inner, TRUTH), span=node.span)
            case syntax.IfExpr():
                return self.choice(node, expected)
            case syntax.SignedExpr():
                return self.signed(node)
            case syntax.ListOfExpr():
                return self.listing(node, expected)
            case syntax.EachExpr():
                return self.each(node, expected)
            case syntax.DiceExpr():
                return self.dice(node)
            case _:
                assert_never(node)

    def value(self, node: Syntax, expected: Type | None = None) -> Term:
        term = self.term(node, expected)
        if term.type.kind == "condition":
            return terms.Present(term, span=node.span)
        if term.type.kind in ("group", "held"):
            first = next(iter(self.scope.names(term)), "...")
            whole = quoted(f"{self.written(node)}.{first}")
            return self.fail(node, "wrong-type", f"{self.shown(node)} is only the start of a name, such as {whole}")
        return term

    def want(self, node: Syntax, wanted: Type, *, optional: bool = False) -> Term:
        term = self.value(node, wanted)
        if not optional and term.type != NONE and _may_be_none(term):
            return self.fail(node, "wrong-type", f"this may give `none`, but {types.describe(wanted)} is needed")
        if types.fits(term.type, wanted) or (optional and term.type == NONE):
            return term
        shown = self.shown(node)
        if (term.type, wanted) == (FRACTION, WHOLE):
            return self.fail(node, "fraction", not_whole(self.text, node, term))
        advice = ""
        if wanted == TRUTH and term.type in NUMBERS:
            advice = "; compare it with something, as in `> 0`"
        elif wanted == TRUTH and term.type.kind == "gear":
            advice = "; to ask whether there is one, use `has(...)`"
        elif wanted in NUMBERS and term.type == TRUTH and not isinstance(node, syntax.ConstantExpr):
            advice = "; write `1 if ... else 0`"
        given = "no value" if term.type == NONE else types.describe(term.type)
        return self.fail(node, "wrong-type", f"{shown} is {given}, but {types.describe(wanted)} is needed here{advice}")

    def constant(self, node: syntax.ConstantExpr, expected: Type | None) -> Term:
        if expected and expected.kind in ("word", "maneuver"):
            spelled = node.value if isinstance(node.value, str) else self.written(node)
            if found := self.scope.word(expected, fold(spelled)):
                return found
            if isinstance(node.value, str):
                return self.unknown(node, spelled, expected)
        return Constant(node.value, type=_LITERALS[type(node.value)], span=node.span)

    def dice(self, node: syntax.DiceExpr) -> Term:
        if self.bound:
            return self.fail(node, "misplaced-dice", "dice cannot be rolled inside `for`; use a `repeat` step")
        count, sides, *amounts = [self.want(each, WHOLE) for each in (node.how_many, node.sides, *node.amounts)]
        dice = terms.Dice(count, sides, node.rules, tuple(amounts), type=WHOLE, label=self.written(node))
        return self.fail(node, "bad-value", why) if (why := why_endless(dice)) else dice

    def name(self, node: syntax.NameExpr, expected: Type | None) -> Term:
        name = node.name
        if name in self.bound:
            return terms.Bound(name, type=self.bound[name], label=name)
        if expected and expected.kind == "word" and (found := self.scope.word(expected, name)):
            return found
        if name == "none":
            return NOTHING
        if expected and expected.kind in ("maneuver", "gear"):
            known = self.scope.peek(name)
            if not (known and known.type == expected) and (found := self.scope.word(expected, name)):
                return found
        return self.scope.name(name) or self.unknown(node, name, expected)

    def member(self, node: syntax.MemberExpr) -> Term:
        owner = self.term(node.owner)
        if owner.type == BROKEN:
            return MISTAKE
        return self.scope.member(owner, node.member.name) or self.unknown_member(node.member, owner, node.owner)

    def listing(self, node: syntax.ListOfExpr, expected: Type | None) -> Term:
        if len(node.items) == 1 and isinstance(node.items[0], syntax.EachExpr):
            return self.term(node.items[0], expected)
        wanted = expected.item if expected else None
        items, type = [], NONE
        for written in node.items:
            item = self.value(written, wanted or type)
            type = self.agree(written, type, item.type)
            if _may_be_none(item):
                return self.fail(written, "wrong-type", "a list cannot hold `none`")
            items.append(item)
        return terms.ListOf(tuple(items), type=types.list_of(type))

    def agree(self, node: Syntax, one: Type, other: Type) -> Type:
        if both := types.common(one, other):
            return both
        message = f"{self.shown(node)} is {types.describe(other)}, but it goes with {types.describe(one)}"
        return self.fail(node, "wrong-type", message).type

    def items(self, node: Syntax) -> tuple[Term, Type]:
        """A list, and the type of its items."""
        term = self.term(node)
        if term.type.item or term.type == BROKEN:
            return term, term.type.item or BROKEN
        return self.fail(node, "wrong-type", f"{self.shown(node)} is {types.describe(term.type)}, not a list"), BROKEN

    def each(self, node: syntax.EachExpr, expected: Type | None) -> Term:
        source, item = self.items(node.source)
        outer = self.bound
        self.bound = {**outer, node.name: item}
        result = self.value(node.result, expected.item if expected else None)
        if _may_be_none(result):
            result = self.fail(node.result, "wrong-type", "a list cannot hold `none`")
        where = self.want(node.where, TRUTH) if node.where else None
        self.bound = outer
        return terms.Each(result, node.name, source, where, type=types.list_of(result.type))

    def signed(self, node: syntax.SignedExpr) -> Term:
        inner = self.want(node.inner, FRACTION)
        if node.sign == "+":
            return inner
        if isinstance(inner, Constant):
            return Constant(-inner.value, type=inner.type)
        return terms.Negate(inner, type=inner.type)

    def logic(self, node: syntax.LogicExpr, expected: Type | None) -> Term:
        if expected and expected.kind in ("number", "word"):
            advice = "to pick one of two values, write `a if test else b` or `max(a, b)`"
            return self.fail(node, "wrong-type", f"`{node.word}` joins two tests; {advice}")
        tests = tuple(self.want(test, TRUTH) for test in node.tests)
        return terms.And(tests) if node.word == "and" else terms.Or(tests)

    def choice(self, node: syntax.IfExpr, expected: Type | None) -> Term:
        test = self.want(node.test, TRUTH)
        then = self.value(node.then, expected)
        otherwise = self.value(node.otherwise, expected or then.type)
        return terms.If(test, then, otherwise, type=self.agree(node.otherwise, then.type, otherwise.type))

    def sum(self, node: syntax.SumExpr, expected: Type | None) -> Term:
        word = expected if expected and expected.kind == "word" else None
        first = self.value(node.parts[0], word)
        if first.type.kind == "word":
            return self.steps_between(node, first)
        if first.type not in (*NUMBERS, BROKEN) or _may_be_none(first):
            first = self.want(node.parts[0], FRACTION)
        if first.type == BROKEN and word:
            return MISTAKE
        parts = (first, *(self.want(part, FRACTION) for part in node.parts[1:]))
        return terms.Sum(parts, node.signs, type=_number_type(parts), span=node.span)

    def steps_between(self, node: syntax.SumExpr, total: Term) -> Term:
        """Words are ordered: a word less a word counts steps, and a word plus a number moves along."""
        for sign, part in zip(node.signs, node.parts[1:], strict=True):
            other = self.value(part, total.type)
            span = Span(node.span.start, part.span.end)
            if total.type.kind == "word" and other.type == total.type and sign == "-":
                total = terms.Sum((_rank(total), _rank(other)), ("-",), type=WHOLE, span=span)
            elif other.type != WHOLE:
                return other if other.type == BROKEN else self.want(part, WHOLE)
            elif total.type.kind == "word":
                total = terms.Shift(total, sign, other, type=total.type, span=span)
            else:
                total = terms.Sum((total, other), (sign,), type=total.type, span=span)
        return total

    def spelled_id(self, node: Syntax) -> Term:
        """Where a maneuver is expected, `rulebook/some-slug` is an id and not arithmetic."""
        spelled = self.written(node)
        return self.scope.word(MANEUVER, fold(spelled)) or self.unknown(node, spelled, MANEUVER)

    def product(self, node: syntax.ProductExpr) -> Term:
        if self.text.strip().lower() == "n/a":
            return self.unknown(node, "na", None)
        parts = tuple(self.want(part, FRACTION) for part in node.parts)
        for sign, written, part in zip(node.signs, node.parts[1:], parts[1:], strict=True):
            if sign == "/" and terms.is_number(part, 0):
                return self.fail(written, "no-value", "nothing can be divided by zero")
        type = _number_type(parts)
        if "/" in node.signs and type != BROKEN:
            type = FRACTION
        return terms.Product(parts, node.signs, type=type, span=node.span)

    def compare(self, node: syntax.CompareExpr) -> Term:
        tests = tuple(map(self.relation, node.parts, node.signs, node.parts[1:]))
        if len(tests) == 1:
            return tests[0]
        if any(test.uses(terms.Dice) for test in tests):
            return self.fail(node, "formula-syntax", "join these comparisons with `and`")
        return terms.And(tests)

    def relation(self, one: Syntax, sign: Relation, other: Syntax) -> Term:
        match sign:
            case "in" | "not in":
                test = self.among(one, other, negated=sign == "not in")
            case _:
                test = self.comparison(one, sign, other)
        return test.spanning(Span(one.span.start, other.span.end))

    def sides(self, one: Syntax, other: Syntax) -> tuple[Term, Term]:
        """The two sides of a comparison. The one that is not a bare word says which words the other can be."""
        word_first = (
            isinstance(one, syntax.NameExpr)
            and one.name not in self.bound
            and (isinstance(other, syntax.MemberExpr) or not self.scope.peek(one.name))
        )
        if word_first:
            unknown = isinstance(other, syntax.NameExpr) and not self.scope.peek(other.name)
            right = MISTAKE if unknown else self.value(other)
            return self.value(one, right.type), right
        left = self.value(one)
        if left.type == BROKEN and isinstance(other, syntax.NameExpr):
            return left, MISTAKE  # After a mistake on the left, a bare word on the right cannot be judged.
        return left, self.value(other, left.type)

    def comparison(self, one: Syntax, sign: Comparison, other: Syntax) -> Term:
        left, right = self.sides(one, other)
        type = self.agree(other, left.type, right.type)
        if type == BROKEN:
            return MISTAKE
        if _may_be_none(left) or _may_be_none(right):
            return self.fail(one, "wrong-type", "to ask whether something is there, use `has(...)`")
        if sign in ("==", "!=") or type in NUMBERS:
            return terms.Compare(left, sign, right)
        if type.kind == "word":
            return terms.Compare(_rank(left), sign, _rank(right))
        return self.fail(one, "wrong-type", f"`{sign}` needs numbers, but {self.shown(one)} is {types.describe(type)}")

    def among(self, one: Syntax, many: Syntax, *, negated: bool) -> Term:
        if isinstance(many, syntax.ListOfExpr):
            item = self.value(one)
            if item.type == BROKEN:
                return terms.Among(item, MISTAKE, negated)
            wanted = types.list_of(FRACTION if item.type == WHOLE else item.type)
            return terms.Among(item, self.want(many, wanted), negated)
        items = self.value(many)
        if items.type.kind == "gear" and isinstance(one, syntax.NameExpr):
            field = self.scope.member(items, one.name) or self.unknown_member(one, items, many)
            found = terms.Present(field.spanning(one.span), span=one.span)
            return terms.Not(found) if negated else found
        if items.type == BROKEN:
            return MISTAKE
        if not items.type.item:
            message = f"`in` needs a list, but {self.shown(many)} is {types.describe(items.type)}"
            return self.fail(many, "wrong-type", message)
        return terms.Among(self.want(one, items.type.item), items, negated)

    def call(self, node: syntax.CallExpr) -> Term:
        if signature := self.scope.function(node.function):
            given = self.arguments(node, signature.takes, f"{node.function}(...)")
            return MISTAKE if given is None else signature.call(given)
        if node.function == "has":
            if len(node.given) != 1 or not isinstance(node.given[0], syntax.NameExpr | syntax.MemberExpr):
                return self.fail(node, "wrong-type", "`has` takes one name, as in `has(weapon)`")
            return terms.Has(self.term(node.given[0]))
        name = function_named(node.function)
        if name is None:
            advice = hint(node.function, [*FUNCTIONS, "has"])
            return self.fail(node, "unknown-name", f"there is no function {quoted(node.function)}{advice}")
        function = FUNCTIONS[name]
        if not function.takes:
            return self.of_any_list(node, name, function)
        if function.of_list and node.given:
            several = node.given[0] if len(node.given) == 1 else syntax.ListOfExpr(node.span, node.given)
            return self.over(name, several, function.takes[0], function.gives)
        given = self.arguments(node, function.takes, function.example)
        return MISTAKE if given is None else terms.Call(name, given, type=function.gives or _number_type(given))

    def of_any_list(self, node: syntax.CallExpr, name: FunctionName, function: Function) -> Term:
        """`count` and `item`, which take a list of any type."""
        if len(node.given) != (1 if function.gives else 2):
            return self.fail(node, "wrong-type", f"write `{name}` as in `{function.example}`")
        source, item = self.items(node.given[0])
        rest = (self.want(each, WHOLE) for each in node.given[1:])
        return terms.Call(name, (source, *rest), type=function.gives or item)

    def over(self, name: FunctionName, node: Syntax, item: Type, gives: Type | None) -> Term:
        source: Term
        if isinstance(node, syntax.ListOfExpr) and node.items and not isinstance(node.items[0], syntax.EachExpr):
            items = tuple(self.want(each, item) for each in node.items)
            source = terms.ListOf(items, type=types.list_of(gives or _number_type(items)), span=node.span)
        else:
            source = self.value(node)
        if types.fits(source.type, item):
            source = terms.ListOf((source,), type=types.list_of(source.type), span=node.span)
        if not types.fits(source.type, types.list_of(item)):
            given = f"{self.shown(node)} is {types.describe(source.type)}"
            return self.fail(node, "wrong-type", f"`{name}` needs {types.describe(item)} in each place, but {given}")
        found = source.type.item or BROKEN
        return terms.Call(name, (source,), type=gives or (WHOLE if found == NONE else found))

    def arguments(self, node: syntax.CallExpr, takes: tuple[Type, ...], example: str) -> tuple[Term, ...] | None:
        if len(node.given) != len(takes):
            self.fail(node, "wrong-type", f"`{node.function}` takes {counted(len(takes), 'value')}, as in `{example}`")
            return None
        return tuple(map(self.want, node.given, takes))


def _may_be_none(term: Term) -> bool:
    if isinstance(term, terms.If) and (_may_be_none(term.then) or _may_be_none(term.otherwise)):
        return True
    return term.type == NONE


def _rank(word: Term) -> Term:
    return terms.Rank(word, type=WHOLE, span=word.span)


def _number_type(parts: tuple[Term, ...]) -> Type:
    given = {part.type for part in parts}
    if BROKEN in given:
        return BROKEN
    return FRACTION if FRACTION in given else WHOLE
