# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
game: mekton
examples:
  - name: A feint is an attack roll against Intelligence, Notice and a die, and a tie gains nothing
    # Red attacks with 10 against an evasion of 10, and blue with 9 against 9. So only the dice and the WA decide.
    scene: &duel
      combatants:
        red: {reflexes: 8, maneuver_value: -2, mecha_fighting: 4, mecha_piloting: 3, body: 7, intelligence: 4,
              notice: 1, arm_bonus: 3, movement: 4}
        blue: {reflexes: 7, maneuver_value: -1, mecha_fighting: 3, mecha_piloting: 4, body: 5, intelligence: 6,
               notice: 2, armor: 1}
    play:
      - maneuver: feint
        dice: {attack: [4], defense: [6]}
        expect: {success: false, rolls: {attack: [14], defense: [14]}, lacks: {red: [feinting]}}
      - maneuver: feint
        dice: {attack: [5], defense: [6]}
        expect: {success: true, damage: {}, check: feinting.bonus == 1}

  - name: Each point that a feint wins by adds 1 to the next attack roll, and to no later one
    scene: *duel
    play:
      - {maneuver: feint, dice: &by-five {attack: [6], defense: [3]}, expect: {success: true}}
      - {maneuver: end-turn, expect: {has: {red: [feinting]}}}
      - {maneuver: slam, dice: {attack: [2], defense: [9]}, expect: {success: false, rolls: {attack: [16]}}}
      - {maneuver: slam, dice: {attack: [2], defense: [9]}, expect: {rolls: {attack: [11]}}}

  - name: A feint's bonus helps neither an evasion nor a contest
    scene: *duel
    play:
      - {maneuver: feint, dice: *by-five}
      - {maneuver: trip, actor: blue, dice: {attack: [2], defense: [4]}, expect: {rolls: {defense: [13]}}}
      - maneuver: pin
        dice: {attack: [3], defense: [4], contest: [5], resist: [9]}
        expect: {success: false, rolls: {attack: [18], contest: [12]}, lacks: {red: [feinting]}}

  - name: A second feint uses up the bonus of the first, and leaves only its own
    scene: *duel
    play:
      - {maneuver: feint, dice: *by-five}
      - maneuver: feint
        dice: {attack: [2], defense: [7]}
        expect: {rolls: {attack: [17]}, check: feinting.bonus == 2}

  - name: A feint cannot be evaded
    scene: *duel
    play:
      - {maneuver: feint, defense: evade, expect: {refused: allows no defense}}

  - name: A feinting condition with no bonus given adds nothing
    scene: *duel
    play:
      - {maneuver: trip, using: [feinting], dice: {attack: [2], defense: [9]}, expect: {rolls: {attack: [13]}}}
