"""What a maneuver's steps can read once its choices are known.

A play is not refused for lack of a target or a weapon that only a step which was not chosen would need.
"""

from collections.abc import Mapping
from typing import Any

from maneuvers.engine.compiler.assembler import Assembler
from maneuvers.engine.compiler.formulas import ManeuverFormulas, Reads
from maneuvers.engine.runtime.modifiers import clamp
from maneuvers.formulas import terms
from maneuvers.formulas.terms import Constant, Term
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.rules import Rule


def reachable_reads(game: Game, rule: Rule, chosen: Mapping[str, Any], *, adjusted: bool) -> Reads:
    """`chosen` goes by slot. If nothing is `adjusted`, a key that is a bare number is known too."""
    assembler = Assembler(_WithChoicesMade(game, rule, chosen, adjusted))
    assembler.block(rule.steps)
    return assembler.reads


class _WithChoicesMade(ManeuverFormulas):
    def __init__(self, game: Game, rule: Rule, chosen: Mapping[str, Any], adjusted: bool) -> None:
        super().__init__(game, rule)
        self._chosen = chosen
        self._adjusted = adjusted

    def known(self, term: Term) -> Term | None:
        value = None
        match term:
            case terms.Chosen(slot):
                default = self.choices[slot].default
                fixed = default.term.value if default and isinstance(default.term, Constant) else None
                value = self._chosen.get(slot, fixed)
            case terms.Key(slot) if not self._adjusted and slot not in self.game.modified_keys:
                own = self.key_term(slot)
                value = clamp(self.game.keys.by_slot[slot], own.value) if isinstance(own, Constant) else None
        return super().known(term) if value is None else Constant(value, type=term.type)
