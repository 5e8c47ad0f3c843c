# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Dacian Rush: the Hand Blind, the thrust, and what they do to a Quickdraw.
game: sos
examples:
  - name: A Dacian Rush pays 2 + X + Y and its reach once, stuns by the blind's BS, and then thrusts
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: dagger}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword, shield: heater}
    play:
      - maneuver: dacian-rush
        choose: {x: 4, y: 2, aim: neck}
        dice: {attack: [[7, 8, 9, 6], [6, 5]], resist: [7, 6, 1], location: [5]}
        expect:
          success: true
          rolls: {attack: [3, 1], resist: [1]}
          damage: {bo: {piercing: 3}}
          traits: {ann: {cp: 5}, bo: {cp: 9}}
          lacks: {bo: [quickdraw-cancelled, quickdraw-delayed]}
          rulings: [to the neck]

  - name: A blind that only ties does nothing, and the thrust follows all the same
    scene: *fight
    play:
      - maneuver: dacian-rush
        choose: {x: 1, y: 1}
        dice: {attack: [[7], [6]], resist: [7, 2, 2]}
        expect: {success: true, damage: {bo: {piercing: 3}}, traits: {ann: {cp: 9}, bo: {cp: 11}}, check: situation.reach == H}

  - name: The rush succeeds only if its thrust does, though a blind alone closes the fight to Hand reach
    scene: *fight
    play:
      - maneuver: dacian-rush
        choose: {x: 1, y: 1}
        dice: {attack: [[2], [2]], resist: [2, 2, 2]}
        expect: {success: false, check: situation.reach == M}
      - maneuver: dacian-rush
        choose: {x: 1, y: 1}
        dice: {attack: [[7], [2]], resist: [2, 2, 2]}
        expect: {success: false, damage: {}, traits: {bo: {cp: 10}}, check: situation.reach == H}

  - name: The defense meets the thrust, and a void or a block is at +2 TN after a blind
    scene: *fight
    play:
      - maneuver: dacian-rush
        defense: block
        choose: {x: 1, y: 2, defense.x: 2}
        dice: {attack: [[7], [6, 6]], resist: [2, 2, 2], defense: [8, 7]}
        expect: {rolls: {defense: [1]}, damage: {bo: {piercing: 3}}, traits: {bo: {cp: 8}}}
      - maneuver: dacian-rush
        defense: void
        choose: {x: 1, y: 1, defense.x: 2}
        dice: {attack: [[7], [6]], resist: [2, 2, 2], defense: [10, 9]}
        expect: {success: false, rolls: {defense: [1]}}

  - name: A parry keeps its TN after a blind, and so does any defense when the blind fails
    scene: *fight
    play:
      - maneuver: dacian-rush
        defense: parry
        choose: {x: 1, y: 1, defense.x: 1}
        dice: {attack: [[7], [6]], resist: [2, 2, 2], defense: [7]}
        expect: {success: false, traits: {bo: {cp: 7}}}
      - maneuver: dacian-rush
        defense: void
        choose: {x: 1, y: 1, defense.x: 1}
        dice: {attack: [[2], [6]], resist: [2, 2, 2], defense: [8]}
        expect: {success: false}

  - name: The blind's Stun cannot take dice that were declared for the defense
    scene: *fight
    play:
      - maneuver: dacian-rush
        set: {target.cp: 2}
        defense: void
        choose: {x: 2, y: 1, defense.x: 2}
        dice: {attack: [[7, 7], [6]], resist: [2, 2, 2], defense: [10, 2]}
        expect: {success: false, traits: {bo: {cp: 0, stun: 2}}}

  - name: Inside a Dacian Rush a Rapid Thrust costs its dice and only 1 more, and stays at Hand reach
    scene: *fight
    play:
      - maneuver: dacian-rush
        set: {actor.weapon.reach: S}
        choose: {x: 1, y: 1, rapid: 1, quick_x: 1}
        dice: {attack: [[7], [6], [6]], resist: [2, 2, 2], defense: [8]}
        expect: {damage: {bo: {piercing: 6}}, traits: {ann: {cp: 7}, bo: {cp: 7}}, check: situation.reach == H}

  - name: The rush's Rapid Thrust needs a hit, a short enough dagger and the CP
    scene: *fight
    play:
      - maneuver: dacian-rush
        set: {actor.cp: 8}
        choose: {x: 1, y: 1, rapid: 1}
        dice: {attack: [[2], [2]], resist: [2, 2, 2]}
        expect: {rolls: {attack: [0, 0]}, traits: {ann: {cp: 2}}}
      - {maneuver: dacian-rush, set: {actor.cp: 7}, choose: {x: 1, y: 1, rapid: 1}, expect: {refused: 1 more CP}}
      - maneuver: dacian-rush
        set: {actor.cp: 15, actor.weapon.reach: M}
        choose: {x: 1, y: 1, rapid: 1}
        expect: {refused: Short reach or less}

  - name: A blind cancels a declared Quickdraw for that Action
    scene: &drawing
      situation: {reach: H}
      combatants:
        ann: {str: 4, tou: 3, cp: 15, weapon: dagger}
        bo: {str: 4, adr: 3, per: 1, tou: 3, cp: 11, sidearm: arming-sword}
    play:
      - maneuver: dacian-rush
        choose: {x: 1, y: 1, quickdraw: true}
        dice: {attack: [[7], [2]], resist: [2]}
        expect: {has: {bo: [quickdraw-cancelled]}, lacks: {bo: [quickdraw-delayed]}}
      - {maneuver: quickdraw, actor: bo, expect: {refused: was cancelled}}
      - {maneuver: end-action, expect: {rolls: {action: []}, check: not has(target.weapon), traits: {bo: {cp: 10}}}}
      - {maneuver: quickdraw, actor: bo, dice: {action: [7, 7, 2]}, expect: {success: true}}

  - name: A failed blind only delays the Quickdraw to the end of the Action, and the next Action is free of it
    scene: *drawing
    play:
      - maneuver: dacian-rush
        choose: {x: 1, y: 1, quickdraw: true}
        dice: {attack: [[7], [2]], resist: [7]}
        expect: {has: {bo: [quickdraw-delayed]}, lacks: {bo: [quickdraw-cancelled]}}
      - {maneuver: quickdraw, actor: bo, expect: {refused: must wait}}
      - maneuver: end-action
        dice: {action: [7, 7, 2]}
        expect:
          check: target.weapon.kind == sword
          traits: {bo: {cp: 10, acted: false}}
          lacks: {bo: [quickdraw-delayed, quickdrawn]}

  - name: A Rush may interrupt a Quickdraw, which is then neither paid for nor rolled if the blind works
    scene: *drawing
    play:
      - {maneuver: quickdraw, actor: bo, defense: dacian-rush, choose: {defense.quickdraw: false}, expect: {refused: has declared Quickdraw}}
      - maneuver: quickdraw
        actor: bo
        defense: dacian-rush
        choose: {defense.x: 1, defense.y: 1}
        dice: {attack: [[7], [2]], resist: [2]}
        expect: {success: false, rolls: {action: [], defense: []}, traits: {ann: {cp: 11}, bo: {cp: 10}}, has: {bo: [quickdraw-cancelled]}}

  - name: One whose Quickdraw is interrupted may still defend, and a blind puts a void at +2 TN but not a parry
    scene: *drawing
    play:
      - maneuver: quickdraw
        actor: bo
        defense: dacian-rush
        choose: {defense.x: 1, defense.y: 1, defense.guard_x: 2}
        dice: {attack: [[7], [6]], resist: [2], defense: [10, 9]}
        expect: {rolls: {defense: [1]}, damage: {}, traits: {bo: {cp: 8}}}
      - {maneuver: end-action}
      - maneuver: quickdraw
        actor: bo
        set: {bo.off_hand: dagger}
        defense: dacian-rush
        choose: {defense.x: 1, defense.y: 1, defense.guard_x: 1, defense.guard_with: parry}
        dice: {attack: [[7], [6]], resist: [2], defense: [9]}
        expect: {rolls: {defense: [1]}}

  - name: Against a Quickdraw it is an Instant, once, which needs no Initiative and cannot be answered with an attack
    scene:
      situation: {reach: H}
      combatants:
        ann: {str: 4, adr: 3, per: 1, tou: 3, cp: 11, sidearm: arming-sword}
        bo: {str: 4, adr: 2, per: 1, tou: 3, cp: 15, weapon: dagger, initiative: false}
    fight: true
    play:
      - {maneuver: dacian-rush, actor: bo, expect: {refused: ann's turn}}
      - {maneuver: dacian-rush, actor: bo, defense: punch, choose: {quickdraw: true}, expect: {refused: true}}
      - maneuver: dacian-rush
        actor: bo
        choose: {x: 1, y: 1, quickdraw: true}
        dice: {attack: [[2], [2]], resist: [2]}
        expect: {up: ann, has: {ann: [quickdraw-delayed]}, lacks: {bo: [in-exchange]}}
      - {maneuver: dacian-rush, actor: bo, choose: {quickdraw: true}, expect: {refused: cannot be Quickdrawing}}

  - name: A target who has already acted cannot have declared a Quickdraw
    scene: *drawing
    play:
      - {maneuver: thrust, defense: void, choose: {x: 1, defense.x: 1}}
      - {maneuver: dacian-rush, choose: {quickdraw: true}, expect: {refused: already acted}}

  - name: With no dice chosen, the blind takes a third of what can be spent and the thrust half of the rest
    scene: *drawing
    play:
      - {maneuver: dacian-rush, set: {actor.cp: 14}, expect: {says: "x = 4, y = 4", traits: {ann: {cp: 4}}}}
      - {maneuver: dacian-rush, expect: {says: "x = 1, y = 1", traits: {ann: {cp: 0}}}}

  - name: A Dacian Rush needs a dagger that can thrust, though not one with a reach
    scene: *fight
    play:
      - {maneuver: dacian-rush, set: {actor.weapon: saber}, expect: {refused: It needs a dagger}}
      - {maneuver: dacian-rush, set: {actor.weapon: {kind: dagger, thrust_tn: 6}}, expect: {refused: The dagger needs}}
      - maneuver: dacian-rush
        set: {actor.weapon: {kind: dagger, thrust_tn: 6, thrust_damage: 0, thrust_type: piercing}}
        choose: {x: 1, y: 1}
        dice: {attack: [[2], [6]], resist: [2, 2, 2]}
        expect: {damage: {bo: {piercing: 2}}}

  - name: The defense of one whose Quickdraw is interrupted must be one that they can make and pay for
    scene:
      situation: {reach: H}
      combatants:
        ann: {str: 4, adr: 3, per: 1, tou: 3, cp: 6, sidearm: dagger}
        bo: {str: 4, adr: 2, per: 1, tou: 3, cp: 15, weapon: dagger}
    play:
      - &rushed {maneuver: quickdraw, defense: dacian-rush, choose: {defense.guard_x: 7}, expect: {refused: at most 6}}
      - {<<: *rushed, choose: {defense.guard_x: 1, defense.guard_with: parry}, expect: {refused: with 0 dice at most}}
      - {<<: *rushed, choose: {defense.guard_x: 1, defense.guard_with: block}, expect: {refused: no shield}}
      # A sword of M reach pays 2 CP to parry at H.
      - <<: *rushed
        set: {ann.weapon: arming-sword}
        choose: {defense.guard_x: 5, defense.guard_with: parry}
        expect: {refused: with 4 dice at most}
      - <<: *rushed
        set: {ann.weapon: none, ann.off_hand: arming-sword}
        choose: {defense.guard_x: 5, defense.guard_with: parry}
        expect: {refused: with 4 dice at most}
