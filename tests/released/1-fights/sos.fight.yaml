format: 1
game: sos
actor: ann
target: bo
combatants:
  ann:
    weapon:
      name: saber
      kind: sword
      reach: M
      swing_tn: 7
      swing_damage: 1
      swing_type: cutting
      thrust_tn: 8
      thrust_damage: 0
      thrust_type: piercing
      defense_tn: 7
      qualities: {draw: 2}
    str: 5
    agi: 5
    per: 4
    adr: 5
    tou: 4
    cp: 7
    max_cp: 14
    damage_taken: 0
    acted: true
    conditions:
    - {name: in-exchange}
  bo:
    weapon: {name: arming sword, kind: sword, reach: M, swing_tn: 7, swing_damage: 1, swing_type: cutting, thrust_tn: 7,
      thrust_damage: 0, thrust_type: piercing, defense_tn: 7}
    wound_levels: 5
    worst_wound: 5
    str: 4
    agi: 4
    per: 4
    adr: 4
    tou: 4
    cp: 12
    max_cp: 12
    shield: {name: heater, tn: 6, durability: 10}
    armor:
    - name: gambeson
      covers: [shoulder, chest, side, belly, upper_arm, elbow, forearm, hip]
      cutting: 2
      piercing: 1
      bludgeoning: 2
    initiative: false
    damage_taken: 5
    conditions: []
situation: {reach: M}
progress:
  round: 1
  order: [ann, bo]
  up: ann
  rules: []
  undo:
  - {"step": "ann's Swing against bo", "before": {"combatants": {"ann": {"cp": 14, "conditions": [{"name": "yet-to-attack"}], "acted": null}, "bo": {"damage_taken": 0, "wound_levels": null, "worst_wound": null}}}}
  log:
  - ["title:   Initiative Test (sos/initiative-test): ann against bo", "roll:     ann rolls action: ADR = 5 dice at TN 7", "faces:       [3 6 4 7 7] 2 successes", "roll:     bo rolls resist: ADR = 4 dice at TN 7", "faces:       [1 1 9 3] 1 success", "change:     bo: initiative yes -> no", "change:     ann attacks first"]
  - ["title: Swing (sos/swing): ann against bo", "say:   Choices: x = 7", "say:   It costs X = 7 CP.", "change:   ann: CP 14 -> 7", "roll:   ann rolls attack: X = 7 dice at TN 7", "say:     TN: weapon's Swing TN = 7", "faces:     [3 10 5 9 5 7 2] 3 successes", "say:   A hit, with 3 BS.", "roll:   ann rolls location: 1d10", "faces:     [7] 7", "say:   It lands on the side.", "damage:   bo takes 5 cutting (STR 5 + weapon's Swing damage 1 + BS 3 + weapon's Draw 2 - bo's TOU 4 - armor value 2)", "change:   bo: damage taken 0 -> 5", "change:   bo: wound levels 0 -> 5", "ruling:   Ruling: bo has a level 5 cutting wound to the side. Its effects are in your wound tables.", "success: Success."]
