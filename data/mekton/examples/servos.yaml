# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
# Red's kick does 5 Kills and its punch 4. The dice always hit, so only the location differs.
game: mekton
examples:
  - name: A hit wears 1 off the armor after that has stopped its share, until none is left
    scene: &plain
      combatants:
        red: &red {reflexes: 6, body: 6, arm_bonus: 3, actions: 20}
        blue: {reflexes: 6, body: 6, armor: 2}
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {blue: {kills: 3}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [3]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {blue: {kills: 5}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {blue: {kills: 5}}, traits: {blue: {armor: 2, torso_wear: 2}}}}

  - name: Each servo wears by itself, and so does each of two arms or legs
    scene: *plain
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [1]}, expect: {damage: {blue: {kills: 3}}, check: target.head_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {blue: {kills: 3}}, check: target.torso_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [4]}, expect: {damage: {blue: {kills: 3}}, check: target.pod_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [5]}, expect: {damage: {blue: {kills: 3}}, check: target.weapon_arm_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [6]}, expect: {damage: {blue: {kills: 3}}, check: target.other_arm_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [7]}, expect: {damage: {blue: {kills: 3}}, check: target.right_leg_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [8]}, expect: {damage: {blue: {kills: 3}}, check: target.left_leg_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [9]}, expect: {damage: {blue: {kills: 3}}, check: target.wing_or_tail_armor_left == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [1]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [4]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [5]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [6]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [7]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [8]}, expect: {damage: {blue: {kills: 4}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [9]}, expect: {damage: {blue: {kills: 4}}}}

  - name: A blow that the armor stops still wears it, but a miss or a trip does not
    scene: *plain
    play:
      - {maneuver: kick, set: {target.armor: 5}, dice: {attack: [2], defense: [9]}, expect: {success: false}}
      - {maneuver: trip, dice: {attack: [9], defense: [2]}, expect: {success: true}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {blue: {kills: 1}}}}

  - name: A special hit meets the mek's whole armor, and wears nothing
    scene: *plain
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [10]}, expect: {damage: {blue: {kills: 3}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [10]}, expect: {damage: {blue: {kills: 3}}}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {damage: {blue: {kills: 3}}}}

  - name: A blow to a missing part wears the torso
    scene: *plain
    play:
      - {maneuver: kick, set: {target.missing_parts: [pod]}, dice: {attack: [9], defense: [2], location: [4]}, expect: {traits: {blue: {torso_wear: 1, pod_wear: 0}}}}
      - {maneuver: kick, set: {target.hands: 0}, dice: {attack: [9], defense: [2], location: [5]}, expect: {says: struck in the torso}}
      - {maneuver: kick, set: {target.feet: 0}, dice: {attack: [9], defense: [2], location: [7]}, expect: {says: struck in the torso}}

  - name: A single arm or leg takes all the blows to either
    scene: *plain
    play:
      - {maneuver: kick, set: {target.hands: 1}, dice: {attack: [9], defense: [2], location: [6]}, expect: {says: struck in the weapon arm}}
      - {maneuver: kick, set: {target.feet: 1}, dice: {attack: [9], defense: [2], location: [8]}, expect: {says: struck in the right leg}}

  - name: A servo's own armor takes the place of the mek's, and it keeps count of what gets through
    scene:
      combatants:
        red: *red
        blue:
          reflexes: 6
          armor: 9
          servos:
            head: {kills: 9, armor: 1}
            torso: {kills: 9, armor: 4}
            pod: {kills: 9, armor: 0}
            weapon_arm: {kills: 9, armor: 2}
            other_arm: {kills: 9, armor: 3}
            right_leg: {kills: 9, armor: 1}
            left_leg: {kills: 9, armor: 2}
            wing_or_tail: {kills: 9, armor: 3}
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [1]}, expect: {check: target.servos.head.kills_taken == 4}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [2]}, expect: {check: target.servos.torso.kills_taken == 1}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [4]}, expect: {check: target.servos.pod.kills_taken == 5}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [5]}, expect: {check: target.servos.weapon_arm.kills_taken == 3}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [6]}, expect: {check: target.servos.other_arm.kills_taken == 2}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [7]}, expect: {check: target.servos.right_leg.kills_taken == 4}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [8]}, expect: {check: target.servos.left_leg.kills_taken == 3}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [9]}, expect: {check: target.servos.wing_or_tail.kills_taken == 2}}

  - name: A servo is destroyed when its Kills are all taken, and later blows to it land on the torso
    scene: &built
      combatants:
        red: *red
        blue:
          reflexes: 6
          body: 6
          weapon: sword
          off_hand: beam-rifle
          actions: 9
          servos:
            torso: {kills: 40}
            head: {kills: 5}
            pod: {kills: 5}
            weapon_arm: {kills: 5}
            other_arm: {kills: 5}
            right_leg: {kills: 5}
            left_leg: {kills: 5}
            wing_or_tail: {kills: 5}
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [1]}, expect: {says: head is destroyed, rulings: [yours to say]}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [1]}, expect: {says: struck in the torso}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [4]}, expect: {says: pod is destroyed, rulings: [yours to say]}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [4]}, expect: {says: struck in the torso}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [5]}, expect: {says: weapon arm is destroyed, rulings: []}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [5]}, expect: {says: struck in the torso}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [6]}, expect: {says: other arm is destroyed, rulings: []}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [6]}, expect: {says: struck in the torso}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [7]}, expect: {says: right leg is destroyed, rulings: []}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [7]}, expect: {says: struck in the torso}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [8]}, expect: {says: left leg is destroyed, rulings: []}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [8]}, expect: {says: struck in the torso}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [9]}, expect: {says: wing or tail is destroyed, rulings: [yours to say]}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [9]}, expect: {says: struck in the torso}}

  - name: One Kill is enough to finish a servo, and what is over does not pass to the torso
    scene: *built
    play:
      - {maneuver: punch, dice: {attack: [9], defense: [2], location: [1]}, expect: {check: not target.head_destroyed}}
      - {maneuver: punch, set: {actor.arm_bonus: 0}, dice: {attack: [9], defense: [2], location: [1]}, expect: {check: [target.head_destroyed, target.servos.torso.kills_taken == 0]}}
      - {maneuver: kick, set: {actor.arm_bonus: 9}, dice: {attack: [9], defense: [2], location: [7]}, expect: {check: [target.right_leg_destroyed, target.servos.torso.kills_taken == 0]}}

  - name: A mek that loses its weapon arm drops what that held, and fights on with the other
    scene: *built
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [5]}, expect: {traits: {blue: {off_hand: beam-rifle}}, check: [not has(target.weapon), target.free_hands == 1]}}
      - {maneuver: slam, actor: blue, expect: {refused: 2 free hands}}
      - {maneuver: ranged-attack, actor: blue, dice: &miss {attack: [2], defense: [9]}, expect: {success: false}}
      - {maneuver: change-weapon, actor: blue, choose: {to: sword, hand: weapon}, expect: {refused: lost its weapon arm}}
      - {maneuver: change-weapon, actor: blue, choose: {to: sword, hand: off_hand}, expect: {traits: {blue: {off_hand: sword}}}}
      - {maneuver: bear-hug, expect: {refused: two arms}}
      - {maneuver: pin, choose: {arm: weapon_arm}, expect: {refused: no such arm}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [6]}, expect: {check: [not has(target.off_hand), target.free_hands == 0]}}
      - {maneuver: punch, actor: blue, expect: {refused: 1 free hand}}

  - name: A mek that loses either leg cannot kick
    scene: *built
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [8]}, expect: {check: target.working_feet == 1}}
      - {maneuver: kick, actor: blue, expect: {refused: 2 feet}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [7]}, expect: {check: target.working_feet == 0}}

  - name: A sheet that gives the torso's Kills has no pod or wing unless it says so, and is down without its torso
    scene:
      combatants:
        red: *red
        blue: {reflexes: 6, servos: {torso: {kills: 10}}}
    play:
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [1]}, expect: {says: struck in the head}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [4]}, expect: {says: struck in the torso}}
      - {maneuver: punch, actor: blue, dice: *miss, expect: {success: false}}
      - {maneuver: kick, dice: {attack: [9], defense: [2], location: [9]}, expect: {says: torso is destroyed}}
      - {maneuver: punch, actor: blue, expect: {refused: blue is down}}

  - name: In a fight, the torso or the structure puts a mek down, whichever goes first
    fight: true
    scene:
      combatants:
        red: {reflexes: 6, arm_bonus: 3, actions: 3, servos: {torso: {kills: 8}}}
        blue: {reflexes: 6, structure: 30, servos: {torso: {kills: 5}}}
        navy: {reflexes: 6, structure: 10, servos: {torso: {kills: 30}}}
      sides: {reds: [red], blues: [blue, navy]}
      progress: {order: [red, blue, navy]}
    play:
      - {maneuver: kick, target: blue, dice: {attack: [9], defense: [2], location: [2]}, expect: {down: [blue]}}
      - {maneuver: kick, target: navy, dice: {attack: [9], defense: [2], location: [5]}, expect: {down: [blue]}}
      - {maneuver: kick, target: navy, dice: {attack: [9], defense: [2], location: [7]}, expect: {winner: reds}}
