# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
# What a house rule inherits. These maneuvers exist only here, and are no part of the catalog.
game: mekton

words:
  location: [cockpit]

conditions:
  dazzled: {summary: Blinded for the rest of the turn., until: new_turn}

maneuvers:
  elbow-strike:
    damage: 2
  arm-chop: {damage: 3, location: arm}
  knee-shot: {damage: 3, location: leg, effects: [{report: "It lands on the {struck}"}]}
  stamp: {damage: 1, feet_needed: 1}
  knuckle-rap: {damage: 3, location: hands}
  canopy-smash: {damage: 3, location: cockpit}
  flare:
    extends: action
    effects: [{give: dazzled}]
  stiff-arm:
    extends: defense
    cost: 1
    skill: Body
    effects: [{give: prone}]
  sunset:
    extends: end-turn
    effects: [{report: "Night falls, at a cost of {cost} actions"}]

examples:
  - name: A maneuver that names no parent is an attack at WA 0 that takes an action
    scene: &plain {combatants: {red: {reflexes: 6}, blue: {reflexes: 6, body: 8}}}
    play:
      - maneuver: elbow-strike
        dice: {attack: [5], defense: [4], location: [5]}
        expect: {rolls: {attack: [11]}, damage: {blue: {kills: 2}}, traits: {red: {actions: 1}}}

  - name: A blow that is aimed at an arm or a leg takes the first, then the other, and then the torso
    scene:
      combatants:
        red: {reflexes: 6, actions: 9}
        blue:
          reflexes: 6
          servos: {weapon_arm: {kills: 3}, other_arm: {kills: 3}, right_leg: {kills: 3}, left_leg: {kills: 3}}
    play:
      - {maneuver: knuckle-rap, dice: &hit {attack: [9], defense: [2]}, expect: {says: weapon arm is destroyed}}
      - {maneuver: knee-shot, dice: *hit, expect: {says: right leg is destroyed}}
      - {maneuver: arm-chop, dice: *hit, expect: {says: other arm is destroyed}}
      - {maneuver: knee-shot, dice: *hit, expect: {says: left leg is destroyed}}
      - {maneuver: arm-chop, dice: *hit, expect: {says: struck in the torso}}
      - {maneuver: knee-shot, dice: *hit, expect: {says: lands on the torso}}
      - {maneuver: stamp, actor: blue, expect: {refused: 1 foot}}

  - name: A part that a house rule adds is no servo, so it has the mek's armor and does not wear
    scene: *plain
    play:
      - maneuver: canopy-smash
        set: {target.armor: 1}
        dice: *hit
        expect: {says: struck in the cockpit, damage: {blue: {kills: 2}}}
      - {maneuver: canopy-smash, dice: *hit, expect: {damage: {blue: {kills: 2}}}}

  - name: A named defense replaces the evasion, pays its own cost, and has its effects if it ties or wins
    scene: *plain
    play:
      - maneuver: elbow-strike
        defense: stiff-arm
        dice: {attack: [6], defense: [3], location: [5]}
        expect: {success: true, lacks: {red: [prone]}, traits: {blue: {actions: 1}}}
      - maneuver: elbow-strike
        defense: stiff-arm
        dice: {attack: [5], defense: [3]}
        expect: {success: false, rolls: {defense: [11]}, has: {red: [prone]}}

  - name: A condition can last until the turn ends, which costs nothing
    scene: *plain
    play:
      - {maneuver: flare, expect: {success: true, has: {blue: [dazzled]}}}
      - {maneuver: sunset, expect: {lacks: {blue: [dazzled]}, says: ["Night falls, at a cost of 0 actions"]}}
