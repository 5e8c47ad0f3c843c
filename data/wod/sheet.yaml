# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
# The character sheet, the armory and the situation.
game: wod
rulebook: wod

words:
  cover: [none, some, half]
  weapon_kind: [melee, firearm, thrown, garrote]

traits:
  # Attributes
  strength: {required: true}
  dexterity: {required: true}
  stamina: {required: true}
  charisma: 0
  manipulation: 0
  appearance: 0
  perception: 0
  intelligence: 0
  wits: {required: true}
  # Talents
  alertness: 0
  athletics: 0
  awareness: 0
  brawl: 0
  dodge: 0
  empathy: 0
  expression: 0
  intimidation: 0
  leadership: 0
  streetwise: 0
  subterfuge: 0
  # Skills
  animal_ken: 0
  crafts: 0
  drive: 0
  etiquette: 0
  firearms: 0
  hard_martial_arts: 0
  larceny: 0
  melee: 0
  performance: 0
  security: 0
  soft_martial_arts: 0
  martial_arts: {formula: "max(Hard Martial Arts, Soft Martial Arts)", summary: Whichever style is higher.}
  stealth: 0
  survival: 0
  technology: 0
  # Knowledges
  academics: 0
  computer: 0
  finance: 0
  investigation: 0
  law: 0
  linguistics: 0
  medicine: 0
  occult: 0
  politics: 0
  science: 0
  # Virtues and powers
  conscience: 0
  self_control: 0
  courage: 0
  humanity: 0
  willpower: {min: 0, summary: The points that are left.}
  fortitude: 0
  celerity: {expected_to_count: true, summary: For house rules to read. No built-in maneuver does.}
  potence: {expected_to_count: true, summary: For house rules to read. No built-in maneuver does.}
  do: {summary: "The martial art Do, or any like ability that lets bare hands block a blade."}
  # In the fight
  armor: 0
  soaks_lethal: {default: false, summary: Stamina counts against lethal damage.}
  wounds: {min: 0, summary: Health levels taken. With all of them the character cannot act.}
  last_health_level: {formula: settings.health_levels, summary: The wounds at which the character cannot act.}
  wound_penalty:
    formula: dice_lost(wounds if last_health_level == 7 or wounds == 0 else max(0, wounds + 7 - last_health_level))
    summary: The dice that wounds cost.
  incapacitated: {formula: wounds >= last_health_level, verb: is, summary: Too badly hurt to act.}
  cover: {type: cover, default: none}
  hands: {default: 2, summary: Hands that are free to use.}
  initiative: 0
  ready_defense: {type: maneuver, summary: The defense to use when an attack names none.}
  acted: {default: false, quiet: true, summary: Has acted or defended this round.}

tables:
  dice_lost:
    summary: The dice lost at each health level.
    takes: number
    gives: number
    rows: {0-1: 0, 2-3: 1, 4-5: 2, 6+: 5}

gear:
  weapon:
    kind: weapon_kind
    difficulty: number
    damage: {summary: "Added to Strength, unless it is a firearm."}
    damage_type: damage_type
    short: {default: false, summary: Short enough to use in a hold.}
    pistol: {default: false, label: a pistol}
    two_handed: false
    ready: {default: true, summary: "In hand, and not sheathed or holstered."}
    accessible: {default: true, summary: "Within easy reach, as on a belt."}

weapons:
  knife: {kind: melee, difficulty: 4, damage: 1, damage_type: lethal, short: true}
  club: {kind: melee, difficulty: 4, damage: 1, damage_type: bashing}
  sword: {kind: melee, difficulty: 6, damage: 2, damage_type: lethal}
  axe: {kind: melee, difficulty: 7, damage: 3, damage_type: lethal, two_handed: true}
  throwing-knife: {kind: thrown, difficulty: 6, damage: 0, damage_type: lethal}
  cloth-garrote: {kind: garrote, damage_type: bashing}
  wire-garrote: {kind: garrote, damage_type: lethal}
  pistol: {kind: firearm, damage: 4, damage_type: lethal, pistol: true}
  submachine-gun: {kind: firearm, damage: 4, damage_type: lethal}
  rifle: {kind: firearm, damage: 8, damage_type: lethal, two_handed: true}

situation:
  room_to_dodge: {default: true, summary: There is room to bob and weave.}
  cover_nearby: {default: false, summary: There is something to get behind.}
  point_blank: {default: false, summary: Gunfire comes from point-blank range.}

conditions:
  prone: On the ground until standing up. What that costs is the game master's to say.
