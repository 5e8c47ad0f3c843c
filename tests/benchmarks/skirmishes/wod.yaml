game: wod
combatants:
  ally1: {strength: 3, dexterity: 3, stamina: 2, wits: 3, willpower: 5, brawl: 2, melee: 2, dodge: 2, weapon: knife}
  ally2: {like: ally1}
  ally3: {like: ally1}
  foe1: {strength: 2, dexterity: 2, stamina: 3, wits: 2, brawl: 2, melee: 2, dodge: 1, weapon: club}
  foe2: {like: foe1}
  foe3: {like: foe1}
  foe4: {like: foe1}
sides: {party: [ally1, ally2, ally3], foes: [foe1, foe2, foe3, foe4]}
tactics:
  party: {attack: [slash, punch], defend: none}
  foes: {attack: [slash, punch], defend: none}
