game: wod
rolls:
  units: {dice: 1d10, result: "mod(total, 10)"}
  tens:
    dice: 2d10
    inputs: {ones: 0}
    result: min(10 * mod(die, 10) + ones if die < 10 or ones > 0 else 100 for die in faces)
maneuvers:
  percentile:
    steps: [{roll: units, as: units}, {roll: tens, with: {ones: units}, as: total}, {let: {success: total <= 45}}]
