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

  thrust:
    summary: A stab with the point of a weapon.
    extends: weapon-attack

  shoot:
    summary: Fire a gun, or let fly a missile. A thrown weapon adds Strength to its damage.
    extends: weapon-attack
    pool: Dexterity + Firearms
    difficulty: 6
    damage: Strength + weapon.damage if weapon.kind == thrown else weapon.damage
    style: thrown if weapon.kind == thrown else firearm
    works_in_hold: weapon.pistol or weapon.short
    sample: shootout
    requires:
      - check: weapon.kind in [firearm, thrown]
        message: It needs a firearm or a missile weapon.
