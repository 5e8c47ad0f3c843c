"""Prints an author's sentence on a card. Only its blanks are put into words, and the rest stays as written."""

import re
from collections.abc import Mapping

from maneuvers.common.spelling import one_line, printable
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import TEXT
from maneuvers.wording.formulas import FormulaWords
from maneuvers.wording.grammar import SUM, capital, sentence

# Not "you", since the sentence was written for a name, and its verbs would no longer agree.
_THE_ACTOR = "the character"


def blanks_in(text: Term) -> list[Term]:
    """The formulas in an author's sentence."""
    return [_bare(piece) for piece in text.args if not _is_text(piece)]


def filled(words: FormulaWords, text: Term, inputs: Mapping[Slot, Term] | None = None) -> str:
    """The sentence with each blank said as a formula. `inputs` are what a procedure was given."""

    def given(term: Term) -> Term | None:
        return inputs.get(term.slot) if inputs and isinstance(term, terms.Variable) else None

    whole = ""
    for piece in map(_bare, text.args):
        if isinstance(piece, terms.Constant) and _is_text(piece):
            whole += re.sub(r"\s+", " ", printable(piece.value))
            continue
        blank = _blank(words, piece.replace(given))
        starts_a_sentence = whole.endswith((". ", "! ", "? "))
        whole += capital(blank) if starts_a_sentence else blank
    return sentence(whole.strip())


def _blank(words: FormulaWords, term: Term) -> str:
    if isinstance(term, terms.Actor):
        return _THE_ACTOR
    said = one_line(words.of(term, SUM))
    return f"({said})" if isinstance(term, terms.Sum) and len(said) > 20 else said


def _bare(piece: Term) -> Term:
    return piece.inner if isinstance(piece, terms.Worked) else piece


def _is_text(piece: Term) -> bool:
    return isinstance(piece, terms.Constant) and piece.type == TEXT
