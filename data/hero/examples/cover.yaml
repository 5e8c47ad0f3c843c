# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  - name: Cover is at -2 OCV, and a hit does no damage yet
    scene: &hold-up
      combatants:
        ann: {str: 10, dex: 15, ocv: 7, weapon: pistol}
        bo: {dex: 20, dcv: 4}
        cy: {dex: 10, ocv: 7, weapon: club}
    play:
      - {maneuver: cover, dice: {attack: [4, 4, 5]}, expect: {success: false, lacks: {bo: [covered]}}}
      - maneuver: cover
        dice: &hit {attack: [4, 4, 4]}
        expect: {success: true, damage: {}, rolls: {damage: []}, has: {ann: [covering], bo: [covered]}}

  - name: The held damage comes at any later time, with no attack roll, and only once
    scene: *hold-up
    play:
      - {maneuver: cover, dice: *hit}
      - {maneuver: end-segment, set: {situation.segment: 5}, expect: {has: {bo: [covered]}}}
      - maneuver: fire-on-covered
        dice: {damage: [2, 4], multiplier: [3]}
        expect:
          success: true
          rolls: {attack: []}
          damage: {bo: {stun: 12, body: 6}}
          lacks: {ann: [covering], bo: [covered]}
      - {maneuver: fire-on-covered, expect: {refused: does not have bo covered}}

  - name: The held damage is that of the weapon that did the covering
    scene: *hold-up
    play:
      - {maneuver: cover, dice: *hit}
      - maneuver: fire-on-covered
        set: {actor.weapon: club}
        dice: {damage: [5, 5], multiplier: [4]}
        expect: {damage: {bo: {stun: 30, body: 10}}}

  - name: Covering with a bare hand needs no STR until the damage is done
    scene: {combatants: {ann: {ocv: 7}, bo: {dcv: 4}}}
    play:
      - {maneuver: cover, dice: *hit, expect: {has: {bo: [covered]}}}
      - maneuver: fire-on-covered
        set: {actor.str: 15}
        dice: {damage: [2, 3, 6]}
        expect: {damage: {bo: {stun: 11, body: 4}}}

  - name: Only the one who has the target covered can do the damage, or be escaped from
    scene: *hold-up
    play:
      - {maneuver: cover, dice: *hit}
      - {maneuver: fire-on-covered, actor: cy, target: bo, expect: {refused: does not have bo covered}}
      - {maneuver: escape-cover, actor: bo, target: cy, expect: {refused: does not have bo covered}}

  - name: Escaping from one of two leaves the other's cover in place
    scene: *hold-up
    play:
      - {maneuver: cover, dice: *hit}
      - {maneuver: cover, actor: cy, target: bo, dice: *hit}
      - maneuver: escape-cover
        actor: bo
        target: ann
        dice: {action: [[2, 2, 2], [5, 5, 5]]}
        expect: {lacks: {ann: [covering]}, has: {bo: [covered], cy: [covering]}}
      - maneuver: fire-on-covered
        actor: cy
        target: bo
        dice: {damage: [2, 2, 3, 3]}
        expect: {damage: {bo: {stun: 10, body: 4}}}

  # Ann's DEX roll is 13 or less, and Bo's is 12 or less.
  - name: A distraction allows DEX against DEX, and the covered one must make the roll by more
    scene: hands-up
    play:
      - maneuver: escape-cover
        dice: {action: [[3, 4, 4], [3, 3, 4]]}
        expect: {success: false, has: {ann: [covered]}, rulings: []}
      - maneuver: escape-cover
        dice: {action: [[3, 3, 4], [3, 3, 4]]}
        expect: {success: true, says: [ann acts first], lacks: {ann: [covered], bo: [covering]}}

  - name: The covered one must make the roll, however badly the other fails
    scene: hands-up
    play:
      - {maneuver: escape-cover, dice: {action: [[4, 5, 5], [6, 6, 5]]}, expect: {success: false}}
      - {maneuver: escape-cover, dice: {action: [[4, 4, 5], [4, 4, 5]]}, expect: {success: true}}

  - name: With no distraction there is no contest of DEX
    scene: hands-up
    play:
      - {maneuver: escape-cover, choose: {distracted: false}, expect: {refused: Without a distraction}}

  - name: A skill allows skill against skill with no distraction, if the game master agrees
    scene: hands-up
    play:
      - maneuver: escape-cover
        choose: &draw {by: skill, distracted: false, skill_roll: 15, their_roll: 9}
        dice: {action: [[4, 5, 5], [2, 3, 3]]}
        expect: {success: false, rulings: [Whether that skill can be used]}
      - {maneuver: escape-cover, choose: *draw, dice: {action: [[4, 5, 5], [3, 3, 3]]}, expect: {success: true}}

  - name: Each skill roll is 11 or less unless it is given
    scene: hands-up
    play:
      - {maneuver: escape-cover, choose: {by: skill}, dice: {action: [[3, 3, 4], [3, 3, 4]]}, expect: {success: false}}
      - {maneuver: escape-cover, choose: {by: skill}, dice: {action: [[3, 3, 4], [3, 4, 4]]}, expect: {success: true}}

  - name: An 18 fails by at least 1, however high the skill
    scene: hands-up
    play:
      - maneuver: escape-cover
        choose: {by: skill, their_roll: 20}
        dice: {action: [[3, 4, 4], [6, 6, 6]]}
        expect: {success: true, says: ["ann wins the contest, by 1"]}

  - name: A 3 is made by at least 0, however low the skill
    scene: hands-up
    play:
      - maneuver: escape-cover
        choose: {by: skill, their_roll: 1}
        dice: {action: [[3, 4, 4], [1, 1, 1]]}
        expect: {success: false}

  - name: Trying to escape happens out of turn, so a penalty to DCV goes on
    scene: hands-up
    play:
      - {maneuver: sweep, dice: {attack: [6, 6, 5]}, expect: {check: dcv == 4}}
      - {maneuver: escape-cover, expect: {check: dcv == 4}}

  - name: A maneuver that is out of turn can still bring a penalty of its own
    scene: hands-up
    play:
      - {maneuver: escape-cover, adjust: {dcv: -1}, dice: {action: [[6, 6, 6], [1, 1, 1]]}, expect: {check: dcv == 6}}
      - {maneuver: fire-on-covered, actor: bo, adjust: {dcv: -2}, expect: {check: dcv == 3}}
