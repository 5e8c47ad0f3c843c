"""Finds which conditions with `uses` a step uses: those whose modifiers change something that it reads.

It goes by what the step is written to read, and not by what a play happens to work out, so the odds count alike.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from maneuvers.compiler.formulas import ManeuverFormulas
from maneuvers.compiler.scene_names import path_of
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Local
from maneuvers.formulas.terms import ACTOR, TARGET, Term
from maneuvers.machine.reasons import Absent
from maneuvers.machine.world import Choices, Frame
from maneuvers.model.clauses import Modifier
from maneuvers.scenes.state import HeldKey

# The conditions that a maneuver has used so far, each with its bearer. Each loses one use when it is over.
USED = Local("conditions used")
Used = tuple[str, HeldKey]


class _Read(NamedTuple):
    """A key, with no `owner`, or the slots that lead to one of the owner's traits."""

    path: tuple[str, ...]
    owner: terms.Actor | terms.Target | None = None


class Uses:
    def __init__(self, formulas: ManeuverFormulas) -> None:
        self.formulas = formulas
        self.conditions = [each for each in formulas.game.conditions.values() if each.uses]
        self._through: dict[tuple[type, str], set[_Read]] = {}

    def finder(self, given: Iterable[Term]) -> Callable[[Frame], set[Used]] | None:
        """Finds what a step with these formulas uses, if it ever can use anything."""
        reads = {read for term in given for read in self._reads(self.formulas.simple(term))}
        possible = [
            (bearer, condition.name, modifier)
            for condition in self.conditions
            for modifier in condition.modifiers
            for bearer in self._bearers(modifier, reads)
        ]
        if not possible:
            return None

        def used(frame: Frame) -> set[Used]:
            frame.world.spend(len(possible))
            return {each for one in possible for each in self._used(frame, *one)}

        return used

    def tests(self) -> list[Term]:
        """What finding them may read."""
        every = (each for condition in self.conditions for each in condition.modifiers if each.subject != "trait")
        return [self.formulas.simple(each.when.term) for each in every if each.when and self.formulas.rule]

    def _reads(self, term: Term) -> Iterator[_Read]:
        path, owner = path_of(term)
        if isinstance(term, terms.Has):
            return
        if isinstance(term, terms.Key):
            yield _Read((term.slot,))
            yield from self._made_from(term)
        elif isinstance(term, terms.Derived) and isinstance(term.owner, terms.Actor | terms.Target):
            yield from (_Read(read.path, _role(term.owner)) for read in self._made_from(term))
        elif path and isinstance(owner, terms.Actor | terms.Target):
            yield _Read(path, _role(owner))
        else:
            for arg in term.args:
                yield from self._reads(arg)

    def _made_from(self, name: terms.Key | terms.Derived) -> set[_Read]:
        known = type(name), name.slot
        if known not in self._through:
            rule, traits = self.formulas.rule, self.formulas.game.traits.by_slot
            formula = (
                traits[name.slot].formula if isinstance(name, terms.Derived) else rule and rule.keys.get(name.slot)
            )
            self._through[known] = set(self._reads(self.formulas.simple(formula.term))) if formula else set()
        return self._through[known]

    def _bearers(self, modifier: Modifier, reads: set[_Read]) -> list[Term]:
        if modifier.subject == "trait":
            changed = (read for read in reads if read.path[: len(modifier.path)] == modifier.path)
            return list({read.owner: None for read in changed if read.owner})
        rule = self.formulas.rule
        if rule and not rule.automatic and _Read(modifier.path) in reads:
            return [TARGET if modifier.subject == "against" else ACTOR]
        return []

    def _used(self, frame: Frame, bearer: Term, name: str, modifier: Modifier) -> Iterator[Used]:
        who = frame.actor if bearer is ACTOR else frame.target
        for held in frame.sheets[who].held_with(frame.hand_of(bearer)).get(name, ())[:1] if who else ():
            about = frame
            if modifier.subject == "trait":
                about = Frame(frame.world, frame.program, who, (), Choices())
                about.hand = held.weapon
            applies = modifier.when is None
            if modifier.when:
                frame.world.spend(modifier.when.term.size)
                with suppress(Absent):
                    applies = self.formulas.code(modifier.when.term)(about)
            if applies:
                yield who, held.key


def _role(owner: terms.Actor | terms.Target) -> terms.Actor | terms.Target:
    return ACTOR if isinstance(owner, terms.Actor) else TARGET
