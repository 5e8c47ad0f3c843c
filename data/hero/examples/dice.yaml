# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  - name: An attack hits on 11 + OCV - DCV or less
    scene: &spar {combatants: {ann: {str: 10, ocv: 6, dcv: 5}, bo: {dcv: 7}}}
    play:
      - {maneuver: strike, dice: {attack: [2, 4, 5]}, expect: {success: false, damage: {}, rolls: {damage: []}}}
      - maneuver: strike
        dice: {attack: [2, 4, 4], damage: [3, 5]}
        expect:
          success: true
          damage: {bo: {stun: 8, body: 2}}
          traits: {bo: {stun_taken: 8, body_taken: 2}}
          lacks: {ann: [off-guard, wide-open]}

  - name: Every die has six sides
    scene: stick-up
    play:
      - maneuver: strike
        dice: {attack: [2, 2, 2], damage: [3, 3], multiplier: [3]}
        expect: {says: ["attack: 3d6", "multiplier: 1d6"]}

  - name: Half a die is half a d6 of STUN, rounded up, and 1 BODY on a 4 or more
    scene: {combatants: {ann: {ocv: 6, dcv: 5, weapon: {dice: 2½d6}}, bo: {dcv: 5}}}
    play:
      - maneuver: strike
        dice: {attack: [2, 2, 2], damage: [4, 4], half_damage: [3]}
        expect: {damage: {bo: {stun: 10, body: 2}}, says: "half damage: 1d6"}
      - {maneuver: strike, dice: {attack: [2, 2, 2], damage: [4, 4], half_damage: [4]}, expect: {damage: {bo: {stun: 10, body: 3}}}}
      - {maneuver: strike, dice: {attack: [2, 2, 2], damage: [4, 4], half_damage: [6]}, expect: {damage: {bo: {stun: 11, body: 3}}}}
      - maneuver: pulling-a-punch
        dice: {attack: [2, 2, 2], damage: [6, 4], half_damage: [5]}
        expect: {damage: {bo: {stun: 13, body: 2}}}

  - name: A pip is STUN on a normal attack, and BODY on a killing one
    scene: {combatants: {ann: {ocv: 6, dcv: 5, weapon: {dice: 2d6+1}}, bo: {dcv: 5}}}
    play:
      - {maneuver: strike, dice: {attack: [2, 2, 2], damage: [4, 4]}, expect: {damage: {bo: {stun: 9, body: 2}}}}
      - maneuver: strike
        set: {actor.weapon.killing: true}
        dice: {attack: [2, 2, 2], damage: [4, 4], multiplier: [3]}
        expect: {damage: {bo: {stun: 18, body: 9}}}
      - maneuver: strike
        set: {actor.weapon.dice: 1d6-1}
        dice: {attack: [2, 2, 2], damage: [1], multiplier: [3]}
        expect: {damage: {}}

  - name: An energy weapon goes against ED, and a killing one against resistant ED
    scene: &armored
      combatants:
        ann: {ocv: 6, dcv: 5, weapon: laser}
        bo: {dcv: 5, pd: 20, resistant_pd: 20, ed: 2, resistant_ed: 1}
    play:
      - maneuver: strike
        dice: {attack: [2, 2, 2], damage: [3, 4], half_damage: [5], multiplier: [3]}
        expect: {damage: {bo: {stun: 17, body: 9}}}
      - maneuver: strike
        set: {target.resistant_ed: 0}
        dice: {attack: [2, 2, 2], damage: [3, 4], half_damage: [5], multiplier: [3]}
        expect: {damage: {bo: {stun: 20, body: 10}}}
      - maneuver: strike
        set: {actor.weapon: {dice: 3, energy: true}, target.resistant_ed: 1}
        dice: {attack: [2, 2, 2], damage: [6, 6, 3]}
        expect: {damage: {bo: {stun: 12, body: 2}}}

  - name: Cover holds the half die, the pip and the energy of the weapon that it was made with
    scene: *armored
    play:
      - {maneuver: cover, set: {actor.weapon.pips: 1}, dice: {attack: [2, 2, 2]}}
      - maneuver: fire-on-covered
        set: {actor.weapon: club}
        dice: {damage: [3, 4], half_damage: [5], multiplier: [2]}
        expect: {damage: {bo: {stun: 10, body: 10}}}
      - {maneuver: cover, set: {target.pd: 0, target.resistant_pd: 0}, dice: {attack: [2, 2, 2]}}
      - maneuver: fire-on-covered
        set: {actor.weapon: {like: laser, pips: 1}}
        dice: {damage: [2, 2, 2, 2]}
        expect: {damage: {bo: {stun: 8, body: 4}}}

  - name: A scene that begins with someone covered takes the damage of the weapon in hand
    scene:
      combatants:
        ann: {ocv: 6, dcv: 5, weapon: {dice: 1d6+1}}
        bo: {dcv: 5, conditions: [covered]}
    play: {maneuver: fire-on-covered, dice: {damage: [3]}, expect: {damage: {bo: {stun: 4, body: 1}}}}

  - name: STR gives no half die, unless the table says so
    scene: &strong {combatants: {ann: {str: 13, ocv: 6, dcv: 5}, bo: {dcv: 5}}}
    play: {maneuver: strike, dice: {attack: [2, 2, 2], damage: [4, 4]}, expect: {rolls: {half_damage: []}}}

  - name: With the setting, 3 or 4 points of STR over give half a die, but not to a weapon
    scene: *strong
    settings: {str_half_dice: true}
    play:
      - {maneuver: strike, dice: {attack: [2, 2, 2], damage: [4, 4], half_damage: [2]}, expect: {damage: {bo: {stun: 9, body: 2}}}}
      - {maneuver: strike, set: {actor.str: 12}, dice: {attack: [2, 2, 2]}, expect: {rolls: {half_damage: []}}}
      - {maneuver: strike, set: {actor.str: 15}, dice: {attack: [2, 2, 2]}, expect: {rolls: {half_damage: []}}}
      - maneuver: strike
        set: {actor.str: 14, actor.weapon: club}
        dice: {attack: [2, 2, 2]}
        expect: {rolls: {half_damage: []}}

  - name: A 3 always hits
    scene: *spar
    play:
      - {maneuver: strike, set: {target.dcv: 20}, dice: {attack: [1, 1, 2]}, expect: {success: false}}
      - {maneuver: strike, dice: {attack: [1, 1, 1]}, expect: {success: true}}

  - name: An 18 always misses
    scene: *spar
    play:
      - {maneuver: strike, set: {actor.ocv: 20}, dice: {attack: [6, 5, 6]}, expect: {success: true}}
      - {maneuver: strike, dice: {attack: [6, 6, 6]}, expect: {success: false}}

  - name: A bare hand rolls a die for each full 5 STR
    scene: *spar
    play:
      - maneuver: strike
        set: {actor.str: 19}
        dice: {attack: &sure [1, 2, 2], damage: [2, 3, 4]}
        expect: {damage: {bo: {stun: 9, body: 3}}}
      - {maneuver: strike, set: {actor.str: 4}, dice: {attack: *sure}, expect: {success: true, damage: {}}}

  - name: Normal damage sums the dice for STUN, and for BODY counts a 1 as 0, a 6 as 2 and any other as 1
    scene: *spar
    play:
      - maneuver: strike
        set: {actor.weapon: {dice: 7}}
        dice: {attack: *sure, damage: [1, 1, 2, 3, 4, 5, 6]}
        expect: {damage: {bo: {stun: 22, body: 6}}, rolls: {multiplier: []}}

  - name: PD and resistant PD both come off normal STUN and BODY
    scene: *spar
    play:
      - maneuver: strike
        set: {actor.weapon: club, target.pd: 3, target.resistant_pd: 2}
        dice: {attack: *sure, damage: [6, 6, 6, 2]}
        expect: {damage: {bo: {stun: 15, body: 2}}}
      - {maneuver: strike, dice: {attack: *sure, damage: [1, 1, 1, 2]}, expect: {success: true, damage: {}}}

  - name: Killing damage sums the dice for BODY and multiplies by a die less 1 for STUN, and plain PD stops none of it
    scene: &blade {combatants: {ann: {ocv: 6, weapon: sword}, bo: {dcv: 7, pd: 5}}}
    play:
      - maneuver: strike
        dice: {attack: *sure, damage: [2, 5], multiplier: [4]}
        expect: {damage: {bo: {stun: 21, body: 7}}}

  - name: With any resistant PD, all PD comes off killing STUN, and only the resistant part off BODY
    scene: *blade
    play:
      - maneuver: strike
        set: {target.resistant_pd: 1}
        dice: {attack: *sure, damage: [2, 5], multiplier: [4]}
        expect: {damage: {bo: {stun: 15, body: 6}}}

  - name: The STUN multiplier is at least 1
    scene: *blade
    play:
      - maneuver: pulling-a-punch
        dice: {attack: *sure, damage: [4, 5], multiplier: [1]}
        expect: {damage: {bo: {stun: 9, body: 4}}}

  - name: The STUN taken is never less than the BODY taken
    scene: *blade
    play:
      - maneuver: strike
        set: {target.resistant_pd: 2}
        dice: {attack: *sure, damage: [3, 5], multiplier: [2]}
        expect: {damage: {bo: {stun: 6, body: 6}}}

  - name: A weapon whose dice are not given cannot attack
    scene: *spar
    play:
      - {maneuver: strike, set: {actor.weapon: {killing: true}}, expect: {refused: no dice}}
