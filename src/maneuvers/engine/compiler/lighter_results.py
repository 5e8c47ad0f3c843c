"""Rewrites a roll's results so that they remember less of its dice.

`max(faces)` is `highest`, and a count over `faces` is a tally. The odds then cost the same however that is spelled.
"""

from collections.abc import Collection

from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Term, Variable, number
from maneuvers.formulas.types import WHOLE
from maneuvers.rules.model.rolls import FACE, own_number, reader_slot

_FACES, _SETS = reader_slot("faces"), reader_slot("sets")


class LighterResults:
    """`tallies` gathers those that the rewritten results need."""

    def __init__(self, inputs: Collection[Slot]) -> None:
        self._inputs = inputs
        self.tallies: dict[str, Term] = {}

    def of(self, result: Term) -> Term:
        return result.replace(self._lighter) if result.uses(terms.Call) else result

    def _lighter(self, term: Term) -> Term | None:
        match term:
            case terms.Call("max" | "min" as end, [Variable(slot)]) if slot == _FACES:
                return own_number(reader_slot("highest" if end == "max" else "lowest"))
            case terms.Call("max", [Variable(slot)]) if slot == _SETS:
                widest = own_number(reader_slot("widest"))
                return terms.If(terms.Compare(widest, ">", number(1)), widest, number(0), type=WHOLE)
            case terms.Call("sum" | "count" as function, [Variable(slot)]) if slot == _FACES:
                return self._tally(own_number(FACE) if function == "sum" else number(1))
            case terms.Call(function, [terms.Each(source=Variable(slot)) as each]) if slot == _FACES:
                return self._over_faces(function, each)
        return None

    def _over_faces(self, function: str, each: terms.Each) -> Term | None:
        of_one_die = (each.result, each.where or terms.YES)
        if any(read.slot not in self._inputs for part in of_one_die for read in part.find(Variable)):
            return None
        face = own_number(FACE)
        result, where = (
            part.replace(lambda own: face if isinstance(own, terms.Bound) else None) for part in of_one_die
        )
        if function == "count" or (function == "sum" and result.type == WHOLE):
            return self._tally(terms.If(where, number(1) if function == "count" else result, number(0), type=WHOLE))
        if function not in ("any", "all"):
            return None
        decides = terms.And((where, result if function == "any" else terms.Not(result)))
        dice = self._tally(terms.If(decides, number(1), number(0), type=WHOLE))
        return terms.Compare(dice, ">" if function == "any" else "==", number(0))

    def _tally(self, of_one_die: Term) -> Term:
        slot = f"over faces {len(self.tallies)}"
        self.tallies[slot] = of_one_die
        return own_number(slot)
