# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Disarm and Hook.
game: sos
examples:
  - name: A Disarm costs 1 more and rolls at Parry TN, and a target who makes BS successes on AGI keeps hold
    scene: &fight
      situation: {reach: VL}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: bill}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword, shield: heater}
    play:
      - maneuver: disarm
        choose: {x: 3}
        dice: {attack: [8, 7, 9], resist: [7, 10, 6]}
        expect: {success: true, damage: {}, rolls: {attack: [2], resist: [2]}, traits: {ann: {cp: 11}}, check: has(target.weapon)}

  - name: A target who fails the test loses the weapon, which falls at your feet
    scene: *fight
    play:
      - maneuver: disarm
        choose: {x: 2}
        dice: {attack: [8, 9], resist: [7, 6, 2]}
        expect: {check: [not has(target.weapon), count(carrying) == 0], says: falls at ann's feet}
      - {maneuver: disarm, expect: {refused: no weapon in hand}}

  - name: You may instead keep the weapon, or throw it away
    scene: *fight
    play:
      - maneuver: disarm
        choose: {x: 1, fate: keep}
        dice: &easy {attack: [8], resist: [2, 2, 2]}
        expect: {check: [not has(target.weapon), count(carrying) == 1]}
      - maneuver: disarm
        set: {target.weapon: mace}
        choose: {x: 1, fate: throw}
        dice: *easy
        expect: {check: [not has(target.weapon), count(carrying) == 1], says: several yards away}

  - name: A Disarm by punch needs no weapon, and is made at Hand reach and TN 6
    scene: *fight
    play:
      - {maneuver: disarm, set: {actor.weapon: none}, expect: {refused: with a punch}}
      - maneuver: disarm
        choose: {x: 2, with: punch}
        dice: {attack: [6, 5], resist: [2, 2, 2]}
        expect: {rolls: {attack: [1]}, traits: {ann: {cp: 8}}, check: [not has(target.weapon), situation.reach == H]}

  - name: A two-handed weapon gives its holder one more die, except against a Superior Disarm
    scene: *fight
    play:
      - maneuver: disarm
        set: {target.weapon: longsword}
        choose: {x: 1}
        dice: {attack: [8], resist: [2, 2, 2, 7]}
        expect: {check: has(target.weapon)}
      - {maneuver: disarm, set: {actor.superiors: [disarm]}, choose: {x: 1}, dice: *easy, expect: {check: not has(target.weapon)}}

  - name: A disarmed sword is no longer Half-Swording
    scene: *fight
    play:
      - {maneuver: half-sword, actor: bo}
      - {maneuver: disarm, choose: {x: 1}, dice: *easy, expect: {lacks: {bo: [half-swording]}}}

  - name: A weapon on a lanyard cannot be taken, and is useless only until it is drawn again
    scene: *fight
    play:
      - maneuver: disarm
        set: {target.weapon.qualities: [lanyard], target.sidearm: dagger}
        choose: {x: 1, fate: keep}
        dice: *easy
        expect: {check: [has(target.weapon), count(carrying) == 0], says: dangles}
      - {maneuver: swing, actor: bo, expect: {refused: not in hand}}
      - {maneuver: quickdraw, actor: bo, dice: {action: [7, 7, 2]}, expect: {check: [weapon.kind == sword, sidearm.kind == dagger]}}
      - {maneuver: swing, actor: bo, choose: {x: 1}, dice: {attack: [7]}, expect: {success: true}}

  - name: A Hook costs 1 more and stuns by BS, and a target who makes 2 + BS successes on AGI stays up
    scene: *fight
    play:
      - maneuver: hook
        choose: {x: 2}
        dice: {attack: [7, 6], resist: [7, 8, 9]}
        expect: {success: true, damage: {}, traits: {ann: {cp: 12}, bo: {cp: 10}}, lacks: {bo: [prone, shield-hooked]}}

  - name: A hooked target with fewer successes falls prone
    scene: *fight
    play:
      - {maneuver: hook, choose: {x: 1}, dice: &nearly {attack: [7], resist: [7, 8, 6]}, expect: {has: {bo: [prone]}, rulings: []}}

  - name: A Hook may be thrust, at Thrust TN
    scene: *fight
    play:
      - maneuver: hook
        set: {actor.weapon.thrust_tn: 9}
        choose: {x: 3, by: thrust}
        dice: {attack: [7, 8, 9]}
        expect: {rolls: {attack: [1]}}

  - name: A hooked shield that is kept is useless through the next Action, and its bearer takes no Stun
    scene: *fight
    play:
      - maneuver: hook
        choose: {x: 1, at: shield}
        dice: {attack: [7], resist: [7, 8, 9]}
        expect: {check: has(target.shield), traits: {bo: {cp: 11}}}
      - {maneuver: end-action}
      - {maneuver: swing, defense: block, expect: {refused: shield is hooked}}
      - {maneuver: end-action, expect: {lacks: {bo: [shield-hooked]}}}

  - name: A hooked shield is dragged away from a bearer with fewer than 2 + BS successes
    scene: *fight
    play:
      - {maneuver: hook, choose: {x: 1, at: shield}, dice: *nearly, expect: {check: not has(target.shield), lacks: {bo: [prone]}}}
      - {maneuver: hook, choose: {at: shield}, expect: {refused: has no shield}}

  - name: A Hook needs the Hook quality, and L reach or more against a rider
    scene: *fight
    play:
      - {maneuver: hook, set: {actor.weapon: longsword}, expect: {refused: Hook quality}}
      - maneuver: hook
        set: {actor.weapon: bill, actor.weapon.reach: M, target.mounted: true}
        expect: {refused: L reach or longer}
      - maneuver: hook
        set: {actor.weapon.reach: L}
        choose: {x: 1}
        dice: *nearly
        expect: {has: {bo: [prone]}, traits: {bo: {mounted: false}}, rulings: [pulled from the saddle]}

  - name: A Superior Hook adds BS feet to the fall of a rider who is pulled down
    scene: *fight
    play:
      - maneuver: hook
        set: {actor.superiors: [hook], target.mounted: true}
        choose: {x: 1}
        dice: {attack: [7], resist: [7, 8, 9]}
        expect: {traits: {bo: {mounted: true}}, rulings: []}
      - maneuver: hook
        choose: {x: 3}
        dice: {attack: [7, 8, 9], resist: [7, 8, 9]}
        expect: {rulings: [Add 3 feet, pulled from the saddle]}
