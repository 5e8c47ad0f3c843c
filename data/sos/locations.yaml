# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
# Where a blow lands, by its aim and a d10. These tables are from a later edition.
game: sos
rulebook: sos

words:
  aim: [head, neck, torso, upper_arm, lower_arm, groin, upper_leg, lower_leg]
  location:
    [upper_head, face, lower_head, neck, shoulder, chest, side, belly, upper_arm, elbow, forearm, hand,
     hip, groin, thigh, knee, shin, foot]

tables:
  swing_table:
    takes: [aim, number]
    gives: location
    rows:
      head: {1-3: shoulder, 4-5: lower_head, 6-7: face, 8-10: upper_head}
      neck: {1-3: shoulder, 4-6: neck, 7-8: lower_head, 9-10: face}
      torso: {1-3: belly, 4-7: side, 8-10: chest}
      upper_arm: &upper-arm {1-3: elbow, 4-7: upper_arm, 8-10: shoulder}
      lower_arm: &lower-arm {1-3: hand, 4-7: forearm, 8-10: elbow}
      groin: &groin {1-3: thigh, 4-7: groin, 8-10: belly}
      upper_leg: &upper-leg {1-3: knee, 4-7: thigh, 8-10: hip}
      lower_leg: &lower-leg {1-3: foot, 4-7: shin, 8-10: knee}
  thrust_table:
    takes: [aim, number]
    gives: location
    rows:
      head: {1-3: neck, 4-7: face, 8-10: upper_head}
      neck: {1-3: chest, 4-7: neck, 8-10: face}
      torso: {1-3: belly, 4-7: chest, 8-9: shoulder, 10: neck}
      upper_arm: *upper-arm
      lower_arm: *lower-arm
      groin: *groin
      upper_leg: *upper-leg
      lower_leg: *lower-leg
