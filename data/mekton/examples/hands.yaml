# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
# Either hand, and limbs that a mek lacks.
game: mekton
examples:
  - name: Either of two nets can be cast, each at its own WA
    scene: &meks
      combatants:
        red: {reflexes: 5, body: 5, actions: 9, weapon: net, off_hand: weighted-net}
        blue: {reflexes: 5, body: 5, weapon: sword, off_hand: beam-rifle}
    play:
      - {maneuver: entangle, dice: {attack: [5], defense: [9]}, expect: {rolls: {attack: [10]}}}
      - {maneuver: entangle, choose: {hand: off_hand}, dice: {attack: [5], defense: [9]}, expect: {rolls: {attack: [9]}}}
      - {maneuver: entangle, choose: {cast: off_hand}, dice: {attack: [5], defense: [9]}, expect: {rolls: {attack: [9]}}}
      - {maneuver: entangle, using: [pinned], dice: {attack: [5], defense: [9]}, expect: {rolls: {attack: [9]}}}

  - name: Grab and Pin go for the hand that is named
    scene: *meks
    play:
      - maneuver: grab
        choose: {target_hand: off_hand}
        dice: &win {attack: [9], defense: [2], contest: [9], resist: [2]}
        expect: {traits: {red: {carrying: [beam-rifle]}}, check: has(target.weapon)}
      - {maneuver: pin, choose: {target_hand: off_hand, arm: weapon_arm}, expect: {refused: on the other arm}}
      - {maneuver: pin, choose: {target_hand: off_hand}, dice: *win, expect: {check: target.weapon_arm_free and not target.other_arm_free}}
      - {maneuver: pin, choose: {target_hand: off_hand}, expect: {refused: already pinned}}

  - name: A mek pins with the arm that holds nothing, and can still cast its net
    scene: *meks
    play:
      - {maneuver: pin, set: {actor.weapon: none}, dice: *win, expect: {check: other_arm_free and not weapon_arm_free}}
      - {maneuver: entangle, dice: *win, expect: {success: true}}

  - name: An arm that a mek lacks cannot be pinned
    scene: *meks
    play:
      - {maneuver: pin, set: {target.hands: 0}, expect: {refused: no such arm}}
      - {maneuver: pin, set: {target.hands: 2, target.missing_parts: [arm]}, expect: {refused: no such arm}}
      - {maneuver: pin, set: {target.missing_parts: [arms]}, expect: {refused: no such arm}}
      - {maneuver: bear-hug, set: {target.hands: 1, target.missing_parts: [arm]}, expect: {refused: two arms}}
      - {maneuver: pin, choose: {arm: other_arm}, expect: {refused: no such arm}}
      - {maneuver: pin, dice: *win, expect: {check: not target.weapon_arm_free}}
      - {maneuver: pin, expect: {refused: already pinned}}

  - name: A mek cannot use limbs that it lacks, and a pin ends with the arms that held it
    scene: *meks
    play:
      - {maneuver: pin, dice: *win}
      - {maneuver: trip, set: {actor.missing_parts: [arm]}, dice: *win, expect: {lacks: {blue: [pinned]}}}
      - {maneuver: throw-opponent, expect: {refused: 2 free hands}}
      - {maneuver: trip, set: {actor.missing_parts: [leg]}, expect: {refused: 2 feet}}
