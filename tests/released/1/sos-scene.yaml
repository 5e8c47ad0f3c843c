format: 1
game: sos
actor: ann
target: bo
combatants:
  ann:
    weapon:
      name: bill
      kind: polearm
      reach: VL
      swing_tn: 7
      swing_damage: 3
      swing_type: cutting
      thrust_tn: 7
      thrust_damage: 1
      thrust_type: piercing
      defense_tn: 8
      qualities: {hook: true, metal_cap: true}
      hands: 2
    str: 5
    agi: 5
    per: 4
    adr: 5
    tou: 4
    cp: 10
    max_cp: 14
    damage_taken: 0
    acted: true
    conditions: []
  bo:
    weapon: {name: arming sword, kind: sword, reach: M, swing_tn: 7, swing_damage: 1, swing_type: cutting, thrust_tn: 7,
      thrust_damage: 0, thrust_type: piercing, defense_tn: 7}
    str: 4
    agi: 4
    per: 4
    adr: 4
    tou: 4
    cp: 12
    max_cp: 12
    shield: {name: heater, tn: 6, durability: 10}
    armor:
    - name: gambeson
      covers: [shoulder, chest, side, belly, upper_arm, elbow, forearm, hip]
      cutting: 2
      piercing: 1
      bludgeoning: 2
    damage_taken: 0
    conditions:
    - {name: shield-hooked, lasts: 2}
situation: {reach: VL}
