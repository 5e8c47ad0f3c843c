# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Dice, the Combat Pool, reach, Stun and Refresh.
game: sos
examples:
  - name: Each die at or above the TN is a success, and a 1 cancels nothing
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: arming-sword}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - maneuver: swing
        choose: {x: 5}
        dice: {attack: [7, 6, 1, 1, 10]}
        expect: {success: true, rolls: {attack: [2]}, damage: {bo: {cutting: 4}}, traits: {ann: {cp: 10}, bo: {damage_taken: 4}}}

  - name: An attack with no successes misses even an undefended target
    scene: *fight
    play:
      - maneuver: swing
        choose: {x: 2}
        dice: {attack: [6, 3]}
        expect: {success: false, damage: {}, rolls: {location: []}, traits: {ann: {cp: 13}}, rulings: []}

  - name: A TN over 10 counts as 10
    scene: *fight
    play:
      - {maneuver: swing, choose: {x: 2}, adjust: {tn: 5}, dice: {attack: [10, 9]}, expect: {rolls: {attack: [1]}}}

  - name: An attack needs at least one die, and may take the whole pool but no more
    scene: *fight
    play:
      - {maneuver: swing, choose: {x: 0}, expect: {refused: at least 1}}
      - {maneuver: swing, choose: {x: 16}, expect: {refused: It takes 16 CP}}
      - {maneuver: swing, choose: {x: 15}, expect: {traits: {ann: {cp: 0}}}}
      - {maneuver: swing, choose: {x: 1}, expect: {refused: It takes 1 CP}}

  - name: With no dice chosen, an attack rolls half of what it can spend
    scene: *fight
    play:
      - {maneuver: swing, choose: {power: 2}, expect: {traits: {ann: {cp: 7}}}}

  - name: An attack pays for each step to its reach, inward or outward, and only a hit moves the fight
    scene: *fight
    play:
      - maneuver: swing
        set: {situation.reach: EL}
        choose: {x: 1}
        dice: {attack: [2]}
        expect: {traits: {ann: {cp: 11}}, check: situation.reach == EL}
      - maneuver: swing
        set: {situation.reach: H}
        choose: {x: 1}
        dice: {attack: [8]}
        expect: {traits: {ann: {cp: 8}}, check: situation.reach == M}

  - name: A fight with no reach yet costs nothing to enter, and the first hit sets it
    scene: {combatants: {ann: {str: 4, cp: 6, weapon: bill}, bo: {tou: 3}}}
    play:
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [9]}, expect: {traits: {ann: {cp: 5}}, check: situation.reach == VL}}

  - name: Two Actions share a pool, and then Refresh fills it and starts a new round
    scene: *fight
    play:
      - {maneuver: swing, choose: {x: 4}, defense: void, expect: {traits: {ann: {cp: 11}, bo: {cp: 6}}}}
      - maneuver: end-action
        expect: {traits: {ann: {cp: 11}, bo: {cp: 6}}, check: [situation.action == 2, situation.round == 1]}
      - maneuver: end-action
        expect: {traits: {ann: {cp: 15}, bo: {cp: 11}}, check: [situation.action == 1, situation.round == 2]}

  - name: Stun takes CP at once, and what the pool cannot cover comes out of the next Refresh only
    scene: *fight
    play:
      - maneuver: beat
        set: {target.cp: 1, target.max_cp: 11}
        choose: {x: 4}
        dice: {attack: [7, 8, 9, 10]}
        expect: {traits: {bo: {cp: 0, stun: 3}}}
      - {maneuver: end-action, expect: {traits: {bo: {cp: 0, stun: 3}}}}
      - {maneuver: end-action, expect: {traits: {bo: {cp: 8, stun: 0}}}}
      - {maneuver: end-action}
      - {maneuver: end-action, expect: {traits: {bo: {cp: 11}}}}

  - name: Stun that the pool covers leaves nothing owed
    scene: *fight
    play:
      - {maneuver: beat, choose: {x: 1}, dice: {attack: [7]}, expect: {traits: {bo: {cp: 10, stun: 0}}}}

  - name: Time passes for a bystander who has no pool
    scene: {combatants: {ann: {cp: 2, max_cp: 9}, bo: {}}}
    play:
      - {maneuver: end-action}
      - {maneuver: end-action, expect: {traits: {ann: {cp: 9}}}}

  - name: Anyone may use an Advanced maneuver, unless the table says otherwise
    scene: *fight
    play:
      - {maneuver: half-sword, expect: {success: true}}

  - name: Where Advanced maneuvers must be learned, each is learned by its own name
    scene: *fight
    settings: {advanced_must_be_learned: true}
    play:
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [7]}, expect: {success: true}}
      - {maneuver: deep-draw-cut, set: {actor.learned: [swing]}, expect: {refused: has not learned}}
      - maneuver: deep-draw-cut
        set: {actor.learned: [deep-draw-cut]}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {success: true}

  - name: What being prone costs either side is a ruling
    scene: *fight
    play:
      - {maneuver: swing, set: {target.conditions: [prone]}, choose: {x: 1}, dice: {attack: [2]}, expect: {rulings: [prone]}}
      - {maneuver: swing, actor: bo, choose: {x: 1}, dice: {attack: [2]}, expect: {rulings: [prone]}}

  - name: Standing up takes no roll and no pool, and its cost is a ruling
    scene: {combatants: {ann: {conditions: [prone]}}}
    play:
      - {maneuver: stand-up, expect: {success: true, lacks: {ann: [prone]}, rolls: {action: []}, rulings: [standing up costs]}}
      - {maneuver: stand-up, expect: {refused: already standing}}
