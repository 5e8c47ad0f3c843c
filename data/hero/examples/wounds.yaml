# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  - name: OCV, DCV, STUN and REC are figured where a sheet leaves them out, each part rounded
    scene:
      combatants:
        rex: {str: 13, dex: 17, con: 13, body: 9}
        kit: {str: 10, dex: 16, ocv: 2, stun: 50, rec: 1}
    play:
      - maneuver: strike
        dice: {attack: [4, 4, 5]}
        expect:
          success: false
          traits: {rex: {ocv: 6, dcv: 6, stun: 23, rec: 6}, kit: {ocv: 2, dcv: 5, stun: 50, rec: 1}}

  # Kit has 10 + 5 + 6 = 21 STUN, 2 + 2 = 4 REC, and DCV 6. Rex hits that on 13, with three dice.
  - name: More STUN than CON from one hit stuns, and outside a fight that ends with the next action
    scene: &yard
      combatants:
        rex: {str: 15, dex: 20, ocv: 8, con: 20, body: 15, spd: 4}
        kit: {str: 10, dex: 18, con: 12, spd: 4, leaping: 2}
        lou: {like: kit, dex: 9}
      situation: {segment: 3}
      sides: {one: [rex], two: [kit, lou]}
    play:
      - {maneuver: strike, dice: {attack: &hit [1, 2, 3], damage: [4, 4, 4]}, expect: {lacks: {kit: [con-stunned]}}}
      - maneuver: strike
        set: {kit.stun_taken: 0}
        dice: &stun {attack: *hit, damage: [4, 4, 5]}
        expect: {has: {kit: [con-stunned]}, check: target.dcv == 3}
      - {maneuver: strike, actor: kit, dice: &miss {attack: [6, 6, 6]}, expect: {lacks: {kit: [con-stunned]}, check: dcv == 6}}

  - name: Outside a fight, being stunned also ends when the next Phase comes
    scene: *yard
    play:
      - {maneuver: strike, dice: *stun}
      - {maneuver: end-segment}
      - {maneuver: end-segment, expect: {has: {kit: [con-stunned]}}}
      - {maneuver: end-segment, expect: {lacks: {kit: [con-stunned, wide-open]}}}

  - name: Being stunned ends a Dodge, but no penalty
    scene: *yard
    play:
      - {maneuver: strike, defense: dodge, dice: *stun, expect: {check: target.dcv == 3}}
      - {maneuver: strike, actor: kit, adjust: {dcv: -2}, dice: *miss}
      - {maneuver: strike, set: {kit.stun_taken: 0}, dice: *stun, expect: {check: target.dcv == 2}}

  - name: Being stunned loses a Phase that was held
    scene: *yard
    fight: true
    play:
      - {next: true}
      - {next: true, expect: {up: lou}}
      - {maneuver: strike, actor: rex, target: kit, dice: *stun, expect: {traits: {kit: {half_phases: 0}}}}
      - {maneuver: strike, actor: kit, expect: {refused: lou's turn}}
      - {maneuver: dive-for-cover, actor: kit, expect: {refused: is stunned}}

  - name: At 0 STUN a character cannot act, has DCV 0, and takes double STUN before defenses
    scene: *yard
    play:
      - {maneuver: strike, set: {kit.stun_taken: 20}, dice: {attack: [4, 5, 5]}, expect: {success: false}}
      - maneuver: strike
        set: {kit.pd: 2}
        dice: {attack: *hit, damage: [1, 1, 1]}
        expect: {damage: {kit: {stun: 1}}, says: kit is knocked out}
      - {maneuver: strike, actor: kit, expect: {refused: is down}}
      - {maneuver: strike, adjust: {ocv: -5}, dice: {attack: [5, 5, 5]}, expect: {success: false}}
      - maneuver: strike
        adjust: {ocv: -5}
        dice: {attack: [4, 5, 5], damage: [2, 3, 4]}
        expect: {damage: {kit: {stun: 16, body: 1}}}
      - maneuver: strike
        set: {rex.weapon: sword, kit.resistant_pd: 1}
        dice: {attack: *hit, damage: [1, 2], multiplier: [3]}
        expect: {damage: {kit: {stun: 9, body: 2}}}

  - name: A sheet with no STUN is never knocked out, and recovers whatever it has taken
    scene: {combatants: {rex: {str: 5, ocv: 5}, kit: {dcv: 5, rec: 3, stun_taken: 90, body_taken: 40}}}
    play:
      - {maneuver: strike, dice: {attack: [4, 4, 4]}, expect: {success: false}}
      - {maneuver: strike, dice: {attack: *hit, damage: [4]}, expect: {damage: {kit: {stun: 4, body: 1}}}}
      - {maneuver: end-segment, expect: {traits: {kit: {stun_taken: 91}}}}
      - {maneuver: cover, actor: kit, set: {kit.ocv: 5, rex.dcv: 5}, dice: {attack: *hit}, expect: {has: {rex: [covered]}}}

  - name: At 0 BODY a character is dying and still acts, and at minus full BODY is down
    scene: *yard
    fight: true
    play:
      - maneuver: strike
        set: {kit.body_taken: 7}
        dice: &graze {attack: *hit, damage: [2, 2, 2]}
        expect: {says: "kit is at 0 BODY, and is dying", down: [], up: kit}
      - {next: true, set: {kit.body_taken: 19}, expect: {down: []}}
      - {next: true, set: {kit.body_taken: 17}, expect: {up: rex}}
      - {maneuver: strike, dice: *graze, expect: {says: "kit is at -10 BODY, and is down", down: [kit]}}

  - name: All the attacks of a volley meet the DCV that the target had as it began
    scene: *yard
    play:
      # At -2, Rex needs 11 against DCV 6. Against the stunned Kit's 3 he would need 14.
      - maneuver: sweep
        dice: {attack: [*hit, [4, 4, 4]], damage: [[4, 4, 5]]}
        expect: {damage: {kit: {stun: 13, body: 3}}, check: target.dcv == 3, lacks: {kit: [in-volley]}}
      - {maneuver: sweep, dice: {attack: [[4, 5, 5], [5, 5, 5]], damage: [[1, 1, 1]]}, expect: {damage: {kit: {stun: 3}}}}

  - name: A knockout in the middle of a volley doubles nothing, and one before it counts for every attack
    scene: *yard
    play:
      - maneuver: sweep
        set: {kit.stun_taken: 20}
        choose: {attacks: 3}
        dice: {attack: [*hit, *hit, [3, 3, 4]], damage: [[1, 1, 1], [1, 1, 1]]}
        expect: {damage: {kit: {stun: 6}}}
      - maneuver: sweep
        dice: {attack: [[5, 6, 6], [5, 6, 6]], damage: [[1, 1, 1], [1, 1, 1]]}
        expect: {damage: {kit: {stun: 12}}}

  - name: Each target of a volley keeps their own DCV, with their own Dodge
    scene: *yard
    play:
      # At -4, Rex needs 6 against Kit's 9, and 9 against Lou's 6. Both are stunned by then.
      - maneuver: sweep
        target: [lou, kit]
        defense: dodge
        choose: {attacks: 4, off_hand_attacks: 1}
        adjust: {ocv: 2}
        set: {rex.ambidextrous: true}
        dice: {attack: [[3, 3, 3], *hit, [3, 3, 3], [1, 2, 4]], damage: [[4, 4, 5], [4, 4, 5], [1, 1, 1]]}
        expect:
          damage: {kit: {stun: 13, body: 3}, lou: {stun: 16, body: 3}}
          lacks: {kit: [in-volley], lou: [in-volley]}

  - name: A Dodge counts against the first attack of a volley at several targets
    scene: *yard
    play:
      # At -2, Rex needs 8 against Kit's 9.
      - {maneuver: sweep, target: [kit, lou], defense: dodge, dice: {attack: [3, 3, 3]}, expect: {success: false}}

  - name: The attacks on one crossing of Suppression Fire are a volley too
    scene: *yard
    play:
      # At -4, Rex needs 9.
      - {maneuver: suppression-fire, set: {rex.weapon: {dice: 4, ranged: true, autofire: 3}}, choose: {hexes: 2}}
      - maneuver: suppression-attack
        choose: {entered: 2}
        dice: {attack: [[3, 3, 3], [3, 3, 4]], damage: [[3, 3, 3, 4]]}
        expect: {damage: {kit: {stun: 13, body: 4}}, lacks: {kit: [in-volley]}}
      - maneuver: suppression-attack
        choose: {entered: 2}
        dice: {attack: [*hit, *hit], damage: [[2, 2, 2, 2], [1, 1, 1, 1]]}
        expect: {damage: {kit: {stun: 12, body: 4}}}

  - name: Everyone recovers after Segment 12, unless at -21 STUN or worse
    scene: *yard
    play:
      - maneuver: end-segment
        set: {situation.segment: 11, kit.stun_taken: 41, lou.stun_taken: 42, rex.stun_taken: 2}
        expect: {traits: {kit: {stun_taken: 41}}}
      - {maneuver: end-segment, expect: {traits: {kit: {stun_taken: 37}, lou: {stun_taken: 42}, rex: {stun_taken: 0}}}}

  - name: Nobody comes round with a Phase still held, or still on guard
    scene: *yard
    play:
      - maneuver: end-segment
        set:
          situation.segment: 12
          kit.stun_taken: 21
          kit.half_phases: 2
          kit.conditions: [blocking, {name: off-guard, change: 3}]
        expect: {traits: {kit: {stun_taken: 17, half_phases: 0}}, lacks: {kit: [blocking, off-guard]}}

  - name: A Recovery takes a full Phase at half DCV, and gives back REC of STUN
    scene: *yard
    fight: true
    play:
      # Rex has REC 3 + 4, and DCV 7.
      - {maneuver: recover, set: {rex.stun_taken: 10}, expect: {traits: {rex: {stun_taken: 3}}, check: dcv == 4, up: kit}}
      - {maneuver: recover, set: {kit.stun_taken: 3}, expect: {traits: {kit: {stun_taken: 0}}}}
      - {maneuver: change-weapon, choose: {to: club}}
      - {maneuver: recover, expect: {refused: a full Phase}}

  - name: Each full 5 STR over a hand weapon's minimum adds a die of normal damage, up to twice its own
    scene: &forge {combatants: {rex: {str: 14, ocv: 8, weapon: {dice: 2, str_min: 10}}, kit: {dcv: 3, con: 99}}}
    play:
      - {maneuver: strike, dice: {attack: *hit, damage: [1, 1]}, expect: &two {damage: {kit: {stun: 2}}}}
      - {maneuver: strike, set: {rex.str: 5}, dice: {attack: *hit, damage: [1, 1]}, expect: *two}
      - {maneuver: strike, set: {rex.str: 15}, dice: {attack: *hit, damage: [1, 1, 1]}, expect: {damage: {kit: {stun: 3}}}}
      - {maneuver: strike, set: {rex.str: 40}, dice: {attack: *hit, damage: [1, 1, 1, 1]}, expect: {damage: {kit: {stun: 4}}}}
      - {maneuver: strike, set: {rex.weapon.ranged: true}, dice: {attack: *hit, damage: [1, 1]}, expect: *two}

  - name: A killing weapon's classes go from a pip to half a die to a whole one
    scene: *forge
    play:
      - maneuver: strike
        set: {rex.weapon: {dice: 1, killing: true, str_min: 10}}
        dice: &one {attack: *hit, damage: [4], half_damage: [6], multiplier: [1]}
        expect: {damage: {kit: {stun: 4, body: 4}}}
      - {maneuver: strike, set: {rex.str: 15}, dice: *one, expect: &five {damage: {kit: {stun: 5, body: 5}}}}
      - {maneuver: strike, set: {rex.str: 20}, dice: *one, expect: &seven {damage: {kit: {stun: 7, body: 7}}}}
      - maneuver: strike
        set: {rex.str: 60}
        dice: &both {attack: *hit, damage: [4, 4], half_damage: [6], multiplier: [1]}
        expect: &eight {damage: {kit: {stun: 8, body: 8}}}
      # 1d6+1 is 4 classes, and 1½d6 is 5. With one more they are 1½d6 and 2d6.
      - {maneuver: strike, set: {rex.str: 15, rex.weapon.pips: 1}, dice: *one, expect: *seven}
      - {maneuver: strike, set: {rex.weapon.pips: 0, rex.weapon.half_die: true}, dice: *both, expect: *eight}
      # Pips past the first are no classes, and stay. With no class to add, the weapon is as it is written.
      - maneuver: strike
        set: {rex.weapon.pips: 2, rex.weapon.half_die: false}
        dice: *one
        expect: *eight
      - {maneuver: strike, set: {rex.str: 10, rex.weapon.pips: -1}, dice: *one, expect: {damage: {kit: {stun: 3, body: 3}}}}
