game: hero
after:
  hit:
    - let: {inches: body_rolled - 2d6 if body_rolled > 0 else 0}
    - {report: "{target} is knocked back {plural(inches, 'inch', 'inches')}", when: inches > 0}
examples:
  - name: BODY 6 less a roll of 4 is 2 inches, and each hit of a Sweep has its own
    scene: {combatants: {ann: {str: 20, ocv: 9, dcv: 5}, bo: {dcv: 3, pd: 30}}}
    play:
      - maneuver: strike
        dice: {attack: [3, 3, 3], damage: [6, 6, 3, 2], dice: [1, 3]}
        expect: {says: knocked back 2 inches}
      - maneuver: sweep
        dice: {attack: [[3, 3, 3], [3, 3, 3]], damage: [[6, 6, 6, 6], [3, 3, 3, 3]], dice: [[1, 2], [2, 1]]}
        expect: {says: [knocked back 5 inches, knocked back 1 inch]}
