"""The formula language on its own, with a scope that knows no game."""

from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from maneuvers import TooComplex
from maneuvers.common.errors import NoValue
from maneuvers.formulas import types
from maneuvers.formulas.formula_writer import FormulaWriter
from maneuvers.formulas.scope import Scope
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.terms import Constant, Dice, Variable
from maneuvers.formulas.type_checker import check
from maneuvers.rules.model.game import Game
from maneuvers.wording.formula_words import FormulaWords

SIZES = ["small", "large", "huge"]
NAMES = {
    "might": (types.WHOLE, 3),
    "iron_will": (types.WHOLE, 2),
    "small": (types.WHOLE, 9),
    "luck": (types.WHOLE, None),
    "size": (types.word("size"), "large"),
    "cuts": (types.list_of(types.WHOLE), (2, 4, 7)),
    "foe": (types.COMBATANT, "foe"),
}
CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("formulas/*.yaml"))
    for case in yaml.safe_load(path.read_text(encoding="utf-8"))
]


class Names(Scope):
    def name(self, name):
        return Variable(name, type=NAMES[name][0], label=name) if name in NAMES else None

    def member(self, owner, name):
        return Variable("foe's might", type=types.WHOLE) if (owner.label, name) == ("foe", "might") else None

    def word(self, type, name):
        return Constant(name, type=type) if name in self.words(type) else None

    def names(self, owner):
        return ["might"] if owner else NAMES

    def words(self, type):
        return SIZES if type.kind == "word" else ()


class Writer(FormulaWriter):
    def order(self, type):
        return SIZES

    def name(self, term, soft):
        if isinstance(term, Dice):
            return self.write(term.count)
        value = NAMES[term.slot][1] if term.slot in NAMES else 5
        return self.call(missing) if value is None and not soft else self.constant(value)


def missing():
    raise NoValue("missing")


def say(term):
    """The formula in a player's words, for a game that has only the sizes."""
    game = Game("test")
    game.words["size"] = {size: size for size in SIZES}
    return FormulaWords(SimpleNamespace(game=game, choices={})).say(term)


def evaluate(formula, wanted=None, simplified=False):
    """The value, or the errors as code, column and message."""
    term, mistakes = check(formula, Names(), wanted)
    if mistakes:
        return [(code, span.start + 1, message) for span, code, message in mistakes]
    assert isinstance(say(term), str)
    try:
        return Writer().function(simplify(term, Writer) if simplified else term)(None)
    except (NoValue, TooComplex) as error:
        return [("limit" if isinstance(error, TooComplex) else "no-value", None, str(error))]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["formula"])
def test_case(case):
    result = evaluate(case["formula"], types.WHOLE if "wanted" in case else None)
    if "error" in case:
        ((code, column, message),) = result
        assert (code, column) == (case["error"], case.get("column"))
        assert case["says"] in message
    else:
        assert result == Fraction(case["value"])
        assert isinstance(result, bool) == isinstance(case["value"], bool)


PIECES = [
    *NAMES,
    *SIZES,
    *"+-*/()[],.<0127",
    *["==", "!=", "and", "or", "not", "in", "is", "if", "else", "for", "yes", "none", "2d6", "1.5", "'a'"],
]
FUNCTIONS = [f"{name}(" for name in ("min", "max", "abs", "floor", "round", "has", "any", "sum", "count", "item")]
WELL_FORMED = st.recursive(
    st.sampled_from([*NAMES, *SIZES, "0", "1", "7", "yes", "none", "[]", "'a'", "1.5"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from([*"+-*/<", "==", "and", "or", "in"]), inner),
        st.builds("{}{})".format, st.sampled_from([*FUNCTIONS, "-(", "not ("]), inner),
        st.builds("{}{}, {})".format, st.sampled_from(FUNCTIONS), inner, inner),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds("[{} for might in {}]".format, inner, inner),
    ),
    max_leaves=6,
)


@settings(max_examples=1500)
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES + FUNCTIONS)).map(" ".join), WELL_FORMED))
def test_any_text_gives_a_value_or_our_error_and_simplifying_changes_no_value(formula):
    result = evaluate(formula)
    if isinstance(result, list):
        assert all(message and (column is None or 1 <= column <= len(formula) + 1) for _, column, message in result)
    else:
        assert evaluate(formula, simplified=True) == result


@pytest.mark.parametrize(
    "formula", ["(" * 500 + "1" + ")" * 500, "-" * 2000 + "1", "not " * 900 + "yes", "1+" * 3000 + "1"]
)
def test_a_formula_past_a_limit_is_refused(formula):
    assert [code for code, _, _ in evaluate(formula)] == ["limit"]


def test_a_long_sum_is_not_deep():
    assert evaluate(" + ".join(["1"] * 900)) == 900
