# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  # On the rooftop ann has OCV 8, DCV 7, DEX 18, SPD 4 and STR 20. bo has 5, 5, 14, 3 and 15, and 3 points of defense.
  - name: A Dodge is +3 DCV, against this attack and those that follow
    scene: rooftop
    play:
      - {maneuver: strike, defense: dodge, dice: {attack: [4, 4, 4]}, expect: {success: false, check: target.dcv == 8}}
      - {maneuver: strike, dice: {attack: [4, 4, 3], damage: [1, 1, 1, 1]}, expect: {success: true}}

  - name: A Block is OCV against the attack's OCV, comes before the attack roll, and stops no shot
    scene: rooftop
    play:
      - maneuver: pulling-a-punch
        defense: block
        dice: {action: [3, 3, 3]}
        expect: {success: false, rolls: {attack: []}, says: needing 11 + OCV 5}
      - maneuver: strike
        defense: block
        dice: {action: [3, 3, 3], attack: [3, 3, 3], damage: [1, 1, 1, 1]}
        expect: {success: true}
      - {maneuver: strike, defense: block, set: {ann.weapon: pistol}, expect: {refused: hand to hand}}

  - name: Phases come by SPD and within a Segment by DEX, and everyone recovers after Segment 12
    scene: rooftop
    fight: true
    play:
      # bo has 10 + 8 + 5 STUN, and 3 + 2 REC.
      - {maneuver: strike, actor: bo, expect: {refused: ann's turn, traits: {bo: {stun: 23, rec: 5}}}}
      - maneuver: strike
        dice: {attack: [3, 3, 3], damage: [4, 3, 3, 3]}
        expect: {up: bo, round: 1, traits: {bo: {stun_taken: 10}}, lacks: {bo: [con-stunned]}}
      - {next: true, expect: {up: ann, round: 2, check: situation.segment == 3, traits: {bo: {stun_taken: 5}}}}
      - {next: true, expect: {up: bo, check: situation.segment == 4}}
      - {next: true, expect: {up: ann, check: situation.segment == 6, traits: {ann: {stun_taken: 0}, bo: {stun_taken: 5}}}}

  - name: More STUN than CON costs the next Phase at half DCV, and no STUN left is down
    scene: rooftop
    fight: true
    play:
      - maneuver: strike
        set: {situation.segment: 3}
        dice: {attack: [3, 3, 3], damage: [4, 4, 3, 3]}
        expect: {says: [at half DCV, bo spends this Phase recovering], up: ann, check: situation.segment == 6}
      - maneuver: strike
        dice: {attack: [3, 3, 3], damage: [4, 4, 4, 3]}
        expect: {traits: {bo: {stun_taken: 23}}, down: [bo], winner: ann}

  - name: Half a Phase leaves room for an attack, but not for a full-Phase maneuver
    scene: gunfight
    fight: true
    play:
      - {maneuver: change-weapon, set: {ann.sidearm: pistol}, expect: {up: ann, traits: {ann: {weapon: pistol, sidearm: blaster}}}}
      - {maneuver: rapid-fire, expect: {refused: a full Phase}}
      - {maneuver: strike, dice: {attack: [6, 6, 6]}, expect: {up: bo}}
      - {maneuver: change-weapon, set: {bo.sidearm: club}, choose: {to: sword}, expect: {traits: {bo: {weapon: sword, sidearm: club}}}}
      - {maneuver: change-weapon, set: {bo.weapon: none, bo.sidearm: none}, expect: {refused: no weapon}}

  - name: A defense gives up the next Phase, and one who has attacked in this Segment has none
    scene: rooftop
    fight: true
    play:
      - maneuver: strike
        defense: dodge
        dice: {attack: [6, 6, 6]}
        expect: {says: bo has already given up this Phase, up: ann, check: [situation.segment == 3, target.dcv == 8]}
      - {maneuver: strike, dice: {attack: [6, 6, 6]}, expect: {up: bo, check: target.dcv == 5}}
      - {maneuver: strike, dice: {attack: [6, 6, 6]}, set: {ann.in_phase: true}, defense: block, expect: {refused: in this Segment}}

  - name: A Phase that was held pays for a defense, and the next one is kept
    scene: rooftop
    fight: true
    play:
      - {next: true, expect: {up: bo}}
      - {maneuver: strike, defense: block, dice: {action: [3, 3, 3]}, expect: {up: ann, check: situation.segment == 3}}

  - name: A snap shooter is exposed until their DEX in the next Segment
    scene: gunfight
    fight: true
    play:
      - {maneuver: snap-shot, set: {bo.spd: 12}, dice: {attack: [6, 6, 6]}}
      - {next: true, set: {bo.dex: 20}, expect: {up: bo, check: situation.segment == 1, has: {ann: [exposed]}}}
      - next: true
        expect: {says: ann moves back into hiding, has: {ann: [ducked-back]}, lacks: {ann: [exposed]}}

  - name: Firing on a covered target is out of turn, and going down ends the Cover
    scene: hands-up
    fight: true
    play:
      - maneuver: fire-on-covered
        actor: bo
        dice: {damage: [1, 1], multiplier: [1]}
        expect: {up: ann}
      - maneuver: strike
        set: {ann.conditions: [{name: covered, giver: bo}], bo.body_taken: 19}
        dice: {attack: [3, 3, 3], damage: [2, 2, 2, 2]}
        expect: {down: [bo], lacks: {ann: [covered]}}
