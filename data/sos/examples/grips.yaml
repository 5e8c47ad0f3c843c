# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Half-Sword and Murder-Strike.
game: sos
examples:
  - name: Half-Sword costs 1 with no roll, and takes a step off the sword's reach and 2 off its swing
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: arming-sword}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - {maneuver: half-sword, expect: {success: true, rolls: {action: []}, traits: {ann: {cp: 14}}, has: {ann: [half-swording]}}}
      - maneuver: swing
        choose: {x: 2}
        dice: {attack: [7, 8]}
        expect: {damage: {bo: {cutting: 2}}, traits: {ann: {cp: 11}}, check: situation.reach == S}
      - {maneuver: thrust, choose: {x: 2}, dice: {attack: [7, 8]}, expect: {damage: {bo: {piercing: 3}}, traits: {ann: {cp: 9}}}}

  - name: Half-Swording makes a one-handed sword two-handed only if it has Hand-Off
    scene: *fight
    play:
      - {maneuver: half-sword, expect: {check: weapon.hands == 1}}
      - {maneuver: half-sword, actor: bo, set: {actor.weapon.qualities: [hand_off]}, expect: {check: weapon.hands == 2}}

  - name: Half-Sword cannot end in the Action that it began, and ends for nothing before a later one
    scene: *fight
    play:
      - {maneuver: half-sword}
      - {maneuver: half-sword, expect: {refused: same Action}}
      - {maneuver: end-action, expect: {has: {ann: [half-swording]}}}
      - maneuver: half-sword
        expect: {lacks: {ann: [half-swording]}, traits: {ann: {cp: 14}}, check: [weapon.reach == M, weapon.swing_damage == 1]}
      - {maneuver: half-sword, expect: {refused: same Action}}
      - {maneuver: murder-strike, dice: {action: [7, 7, 7, 2]}, expect: {success: true}}

  - name: Half-Sword cannot end once the fighter has acted in the Action
    scene: *fight
    play:
      - {maneuver: swing, set: {actor.conditions: [half-swording]}, choose: {x: 1}}
      - {maneuver: half-sword, expect: {refused: only before an Action}}

  - name: Half-Sword needs a sword that is not a Light Blade
    scene: *fight
    play:
      - {maneuver: half-sword, set: {actor.weapon.qualities: [light_blade]}, expect: {refused: not a Light Blade}}
      - {maneuver: half-sword, set: {actor.weapon: bill}, expect: {refused: It needs a sword}}

  - name: Murder-Strike costs 2, and with 3 successes on ADR the sword is at once a two-handed +1 bludgeon with Shock 2
    scene: *fight
    play:
      - maneuver: murder-strike
        set: {actor.weapon.swing_damage: 3}
        dice: &three {action: [7, 8, 10, 6]}
        expect:
          success: true
          traits: {ann: {cp: 13}}
          check: [weapon.hands == 2, weapon.qualities.heavy_weapon]
          rulings: [Heavy Weapon]
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {bludgeoning: 3}}, traits: {bo: {cp: 9}}}}
      - {maneuver: thrust, choose: {x: 3}, dice: {attack: [7, 8, 9]}, expect: {damage: {bo: {bludgeoning: 2}}}}

  - name: A two-handed sword swings for +2 while Murder-Striking, even if it was held in one hand through Hand-Off
    scene: *fight
    play:
      - {maneuver: murder-strike, set: {actor.weapon.hands: 2}, dice: *three, expect: {check: weapon.swing_damage == 2}}
      - maneuver: murder-strike
        actor: bo
        set: {actor.weapon.qualities: [hand_off]}
        dice: {action: [7, 8, 9]}
        expect: {check: weapon.swing_damage == 2}

  - name: A Murder-Striking sword loses its own qualities, and can no longer cut or be Half-Sworded
    scene: *fight
    play:
      - {maneuver: murder-strike, set: {actor.weapon.qualities: [hook, {draw: 2}]}, dice: *three, expect: {check: weapon.qualities.draw == 0}}
      - {maneuver: hook, expect: {refused: Hook quality}}
      - {maneuver: push-cut, expect: {refused: cuts on a swing}}
      - {maneuver: half-sword, expect: {refused: held for a Murder-Strike}}

  - name: With fewer than 3 successes the sword is useless until the Action ends, and changes then
    scene: *fight
    play:
      - {maneuver: murder-strike, dice: &two {action: [7, 8, 6, 6]}, expect: {success: false, lacks: {ann: [murder-striking]}}}
      - {maneuver: swing, expect: {refused: still turning}}
      - {maneuver: swing, actor: bo, defense: parry, expect: {refused: still turning}}
      - {maneuver: end-action, expect: {has: {ann: [murder-striking]}, lacks: {ann: [reversing-sword]}}}

  - name: Murder-Strike ends Half-Sword first
    scene: *fight
    play:
      - maneuver: murder-strike
        set: {actor.conditions: [half-swording]}
        dice: *three
        expect: {lacks: {ann: [half-swording]}, check: [weapon.reach == M, weapon.swing_damage == 1]}

  - name: Murder-Strike ends as it began, for 2 CP and the same test
    scene: *fight
    play:
      - maneuver: murder-strike
        set: {actor.conditions: [murder-striking]}
        dice: *three
        expect: {traits: {ann: {cp: 13}}, check: [weapon.swing_type == cutting, weapon.hands == 1], rulings: []}

  - name: A failed test also puts off the end of a Murder-Strike
    scene: *fight
    play:
      - {maneuver: murder-strike, set: {actor.conditions: [murder-striking]}, dice: *two, expect: {has: {ann: [murder-striking]}}}
      - {maneuver: end-action, expect: {lacks: {ann: [murder-striking]}}}

  - name: Murder-Strike must be the first maneuver of its Action
    scene: *fight
    play:
      - {maneuver: swing, choose: {x: 1}}
      - {maneuver: murder-strike, expect: {refused: first maneuver}}
      - {maneuver: end-action}
      - {maneuver: murder-strike, dice: *three, expect: {success: true}}

  - name: Murder-Strike needs a sword with Guard 2, and two free hands
    scene: *fight
    play:
      - {maneuver: murder-strike, set: {actor.weapon.guard: 3}, expect: {refused: Guard Value of 2}}
      - {maneuver: murder-strike, set: {actor.weapon: mace}, expect: {refused: It needs a sword}}
      - {maneuver: murder-strike, set: {actor.weapon: saber, actor.hands: 1}, expect: {refused: both hands}}
      - {maneuver: murder-strike, set: {actor.hands: 2, actor.shield: buckler}, expect: {refused: both hands}}
      - {maneuver: murder-strike, set: {actor.shield: none, actor.off_hand: dagger}, expect: {refused: both hands}}
