"""One sentence for each part of a record: a requirement, a modifier, a choice or a step."""

import re
from collections.abc import Sequence

from maneuvers.engine import bridge
from maneuvers.engine.display import shown
from maneuvers.engine.old_wording import SUM, TIGHT
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import FRACTION, NUMBERS, TRUTH
from maneuvers.ground.spelling import listed, one_line, spaced
from maneuvers.model import clauses
from maneuvers.model import steps as parts
from maneuvers.model.declarations import SUCCESS, Choice
from maneuvers.present import prose
from maneuvers.present.phrases import Phrases, capital, guards
from maneuvers.present.prose import after, filled, sentence

_CHANGES = {
    "set": "{what} is {amount}",
    "multiply": "{what} is multiplied by {amount}",
    "at_least": "{what} is at least {amount}",
    "at_most": "{what} is at most {amount}",
}


def all_of(phrases: Phrases, tests: Sequence[Term]) -> str:
    return phrases.of(tests[0] if len(tests) == 1 else bridge.Term("and", TRUTH, None, tuple(tests)))


def provided(phrases: Phrases, tests: Sequence[Term], text: str) -> str:
    if len(tests) == 1 and tests[0].op == "choice":
        return after(f"If you choose {tests[0].label},", text)
    if len(tests) == 1 and tests[0].op == "result" and tests[0].value == SUCCESS:
        return after("On a success,", text)
    return after(f"If {all_of(phrases, tests)},", text) if tests else text


def requirement(phrases: Phrases, needed: clauses.Requirement, tests: Sequence[Term]) -> str:
    check = needed.check.term
    tests = [test for test in tests if not guards(test, check)]
    # A message that quotes the character's own numbers makes sense only in a play.
    if needed.message is None or any(each.op == "trait" and each.type in NUMBERS for each in needed.message.term.args):
        return provided(phrases, tests, prose.as_demand("you choose " * (check.op == "choice") + phrases.of(check)))
    text = filled(phrases, needed.message.term)
    if prose.is_complaint(text):
        # "No Willpower" is an amount that is short, where "no shield" is a thing that is missing.
        countable = check.op != "situation" and not check.named("compare") & {"<", "<=", ">", ">="}
        if turned := prose.as_requirement(text, countable=countable):
            return provided(phrases, tests, turned)
        return after(f"Not if {all_of(phrases, tests)}, and" if tests else "Not if", text)
    # Any other message names its own case, as "Hooking a rider needs..." does.
    general = re.match(r"(It needs|You must|The target must) ", text) and not re.search(r"\b(unless|if|when)\b", text)
    return provided(phrases, tests if general else (), text)


def modifier(phrases: Phrases, change: clauses.Modifier, tests: Sequence[Term], names: Sequence[str] = ()) -> str:
    """`names` are causes that go without saying: the record's own name, and the heading."""
    whose = {"defense": "the defense's ", "trait": "your "}.get(change.subject, "")
    what = whose + change.label.removeprefix("defense's ") + " of anything aimed at you" * (change.subject == "against")
    term = phrases.formulas.simple(change.amount.term)
    amount, tests = phrases.of(term), [test for test in tests if not guards(test, term)]
    if change.phase in _CHANGES:
        text = _CHANGES[change.phase].format(what=what, amount=amount)
        text += f" (rounded {'up' if change.round_up else 'down'})" * (term.type == FRACTION)
    elif term.op == "constant" and term.type in NUMBERS:
        text = f"{what} {'+' if (term.value < 0) != (change.phase == 'add') else '-'}{abs(term.value)}"
    else:
        text = f"{what} goes {'up' if change.phase == 'add' else 'down'} by {amount}"
    when, cause = all_of(phrases, tests) if tests else "", "" if change.because in names else change.because
    same = (
        len(tests) == 1 and tests[0].op not in ("or", "not") and all(w in when.lower() for w in cause.lower().split())
    )
    if when and not (cause and same):
        text += f"{',' * (' ' in amount)} if {when}"
    return sentence(f"{cause}: {text}" if cause else text)


def choice_range(phrases: Phrases, choice: Choice, most: int = 6) -> str:
    """What may be chosen. A list of more than `most` words goes by its name."""
    game, type = phrases.game, choice.type.item or choice.type
    low, high = (formula and phrases.of(formula.term) for formula in (choice.min, choice.max))
    if options := choice.options or (tuple(game.words[type.name]) if type.kind == "word" else ()):
        if len(options) > most and not choice.options:
            return f"any {spaced(type.name)}"
        return listed((shown(game, each, type) for each in options), "or")
    if low or high:
        return f"{low} to {high}" if low and high else f"{low} or more" if low else f"up to {high}"
    return "yes or no" if type == TRUTH else f"a {type.name or type.kind}"


