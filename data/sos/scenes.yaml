# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
# Sample scenes. A maneuver that is given no scene plays on the first of these that suits it.
game: sos
rulebook: sos

scenes:
  duel:
    situation: {reach: M}
    combatants:
      ann: &ann {str: 5, agi: 5, adr: 5, per: 4, tou: 4, cp: 14, weapon: saber}
      bo: &bo {str: 4, agi: 4, adr: 4, per: 4, tou: 4, cp: 12, weapon: arming-sword, shield: heater, armor: [gambeson]}
  shielded:
    situation: {reach: M}
    combatants:
      ann: {<<: *ann, shield: buckler}
      bo: *bo
  polearm:
    situation: {reach: L}
    combatants:
      ann: {<<: *ann, weapon: bill}
      bo: *bo
  harness:
    situation: {reach: L}
    combatants:
      ann: {<<: *ann, weapon: longsword}
      bo: {<<: *bo, armor: [gambeson, mail-shirt, cuirass]}
  dagger:
    situation: {reach: S}
    combatants:
      ann: {<<: *ann, weapon: dagger}
      bo: *bo
  sheathed:
    situation: {reach: M}
    combatants:
      ann: {<<: *ann, weapon: none, sidearm: arming-sword}
      bo: *bo
  pistol:
    situation: {reach: L}
    combatants:
      ann: {<<: *ann, weapon: pistol, mp: 6}
      bo: *bo
  javelin:
    situation: {reach: LL}
    combatants:
      ann: {<<: *ann, weapon: javelin}
      bo: *bo
  spearman:
    situation: {reach: L}
    combatants:
      ann: {<<: *ann, weapon: bill}
      bo: {<<: *bo, weapon: javelin, shield: none}
  floored:
    situation: {reach: M}
    combatants:
      ann: {<<: *ann, conditions: [prone]}
      bo: *bo
