# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Successes, 1s, botches, Willpower and specialties. Ann rolls 4 dice, and Bo has none to soak with.
game: wod
examples:
  - name: Each 1 cancels a success, and successes stop at none
    scene: &ring
      combatants:
        ann: {strength: 1, dexterity: 2, brawl: 2, willpower: 2}
        bo: {dexterity: 2, stamina: 0, willpower: 1}
    play:
      - maneuver: punch
        dice: {attack: [6, 9, 1, 2], damage: [2]}
        expect: {success: true, rolls: {attack: [1]}}
      - maneuver: punch
        dice: {attack: [6, 1, 1, 1]}
        expect: {success: false, rolls: {attack: [0]}}

  - name: A roll with a 1 and no successful die is a botch
    scene: *ring
    play:
      - maneuver: punch
        dice: {attack: [1, 2, 3, 5]}
        expect: {success: false, says: botch}

  - name: The game master can change the pool and the difficulty for one play
    scene: *ring
    play:
      - {maneuver: punch, adjust: {difficulty: 3, pool: -2}, dice: {attack: [8, 8]}, expect: {success: false}}
      - {maneuver: punch, dice: {attack: [8, 2, 2, 2], damage: [2]}, expect: {success: true}}

  - name: Difficulty never goes above 10 or below 2
    scene: *ring
    play:
      - maneuver: punch
        adjust: {difficulty: 7}
        dice: {attack: [10, 9, 9, 9], damage: [2]}
        expect: {rolls: {attack: [1]}}
      - maneuver: punch
        adjust: {difficulty: -7}
        dice: {attack: [2, 2, 1, 1]}
        expect: {rolls: {attack: [0]}}

  - name: An attack or a defense with no dice is refused
    scene: *ring
    play:
      - {maneuver: punch, adjust: {pool: -4}, expect: {refused: ann has no dice}}
      - {maneuver: punch, defense: wod/dodge, adjust: {defense.pool: -2}, expect: {refused: bo has no dice}}

  - name: A Willpower point buys one success that no 1 cancels, and nothing on damage
    scene: *ring
    play:
      - maneuver: punch
        choose: {spend_willpower: true}
        dice: {attack: [1, 1, 2, 3], damage: [2]}
        expect: {success: true, rolls: {attack: [1], damage: [0]}, traits: {ann: {willpower: 1}}}
      - maneuver: punch
        choose: {spend_willpower: true}
        dice: {attack: [7, 2, 2, 3], damage: [2, 2]}
        expect: {rolls: {attack: [2]}, traits: {ann: {willpower: 0}}}
      - {maneuver: punch, choose: {spend_willpower: true}, expect: {refused: no Willpower}}

  - name: A defender can spend Willpower too
    scene: *ring
    play:
      - maneuver: punch
        defense: wod/dodge
        choose: {defense.spend_willpower: true}
        dice: {attack: [7, 2, 2, 3], defense: [1, 2]}
        expect: {success: false, rolls: {defense: [1]}, traits: {ann: {willpower: 2}, bo: {willpower: 0}}}

  - name: Without a specialty a 10 is one success
    scene: *ring
    play:
      - {maneuver: punch, dice: {attack: [10, 2, 3, 4], damage: [2]}, expect: {rolls: {attack: [1]}}}

  - name: With a specialty each 10 rolls again, but not on damage
    scene: *ring
    play:
      - maneuver: punch
        choose: {specialty: true}
        dice: {attack: [10, 9, 3, 4, 10, 7], damage: [10, 2, 2, 2]}
        expect: {rolls: {attack: [4], damage: [1]}}

  - name: A 1 on a specialty's extra die cancels a success like any other
    scene: *ring
    play:
      - {maneuver: punch, choose: {specialty: true}, dice: {attack: [10, 2, 3, 4, 1]}, expect: {success: false}}

  - name: With tens_count_twice a specialty's 10 is two successes and is not rolled again
    scene: *ring
    settings: {tens_count_twice: true}
    play:
      - maneuver: punch
        choose: {specialty: true}
        dice: {attack: [10, 9, 3, 4], damage: [10, 2, 2]}
        expect: {rolls: {attack: [3], damage: [1]}}
      - {maneuver: punch, dice: {attack: [10, 2, 3, 4], damage: [2]}, expect: {rolls: {attack: [1]}}}

  - name: With old_botch a roll with more 1s than successes is a botch
    scene: *ring
    settings: {old_botch: true}
    play:
      - {maneuver: punch, dice: {attack: [8, 1, 1, 3]}, expect: {success: false, says: botch}}

  - name: Health levels past seven come first, and cost no dice
    scene: {combatants: {ann: {strength: 1, dexterity: 3, wounds: 3}, bo: {stamina: 1}}}
    settings: {health_levels: 9}
    play:
      - {maneuver: wod/punch, dice: {attack: [2, 2, 2]}, expect: {check: wound_penalty == 0}}
      - {maneuver: wod/punch, set: {actor.wounds: 1}, dice: {attack: [2, 2, 2]}}
      - {maneuver: wod/punch, set: {actor.wounds: 4}, dice: {attack: [2, 2]}}
      - {maneuver: wod/punch, set: {actor.wounds: 8, actor.dexterity: 6}, dice: {attack: [2]}}
      - {maneuver: wod/punch, set: {actor.wounds: 9}, expect: {refused: incapacitated}}

  - name: With fewer than seven, the lightest are left out, but the unhurt lose nothing
    scene: {combatants: {ann: {strength: 1, dexterity: 3}, bo: {stamina: 1}}}
    settings: {health_levels: 4}
    play:
      - {maneuver: wod/punch, dice: {attack: [2, 2, 2]}, expect: {check: wound_penalty == 0}}
      - {maneuver: wod/punch, set: {actor.wounds: 1}, dice: {attack: [2]}}
      - {maneuver: wod/punch, set: {actor.wounds: 4}, expect: {refused: incapacitated}}
