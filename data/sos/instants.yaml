# yaml-language-server: $schema=../../schemas/sos.rulebook.schema.json
# Maneuvers that change a grip, a weapon in hand, or another maneuver.
game: sos
rulebook: sos

words:
  feint_state: [straight, unpaid, paid]

keys:
  feinted:
    type: feint_state
    default: straight
    card: never
    summary: "Whether a Feint made this attack, and whether the target paid to answer it."
  kept_power: {label: Power Attack, card: never, summary: A Power Attack that a Feint has carried into this attack.}
  rs: {label: RS, summary: "For an ADR test, the successes that it needs."}
  drawing: {type: weapon, card: never, summary: The weapon that a Quickdraw draws.}

tables:
  missile_rs:
    summary: The RS to Quickdraw a missile weapon.
    takes: missile_size
    gives: number
    rows:
      {pistol: 1, dragon_pistol: 2, blunderbuss: 3, musket: 4,
       light_crossbow: 3, heavy_crossbow: 4, small_bow: 4, large_bow: 6}

maneuvers:
  instant:
    name: Instant
    summary: It happens at once, after an ADR test if it has an RS.
    template: true
    extends: action
    sample: duel
    steps:
      - do: pay
      - if: has(rs) and rs > 0
        then:
          - {roll: action, dice: ADR, as: successes, text: "Roll ADR against the RS. It is instant, and does not wait for the Initiative."}
          - say: "It needs {plural(rs, 'success', 'successes')}."
          - let: {margin: successes - rs, success: margin >= 0, bs: "max(0, margin)"}
      - effects

  feint:
    summary: Start one attack, and finish another.
    tags: [attack, universal, instant]
    interrupts: {maneuver: attack, by: actor, as: declared}
    choices:
      declared:
        type: maneuver
        default: swing
        choose: {x: X, aim: aim, hand: hand}
        summary: The attack that was declared.
        text: none
      aim: {type: aim, default: torso, summary: Where it was aimed., text: none}
      new_aim: {type: aim, default: aim, summary: Where the attack is now aimed., text: none}
      into:
        type: maneuver
        default: declared if new_aim != aim else thrust if declared.motion == swing else swing
        keeps: declared
        choose: {x: X, aim: new_aim, hand: hand}
        summary: The attack that it becomes. Its own choices take this name first, such as `into.power`.
        text: none
      x: {label: X, min: 1, default: "max(1, floor((CP - cost - 2) / 2))", summary: The dice that were declared., text: none}
      buy: {min: 0, summary: "The dice added, at 2 CP each.", text: none}
      answered: {default: false, mid_play: true, by: target, summary: The target pays 2 CP to keep their TN., text: none}
      hand: {prefer: allowed(into)}
      target_hand: {prefer: allowed(into)}
    cost: {value: 2 + 2 * buy, text: "[2], and 2 more for each die that you add"}
    dice: {value: X + buy, text: "the declared attack's dice, and any that you add"}
    price: 0
    kept_power: max(0, (declared.power if has(declared.power) else 0) - (into.power if has(into.power) else 0))
    tn: none
    reach: none
    motion: none
    damage: none
    requires:
      - check: declared is attack and into is attack and has(declared.motion) and has(into.motion)
        message: Both attacks must be swinging or thrusting maneuvers.
        text: >
          You must have declared a swinging or thrusting attack. Declare the Feint after all other maneuvers are
          declared, and before any is resolved.
      - {check: allowed(declared), message: The attack that was declared must itself be allowed., text: none}
      - check: weapon.qualities.fluid_thrusts
        when: declared.motion == thrust
        message: Feinting from a thrust needs a weapon with Fluid Thrusts.
        text: Feinting from a thrust needs a weapon with Fluid Thrusts.
      - check: >
          into.motion != declared.motion
          or (new_aim != aim and has(into.aim))
          or into.location != declared.location
          or into.aimed_at != declared.aimed_at
          or (into.aimed_at == weapon and into.target_hand != declared.target_hand)
        message: It must change the attack from a swing to a thrust or back, or change where it is aimed, or both.
      - check: has(defense)
        when: answered
        message: The 2 CP can be paid only with a defense.
        text: none
    steps:
      - perform: into
        as: attack_made
        required: true
        defense: defense.maneuver
        choose: {x: X, aim: new_aim}
        text: >
          Make the attack as changed, and pay the dearer of the two activation costs. All else that you chose stays.
          Any defense against it is at +1 TN, unless the target pays 2 CP.
        modifiers:
          # The declared attack's cost is already spent, so the dearer of the two is paid, besides any Power Attack.
          - key: cost
            add: >
              cost - buy + kept_power
              + max(0, declared.cost - (declared.power if has(declared.power) else 0)
                       - into.cost + (into.power if has(into.power) else 0))
          - {key: dice, add: buy, because: bought}
          - {key: damage, add: kept_power, because: Power Attack}
          - {key: gear_damage, add: kept_power, because: Power Attack}
          - {key: kept_power, set: kept_power}
          - {key: defense.tn, add: 1, when: not answered}
          - {key: defense.cost, add: 2, when: answered}
          - {key: feinted, set: paid if answered else unpaid}
      - let: {success: attack_made.success, margin: attack_made.margin, bs: attack_made.bs}
      - effects

  half-sword:
    name: Half-Sword
    summary: Grip the blade with one hand, for control of the point.
    extends: instant
    tags: [advanced, instant]
    choices:
      hand: {prefer: half_swording}
    cost: {value: 0 if half_swording else 1, text: "[1], and nothing to let go"}
    uses: body if half_swording else weapon
    requires:
      - check: weapon.kind == sword and not weapon.qualities.light_blade
        message: It needs a sword that is not a Light Blade.
      - check: not murder_striking
        message: The sword is held for a Murder-Strike.
        text: The sword must not be held for a Murder-Strike.
      - check: not regripped
        message: It cannot be started and ended in the same Action.
        text: It cannot be started and ended in the same Action.
      - check: not acted
        when: half_swording
        message: It can be ended only before an Action.
        text: You can let go only before an Action.
    effects:
      - if: half_swording
        text: You are Half-Swording at once, and may still declare a maneuver. Letting go makes the sword as it was.
        then:
          - {end: half-swording, to: actor}
          # Letting go comes before the Action, so it is not one of its maneuvers.
          - {change: actor.acted, set: false}
        else: [{give: half-swording, to: actor}]
      - {give: regripped, to: actor, text: none}

  murder-strike:
    name: Murder-Strike
    summary: Take the sword by its blade, and use the hilt as a hammer.
    extends: instant
    tags: [advanced, instant]
    choices:
      hand: {prefer: murder_striking}
    cost: 2
    rs: 3
    requires:
      - check: weapon.kind == sword and weapon.guard == 2
        message: It needs a sword with a base Guard Value of 2.
        text: It needs a sword with a Guard Value of 2, not counting modifications.
      - {check: hands >= 2 and not has(shield) and not other_weapon.in_hand, message: It needs both hands free for the sword.}
      - &first {check: not acted, message: It must be the first maneuver of the Action.}
    effects:
      - do: reverse-sword
        text: >
          You are Murder-Striking at once, and may declare another maneuver in this Action. Any Half-Sword ends.
          You turn the sword back in the same way.
      - if: not success
        text: The new grip comes only at the end of the Action, and until then you cannot use the sword.
        then: {give: reversing-sword, to: actor, text: none}

  quickdraw:
    summary: Draw a weapon, and use it in the same breath.
    extends: instant
    tags: [universal, instant]
    choices:
      hand: {prefer: not weapon.in_hand}
    cost: 1
    uses: body
    drawing: sidearm if has(sidearm) and (not has(weapon) or weapon.in_hand) else weapon
    rs:
      value: >
        (missile_rs(drawing.missile_size) if has(drawing.missile_size) else drawing.reach - H)
        - (2 if drawing.qualities.draw > 0 else 0)
      text: >
        1 for each step of reach past H, so an H weapon needs no roll. Pistol 1, dragon pistol 2, blunderbuss or light
        crossbow 3, musket, heavy crossbow or small bow 4, large bow 6. It is 2 less with the Draw quality
    sample: sheathed
    requires:
      - {check: has(weapon) or has(sidearm), message: It needs a weapon to draw.}
      - check: drawing.reach <= L
        when: has(drawing.reach) and not has(drawing.missile_size)
        message: A weapon longer than L reach cannot be Quickdrawn.
        text: A weapon longer than L reach cannot be Quickdrawn.
      - check: >
          hands >= 1
          and not (other_weapon.in_hand and other_weapon.hands == 2 and not other_weapon.qualities.hand_off)
          and not (other_weapon.in_hand and has(shield) and not has(weapon))
        message: It needs a hand to draw with.
      - *first
    effects:
      - if: has(sidearm) and (not has(weapon) or weapon.in_hand)
        text: The weapon is in hand at once. In this Action you may swing, thrust, parry or shoot, but only with it.
        then:
          - {signal: weapon_lost, to: weapon}
          - swap: [weapon, sidearm]
      - {change: actor.weapon.in_hand, set: true, text: A weapon that dangles on its lanyard is recovered in the same way.}
      - {give: quickdrawn, to: actor, with: {hand: hand}, text: none}
      - {ruling: The weapon is not drawn in time. When it is ready is yours to say., when: not success}

