"""How a game's fights run, and what a fighter does in a simulated one."""

from typing import ClassVar

from maneuvers.rules.records.base import FormulaText, Many, Name, Named, Nested, Prose, Record, about, needed
from maneuvers.rules.records.steps import RequirementRecord, Steps


class BoardPartRecord(Record):
    """Some words in a column of the board. Bare words will do."""

    shorthand: ClassVar[str] = "text"
    text: Prose = needed("The words. A formula in {braces} is filled in.")
    when: FormulaText | None = about("They are shown only while this is true.")


class TacticRecord(Record):
    """Something to try in a simulated fight. A bare name is the maneuver."""

    shorthand: ClassVar[str] = "maneuver"
    maneuver: Name | None = about("The maneuver or the defense.")
    when: FormulaText | None = about("It is tried only if this is true.")
    target: Prose | None = about("Whom to try it on. Left out: each enemy in turn, starting with their opponent.")
    choose: Named[FormulaText] = about("Its choices, as formulas.", {})


class TacticsRecord(Record):
    """What a fighter does in a simulated fight. The first entry that is allowed is played."""

    attack: Many[Nested[TacticRecord]] | None = about("What to do on their turn, or `none`. Left out: what hurts most.")
    defend: Many[Nested[TacticRecord]] | None = about("What to answer with, or `none`. Left out: what saves most.")


class FightRecord(Record):
    """How a fight runs. A house rule gives only what it changes, and `inherited` stands for what was there."""

    down: FormulaText | None = about("A fighter is out of the fight while this is true.")
    order: FormulaText | None = about("Worked out for each fighter in each round, with any dice. Highest goes first.")
    ties: FormulaText | None = about("What settles a tie in the order. After that, it is rolled.")
    can_act: FormulaText | None = about("Their turn goes on while this is true. Left out: for one maneuver.")
    any_time: FormulaText | None = about("A maneuver may be played out of turn if this is true.")
    requires: Many[Nested[RequirementRecord]] | None = about("What a turn allows: requirements on every maneuver.")
    costs: Steps | None = about("Steps before each maneuver and defense, other than a follow-up, that use up the turn.")
    each_round: Steps | None = about("Steps for each fighter before the order is found. `target` is their opponent.")
    each_turn: Steps | None = about("Steps for each fighter as their place in the order comes, before `can_act`.")
    on_damage: Steps | None = about("Steps after any damage, which read its `victim`, `amount` and `kind`.")
    time: Name | None = about("The automatic maneuver that is played once everyone has had their turn.")
    new_round: FormulaText | None = about("Whether the count of rounds then goes up. Left out: always.")
    round_name: Prose | None = about("What players call a round.")
    clock: Prose | None = about("Where the round has got to, for the board. A formula in {braces} is filled in.")
    board: Named[Many[Nested[BoardPartRecord]]] = about("The board's columns, by heading. `none` removes one.", {})
    assumes: Named[FormulaText] = about("Traits to fill in as a fight opens, on a sheet that leaves them out.", {})
    asks: Many[Name] | None = about("Choices that a player at the table is asked for, though they have a default.")
    gives_up_attack: FormulaText | None = about("For fighters with no tactics: whether a defense costs them an attack.")
    also_try: Many[Nested[TacticRecord]] | None = about("For fighters with no tactics: choices besides the defaults.")
