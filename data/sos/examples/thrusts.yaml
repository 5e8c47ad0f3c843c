# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Thrust, Rapid Thrust, Joint Thrust and Pommel Strike.
game: sos
examples:
  - name: A Thrust rolls at Thrust TN, and does STR + Thrust damage + BS of the weapon's type
    scene: &fight
      situation: {reach: H}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: dagger}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - maneuver: thrust
        choose: {x: 3}
        dice: {attack: [6, 5, 9]}
        expect: {rolls: {attack: [2]}, damage: {bo: {piercing: 4}}, traits: {ann: {cp: 12}}}
      - {maneuver: thrust, set: {actor.weapon: mace}, expect: {refused: It needs a weapon with a Thrust TN}}

  - name: After a hit, a Rapid Thrust costs its dice and 2 more, keeps the aim, and does not meet the first defense
    scene: *fight
    play:
      - maneuver: thrust
        defense: void
        choose: {x: 2, rapid: 1, aim: lower_leg, defense.x: 1}
        dice: {attack: [[6, 6], [7]], defense: [2], location: [[1], [5]]}
        expect:
          damage: {bo: {piercing: 7}}
          rolls: {attack: [2, 1], defense: [0]}
          traits: {ann: {cp: 10}, bo: {cp: 10}}
          rulings: [to the foot, to the shin]

  - name: After a miss there is no Rapid Thrust, and nothing is paid for it
    scene: *fight
    play:
      - {maneuver: thrust, choose: {x: 2, rapid: 3}, dice: {attack: [5, 2]}, expect: {rolls: {attack: [0]}, traits: {ann: {cp: 13}}}}

  - name: Only a Quick Defense answers a Rapid Thrust, and stopping it does not undo the first hit
    scene: *fight
    play:
      - maneuver: thrust
        choose: {x: 1, rapid: 1, quick_x: 1}
        dice: {attack: [[6], [6]], defense: [9]}
        expect: {success: true, damage: {bo: {piercing: 3}}, traits: {ann: {cp: 11}, bo: {cp: 8}}}
      - maneuver: thrust
        choose: {x: 1, rapid: 1, quick_x: 2, quick_with: parry}
        dice: {attack: [[6], [6]], defense: [8, 7]}
        expect: {rolls: {defense: [1]}, damage: {bo: {piercing: 3}}, traits: {bo: {cp: 2}}}

  - name: A Rapid Thrust needs a weapon of Short reach or less
    scene: *fight
    play:
      - {maneuver: thrust, set: {actor.weapon.reach: M}, choose: {x: 1, rapid: 1}, expect: {refused: Short reach or less}}
      - maneuver: thrust
        set: {actor.weapon.reach: S}
        choose: {x: 1, rapid: 1}
        dice: {attack: [[6], [6]]}
        expect: {damage: {bo: {piercing: 6}}, traits: {ann: {cp: 10}}}

  - name: A Rapid Thrust that the pool could not pay for is refused beforehand
    scene: *fight
    play:
      - {maneuver: thrust, set: {actor.cp: 4}, choose: {x: 2, rapid: 1}, expect: {refused: 2 more CP}}
      - {maneuver: thrust, choose: {x: 1, rapid: 1}, dice: {attack: [[6], [2]]}, expect: {traits: {ann: {cp: 0}}}}

  - name: A Joint Thrust costs 2 more at +1 TN, adds half of STR, and passes the plate at its Weak Spot with no location roll
    scene: &plate
      situation: {reach: L}
      combatants:
        ann: {str: 5, cp: 15, weapon: longsword}
        bo: {tou: 3, cp: 11, armor: [&plate-layer {piercing: 8, hard: true, weak_spots: [elbow, knee]}]}
    play:
      - maneuver: joint-thrust
        choose: {x: 3, spot: knee}
        dice: {attack: [8, 7, 10]}
        expect: {damage: {bo: {piercing: 3}}, rolls: {location: []}, traits: {ann: {cp: 10}}, rulings: [to the knee]}

  - name: With no spot chosen, a Joint Thrust takes the first Weak Spot of the first layer that has one
    scene: *plate
    play:
      - maneuver: joint-thrust
        set: {target.armor: [{covers: [foot]}, {weak_spots: [groin]}, *plate-layer]}
        choose: {x: 1}
        dice: {attack: [8]}
        expect: {says: lands on the groin}
      - {maneuver: joint-thrust, set: {target.armor: [{weak_spots: [hip]}]}, choose: {x: 1}, dice: {attack: [8]}, expect: {says: lands on the hip}}
      - {maneuver: joint-thrust, set: {target.armor: [*plate-layer]}, choose: {x: 1}, dice: {attack: [8]}, expect: {says: lands on the elbow}}

  - name: An ordinary Thrust that lands on a Weak Spot still meets the plate
    scene: *plate
    play:
      - {maneuver: thrust, choose: {x: 1, aim: upper_arm}, dice: {attack: [7], location: [1]}, expect: {success: true, damage: {}}}

  - name: What lies under the plate still protects, and AP Thrust helps only if that is Hard
    scene: *plate
    play:
      - maneuver: joint-thrust
        set: {actor.weapon.qualities: [{ap_thrust: 1}], target.armor: [*plate-layer, {piercing: 2}]}
        choose: {x: 3}
        dice: {attack: [8, 9, 10]}
        expect: {damage: {bo: {piercing: 2}}}
      - maneuver: joint-thrust
        set: {target.armor: [*plate-layer, {piercing: 2, mail: true}]}
        choose: {x: 3}
        dice: {attack: [8, 9, 10]}
        expect: {damage: {bo: {piercing: 3}}}

  - name: A Thin Blade makes a Joint Thrust at its plain Thrust TN, and ignores 3 of the mail beneath
    scene: *plate
    play:
      - maneuver: joint-thrust
        set: {actor.weapon.qualities: [thin_blade], target.armor: [*plate-layer, {piercing: 4, mail: true}]}
        choose: {x: 3}
        dice: {attack: [7, 6, 10]}
        expect: {damage: {bo: {piercing: 2}}}

  - name: Half-Swording gives a Joint Thrust all of STR and a Thin Blade
    scene: *plate
    play:
      - {maneuver: half-sword, set: {target.armor: [*plate-layer, {piercing: 4, mail: true}]}}
      - {maneuver: joint-thrust, choose: {x: 3}, dice: {attack: [7, 6, 10]}, expect: {damage: {bo: {piercing: 5}}, traits: {ann: {cp: 8}}}}
      - {maneuver: thrust, choose: {x: 1}, dice: {attack: [7], location: [5]}, set: {target.armor: [mail-shirt]}, expect: {damage: {bo: {piercing: 2}}}}

  - name: A Joint Thrust needs a Weak Spot, and a point that pierces
    scene: *plate
    play:
      - {maneuver: joint-thrust, choose: {spot: chest}, expect: {refused: no Weak Spot}}
      - {maneuver: joint-thrust, set: {actor.weapon.thrust_type: bludgeoning}, expect: {refused: pierces}}
      - {maneuver: joint-thrust, set: {actor.weapon: longsword, target.armor: []}, expect: {refused: no Weak Spot}}

  - name: A Pommel Strike is a thrust at Hand reach and TN 6, for STR + BS bludgeoning
    scene: *plate
    play:
      - maneuver: pommel-strike
        set: {target.armor: []}
        choose: {x: 3, aim: head}
        dice: {attack: [6, 5, 2], location: [4]}
        expect:
          damage: {bo: {bludgeoning: 3}}
          traits: {ann: {cp: 9}, bo: {cp: 11}}
          check: situation.reach == H
          rulings: [to the face]

  - name: Half-Swording adds 1 to a Pommel Strike's damage
    scene: *plate
    play:
      - {maneuver: half-sword}
      - {maneuver: pommel-strike, choose: {x: 1}, dice: {attack: [6]}, expect: {damage: {bo: {bludgeoning: 4}}}}

  - name: A Superior Pommel Strike adds 2 + BS Stun on the face or the upper head, and nowhere else
    scene: *plate
    play:
      - maneuver: pommel-strike
        set: {actor.superiors: [pommel-strike]}
        choose: {x: 1, aim: head}
        dice: {attack: [6], location: [3]}
        expect: {traits: {bo: {cp: 11}}}
      - {maneuver: pommel-strike, choose: {x: 1, aim: head}, dice: {attack: [6], location: [7]}, expect: {traits: {bo: {cp: 8}}}}
      - {maneuver: pommel-strike, choose: {x: 2, aim: head}, dice: {attack: [6, 9], location: [8]}, expect: {traits: {bo: {cp: 4}}}}
      - {maneuver: pommel-strike, choose: {x: 1, aim: head}, dice: {attack: [5]}, expect: {traits: {bo: {cp: 4}}}}

  - name: A Pommel Strike needs a sword, or another weapon with a pommel
    scene: *fight
    play:
      - {maneuver: pommel-strike, expect: {refused: with a pommel}}
      - {maneuver: pommel-strike, set: {actor.weapon.qualities: [pommel]}, choose: {x: 1}, dice: {attack: [6]}, expect: {success: true}}
