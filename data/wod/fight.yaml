# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
# How a fight runs. None of this binds a play outside one.
game: wod
rulebook: wod

fight:
  order: 1d10 + Dexterity + Wits + initiative - wound_penalty
  ties: Dexterity + Wits
  can_act: not acted or multiple_actions.taken < multiple_actions.declared
  any_time: maneuver is desperate-defense
  requires:
    - check: not acted or desperate
      when: not multiple_actions
      message: "{actor} has used this turn's action. To have more, declare them with the first, as in actions=2."
    - check: not acted or desperate or not aborting
      when: multiple_actions
      message: "{actor} has acted this turn, so there is no action left to abort."
  time: end-round
  down: incapacitated or dead
  on_damage:
    - let: {past: "min(amount, max(0, victim.wounds - settings.health_levels))"}
    - {change: victim.lethal_wounds, add: amount - past, when: kind == lethal}
    - {change: victim.aggravated_wounds, add: amount - past, when: kind == aggravated}
    # Each level past the last turns a bashing one to lethal, and with none left it kills.
    - if: past > 0
      then:
        - {change: victim.wounds, subtract: past}
        - let: {turned: "min(past, victim.bashing_wounds)"}
        - {change: victim.lethal_wounds, add: turned}
        - {report: "{victim} has {plural(turned, 'bashing level', 'bashing levels')} turned to lethal", when: turned > 0}
        - {change: victim.dead, set: true, when: past > turned and not victim.soaks_lethal}
        - ruling: "{victim} has taken what would kill a mortal. Torpor or Final Death is yours to say."
          when: past > turned and victim.soaks_lethal
  board:
    Health:
      - "{max(0, settings.health_levels - wounds)}/{settings.health_levels}"
      - {text: "{bashing_wounds} bashing", when: bashing_wounds > 0}
      - {text: "{lethal_wounds} lethal", when: lethal_wounds > 0}
      - {text: "{aggravated_wounds} aggravated", when: aggravated_wounds > 0}
      - {text: "-{plural(wound_penalty, 'die', 'dice')}", when: wound_penalty > 0 and not incapacitated}
      - {text: dead, when: dead}
    Actions: "{multiple_actions.declared - multiple_actions.taken if multiple_actions else 0 if acted else 1}"
    Weapon:
      - {text: "{weapon}", when: weapon.ready}
      - {text: "{weapon} (not ready)", when: has(weapon) and not weapon.ready}
      - {text: "{off_hand} (off hand)", when: has(off_hand)}
  gives_up_attack: not desperate and not acted and actions == 1

traits:
  lethal_wounds: {min: 0, part_of: wounds, quiet: true, summary: How many of the wounds are lethal.}
  aggravated_wounds: {min: 0, part_of: wounds, quiet: true, summary: How many of the wounds are aggravated.}
  bashing_wounds:
    summary: The rest of the wounds.
    formula: wounds - lethal_wounds - aggravated_wounds
  sidearm: {type: weapon, summary: A sheathed or holstered weapon.}
  dead: {default: false, verb: is, summary: "In a fight, has taken damage with no bashing level left to turn."}

maneuvers:
  change-weapon:
    summary: Put a weapon away and draw another.
    supporting: true
    extends: action
    tags: [action]
    choices:
      to: {type: weapon, default: none, summary: "A weapon that you pick up. Left out, it is your sidearm.", text: none}
    pool:
      value: >
        none if actions == 1 and not multiple_actions
        else Wits + (Firearms if (to.kind if has(to) else sidearm.kind) in [firearm, thrown] else Melee)
      text: Wits + Melee or Firearms, to suit the new weapon, as one of several actions. With a full turn there is no roll
    difficulty: {value: 6 if has(pool) else none, text: "6"}
    sample: knife-fight
    requires:
      - check: has(to) or has(sidearm) or has(weapon)
        message: There is no weapon to draw or to put away.
        text: You must have a weapon to take out or to put away.
    effects:
      - {say: "{actor} drops the {weapon}.", when: has(to) and has(sidearm) and has(weapon)}
      - swap: [weapon, sidearm]
        when: not has(to) or not has(sidearm)
        text: Your weapon changes places with your sidearm.
      - change: actor.weapon
        set: to
        when: has(to)
        text: You may pick one up instead. The old one is then put away, or else dropped.
      - {change: actor.weapon.ready, set: true, when: has(weapon), text: The new weapon is ready.}
