# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
game: mekton
examples:
  # red fights with 10, shoots with 8, has 9 with a sword and evades with 9. blue has 8, 7, 9 and 8. Armor is 1.
  - name: A punch does 1 and a kick 2, with the arms' bonus, and the kick is at -1
    scene: hangar
    play:
      - {maneuver: punch, dice: {attack: [5], defense: [6], location: [2]}, expect: {rolls: {attack: [15]}, damage: {blue: {kills: 2}}}}
      - {maneuver: kick, dice: {attack: [6], defense: [6], location: [1]}, expect: {rolls: {attack: [15]}, damage: {blue: {kills: 3}}}}
      - {maneuver: punch, actor: blue, set: {blue.hands: 0}, expect: {refused: 1 free hand}}
      - {maneuver: kick, actor: blue, set: {blue.feet: 1}, expect: {refused: 2 feet}}

  - name: A sword uses Mecha Melee and the arms' bonus, and another can parry it
    scene: crossed-swords
    play:
      - maneuver: melee-attack
        defense: parry
        dice: {attack: [5], defense: [5], location: [2]}
        expect: {rolls: {attack: [15], defense: [14]}, damage: {blue: {kills: 5}}}
      - {maneuver: ranged-attack, expect: {refused: a ranged weapon}}
      - {maneuver: melee-attack, defense: parry, set: {blue.weapon: net}, expect: {refused: Parry needs a melee weapon}}

  - name: A shot uses Mecha Gunnery and no bonus, and cannot be parried
    scene: firefight
    play:
      - {maneuver: melee-attack, expect: {refused: a melee weapon}}
      - {maneuver: ranged-attack, defense: parry, set: {blue.weapon: sword}, expect: {refused: does not stop a shot}}
      - maneuver: ranged-attack
        dice: {attack: [5], defense: [5], location: [2]}
        expect: {rolls: {attack: [14]}, damage: {blue: {kills: 5}}}

  - name: Changing weapons takes an action
    scene: firefight
    play:
      - {maneuver: change-weapon, expect: {traits: {red: {weapon: sword, sidearm: beam-rifle, actions: 1}}}}
      - {maneuver: change-weapon, choose: {to: net}, expect: {traits: {red: {weapon: net, sidearm: beam-rifle}}}}
      - {maneuver: change-weapon, actor: blue, set: {blue.weapon: none}, expect: {refused: no weapon}}

  - name: Each has two actions in turn, a lost one shortens the turn, and Structure ends the fight and the pin
    fight: true
    scene:
      combatants:
        red: {reflexes: 8, body: 7, maneuver_value: -3, mecha_fighting: 5, arm_bonus: 2, structure: 20}
        blue: {reflexes: 7, body: 6, maneuver_value: -1, structure: 4}
      progress: {order: [red, blue]}
    play:
      - {maneuver: trip, dice: {attack: [5], defense: [2]}, expect: {up: red}}
      - {maneuver: punch, actor: blue, expect: {refused: red's turn}}
      - {maneuver: punch, dice: {attack: [5], defense: [2], location: [2]}, expect: {up: blue, down: []}}
      - maneuver: pin
        dice: {attack: [9], defense: [2], contest: [9], resist: [2], order: [[6], [4]]}
        expect: {has: {red: [pinned]}, round: 2, says: "Order: red 11, blue 10"}
      - maneuver: kick
        set: {red.arm_bonus: -1}
        dice: {attack: [5], defense: [2], location: [2]}
        expect: {down: [blue], winner: red, lacks: {red: [pinned]}}
