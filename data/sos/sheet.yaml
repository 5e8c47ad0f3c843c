# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
# The character sheet, the armory and the situation.
game: sos
rulebook: sos

words:
  weapon_kind: [sword, dagger, spear, polearm, blunt, bow, crossbow, firearm]
  haft: [wood, reinforced, metal]
  missile_size: [pistol, dragon_pistol, blunderbuss, musket, light_crossbow, heavy_crossbow, small_bow, large_bow]

traits:
  # Attributes
  str: {required: true, label: STR}
  agi: {required: true, label: AGI}
  end: {label: END}
  hlt: {label: HLT}
  wil: {label: WIL}
  wit: {label: WIT}
  int: {label: INT}
  per: {required: true, label: PER}
  # Compound attributes
  adr: {required: true, label: ADR}
  mob: {label: MOB}
  car: {label: CAR}
  cha: {label: CHA}
  tou: {required: true, label: TOU}
  grit: 0
  # Pools and training
  cp: {required: true, min: 0, label: CP, summary: The Combat Pool that is left.}
  max_cp: {starts_as: cp, min: 0, label: full CP, summary: The Combat Pool after a Refresh.}
  mp: {min: 0, label: MP, summary: The Missile Pool at this range.}
  superiors: {list_of: maneuver, summary: The maneuvers whose Superior version is learned.}
  learned: {list_of: maneuver, summary: The Advanced maneuvers that are learned.}
  # Gear
  shield: shield
  armor: {list_of: layer}
  sidearm: {type: weapon, summary: A sheathed or holstered weapon.}
  carrying: {list_of: weapon, summary: Weapons kept from a Disarm.}
  hands: {default: 2, min: 0}
  has_two_weapons: {label: two weapons, verb: has, formula: has(weapon) and has(off_hand)}
  two_handed_grip:
    label: a two-handed grip
    verb: has
    summary: A weapon takes both hands. One with Hand-Off can be held in one.
    formula: >
      (weapon.in_hand and weapon.hands == 2 and not weapon.qualities.hand_off)
      or (off_hand.in_hand and off_hand.hands == 2 and not off_hand.qualities.hand_off)
  close_parry_dice:
    summary: The most dice with which a weapon in hand can parry an attack at H reach.
    formula: >
      max(0, CP - (weapon.reach - H) if weapon.in_hand and has(weapon.defense_tn) and has(weapon.reach) else 0,
          CP - (off_hand.reach - H) if off_hand.in_hand and has(off_hand.defense_tn) and has(off_hand.reach) else 0)
  # In the fight
  orientation: {one_of: [aggressive, cautious, defensive], summary: Declared before the first Action. The boldest is listed first.}
  initiative: {default: true, verb: has, summary: Has the Initiative.}
  mounted: {default: false, verb: is}
  stun: {min: 0, label: Stun owed, summary: Stun still to come out of the next Refresh.}
  damage_taken: {label: damage taken, summary: All the damage that has got through.}
  acted: {default: false, quiet: true, summary: Has used a maneuver in this Action.}

gear:
  weapon:
    kind: weapon_kind
    reach: reach
    swing_tn: {label: Swing TN}
    swing_damage: {label: Swing damage}
    swing_type: {type: damage_type, label: Swing damage type}
    thrust_tn: {label: Thrust TN}
    thrust_damage: {label: Thrust damage}
    thrust_type: {type: damage_type, label: Thrust damage type}
    defense_tn: {label: Parry TN}
    missile_tn: {label: Missile TN}
    missile_damage: {label: Missile damage}
    missile_type: {type: damage_type, label: Missile damage type}
    missile_size: {type: missile_size, label: size for Quickdraw}
    range: {summary: "For a thrown weapon, the most steps of Range that it flies."}
    qualities: {type: qualities, default: []}
    hands: {default: 1, min: 1, max: 2}
    guard: {default: 2, label: base Guard Value}
    haft: {type: haft, default: wood, summary: reinforced is also langetted.}
    loaded: true
    in_hand: true
  qualities:
    ap_swing: {default: 0, label: AP Swing}
    ap_thrust: {default: 0, label: AP Thrust}
    crushing: {default: 0, label: Crushing}
    draw: {default: 0, label: Draw}
    shock: {default: 0, label: Shock}
    fluid_thrusts: {default: false, label: Fluid Thrusts}
    hand_off: {default: false, label: Hand-Off}
    heavy_weapon: {default: false, label: Heavy Weapon}
    hook: {default: false, label: Hook}
    light_blade: {default: false, label: Light Blade}
    thin_blade: {default: false, label: Thin Blade}
    throwing: false
    pommel: {default: false, summary: Every sword has one anyway.}
    metal_cap: {default: false, summary: The butt end is capped.}
    lanyard: {default: false, summary: It is tied or chained to its owner.}
  shield:
    tn: {label: Block TN}
    durability: {min: 0, label: Durability}
  layer:
    covers: {list_of: location, summary: "Left out, it covers everything."}
    cutting: 0
    piercing: 0
    bludgeoning: 0
    hard: false
    mail: {default: false, summary: Mail is Hard too.}
    weak_spots: {list_of: location}

