format: 1
game: hero
actor: ann
target: bo
combatants:
  ann:
    in_phase: false
    half_phases: 0
    str: 20
    dex: 18
    int: 13
    pd: 6
    spd: 4
    rec: 6
    stun: 25
    ocv: 8
    dcv: 7
    leaping: 4
    stun_taken: 0
    body_taken: 0
    conditions: []
  bo:
    in_phase: true
    half_phases: 2
    str: 15
    dex: 14
    pd: 2
    resistant_pd: 1
    spd: 3
    rec: 5
    stun: 23
    ocv: 5
    dcv: 5
    leaping: 3
    stun_taken: 2
    body_taken: 0
    conditions: []
situation: {segment: 4}
progress:
  round: 2
  order: [ann, bo]
  up: bo
  rules: []
  undo:
  - {"step": "ann's Strike against bo", "before": {"combatants": {"ann": {"half_phases": 2}, "bo": {"stun_taken": 0, "in_phase": null, "half_phases": null}}, "progress": {"up": "ann"}}}
  - {"step": "bo's Strike against ann", "before": {"combatants": {"ann": {"half_phases": 0}, "bo": {"in_phase": true, "half_phases": 2, "stun_taken": 7}}, "situation": {"segment": null}, "progress": {"round": 1, "up": "bo"}}}
  - {"step": "ann's Strike against bo", "before": {"combatants": {"ann": {"in_phase": true, "half_phases": 2}, "bo": {"in_phase": false, "half_phases": 0}}, "situation": {"segment": 3}, "progress": {"up": "ann"}}}
  log:
  - ["title: The fight begins"]
  - ["title: Strike (hero/strike): ann against bo", "roll:   ann rolls attack: 3d6, needing 11 + OCV 8 - bo's DCV 5 = 14 or less", "faces:     [2 4 3] total 9, made", "roll:   ann rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [4 4 1 1] total 10", "say:   Normal damage: 10 STUN and 2 BODY.", "damage:   bo takes 7 STUN (STUN 10 - bo's PD 2 - bo's resistant PD 1)", "change:   bo: STUN taken 0 -> 7", "damage:   bo takes no BODY (BODY 2 - bo's PD 2 - bo's resistant PD 1)", "success: Success."]
  - ["title: Strike (hero/strike): bo against ann", "roll:   bo rolls attack: 3d6, needing 11 + OCV 5 - ann's DCV 7 = 9 or less", "faces:     [6 2 2] total 10", "say:   A miss on ann.", "failure: Failure.", "change:   bo: STUN taken 7 -> 2", "change:   Segment 12 -> 1", "title: Turn 2, Segment 1", "change:   Segment 1 -> 2", "change:   Segment 2 -> 3"]
  - ["title: Strike (hero/strike): ann against bo", "roll:   ann rolls attack: 3d6, needing 11 + OCV 8 - bo's DCV 5 = 14 or less", "faces:     [6 3 6] total 15", "say:   A miss on bo.", "failure: Failure.", "change:   Segment 3 -> 4"]
