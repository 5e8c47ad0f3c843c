game: wod
rolls:
  story:
    inputs: {skill: 2, trouble: 1}
    mix:
      skill: {dice: skill, faces: [blank, hit, hit, hit + hit, boon, hit + boon]}
      trouble: {dice: trouble, faces: [blank, blank, miss, miss + miss, snag, miss + snag]}
    result: hit - miss
    also: {luck: boon - snag}
maneuvers: {try-it: {steps: [{roll: story, with: {skill: Dexterity, trouble: 2}, as: net}, {let: {success: net > 0}}]}}
