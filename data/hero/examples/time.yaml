# yaml-language-server: $schema=../../../schemas/hero.rulebook.schema.json
game: hero
examples:
  - name: A fight starts on Segment 12, which Segment 1 follows
    scene: {combatants: {ann: {}}}
    play:
      - {maneuver: end-segment, expect: {success: true, check: situation.segment == 1}}
      - {maneuver: end-segment, expect: {check: situation.segment == 2}}
      - {maneuver: end-segment, set: {situation.segment: 11}, expect: {check: situation.segment == 12}}

  - name: Phases are spread evenly by SPD, and each ends that character's DCV penalty
    scene:
      combatants:
        two: {conditions: [wide-open]}
        three: {spd: 3, conditions: [wide-open]}
        four: {spd: 4, conditions: [wide-open]}
        six: {spd: 6, conditions: [wide-open]}
        twelve: {spd: 12, conditions: [wide-open]}
    play:
      - {maneuver: end-segment, expect: {lacks: {twelve: [wide-open]}, has: {six: [wide-open]}}}
      - {maneuver: end-segment, expect: {lacks: {six: [wide-open]}, has: {four: [wide-open]}}}
      - {maneuver: end-segment, expect: {lacks: {four: [wide-open]}, has: {three: [wide-open]}}}
      - {maneuver: end-segment, expect: {lacks: {three: [wide-open]}}}
      - {maneuver: end-segment, expect: {has: {two: [wide-open]}}}
      - {maneuver: end-segment, expect: {lacks: {two: [wide-open]}, says: [two has a Phase]}}

  - name: SPD 5 has Phases on Segments 8, 10 and 12, and none between
    scene: {combatants: {ann: {spd: 5}}, situation: {segment: 7}}
    play:
      - &phase {maneuver: end-segment, set: {ann.conditions: [wide-open]}, expect: {lacks: {ann: [wide-open]}}}
      - &no-phase {maneuver: end-segment, set: {ann.conditions: [wide-open]}, expect: {has: {ann: [wide-open]}}}
      - *phase
      - *no-phase
      - *phase

  - name: SPD 2 has no Phase on Segment 7, where SPD 1 has its only one
    scene:
      combatants: {ann: {spd: 1, conditions: [wide-open]}, bo: {conditions: [wide-open]}}
      situation: {segment: 6}
    play:
      - {maneuver: end-segment, expect: {lacks: {ann: [wide-open]}, has: {bo: [wide-open]}}}
      - maneuver: end-segment
        set: {ann.conditions: [wide-open], situation.segment: 11}
        expect: {has: {ann: [wide-open]}, lacks: {bo: [wide-open]}}

  - name: A change to DCV lasts until the next Phase
    scene: &pair {combatants: {ann: {str: 10, dex: 10, ocv: 5, dcv: 9, spd: 12}, bo: {dcv: 5}}}
    play:
      - {maneuver: strike, adjust: {dcv: 1}, dice: &miss {attack: [6, 6, 5]}, expect: {check: dcv == 10}}
      - {maneuver: end-segment, expect: {check: dcv == 9}}

  - name: DCV is halved after every other change, rounding up
    scene: *pair
    play:
      - {maneuver: sweep, adjust: {dcv: -4}, dice: *miss, expect: {check: dcv == 3, traits: {ann: {dcv: 9}}}}

  - name: DCV is halved only once
    scene: *pair
    play:
      - {maneuver: sweep, dice: *miss, expect: {check: dcv == 5}}
      - {maneuver: sweep, dice: *miss, expect: {check: dcv == 5}}

  - name: Acting again ends the last maneuver's penalties to DCV
    scene: *pair
    play:
      - &lunge {maneuver: sweep, adjust: {dcv: -1}, dice: *miss, expect: {check: dcv == 4}}
      - {maneuver: strike, dice: *miss, expect: {check: dcv == 9}}
      - *lunge
      - {maneuver: dive-for-cover, expect: {check: dcv == 9}}
      - *lunge
      - {maneuver: snap-shot, dice: *miss, expect: {check: dcv == 9}}
      - *lunge
      - {maneuver: cover, dice: {attack: [1, 2, 3]}, expect: {check: dcv == 9}}
      - *lunge
      - {maneuver: suppression-fire, set: {actor.weapon: submachine-gun}, expect: {check: dcv == 9}}

  - name: Firing on a covered target happens out of turn, so a penalty to DCV goes on
    scene: *pair
    play:
      - {maneuver: cover, dice: {attack: [1, 2, 3]}}
      - *lunge
      - {maneuver: fire-on-covered, expect: {check: dcv == 4}}

  - name: A change to DCV with no amount given changes nothing
    scene: {combatants: {ann: {dcv: 6, conditions: [off-guard]}}}
    play:
      - {maneuver: end-segment, expect: {check: dcv == 6}}

  - name: The Speed Chart spreads SPD Phases evenly over the Turn
    scene: {combatants: {ann: {}}}
    play:
      - maneuver: end-segment
        expect:
          check:
            - >
              all(all(has_phase(speed, n) == (floor(n * speed / 12) > floor((n - 1) * speed / 12))
                      for n in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])
                  for speed in [0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])
