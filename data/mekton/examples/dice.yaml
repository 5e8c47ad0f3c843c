# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
game: mekton
examples:
  - name: An attack adds Mecha Fighting, an evasion adds Mecha Piloting, and both add Reflexes and Maneuver Value
    # Red attacks with 10 against an evasion of 10, and blue with 9 against 9. So only the dice and the WA decide.
    scene: &duel
      combatants:
        red: {reflexes: 8, maneuver_value: -2, mecha_fighting: 4, mecha_piloting: 3, body: 7, intelligence: 4,
              notice: 1, arm_bonus: 3, movement: 4}
        blue: {reflexes: 7, maneuver_value: -1, mecha_fighting: 3, mecha_piloting: 4, body: 5, intelligence: 6,
               notice: 2, armor: 1}
    play:
      - maneuver: throw-opponent
        dice: {attack: [7], defense: [6]}
        expect: {success: true, rolls: {attack: [17], defense: [16]}, says: ["A hit, by 1"], rulings: []}

  - name: Attacks, evasions and locations each roll one ten-sided die
    scene: *duel
    play:
      - maneuver: slam
        dice: {attack: [9], defense: [2], location: [3]}
        expect: {says: ["attack: 1d10", "defense: 1d10", "location: 1d10"]}

  - name: The defender wins a tie
    scene: *duel
    play:
      - maneuver: throw-opponent
        dice: {attack: [6], defense: [6]}
        expect: {success: false, lacks: {blue: [prone]}, says: [A tie]}

  - name: A 10 rolls again and adds, as often as it comes up
    scene: *duel
    play:
      - maneuver: throw-opponent
        dice: {attack: [10, 10, 4], defense: [10, 9]}
        expect: {success: true, rolls: {attack: [34], defense: [29]}}

  - name: A first 1 rolls once more and subtracts
    scene: *duel
    play:
      - maneuver: throw-opponent
        dice: {attack: [1, 6], defense: [1, 2]}
        expect: {success: false, rolls: {attack: [5], defense: [9]}}

  - name: The die that is subtracted never brings another, be it a 10 or a 1
    scene: *duel
    play:
      - maneuver: throw-opponent
        dice: {attack: [1, 10], defense: [1, 1]}
        expect: {success: false, rolls: {attack: [1], defense: [10]}}

  - name: A 1 that follows a 10 simply adds
    scene: *duel
    play:
      - {maneuver: throw-opponent, dice: {attack: [10, 1], defense: [2]}, expect: {rolls: {attack: [21]}}}

  - name: The dice of a contest are open-ended too
    scene: *duel
    play:
      - maneuver: pin
        dice: {attack: [9], defense: [2], contest: [1, 3], resist: [10, 2]}
        expect: {success: false, rolls: {contest: [5], resist: [17]}}

  - name: A target that makes no defense is hit by any total above 0
    scene: {combatants: {red: {reflexes: 2}, blue: {}}}
    play:
      - {maneuver: throw-opponent, defense: none, dice: {attack: [1, 3]}, expect: {success: false}}
      - {maneuver: throw-opponent, defense: none, dice: {attack: [1, 2]}, expect: {success: true, rolls: {defense: []}}}

  - name: The game master can adjust either side's roll
    scene: *duel
    play:
      - maneuver: throw-opponent
        adjust: {accuracy: 2, defense.accuracy: -3}
        dice: {attack: [4], defense: [8]}
        expect: {success: true, rolls: {attack: [16], defense: [15]}}

  - name: A 1 strikes the head, and a 2 or a 3 the torso
    scene: *duel
    play:
      - maneuver: slam
        dice: {attack: [9], defense: [2], location: [1]}
        expect:
          says: [struck in the head]
          rolls: {location: [1]}
          check: [location_for(2) == torso, location_for(3) == torso]

  - name: A 4 strikes a pod, 5 or 6 an arm, 7 or 8 a leg, and 9 a wing or the tail
    scene: *duel
    play:
      - maneuver: slam
        dice: {attack: [9], defense: [2], location: [4]}
        expect:
          says: [struck in the pod]
          rulings: []
          check:
            - location_for(5) == arm and location_for(6) == arm
            - location_for(7) == leg and location_for(8) == leg
            - location_for(9) == wing_or_tail

  - name: A 10 for location is not rolled again, and what it strikes is a ruling
    scene: *duel
    play:
      - maneuver: slam
        dice: {attack: [9], defense: [2], location: [10]}
        expect: {damage: {blue: {kills: 3}}, rulings: [somewhere special]}

  - name: A blow to a part that the target lacks lands on the torso
    scene: *duel
    play:
      - maneuver: slam
        set: {target.missing_parts: [pod, wing_or_tail]}
        dice: {attack: [9], defense: [2], location: [9]}
        expect: {says: [struck in the torso]}

  - name: Armor can stop all the Kills, and the target still falls
    scene: *duel
    play:
      - maneuver: slam
        set: {target.armor: 6}
        dice: {attack: [9], defense: [2], location: [2]}
        expect: {success: true, damage: {}, has: {blue: [prone]}}
