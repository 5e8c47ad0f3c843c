format: 1
game: hero
actor: ally1
target: ally2
combatants:
  ally1:
    in_phase: true
    half_phases: 0
    str: 20
    dex: 18
    con: 18
    pd: 6
    spd: 4
    rec: 8
    stun: 29
    ocv: 6
    dcv: 6
    stun_taken: 0
    body_taken: 0
    conditions:
    - {name: covered, giver: foe1, dice: 4, kills: false}
  ally2:
    in_phase: true
    half_phases: 2
    str: 20
    dex: 18
    con: 18
    pd: 6
    spd: 4
    rec: 8
    stun: 29
    ocv: 6
    dcv: 6
    stun_taken: 6
    body_taken: 0
    conditions: []
  ally3:
    in_phase: false
    half_phases: 0
    str: 20
    dex: 18
    con: 18
    pd: 6
    spd: 4
    rec: 8
    stun: 29
    ocv: 6
    dcv: 6
    stun_taken: 3
    body_taken: 0
    conditions: []
  foe1:
    weapon: {name: club, dice: 4}
    in_phase: false
    half_phases: 0
    str: 15
    dex: 14
    con: 15
    pd: 5
    spd: 3
    rec: 6
    stun: 26
    ocv: 5
    dcv: 5
    stun_taken: 17
    body_taken: 0
    conditions:
    - {name: covering, giver: ally1, dice: 4, kills: false}
    - {name: exposed}
  foe2:
    weapon: {name: club, dice: 4}
    in_phase: false
    half_phases: 0
    str: 15
    dex: 14
    con: 15
    pd: 5
    spd: 3
    rec: 6
    stun: 26
    ocv: 5
    dcv: 5
    stun_taken: 0
    body_taken: 0
    conditions: []
  foe3:
    in_phase: false
    half_phases: 0
    sidearm: {name: club, dice: 4}
    str: 15
    dex: 14
    con: 15
    pd: 5
    spd: 3
    rec: 6
    stun: 26
    ocv: 5
    dcv: 5
    stun_taken: 2
    body_taken: 0
    conditions:
    - {name: exposed}
  foe4:
    weapon: {name: club, dice: 4}
    in_phase: false
    half_phases: 0
    str: 15
    dex: 14
    con: 15
    pd: 5
    spd: 3
    rec: 6
    stun: 26
    ocv: 5
    dcv: 5
    stun_taken: 21
    body_taken: 0
    conditions: []
situation: {segment: 9}
sides:
  party: [ally1, ally2, ally3]
  foes: [foe1, foe2, foe3, foe4]
