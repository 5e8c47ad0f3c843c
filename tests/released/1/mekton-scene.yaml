format: 1
game: mekton
actor: red
target: blue
combatants:
  red:
    weapon: {name: net, kind: net, accuracy: 0}
    body: 7
    intelligence: 6
    reflexes: 8
    mecha_fighting: 5
    mecha_piloting: 4
    notice: 3
    maneuver_value: -3
    arm_bonus: 2
    movement: 4
    armor: 1
    actions: 1
    kills_taken: 0
    conditions:
    - {name: pinning, giver: blue, weapon_arm: true, other_arm: false}
  blue:
    weapon: {name: beam rifle, kind: ranged, accuracy: 1, damage: 6}
    body: 6
    intelligence: 6
    reflexes: 7
    mecha_fighting: 4
    mecha_piloting: 4
    notice: 3
    maneuver_value: -3
    arm_bonus: 1
    movement: 4
    armor: 1
    kills_taken: 0
    conditions:
    - {name: pinned, giver: red, weapon_arm: true, other_arm: false}
situation: {}
