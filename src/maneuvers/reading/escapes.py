"""Respells what JSON allows between double quotes and the YAML parser does not."""

import re
from functools import lru_cache

# JSON writes an emoji as two codes, and leaves some control characters as they are.
_PAIR = r"\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"
_CONTROL = "[\x7f-\x9f\u2028\u2029\ufffe\uffff]"
_ANY = re.compile(f"{_PAIR}|{_CONTROL}")
_INSIDE = re.compile(rf"{_PAIR}|\\.|({_CONTROL})")
# Quotes that start a key or a value, and end on the same line.
_QUOTED = re.compile(r'(?m)((?:^|[\[{,:-])[ \t]*+)("(?:[^"\\\n]|\\.)*+")')


def for_the_parser(text: str) -> str:
    return _QUOTED.sub(_respelled, text) if _ANY.search(text) else text


def _respelled(found: re.Match[str]) -> str:
    """Spaces after the closing quote keep the rest of the line in its columns."""
    return found[1] + _INSIDE.sub(_code, found[2]).ljust(len(found[2]))


def _code(found: re.Match[str]) -> str:
    if found[1]:
        return _emoji(found[1] + found[2])
    return f"\\u{ord(found[3]):04x}" if found[3] else found[0]


@lru_cache(maxsize=4096)
def _emoji(codes: str) -> str:
    """Remembered, since decoding each of a huge file's emoji would add about a second to its refusal."""
    return bytes.fromhex(codes).decode("utf-16-be")
