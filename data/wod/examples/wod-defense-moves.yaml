# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# The Block, Dodge and Parry of the wod-defense rulebook. Ann attacks with 2 dice.
game: wod
examples:
  - name: A block rolls Dexterity + Brawl at difficulty 6, whatever the martial arts
    scene: &duel
      combatants:
        ann: {strength: 1, dexterity: 2, stamina: 2, weapon: sword}
        bo: {strength: 4, dexterity: 1, brawl: 1, athletics: 2, melee: 3, soft_martial_arts: 5, weapon: knife}
    play:
      - maneuver: punch
        defense: wod-defense/block
        dice: {attack: [7, 2], defense: [6, 5]}
        expect: {success: false, rolls: {defense: [1]}}

  - name: Anyone can block a weapon that does bashing damage
    scene: *duel
    play:
      - &blocked
        maneuver: slash
        defense: wod-defense/block
        set: {actor.weapon: club}
        dice: {attack: [7, 2], defense: [6, 5]}
        expect: {success: false}

  - name: Blocking lethal or aggravated damage takes armor, Fortitude or Do
    scene: *duel
    play:
      - {maneuver: slash, defense: wod-defense/block, expect: {refused: takes armor}}
      - {<<: *blocked, set: {target.armor: 1}}
      - {<<: *blocked, set: {target.armor: 0, target.fortitude: 1}}
      - {<<: *blocked, set: {target.fortitude: 0, target.do: 1}}
      - {<<: *blocked, set: {actor.weapon.damage_type: aggravated}}
      - {maneuver: slash, defense: wod-defense/block, set: {target.do: 0}, expect: {refused: takes armor}}

  - name: Not even armor lets a block stop something shot or thrown
    scene: *duel
    play:
      - maneuver: shoot
        defense: wod-defense/block
        set: {actor.weapon: pistol, target.armor: 3}
        expect: {refused: hand to hand}
      - maneuver: shoot
        defense: wod-defense/block
        set: {actor.weapon: throwing-knife}
        expect: {refused: hand to hand}

  - name: A dodge rolls Dexterity + Athletics at difficulty 5 hand to hand, and the dodger stays put
    scene: *duel
    play:
      - maneuver: slash
        defense: wod-defense/dodge
        dice: {attack: [7, 2], defense: [5, 4, 2]}
        expect: {success: false, rolls: {defense: [1]}, lacks: {bo: [prone]}, traits: {bo: {cover: none}}}

  - name: Without room there is no dodging a blow, but a thrown weapon can still be dodged at 5
    scene: *duel
    play:
      - {maneuver: punch, defense: wod-defense/dodge, set: {situation.room_to_dodge: false}, expect: {refused: no room}}
      - {maneuver: slash, defense: wod-defense/dodge, expect: {refused: no room}}
      - maneuver: shoot
        defense: wod-defense/dodge
        set: {actor.weapon: throwing-knife}
        dice: {attack: [7, 2], defense: [5, 4, 2]}
        expect: {rolls: {defense: [1]}, lacks: {bo: [prone]}}

  - name: Gunfire is dodged at difficulty 9, or 10 at point blank
    scene: &gunfight
      combatants:
        ann: {dexterity: 2, weapon: pistol}
        bo: {dexterity: 1, athletics: 2}
    play:
      - &shot
        maneuver: shoot
        defense: wod-defense/dodge
        dice: {attack: [7, 2], defense: [10, 9, 8]}
        expect: {rolls: {defense: [2]}}
      - {<<: *shot, set: {situation.point_blank: true}, expect: {rolls: {defense: [1]}}}

  - name: Dodging gunfire ends behind any nearby cover, which counts against the next shot
    scene: *gunfight
    play:
      - <<: *shot
        set: {situation.cover_nearby: true}
        expect: {says: bo moves at least a yard, traits: {bo: {cover: some}}, lacks: {bo: [prone]}, rulings: []}
      - {maneuver: shoot, dice: {attack: [2, 2]}, expect: {rulings: [behind cover]}}

  - name: A dodger who already has cover keeps it, and the dodge is no easier
    scene: *gunfight
    play:
      - <<: *shot
        set: {target.cover: half}
        expect: {rolls: {defense: [2]}, traits: {bo: {cover: half}}, lacks: {bo: [prone]}}

  - name: With no cover to reach the dodger drops prone, even if the shot hits
    scene: *gunfight
    play:
      - maneuver: shoot
        defense: wod-defense/dodge
        dice: {attack: [7, 2], defense: [2, 2, 2], damage: [6, 2, 2, 2]}
        expect: {damage: {bo: {lethal: 1}}, has: {bo: [prone]}, lacks: {ann: [prone]}}

  - name: With no room to reach the cover the dodger drops prone
    scene: *gunfight
    play:
      - <<: *shot
        set: {situation.cover_nearby: true, situation.room_to_dodge: false}
        expect: {has: {bo: [prone]}, traits: {bo: {cover: none}}}

  - name: A parry rolls Dexterity + Melee at difficulty 6, and does not wound an armed attacker
    scene: *duel
    play:
      - maneuver: slash
        defense: wod-defense/parry
        dice: {attack: [7, 2], defense: [6, 7, 5, 4]}
        expect: {success: false, rolls: {defense: [2], damage: []}}

  - name: A deadly parry that beats a Brawl attack rolls the weapon's damage plus the margin, without Strength
    scene: *duel
    play:
      - maneuver: kick
        defense: wod-defense/parry
        dice: {attack: [7, 8], defense: [6, 7, 8, 2], damage: [6, 9]}
        expect: {success: false, damage: {ann: {lethal: 2}}}
      - maneuver: grapple
        defense: wod-defense/parry
        set: {target.weapon: {like: sword, damage_type: aggravated}, actor.fortitude: 1}
        dice: {attack: [7], defense: [6, 7, 8, 9], damage: [6, 6, 6, 2, 2], soak: [8]}
        expect: {success: false, damage: {ann: {aggravated: 2}}}

  - name: A parry that only ties, or is made with a bashing weapon, wounds nobody
    scene: *duel
    play:
      - maneuver: punch
        defense: wod-defense/parry
        dice: {attack: [7, 8], defense: [6, 7, 2, 2]}
        expect: {success: false, rolls: {damage: []}}
      - maneuver: punch
        defense: wod-defense/parry
        set: {target.weapon: club}
        dice: {attack: [7, 2], defense: [6, 7, 8, 9]}
        expect: {success: false, rolls: {damage: []}}

  - name: A parry that might wound is refused before any die if the weapon has no damage
    scene: *duel
    play:
      - maneuver: punch
        defense: wod-defense/parry
        set: {target.weapon: {kind: melee, damage_type: lethal}}
        expect: {refused: may wound the attacker}
      - {maneuver: slash, defense: wod-defense/parry, dice: {attack: [2, 2], defense: [2, 2, 2, 2]}}

  - name: A parry needs a melee weapon and the hands to use it, and stops nothing shot
    scene: *duel
    play:
      - &parried
        maneuver: slash
        defense: wod-defense/parry
        set: {target.weapon: axe}
        dice: {attack: [2, 2], defense: [2, 2, 2, 2]}
      - {<<: *parried, set: {target.hands: 1}, expect: {refused: free hands}}
      - {<<: *parried, set: {target.weapon: knife}}
      - {maneuver: shoot, defense: wod-defense/parry, set: {actor.weapon: pistol}, expect: {refused: only Melee}}
      - {maneuver: punch, defense: wod-defense/parry, set: {target.weapon: pistol}, expect: {refused: a melee weapon}}
