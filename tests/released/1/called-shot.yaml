game: wod
tables:
  mark_penalty: {takes: mark, gives: number, rows: {medium: 1, small: 2, tiny: 3}}
words:
  mark: [medium, small, tiny]
conditions:
  called-shot:
    summary: Goes on any attack, with --using called-shot:mark=small.
    details:
      mark: {type: mark, default: medium}
    modifiers:
      - {key: difficulty, add: mark_penalty(called_shot.mark), when: maneuver is attack}
      - {key: damage, add: mark_penalty(called_shot.mark)}
examples:
  - name: A small mark adds 2 to the difficulty, and 2 damage dice
    scene: {combatants: {ann: {strength: 1, dexterity: 2}, bo: {stamina: 1}}}
    play:
      - maneuver: wod/punch
        using: [{name: called-shot, mark: small}]
        dice: {attack: [8, 7], damage: [6, 6, 6], soak: [2]}
        expect: {damage: {bo: {bashing: 3}}, lacks: {ann: [called-shot]}}
