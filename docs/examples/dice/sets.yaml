game: wod
rolls:
  match:
    sides: 10
    result: widest
    also: {height: widest_face, pairs: count(sets)}
maneuvers:
  find-a-set: {steps: [{roll: match, dice: Dexterity + Brawl, as: width}, {let: {success: width >= 2}}]}
