format: 1
game: d20
actor: knight
target: goblin
combatants:
  knight:
    strength: 3
    armor_class: 18
    hit_points: 20
    conditions: []
  goblin:
    strength: -1
    armor_class: 15
    hit_points: 10
    conditions:
    - {name: prone}
situation: {}
progress:
  round: 5
  order: [knight, goblin]
  up: knight
  rolls_own: [goblin]
  rules: [rules/d20.yaml]
  undo:
  - {"step": "goblin's Shove against knight", "before": {"combatants": {"knight": {"conditions": []}}, "progress": {"up": "goblin"}}}
  - {"step": "knight's Longsword against goblin", "before": {"combatants": {"goblin": {"hit_points": 30}}, "progress": {"round": 1, "order": ["goblin", "knight"]}}}
  - {"step": "knight's Longsword against goblin", "before": {"combatants": {"goblin": {"hit_points": 21}}, "progress": {"up": "knight"}}}
  - {"step": "goblin's Longsword against knight", "before": {"progress": {"round": 2, "up": "goblin"}}}
  - {"step": "knight's Stand Up", "before": {"combatants": {"knight": {"conditions": [{"name": "prone"}]}}, "progress": {"up": "knight"}}}
  - {"step": "goblin's Longsword against knight", "before": {"progress": {"round": 3, "up": "goblin"}}}
  - {"step": "knight's Shove against goblin", "before": {"combatants": {"goblin": {"conditions": []}}, "progress": {"up": "knight"}}}
  - {"step": "goblin's Longsword against knight", "before": {"progress": {"round": 4, "up": "goblin"}}}
  log:
  - ["title: The fight begins", "say:   Order: goblin 15, knight 13"]
  - ["title: Shove (d20/shove): goblin against knight", "roll:   goblin rolls attack: 1d20", "faces:     [16] 16", "say:   die 16 + Strength -1 + Proficiency 2 = 17, against 10 + knight's Strength 3 = 13.", "change:   knight is now prone", "success: Success."]
  - ["title: Longsword (d20/longsword): knight against goblin", "roll:   knight rolls attack: 1d20", "faces:     [19] 19", "say:   die 19 + Strength 3 + Proficiency 2 = 24, against goblin's Armor Class = 15.", "roll:   knight rolls damage: 1d8", "faces:     [6] 6", "damage:   goblin takes 9 wounds (1d8 6 + Strength 3)", "change:   goblin: Hit Points 30 -> 21", "success: Success.", "title: Round 2", "say:   Order: knight 19, goblin 1"]
  - ["title: Longsword (d20/longsword): knight against goblin", "roll:   knight rolls attack: 1d20", "faces:     [10] 10", "say:   die 10 + Strength 3 + Proficiency 2 = 15, against goblin's Armor Class = 15.", "roll:   knight rolls damage: 1d8", "faces:     [8] 8", "damage:   goblin takes 11 wounds (1d8 8 + Strength 3)", "change:   goblin: Hit Points 21 -> 10", "success: Success."]
  - ["title: Longsword (d20/longsword): goblin against knight", "roll:   goblin rolls attack: 1d20", "faces:     [13] 13", "roll:   goblin rolls attack: 1d20", "faces:     [19] 19", "say:   die 19 + Strength -1 + Proficiency 2 = 20, against knight's Armor Class = 18.", "roll:   goblin rolls damage: 1d8", "faces:     [1] 1", "damage:   knight takes no wounds", "success: Success.", "title: Round 3", "say:   Order: knight 10, goblin 5"]
  - ["title: Stand Up (d20/stand-up): knight", "change:   knight is no longer prone"]
  - ["title: Longsword (d20/longsword): goblin against knight", "roll:   goblin rolls attack: 1d20", "faces:     [11] 11", "say:   die 11 + Strength -1 + Proficiency 2 = 12, against knight's Armor Class = 18.", "failure: Failure.", "title: Round 4", "say:   Order: knight 12, goblin 1"]
  - ["title: Shove (d20/shove): knight against goblin", "roll:   knight rolls attack: 1d20", "faces:     [5] 5", "say:   die 5 + Strength 3 + Proficiency 2 = 10, against 10 + goblin's Strength -1 = 9.", "change:   goblin is now prone", "success: Success."]
  - ["title: Longsword (d20/longsword): goblin against knight", "roll:   goblin rolls attack: 1d20", "faces:     [6] 6", "say:   die 6 + Strength -1 + Proficiency 2 = 7, against knight's Armor Class = 18.", "failure: Failure.", "title: Round 5", "say:   Order: knight 19, goblin 16"]
