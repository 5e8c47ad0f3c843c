# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
game: sos
scenes:
  ann-to-attack:
    situation: {reach: M}
    combatants:
      ann: {str: 4, agi: 4, adr: 5, per: 4, tou: 4, cp: 10, weapon: arming-sword}
      bo: {like: ann, adr: 2, initiative: false}

examples:
  - name: The Initiative attacks once in each Action, and only a defense that beats the attack takes it
    scene: ann-to-attack
    fight: true
    play:
      - {maneuver: swing, actor: bo, expect: {refused: ann's turn}}
      - maneuver: swing
        defense: parry
        choose: {x: 1, defense.x: 1}
        dice: {attack: [7], defense: [7]}
        expect: {up: ann, round: 1, check: situation.action == 2}
      - maneuver: swing
        defense: parry
        choose: {x: 1, defense.x: 1}
        dice: {attack: [2], defense: [7]}
        expect: {up: bo, round: 2, traits: {ann: {initiative: false, cp: 10}, bo: {initiative: true}}}

  - name: An Instant is no attack and may come out of turn, and whoever lets an Action pass gives up the Initiative
    scene: ann-to-attack
    fight: true
    play:
      - {maneuver: half-sword, actor: bo, expect: {up: ann}}
      - {maneuver: half-sword, expect: {up: ann}}
      - {next: true, expect: {up: bo, check: situation.action == 2}}

  - name: If both have the Initiative a test settles it, and a tie is rolled again
    scene: ann-to-attack
    fight: true
    play:
      - maneuver: swing
        set: {bo.initiative: true}
        defense: parry
        choose: {x: 1, defense.x: 1}
        dice: {attack: [7], defense: [7], action: [[7, 2, 2, 2, 2], [2, 2, 2, 2, 2]], resist: [[7, 2], [7, 2]]}
        expect: {up: bo, rulings: [], says: The test is tied}

  - name: Wound levels add up to 10, and pain comes off each Refresh
    scene: ann-to-attack
    fight: true
    play:
      - maneuver: swing
        choose: {x: 3}
        dice: {attack: [7, 7, 7], location: [1]}
        expect: {traits: {bo: {wound_levels: 4, worst_wound: 4}}}
      - maneuver: swing
        set: {bo.pain: 3}
        choose: {x: 2}
        dice: {attack: [7, 7], location: [1]}
        expect: {traits: {bo: {wound_levels: 7, worst_wound: 4, cp: 7}}, down: []}
      - {maneuver: swing, choose: {x: 2}, dice: {attack: [7, 7], location: [1]}, expect: {winner: ann}}

  - name: One wound of level 5 puts a fighter down
    scene: ann-to-attack
    fight: true
    play:
      - {maneuver: swing, choose: {x: 4}, dice: {attack: [7, 7, 7, 7], location: [1]}, expect: {down: [bo]}}

  - name: Changing weapons ends a grip, and takes the place of the attack
    scene: ann-to-attack
    fight: true
    play:
      - {maneuver: half-sword, set: {ann.sidearm: {like: dagger, in_hand: false}}}
      - maneuver: change-weapon
        expect: {traits: {ann: {weapon: {like: dagger, in_hand: true}, sidearm: arming-sword}}, says: no longer Half-Swording, up: bo}
      - maneuver: change-weapon
        actor: ann
        choose: {to: mace}
        expect: {traits: {ann: {weapon: mace, sidearm: arming-sword}}, up: bo}
      - {maneuver: change-weapon, actor: ann, expect: {refused: already had}}
      - {maneuver: change-weapon, set: {bo.weapon: none}, expect: {refused: no weapon}}
