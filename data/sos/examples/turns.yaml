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

  - name: If both have the Initiative, the higher ADR declares first and nothing is rolled for it
    scene: ann-to-attack
    fight: true
    play:
      - {maneuver: swing, set: {bo.initiative: true}, choose: {x: 1}, dice: {attack: [2]}, expect: {up: bo, rolls: {action: []}}}
      - {next: true, expect: {up: ann, traits: {ann: {initiative: true}, bo: {initiative: false}}}}

  - name: If both let an Action pass, neither has the Initiative, and either may then attack
    scene: ann-to-attack
    fight: true
    play:
      - {next: true, set: {bo.initiative: true}, expect: {up: bo}}
      - {next: true, expect: {up: ann, traits: {ann: {initiative: false}, bo: {initiative: false}}}}
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [2]}, expect: {up: bo}}

  - name: One who passes and then beats an attack keeps the Initiative that they have won
    scene: ann-to-attack
    fight: true
    play:
      - {next: true, set: {bo.initiative: true}}
      - maneuver: swing
        defense: parry
        choose: {x: 1, defense.x: 1}
        dice: {attack: [2], defense: [7]}
        expect: {up: ann, traits: {ann: {initiative: true}, bo: {initiative: false}}}

  - name: The bolder orientation has the first Initiative, whatever the sheets say, and only the first
    scene:
      situation: {reach: M}
      combatants:
        ann: {str: 4, adr: 5, tou: 4, cp: 10, weapon: arming-sword, orientation: cautious}
        bo: {like: ann, adr: 2, orientation: aggressive, initiative: false}
    fight: true
    play:
      - {maneuver: swing, actor: ann, expect: {refused: bo's turn}}
      - {maneuver: swing, defense: parry, choose: {x: 1, defense.x: 1}, dice: {attack: [2], defense: [7]}, expect: {up: ann}}
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [2]}, expect: {up: ann, round: 2}}

  - name: A Defensive fighter cannot attack in the first Action, even in answer, but can in any later one
    scene: ann-to-attack
    play:
      - {maneuver: swing, set: {ann.orientation: defensive}, expect: {refused: Defensive}}
      - {maneuver: swing, actor: bo, defense: thrust, expect: {refused: Defensive}}
      - {maneuver: swing, set: {situation.action: 2}, choose: {x: 1}, dice: {attack: [2]}, expect: {refused: false}}
      - {maneuver: swing, set: {situation.action: 1, situation.round: 2}, choose: {x: 1}, dice: {attack: [2]}, expect: {refused: false}}

  - name: Outside a fight too, a defense takes the Initiative, wound levels add up, and one who is down cannot act
    scene: ann-to-attack
    play:
      - maneuver: swing
        defense: parry
        choose: {x: 1, defense.x: 1}
        dice: {attack: [2], defense: [7]}
        expect: {traits: {ann: {initiative: false}, bo: {initiative: true}}}
      - {maneuver: swing, choose: {x: 4}, dice: {attack: [7, 7, 7, 7], location: [1]}, expect: {traits: {bo: {wound_levels: 5, worst_wound: 5}}}}
      - {maneuver: swing, actor: bo, expect: {refused: bo is down}}

  - name: At Refresh pain comes off, a prone fighter has half of the rest, and Stun comes off that
    scene: ann-to-attack
    play:
      - maneuver: end-action
        set: {situation.action: 2, ann.pain: 2, bo.pain: 3, bo.stun: 1, bo.conditions: [prone]}
        expect: {traits: {ann: {cp: 8}, bo: {cp: 2}}}

  - name: Each pair keeps its own reach
    scene:
      situation: {reach: M}
      combatants:
        ann: {str: 1, tou: 4, cp: 12, weapon: dagger}
        bo: {like: ann}
        cy: {like: ann}
    play:
      - {maneuver: thrust, choose: {x: 1}, dice: {attack: [6]}, expect: {traits: {ann: {cp: 9}}}}
      - {maneuver: thrust, actor: bo, target: ann, choose: {x: 1}, dice: {attack: [2]}, expect: {traits: {bo: {cp: 11}}}}
      - {maneuver: thrust, target: cy, choose: {x: 1}, dice: {attack: [2]}, expect: {traits: {ann: {cp: 6}}}}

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
