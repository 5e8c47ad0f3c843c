# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  - name: Suppression Fire needs a weapon with autofire
    scene: &alley
      combatants:
        ann: {ocv: 9, spd: 3, weapon: {dice: 2, ranged: true, autofire: 4, ammo: 30}}
        bo: {dcv: 4}
    play:
      - {maneuver: suppression-fire, set: {actor.weapon.autofire: 1}, expect: {success: true}}
      - {maneuver: suppression-fire, set: {actor.weapon: pistol}, expect: {refused: needs a weapon with autofire}}

  - name: It covers from one hex up to the rate of fire, and attacks nobody yet
    scene: *alley
    play:
      - {maneuver: suppression-fire, choose: {hexes: 0}, expect: {refused: at least 1}}
      - {maneuver: suppression-fire, choose: {hexes: 5}, expect: {refused: at most 4}}
      - maneuver: suppression-fire
        choose: {hexes: 4}
        expect: {success: true, damage: {}, rolls: {attack: []}, has: {ann: [suppressing]}}

  - name: The weapon spends its full rate in every Segment until the next Phase, however few the hexes
    scene: *alley
    play:
      - {maneuver: suppression-fire, expect: {check: weapon.ammo == 26, says: [fires 4 rounds]}}
      - {maneuver: end-segment, expect: {check: weapon.ammo == 22}}
      - {maneuver: end-segment, expect: {check: weapon.ammo == 18}}
      - {maneuver: end-segment, expect: {check: weapon.ammo == 14, has: {ann: [suppressing]}}}
      - {maneuver: end-segment, expect: {check: weapon.ammo == 14, lacks: {ann: [suppressing]}}}
      - {maneuver: suppression-attack, expect: {refused: is not laying down}}

  - name: The fire stops, and cannot start, when too little is left for the full rate
    scene: *alley
    play:
      - {maneuver: suppression-fire, set: {actor.weapon.ammo: 8}}
      - {maneuver: end-segment, expect: {check: weapon.ammo == 0, has: {ann: [suppressing]}}}
      - maneuver: end-segment
        set: {actor.weapon.ammo: 3}
        expect: {check: weapon.ammo == 3, lacks: {ann: [suppressing]}}
      - {maneuver: suppression-fire, expect: {refused: too little ammunition}}

  - name: Rounds are reported but not counted for a weapon with no ammunition given
    scene: *alley
    play:
      - {maneuver: suppression-fire, set: {actor.weapon: {dice: 2, autofire: 1}}}
      - {maneuver: end-segment, expect: {says: [fires 1 round this], has: {ann: [suppressing]}}}

  - name: The fire stops when the shooter does something else, or no longer holds an automatic weapon
    scene: *alley
    play:
      - {maneuver: suppression-fire}
      - {maneuver: strike, expect: {lacks: {ann: [suppressing]}}}
      - {maneuver: suppression-fire}
      - {maneuver: end-segment, set: {actor.weapon: pistol}, expect: {lacks: {ann: [suppressing]}}}

  - name: Its attacks are at -2, and a further -1 for each hex under fire
    scene: *alley
    play:
      - {maneuver: suppression-fire, choose: {hexes: 3}}
      - {maneuver: suppression-attack, dice: {attack: [4, 4, 4]}, expect: {success: false, damage: {}, rulings: []}}
      - maneuver: suppression-attack
        dice: {attack: [3, 4, 4], damage: [3, 6]}
        expect: {success: true, damage: {bo: {stun: 9, body: 3}}, has: {ann: [suppressing]}, check: weapon.ammo == 26}

  - name: The target is attacked once for each hex that it enters, and a miss does not end the rest
    scene: *alley
    play:
      - {maneuver: suppression-fire, choose: {hexes: 3}}
      - {maneuver: suppression-attack, choose: {entered: 4}, expect: {refused: at most 3}}
      - maneuver: suppression-attack
        choose: {entered: 3}
        dice: {attack: [[5, 5, 5], [2, 3, 4], [4, 4, 4]], damage: [[2, 5]]}
        expect: {success: true, rolls: {attack: [15, 9, 12]}, damage: {bo: {stun: 7, body: 2}}}

  - name: A scene that starts under fire has the same penalties, for one hex unless it says more
    scene:
      combatants:
        ann: {ocv: 9, weapon: submachine-gun, conditions: [suppressing]}
        bo: {dcv: 4}
    play:
      - {maneuver: suppression-attack, dice: {attack: [4, 5, 5]}, expect: {success: false}}
      - maneuver: suppression-attack
        dice: {attack: [4, 4, 5], damage: [1, 4], multiplier: [3]}
        expect: {damage: {bo: {stun: 10, body: 5}}}

  - name: What the feat for crossing fire spares its owner is a ruling
    scene: hail-of-fire
    play:
      - {maneuver: suppression-attack, set: {target.slips_through_fire: true}, expect: {rulings: [has a feat]}}
