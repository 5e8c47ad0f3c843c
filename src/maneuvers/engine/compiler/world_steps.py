"""Turns the steps that change the sheets and the situation into operations."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from maneuvers.engine.compiler.formulas import ManeuverFormulas
from maneuvers.engine.compiler.operations import Operations
from maneuvers.engine.compiler.uses import USED, Uses
from maneuvers.engine.runtime import changes, endings, signals
from maneuvers.engine.runtime.changes import WeaponPlace
from maneuvers.engine.runtime.world import Frame
from maneuvers.engine.scenes.state import Held
from maneuvers.formulas import terms
from maneuvers.formulas.compiler import sized
from maneuvers.formulas.slots import Local
from maneuvers.formulas.terms import Constant, Term, number
from maneuvers.formulas.types import WHOLE, list_of
from maneuvers.rules.model import steps
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import ON_END, WEAPON, Gear
from maneuvers.rules.model.hands import trait_meant


class WorldSteps(Operations):
    def __init__(self, formulas: ManeuverFormulas) -> None:
        super().__init__(formulas)
        self._uses = Uses(formulas)
        self._has_endings = any(ON_END in each.each for each in self.game.conditions.values())

    def change(self, step: steps.Change) -> None:
        path, kind = step.path, step.kind
        amount = self.ready(step.amount)
        owner = self.optional(step.owner)
        field = self.game.field_at(self.game.traits if step.owner else self.game.situation, path)
        in_hand = path[0] == WEAPON and step.owner is not None
        if in_hand:
            self.note_weapon(owner)
        records_damage = self.game.records_damage(path[0])
        who = self.formulas.compile(owner)
        value = self.formulas.compile(amount)
        after = self.after

        def run(frame: Frame) -> int:
            if records_damage:
                frame.world.before_using(path[0])
            meant = (frame.hand_of(owner) or WEAPON, *path[1:]) if in_hand else path
            changes.change(frame, who(frame), meant, field, kind, value(frame))
            return after

        self.add(run, [owner, amount])

    def note_weapon(self, owner: Term) -> None:
        """A step that does something to a weapon uses it, even if no formula reads it."""
        self.note_reads([terms.Trait(owner, WEAPON)])

    def weapon_place(self, trait: Term) -> Callable[[Frame], WeaponPlace]:
        assert isinstance(trait, terms.Trait)
        who = self.formulas.compile(trait.owner)
        return lambda frame: WeaponPlace(who(frame), trait_meant(trait.slot, frame.hand_of(trait.owner)))

    def swap(self, step: steps.Swap) -> None:
        traits = [self.ready(step.one), self.ready(step.other)]
        one, other = map(self.weapon_place, traits)
        after = self.after

        def run(frame: Frame) -> int:
            changes.swap(frame, one(frame), other(frame))
            return after

        self.add(run, traits)

    def deal(self, step: steps.Deal, names: tuple[Local, ...] = ()) -> None:
        """`names` are given the victim, the type and the amount."""
        to = self.ready(step.to)
        type = self.ready(step.type)
        how = self.ready(step.amount)
        if step.slot:
            at_least_0 = terms.Call("max", (terms.ListOf((number(0), how), type=list_of(WHOLE)),), type=WHOLE)
            self.assign(step.slot, at_least_0)
        for name, term in zip(names, (to, type, how), strict=False):
            self.assign(name, term)
        who, kind, amount = map(self.formulas.compile, (to, type, how))
        after = self.after

        def run(frame: Frame) -> int:
            changes.deal(frame, who(frame), kind(frame), amount(frame), how)
            return after

        self.add(run, [to, type, how], deals=type.value if isinstance(type, Constant) else "")

    def give(self, step: steps.Give) -> None:
        condition = self.game.conditions[step.condition]
        to = self.ready(step.to)
        if condition.on_weapon:
            self.note_weapon(to)
        slots = [slot for slot, _ in step.details]

        def give(frame: Frame, who: str, giver: str | None, lasts: int | None, *values: Any) -> None:
            other_side = frame.target if who == frame.actor else frame.actor
            giver = (giver or other_side) if condition.has_giver else ""
            details = Gear(zip(slots, values, strict=True))
            times = condition.lasts if lasts is None else sized(lasts)
            weapon = (frame.hand_of(to) or WEAPON) if condition.on_weapon else ""
            held = Held(condition.name, giver, details, step.until, times, weapon=weapon)
            changes.give(frame, who, held)
            if condition.uses:  # It is given afresh, so this maneuver has not used it.
                frame.variables[USED] = frame.variables.get(USED, frozenset()) - {(who, held.key)}

        giver, lasts = self.optional(step.giver), self.optional(step.lasts)
        self.add_call(give, to, giver, lasts, *(self.ready(each) for _, each in step.details))

    def end(self, step: steps.End) -> None:
        giver, to = self.optional(step.giver), self.ready(step.to)

        def end(frame: Frame, who: str, giver: str | None) -> None:
            changes.end(frame, who, step.condition, giver, frame.hand_of(to))

        self.add_call(end, to, giver)

    def signal(self, step: steps.Signal) -> None:
        term = self.ready(step.to)
        whose = self.whose_event(term)
        event = step.event
        queue = Local("listeners")
        reacting = self.after

        def gather(frame: Frame) -> int:
            for sheet in frame.sheets.values():
                if sheet.conditions:
                    frame.variables[queue] = signals.listeners(frame, event, *whose(frame))
                    return reacting
            return reacting + 1

        self.add(gather, [term], writes=[queue])
        self.add(lambda frame: signals.react(frame, event, queue, reacting), reads=[queue])

    def run_endings(self) -> None:
        """After a step that may have ended some conditions."""
        if self._has_endings:
            queue, here = Local("conditions ended"), self.here
            self.add(lambda frame: endings.gather(frame, queue, here), writes=[queue])
            self.add(lambda frame: endings.run_next(frame, queue, here + 1), reads=[queue])

    def note_uses(self, given: Iterable[Formula]) -> None:
        uses = self._uses
        possible = uses.possible(each.term for each in given) if uses.modifiers else []
        if not possible:
            return
        self.compiled += len(possible)
        after = self.after

        def note(frame: Frame) -> int:
            frame.variables[USED] = frame.variables.get(USED, frozenset()) | uses.used(frame, possible)
            return after

        self.add(
            note, dict.fromkeys(guard for each in possible for guard in each.guards), reads=[USED, *uses.variables]
        )

    def use_up(self) -> None:
        """Where a maneuver, or one attack of a volley, is over."""
        if not self._uses.modifiers:
            return
        after = self.after

        def use_up(frame: Frame) -> int:
            for who, key in sorted(frame.variables.pop(USED, ())):
                changes.use_up(frame, who, key)
            return after

        self.add(use_up, reads=[USED])
        self.run_endings()

    def whose_event(self, term: Term) -> Callable[[Frame], tuple[Collection[str], str]]:
        """Gives the combatants, and the slot of the weapon if it is the event of just one."""
        if term.type.kind == "gear":
            place = self.weapon_place(term)
            return lambda frame: ([place(frame).who], place(frame).slot)
        whose = self.formulas.compile(term)
        return (lambda frame: (whose(frame), "")) if term.type.item else lambda frame: ([whose(frame)], "")
