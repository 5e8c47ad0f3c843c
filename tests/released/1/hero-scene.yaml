format: 1
game: hero
actor: ann
target: bo
combatants:
  ann:
    weapon: {name: blaster, dice: 8, ranged: true}
    off_hand: {name: blaster, dice: 8, ranged: true}
    str: 20
    dex: 18
    int: 13
    pd: 6
    spd: 4
    ocv: 8
    dcv: 7
    leaping: 4
    stun_taken: 0
    body_taken: 0
    conditions:
    - {name: covering, giver: bo, dice: 8, kills: false}
  bo:
    weapon: {name: pistol, dice: 2, killing: true, ranged: true}
    str: 15
    dex: 14
    pd: 2
    resistant_pd: 1
    spd: 3
    ocv: 5
    dcv: 5
    leaping: 3
    stun_taken: 0
    body_taken: 0
    conditions:
    - {name: covered, giver: ann, dice: 8, kills: false}
situation: {}
