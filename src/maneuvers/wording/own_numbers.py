"""A card's keys as they come out for one character: "8 dice, difficulty 6"."""

from collections.abc import Iterator
from contextlib import suppress

from maneuvers.common.errors import NoValue
from maneuvers.common.spelling import one_line
from maneuvers.engine.runtime.reasons import Absent, MissingTrait
from maneuvers.engine.runtime.world import Frame
from maneuvers.formulas import terms
from maneuvers.formulas.terms import NOTHING, Constant, Term, is_none, is_number, is_yes
from maneuvers.formulas.types import TRUTH, WHOLE
from maneuvers.rules.model.declarations import Field
from maneuvers.wording.card import Card
from maneuvers.wording.grammar import heading

_NO_ANSWER = (Absent, MissingTrait, NoValue)


def own_numbers(card: Card, frame: Frame) -> str:
    """The frame is that of the card's maneuver, before any dice."""
    return one_line(", ".join(_parts(card, frame)))


def _parts(card: Card, frame: Frame) -> Iterator[str]:
    game, formulas = card.game, frame.program.formulas
    shown = [game.keys.by_slot[each.key] for each in card.facts if each.key in game.keys.by_slot]
    # Half a die, and a number that is added, are told with their dice.
    fellows = {slot for each in shown if each.counted for slot in (each.counted.half, each.counted.plus)}
    for field in (each for each in shown if each.type != TRUTH and each.slot not in fellows):
        if not is_none(term := _worked_out(frame, field.slot)):
            yield from _told(card, frame, field, term)
    for slot, field in game.keys.by_slot.items():
        varies = slot in card.in_use.keys and not isinstance(formulas.key_term(slot), Constant | None)
        if varies and field.type == TRUTH and field.card != "never" and slot not in fellows:
            yield from [field.label] * is_yes(_worked_out(frame, slot))


def _told(card: Card, frame: Frame, field: Field, term: Term) -> Iterator[str]:
    """Nothing, if the card says just the same already."""
    label, formulas = _in_a_sentence(heading(field.heading or field.label)), frame.program.formulas
    # A modifier that is named after a trait is added to that.
    if field.modifier and type(own := frame.sheets[frame.actor].seen.get(field.slot)) is int:
        yield f"{label} {card.words.of(terms.Sum((terms.number(own), term), ('+',), type=WHOLE))}"
    elif field.counted and is_number(term):
        half, plus = (_worked_out(frame, each) for each in (field.counted.half, field.counted.plus))
        added = f"{plus.value:+}" if is_number(plus) and plus.value else ""
        yield f"{label} {term.value}{'½' * is_yes(half)}d{field.counted.sides}{added}"
    else:
        value = card.keys.in_words(field, term, lambda slot: _worked_out(frame, slot))
        usual = card.keys.in_words(field, formulas.key_term(field.slot) or NOTHING, card.keys.formula_of)
        if value != usual or (field.card == "always" and is_number(term) and not field.text):
            yield value if field.counts_dice and not field.after_roll else f"{label} {value}"


def _in_a_sentence(label: str) -> str:
    """One such as TN keeps its capitals."""
    return label if label[1:2].isupper() else label[:1].lower() + label[1:]


def _worked_out(frame: Frame, slot: str) -> Term:
    """The key with its modifiers. Dice, results and numbers that the player picks stay as they are written."""
    formulas = frame.program.formulas
    with suppress(*_NO_ANSWER):
        if (term := formulas.key_term(slot)) is None:
            return NOTHING
        own = _settled(frame, term)
        # The dice count as nothing, which leaves what the modifiers add.
        frame.variables.update((each.slot, 0) for each in term.find(terms.Variable))
        if own.type != WHOLE or is_none(own):
            value = formulas.key(slot, True)(frame)
            return NOTHING if value is None else Constant(value, type=term.type)
        change = formulas.key(slot, True)(frame) - formulas.code(term, True)(frame)
        total = terms.Sum((own, terms.number(abs(change))), ("+" if change > 0 else "-",), type=WHOLE)
        return formulas.simple(total) if change else own
    return NOTHING


def _settled(frame: Frame, term: Term) -> Term:
    formulas = frame.program.formulas
    if isinstance(term, terms.If) and not term.test.uses(terms.Result, terms.Variable, terms.SideResult):
        return _settled(frame, term.then if formulas.code(term.test, True)(frame) else term.otherwise)
    picks_a_number = any(each.type == WHOLE for each in term.find(terms.Chosen))
    if picks_a_number or term.uses(terms.Result, terms.Variable, terms.SideResult):
        return formulas.simple(term.mapped(lambda part: _settled(frame, part))) if _is_plain(term) else term
    value = formulas.code(term, True)(frame)
    return NOTHING if value is None else Constant(value, type=term.type)


def _is_plain(term: Term) -> bool:
    """Whether its parts can be read one by one. Those of a `for` cannot."""
    return isinstance(term, terms.Sum | terms.Product | terms.Negate | terms.Call | terms.ListOf)
