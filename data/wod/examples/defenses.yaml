# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# The Dodge, Block and Parry of the wod rulebook. Ann attacks with 2 dice.
game: wod
examples:
  - name: A dodge rolls Dexterity + Dodge at difficulty 6, and its successes come off the attack's
    scene: &duel
      combatants:
        ann: {strength: 1, dexterity: 2, stamina: 2, weapon: sword}
        bo: {dexterity: 1, stamina: 1, dodge: 2, brawl: 1, melee: 3, athletics: 5, weapon: knife}
    play:
      - maneuver: punch
        defense: wod/dodge
        dice: {attack: [7, 8], defense: [6, 5, 2], damage: [9], soak: [2]}
        expect: {success: true, rolls: {defense: [1]}, damage: {bo: {bashing: 1}}}

  - name: A tie misses
    scene: *duel
    play:
      - maneuver: slash
        defense: wod/dodge
        dice: {attack: [7, 8], defense: [6, 6, 2]}
        expect: {success: false, damage: {}}

  - name: A declared defense is rolled even when the attack has no successes
    scene: *duel
    play:
      - maneuver: punch
        defense: wod/dodge
        dice: {attack: [2, 3], defense: [6, 2, 2]}
        expect: {success: false, rolls: {defense: [1]}}

  - name: A botched defense adds nothing to the attack
    scene: *duel
    play:
      - maneuver: punch
        defense: wod/dodge
        dice: {attack: [7, 3], defense: [1, 1, 2], damage: [2], soak: [2]}
        expect: {success: true, rolls: {defense: [0]}, says: botch}

  - name: Dodging a firearm is at difficulty 8, and a thrown weapon at the usual 6
    scene: *duel
    play:
      - maneuver: shoot
        defense: wod/dodge
        set: {actor.weapon: pistol}
        dice: {attack: [2, 3], defense: [8, 7, 6]}
        expect: {rolls: {defense: [1]}, lacks: {bo: [prone]}}
      - maneuver: shoot
        defense: wod/dodge
        set: {actor.weapon: throwing-knife}
        dice: {attack: [2, 3], defense: [8, 7, 6]}
        expect: {rolls: {defense: [3]}}

  - name: Some cover takes 2 off a dodge's difficulty, and half cover takes 4 instead
    scene: *duel
    play:
      - maneuver: punch
        defense: wod/dodge
        set: {target.cover: some}
        dice: {attack: [2, 3], defense: [4, 3, 2]}
        expect: {rolls: {defense: [1]}}
      - maneuver: shoot
        defense: wod/dodge
        set: {target.cover: half, actor.weapon: pistol}
        dice: {attack: [2, 3], defense: [4, 3, 2]}
        expect: {rolls: {defense: [1]}}

  - name: A block rolls Dexterity + the higher of Brawl and Soft Martial Arts at difficulty 6
    scene: *duel
    play:
      - {maneuver: kick, defense: wod/block, dice: {attack: [7, 3], defense: [6, 5]}, expect: {rolls: {defense: [1]}}}
      - maneuver: kick
        defense: wod/block
        set: {target.soft_martial_arts: 2, target.hard_martial_arts: 4}
        dice: {attack: [7, 3], defense: [6, 5, 2]}
        expect: {success: false}

  - name: A block stops no weapon, whatever the armor
    scene: *duel
    play:
      - {maneuver: slash, defense: wod/block, set: {target.armor: 3}, expect: {refused: only Brawl}}
      - {maneuver: shoot, defense: wod/block, set: {actor.weapon: pistol}, expect: {refused: only Brawl}}
      - {maneuver: garrote, defense: wod/block, set: {actor.weapon: cloth-garrote}, expect: {refused: only Brawl}}

  - name: A parry rolls Dexterity + Melee at the weapon's difficulty, and never wounds the attacker
    scene: *duel
    play:
      - maneuver: slash
        defense: wod/parry
        dice: {attack: [7, 3], defense: [4, 3, 2, 2]}
        expect: {success: false, rolls: {defense: [1]}}
      - maneuver: punch
        defense: wod/parry
        dice: {attack: [7, 3], defense: [9, 9, 9, 9]}
        expect: {success: false, damage: {}, rolls: {damage: []}}

  - name: A parry stops nothing shot or thrown
    scene: *duel
    play:
      - {maneuver: shoot, defense: wod/parry, set: {actor.weapon: pistol}, expect: {refused: only Melee and Brawl}}
      - maneuver: shoot
        defense: wod/parry
        set: {actor.weapon: throwing-knife}
        expect: {refused: only Melee and Brawl}

  - name: A parry needs a ready melee weapon, and the hands to use it
    scene: *duel
    play:
      - {maneuver: punch, defense: wod/parry, set: {target.weapon: axe}, dice: {attack: [2, 2], defense: [2, 2, 2, 2]}}
      - {maneuver: punch, defense: wod/parry, set: {target.hands: 1}, expect: {refused: free hands}}
      - {maneuver: punch, defense: wod/parry, set: {target.weapon: club}, dice: {attack: [2, 2], defense: [2, 2, 2, 2]}}
      - {maneuver: punch, defense: wod/parry, set: {target.weapon.ready: false}, expect: {refused: ready the weapon}}
      - {maneuver: punch, defense: wod/parry, set: {target.weapon: pistol}, expect: {refused: needs a melee weapon}}

  - name: A ready defense answers any attack that names none, if it can
    scene: *duel
    play:
      - maneuver: punch
        set: {target.ready_defense: wod/block}
        dice: {attack: [7, 3], defense: [6, 2]}
        expect: {success: false, rolls: {defense: [1]}}
      - maneuver: slash
        dice: {attack: [7, 3], damage: [2, 2, 2]}
        expect: {success: true, rolls: {defense: []}}
