# yaml-language-server: $schema=../../../schemas/mekton.rulebook.schema.json
game: mekton
examples:
  - name: A maneuver costs one of two actions, hit or miss, and evading costs none
    # Red attacks with 10 against an evasion of 10, and blue with 9 against 9. So only the dice and the WA decide.
    scene: &duel
      combatants:
        red: {reflexes: 8, maneuver_value: -2, mecha_fighting: 4, mecha_piloting: 3, body: 7, intelligence: 4,
              notice: 1, arm_bonus: 3, movement: 4}
        blue: {reflexes: 7, maneuver_value: -1, mecha_fighting: 3, mecha_piloting: 4, body: 5, intelligence: 6,
               notice: 2, armor: 1}
    play:
      - maneuver: trip
        dice: &miss {attack: [2], defense: [9]}
        expect: {traits: {red: {actions: 1}, blue: {actions: 2}}}
      - {maneuver: trip, dice: *miss, expect: {traits: {red: {actions: 0}, blue: {actions: 2}}}}
      - {maneuver: trip, expect: {refused: enough actions}}
      - {maneuver: end-turn, expect: {success: true, traits: {red: {actions: 2}, blue: {actions: 2}}}}

  - name: A mek with no action left still evades
    scene: *duel
    play:
      - {maneuver: trip, set: {target.actions: 0}, dice: *miss, expect: {success: false, rolls: {defense: [19]}}}

  - name: A lost action comes out of this turn while there is one to lose
    scene: *duel
    play:
      - maneuver: trip
        set: {target.actions: 1}
        dice: &hit {attack: [9], defense: [2]}
        expect: {traits: {blue: {actions: 0, actions_owed: 0}}}
      - {maneuver: end-turn, expect: {traits: {blue: {actions: 2}}}}

  - name: An action lost with none left comes out of the next turn, and only that one
    scene: *duel
    play:
      - {maneuver: trip, set: {target.actions: 0}, dice: *hit, expect: {traits: {blue: {actions: 0, actions_owed: 1}}}}
      - {maneuver: end-turn, expect: {traits: {red: {actions: 2}, blue: {actions: 1, actions_owed: 0}}}}
      - {maneuver: end-turn, expect: {traits: {blue: {actions: 2}}}}

  - name: A third action lost in advance comes out of the turn after next
    scene: {combatants: {red: {actions: 0, actions_owed: 3}}}
    play:
      - {maneuver: end-turn, expect: {traits: {red: {actions: 0, actions_owed: 1}}}}
      - {maneuver: end-turn, expect: {traits: {red: {actions: 1, actions_owed: 0}}}}

  - name: Standing up takes an action, and is only for the prone
    scene: floored
    play:
      - {maneuver: stand-up, expect: {success: true, lacks: {red: [prone]}, traits: {red: {actions: 1}}}}
      - {maneuver: stand-up, expect: {refused: already standing}}

  - name: What being prone costs is a ruling, whichever side is down
    scene: floored
    play:
      - {maneuver: trip, dice: *miss, expect: {rulings: [prone]}}
      - {maneuver: trip, actor: blue, dice: *miss, expect: {rulings: [prone]}}

  - name: The turn ends for everyone, even when a netted mek with no actions calls it
    scene:
      combatants:
        red: {actions: 0, conditions: [entangled]}
        blue: {actions: 1}
        green: {actions: 0}
    play:
      - maneuver: end-turn
        expect: {traits: {red: {actions: 2}, blue: {actions: 2}, green: {actions: 2}}, has: {red: [entangled]}}
