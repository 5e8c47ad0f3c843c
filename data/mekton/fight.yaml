# yaml-language-server: $schema=../../schemas/mekton.rulebook.schema.json
# How a fight runs, and the plain moves that it needs.
game: mekton
rulebook: mekton

fight:
  round_name: Turn
  order: 1d10 + Reflexes + Maneuver Value
  can_act: actions > 0
  time: end-turn
  down: kills_taken >= structure
  board:
    Structure: "{max(0, structure - kills_taken)}/{structure}"
    Actions:
      - "{actions}"
      - {text: "{actions_owed} owed", when: actions_owed > 0}

keys:
  at_range: {type: truth, card: never, summary: "It is made from afar, so no parry stops it."}

traits:
  structure: {required: true, min: 1, summary: The Kills that put it out of a fight.}
  sidearm: {type: weapon, summary: A stowed weapon.}

maneuvers:
  punch:
    summary: A blow with the machine's fist.
    supporting: true
    damage: 1 + Arm Bonus
    hands_needed: 1

  kick:
    summary: A blow with the machine's foot.
    supporting: true
    accuracy: -1
    damage: 2 + Arm Bonus
    feet_needed: 2

  melee-attack:
    summary: A blow with a hand-held weapon.
    supporting: true
    tags: [attack, armed]
    skill: Reflexes + Maneuver Value + Mecha Melee
    accuracy: weapon.accuracy
    damage: weapon.damage + Arm Bonus
    armed: true
    sample: crossed-swords
    requires:
      - {check: weapon.kind == melee, message: It needs a melee weapon.}

  ranged-attack:
    summary: A shot with a gun or a beam weapon.
    supporting: true
    tags: [attack, armed]
    skill: Reflexes + Maneuver Value + Mecha Gunnery
    accuracy: weapon.accuracy
    damage: weapon.damage
    armed: true
    at_range: true
    sample: firefight
    requires:
      - {check: weapon.kind == ranged, message: It needs a ranged weapon.}

  parry:
    summary: Turn a blow aside with a melee weapon, in place of evading it.
    supporting: true
    extends: defense
    skill: Reflexes + Maneuver Value + Mecha Melee
    armed: true
    sample: crossed-swords
    requires:
      - {check: weapon.kind == melee, message: Parry needs a melee weapon.}
      - {check: not attack.at_range, message: Parry does not stop a shot., text: It does not stop a shot.}

  change-weapon:
    summary: Stow a weapon and take out another.
    supporting: true
    extends: action
    tags: [action]
    choices:
      to: {type: weapon, default: none, summary: "A weapon that you pick up. Left out, it is your sidearm.", text: none}
    armed: true
    requires:
      - check: has(to) or has(sidearm) or has(weapon)
        message: There is no weapon to take out or to stow.
        text: You must have a weapon to take out or to put away.
    effects:
      - {say: "{actor} drops the {weapon}.", when: has(to) and has(sidearm) and has(weapon)}
      - swap: [weapon, sidearm]
        when: not has(to) or not has(sidearm)
        text: Your weapon changes places with your sidearm.
      - change: actor.weapon
        set: to
        when: has(to)
        text: You may pick one up instead. The old one is then stowed, or else dropped.
