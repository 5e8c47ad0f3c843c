format: 1
game: mekton
actor: ally1
target: ally2
combatants:
  ally1:
    weapon: {name: sword, kind: melee, accuracy: 1, damage: 4}
    off_hand: {name: sword, kind: melee, accuracy: 1, damage: 4}
    structure: 20
    body: 7
    intelligence: 6
    reflexes: 8
    mecha_fighting: 5
    mecha_melee: 5
    mecha_piloting: 4
    arm_bonus: 2
    armor: 1
    actions: 0
    actions_owed: 0
    kills_taken: 0
    conditions:
    - {name: pinning, giver: foe3, weapon_arm: true, other_arm: true}
    - {name: prone}
  ally2:
    weapon: {name: sword, kind: melee, accuracy: 1, damage: 4}
    structure: 20
    body: 7
    intelligence: 6
    reflexes: 8
    mecha_fighting: 5
    mecha_melee: 5
    mecha_piloting: 4
    arm_bonus: 2
    armor: 1
    actions: 1
    actions_owed: 0
    kills_taken: 5
    conditions:
    - {name: prone}
  ally3:
    weapon: {name: sword, kind: melee, accuracy: 1, damage: 4}
    structure: 20
    sidearm: {name: sword, kind: melee, accuracy: 1, damage: 4}
    body: 7
    intelligence: 6
    reflexes: 8
    mecha_fighting: 5
    mecha_melee: 5
    mecha_piloting: 4
    arm_bonus: 2
    armor: 1
    actions: 2
    kills_taken: 2
    conditions:
    - {name: prone}
  foe1:
    weapon: {name: sword, kind: melee, accuracy: 1, damage: 4}
    structure: 20
    body: 6
    intelligence: 6
    reflexes: 7
    mecha_fighting: 4
    mecha_melee: 4
    mecha_piloting: 4
    arm_bonus: 1
    armor: 1
    actions: 1
    kills_taken: 2
    conditions:
    - {name: prone}
  foe2:
    structure: 20
    body: 6
    intelligence: 6
    reflexes: 7
    mecha_fighting: 4
    mecha_melee: 4
    mecha_piloting: 4
    arm_bonus: 1
    armor: 1
    actions: 0
    actions_owed: 0
    kills_taken: 3
    conditions:
    - {name: prone}
  foe3:
    weapon: {name: sword, kind: melee, accuracy: 1, damage: 4}
    structure: 20
    body: 6
    intelligence: 6
    reflexes: 7
    mecha_fighting: 4
    mecha_melee: 4
    mecha_piloting: 4
    arm_bonus: 1
    armor: 1
    actions: 0
    kills_taken: 0
    conditions:
    - {name: feinting, bonus: 12}
    - {name: pinned, giver: ally1, weapon_arm: true, other_arm: true}
    - {name: prone}
  foe4:
    structure: 20
    sidearm: {name: sword, kind: melee, accuracy: 1, damage: 4}
    body: 6
    intelligence: 6
    reflexes: 7
    mecha_fighting: 4
    mecha_melee: 4
    mecha_piloting: 4
    arm_bonus: 1
    armor: 1
    actions: 0
    actions_owed: 0
    kills_taken: 3
    conditions:
    - {name: prone}
situation: {}
sides:
  party: [ally1, ally2, ally3]
  foes: [foe1, foe2, foe3, foe4]
