# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Readying a weapon, and standing up.
game: wod
examples:
  - name: A full turn readies a melee weapon with no roll, and it cannot be used before then
    scene: &sheathed
      combatants:
        ann: {strength: 1, dexterity: 1, wits: 3, melee: 2, firearms: 1, weapon: {like: knife, ready: false}}
        bo: {}
    play:
      - {maneuver: slash, expect: {refused: ready the weapon first}}
      - {maneuver: ready-melee-weapon, expect: {success: true, rolls: {action: []}, check: weapon.ready, rulings: []}}
      - {maneuver: slash, dice: {attack: [2, 2, 2]}, expect: {success: false}}

  - name: With no roll to make, neither Wits nor the weapon's difficulty is needed
    scene: {combatants: {ann: {weapon: {kind: melee, ready: false}}, bo: {}}}
    play:
      - {maneuver: ready-melee-weapon, expect: {check: weapon.ready}}
      - {maneuver: ready-melee-weapon, set: {actor.wits: 3}, choose: {actions: 2}, expect: {refused: no difficulty}}

  - name: As a multiple action, drawing rolls Wits + Melee at the weapon's difficulty
    scene: *sheathed
    play:
      - maneuver: ready-melee-weapon
        choose: {actions: 2}
        dice: {action: [3, 3, 2]}
        expect: {success: false, check: not weapon.ready}
      - {maneuver: ready-melee-weapon, dice: {action: [4, 3]}, expect: {success: true, check: weapon.ready}}

  - name: A garrote is drawn at difficulty 8, as it attacks
    scene: *sheathed
    play:
      - maneuver: ready-melee-weapon
        set: {actor.weapon: {like: wire-garrote, ready: false}}
        choose: {actions: 2}
        dice: {action: [8, 7, 6]}
        expect: {rolls: {action: [1]}, check: weapon.ready}

  - name: A full turn readies a firearm or a missile weapon with no roll
    scene: *sheathed
    play:
      - {maneuver: shoot, set: {actor.weapon: {like: pistol, ready: false}}, expect: {refused: ready the weapon first}}
      - {maneuver: ready-firearm, expect: {success: true, rolls: {action: []}, check: weapon.ready}}
      - maneuver: ready-firearm
        set: {actor.weapon: {like: throwing-knife, ready: false}}
        expect: {check: weapon.ready}

  - name: As a multiple action, drawing a gun rolls Wits + Firearms at difficulty 6
    scene: *sheathed
    play:
      - maneuver: ready-firearm
        set: {actor.weapon: {like: pistol, ready: false}}
        choose: {actions: 2}
        dice: {action: [5, 5]}
        expect: {success: false, check: not weapon.ready}
      - {maneuver: ready-firearm, dice: {action: [6]}, expect: {success: true, check: weapon.ready}}

  - name: Each way of readying needs its own kind of weapon
    scene: *sheathed
    play:
      - {maneuver: ready-firearm, expect: {refused: needs a firearm}}
      - {maneuver: ready-melee-weapon, set: {actor.weapon: pistol}, expect: {refused: needs a melee weapon}}

  - name: A weapon that is hard to reach is left to the game master, whatever the roll
    scene: *sheathed
    play:
      - maneuver: ready-melee-weapon
        set: {actor.weapon.accessible: false}
        choose: {actions: 2}
        dice: {action: [2, 2, 2]}
        expect: {success: false, rulings: [hard to reach]}
      - {maneuver: end-round}
      - {maneuver: ready-melee-weapon, expect: {success: true, rulings: [hard to reach]}}

  - name: A full turn stands up with no roll, and costs neither initiative nor Willpower
    scene: &down
      combatants:
        ann: {dexterity: 2, athletics: 2, initiative: 7, willpower: 1, conditions: [prone]}
        bo: {}
    play:
      - maneuver: stand-up
        choose: {spend_willpower: true}
        expect: {rolls: {action: []}, lacks: {ann: [prone]}, check: initiative == 7, traits: {ann: {willpower: 1}}}
      - {maneuver: stand-up, expect: {refused: already standing}}

  - name: As a multiple action, standing rolls Dexterity + Athletics at 6 and costs 2 initiative in the next round
    scene: *down
    play:
      - maneuver: stand-up
        choose: {actions: 2}
        dice: {action: [6, 5]}
        expect: {success: true, rolls: {action: [1]}, lacks: {ann: [prone]}, check: initiative == 5}
      - {maneuver: end-round, expect: {check: initiative == 5}}
      - {maneuver: end-round, expect: {check: initiative == 7}}

  - name: A failed try at standing leaves the character down, and still costs the initiative
    scene: *down
    play:
      - maneuver: stand-up
        choose: {actions: 2}
        dice: {action: [5, 2]}
        expect: {success: false, has: {ann: [prone]}, check: initiative == 5}
      - {maneuver: stand-up, dice: {action: [9]}, expect: {lacks: {ann: [prone]}, check: initiative == 5}}

  - name: Wounds cost dice from an action too
    scene: *down
    play:
      - {maneuver: stand-up, set: {actor.wounds: 4}, choose: {actions: 2}, expect: {refused: no dice}}
      - {maneuver: stand-up, set: {actor.wounds: 2}, choose: {actions: 2}, dice: {action: [6]}, expect: {success: true}}

  - name: Ending the round is never refused
    scene: {combatants: {ann: {wounds: 7, conditions: [grappled]}, bo: {}}}
    play:
      - {maneuver: end-round, expect: {success: true, damage: {}}}

  - name: Readying draws a sidearm of the right kind, and puts away what that hand held
    scene: &belted
      combatants:
        ann: {wits: 3, melee: 2, firearms: 1, weapon: club, sidearm: {like: pistol, ready: false}}
        bo: {}
    play:
      - {maneuver: ready-melee-weapon, expect: {traits: {ann: {weapon: club}}}}
      - {maneuver: ready-firearm, expect: {check: weapon.pistol and weapon.ready, traits: {ann: {sidearm: club}}}}
      - {maneuver: ready-firearm, expect: {traits: {ann: {sidearm: club}}}}
      - {maneuver: ready-melee-weapon, expect: {traits: {ann: {weapon: club}}, check: sidearm.pistol}}
      - {maneuver: ready-melee-weapon, set: {ann.sidearm: sword}, expect: {traits: {ann: {weapon: sword, sidearm: club}}}}
      - {maneuver: ready-melee-weapon, choose: {hand: off_hand}, expect: {traits: {ann: {weapon: sword, off_hand: club}}}}

  - name: A weapon of the right kind that is waiting to be readied comes before the sidearm
    scene: *belted
    play:
      - maneuver: ready-melee-weapon
        set: {ann.weapon.ready: false, ann.sidearm: knife}
        expect: {check: weapon.ready, traits: {ann: {sidearm: knife}}}
      - maneuver: ready-firearm
        set: {ann.weapon: {like: rifle, ready: false}, ann.sidearm: pistol}
        expect: {check: weapon.ready, traits: {ann: {sidearm: pistol}}}

  - name: A sidearm is drawn in a hurry at its own difficulty, and stays put if the roll fails
    scene: *belted
    play:
      - maneuver: ready-melee-weapon
        set: {ann.sidearm: axe}
        choose: {actions: 2}
        dice: {action: [6, 6, 4]}
        expect: {success: false, traits: {ann: {weapon: club, sidearm: axe}}}
      - {maneuver: ready-melee-weapon, dice: {action: [7, 6]}, expect: {rolls: {action: [1]}, traits: {ann: {weapon: axe}}}}
      - {maneuver: end-round}
      - maneuver: ready-firearm
        set: {ann.sidearm: {like: throwing-knife, difficulty: 5, accessible: false}}
        choose: {actions: 2}
        dice: {action: [5, 4]}
        expect: {rolls: {action: [1]}, rulings: [hard to reach]}

  - name: Changing weapons in a hurry is at the new weapon's difficulty, and merely putting one away is at 6
    scene: *belted
    play:
      - {maneuver: change-weapon, choose: {actions: 2, to: knife}, dice: {action: [4, 3, 2]}, expect: {rolls: {action: [1]}}}
      - maneuver: change-weapon
        set: {ann.sidearm: {like: cloth-garrote, accessible: false}}
        dice: {action: [8, 7]}
        expect: {rolls: {action: [1]}, rulings: [hard to reach]}
      - {maneuver: end-round}
      - maneuver: change-weapon
        set: {ann.sidearm: none}
        choose: {actions: 2}
        dice: {action: [6, 5, 2]}
        expect: {rolls: {action: [1]}, check: not has(weapon), rulings: []}
