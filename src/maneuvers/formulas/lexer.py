"""Splits a formula into tokens."""

import re
from functools import cache
from typing import NamedTuple

from maneuvers.common.spelling import SIGNS, quoted
from maneuvers.formulas.spans import BadFormula, Span

KEYWORDS = frozenset({"and", "or", "not", "in", "is", "if", "else", "for", "true", "false", "yes", "no"})
# Dice take in all that is written straight after them, so that notation which is not ours is one mistake.
_REST_OF_DICE = r"(?:[0-9a-zA-Z%]|!(?!=(?!=))|(?<=[rRoO!])(?:[<>]=?|(?<!!)==?)|(?<=[rRoO<>=])-)*+(?!\w)"
_A_RULE = r"[kKdD][hHlL]|[rR][oO]?[-<>=0-9(]"
_DICE = rf"""(?:
    [0-9]+[dD](?=[0-9fF%(]) | [dD][0-9]+(?!\w) | [dD](?=%)
  | (?<=\))(?=[dD][0-9fF%(]|{_A_RULE}|!(?!=(?!=)))
){_REST_OF_DICE}"""
# These could also be names, such as `dF` and `d20kh1`. They are dice only where they cannot be.
BARE_DICE = rf"(?<![\w.])[dD](?:[0-9]+(?={_A_RULE})|[fF](?={_A_RULE}|\b)|(?=\()){_REST_OF_DICE}"


@cache
def _pattern(bare_dice: bool) -> re.Pattern[str]:
    return re.compile(
        rf"""\s*(?:
            (?P<dice>{_DICE}{f"|{BARE_DICE}" if bare_dice else ""})
          | (?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+|[½¼¾])
          | (?P<name>[^\W\d_][\w\u0300-\u036f]*)
          | (?P<text>"[^"]*"|'[^']*')
          | (?P<sign><=|>=|==|!=|[-+*/<>()\[\],.≤≥≠])
          | (?P<stray>\S)
        )""",
        re.VERBOSE,
    )


_TYPESET = {"≤": "<=", "≥": ">=", "≠": "!="}
_ADVICE = {
    "=": "write `==` to compare, or `>=` and `<=`",
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`",
    "?": "write `a if test else b`",
    "%": "for a remainder write `mod(x, 10)`, and for a percentage a division such as `floor(x * 50 / 100)`",
    '"': "this quote is never closed",
    "'": "this quote is never closed",
    "_": "a name starts with a letter",
}


class Token(NamedTuple):
    kind: str  # dice, number, name, text, end, or the sign or keyword itself
    text: str
    span: Span


def tokens(formula: str, *, bare_dice: bool = False) -> list[Token]:
    found: list[Token] = []
    # Trailing space is cut because the pattern would retry it from every position.
    for match in _pattern(bare_dice).finditer(formula.translate(SIGNS).rstrip()):
        kind = match.lastgroup or ""
        text = match[kind]
        span = Span(*match.span(kind))
        if kind == "stray":
            advice = f": {_ADVICE[text]}" if text in _ADVICE else ""
            raise BadFormula(span, f"a formula cannot have {quoted(text)} here{advice}")
        if kind == "sign":
            kind = _TYPESET.get(text, text)
        elif kind == "name" and text.lower() in KEYWORDS:
            kind = text.lower()
        elif kind == "name" and found and found[-1].kind == "name":
            # Books write names of several words with spaces.
            before = found.pop()
            text = f"{before.text} {text}"
            span = Span(before.span.start, span.end)
        found.append(Token(kind, text, span))
    after = found[-1].span.end if found else 0
    return [*found, Token("end", "", Span(after, after))]
