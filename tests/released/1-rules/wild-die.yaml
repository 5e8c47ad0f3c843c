game: wod
rolls:
  trait:
    inputs: {die: 4}
    mix: {trait: 1d(die)!!, wild: 1d6!!}
    keep_highest: 1
    also: {raises: "max(0, floor(total / 4) - 1)"}
maneuvers:
  wild-check: {steps: [{roll: trait, with: {die: 8}, as: check}, {let: {success: check >= 4}}]}
