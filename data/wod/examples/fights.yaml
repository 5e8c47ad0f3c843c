# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Whole fights, in which each play depends on those before it.
game: wod
examples:
  - name: Wounds, a knockdown and a drawn knife all carry over through three rounds
    scene:
      combatants:
        ann: {strength: 3, dexterity: 2, stamina: 2, brawl: 2}
        bo: {strength: 2, dexterity: 3, stamina: 2, wits: 3, melee: 2, weapon: {like: knife, ready: false}}
    play:
      # Round 1. Ann floors Bo, and he spends his turn getting up.
      - maneuver: body-slam
        defense: wod/dodge
        dice: {attack: [6, 8, 9, 3], defense: [7, 2, 4], damage: [6, 7, 9, 2], soak: [8, 1]}
        expect: {damage: {bo: {bashing: 2}}, has: {bo: [prone]}}
      - {maneuver: stand-up, actor: bo, expect: {lacks: {bo: [prone]}}}
      - {maneuver: end-round}
      # Round 2. He draws and stabs. Each pool is 5, less 1 for wounds, and less 2 and then 3 for two actions.
      - {maneuver: ready-melee-weapon, actor: bo, choose: {actions: 2}, dice: {action: [4, 2]}, expect: {success: true}}
      - {maneuver: thrust, actor: bo, dice: {attack: [5], damage: [6, 10, 3]}, expect: {damage: {ann: {lethal: 2}}}}
      - {maneuver: kick, dice: {attack: [6, 7, 1]}, expect: {success: false}}
      - {maneuver: end-round}
      # Round 3. She punches into his parry, and he finishes it.
      - maneuver: punch
        defense: wod-defense/parry
        dice: {attack: [6, 2, 3], defense: [6, 7, 9, 4], damage: [6, 8, 2]}
        expect: {success: false, damage: {ann: {lethal: 2}}, traits: {ann: {wounds: 4}}}
      - maneuver: slash
        actor: bo
        dice: {attack: [4, 8, 2, 3], damage: [7, 7, 9, 5]}
        expect: {traits: {ann: {wounds: 7}, bo: {wounds: 2}}, says: ann is incapacitated}
      - {maneuver: punch, expect: {refused: incapacitated}}

  - name: A garroter cannot dodge her victim's friend, and her wounds help the victim break free
    scene:
      combatants:
        ann: {strength: 2, dexterity: 3, stamina: 2, melee: 2, brawl: 1, dodge: 3, weapon: cloth-garrote}
        bo: {strength: 2, dexterity: 2, stamina: 2, brawl: 2}
        cy: {strength: 3, dexterity: 2, stamina: 3, melee: 1, weapon: club}
    play:
      - maneuver: garrote
        dice: {attack: [8, 9, 10, 4, 5], damage: [6, 7, 3, 2], soak: [6, 3]}
        expect: {damage: {bo: {bashing: 1}}, has: {bo: [garroted]}}
      - {maneuver: slash, actor: cy, target: ann, defense: wod/dodge, expect: {refused: ann is holding}}
      - maneuver: slash
        actor: cy
        target: ann
        dice: {attack: [4, 9, 2], damage: [6, 7, 8, 9, 3], soak: [2, 5]}
        expect: {damage: {ann: {bashing: 4}}}
      # Her wounds take nothing from the garrote's damage, but leave her one die to hold on with.
      - {maneuver: end-round, dice: {damage: [6, 9, 2, 2], soak: [7, 4]}, expect: {damage: {bo: {bashing: 1}}}}
      - maneuver: escape
        actor: bo
        target: ann
        defense: hold
        dice: {action: [6, 8, 3], defense: [9]}
        expect: {success: true, lacks: {ann: [grappling, garroting], bo: [grappled, garroted]}}
      - maneuver: slash
        actor: cy
        target: ann
        defense: wod/dodge
        dice: {attack: [5, 2, 3], defense: [6, 2, 3, 4]}
        expect: {success: false}
      - maneuver: end-round
        expect: {damage: {}, traits: {ann: {wounds: 4}, bo: {wounds: 2}, cy: {wounds: 0}}}
