"""Compiles formulas for one maneuver: its keys with their modifiers, and its choices."""

from collections.abc import Iterable
from typing import Any

from maneuvers.engine import bridge, modifiers
from maneuvers.engine.modifiers import Pending
from maneuvers.engine.names import SceneNames
from maneuvers.engine.state import Applied, Frame
from maneuvers.formulas.compiler import Code
from maneuvers.formulas.simplify import simplify
from maneuvers.formulas.terms import NO, NOTHING, YES, Term, number
from maneuvers.formulas.types import WHOLE
from maneuvers.ground.errors import NoValue
from maneuvers.model.clauses import Modifier, may_be_unset
from maneuvers.model.declarations import Choice
from maneuvers.model.game import Game
from maneuvers.model.rules import Rule

Reads = frozenset[tuple[str, Any]]


class ManeuverFormulas(SceneNames):
    """In a `plain` one nothing is chosen or adjusted, so fixed defaults and fixed keys are constants."""

    def __init__(self, game: Game, rule: Rule | None, plain: bool = False) -> None:
        super().__init__(game)
        self.rule = rule
        self.plain = plain
        self.choices: dict[str, Choice] = game.choices.by_slot | {
            each.slot: each for each in (rule.choices if rule else ())
        }
        self.dice: dict[str, tuple[int, int, str]] = {}  # count, sides and the roll's name, by slot
        self._terms: dict[str, Term | None] = {}
        self._keys: dict[tuple[str, bool], Code] = {}
        self._code: dict[tuple[Term, bool], Code] = {}
        self._pending: dict[int, Pending] = {}
        self._reads: dict[tuple[str, str], Reads] = {}
        self._standing: dict[tuple[str, str], list[Modifier]] = {}
        self._conditional: dict[tuple[str, str], dict[str, list[Modifier]]] = {}
        if rule is None or rule.automatic:
            return
        for modifier in (*(each for found in game.modifiers.values() for each in found), *rule.modifiers):
            self._standing.setdefault((modifier.subject, modifier.path[0]), []).append(modifier)
        for name, condition in game.conditions.items():
            for modifier in condition.modifiers:
                self._conditional.setdefault((modifier.subject, modifier.path[0]), {}).setdefault(name, []).append(
                    modifier
                )

    def simple(self, term: Term) -> Term:
        return simplify(term, self, self._known)

    def _known(self, term: Term) -> Term | None:
        rule, op = self.rule, term.op
        if op == "setting" and (value := self.game.setting(term.value)) is not None:
            return bridge.Term("constant", term.type, value)
        if rule is None:
            return None
        if op in ("maneuver", "tags"):
            return bridge.Term("constant", term.type, rule.id if op == "maneuver" else rule.tags)
        if op == "has" and term.args[0].op == "key":
            found = self.key_term(term.args[0].value)
            return NO if found is None else None if may_be_unset(found) else YES
        if op == "key" and term.value not in self.game.modified_keys and (self.plain or term.type != WHOLE):
            found = self.key_term(term.value)
            if found and found.op == "constant":
                return bridge.Term(
                    "constant", term.type, modifiers.clamp(self.game.keys.by_slot[term.value], found.value)
                )
        if op == "choice" and self.plain:
            default = self.choices[term.value].default
            if default and default.term.op == "constant" and default.term.value is not None:
                return bridge.Term("constant", term.type, default.term.value, label=default.term.label)
        return None

    def code(self, term: Term, soft: bool = False) -> Code:
        if (term, soft) not in self._code:
            self._code[term, soft] = self.compile(self.simple(term), soft)
        return self._code[term, soft]

    def naming_dice(self, term: Term, roll: str, owner: str) -> Term:
        """The term with its dice turned into variables, which the program rolls before it is read."""

        def name(each: Term) -> Term | None:
            if each.op != "dice":
                return None
            slot = f"{owner} {len(self.dice)}"
            self.dice[slot] = (each.value[0], each.value[1], roll)
            return bridge.Term("variable", WHOLE, slot, label="{}d{}".format(*each.value))

        return term.replace(name) if term.uses("dice") else term

    def key_term(self, slot: str) -> Term | None:
        """The key's formula, or None if the record has none."""
        if slot not in self._terms:
            formula = self.rule.keys.get(slot) if self.rule else None
            # A formula may ask `has` of its own key.
            self._terms[slot] = formula and formula.term
            term = self.simple(formula.term) if formula else NOTHING
            self._terms[slot] = None if term.is_none else self.naming_dice(term, slot, "key dice")
        return self._terms[slot]

    def _modifiers_of(self, slot: str) -> Iterable[Modifier]:
        yield from self._standing.get(("key", slot), ())
        for subject in ("key", "against"):
            for found in self._conditional.get((subject, slot), {}).values():
                yield from found

    def reads(self, term: Term) -> Reads:
        """All that the term reads, through the keys and choices that it names."""
        found = set(term.reads)
        for op, slot in term.reads:
            if op in ("key", "choice"):
                found |= self._reads_through(op, slot)
        return frozenset(found)

    def _reads_through(self, op: str, slot: str) -> Reads:
        if (op, slot) not in self._reads:
            self._reads[op, slot] = frozenset()
            terms = []
            if op == "choice":
                choice = self.choices[slot]
                terms = [self.simple(each.term) for each in (choice.default, choice.min, choice.max) if each]
            elif own := self.key_term(slot):
                terms = [own, *self.live_terms(self._modifiers_of(slot))]
            self._reads[op, slot] = frozenset().union(*map(self.reads, terms))
        return self._reads[op, slot]

    def _live(self, given: Iterable[Modifier]) -> list[tuple[Term, Modifier]]:
        """Those modifiers that can ever apply to this maneuver, each after its test."""
        tests = ((self.simple(each.when.term) if each.when else YES, each) for each in given)
        return [(when, each) for when, each in tests if not when.same_as(NO)]

    def live_terms(self, given: Iterable[Modifier]) -> list[Term]:
        return [term for when, each in self._live(given) for term in (when, self.simple(each.amount.term))]

    def _active(self, given: Iterable[Modifier], frame: Frame) -> list[Applied]:
        found = []
        for modifier in given:
            frame.world.spend(modifier.amount.term.size + (modifier.when.term.size if modifier.when else 0))
            if id(modifier) not in self._pending:
                self._pending[id(modifier)] = modifiers.pending(modifier, self.code)
            if applied := self._pending[id(modifier)](frame):
                found.append(applied)
        return found

    def modifiers(self, frame: Frame, slot: str) -> list[Applied]:
        """Every modifier on the key now: the game's, the record's, the conditions' and this play's."""
        found = self._active(self._standing.get(("key", slot), ()), frame)
        for subject, who in (("key", frame.actor), ("against", frame.target)):
            by_condition = self._conditional.get((subject, slot))
            for name in frame.sheets[who].held if by_condition and who else ():
                found += self._active(by_condition.get(name, ()) if by_condition else (), frame)
        if frame.attack:
            found += frame.attack.program.formulas.on_defense(frame.attack, slot)
        return found + [each for each in frame.modifiers if each[:2] == ("key", slot)]

    def on_defense(self, frame: Frame, slot: str) -> list[Applied]:
        given = [each for each in frame.modifiers if each[:2] == ("defense", slot)]
        return self._active(self._standing.get(("defense", slot), ()), frame) + given

    def key(self, slot: str, soft: bool) -> Code:
        if (slot, soft) not in self._keys:
            self._keys[slot, soft] = self._build_key(slot, soft)
        return self._keys[slot, soft]

    def _build_key(self, slot: str, soft: bool) -> Code:
        game, term, field = self.game, self.key_term(slot), self.game.keys.by_slot[slot]
        name = self.rule.draft.name if self.rule else "This"
        if term is None or self.rule is None:
            return self.optional(lambda frame: None, soft, lambda frame: f"{name} has no {field.label}.")
        base, at = self.compile(term, soft), self.rule.keys[slot].at
        standing = self._standing.get(("key", slot), [])
        usual = self._with_sums(term, standing)
        quick = self.compile(usual, soft) if usual else None
        own, against = (frozenset(self._conditional.get((subject, slot), ())) for subject in ("key", "against"))
        size = (usual or term).size
        bounded = field.min is not None or field.max is not None

        def read(frame: Frame) -> Any:
            frame.world.spend(size)
            try:
                if (
                    quick is None
                    or frame.modifiers
                    or frame.attack
                    or (own and not own.isdisjoint(frame.sheets[frame.actor].held))
                    or (against and frame.target and not against.isdisjoint(frame.sheets[frame.target].held))
                ):
                    return modifiers.apply(game, field, lambda: base(frame), self.modifiers(frame, slot))
                return modifiers.clamp(field, quick(frame)) if bounded else quick(frame)
            except NoValue as error:
                error.at = error.at or at
                raise

        if not may_be_unset(term):
            return read
        return self.optional(read, soft, lambda frame: f"{name} has no {field.label} here.")

    def _with_sums(self, term: Term, standing: list[Modifier]) -> Term | None:
        """The key and its standing modifiers as one sum, if that is all that they are."""
        live = self._live(standing)
        if not live:
            return term
        if term.type != WHOLE or may_be_unset(term) or any(each.phase not in ("add", "subtract") for _, each in live):
            return None
        amounts = (
            self.simple(bridge.Term("if", WHOLE, None, (when, each.amount.term, number(0)))) for when, each in live
        )
        return bridge.Term(
            "sum", WHOLE, tuple("+" if each.phase == "add" else "-" for _, each in live), (term, *amounts)
        )

    def _read_key(self, term: Term, soft: bool) -> Code:
        return self.key(term.value, soft)

    def choice(self, slot: str) -> Code:
        """Reads a choice, or None where it has no default. A default is worked out once, and kept."""
        formula = self.choices[slot].default
        assert formula is not None
        default = self.code(formula.term, soft=True)

        def read(frame: Frame) -> Any:
            if slot not in frame.choices:
                frame.choices[slot] = default(frame)
            return frame.choices[slot]

        value = formula.term.value
        return (lambda frame: frame.choices.get(slot, value)) if formula.term.op == "constant" else read

    def _read_choice(self, term: Term, soft: bool) -> Code:
        return self.optional(
            self.choice(term.value), soft, lambda frame: f"Choose `{term.value}`: nothing here settles it."
        )