# The figures below are samples to play with, not the book's equipment lists.
weapons:
  arming-sword:
    {kind: sword, reach: M, swing_tn: 7, swing_damage: 1, swing_type: cutting,
     thrust_tn: 7, thrust_damage: 0, thrust_type: piercing, defense_tn: 7}
  longsword:
    {kind: sword, reach: L, hands: 2, swing_tn: 7, swing_damage: 2, swing_type: cutting,
     thrust_tn: 7, thrust_damage: 2, thrust_type: piercing, defense_tn: 7, qualities: [hand_off, fluid_thrusts]}
  saber:
    {kind: sword, reach: M, swing_tn: 7, swing_damage: 1, swing_type: cutting,
     thrust_tn: 8, thrust_damage: 0, thrust_type: piercing, defense_tn: 7, qualities: [{draw: 2}]}
  dagger:
    {kind: dagger, reach: H, swing_tn: 7, swing_damage: -1, swing_type: cutting,
     thrust_tn: 6, thrust_damage: 1, thrust_type: piercing, defense_tn: 9, qualities: [thin_blade]}
  mace:
    {kind: blunt, reach: S, haft: metal, swing_tn: 6, swing_damage: 1, swing_type: bludgeoning,
     defense_tn: 8, qualities: [{shock: 2}, {crushing: 1}]}
  bill:
    {kind: polearm, reach: VL, hands: 2, swing_tn: 7, swing_damage: 3, swing_type: cutting,
     thrust_tn: 7, thrust_damage: 1, thrust_type: piercing, defense_tn: 8, qualities: [hook, metal_cap]}
  javelin:
    {kind: spear, reach: M, swing_tn: 8, swing_damage: 0, swing_type: bludgeoning,
     thrust_tn: 7, thrust_damage: 1, thrust_type: piercing, defense_tn: 8,
     missile_tn: 7, missile_damage: 2, missile_type: piercing, range: 3, qualities: [throwing]}
  pistol: {kind: firearm, missile_size: pistol, missile_tn: 7, missile_damage: 7, missile_type: piercing}

equipment:
  shield:
    buckler: {tn: 6, durability: 12}
    heater: {tn: 6, durability: 10}
  layer:
    gambeson:
      {covers: [shoulder, chest, side, belly, upper_arm, elbow, forearm, hip], cutting: 2, piercing: 1, bludgeoning: 2}
    mail-shirt:
      {covers: [shoulder, chest, side, belly, upper_arm, hip], cutting: 4, piercing: 3, bludgeoning: 2, mail: true}
    cuirass:
      {covers: [shoulder, chest, side, belly], cutting: 7, piercing: 6, bludgeoning: 5, hard: true, weak_spots: [shoulder]}

situation:
  reach: {type: reach, per_pair: true, label: reach of the fight, summary: "Left out, the first attack pays nothing for reach."}
  round: {default: 1, min: 1, summary: Round 1 is the one after orientations are declared.}
  action: {default: 1, min: 1, max: 2, label: Action, summary: The first or the second since Refresh.}

conditions:
  prone: On the ground until standing up, with half a pool at Refresh. Anything more is the game master's to say.
