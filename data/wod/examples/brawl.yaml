# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Unarmed attacks.
game: wod
examples:
  - name: A kick is at difficulty 7, and rolls Strength + 1 and a die for each extra success
    scene: &street {combatants: {ann: {strength: 2, dexterity: 2, brawl: 2}, bo: {stamina: 1}}}
    play:
      - maneuver: kick
        dice: {attack: [7, 9, 6, 2], damage: [6, 8, 5, 10], soak: [7]}
        expect: {success: true, rolls: {attack: [2]}, damage: {bo: {bashing: 2}}, traits: {bo: {wounds: 2}}}

  - name: A punch is at difficulty 6, and rolls Strength for bashing damage
    scene: *street
    play:
      - maneuver: punch
        dice: {attack: [6, 5, 4, 2], damage: [7, 8], soak: [3]}
        expect: {success: true, rolls: {attack: [1]}, damage: {bo: {bashing: 2}}, lacks: {bo: [prone]}, rulings: []}

  - name: A smashing blow is at difficulty 6, and rolls Strength for bashing damage
    scene: *street
    play:
      - maneuver: smashing-blow
        dice: {attack: [6, 5, 4, 2], damage: [7, 3], soak: [3]}
        expect: {success: true, rolls: {attack: [1]}, damage: {bo: {bashing: 1}}}

  - name: A body slam does Strength in damage and floors the target
    scene: *street
    play:
      - maneuver: body-slam
        dice: {attack: [6, 5, 4, 2], damage: [9, 9], soak: [4]}
        expect: {rolls: {attack: [1]}, damage: {bo: {bashing: 2}}, has: {bo: [prone]}, lacks: {ann: [prone]}}

  - name: A body slam floors on any hit, however harmless, and never on a miss
    scene: *street
    play:
      - maneuver: body-slam
        dice: {attack: [5, 5, 4, 2]}
        expect: {success: false, rolls: {damage: []}, lacks: {bo: [prone]}}
      - maneuver: body-slam
        dice: {attack: [8, 5, 4, 2], damage: [2, 3], soak: [4]}
        expect: {success: true, damage: {}, has: {bo: [prone]}}

  - name: Blows use Hard Martial Arts when it is higher than Brawl, and never Soft
    scene:
      combatants: {ann: {dexterity: 1, brawl: 1, hard_martial_arts: 2, soft_martial_arts: 4}, bo: {}}
    play:
      - {maneuver: punch, dice: {attack: [2, 3, 4]}, expect: {success: false}}
      - {maneuver: kick, dice: {attack: [2, 3, 4]}, expect: {success: false}}
      - {maneuver: smashing-blow, dice: {attack: [2, 3, 4]}, expect: {success: false}}
      - {maneuver: body-slam, dice: {attack: [2, 3, 4]}, expect: {success: false}}

  - name: A punch or a smashing blow takes one free hand, and a kick takes none
    scene: {combatants: {ann: {dexterity: 1, hands: 1}, bo: {}}}
    play:
      - {maneuver: punch, dice: {attack: [2]}, expect: {success: false}}
      - {maneuver: smashing-blow, dice: {attack: [2]}, expect: {success: false}}
      - {maneuver: punch, set: {actor.hands: 0}, expect: {refused: free hands}}
      - {maneuver: smashing-blow, expect: {refused: free hands}}
      - {maneuver: kick, dice: {attack: [2]}, expect: {success: false}}
