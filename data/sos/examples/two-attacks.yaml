# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# An attack that is answered with an attack, and Steal Initiative.
game: sos
scenes:
  two-swords:
    situation: {reach: M}
    combatants:
      ann: {str: 4, agi: 2, adr: 3, per: 2, tou: 4, cp: 12, weapon: arming-sword}
      bo: {like: ann, adr: 2, initiative: false}
  two-daggers:
    situation: {reach: H}
    combatants:
      ann: {str: 3, agi: 2, adr: 3, per: 1, tou: 4, cp: 12, weapon: dagger}
      bo: {like: ann, adr: 2, initiative: false}

examples:
  - name: The one with the Initiative lands first and the other follows, with no test, and that is the Action for both
    scene: two-swords
    fight: true
    play:
      - maneuver: swing
        defense: thrust
        choose: {x: 2, defense.x: 3}
        dice: {attack: [[7, 2], [7, 7, 7]]}
        expect:
          damage: {bo: {cutting: 2}, ann: {piercing: 3}}
          rolls: {action: []}
          traits: {ann: {cp: 10}, bo: {cp: 9}}
          up: ann
          check: situation.action == 2

  - name: An answer lands first if it has the Initiative, and an attack that is never made is still paid for
    scene: two-swords
    play:
      - maneuver: swing
        actor: bo
        defense: swing
        choose: {x: 3, defense.x: 4}
        dice: {attack: [7, 7, 7, 7]}
        expect: {success: false, damage: {bo: {cutting: 5}}, traits: {ann: {cp: 8}, bo: {cp: 9, acted: true}}}

  - name: An answer must be within the pool, and the first hit's Stun and reach take nothing from it
    scene: two-swords
    play:
      - {maneuver: swing, defense: swing, choose: {defense.x: 13}, expect: {refused: It takes 13 CP}}
      - maneuver: swing
        set: {ann.weapon: mace, bo.cp: 2}
        defense: thrust
        choose: {x: 1, defense.x: 2}
        dice: {attack: [[6], [7, 7]]}
        expect: {damage: {bo: {bludgeoning: 2}, ann: {piercing: 2}}, traits: {ann: {cp: 10}, bo: {cp: 0, stun: 2}}}

  - name: If both have the Initiative a test orders them, with a thrust's extra die and a die less for each step of reach
    scene: two-swords
    play:
      - maneuver: swing
        set: {bo.initiative: true, ann.weapon: mace}
        defense: thrust
        choose: {x: 1, defense.x: 1}
        dice: {action: [7, 2], resist: [7, 7, 2], attack: [[7], [2]]}
        expect: {damage: {ann: {piercing: 1}}, traits: {ann: {initiative: false}, bo: {initiative: true}}}

  - name: If neither has it they are ordered in the same way, and a tie is rolled again
    scene: two-swords
    play:
      - maneuver: thrust
        set: {ann.initiative: false, bo.weapon: mace}
        defense: swing
        choose: {x: 1, defense.x: 1}
        dice: {action: [[7, 2, 2, 2], [7, 2, 2, 2]], resist: [[7], [2]], attack: [[7], [2]]}
        expect: {damage: {bo: {piercing: 1}}, rolls: {action: [1, 1]}, traits: {ann: {initiative: true}}}

  - name: With no dice on either side, the tie is rolled with one each
    scene: two-daggers
    play:
      - maneuver: swing
        set: {bo.initiative: true, situation.reach: L}
        defense: swing
        choose: {x: 1, defense.x: 1}
        dice: {action: [[], [2]], resist: [[], [7]], attack: [[2], [2]]}
        expect: {rolls: {action: [0, 0], resist: [0, 1]}, traits: {ann: {initiative: false}}}

  - name: In the first Action the bolder lands first with no test, and later there is one
    scene: two-swords
    play:
      - maneuver: swing
        set: {bo.initiative: true, ann.orientation: cautious}
        defense: swing
        choose: &one-each {x: 1, defense.x: 1}
        dice: {attack: [[7], [2]]}
        expect: {damage: {ann: {cutting: 2}}, rolls: {action: []}}
      - maneuver: swing
        set: {ann.initiative: true, situation.action: 2}
        defense: swing
        choose: *one-each
        dice: {action: [7, 2, 2], resist: [2, 2], attack: [[7], [2]]}
        expect: {damage: {bo: {cutting: 2}}}

  - name: The bolder also lands first if they are the one who declares, and neither had the Initiative
    scene: two-swords
    play:
      - maneuver: swing
        set: {ann.initiative: false, bo.orientation: cautious, bo.initiative: false}
        defense: swing
        choose: *one-each
        dice: {attack: [[7], [2]]}
        expect: {damage: {bo: {cutting: 2}}, rolls: {action: []}}
      - maneuver: swing
        set: {bo.initiative: true}
        defense: swing
        choose: *one-each
        dice: {attack: [[2], [7]]}
        expect: {damage: {ann: {cutting: 2}}, rolls: {action: []}}

  - name: Drawing another weapon does not bring back an attack that was lost
    scene: two-swords
    play:
      - {maneuver: disarm, defense: swing, choose: *one-each, dice: {attack: [7], resist: [2, 2]}}
      - {maneuver: change-weapon, actor: bo, choose: {to: saber}}
      - {maneuver: swing, actor: bo, choose: {x: 2}, dice: {attack: [2, 2]}, expect: {traits: {bo: {cp: 9}}}}

  - name: One who is disarmed first makes no attack, and what they paid buys no other
    scene: two-swords
    play:
      - maneuver: disarm
        set: {bo.off_hand: saber}
        defense: swing
        choose: {x: 1, defense.x: 3}
        dice: {attack: [7], resist: [2, 2]}
        expect: {rolls: {attack: [1]}, traits: {ann: {cp: 10}, bo: {cp: 9, acted: true}}}
      - {maneuver: swing, actor: bo, choose: {x: 2}, dice: {attack: [2, 2]}, expect: {traits: {bo: {cp: 7}}}}

  - name: An answer that is beaten aside has still used the Action
    scene:
      situation: {reach: M}
      combatants:
        ann: {str: 4, adr: 5, tou: 4, cp: 12, weapon: arming-sword}
        al: {like: ann, adr: 4}
        bo: {like: ann, adr: 2, initiative: false}
      sides: {two: [ann, al], one: [bo]}
    fight: true
    play:
      - {maneuver: beat, target: bo, defense: swing, choose: *one-each, dice: {attack: [7]}, expect: {up: al, traits: {bo: {cp: 10}}}}
      - {maneuver: swing, target: bo, defense: kick, expect: {refused: true}}
      - {maneuver: change-weapon, actor: bo, expect: {refused: already had}}

  - name: The attack that was paid for is the one with that hand, whichever weapon the answer aims at
    scene: two-swords
    play:
      - maneuver: swing
        set: {ann.off_hand: saber}
        defense: disarm
        choose: {x: 2, hand: off_hand, defense.x: 1, defense.target_hand: weapon}
        dice: {attack: [[2, 2], [2]]}
        expect: {traits: {ann: {cp: 10}, bo: {cp: 10}}}

  - name: A Superior Beat is still made if it loses the test
    scene: two-swords
    play:
      - maneuver: beat
        set: {ann.superiors: [beat], bo.initiative: true, situation.round: 2}
        defense: swing
        choose: *one-each
        dice: {action: [2, 2, 2], resist: [7, 2], attack: [[2], [7]]}
        expect: {has: {bo: [weapon-beaten]}}

  - name: A Rapid Thrust and the Quick Defense against it are paid for, on either side
    scene: two-daggers
    fight: true
    play:
      - maneuver: thrust
        defense: thrust
        choose: {x: 1, rapid: 1, quick_x: 1, defense.x: 1, defense.rapid: 2}
        dice: {attack: [[6], [2], [6], [6, 6]], defense: [2]}
        expect: {damage: {bo: {piercing: 1}, ann: {piercing: 3}}, traits: {ann: {cp: 8}, bo: {cp: 4}}}

  - name: Stun that leaves too little for a Rapid Thrust does not stop the first thrust
    scene: two-daggers
    play:
      - maneuver: swing
        set: {ann.weapon: mace, bo.cp: 4}
        defense: thrust
        choose: {x: 1, defense.x: 1, defense.rapid: 1}
        dice: {attack: [[6], [6]]}
        expect: {rolls: {attack: [1, 1]}, traits: {bo: {cp: 1}}}

  - name: A Dacian Rush may answer or be answered, and pays for its thrust once
    scene: two-daggers
    fight: true
    play:
      - maneuver: dacian-rush
        defense: dacian-rush
        choose: {x: 2, y: 1, defense.x: 1, defense.y: 2}
        dice: {attack: [[7, 2], [6], [2], [6, 6]], resist: [[2], [2]]}
        expect: {damage: {bo: {piercing: 1}, ann: {piercing: 2}}, traits: {ann: {cp: 7}, bo: {cp: 6}}}

  - name: A Feint that is answered with an attack pays in full, and is ordered as the attack that was declared
    scene: two-swords
    play:
      - {maneuver: feint, defense: swing, choose: {x: 11}, expect: {refused: It takes 13 CP}}
      - {maneuver: feint, defense: swing, choose: {answered: true}, expect: {refused: only with a defense}}
      - {maneuver: feint, defense: swing, choose: {into: hook}, expect: {refused: Hook quality}}
      - maneuver: feint
        set: {bo.initiative: true, ann.cp: 6}
        defense: swing
        choose: {x: 1, buy: 1, declared.power: 1, defense.x: 1}
        dice: {action: [2, 2, 2], resist: [7, 2], attack: [[2], [7, 7]]}
        expect: {damage: {bo: {piercing: 3}}, traits: {ann: {cp: 0}, bo: {cp: 11}}}

  - name: A Feint that comes second is not made without its weapon
    scene: two-swords
    play:
      - maneuver: feint
        actor: bo
        defense: disarm
        choose: *one-each
        dice: {attack: [7], resist: [2, 2]}
        expect: {success: false, rolls: {attack: [1]}, traits: {bo: {cp: 9}}}

  - name: A Feint into a Dacian Rush rolls the thrust's dice that it paid for
    scene: two-daggers
    play:
      # Y is half of 12 - 2 - 2.
      - maneuver: feint
        defense: swing
        choose: {x: 2, into: dacian-rush, defense.x: 1}
        dice: {attack: [[2, 2], [6, 6, 6, 6], [2]], resist: [2]}
        expect: {damage: {bo: {piercing: 4}}, traits: {ann: {cp: 2}}}

  - name: Steal Initiative costs the target's PER and any dice added, and a tie leaves things as they were
    scene: two-swords
    fight: true
    play:
      - {maneuver: initiative-test, actor: bo, expect: {refused: Steal Initiative}}
      - {maneuver: steal-initiative, expect: {refused: already has}}
      - maneuver: steal-initiative
        actor: bo
        dice: {action: [7, 2], resist: [7, 2, 2]}
        expect: {success: false, up: ann, traits: {bo: {cp: 10}}, check: not initiative}
      - maneuver: steal-initiative
        actor: bo
        choose: {x: 1}
        dice: {action: [7, 7, 2], resist: [7, 2, 2]}
        expect: {up: bo, traits: {ann: {initiative: false}, bo: {cp: 7, initiative: true}}}

  - name: One who has passed and then steals the Initiative keeps it, and may attack after all
    scene: two-swords
    fight: true
    play:
      - {next: true, set: {bo.initiative: true}, expect: {up: bo}}
      - {maneuver: steal-initiative, actor: ann, dice: {action: [7, 2, 2], resist: [2, 2]}, expect: {up: ann}}
      - {next: true, expect: {up: ann, check: situation.action == 2}}

  - name: One who steals the Initiative attacks at once, even if their place in the order has gone by
    scene:
      situation: {reach: M}
      combatants:
        ann: {str: 4, adr: 1, per: 2, tou: 4, cp: 12, weapon: arming-sword}
        bo: {like: ann, adr: 2, initiative: false}
    fight: true
    play:
      - {maneuver: steal-initiative, actor: bo, dice: {action: [7, 2], resist: [2]}, expect: {up: bo, check: situation.action == 1}}
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [2]}, expect: {up: bo, check: situation.action == 2}}
