# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
game: mekton
examples:
  - name: A throw moves the target a hex, floors it and costs it an action, but does no damage
    # Red attacks with 10 against an evasion of 10, and blue with 9 against 9. So only the dice and the WA decide.
    scene: &duel
      combatants:
        red: {reflexes: 8, maneuver_value: -2, mecha_fighting: 4, mecha_piloting: 3, body: 7, intelligence: 4,
              notice: 1, arm_bonus: 3, movement: 4}
        blue: {reflexes: 7, maneuver_value: -1, mecha_fighting: 3, mecha_piloting: 4, body: 5, intelligence: 6,
               notice: 2, armor: 1}
    play:
      - maneuver: throw-opponent
        dice: {attack: [4], defense: [3]}
        expect:
          success: true
          damage: {}
          rolls: {attack: [14], location: []}
          says: [blue is thrown into an adjacent hex]
          has: {blue: [prone]}
          lacks: {red: [prone]}
          traits: {blue: {actions: 1}}

  - name: A throw takes two hands and no feet
    scene: *duel
    play:
      - {maneuver: throw-opponent, set: {actor.hands: 1}, expect: {refused: 2 free hands}}
      - maneuver: throw-opponent
        set: {actor.hands: 2, actor.feet: 0}
        dice: &hit {attack: [9], defense: [2], location: [2]}
        expect: {success: true}

  - name: A slam is at -1, and does 1 Kill plus the arm's bonus, less armor, in a random place
    scene: *duel
    play:
      - maneuver: slam
        dice: {attack: [7], defense: [5], location: [7]}
        expect:
          success: true
          rolls: {attack: [16]}
          damage: {blue: {kills: 3}}
          says: [struck in the right leg, blue is hurled into any adjacent hex]
          has: {blue: [prone]}
          traits: {blue: {actions: 1, kills_taken: 3}}

  - name: A slam that misses does nothing to the target
    scene: *duel
    play:
      - maneuver: slam
        dice: {attack: [6], defense: [5]}
        expect: {success: false, damage: {}, rolls: {location: []}, lacks: {blue: [prone]}, traits: {blue: {actions: 2}}}

  - name: A slam takes two hands
    scene: *duel
    play:
      - {maneuver: slam, set: {actor.hands: 1}, expect: {refused: 2 free hands}}

  - name: A trip is at +1, floors the target and costs it an action
    scene: *duel
    play:
      - maneuver: trip
        dice: {attack: [3], defense: [3]}
        expect: {success: true, rolls: {attack: [14]}, damage: {}, has: {blue: [prone]}, traits: {blue: {actions: 1}}}

  - name: A trip takes two feet and no hands
    scene: *duel
    play:
      - {maneuver: trip, set: {actor.feet: 1}, expect: {refused: 2 feet}}
      - {maneuver: trip, set: {actor.feet: 2, actor.hands: 0}, dice: *hit, expect: {success: true}}

  - name: A tackle is at +1, knocks the target back a hex, costs it an action and floors both
    scene: *duel
    play:
      - maneuver: tackle
        dice: {attack: [8], defense: [8]}
        expect:
          success: true
          rolls: {attack: [19]}
          damage: {}
          says: [blue is knocked back one hex]
          has: {red: [prone], blue: [prone]}
          traits: {red: {actions: 1}, blue: {actions: 1}}

  - name: A tackle that misses leaves both standing
    scene: *duel
    play:
      - maneuver: tackle
        dice: {attack: [7], defense: [8]}
        expect: {success: false, lacks: {red: [prone], blue: [prone]}}

  - name: A tackle and a drop each take two hands and two feet
    scene: *duel
    play:
      - {maneuver: tackle, set: {actor.hands: 1}, expect: {refused: 2 free hands}}
      - {maneuver: drop, expect: {refused: 2 free hands}}
      - {maneuver: tackle, set: {actor.hands: 2, actor.feet: 1}, expect: {refused: 2 feet}}
      - {maneuver: drop, expect: {refused: 2 feet}}

  - name: A drop is at -2, strikes the torso, knocks the target back a hex and floors both
    scene: *duel
    play:
      - maneuver: drop
        choose: {hexes: 6}
        dice: {attack: [8], defense: [5]}
        expect:
          success: true
          rolls: {attack: [16], location: []}
          damage: {blue: {kills: 3}}  # 1 + 6 / 2 - armor 1, with no arm bonus
          says: [red runs 6 hexes, struck in the torso, blue is knocked back one hex]
          has: {red: [prone], blue: [prone]}
          traits: {blue: {actions: 1}}

  - name: An odd hex adds nothing to a drop, and with no run it does 1 Kill
    scene: *duel
    play:
      - {maneuver: drop, set: {target.armor: 0}, choose: {hexes: 3}, dice: *hit, expect: {damage: {blue: {kills: 2}}}}
      - {maneuver: drop, choose: {hexes: 0}, dice: *hit, expect: {damage: {blue: {kills: 1}}}}

  - name: A drop counts up to two actions of movement, and a long run takes both actions
    scene: *duel
    play:
      - {maneuver: drop, choose: {hexes: 9}, expect: {refused: at most 8}}
      - {maneuver: drop, choose: {hexes: -1}, expect: {refused: at least 0}}
      - maneuver: drop
        choose: {hexes: 8}
        dice: *hit
        expect: {damage: {blue: {kills: 4}}, traits: {red: {actions: 0}}}

  - name: With one action left, a drop can follow no more than one action of movement
    scene: *duel
    play:
      - {maneuver: drop, set: {actor.actions: 1}, choose: {hexes: 5}, expect: {refused: enough actions}}
      - {maneuver: drop, choose: {hexes: 4}, dice: *hit, expect: {traits: {red: {actions: 0}}}}

  - name: A long run leaves any action beyond two
    scene: *duel
    play:
      - {maneuver: drop, set: {actor.actions: 3}, choose: {hexes: 5}, dice: *hit, expect: {traits: {red: {actions: 1}}}}

  - name: A prone mek cannot run, but can still leap from where it lies
    scene: floored
    play:
      - {maneuver: drop, expect: {refused: cannot run}}
      - {maneuver: drop, choose: {hexes: 1}, expect: {refused: cannot run}}
      - {maneuver: drop, choose: {hexes: 0}, dice: *hit, expect: {success: true}}

  - name: A drop's run is one action of movement unless another is chosen
    scene: *duel
    play:
      - {maneuver: drop, dice: *hit, expect: {damage: {blue: {kills: 2}}, says: [runs 4 hexes], traits: {red: {actions: 1}}}}

  - name: A drop that misses floors only the attacker
    scene: *duel
    play:
      - maneuver: drop
        dice: {attack: [7], defense: [5]}
        expect: {success: false, damage: {}, has: {red: [prone]}, lacks: {blue: [prone]}, traits: {blue: {actions: 2}}}
