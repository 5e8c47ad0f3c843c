game: sos
situation: {reach: M}
combatants:
  ally1: {str: 5, agi: 5, adr: 5, per: 4, tou: 4, cp: 14, weapon: saber}
  ally2: {like: ally1}
  ally3: {like: ally1}
  foe1: {str: 4, agi: 4, adr: 4, per: 4, tou: 4, cp: 12, weapon: arming-sword, armor: [gambeson]}
  foe2: {like: foe1}
  foe3: {like: foe1}
  foe4: {like: foe1}
sides: {party: [ally1, ally2, ally3], foes: [foe1, foe2, foe3, foe4]}
tactics:
  party: {attack: [swing], defend: [parry]}
  foes: {attack: [swing], defend: [parry]}
