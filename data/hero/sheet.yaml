# yaml-language-server: $schema=../../schemas/hero.rulebook.schema.json
# The character sheet, the armory, and sample scenes.
game: hero
rulebook: hero

traits:
  # Characteristics
  str: {required: true, label: STR, points_per_die: 5}
  dex: {required: true, label: DEX, points_per_die: 5}
  con: {default: 10, label: CON, points_per_die: 5}
  body: {default: 10, label: BODY, points_per_die: 5}
  int: {default: 10, label: INT, points_per_die: 5}
  ego: {default: 10, label: EGO, points_per_die: 5}
  pre: {default: 10, label: PRE, points_per_die: 5}
  com: {default: 10, label: COM}
  pd: {label: PD}
  ed: {label: ED}
  resistant_pd: {label: resistant PD}
  resistant_ed: {label: resistant ED}
  spd: {default: 2, min: 0, max: 12, label: SPD}
  rec: {label: REC}
  end: {label: END}
  stun: {label: STUN}
  ocv: {required: true, label: OCV}
  dcv: {required: true, label: DCV}
  ecv: {label: ECV}
  # Movement, in inches
  running: 0
  swimming: 0
  leaping: 0
  # Skills and talents
  perception: {summary: A bonus to the Perception roll.}
  autofire_skill: {default: false, verb: has, summary: May use Rapid Fire with an automatic weapon.}
  ambidextrous: {default: false, verb: is, summary: Takes no penalty with the off hand.}
  slips_through_fire: {default: false, summary: Has the feat that helps in crossing Suppression Fire.}
  # In the fight
  behind_cover: {default: true, verb: is, summary: Has something to hide behind for a Snap Shot.}
  stun_taken: {label: STUN taken}
  body_taken: {label: BODY taken}
  dex_roll: {label: DEX roll, formula: 9 + round(DEX / 5)}
  off_hand_penalty: {label: off hand, formula: 0 if ambidextrous else 3}
  perception_roll: {label: Perception roll, formula: 9 + round(INT / 5) + Perception}
  # A sheet that gives no STUN, and no STR to figure it from, is never knocked out or down.
  knocked_out: {type: truth, verb: is, formula: STUN > 0 and stun_taken >= STUN, summary: "Is at 0 STUN or less."}
  able_to_act:
    type: truth
    verb: is
    formula: not (con_stunned or is_down)
    summary: Is neither stunned nor down.

gear:
  weapon:
    dice: {min: 0, counts_dice: true, sides: 6, half: half_die, plus: pips, summary: "Its damage, as 2 or as 2½d6+1."}
    half_die: {default: false, summary: It does half a die more.}
    pips: {default: 0, min: -1, summary: What is added to its damage roll.}
    killing: false
    energy: {default: false, summary: It goes against ED instead of PD.}
    ranged: false
    str_min: {min: 0, label: STR minimum, summary: "A hand weapon gains a damage class for each 5 STR over this."}
    autofire: {default: 0, min: 0, summary: "Its rate of fire, or 0 for none."}
    single_shot: {default: false, summary: "Too slow to use twice in a Phase, like a crossbow."}
    ammo: {min: 0, summary: "The rounds left for Suppression Fire. Left out, they are not counted."}

weapons:
  club: {dice: 4}
  sword: {dice: 2, killing: true}
  crossbow: {dice: 2, killing: true, ranged: true, single_shot: true}
  pistol: {dice: 2, killing: true, ranged: true}
  blaster: {dice: 8, ranged: true}
  laser: {dice: 2½d6, killing: true, energy: true, ranged: true}
  submachine-gun: {dice: 2, killing: true, ranged: true, autofire: 5, ammo: 30}

situation:
  segment: {default: 12, min: 1, max: 12, label: Segment, summary: A fight starts on Segment 12.}

scenes:
  rooftop:
    combatants:
      ann: &ann {str: 20, dex: 18, int: 13, ocv: 8, dcv: 7, spd: 4, leaping: 4, pd: 6}
      bo: &bo {str: 15, dex: 14, ocv: 5, dcv: 5, spd: 3, leaping: 3, pd: 2, resistant_pd: 1}
  gunfight:
    combatants:
      ann: {<<: *ann, weapon: blaster, off_hand: blaster}
      bo: {<<: *bo, weapon: pistol}
  stick-up:
    combatants:
      ann: {<<: *ann, weapon: pistol}
      bo: {<<: *bo, conditions: [{name: covered, giver: ann}]}
  hands-up:
    combatants:
      ann: {<<: *ann, conditions: [{name: covered, giver: bo}]}
      bo: {<<: *bo, weapon: pistol}
  doorway:
    combatants:
      ann: {<<: *ann, weapon: submachine-gun}
      bo: *bo
  hail-of-fire:
    combatants:
      ann: {<<: *ann, weapon: submachine-gun, conditions: [{name: suppressing, hexes: 2}]}
      bo: *bo
