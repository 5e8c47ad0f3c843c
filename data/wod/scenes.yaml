# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
# Sample scenes. A maneuver that is given no scene plays on the first of these that suits it.
game: wod
rulebook: wod

scenes:
  alley:
    combatants:
      ann: &ann
        {strength: 3, dexterity: 3, stamina: 2, wits: 3, perception: 3, willpower: 5,
         brawl: 2, melee: 2, firearms: 2, dodge: 2, athletics: 2}
      bo: &bo
        {strength: 2, dexterity: 3, stamina: 3, wits: 2, perception: 2, willpower: 4,
         brawl: 1, melee: 2, firearms: 1, dodge: 1, athletics: 2}
  knife-fight:
    combatants:
      ann: {<<: *ann, weapon: knife}
      bo: {<<: *bo, weapon: club, armor: 1}
  shootout:
    situation: {cover_nearby: true}
    combatants:
      ann: {<<: *ann, weapon: pistol}
      bo: {<<: *bo, weapon: pistol, armor: 2}
  ambush:
    combatants:
      ann: {<<: *ann, melee: 4, weapon: wire-garrote}
      bo: *bo
  held:
    combatants:
      ann: {<<: *ann, conditions: [{name: grappled, giver: bo}]}
      bo: *bo
  holding:
    combatants:
      ann: *ann
      bo: {<<: *bo, conditions: [{name: grappled, giver: ann}]}
  standoff:
    combatants:
      ann: {<<: *ann, weapon: {like: sword, ready: false}}
      bo: *bo
  holstered:
    combatants:
      ann: {<<: *ann, weapon: {like: pistol, ready: false}}
      bo: *bo
  floored:
    combatants:
      ann: {<<: *ann, conditions: [prone]}
      bo: *bo
  brawl:
    combatants:
      ann: {<<: *ann, sidearm: knife}
      bo: *bo
      thug1: {strength: 2, dexterity: 2, stamina: 2, wits: 2, brawl: 2, melee: 1}
      thug2: {like: thug1}
      thug3: {like: thug1, weapon: club}
    sides: {party: [ann, bo], thugs: [thug1, thug2, thug3]}
