# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  # All have OCV 6, DCV 6 and a DEX roll of 12 or 13. Their Phases are on Segments 3, 6, 9 and 12.
  - name: A held Phase can be spent at any time, once, and leaves no abort in that Segment
    scene: &hall
      combatants:
        rex: {str: 10, dex: 20, ocv: 6, dcv: 6, con: 15, stun: 40, spd: 4, leaping: 3}
        kit: {like: rex, dex: 17}
        lou: {like: rex, dex: 14}
      situation: {segment: 3}
      sides: {one: [rex], two: [kit, lou]}
    fight: true
    play:
      - {next: true, set: {lou.spd: 12}}
      - &pass {next: true}
      - {next: true, expect: {up: lou, check: situation.segment == 4}}
      - {maneuver: sweep, actor: rex, target: kit, dice: &miss {attack: [6, 6, 6]}, expect: {up: lou}}
      - {maneuver: strike, actor: rex, expect: {refused: lou's turn}}
      - {maneuver: strike, defense: dodge, expect: {refused: in this Segment}}
      - {maneuver: change-weapon, actor: kit, choose: {to: club}, expect: {traits: {kit: {half_phases: 1}}}}
      - {next: true, expect: {up: lou, check: situation.segment == 5}}
      - {maneuver: strike, defense: dodge, dice: *miss, expect: {up: kit, check: situation.segment == 6}}

  - name: Each further Block is at -2 more, and one that fails ends the run
    scene: *hall
    play:
      - {maneuver: strike, defense: block, dice: {action: [4, 4, 4], attack: [6, 6, 6]}, expect: {rolls: {attack: [18]}}}
      - {maneuver: strike, defense: block, dice: {action: [3, 4, 4]}, expect: &stopped {success: false, rolls: {attack: []}}}
      - {maneuver: strike, defense: block, dice: {action: [3, 3, 3]}, expect: *stopped}
      - {maneuver: strike, defense: block, dice: {action: [2, 2, 3]}, expect: *stopped}
      - maneuver: strike
        defense: block
        dice: {action: [2, 2, 2], attack: [6, 6, 6]}
        expect: &through {rolls: {attack: [18]}, lacks: {kit: [blocking]}}
      - {maneuver: strike, defense: block, dice: {action: [3, 4, 4]}, expect: *stopped}
      - {maneuver: strike, defense: block, dice: {action: [3, 3, 4], attack: [6, 6, 6]}, expect: *through}

  - name: A run of Blocks ends with the blocker's next action, or when they are stunned
    scene: *hall
    play:
      - &block {maneuver: strike, defense: block, dice: &made {action: [2, 2, 2]}, expect: {has: {kit: [blocking]}}}
      - {maneuver: strike, actor: kit, dice: *miss, expect: {lacks: {kit: [blocking]}}}
      - *block
      - maneuver: strike
        set: {kit.con: 5}
        dice: {attack: &hit [1, 2, 3], damage: [3, 3]}
        expect: {lacks: {kit: [blocking]}}

  - name: A scene that starts in a run of Blocks has had one
    scene: *hall
    play:
      - {maneuver: strike, defense: block, set: {kit.conditions: [blocking]}, dice: {action: [3, 3, 3]}, expect: *stopped}

  - name: A further Block costs no Phase
    scene: *hall
    fight: true
    play:
      - {maneuver: change-weapon, choose: {to: club}}
      - *pass
      - {maneuver: strike, defense: block, dice: *made}
      - {maneuver: strike, defense: block, dice: *made, expect: {success: false, up: rex, check: situation.segment == 6}}

  - name: A Block that has failed is not tried again in the same volley
    scene: *hall
    play:
      - maneuver: sweep
        defense: block
        dice: {action: [[6, 6, 6], [1, 1, 1]], attack: [*hit, *hit], damage: [[1, 1], [1, 1]]}
        expect: {rolls: {action: [18]}, damage: {kit: {stun: 4}}}

  - name: The blocker goes before that attacker in the next Segment that they share, and only in that one
    scene: *hall
    fight: true
    play:
      - {maneuver: strike, target: lou, defense: block, set: {lou.spd: 6}, dice: *made}
      # Lou has given up Segment 4, so the Block still counts in Segment 6.
      - {next: true, expect: {up: lou, check: situation.segment == 6}}
      - {next: true, expect: {up: rex}}
      - {next: true, expect: {up: kit}}
      - {next: true, expect: {up: lou, check: situation.segment == 8}}
      - {next: true, expect: {up: rex, check: situation.segment == 9}}
      - *pass
      - *pass
      - {next: true, expect: {up: rex, check: situation.segment == 12}}

  - name: A Phase that the attacker does not share leaves the blocker's lead for later
    scene: *hall
    fight: true
    play:
      - {maneuver: strike, target: lou, defense: block, set: {lou.spd: 12, kit.spd: 0}, dice: *made}
      - *pass
      - {next: true, expect: {up: lou, check: situation.segment == 6}}

  - name: One who blocks a blocker goes before both
    scene: *hall
    fight: true
    play:
      - {maneuver: strike, target: kit, defense: block, dice: *made, expect: {up: lou}}
      - next: true
        set: {lou.conditions: [{name: has-blocked, giver: kit}]}
        expect: {up: lou, check: situation.segment == 6}
      - {next: true, expect: {up: kit}}
      - {next: true, expect: {up: rex}}

  - name: Of two who have blocked each other, the later goes first
    scene: *hall
    fight: true
    play:
      - maneuver: strike
        target: kit
        defense: block
        set: {rex.conditions: [{name: has-blocked, giver: kit}]}
        dice: *made
        expect: {has: {kit: [has-blocked]}, lacks: {rex: [has-blocked]}}

  - name: A dive answers an attack, and whether it gets clear is a ruling
    scene: *hall
    play:
      - maneuver: strike
        defense: dive-for-cover
        dice: {action: [3, 4, 4], attack: [6, 6, 6]}
        expect: {says: kit dives 1 inch, rulings: [clear of the attack]}
      - {maneuver: strike, defense: dive-for-cover, dice: {action: [4, 4, 4], attack: [6, 6, 6]}, expect: {rulings: []}}
      - {maneuver: strike, defense: dive-for-cover, dice: {action: [6, 6, 6], attack: [6, 6, 6]}, expect: {rulings: []}}
      - {maneuver: dive-for-cover, dice: *made, expect: {rulings: []}}

  - name: A dive takes the next Phase, and does not answer the damage that a Cover holds
    scene: *hall
    fight: true
    play:
      - {maneuver: cover, target: kit, defense: dive-for-cover, dice: {action: [6, 6, 6], attack: *hit}, expect: {up: lou}}
      - {maneuver: fire-on-covered, actor: rex, target: kit, defense: dive-for-cover, set: {kit.half_phases: 2}, expect: {refused: true}}

  - name: Whoever wins the contest against Cover acts at once with their next Phase, and the order then goes on
    scene: *hall
    fight: true
    play:
      - {maneuver: cover, target: lou, dice: {attack: *hit}, expect: {up: kit}}
      - &win {maneuver: escape-cover, actor: lou, target: rex, dice: {action: [[2, 2, 2], [6, 6, 5]]}, expect: {up: lou}}
      - {maneuver: change-weapon, choose: {to: club}, expect: {up: lou, traits: {lou: {half_phases: 1}}}}
      - {maneuver: strike, dice: *miss, expect: {up: kit}}
      - {next: true, expect: {says: lou has already given up this Phase, up: rex}}
      - *pass
      - {next: true, expect: {up: lou, check: situation.segment == 6}}

  - name: A winner who holds a Phase acts with that one
    scene: *hall
    fight: true
    play:
      - {maneuver: cover, target: lou, set: {lou.half_phases: 2}, dice: {attack: *hit}}
      - *win
      - {maneuver: strike, dice: *miss}
      - {next: true, expect: {up: lou, check: situation.segment == 3}}

  - name: A winner who has given up the next Phase acts with the one after
    scene: *hall
    fight: true
    play:
      - {maneuver: cover, target: lou, defense: dodge, dice: {attack: *hit}}
      - *win
      - {maneuver: strike, dice: *miss, expect: {traits: {lou: {phases_owed: 1}}}}
      - *pass
      - *pass
      - {next: true, expect: {up: rex, check: situation.segment == 9}}
      - *pass
      - {next: true, expect: {up: lou}}

  - name: One who loses the contest has no other try before their next Phase
    scene: *hall
    fight: true
    play:
      - {maneuver: cover, target: lou, dice: {attack: *hit}}
      - {maneuver: escape-cover, actor: lou, target: rex, dice: {action: [[6, 6, 5], [2, 2, 2]]}, expect: {up: kit}}
      - {maneuver: escape-cover, actor: lou, target: rex, expect: {refused: no other try}}
      - *pass
      - *win

  - name: Cover ends when its keeper is stunned, down or moved away
    scene: *hall
    play:
      - &cover {maneuver: cover, set: {rex.weapon: pistol}, dice: {attack: *hit}, expect: &held {has: {kit: [covered]}}}
      - {maneuver: dive-for-cover, dice: {action: [4, 4, 5]}, expect: *held}
      - {maneuver: dive-for-cover, dice: {action: [4, 4, 4]}, expect: &free {lacks: {kit: [covered], rex: [covering, cover-weapon]}}}
      - *cover
      - {maneuver: strike, actor: lou, target: rex, set: {rex.con: 5}, dice: {attack: *hit, damage: [3, 3]}, expect: *free}
      - *cover
      - &tap {maneuver: strike, actor: lou, target: rex, set: {rex.stun_taken: 37}, dice: {attack: *hit, damage: [1, 1]}, expect: *held}
      - {<<: *tap, set: {rex.stun_taken: 38}, expect: *free}

  - name: Cover ends when its own weapon leaves the hand
    scene: *hall
    play:
      - *cover
      - {maneuver: change-weapon, choose: {hand: off_hand, to: club}, expect: *held}
      - {maneuver: change-weapon, expect: *free}
      - {maneuver: cover, choose: {hand: off_hand}, dice: {attack: *hit}}
      - {maneuver: cover, target: lou, set: {rex.weapon: sword}, dice: {attack: *hit}}
      - {maneuver: change-weapon, expect: {has: {kit: [covered]}, lacks: {lou: [covered]}}}
      - {maneuver: fire-on-covered, set: {rex.off_hand: none}, expect: {refused: does not have kit covered}}

  - name: A Cover that a scene gives is the main weapon's
    scene: stick-up
    play:
      - {maneuver: change-weapon, choose: {hand: off_hand, to: club}, expect: {has: {bo: [covered]}}}
      - {maneuver: change-weapon, expect: {lacks: {bo: [covered]}}}

  - name: Suppression Fire ends when the shooter is stunned or down
    scene: *hall
    play:
      - &lay {maneuver: suppression-fire, set: {rex.weapon: submachine-gun}, expect: {has: {rex: [suppressing]}}}
      - maneuver: strike
        actor: kit
        set: {rex.con: 5}
        dice: {attack: *hit, damage: [3, 3]}
        expect: &ceased {lacks: {rex: [suppressing]}}
      - *lay
      - {maneuver: strike, actor: kit, set: {rex.body_taken: 19}, dice: {attack: *hit, damage: [1, 2]}, expect: *ceased}

  - name: Suppression Fire that is laid again spends one burst in that Segment
    scene: *hall
    fight: true
    play:
      - {<<: *lay, expect: {check: weapon.ammo == 25}}
      - *pass
      - {next: true, expect: {up: rex, check: situation.segment == 6, says: ammo 20 -> 15}}
      - {maneuver: suppression-fire, expect: {check: weapon.ammo == 10}}

  - name: Fire that is crossed before the shooter's Phase has come spends that Segment's burst, and no second
    scene: *hall
    fight: true
    play:
      - {<<: *lay, set: {rex.weapon: {like: submachine-gun, ammo: 20}, kit.dex: 25}}
      - *pass
      - {next: true, expect: {up: kit, check: situation.segment == 6}}
      - {maneuver: suppression-attack, actor: rex, target: kit, dice: *miss, expect: {check: weapon.ammo == 0}}
      - *pass
      - {maneuver: suppression-fire, expect: {has: {rex: [suppressing]}}}

  - name: A snap shooter who cannot act stays out in the open
    scene: *hall
    play:
      - {maneuver: snap-shot, dice: *miss}
      - {maneuver: end-segment, set: {rex.stun_taken: 40}, expect: {has: {rex: [exposed]}}}
      - {maneuver: end-segment, set: {rex.stun_taken: 0}, expect: {has: {rex: [ducked-back]}, lacks: {rex: [exposed]}}}

  - name: A held Phase can strike first at an attacker, and one that is spent cannot
    fight: true
    scene:
      situation: {segment: 4}
      combatants:
        ann: {str: 15, dex: 20, spd: 3}
        bo: {str: 15, dex: 14, spd: 3}
        cy: {str: 15, dex: 8, spd: 3}
      sides: {one: [ann], two: [bo, cy]}
    play:
      - {next: true}
      # 12 STUN is more than CON 10, so Bo never strikes.
      - maneuver: strike
        defense: strike
        dice: {attack: [3, 3, 3], damage: [4, 4, 4]}
        expect: {success: false, damage: {bo: {stun: 12, body: 3}}, up: cy}
      - {maneuver: strike, defense: strike, expect: {refused: true}}
