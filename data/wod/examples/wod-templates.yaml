# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# What the templates offer to house rules. The maneuvers here exist only for these examples.
game: wod

maneuvers:
  plain-blow: {summary: The ordinary attack with nothing changed.}
  barge: {damage: none, opposed_by: target.strength, effects: [{give: prone}]}
  wild-swing:
    damage: none
    effects:
      - {give: prone, to: actor, when: botch}
  vault:
    extends: wod/action
    pool: Dexterity
    successes_needed: 2
    effects:
      - {give: prone, to: actor, when: botch}
  wriggle:
    extends: wod/escape
    effects:
      - inherited
      - {give: prone, to: actor, when: botch}
  sidestep:
    extends: wod/defense
    answers: [wod/attack, vault]
    pool: Dexterity
    effects:
      - {report: "{actor} steps clear"}
      - {give: prone, to: actor, when: botch}
  iron-grip:
    extends: wod/hold
    effects:
      - {give: prone}
  long-night:
    extends: wod/end-round
    effects:
      - {ruling: Dawn is near.}

examples:
  - name: A maneuver that sets nothing is a Brawl attack at difficulty 6 for Strength in bashing damage
    scene: &yard
      combatants:
        ann: &ann {strength: 1, dexterity: 2, brawl: 1, willpower: 1}
        bo: &bo {strength: 3, dexterity: 2, stamina: 1}
    play:
      - {maneuver: plain-blow, dice: {attack: [6, 5, 2], damage: [6], soak: [2]}, expect: {damage: {bo: {bashing: 1}}}}

  - name: An opposed maneuver must beat the target's roll at difficulty 6, from which wounds take dice
    scene: *yard
    play:
      - {maneuver: barge, dice: {attack: [6, 2, 2], defense: [6, 5, 2]}, expect: {success: false, lacks: {bo: [prone]}}}
      - maneuver: barge
        set: {target.wounds: 2}
        dice: {attack: [6, 7, 2], defense: [6, 5]}
        expect: {success: true, has: {bo: [prone]}}
      - {maneuver: barge, set: {target.wounds: 6}, dice: {attack: [6, 2, 2]}, expect: {rolls: {defense: [0]}}}

  - name: An action can need several successes, and a defense that answers it takes some away
    scene: *yard
    play:
      - {maneuver: vault, dice: {action: [6, 5]}, expect: {success: false}}
      - {maneuver: vault, dice: {action: [6, 6]}, expect: {success: true}}
      - {maneuver: vault, defense: sidestep, dice: {action: [6, 6], defense: [6, 2]}, expect: {success: false}}

  - name: It is no botch if any die succeeds, if there is no 1, or if Willpower is spent
    scene: *yard
    play:
      - {maneuver: wild-swing, dice: {attack: [6, 1, 1]}, expect: &upright {lacks: {ann: [prone]}}}
      - {maneuver: wild-swing, dice: {attack: [2, 3, 4]}, expect: *upright}
      - {maneuver: wild-swing, choose: {spend_willpower: true}, dice: {attack: [1, 1, 1]}, expect: *upright}
      - {maneuver: wild-swing, dice: {attack: [1, 3, 4]}, expect: &fallen {has: {ann: [prone]}}}

  - name: With old_botch it is no botch while the successes match the 1s
    scene: *yard
    settings: {old_botch: true}
    play:
      - {maneuver: wild-swing, dice: {attack: [6, 1, 2]}, expect: *upright}
      - {maneuver: wild-swing, dice: {attack: [6, 1, 1]}, expect: *fallen}

  - name: The effects of an action or a defense can read a botch
    scene: *yard
    play:
      - {maneuver: vault, dice: {action: [1, 2]}, expect: *fallen}
      - {maneuver: punch, defense: sidestep, dice: {attack: [2, 2, 2], defense: [1, 2]}, expect: {has: {bo: [prone]}}}

  - name: A defense succeeds on a tie
    scene: *yard
    play:
      - {maneuver: punch, defense: sidestep, dice: {attack: [6, 2, 2], defense: [6, 2]}, expect: {says: bo steps clear}}

  - name: Holding on succeeds only if it beats the escape
    scene: &held {combatants: {ann: {<<: *ann, conditions: [grappled]}, bo: *bo}}
    play:
      - {maneuver: escape, defense: iron-grip, dice: {action: [6, 2, 2], defense: [6, 2, 2]}, expect: *upright}
      - {maneuver: escape, defense: iron-grip, dice: {action: [6, 2, 2], defense: [6, 6, 2]}, expect: *fallen}

  - name: The effects of an escape can read a botch
    scene: *held
    play:
      - {maneuver: wriggle, dice: {action: [1, 2, 2]}, expect: *fallen}

  - name: The end of a round can have effects of its own
    scene: *yard
    play:
      - {maneuver: long-night, expect: {rulings: [Dawn]}}
