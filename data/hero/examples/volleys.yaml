# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  # Before penalties Ann hits Bo on 18 or less and Cy on 16 or less.
  - name: Two shots are both at -2, and defenses come off each hit separately
    scene: &range
      combatants:
        ann: {ocv: 10, dcv: 9, weapon: {dice: 2, ranged: true}, off_hand: {dice: 1, ranged: true, killing: true}}
        bo: {str: 10, ocv: 4, dcv: 3, pd: 2}
        cy: {dcv: 5}
    play:
      - {maneuver: rapid-fire, dice: {attack: [[6, 6, 5]]}, expect: {success: false, damage: {}}}
      - maneuver: rapid-fire
        dice: {attack: [[6, 5, 5], [6, 5, 5]], damage: [[6, 4], [3, 2]]}
        expect: {success: true, damage: {bo: {stun: 11, body: 1}}, says: [full Phase]}

  - name: Three shots are all at -4, and a miss on the last leaves the hits before it
    scene: *range
    play:
      - maneuver: rapid-fire
        choose: {attacks: 3}
        dice: {attack: [[4, 5, 5], [4, 5, 5], [5, 5, 5]], damage: [[2, 3], [4, 5]]}
        expect: {success: true, rolls: {attack: [14, 14, 15]}, damage: {bo: {stun: 10}}}

  - name: After one miss the rest miss too
    scene: *range
    play:
      - maneuver: rapid-fire
        choose: {attacks: 3}
        dice: {attack: [[2, 2, 2], [5, 5, 5], [1, 1, 1]], damage: [[3, 3], [6, 6]]}
        expect: {success: true, rolls: {attack: [6, 15]}, damage: {bo: {stun: 4}}, says: [The rest miss too]}

  - name: A single shot has no penalty to OCV, and there must be at least one
    scene: *range
    play:
      - {maneuver: rapid-fire, choose: {attacks: 0}, expect: {refused: at least 1}}
      - {maneuver: rapid-fire, target: cy, choose: {attacks: 1}, dice: {attack: [[6, 5, 5]]}, expect: {success: true}}

  - name: Rapid Fire halves DCV, hit or miss
    scene: *range
    play:
      - {maneuver: rapid-fire, dice: {attack: [[6, 6, 6]]}, expect: {check: dcv == 5}}
      - {maneuver: strike, actor: bo, dice: {attack: [3, 4, 4]}, expect: {success: false}}
      - {maneuver: strike, actor: bo, dice: {attack: [3, 3, 4]}, expect: {success: true}}

  - name: Each weapon makes three attacks at most, and the off hand makes none unless it is chosen
    scene: *range
    play:
      - {maneuver: rapid-fire, choose: {attacks: 4}, expect: {refused: 3 attacks at most}}
      - {maneuver: rapid-fire, choose: {attacks: 6, off_hand_attacks: 2}, expect: {refused: 3 attacks at most}}
      - {maneuver: rapid-fire, choose: {attacks: 7, off_hand_attacks: 4}, expect: {refused: at most 3}}
      - {maneuver: rapid-fire, choose: {attacks: 1, off_hand_attacks: 2}, expect: {refused: at most 1}}

  - name: The off hand is at a further -3, and does its own weapon's damage
    scene: *range
    play:
      - maneuver: rapid-fire
        choose: &one-each {attacks: 2, off_hand_attacks: 1}
        dice: {attack: [[6, 5, 5], [4, 5, 5]], damage: [[2, 2]]}
        expect: {rolls: {attack: [16, 14]}, damage: {bo: {stun: 2}}}
      - maneuver: rapid-fire
        choose: *one-each
        dice: {attack: [[6, 5, 5], [4, 4, 5]], damage: [[2, 2], [5]], multiplier: [3]}
        expect: {damage: {bo: {stun: 12, body: 5}}, says: [with the off hand]}

  - name: The ambidextrous take no penalty with the off hand
    scene: *range
    play:
      - maneuver: rapid-fire
        set: {actor.ambidextrous: true}
        choose: *one-each
        dice: {attack: [[6, 5, 5], [6, 5, 5]], damage: [[1, 1], [4]], multiplier: [2]}
        expect: {damage: {bo: {stun: 4, body: 4}}}

  - name: Two guns fire six shots, all at -10, and the last three at -13
    scene: *range
    play:
      - maneuver: rapid-fire
        choose: {attacks: 6, off_hand_attacks: 3}
        dice:
          attack: [[2, 3, 3], [2, 3, 3], [2, 3, 3], [1, 2, 2], [1, 2, 2], [2, 2, 2]]
          damage: [[1, 2], [1, 2], [1, 2], [3], [4]]
          multiplier: [[2], [2]]
        expect: {rolls: {attack: [8, 8, 8, 5, 5, 6]}, damage: {bo: {stun: 10, body: 7}}}

  - name: The shots go to each target in turn, against that target's own DCV and defenses
    scene: *range
    play:
      - maneuver: rapid-fire
        target: [bo, cy]
        choose: {attacks: 3}
        dice: {attack: [[4, 5, 5], [4, 4, 4], [4, 5, 5]], damage: [[2, 2], [3, 4], [5, 5]]}
        expect: {damage: {bo: {stun: 10}, cy: {stun: 7, body: 2}}}
      - maneuver: rapid-fire
        target: [cy, bo]
        choose: {attacks: 3}
        dice: {attack: [[4, 4, 5]]}
        expect: {success: false, damage: {}}

  - name: A target that is named twice is attacked twice
    scene: *range
    play:
      - maneuver: rapid-fire
        target: [bo, bo, cy]
        choose: {attacks: 3}
        dice: {attack: [[2, 2, 2], [2, 2, 2], [2, 2, 2]], damage: [[2, 2], [3, 4], [5, 5]]}
        expect: {damage: {bo: {stun: 7}, cy: {stun: 10, body: 2}}}

  - name: There cannot be more targets than attacks
    scene: *range
    play:
      - {maneuver: rapid-fire, target: [bo, cy], choose: {attacks: 1}, expect: {refused: more targets than attacks}}

  - name: Rapid Fire needs a ranged weapon in each hand that attacks
    scene: *range
    play:
      - {maneuver: rapid-fire, set: {actor.off_hand: sword}, choose: *one-each, expect: {refused: in the off hand}}
      - {maneuver: rapid-fire, dice: &miss {attack: [[6, 6, 6]]}, expect: {success: false}}
      - {maneuver: rapid-fire, set: {actor.weapon: sword}, expect: {refused: needs a ranged weapon}}

  - name: An automatic weapon in either hand takes the autofire skill
    scene: *range
    play:
      - {maneuver: rapid-fire, set: {actor.off_hand.autofire: 1}, choose: *one-each, expect: {refused: autofire skill}}
      - {maneuver: rapid-fire, dice: *miss, expect: {success: false}}
      - {maneuver: rapid-fire, set: {actor.weapon.autofire: 1}, expect: {refused: autofire skill}}
      - maneuver: rapid-fire
        set: {actor.autofire_skill: true}
        choose: *one-each
        dice: *miss
        expect: {success: false}

  - name: A crossbow is too slow for Rapid Fire, in either hand
    scene: *range
    play:
      - {maneuver: rapid-fire, set: {actor.off_hand: crossbow}, choose: *one-each, expect: {refused: too slow}}
      - {maneuver: rapid-fire, set: {actor.weapon: crossbow}, expect: {refused: too slow}}

  - name: An off-hand weapon whose dice are not given is refused before the first shot
    scene: *range
    play:
      - maneuver: rapid-fire
        set: {actor.off_hand: {ranged: true}}
        choose: *one-each
        expect: {refused: needs its dice}

  - name: A Sweep has the penalties of Rapid Fire, and an empty off hand strikes with STR
    scene: &melee {combatants: {ann: {str: 15, ocv: 9, dcv: 6, weapon: club}, bo: {dcv: 4}}}
    play:
      - maneuver: sweep
        choose: {attacks: 3, off_hand_attacks: 1}
        dice: {attack: [[4, 4, 4], [4, 4, 4], [3, 3, 3]], damage: [[1, 1, 2, 2], [1, 1, 1, 6], [3, 3, 3]]}
        expect: {success: true, damage: {bo: {stun: 24, body: 7}}, check: dcv == 3}
      - {maneuver: sweep, choose: {attacks: 3}, dice: {attack: [[4, 4, 5]]}, expect: {success: false, damage: {}}}

  - name: A Sweep cannot use a ranged weapon in either hand
    scene: *melee
    play:
      - {maneuver: sweep, set: {actor.off_hand: pistol}, choose: *one-each, expect: {refused: hand to hand}}
      - {maneuver: sweep, dice: *miss, expect: {success: false}}
      - {maneuver: sweep, set: {actor.weapon: pistol}, expect: {refused: hand to hand}}
