# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Parry, block, void, Quick Defense and the initiative test.
game: sos
examples:
  - name: A parry rolls at the weapon's Parry TN, and BS is what the attack has left
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: arming-sword}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: mace, shield: heater}
    play:
      - maneuver: swing
        defense: parry
        choose: {x: 4, defense.x: 3}
        dice: {attack: [7, 8, 9, 2], defense: [8, 7, 3]}
        expect: {success: true, rolls: {defense: [1]}, damage: {bo: {cutting: 4}}, traits: {ann: {cp: 11}, bo: {cp: 8}}}

  - name: A tie goes to the defender
    scene: *fight
    play:
      - maneuver: swing
        defense: parry
        choose: {x: 2, defense.x: 2}
        dice: {attack: [7, 8], defense: [8, 10]}
        expect: {success: false, damage: {}}

  - name: A parry with a weapon longer than the attack's reach pays the difference
    scene: *fight
    play:
      - {maneuver: swing, set: {target.weapon: bill}, defense: parry, choose: {x: 1, defense.x: 3}, expect: {traits: {bo: {cp: 6}}}}

  - name: A block rolls at the shield's TN
    scene: *fight
    play:
      - maneuver: swing
        defense: block
        choose: {x: 1, defense.x: 3}
        dice: {attack: [7], defense: [6, 5, 9]}
        expect: {success: false, rolls: {defense: [2]}, traits: {bo: {cp: 8}}}

  - name: A void rolls at 8, and needs no gear
    scene: *fight
    play:
      - maneuver: swing
        set: {target.weapon: none, target.shield: none}
        defense: void
        choose: {x: 2, defense.x: 2}
        dice: {attack: [7, 7], defense: [8, 7]}
        expect: {rolls: {defense: [1]}, damage: {bo: {cutting: 3}}, traits: {bo: {cp: 9}}}

  - name: A defense without its gear, or without the CP, is refused
    scene: *fight
    play:
      - {maneuver: swing, defense: void, choose: {defense.x: 12}, expect: {refused: It takes 12 CP}}
      - {maneuver: swing, set: {target.shield: none}, defense: block, expect: {refused: Block needs a shield}}
      - {maneuver: swing, set: {target.weapon: none}, defense: parry, expect: {refused: Parry needs a weapon}}
      - {maneuver: swing, defense: quick-defense, choose: {defense.with: block}, expect: {refused: true}}

  - name: A Quick Defense is a void, a block or a parry for 2 more CP at +1 TN
    scene: *fight
    play:
      - maneuver: swing
        defense: quick-defense
        choose: {x: 1, defense.x: 2}
        dice: {attack: [2], defense: [9, 8]}
        expect: {rolls: {defense: [1]}, traits: {bo: {cp: 7}}}
      - maneuver: swing
        defense: quick-defense
        choose: {x: 1, defense.x: 2, defense.with: block}
        dice: {attack: [2], defense: [7, 6]}
        expect: {rolls: {defense: [1]}, traits: {bo: {cp: 3}}}
      - maneuver: swing
        set: {target.cp: 11, target.weapon: longsword}
        defense: quick-defense
        choose: {x: 1, defense.x: 2, defense.with: parry}
        dice: {attack: [2], defense: [8, 7]}
        expect: {rolls: {defense: [1]}, traits: {bo: {cp: 6}}}

  - name: An initiative test is ADR against ADR at TN 7, costs nothing, and gives the winner the Initiative
    scene: &level
      situation: {reach: M}
      combatants:
        ann: {adr: 4, cp: 15, weapon: arming-sword}
        bo: {adr: 3, cp: 11, weapon: arming-sword}
    play:
      - maneuver: initiative-test
        dice: {action: [7, 6, 2, 1], resist: [7, 10, 6]}
        expect:
          success: false
          rolls: {action: [1], resist: [2]}
          traits: {ann: {cp: 15, initiative: false}, bo: {cp: 11, initiative: true}}
          says: bo attacks first
      - maneuver: initiative-test
        dice: {action: [7, 8, 2, 1], resist: [7, 3, 6]}
        expect: {success: true, traits: {ann: {initiative: true}, bo: {initiative: false}}, says: ann attacks first}

  - name: A tied initiative test is a ruling
    scene: *level
    play:
      - maneuver: initiative-test
        dice: {action: [7, 6, 2, 1], resist: [7, 3, 6]}
        expect: {success: false, rulings: [tied], traits: {ann: {initiative: true}, bo: {initiative: true}}}

  - name: Six thrusting maneuvers each add one die to the initiative test, for either side
    scene: *level
    play:
      - maneuver: initiative-test
        choose: {declared: thrust, against: joint-thrust}
        dice: &five-against-four {action: [1, 2, 3, 4, 7], resist: [1, 2, 8, 9]}
        expect: &both-extra {rolls: {action: [1], resist: [2]}}
      - {maneuver: initiative-test, set: {situation.reach: none}, choose: {declared: push-cut, against: pommel-strike}, dice: *five-against-four, expect: *both-extra}
      - {maneuver: initiative-test, choose: {declared: melee-shoot, against: weapon-throw}, dice: *five-against-four, expect: *both-extra}

  - name: A Beat rolls its whole ADR for initiative, however far it must reach
    scene: *level
    play:
      - maneuver: initiative-test
        set: {situation.reach: LL}
        choose: {declared: beat, against: beat}
        dice: {action: [7, 7, 7, 7], resist: [7, 7, 7]}
        expect: {success: true, says: reach cost does not count}

  - name: Each side loses an initiative die for each step that its own attack must reach
    scene: *level
    play:
      - maneuver: initiative-test
        set: {actor.weapon: bill, target.weapon: mace}
        dice: {action: [7, 7], resist: [7, 7]}
        expect: {rolls: {action: [2], resist: [2]}}
      - maneuver: initiative-test
        set: {situation.reach: H}
        choose: {against: pommel-strike}
        dice: {resist: [7, 7, 7, 7]}
        expect: {rolls: {action: [0], resist: [4]}}

  - name: The reach that counts for initiative is that of the weapon that is used, and an empty hand has none
    scene: *level
    play:
      - maneuver: initiative-test
        set: {actor.off_hand: dagger, target.weapon: pistol, target.off_hand: mace}
        choose: {hand: off_hand}
        dice: {action: [7, 7], resist: [7, 7]}
        expect: {rolls: {action: [2], resist: [2]}}
      - maneuver: initiative-test
        set: {actor.weapon: pistol, target.weapon: none, target.off_hand: none}
        dice: {action: [7, 7], resist: [7, 7, 7]}
        expect: {rolls: {action: [2], resist: [3]}}
      - {maneuver: initiative-test, set: {actor.off_hand: none}, dice: {action: [7, 7, 7, 7]}, expect: {rolls: {action: [4]}}}
