"""Turns generated Python into a function. This is the only place where anything is compiled.

The text is made only of our own templates. Every name, word, number and sentence of an author's goes into a table,
and the text reads it from there as `k0`, `k1` and so on. So rules of the same shape share one text, and no rulebook
can put a character into it. The function runs with no builtins.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

# The argument is a frame, or whatever else the formula's names are read from.
Code = Callable[[Any], Any]

# A second guard: generated text has no quotes, no comments and no special attributes.
_UNEXPECTED = re.compile(r"[^A-Za-z0-9_ \n()\[\],.:=<>!+\-*/&|]|__")
_KEPT_TEXTS = 512


class FunctionSource:
    """The table of one generated function."""

    def __init__(self) -> None:
        self._table: dict[str, Any] = {"__builtins__": {}}
        self._names: dict[object, str] = {}

    def constant(self, value: Any) -> str:
        """The name under which the function reads a value."""
        if value is None or value is True or value is False:
            return repr(value)
        key = (type(value), value) if type(value) in (int, str) else id(value)
        if key not in self._names:
            self._names[key] = name = f"k{len(self._names)}"
            self._table[name] = value
        return self._names[key]

    def named(self, name: str, value: Any) -> str:
        """For a function or a marker of our own, whose name makes the code easier to read."""
        return name if self._table.setdefault(name, value) is value else self.constant(value)

    def function(self, lines: Iterable[str], parameters: Iterable[str] = ("frame",)) -> Code:
        text = "\n    ".join([f"def run({', '.join(parameters)}):", *lines])
        code, shared_text = _compiled(text)
        # Python tunes a code object to the table that it runs with, so each function gets a copy.
        made = FunctionType(code.replace(), self._table)
        made.__doc__ = shared_text
        return made


@lru_cache(maxsize=_KEPT_TEXTS)
def _compiled(text: str) -> tuple[CodeType, str]:
    if found := _UNEXPECTED.search(text):
        raise AssertionError(f"generated code must not hold {found[0]!r}")
    module = compile(text, "<rules>", "exec", dont_inherit=True)
    return next(each for each in module.co_consts if isinstance(each, CodeType)), text


def listing(function: Callable[..., Any]) -> str:
    """A generated function's text for people to read, with each simple value shown in place of its name."""

    def shown(name: re.Match[str]) -> str:
        value = function.__globals__[name[0]]
        if isinstance(value, int | str):
            return repr(value)
        label = getattr(value, "name", None)
        label = label if isinstance(label, str) else getattr(value, "__name__", type(value).__name__)
        return f"<{label}>"

    return re.sub(r"\bk[0-9]+\b", shown, function.__doc__ or "")