progress:
  round: 4
  order: [ally1, ally2, ally3, foe1, foe2, foe3, foe4]
  up: ally2
  rolls_own: [foes]
  rules: []
  undo:
  - {"step": "ally1's Strike against foe1", "before": {"combatants": {"ally1": {"half_phases": 2}, "ally2": {"in_phase": null, "half_phases": null}, "foe1": {"conditions": []}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Dive for Cover", "before": {"combatants": {"ally2": {"half_phases": 2}, "ally3": {"in_phase": null, "half_phases": null}}, "progress": {"up": "ally2"}}}
  - {"step": "ally3's Strike against foe4", "before": {"combatants": {"ally3": {"half_phases": 2}, "foe1": {"conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}], "in_phase": null}, "foe2": {"in_phase": null, "half_phases": null}, "foe4": {"stun_taken": 0}}, "progress": {"up": "ally3"}}}
  - {"step": "foe2's Sweep against ally1", "before": {"combatants": {"foe2": {"half_phases": 2, "conditions": []}, "foe3": {"in_phase": null, "half_phases": null}}, "progress": {"up": "foe2"}}}
  - {"step": "foe3's Cover against ally2", "before": {"combatants": {"foe3": {"half_phases": 2}, "foe4": {"in_phase": null, "half_phases": null}}, "progress": {"up": "foe3"}}}
  - {"step": "foe4's Strike against ally2", "before": {"combatants": {"ally1": {"half_phases": 0}, "ally2": {"in_phase": true}, "ally3": {"in_phase": true}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true}, "foe3": {"in_phase": true}, "foe4": {"in_phase": true, "half_phases": 2, "stun_taken": 7}}, "situation": {"segment": null}, "progress": {"round": 1, "up": "foe4"}}}
  - {"step": "ally1's Cover against foe4", "before": {"combatants": {"ally1": {"half_phases": 2, "conditions": []}, "ally2": {"in_phase": false, "half_phases": 0}, "foe4": {"conditions": []}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Pulling a Punch against foe3", "before": {"combatants": {"ally2": {"half_phases": 2}, "ally3": {"in_phase": false, "half_phases": 0}, "foe3": {"conditions": []}}, "progress": {"up": "ally2"}}}
  - {"step": "ally3's Snap Shot against foe4", "before": {"combatants": {"ally1": {"in_phase": true}, "ally2": {"in_phase": true}, "ally3": {"in_phase": true, "half_phases": 2, "conditions": []}, "foe1": {"in_phase": false, "conditions": [{"name": "off-guard", "change": 3}], "half_phases": null}}, "situation": {"segment": 3}, "progress": {"up": "ally3"}}}
  - {"step": "a latecomer", "before": {"combatants": {"late": null}, "progress": {"order": ["ally1", "ally2", "ally3", "foe1", "foe2", "foe3", "foe4"]}}}
  - {"step": "foe1's Sweep against ally2", "before": {"combatants": {"foe1": {"half_phases": 2, "conditions": []}, "foe2": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "wide-open"}]}}, "progress": {"up": "foe1"}}}
  - {"step": "foe2's Snap Shot against ally2", "before": {"combatants": {"foe2": {"half_phases": 2, "conditions": []}, "foe3": {"in_phase": false, "conditions": [{"name": "has-aborted"}]}, "foe4": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe2"}}}
  - {"step": "foe4's Snap Shot against ally2", "before": {"combatants": {"ally2": {"conditions": []}, "foe4": {"half_phases": 2, "conditions": [{"name": "covered", "giver": "ally1", "dice": 4, "kills": false}]}}, "progress": {"up": "foe4"}}}
  - {"step": "late's Dive for Cover", "before": {"combatants": {"ally1": {"in_phase": false, "half_phases": 0}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true, "conditions": [{"name": "exposed"}]}, "foe3": {"in_phase": true}, "foe4": {"in_phase": true, "conditions": [{"name": "covered", "giver": "ally1", "dice": 4, "kills": false}, {"name": "exposed"}]}, "late": {"in_phase": true, "half_phases": 2}}, "situation": {"segment": 4}, "progress": {"up": "late"}}}
  - {"step": "ally1's Cover against foe3", "before": {"combatants": {"ally1": {"half_phases": 2}, "ally2": {"in_phase": false, "conditions": [{"name": "has-aborted"}]}, "ally3": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "ally1"}}}
  - {"step": "ally3's Snap Shot against foe4", "before": {"combatants": {"ally1": {"in_phase": true}, "ally2": {"in_phase": true}, "ally3": {"in_phase": true, "half_phases": 2}, "foe1": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "wide-open"}]}}, "situation": {"segment": 6}, "progress": {"up": "ally3"}}}
  - {"step": "foe1's Cover against ally2", "before": {"combatants": {"foe1": {"half_phases": 2}, "foe2": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe1"}}}
  - {"step": "foe2's Sweep against late", "before": {"combatants": {"foe2": {"half_phases": 2, "conditions": [{"name": "ducked-back"}]}, "foe3": {"in_phase": false, "half_phases": 0}, "late": {"conditions": []}}, "progress": {"up": "foe2"}}}
  - {"step": "foe3's Sweep against ally2", "before": {"combatants": {"foe3": {"half_phases": 2, "conditions": []}, "foe4": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe3"}}}
  - {"step": "foe4's Pulling a Punch against ally3", "before": {"combatants": {"ally1": {"in_phase": false, "half_phases": 0}, "ally3": {"conditions": [{"name": "ducked-back"}]}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true}, "foe3": {"in_phase": true}, "foe4": {"in_phase": true, "half_phases": 2, "conditions": [{"name": "covered", "giver": "ally1", "dice": 4, "kills": false}, {"name": "ducked-back"}]}, "late": {"conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}}, "situation": {"segment": 8}, "progress": {"up": "foe4"}}}
  - {"step": "ally1's Strike against late", "before": {"combatants": {"ally1": {"half_phases": 2}, "ally2": {"in_phase": false, "half_phases": 0}, "late": {"conditions": [{"name": "off-guard", "change": 3}]}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Strike against late", "before": {"combatants": {"ally1": {"half_phases": 0}, "ally2": {"in_phase": true, "half_phases": 2}, "ally3": {"conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}, "late": {"stun_taken": 0}}, "situation": {"segment": 9}, "progress": {"up": "ally2"}}}
  - {"step": "ally1's Strike against foe3", "before": {"combatants": {"ally1": {"half_phases": 2}, "ally2": {"in_phase": false, "half_phases": 0}, "foe3": {"conditions": [{"name": "wide-open"}]}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Strike against foe2", "before": {"combatants": {"ally2": {"half_phases": 2}, "ally3": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "off-guard", "change": 3}]}, "foe2": {"conditions": [{"name": "wide-open"}]}}, "progress": {"up": "ally2"}}}
  - {"step": "ally3's Pulling a Punch against foe4", "before": {"combatants": {"ally3": {"half_phases": 2}, "foe1": {"in_phase": false, "half_phases": 0}, "foe4": {"stun_taken": 1}}, "progress": {"up": "ally3"}}}
  - {"step": "one who leaves", "before": {"combatants": {"late": {"weapon": {"name": "club", "dice": 4}, "in_phase": false, "half_phases": 0, "str": 15, "dex": 14, "con": 15, "pd": 5, "spd": 3, "rec": 6, "stun": 26, "ocv": 5, "dcv": 5, "stun_taken": 11, "body_taken": 0, "conditions": [{"name": "has-aborted"}]}}, "progress": {"order": ["ally1", "ally2", "ally3", "foe1", "foe2", "foe3", "foe4", "late"]}}}
  - {"step": "the end of foe1's turn", "before": {"combatants": {"foe2": {"in_phase": false, "conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}, "foe3": {"in_phase": false, "conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}, "foe4": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe1"}}}
  - {"step": "foe4's Snap Shot against ally1", "before": {"combatants": {"ally1": {"half_phases": 0}, "ally2": {"in_phase": true}, "ally3": {"in_phase": true}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true}, "foe3": {"in_phase": true}, "foe4": {"in_phase": true, "half_phases": 2, "stun_taken": 9, "conditions": [{"name": "covered", "giver": "ally1", "dice": 4, "kills": false}]}}, "situation": {"segment": 12}, "progress": {"round": 2, "up": "foe4"}}}
  - {"step": "ally1's Fire on Covered against foe4", "before": {"combatants": {"ally1": {"conditions": [{"name": "covering", "giver": "foe4", "dice": 4, "kills": false}]}, "foe4": {"stun_taken": 3, "conditions": [{"name": "covered", "giver": "ally1", "dice": 4, "kills": false}, {"name": "ducked-back"}]}}}}
  - {"step": "ally1's Snap Shot against foe4", "before": {"combatants": {"ally1": {"half_phases": 2, "conditions": []}, "ally2": {"in_phase": false, "half_phases": 0}, "foe4": {"stun_taken": 13}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Snap Shot against foe1", "before": {"combatants": {"ally2": {"half_phases": 2, "conditions": []}, "ally3": {"in_phase": false, "half_phases": 0}, "foe1": {"stun_taken": 0}}, "progress": {"up": "ally2"}}}
  - {"step": "ally3's Pulling a Punch against foe3", "before": {"combatants": {"ally1": {"in_phase": true, "conditions": [{"name": "exposed"}]}, "ally2": {"in_phase": true, "conditions": [{"name": "exposed"}]}, "ally3": {"in_phase": true, "half_phases": 2}, "foe1": {"in_phase": false}, "foe3": {"stun_taken": 0}}, "situation": {"segment": 3}, "progress": {"up": "ally3"}}}
  - {"step": "foe1's Cover against ally1", "before": {"combatants": {"ally1": {"conditions": [{"name": "ducked-back"}]}, "foe1": {"half_phases": 2, "conditions": []}, "foe2": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "off-guard", "change": 3}]}}, "progress": {"up": "foe1"}}}
  - {"step": "foe2's Snap Shot against ally2", "before": {"combatants": {"foe2": {"half_phases": 2, "conditions": []}, "foe3": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "off-guard", "change": 3}]}}, "progress": {"up": "foe2"}}}
  - {"step": "foe3's Cover against ally2", "before": {"combatants": {"ally2": {"conditions": [{"name": "ducked-back"}]}, "foe3": {"half_phases": 2}, "foe4": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe3"}}}
  - {"step": "foe4's Pulling a Punch against ally1", "before": {"combatants": {"ally1": {"in_phase": false, "conditions": [{"name": "covered", "giver": "foe1", "dice": 4, "kills": false}, {"name": "ducked-back"}]}, "ally2": {"in_phase": false, "conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}, "ally3": {"in_phase": false, "half_phases": 0}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true, "conditions": [{"name": "exposed"}]}, "foe3": {"in_phase": true}, "foe4": {"in_phase": true, "half_phases": 2, "conditions": [{"name": "ducked-back"}]}}, "situation": {"segment": 4}, "progress": {"up": "foe4"}}}
  - {"step": "ally3's Strike against foe4", "before": {"combatants": {"ally1": {"in_phase": true}, "ally2": {"in_phase": true}, "ally3": {"in_phase": true, "half_phases": 2}, "foe1": {"in_phase": false, "half_phases": 0}, "foe4": {"conditions": []}}, "situation": {"segment": 6}, "progress": {"up": "ally3"}}}
  - {"step": "the end of foe1's turn", "before": {"combatants": {"foe2": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe1"}}}
  - {"step": "foe2's Sweep against ally1", "before": {"combatants": {"ally1": {"conditions": [{"name": "covered", "giver": "foe1", "dice": 4, "kills": false}]}, "foe2": {"half_phases": 2, "conditions": [{"name": "ducked-back"}]}, "foe3": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe2"}}}
  - {"step": "foe3's Pulling a Punch against ally3", "before": {"combatants": {"ally1": {"in_phase": false, "conditions": [{"name": "covered", "giver": "foe1", "dice": 4, "kills": false}, {"name": "has-aborted"}]}, "ally2": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "off-guard", "change": 3}]}, "ally3": {"conditions": []}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true}, "foe3": {"in_phase": true, "half_phases": 2}, "foe4": {"conditions": [{"name": "has-aborted"}]}}, "situation": {"segment": 8}, "progress": {"up": "foe3"}}}
  - {"step": "ally2's Pulling a Punch against foe2", "before": {"combatants": {"ally1": {"half_phases": 0}, "ally2": {"in_phase": true, "half_phases": 2}, "ally3": {"conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}, "foe2": {"conditions": [{"name": "wide-open"}]}}, "situation": {"segment": 9}, "progress": {"up": "ally2"}}}
  - {"step": "ally1's Strike against foe4", "before": {"combatants": {"ally1": {"half_phases": 2}, "ally2": {"in_phase": false, "half_phases": 0}, "foe4": {"stun_taken": 21}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Pulling a Punch against foe1", "before": {"combatants": {"ally2": {"half_phases": 2}, "ally3": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "off-guard", "change": 3}]}, "foe1": {"half_phases": 2, "stun_taken": 6, "conditions": [{"name": "covering", "giver": "ally1", "dice": 4, "kills": false}]}}, "progress": {"up": "ally2"}}}
  - {"step": "the end of ally3's turn", "before": {"combatants": {"foe1": {"in_phase": false, "conditions": [{"name": "con-stunned"}, {"name": "covering", "giver": "ally1", "dice": 4, "kills": false}, {"name": "wide-open"}]}, "foe2": {"in_phase": false, "conditions": [{"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}, "foe3": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "ally3"}}}
  - {"step": "foe3's Cover against ally2", "before": {"combatants": {"ally2": {"conditions": []}, "foe3": {"half_phases": 2, "conditions": []}, "foe4": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe3"}}}
  - {"step": "foe4's Cover against ally2", "before": {"combatants": {"ally1": {"half_phases": 0}, "ally2": {"in_phase": true}, "ally3": {"in_phase": true}, "foe1": {"in_phase": true, "stun_taken": 23}, "foe2": {"in_phase": true}, "foe3": {"in_phase": true, "stun_taken": 8}, "foe4": {"in_phase": true, "half_phases": 2, "stun_taken": 23}}, "situation": {"segment": 12}, "progress": {"round": 3, "up": "foe4"}}}
  - {"step": "the end of ally1's turn", "before": {"combatants": {"ally2": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Snap Shot against foe4", "before": {"combatants": {"ally2": {"half_phases": 2, "conditions": [{"name": "covered", "giver": "foe3", "dice": 4, "kills": false}]}, "ally3": {"in_phase": false}, "foe4": {"stun_taken": 17}}, "progress": {"up": "ally2"}}}
  - {"step": "ally3's Cover against foe3", "before": {"combatants": {"ally1": {"in_phase": true}, "ally2": {"in_phase": true, "conditions": [{"name": "covered", "giver": "foe3", "dice": 4, "kills": false}, {"name": "exposed"}]}, "ally3": {"in_phase": true, "half_phases": 2}, "foe1": {"in_phase": false, "half_phases": 0}, "foe3": {"conditions": [{"name": "covering", "giver": "ally2", "dice": 4, "kills": false}]}}, "situation": {"segment": 3}, "progress": {"up": "ally3"}}}
  - {"step": "foe1's Strike against ally2", "before": {"combatants": {"ally2": {"conditions": [{"name": "covered", "giver": "foe3", "dice": 4, "kills": false}, {"name": "ducked-back"}]}, "foe1": {"half_phases": 2}, "foe2": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "off-guard", "change": 3}]}}, "progress": {"up": "foe1"}}}
  - {"step": "foe2's Cover against ally2", "before": {"combatants": {"foe2": {"half_phases": 2}, "foe3": {"in_phase": false, "conditions": [{"name": "covering", "giver": "ally2", "dice": 4, "kills": false}, {"name": "has-aborted"}, {"name": "off-guard", "change": 3}]}, "foe4": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "foe2"}}}
  - {"step": "the end of foe4's turn", "before": {"combatants": {"ally1": {"in_phase": false}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true}, "foe3": {"in_phase": true}, "foe4": {"in_phase": true}}, "situation": {"segment": 4}, "progress": {"up": "foe4"}}}
  - {"step": "the end of ally1's turn", "before": {"combatants": {"ally2": {"in_phase": false, "conditions": [{"name": "covered", "giver": "foe3", "dice": 4, "kills": false}, {"name": "has-aborted"}]}, "ally3": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "ally1"}}}
  - {"step": "ally3's Pulling a Punch against foe2", "before": {"combatants": {"ally1": {"in_phase": true}, "ally2": {"in_phase": true}, "ally3": {"in_phase": true, "half_phases": 2}, "foe1": {"in_phase": false, "half_phases": 0}, "foe2": {"conditions": []}}, "situation": {"segment": 6}, "progress": {"up": "ally3"}}}
  - {"step": "foe1's Snap Shot against ally2", "before": {"combatants": {"foe1": {"half_phases": 2, "conditions": [{"name": "covering", "giver": "ally1", "dice": 4, "kills": false}]}, "foe2": {"in_phase": false, "conditions": [{"name": "has-aborted"}]}, "foe3": {"in_phase": false, "half_phases": 0, "conditions": [{"name": "covering", "giver": "ally2", "dice": 4, "kills": false}, {"name": "off-guard", "change": 3}]}}, "progress": {"up": "foe1"}}}
  - {"step": "foe3's Fire on Covered against ally2", "before": {"combatants": {"ally2": {"stun_taken": 0, "conditions": [{"name": "covered", "giver": "foe3", "dice": 4, "kills": false}]}, "foe3": {"conditions": [{"name": "covering", "giver": "ally2", "dice": 4, "kills": false}]}}}}
  - {"step": "foe3's Change Weapon", "before": {"combatants": {"foe3": {"weapon": {"name": "club", "dice": 4}, "half_phases": 2, "sidearm": null}}}}
  - {"step": "foe3's Snap Shot against ally3", "before": {"combatants": {"ally3": {"stun_taken": 0}, "foe3": {"half_phases": 1, "conditions": []}, "foe4": {"in_phase": false}}, "progress": {"up": "foe3"}}}
  - {"step": "foe4's Cover against ally1", "before": {"combatants": {"ally1": {"in_phase": false}, "foe1": {"in_phase": true}, "foe2": {"in_phase": true}, "foe3": {"in_phase": true}, "foe4": {"in_phase": true, "half_phases": 2}}, "situation": {"segment": 8}, "progress": {"up": "foe4"}}}
  - {"step": "ally1's Cover against foe4", "before": {"combatants": {"ally1": {"half_phases": 2}, "ally2": {"in_phase": false, "half_phases": 0}}, "progress": {"up": "ally1"}}}
  log:
  - ["title: The fight begins"]
  - ["title: Strike (hero/strike): ally1 against foe1", "title:   foe1 defends with Dodge (hero/dodge)", "change:     foe1 is now without their next Phase", "change:     foe1 is now at a changed DCV (change: 3)", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - foe1's DCV 8 [5 + 3 (last maneuver)] = 9 or less", "faces:     [6 6 1] total 13", "say:   A miss on foe1.", "failure: Failure."]
  - ["title: Dive for Cover (hero/dive-for-cover): ally2", "roll:   ally2 rolls action: 3d6, needing DEX roll = 13 or less", "faces:     [1 6 5] total 12, made", "change:   ally2 dives 0 inches before the danger strikes", "success: Success."]
  - ["title: Strike (hero/strike): ally3 against foe4", "roll:   ally3 rolls attack: 3d6, needing 11 + OCV 6 - foe4's DCV 5 = 12 or less", "faces:     [5 2 4] total 11, made", "roll:   ally3 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [4 4 1 3] total 12", "say:   Normal damage: 12 STUN and 3 BODY.", "damage:   foe4 takes 7 STUN (STUN 12 - foe4's PD 5 - foe4's resistant PD 0)", "change:   foe4: STUN taken 0 -> 7", "damage:   foe4 takes no BODY (BODY 3 - foe4's PD 5 - foe4's resistant PD 0)", "success: Success.", "say:   foe1 has already given up this Phase.", "change:   foe1 is no longer without their next Phase"]
  - ["title: Sweep (hero/sweep): foe2 against ally1", "change:   foe2 is now at half DCV", "say:   It takes a full Phase.", "say:   Attack 1, on ally1:", "roll:   foe2 rolls attack: 3d6, needing 11 + OCV 5 - 2 x (attacks 2 - 1) - ally1's DCV 6 = 8 or less", "faces:     [3 5 6] total 14", "say:   A miss on ally1.", "say:   The rest miss too.", "failure: Failure."]
  - ["title: Cover (hero/cover): foe3 against ally2", "roll:   foe3 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally2's DCV 6 = 8 or less", "faces:     [6 4 3] total 13", "say:   A miss on ally2.", "failure: Failure."]
  - ["title: Strike (hero/strike): foe4 against ally2", "roll:   foe4 rolls attack: 3d6, needing 11 + OCV 5 - ally2's DCV 6 = 10 or less", "faces:     [2 1 1] total 4, made", "roll:   foe4 rolls damage: weapon's dice = 4 dice", "faces:     [3 2 3 6] total 14", "say:   Normal damage: 14 STUN and 5 BODY.", "damage:   ally2 takes 8 STUN (STUN 14 - ally2's PD 6 - ally2's resistant PD 0)", "change:   ally2: STUN taken 0 -> 8", "damage:   ally2 takes no BODY (BODY 5 - ally2's PD 6 - ally2's resistant PD 0)", "success: Success.", "change:   ally2: STUN taken 8 -> 0", "change:   foe4: STUN taken 7 -> 1", "change:   Segment 12 -> 1", "title: Turn 2, Segment 1", "change:   Segment 1 -> 2", "change:   Segment 2 -> 3"]
  - ["title: Cover (hero/cover): ally1 against foe4", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - 2 (Cover) - foe4's DCV 5 = 10 or less", "faces:     [4 4 2] total 10, made", "change:   foe4 is now covered by ally1", "change:   ally1 is now covering foe4", "success: Success."]
  - ["title: Pulling a Punch (hero/pulling-a-punch): ally2 against foe3", "title:   foe3 defends with Block (hero/block)", "change:     foe3 is now without their next Phase", "roll:     foe3 rolls action: 3d6, needing 11 + OCV 5 - ally2's OCV 6 - attack's OCV -1 = 11 or less", "faces:       [1 2 1] total 4, made", "say:   foe3 stops the attack.", "failure: Failure."]
  - ["title: Snap Shot (hero/snap-shot): ally3 against foe4", "roll:   ally3 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Snap Shot) - foe4's DCV 5 = 11 or less", "faces:     [4 6 5] total 15", "say:   A miss on foe4.", "change:   ally3 is now exposed", "failure: Failure.", "change:   Segment 3 -> 4", "title:   ally3 is exposed:", "change:     ally3 is still exposed", "title:   ally3 is exposed:", "change:     ally3 moves back into hiding", "change:     ally3 is no longer exposed", "change:     ally3 is now back in hiding", "change:   foe1 is no longer at a changed DCV"]
  - ["title: a latecomer"]
  - ["title: Sweep (hero/sweep): foe1 against ally2", "change:   foe1 is now at half DCV", "say:   It takes a full Phase.", "say:   Attack 1, on ally2:", "roll:   foe1 rolls attack: 3d6, needing 11 + OCV 5 - 2 x (attacks 2 - 1) - ally2's DCV 6 = 8 or less", "faces:     [2 6 5] total 13", "say:   A miss on ally2.", "say:   The rest miss too.", "failure: Failure.", "change:   foe2 is no longer at half DCV"]
  - ["title: Snap Shot (hero/snap-shot): foe2 against ally2", "roll:   foe2 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Snap Shot) - ally2's DCV 6 = 9 or less", "faces:     [5 6 5] total 16", "say:   A miss on ally2.", "change:   foe2 is now exposed", "failure: Failure.", "say:   foe3 has already given up this Phase.", "change:   foe3 is no longer without their next Phase"]
  - ["title: Snap Shot (hero/snap-shot): foe4 against ally2", "title:   ally2 defends with Block (hero/block)", "change:     ally2 is now without their next Phase", "roll:     ally2 rolls action: 3d6, needing 11 + OCV 6 - foe4's OCV 5 - attack's OCV -1 = 13 or less", "faces:       [5 3 6] total 14", "roll:   foe4 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Snap Shot) - ally2's DCV 6 = 9 or less", "faces:     [6 1 5] total 12", "say:   A miss on ally2.", "change:   foe4 is now exposed", "failure: Failure."]
  - ["title: Dive for Cover (hero/dive-for-cover): late", "roll:   late rolls action: 3d6, needing DEX roll = 12 or less", "faces:     [5 3 4] total 12, made", "change:   late dives 0 inches before the danger strikes", "success: Success.", "change:   Segment 4 -> 5", "title:   foe2 is exposed:", "change:     foe2 is still exposed", "title:   foe4 is exposed:", "change:     foe4 is still exposed", "title:   foe2 is exposed:", "change:     foe2 moves back into hiding", "change:     foe2 is no longer exposed", "change:     foe2 is now back in hiding", "title:   foe4 is exposed:", "change:     foe4 moves back into hiding", "change:     foe4 is no longer exposed", "change:     foe4 is now back in hiding", "change:   Segment 5 -> 6"]
  - ["title: Cover (hero/cover): ally1 against foe3", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - 2 (Cover) - foe3's DCV 5 = 10 or less", "faces:     [3 6 4] total 13", "say:   A miss on foe3.", "failure: Failure.", "say:   ally2 has already given up this Phase.", "change:   ally2 is no longer without their next Phase"]
  - ["title: Snap Shot (hero/snap-shot): ally3 against foe4", "change:   ally3 is no longer back in hiding", "ruling:   Ruling: foe4 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "roll:   ally3 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Snap Shot) - foe4's DCV 5 = 11 or less", "faces:     [5 3 6] total 14", "say:   A miss on foe4.", "change:   ally3 is now exposed", "failure: Failure.", "change:   Segment 6 -> 7", "title:   ally3 is exposed:", "change:     ally3 is still exposed", "title:   ally3 is exposed:", "change:     ally3 moves back into hiding", "change:     ally3 is no longer exposed", "change:     ally3 is now back in hiding", "change:   Segment 7 -> 8", "change:   foe1 is no longer at half DCV"]
  - ["title: Cover (hero/cover): foe1 against ally2", "roll:   foe1 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally2's DCV 6 = 8 or less", "faces:     [6 3 4] total 13", "say:   A miss on ally2.", "failure: Failure."]
  - ["title: Sweep (hero/sweep): foe2 against late", "change:   foe2 is no longer back in hiding", "change:   foe2 is now at half DCV", "say:   It takes a full Phase.", "say:   Attack 1, on late:", "title:   late defends with Dodge (hero/dodge)", "change:     late is now without their next Phase", "change:     late is now at a changed DCV (change: 3)", "roll:   foe2 rolls attack: 3d6, needing 11 + OCV 5 - 2 x (attacks 2 - 1) - late's DCV 8 [5 + 3 (last maneuver)] = 6 or less", "faces:     [6 5 3] total 14", "say:   A miss on late.", "say:   The rest miss too.", "failure: Failure."]
  - ["title: Sweep (hero/sweep): foe3 against ally2", "change:   foe3 is now at half DCV", "say:   It takes a full Phase.", "say:   Attack 1, on ally2:", "roll:   foe3 rolls attack: 3d6, needing 11 + OCV 5 - 2 x (attacks 2 - 1) - ally2's DCV 6 = 8 or less", "faces:     [2 2 5] total 9", "say:   A miss on ally2.", "say:   The rest miss too.", "failure: Failure."]
  - ["title: Pulling a Punch (hero/pulling-a-punch): foe4 against ally3", "change:   foe4 is no longer back in hiding", "ruling:   Ruling: ally3 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "title:   ally3 defends with Dodge (hero/dodge)", "change:     ally3 is now without their next Phase", "change:     ally3 is no longer back in hiding", "change:     ally3 is now at a changed DCV (change: 3)", "roll:   foe4 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Pulling a Punch) - ally3's DCV 9 [6 + 3 (last maneuver)] = 6 or less", "faces:     [1 6 2] total 9", "say:   A miss on ally3.", "failure: Failure.", "say:   late has already given up this Phase.", "change:   late is no longer without their next Phase", "change:   Segment 8 -> 9"]
  - ["title: Strike (hero/strike): ally1 against late", "title:   late defends with Block (hero/block)", "change:     late is now without their next Phase", "change:     late is no longer at a changed DCV", "roll:     late rolls action: 3d6, needing 11 + OCV 5 - ally1's OCV 6 - attack's OCV 0 = 10 or less", "faces:       [6 2 6] total 14", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - late's DCV 5 = 12 or less", "faces:     [5 4 4] total 13", "say:   A miss on late.", "failure: Failure."]
  - ["title: Strike (hero/strike): ally2 against late", "roll:   ally2 rolls attack: 3d6, needing 11 + OCV 6 - late's DCV 5 = 12 or less", "faces:     [4 4 2] total 10, made", "roll:   ally2 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [2 4 6 4] total 16", "say:   Normal damage: 16 STUN and 5 BODY.", "damage:   late takes 11 STUN (STUN 16 - late's PD 5 - late's resistant PD 0)", "change:   late: STUN taken 0 -> 11", "damage:   late takes no BODY (BODY 5 - late's PD 5 - late's resistant PD 0)", "success: Success.", "say:   ally3 has already given up this Phase.", "change:   ally3 is no longer without their next Phase", "change:   Segment 9 -> 10", "change:   Segment 10 -> 11", "change:   Segment 11 -> 12"]
  - ["title: Strike (hero/strike): ally1 against foe3", "title:   foe3 defends with Dodge (hero/dodge)", "change:     foe3 is now without their next Phase", "change:     foe3 is no longer at half DCV", "change:     foe3 is now at a changed DCV (change: 3)", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - foe3's DCV 8 [5 + 3 (last maneuver)] = 9 or less", "faces:     [1 5 5] total 11", "say:   A miss on foe3.", "failure: Failure."]
  - ["title: Strike (hero/strike): ally2 against foe2", "title:   foe2 defends with Dodge (hero/dodge)", "change:     foe2 is now without their next Phase", "change:     foe2 is no longer at half DCV", "change:     foe2 is now at a changed DCV (change: 3)", "roll:   ally2 rolls attack: 3d6, needing 11 + OCV 6 - foe2's DCV 8 [5 + 3 (last maneuver)] = 9 or less", "faces:     [6 2 5] total 13", "say:   A miss on foe2.", "failure: Failure.", "change:   ally3 is no longer at a changed DCV"]
  - ["title: Pulling a Punch (hero/pulling-a-punch): ally3 against foe4", "roll:   ally3 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Pulling a Punch) - foe4's DCV 5 = 11 or less", "faces:     [1 4 2] total 7, made", "roll:   ally3 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [2 6 1 4] total 13", "say:   Normal damage: 13 STUN and 2 BODY.", "damage:   foe4 takes 8 STUN (STUN 13 - foe4's PD 5 - foe4's resistant PD 0)", "change:   foe4: STUN taken 1 -> 9", "damage:   foe4 takes no BODY (BODY 2 - foe4's PD 5 - foe4's resistant PD 0)", "success: Success."]
  - ["title: one who leaves"]
  - ["title: the end of foe1's turn", "say:   foe2 has already given up this Phase.", "change:   foe2 is no longer without their next Phase", "say:   foe3 has already given up this Phase.", "change:   foe3 is no longer without their next Phase"]
  - ["title: Snap Shot (hero/snap-shot): foe4 against ally1", "roll:   foe4 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Snap Shot) - ally1's DCV 6 = 9 or less", "faces:     [6 2 2] total 10", "say:   A miss on ally1.", "change:   foe4 is now exposed", "failure: Failure.", "change:   foe4: STUN taken 9 -> 3", "change:   Segment 12 -> 1", "title:   foe4 is exposed:", "change:     foe4 is still exposed", "title: Turn 3, Segment 1", "title:   foe4 is exposed:", "change:     foe4 moves back into hiding", "change:     foe4 is no longer exposed", "change:     foe4 is now back in hiding", "change:   Segment 1 -> 2", "change:   Segment 2 -> 3"]
  - ["title: Fire on Covered (hero/fire-on-covered): ally1 against foe4", "ruling:   Ruling: foe4 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "roll:   ally1 rolls damage: dice = 4 dice", "faces:     [6 3 5 1] total 15", "say:   Normal damage: 15 STUN and 4 BODY.", "damage:   foe4 takes 10 STUN (STUN 15 - foe4's PD 5 - foe4's resistant PD 0)", "change:   foe4: STUN taken 3 -> 13", "damage:   foe4 takes no BODY (BODY 4 - foe4's PD 5 - foe4's resistant PD 0)", "change:   foe4 is no longer covered by ally1", "change:   ally1 is no longer covering foe4", "success: Success."]
  - ["title: Snap Shot (hero/snap-shot): ally1 against foe4", "ruling:   Ruling: foe4 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Snap Shot) - foe4's DCV 5 = 11 or less", "faces:     [3 2 5] total 10, made", "roll:   ally1 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [1 6 1 5] total 13", "say:   Normal damage: 13 STUN and 3 BODY.", "damage:   foe4 takes 8 STUN (STUN 13 - foe4's PD 5 - foe4's resistant PD 0)", "change:   foe4: STUN taken 13 -> 21", "damage:   foe4 takes no BODY (BODY 3 - foe4's PD 5 - foe4's resistant PD 0)", "change:   ally1 is now exposed", "success: Success."]
  - ["title: Snap Shot (hero/snap-shot): ally2 against foe1", "roll:   ally2 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Snap Shot) - foe1's DCV 5 = 11 or less", "faces:     [1 2 5] total 8, made", "roll:   ally2 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [1 2 5 3] total 11", "say:   Normal damage: 11 STUN and 3 BODY.", "damage:   foe1 takes 6 STUN (STUN 11 - foe1's PD 5 - foe1's resistant PD 0)", "change:   foe1: STUN taken 0 -> 6", "damage:   foe1 takes no BODY (BODY 3 - foe1's PD 5 - foe1's resistant PD 0)", "change:   ally2 is now exposed", "success: Success."]
  - ["title: Pulling a Punch (hero/pulling-a-punch): ally3 against foe3", "roll:   ally3 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Pulling a Punch) - foe3's DCV 8 [5 + 3 (last maneuver)] = 8 or less", "faces:     [1 6 1] total 8, made", "roll:   ally3 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [1 3 4 5] total 13", "say:   Normal damage: 13 STUN and 1 BODY.", "damage:   foe3 takes 8 STUN (STUN 13 - foe3's PD 5 - foe3's resistant PD 0)", "change:   foe3: STUN taken 0 -> 8", "damage:   foe3 takes no BODY (BODY 1 - foe3's PD 5 - foe3's resistant PD 0)", "success: Success.", "change:   Segment 3 -> 4", "title:   ally1 is exposed:", "change:     ally1 is still exposed", "title:   ally2 is exposed:", "change:     ally2 is still exposed", "title:   ally1 is exposed:", "change:     ally1 moves back into hiding", "change:     ally1 is no longer exposed", "change:     ally1 is now back in hiding", "title:   ally2 is exposed:", "change:     ally2 moves back into hiding", "change:     ally2 is no longer exposed", "change:     ally2 is now back in hiding"]
  - ["title: Cover (hero/cover): foe1 against ally1", "ruling:   Ruling: ally1 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "roll:   foe1 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally1's DCV 6 = 8 or less", "faces:     [1 3 1] total 5, made", "change:   ally1 is now covered by foe1", "change:   foe1 is now covering ally1", "success: Success.", "change:   foe2 is no longer at a changed DCV"]
  - ["title: Snap Shot (hero/snap-shot): foe2 against ally2", "ruling:   Ruling: ally2 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "roll:   foe2 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Snap Shot) - ally2's DCV 6 = 9 or less", "faces:     [3 5 5] total 13", "say:   A miss on ally2.", "change:   foe2 is now exposed", "failure: Failure.", "change:   foe3 is no longer at a changed DCV"]
  - ["title: Cover (hero/cover): foe3 against ally2", "ruling:   Ruling: ally2 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "title:   ally2 defends with Dodge (hero/dodge)", "change:     ally2 is now without their next Phase", "change:     ally2 is no longer back in hiding", "change:     ally2 is now at a changed DCV (change: 3)", "roll:   foe3 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally2's DCV 9 [6 + 3 (last maneuver)] = 5 or less", "faces:     [6 5 6] total 17", "say:   A miss on ally2.", "failure: Failure."]
  - ["title: Pulling a Punch (hero/pulling-a-punch): foe4 against ally1", "change:   foe4 is no longer back in hiding", "ruling:   Ruling: ally1 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "title:   ally1 defends with Block (hero/block)", "change:     ally1 is now without their next Phase", "change:     ally1 is no longer back in hiding", "roll:     ally1 rolls action: 3d6, needing 11 + OCV 6 - foe4's OCV 5 - attack's OCV -1 = 13 or less", "faces:       [5 3 2] total 10, made", "say:   ally1 stops the attack.", "failure: Failure.", "change:   Segment 4 -> 5", "title:   foe2 is exposed:", "change:     foe2 is still exposed", "title:   foe2 is exposed:", "change:     foe2 moves back into hiding", "change:     foe2 is no longer exposed", "change:     foe2 is now back in hiding", "change:   Segment 5 -> 6", "say:   ally1 has already given up this Phase.", "change:   ally1 is no longer without their next Phase", "say:   ally2 has already given up this Phase.", "change:   ally2 is no longer without their next Phase"]
  - ["title: Strike (hero/strike): ally3 against foe4", "title:   foe4 defends with Block (hero/block)", "change:     foe4 is now without their next Phase", "roll:     foe4 rolls action: 3d6, needing 11 + OCV 5 - ally3's OCV 6 - attack's OCV 0 = 10 or less", "faces:       [4 2 1] total 7, made", "say:   foe4 stops the attack.", "failure: Failure.", "change:   Segment 6 -> 7", "change:   Segment 7 -> 8"]
  - ["title: the end of foe1's turn"]
  - ["title: Sweep (hero/sweep): foe2 against ally1", "change:   foe2 is no longer back in hiding", "change:   foe2 is now at half DCV", "say:   It takes a full Phase.", "say:   Attack 1, on ally1:", "title:   ally1 defends with Block (hero/block)", "change:     ally1 is now without their next Phase", "roll:     ally1 rolls action: 3d6, needing 11 + OCV 6 - foe2's OCV 5 - attack's OCV -2 = 14 or less", "faces:       [3 6 1] total 10, made", "say:   ally1 stops the attack.", "say:   The rest miss too.", "failure: Failure."]
  - ["title: Pulling a Punch (hero/pulling-a-punch): foe3 against ally3", "title:   ally3 defends with Dodge (hero/dodge)", "change:     ally3 is now without their next Phase", "change:     ally3 is now at a changed DCV (change: 3)", "roll:   foe3 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Pulling a Punch) - ally3's DCV 9 [6 + 3 (last maneuver)] = 6 or less", "faces:     [4 3 4] total 11", "say:   A miss on ally3.", "failure: Failure.", "say:   foe4 has already given up this Phase.", "change:   foe4 is no longer without their next Phase", "change:   Segment 8 -> 9", "say:   ally1 has already given up this Phase.", "change:   ally1 is no longer without their next Phase", "change:   ally2 is no longer at a changed DCV"]
  - ["title: Pulling a Punch (hero/pulling-a-punch): ally2 against foe2", "title:   foe2 defends with Dodge (hero/dodge)", "change:     foe2 is now without their next Phase", "change:     foe2 is no longer at half DCV", "change:     foe2 is now at a changed DCV (change: 3)", "roll:   ally2 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Pulling a Punch) - foe2's DCV 8 [5 + 3 (last maneuver)] = 8 or less", "faces:     [1 6 2] total 9", "say:   A miss on foe2.", "failure: Failure.", "say:   ally3 has already given up this Phase.", "change:   ally3 is no longer without their next Phase", "change:   Segment 9 -> 10", "change:   Segment 10 -> 11", "change:   Segment 11 -> 12"]
  - ["title: Strike (hero/strike): ally1 against foe4", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - foe4's DCV 5 = 12 or less", "faces:     [4 3 1] total 8, made", "roll:   ally1 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [4 1 1 1] total 7", "say:   Normal damage: 7 STUN and 1 BODY.", "damage:   foe4 takes 2 STUN (STUN 7 - foe4's PD 5 - foe4's resistant PD 0)", "change:   foe4: STUN taken 21 -> 23", "damage:   foe4 takes no BODY (BODY 1 - foe4's PD 5 - foe4's resistant PD 0)", "success: Success."]
  - ["title: Pulling a Punch (hero/pulling-a-punch): ally2 against foe1", "roll:   ally2 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Pulling a Punch) - foe1's DCV 5 = 11 or less", "faces:     [1 1 4] total 6, made", "roll:   ally2 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [4 6 6 6] total 22", "say:   Normal damage: 22 STUN and 3 BODY.", "damage:   foe1 takes 17 STUN (STUN 22 - foe1's PD 5 - foe1's resistant PD 0)", "change:   foe1: STUN taken 6 -> 23", "change:   foe1 is now stunned", "change:   foe1 is now at half DCV", "damage:   foe1 takes no BODY (BODY 3 - foe1's PD 5 - foe1's resistant PD 0)", "success: Success.", "change:   ally3 is no longer at a changed DCV"]
  - ["title: the end of ally3's turn", "say:   foe1 spends this Phase recovering.", "change:   foe1 is no longer at half DCV", "change:   foe1 is no longer stunned", "say:   foe2 has already given up this Phase.", "change:   foe2 is no longer without their next Phase"]
  - ["title: Cover (hero/cover): foe3 against ally2", "roll:   foe3 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally2's DCV 6 = 8 or less", "faces:     [2 3 2] total 7, made", "change:   ally2 is now covered by foe3", "change:   foe3 is now covering ally2", "success: Success."]
  - ["title: Cover (hero/cover): foe4 against ally2", "roll:   foe4 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally2's DCV 6 = 8 or less", "faces:     [4 4 5] total 13", "say:   A miss on ally2.", "failure: Failure.", "change:   foe1: STUN taken 23 -> 17", "change:   foe3: STUN taken 8 -> 2", "change:   foe4: STUN taken 23 -> 17", "change:   Segment 12 -> 1", "title: Turn 4, Segment 1", "change:   Segment 1 -> 2", "change:   Segment 2 -> 3"]
  - ["title: the end of ally1's turn"]
  - ["title: Snap Shot (hero/snap-shot): ally2 against foe4", "roll:   ally2 rolls attack: 3d6, needing 11 + OCV 6 - 1 (Snap Shot) - foe4's DCV 5 = 11 or less", "faces:     [5 2 3] total 10, made", "roll:   ally2 rolls damage: STR 20 / 5, rounded down = 4 dice", "faces:     [4 1 1 3] total 9", "say:   Normal damage: 9 STUN and 2 BODY.", "damage:   foe4 takes 4 STUN (STUN 9 - foe4's PD 5 - foe4's resistant PD 0)", "change:   foe4: STUN taken 17 -> 21", "damage:   foe4 takes no BODY (BODY 2 - foe4's PD 5 - foe4's resistant PD 0)", "change:   ally2 is now exposed", "success: Success."]
  - ["title: Cover (hero/cover): ally3 against foe3", "title:   foe3 defends with Dodge (hero/dodge)", "change:     foe3 is now without their next Phase", "change:     foe3 is now at a changed DCV (change: 3)", "roll:   ally3 rolls attack: 3d6, needing 11 + OCV 6 - 2 (Cover) - foe3's DCV 8 [5 + 3 (last maneuver)] = 7 or less", "faces:     [1 5 2] total 8", "say:   A miss on foe3.", "failure: Failure.", "change:   Segment 3 -> 4", "title:   ally2 is exposed:", "change:     ally2 is still exposed", "title:   ally2 is exposed:", "change:     ally2 moves back into hiding", "change:     ally2 is no longer exposed", "change:     ally2 is now back in hiding"]
  - ["title: Strike (hero/strike): foe1 against ally2", "ruling:   Ruling: ally2 has ducked back behind cover. Whether the attack can reach them, and at what penalty, is yours to say.", "title:   ally2 defends with Block (hero/block)", "change:     ally2 is now without their next Phase", "change:     ally2 is no longer back in hiding", "roll:     ally2 rolls action: 3d6, needing 11 + OCV 6 - foe1's OCV 5 - attack's OCV 0 = 12 or less", "faces:       [1 2 2] total 5, made", "say:   ally2 stops the attack.", "failure: Failure.", "change:   foe2 is no longer at a changed DCV"]
  - ["title: Cover (hero/cover): foe2 against ally2", "roll:   foe2 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally2's DCV 6 = 8 or less", "faces:     [2 4 3] total 9", "say:   A miss on ally2.", "failure: Failure.", "say:   foe3 has already given up this Phase.", "change:   foe3 is no longer without their next Phase"]
  - ["title: the end of foe4's turn", "change:   Segment 4 -> 5", "change:   Segment 5 -> 6"]
  - ["title: the end of ally1's turn", "say:   ally2 has already given up this Phase.", "change:   ally2 is no longer without their next Phase"]
  - ["title: Pulling a Punch (hero/pulling-a-punch): ally3 against foe2", "title:   foe2 defends with Block (hero/block)", "change:     foe2 is now without their next Phase", "roll:     foe2 rolls action: 3d6, needing 11 + OCV 5 - ally3's OCV 6 - attack's OCV -1 = 11 or less", "faces:       [2 4 2] total 8, made", "say:   foe2 stops the attack.", "failure: Failure.", "change:   Segment 6 -> 7", "change:   Segment 7 -> 8"]
  - ["title: Snap Shot (hero/snap-shot): foe1 against ally2", "roll:   foe1 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Snap Shot) - ally2's DCV 6 = 9 or less", "faces:     [6 6 5] total 17", "say:   A miss on ally2.", "change:   foe1 is now exposed", "failure: Failure.", "say:   foe2 has already given up this Phase.", "change:   foe2 is no longer without their next Phase", "change:   foe3 is no longer at a changed DCV"]
  - ["title: Fire on Covered (hero/fire-on-covered): foe3 against ally2", "roll:   foe3 rolls damage: dice = 4 dice", "faces:     [3 4 4 1] total 12", "say:   Normal damage: 12 STUN and 3 BODY.", "damage:   ally2 takes 6 STUN (STUN 12 - ally2's PD 6 - ally2's resistant PD 0)", "change:   ally2: STUN taken 0 -> 6", "damage:   ally2 takes no BODY (BODY 3 - ally2's PD 6 - ally2's resistant PD 0)", "change:   ally2 is no longer covered by foe3", "change:   foe3 is no longer covering ally2", "success: Success."]
  - ["title: Change Weapon (hero/change-weapon): foe3", "change:   foe3: sidearm none -> club", "change:   foe3: weapon club -> none"]
  - ["title: Snap Shot (hero/snap-shot): foe3 against ally3", "roll:   foe3 rolls attack: 3d6, needing 11 + OCV 5 - 1 (Snap Shot) - ally3's DCV 6 = 9 or less", "faces:     [3 4 2] total 9, made", "roll:   foe3 rolls damage: STR 15 / 5, rounded down = 3 dice", "faces:     [1 5 3] total 9", "say:   Normal damage: 9 STUN and 2 BODY.", "damage:   ally3 takes 3 STUN (STUN 9 - ally3's PD 6 - ally3's resistant PD 0)", "change:   ally3: STUN taken 0 -> 3", "damage:   ally3 takes no BODY (BODY 2 - ally3's PD 6 - ally3's resistant PD 0)", "change:   foe3 is now exposed", "success: Success."]
  - ["title: Cover (hero/cover): foe4 against ally1", "roll:   foe4 rolls attack: 3d6, needing 11 + OCV 5 - 2 (Cover) - ally1's DCV 6 = 8 or less", "faces:     [4 6 4] total 14", "say:   A miss on ally1.", "failure: Failure.", "change:   Segment 8 -> 9", "title:   foe1 is exposed:", "change:     foe1 is still exposed", "title:   foe3 is exposed:", "change:     foe3 is still exposed"]
  - ["title: Cover (hero/cover): ally1 against foe4", "roll:   ally1 rolls attack: 3d6, needing 11 + OCV 6 - 2 (Cover) - foe4's DCV 5 = 10 or less", "faces:     [2 6 3] total 11", "say:   A miss on foe4.", "failure: Failure."]