def action(phrases: Phrases, step: parts.Action) -> str:
    """What a step does, or nothing if it is only bookkeeping. Steps that hold others are the caller's."""
    game = phrases.game
    match step:
        case parts.Give() if not game.conditions[step.condition].quiet:
            return _give(phrases, step)
        case parts.End() if not game.conditions[step.condition].quiet:
            by = f" by {phrases.of(step.giver.term)}" if step.giver else ""
            return sentence(f"{phrases.is_(step.to.term)} no longer {game.conditions[step.condition].label}{by}")
        case parts.Change():
            return _change(phrases, step)
        case parts.Tell() if step.kind != "say":
            # In a ruling "you" is the game master, so the actor cannot be.
            return filled(phrases, step.words.term, as_you=step.kind != "ruling")
        case parts.Deal():
            who, amount = phrases.clause(step.to.term, "take", "takes"), phrases.of(step.amount.term, SUM)
            kind = phrases.of(step.type.term)
            return sentence(f"{who} {amount} {kind} damage" if " " not in kind else f"{who} {amount} damage ({kind})")
        case parts.Roll():
            dice = phrases.of(step.dice.term, TIGHT).replace(f"{phrases.of(step.by.term)}'s ", "their ")
            given = "".join(f", {spaced(name)} {phrases.of(value.term, SUM)}" for name, value in step.inputs)
            name = spaced(step.slot.rpartition(":")[2])
            who = phrases.clause(step.by.term, "roll", "rolls")
            return sentence(f"{who} {dice} {'die' if dice == '1' else 'dice'} for {name}{given}")
        case parts.Let():
            values = (f"{spaced(slot.rpartition(':')[2])} is {phrases.of(each.term)}" for slot, each in step.values)
            return sentence("; ".join(values))
        case parts.Do():
            return _do(phrases, step)
        case parts.Perform():
            who = phrases.clause(step.actor.term, "follow", "follows") if step.actor else "you follow"
            against = f" against {phrases.of(step.target.term)}" if step.target else ""
            changes = (modifier(phrases, each, [each.when.term] if each.when else []) for each in step.modifiers)
            return " ".join([sentence(f"{who} with {phrases.of(step.maneuver.term, SUM)}{against}"), *changes])
    return ""


def _give(phrases: Phrases, step: parts.Give) -> str:
    condition = phrases.game.conditions[step.condition]
    fields = condition.details.by_slot
    details = [
        phrases.of(each.term) if each.term.op == "choice" else f"{fields[slot].label}: {phrases.of(each.term)}"
        for slot, each in step.details
        if not fields[slot].quiet
    ]
    text = f"{phrases.is_(step.to.term)} now {condition.label}" + (f" ({'; '.join(details)})" if details else "")
    if step.until or step.lasts:
        whose, _, event = str(step.until or condition.until[0]).rpartition(".")
        times = phrases.of(step.lasts.term, TIGHT) if step.lasts else "1"
        owner = f"{phrases.whose(step.giver.term) if step.giver else 'your'} " if whose else ""
        text += f", until {owner or 'the '}next {spaced(event)}" if times == "1" else ""
        text += f", until {owner}{spaced(event)} has come {times} times" if times != "1" else ""
    return sentence(text)


def _change(phrases: Phrases, step: parts.Change) -> str:
    game, subject, term = phrases.game, step.subject, phrases.formulas.simple(step.amount.term)
    if game.field_at(game.traits if step.owner else game.situation, step.path).quiet:
        return ""
    if subject.type == TRUTH and term.op == "constant" and subject.args:
        return sentence(re.sub(r" (is|are) ", r" \1 now ", phrases.test(subject, not term.value), count=1))
    what = f"{phrases.whose(subject.args[0])} {subject.label}" if subject.args else f"the scene's {subject.label}"
    if step.kind == "set":
        return sentence(f"{what} is lost" if term.is_none else f"{what} becomes {phrases.of(term)}")
    if subject.type.item:
        return sentence(f"{what} gains {phrases.of(term)}")
    return sentence(f"{what} goes {'up' if step.kind == 'add' else 'down'} by {phrases.of(term)}")


def _do(phrases: Phrases, step: parts.Do) -> str:
    procedure = phrases.game.procedures.by_slot[step.procedure]
    if procedure.summary is None:
        return ""
    fields = procedure.inputs.by_slot
    given = {slot: bridge.Term("constant", field.type, field.default) for slot, field in fields.items()}
    given |= {slot: formula.term for slot, formula in step.inputs}
    blanks = procedure.summary.term.named("variable")
    values = {name: given[slot] for name in blanks if (slot := name.name) in given}
    return filled(phrases, procedure.summary.term, values)


def tidy(text: str) -> str:
    return capital(one_line(text))
