# yaml-language-server: $schema=../../../schemas/sos.rulebook.schema.json
# Beat, Break and Hew.
game: sos
examples:
  - name: A Beat stuns by BS and does no damage, pays half its reach, and leaves the fight where it was
    scene: &fight
      situation: {reach: EL}
      combatants:
        ann: {str: 4, agi: 3, adr: 4, per: 3, tou: 3, cp: 15, weapon: arming-sword}
        bo: {str: 4, agi: 3, adr: 3, per: 3, tou: 3, cp: 11, weapon: arming-sword, shield: heater}
    play:
      - maneuver: beat
        choose: {x: 3}
        dice: {attack: [7, 6, 9]}
        expect: {success: true, damage: {}, traits: {ann: {cp: 11}, bo: {cp: 9}}, check: situation.reach == EL}
      - {maneuver: beat, set: {situation.reach: LL}, choose: {x: 1}, dice: {attack: [2]}, expect: {traits: {ann: {cp: 8}}}}

  - name: A beaten weapon can neither attack nor parry until Refresh, but the shield still blocks
    scene: *fight
    play:
      - {maneuver: beat, choose: {x: 1}, dice: {attack: [7]}, expect: {has: {bo: [weapon-beaten]}, lacks: {bo: [shield-beaten]}}}
      - {maneuver: swing, actor: bo, expect: {refused: beaten aside}}
      - {maneuver: end-action}
      - {maneuver: swing, defense: parry, expect: {refused: beaten aside}}
      - {maneuver: swing, defense: quick-defense, choose: {defense.with: parry}, expect: {refused: beaten aside}}
      - {maneuver: swing, defense: block, choose: {x: 1, defense.x: 1}, dice: {attack: [7], defense: [6]}, expect: {success: false}}
      - {maneuver: end-action}
      - {maneuver: swing, actor: bo, choose: {x: 1}, dice: {attack: [7]}, expect: {success: true}}

  - name: A beaten shield cannot block until Refresh, but the weapon still parries
    scene: *fight
    play:
      - {maneuver: beat, choose: {x: 1, at: shield}, dice: {attack: [7]}}
      - {maneuver: end-action}
      - {maneuver: swing, defense: block, expect: {refused: shield is beaten aside}}
      - {maneuver: swing, defense: parry, choose: {x: 1, defense.x: 1}, dice: {attack: [7], defense: [7]}, expect: {success: false}}
      - {maneuver: end-action, expect: {lacks: {bo: [shield-beaten]}}}

  - name: A Beat that misses locks nothing
    scene: *fight
    play:
      - {maneuver: beat, choose: {x: 1}, dice: {attack: [6]}, expect: {lacks: {bo: [weapon-beaten]}, traits: {bo: {cp: 11}}}}

  - name: Drawing another weapon leaves the beaten one behind
    scene: *fight
    play:
      - {maneuver: beat, set: {target.sidearm: dagger}, choose: {x: 1}, dice: {attack: [7]}}
      - {maneuver: quickdraw, actor: bo, expect: {lacks: {bo: [weapon-beaten]}}}

  - name: A Beat needs the first round and an Aggressive orientation
    scene: *fight
    play:
      - {maneuver: beat, set: {actor.orientation: cautious}, expect: {refused: Aggressive}}
      - {maneuver: beat, set: {actor.orientation: aggressive, situation.round: 2}, expect: {refused: round after orientations}}

  - name: A Superior Beat may also come straight after any Refresh, with the Initiative
    scene: *fight
    play:
      - maneuver: beat
        set: {actor.superiors: [beat], actor.initiative: false}
        choose: {x: 1}
        dice: {attack: [7]}
        expect: {success: true}
      - {maneuver: beat, set: {situation.round: 3, actor.orientation: defensive}, expect: {refused: Initiative}}
      - {maneuver: beat, set: {actor.initiative: true}, choose: {x: 1}, dice: {attack: [7]}, expect: {success: true}}
      - {maneuver: end-action}
      - {maneuver: beat, expect: {refused: first Action after a Refresh}}

  - name: A Beat needs something to beat, and takes the shield of a target with no weapon
    scene: *fight
    play:
      - {maneuver: beat, set: {target.weapon: none}, choose: {at: weapon}, expect: {refused: no weapon to beat}}
      - {maneuver: beat, choose: {x: 1}, dice: {attack: [7]}, expect: {has: {bo: [shield-beaten]}}}
      - {maneuver: beat, set: {target.shield: none}, choose: {at: shield}, expect: {refused: no shield to beat}}

  - name: Beat, Break and Hew each need a Swing TN
    scene: *fight
    play:
      - {maneuver: beat, set: {actor.weapon: pistol}, expect: &cannot-swing {refused: It needs a weapon with a Swing TN}}
      - {maneuver: break, expect: *cannot-swing}
      - {maneuver: hew, expect: *cannot-swing}

  - name: A Break costs 2 more and nothing for reach, and a weapon that holds leaves the fight where it was
    scene: *fight
    play:
      - maneuver: break
        choose: {x: 3, close: true}
        dice: {attack: [7, 6, 9]}
        expect: {success: true, damage: {}, traits: {ann: {cp: 10}}, check: [has(target.weapon), situation.reach == EL], rulings: []}
      - {maneuver: break, set: {target.weapon: none}, expect: {refused: no weapon}}

  - name: A dagger breaks at 12, a Light Blade at 15 and any other sword at 20
    scene: *fight
    play:
      # With 1 BS and a +1 sword, the damage is STR + 2.
      - maneuver: break
        set: {target.weapon: dagger, actor.str: 9}
        <<: &one-bs {choose: {x: 1}, dice: {attack: [7]}}
        expect: &holds {check: has(target.weapon)}
      - maneuver: break
        set: {actor.str: 10}
        <<: *one-bs
        expect: &breaks {check: [not has(target.weapon), situation.reach == EL], rulings: [improvised weapon]}
      - {maneuver: break, set: {target.weapon: {kind: sword, qualities: [light_blade]}, actor.str: 12, actor.cp: 3}, <<: *one-bs, expect: *holds}
      - {maneuver: break, set: {actor.str: 13, actor.cp: 3}, <<: *one-bs, expect: *breaks}
      - {maneuver: break, set: {target.weapon: saber, actor.str: 17, actor.cp: 3}, <<: *one-bs, expect: *holds}
      - {maneuver: break, set: {actor.str: 18, actor.cp: 3}, <<: *one-bs, expect: *breaks}

  - name: A blunt weapon breaks at 10, or at 15 with a metal haft
    scene: *fight
    play:
      - {maneuver: break, set: {target.weapon: {kind: blunt}, actor.str: 7, actor.cp: 3}, <<: *one-bs, expect: *holds}
      - {maneuver: break, set: {actor.str: 8, actor.cp: 3}, <<: *one-bs, expect: *breaks}
      - {maneuver: break, set: {target.weapon: mace, actor.str: 12, actor.cp: 3}, <<: *one-bs, expect: *holds}
      - {maneuver: break, set: {actor.str: 13, actor.cp: 3}, <<: *one-bs, expect: *breaks}

  - name: A spear or a polearm breaks at 10, or at 12 if it is reinforced
    scene: *fight
    play:
      - {maneuver: break, set: {target.weapon: javelin, actor.str: 7, actor.cp: 3}, <<: *one-bs, expect: *holds}
      - {maneuver: break, set: {actor.str: 8, actor.cp: 3}, <<: *one-bs, expect: *breaks}
      - {maneuver: break, set: {target.weapon: {kind: polearm, haft: reinforced}, actor.str: 9, actor.cp: 3}, <<: *one-bs, expect: *holds}
      - {maneuver: break, set: {actor.str: 10, actor.cp: 3}, <<: *one-bs, expect: *breaks}

  - name: A haft that the card does not list counts as the nearest that it does, and a blade's haft never matters
    scene: *fight
    play:
      - maneuver: end-action
        expect:
          check:
            - break_threshold(blunt, reinforced) == 10
            - break_threshold(spear, metal) == 12
            - break_threshold(dagger, reinforced) == 12 and break_threshold(dagger, metal) == 12
            - break_threshold(sword, reinforced) == 20 and break_threshold(sword, metal) == 20

  - name: A Superior Break does 2 more, and breaking the weapon lets you close
    scene: *fight
    play:
      - {maneuver: break, set: {actor.superiors: [break], actor.str: 7, target.weapon: dagger}, <<: *one-bs, expect: *holds}
      - maneuver: break
        choose: {x: 2, close: true}
        dice: {attack: [7, 7]}
        expect: {check: [not has(target.weapon), situation.reach == M]}

  - name: A broken sword is no longer Half-Swording
    scene: *fight
    play:
      - {maneuver: half-sword, actor: bo}
      - {maneuver: break, set: {actor.str: 18}, <<: *one-bs, expect: {lacks: {bo: [half-swording]}}}

  - name: Whether a weapon with no listed threshold breaks is a ruling
    scene: *fight
    play:
      - {maneuver: break, set: {target.weapon: pistol}, <<: *one-bs, expect: {check: has(target.weapon), rulings: [takes 6 damage]}}

  - name: A Hew stuns by half its BS, and wears 2 off a shield for good until a blow reaches what is left
    scene: *fight
    play:
      - maneuver: hew
        choose: {x: 4}
        dice: {attack: [7, 8, 9, 10]}
        expect: {damage: {}, traits: {ann: {cp: 8}, bo: {cp: 9}}, check: [target.shield.durability == 8, situation.reach == M]}
      - {maneuver: end-action}
      - {maneuver: end-action, expect: {check: target.shield.durability == 8}}
      - {maneuver: hew, choose: {x: 3}, dice: {attack: [7, 8, 9]}, expect: {traits: {bo: {cp: 10}}, check: not has(target.shield)}}
      - {maneuver: hew, expect: {refused: no shield with a Durability}}

  - name: A Superior Hew wears 1 more off a shield that survives
    scene: *fight
    play:
      - {maneuver: hew, set: {actor.superiors: [hew]}, <<: *one-bs, expect: {check: target.shield.durability == 7}}
      - {maneuver: hew, choose: {x: 1}, dice: {attack: [2]}, expect: {check: target.shield.durability == 7}}
      - {maneuver: hew, choose: {x: 2}, dice: {attack: [7, 7]}, expect: {check: not has(target.shield)}}

  - name: A block against a Hew is at +1 TN, and a parry is not
    scene: *fight
    play:
      - {maneuver: hew, defense: block, choose: {x: 1, defense.x: 2}, dice: {attack: [2], defense: [7, 6]}, expect: {rolls: {defense: [1]}}}
      - {maneuver: hew, defense: parry, choose: {x: 1, defense.x: 2}, dice: {attack: [2], defense: [7, 6]}, expect: {rolls: {defense: [1]}}}
