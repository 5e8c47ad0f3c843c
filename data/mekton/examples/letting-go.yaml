# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
# Pins and nets end with their cause. Green's punch does 4 Kills.
game: mekton
examples:
  - name: A pin ends when its holder is thrown, slammed, tackled or dropped on, but not when it is tripped
    scene: &three
      combatants:
        red:
          {reflexes: 6, body: 6, movement: 3, actions: 9, structure: 30, weapon: net, sidearm: sword,
           servos: {weapon_arm: {kills: 4}, other_arm: {kills: 4}}}
        blue: {reflexes: 6, body: 6, actions: 9, servos: {weapon_arm: {kills: 4}, other_arm: {kills: 4}}}
        green: {reflexes: 6, body: 6, movement: 3, actions: 9, arm_bonus: 3}
    play:
      - &pin {maneuver: pin, dice: &win {attack: [9], defense: [2], contest: [9], resist: [2], location: [2]}}
      - {maneuver: trip, actor: green, target: red, dice: *win, expect: {has: {blue: [pinned]}}}
      - {maneuver: throw-opponent, actor: green, target: red, dice: *win, expect: &unpinned {lacks: {blue: [pinned]}}}
      - *pin
      - {maneuver: slam, actor: green, target: red, dice: *win, expect: *unpinned}
      - *pin
      - {maneuver: tackle, actor: green, target: red, dice: *win, expect: *unpinned}
      - *pin
      - {maneuver: drop, actor: green, target: red, choose: {hexes: 0}, dice: *win, expect: *unpinned}

  - name: A mek that is thrown comes out of a pin, but takes a net with it
    scene: *three
    play:
      - &net {maneuver: entangle, dice: *win, expect: &netted {has: {blue: [entangled], red: [netting]}}}
      - *pin
      - {maneuver: throw-opponent, actor: green, target: blue, dice: *win, expect: {<<: *unpinned, has: {blue: [entangled]}}}

  - name: A net goes slack when its caster is thrown, or lets go
    scene: *three
    play:
      - *net
      - {maneuver: throw-opponent, actor: green, target: red, dice: *win, expect: &free {lacks: {blue: [entangled]}}}
      - *net
      - {maneuver: let-go, expect: *free}

  - name: A holder that runs for a drop lets go, and one that only leaps does not
    scene: *three
    play:
      - *net
      - {<<: *pin, set: {actor.hands: 4}}
      - {maneuver: drop, target: green, choose: {hexes: 0}, dice: *win, expect: {has: {blue: [pinned, entangled]}}}
      - {maneuver: stand-up}
      - maneuver: drop
        target: green
        choose: {hexes: 1}
        dice: {attack: [2], defense: [9]}
        expect: &loose {lacks: {blue: [pinned, entangled]}}

  - name: A holder that goes down lets go, outside a fight too
    scene: *three
    play:
      - *net
      - *pin
      - {maneuver: punch, actor: green, target: red, set: {red.structure: 5}, dice: *win, expect: *netted}
      - {maneuver: punch, actor: green, target: red, set: {green.arm_bonus: 0}, dice: *win, expect: *loose}

  - name: A net holds only while it is in hand, whatever becomes of the other weapon
    scene: *three
    play:
      - {<<: *net, set: {actor.off_hand: beam-rifle}}
      - {maneuver: change-weapon, choose: {hand: off_hand}, expect: *netted}
      - {maneuver: grab, actor: green, target: red, choose: {take: off_hand}, dice: *win, expect: *netted}
      - {maneuver: punch, set: {actor.weapon: none}, dice: {attack: [2], defense: [9]}, expect: *free}

  - name: A net that a scene starts with also ends when it is stowed, grabbed or lost with the arm
    scene: *three
    play:
      - {maneuver: change-weapon, set: {blue.conditions: &caught [{name: entangled, giver: red}]}, expect: *free}
      - {maneuver: grab, actor: green, target: red, set: {red.weapon: net, blue.conditions: *caught}, dice: *win, expect: *free}
      - maneuver: punch
        actor: green
        target: red
        set: {red.weapon: net, blue.conditions: *caught}
        dice: &weapon-arm {attack: [9], defense: [2], location: [5]}
        expect: *free

  - name: A holder lets go when it loses the arm that pins
    scene: *three
    play:
      - *pin
      - {maneuver: punch, actor: green, target: red, dice: &other-arm {attack: [9], defense: [2], location: [6]}, expect: *unpinned}

  - name: A holder that loses its weapon arm keeps the pin that its other arm has
    scene: *three
    play:
      - *pin
      - {maneuver: punch, actor: green, target: red, dice: *weapon-arm, expect: {has: {blue: [pinned]}}}

  - name: A bear hug keeps the arm that is left, and ends when that goes too
    scene: *three
    play:
      - {maneuver: bear-hug, dice: *win}
      - {maneuver: punch, actor: green, target: blue, dice: *weapon-arm, expect: {has: {blue: [pinned]}}}
      - {maneuver: trip, dice: *win, expect: {check: [free_hands == 1, target.free_hands == 0]}}
      - {maneuver: punch, actor: green, target: blue, dice: *other-arm, expect: *unpinned}

  - name: A pin or a net also ends when the arm is destroyed by a change to the sheet
    scene: *three
    play:
      - {maneuver: entangle, dice: {attack: [9], defense: [2]}, expect: {has: {blue: [entangled]}}}
      - {maneuver: end-turn, set: {red.servos.weapon_arm.kills_taken: 4}, expect: {lacks: {blue: [entangled]}}}
      - {<<: *pin, set: {red.actions: 9, red.servos.weapon_arm.kills_taken: 0}}
      - {maneuver: end-turn, set: {blue.servos.weapon_arm.kills_taken: 4}, expect: *unpinned}
      - {maneuver: bear-hug, set: {blue.servos.weapon_arm.kills_taken: 0}, dice: *win, expect: {has: {blue: [pinned]}}}
      - {maneuver: end-turn, set: {red.servos.other_arm.kills_taken: 4}, expect: *unpinned}

  - name: What the servos have taken counts against the structure, even if `kills_taken` was left lower
    scene:
      combatants:
        red: {reflexes: 6, structure: 9, servos: {head: {kills: 6, kills_taken: 4}, left_leg: {kills: 6, kills_taken: 4}}}
        blue: {reflexes: 6, structure: 9}
    play:
      - {maneuver: end-turn, expect: {check: [all_kills_taken == 8, not wrecked]}}
      - {maneuver: punch, set: {red.servos.head.kills_taken: 5}, expect: {refused: red is down}}

  - name: A catch goes with the net that was cast, and not with a spare
    scene: *three
    play:
      - &cast {maneuver: entangle, set: {red.weapon: net, red.off_hand: net}, dice: *win, expect: &in-the-net {has: {blue: [entangled]}}}
      - {maneuver: change-weapon, choose: {hand: off_hand}, expect: *in-the-net}
      - {maneuver: grab, actor: green, target: red, set: {red.off_hand: net}, choose: {take: off_hand}, dice: *win, expect: *in-the-net}
      - {maneuver: change-weapon, set: {red.off_hand: net}, expect: {lacks: {blue: [entangled]}}}
      - *cast
      - {maneuver: punch, actor: green, target: red, dice: *other-arm, expect: *in-the-net}

  - name: What was grabbed with full hands can be taken in hand later, once
    scene:
      combatants:
        red: {reflexes: 6, body: 6, actions: 9, weapon: sword, carrying: [net, beam-rifle, beam-rifle]}
        blue: {reflexes: 6}
    play:
      - {maneuver: change-weapon, expect: {check: [weapon.kind == ranged, sidearm.kind == melee, count(carrying) == 2]}}
      - {maneuver: change-weapon, choose: {to: net}, expect: {says: drops the beam rifle, check: count(carrying) == 1}}
      - {maneuver: change-weapon, choose: {kept: true}, expect: {check: [weapon.kind == ranged, count(carrying) == 0]}}
      - {maneuver: change-weapon, choose: {kept: true}, expect: {refused: carrying nothing}}
