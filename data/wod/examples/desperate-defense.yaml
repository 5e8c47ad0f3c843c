# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Desperate Defense. Bo's Dexterity + Athletics is 3 dice, and Ann attacks with 1.
game: wod
examples:
  - name: The chosen defense answers each attack with one die fewer, until it runs out
    scene: &cornered
      combatants:
        ann: {strength: 1, dexterity: 1, stamina: 1}
        bo: {strength: 1, dexterity: 1, stamina: 1, athletics: 2, brawl: 4, melee: 3, weapon: knife}
    play:
      - &dodging {maneuver: desperate-defense, actor: bo, choose: {with: dodge}, expect: {has: {bo: [desperate]}}}
      - {maneuver: punch, dice: {attack: [9], defense: [5, 2, 2]}, expect: {success: false}}
      - {maneuver: kick, dice: {attack: [9], defense: [5, 2]}, expect: {success: false}}
      - {maneuver: punch, dice: {attack: [9], defense: [5]}, expect: {success: false}}
      - {maneuver: punch, defense: wod-defense/dodge, expect: {refused: no dice}}
      - maneuver: punch
        dice: {attack: [9], damage: [6], soak: [2]}
        expect: {rolls: {defense: []}, damage: {bo: {bashing: 1}}}

  - name: The defense cannot be changed, and nothing else can be done, until the round ends
    scene: *cornered
    play:
      - *dodging
      - {maneuver: punch, defense: wod-defense/parry, expect: {refused: can only dodge}}
      - {maneuver: desperate-defense, actor: bo, choose: {with: block}, expect: {refused: can only dodge}}
      - {maneuver: slash, actor: bo, expect: {refused: can only dodge}}
      - {maneuver: punch, defense: wod-defense/dodge, choose: {defense.actions: 2}, expect: {refused: can only dodge}}
      - {maneuver: end-round, expect: {lacks: {bo: [desperate]}}}
      - {maneuver: punch, dice: {attack: [2]}, expect: {rolls: {defense: []}}}
      - {maneuver: slash, actor: bo, dice: {attack: [2, 2, 2, 2]}, expect: {success: false}}

  - name: It takes the whole round, so it cannot follow an action or a defense, or share the turn with one
    scene: *cornered
    play:
      - {maneuver: desperate-defense, actor: bo, choose: {actions: 2}, expect: &too-late {refused: whole round}}
      - {maneuver: punch, defense: wod-defense/dodge, dice: {attack: [2], defense: [2, 2, 2]}}
      - {maneuver: desperate-defense, actor: ann, expect: *too-late}
      - {maneuver: desperate-defense, actor: bo, expect: *too-late}
      - {maneuver: end-round}
      - *dodging

  - name: A desperate block rolls Dexterity + Athletics at the block's own difficulty
    scene: *cornered
    play:
      - &blocking {maneuver: desperate-defense, actor: bo, choose: {with: block}}
      - {maneuver: punch, dice: {attack: [9], defense: [6, 5, 2]}, expect: {rolls: {defense: [1]}}}

  - name: With desperate_uses_own_pool it rolls the chosen defense's pool, which still shrinks
    scene: *cornered
    settings: {desperate_uses_own_pool: true}
    play:
      - *blocking
      - {maneuver: punch, dice: {attack: [9], defense: [6, 2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: punch, dice: {attack: [9], defense: [6, 2, 2, 2]}, expect: {success: false}}

  - name: An attack that the chosen defense cannot answer goes undefended, and costs no die
    scene: *cornered
    play:
      - *blocking
      - {maneuver: slash, set: {actor.weapon: sword}, dice: {attack: [2]}, expect: {rolls: {defense: []}}}
      - {maneuver: punch, dice: {attack: [9], defense: [6, 2, 2]}, expect: {success: false}}

  - name: A desperate parry still wounds a bare-handed attacker
    scene: *cornered
    play:
      - {maneuver: desperate-defense, actor: bo, choose: {with: parry}}
      - maneuver: punch
        dice: {attack: [9], defense: [6, 7, 2], damage: [8, 2]}
        expect: {success: false, damage: {ann: {lethal: 1}}}

  - name: Choosing to parry needs a melee weapon
    scene: *cornered
    play:
      - {maneuver: desperate-defense, actor: ann, choose: {with: parry}, expect: {refused: needs a melee weapon}}

  - name: Wounds come off the desperate pool too
    scene: *cornered
    play:
      - *dodging
      - {maneuver: punch, set: {target.wounds: 2}, dice: {attack: [9], defense: [5, 2]}, expect: {success: false}}

  - name: The other rulebook's defense of the same kind may be named, and keeps its own difficulty
    scene: *cornered
    play:
      - *dodging
      - {maneuver: punch, defense: wod/dodge, dice: {attack: [9], defense: [6, 5, 5]}, expect: {rolls: {defense: [1]}}}
      - {maneuver: punch, dice: {attack: [9], defense: [5, 5]}, expect: {rolls: {defense: [2]}}}

  - name: A character may abort to Desperate Defense, for a Willpower point
    scene: &startled
      combatants:
        ann: {willpower: 2}
        bo: {}
    play:
      - {maneuver: desperate-defense, set: {actor.willpower: 0}, choose: {abort: point}, expect: {refused: no Willpower}}
      - {maneuver: desperate-defense, set: {actor.willpower: 1}, choose: {abort: point}, expect: {has: {ann: [desperate]}, traits: {ann: {willpower: 0}}}}

  - name: An abort to Desperate Defense may be rolled for, and one that fails leaves the turn as it was
    scene: *startled
    play:
      - {maneuver: desperate-defense, choose: {abort: roll}, dice: {action: [5, 2]}, expect: {success: false, lacks: {ann: [desperate]}}}
      - {maneuver: desperate-defense, choose: {abort: roll}, dice: {action: [6, 2]}, expect: {has: {ann: [desperate]}, traits: {ann: {willpower: 2}}}}

  - name: Named against an attack, it meets that attack at the full pool, and the next with a die fewer
    scene: *cornered
    play:
      - maneuver: punch
        defense: desperate-defense
        dice: {attack: [9], defense: [5, 2, 2]}
        expect: {success: false, has: {bo: [desperate]}}
      - {maneuver: kick, dice: {attack: [9], defense: [2, 5]}, expect: {success: false}}

  - name: Against an attack, the chosen defense must be able to meet it
    scene: *cornered
    play:
      - maneuver: shoot
        set: {ann.weapon: pistol}
        defense: desperate-defense
        choose: {defense.with: block}
        expect: {refused: cannot block this attack}
      - {maneuver: shoot, defense: desperate-defense, choose: {defense.with: parry}, expect: {refused: cannot parry this attack}}
      - maneuver: punch
        set: {situation.room_to_dodge: false}
        defense: desperate-defense
        choose: {defense.with: dodge}
        expect: {refused: cannot dodge this attack}

  - name: With no room to dodge, a parry or a block will do
    scene: *cornered
    play:
      - maneuver: punch
        set: {situation.room_to_dodge: false}
        defense: desperate-defense
        choose: {defense.with: parry}
        dice: {attack: [9], defense: [6, 2, 2]}
        expect: {success: false}
      - {maneuver: end-round}
      - {maneuver: punch, defense: desperate-defense, choose: {defense.with: block}, dice: {attack: [9], defense: [6, 2, 2]}, expect: {success: false}}

  - name: Someone too hurt for a plain block may still have a die for a desperate one
    scene: *cornered
    play:
      - maneuver: punch
        set: {bo.wounds: 4, bo.brawl: 0}
        defense: desperate-defense
        choose: {defense.with: block}
        dice: {attack: [9], defense: [6]}
        expect: {success: false}

  - name: A holder cannot turn to it, and it defends nobody who is incapacitated
    scene: *cornered
    play:
      - {maneuver: desperate-defense, using: [grappling], expect: {refused: is holding someone}}
      - *dodging
      - maneuver: kick
        set: {bo.wounds: 7, bo.athletics: 5}
        dice: {attack: [3]}
        expect: {rolls: {defense: []}}
