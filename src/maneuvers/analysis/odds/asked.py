"""Formulas that an odds question asks about. They are read as a play ends."""

from collections.abc import Hashable, Sequence
from typing import Any

from maneuvers.common.errors import NotSet, NoValue
from maneuvers.common.places import Place
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime.program import DEFENSE
from maneuvers.engine.runtime.reasons import Absent
from maneuvers.engine.runtime.world import Frame, World
from maneuvers.formulas.slots import Part, Slot
from maneuvers.formulas.source import Code
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.clauses import Formula
from maneuvers.rules.model.declarations import SUCCESS


class Asked:
    """Asked of a defense, they are the defender's. `wanted` are the variables of the first frame that they read."""

    def __init__(self, play: Play, given: Sequence[Formula]) -> None:
        self._for_defender = play.for_defender and play.defense is not None
        formulas = (play.defense if self._for_defender and play.defense else play.program).formulas
        own = [formulas.simple(each.term) for each in given]
        self._code = [(formulas.compile(term), each.at) for term, each in zip(own, given, strict=True)]
        self.size = sum(term.size for term in own)
        self._results = tuple(formulas.game.results.by_slot)
        self.terms: list[Term] = [] if self._for_defender else own
        # Those that `terms` do not account for.
        self.whole: frozenset[Slot] = frozenset({SUCCESS})
        if self._for_defender and given:
            self.whole |= {*self._results, *(Part(DEFENSE, slot) for slot in self._results)}
        self.wanted = self.whole | formulas.variables_read(self.terms)

    def __len__(self) -> int:
        return len(self._code)

    def values(self, world: World) -> tuple[Hashable, ...]:
        """None for one that reads something that is not there, such as a roll that was never made."""
        frame = world.frame
        was_checking, world.checking = world.checking, True
        try:
            if self._for_defender and (defender := frame.defender()):
                handed = ((slot, frame.variables.get(Part(DEFENSE, slot))) for slot in self._results)
                defender.variables = {slot: value for slot, value in handed if value is not None}
                defender.variables.setdefault(SUCCESS, False)  # A defense that was never made has not succeeded.
                frame = defender
            return tuple([_value(code, frame, at) for code, at in self._code])
        finally:
            world.checking = was_checking


def _value(code: Code, frame: Frame, at: Place) -> Any:
    try:
        return code(frame)
    except (Absent, NotSet):
        return None
    except NoValue as error:
        error.at = error.at or at
        raise
