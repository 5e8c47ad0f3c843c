# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Swing, Deep Draw Cut, Push Cut and Butt-Strike.
game: sos
examples:
  - name: A Swing rolls at Swing TN, and does STR + Swing damage + BS of the weapon's type
    scene: &fight
      situation: {reach: M}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: saber}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword}
    play:
      - {maneuver: swing, choose: {x: 3}, dice: {attack: [7, 6, 2]}, expect: {damage: {bo: {cutting: 3}}, traits: {ann: {cp: 12}}}}
      - {maneuver: swing, set: {actor.weapon: pistol}, expect: {refused: It needs a weapon with a Swing TN}}

  - name: A Power Attack turns 1 or 2 CP into as much damage
    scene: *fight
    play:
      - {maneuver: swing, choose: {x: 1, power: 1}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 4}}, traits: {ann: {cp: 13}}}}
      - {maneuver: swing, choose: {x: 1, power: 2}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 5}}, traits: {ann: {cp: 10}}}}
      - {maneuver: swing, choose: {x: 1, power: 3}, expect: {refused: at most 2}}
      - {maneuver: swing, choose: {x: 1, power: -1}, expect: {refused: at least 0}}

  - name: A Deep Draw Cut is made one step closer, and triggers Draw at 1 BS
    scene: *fight
    play:
      - maneuver: deep-draw-cut
        choose: {x: 2}
        dice: {attack: [7, 2]}
        expect: {damage: {bo: {cutting: 5}}, traits: {ann: {cp: 12}}, check: situation.reach == S}

  - name: A Deep Draw Cut may be a Power Attack, and cannot come closer than Hand reach
    scene: *fight
    play:
      - maneuver: deep-draw-cut
        set: {actor.weapon: dagger}
        choose: {x: 1, power: 1}
        dice: {attack: [7]}
        expect: {damage: {bo: {cutting: 2}}, traits: {ann: {cp: 11}}, check: situation.reach == H}

  - name: A Deep Draw Cut needs a weapon that swings, and cuts when it does
    scene: *fight
    play:
      - {maneuver: deep-draw-cut, set: {actor.weapon: mace}, expect: {refused: cuts on a swing}}
      - {maneuver: deep-draw-cut, set: {actor.weapon: pistol}, expect: {refused: a weapon with a Swing TN}}

  - name: A Push Cut costs 1 more, rolls at Thrust TN on the thrust table, and cuts for 1 less than a Swing
    scene: *fight
    play:
      - maneuver: push-cut
        choose: {x: 2}
        dice: {attack: [8, 7], location: [10]}
        expect: {damage: {bo: {cutting: 2}}, traits: {ann: {cp: 12}}, rulings: [to the neck]}

  - name: A Push Cut triggers Draw at 2 BS, or at 1 BS when Superior
    scene: *fight
    play:
      - {maneuver: push-cut, choose: {x: 2}, dice: {attack: [8, 9]}, expect: {damage: {bo: {cutting: 5}}}}
      - maneuver: push-cut
        set: {actor.superiors: [push-cut]}
        choose: {x: 2}
        dice: {attack: [8, 2]}
        expect: {damage: {bo: {cutting: 4}}}

  - name: A Push Cut gets nothing from AP, Crushing or Shock
    scene: *fight
    play:
      - maneuver: push-cut
        set:
          actor.weapon.qualities: [{ap_swing: 2}, {ap_thrust: 2}, {crushing: 2}, {shock: 2}, thin_blade]
          target.armor: [{cutting: 2, mail: true}]
        choose: {x: 3}
        dice: {attack: [8, 9, 10]}
        expect: {damage: {bo: {cutting: 2}}, rulings: [level 2], traits: {bo: {cp: 11}}}

  - name: A Push Cut needs both a point and an edge
    scene: *fight
    play:
      - {maneuver: push-cut, set: {actor.weapon: javelin}, expect: {refused: cuts on a swing}}
      - maneuver: push-cut
        set: {actor.weapon: {reach: M, swing_tn: 7, swing_damage: 1, swing_type: cutting}}
        expect: {refused: can thrust}

  - name: A Butt-Strike is a swing at Short reach for STR + BS bludgeoning
    scene: *fight
    play:
      - maneuver: butt-strike
        set: {actor.weapon: javelin}
        choose: {x: 3}
        dice: {attack: [8, 7, 9], location: [5]}
        expect: {damage: {bo: {bludgeoning: 3}}, traits: {ann: {cp: 11}}, check: situation.reach == S, rulings: [to the side]}

  - name: A metal cap adds 1 to a Butt-Strike, and the weapon's own damage adds nothing
    scene: *fight
    play:
      - {maneuver: butt-strike, set: {actor.weapon: bill}, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {bludgeoning: 3}}}}

  - name: A sword can Butt-Strike only while Half-Swording, and then adds 1 with no penalty
    scene: *fight
    play:
      - {maneuver: butt-strike, expect: {refused: Half-Swording}}
      - {maneuver: half-sword}
      - {maneuver: butt-strike, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {bludgeoning: 3}}}}

  - name: A Butt-Strike needs a Swing TN to roll at
    scene: *fight
    play:
      - {maneuver: butt-strike, set: {actor.weapon: {kind: spear}}, expect: {refused: It needs a weapon with a Swing TN}}

  - name: A Deep Draw Cut needs exactly 1 BS less for Draw than a Swing, whatever the game master asks
    scene: *fight
    play:
      - {maneuver: deep-draw-cut, adjust: {draw_at: 1}, choose: {x: 1}, dice: {attack: [7]}, expect: {damage: {bo: {cutting: 3}}}}

  - name: A Superior Push Cut needs exactly 1 BS less for Draw than a plain one
    scene: *fight
    play:
      - maneuver: push-cut
        set: {actor.superiors: [push-cut]}
        adjust: {draw_at: 1}
        choose: {x: 1}
        dice: {attack: [8]}
        expect: {damage: {bo: {cutting: 2}}}
