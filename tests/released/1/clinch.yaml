game: wod
conditions:
  clinched:
    summary: Locked together with another fighter.
    pair: clinched
    requires:
      - check: maneuver in [squeeze, break-clinch]
        message: "{actor} is in a clinch, and can only squeeze or break it."
maneuvers:
  clinch:
    pool: Strength + Brawl
    damage: Strength
    effects:
      - give: clinched
  squeeze:
    pool: none
    damage: Strength
    requires: &in-the-clinch
      - {check: target in clinched.givers, message: It needs a clinch with the target.}
  break-clinch:
    extends: wod/action
    pool: Strength + Brawl
    opposed_by: target.strength + target.brawl
    requires: *in-the-clinch
    effects:
      - {end: clinched, to: actor, from: target}
examples:
  - name: Either fighter may squeeze, or win free
    scene: {combatants: {ann: {strength: 2, dexterity: 2, stamina: 1}, bo: {strength: 2, stamina: 1}}}
    play:
      - maneuver: clinch
        dice: {attack: [6, 2], damage: [6, 2], soak: [2]}
        expect: {damage: {bo: {bashing: 1}}, has: {ann: [clinched], bo: [clinched]}}
      - {maneuver: wod/punch, expect: {refused: in a clinch}}
      - {maneuver: squeeze, actor: bo, dice: {damage: [9, 3], soak: [2]}, expect: {damage: {ann: {bashing: 1}}}}
      - {maneuver: break-clinch, dice: {action: [7, 2], defense: [8, 3]}, expect: {success: false}}
      - {maneuver: break-clinch, dice: {action: [7, 7], defense: [8, 3]}, expect: {lacks: {ann: [clinched], bo: [clinched]}}}
