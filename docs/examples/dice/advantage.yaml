game: wod
maneuvers:
  d20-check:
    choices: {edge: [neither, advantage, disadvantage]}
    steps:
      - let: {die: 2d20kh1 if edge == advantage else 2d20kl1 if edge == disadvantage else 1d20}
      - let: {success: die + Strength >= 15}
