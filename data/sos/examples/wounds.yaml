# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# What gets through: TOU, layers of armor and weapon qualities.
game: sos
examples:
  - name: What TOU does not stop is the wound's level, at most 5, and its effects are a ruling
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: arming-sword}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - maneuver: swing
        choose: {x: 1}
        dice: {attack: [7], location: [4]}
        expect: {damage: {bo: {cutting: 3}}, rulings: [level 3 cutting wound to the side]}
      - maneuver: swing
        choose: {x: 5}
        dice: {attack: [7, 7, 7, 7, 7], location: [1]}
        expect: {damage: {bo: {cutting: 7}}, rulings: [level 5 cutting wound to the belly], traits: {bo: {damage_taken: 10}}}

  - name: One point through is a wound, and none is a hit that leaves no wound
    scene: *fight
    play:
      - {maneuver: swing, set: {target.tou: 5}, choose: {x: 1}, dice: {attack: [7]}, expect: {rulings: [level 1]}}
      - {maneuver: swing, set: {target.tou: 6}, choose: {x: 1}, dice: {attack: [7]}, expect: {success: true, damage: {}, rulings: []}}

  - name: Armor protects only where it covers
    scene: *fight
    play:
      - maneuver: swing
        set: {target.armor: [{covers: [chest], cutting: 2}]}
        choose: {x: 1}
        dice: {attack: [7], location: [8]}
        expect: {damage: {bo: {cutting: 1}}}
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [7], location: [7]}, expect: {damage: {bo: {cutting: 3}}}}

  - name: Of several layers, the best AV against that type of damage counts
    scene: *fight
    play:
      - maneuver: swing
        set: {actor.str: 8, target.armor: [{cutting: 4, piercing: 1, bludgeoning: 2}, {cutting: 2, piercing: 3, bludgeoning: 1}]}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 3}}}
      - {maneuver: thrust, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {piercing: 3}}}}
      - {maneuver: pommel-strike, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {bludgeoning: 4}}}}

  - name: AP ignores that much Hard armor, on its own kind of attack only
    scene: *fight
    play:
      - maneuver: swing
        set: {actor.str: 8, actor.weapon.qualities: [{ap_swing: 2}, {ap_thrust: 1}], target.armor: [{cutting: 5, piercing: 5, hard: true}]}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 4}}}
      - {maneuver: thrust, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {piercing: 2}}}}

  - name: AP works on mail, does nothing to soft armor, and never takes an AV below 0
    scene: *fight
    play:
      - maneuver: swing
        set: {actor.weapon.qualities: [{ap_swing: 3}], target.armor: [{cutting: 4, mail: true}]}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 2}}}
      - {maneuver: swing, set: {target.armor: [{cutting: 2}]}, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 1}}}}
      - maneuver: swing
        set: {target.armor: [{cutting: 1, hard: true}]}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 3}}}

  - name: A Thin Blade has AP Thrust 3 against mail, with its point only, and not against plate
    scene: *fight
    play:
      - maneuver: thrust
        set: {actor.str: 8, actor.weapon.qualities: [thin_blade], target.armor: [{cutting: 4, piercing: 4, bludgeoning: 4, mail: true}]}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {damage: {bo: {piercing: 5}}}
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 3}}}}
      - {maneuver: pommel-strike, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {bludgeoning: 2}}}}
      - maneuver: thrust
        set: {target.armor: [{piercing: 4, hard: true}]}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {damage: {bo: {piercing: 2}}}

  - name: Shock adds Stun to a hit, and Crushing raises the wound but not the damage
    scene: *fight
    play:
      - maneuver: swing
        set: {actor.weapon: mace}
        choose: {x: 1}
        dice: {attack: [6]}
        expect: {damage: {bo: {bludgeoning: 3}}, rulings: [level 4], traits: {bo: {cp: 9}}}

  - name: A blow that does not get through still Shocks, but Crushing has no wound to raise
    scene: *fight
    play:
      - maneuver: swing
        set: {actor.weapon: mace, target.tou: 6}
        choose: {x: 1}
        dice: {attack: [6]}
        expect: {damage: {}, rulings: [], traits: {bo: {cp: 9}}}

  - name: Draw adds its damage to a cut of 2 BS or more, and not to a thrust
    scene: *fight
    play:
      - maneuver: swing
        set: {actor.weapon.qualities: [{draw: 1}]}
        choose: {x: 2}
        dice: {attack: [7, 2]}
        expect: {damage: {bo: {cutting: 3}}, rulings: [level 3]}
      - {maneuver: swing, choose: {x: 2}, dice: {attack: [7, 7]}, expect: {damage: {bo: {cutting: 5}}, rulings: [level 5]}}
      - {maneuver: thrust, choose: {x: 2}, dice: {attack: [7, 7]}, expect: {damage: {bo: {piercing: 3}}}}

  - name: Draw works through cloth, but not through plate or mail
    scene: *fight
    play:
      - maneuver: swing
        set: {actor.weapon: saber, target.armor: [{cutting: 1}]}
        choose: {x: 2}
        dice: {attack: [7, 7]}
        expect: {damage: {bo: {cutting: 5}}}
      - maneuver: swing
        set: {target.armor: [{cutting: 1, hard: true}]}
        choose: {x: 2}
        dice: {attack: [7, 7]}
        expect: {damage: {bo: {cutting: 3}}}
      - maneuver: swing
        set: {target.armor: [{cutting: 1, mail: true}]}
        choose: {x: 2}
        dice: {attack: [7, 7]}
        expect: {damage: {bo: {cutting: 3}}}
