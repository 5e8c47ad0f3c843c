# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  # Ann has OCV 8, DCV 7, PD 6, SPD 4 and two 8-die blasters. Bo has OCV 5, DCV 5, PD 2, resistant PD 1, SPD 3
  # and a 2-die pistol that kills.
  - name: Penalties, cover and wounds all carry through a gunfight of several Phases
    scene: gunfight
    play:
      # Segment 12: Ann fires both guns, and Bo shoots back while her DCV is 4.
      - maneuver: rapid-fire
        choose: {attacks: 2, off_hand_attacks: 1}
        dice: {attack: [[4, 4, 4], [3, 3, 4]], damage: [[1, 1, 1, 2, 2, 3, 3, 4]]}
        expect: {damage: {bo: {stun: 14, body: 2}}, has: {bo: [con-stunned]}}
      - maneuver: snap-shot
        actor: bo
        dice: {attack: [3, 4, 4], damage: [1, 3], multiplier: [3]}
        expect: {damage: {ann: {stun: 8, body: 4}}, has: {bo: [exposed]}}
      # Ann recovers 6 STUN, and Bo 5.
      - {maneuver: end-segment, expect: {lacks: {bo: [exposed]}, check: dcv == 4}}
      - {maneuver: end-segment, expect: {check: dcv == 4}}
      # Segment 3, Ann's Phase: she gets the drop on Bo.
      - {maneuver: end-segment, expect: {check: [situation.segment == 3, dcv == 7]}}
      - {maneuver: cover, dice: {attack: [2, 4, 6]}, expect: {has: {bo: [covered]}, damage: {}}}
      # Segment 4, Bo's Phase: a door slams, and he beats her to it, but misses.
      - {maneuver: end-segment, expect: {says: [bo has a Phase]}}
      - {maneuver: escape-cover, actor: bo, dice: {action: [[2, 3, 3], [3, 4, 4]]}, expect: {lacks: {bo: [covered]}}}
      - {maneuver: strike, actor: bo, dice: {attack: [3, 3, 4]}, expect: {success: false}}
      - {maneuver: fire-on-covered, expect: {refused: true}}
      # Segment 6, Ann's Phase: she covers him again.
      - {maneuver: end-segment}
      - {maneuver: end-segment, expect: {says: [ann has a Phase]}}
      - {maneuver: cover, dice: {attack: [1, 4, 5]}}
      # Segment 8, Bo's Phase: this time he is too slow.
      - {maneuver: end-segment}
      - {maneuver: end-segment, expect: {says: [bo has a Phase]}}
      - {maneuver: escape-cover, actor: bo, dice: {action: [[4, 4, 5], [5, 5, 5]]}, expect: {success: false}}
      - maneuver: fire-on-covered
        dice: {damage: [6, 5, 5, 4, 3, 3, 2, 1]}
        expect:
          damage: {bo: {stun: 26, body: 5}}
          traits: {ann: {stun_taken: 2, body_taken: 4}, bo: {stun_taken: 35, body_taken: 7}}
