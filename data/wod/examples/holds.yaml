# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Grapple, what a hold forbids, and getting out of one.
game: wod
examples:
  - name: A grapple that beats the target's Strength holds fast, and does no damage
    scene: &free
      combatants:
        ann: &ann {strength: 3, dexterity: 2, stamina: 1, brawl: 2, dodge: 1}
        bo: &bo {strength: 2, dexterity: 3, stamina: 1, brawl: 1}
    play:
      - maneuver: grapple
        dice: {attack: [6, 7, 8, 5]}
        expect:
          success: true
          rolls: {attack: [3], damage: []}
          has: {ann: [grappling], bo: [grappled]}
          lacks: {bo: [grabbed]}

  - name: From one success up to the target's Strength is only a grab, and none is nothing
    scene: *free
    play:
      - {maneuver: grapple, dice: {attack: [2, 2, 2, 2]}, expect: {success: false, lacks: {bo: [grabbed, grappled]}}}
      - {maneuver: grapple, dice: {attack: [6, 2, 2, 2]}, expect: &grab {has: {bo: [grabbed]}, lacks: {bo: [grappled]}}}
      - {maneuver: grapple, dice: {attack: [6, 7, 2, 2]}, expect: *grab}

  - name: One attacker's tries do not add up, but a better one turns the grab into a grapple
    scene: *free
    play:
      - {maneuver: grapple, dice: {attack: [6, 7, 2, 2]}, expect: *grab}
      - {maneuver: grapple, dice: {attack: [6, 7, 2, 2]}, expect: *grab}
      - maneuver: grapple
        dice: {attack: [6, 7, 8, 2]}
        expect: {has: {bo: [grappled]}, lacks: {ann: [grabbing], bo: [grabbed]}}

  - name: Only the successes that get past the defense count towards a grapple
    scene: *free
    play:
      - {maneuver: grapple, defense: wod/dodge, dice: {attack: [6, 7, 8, 2], defense: [6, 2, 2]}, expect: *grab}

  - name: A grapple uses Soft Martial Arts when it is higher than Brawl, and never Hard
    scene: {combatants: {ann: {dexterity: 1, brawl: 1, soft_martial_arts: 2, hard_martial_arts: 4}, bo: {}}}
    play:
      - {maneuver: grapple, dice: {attack: [2, 2, 2]}, expect: {success: false}}

  - name: Several attackers pool their successes, and then all share the grapple
    scene: &gang
      combatants:
        ann: *ann
        bo: {<<: *bo, strength: 4}
        cy: {strength: 1, dexterity: 2}
        di: {strength: 1, dexterity: 2}
    play:
      - {maneuver: grapple, dice: {attack: [6, 7, 2, 2]}, expect: *grab}
      - {maneuver: grapple, actor: cy, target: bo, dice: {attack: [6, 7]}, expect: *grab}
      - maneuver: grapple
        actor: di
        target: bo
        dice: {attack: [6, 2]}
        expect:
          says: 5 successes in all
          has: {ann: [grappling], bo: [grappled], cy: [grappling], di: [grappling]}
          lacks: {ann: [grabbing], bo: [grabbed], cy: [grabbing]}

  - name: A grab that a scene gives without its successes counts as one
    scene:
      combatants:
        ann: *ann
        bo: {<<: *bo, conditions: [{name: grabbed, giver: cy}]}
        cy: {}
    play:
      - {maneuver: grapple, dice: {attack: [6, 2, 2, 2]}, expect: *grab}
      - {maneuver: grapple, dice: {attack: [6, 7, 2, 2]}, expect: {has: {bo: [grappled], cy: [grappling]}}}

  - name: Any hit joins a grapple that already holds, and each holder must be escaped in turn
    scene: *gang
    play:
      - {maneuver: grapple, adjust: {pool: 1}, dice: {attack: [6, 7, 8, 9, 9]}, expect: {has: {bo: [grappled]}}}
      - {maneuver: grapple, actor: cy, target: bo, dice: {attack: [6, 2]}, expect: {has: {cy: [grappling]}}}
      - maneuver: escape
        actor: bo
        target: cy
        dice: {action: [6, 2, 2, 2, 2]}
        expect: {success: true, has: {ann: [grappling], bo: [grappled]}, lacks: {cy: [grappling]}}

  - name: A grab forbids nothing, and its victim pulls away without a roll
    scene: &grabbed {combatants: {ann: *ann, bo: {<<: *bo, conditions: [grabbed]}}}
    play:
      - {maneuver: kick, actor: bo, defense: wod/dodge, dice: {attack: [7, 2, 2, 2], defense: [6, 2, 2]}}
      - {maneuver: punch, defense: wod/dodge, dice: {attack: [2, 2, 2, 2], defense: [2, 2, 2]}}
      - {maneuver: escape, actor: bo, defense: hold, expect: {refused: a mere grab}}
      - maneuver: escape
        actor: bo
        expect: {success: true, rolls: {action: []}, lacks: {ann: [grabbing], bo: [grabbed]}}

  - name: A grappled fighter's hand attacks are at +2 difficulty
    scene: &held {combatants: {ann: *ann, bo: {<<: *bo, conditions: [grappled]}}}
    play:
      - maneuver: punch
        actor: bo
        dice: &eights {attack: [8, 7, 6, 2], damage: [2, 2], soak: [2]}
        expect: {rolls: {attack: [1]}}
      - {maneuver: smashing-blow, actor: bo, dice: *eights, expect: {rolls: {attack: [1]}}}

  - name: A grappled fighter may use a short weapon or a pistol at +2 difficulty, and nothing larger
    scene: *held
    play:
      - maneuver: thrust
        actor: bo
        set: {actor.weapon: knife}
        dice: {attack: [6, 5, 4], damage: [2, 2, 2]}
        expect: {rolls: {attack: [1]}}
      - maneuver: shoot
        actor: bo
        set: {actor.weapon: pistol}
        dice: {attack: [8, 7, 6], damage: [2, 2, 2, 2]}
        expect: {rolls: {attack: [1]}}
      - {maneuver: slash, actor: bo, set: {actor.weapon: sword}, expect: {refused: bo is grappled}}
      - {maneuver: shoot, actor: bo, set: {actor.weapon: rifle}, expect: {refused: bo is grappled}}

  - name: A grappled fighter cannot kick, slam, draw a weapon or go on Desperate Defense
    scene: *held
    play:
      - {maneuver: kick, actor: bo, expect: {refused: bo is grappled}}
      - {maneuver: body-slam, actor: bo, expect: {refused: bo is grappled}}
      - {maneuver: ready-melee-weapon, actor: bo, set: {actor.weapon: knife}, expect: {refused: bo is grappled}}
      - {maneuver: desperate-defense, actor: bo, expect: {refused: bo is grappled}}

  - name: A grappled fighter may grapple back at the usual difficulty
    scene: *held
    play:
      - {maneuver: grapple, actor: bo, dice: {attack: [6, 6, 7, 7]}, expect: {has: {ann: [grappled], bo: [grappled]}}}

  - name: Neither side of a grapple may dodge, block or parry
    scene: *held
    play:
      - {maneuver: punch, defense: wod/dodge, expect: {refused: bo is grappled}}
      - {maneuver: punch, defense: wod-defense/block, expect: {refused: bo is grappled}}
      - {maneuver: punch, defense: wod/parry, set: {target.weapon: knife}, expect: {refused: bo is grappled}}
      - {maneuver: punch, actor: bo, defense: wod-defense/dodge, expect: {refused: ann is holding}}
      - {maneuver: punch, actor: bo, defense: wod/block, expect: {refused: ann is holding}}
      - maneuver: punch
        actor: bo
        defense: wod-defense/parry
        set: {target.weapon: knife}
        expect: {refused: ann is holding}

  - name: The holder attacks freely, and the hold outlasts the round
    scene: *held
    play:
      - {maneuver: kick, dice: {attack: [7, 2, 2, 2], damage: [2, 2, 2, 2], soak: [2]}, expect: {success: true}}
      - {maneuver: end-round, expect: {damage: {}, has: {ann: [grappling], bo: [grappled]}}}

  - name: An escape needs as many successes at difficulty 6 as the holder has Strength
    scene: *held
    play:
      - {maneuver: escape, actor: bo, dice: {action: [6, 7, 5, 2]}, expect: {success: false, has: {bo: [grappled]}}}
      - maneuver: escape
        actor: bo
        dice: {action: [6, 7, 8, 2]}
        expect: {success: true, lacks: {ann: [grappling], bo: [grappled]}}
      - {maneuver: escape, actor: bo, expect: {refused: ann has no hold on bo}}

  - name: An escape uses Strength when it is higher than Dexterity
    scene: *held
    play:
      - maneuver: escape
        actor: bo
        set: {actor.strength: 4}
        dice: {action: [2, 2, 2, 2, 2]}
        expect: {success: false}

  - name: An escape is an action like any other, and Willpower can help it
    scene: *held
    play:
      - maneuver: escape
        actor: bo
        set: {actor.willpower: 1}
        choose: {spend_willpower: true, actions: 2}
        dice: {action: [6, 7]}
        expect: {success: true, traits: {bo: {willpower: 0}}, has: {bo: [multiple-actions]}}

  - name: Holding on rolls Strength + Brawl at difficulty 6, and stops an escape that it beats
    scene: *held
    play:
      - maneuver: escape
        actor: bo
        defense: hold
        dice: {action: [6, 7, 8, 2], defense: [6, 6, 7, 7, 5]}
        expect: {success: false, rolls: {defense: [4]}, has: {bo: [grappled]}, says: holds on}

  - name: Holding on takes no successes away, so a tie lets the escape through
    scene: *held
    play:
      - maneuver: escape
        actor: bo
        defense: hold
        set: {target.soft_martial_arts: 3}
        dice: {action: [6, 7, 8, 2], defense: [6, 6, 7, 2, 2, 2]}
        expect: {success: true, lacks: {bo: [grappled]}}

  - name: Holding on answers only an escape, and nothing else answers one
    scene: *held
    play:
      - {maneuver: punch, actor: bo, defense: hold, expect: {refused: no defense against}}
      - {maneuver: escape, actor: bo, defense: wod/block, expect: {refused: no defense against}}

  - name: Letting go ends a grapple
    scene: *held
    play:
      - {maneuver: let-go, expect: {lacks: {ann: [grappling], bo: [grappled]}}}
      - {maneuver: let-go, expect: {refused: ann has no hold on bo}}

  - name: Letting go ends a grab
    scene: *grabbed
    play:
      - {maneuver: let-go, expect: {lacks: {ann: [grabbing], bo: [grabbed]}}}

  - name: A hold ends the moment that its holder is incapacitated, and other holds go on
    scene:
      combatants:
        ann: {strength: 2, wounds: 5, weapon: wire-garrote}
        bo: {conditions: [grappled, garroted, {name: grappled, giver: cy}]}
        cy: {strength: 2}
        di: {strength: 1, dexterity: 1, weapon: knife}
    play:
      - &stab
        maneuver: thrust
        actor: di
        target: ann
        dice: {attack: [4], damage: [6, 2]}
        expect: {has: {ann: [grappling, garroting]}}
      - <<: *stab
        expect: {lacks: {ann: [grappling, garroting], bo: [garroted]}, has: {bo: [grappled], cy: [grappling]}}
      - {maneuver: end-round, expect: {damage: {}}}

  - name: A holder who is written down as incapacitated holds nobody, and adds nothing to a pooled grapple
    scene:
      combatants:
        ann: {wounds: 7}
        bo: {strength: 2, conditions: [{name: grabbed, successes: 2}]}
        cy: {dexterity: 1}
    play:
      - {maneuver: grapple, actor: cy, target: bo, dice: {attack: [6]}, expect: {lacks: {ann: [grabbing], bo: [grappled]}}}

  - name: A holder who is slammed to the ground loses the hold, and one who is missed keeps it
    scene: &interrupted
      combatants:
        ann: {dexterity: 1, stamina: 1}
        bo: {conditions: [{name: grappled, giver: ann}]}
        cy: {strength: 1, dexterity: 1, weapon: pistol}
        di: {conditions: [{name: grabbed, giver: ann}]}
    play:
      - {maneuver: body-slam, actor: cy, target: ann, dice: {attack: [3]}, expect: {has: {bo: [grappled], di: [grabbed]}}}
      - maneuver: body-slam
        actor: cy
        target: ann
        dice: {attack: [8], damage: [2], soak: [2]}
        expect: {lacks: {bo: [grappled], di: [grabbed]}}

  - name: Diving away from gunfire ends a grab, but dropping on the spot does not
    scene: *interrupted
    play:
      - &diving
        maneuver: shoot
        actor: cy
        target: ann
        defense: wod-defense/dodge
        set: {bo.conditions: [], situation.room_to_dodge: false}
        dice: {attack: [3], defense: [3]}
        expect: {has: {di: [grabbed]}}
      - {<<: *diving, set: {situation.room_to_dodge: true}, expect: {lacks: {di: [grabbed]}}}

  - name: The dead hold nobody
    scene: *interrupted
    play:
      - {maneuver: end-round, set: {ann.dead: true}, expect: {lacks: {bo: [grappled], di: [grabbed]}}}
