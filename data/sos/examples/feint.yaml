# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Feint.
game: sos
examples:
  - name: A Feint turns a declared Swing into a Thrust for 2 CP, and the defense is at +1 TN
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: saber}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - maneuver: feint
        defense: parry
        choose: {x: 4, defense.x: 2}
        dice: {attack: [8, 9, 10, 7], defense: [8, 7]}
        expect: {success: true, rolls: {attack: [3], defense: [1]}, damage: {bo: {piercing: 3}}, traits: {ann: {cp: 9}, bo: {cp: 9}}}

  - name: A defender who pays 2 CP keeps their TN
    scene: *fight
    play:
      - maneuver: feint
        defense: parry
        choose: {x: 1, answered: true, defense.x: 1}
        dice: {attack: [8], defense: [7]}
        expect: {success: false, traits: {ann: {cp: 12}, bo: {cp: 8}}}

  - name: The 2 CP need a defense, and a pool that can pay for both
    scene: *fight
    play:
      - {maneuver: feint, choose: {answered: true}, expect: {refused: only with a defense}}
      - {maneuver: feint, defense: void, choose: {answered: true, defense.x: 10}, expect: {refused: It takes 12 CP}}

  - name: Each die that is bought costs 2 CP, as far as the pool goes
    scene: *fight
    play:
      - {maneuver: feint, choose: {x: 2, buy: 6}, expect: {refused: It takes 16 CP}}
      - {maneuver: feint, choose: {x: 1, buy: 2}, dice: {attack: [8, 8, 8]}, expect: {damage: {bo: {piercing: 4}}, traits: {ann: {cp: 8}}}}

  - name: A Feint may change the aim alone, or both the aim and the kind
    scene: *fight
    play:
      - maneuver: feint
        choose: {x: 1, aim: head, new_aim: upper_leg}
        dice: {attack: [7], location: [5]}
        expect: {rulings: [cutting wound to the thigh]}
      - maneuver: feint
        choose: {x: 1, into: thrust, new_aim: head}
        dice: {attack: [8], location: [5]}
        expect: {rulings: [piercing wound to the face]}

  - name: A Feint must change something, and an attack on gear has no aim to change
    scene: *fight
    play:
      - {maneuver: feint, choose: {into: swing}, expect: {refused: must change}}
      - {maneuver: feint, choose: {declared: break, into: break, new_aim: head}, expect: {refused: must change}}
      - {maneuver: feint, choose: {into: deep-draw-cut}, expect: {refused: must change}}
      - {maneuver: feint, choose: {x: 1, into: deep-draw-cut, new_aim: head}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 5}}}}
      - maneuver: feint
        choose: {x: 1, declared: deep-draw-cut, into: swing, new_aim: head}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 3}}}

  - name: Feinting out of a thrust needs Fluid Thrusts
    scene: *fight
    play:
      - {maneuver: feint, choose: {declared: thrust}, expect: {refused: Fluid Thrusts}}
      - maneuver: feint
        set: {actor.weapon: longsword}
        choose: {x: 1, declared: thrust}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 4}}, traits: {ann: {cp: 11}}}

  - name: Both attacks must be swings or thrusts that the fighter could make
    scene: *fight
    play:
      - {maneuver: feint, choose: {into: half-sword}, expect: {refused: swinging or thrusting}}
      - {maneuver: feint, choose: {declared: hook}, expect: {refused: must itself be allowed}}
      - {maneuver: feint, choose: {into: hook}, expect: {refused: Hook quality}}

  - name: The dearer of the two activation costs is paid, and the new attack keeps its own choices
    scene: *fight
    play:
      - {maneuver: feint, choose: {x: 1, declared: break, into: push-cut}, dice: {attack: [2]}, expect: {traits: {ann: {cp: 10}}}}
      - {maneuver: feint, choose: {x: 1, into: push-cut}, dice: {attack: [2]}, expect: {traits: {ann: {cp: 6}}}}
      - maneuver: feint
        choose: {x: 1, new_aim: head, into.power: 2}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 5}}, traits: {ann: {cp: 1}}}

  - name: A Feint into a Dacian Rush works on the defense against its thrust
    scene: *fight
    play:
      - maneuver: feint
        set: {actor.weapon: dagger, situation.reach: H}
        defense: void
        choose: {x: 1, into: dacian-rush, into.y: 1, defense.x: 2}
        dice: {attack: [[2], [6]], resist: [2, 2, 2], defense: [9, 8]}
        expect: {rolls: {defense: [1]}, traits: {ann: {cp: 9}, bo: {cp: 9}}}
      - maneuver: feint
        defense: void
        choose: {x: 1, into: dacian-rush, into.y: 1, answered: true, defense.x: 2}
        dice: {attack: [[2], [6]], resist: [2, 2, 2], defense: [9, 8]}
        expect: {rolls: {defense: [2]}, traits: {bo: {cp: 5}}}

  - name: With no dice chosen, a Feint keeps 2 CP back and rolls half of the rest
    scene: *fight
    play:
      - {maneuver: feint, set: {actor.cp: 14}, expect: {traits: {ann: {cp: 7}}}}
      - {maneuver: feint, set: {actor.cp: 3}, expect: {traits: {ann: {cp: 0}}}}
      - {maneuver: feint, set: {actor.cp: 1}, expect: {refused: It takes 3 CP}}

  - name: A Hook may be feinted from a swing to a thrust, or from the legs to the shield, but not into itself
    scene: &hooking
      situation: {reach: VL}
      combatants:
        ann: {str: 4, cp: 30, weapon: bill}
        bo: {agi: 2, tou: 3, cp: 9, shield: heater}
    play:
      - {maneuver: feint, choose: {declared: hook, into: hook}, expect: {refused: must change}}
      - {maneuver: feint, choose: {declared: hook, declared.at: shield, into: hook}, expect: {refused: must change}}
      - {maneuver: feint, choose: {declared: hook, declared.at: shield, into: hew}, expect: {refused: must change}}
      - {maneuver: feint, choose: {x: 1, declared: hook, into: hook, into.at: shield}, dice: {attack: [2]}, expect: {traits: {ann: {cp: 26}}}}
      - maneuver: feint
        choose: {x: 1, declared: hook, declared.at: shield, into: hook, into.by: thrust}
        dice: {attack: [7], resist: [7, 7]}
        expect: {has: {bo: [shield-hooked]}, lacks: {bo: [prone]}}

  - name: A swing may be feinted from the body to the footing, the shield or the weapon, and from one weapon to the other
    scene: *hooking
    play:
      - {maneuver: feint, choose: {x: 1, into: hook}, dice: {attack: [2]}, expect: {refused: false}}
      - {maneuver: feint, choose: {x: 1, into: hew}, dice: {attack: [7]}, expect: {check: target.shield.durability == 8}}
      - maneuver: feint
        set: {target.shield: none, target.weapon: saber, target.off_hand: dagger}
        choose: {declared: break, into: disarm}
        expect: {refused: must change}
      - maneuver: feint
        choose: {x: 1, declared: disarm, into: disarm, into.target_hand: off_hand}
        dice: {attack: [8], resist: [2, 2]}
        expect: {check: has(target.weapon) and not has(target.off_hand)}

  - name: A Joint Thrust may be feinted to another Weak Spot, but not to the same one
    scene:
      combatants:
        ann: {str: 4, cp: 20, weapon: longsword}
        bo: {tou: 3, armor: [{piercing: 5, hard: true, weak_spots: [knee, elbow]}]}
    play:
      - {maneuver: feint, choose: {declared: joint-thrust, into: joint-thrust, into.spot: knee}, expect: {refused: must change}}
      - {maneuver: feint, choose: {declared: joint-thrust, declared.spot: elbow, into: joint-thrust}, expect: {refused: must change}}
      - {maneuver: feint, choose: {declared: joint-thrust, new_aim: head}, expect: {refused: must change}}
      - maneuver: feint
        choose: {x: 1, declared: joint-thrust, into: joint-thrust, into.spot: elbow}
        dice: {attack: [8]}
        expect: {rulings: [level 2 piercing wound to the elbow], traits: {ann: {cp: 15}}}

  - name: A Dacian Rush may be feinted to another aim, and keeps the dice of its thrust
    scene:
      situation: {reach: H}
      combatants:
        ann: {str: 3, cp: 20, weapon: {like: dagger, qualities: [fluid_thrusts]}}
        bo: {per: 1, tou: 3, cp: 9}
    play:
      - maneuver: feint
        choose: {x: 1, declared: dacian-rush, declared.y: 3, new_aim: lower_leg}
        dice: {attack: [[2], [6, 2, 2]], resist: [2], location: [1]}
        expect: {rulings: [level 2 piercing wound to the foot], traits: {ann: {cp: 12}}}

  - name: A Power Attack that was paid for carries over, to another aim or into a thrust
    scene: *fight
    play:
      - maneuver: feint
        choose: {x: 1, declared.power: 2, new_aim: head}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 5}}, traits: {ann: {cp: 10}}}
      - maneuver: feint
        choose: {x: 1, declared.power: 2}
        dice: {attack: [8]}
        expect: {damage: {bo: {piercing: 4}}, traits: {ann: {cp: 5}}}
      - maneuver: feint
        choose: {x: 1, declared.power: 1, into: push-cut}
        dice: {attack: [8]}
        expect: {damage: {bo: {cutting: 3}}, traits: {ann: {cp: 0}}}

  - name: A Power Attack also carries into a blow at a shield, and into the thrust of a Dacian Rush
    scene: *hooking
    play:
      - {maneuver: feint, choose: {x: 1, declared.power: 2, into: hew}, dice: {attack: [7]}, expect: {check: not has(target.shield)}}
      - maneuver: feint
        set: {actor.weapon: dagger, situation.reach: H, target.per: 1}
        choose: {x: 1, declared.power: 2, into: dacian-rush, into.y: 1}
        dice: {attack: [[2], [6]], resist: [2]}
        expect: {damage: {bo: {piercing: 5}}}

  - name: The dice and the aims may be given for either attack, so long as they agree
    scene: *fight
    play:
      - {maneuver: feint, choose: {declared.x: 2, into.x: 3}, expect: {refused: cannot differ}}
      - {maneuver: feint, choose: {declared.aim: head, into: swing}, expect: {refused: must change}}
      - maneuver: feint
        choose: {declared.x: 2, into.aim: upper_leg}
        dice: {attack: [7, 2], location: [5]}
        expect: {rulings: [cutting wound to the thigh], traits: {ann: {cp: 11}}}

  - name: A Feint is made with one weapon, whichever can make both attacks
    scene: *fight
    play:
      - {maneuver: feint, choose: {declared.hand: weapon, into.hand: off_hand}, expect: {refused: cannot differ}}
      - maneuver: feint
        set: {actor.weapon: mace, actor.off_hand: saber}
        choose: {x: 1}
        dice: {attack: [8]}
        expect: {damage: {bo: {piercing: 2}}}
      - {maneuver: feint, choose: {hand: weapon}, expect: {refused: Thrust TN}}

  - name: A parry pays for the reach that it was declared against, whatever the Feint turns the attack into
    scene: *fight
    play:
      # At M against M all 11 CP are dice. Against the Pommel Strike's H it would have cost 2 more.
      - maneuver: feint
        defense: parry
        choose: {x: 1, into: pommel-strike, defense.x: 11}
        dice: {attack: [2], defense: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]}
        expect: {traits: {bo: {cp: 0}}}
      # Declared against the dagger's H, it pays 2 for the sword's M.
      - maneuver: feint
        defense: parry
        set: {ann.weapon: dagger, ann.cp: 15, bo.cp: 11}
        choose: {x: 1, defense.x: 1}
        dice: {attack: [2], defense: [2]}
        expect: {traits: {bo: {cp: 8}}}
