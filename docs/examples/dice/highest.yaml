game: wod
rolls:
  risk:
    sides: 6
    tallies: {sixes: 1 if face == 6 else 0}
    result: highest
    also: {critical: sixes >= 2}
maneuvers:
  take-a-risk: {steps: [{roll: risk, dice: Dexterity, as: best}, {let: {success: best >= 4}}]}
