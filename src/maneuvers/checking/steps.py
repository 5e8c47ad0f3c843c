"""Checks steps and effects, and the names that they bring in."""

from collections.abc import Iterable

from maneuvers.checking.checker import INHERITED, Checker
from maneuvers.checking.scopes import ACTOR, PLAY, RESULTS, TARGET, RuleScope, variable
from maneuvers.formulas import types
from maneuvers.formulas.lexer import KEYWORDS
from maneuvers.formulas.terms import MISTAKE, YES, Term, number
from maneuvers.formulas.types import BROKEN, COMBATANT, MANEUVER, TRUTH, WHOLE, Type
from maneuvers.ground.spelling import fold, quoted, spaced
from maneuvers.model import parts
from maneuvers.model.game import MARGIN, WEAPON
from maneuvers.model.parts import Action, Formula, Step, Steps
from maneuvers.reading.nodes import Text
from maneuvers.records import steps as records


def check_steps(
    checker: Checker, given: Iterable[records.StepRecord], scope: RuleScope, owner: str, markers: tuple[str, ...] = ()
) -> tuple[Step | str, ...]:
    """`owner` keeps this list's names apart from those of any list that it is joined to."""
    return _StepChecker(checker, scope, owner, markers).block(given, top=True)


class _StepChecker:
    def __init__(self, checker: Checker, scope: RuleScope, owner: str, markers: tuple[str, ...]) -> None:
        self.checker = checker
        self.game = checker.game
        self.report = checker.report
        self.scope = scope.but(locals=dict(scope.locals))
        self.owner = owner
        self.markers = markers

    def block(self, given: Iterable[records.StepRecord], *, top: bool = False) -> tuple[Step | str, ...]:
        found: list[Step | str] = []
        for record in given:
            if record.broken:
                continue
            if (
                isinstance(record, records.MarkerRecord)
                and fold(record.marker) == INHERITED
                and top
                and INHERITED in self.markers
            ):
                found.append(INHERITED)
                continue
            when = self.checker.maybe(record.when, self.scope, TRUTH)
            if action := self.action(record):
                gated = (
                    top and self.owner.endswith(":effects") and not record.always and _waits_for_success(when, action)
                )
                found.append(Step(record.at, when, gated, str(record.heading or ""), str(record.text or ""), action))
        return tuple(found)

    def inner(self, given: Iterable[records.StepRecord]) -> Steps:
        outer = dict(self.scope.locals)
        found = self.block(given)
        self.scope.locals = outer
        return tuple(step for step in found if isinstance(step, Step))

    def formula(self, text: Text, wanted: Type | None, *, optional: bool = False) -> Formula:
        return self.checker.formula(text, self.scope, wanted, optional=optional)

    def who(self, text: Text | None) -> Formula | None:
        return self.checker.maybe(text, self.scope, COMBATANT)

    def action(self, record: records.StepRecord) -> Action | None:
        target = Formula(ACTOR if self.scope.sees == PLAY else TARGET, record.at)
        match record:
            case records.MarkerRecord():
                if (name := fold(record.marker)) in self.markers and name != INHERITED:
                    return parts.Marker(name)
                self.report.error(record.at, "not-known-here", f"`{name}` cannot stand in this list of steps")
            case records.GiveRecord():
                return self.give(record, self.who(record.to) or target)
            case records.EndRecord():
                to, giver = self.who(record.to) or target, self.who(record.giver)
                if condition := self.condition(record.end, record.giver):
                    return parts.End(condition, to, giver)
            case records.ChangeRecord():
                return self.change(record)
            case records.RulingRecord():
                return parts.Tell("ruling", self.checker.prose(record.ruling, self.scope), self.who(record.to))
            case records.ReportRecord():
                return parts.Tell("report", self.checker.prose(record.report, self.scope), None)
            case records.SayRecord():
                return parts.Tell("say", self.checker.prose(record.say, self.scope), None)
            case records.DealRecord():
                amount, type = (self.formula(record.deal, WHOLE), self.formula(record.type, types.word("damage_type")))
                return parts.Deal(
                    amount, type, self.who(record.to) or target, self.define(record.name, WHOLE) if record.name else ""
                )
            case records.RollStepRecord():
                return self.roll(record)
            case records.LetRecord():
                return parts.Let(tuple(self.let(name, text) for name, text in record.let.items()))
            case records.IfRecord():
                return parts.If(self.formula(record.test, TRUTH), self.inner(record.then), self.inner(record.otherwise))
            case records.RepeatRecord():
                return self.repeat(record)
            case records.SwitchRecord():
                return self.switch(record)
            case records.DoRecord():
                return self.do(record)
            case records.PerformRecord():
                return self.perform(record)
            case records.SignalRecord():
                return self.signal(record)
        return None

    def condition(self, name: Text, giver: Text | None) -> str | None:
        if fold(name) not in self.game.conditions:
            self.checker.unknown(name, "a condition", [each.spelled for each in self.game.conditions.values()])
            return None
        if giver and not self.game.conditions[fold(name)].has_giver:
            self.report.error(
                giver.at, "bad-value", f"{quoted(name)} does not remember its giver; add `giver: yes` to it"
            )
        return fold(name)

    def give(self, record: records.GiveRecord, to: Formula) -> Action | None:
        giver, lasts = self.who(record.giver), self.checker.maybe(record.lasts, self.scope, WHOLE)
        if not (name := self.condition(record.give, record.giver)):
            return None
        condition = self.game.conditions[name]
        details = self.checker.inputs(record.details, condition.details, f"a detail of {name}", self.scope)
        until = ending(self.checker, record.until, condition.has_giver) if record.until else None
        if record.lasts and not record.until and not condition.until and not record.spoiled:
            self.report.error(record.lasts.at, "missing-key", "`lasts` counts an event, so this also needs `until`")
        return parts.Give(name, to, giver, details, until, lasts)

    def change(self, record: records.ChangeRecord) -> Action | None:
        first, *rest = names = record.change.split(".")
        owner, fields, what = self.who(record.to), self.game.traits, "a trait"
        named = self.scope.locals.get(fold(first)) or {"actor": ACTOR, "target": TARGET}.get(fold(first))
        if fold(first) == "situation" and rest:
            owner, fields, what, names = None, self.game.situation, "part of the situation", rest
        elif rest and named and named.type == COMBATANT and not owner:
            owner, names = Formula(named, record.at), rest
        elif not owner:
            if self.checker.path(record.change, names, fields, what) and not record.spoiled:
                both = f"{quoted('actor.' + record.change)} or {quoted('target.' + record.change)}"
                self.report.error(record.change.at, "missing-key", f"say whose this is: {both}")
            return None
        path = self.checker.path(record.change, names, fields, what)
        given = [(phase, text) for phase in ("set", "add", "subtract") if (text := getattr(record, phase)) is not None]
        if len(given) != 1 and not record.spoiled:
            self.report.error(record.at, "missing-key", "a change needs exactly one of `set`, `add` and `subtract`")
        if not path or len(given) != 1:
            return None
        (phase, text), field = given[0], self.game.field_at(fields, path)
        subject = owner.term if owner else self.scope.name("situation")
        for name in names:
            subject = self.scope.member(subject or MISTAKE, fold(name))
        wanted = field.type if field.type.item and phase == "add" else self.checker.amount_type(text, phase, field)
        amount = self.formula(text, wanted, optional=phase == "set" and field.default is None and not field.required)
        return parts.Change(owner, path, subject or MISTAKE, phase, amount)

    def define(self, name: Text, type: Type) -> str:
        """The slot for a name that a step sets: a result's, an earlier name's, or a new one."""
        folded = fold(name)
        known = self.scope.locals.get(folded)
        if not known and (result := self.game.results.get(folded)) and self.scope.sees == RESULTS:
            known = Term("result", result.type, result.slot)
        if known and not types.fits(type, known.type) and type != types.NONE:
            message = f"{quoted(name)} is {types.describe(known.type)}, so it cannot now be {types.describe(type)}"
            self.report.error(name.at, "wrong-type", message)
        if known:
            return str(known.value)
        if (
            folded in KEYWORDS
            or folded in ("actor", "target", "situation", "inherited", "none")
            or not folded.isidentifier()
        ):
            self.report.error(name.at, "reserved-name", f"formulas could not read {quoted(name)}; choose another name")
        self.scope.locals[folded] = variable(f"{self.owner}:{folded}", type, spaced(name))
        return f"{self.owner}:{folded}"

    def let(self, name: Text, text: Text) -> tuple[str, Formula]:
        known = self.scope.locals.get(fold(name)) or self.game.results.get(fold(name))
        formula = self.formula(text, known.type if known else None)
        return self.define(name, formula.term.type), formula

    def roll(self, record: records.RollStepRecord) -> Action | None:
        kind = self.game.rolls.get(self.checker.known(record.roll, "a roll", self.game.rolls) or "")
        dice, by = self.checker.maybe(record.dice, self.scope, WHOLE), self.who(record.by)
        if kind is None:
            self.define(record.name, BROKEN)
            return None
        inputs = self.checker.inputs(record.inputs, kind.inputs, f"an input of {kind.name}", self.scope)
        slot = self.define(record.name, WHOLE)
        for name, formula in kind.also:
            self.scope.locals[f"{slot}.{name}"] = variable(f"{slot}.{name}", formula.term.type, spaced(name))
        if dice is None and kind.dice is None and not record.spoiled:
            self.report.error(record.at, "missing-key", f"say how many `dice` the {kind.name} roll has")
        count = dice or Formula(number(kind.dice or 0), record.at)
        return parts.Roll(kind.name, count, by or Formula(ACTOR, record.at), inputs, slot)

    def repeat(self, record: records.RepeatRecord) -> Action:
        over = self.formula(record.repeat, None)
        if over.term.op == "present" and over.term.args[0].type.item:
            over = over._replace(term=over.term.args[0])  # A condition is a list here: one for each giver.
        if not over.term.type.item and over.term is not MISTAKE:
            over = self.formula(record.repeat, WHOLE)
        outer = dict(self.scope.locals)
        slot = self.define(record.name, over.term.type.item or over.term.type) if record.name else ""
        steps = tuple(step for step in self.block(record.steps) if isinstance(step, Step))
        until = self.checker.maybe(record.until, self.scope, TRUTH)
        self.scope.locals = outer
        return parts.Repeat(over, slot, until, steps)

    def switch(self, record: records.SwitchRecord) -> Action | None:
        what = self.checker.known(record.switch, "something to switch", ("target", WEAPON))
        if what == "target":
            return parts.Switch(self.who(record.to), None)
        hands = {
            name: field.slot for name, field in self.game.traits.by_name.items() if field.type == types.gear(WEAPON)
        }
        hand = what and self.checker.known(record.to, "a trait that holds a weapon", hands)
        return parts.Switch(None, hands[hand]) if hand else None

    def do(self, record: records.DoRecord) -> Action | None:
        name = self.checker.known(record.do, "a procedure", self.game.procedures.by_name)
        if not (procedure := self.game.procedures.get(name or "")):
            return None
        return parts.Do(
            procedure.slot, self.checker.inputs(record.inputs, procedure.inputs, f"an input of {name}", self.scope)
        )

    def perform(self, record: records.PerformRecord) -> Action:
        maneuver = self.formula(record.perform, MANEUVER)
        defense = self.formula(record.defense, MANEUVER, optional=True) if record.defense else None
        choose = []
        for name, text in record.choose.items():
            bare = Text.of(name.rpartition(".")[2], name.at)
            if self.checker.known(bare, "a choice", self.game.choice_types):
                wanted = self.game.choice_types[fold(bare)]
                choose.append((fold(name), self.formula(text, wanted[0] if len(wanted) == 1 else None)))
        modifiers = self.checker.modifiers(record.modifiers, self.scope, self.checker.record_name, "follow-up")
        actor, target = self.who(record.actor), self.who(record.target)
        slot = self.define(record.name, types.group("play")) if record.name else ""
        for key, result in self.game.results.by_name.items() if slot else ():
            self.scope.locals[f"{slot}.{key}"] = variable(
                f"{slot}.{result.slot}", result.type, f"{spaced(record.name or '')}'s {result.label}"
            )
        own = tuple(each for each in modifiers if isinstance(each, parts.Modifier))
        return parts.Perform(maneuver, actor, target, defense, tuple(choose), own, record.required, slot)

    def signal(self, record: records.SignalRecord) -> Action | None:
        to = self.formula(record.to, None) if record.to else Formula(ACTOR, record.at)
        if record.to and to.term is not MISTAKE and to.term.type != types.list_of(COMBATANT):
            to = self.formula(record.to, COMBATANT)
        event = self.checker.known(record.signal, "an event", self.game.events)
        return parts.Signal(event, to) if event else None


def ending(checker: Checker, text: Text, has_giver: bool) -> str | None:
    """An event that ends a condition, with `giver.` before it if it is the giver's."""
    whose, _, name = text.rpartition(".")
    if whose and (fold(whose) != "giver" or not has_giver):
        message = "only `giver.` can stand before an event, and only in a condition with `giver: yes`"
        checker.report.error(text.at, "bad-value", message)
        return None
    return fold(text) if checker.known(Text.of(name, text.at), "an event", checker.game.events) else None


def _waits_for_success(when: Formula | None, action: Action) -> bool:
    """An effect needs success, unless its own test speaks of whether the play worked, or is simply `true`."""
    tests = [formula.term for formula in (when, action.test if isinstance(action, parts.If) else None) if formula]
    if isinstance(action, parts.Let) and not when:
        return False
    results = [term for test in tests for term in test.walk() if term.op in ("result", "side_result")]
    return not any(term.type == TRUTH or term.value == MARGIN for term in results) and not any(map(YES.same_as, tests))
