game: mekton
combatants:
  ally1: {reflexes: 8, intelligence: 6, body: 7, mecha_fighting: 5, mecha_piloting: 4, mecha_melee: 5, arm_bonus: 2, armor: 1, structure: 20, weapon: sword}
  ally2: {like: ally1}
  ally3: {like: ally1}
  foe1: {reflexes: 7, intelligence: 6, body: 6, mecha_fighting: 4, mecha_piloting: 4, mecha_melee: 4, arm_bonus: 1, armor: 1, structure: 20, weapon: sword}
  foe2: {like: foe1}
  foe3: {like: foe1}
  foe4: {like: foe1}
sides: {party: [ally1, ally2, ally3], foes: [foe1, foe2, foe3, foe4]}
tactics:
  party: {attack: [melee-attack, mekton/punch], defend: [evade]}
  foes: {attack: [melee-attack, mekton/punch], defend: [evade]}
