format: 1
game: mekton
actor: red
target: blue
combatants:
  red:
    weapon: {name: net, kind: net, accuracy: 0}
    structure: 20
    body: 7
    intelligence: 6
    reflexes: 8
    mecha_fighting: 5
    mecha_gunnery: 3
    mecha_melee: 4
    mecha_piloting: 4
    notice: 3
    maneuver_value: -3
    arm_bonus: 2
    movement: 4
    armor: 1
    actions: 1
    kills_taken: 1
    conditions: []
  blue:
    weapon: {name: beam rifle, kind: ranged, accuracy: 1, damage: 6}
    structure: 20
    body: 6
    intelligence: 6
    reflexes: 7
    mecha_fighting: 4
    mecha_gunnery: 3
    mecha_melee: 5
    mecha_piloting: 4
    notice: 3
    maneuver_value: -3
    arm_bonus: 1
    movement: 4
    armor: 1
    actions: 0
    kills_taken: 2
    conditions: []
situation: {}
progress:
  round: 1
  order: [blue, red]
  up: red
  rules: []
  undo:
  - {"step": "blue's Punch against red", "before": {"combatants": {"blue": {"actions": null}}}}
  - {"step": "blue's Punch against red", "before": {"combatants": {"red": {"kills_taken": 0}, "blue": {"actions": 1}}, "progress": {"up": "blue"}}}
  - {"step": "red's Punch against blue", "before": {"combatants": {"red": {"actions": null}, "blue": {"kills_taken": 0}}}}
  log:
  - ["title: The fight begins", "say:   Order: blue 10, red 8"]
  - ["title: Punch (mekton/punch): blue against red", "change:   blue: actions 2 -> 1", "roll:   blue rolls attack: 1d10 plus Reflexes 7 + Maneuver Value -3 + Mecha Fighting 4 = 8", "faces:     [4] die 4, total 12", "title:   red defends with Evade (mekton/evade)", "roll:     red rolls defense: 1d10 plus Reflexes 8 + Maneuver Value -3 + Mecha Piloting 4 = 9", "faces:       [7] die 7, total 16", "say:   A miss.", "failure: Failure."]
  - ["title: Punch (mekton/punch): blue against red", "change:   blue: actions 1 -> 0", "roll:   blue rolls attack: 1d10 plus Reflexes 7 + Maneuver Value -3 + Mecha Fighting 4 = 8", "faces:     [7] die 7, total 15", "title:   red defends with Evade (mekton/evade)", "roll:     red rolls defense: 1d10 plus Reflexes 8 + Maneuver Value -3 + Mecha Piloting 4 = 9", "faces:       [1, then 1] die 0, total 9", "say:   A hit, by 6.", "roll:   blue rolls location: 1d10", "faces:     [9] 9", "change:   red is struck in the wing or tail", "damage:   red takes 1 Kills (1 + Arm Bonus 1 - red's Armor 1)", "change:   red: Kills taken 0 -> 1", "success: Success."]
  - ["title: Punch (mekton/punch): red against blue", "change:   red: actions 2 -> 1", "roll:   red rolls attack: 1d10 plus Reflexes 8 + Maneuver Value -3 + Mecha Fighting 5 = 10", "faces:     [3] die 3, total 13", "title:   blue defends with Evade (mekton/evade)", "roll:     blue rolls defense: 1d10 plus Reflexes 7 + Maneuver Value -3 + Mecha Piloting 4 = 8", "faces:       [3] die 3, total 11", "say:   A hit, by 2.", "roll:   red rolls location: 1d10", "faces:     [10] 10", "ruling:   Ruling: The blow lands somewhere special. What it finds is yours to say.", "damage:   blue takes 2 Kills (1 + Arm Bonus 2 - blue's Armor 1)", "change:   blue: Kills taken 0 -> 2", "success: Success."]
