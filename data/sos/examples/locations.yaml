# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# The hit location tables.
game: sos
examples:
  - name: A swing and a thrust read the same die on different tables, aiming at the torso unless told otherwise
    scene: duel
    play:
      - {maneuver: swing, choose: {x: 1}, dice: {attack: [9], location: [10]}, expect: {says: lands on the chest}}
      - {maneuver: thrust, choose: {x: 1}, dice: {attack: [9], location: [10]}, expect: {says: lands on the neck}}
      - {maneuver: swing, choose: {x: 1, aim: head}, dice: {attack: [9], location: [4]}, expect: {says: lands on the lower head}}
      - {maneuver: thrust, choose: {x: 1, aim: head}, dice: {attack: [9], location: [4]}, expect: {says: lands on the face}}

  - name: The swing table gives a location for every aim and face
    scene: duel
    play:
      - maneuver: end-action
        expect:
          check:
            - all(swing_table(head, die) == shoulder for die in [1, 2, 3])
            - all(swing_table(head, die) == lower_head for die in [4, 5])
            - all(swing_table(head, die) == face for die in [6, 7])
            - all(swing_table(head, die) == upper_head for die in [8, 9, 10])
            - all(swing_table(neck, die) == shoulder for die in [1, 2, 3])
            - all(swing_table(neck, die) == neck for die in [4, 5, 6])
            - all(swing_table(neck, die) == lower_head for die in [7, 8])
            - all(swing_table(neck, die) == face for die in [9, 10])
            - all(swing_table(torso, die) == belly for die in [1, 2, 3])
            - all(swing_table(torso, die) == side for die in [4, 5, 6, 7])
            - all(swing_table(torso, die) == chest for die in [8, 9, 10])
            - all(swing_table(upper_arm, die) == elbow for die in [1, 2, 3])
            - all(swing_table(upper_arm, die) == upper_arm for die in [4, 5, 6, 7])
            - all(swing_table(upper_arm, die) == shoulder for die in [8, 9, 10])
            - all(swing_table(lower_arm, die) == hand for die in [1, 2, 3])
            - all(swing_table(lower_arm, die) == forearm for die in [4, 5, 6, 7])
            - all(swing_table(lower_arm, die) == elbow for die in [8, 9, 10])
            - all(swing_table(groin, die) == thigh for die in [1, 2, 3])
            - all(swing_table(groin, die) == groin for die in [4, 5, 6, 7])
            - all(swing_table(groin, die) == belly for die in [8, 9, 10])
            - all(swing_table(upper_leg, die) == knee for die in [1, 2, 3])
            - all(swing_table(upper_leg, die) == thigh for die in [4, 5, 6, 7])
            - all(swing_table(upper_leg, die) == hip for die in [8, 9, 10])
            - all(swing_table(lower_leg, die) == foot for die in [1, 2, 3])
            - all(swing_table(lower_leg, die) == shin for die in [4, 5, 6, 7])
            - all(swing_table(lower_leg, die) == knee for die in [8, 9, 10])

  - name: The thrust table gives a location for every aim and face
    scene: duel
    play:
      - maneuver: end-action
        expect:
          check:
            - all(thrust_table(head, die) == neck for die in [1, 2, 3])
            - all(thrust_table(head, die) == face for die in [4, 5, 6, 7])
            - all(thrust_table(head, die) == upper_head for die in [8, 9, 10])
            - all(thrust_table(neck, die) == chest for die in [1, 2, 3])
            - all(thrust_table(neck, die) == neck for die in [4, 5, 6, 7])
            - all(thrust_table(neck, die) == face for die in [8, 9, 10])
            - all(thrust_table(torso, die) == belly for die in [1, 2, 3])
            - all(thrust_table(torso, die) == chest for die in [4, 5, 6, 7])
            - all(thrust_table(torso, die) == shoulder for die in [8, 9])
            - all(thrust_table(torso, die) == neck for die in [10])
            - all(thrust_table(upper_arm, die) == elbow for die in [1, 2, 3])
            - all(thrust_table(upper_arm, die) == upper_arm for die in [4, 5, 6, 7])
            - all(thrust_table(upper_arm, die) == shoulder for die in [8, 9, 10])
            - all(thrust_table(lower_arm, die) == hand for die in [1, 2, 3])
            - all(thrust_table(lower_arm, die) == forearm for die in [4, 5, 6, 7])
            - all(thrust_table(lower_arm, die) == elbow for die in [8, 9, 10])
            - all(thrust_table(groin, die) == thigh for die in [1, 2, 3])
            - all(thrust_table(groin, die) == groin for die in [4, 5, 6, 7])
            - all(thrust_table(groin, die) == belly for die in [8, 9, 10])
            - all(thrust_table(upper_leg, die) == knee for die in [1, 2, 3])
            - all(thrust_table(upper_leg, die) == thigh for die in [4, 5, 6, 7])
            - all(thrust_table(upper_leg, die) == hip for die in [8, 9, 10])
            - all(thrust_table(lower_leg, die) == foot for die in [1, 2, 3])
            - all(thrust_table(lower_leg, die) == shin for die in [4, 5, 6, 7])
            - all(thrust_table(lower_leg, die) == knee for die in [8, 9, 10])
