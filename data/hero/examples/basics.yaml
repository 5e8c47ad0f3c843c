# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  - name: Pulling a Punch is at -1 OCV, and halves BODY, rounding down, but not STUN
    scene: &spar {combatants: {ann: {str: 20, dex: 13, ocv: 7, leaping: 4}, bo: {dcv: 5}}}
    play:
      - {maneuver: pulling-a-punch, dice: {attack: [3, 4, 6]}, expect: {success: false, damage: {}}}
      - maneuver: pulling-a-punch
        dice: {attack: [3, 4, 5], damage: [6, 6, 6, 3]}
        expect: {damage: {bo: {stun: 21, body: 3}}}

  - name: A pulled punch's BODY is halved before defenses
    scene: *spar
    play:
      - maneuver: pulling-a-punch
        set: {target.pd: 3}
        dice: {attack: [3, 4, 5], damage: [6, 6, 6, 6]}
        expect: {damage: {bo: {stun: 21, body: 1}}}

  - name: A pulled killing attack works out its STUN from the whole roll
    scene: *spar
    play:
      - maneuver: pulling-a-punch
        set: {actor.weapon: sword}
        dice: {attack: [3, 4, 5], damage: [5, 6], multiplier: [3]}
        expect: {damage: {bo: {stun: 22, body: 5}}}

  - name: A dive is a roll of 9 + DEX / 5 or less, to the nearest whole number
    scene: *spar
    play:
      - {maneuver: dive-for-cover, dice: {action: [4, 4, 5]}, expect: {success: false}}
      - {maneuver: dive-for-cover, dice: {action: [4, 4, 4]}, expect: {success: true}}
      - {maneuver: dive-for-cover, set: {actor.dex: 12}, dice: {action: [4, 4, 4]}, expect: {success: false}}

  - name: A dive covers an inch for each point by which the roll is made, so none if it is made exactly
    scene: *spar
    play:
      - {maneuver: dive-for-cover, dice: {action: [2, 3, 4]}, expect: {says: [dives 3 inches]}}
      - {maneuver: dive-for-cover, dice: {action: [3, 4, 4]}, expect: {says: [dives 1 inch before]}}
      - {maneuver: dive-for-cover, dice: {action: [3, 4, 5]}, expect: {success: true, says: [dives 0 inches]}}

  - name: A dive goes no farther than Leaping
    scene: *spar
    play:
      - {maneuver: dive-for-cover, dice: {action: [1, 2, 2]}, expect: {says: [dives 4 inches]}}

  - name: A dive always fails on 18, and on 3 always succeeds, by 0 if the roll needed less
    scene: *spar
    play:
      - {maneuver: dive-for-cover, adjust: {roll_under: 10}, dice: {action: [6, 6, 6]}, expect: {success: false}}
      - maneuver: dive-for-cover
        adjust: {roll_under: -12}
        dice: {action: [1, 1, 1]}
        expect: {success: true, says: [dives 0 inches]}

  - name: A Snap Shot is at -1 OCV, and needs no Perception roll for a target that is known and has not moved
    scene: &corner {combatants: {ann: {ocv: 7, weapon: {dice: 3, ranged: true}}, bo: {dcv: 5}}}
    play:
      - maneuver: snap-shot
        dice: {attack: [3, 4, 5], damage: [2, 4, 6]}
        expect: {success: true, rolls: {action: []}, damage: {bo: {stun: 12, body: 4}}, has: {ann: [exposed]}}

  - name: A Snap Shot that misses leaves the shooter exposed all the same
    scene: *corner
    play:
      - {maneuver: snap-shot, dice: {attack: [3, 4, 6]}, expect: {success: false, damage: {}, has: {ann: [exposed]}}}

  - name: A Snap Shot must start from behind cover
    scene: *corner
    play:
      - {maneuver: snap-shot, set: {actor.behind_cover: false}, expect: {refused: must start hidden}}

  - name: The shooter is exposed for one Segment, and goes back into hiding in the next
    scene: *corner
    play:
      - {maneuver: snap-shot, dice: {attack: [6, 6, 5]}}
      - {maneuver: snap-shot, expect: {refused: must start hidden}}
      - {maneuver: end-segment, expect: {lacks: {ann: [exposed]}, says: [back into hiding when their DEX comes up]}}
      - {maneuver: snap-shot, dice: {attack: [3, 3, 3]}, expect: {success: true}}

  - name: A new target cannot be attacked if the Perception roll fails
    scene: *corner
    play:
      - maneuver: snap-shot
        choose: {aware: false}
        dice: {action: [4, 4, 4]}
        expect: {success: false, rolls: {attack: []}, damage: {}, has: {ann: [exposed]}}

  - name: A target that has moved can be attacked after a Perception roll, which is 11 or less for INT 10
    scene: *corner
    play:
      - maneuver: snap-shot
        choose: {moved: true}
        dice: {action: [3, 4, 4], attack: [3, 4, 5], damage: [1, 2, 3]}
        expect: {success: true, rolls: {action: [11]}, damage: {bo: {stun: 6, body: 2}}}

  - name: INT and a bonus to Perception raise the Perception roll
    scene: *corner
    play:
      - maneuver: snap-shot
        set: {actor.int: 18, actor.perception: 2}
        choose: {aware: false}
        dice: {action: [5, 5, 5], attack: [3, 4, 5]}
        expect: {success: true, check: perception_roll == 15}

  - name: An attack on a snap shooter brings a ruling once they have ducked back, until they next act
    scene:
      combatants:
        ann: {str: 10, ocv: 5, dcv: 5, conditions: [covered]}
        bo: {str: 10, ocv: 5, dcv: 5}
    play:
      - {maneuver: snap-shot, dice: {attack: [6, 6, 6]}}
      - &in-the-open {maneuver: strike, actor: bo, dice: {attack: [6, 6, 6]}, expect: {rulings: []}}
      - {maneuver: end-segment}
      - {maneuver: strike, actor: bo, dice: {attack: [6, 6, 6]}, expect: {rulings: [ann has ducked back]}}
      - {maneuver: fire-on-covered, actor: bo, expect: {rulings: [ann has ducked back]}}
      - {maneuver: strike, dice: {attack: [6, 6, 6]}, expect: {lacks: {ann: [ducked-back]}}}
      - *in-the-open
