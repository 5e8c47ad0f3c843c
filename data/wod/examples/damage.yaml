# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Damage, soak and wounds.
game: wod
examples:
  - name: Stamina, armor and Fortitude all soak bashing damage
    scene: &armored
      combatants:
        ann: {strength: 4, dexterity: 1, weapon: {kind: melee, difficulty: 6, damage: 0, damage_type: bashing}}
        bo: {stamina: 3, armor: 2, fortitude: 1}
    play:
      - maneuver: slash
        dice: {attack: [6], damage: [6, 7, 8, 9], soak: [6, 5, 2, 2, 2, 10]}
        expect: {rolls: {damage: [4], soak: [2]}, damage: {bo: {bashing: 2}}, traits: {bo: {wounds: 2}}}

  - name: Only armor and Fortitude soak lethal damage
    scene: *armored
    play:
      - maneuver: slash
        set: {actor.weapon.damage_type: lethal}
        dice: {attack: [6], damage: [6, 7, 8, 9], soak: [6, 2, 2]}
        expect: {damage: {bo: {lethal: 3}}, traits: {bo: {wounds: 3}}}

  - name: Some creatures add Stamina against lethal damage
    scene: *armored
    play:
      - maneuver: slash
        set: {actor.weapon.damage_type: lethal, target.soaks_lethal: true}
        dice: {attack: [6], damage: [6, 7, 8, 9], soak: [6, 6, 6, 2, 2, 2]}
        expect: {damage: {bo: {lethal: 1}}}

  - name: Only Fortitude soaks aggravated damage
    scene: *armored
    play:
      - maneuver: slash
        set: {actor.weapon.damage_type: aggravated, target.soaks_lethal: true}
        dice: {attack: [6], damage: [6, 7, 8, 9], soak: [6]}
        expect: {damage: {bo: {aggravated: 3}}, traits: {bo: {wounds: 3}}}

  - name: Soaking more than the damage heals nothing
    scene: *armored
    play:
      - maneuver: slash
        set: {target.wounds: 4}
        dice: {attack: [6], damage: [6, 2, 2, 2], soak: [6, 6, 6, 2, 2, 2]}
        expect: {success: true, damage: {}, traits: {bo: {wounds: 4}}}

  - name: A hit always rolls at least one damage die, and an empty soak pool scores nothing
    scene: {combatants: {ann: {strength: 0, dexterity: 1}, bo: {stamina: 0}}}
    play:
      - {maneuver: punch, dice: {attack: [6], damage: [6]}, expect: {rolls: {soak: [0]}, damage: {bo: {bashing: 1}}}}

  - name: Each net success after the first adds a damage die
    scene: &bare {combatants: {ann: {strength: 3, dexterity: 3}, bo: {stamina: 2}}}
    play:
      - maneuver: punch
        dice: {attack: [6, 7, 8], damage: [6, 6, 6, 6, 6], soak: [2, 2]}
        expect: {damage: {bo: {bashing: 5}}}

  - name: Without extra_successes_add_damage a good hit rolls only the listed damage
    scene: *bare
    settings: {extra_successes_add_damage: false}
    play:
      - maneuver: punch
        dice: {attack: [6, 7, 8], damage: [6, 6, 6], soak: [2, 2]}
        expect: {damage: {bo: {bashing: 3}}}

  - name: A 1 cancels nothing on damage or soak
    scene: *bare
    play:
      - maneuver: punch
        dice: {attack: [6, 2, 2], damage: [7, 8, 1], soak: [9, 1]}
        expect: {rolls: {damage: [2], soak: [1]}, damage: {bo: {bashing: 1}}}

  - name: With ones_cancel_damage a 1 cancels a success on damage and on soak
    scene: *bare
    settings: {ones_cancel_damage: true}
    play:
      - maneuver: punch
        dice: {attack: [6, 7, 2], damage: [7, 8, 1, 3], soak: [1, 1]}
        expect: {rolls: {damage: [1], soak: [0]}, damage: {bo: {bashing: 1}}}

  - name: Health levels 1 to 6 cost 0, 1, 1, 2, 2 and 5 dice
    scene: {combatants: {ann: {dexterity: 3, brawl: 3}, bo: {}}}
    play:
      - {maneuver: punch, set: {actor.wounds: 1}, dice: {attack: [2, 2, 2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: punch, set: {actor.wounds: 2}, dice: {attack: [2, 2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: punch, set: {actor.wounds: 3}, dice: {attack: [2, 2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: punch, set: {actor.wounds: 4}, dice: {attack: [2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: punch, set: {actor.wounds: 5}, dice: {attack: [2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: punch, set: {actor.wounds: 6}, dice: {attack: [2]}, expect: {success: false}}

  - name: Wounds cost dice from a defense, but not from damage or soak
    scene:
      combatants:
        ann: {strength: 2, dexterity: 2, wounds: 2}
        bo: {dexterity: 3, stamina: 3, wounds: 4}
    play:
      - maneuver: punch
        defense: wod/dodge
        dice: {attack: [8], defense: [2], damage: [7, 7], soak: [6, 2, 2]}
        expect: {damage: {bo: {bashing: 1}}, traits: {bo: {wounds: 5}}}

  - name: At 7 health levels a character can neither act nor defend
    scene:
      combatants:
        ann: {strength: 1, dexterity: 1}
        bo: {dexterity: 5, brawl: 5, dodge: 5, stamina: 0, wounds: 6, conditions: [prone]}
    play:
      - maneuver: punch
        dice: {attack: [6], damage: [6]}
        expect: {traits: {bo: {wounds: 7}}, says: bo is incapacitated}
      - {maneuver: punch, actor: bo, expect: {refused: bo is incapacitated}}
      - {maneuver: stand-up, actor: bo, expect: {refused: bo is incapacitated}}
      - {maneuver: punch, defense: wod/dodge, expect: {refused: bo is incapacitated}}

  - name: Outside a fight too, each kind of wound is kept apart, and healing takes off bashing first, then lethal
    scene: &mauled
      combatants:
        ann: {strength: 2, dexterity: 1, weapon: knife}
        bo: {stamina: 0, wounds: 2}
    play:
      - {maneuver: slash, dice: {attack: [7], damage: [6, 6, 2]}, expect: {traits: {bo: {wounds: 4, lethal_wounds: 2}}}}
      - maneuver: slash
        set: {ann.weapon.damage_type: aggravated}
        dice: {attack: [7], damage: [6, 2, 2]}
        expect: {traits: {bo: {wounds: 5, lethal_wounds: 2, aggravated_wounds: 1}}}
      - {maneuver: end-round, set: {bo.wounds: 3}, expect: {traits: {bo: {lethal_wounds: 2, aggravated_wounds: 1}}}}
      - {maneuver: end-round, set: {bo.wounds: 1}, expect: {traits: {bo: {lethal_wounds: 0, aggravated_wounds: 1}}}}

  - name: Outside a fight too, wounds stop at the last level, and what goes past it turns bashing to lethal or kills
    scene: *mauled
    play:
      # Of three lethal levels, one fits and two turn bashing ones.
      - maneuver: slash
        set: {bo.wounds: 6, bo.lethal_wounds: 2}
        dice: {attack: [7], damage: [6, 6, 6]}
        expect: {traits: {bo: {wounds: 7, lethal_wounds: 5}}, says: 2 bashing levels turned to lethal}
      - {maneuver: punch, dice: {attack: [7], damage: [6, 6]}, expect: {traits: {bo: {lethal_wounds: 7, dead: false}}}}
      - {maneuver: punch, dice: {attack: [7], damage: [6, 2]}, expect: {traits: {bo: {wounds: 7, dead: true}}}}
