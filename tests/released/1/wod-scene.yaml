format: 1
game: wod
actor: ann
target: bo
combatants:
  ann:
    weapon: {name: wire garrote, kind: garrote, damage_type: lethal}
    strength: 3
    dexterity: 3
    stamina: 2
    perception: 3
    wits: 3
    athletics: 2
    brawl: 2
    dodge: 2
    firearms: 2
    melee: 4
    willpower: 5
    wounds: 0
    acted: true
    conditions:
    - {name: garroting, giver: bo, dice: 5, kind: lethal}
    - {name: grappling, giver: bo}
    - {name: multiple-actions, declared: 2, taken: 1}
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
    wounds: 2
    conditions:
    - {name: garroted, giver: ann, dice: 5, kind: lethal}
    - {name: grappled, giver: ann}
situation: {}
