# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Quickdraw.
game: sos
examples:
  - name: A Quickdraw costs 1, and needs a success on ADR for each step of reach past H
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: none, sidearm: arming-sword}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - maneuver: quickdraw
        dice: {action: [7, 6, 2, 1]}
        expect: {success: false, traits: {ann: {cp: 14}}, check: not has(weapon), rulings: [not drawn in time]}
      - {maneuver: end-action}
      - maneuver: quickdraw
        dice: &two {action: [7, 10, 2, 1]}
        expect: {success: true, traits: {ann: {cp: 13}}, check: [weapon.kind == sword, not has(sidearm)], rulings: []}

  - name: A weapon of H reach is drawn with no roll, and one of S reach is not
    scene: *fight
    play:
      - {maneuver: quickdraw, set: {actor.sidearm: mace}, dice: {action: [6, 6, 6, 6]}, expect: {success: false}}
      - {maneuver: end-action}
      - {maneuver: quickdraw, set: {actor.sidearm: dagger}, expect: {success: true, rolls: {action: []}}}

  - name: Nothing longer than L reach can be Quickdrawn
    scene: *fight
    play:
      - {maneuver: quickdraw, set: {actor.sidearm: bill}, expect: {refused: longer than L}}
      - {maneuver: quickdraw, set: {actor.sidearm: longsword}, dice: *two, expect: {success: false, says: needs 3 successes}}

  - name: The Draw quality takes 2 off the RS
    scene: *fight
    play:
      - maneuver: quickdraw
        set: {actor.sidearm: {kind: sword, reach: L, qualities: [{draw: 1}]}}
        dice: {action: [7, 2, 2, 2]}
        expect: {success: true, says: needs 1 success}

  - name: A missile weapon takes its RS from the table, whatever its length
    scene: *fight
    play:
      - maneuver: quickdraw
        set: {actor.sidearm: {kind: firearm, missile_size: musket, reach: VL}}
        dice: {action: [7, 8, 9, 2]}
        expect:
          success: false
          says: needs 4 successes
          check:
            - missile_rs(pistol) == 1 and missile_rs(dragon_pistol) == 2 and missile_rs(blunderbuss) == 3
            - missile_rs(light_crossbow) == 3 and missile_rs(heavy_crossbow) == 4
            - missile_rs(small_bow) == 4 and missile_rs(large_bow) == 6

  - name: For the rest of the Action the fighter may only swing, thrust or parry, with the drawn weapon
    scene: *fight
    play:
      - {maneuver: quickdraw, dice: *two}
      - {maneuver: half-sword, expect: {refused: After a Quickdraw}}
      - {maneuver: disarm, choose: {with: punch}, expect: {refused: After a Quickdraw}}
      - {maneuver: swing, actor: bo, defense: void, expect: {refused: After a Quickdraw}}
      - {maneuver: swing, actor: bo, defense: parry, choose: {x: 1, defense.x: 1}, dice: {attack: [7], defense: [7]}, expect: {success: false}}
      - {maneuver: thrust, choose: {x: 1}, dice: {attack: [7]}, expect: {success: true}}
      - {maneuver: end-action}
      - {maneuver: half-sword, expect: {success: true}}

  - name: A weapon already in hand changes places with the one that is drawn
    scene: *fight
    play:
      - maneuver: quickdraw
        set: {actor.weapon: mace}
        dice: *two
        expect: {check: [weapon.kind == sword, sidearm.kind == blunt]}

  - name: With no sidearm, it is the fighter's own weapon that is drawn
    scene: *fight
    play:
      - {maneuver: quickdraw, actor: bo, dice: {action: [7, 8, 2]}, expect: {success: true, check: weapon.kind == sword}}

  - name: A Quickdraw must come first, and needs a weapon and a hand
    scene: *fight
    play:
      - {maneuver: quickdraw, set: {actor.hands: 0}, expect: {refused: needs a hand}}
      - {maneuver: quickdraw, set: {actor.hands: 1}, dice: {action: [2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: quickdraw, expect: {refused: first maneuver}}
      - {maneuver: end-action}
      - {maneuver: quickdraw, set: {actor.sidearm: none}, expect: {refused: a weapon to draw}}
