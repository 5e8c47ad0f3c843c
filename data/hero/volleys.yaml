# yaml-language-server: $schema=../../schemas/hero.rulebook.schema.json
game: hero
rulebook: hero

keys:
  main_hand_attacks: {card: never, summary: "Of several attacks, how many use the main hand."}

maneuvers:
  flurry:
    name: Flurry
    summary: Several attacks in one full Phase.
    template: true
    extends: attack
    tags: [attack, multiple]
    time_taken: full_phase
    choices:
      attacks: {min: 1, default: 2, summary: "The attacks in all. They go to each target in turn."}
      off_hand_attacks:
        min: 0
        max: min(3, attacks)
        default: min(3, attacks) if hand == off_hand else 0
        summary: How many of those, the last ones, use the off hand.
      hand: {prefer: hand == off_hand or main_hand_attacks > 0}
    main_hand_attacks: attacks - off_hand_attacks
    checks:
      - check: main_hand_attacks <= 3
        message: One weapon makes 3 attacks at most. For more, choose off_hand_attacks as well.
        text: One weapon makes 3 attacks at most. For more, choose off_hand_attacks as well.
      - check: main_hand_attacks == 0
        when: hand == off_hand
        message: The off hand alone makes every attack, and 3 at most. To use both hands, choose only off_hand_attacks.
        text: If you choose the off hand, it makes every attack.
      - check: count(targets) <= attacks
        message: There are more targets than attacks.
        text: There must be an attack for each target.
      - check: not (main_hand_attacks > 0 and weapon.single_shot) and not (off_hand_attacks > 0 and off_hand.single_shot)
        message: That weapon is too slow to use more than once.
        text: That weapon must not be too slow to use more than once.
      - check: autofire_skill
        when: >
          (main_hand_attacks > 0 and has(weapon) and weapon.autofire > 0)
          or (off_hand_attacks > 0 and has(off_hand) and off_hand.autofire > 0)
        message: Using an automatic weapon this way takes the autofire skill.
        text: Using an automatic weapon this way takes the autofire skill.
      - check: has(off_hand.dice)
        when: off_hand_attacks > 0 and has(off_hand)
        message: The off-hand weapon needs its dice given.
        text: The off-hand weapon needs its dice given.
    steps:
      - do: begin-action
      - say: It takes a full Phase.
      - volley: attacks
        at: targets
        as: number
        until: not success
        steps:
          - {switch: weapon, to: off_hand, when: number > main_hand_attacks}
          - {say: "Attack {number}, on {target}:", when: hand == weapon}
          - {say: "Attack {number}, on {target}, with the off hand:", when: hand == off_hand}
          - do: to-hit-by-hand
          - {do: harm-from-attack, when: success and has(damage)}
          - after
          - {say: The rest miss too., when: not success and number < attacks}
      - effects

  rapid-fire:
    summary: >
      Up to three shots from each weapon, in a full Phase. Every shot after the first makes them all harder,
      the off hand is at a further -3, and one miss ends the rest.
    extends: flurry
    ocv: -2 * (attacks - 1)
    halves_dcv: true
    sample: gunfight
    requires:
      - {check: weapon.ranged, when: main_hand_attacks > 0, message: It needs a ranged weapon., text: It needs a ranged weapon.}
      - {check: off_hand.ranged, when: off_hand_attacks > 0, message: It needs a ranged weapon in the off hand.}

  sweep:
    summary: >
      Up to three blows from each hand or weapon, in a full Phase. Every blow after the first makes them all
      harder, the off hand is at a further -3, and one miss ends the rest.
    extends: flurry
    ocv: -2 * (attacks - 1)
    halves_dcv: true
    requires:
      - check: not (main_hand_attacks > 0 and weapon.ranged) and not (off_hand_attacks > 0 and off_hand.ranged)
        message: It is hand to hand, so it cannot use a ranged weapon.
        text: It is hand to hand, so it cannot use a ranged weapon.

  suppression-fire:
    summary: Fill some adjacent hexes with automatic fire. Until your next Phase, whoever enters one is attacked.
    tags: [attack, area]
    sample: doorway
    choices:
      hexes: {min: 1, max: weapon.autofire, summary: The adjacent hexes to fire into.}
    ocv: -2 - hexes
    requires:
      - {check: weapon.autofire > 0, message: It needs a weapon with autofire.}
      - check: weapon.ammo >= weapon.autofire
        when: has(weapon.ammo)
        message: The weapon has too little ammunition to fire at its full rate.
        text: The weapon must have enough ammunition to fire at its full rate.
    steps:
      - do: begin-action
      - effects
    effects:
      - give: suppressing
        to: actor
        with: {hexes: hexes, ocv: maneuver.ocv, dice: damage if has(damage) else 0}
        text: You are suppressing. Play Suppression Attack on anyone who enters those hexes.
      - do: empty-weapon

  suppression-attack:
    summary: The target crosses your Suppression Fire, and is attacked once for each of its hexes that they enter.
    supporting: true
    tags: [attack, area]
    sample: hail-of-fire
    out_of_turn: true
    choices:
      entered: {min: 1, max: suppressing.hexes, summary: The hexes under fire that the target enters.}
    ocv: suppressing.ocv if has(suppressing.ocv) else -2 - suppressing.hexes
    damage: suppressing.dice if has(suppressing.dice) else inherited
    requires:
      - check: suppressing
        message: "{actor} is not laying down Suppression Fire."
        text: You must be laying down Suppression Fire.
    steps:
      - ruling: "{target} has a feat that helps in crossing the fire. What it spares them is yours to say."
        when: target.slips_through_fire
        text: If the target has a feat that helps in crossing the fire, the game master says what it spares them.
      - volley: entered
        as: number
        steps:
          - say: "{target} enters hex {number} of the fire:"
          - do: to-hit-by-hand
          - {do: harm-from-attack, when: success and has(damage)}
          - after
      - effects

procedures:
  empty-weapon:
    summary: The weapon fires at its full rate, in this Segment and in each one after.
    steps:
      - report: "{actor} fires {plural(weapon.autofire, 'round', 'rounds')} this Segment"
      - {change: actor.weapon.ammo, subtract: weapon.autofire, when: has(weapon.ammo)}

conditions:
  suppressing:
    summary: Firing into some hexes, and spending ammunition every Segment, until the next Phase or action.
    on_weapon: true
    details:
      hexes: 1
      ocv: {optional: true, quiet: true, label: OCV}
      dice: {optional: true, quiet: true}
    until: [phase, acts]
    while: not (in_fight and (stun_taken >= STUN or body_taken >= BODY))
    each:
      segment:
        - if: has(weapon) and weapon.autofire > 0 and (not has(weapon.ammo) or weapon.ammo >= weapon.autofire)
          then:
            - do: empty-weapon
          else:
            - say: "{actor} cannot keep up the full rate of fire."
            - {end: suppressing, to: actor}
