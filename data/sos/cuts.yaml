# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
game: sos
rulebook: sos

maneuvers:
  swing:
    summary: The ordinary cut or blow.
    tags: [attack, universal, swinging]
    choices:
      power:
        min: 0
        max: 2
        label: Power Attack
        summary: The CP spent on a Power Attack.
        text: as you declare it, spend up to 2 more CP. Each adds 1 damage.
    cost: {value: power, text: "[X], and any Power Attack"}
    power_attack: power
    damage: STR + weapon.swing_damage + BS + power
    requires:
      - {check: has(weapon.swing_tn), message: It needs a weapon with a Swing TN.}

  deep-draw-cut:
    summary: A Swing from close in, which drags the edge through the wound.
    extends: swing
    tags: [attack, advanced, swinging]
    reach: {value: weapon.reach - 1, text: "one step less than your weapon's. Any reach cost goes by that"}
    draw_at: {value: inherited - 1, text: "1, which is one fewer than usual"}
    requires:
      - inherited
      - {check: weapon.swing_type == cutting, message: It needs a weapon that cuts on a swing.}

  push-cut:
    summary: Thrust past the target, and slice with the edge on the way.
    tags: [attack, universal, thrusting]
    cost: 1
    motion: thrust
    tn: weapon.thrust_tn
    damage: STR + weapon.swing_damage - 1 + BS
    damage_type: cutting
    applies_qualities: false
    draw_at: 2
    initiative_dice: 1
    requires:
      - check: has(weapon.thrust_tn) and has(weapon.swing_tn) and weapon.swing_type == cutting
        message: It needs a weapon that can thrust, and that cuts on a swing.
    modifiers:
      - {key: draw_at, subtract: 1, when: superior, because: Superior, heading: Superior, text: Draw needs 1 BS fewer.}

  butt-strike:
    name: Butt-Strike
    summary: Club the target with the weapon's other end, from close in.
    tags: [attack, universal, swinging]
    reach: S
    damage: STR + BS
    damage_type: bludgeoning
    sample: polearm
    requires:
      - {check: has(weapon.swing_tn), message: It needs a weapon with a Swing TN.}
      - check: weapon.kind in [polearm, spear] or half_swording
        message: It needs a polearm, a spear, or a sword that is Half-Swording.
    modifiers:
      - key: damage
        add: 1
        when: weapon.qualities.metal_cap or weapon.kind == sword
        because: metal butt
        text: Damage +1 with a metal cap, or with a sword. Half-Swording takes nothing off it.
