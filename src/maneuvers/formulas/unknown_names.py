"""Says what is probably wrong with a name that a formula's scope does not know."""

import re
from collections.abc import Iterable

from maneuvers.common.spelling import SIGNS, closest, fold, hint, quoted
from maneuvers.formulas import syntax, types
from maneuvers.formulas.scope import Scope
from maneuvers.formulas.spans import BadFormula, Span
from maneuvers.formulas.syntax import Syntax
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import MANEUVER, TRUTH, Type

_HYPHENATED = re.compile(r"[^\W\d]\w*(?:-[^\W\d]\w*)+")


class UnknownNames:
    """Each method gives a problem's code and its message."""

    def __init__(self, text: str, scope: Scope) -> None:
        self.text = text
        self.scope = scope

    def name(self, node: Syntax, name: str, expected: Type | None, bound: Iterable[str]) -> tuple[str, str]:
        words = list(self.scope.words(expected)) if expected else []
        self._refuse_hyphens(node, None, words)
        shown = self._shown(node)
        if name in ("null", "nothing", "na", "n_a"):
            return "unknown-name", f"unknown name {shown}; did you mean `none`?"
        if expected and words:
            code = "unknown-id" if expected == MANEUVER else "unknown-name"
            return code, f"{shown} is not {types.describe(expected)}{hint(name, words)}"
        names = list(self.scope.names(None))
        ending = f".{name}"
        dotted = [each for each in names if each.endswith(ending)]
        # A game may know by three letters what people write in full.
        meant = dotted[0] if dotted else name[:3] if name[:3] in names and not closest(name, names) else name
        advice = hint(meant, [*names, *bound], self.scope.advice(name))
        if expected == TRUTH and not dotted and (comparison := self.scope.as_a_test(name)):
            advice = f"; each test must be whole, as in `{comparison}`"
        return "unknown-name", f"unknown name {shown}{advice}"

    def member(self, node: syntax.Name, owner: Term, of: Syntax) -> tuple[str, str]:
        self._refuse_hyphens(node, owner, [])
        advice = hint(node.name, self.scope.names(owner), self.scope.advice(node.name))
        return "unknown-name", f"{self._shown(of)} has no {self._shown(node)}{advice}"

    def _shown(self, node: Syntax) -> str:
        return quoted(self.text[node.span.start : node.span.end])

    def _refuse_hyphens(self, node: Syntax, owner: Term | None, words: list[str]) -> None:
        """A known name that is written with hyphens is one mistake, and not one for each of its words."""
        for run in _HYPHENATED.finditer(self.text.translate(SIGNS)):
            whole = fold(run[0])
            inside = run.start() <= node.span.start < run.end()
            if inside and (self.scope.peek(whole, owner) or whole in map(fold, words)):
                message = f"`-` always subtracts; write this name as `{whole}`"
                raise BadFormula(Span(*run.span()), message, "unknown-name")
