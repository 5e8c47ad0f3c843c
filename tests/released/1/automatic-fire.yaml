game: wod
gear:
  weapon: {ammo: number, magazine: number}
weapons:
  machine-pistol: {like: pistol, ammo: 20, magazine: 20}
maneuvers:
  automatic-fire:
    summary: Hold the trigger down until the gun is empty.
    extends: wod/shoot
    pool: inherited + 10
    difficulty: inherited + 2
    requires:
      - inherited
      - check: weapon.ammo >= weapon.magazine / 2
        message: It needs at least half a magazine.
    effects:
      - {change: actor.weapon.ammo, set: 0, always: true}
    examples:
      - name: Ten more dice at difficulty 8, and then the gun is empty
        scene: {combatants: {ann: {dexterity: 1, weapon: {like: machine-pistol, ammo: 10}}, bo: {}}}
        play:
          - dice: {attack: [8, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7], damage: [6, 6, 6, 2]}
            expect: {damage: {bo: {lethal: 3}}, check: weapon.ammo == 0}
          - expect: {refused: half a magazine}
