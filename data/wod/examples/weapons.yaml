# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Slash, Thrust and Shoot.
game: wod
examples:
  - name: A slash is at the weapon's difficulty, and adds the weapon's damage to Strength
    scene: &armed
      combatants:
        ann: {strength: 2, dexterity: 1, melee: 2, firearms: 1, weapon: knife}
        bo: {stamina: 3}
    play:
      - maneuver: slash
        dice: {attack: [4, 3, 2], damage: [6, 7, 5]}
        expect: {success: true, rolls: {attack: [1]}, damage: {bo: {lethal: 2}}}

  - name: A thrust is at the weapon's difficulty, and adds the weapon's damage to Strength
    scene: *armed
    play:
      - maneuver: thrust
        set: {actor.weapon: axe}
        dice: {attack: [7, 6, 2], damage: [6, 7, 8, 2, 2]}
        expect: {success: true, rolls: {attack: [1]}, damage: {bo: {lethal: 3}}}

  - name: A shot rolls Dexterity + Firearms at difficulty 6, and the gun's damage without Strength
    scene: *armed
    play:
      - maneuver: shoot
        set: {actor.weapon: pistol}
        dice: {attack: [6, 5], damage: [6, 7, 2, 2]}
        expect: {success: true, rolls: {attack: [1]}, damage: {bo: {lethal: 2}}, rulings: []}

  - name: A thrown weapon adds its damage to Strength
    scene: *armed
    play:
      - maneuver: shoot
        set: {actor.weapon: {kind: thrown, damage: 1, damage_type: lethal}}
        dice: {attack: [6, 5], damage: [6, 7, 8]}
        expect: {damage: {bo: {lethal: 3}}}

  - name: Each attack needs its own kind of weapon
    scene: *armed
    play:
      - {maneuver: shoot, expect: {refused: needs a firearm}}
      - {maneuver: slash, set: {actor.weapon: pistol}, expect: {refused: needs a melee weapon}}
      - {maneuver: thrust, expect: {refused: needs a melee weapon}}

  - name: A missing weapon, or a missing field of one, is a refusal
    scene: {combatants: {ann: {strength: 2, dexterity: 2}, bo: {stamina: 2}}}
    play:
      - {maneuver: slash, expect: {refused: needs a melee weapon}}
      - maneuver: slash
        set: {actor.weapon: {kind: melee, difficulty: 6, damage_type: lethal}}
        expect: {refused: has no damage}

  - name: A weapon takes one free hand, or two if it is two-handed
    scene: *armed
    play:
      - {maneuver: slash, set: {actor.hands: 1}, dice: {attack: [2, 2, 2]}, expect: {success: false}}
      - {maneuver: slash, set: {actor.weapon: axe}, expect: {refused: free hands}}

  - name: What cover or lying prone does to a shot is left to the game master
    scene: {combatants: {ann: {dexterity: 1, weapon: pistol}, bo: {cover: some}}}
    play:
      - {maneuver: shoot, dice: {attack: [2]}, expect: {rulings: [behind cover or prone]}}
      - {maneuver: punch, dice: {attack: [2]}, expect: {rulings: []}}
      - maneuver: shoot
        set: {target.cover: none, target.conditions: [prone]}
        dice: {attack: [2]}
        expect: {rulings: [behind cover or prone]}

  - name: A thrown weapon leaves the hand that threw it, hit or miss, and a gun does not
    scene:
      combatants:
        ann: {strength: 1, dexterity: 1, weapon: throwing-knife, off_hand: throwing-knife}
        bo: {}
    play:
      - maneuver: shoot
        choose: {hand: off_hand}
        dice: {attack: [7], damage: [6]}
        expect: {damage: {bo: {lethal: 1}}, check: has(weapon) and not has(off_hand), says: has thrown the throwing knife}
      - {maneuver: shoot, dice: {attack: [3]}, expect: {success: false, check: not has(weapon)}}
      - {maneuver: shoot, expect: {refused: true}}
      - {maneuver: change-weapon, choose: {to: pistol}}
      - {maneuver: shoot, dice: {attack: [3]}, expect: {traits: {ann: {weapon: pistol}}}}
