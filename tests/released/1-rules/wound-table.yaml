game: sos
traits: {bleeding: 0}
tables:
  wounds:
    takes: [location, number]
    gives: [stun, bleed]
    rows:
      upper_head, face, lower_head: {1: [2, 0], 2-3: [4, 1], 4+: [8, 3]}
      neck: {1: [1, 2], 2-3: [2, 5], 4+: [4, 9]}
      else: {1: [0, 0], 2-3: [1, 1], 4+: [3, 2]}
procedures:
  consult-wound-tables:
    steps:
      - {do: stun, with: {amount: "wounds(struck, wound).stun"}}
      - {change: target.bleeding, add: "wounds(struck, wound).bleed"}
examples:
  - name: A level 3 wound is 4 Stun and 1 bleeding to the face, and 1 of each to the chest
    scene:
      situation: {reach: M}
      combatants:
        ann: {str: 4, cp: 10, weapon: {kind: sword, reach: M, swing_tn: 7, swing_damage: 1, swing_type: cutting}}
        bo: {tou: 4, cp: 10}
    play:
      - maneuver: swing
        choose: {x: 2, aim: head}
        dice: {attack: [7, 8], location: [6]}
        expect: {traits: {bo: {cp: 6, bleeding: 1}}, rulings: []}
      - maneuver: swing
        choose: {x: 2, aim: torso}
        dice: {attack: [7, 8], location: [9]}
        expect: {traits: {bo: {cp: 5, bleeding: 2}}}
