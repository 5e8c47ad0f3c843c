game: wod
conditions:
  aiming:
    summary: Has a die for each turn of aiming, on the next shot.
    details: {turns: 0}
    modifiers:
      - {key: pool, add: aiming.turns, when: maneuver is shoot}
maneuvers:
  aim:
    summary: Spend a turn lining up the shot.
    extends: wod/action
    requires:
      - {check: Firearms >= 1, message: It needs a dot of Firearms.}
    effects:
      - give: aiming
        to: actor
        with:
          turns: min(aiming.turns + 1, Perception)
  aimed-shoot:
    name: Shoot
    replaces: wod/shoot
    effects:
      - inherited
      - {end: aiming, to: actor, always: true}
examples:
  - name: Three turns earn only two dice at Perception 2, for one shot
    scene: {combatants: {ann: {dexterity: 1, firearms: 1, perception: 2, weapon: pistol}, bo: {}}}
    play:
      - {maneuver: aim, actor: bo, expect: {refused: Firearms}}
      - {maneuver: aim}
      - {maneuver: aim}
      - {maneuver: aim}
      - {maneuver: wod/shoot, dice: {attack: [2, 3, 4, 5]}, expect: {lacks: {ann: [aiming]}}}
      - {maneuver: wod/shoot, dice: {attack: [2, 3]}, expect: {success: false}}
