format: 1
game: wod
actor: ann
target: bo
combatants:
  ann:
    sidearm: {name: knife, kind: melee, difficulty: 4, damage: 1, damage_type: lethal, short: true}
    strength: 3
    dexterity: 3
    stamina: 2
    perception: 3
    wits: 3
    athletics: 2
    brawl: 2
    dodge: 2
    firearms: 2
    melee: 2
    willpower: 5
    wounds: 0
    conditions: []
  bo:
    strength: 2
    dexterity: 3
    stamina: 3
    perception: 2
    wits: 2
    athletics: 2
    brawl: 1
    dodge: 1
    firearms: 1
    melee: 2
    willpower: 4
    wounds: 0
    acted: true
    rage: 2
    conditions: []
  thug1:
    strength: 2
    dexterity: 2
    stamina: 2
    wits: 2
    brawl: 2
    melee: 1
    wounds: 0
    conditions: []
  thug2:
    strength: 2
    dexterity: 2
    stamina: 2
    wits: 2
    brawl: 2
    melee: 1
    wounds: 0
    acted: true
    conditions: []
  thug3:
    weapon: {name: club, kind: melee, difficulty: 4, damage: 1, damage_type: bashing}
    strength: 2
    dexterity: 2
    stamina: 2
    wits: 2
    brawl: 2
    melee: 1
    wounds: 0
    acted: true
    conditions: []
situation: {}
sides:
  party: [ann, bo]
  thugs: [thug1, thug2, thug3]
progress:
  round: 1
  order: [bo, thug2, thug3, ann, thug1]
  up: ann
  rules: [rules/house.yaml]
  undo:
  - {"step": "bo's Big Kick against thug2", "before": {"combatants": {"bo": {"acted": null}}, "progress": {"up": "bo"}}}
  - {"step": "thug2's Big Kick against bo", "before": {"combatants": {"thug2": {"acted": null}}, "progress": {"up": "thug2"}}}
  - {"step": "thug3's Big Kick against ann", "before": {"combatants": {"thug3": {"acted": null}}, "progress": {"up": "thug3"}}}
  log:
  - ["title: The fight begins", "say:   Order: bo 11, thug2 11, thug3 11, ann 9, thug1 8"]
  - ["title: Big Kick (wod/kick): bo against thug2", "roll:   bo rolls attack: Dexterity 3 + Brawl 1 = 4 dice at difficulty 7", "faces:     [1 1 9 3] 0 successes", "say:   A miss.", "failure: Failure."]
  - ["title: Big Kick (wod/kick): thug2 against bo", "roll:   thug2 rolls attack: Dexterity 2 + Brawl 2 = 4 dice at difficulty 7", "faces:     [3 10 5 9] 2 successes", "say:   A hit, with 2 net successes.", "roll:   thug2 rolls damage: Strength 2 + Rage 0 + 1 (extra successes) = 3 dice at difficulty 6", "faces:     [5 7 2] 1 success", "roll:   bo rolls soak: Stamina 3 + Armor 0 + Fortitude 0 = 3 dice at difficulty 6", "faces:     [7 9 6] 3 successes", "damage:   bo takes no bashing (damage rolled 1 - soaked 3)", "success: Success."]
  - ["title: Big Kick (wod/kick): thug3 against ann", "roll:   thug3 rolls attack: Dexterity 2 + Brawl 2 = 4 dice at difficulty 7", "faces:     [8 7 1 8] 2 successes", "say:   A hit, with 2 net successes.", "roll:   thug3 rolls damage: Strength 2 + Rage 0 + 1 (extra successes) = 3 dice at difficulty 6", "faces:     [6 4 1] 1 success", "roll:   ann rolls soak: Stamina 2 + Armor 0 + Fortitude 0 = 2 dice at difficulty 6", "faces:     [9 5] 1 success", "damage:   ann takes no bashing (damage rolled 1 - soaked 1)", "success: Success."]
