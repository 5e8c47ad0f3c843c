# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
game: wod
scenes:
  three-in-turn:
    combatants:
      ann: {strength: 2, dexterity: 3, stamina: 1, wits: 2, brawl: 2, melee: 3, firearms: 2, athletics: 2, willpower: 2}
      bo: {strength: 2, dexterity: 2, stamina: 1, wits: 3, brawl: 2, dodge: 3, athletics: 1, willpower: 2}
      cy: {like: bo}
    sides: {one: [ann], two: [bo, cy]}
    progress: {order: [ann, bo, cy]}

examples:
  - name: The order is a d10, Dexterity, Wits and initiative, less wounds, and a tie goes to Dexterity and Wits
    scene: three-in-turn
    fight: true
    play:
      - {next: true, set: {ann.wounds: 2}, expect: {up: bo}}
      - {next: true, expect: {up: cy, round: 1}}
      # ann has 7 + 5 - 1, bo 5 + 5 and cy 3 + 6 + 2. So ann ties with cy, who has the higher Dexterity + Wits.
      - next: true
        set: {cy.wits: 4, cy.initiative: 2}
        dice: {order: [[7], [5], [3]]}
        expect: {up: cy, round: 2, says: "Order: cy 11, ann 11, bo 10"}
      - {next: true, expect: {up: ann}}
      - {next: true}
      - {next: true, set: {cy.wits: 3, cy.initiative: 0}, dice: {order: [[1], [9], [8]]}, expect: {up: bo, round: 3}}

  - name: Nobody acts out of turn, and a defense is the turn's action
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: punch, actor: bo, expect: {refused: ann's turn}}
      - maneuver: punch
        defense: wod/dodge
        dice: {attack: [6, 2, 2, 2, 2], defense: [6, 2, 2, 2, 2]}
        expect: {up: cy}
      - {maneuver: punch, defense: wod/dodge, expect: {refused: has used this turn's action}}

  - name: Declared actions are shared between defenses and the turn, and those kept back can still defend
    scene: three-in-turn
    fight: true
    play:
      - maneuver: punch
        choose: {actions: 2, defense.actions: 2}
        defense: wod/dodge
        dice: {attack: [2, 2, 2], defense: [2, 2, 2]}
        expect: {up: ann}
      - {next: true, expect: {up: bo}}
      - {maneuver: punch, defense: wod/block, dice: {attack: [2], defense: [2, 2]}, expect: {up: cy}}
      - {maneuver: punch, defense: wod/block, expect: {refused: all 2 actions}}

  - name: An abort takes the place of the turn's action, and there must still be one
    scene: three-in-turn
    fight: true
    play:
      - maneuver: punch
        defense: wod/dodge
        choose: {defense.abort: point}
        dice: {attack: [2, 2, 2, 2, 2], defense: [2, 2, 2, 2, 2]}
        expect: {up: cy, traits: {bo: {willpower: 1}}}
      - {maneuver: punch, defense: wod/dodge, choose: {defense.abort: point}, expect: {refused: this turn's action}}

  - name: Desperate Defense may come before the turn, takes all of it, and answers every attack
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: desperate-defense, actor: bo, expect: {up: ann}}
      - {maneuver: punch, choose: {actions: 2}, dice: {attack: [6, 2, 2], defense: [6, 2, 2]}, expect: {success: false}}
      - {maneuver: punch, dice: {attack: [6, 2], defense: [6, 2]}, expect: {success: false, up: cy}}

  - name: Standing with no roll takes the whole turn, and standing in a hurry costs 2 on the next order
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: stand-up, set: {ann.conditions: [prone], bo.conditions: [prone]}, expect: {up: bo, rolls: {action: []}}}
      - {maneuver: stand-up, choose: {actions: 2}, dice: {action: [6]}, expect: {up: bo}}
      - {next: true}
      - {next: true, dice: {order: [[6], [6], [5]]}, expect: {says: "Order: ann 11, cy 10, bo 9"}}
      - {next: true}
      - {next: true}
      - {next: true, dice: {order: [[5], [6], [4]]}, expect: {says: "Order: bo 11, ann 10, cy 9"}}

  - name: Levels are kept apart, those past the seventh turn bashing to lethal, and then they kill
    scene: three-in-turn
    fight: true
    play:
      - maneuver: slash
        choose: {actions: 2}
        set: {ann.weapon: knife, bo.wounds: 4}
        dice: {attack: [6, 2, 2, 2], damage: [6, 6, 2]}
        expect: {traits: {bo: {wounds: 6, lethal_wounds: 2}}, check: target.bashing_wounds == 4, down: []}
      - maneuver: punch
        dice: {attack: [6, 6], damage: [6, 6, 6], soak: [2]}
        expect: {traits: {bo: {wounds: 7, lethal_wounds: 4, dead: false}}, down: [bo], up: cy, winner: none}
      - {maneuver: punch, actor: bo, expect: {refused: bo is down}}
      - {next: true, dice: {order: [[9], [1], [1]]}}
      - maneuver: slash
        target: bo
        dice: {attack: [6, 6, 2, 2, 2, 2], damage: [6, 6, 6, 6]}
        expect: {traits: {bo: {wounds: 7, lethal_wounds: 7, dead: true}}}

  - name: What would kill a mortal is a ruling for one who soaks lethal damage, and the last side up wins
    scene: three-in-turn
    fight: true
    play:
      - maneuver: slash
        set:
          ann.weapon: {like: knife, damage_type: aggravated}
          cy.wounds: 7
          bo.wounds: 6
          bo.lethal_wounds: 6
          bo.soaks_lethal: true
        dice: {attack: [6, 2, 2, 2, 2, 2], damage: [6, 6, 2]}
        expect: {traits: {bo: {aggravated_wounds: 1, dead: false}}, rulings: [Torpor], winner: one, up: none}
      - {maneuver: punch, actor: ann, expect: {refused: The fight is over}}

  - name: Changing weapons takes the whole turn, or else a roll for the kind of weapon that is drawn
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: change-weapon, expect: {refused: no weapon}}
      - maneuver: change-weapon
        choose: {actions: 2}
        set: {ann.sidearm: {like: pistol, ready: false}}
        dice: {action: [6, 5]}
        expect: {rolls: {action: [1]}, check: weapon.pistol and weapon.ready and not has(sidearm)}
      - maneuver: change-weapon
        choose: {to: knife}
        dice: {action: [6, 5]}
        expect: {traits: {ann: {weapon: knife, sidearm: {like: pistol, ready: true}}}, up: bo}
      - maneuver: change-weapon
        choose: {to: sword}
        set: {bo.weapon: club, bo.sidearm: knife}
        expect: {traits: {bo: {weapon: sword, sidearm: knife}}, rolls: {action: []}, up: cy}

  - name: One who aborts to Desperate Defense pays once, and is still called on, but can only pass
    scene: three-in-turn
    fight: true
    play:
      - maneuver: punch
        defense: desperate-defense
        choose: {defense.abort: point}
        dice: {attack: [6, 2, 2, 2, 2], defense: [5, 2, 2]}
        expect: {success: false, up: bo, traits: {bo: {willpower: 1}}}
      - {maneuver: punch, expect: {refused: can only dodge}}
      - {next: true, expect: {up: cy}}
      - maneuver: punch
        defense: desperate-defense
        choose: {defense.abort: point}
        expect: {refused: whole round}
      - {next: true, dice: {order: [[1], [9], [5]]}, expect: {up: bo, round: 2}}
      - {maneuver: punch, dice: {attack: [2, 2, 2, 2]}, expect: {up: cy}}

  - name: If the roll to abort to it fails, the attack is undefended and the turn is still to come
    scene: three-in-turn
    fight: true
    play:
      - maneuver: punch
        defense: desperate-defense
        choose: {defense.abort: roll}
        dice: {action: [5, 2], attack: [6, 2, 2, 2, 2], damage: [2, 2]}
        expect: {success: true, rolls: {defense: []}, up: bo}
      - {maneuver: punch, dice: {attack: [2, 2, 2, 2]}, expect: {up: cy}}

  - name: Pulling out of a grab waits for the turn, and leaves its action
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: grapple, choose: {actions: 2}, dice: {attack: [6, 2, 2]}}
      - {maneuver: escape, actor: bo, target: ann, expect: {refused: ann's turn}}
      - {next: true}
      - {maneuver: escape, target: ann, expect: {lacks: {bo: [grabbed]}, up: bo}}
      - {maneuver: punch, dice: {attack: [2, 2, 2, 2]}, expect: {up: cy}}

  - name: Pulling out of a grab is none of the declared actions
    scene: three-in-turn
    fight: true
    play:
      - maneuver: grapple
        defense: wod/dodge
        choose: {defense.actions: 2}
        dice: {attack: [6, 2, 2, 2, 2], defense: [2, 2, 2]}
      - {maneuver: escape, target: ann, expect: {up: bo}}
      - {maneuver: punch, dice: {attack: [2]}, expect: {up: cy}}

  - name: A grabbed fighter who acts without pulling away has had their turn
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: grapple, dice: {attack: [6, 2, 2, 2, 2]}}
      - {maneuver: punch, dice: {attack: [2, 2, 2, 2]}, expect: {up: cy, has: {bo: [grabbed]}}}

  - name: One who spent their action on a defense can still pull out of the grab in their turn
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: grapple, defense: wod/dodge, dice: {attack: [6, 2, 2, 2, 2], defense: [2, 2, 2, 2, 2]}, expect: {up: bo}}
      - {maneuver: punch, expect: {refused: this turn's action}}
      - {maneuver: escape, target: ann, expect: {lacks: {bo: [grabbed]}, up: cy}}

  - name: So can one who spends their last action on a defense after being grabbed
    scene: three-in-turn
    fight: true
    play:
      - maneuver: grapple
        defense: wod/dodge
        choose: {actions: 2, defense.actions: 2}
        dice: {attack: [6, 2, 2], defense: [2, 2, 2]}
      - {maneuver: punch, defense: wod/dodge, dice: {attack: [2, 2], defense: [2, 2]}, expect: {up: bo}}
      - {maneuver: escape, target: ann, expect: {up: cy}}

  - name: So can one who is on Desperate Defense
    scene: three-in-turn
    fight: true
    play:
      - {maneuver: desperate-defense, actor: bo}
      - {maneuver: grapple, dice: {attack: [6, 2, 2, 2, 2], defense: [2, 2, 2]}, expect: {up: bo}}
      - {maneuver: escape, target: ann, expect: {has: {bo: [desperate]}, lacks: {bo: [grabbed]}}}
