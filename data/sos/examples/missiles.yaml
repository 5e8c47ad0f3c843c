# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Melee Shoot and Weapon Throw.
game: sos
examples:
  - name: Melee Shoot pays only its dice, does Missile damage + BS on the thrust table, and leaves the weapon empty
    scene: &fight
      situation: {reach: EL}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: pistol, mp: 5}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword, shield: heater}
    play:
      - maneuver: melee-shoot
        choose: {x: 3}
        dice: {attack: [7, 6, 9], location: [10]}
        expect: {damage: {bo: {piercing: 6}}, traits: {ann: {cp: 12}}, check: situation.reach == EL, rulings: [to the neck]}
      - {maneuver: melee-shoot, expect: {refused: loaded}}

  - name: A shot that misses empties the weapon too
    scene: *fight
    play:
      - {maneuver: melee-shoot, choose: {x: 1}, dice: {attack: [6]}, expect: {success: false, check: not weapon.loaded}}

  - name: A shot rolls no more than the Missile Pool, and with no dice chosen rolls as many as it can
    scene: *fight
    play:
      - {maneuver: melee-shoot, choose: {x: 6}, expect: {refused: at most 5}}
      - {maneuver: melee-shoot, expect: {traits: {ann: {cp: 10}}}}
      - {maneuver: melee-shoot, set: {actor.weapon: pistol, actor.cp: 1}, expect: {traits: {ann: {cp: 0}}}}

  - name: Melee Shoot needs a bow, a crossbow or a firearm
    scene: *fight
    play:
      - {maneuver: melee-shoot, set: {actor.weapon: javelin}, expect: {refused: crossbow or firearm}}

  - name: Shooting straight from a Quickdraw costs 2 more
    scene: *fight
    play:
      - {maneuver: quickdraw, set: {actor.weapon: none, actor.sidearm: pistol}, dice: {action: [7, 2, 2, 2]}}
      - {maneuver: melee-shoot, choose: {x: 2}, dice: {attack: [7, 2]}, expect: {damage: {bo: {piercing: 5}}, traits: {ann: {cp: 10}}}}

  - name: A parry against a shot pays for the range, and moves the fight to its weapon's reach if it works
    scene: *fight
    play:
      - maneuver: melee-shoot
        defense: parry
        choose: {x: 2, defense.x: 1}
        dice: {attack: [7, 7], defense: [7]}
        expect: {success: true, traits: {bo: {cp: 7}}, check: situation.reach == EL}
      - maneuver: melee-shoot
        set: {actor.weapon: pistol, target.worst_wound: 0}
        defense: parry
        choose: {x: 1, defense.x: 1}
        dice: {attack: [7], defense: [7]}
        expect: {success: false, traits: {bo: {cp: 3}}, check: situation.reach == M}

  - name: A block against a shot pays nothing for the range, and moves nobody
    scene: *fight
    play:
      - maneuver: melee-shoot
        defense: block
        choose: {x: 1, defense.x: 1}
        dice: {attack: [7], defense: [6]}
        expect: {success: false, traits: {bo: {cp: 10}}, check: situation.reach == EL}

  - name: A Weapon Throw costs 1 more and nothing for reach, does STR + Missile damage + BS, and the weapon is gone
    scene: *fight
    play:
      - maneuver: weapon-throw
        set: {actor.weapon: javelin}
        choose: {x: 2}
        dice: {attack: [7, 6], location: [10]}
        expect:
          damage: {bo: {piercing: 4}}
          traits: {ann: {cp: 12}}
          check: [not has(weapon), situation.reach == EL]
          rulings: [to the neck, Catch Chance]

  - name: A throw loses 1 damage for each step of Range, and cannot go past the weapon's Range
    scene: *fight
    play:
      - {maneuver: weapon-throw, set: {actor.weapon: javelin}, choose: {steps: 4}, expect: {refused: at most 3}}
      - {maneuver: weapon-throw, choose: {x: 1, steps: 3}, dice: {attack: [7]}, expect: {damage: {bo: {piercing: 1}}}}
      - maneuver: weapon-throw
        set: {actor.weapon: {missile_tn: 7, missile_damage: 0, missile_type: cutting, qualities: [throwing]}}
        choose: {steps: 1}
        expect: {refused: at most 0}

  - name: A throw that misses loses the weapon too, and any grip on it
    scene: *fight
    play:
      - maneuver: weapon-throw
        set: {actor.weapon: javelin, actor.weapon.kind: sword, actor.conditions: [half-swording]}
        choose: {x: 1}
        dice: {attack: [6]}
        expect: {success: false, check: not has(weapon), lacks: {ann: [half-swording]}, rulings: [flown past]}

  - name: A parry against a throw costs 2 more, and a block or a void does not
    scene: *fight
    play:
      - {maneuver: weapon-throw, set: {actor.weapon: javelin}, defense: parry, choose: &one-each {x: 1, defense.x: 1}, expect: {traits: {bo: {cp: 8}}}}
      - {maneuver: weapon-throw, set: {actor.weapon: javelin}, defense: block, choose: *one-each, expect: {traits: {bo: {cp: 7}}}}
      - {maneuver: weapon-throw, set: {actor.weapon: javelin}, defense: void, choose: *one-each, expect: {traits: {bo: {cp: 6}}}}

  - name: Only a throwing weapon can be thrown
    scene: *fight
    play:
      - {maneuver: weapon-throw, expect: {refused: throwing weapon}}
