# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
game: mekton
examples:
  # In the hangar red attacks with 10 and evades with 9, and blue does both with 8. Their Bodies are 7 and 6.
  - name: Actions, holds, a feint's bonus and Kills all carry through a fight of four turns
    scene: hangar
    play:
      # Turn 1: blue misses twice, and loses an action that it no longer has.
      - {maneuver: tackle, actor: blue, dice: {attack: [5], defense: [5]}, expect: {success: false}}
      - {maneuver: slam, actor: blue, dice: {attack: [1, 3], defense: [2]}, expect: {rolls: {attack: [5]}}}
      - maneuver: slam
        dice: {attack: [6], defense: [4], location: [6]}
        expect: {damage: {blue: {kills: 2}}, has: {blue: [prone]}}
      - {maneuver: feint, dice: {attack: [7], defense: [5]}, expect: {check: feinting.bonus == 3}}
      - {maneuver: end-turn, expect: {traits: {red: {actions: 2}, blue: {actions: 1}}}}
      # Turn 2: blue has only time to rise. Red nets it and takes its rifle.
      - {maneuver: stand-up, actor: blue}
      - {maneuver: trip, actor: blue, expect: {refused: enough actions}}
      - {maneuver: entangle, dice: {attack: [3], defense: [7]}, expect: {success: true, rolls: {attack: [16]}}}
      - maneuver: grab
        dice: {attack: [2], defense: [9], contest: [5], resist: [5]}
        expect: {rolls: {attack: [13], defense: [9]}, traits: {red: {off_hand: beam-rifle}}}
      - {maneuver: end-turn}
      # Turn 3: blue tears free and wraps red up. Red needs two tries to get out.
      - {maneuver: escape, actor: blue, dice: {contest: [10, 2], resist: [9]}, expect: {lacks: {blue: [entangled]}}}
      - maneuver: bear-hug
        actor: blue
        dice: {attack: [9], defense: [3], contest: [8], resist: [4]}
        expect: {has: {red: [pinned]}}
      - {maneuver: drop, expect: {refused: 2 free hands}}
      - {maneuver: escape, dice: {contest: [4], resist: [5]}, expect: {success: false}}
      - {maneuver: escape, dice: {contest: [5], resist: [5]}, expect: {success: true}}
      - {maneuver: end-turn}
      # Turn 4: red lands on blue from a long run.
      - maneuver: drop
        choose: {hexes: 7}
        dice: {attack: [8], defense: [7]}
        expect:
          damage: {blue: {kills: 3}}
          has: {red: [prone], blue: [prone]}
          traits: {red: {actions: 0, kills_taken: 0}, blue: {actions: 1, kills_taken: 5}}
