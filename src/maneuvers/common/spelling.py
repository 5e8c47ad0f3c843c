"""Names as people type them: one canonical form, likely fixes, and text that is safe to print."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_GAPS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
INVISIBLE = "\u200b\u2060\ufeff\u00ad\u200e\u200f"
SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))

# One character for one, so that columns stay true.
SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—\u2015−－", "-")
    | dict.fromkeys("×∗·⋅", "*")
    | dict.fromkeys("÷∕⁄", "/")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys(SPACES + INVISIBLE, " ")
    | {"＋": "+", "（": "(", "）": ")", "，": ","}
)
_UNSEEN = str.maketrans(dict.fromkeys(INVISIBLE + "\u200c\u200d"))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: `Damage Type` and `damage-type` are `damage_type`."""
    return _GAPS.sub("_", unicodedata.normalize("NFKC", name).translate(_UNSEEN).strip().lower())


def slug(name: str) -> str:
    return fold(name).replace("_", "-")


@lru_cache(maxsize=1024)
def spaced(name: str) -> str:
    return fold(name).replace("_", " ")


def title(name: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in spaced(name).split(" "))


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(printable(text).split())


def quoted(text: object) -> str:
    shown = one_line(str(text)[:200])
    return f"`{shown}`" if len(shown) <= 60 else f"`{shown[:57]}...`"


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def first_few(items: Sequence[str], most: int) -> list[str]:
    """To be `listed`. Those past `most` are counted, as in `3 more`."""
    return [*items[:most], f"{len(items) - most} more"] if len(items) > most else list(items)


def counted(number: int, noun: str) -> str:
    """`1 face` or `2 faces`, for a noun of our own."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def closest(word: str, options: Iterable[str]) -> str | None:
    """The option that `word` is most likely a typo for."""
    # Only a mistake needs this, and a clean run should not pay for the import.
    from rapidfuzz import process, utils
    from rapidfuzz.distance import OSA

    wanted, valid = fold(word[:200]), list(options)
    typos = 1 if len(wanted) <= 4 else 2 if len(wanted) <= 9 else 3
    best = process.extractOne(wanted, valid, scorer=OSA.distance, processor=utils.default_process, score_cutoff=typos)
    if best and best[1] < len(wanted):
        return valid[best[2]]
    return min((option for option in valid if option.startswith(wanted)), key=len, default=None) if wanted[2:] else None


def hint(word: str, options: Iterable[str], otherwise: str = "") -> str:
    """The end of a message about an unknown word: the likely fix, or else what would be valid."""
    valid = list(dict.fromkeys(options))
    if best := closest(word, valid):
        return f"; did you mean {quoted(best)}?"
    if valid and (len(valid) <= 12 or not otherwise):
        more = f" and {len(valid) - 30} more" if len(valid) > 30 else ""
        return f"; use {listed(map(quoted, valid[:30]), 'or')}{more}"
    return f"; {otherwise}" if otherwise else ""
