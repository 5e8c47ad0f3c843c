"""A maneuver, and the file that holds it."""

from typing import ClassVar

from maneuvers.rules.records.base import (
    Flag,
    FormulaText,
    Many,
    Name,
    Named,
    Nested,
    Prose,
    Raw,
    Record,
    Whole,
    about,
    needed,
)
from maneuvers.rules.records.declarations import (
    AliasesRecord,
    ChoiceRecord,
    ConditionRecord,
    CreditRecord,
    DamageTypeRecord,
    DefineRecord,
    FieldRecord,
    GearFieldRecord,
    KeyRecord,
    ProcedureRecord,
    TableRecord,
    TraitRecord,
)
from maneuvers.rules.records.examples import ExampleRecord
from maneuvers.rules.records.fights import FightRecord
from maneuvers.rules.records.rolls import EveryRollRecord, RollRecord
from maneuvers.rules.records.steps import ModifierRecord, RequirementRecord, Steps

FORMAT = 1


class ManeuverRecord(Record):
    """A maneuver. Besides these keys it takes its game's own, such as a pool or a difficulty."""

    open: ClassVar[bool] = True
    name: Prose | None = about("Its name, if not its slug.")
    summary: Prose | None = about("What it is, in a sentence or two.")
    extends: Name | None = about("Its parent. Left out: the game's ordinary attack.")
    replaces: Name | None = about("Its parent, whose id then means this record.")
    tags: Many[Prose] | None = about("Labels, for searching and for formulas.")
    choices: Raw = about("What the player decides, by name. `[inherited, {...}]` keeps the parent's too.")
    requires: Many[Nested[RequirementRecord]] | None = about("What must be true before any die is rolled.")
    modifiers: Many[Nested[ModifierRecord]] | None = about("Changes to its own keys, or its defense's.")
    effects: Steps | None = about("What happens after the roll.")
    answers: Many[Name] | None = about("It is a defense against these maneuvers and their children.")
    default_defense: FormulaText | None = about("The defense against it when none is named.")
    checks: Many[Nested[RequirementRecord]] | None = about("The game's own requirements, apart from `requires`.")
    steps: Steps | None = about("The whole procedure. Most maneuvers inherit it.")
    template: Flag = about("It is only a parent for others, and is not listed.", False)
    supporting: Flag = about("The source refers to it without defining it.", False)
    automatic: Flag | None = about("It is not a deed of the actor's, so no condition forbids it.")
    sample: Name | None = about("The sample scene that suits it best.")
    card_odds: Named[FormulaText] | None = about("What its card gives the chance of, as in `to wound: margin > 2`.")
    examples: Many[Nested[ExampleRecord]] = about("Worked examples.", ())


class AfterRecord(Record):
    """Effects that follow each attack roll, after its damage, in any maneuver."""

    hit: Steps = about("What happens on a hit.", ())
    miss: Steps = about("What happens on a miss.", ())


class RulebookRecord(Record):
    """A rulebook: maneuvers and other rules for one game."""

    outermost: ClassVar[bool] = True
    game: Name = needed("The game that it is for.")
    rulebook: Name | None = about("Its name, the first half of each id. Left out: the file's name.")
    format: Whole = about("The version of the file format.", FORMAT)
    needs: Many[Name] = about("Other rulebooks that must be loaded with this one.", ())
    notes: Raw = about("Anything at all. It is ignored.")
    credit: Nested[CreditRecord] | None = about("Whose rules these are.")
    maneuvers: Named[Nested[ManeuverRecord]] = about("Maneuvers, by slug.", {})
    bans: Many[Name] = about("Maneuvers that are always refused.", ())
    settings: Named[Raw] = about("Values for the game's settings. A mapping declares a new one.", {})
    traits: Named[Nested[TraitRecord]] = about("What a character sheet can hold.", {})
    weapons: Named[Raw] = about("Weapons that scenes can name.", {})
    equipment: Named[Named[Raw]] = about("Other gear that scenes can name, by kind.", {})
    gear: Named[Named[Nested[GearFieldRecord]]] = about("The fields of `weapon`, and of other kinds of gear.", {})
    situation: Named[Nested[FieldRecord]] = about("Facts about the whole scene.", {})
    conditions: Named[Nested[ConditionRecord]] = about("Conditions, by name.", {})
    modifiers: Named[Nested[ModifierRecord]] = about("Modifiers on every maneuver, by their cause.", {})
    after: Nested[AfterRecord] | None = about("Effects that follow every hit, or every miss.")
    fight: Nested[FightRecord] | None = about("How a fight runs: its order, its turns, its board, and who is down.")
    choices: Named[Nested[ChoiceRecord]] = about("Choices that any maneuver has if its rules read them.", {})
    words: Named[Many[Prose]] = about("Lists of words, in order. Naming a list again adds to it.", {})
    events: Named[Prose] = about("Events that conditions can wait for, each with when it happens.", {})
    tables: Named[Nested[TableRecord]] = about("Tables, by name.", {})
    procedures: Named[Nested[ProcedureRecord]] = about("Steps that several records share.", {})
    define: Nested[DefineRecord] | None = about("Makes `game` a new game.")
    keys: Named[Nested[KeyRecord]] = about("The blanks that maneuvers fill in.", {})
    aliases: Nested[AliasesRecord] | None = about("The book's own words for keys and values.")
    results: Named[Nested[FieldRecord]] = about(
        "What steps work out for effects to read, besides success and margin.", {}
    )
    rolls: Named[Nested[RollRecord]] = about("The game's rolls, by name.", {})
    every_roll: Nested[EveryRollRecord] | None = about("A change to every named roll of the game.")
    damage_types: Named[Nested[DamageTypeRecord]] = about("Kinds of damage, and where each is recorded.", {})
    scenes: Named[Raw] = about("Sample scenes, by name.", {})
    examples: Many[Nested[ExampleRecord]] = about("Worked examples, which `maneuvers test` runs.", ())
