"""One sentence for each part of a record: a requirement, a modifier, a choice or a step."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from maneuvers.common.spelling import listed, one_line, printable, spaced
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot, name_of
from maneuvers.formulas.terms import ACTOR, Constant, Term, is_none, is_number
from maneuvers.formulas.types import FRACTION, NUMBERS, TEXT, TRUTH, Type
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Ending, Modifier, Requirement
from maneuvers.rules.model.declarations import SUCCESS, Choice
from maneuvers.rules.model.game import Game
from maneuvers.wording.formula_words import FormulaWords, guards
from maneuvers.wording.grammar import Clause, after, capital, dice_noun, sentence, with_giver
from maneuvers.wording.printer import SUM, TIGHT
from maneuvers.wording.value_words import shown

# Under "Requires", any other message might read as the opposite of the rule, as "There is no room." would.
_ASKS = re.compile(r"\b(must|needs?|requires?|takes|only)\b|!$", re.IGNORECASE)
_ORDINALS = {"2": "second", "3": "third", "4": "fourth", "5": "fifth", "6": "sixth"}
_CHANGES = {"set": "is", "multiply": "is multiplied by", "at_least": "is at least", "at_most": "is at most"}


def all_of(words: FormulaWords, tests: Sequence[Term]) -> str:
    return words.of(tests[0] if len(tests) == 1 else terms.And(tuple(tests)))


def provided(words: FormulaWords, tests: Sequence[Term], text: str) -> str:
    """The sentence, after the tests on which it depends."""
    match tests:
        case []:
            return text
        case [terms.Result(slot)] if slot == SUCCESS:
            return after("On a success,", text)
    return after(f"If {all_of(words, tests)},", text)


def demand(words: FormulaWords, check: Term) -> str:
    """That a test must be true. It serves a card and a refusal alike."""
    simple = words.formulas.simple(check)
    # A test that is settled before any play would come to a bare "no".
    statement = words.statement(check if isinstance(simple, Constant) else simple)
    if isinstance(statement, Clause):
        return sentence(statement.as_demand())
    return f"Only if {words.say(check) if isinstance(simple, Constant) else words.say(simple)}."


def requirement(words: FormulaWords, needed: Requirement, tests: Sequence[Term]) -> str:
    tests = [test for test in tests if not guards(test, needed.check.term)]
    return provided(words, tests, _needed(words, needed))


def _needed(words: FormulaWords, needed: Requirement) -> str:
    """The message as it was written. Unless it plainly asks for something, it is quoted after the check's demand."""
    message = needed.message
    # The character's own numbers make sense only in a play.
    blanks = map(_bare, message.term.args) if message else ()
    if message is None or any(isinstance(each, terms.Trait) and each.type in NUMBERS for each in blanks):
        return demand(words, needed.check.term)
    written = filled(words, message.term)
    if _ASKS.search(written):
        return written
    return f'{demand(words, needed.check.term)} Otherwise: "{written}"'


def modifier(words: FormulaWords, change: Modifier, tests: Sequence[Term], obvious: Sequence[str] = ()) -> str:
    """`obvious` are causes that go without saying: the record's own name, and the heading."""
    amount = words.formulas.simple(change.amount.term)
    tests = [test for test in tests if not guards(test, amount)]
    text = _modified(words, change, amount)
    cause = "" if change.because in obvious else change.because
    when = all_of(words, tests) if tests else ""
    simple_test = len(tests) == 1 and not isinstance(tests[0], terms.Or | terms.Not)
    cause_says_when = cause and simple_test and all(word in when.lower() for word in cause.lower().split())
    if when and not cause_says_when:
        text += f"{',' if ' ' in words.of(amount) else ''} if {when}"
    return sentence(f"{cause}: {text}" if cause else text)


def _modified(words: FormulaWords, change: Modifier, amount: Term) -> str:
    label = change.label
    what = {
        "key": label,
        "defense": f"the defense's {label}",
        "trait": f"your {label}",
        "against": f"{label} of anything aimed at you",
    }[change.subject]
    adds = change.phase == "add"
    if change.phase in _CHANGES:
        rounding = f" (rounded {'up' if change.round_up else 'down'})" if amount.type == FRACTION else ""
        return f"{what} {_CHANGES[change.phase]} {words.of(amount)}{rounding}"
    if is_number(amount):
        return f"{what} {'+' if (amount.value < 0) != adds else '-'}{abs(amount.value)}"
    return f"{what} goes {'up' if adds else 'down'} by {words.of(amount)}"


