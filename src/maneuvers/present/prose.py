"""Turns an author's words, which are written for one play, into words that hold for every play."""

import re
from collections.abc import Mapping

from maneuvers.engine.old_wording import SUM
from maneuvers.formulas.terms import Term
from maneuvers.ground.spelling import one_line
from maneuvers.present.phrases import Phrases, capital, with_article

# Stands for the actor until the verb after it is known. `one_line` lets no author's text hold it.
_ACTOR = "\x00"
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "isn't": "aren't", "doesn't": "don't"}
_SUBJECT = re.compile(rf"(^|[.,;:] |\b(?:if|when|unless|until|while|because|but|so|then|that) ){_ACTOR} ([\w']+)", re.I)
_THIRD_PERSON = re.compile(rf"^{_ACTOR} .*\b(and \w+s|their|they|themselves)\b")
_STATE = r"(?P<who>You|(?:The|That|This|Your) [\w' -]+?) "
_RULE_WORDS = re.compile(r"\b(must|needs?|only|cannot|can|may|takes|requires?|unless)\b", re.I)
_TURNS = (
    ("(?:is|are) not", "must be"),
    ("(?:is|are) already", "must not already be"),
    ("(?:does|do) not", "must"),
    ("(?:has|have) not", "must have"),
    ("(?:has|have) nothing", "must have something"),
    ("(?:has|have) too (?:little|few)", "must have enough"),
    ("(?:has|have) already", "must not already have"),
    ("(?:is|are)(?! no\\b)", "must not be"),
)
# Any other first word may be a name, and keeps its capital.
_OPENERS = re.compile(
    r"(The|That|This|There|They|Their|Its?|Your?|An?|Any|No|Not|Only|Both|Each|With|Without|If|For|What|When|Whether|How)\b"
)


def filled(phrases: Phrases, words: Term, values: Mapping[str, Term] | None = None, *, as_you: bool = True) -> str:
    """Words with each blank said as a formula. `values` are a procedure's inputs."""
    text, after_type = "", ""
    for part in words.args:
        term = part.args[0] if part.op == "worked" else part
        if term.op == "constant" and term.type.kind == "text":
            # "{kind} damage" must not become "the weapon's damage type damage".
            text += re.sub(r"\s+", " ", one_line(f"<{term.value}>")[1:-1]).removeprefix(after_type)
            continue
        term = term.replace(lambda each: (values or {}).get(each.value) if each.op == "variable" else None)
        said = _ACTOR if term.op == "actor" else one_line(phrases.of(term, SUM))
        text += f"({said})" if term.op == "sum" and len(said) > 20 else said
        after_type = f" {said.split()[-2]}" if said.endswith(" type") else ""
    if not as_you or _THIRD_PERSON.search(text):
        text = text.replace(_ACTOR, "the character")
    text = _SUBJECT.sub(lambda found: f"{found[1]}you {_for_you(found[2])}", text)
    text = re.sub(rf"{_ACTOR} (is|was|has|does)\b", lambda found: f"you {_IRREGULAR[found[1]]}", text)
    text = re.sub(f"{_ACTOR}['’]s", "your", text).replace(_ACTOR, "you").strip()
    return sentence(re.sub(r"(?<=[.!?] )(you|the target|the character)", lambda found: capital(found[0]), text))


def _for_you(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if re.search(r"\w\wies$", verb):
        return f"{verb[:-3]}y"
    return re.sub(r"(?:(?<=ss|sh|ch)|(?<=[xo]))es$|(?<!s)s$", "", verb)


def sentence(text: str) -> str:
    return capital(text) + "." * (text[-1:].isalnum() or text[-1:] == ")")


def after(opening: str, text: str) -> str:
    """A sentence that follows an opening such as "If you are prone,"."""
    return f"{opening} {text[0].lower()}{text[1:]}" if _OPENERS.match(text) else f"{opening} {text}"


def is_complaint(message: str) -> bool:
    """Whether a refusal says what is wrong ("You are tired"), not what is needed ("You must be rested")."""
    if re.match(r"(You|The target) (are|is|have|has|do not|does not) (?!to )", message):
        return True
    return not _RULE_WORDS.search(message) and bool(re.match(rf"({_STATE}|There )(is|are|has|have) ", message))


def as_requirement(complaint: str, *, countable: bool) -> str | None:
    """What must be so, from a complaint that it is not. `countable` makes "no shield" into "a shield"."""
    # The consequence of a complaint ("and so cannot run") is no part of the requirement.
    complaint = re.sub(r", (and )?so [^.]*\.$", ".", complaint)
    first, _, aside = complaint.partition(", and ")
    if re.search(r"[,;:]|\. | and | but ", first) or (aside and not re.match(r"(an?|the) .* cannot ", aside)):
        return None
    if found := re.match(rf"(?:{_STATE}(?:has|have)|There (?:is|are)) no (?P<what>\w+)", complaint):
        what = with_article(found["what"]) if countable and found["what"][-1] != "s" else found["what"]
        return f"{found['who'] + ' must have' if found['who'] else 'There must be'} {what}{complaint[found.end() :]}"
    for verb, demand in _TURNS:
        if found := re.match(f"{_STATE}{verb} ", complaint):
            return f"{found['who']} {demand} {complaint[found.end() :]}"
    return None


def as_demand(statement: str) -> str:
    """What must be so, from a plain statement that it is."""
    if not re.search(r" (and|if|for) | or .* (is|are|has|have) ", statement):
        for pattern, replacement in (
            (r" (?:is|are) not ", " must not be "),
            (r" (?:is|are) ", " must be "),
            (r" (?:has|have) ", " must have "),
        ):
            text, changes = re.subn(pattern, replacement, statement, count=1)
            if changes:
                return sentence(text)
    return f"Only if {statement}."
