game: wod
traits:
  max_blood: 10
  blood: {min: 0, max: max_blood}
procedures:
  soak-damage:
    steps:
      - {let: {rolled: rolled + Potence}, when: "style in [brawl, melee]"}
      - inherited
conditions:
  swift:
    summary: May declare one more action for each dot of Celerity, and loses no dice for them.
    until: new_round
    modifiers:
      - key: pool
        add: multiple_actions.declared + multiple_actions.taken if multiple_actions else actions
        when: 1 < max(actions, multiple_actions.declared) <= 1 + Celerity and not aborting
        text: none
maneuvers:
  celerity:
    summary: Spend a blood point for this turn's extra actions. It takes no action.
    extends: wod/action
    requires:
      - {check: Celerity > 0 and blood > 0, message: It takes Celerity and a blood point.}
    steps:
      - {change: actor.blood, subtract: 1}
      - {give: swift, to: actor}
  claws:
    damage: Strength + 1
    damage_type: aggravated
  bite:
    extends: claws
    pool: inherited + 1
    works_in_hold: true
    requires:
      - {check: actor in target.grappled.givers, message: It needs a hold on the target.}
    effects:
      - {change: actor.blood, add: 1, when: wounds_dealt > 0}
examples:
  - name: Potence 2 is two more successes on the damage of a claw, and none on a shot
    scene: {combatants: {ann: {strength: 1, dexterity: 1, potence: 2, weapon: pistol}, bo: {stamina: 3}}}
    play:
      - {maneuver: claws, dice: {attack: [6], damage: [6, 2]}, expect: {damage: {bo: {aggravated: 3}}}}
      - {maneuver: wod/shoot, dice: {attack: [7], damage: [6, 2, 2, 2]}, expect: {damage: {bo: {lethal: 1}}}}
  - name: A blood point buys three actions at the full three dice
    scene: {combatants: {ann: {strength: 1, dexterity: 3, celerity: 2, blood: 1}, bo: {stamina: 1}}}
    play:
      - {maneuver: celerity, expect: {traits: {ann: {blood: 0}}}}
      - {maneuver: claws, choose: {actions: 3}, dice: {attack: [2, 2, 2]}}
      - {maneuver: claws, dice: {attack: [2, 2, 2]}}
      - {maneuver: claws, dice: {attack: [2, 2, 2]}}
      - {maneuver: claws, expect: {refused: all 3 actions}}
      - {maneuver: wod/end-round, expect: {lacks: {ann: [swift]}}}
      - {maneuver: celerity, expect: {refused: a blood point}}
  - name: A bite needs a hold, and feeds up to the most that the vampire can hold
    scene: {combatants: {ann: {strength: 1, dexterity: 1, blood: 9}, bo: {}}}
    play:
      - {maneuver: bite, expect: {refused: a hold}}
      - maneuver: bite
        set: {target.conditions: [grappled]}
        dice: {attack: [6, 2], damage: [6, 2]}
        expect: {damage: {bo: {aggravated: 1}}, traits: {ann: {blood: 10}}}
      - {maneuver: bite, dice: {attack: [6, 2], damage: [6, 2]}, expect: {traits: {ann: {blood: 10}}}}