def choice_range(words: FormulaWords, choice: Choice, most: int = 6) -> str:
    """What may be chosen. A named list of more than `most` words goes by its name."""
    if choice.options:
        return range_of(words.game, choice.type, most, choice.options)
    if choice.min and choice.max:
        return f"{words.of(choice.min.term)} to {words.of(choice.max.term)}"
    if choice.min:
        return f"{words.of(choice.min.term)} or more"
    if choice.max:
        return f"up to {words.of(choice.max.term)}"
    return range_of(words.game, choice.type, most)


def range_of(game: Game, whole: Type, most: int = 6, given: tuple[Any, ...] = ()) -> str:
    type = whole.item or whole
    if options := given or (tuple(game.words[type.name]) if type.kind == "word" else ()):
        if len(options) > most and not given:
            return f"any {spaced(type.name)}"
        spelled = [shown(game, each, type) for each in options]
        return f"any of {listed(spelled)}" if whole.item else listed(spelled, "or")
    return {TRUTH: "yes or no", TEXT: "any text"}.get(type, f"a {type.name or type.kind}")


def once(game: Game, opening: str, event: str) -> str:
    """An event's own sentence says when it happens."""
    return sentence(after(opening, one_line(game.events.get(event, "")) or spaced(event)))


def ending(game: Game, what: str, until: Ending, times: str) -> str:
    whose = ", for its giver," if until.of_giver else ""
    if times == "1" or times in _ORDINALS:
        when = f"the {_ORDINALS[times]} time that" if times in _ORDINALS else "once"
        return once(game, f"{what} ends{whose} {when}", until.event)
    return f"{once(game, f'{what} ends{whose} once', until.event)} This must happen {times_in_words(times)}."


def action(words: FormulaWords, step: steps.Action) -> str:
    """What a step does, or nothing if it is only bookkeeping. The caller words steps that hold others."""
    match step:
        case steps.Give():
            return _give(words, step)
        case steps.End():
            return _end(words, step)
        case steps.Change():
            return _change(words, step)
        case steps.Tell():
            return "" if step.kind == "say" else filled(words, step.words.term)
        case steps.Deal():
            return _deal(words, step)
        case steps.Roll():
            return _roll(words, step)
        case steps.Let(values):
            return " ".join(_let(words, slot, each.term) for slot, each in values)
        case steps.Do():
            return _do(words, step)
        case steps.Perform():
            return _perform(words, step)
        case steps.SwitchTarget(to):
            return f"From here on, the target is {words.of(to.term)}."
        case steps.SwitchWeapon(hand):
            return f"From here on, the weapon is your {words.game.traits.by_slot[hand].label}."
        case steps.Swap(one, other):
            return sentence(f"{words.of(one.term)} and {words.of(other.term)} change places")
        case steps.If() | steps.Repeat() | steps.Volley() | steps.Marker() | steps.Signal():
            return ""
        case _:
            assert_never(step)


def times_in_words(count: str) -> str:
    return f"{count} times" if count.isdigit() else f"as many times as {count}"


def _let(words: FormulaWords, slot: Slot, value: Term) -> str:
    if slot == SUCCESS:
        return f"It succeeds if {words.of(value)}."
    return f'Take "{spaced(name_of(slot))}" to be {words.of(value)}.'


def _give(words: FormulaWords, step: steps.Give) -> str:
    condition = words.game.conditions[step.condition]
    if condition.quiet:
        return ""
    details = []
    for slot, formula in step.details:
        field, value = condition.details.by_slot[slot], words.of(formula.term)
        if not field.quiet:
            details.append(value if isinstance(formula.term, terms.Chosen) else f"{field.label}: {value}")
    text = Clause(words.say(step.to.term, TIGHT), "is", condition.label).as_change()
    if details:
        text += f" ({'; '.join(details)})"
    if not step.until and not step.lasts:
        return sentence(text)
    times = words.of(step.lasts.term, TIGHT) if step.lasts else "1"
    return f"{sentence(text)} {ending(words.game, 'That', step.until or condition.until[0], times)}"


def _end(words: FormulaWords, step: steps.End) -> str:
    condition = words.game.conditions[step.condition]
    held = with_giver(condition, words.of(step.giver.term) if step.giver else "")
    return "" if condition.quiet else sentence(Clause(words.say(step.to.term, TIGHT), "is", held, True).as_change())


