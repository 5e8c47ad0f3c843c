"""Turns tokens into a syntax tree, by precedence climbing."""

import unicodedata
from fractions import Fraction
from typing import Any, NamedTuple

from maneuvers.formulas.lexer import Token, tokens
from maneuvers.formulas.terms import BadFormula
from maneuvers.ground import limits
from maneuvers.ground.spelling import fold, quoted

_CHOICE, _OR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT, _SIGN = range(1, 9)
_POWER = {
    "if": _CHOICE,
    "or": _OR,
    "and": _AND,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in", "is", "not"), _COMPARE),
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/", _PRODUCT),
}
_CHAINS = {_OR: "or", _AND: "and", _COMPARE: "compare", _SUM: "sum", _PRODUCT: "product"}


class Syntax(NamedTuple):
    op: str
    start: int
    end: int
    value: Any = None
    args: tuple["Syntax", ...] = ()


def parse(formula: str) -> Syntax:
    if len(formula) > limits.FORMULA_LENGTH.most:
        raise BadFormula(0, limits.FORMULA_LENGTH.passed(), "limit")
    parser = _Parser(tokens(formula))
    tree = parser.expression()
    if parser.next.kind != "end":
        raise parser.unexpected()
    return tree


class _Parser:
    def __init__(self, found: list[Token]) -> None:
        self._rest = iter(found)
        self.next = self.last = next(self._rest)
        self._depth = 0

    def take(self) -> Token:
        self.last, self.next = self.next, next(self._rest, self.next)
        return self.last

    def accept(self, kind: str) -> bool:
        return self.next.kind == kind and bool(self.take())

    def unexpected(self) -> BadFormula:
        token, shown = self.next, quoted(self.next.text)
        if token.kind in (")", "]"):
            return BadFormula(token.start, f"this {shown} closes nothing")
        if token.text.lower() == "x" or self.last.text.lower().endswith(" x"):
            return BadFormula(token.start, "write `*` to multiply")
        if token.kind == ",":
            return BadFormula(token.start, "a comma belongs only inside brackets; write 1000 or 1.5 without one")
        return BadFormula(
            token.start, f"{shown} cannot follow {quoted(self.last.text)}; remove it, or put a sign such as + before it"
        )

    def deeper(self) -> None:
        self._depth += 1
        if self._depth > limits.FORMULA_DEPTH.most:
            raise BadFormula(self.next.start, limits.FORMULA_DEPTH.passed(), "limit")

    def expression(self, weakest: int = _CHOICE) -> Syntax:
        depth = self._depth
        self.deeper()
        start = self.next.start
        left = self.operand()
        while (power := _POWER.get(self.next.kind, 0)) >= weakest:
            left = self.choice(left, start) if power == _CHOICE else self.chain(left, power, start)
        self._depth = depth
        return left

    def choice(self, chosen: Syntax, start: int) -> Syntax:
        opening = self.take()
        test = self.expression(_OR)
        if not self.accept("else"):
            raise BadFormula(opening.start, "this `if` needs an `else`, as in `2 if test else 0`")
        otherwise = self.expression()
        return Syntax("if", start, self.last.end, None, (test, chosen, otherwise))

    def chain(self, first: Syntax, power: int, start: int) -> Syntax:
        """A run of operators of one strength stays flat, so a long sum is not a deep tree."""
        signs, args = [], [first]
        while _POWER.get(self.next.kind) == power:
            sign = self.take()
            if sign.kind == "not" and not self.accept("in"):
                raise BadFormula(sign.start, "`not` cannot stand here; write `and not`, `not in` or `is not`")
            signs.append(
                ("!=" if self.accept("not") else "==")
                if sign.kind == "is"
                else "not in"
                if sign.kind == "not"
                else sign.kind
            )
            args.append(self.expression(power + 1))
        return Syntax(_CHAINS[power], start, self.last.end, tuple(signs), tuple(args))

    def operand(self) -> Syntax:
        before, token = self.last, self.take()
        match token.kind:
            case "not" | "-" | "+":
                inner = self.expression(_NOT if token.kind == "not" else _SIGN)
                return Syntax(token.kind, token.start, self.last.end, None, (inner,))
            case "number":
                return Syntax("constant", token.start, token.end, _number(token))
            case "true" | "yes" | "false" | "no":
                return Syntax("constant", token.start, token.end, token.kind in ("true", "yes"))
            case "text":
                return Syntax("constant", token.start, token.end, token.text[1:-1])
            case "dice":
                return Syntax("dice", token.start, token.end, _dice(token))
            case "name":
                return self.members(self.call(token) if self.next.kind == "(" else _name(token))
            case "(":
                inner = self.expression()
                self.close(token, ")")
                return self.members(inner)
            case "[":
                items = self.items(token, "]")
                return Syntax("list", token.start, self.last.end, None, items)
            case "end" if before is token:
                raise BadFormula(0, "the formula is empty")
            case "end":
                raise BadFormula(before.start, f"the formula stops after {quoted(before.text)}; add what follows")
        raise BadFormula(token.start, f"a number or a name belongs here, not {quoted(token.text)}")

    def members(self, owner: Syntax) -> Syntax:
        while self.accept("."):
            self.deeper()
            if self.next.kind != "name":
                raise BadFormula(self.last.start, "a name must follow the dot, as in `target.armor`")
            name = _name(self.take())
            owner = Syntax("member", owner.start, name.end, None, (owner, name))
        return owner

    def call(self, name: Token) -> Syntax:
        args = self.items(self.take(), ")")
        return Syntax("call", name.start, self.last.end, fold(name.text), args)

    def items(self, opening: Token, closing: str) -> tuple[Syntax, ...]:
        items = []
        while self.next.kind not in (closing, "end"):
            item = self.expression()
            items.append(self.each(item) if self.accept("for") else item)
            if not self.accept(","):
                break
        self.close(opening, closing)
        return tuple(items)

    def each(self, result: Syntax) -> Syntax:
        name = self.take()
        if name.kind != "name" or not self.accept("in"):
            raise BadFormula(name.start, "write `for` as in `max(layer.cutting for layer in armor)`")
        args = [result, self.expression(_OR)]
        if self.accept("if"):
            args.append(self.expression(_OR))
        return Syntax("each", result.start, self.last.end, fold(name.text), tuple(args))

    def close(self, opening: Token, closing: str) -> None:
        if self.next.kind in ("end", ")", "]") and self.next.kind != closing:
            raise BadFormula(opening.start, f"this `{opening.text}` is never closed; add `{closing}`")
        if not self.accept(closing):
            raise self.unexpected()


def _name(token: Token) -> Syntax:
    return Syntax("name", token.start, token.end, fold(token.text))


def _number(token: Token) -> int | Fraction:
    text = token.text
    if len(text) == 1 and not text.isascii():
        return Fraction(unicodedata.numeric(text))
    value = (int(text) if text.isdigit() else Fraction(text)) if len(text) < 30 else None
    if value is None or max(value, value.denominator) > limits.NUMBER.most:
        raise BadFormula(token.start, limits.NUMBER.passed(), "limit")
    return value.numerator if value.denominator == 1 else value


def _dice(token: Token) -> tuple[int, int]:
    count, sides = (int(part.lstrip("0")[:12] or 0) if part else 1 for part in token.text.lower().split("d"))
    for amount, limit in ((count, limits.DICE), (sides, limits.SIDES)):
        if amount > limit.most:
            raise BadFormula(token.start, limit.passed(), "limit")
    if not sides:
        raise BadFormula(token.start, "dice need at least one side")
    return count, sides
