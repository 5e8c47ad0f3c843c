# yaml-language-server: $schema=../../schemas/wod.rulebook.schema.json
game: wod
rulebook: wod

maneuvers:
  weapon-attack:
    name: Weapon Attack
    summary: An attack with a melee weapon, by its own difficulty and damage.
    template: true
    extends: attack
    tags: [attack, armed]
    pool: Dexterity + Melee
    difficulty: weapon.difficulty
    damage: Strength + weapon.damage
    damage_type: weapon.damage_type
    style: melee
    armed: true
    hands_needed: 2 if weapon.two_handed else 1
    works_in_hold: weapon.short
    sample: knife-fight
    requires:
      - {check: weapon.kind == melee, message: It needs a melee weapon.}

  slash:
    summary: A cut with the edge of a weapon.
    extends: weapon-attack
    works_in_hold: &if-short {text: with a short weapon}

  thrust:
    summary: A stab with the point of a weapon.
    extends: weapon-attack
    works_in_hold: *if-short

  shoot:
    summary: Fire a gun, or let fly a missile.
    extends: weapon-attack
    pool: Dexterity + Firearms
    difficulty: 6
    damage:
      value: Strength + weapon.damage if weapon.kind == thrown else weapon.damage
      text: your weapon's damage, + Strength if it is thrown
    style:
      value: thrown if weapon.kind == thrown else firearm
      text: a firearm, unless it is thrown
    works_in_hold:
      value: weapon.pistol or weapon.short
      text: with a pistol or a short weapon
    sample: shootout
    requires:
      - check: weapon.kind in [firearm, thrown]
        message: It needs a firearm or a missile weapon.
