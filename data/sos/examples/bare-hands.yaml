# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Punches and kicks, and what ends when a weapon leaves the hand or its owner falls.
game: sos
examples:
  - name: A punch is at H reach and TN 6 for STR - 2 + BS, and takes nothing from a weapon in the hand
    scene: &brawl
      situation: {reach: M}
      combatants:
        ann: {str: 5, agi: 2, adr: 3, tou: 3, cp: 20, weapon: mace}
        bo: {str: 4, agi: 2, adr: 2, tou: 3, cp: 20, initiative: false}
    play:
      - maneuver: punch
        choose: {x: 3}
        dice: {attack: [6, 6, 5], location: [5]}
        expect: {damage: {bo: {bludgeoning: 2}}, traits: {ann: {cp: 15}, bo: {cp: 20}}, rulings: [level 2 bludgeoning wound to the chest]}

  - name: A fighter with no weapon can void, and kick at S reach and TN 7 for STR + BS
    scene: *brawl
    fight: true
    play:
      - {maneuver: swing, defense: void, choose: {x: 1, defense.x: 1}, dice: {attack: [2], defense: [8]}, expect: {up: bo}}
      - maneuver: kick
        choose: {x: 2}
        dice: {attack: [7, 6], location: [5]}
        expect: {damage: {ann: {bludgeoning: 2}}, says: CP 19 -> 16, rulings: [to the side]}

  - name: A weapon that was kept from a Disarm can be taken in hand, and the old one is put away
    scene: *brawl
    play:
      - {maneuver: change-weapon, choose: {kept: true}, expect: {refused: kept no weapon}}
      - {maneuver: disarm, set: {bo.weapon: saber}, choose: {x: 1, fate: keep}, dice: {attack: [8], resist: [2, 2]}}
      - {maneuver: change-weapon, expect: {traits: {ann: {weapon: saber, sidearm: mace}}, check: count(carrying) == 0}}

  - name: With a sidearm, a kept weapon must be asked for, and of two that are alike only one is taken
    scene: *brawl
    play:
      - maneuver: change-weapon
        set: {ann.sidearm: dagger, ann.carrying: [saber, saber, javelin]}
        expect: {traits: {ann: {weapon: dagger, sidearm: mace}}, check: count(carrying) == 3}
      - {maneuver: change-weapon, choose: {kept: true}, expect: {traits: {ann: {weapon: javelin, sidearm: mace}}, says: drops the dagger}}
      - {maneuver: change-weapon, choose: {to: saber}, expect: {traits: {ann: {weapon: saber}}, check: count(carrying) == 1}}

  - name: A weapon that dangles is drawn again, and not put away
    scene: *brawl
    play:
      - {maneuver: change-weapon, set: {ann.weapon.in_hand: false}, expect: {check: weapon.in_hand and not has(sidearm)}}

  - name: A grip ends when the fighter goes down
    scene: *brawl
    play:
      - {maneuver: half-sword, actor: bo, set: {bo.weapon: longsword}}
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [6]}, expect: {check: target.felled, lacks: {bo: [half-swording]}}}

  - name: One who goes down does not finish a Quickdraw that was put off
    scene: *brawl
    play:
      - maneuver: dacian-rush
        set: {ann.weapon: dagger, bo.per: 1, bo.sidearm: dagger}
        choose: {x: 1, y: 1, quickdraw: true}
        dice: {attack: [[2], [6]], resist: [2]}
      - {maneuver: kick, choose: {x: 3}, dice: {attack: [7, 7, 7]}, expect: {lacks: {bo: [quickdraw-delayed]}}}

  - name: One who throws the weapon that they have just Quickdrawn is empty-handed, and may void
    scene: *brawl
    play:
      - {maneuver: quickdraw, actor: bo, set: {bo.sidearm: javelin}, dice: {action: [7, 7]}}
      - {maneuver: weapon-throw, actor: bo, choose: {x: 1}, dice: {attack: [2]}, expect: {check: not has(weapon), lacks: {bo: [quickdrawn]}}}
      - {maneuver: swing, defense: void, choose: {x: 1, defense.x: 1}, expect: {refused: false}}
