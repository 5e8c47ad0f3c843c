# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# A whole fight.
game: sos
examples:
  - name: Over three rounds a swordswoman beats, stabs and disarms an armored man
    scene:
      situation: {reach: L}
      combatants:
        ann: {str: 5, agi: 4, adr: 4, per: 4, tou: 4, cp: 14, weapon: longsword}
        bo: {str: 5, agi: 3, adr: 3, per: 3, tou: 4, cp: 12, weapon: mace, sidearm: dagger, armor: [gambeson, mail-shirt, cuirass]}
    play:
      # Round 1. The Beat wins by 2, so bo pays 3 for his parry and 2 in Stun.
      - maneuver: beat
        defense: parry
        choose: {x: 6, defense.x: 3}
        dice: {attack: [7, 8, 10, 1, 4, 5], defense: [8, 7, 2]}
        expect: {has: {bo: [weapon-beaten]}, traits: {ann: {cp: 8}, bo: {cp: 7}}}
      - {maneuver: end-action}
      # He can only void. The cut's 5 + 2 + 2 is lost in TOU 4 and the cuirass's 7.
      - {maneuver: swing, defense: parry, expect: {refused: beaten aside}}
      - maneuver: swing
        defense: void
        choose: {x: 5, defense.x: 4}
        dice: {attack: [7, 9, 9, 3, 2], defense: [8, 7, 5, 1], location: [9]}
        expect: {success: true, damage: {}, traits: {ann: {cp: 3}, bo: {cp: 3}}}
      - {maneuver: end-action, expect: {lacks: {bo: [weapon-beaten]}, traits: {ann: {cp: 14}, bo: {cp: 12}}}}

      # Round 2. She half-swords and finds the shoulder: 2 + 5 + 2, less TOU 4 and the gambeson's 1.
      - {maneuver: half-sword}
      - maneuver: joint-thrust
        defense: parry
        choose: {x: 6, defense.x: 4}
        dice: {attack: [7, 7, 8, 2, 3, 6], defense: [9, 7, 4, 4]}
        expect: {damage: {bo: {piercing: 4}}, traits: {ann: {cp: 4}, bo: {cp: 8}}, check: situation.reach == M}
      - {maneuver: end-action}
      # His mace does 5 + 1 + 1, less TOU 4. Her parry leaves 1 CP, so 1 of the Shock is owed.
      - maneuver: swing
        actor: bo
        defense: parry
        choose: {x: 5, defense.x: 2}
        dice: {attack: [6, 9, 5, 2, 1], defense: [7, 3], location: [5]}
        expect:
          damage: {ann: {bludgeoning: 3}}
          traits: {ann: {cp: 0, stun: 1}, bo: {cp: 2}}
          rulings: [level 4 bludgeoning wound to the side]
      - {maneuver: end-action, expect: {traits: {ann: {cp: 13}, bo: {cp: 12}}, has: {ann: [half-swording]}}}

      # Round 3. She takes his mace, and he goes for his dagger.
      - maneuver: disarm
        choose: {x: 4, fate: keep}
        dice: {attack: [7, 8, 2, 2], resist: [9, 3, 3]}
        expect: {traits: {ann: {cp: 7}}, check: [not has(target.weapon), situation.reach == M]}
      - {maneuver: end-action}
      - {maneuver: quickdraw, actor: bo, expect: {success: true}}
      - maneuver: thrust
        actor: bo
        defense: void
        choose: {x: 4, defense.x: 5}
        dice: {attack: [6, 7, 1, 2], defense: [8, 10, 7, 3, 3]}
        expect: {success: false, traits: {ann: {cp: 2, damage_taken: 3}, bo: {cp: 5, damage_taken: 4}}}
