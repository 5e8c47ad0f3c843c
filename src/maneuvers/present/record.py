"""A whole record after inheritance, with the record and the line that set each part."""

from collections.abc import Iterator
from typing import Any

from maneuvers.checking.documents import Files
from maneuvers.compiler.engine import Engine
from maneuvers.formulas.terms import Inherited
from maneuvers.ground.errors import Report
from maneuvers.ground.places import Place, Source
from maneuvers.ground.spelling import fold, one_line
from maneuvers.library import built_in
from maneuvers.model import ids
from maneuvers.model.game import Example, Game
from maneuvers.model.rules import rulebook_of
from maneuvers.wording.card import Card
from maneuvers.wording.card_lines import CardLine
from maneuvers.wording.grammar import heading


def origin(at: Place, record: str | None = None) -> dict[str, Any]:
    return {"record": record, "file": at.source.name, "line": at.line}


def describe(engine: Engine, id: str) -> dict[str, Any]:
    game = engine.game
    entry = Card(game, id)
    rule = entry.rule
    owners = {
        _identity(part): each.draft.id
        for each in reversed(list(rule.ancestry()))
        for name in ("requires", "checks", "modifiers", "effects", "steps", "choices")
        for part in getattr(each.draft.parts, name) or ()
    }

    def told(line: CardLine) -> dict[str, Any]:
        return {
            "text": one_line(line.text),
            "ruling": line.ruling,
            "from": origin(line.at, owners[_identity(line.part)]),
        }

    choices = []
    for name, choice in engine.program(id).choices.items():
        default = one_line(entry.words.of(choice.default.term)) if choice.default else "none"
        where = origin(choice.at, owners.get(_identity((name, choice))))
        choices.append(entry.option(name, choice, most=40)._asdict() | {"default": default, "from": where})
    steps = [each.draft for each in rule.ancestry() if "steps" in each.draft.parts.given()]
    ban = game.ban_on(rule)
    return entry.summary_data() | {
        "ancestry": [origin(each.draft.at, each.draft.id) for each in rule.ancestry()],
        "banned_at": origin(ban) if ban else None,
        "keys": list(_keys(entry)),
        "choices": choices,
        "sections": [{"heading": each.heading, "lines": list(map(told, each.lines))} for each in entry.sections],
        "checks": list(map(told, entry.lines.requirements(rule.checks))),
        "steps": origin(rule.steps[0].at, steps[0].id) if steps and rule.steps else None,
        "conditions": [{"label": label, "summary": summary} for label, summary in entry.conditions],
        "examples": [
            {"name": str(each.record.name or "An example"), "from": origin(each.record.at)}
            for each in _examples(game, id)
        ],
        "credits": entry.credits,
    }


def _identity(part: object) -> int:
    """Two records can hold equal parts, so they are told apart by identity. A choice comes paired with its name."""
    return id(part[1] if type(part) is tuple else part)


def _keys(entry: Card) -> Iterator[dict[str, Any]]:
    rule, on_card = entry.rule, {fact.key: fact for fact in entry.facts}
    for name, field in entry.game.keys.by_name.items():
        if (formula := rule.keys.get(field.slot)) is None:
            continue
        chain = []
        for each in rule.ancestry():
            if own := each.draft.keys.get(field.slot):
                chain.append(origin(own.at, each.draft.id))
                if not own.term.uses(Inherited):
                    break
        first, *earlier = chain or [origin(field.at)]
        fact = on_card.get(field.slot) or entry.fact(field, formula.term)
        named = {"name": name, "label": fact.label, "value": fact.value, "on_card": field.slot in on_card}
        yield named | {"from": first, "builds_on": earlier}
    defense = rule.default_defense and one_line(entry.words.of(rule.default_defense.term))
    for name, value in (("answers", "answers" in on_card and on_card["answers"].value), ("default_defense", defense)):
        if value:
            draft = next(each.draft for each in rule.ancestry() if name in each.draft.parts.given())
            label = on_card[name].label if name in on_card else heading(fold(name).replace("_", " "))
            at = rule.default_defense.at if name != "answers" and rule.default_defense else draft.at
            named = {"name": name, "label": label, "value": value, "on_card": name in on_card}
            yield named | {"from": origin(at, draft.id), "builds_on": []}


def _examples(game: Game, id: str) -> Iterator[Example]:
    for example in (*game.examples, *_shipped_examples(game, id)):
        names = (name for play in example.record.play for name in (play.maneuver, play.defense) if name)
        if example.maneuver == id or any(ids.matches(game, name, example.rulebook) == [id] for name in names):
            yield example


def _shipped_examples(game: Game, id: str) -> Iterator[Example]:
    """These are kept apart from the rules, so only the files that mention the maneuver are read."""
    if not game.rules[id].draft.at.source.built_in:
        return
    files = Files()
    for path in built_in.example_files():
        if path.parent.parent.name == game.id and id.partition("/")[2] in (text := path.read_text(encoding="utf-8")):
            files.add(Source(f"data/{game.id}/examples/{path.name}", text, built_in=True), Report())
    for document in files.rulebooks:
        rulebook = document.rulebook if document.record.rulebook else rulebook_of(game.ordinary)
        yield from (Example(record, rulebook, "") for record in document.record.examples)
