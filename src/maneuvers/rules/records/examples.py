"""Worked examples: plays with their right results."""

from typing import Any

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


class ExpectRecord(Record):
    """What a play must give. Whatever is left out is not checked."""

    success: Flag | None = about("Whether it succeeds.")
    refused: FormulaText | None = about("Whether it is refused, or some words from the reason.")
    damage: Named[Named[Whole]] | None = about("All the damage dealt, by combatant and type. `{}` is none.")
    has: Named[Many[Name]] = about("Conditions that each combatant has afterwards.", {})
    lacks: Named[Many[Name]] = about("Conditions that each combatant does not have afterwards.", {})
    traits: Named[Named[Raw]] = about("Traits on each sheet afterwards, before any modifier.", {})
    check: Many[FormulaText] = about("Formulas that are true afterwards, for this play's actor and target.", ())
    rolls: Named[Many[Whole]] = about("The result of each time that a roll was made. `[]` is never.", {})
    says: Many[Prose] = about("Words that the printed result holds.", ())
    rulings: Many[Prose] | None = about("Some words from each ruling, in order. `[]` is none.")
    up: Prose | None = about("In a fight: whose turn it is afterwards, or `none`.")
    round: Whole | None = about("In a fight: the round that it is afterwards.")
    down: Many[Prose] | None = about("In a fight: everyone who is down afterwards. `[]` is nobody.")
    winner: Prose | None = about("In a fight: the side that has won, or `none`.")


class PlayRecord(Record):
    """One play. It starts from the scene that the last one left."""

    maneuver: Name | None = about("The maneuver. In a record's own examples, that record.")
    next: Flag = about("In a fight: end the turn, in place of a maneuver.", False)
    actor: Prose | None = about("Who performs it.")
    target: Many[Prose] = about("Its target or targets.", ())
    defense: Name | Named[Name] | None = about("The target's defense, or each target's by name.")
    choose: Named[Raw] = about("The player's choices, and the defender's as `defense.NAME`.", {})
    adjust: Named[Whole] = about("The game master's changes to keys, for this play.", {})
    using: Many[Any] = about("Conditions that the actor has for this play.", ())
    dice: Named[Raw] = about("The faces of each named roll, or a list of lists if it is made several times.", {})
    set: Named[Raw] = about("Changes to the scene before this play, such as `target.armor: 2`.", {})
    expect: Nested[ExpectRecord] | None = about("What must come of it.")

    def maneuvers_named(self) -> list[Name]:
        defenses = self.defense.values() if isinstance(self.defense, dict) else [self.defense]
        return [name for name in (self.maneuver, *defenses) if name]


class ExampleRecord(Record):
    """A worked example, which `maneuvers test` runs."""

    name: Prose | None = about("What it shows.")
    scene: Raw = needed("A scene, or the name of a sample scene.")
    settings: Named[Raw] = about("Settings for this example alone.", {})
    fight: Flag = about("Play it as a fight, turn by turn. The scene's `progress` can fix the first order.", False)
    play: Many[Nested[PlayRecord]] = needed("The plays, in order.")
