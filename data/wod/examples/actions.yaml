# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Several actions in one turn, and aborting to a defense.
game: wod
examples:
  - name: Three declared actions lose 3, 4 and 5 dice, and a new round restores the pool
    scene: &busy
      combatants:
        ann: {strength: 1, dexterity: 3, stamina: 1, brawl: 3, dodge: 2, willpower: 3}
        bo: {strength: 1, dexterity: 2, stamina: 1, dodge: 2, willpower: 2}
    play:
      - {maneuver: punch, choose: {actions: 3}, dice: {attack: [2, 2, 2]}, expect: {has: {ann: [multiple-actions]}}}
      - {maneuver: kick, dice: {attack: [2, 2]}, expect: {success: false}}
      - {maneuver: punch, choose: {actions: 3}, dice: {attack: [2]}, expect: {success: false}}
      - {maneuver: end-round, expect: {lacks: {ann: [multiple-actions]}}}
      - {maneuver: punch, dice: {attack: [2, 2, 2, 2, 2, 2]}, expect: {lacks: {ann: [multiple-actions]}}}

  - name: The number of actions cannot be changed or exceeded once it is declared
    scene: *busy
    play:
      - {maneuver: punch, choose: {actions: 2}, dice: {attack: [2, 2, 2, 2]}}
      - {maneuver: punch, choose: {actions: 3}, expect: {refused: already declared 2}}
      - {maneuver: punch, dice: {attack: [2, 2, 2]}}
      - {maneuver: punch, expect: {refused: has taken all 2}}

  - name: A defense is one of the declared actions
    scene: *busy
    play:
      - maneuver: punch
        actor: bo
        defense: wod/dodge
        choose: {defense.actions: 2}
        dice: {attack: [2, 2], defense: [2, 2, 2]}
      - {maneuver: punch, dice: {attack: [2, 2, 2]}}
      - {maneuver: punch, actor: bo, defense: wod/dodge, expect: {refused: has taken all 2}}

  - name: Aborting with a Willpower point costs the point
    scene: *busy
    play:
      - maneuver: punch
        actor: bo
        defense: wod/dodge
        set: {target.willpower: 1}
        choose: {defense.abort: point}
        dice: {attack: [7, 2], defense: [7, 2, 2, 2, 2]}
        expect: {success: false, rolls: {action: []}, traits: {ann: {willpower: 0}}}
      - {maneuver: punch, actor: bo, defense: wod/dodge, choose: {defense.abort: point}, expect: {refused: to abort}}
      - {maneuver: punch, actor: bo, defense: wod/dodge, choose: {defense.abort: roll}, expect: {refused: to abort}}

  - name: Aborting with a Willpower roll needs one success at difficulty 6, and costs nothing
    scene: *busy
    play:
      - maneuver: punch
        actor: bo
        defense: wod-defense/block
        choose: {defense.abort: roll}
        dice: {attack: [7, 2], action: [6, 5, 2], defense: [7, 2, 2, 2, 2, 2]}
        expect: {success: false, rolls: {action: [1]}, traits: {ann: {willpower: 3}}}

  - name: A failed Willpower roll leaves no defense at all
    scene: *busy
    play:
      - maneuver: punch
        actor: bo
        defense: wod/dodge
        choose: {defense.abort: roll}
        dice: {attack: [7, 2], action: [5, 5, 2], damage: [8], soak: [2]}
        expect: {success: true, rolls: {defense: []}, damage: {ann: {bashing: 1}}, says: cannot abort in time}

  - name: An aborted defense is not a declared action, so it keeps its whole pool and uses none up
    scene: *busy
    play:
      - {maneuver: punch, choose: {actions: 2}, dice: {attack: [2, 2, 2, 2]}}
      - &abort
        maneuver: punch
        actor: bo
        defense: wod/dodge
        choose: {defense.abort: point}
        dice: {attack: [2, 2], defense: [2, 2, 2, 2, 2]}
      - {maneuver: punch, dice: {attack: [2, 2, 2]}}
      - {<<: *abort, expect: {traits: {ann: {willpower: 1}}}}

  - name: Aborting with a point and buying a success takes two points
    scene: *busy
    play:
      - maneuver: punch
        defense: wod/dodge
        choose: &both {defense.abort: point, defense.spend_willpower: true}
        dice: {attack: [7, 2, 2, 2, 2, 2], defense: [2, 2, 2, 2]}
        expect: {success: false, traits: {bo: {willpower: 0}}}
      - maneuver: punch
        defense: wod/dodge
        set: {target.willpower: 1}
        choose: *both
        expect: {refused: no Willpower to spend}
