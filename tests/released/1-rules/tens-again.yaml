game: wod
every_roll: {again: face == 10}
examples:
  - name: A 10 brings another die on the attack, the damage and the soak
    scene: {combatants: {ann: {strength: 1, dexterity: 1}, bo: {stamina: 1}}}
    play:
      - maneuver: wod/punch
        dice: {attack: [10, 6], damage: [10, 6, 10, 7], soak: [10, 2]}
        expect: {damage: {bo: {bashing: 3}}}
