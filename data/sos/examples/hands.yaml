# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Two weapons, and what stays with each.
game: sos
examples:
  - name: An attack uses the main weapon, unless the other is named or only the other will do
    scene: &paired
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 2, adr: 3, per: 1, tou: 3, cp: 30, orientation: aggressive, weapon: arming-sword, off_hand: dagger}
        bo: {str: 4, agi: 2, adr: 3, per: 1, tou: 3, cp: 30, weapon: saber, off_hand: dagger}
    play:
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 3}}, traits: {ann: {cp: 29}}}}
      - {maneuver: swing, choose: {x: 1, hand: off_hand}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 1}}, traits: {ann: {cp: 26}}}}
      - {maneuver: dacian-rush, choose: {hand: weapon}, expect: {refused: needs a dagger}}
      - maneuver: dacian-rush
        choose: {x: 1, y: 1, rapid: 1}
        dice: {attack: [[2], [6], [6]], resist: [2]}
        expect: {damage: {bo: {piercing: 6}}}

  - name: A parry uses the TN and the reach of the weapon that makes it
    scene: *paired
    play:
      - {maneuver: swing, defense: parry, choose: {x: 1, defense.x: 1, defense.hand: off_hand}, dice: {attack: [7], defense: [8]}, expect: {success: true}}
      - {maneuver: swing, defense: parry, choose: {x: 1, defense.x: 1}, dice: {attack: [7], defense: [8]}, expect: {success: false}}
      - maneuver: melee-shoot
        set: {actor.off_hand: pistol, actor.mp: 1, target.cp: 10}
        defense: parry
        choose: {defense.x: 1, defense.hand: off_hand}
        dice: {attack: [7], defense: [9]}
        expect: {traits: {bo: {cp: 7}}, check: [situation.reach == H, not off_hand.loaded and weapon.loaded]}

  - name: Either weapon can make the Quick Defense against a Rapid Thrust
    scene: *paired
    play:
      - maneuver: thrust
        choose: {x: 1, hand: off_hand, rapid: 1, quick_x: 1, quick_with: parry}
        dice: {attack: [[6], [6]], defense: [9]}
        expect: {rolls: {defense: [1]}}
      - maneuver: thrust
        choose: {x: 1, hand: off_hand, rapid: 1, quick_x: 1, quick_with: parry, quick_hand: off_hand}
        dice: {attack: [[6], [6]], defense: [9]}
        expect: {rolls: {defense: [0]}}

  - name: A Beat binds only the weapon that it struck
    scene: *paired
    play:
      - {maneuver: beat, choose: {x: 1}, dice: {attack: [7]}}
      - {maneuver: swing, defense: parry, choose: {defense.hand: weapon}, expect: {refused: beaten aside}}
      - {maneuver: swing, defense: parry, choose: {x: 1, defense.x: 2}, dice: {attack: [7], defense: [8, 9]}, expect: {rolls: {defense: [1]}}}
      - {maneuver: beat, choose: {x: 1, target_hand: off_hand}, dice: {attack: [7]}}
      - {maneuver: swing, defense: parry, expect: {refused: beaten aside}}

  - name: A Beat goes for a weapon before a shield, even one in the off hand
    scene: *paired
    play:
      - maneuver: beat
        set: {target.weapon: none, target.shield: buckler}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {has: {bo: [weapon-beaten]}, lacks: {bo: [shield-beaten]}}

  - name: A beaten weapon stays beaten in its sheath, until Refresh
    scene: *paired
    play:
      - {maneuver: beat, set: {target.off_hand: none, target.sidearm: dagger}, choose: {x: 1}, dice: {attack: [7]}}
      - &redraw {maneuver: quickdraw, actor: bo, expect: {success: true}}
      - {maneuver: thrust, actor: bo, choose: {x: 1}, dice: {attack: [2]}, expect: {refused: false}}
      - {maneuver: end-action}
      - *redraw
      - {maneuver: swing, actor: bo, expect: {refused: beaten aside}}
      - {maneuver: end-action}
      - {maneuver: swing, actor: bo, choose: {x: 1}, dice: {attack: [2]}, expect: {refused: false}}

  - name: Break and Disarm take the weapon that they aim at, or the only one there is
    scene: *paired
    play:
      - maneuver: break
        set: {actor.str: 10}
        choose: {x: 1, target_hand: off_hand}
        dice: {attack: [7]}
        expect: {check: has(target.weapon) and not has(target.off_hand)}
      - {maneuver: disarm, choose: {target_hand: off_hand}, expect: {refused: no weapon in hand}}
      - maneuver: disarm
        set: {target.weapon: none, target.off_hand: mace}
        choose: {x: 1, fate: keep}
        dice: {attack: [7], resist: [2, 2]}
        expect: {traits: {ann: {carrying: [mace]}}, check: not has(target.off_hand)}

  - name: Losing one weapon leaves the grip on the other as it was
    scene: *paired
    play:
      - {maneuver: half-sword, actor: bo}
      - {maneuver: disarm, choose: {x: 1, target_hand: off_hand}, dice: {attack: [7], resist: [2, 2]}, expect: {has: {bo: [half-swording]}}}
      - {maneuver: half-sword, set: {actor.off_hand: javelin}}
      - {maneuver: weapon-throw, choose: {x: 1}, dice: {attack: [2]}, expect: {has: {ann: [half-swording]}, check: not has(off_hand)}}

  - name: A grip ends when its weapon is sheathed, or drops to its lanyard
    scene: *paired
    play:
      - {maneuver: half-sword, actor: bo, set: {bo.weapon: {like: saber, qualities: [lanyard]}}}
      - {maneuver: disarm, choose: {x: 1}, dice: {attack: [7], resist: [2, 2]}, expect: {lacks: {bo: [half-swording]}}}
      - {maneuver: half-sword, set: {actor.sidearm: dagger}}
      - {maneuver: end-action}
      - {maneuver: quickdraw, expect: {check: sidearm.reach == M}}

  - name: Half-Sword changes only the sword that is gripped, and letting go finds that sword
    scene: *paired
    play:
      - maneuver: half-sword
        set: {actor.off_hand: saber}
        choose: {hand: off_hand}
        expect: {check: weapon.reach == M and off_hand.reach == S}
      - {maneuver: butt-strike, choose: {hand: weapon}, expect: {refused: Half-Swording}}
      - {maneuver: pommel-strike, choose: {x: 1}, dice: {attack: [6]}, expect: {damage: {bo: {bludgeoning: 2}}}}
      - {maneuver: pommel-strike, choose: {x: 1, hand: off_hand}, dice: {attack: [6]}, expect: {damage: {bo: {bludgeoning: 3}}}}
      - {maneuver: end-action}
      - {maneuver: half-sword, expect: {lacks: {ann: [half-swording]}}}

  - name: A sword that is carried in the off hand can be turned for a Murder-Strike, if the other hand is free
    scene: *paired
    play:
      - {maneuver: murder-strike, set: {actor.weapon: dagger, actor.off_hand: saber}, expect: {refused: both hands free}}
      - {maneuver: murder-strike, set: {actor.weapon: none}, dice: {action: [2, 2, 2]}, expect: {success: false}}
      - {maneuver: swing, expect: {refused: still turning}}
      - {maneuver: end-action, expect: {check: off_hand.swing_type == bludgeoning}}

  - name: A weapon with Hand-Off leaves a hand for the shield, until it is Half-Sworded
    scene: *paired
    play:
      - &blocked
        maneuver: swing
        set: {target.weapon: longsword, target.off_hand: none, target.shield: buckler}
        defense: block
        choose: {x: 1, defense.x: 1}
        dice: {attack: [7], defense: [6]}
        expect: {success: false}
      - {maneuver: half-sword, actor: bo}
      - {maneuver: swing, defense: block, expect: {refused: leaves none for the shield}}
      - {maneuver: swing, defense: quick-defense, choose: {defense.with: block}, expect: {refused: leaves none for the shield}}

  - name: A two-handed weapon in either hand rules out the shield and the other weapon
    scene: *paired
    play:
      - {maneuver: swing, set: {target.weapon: none, target.off_hand: bill, target.shield: buckler}, defense: block, expect: {refused: both hands}}
      - {maneuver: dacian-rush, set: {actor.weapon: bill}, expect: {refused: other weapon takes both hands}}
      - {maneuver: quickdraw, set: {actor.sidearm: mace}, choose: {hand: off_hand}, expect: {refused: a hand to draw with}}
      - {maneuver: thrust, set: {actor.weapon: longsword}, choose: {x: 1, hand: off_hand}, dice: {attack: [2]}, expect: {refused: false}}

  - name: A Quickdraw can fill the off hand, and then only that weapon may be used
    scene: *paired
    play:
      - maneuver: quickdraw
        set: {actor.off_hand: none, actor.sidearm: dagger, actor.shield: buckler}
        choose: {hand: off_hand}
        expect: {refused: a hand to draw with}
      - maneuver: quickdraw
        set: {actor.shield: none}
        choose: {hand: off_hand}
        expect: {traits: {ann: {weapon: arming-sword, off_hand: dagger}}}
      - {maneuver: swing, choose: {hand: weapon}, expect: {refused: with that weapon}}
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 1}}}}

  - name: A Quickdraw recovers the weapon that dangles, in whichever hand
    scene: *paired
    play:
      - {maneuver: quickdraw, set: {actor.off_hand: {like: dagger, in_hand: false}, actor.sidearm: mace}, expect: {check: off_hand.in_hand}}

  - name: A scene says which weapon a condition is on, unless there is only one
    scene:
      combatants:
        ann: {weapon: saber, off_hand: saber, conditions: [{name: half-swording, weapon: off_hand}]}
        bo: {off_hand: saber, conditions: [half-swording]}
    play:
      - {maneuver: end-action, expect: {check: [weapon.reach == M, off_hand.reach == S, target.off_hand.reach == S]}}

  - name: A Feint pays for a Power Attack on top of the dearer activation cost, and keeps the larger one
    scene:
      combatants:
        ann: {str: 4, cp: 20, weapon: arming-sword}
        bo: {tou: 4, weapon: dagger}
      situation: {reach: M}
    play:
      # 1 die, 2 for the Feint, 2 for Break and 2 for the Power Attack.
      - {maneuver: feint, choose: {x: 1, declared: break, into: swing, into.power: 2}, dice: {attack: [2]}, expect: {traits: {ann: {cp: 13}}}}
      # STR 4 + 1 + BS 1 + 2 for the Power Attack, less TOU 4.
      - maneuver: feint
        choose: {x: 1, declared.power: 2, into.power: 0, new_aim: head}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 4}}, traits: {ann: {cp: 8}}}

  - name: An initiative test takes the declared attack, and says if it could not be made
    scene:
      combatants:
        ann: {adr: 5, cp: 9, weapon: arming-sword}
        bo: {adr: 5, cp: 9, weapon: dagger}
    play:
      - {maneuver: initiative-test, choose: {declared: feint}, expect: {refused: only after this test}}
      - maneuver: initiative-test
        choose: {declared: melee-shoot, against: melee-shoot}
        expect: {says: [ann could not make that attack, bo could not make that attack]}

  - name: A fighter can let go of a Half-Sword grip on a beaten sword
    scene:
      combatants:
        ann: {cp: 5, weapon: longsword, conditions: [half-swording, weapon-beaten]}
    play:
      - {maneuver: half-sword, expect: {lacks: {ann: [half-swording]}, has: {ann: [weapon-beaten]}}}