progress:
  round: 5
  order: [ally2, foe3, foe2, ally1, foe4, foe1, ally3]
  up: ally3
  rolls_own: [foes]
  rules: []
  undo:
  - {"step": "ally2's Punch against foe1", "before": {"combatants": {"ally2": {"actions": null}, "foe1": {"kills_taken": 0}}}}
  - {"step": "the end of ally2's turn", "before": {"progress": {"up": "ally2"}}}
  - {"step": "the end of foe1's turn", "before": {"progress": {"up": "foe1"}}}
  - {"step": "foe2's Tackle against ally2", "before": {"combatants": {"ally2": {"actions": 1, "conditions": []}, "foe2": {"conditions": [], "actions": null}}}}
  - {"step": "foe2's Kick against ally3", "before": {"combatants": {"foe2": {"actions": 1}}, "progress": {"up": "foe2"}}}
  - {"step": "ally3's Change Weapon", "before": {"combatants": {"ally3": {"weapon": {"name": "sword", "kind": "melee", "accuracy": 1, "damage": 4}, "sidearm": null, "actions": null}}}}
  - {"step": "ally3's Slam against foe4", "before": {"combatants": {"ally3": {"actions": 1}}, "progress": {"up": "ally3"}}}
  - {"step": "ally1's Throw Opponent against foe3", "before": {"combatants": {"ally1": {"actions": null}, "foe3": {"conditions": [], "actions": null}}}}
  - {"step": "ally1's Bear Hug against foe4", "before": {"combatants": {"ally1": {"actions": 1}}, "progress": {"up": "ally1"}}}
  - {"step": "a latecomer", "before": {"combatants": {"late": null}, "progress": {"order": ["ally2", "foe1", "foe2", "ally3", "ally1", "foe3", "foe4"]}}}
  - {"step": "foe3's Punch against ally2", "before": {"combatants": {"ally2": {"kills_taken": 0}, "foe3": {"actions": 1}}, "progress": {"up": "foe3"}}}
  - {"step": "foe4's Kick against ally1", "before": {"combatants": {"foe4": {"actions": null}}}}
  - {"step": "foe4's Grab against ally2", "before": {"combatants": {"foe4": {"actions": 1}}, "progress": {"up": "foe4"}}}
  - {"step": "late's Throw Opponent against foe4", "before": {"combatants": {"ally1": {"actions": 0}, "ally2": {"actions": 0}, "ally3": {"actions": 0}, "foe2": {"actions": 0}, "foe3": {"actions": 0}, "foe4": {"actions": 0, "conditions": [], "actions_owed": null}, "late": {"actions": 1}}, "progress": {"round": 1, "order": ["ally2", "foe1", "foe2", "ally3", "ally1", "foe3", "foe4", "late"], "up": "late"}}}
  - {"step": "ally1's Grab against late", "before": {"combatants": {"ally1": {"actions": 2, "off_hand": null}, "late": {"weapon": {"name": "sword", "kind": "melee", "accuracy": 1, "damage": 4}}}}}
  - {"step": "ally1's Pin against foe3", "before": {"combatants": {"ally1": {"actions": 1}}, "progress": {"up": "ally1"}}}
  - {"step": "ally2's Kick against foe2", "before": {"combatants": {"ally2": {"actions": 2}, "foe2": {"kills_taken": 0}}}}
  - {"step": "ally2's Drop against late", "before": {"combatants": {"ally2": {"actions": 1}, "late": {"actions": 2, "conditions": []}}, "progress": {"up": "ally2"}}}
  - {"step": "foe3's Pin against ally2", "before": {"combatants": {"foe3": {"actions": 2}}}}
  - {"step": "foe3's Drop against ally3", "before": {"combatants": {"foe3": {"actions": 1}}, "progress": {"up": "foe3"}}}
  - {"step": "late's Bear Hug against foe2", "before": {"combatants": {"late": {"actions": 1}}, "progress": {"up": "late"}}}
  - {"step": "foe4's Drop against late", "before": {"combatants": {"foe4": {"actions": 1}, "late": {"actions_owed": null}}, "progress": {"up": "foe4"}}}
  - {"step": "foe2's Punch against ally2", "before": {"combatants": {"foe2": {"actions": 2}}}}
  - {"step": "foe2's Grab against ally2", "before": {"combatants": {"foe2": {"actions": 1}}, "progress": {"up": "foe2"}}}
  - {"step": "ally3's Bear Hug against foe2", "before": {"combatants": {"ally3": {"actions": 2}}}}
  - {"step": "one who leaves", "before": {"combatants": {"late": {"structure": 20, "body": 6, "intelligence": 6, "reflexes": 7, "mecha_fighting": 4, "mecha_melee": 4, "mecha_piloting": 4, "arm_bonus": 1, "armor": 1, "actions": 0, "actions_owed": 1, "kills_taken": 0, "conditions": [{"name": "prone"}]}}, "progress": {"order": ["ally1", "ally2", "foe3", "late", "foe4", "foe2", "ally3", "foe1"]}}}
  - {"step": "ally3's Drop against foe1", "before": {"combatants": {"ally3": {"actions": 1, "conditions": []}, "foe1": {"conditions": [], "actions": null}}, "progress": {"up": "ally3"}}}
  - {"step": "the end of foe1's turn", "before": {"combatants": {"ally1": {"actions": 0}, "ally2": {"actions": 0}, "ally3": {"actions": 0}, "foe1": {"actions": 1}, "foe2": {"actions": 0}, "foe3": {"actions": 0}, "foe4": {"actions": 0}}, "progress": {"round": 2, "order": ["ally1", "ally2", "foe3", "foe4", "foe2", "ally3", "foe1"], "up": "foe1"}}}
  - {"step": "ally2's Throw Opponent against foe1", "before": {"combatants": {"ally2": {"actions": 2}}}}
  - {"step": "ally2's Bear Hug against foe4", "before": {"combatants": {"ally2": {"actions": 1}}, "progress": {"up": "ally2"}}}
  - {"step": "foe3's Feint against ally1", "before": {"combatants": {"foe3": {"actions": 2, "conditions": [{"name": "prone"}]}}}}
  - {"step": "foe3's Throw Opponent against ally2", "before": {"combatants": {"ally2": {"actions_owed": null}, "foe3": {"actions": 1, "conditions": [{"name": "feinting", "bonus": 6}, {"name": "prone"}]}}, "progress": {"up": "foe3"}}}
  - {"step": "foe2's Pin against ally1", "before": {"combatants": {"ally1": {"conditions": []}, "foe2": {"actions": 2, "conditions": [{"name": "prone"}]}}}}
  - {"step": "foe2's Let Go against ally1", "before": {"combatants": {"ally1": {"conditions": [{"name": "pinned", "giver": "foe2", "weapon_arm": true, "other_arm": false}]}, "foe2": {"conditions": [{"name": "pinning", "giver": "ally1", "weapon_arm": true, "other_arm": false}, {"name": "prone"}]}}}}
  - {"step": "foe2's Throw Opponent against ally1", "before": {"combatants": {"foe2": {"actions": 1}}, "progress": {"up": "foe2"}}}
  - {"step": "ally1's Bear Hug against foe3", "before": {"combatants": {"ally1": {"actions": 2, "conditions": []}, "foe3": {"conditions": [{"name": "prone"}]}}}}
  - {"step": "ally1's Trip or Sweep against foe1", "before": {"combatants": {"ally1": {"actions": 1}, "foe1": {"actions": 2}}, "progress": {"up": "ally1"}}}
  - {"step": "ally3's Tackle against foe2", "before": {"combatants": {"ally3": {"actions": 2}, "foe2": {"actions_owed": null}}}}
  - {"step": "ally3's Feint against foe4", "before": {"combatants": {"ally3": {"actions": 1, "conditions": [{"name": "prone"}]}}, "progress": {"up": "ally3"}}}
  - {"step": "foe1's Tackle against ally1", "before": {"combatants": {"ally1": {"conditions": [{"name": "pinning", "giver": "foe3", "weapon_arm": true, "other_arm": true}], "actions_owed": null}, "foe1": {"actions": 1}}, "progress": {"up": "foe1"}}}
  - {"step": "foe4's Change Weapon", "before": {"combatants": {"foe4": {"weapon": {"name": "sword", "kind": "melee", "accuracy": 1, "damage": 4}, "actions": 2, "sidearm": null}}}}
  - {"step": "foe4's Feint against ally1", "before": {"combatants": {"ally1": {"actions": 0, "actions_owed": 1}, "ally2": {"actions": 0, "actions_owed": 1}, "ally3": {"actions": 0}, "foe1": {"actions": 0}, "foe2": {"actions": 0, "actions_owed": 1}, "foe3": {"actions": 0}, "foe4": {"actions": 1}}, "progress": {"round": 3, "order": ["ally2", "foe3", "foe2", "ally1", "ally3", "foe1", "foe4"], "up": "foe4"}}}
  - {"step": "ally2's Trip or Sweep against foe1", "before": {"combatants": {"ally2": {"actions": 1}, "foe1": {"actions": 2}}, "progress": {"up": "ally2"}}}
  - {"step": "ally1's Kick against foe4", "before": {"combatants": {"ally1": {"actions": 1}, "foe4": {"kills_taken": 0}}, "progress": {"up": "ally1"}}}
  - {"step": "the end of foe4's turn", "before": {"progress": {"up": "foe4"}}}
  - {"step": "ally3's Grab against foe2", "before": {"combatants": {"ally3": {"actions": 2, "conditions": [{"name": "feinting", "bonus": 3}, {"name": "prone"}], "weapon": null}, "foe2": {"weapon": {"name": "sword", "kind": "melee", "accuracy": 1, "damage": 4}}}}}
  - {"step": "ally3's Pin against foe4", "before": {"combatants": {"ally3": {"actions": 1}}, "progress": {"up": "ally3"}}}
  - {"step": "foe1's Melee Attack against ally2", "before": {"combatants": {"ally2": {"kills_taken": 1}, "foe1": {"actions": 1}}, "progress": {"up": "foe1"}}}
  - {"step": "foe2's Pin against ally3", "before": {"combatants": {"foe2": {"actions": 1}}, "progress": {"up": "foe2"}}}
  - {"step": "the end of foe3's turn", "before": {"combatants": {"ally1": {"actions": 0}, "ally2": {"actions": 0}, "ally3": {"actions": 0}, "foe1": {"actions": 0}, "foe2": {"actions": 0}}, "progress": {"round": 4, "order": ["ally2", "ally1", "foe4", "ally3", "foe1", "foe2", "foe3"], "up": "foe3"}}}
  - {"step": "ally2's Tackle against foe1", "before": {"combatants": {"ally2": {"actions": 2}, "foe1": {"actions": 2}}}}
  - {"step": "the end of ally2's turn", "before": {"progress": {"up": "ally2"}}}
  - {"step": "foe3's Kick against ally3", "before": {"combatants": {"ally3": {"kills_taken": 0}, "foe3": {"actions": 2}}}}
  - {"step": "foe3's Feint against ally3", "before": {"combatants": {"foe3": {"actions": 1, "conditions": [{"name": "pinned", "giver": "ally1", "weapon_arm": true, "other_arm": true}, {"name": "prone"}]}}, "progress": {"up": "foe3"}}}
  - {"step": "foe2's Pin against ally3", "before": {"combatants": {"foe2": {"actions": 2}}}}
  - {"step": "the end of foe2's turn", "before": {"progress": {"up": "foe2"}}}
  - {"step": "ally1's Trip or Sweep against foe2", "before": {"combatants": {"ally1": {"actions": 2}, "foe2": {"actions": 1}}}}
  - {"step": "ally1's Trip or Sweep against foe4", "before": {"combatants": {"ally1": {"actions": 1}, "foe4": {"actions": 2}}, "progress": {"up": "ally1"}}}
  - {"step": "foe4's Drop against ally1", "before": {"combatants": {"foe4": {"actions": 1}}, "progress": {"up": "foe4"}}}
  - {"step": "the end of foe1's turn", "before": {"progress": {"up": "foe1"}}}
  log:
  - ["title: The fight begins", "say:   Order: ally2 14, foe1 14, foe2 14, ally3 12, ally1 11, foe3 8, foe4 8"]
  - ["title: Punch (mekton/punch): ally2 against foe1", "change:   ally2: actions 2 -> 1", "roll:   ally2 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 = 13", "faces:     [9] die 9, total 22", "title:   foe1 defends with Evade (mekton/evade)", "roll:     foe1 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [3] die 3, total 14", "say:   A hit, by 8.", "roll:   ally2 rolls location: 1d10", "faces:     [3] 3", "change:   foe1 is struck in the torso", "damage:   foe1 takes 2 Kills (1 + Arm Bonus 2 - foe1's Armor 1)", "change:   foe1: Kills taken 0 -> 2", "success: Success."]
  - ["title: the end of ally2's turn"]
  - ["title: the end of foe1's turn"]
  - ["title: Tackle (mekton/tackle): foe2 against ally2", "change:   foe2: actions 2 -> 1", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 + 1 (Tackle) = 12", "faces:     [10, then 5] die 15, total 27", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [9] die 9, total 21", "say:   A hit, by 6.", "change:   ally2 is knocked back one hex", "change:   ally2: actions 1 -> 0", "change:   ally2 is now prone", "change:   foe2 is now prone", "success: Success."]
  - ["title: Kick (mekton/kick): foe2 against ally3", "change:   foe2: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 - 1 (Kick) = 10", "faces:     [5] die 5, total 15", "title:   ally3 defends with Evade (mekton/evade)", "roll:     ally3 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [7] die 7, total 19", "say:   A miss.", "failure: Failure."]
  - ["title: Change Weapon (mekton/change-weapon): ally3", "change:   ally3: actions 2 -> 1", "change:   ally3: sidearm none -> sword", "change:   ally3: weapon sword -> none"]
  - ["title: Slam (mekton/slam): ally3 against foe4", "change:   ally3: actions 1 -> 0", "roll:   ally3 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 1 (Slam) = 12", "faces:     [2] die 2, total 14", "title:   foe4 defends with Evade (mekton/evade)", "roll:     foe4 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [7] die 7, total 18", "say:   A miss.", "failure: Failure."]
  - ["title: Throw Opponent (mekton/throw-opponent): ally1 against foe3", "change:   ally1: actions 2 -> 1", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 = 13", "faces:     [9] die 9, total 22", "title:   foe3 defends with Evade (mekton/evade)", "roll:     foe3 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [6] die 6, total 17", "say:   A hit, by 5.", "change:   foe3 is thrown into an adjacent hex", "change:   foe3: actions 2 -> 1", "change:   foe3 is now prone", "success: Success."]
  - ["title: Bear Hug (mekton/bear-hug): ally1 against foe4", "change:   ally1: actions 1 -> 0", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 1 (Bear Hug) = 12", "faces:     [8] die 8, total 20", "title:   foe4 defends with Evade (mekton/evade)", "roll:     foe4 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [7] die 7, total 18", "say:   A hit, by 2.", "roll:   ally1 rolls contest: 1d10 plus Body = 7", "faces:     [1, then 8] die -7, total 0", "roll:   foe4 rolls resist: 1d10 plus Body = 6", "faces:     [6] die 6, total 12", "say:   ally1 does not beat foe4 in the contest.", "failure: Failure."]
  - ["title: a latecomer"]
  - ["title: Punch (mekton/punch): foe3 against ally2", "change:   foe3: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe3 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [4] die 4, total 15", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [1, then 9] die -8, total 4", "say:   A hit, by 11.", "roll:   foe3 rolls location: 1d10", "faces:     [5] 5", "change:   ally2 is struck in the arm", "damage:   ally2 takes 1 Kills (1 + Arm Bonus 1 - ally2's Armor 1)", "change:   ally2: Kills taken 0 -> 1", "success: Success."]
  - ["title: Kick (mekton/kick): foe4 against ally1", "change:   foe4: actions 2 -> 1", "roll:   foe4 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 - 1 (Kick) = 10", "faces:     [8] die 8, total 18", "title:   ally1 defends with Evade (mekton/evade)", "roll:     ally1 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [9] die 9, total 21", "say:   A miss.", "failure: Failure."]
  - ["title: Grab (mekton/grab): foe4 against ally2", "say:   Choices: take = weapon", "change:   foe4: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe4 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 + 1 (Grab) = 12", "faces:     [8] die 8, total 20", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [10, then 4] die 14, total 26", "say:   A miss.", "failure: Failure."]
  - ["title: Throw Opponent (mekton/throw-opponent): late against foe4", "change:   late: actions 1 -> 0", "roll:   late rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [9] die 9, total 20", "title:   foe4 defends with Parry (mekton/parry)", "roll:     foe4 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Melee 4 = 11", "faces:       [5] die 5, total 16", "say:   A hit, by 4.", "change:   foe4 is thrown into an adjacent hex", "change:   foe4: actions lost from next turn 0 -> 1", "change:   foe4 is now prone", "success: Success.", "say:   A new turn begins.", "change:   ally1: actions 0 -> 2", "change:   ally2: actions 0 -> 2", "change:   ally3: actions 0 -> 2", "change:   foe2: actions 0 -> 2", "change:   foe3: actions 0 -> 2", "change:   foe4: actions 0 -> 1", "change:   foe4: actions lost from next turn 1 -> 0", "change:   late: actions 0 -> 2", "title: Turn 2", "say:   Order: ally1 18, ally2 17, foe3 17, late 14, foe4 12, foe2 10, ally3 9, foe1 9"]
  - ["title: Grab (mekton/grab): ally1 against late", "say:   Choices: take = weapon", "change:   ally1: actions 2 -> 1", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 (Grab) = 14", "faces:     [4] die 4, total 18", "title:   late defends with Evade (mekton/evade)", "roll:     late rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [6] die 6, total 17", "say:   A hit, by 1.", "roll:   ally1 rolls contest: 1d10 plus Body = 7", "faces:     [4] die 4, total 11", "roll:   late rolls resist: 1d10 plus Body = 6", "faces:     [4] die 4, total 10", "say:   ally1 wins the contest, by 1.", "change:   ally1: off-hand weapon none -> sword", "change:   late: weapon sword -> none", "success: Success."]
  - ["title: Pin (mekton/pin): ally1 against foe3", "say:   Choices: arm = weapon arm", "change:   ally1: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 = 13", "faces:     [6] die 6, total 19", "title:   foe3 defends with Parry (mekton/parry)", "roll:     foe3 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Melee 4 = 11", "faces:       [6] die 6, total 17", "say:   A hit, by 2.", "roll:   ally1 rolls contest: 1d10 plus Body = 7", "faces:     [10, then 7] die 17, total 24", "roll:   foe3 rolls resist: 1d10 plus Body = 6", "faces:     [10, then 9] die 19, total 25", "say:   ally1 does not beat foe3 in the contest.", "failure: Failure."]
  - ["title: Kick (mekton/kick): ally2 against foe2", "change:   ally2: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally2 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 1 (Kick) = 12", "faces:     [10, then 7] die 17, total 29", "title:   foe2 defends with Parry (mekton/parry)", "roll:     foe2 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Melee 4 = 11", "faces:       [2] die 2, total 13", "say:   A hit, by 16.", "roll:   ally2 rolls location: 1d10", "faces:     [9] 9", "change:   foe2 is struck in the wing or tail", "damage:   foe2 takes 3 Kills (2 + Arm Bonus 2 - foe2's Armor 1)", "change:   foe2: Kills taken 0 -> 3", "success: Success."]
  - ["title: Drop (mekton/drop): ally2 against late", "change:   ally2 runs 0 hexes and leaps", "change:   ally2: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally2 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 2 (Drop) = 11", "faces:     [10, then 10 6] die 26, total 37", "title:   late defends with Evade (mekton/evade)", "roll:     late rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [8] die 8, total 19", "say:   A hit, by 18.", "change:   late is struck in the torso", "damage:   late takes no Kills (1 + (hexes 0 / 2, rounded down) - late's Armor 1)", "change:   late is knocked back one hex", "change:   late: actions 2 -> 1", "change:   late is now prone", "success: Success."]
  - ["title: Pin (mekton/pin): foe3 against ally2", "say:   Choices: arm = weapon arm", "change:   foe3: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe3 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [3] die 3, total 14", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [9] die 9, total 21", "say:   A miss.", "failure: Failure."]
  - ["title: Drop (mekton/drop): foe3 against ally3", "change:   foe3 runs 0 hexes and leaps", "change:   foe3: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe3 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 - 2 (Drop) = 9", "faces:     [6] die 6, total 15", "title:   ally3 defends with Evade (mekton/evade)", "roll:     ally3 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [3] die 3, total 15", "say:   A tie, so a miss.", "failure: Failure."]
  - ["title: Bear Hug (mekton/bear-hug): late against foe2", "change:   late: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   late rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 - 1 (Bear Hug) = 10", "faces:     [1, then 9] die -8, total 2", "title:   foe2 defends with Parry (mekton/parry)", "roll:     foe2 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Melee 4 = 11", "faces:       [10, then 1] die 11, total 22", "say:   A miss.", "failure: Failure."]
  - ["title: Drop (mekton/drop): foe4 against late", "change:   foe4 runs 0 hexes and leaps", "change:   foe4: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe4 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 - 2 (Drop) = 9", "faces:     [9] die 9, total 18", "title:   late defends with Evade (mekton/evade)", "roll:     late rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [5] die 5, total 16", "say:   A hit, by 2.", "change:   late is struck in the torso", "damage:   late takes no Kills (1 + (hexes 0 / 2, rounded down) - late's Armor 1)", "change:   late is knocked back one hex", "change:   late: actions lost from next turn 0 -> 1", "success: Success."]
  - ["title: Punch (mekton/punch): foe2 against ally2", "change:   foe2: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [2] die 2, total 13", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [3] die 3, total 15", "say:   A miss.", "failure: Failure."]
  - ["title: Grab (mekton/grab): foe2 against ally2", "say:   Choices: take = weapon", "change:   foe2: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 + 1 (Grab) = 12", "faces:     [8] die 8, total 20", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [9] die 9, total 21", "say:   A miss.", "failure: Failure."]
  - ["title: Bear Hug (mekton/bear-hug): ally3 against foe2", "change:   ally3: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally3 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 1 (Bear Hug) = 12", "faces:     [1, then 7] die -6, total 6", "title:   foe2 defends with Parry (mekton/parry)", "roll:     foe2 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Melee 4 = 11", "faces:       [1, then 8] die -7, total 4", "say:   A hit, by 2.", "roll:   ally3 rolls contest: 1d10 plus Body = 7", "faces:     [4] die 4, total 11", "roll:   foe2 rolls resist: 1d10 plus Body = 6", "faces:     [9] die 9, total 15", "say:   ally3 does not beat foe2 in the contest.", "failure: Failure."]
  - ["title: one who leaves"]
  - ["title: Drop (mekton/drop): ally3 against foe1", "change:   ally3 runs 0 hexes and leaps", "change:   ally3: actions 1 -> 0", "roll:   ally3 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 2 (Drop) = 11", "faces:     [10, then 6] die 16, total 27", "title:   foe1 defends with Evade (mekton/evade)", "roll:     foe1 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [10, then 4] die 14, total 25", "say:   A hit, by 2.", "change:   foe1 is struck in the torso", "damage:   foe1 takes no Kills (1 + (hexes 0 / 2, rounded down) - foe1's Armor 1)", "change:   foe1 is knocked back one hex", "change:   foe1: actions 2 -> 1", "change:   foe1 is now prone", "change:   ally3 is now prone", "success: Success."]
  - ["title: the end of foe1's turn", "say:   A new turn begins.", "change:   ally1: actions 0 -> 2", "change:   ally2: actions 0 -> 2", "change:   ally3: actions 0 -> 2", "change:   foe1: actions 1 -> 2", "change:   foe2: actions 0 -> 2", "change:   foe3: actions 0 -> 2", "change:   foe4: actions 0 -> 2", "title: Turn 3", "say:   Order: ally2 14, foe3 14, foe2 12, ally1 9, ally3 9, foe1 9, foe4 9"]
  - ["title: Throw Opponent (mekton/throw-opponent): ally2 against foe1", "change:   ally2: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally2 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 = 13", "faces:     [1, then 9] die -8, total 5", "title:   foe1 defends with Evade (mekton/evade)", "roll:     foe1 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [4] die 4, total 15", "say:   A miss.", "failure: Failure."]
  - ["title: Bear Hug (mekton/bear-hug): ally2 against foe4", "change:   ally2: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally2 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 1 (Bear Hug) = 12", "faces:     [10, then 9] die 19, total 31", "title:   foe4 defends with Evade (mekton/evade)", "roll:     foe4 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [4] die 4, total 15", "say:   A hit, by 16.", "roll:   ally2 rolls contest: 1d10 plus Body = 7", "faces:     [5] die 5, total 12", "roll:   foe4 rolls resist: 1d10 plus Body = 6", "faces:     [6] die 6, total 12", "say:   ally2 does not beat foe4 in the contest.", "failure: Failure."]
  - ["title: Feint (mekton/feint): foe3 against ally1", "change:   foe3: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe3 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [7] die 7, total 18", "roll:   ally1 rolls defense: 1d10 plus Intelligence 6 + Notice 0 = 6", "faces:     [6] die 6, total 12", "say:   foe3 wins, by 6.", "change:   foe3 is now feinting (bonus: 6)", "success: Success."]
  - ["title: Throw Opponent (mekton/throw-opponent): foe3 against ally2", "change:   foe3: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe3 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 + 6 (feint) = 17", "faces:     [6] die 6, total 23", "change:   foe3 is no longer feinting", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [7] die 7, total 19", "say:   A hit, by 4.", "change:   ally2 is thrown into an adjacent hex", "change:   ally2: actions lost from next turn 0 -> 1", "success: Success."]
  - ["title: Pin (mekton/pin): foe2 against ally1", "say:   Choices: arm = weapon arm", "change:   foe2: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [10, then 6] die 16, total 27", "title:   ally1 defends with Evade (mekton/evade)", "roll:     ally1 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [5] die 5, total 17", "say:   A hit, by 10.", "roll:   foe2 rolls contest: 1d10 plus Body = 6", "faces:     [8] die 8, total 14", "roll:   ally1 rolls resist: 1d10 plus Body = 7", "faces:     [3] die 3, total 10", "say:   foe2 wins the contest, by 4.", "change:   ally1 is now pinned by foe2 (weapon arm)", "change:   foe2 is now pinning ally1 (weapon arm)", "change:   ally1 cannot use any system that is even partly in that arm, until it escapes", "success: Success."]
  - ["title: Let Go (mekton/let-go): foe2 against ally1", "change:   ally1 is no longer pinned by foe2", "change:   foe2 is no longer pinning ally1"]
  - ["title: Throw Opponent (mekton/throw-opponent): foe2 against ally1", "change:   foe2: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [4] die 4, total 15", "title:   ally1 defends with Evade (mekton/evade)", "roll:     ally1 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [10, then 6] die 16, total 28", "say:   A miss.", "failure: Failure."]
  - ["title: Bear Hug (mekton/bear-hug): ally1 against foe3", "change:   ally1: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 1 (Bear Hug) = 12", "faces:     [6] die 6, total 18", "title:   foe3 defends with Parry (mekton/parry)", "roll:     foe3 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Melee 4 = 11", "faces:       [1, then 5] die -4, total 7", "say:   A hit, by 11.", "roll:   ally1 rolls contest: 1d10 plus Body = 7", "faces:     [6] die 6, total 13", "roll:   foe3 rolls resist: 1d10 plus Body = 6", "faces:     [1, then 7] die -6, total 0", "say:   ally1 wins the contest, by 13.", "change:   foe3 is now pinned by ally1 (weapon arm, other arm)", "change:   ally1 is now pinning foe3 (weapon arm, other arm)", "change:   foe3 cannot use any system that is even partly in either arm, until it escapes", "success: Success."]
  - ["title: Trip or Sweep (mekton/trip): ally1 against foe1", "change:   ally1: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 (Trip or Sweep) = 14", "faces:     [7] die 7, total 21", "title:   foe1 defends with Evade (mekton/evade)", "roll:     foe1 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [1, then 7] die -6, total 5", "say:   A hit, by 16.", "change:   foe1: actions 2 -> 1", "success: Success."]
  - ["title: Tackle (mekton/tackle): ally3 against foe2", "change:   ally3: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally3 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 (Tackle) = 14", "faces:     [5] die 5, total 19", "title:   foe2 defends with Evade (mekton/evade)", "roll:     foe2 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [7] die 7, total 18", "say:   A hit, by 1.", "change:   foe2 is knocked back one hex", "change:   foe2: actions lost from next turn 0 -> 1", "success: Success."]
  - ["title: Feint (mekton/feint): ally3 against foe4", "change:   ally3: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally3 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 = 13", "faces:     [4] die 4, total 17", "roll:   foe4 rolls defense: 1d10 plus Intelligence 6 + Notice 0 = 6", "faces:     [8] die 8, total 14", "say:   ally3 wins, by 3.", "change:   ally3 is now feinting (bonus: 3)", "success: Success."]
  - ["title: Tackle (mekton/tackle): foe1 against ally1", "change:   foe1: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe1 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 + 1 (Tackle) = 12", "faces:     [8] die 8, total 20", "title:   ally1 defends with Evade (mekton/evade)", "roll:     ally1 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [1, then 1] die 0, total 12", "say:   A hit, by 8.", "change:   ally1 is knocked back one hex", "change:   ally1: actions lost from next turn 0 -> 1", "change:   ally1 is now prone", "success: Success."]
  - ["title: Change Weapon (mekton/change-weapon): foe4", "change:   foe4: actions 2 -> 1", "change:   foe4: sidearm none -> sword", "change:   foe4: weapon sword -> none"]
  - ["title: Feint (mekton/feint): foe4 against ally1", "change:   foe4: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe4 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [7] die 7, total 18", "roll:   ally1 rolls defense: 1d10 plus Intelligence 6 + Notice 0 = 6", "faces:     [10, then 3] die 13, total 19", "say:   foe4 does not beat that.", "failure: Failure.", "say:   A new turn begins.", "change:   ally1: actions 0 -> 1", "change:   ally1: actions lost from next turn 1 -> 0", "change:   ally2: actions 0 -> 1", "change:   ally2: actions lost from next turn 1 -> 0", "change:   ally3: actions 0 -> 2", "change:   foe1: actions 0 -> 2", "change:   foe2: actions 0 -> 1", "change:   foe2: actions lost from next turn 1 -> 0", "change:   foe3: actions 0 -> 2", "change:   foe4: actions 0 -> 2", "title: Turn 4", "say:   Order: ally2 14, ally1 13, foe4 13, ally3 12, foe1 11, foe2 11, foe3 11"]
  - ["title: Trip or Sweep (mekton/trip): ally2 against foe1", "change:   ally2: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally2 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 (Trip or Sweep) = 14", "faces:     [4] die 4, total 18", "title:   foe1 defends with Evade (mekton/evade)", "roll:     foe1 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [4] die 4, total 15", "say:   A hit, by 3.", "change:   foe1: actions 2 -> 1", "success: Success."]
  - ["title: Kick (mekton/kick): ally1 against foe4", "change:   ally1: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 - 1 (Kick) = 12", "faces:     [8] die 8, total 20", "title:   foe4 defends with Evade (mekton/evade)", "roll:     foe4 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [1, then 6] die -5, total 6", "say:   A hit, by 14.", "roll:   ally1 rolls location: 1d10", "faces:     [8] 8", "change:   foe4 is struck in the leg", "damage:   foe4 takes 3 Kills (2 + Arm Bonus 2 - foe4's Armor 1)", "change:   foe4: Kills taken 0 -> 3", "success: Success."]
  - ["title: the end of foe4's turn"]
  - ["title: Grab (mekton/grab): ally3 against foe2", "say:   Choices: take = weapon", "change:   ally3: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally3 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 + 3 (feint) = 17", "faces:     [4] die 4, total 21", "change:   ally3 is no longer feinting", "title:   foe2 defends with Evade (mekton/evade)", "roll:     foe2 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [3] die 3, total 14", "say:   A hit, by 7.", "roll:   ally3 rolls contest: 1d10 plus Body = 7", "faces:     [9] die 9, total 16", "roll:   foe2 rolls resist: 1d10 plus Body = 6", "faces:     [3] die 3, total 9", "say:   ally3 wins the contest, by 7.", "change:   ally3: weapon none -> sword", "change:   foe2: weapon sword -> none", "success: Success."]
  - ["title: Pin (mekton/pin): ally3 against foe4", "say:   Choices: arm = weapon arm", "change:   ally3: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally3 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 = 13", "faces:     [2] die 2, total 15", "title:   foe4 defends with Evade (mekton/evade)", "roll:     foe4 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [5] die 5, total 16", "say:   A miss.", "failure: Failure."]
  - ["title: Melee Attack (mekton/melee-attack): foe1 against ally2", "change:   foe1: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe1 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Melee 4 + weapon's WA 1 = 12", "faces:     [7] die 7, total 19", "title:   ally2 defends with Evade (mekton/evade)", "roll:     ally2 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [2] die 2, total 14", "say:   A hit, by 5.", "roll:   foe1 rolls location: 1d10", "faces:     [4] 4", "change:   ally2 is struck in the pod", "damage:   ally2 takes 4 Kills (weapon's damage 4 + Arm Bonus 1 - ally2's Armor 1)", "change:   ally2: Kills taken 1 -> 5", "success: Success."]
  - ["title: Pin (mekton/pin): foe2 against ally3", "say:   Choices: arm = weapon arm", "change:   foe2: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [4] die 4, total 15", "title:   ally3 defends with Parry (mekton/parry)", "roll:     ally3 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Melee 5 = 13", "faces:       [9] die 9, total 22", "say:   A miss.", "failure: Failure."]
  - ["title: the end of foe3's turn", "say:   A new turn begins.", "change:   ally1: actions 0 -> 2", "change:   ally2: actions 0 -> 2", "change:   ally3: actions 0 -> 2", "change:   foe1: actions 0 -> 2", "change:   foe2: actions 0 -> 2", "title: Turn 5", "say:   Order: ally2 17, foe3 16, foe2 14, ally1 13, foe4 12, foe1 11, ally3 10"]
  - ["title: Tackle (mekton/tackle): ally2 against foe1", "change:   ally2: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally2 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 (Tackle) = 14", "faces:     [3] die 3, total 17", "title:   foe1 defends with Evade (mekton/evade)", "roll:     foe1 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [2] die 2, total 13", "say:   A hit, by 4.", "change:   foe1 is knocked back one hex", "change:   foe1: actions 2 -> 1", "success: Success."]
  - ["title: the end of ally2's turn"]
  - ["title: Kick (mekton/kick): foe3 against ally3", "change:   foe3: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe3 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 - 1 (Kick) = 10", "faces:     [6] die 6, total 16", "title:   ally3 defends with Evade (mekton/evade)", "roll:     ally3 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [2] die 2, total 14", "say:   A hit, by 2.", "roll:   foe3 rolls location: 1d10", "faces:     [9] 9", "change:   ally3 is struck in the wing or tail", "damage:   ally3 takes 2 Kills (2 + Arm Bonus 1 - ally3's Armor 1)", "change:   ally3: Kills taken 0 -> 2", "success: Success."]
  - ["title: Feint (mekton/feint): foe3 against ally3", "change:   foe3: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe3 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [9] die 9, total 20", "roll:   ally3 rolls defense: 1d10 plus Intelligence 6 + Notice 0 = 6", "faces:     [2] die 2, total 8", "say:   foe3 wins, by 12.", "change:   foe3 is now feinting (bonus: 12)", "success: Success."]
  - ["title: Pin (mekton/pin): foe2 against ally3", "say:   Choices: arm = weapon arm", "change:   foe2: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe2 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 = 11", "faces:     [3] die 3, total 14", "title:   ally3 defends with Evade (mekton/evade)", "roll:     ally3 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [9] die 9, total 21", "say:   A miss.", "failure: Failure."]
  - ["title: the end of foe2's turn"]
  - ["title: Trip or Sweep (mekton/trip): ally1 against foe2", "change:   ally1: actions 2 -> 1", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 (Trip or Sweep) = 14", "faces:     [7] die 7, total 21", "title:   foe2 defends with Evade (mekton/evade)", "roll:     foe2 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [9] die 9, total 20", "say:   A hit, by 1.", "change:   foe2: actions 1 -> 0", "success: Success."]
  - ["title: Trip or Sweep (mekton/trip): ally1 against foe4", "change:   ally1: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   ally1 rolls attack: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Fighting 5 + 1 (Trip or Sweep) = 14", "faces:     [4] die 4, total 18", "title:   foe4 defends with Evade (mekton/evade)", "roll:     foe4 rolls defense: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Piloting 4 = 11", "faces:       [2] die 2, total 13", "say:   A hit, by 5.", "change:   foe4: actions 2 -> 1", "success: Success."]
  - ["title: Drop (mekton/drop): foe4 against ally1", "change:   foe4 runs 0 hexes and leaps", "change:   foe4: actions 1 -> 0", "ruling:   Ruling: Someone here is prone. Any bonus or penalty for that is yours to say.", "roll:   foe4 rolls attack: 1d10 plus Reflexes 7 + Maneuver Value 0 + Mecha Fighting 4 - 2 (Drop) = 9", "faces:     [3] die 3, total 12", "title:   ally1 defends with Evade (mekton/evade)", "roll:     ally1 rolls defense: 1d10 plus Reflexes 8 + Maneuver Value 0 + Mecha Piloting 4 = 12", "faces:       [8] die 8, total 20", "say:   A miss.", "failure: Failure."]
  - ["title: the end of foe1's turn"]