def _change(words: FormulaWords, step: steps.Change) -> str:
    game, subject = words.game, step.subject
    if game.field_at(game.traits if step.owner else game.situation, step.path).quiet:
        return ""
    amount = words.formulas.simple(step.amount.term)
    if isinstance(subject, terms.Owned):
        fixed = subject.type == TRUTH and isinstance(amount, Constant)
        statement = words.statement(subject, not terms.is_yes(amount)) if fixed else None
        if isinstance(statement, Clause):
            return sentence(statement.as_change())
        what = f"{words.whose(subject.owner)} {subject.label}"
    else:
        what = f"the scene's {subject.label}"
    if step.kind == "set" and subject.type == TRUTH and not isinstance(amount, Constant):
        return sentence(f"{what} becomes yes if {words.of(amount)}, and otherwise no")
    if step.kind == "set":
        return sentence(f"{what} is lost" if is_none(amount) else f"{what} becomes {words.of(amount)}")
    if subject.type.item:
        return sentence(f"{what} gains {words.of(amount)}")
    rises = step.kind == "add"
    if is_number(amount) and amount.value < 0:
        rises, amount = not rises, terms.number(-amount.value)
    return sentence(f"{what} goes {'up' if rises else 'down'} by {words.of(amount)}")


def _deal(words: FormulaWords, step: steps.Deal) -> str:
    amount = words.of(step.amount.term, SUM)
    kind = words.of(step.type.term)
    damage = f"{amount} damage ({kind})" if " " in kind else f"{amount} {kind} damage"
    return sentence(str(Clause(words.say(step.to.term, TIGHT), "takes", damage)))


def _roll(words: FormulaWords, step: steps.Roll) -> str:
    who = words.say(step.by.term, TIGHT)
    kind = words.game.rolls[step.roll]
    inputs: dict[str, Term] = {
        slot: Constant(each.default, type=each.type) for slot, each in kind.inputs.by_slot.items()
    }
    count = step.dice.term if step.dice else kind.own_count(inputs | {slot: each.term for slot, each in step.inputs})
    dice = words.of(count, TIGHT).replace(f"{who}'s ", "their ") if kind.reads_dice else f"the {spaced(kind.name)}"
    # Whatever is one of the maneuver's keys stands on the card already.
    given = (
        f", {spaced(name)} {words.of(each.term, SUM)}"
        for name, each in step.inputs
        if not isinstance(each.term, terms.Key)
    )
    what = "the dice" if isinstance(count, terms.Key) else f"{dice} {dice_noun(dice)}"
    return sentence(str(Clause(who, "rolls", f'{what} for "{spaced(name_of(step.slot))}"{"".join(given)}')))


def _do(words: FormulaWords, step: steps.Do) -> str:
    procedure = words.game.procedures.by_slot[step.procedure]
    if procedure.summary is None:
        return ""
    inputs: dict[Slot, Term] = {
        procedure.locals[slot]: Constant(field.default, type=field.type)
        for slot, field in procedure.inputs.by_slot.items()
    }
    inputs |= {procedure.locals[slot]: formula.term for slot, formula in step.inputs if slot in procedure.locals}
    return filled(words, procedure.summary.term, inputs)


def _perform(words: FormulaWords, step: steps.Perform) -> str:
    who = words.say(step.actor.term if step.actor else ACTOR, TIGHT)
    against = f" against {words.of(step.target.term)}" if step.target else ""
    follows = Clause(who, "follows with", words.of(step.maneuver.term, SUM) + against)
    changes = (modifier(words, each, [each.when.term] if each.when else [], [each.because]) for each in step.modifiers)
    return " ".join([sentence(str(follows)), *(after("In that follow-up,", change) for change in changes)])


# Not "you", since the sentence was written for a name, and its verbs would no longer agree.
_THE_ACTOR = "the character"


def filled(words: FormulaWords, text: Term, inputs: Mapping[Slot, Term] | None = None) -> str:
    """The sentence with each blank said as a formula. `inputs` are what a procedure was given."""

    def given(term: Term) -> Term | None:
        return inputs.get(term.slot) if inputs and isinstance(term, terms.Variable) else None

    whole = ""
    for piece in map(_bare, text.args):
        if isinstance(piece, terms.Constant) and piece.type == TEXT:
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
