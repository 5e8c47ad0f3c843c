game: hero
combatants:
  ally1: {str: 20, dex: 18, con: 18, ocv: 6, dcv: 6, spd: 4, pd: 6}
  ally2: {like: ally1}
  ally3: {like: ally1}
  foe1: {str: 15, dex: 14, con: 15, ocv: 5, dcv: 5, spd: 3, pd: 5, weapon: club}
  foe2: {like: foe1}
  foe3: {like: foe1}
  foe4: {like: foe1}
sides: {party: [ally1, ally2, ally3], foes: [foe1, foe2, foe3, foe4]}
tactics:
  party: {attack: [strike], defend: none}
  foes: {attack: [strike], defend: none}
