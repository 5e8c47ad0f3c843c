# yaml-language-server: $schema=../../../schemas/wod.rulebook.schema.json
# Garrote. Ann rolls 4 dice to attack, and 3 for damage.
game: wod
examples:
  - name: A wire garrote grapples at difficulty 8, and does Strength + 2 lethal with no dice for extra successes
    scene: &ambush
      combatants:
        ann: {strength: 1, dexterity: 2, stamina: 1, melee: 2, weapon: {like: wire-garrote, damage: 4}}
        bo: {strength: 2, dexterity: 2, stamina: 2}
        cy: {strength: 1, dexterity: 1, stamina: 1}
    play:
      - &choke
        maneuver: garrote
        dice: {attack: [8, 8, 9, 7], damage: [6, 2, 2]}
        expect: {rolls: {attack: [3]}, damage: {bo: {lethal: 1}}, has: {ann: [garroting], bo: [grappled, garroted]}}

  - name: A garrote does its damage again as each round begins, until its victim escapes
    scene: *ambush
    play:
      - *choke
      - {maneuver: end-round, dice: {damage: [6, 7, 2]}, expect: {damage: {bo: {lethal: 2}}}}
      - {maneuver: end-round, dice: {damage: [2, 2, 2]}, expect: {rolls: {damage: [0]}, traits: {bo: {wounds: 3}}}}
      - {maneuver: escape, actor: bo, dice: {action: [6]}, expect: {lacks: {ann: [garroting], bo: [garroted]}}}
      - {maneuver: end-round, expect: {rolls: {damage: []}}}

  - name: A cloth garrote does bashing damage, which Stamina soaks every round
    scene: *ambush
    play:
      - maneuver: garrote
        set: {actor.weapon: cloth-garrote}
        dice: {attack: [8, 8, 9, 7], damage: [6, 7, 8], soak: [6, 2]}
        expect: {damage: {bo: {bashing: 2}}}
      - {maneuver: end-round, dice: {damage: [6, 7, 8], soak: [6, 6]}, expect: {damage: {bo: {bashing: 1}}}}

  - name: A garrote that only grabs does no damage, then or later
    scene: *ambush
    play:
      - &snag
        maneuver: garrote
        dice: {attack: [8, 9, 7, 7]}
        expect: {success: true, rolls: {damage: []}, has: {bo: [grabbed]}, lacks: {bo: [garroted]}}
      - {maneuver: end-round, expect: {rolls: {damage: []}}}

  - name: When a friend completes the grapple, the garrote bites at once, and again each round
    scene: *ambush
    play:
      - *snag
      - maneuver: grapple
        actor: cy
        target: bo
        set: {ann.strength: 3}
        dice: {attack: [6], damage: [6, 7, 2]}
        expect: {damage: {bo: {lethal: 2}}, has: {ann: [grappling, garroting]}, lacks: {bo: [grabbed, garrote-looped]}}
      - {maneuver: end-round, dice: {damage: [6, 2, 2]}, expect: {damage: {bo: {lethal: 1}}}}

  - name: A garroter who completes their own loose grab does the damage once
    scene: *ambush
    play:
      - *snag
      - {maneuver: garrote, dice: {attack: [8, 8, 8, 2], damage: [6, 2, 2]}, expect: {rolls: {damage: [1]}}}
      - {maneuver: let-go}
      - *snag
      - {maneuver: grapple, set: {actor.brawl: 1}, dice: {attack: [8, 8, 8], damage: [6, 6, 2]}, expect: {rolls: {damage: [2]}}}

  - name: A loose garrote comes off with the grab, and a plain grab never strangles
    scene: *ambush
    play:
      - *snag
      - {maneuver: escape, actor: bo, expect: {lacks: {bo: [garrote-looped]}}}
      - {maneuver: grapple, dice: {attack: [6, 6]}}
      - {maneuver: grapple, actor: cy, target: bo, dice: {attack: [6]}, expect: {has: {ann: [grappling]}, lacks: {bo: [garroted]}}}

  - name: A garrote that misses adds nothing to an earlier bare-handed grab
    scene: *ambush
    play:
      - {maneuver: grapple, dice: {attack: [6, 6]}}
      - {maneuver: garrote, dice: {attack: [2, 2, 2, 2]}, expect: {lacks: {bo: [garrote-looped]}}}

  - name: A garrote in the off hand does its own kind of damage, and leaves the knife free
    scene: *ambush
    play:
      - maneuver: garrote
        set: {actor.weapon: knife, actor.off_hand: cloth-garrote}
        dice: {attack: [8, 8, 9, 7], damage: [6, 2, 2], soak: [2, 2]}
        expect: {damage: {bo: {bashing: 1}}}
      - {maneuver: thrust, dice: {attack: [4, 2, 2, 2], damage: [6, 6]}, expect: {damage: {bo: {lethal: 2}}}}

  - name: A scene can begin with a garrote in the off hand, loose or tight
    scene:
      combatants:
        ann: {strength: 1, weapon: club, off_hand: wire-garrote}
        bo: {strength: 1, conditions: [grabbed, garrote-looped]}
        cy: {strength: 1, dexterity: 1}
    play:
      - {maneuver: grapple, actor: cy, target: bo, dice: {attack: [6], damage: [6, 6, 2]}, expect: {damage: {bo: {lethal: 2}}}}
      - {maneuver: end-round, dice: {damage: [6, 2, 2]}, expect: {damage: {bo: {lethal: 1}}}}

  - name: A garrote takes one hand and no action, so its wielder can still attack with the other
    scene: *ambush
    play:
      - *choke
      - maneuver: punch
        dice: {attack: [6, 2], damage: [6], soak: [2, 2]}
        expect: {damage: {bo: {bashing: 1}}, check: hands == 1}
      - {maneuver: slash, set: {actor.off_hand: axe}, choose: {hand: off_hand}, expect: {refused: free hands}}
      - {maneuver: let-go, expect: {check: hands == 2, lacks: {bo: [garroted]}}}

  - name: A scene can begin with the garrote already in place
    scene:
      combatants:
        ann: {strength: 2, weapon: wire-garrote}
        bo: {conditions: [grappled, garroted]}
    play:
      - {maneuver: end-round, dice: {damage: [6, 7, 8, 2]}, expect: {damage: {bo: {lethal: 3}}}}

  - name: A garrote holds one neck at a time
    scene: *ambush
    play:
      - *choke
      - {maneuver: garrote, target: cy, expect: {refused: already round}}

  - name: The maneuver needs a garrote and one free hand
    scene: *ambush
    play:
      - {maneuver: garrote, set: {actor.hands: 1}, dice: {attack: [2, 2, 2, 2]}, expect: {success: false}}
      - {maneuver: garrote, set: {actor.hands: 0}, expect: {refused: free hands}}
      - {maneuver: garrote, set: {actor.hands: 2, actor.weapon: knife}, expect: {refused: needs a garrote}}

  - name: A garrote counts as Melee, so a parry stops it and does not wound its wielder
    scene: *ambush
    play:
      - maneuver: garrote
        defense: wod-defense/parry
        set: {target.weapon: knife}
        dice: {attack: [8, 2, 2, 2], defense: [6, 7]}
        expect: {success: false, rolls: {damage: []}}

  - name: A garrote that is put away lets go, even if another takes its place
    scene: *ambush
    play:
      - *choke
      - maneuver: ready-melee-weapon
        set: {ann.sidearm: cloth-garrote}
        expect: &free {lacks: {ann: [garroting, grappling], bo: [garroted, grappled]}}
      - {maneuver: end-round, expect: {rolls: {damage: []}}}
      - *snag
      - {maneuver: change-weapon, expect: &loose {lacks: {bo: [garrote-looped, grabbed]}}}
      - *choke
      - {maneuver: change-weapon, choose: {to: cloth-garrote}, expect: *free}

  - name: A garrote that is lost lets go, though the other hand has one too
    scene: *ambush
    play:
      - *choke
      - {maneuver: end-round, set: {ann.weapon: none, ann.off_hand: wire-garrote}, expect: {damage: {}, <<: *free}}
      - *snag
      - {maneuver: end-round, set: {ann.weapon: wire-garrote, ann.off_hand.ready: false}, expect: *loose}
      - *snag
      - {maneuver: end-round, set: {ann.weapon: none, ann.off_hand.ready: true}, expect: *loose}
      - *choke
      - {maneuver: end-round, set: {ann.weapon: wire-garrote, ann.off_hand: none}, expect: *free}

  - name: The other hand can change weapons while the garrote holds
    scene: *ambush
    play:
      - *snag
      - maneuver: change-weapon
        set: {ann.off_hand: cloth-garrote, ann.sidearm: cloth-garrote}
        choose: {hand: off_hand}
        expect: {has: {bo: [garrote-looped]}}
      - {maneuver: grapple, actor: cy, target: bo, dice: {attack: [6], damage: [2, 2, 2]}}
      - {maneuver: change-weapon, choose: {hand: off_hand}, expect: {has: {bo: [garroted]}}}
