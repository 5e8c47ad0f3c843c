# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# What the templates offer to house rules. The maneuvers here exist only for these examples.
game: sos

maneuvers:
  taunt:
    extends: sos/action
    dice: X
    cost: 1
    effects: [{do: stun, with: {amount: BS}}]
  hard-taunt: {extends: taunt, tn: 9}
  wild-swing:
    effects: [{ruling: "It had {BS} BS.", when: not success}]
  jarring-parry:
    extends: sos/parry
    effects: [{do: stun, with: {amount: 1 + BS}}]
  flourish:
    extends: sos/instant
    rs: 2
    effects: [{do: stun, with: {amount: 1 + BS}}]
  tripping-feint:
    extends: sos/feint
    effects: [{do: stun, with: {amount: BS}}]
  stare-down:
    extends: sos/initiative-test
    effects: [{do: stun, with: {amount: margin}}]
  muddy-action:
    extends: sos/end-action
    effects: [{ruling: The mud deepens.}]

examples:
  - name: An action with dice pays for them, rolls at 7 unless it has a TN, and needs one success
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, adr: 3, tou: 3, cp: 15, weapon: arming-sword}
        bo: {adr: 2, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - {maneuver: taunt, choose: {x: 2}, dice: {action: [7, 6]}, expect: {success: true, traits: {ann: {cp: 12}, bo: {cp: 10}}}}
      - {maneuver: hard-taunt, choose: {x: 2}, dice: {action: [8, 7]}, expect: {success: false, traits: {bo: {cp: 10}}}}

  - name: An attack that misses has 0 BS
    scene: *fight
    play:
      - {maneuver: wild-swing, choose: {x: 1}, dice: {attack: [2]}, expect: {rulings: [had 0 BS]}}

  - name: A defense's effects happen when it holds, and a tie gives it 0 BS
    scene: *fight
    play:
      - maneuver: sos/swing
        defense: jarring-parry
        choose: {x: 1, defense.x: 1}
        dice: {attack: [7], defense: [7]}
        expect: {traits: {ann: {cp: 13}}}

  - name: An instant's BS is what it has over its RS
    scene: *fight
    play:
      - {maneuver: flourish, dice: {action: [7, 7, 2]}, expect: {traits: {bo: {cp: 10}}}}

  - name: A Feint, an initiative test and the end of an Action can each be given effects
    scene: *fight
    play:
      - {maneuver: tripping-feint, choose: {x: 2}, dice: {attack: [7, 7]}, expect: {traits: {bo: {cp: 9}}}}
      - {maneuver: stare-down, dice: {action: [7, 7, 2], resist: [7, 2]}, expect: {traits: {bo: {cp: 8}}}}
      - {maneuver: muddy-action, expect: {rulings: [mud]}}