procedures:
  reverse-sword:
    summary: You are Murder-Striking, or if you were, the sword is as it was.
    steps:
      - {end: half-swording, to: actor}
      - if: murder_striking
        then: [{end: murder-striking, to: actor}]
        else:
          - {give: murder-striking, to: actor}
          - ruling: The sword is now a Heavy Weapon. What that does is yours to say.

conditions:
  half-swording:
    label: Half-Swording
    text: >
      The sword has one step less reach and 2 less Swing damage. With Hand-Off, it becomes two-handed. A Joint Thrust
      adds all of your STR and counts it as a Thin Blade, and a Pommel Strike does 1 more damage.
    on_weapon: true
    until: weapon_lost
    modifiers:
      - {trait: weapon.reach, subtract: 1}
      - {trait: weapon.swing_damage, subtract: 2}
      - {trait: weapon.hands, set: 2, when: weapon.qualities.hand_off}
      - {trait: weapon.qualities.hand_off, set: false}
  regripped:
    summary: Has started or ended Half-Sword in this Action.
    until: action_end
    quiet: true
  murder-striking:
    label: Murder-Striking
    text: >
      The sword is a two-handed bludgeon. Its Swing damage becomes +1, or +2 if it was two-handed already, and its
      Thrust damage becomes -2.
      Shock 2 and Heavy Weapon replace its own qualities.
    on_weapon: true
    until: weapon_lost
    modifiers:
      - {trait: weapon.swing_damage, set: 2 if weapon.hands == 2 or weapon.qualities.hand_off else 1}
      - {trait: weapon.swing_type, set: bludgeoning}
      - {trait: weapon.thrust_damage, set: -2}
      - {trait: weapon.thrust_type, set: bludgeoning}
      - {trait: weapon.hands, set: 2}
      - {trait: weapon.qualities, set: none}
      - {trait: weapon.qualities.shock, set: 2}
      - {trait: weapon.qualities.heavy_weapon, set: true}
  reversing-sword:
    label: still turning the sword
    text: The sword cannot be used until the end of the Action, when the new grip takes effect.
    on_weapon: true
    until: [action_end, weapon_lost]
    requires:
      - {check: uses != weapon, message: "{actor} is still turning the sword round."}
    each:
      action_end: [{do: reverse-sword}]
  quickdrawn:
    label: fresh from a Quickdraw
    text: In this Action, can only swing, thrust, parry or shoot, and only with the weapon just drawn.
    details:
      hand: {one_of: [weapon, off_hand], quiet: true}
    until: action_end
    requires:
      - check: uses == weapon and hand == quickdrawn.hand and (maneuver is attack or move == parry)
        message: "After a Quickdraw, {actor} can only swing, thrust, parry or shoot with that weapon."
