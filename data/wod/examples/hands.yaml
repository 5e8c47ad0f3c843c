# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Two weapons. Ann and Bo each roll 3 dice with either.
game: wod
examples:
  - name: An attack uses the main weapon, unless the other is named or only the other will do
    scene: &paired
      combatants:
        ann: {strength: 1, dexterity: 2, stamina: 1, wits: 1, melee: 1, firearms: 1, athletics: 1, weapon: sword, off_hand: knife}
        bo: {strength: 1, dexterity: 2, stamina: 1, wits: 1, melee: 1, brawl: 1, weapon: club, off_hand: knife}
    play:
      - {maneuver: slash, dice: {attack: [6, 4, 2], damage: [6, 2, 2]}, expect: {rolls: {attack: [1]}}}
      - {maneuver: slash, choose: {hand: off_hand}, dice: {attack: [6, 4, 2], damage: [6, 2, 2]}, expect: {rolls: {attack: [2]}}}
      - {maneuver: shoot, set: {actor.off_hand: pistol}, dice: {attack: [6, 2, 2], damage: [6, 6, 2, 2]}, expect: {damage: {bo: {lethal: 2}}}}
      - {maneuver: shoot, choose: {hand: weapon}, expect: {refused: needs a firearm}}

  - name: In a hold, a swordsman falls back on the short weapon in the other hand
    scene: *paired
    play:
      - {maneuver: thrust, using: [grappled], choose: {hand: weapon}, expect: {refused: is grappled}}
      - {maneuver: thrust, using: [grappled], dice: {attack: [6, 5, 2], damage: [6, 6]}, expect: {rolls: {attack: [1]}, damage: {bo: {lethal: 2}}}}

  - name: The weapon that parries is the one that wounds a bare-handed attacker
    scene: *paired
    play:
      - {maneuver: punch, defense: wod-defense/parry, dice: {attack: [2, 2], defense: [6, 2, 2]}, expect: {damage: {}}}
      - maneuver: punch
        defense: wod-defense/parry
        choose: {defense.hand: off_hand}
        dice: {attack: [2, 2], defense: [6, 2, 2], damage: [6, 6]}
        expect: {damage: {ann: {lethal: 2}}}

  - name: A two-handed weapon that is ready leaves no hand for another
    scene: *paired
    play:
      - {maneuver: thrust, set: {actor.weapon: rifle}, expect: {refused: other weapon takes both hands}}
      - {maneuver: thrust, set: {actor.weapon.ready: false}, dice: {attack: [2, 2, 2]}, expect: {refused: false}}

  - name: Readying draws the weapon that is not ready yet, at its own difficulty
    scene: *paired
    play:
      - {maneuver: slash, set: {actor.off_hand.ready: false}, choose: {hand: off_hand}, expect: {refused: must ready}}
      - maneuver: ready-melee-weapon
        set: {actor.wits: 2}
        choose: {actions: 2}
        dice: {action: [4]}
        expect: {success: true, check: off_hand.ready}

  - name: A Desperate Defense goes on parrying with the weapon that it began with
    scene: *paired
    play:
      - {maneuver: desperate-defense, set: {actor.off_hand.ready: false}, choose: {with: parry, hand: off_hand}, expect: {refused: must ready}}
      - {maneuver: desperate-defense, set: {actor.off_hand.ready: true}, choose: {with: parry, hand: off_hand}}
      - {maneuver: slash, actor: bo, defense: wod/parry, dice: {attack: [2, 2, 2], defense: [4, 4, 2]}, expect: {rolls: {defense: [2]}}}
      - {maneuver: punch, actor: bo, dice: {attack: [2, 2, 2], defense: [6, 2], damage: [6, 6]}, expect: {damage: {bo: {lethal: 2}}}}

  - name: A new garrote attack takes the place of a loose loop
    scene:
      combatants:
        ann: {strength: 1, dexterity: 3, weapon: wire-garrote, off_hand: cloth-garrote}
        bo: {strength: 2, stamina: 0}
        cy: {strength: 2, stamina: 0}
    play:
      - {maneuver: garrote, target: cy, dice: {attack: [9, 2, 2]}, expect: {has: {cy: [garrote-looped]}}}
      - {maneuver: garrote, dice: {attack: [9, 2, 2]}, expect: {has: {bo: [garrote-looped]}, lacks: {cy: [garrote-looped]}}}
      - maneuver: garrote
        choose: {hand: off_hand}
        dice: {attack: [9, 9, 9], damage: [6, 6, 2]}
        expect: {damage: {bo: {bashing: 2}}}

  - name: An abort to Desperate Defense is not paid for again by its defenses
    scene: {combatants: {ann: {dexterity: 1}, bo: {dexterity: 3, willpower: 1}}}
    play:
      - {maneuver: desperate-defense, actor: bo, choose: {abort: point}, expect: {traits: {bo: {willpower: 0}}}}
      - {maneuver: punch, choose: {defense.abort: roll}, dice: {attack: [6], defense: [6, 2, 2]}, expect: {success: false, rolls: {action: []}}}
      - {maneuver: punch, set: {bo.willpower: 1}, choose: {defense.abort: point}, dice: {attack: [2]}, expect: {traits: {bo: {willpower: 1}}}}
