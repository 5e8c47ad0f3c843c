# The traits, conditions, choices and keys that each game had when it was first released. This is never edited.
hero:
  [ambidextrous, autofire_skill, behind_cover, body, body_divisor, body_taken, com, con, covered, covering, damage,
   dcv, dex, dex_roll, ecv, ed, ego, end, exposed, halves_dcv, int, killing, leaping, ocv, off_guard, off_hand,
   off_hand_penalty, pd, perception, perception_roll, pre, rec, resistant_ed, resistant_pd, roll_under, running,
   slips_through_fire, spd, str, stun, stun_taken, suppressing, swimming, weapon, wide_open]
mekton:
  [accuracy, actions, actions_owed, arm_bonus, armed, armor, attractiveness, body, carrying, contest, cool, cost,
   damage, dodge, education, empathy, entangled, feet, feet_needed, feinting, free_hands, hand_to_hand, hands,
   hands_needed, intelligence, kills_taken, location, luck, maneuver_value, mecha_fighting, mecha_gunnery,
   mecha_melee, mecha_missiles, mecha_piloting, missing_parts, movement, movement_allowance, notice, off_hand,
   opposed_by, other_arm_free, pinned, pinning, prone, reflexes, skill, technical_ability, weapon, weapon_arm_free]
sos:
  [acted, adr, agi, aim, applies_qualities, armor, car, carrying, cha, cost, cp, damage, damage_taken, damage_type,
   dice, draw_at, drawing, end, feinted, finds_weak_spot, gear_damage, grit, half_swording, hands, hlt, initiative,
   initiative_dice, int, learned, location, max_cp, mob, motion, mounted, move, moves_fight, mp, murder_striking,
   off_hand, orientation, per, price, prone, quick_with, quick_x, quickdraw_cancelled, quickdraw_delayed, quickdrawn,
   rapid, reach, reach_cost, regripped, reversing_sword, rs, shield, shield_beaten, shield_hooked, sidearm, str, stun,
   superior, superiors, thin_blade, tn, tou, uses, weapon, weapon_beaten, wil, wit, x]
wod:
  [abort, aborting, academics, acted, actions, alertness, animal_ken, appearance, armed, armor, athletics, awareness,
   brawl, celerity, charisma, computer, conscience, courage, cover, crafts, damage, damage_on_hit, damage_type,
   desperate, dexterity, difficulty, do, dodge, drive, empathy, etiquette, expression, extra_dice, finance, firearms,
   fortitude, garroted, garroting, grabbed, grabbing, grappled, grappling, hands, hands_needed, hard_martial_arts,
   humanity, initiative, intelligence, intimidation, investigation, larceny, law, leadership, linguistics,
   manipulation, medicine, melee, move, multiple_actions, occult, off_balance, off_hand, opposed_by, perception,
   performance, politics, pool, potence, prone, ready_defense, science, security, self_control, soaks_lethal,
   soft_martial_arts, specialty, spend_willpower, stamina, stealth, streetwise, strength, style, subterfuge,
   successes_needed, survival, technology, weapon, willpower, wits, works_in_hold, wound_penalty, wounds]
