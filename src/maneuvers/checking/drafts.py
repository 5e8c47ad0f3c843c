"""Checks each maneuver's own keys, in the order of inheritance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from maneuvers.checking.checker import INHERITED, Checker
from maneuvers.checking.documents import Document, checked_slug, names_under
from maneuvers.checking.fields import finish_choice, make_choice
from maneuvers.checking.inheritance import in_order, inherit, parent_of, spliced
from maneuvers.checking.scopes import MANEUVER_KEYS, RESULTS, RuleScope
from maneuvers.checking.steps import check_steps
from maneuvers.formulas.terms import MISTAKE
from maneuvers.formulas.types import MANEUVER, WHOLE
from maneuvers.ground import limits
from maneuvers.ground.spelling import SIGNS, closest, fold, quoted, title
from maneuvers.model import ids
from maneuvers.model.game import Choice, Draft, Example, Field, Rule
from maneuvers.model.parts import Formula
from maneuvers.reading.nodes import Blank, Map, Node, Text, as_list, is_none
from maneuvers.records.base import is_inherited, names_in, not_a_mapping, single_value, unknown_key
from maneuvers.records.declarations import ChoiceRecord
from maneuvers.records.rulebook import ManeuverRecord


class _Written(NamedTuple):
    slug: Text
    rulebook: str
    record: ManeuverRecord


class Drafts:
    def __init__(self, checker: Checker, documents: Sequence[Document]) -> None:
        self.checker = checker
        self.game = checker.game
        self.report = checker.report
        self._written: dict[str, _Written] = {}
        self._parents: dict[str, str] = {}
        self._choices: dict[str, list[tuple[Choice, ChoiceRecord] | str]] = {}
        self._scopes: dict[tuple[Any, ...], tuple[RuleScope, RuleScope]] = {}
        for document in documents:
            for slug, record in document.record.maneuvers.items():
                self._register(_Written(slug, document.rulebook, record))

    def _register(self, written: _Written) -> None:
        slug = checked_slug(written.slug, self.report)
        id = f"{written.rulebook}/{slug}"
        if id in self._written:
            message = f"{quoted(id)} is already defined at {self._written[id].slug.at}; rename one, or use `replaces`"
            self.report.error(written.slug.at, "duplicate", message)
        elif id not in self.game.drafts:
            self._written[id] = written
            self.game.slugs[slug] = (*self.game.slugs.get(slug, ()), id)

    def declare(self) -> None:
        """Find each record's parent and its choices, which other records' formulas may need."""
        for id, (_, rulebook, record) in self._written.items():
            if record.extends and record.replaces:
                self.report.error(
                    record.replaces.at, "bad-value", "a record has one parent; keep `extends` or `replaces`"
                )
            elif name := record.extends or record.replaces:
                if parent := self.checker.maneuver(name, rulebook, skip=id):
                    self._parents[id] = parent
                    if record.replaces and len(self.game.replaced.get(parent, ())) > limits.INHERITANCE.most:
                        self.report.give_up(name.at, limits.INHERITANCE)
                    if record.replaces:
                        self.game.replaced[parent] = (*self.game.replaced.get(parent, ()), id)
            elif not record.spoiled & {"*", "extends", "replaces"}:
                self._parents[id] = "" if record.template and record.steps is not None else self.game.ordinary
            if record.choices is not None:
                self._choices[id] = self._own_choices(record.choices, rulebook)

    def examples(self) -> Iterator[Example]:
        for id, (_, rulebook, record) in self._written.items():
            yield from (Example(example, rulebook, id) for example in record.examples)

    def _own_choices(self, node: Node, rulebook: str) -> list[tuple[Choice, ChoiceRecord] | str]:
        found: list[tuple[Choice, ChoiceRecord] | str] = []
        for item in [] if is_none(node) else as_list(node):
            if is_inherited(item):
                found.append(INHERITED)
            elif not isinstance(item, Map):
                self.report.error(item.at, *not_a_mapping(item))
            for name, given in item.items() if isinstance(item, Map) else ():
                record = ChoiceRecord.read(given, self.report)
                found.append((make_choice(self.checker, name, record, rulebook), record))
        return found

    def check_formulas(self) -> None:
        game = self.game
        named = {id: (draft.parent, draft.replaces, draft.at) for id, draft in game.drafts.items()}
        for id, parent in self._parents.items():
            slug, _, record = self._written[id]
            named[id] = (
                "" if parent == id and not (record.extends or record.replaces) else parent,
                bool(record.replaces),
                (record.extends or record.replaces or slug).at,
            )
        parents = {id: parent and parent_of(game, id, parent, replaces) for id, (parent, replaces, _) in named.items()}
        rules: dict[str, Rule] = {}
        drafts = dict(game.drafts)
        for id in in_order(parents, {id: at for id, (_, _, at) in named.items()}, self.report):
            parent_rule = rules.get(parents[id])
            if id in self._written:
                drafts[id] = self._draft(id, named[id][0], parent_rule, orphan=False)
            rules[id] = inherit(game, drafts[id], parent_rule, self.report)
        for id, written in self._written.items():
            # A record with no usable parent still has its own mistakes to report.
            if id not in rules and not written.record.broken:
                self._draft(id, "", None, orphan=True)
        game.drafts = {id: drafts[id] for id in (*game.drafts, *self._written) if id in drafts}
        game.rules = dict(rules)
        for old, versions in game.replaced.items():
            for version, id in enumerate((old, *versions)):
                if id in rules:
                    game.rules[ids.earlier(old, version)] = rules[id]
                    game.rules[old] = replace(rules[id], id=old)

    def _draft(self, id: str, parent_id: str, parent: Rule | None, *, orphan: bool) -> Draft:
        checker = self.checker
        slug, rulebook, record = self._written[id]
        name = checker.record_name = str(record.name or (slug if " " in slug and not slug.islower() else title(slug)))
        parts: dict[str, Any] = {}
        choices = parent.choices if parent else ()
        if id in self._choices:
            parts["choices"] = tuple(
                each if isinstance(each, str) else self._slotted(each[0]) for each in self._choices[id]
            )
            choices = spliced(parts["choices"], choices)
        self.report.spend(slug.at, 20 * len(choices) + (len(self.game.choice_types) if orphan else 0))
        answers = bool(record.answers if record.answers is not None else parent and parent.answers)
        early, late = self._scopes_for(rulebook, choices, orphan or answers or record.template)
        if record.replaces and not orphan:
            alias = parent_id, ids.earlier(parent_id, self.game.replaced[parent_id].index(id))
            early, late = early.but(alias=alias), late.but(alias=alias)
        # Choices that an unknown parent or a misspelt key would have declared are not further mistakes.
        unread = [name for key, node in record.others if isinstance(node, Map) for name in names_under(node)]
        lost = checker.lost
        if orphan or unread:
            checker.lost = lost.union(unread, self.game.choice_types if orphan else ())
        for each in self._choices.get(id, ()):
            if not isinstance(each, str):
                finish_choice(checker, *each, early)
        keys = {}
        for key, node in record.others:
            if field := self._key(key):
                keys[field.slot] = self._formula(key, field, node, late if field.after_roll else early)
        self._lists(id, record, late, parts)
        checker.lost = lost
        if record.default_defense is not None:
            parts["default_defense"] = checker.formula(record.default_defense, early, MANEUVER, optional=True)
        if record.automatic is not None:
            parts["automatic"] = record.automatic
        if record.sample:
            parts["sample"] = checker.known(record.sample, "a sample scene", self.game.scenes) or ""
        summary = str(record.summary or "").strip()
        return Draft(
            id,
            slug.at,
            name,
            summary,
            parent_id,
            bool(record.replaces),
            record.template,
            record.supporting,
            keys,
            parts,
        )

    def _slotted(self, choice: Choice) -> tuple[str, Choice]:
        """A record's own choice stands in for the game's of that name only if it has the same type."""
        name, shared = choice.slot, self.game.choices.get(choice.slot)
        if shared:
            choice.slot = shared.slot if choice.stands_for(shared) else f"local {name}"
        return name, choice

    def _scopes_for(
        self, rulebook: str, choices: tuple[tuple[str, Choice], ...], has_attack: bool
    ) -> tuple[RuleScope, RuleScope]:
        key = (rulebook, choices, has_attack)
        if key not in self._scopes:
            early = RuleScope(self.game, rulebook, MANEUVER_KEYS).but(choices=dict(choices), has_attack=has_attack)
            self._scopes[key] = early, early.but(sees=RESULTS)
        return self._scopes[key]

    def _key(self, key: Text) -> Field | None:
        if field := self.game.keys.get(fold(key)):
            return field
        labelled = next((name for name, each in self.game.keys.by_name.items() if fold(each.label) == fold(key)), None)
        if labelled:
            self.report.error(key.at, "unknown-key", f"unknown key {quoted(key)}; did you mean `{labelled}`?")
        elif fold(key) not in self.checker.lost:
            known = (*self.game.keys, *names_in(ManeuverRecord))
            self.report.error(key.at, "unknown-key", unknown_key(key, known))
        return self.game.keys.get(labelled or closest(key, self.game.keys) or "")

    def _formula(self, key: Text, field: Field, node: Node, scope: RuleScope) -> Formula:
        if isinstance(node, Blank):
            self.report.error(
                key.at, "blank-value", f"{quoted(key)} is blank; give it a value, or write `none` if there is none"
            )
        elif not isinstance(node, Text):
            self.report.error(node.at, "wrong-shape", single_value(key, node))
        elif field.type == WHOLE and not field.modifier and (start := node.lstrip()[:1].translate(SIGNS)) in ("+", "-"):
            meant = quoted(f"inherited {start} {node.lstrip()[1:].strip()}")
            message = f"{quoted(key)} is a whole value, not a modifier; to change the parent's, write {meant}"
            self.report.error(node.place_of(0), "leading-sign", message)
        else:
            why = (
                f"{quoted(key)} counts dice, so write only how many, with no `d` or sides" if field.counts_dice else ""
            )
            return self.checker.formula(node, scope.but(inherited=field.type), field.type, optional=True, no_dice=why)
        return Formula(MISTAKE, node.at)

    def _lists(self, id: str, record: ManeuverRecord, scope: RuleScope, parts: dict[str, Any]) -> None:
        checker = self.checker
        if record.tags is not None:
            parts["tags"] = tuple(map(fold, record.tags))
        for name, requirements in (("requires", record.requires), ("checks", record.checks)):
            if requirements is not None:
                parts[name] = checker.requirements(requirements, scope)
        if record.modifiers is not None:
            parts["modifiers"] = checker.modifiers(record.modifiers, scope, checker.record_name, "maneuver")
        if record.effects is not None:
            parts["effects"] = check_steps(checker, record.effects, scope, f"{id}:effects", (INHERITED,))
        if record.steps is not None:
            parts["steps"] = check_steps(checker, record.steps, scope, f"{id}:steps", (INHERITED, "defend", "effects"))
        if record.answers is not None:
            found = (
                INHERITED if is_inherited(each) else checker.maneuver(each, scope.rulebook) for each in record.answers
            )
            parts["answers"] = tuple(each or "" for each in found)
