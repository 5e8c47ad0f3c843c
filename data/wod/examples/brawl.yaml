# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
game: wod
examples:
  - name: A kick is at difficulty 7, and rolls Strength + 1 and a die for each extra success
    scene: {combatants: {ann: {strength: 2, dexterity: 2, brawl: 2}, bo: {stamina: 1}}}
    play:
      - maneuver: kick
        dice: {attack: [7, 9, 6, 2], damage: [6, 8, 5, 10], soak: [7]}
        expect: {success: true, rolls: {attack: [2]}, damage: {bo: {bashing: 2}}, traits: {bo: {wounds: 2}}}
