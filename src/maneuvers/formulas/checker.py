"""Gives every part of a formula a type, and reports each mistake once."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from maneuvers.formulas import types
from maneuvers.formulas.functions import FUNCTIONS
from maneuvers.formulas.parser import Syntax, parse
from maneuvers.formulas.scope import Scope, Unavailable
from maneuvers.formulas.terms import MISTAKE, NOTHING, BadFormula, Mistake, Term
from maneuvers.formulas.types import BROKEN, FRACTION, MANEUVER, NONE, NUMBERS, TEXT, TRUTH, WHOLE, Type
from maneuvers.ground import limits
from maneuvers.ground.spelling import SIGNS, fold, hint, quoted

_LITERALS = {bool: TRUTH, int: WHOLE, Fraction: FRACTION, str: TEXT}
_HYPHENATED = re.compile(r"[^\W\d]\w*(?:-[^\W\d]\w*)+")
_MOST_MISTAKES = 10


def check(text: str, scope: Scope, wanted: Type | None = None, *, optional: bool = False) -> tuple[Term, list[Mistake]]:
    """Check `text`. If it is `optional`, the formula may also give `none`."""
    checker = _Checker(text, scope)
    try:
        tree = parse(text)
        term = checker.want(tree, wanted, optional=optional) if wanted else checker.value(tree)
    except BadFormula as error:
        checker.mistakes.append(error.mistake)
    if checker.mistakes:
        return MISTAKE, sorted(set(checker.mistakes))
    return (MISTAKE if ("broken", None) in term.reads else term), []


class _Checker:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text = text
        self.scope = scope
        self.mistakes: list[Mistake] = []
        self.bound: dict[str, Type] = {}
        self.parts = 0

    def fail(self, node: Syntax, code: str, message: str) -> Term:
        if len(self.mistakes) == _MOST_MISTAKES - 1:
            raise BadFormula(node.start, message, code)
        self.mistakes.append(Mistake(node.start, code, message))
        return MISTAKE

    def shown(self, node: Syntax) -> str:
        return quoted(self.text[node.start : node.end])

    def term(self, node: Syntax, expected: Type | None = None) -> Term:
        """`expected` only settles what a bare word means. `want` enforces it."""
        # The middle of `a < b < c` is checked twice, so nested chains would double without end.
        self.parts += 1
        if self.parts > limits.FORMULA_SIZE.most:
            raise BadFormula(0, limits.FORMULA_SIZE.passed(), "limit")
        try:
            return _RULES[node.op](self, node, expected)
        except Unavailable as error:
            return self.fail(node, error.code, error.message)

    def value(self, node: Syntax, expected: Type | None = None) -> Term:
        term = self.term(node, expected)
        if term.type.kind == "condition":
            return Term("present", TRUTH, None, (term,))
        if term.type.kind in ("group", "held"):
            first = next(iter(self.scope.names(term)), "...")
            whole = quoted(f"{self.text[node.start : node.end]}.{first}")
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
            advice = "round it down with `floor(...)` or up with `ceil(...)`"
            return self.fail(node, "fraction", f"{shown} may not be a whole number; {advice}")
        advice = ""
        if wanted == TRUTH and term.type in NUMBERS:
            advice = "; compare it with something, as in `> 0`"
        elif wanted == TRUTH and term.type.kind == "gear":
            advice = "; to ask whether there is one, use `has(...)`"
        elif wanted in NUMBERS and term.type == TRUTH and node.op != "constant":
            advice = "; write `1 if ... else 0`"
        given = "no value" if term.type == NONE else types.describe(term.type)
        return self.fail(node, "wrong-type", f"{shown} is {given}, but {types.describe(wanted)} is needed here{advice}")

    def constant(self, node: Syntax, expected: Type | None) -> Term:
        if expected and (expected.kind == "word" or expected == MANEUVER):
            spelled = node.value if isinstance(node.value, str) else self.text[node.start : node.end]
            if found := self.scope.word(expected, fold(spelled)):
                return found
            if isinstance(node.value, str):
                return self.unknown(node, spelled, None, expected)
        return Term("constant", _LITERALS[type(node.value)], node.value)

    def dice(self, node: Syntax, expected: Type | None) -> Term:
        if self.bound:
            return self.fail(node, "misplaced-dice", "dice cannot be rolled inside `for`; use a `repeat` step")
        return Term("dice", WHOLE, node.value)

    def name(self, node: Syntax, expected: Type | None) -> Term:
        name = node.value
        if name in self.bound:
            return Term("bound", self.bound[name], name, label=name)
        if expected and expected.kind == "word" and (found := self.scope.word(expected, name)):
            return found
        if name == "none":
            return NOTHING
        if expected and expected.kind in ("maneuver", "gear"):
            known = self.peek(name)
            if not (known and known.type == expected) and (found := self.scope.word(expected, name)):
                return found
        return self.scope.name(name) or self.unknown(node, name, None, expected)

    def peek(self, name: str, owner: Term | None = None) -> Term | None:
        try:
            return self.scope.member(owner, name) if owner else self.scope.name(name)
        except Unavailable:
            return MISTAKE

    def member(self, node: Syntax, expected: Type | None) -> Term:
        owner, name = self.term(node.args[0]), node.args[1]
        if owner.type == BROKEN:
            return MISTAKE
        return self.scope.member(owner, name.value) or self.unknown(name, name.value, owner, None, node.args[0])

    def unknown(
        self, node: Syntax, name: str, owner: Term | None, expected: Type | None, of: Syntax | None = None
    ) -> Term:
        words = list(self.scope.words(expected)) if expected else []
        for run in _HYPHENATED.finditer(self.text.translate(SIGNS)):
            whole = fold(run[0])
            if run.start() <= node.start < run.end() and (self.peek(whole, owner) or whole in map(fold, words)):
                raise BadFormula(run.start(), f"`-` always subtracts; write this name as `{whole}`", "unknown-name")
        names = list(self.scope.names(owner))
        shown = self.shown(node)
        if of:
            advice = hint(name, names, self.scope.advice(name))
            return self.fail(node, "unknown-name", f"{self.shown(of)} has no {shown}{advice}")
        if name in ("null", "nothing", "na", "n_a"):
            return self.fail(node, "unknown-name", f"unknown name {shown}; did you mean `none`?")
        if expected and words:
            code = "unknown-id" if expected == MANEUVER else "unknown-name"
            return self.fail(node, code, f"{shown} is not {types.describe(expected)}{hint(name, words)}")
        dotted = [each for each in names if each.endswith(f".{name}")]
        advice = hint(dotted[0] if dotted else name, [*names, *self.bound], self.scope.advice(name))
        if expected == TRUTH and not dotted and (comparison := self.scope.as_a_test(name)):
            advice = f"; each test must be whole, as in `{comparison}`"
        return self.fail(node, "unknown-name", f"unknown name {shown}{advice}")

    def listing(self, node: Syntax, expected: Type | None) -> Term:
        if len(node.args) == 1 and node.args[0].op == "each":
            return self.term(node.args[0], expected)
        wanted = expected.item if expected else None
        items, item = [], NONE
        for arg in node.args:
            items.append(self.value(arg, wanted or item))
            item = self.agree(arg, item, items[-1].type)
            if _may_be_none(items[-1]):
                return self.fail(arg, "wrong-type", "a list cannot hold `none`")
        return Term("list", types.list_of(item), None, tuple(items))

    def agree(self, node: Syntax, one: Type, other: Type) -> Type:
        message = f"{self.shown(node)} is {types.describe(other)}, but it goes with {types.describe(one)}"
        return types.common(one, other) or self.fail(node, "wrong-type", message).type

    def items(self, node: Syntax) -> tuple[Term, Type]:
        term = self.term(node)
        if term.type.item or term.type == BROKEN:
            return term, term.type.item or BROKEN
        return self.fail(node, "wrong-type", f"{self.shown(node)} is {types.describe(term.type)}, not a list"), BROKEN

    def each(self, node: Syntax, expected: Type | None) -> Term:
        source, item = self.items(node.args[1])
        outer = self.bound
        self.bound = {**outer, node.value: item}
        result = self.value(node.args[0], expected.item if expected else None)
        if _may_be_none(result):
            result = self.fail(node.args[0], "wrong-type", "a list cannot hold `none`")
        tests = [self.want(test, TRUTH) for test in node.args[2:]]
        self.bound = outer
        return Term("each", types.list_of(result.type), node.value, (result, source, *tests))

    def sign(self, node: Syntax, expected: Type | None) -> Term:
        inner = self.want(node.args[0], FRACTION)
        if node.op == "+":
            return inner
        if inner.op == "constant":
            return Term("constant", inner.type, -inner.value)
        return Term("negate", inner.type, None, (inner,))

    def logic(self, node: Syntax, expected: Type | None) -> Term:
        if expected and expected.kind in ("number", "word") and node.op != "not":
            message = f"`{node.op}` joins two tests; to pick one of two values, write `a if test else b` or `max(a, b)`"
            return self.fail(node, "wrong-type", message)
        return Term(node.op, TRUTH, None, tuple(self.want(arg, TRUTH) for arg in node.args))

    def choice(self, node: Syntax, expected: Type | None) -> Term:
        test, chosen = self.want(node.args[0], TRUTH), self.value(node.args[1], expected)
        otherwise = self.value(node.args[2], expected or chosen.type)
        return Term("if", self.agree(node.args[2], chosen.type, otherwise.type), None, (test, chosen, otherwise))

    def sum(self, node: Syntax, expected: Type | None) -> Term:
        if expected == MANEUVER:
            return self.spelled_id(node)
        first = self.value(node.args[0], expected if expected and expected.kind == "word" else None)
        if first.type.kind == "word":
            return self.steps_between(node, first)
        if first.type not in (*NUMBERS, BROKEN) or _may_be_none(first):
            first = self.want(node.args[0], FRACTION)
        if first.type == BROKEN and expected and expected.kind == "word":
            return MISTAKE
        args = (first, *(self.want(arg, FRACTION) for arg in node.args[1:]))
        return Term("sum", _number_type(args), node.value, args)

    def steps_between(self, node: Syntax, total: Term) -> Term:
        """Words are ordered: a word less a word counts steps, and a word plus a number moves along."""
        for sign, arg in zip(node.value, node.args[1:], strict=True):
            other = self.value(arg, total.type)
            if total.type.kind == "word" and other.type == total.type and sign == "-":
                total = Term("sum", WHOLE, ("-",), (_rank(total), _rank(other)))
            elif other.type != WHOLE:
                return other if other.type == BROKEN else self.want(arg, WHOLE)
            else:
                total = Term("shift" if total.type.kind == "word" else "sum", total.type, (sign,), (total, other))
        return total

    def spelled_id(self, node: Syntax) -> Term:
        """Where a maneuver is expected, `rulebook/some-slug` is an id and not arithmetic."""
        spelled = self.text[node.start : node.end]
        return self.scope.word(MANEUVER, fold(spelled)) or self.unknown(node, spelled, None, MANEUVER)

    def product(self, node: Syntax, expected: Type | None) -> Term:
        if expected == MANEUVER:
            return self.spelled_id(node)
        if self.text.strip().lower() == "n/a":
            return self.unknown(node, "na", None, None)
        args = tuple(self.want(arg, FRACTION) for arg in node.args)
        for sign, arg, term in zip(node.value, node.args[1:], args[1:], strict=True):
            if sign == "/" and term.op == "constant" and term.value == 0:
                return self.fail(arg, "no-value", "nothing can be divided by zero")
        type = _number_type(args)
        return Term("product", FRACTION if "/" in node.value and type != BROKEN else type, node.value, args)

    def compare(self, node: Syntax, expected: Type | None) -> Term:
        pairs = zip(node.value, node.args, node.args[1:], strict=False)
        tests = tuple(self.among(*pair) if pair[0].endswith("in") else self.comparison(*pair) for pair in pairs)
        if len(tests) > 1 and any(test.uses("dice") for test in tests):
            return self.fail(node, "formula-syntax", "join these comparisons with `and`")
        return tests[0] if len(tests) == 1 else Term("and", TRUTH, None, tests)

    def comparison(self, sign: str, one: Syntax, other: Syntax) -> Term:
        if one.op == "name" and one.value not in self.bound and (other.op == "member" or not self.peek(one.value)):
            right = self.value(other) if other.op != "name" or self.peek(other.value) else MISTAKE
            left = self.value(one, right.type)
        else:
            left = self.value(one)
            # After a mistake on the left, a bare word on the right cannot be judged.
            right = MISTAKE if left.type == BROKEN and other.op == "name" else self.value(other, left.type)
        type = self.agree(other, left.type, right.type)
        if type == BROKEN:
            return MISTAKE
        if _may_be_none(left) or _may_be_none(right):
            return self.fail(one, "wrong-type", "to ask whether something is there, use `has(...)`")
        if sign not in ("==", "!="):
            if type.kind == "word":
                left, right = _rank(left), _rank(right)
            elif type not in NUMBERS:
                return self.fail(
                    one, "wrong-type", f"`{sign}` needs numbers, but {self.shown(one)} is {types.describe(type)}"
                )
        return Term("compare", TRUTH, sign, (left, right))

    def among(self, sign: str, one: Syntax, many: Syntax) -> Term:
        if many.op == "list":
            left = self.value(one)
            right = (
                MISTAKE
                if left.type == BROKEN
                else self.want(many, types.list_of(FRACTION if left.type == WHOLE else left.type))
            )
            return Term("in", TRUTH, sign, (left, right))
        right = self.value(many)
        if right.type.kind == "gear" and one.op == "name":
            field = self.scope.member(right, one.value) or self.unknown(one, one.value, right, None, many)
            found = Term("present", TRUTH, None, (field,))
            return found if sign == "in" else Term("not", TRUTH, None, (found,))
        if right.type == BROKEN:
            return MISTAKE
        if not right.type.item:
            return self.fail(
                many, "wrong-type", f"`in` needs a list, but {self.shown(many)} is {types.describe(right.type)}"
            )
        return Term("in", TRUTH, sign, (self.want(one, right.type.item), right))

    def call(self, node: Syntax, expected: Type | None) -> Term:
        name, args = node.value, node.args
        if signature := self.scope.function(name):
            given = self.arguments(node, signature.takes, f"{name}(...)")
            return MISTAKE if given is None else signature.term.with_args(given)
        if name == "has":
            if len(args) != 1 or args[0].op not in ("name", "member"):
                return self.fail(node, "wrong-type", "`has` takes one name, as in `has(weapon)`")
            return Term("has", TRUTH, None, (self.term(args[0]),))
        if name not in FUNCTIONS:
            advice = hint(name, [*FUNCTIONS, "has"])
            return self.fail(node, "unknown-name", f"there is no function {quoted(name)}{advice}")
        function = FUNCTIONS[name]
        if not function.takes:
            if len(args) != (1 if function.gives else 2):
                return self.fail(node, "wrong-type", f"write `{name}` as in `{function.example}`")
            source, item = self.items(args[0])
            return Term("call", function.gives or item, name, (source, *(self.want(arg, WHOLE) for arg in args[1:])))
        if function.of_list and args:
            several = args[0] if len(args) == 1 else Syntax("list", node.start, node.end, None, args)
            return self.over(name, several, function.takes[0], function.gives)
        given = self.arguments(node, function.takes, function.example)
        return MISTAKE if given is None else Term("call", function.gives or _number_type(given), name, given)

    def over(self, name: str, node: Syntax, item: Type, gives: Type | None) -> Term:
        if node.op == "list" and node.args and node.args[0].op != "each":
            items = tuple(self.want(arg, item) for arg in node.args)
            source = Term("list", types.list_of(gives or _number_type(items)), None, items)
        else:
            source = self.value(node)
        if source.type == item or types.fits(source.type, item):
            source = Term("list", types.list_of(source.type), None, (source,))
        if not types.fits(source.type, types.list_of(item)):
            given = f"{self.shown(node)} is {types.describe(source.type)}"
            message = f"`{name}` needs {types.describe(item)} in each place, but {given}"
            return self.fail(node, "wrong-type", message)
        found = source.type.item or BROKEN
        return Term("call", gives or (WHOLE if found == NONE else found), name, (source,))

    def arguments(self, node: Syntax, takes: tuple[Type, ...], example: str) -> tuple[Term, ...] | None:
        if len(node.args) != len(takes):
            count = f"{len(takes)} value{'s' * (len(takes) != 1)}"
            self.fail(node, "wrong-type", f"`{node.value}` takes {count}, as in `{example}`")
            return None
        return tuple(self.want(arg, type) for arg, type in zip(node.args, takes, strict=True))


def _may_be_none(term: Term) -> bool:
    return term.type == NONE or (term.op == "if" and any(map(_may_be_none, term.args[1:])))


def _rank(term: Term) -> Term:
    return Term("rank", WHOLE, None, (term,))


def _number_type(args: tuple[Term, ...]) -> Type:
    given = {arg.type for arg in args}
    return BROKEN if BROKEN in given else FRACTION if FRACTION in given else WHOLE


_RULES: dict[str, Callable[[_Checker, Syntax, Any], Term]] = {
    "constant": _Checker.constant,
    "dice": _Checker.dice,
    "name": _Checker.name,
    "member": _Checker.member,
    "list": _Checker.listing,
    "each": _Checker.each,
    "+": _Checker.sign,
    "-": _Checker.sign,
    "not": _Checker.logic,
    "and": _Checker.logic,
    "or": _Checker.logic,
    "if": _Checker.choice,
    "sum": _Checker.sum,
    "product": _Checker.product,
    "compare": _Checker.compare,
    "call": _Checker.call,
}
